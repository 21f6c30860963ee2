"""Groups ordered systems into steps (one system, or a tile group) and puts each step in its earliest wave.

No two systems are compared directly: each use is checked against the latest uses of the same subject.
"""

from __future__ import annotations

import bisect
from collections.abc import Iterator, Mapping
from dataclasses import replace

from weft.model import System
from weft.plan.order import Junction, Node, Ordering
from weft.plan.result import Edge, Placement
from weft.plan.uses import Footprint, Subject, Use, explain


class _History:
    """Uses so far, by subject, by whether they write, and by wave."""

    def __init__(self) -> None:
        self._waves: dict[tuple[Subject, bool], list[int]] = {}
        self._users: dict[tuple[Subject, bool, int], dict[Use, System]] = {}

    def add(self, use: Use, system: System, wave: int) -> None:
        key = (use.subject, use.writes, wave)
        if key not in self._users:
            bisect.insort(self._waves.setdefault((use.subject, use.writes), []), wave)
        self._users.setdefault(key, {})[use] = system

    def conflicts(self, use: Use) -> Iterator[tuple[Use, System]]:
        """The latest conflicting writer, then the latest conflicting reader."""
        for writes in (True, False) if use.writes else (True,):
            for wave in reversed(self._waves.get((use.subject, writes), [])):
                users = reversed(self._users[use.subject, writes, wave].items())
                found = next((user for user in users if use.conflicts(user[0])), None)
                if found:
                    yield found
                    break


def _steps(ordering: Ordering, prints: Mapping[System, Footprint]) -> Iterator[list[Node]]:
    """Cuts the order into steps. A junction stays with the step before it."""
    step: list[Node] = []
    open_to_tiles = False
    everything, beyond_rows = _History(), _History()
    for node in ordering.nodes:
        if isinstance(node, System):
            uses = prints[node].uses
            clashes = (any((beyond_rows if use.own_row else everything).conflicts(use)) for use in uses)
            if not (open_to_tiles and prints[node].tileable) or any(clashes):
                yield step
                step, everything, beyond_rows = [], _History(), _History()
            open_to_tiles = prints[node].tileable
            for use in uses:
                everything.add(use, node, 0)
                if not use.own_row:
                    beyond_rows.add(use, node, 0)
        step.append(node)
    yield step


class _Placer:
    def __init__(self, ordering: Ordering, prints: Mapping[System, Footprint]) -> None:
        self._into = ordering.graph.into
        self._prints = prints
        self._history = _History()
        self._finish: dict[System, tuple[int, int]] = {}  # wave and position; wave -1 while its step is being placed
        self._behind: dict[Node, Edge] = {}  # for a junction, the last system to finish before it

    def place(self, step: list[Node]) -> Iterator[Placement]:
        systems = [node for node in step if isinstance(node, System)]
        for system in systems:
            self._finish[system] = (-1, len(self._finish))
        self._pass_junctions(step)
        wave = 1 + max((self._finish[edge.first][0] for one in systems for edge in self._edges(one)), default=-1)
        for system in systems:
            self._finish[system] = (wave, self._finish[system][1])
        self._pass_junctions(step)
        for system in systems:
            edges: dict[tuple[System, bool], Edge] = {}
            for edge in self._edges(system):
                edges.setdefault((edge.first, edge.stated), edge)
            latest_first = sorted(edges.values(), key=lambda edge: self._finish[edge.first], reverse=True)
            yield Placement(system, self._prints[system].sets, wave, system is not systems[0], tuple(latest_first))
            for use in self._prints[system].uses:
                self._history.add(use, system, wave)

    def _pass_junctions(self, step: list[Node]) -> None:
        for node in step:
            if isinstance(node, Junction) and (edges := list(self._stated(node))):
                self._behind[node] = max(edges, key=lambda edge: self._finish[edge.first])

    def _stated(self, node: Node) -> Iterator[Edge]:
        for link in self._into[node]:
            if isinstance(link.first, System):
                yield Edge(link.first, link.reason, stated=True)
            elif edge := self._behind.get(link.first):
                yield replace(edge, reason=link.reason or edge.reason)

    def _edges(self, system: System) -> Iterator[Edge]:
        for use in self._prints[system].uses:
            for other, user in self._history.conflicts(use):
                yield Edge(user, explain(use, other, user.name), stated=False)
        yield from self._stated(system)


def place(ordering: Ordering, prints: Mapping[System, Footprint]) -> tuple[Placement, ...]:
    placer = _Placer(ordering, prints)
    return tuple(placement for step in _steps(ordering, prints) for placement in placer.place(step))
