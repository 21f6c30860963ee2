"""Cuts ordered systems into system groups, and puts each group in the earliest wave that it can run in.

A group is one system, or several that run tile by tile. The groups of one wave may run at the same time.

No two systems are compared directly: each use is checked against the latest uses of the same subject.
"""

from __future__ import annotations

import bisect
from collections.abc import Iterator, Mapping
from dataclasses import replace

from weft.model import System
from weft.plan.access import Subject, SystemAccess, Use, explain
from weft.plan.order import Node, Ordering, VirtualNode
from weft.plan.result import Edge, Placement


class _UseIndex:
    """The uses so far, indexed by subject, by whether they write, and by wave."""

    def __init__(self) -> None:
        self._waves: dict[tuple[Subject, bool], list[int]] = {}
        self._users: dict[tuple[Subject, bool, int], dict[Use, System]] = {}

    def add(self, use: Use, system: System, wave: int) -> None:
        key = (use.subject, use.writes, wave)
        if key not in self._users:
            bisect.insort(self._waves.setdefault((use.subject, use.writes), []), wave)
        self._users.setdefault(key, {})[use] = system

    def conflicts(self, use: Use) -> Iterator[tuple[Use, System]]:
        """Yields the latest conflicting writer, then the latest conflicting reader."""
        for writes in (True, False) if use.writes else (True,):
            for wave in reversed(self._waves.get((use.subject, writes), [])):
                users = reversed(self._users[use.subject, writes, wave].items())
                found = next((user for user in users if use.conflicts(user[0])), None)
                if found:
                    yield found
                    break


def _system_groups(ordering: Ordering, accesses: Mapping[System, SystemAccess]) -> Iterator[list[Node]]:
    """Cuts the order into groups. A virtual node stays with the group before it."""
    group: list[Node] = []
    can_tile = False
    everything, beyond_rows = _UseIndex(), _UseIndex()
    for node in ordering.nodes:
        if isinstance(node, System):
            uses = accesses[node].uses
            clashes = (any((beyond_rows if use.own_row else everything).conflicts(use)) for use in uses)
            if not (can_tile and accesses[node].tileable) or any(clashes):
                yield group
                group, everything, beyond_rows = [], _UseIndex(), _UseIndex()
            can_tile = accesses[node].tileable
            for use in uses:
                everything.add(use, node, 0)
                if not use.own_row:
                    beyond_rows.add(use, node, 0)
        group.append(node)
    yield group


class _Placer:
    def __init__(self, ordering: Ordering, accesses: Mapping[System, SystemAccess]) -> None:
        self._into = ordering.graph.into
        self._accesses = accesses
        self._uses = _UseIndex()
        self._finish: dict[System, tuple[int, int]] = {}  # wave and position; wave -1 while its group is being placed
        self._last_before: dict[Node, Edge] = {}  # for a virtual node, the last system to finish before it

    def place(self, group: list[Node]) -> Iterator[Placement]:
        systems = [node for node in group if isinstance(node, System)]
        for system in systems:
            self._finish[system] = (-1, len(self._finish))
        self._resolve_virtual_nodes(group)
        wave = 1 + max((self._finish[edge.first][0] for one in systems for edge in self._edges(one)), default=-1)
        for system in systems:
            self._finish[system] = (wave, self._finish[system][1])
        self._resolve_virtual_nodes(group)
        for system in systems:
            edges: dict[tuple[System, bool], Edge] = {}
            for edge in self._edges(system):
                edges.setdefault((edge.first, edge.stated), edge)
            latest_first = sorted(edges.values(), key=lambda edge: self._finish[edge.first], reverse=True)
            yield Placement(system, self._accesses[system].sets, wave, system is not systems[0], tuple(latest_first))
            for use in self._accesses[system].uses:
                self._uses.add(use, system, wave)

    def _resolve_virtual_nodes(self, group: list[Node]) -> None:
        for node in group:
            if isinstance(node, VirtualNode) and (edges := list(self._stated(node))):
                self._last_before[node] = max(edges, key=lambda edge: self._finish[edge.first])

    def _stated(self, node: Node) -> Iterator[Edge]:
        for link in self._into[node]:
            if isinstance(link.first, System):
                yield Edge(link.first, link.reason, stated=True)
            elif edge := self._last_before.get(link.first):
                yield replace(edge, reason=link.reason or edge.reason)

    def _edges(self, system: System) -> Iterator[Edge]:
        for use in self._accesses[system].uses:
            for other, user in self._uses.conflicts(use):
                yield Edge(user, explain(use, other, user.name), stated=False)
        yield from self._stated(system)


def place(ordering: Ordering, accesses: Mapping[System, SystemAccess]) -> tuple[Placement, ...]:
    placer = _Placer(ordering, accesses)
    return tuple(placement for group in _system_groups(ordering, accesses) for placement in placer.place(group))
