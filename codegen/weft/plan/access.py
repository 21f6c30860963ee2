"""Works out what each system reads and writes, and when two such uses conflict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, Union

from weft.model import (
    Access,
    Component,
    Condition,
    Equals,
    Event,
    Param,
    Pool,
    Prefab,
    Query,
    Resource,
    RunCondition,
    Schema,
    System,
    SystemSet,
    all_sets,
)
from weft.plan.splitting import Obstacle, find_obstacles

# Besides data, three things can put systems in conflict. Every system reads "world", and an exclusive one writes it.
# A system that spawns writes "handles", and a serial one writes "side effects". Consuming an event writes it, and
# so does acquiring from a pool, whose count a view can read.
Subject = Union[Component, Resource, Event, Pool, Literal["world", "handles", "side effects"]]

_ACTIVE = "active"


@dataclass(frozen=True)
class Filter:
    """The terms that hold for every entity that a use reaches. Two uses with disjoint filters cannot conflict."""

    has: frozenset[object] = frozenset()
    lacks: frozenset[object] = frozenset()

    def excludes(self, other: Filter) -> bool:
        return not (self.has.isdisjoint(other.lacks) and self.lacks.isdisjoint(other.has))


@dataclass(frozen=True)
class Use:
    subject: Subject
    writes: bool
    filter: Filter = Filter()
    own_row: bool = False

    def conflicts(self, other: Use) -> bool:
        """Whether two uses of the same subject cannot run at the same time."""
        return (self.writes or other.writes) and not self.filter.excludes(other.filter)


@dataclass(frozen=True)
class SystemAccess:
    """All that a system reads and writes, its params and run conditions included, and how its rows may be run."""

    uses: tuple[Use, ...]
    sets: tuple[SystemSet, ...]
    may_alias: bool  # it may reach one value through two pointers, so its columns are not `restrict`
    obstacles: tuple[Obstacle, ...]  # all that keeps its rows on one thread
    tileable: bool

    @property
    def row_local(self) -> bool:
        return not self.obstacles

    @property
    def why_not_split(self) -> str:
        return self.obstacles[0].reason if self.obstacles else ""


def all_run_conditions(system: System, sets: Iterable[SystemSet]) -> tuple[RunCondition, ...]:
    return (*system.run_conditions, *(run_condition for holder in sets for run_condition in holder.run_conditions))


def with_params(access: Access) -> tuple[Access, ...]:
    return (access, *(param.access for param in access.params()))


def watched_by(query: Query) -> tuple[Component, ...]:
    return query.added + query.changed + query.any_changed


def find_accesses(schema: Schema) -> dict[System, SystemAccess]:
    filters = _Filters(list(_every_query(schema)), _viewed(schema))
    return {system: _system_access(system, filters) for system in schema.systems}


def _viewed(schema: Schema) -> tuple[Subject, ...]:
    """All that a view reads, or nothing if no body has one."""
    bodies: tuple[System | Param | Condition, ...] = (*schema.systems, *schema.params, *schema.conditions)
    everything: tuple[Subject, ...] = (*schema.components, *schema.resources, *schema.events, *schema.pools)
    return everything if any(body.access.view for body in bodies) else ()


def _every_query(schema: Schema) -> Iterator[Query]:
    yield from schema.queries
    yield from (index.query for index in schema.indexes)
    for param in schema.params:
        yield from param.access.queries
    for condition in schema.conditions:
        yield from condition.access.queries
    for system in schema.systems:
        yield from (system.each,) if system.each else ()
        yield from system.access.queries
        yield from system.main.queries if system.main else ()


class _Filters:
    """Keeps only the terms that can tell two queries apart, so that most uses of a component are equal."""

    def __init__(self, queries: list[Query], viewed: tuple[Subject, ...]) -> None:
        self.viewed = viewed
        whole = [_whole_filter(query) for query in queries]
        required = {term for one in whole for term in one.has}
        excluded = {term for one in whole for term in one.lacks}
        self._distinguishing = required & excluded
        self._watched = {component for query in queries for component in watched_by(query)}

    def uses(self, query: Query, own_row: bool) -> Iterator[Use]:
        whole = _whole_filter(query)
        narrow = Filter(whole.has & self._distinguishing, whole.lacks & self._distinguishing)
        written = query.write + query.optional_write
        for component in written + query.read + query.optional + watched_by(query):
            # A watched component has one record of changes, whichever entities are touched.
            reach = Filter() if component in self._watched else narrow
            yield Use(component, component in written, reach, own_row)


def _whole_filter(query: Query) -> Filter:
    needed = query.read + query.write + query.with_
    has: set[object] = {part for part in needed if query.components == "enabled" or not part.toggle}
    lacks: set[object] = {*query.without, *query.without_origins}
    # To be from a prefab or one that extends it is a weaker fact than to be from that very prefab.
    for origin in query.with_origins:
        if isinstance(origin, Prefab):
            has.update(("derived", base) for base in (origin, *origin.bases))
        if not (isinstance(origin, Prefab) and query.derived):
            has.add(origin)
    lacks.update(("derived", origin) for origin in query.without_origins if query.derived)
    if query.entities != "all":
        (has if query.entities == "active" else lacks).add(_ACTIVE)
    return Filter(frozenset(has), frozenset(lacks))


def _access_uses(access: Access, filters: _Filters) -> Iterator[Use]:
    for part in with_params(access):
        for query in (*part.queries, *(index.query for index in part.indexes)):
            yield from filters.uses(query, own_row=False)
        for index in part.indexes:
            yield from (Use(resource, False) for resource in (index.space.resources if index.space else ()))
        yield from (Use(component, True) for component in part.lookups_write)
        yield from (Use(component, False) for component in part.lookups_read)
        yield from (Use(resource, True) for resource in part.resources_write)
        yield from (Use(resource, False) for resource in part.resources_read)
        yield from (Use(reduction.owner, True) for reduction in part.reductions)
        yield from (Use(event, event in part.events.consume) for event in part.events.read)
        yield from (Use(pool, True) for pool in part.commands.acquire if filters.viewed)
        yield from (Use(subject, False) for subject in (filters.viewed if part.view else ()))


def _condition_uses(system: System, sets: Iterable[SystemSet], filters: _Filters) -> Iterator[Use]:
    tests = [run_condition.test for run_condition in all_run_conditions(system, sets)]
    for test in (*tests, system.on_enter, system.on_exit):
        if isinstance(test, Condition):
            yield from _access_uses(test.access, filters)
        elif isinstance(test, (Equals, Resource)):  # a state changes only while no other system runs
            yield Use(test.field.resource if isinstance(test, Equals) else test, False)
    yield from (Use(path.resource, False) for path in system.on_change)


def _aliased_component(each: Query | None, parts: tuple[Access, ...]) -> Component | None:
    routes: list[Component] = []
    written: set[Component] = set()
    for query in (*([each] if each else []), *(query for part in parts for query in part.queries)):
        routes += query.write + query.optional_write + query.read + query.optional
        written.update(query.write + query.optional_write)
    for part in parts:
        routes += part.lookups_write + part.lookups_read
        written.update(part.lookups_write)
        routes += each.write + each.optional_write if each and part.view else ()
    return next((component for component, count in Counter(routes).items() if count > 1 and component in written), None)


def _system_access(system: System, filters: _Filters) -> SystemAccess:
    parts = with_params(system.access)
    sets = all_sets(system)
    spawns = any(
        c.spawn or c.acquire or c.create or c.clone or c.spawn_template for c in (part.commands for part in parts)
    )
    uses = [
        *(filters.uses(system.each, own_row=True) if system.each else ()),
        *_access_uses(system.access, filters),
        *_condition_uses(system, sets, filters),
        *([Use("handles", True)] if spawns else []),
        *([Use("side effects", True)] if system.serial else []),
        Use("world", system.exclusive),
    ]
    aliased = _aliased_component(system.each, parts)
    obstacles = tuple(dict.fromkeys(find_obstacles(system, parts, aliased)))
    queries = [*([system.each] if system.each else []), *(query for part in parts for query in part.queries)]
    tileable = not obstacles and not any(watched_by(query) for query in queries)
    return SystemAccess(tuple(dict.fromkeys(uses)), sets, aliased is not None, obstacles, tileable)


def explain(use: Use, other: Use, other_name: str) -> str:
    """Says why a system with `use` cannot run at the same time as the one with `other`."""
    if use.subject == "world":
        return "is exclusive" if use.writes else f"{other_name} is exclusive"
    if use.subject == "handles":
        return "both spawn"
    if isinstance(use.subject, str):
        return "both are serial"
    changes = {Event: "consumes", Pool: "acquires from"}.get(type(use.subject), "writes")
    verbs = {True: changes, False: "reads"}
    return f"{verbs[use.writes]} {use.subject.name}, which {other_name} {verbs[other.writes]}"
