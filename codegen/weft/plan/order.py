"""Turns `before`, `after`, sets, parents and priorities into one order.

A set is two virtual nodes in the graph, its start and its end, so two sets of any size are ordered by one link.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Union, get_args

from weft.diagnostics import Diagnostics, Note, Place
from weft.model import Order, Phase, Schedule, Schema, System, SystemSet, all_sets


@dataclass(frozen=True)
class VirtualNode:
    """A node of the graph that runs nothing, such as the start or the end of a set."""

    of: object
    end: bool = True


Node = Union[System, Schedule, VirtualNode]


@dataclass(frozen=True)
class Link:
    first: Node
    then: Node
    reason: str = ""  # "" for a link that only says that something is in a set
    place: Place | None = None


class Graph:
    def __init__(self, nodes: Iterable[Node]) -> None:
        self.into: dict[Node, list[Link]] = {node: [] for node in nodes}

    def add(self, link: Link) -> None:
        self.into.setdefault(link.first, [])
        self.into.setdefault(link.then, []).append(link)

    def sort(self, rank: Callable[[Node], tuple[int, ...]]) -> list[Node]:
        """Sorts topologically, taking of the ready nodes the one of lowest rank, and among equals the first added.

        Nodes that are in a cycle, or behind one, are left out.
        """
        nodes = list(self.into)
        waiting = [len(self.into[node]) for node in nodes]
        followers: dict[Node, list[int]] = {node: [] for node in nodes}
        for index, node in enumerate(nodes):
            for link in self.into[node]:
                followers[link.first].append(index)
        ready = sorted((rank(node), index) for index, node in enumerate(nodes) if not waiting[index])
        done = []
        while ready:
            done.append(nodes[heapq.heappop(ready)[1]])
            for index in followers[done[-1]]:
                waiting[index] -= 1
                if not waiting[index]:
                    heapq.heappush(ready, (rank(nodes[index]), index))
        return done

    def ancestors(self, starts: Iterable[Node], through_systems: bool = True) -> list[Node]:
        """Returns the start nodes, and every node from which a link leads to one of them."""
        found = list(starts)
        first_count = len(found)
        seen = set(found)
        for index, node in enumerate(found):
            if through_systems or index < first_count or isinstance(node, VirtualNode):
                fresh = dict.fromkeys(link.first for link in self.into[node] if link.first not in seen)
                found += fresh
                seen.update(fresh)
        return found


@dataclass(frozen=True)
class Ordering:
    nodes: tuple[Node, ...]
    graph: Graph


class StatedOrder:
    """A schema's sets, and its `before` and `after` entries by the declaration that must wait."""

    def __init__(self, schema: Schema) -> None:
        self.sets = schema.sets
        self.waits: dict[object, list[Order]] = {}
        for order in schema.orders:
            self.waits.setdefault(order.then, []).append(order)

    def link(self, graph: Graph) -> None:
        """Adds every entry that leads to a node of the graph."""
        for target in dict.fromkeys(node.of if isinstance(node, VirtualNode) else node for node in graph.into):
            for order in self.waits.get(target, ()):
                if not isinstance(order.first, SystemSet) and order.first not in graph.into:
                    continue
                a, b = (order.first, order.then) if order.key == "before" else (order.then, order.first)
                graph.add(
                    Link(_end(order.first), _start(order.then), f"{a.name} has '{order.key}: {b.name}'", order.place)
                )


def _start(item: System | SystemSet | Schedule) -> Node:
    return VirtualNode(item, end=False) if isinstance(item, SystemSet) else item


def _end(item: System | SystemSet | Schedule) -> Node:
    return VirtualNode(item) if isinstance(item, SystemSet) else item


def _path_from_root(system: System) -> list[System]:
    """Returns the system's ancestors from the top, and then the system itself."""
    line = [system]
    while line[-1].parent:
        line.append(line[-1].parent)
    return line[::-1]


def order_schedules(schema: Schema, stated: StatedOrder, diagnostics: Diagnostics) -> list[Schedule]:
    """Orders the schedules by phase. `phase_end`, `extract` and the manual ones come last."""
    graph = Graph(schema.schedules)
    builtin = [schedule for schedule in schema.schedules if schedule.builtin]
    for first, then in zip(builtin, builtin[1:]):
        if first.phase and first.phase == then.phase:
            graph.add(Link(first, then, f"{then.name} always follows {first.name}"))
    stated.link(graph)
    phases = (*get_args(Phase), None)
    done = graph.sort(lambda node: (phases.index(node.phase),) if isinstance(node, Schedule) else ())
    _report_cycles(graph, done, diagnostics)
    return [node for node in done if isinstance(node, Schedule)]


def order_systems(systems: list[System], stated: StatedOrder, diagnostics: Diagnostics) -> Ordering:
    """Orders the systems of one schedule and app, which are given in declared order."""
    graph = Graph(systems)
    _link_sets(graph, systems, stated.sets)
    _link_sequences(graph, systems)
    stated.link(graph)
    _link_subsystems(graph, systems)
    _link_states(graph, systems)
    # A ready subsystem's parent has just run, so the deepest goes first.
    done = graph.sort(lambda node: (-len(_path_from_root(node)), -node.priority) if isinstance(node, System) else ())
    _report_cycles(graph, done, diagnostics)
    return Ordering(tuple(done), graph)


def _link_sets(graph: Graph, systems: list[System], sets: tuple[SystemSet, ...]) -> None:
    """A set with no system in this schedule still orders what is before and after it, but a sequence skips it."""
    everything: tuple[System | SystemSet, ...] = (*systems, *sets)
    for member in everything:
        if isinstance(member, SystemSet):
            graph.add(Link(_start(member), _end(member)))
        for holder in member.sets:
            graph.add(Link(_start(holder), _start(member)))
            graph.add(Link(_end(member), _end(holder)))


def _link_sequences(graph: Graph, systems: list[System]) -> None:
    index = {system: position for position, system in enumerate(systems)}
    # In a sequence, a subsystem counts as declared just after its parent, and an inner set where its first system is.
    members: dict[System | SystemSet, None] = {}
    for system in sorted(systems, key=lambda system: [index[one] for one in _path_from_root(system)]):
        members[system] = None
        members.update(dict.fromkeys(all_sets(system)))
    last: dict[SystemSet, System | SystemSet] = {}
    for member in members:
        inherited = {outer for holder in member.sets for outer in all_sets(holder)}
        for holder in member.sets:
            if holder.sequence and holder not in inherited:
                if holder in last:
                    reason = f"{member.name} follows {last[holder].name} in the sequence {holder.name}"
                    graph.add(Link(_end(last[holder]), _start(member), reason, holder.place))
                last[holder] = member


def _link_subsystems(graph: Graph, systems: list[System]) -> None:
    """Nothing may come between a parent and its subsystems, so it waits for whatever they wait for."""
    links = []
    for child in systems:
        if child.parent is None:
            continue
        links.append(Link(child.parent, child, f"{child.name} is a subsystem of {child.parent.name}", child.place))
        for other in graph.ancestors([child], through_systems=False):
            if isinstance(other, System):
                shared = set(_path_from_root(other))
                top = next((one for one in _path_from_root(child) if one not in shared), child)
                if top is not child:
                    reason = f"{child.name}, which runs right after {top.name}, waits for {other.name}"
                    links.append(Link(other, top, reason, child.place))
    for link in links:
        graph.add(link)


def _link_states(graph: Graph, systems: list[System]) -> None:
    """Leaving a state goes before entering the next, wherever the order so far allows it.

    A subsystem cannot move alone, so its trigger also counts for each ancestor, among that ancestor's siblings.
    """
    exits: dict[object, list[System]] = {}
    entries: dict[object, dict[System, None]] = {}
    for system in systems:
        for one in _path_from_root(system):
            if trigger := system.on_exit:
                exits.setdefault((trigger.field.resource, trigger.field.path, one.parent), []).append(system)
            if trigger := system.on_enter:
                entries.setdefault((trigger.field.resource, trigger.field.path, one.parent), {})[one] = None
    for key, leaving in exits.items():
        if key in entries:
            _link_where_possible(graph, leaving, VirtualNode(key), entries[key])


def _link_where_possible(graph: Graph, exits: list[System], between: VirtualNode, entries: Collection[System]) -> None:
    reason = "on_exit goes before on_enter"
    earlier = set(graph.ancestors(exits))
    for system in exits:
        graph.add(Link(system, between))
    for entry in entries:
        if entry not in earlier:
            graph.add(Link(between, entry, reason))
    bound = [entry for entry in entries if entry in earlier]
    for system in exits if bound else ():
        before = set(graph.ancestors([system]))
        for entry in bound:
            if entry not in before:
                graph.add(Link(system, entry, reason))


def _report_cycles(graph: Graph, done: list[Node], diagnostics: Diagnostics) -> None:
    """Follows links back from each node that the sort left out. Every such path ends in a cycle, new or reported."""
    finished = set(done)
    visited: set[Node] = set()
    for start in graph.into:
        path: dict[Node, Link] = {}
        node = start
        while node not in finished and node not in visited:
            visited.add(node)
            path[node] = next(link for link in graph.into[node] if link.first not in finished)
            node = path[node].first
        if node in path:
            _report_cycle(list(path.values())[list(path).index(node) :][::-1], diagnostics)


def _report_cycle(links: list[Link], diagnostics: Diagnostics) -> None:
    names: list[str] = []
    for link in links:
        item = link.first.of if isinstance(link.first, VirtualNode) else link.first
        if isinstance(item, (System, SystemSet, Schedule)) and item.name not in names[-1:]:
            names.append(item.name)
    if len(names) == 1 or names[0] != names[-1]:
        names.append(names[0])
    blamed = next(link for link in links if link.place)
    assert blamed.place
    notes = [Note(link.reason, link.place) for link in links if link.reason and link is not blamed]
    text = f"{blamed.reason}, which makes a cycle in the order: {' -> '.join(names)}"
    diagnostics.error(blamed.place, text, *notes)
