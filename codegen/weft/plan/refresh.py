"""Runs each system with `refreshes` again wherever another would otherwise find its components out of date.

They are out of date when a schedule begins, and after any system that writes what the refresher reads.
"""

from __future__ import annotations

from dataclasses import replace

from weft.model import System
from weft.plan.access import SystemAccess
from weft.plan.order import Node, Ordering


class _Inserter:
    def __init__(self, ordering: Ordering, refreshers: list[System], accesses: dict[System, SystemAccess]) -> None:
        self._graph = ordering.graph
        self._refreshers = refreshers
        self._accesses = accesses
        # A system that is ordered before a refresher asks for the old values.
        self._earlier = {one: set(self._graph.ancestors([one])) for one in refreshers if one in self._graph.into}
        self._fresh: set[System] = set()
        self.nodes: list[Node] = []

    def _needs(self, reader: System, refresher: System) -> bool:
        if reader.allow_stale or reader is refresher or reader in self._earlier.get(refresher, ()):
            return False
        return reader.exclusive or any(use.subject in refresher.refreshes for use in self._accesses[reader].uses)

    def prepare(self, reader: System, waiting: tuple[System, ...] = ()) -> None:
        """`waiting` are the systems that wait for this one, so refreshers that read each other's work end."""
        for refresher in self._refreshers:
            if refresher not in waiting and self._needs(reader, refresher):
                self.prepare(refresher, (*waiting, reader))
                if refresher not in self._fresh:
                    first = waiting[0] if waiting else reader
                    again = replace(refresher, runs_for=first, state_triggers=first.state_triggers)
                    self._accesses[again] = self._accesses[refresher]
                    self._graph.into[again] = []
                    self.nodes.append(again)
                    self.note_run(refresher)

    def note_run(self, system: System) -> None:
        written = {use.subject for use in self._accesses[system].uses if use.writes}
        self._fresh = {
            one
            for one in self._fresh
            if not any(use.subject in written and use.subject not in one.refreshes for use in self._accesses[one].uses)
        }
        if system.refreshes:
            self._fresh.add(system)
        elif system.state_triggers:  # what ran for it shares its trigger, which need not be the next system's
            self._fresh.clear()


def _root(system: System) -> System:
    return _root(system.parent) if system.parent else system


def insert_refreshes(ordering: Ordering, refreshers: list[System], accesses: dict[System, SystemAccess]) -> Ordering:
    """Adds a copy of a refresher for each further run, and gives the copy an entry in `accesses`."""
    if not refreshers:
        return ordering
    inserter = _Inserter(ordering, refreshers, accesses)
    families: dict[Node, list[System]] = {}
    for node in ordering.nodes:
        if isinstance(node, System):
            families.setdefault(_root(node), []).append(node)
    for node in ordering.nodes:
        for member in families.get(node, ()):  # nothing may come between a parent and its subsystems
            inserter.prepare(member)
        inserter.nodes.append(node)
        if isinstance(node, System):
            inserter.note_run(node)
    return Ordering(tuple(inserter.nodes), ordering.graph)
