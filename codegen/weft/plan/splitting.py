"""Finds what keeps a system's rows on one thread, and the key that would let them be split."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from weft.model import Access, Component, Declaration, Query, Record, Scalar, Struct, System


@dataclass(frozen=True)
class Obstacle:
    reason: str  # "it spawns"
    remedy: str  # "" if there is none


def _listed(items: Iterable[Declaration]) -> str:
    return f"[{', '.join(dict.fromkeys(item.name for item in items))}]"


def _by_reduction(record: Record, key: str) -> str:
    numbers = (f for f in record.fields if isinstance(f.type, Scalar) and f.type.kind not in ("bool", "entity"))
    example = next((field.name for field in numbers), "field")
    return (
        f"replace '{key}: {{write: [{record.name}]}}' with 'reduce', as in 'reduce: {{sum: [{record.name}.{example}]}}'"
    )


def _spawning(parts: tuple[Access, ...]) -> Iterator[Obstacle]:
    commands = [part.commands for part in parts]
    if spawned := [prefab for one in commands for prefab in one.spawn]:
        yield Obstacle("it spawns", f"replace 'spawn' with 'spawn_late: {_listed(spawned)}'")
    for key in ("acquire", "create", "clone", "spawn_template"):
        if any(getattr(one, key) for one in commands):
            instead = "a custom command that spawns it" if key == "spawn_template" else "'spawn_late' of a prefab"
            yield Obstacle("it spawns", f"replace '{key}' with {instead}")


def _remedies_for_resource(resource: Record) -> Iterator[str]:
    generators = [
        field
        for field in resource.fields
        if isinstance(field.type, Struct) and (field.type.module.name, field.type.name) == ("weft_math", "Random")
    ]
    for field in generators:
        yield f"draw from 'weft_random_keyed' in place of {resource.name}.{field.name}"
    if len(generators) != len(resource.fields) or not generators:
        yield _by_reduction(resource, "resources")


def _writing(parts: tuple[Access, ...]) -> Iterator[Obstacle]:
    for resource in (resource for part in parts for resource in part.resources_write):
        yield from (Obstacle(f"it writes {resource.name}", remedy) for remedy in _remedies_for_resource(resource))
    for component in (component for part in parts for component in part.lookups_write):
        yield Obstacle(f"it writes {component.name} of other entities", _by_reduction(component, "lookups"))


def _of_rows(each: Query, parts: tuple[Access, ...], aliased: Component | None) -> Iterator[Obstacle]:
    queries = [query for part in parts for query in part.queries]
    for query in queries:
        for component in query.write + query.optional_write:
            remedy = f"replace the 'write' of {component.name} in the query '{query.name}' with 'reduce'"
            yield Obstacle(f"it writes {component.name} of other entities", remedy)
    written = each.write + each.optional_write
    if written and any(part.view for part in parts):
        remedy = f"replace 'view' with the 'lookups' that it needs, or change {written[0].name} only with 'reduce'"
        yield Obstacle(f"it writes {written[0].name}, which its view can read", remedy)
    elif aliased:
        copies = f"read other entities' {aliased.name} from a spatial index with 'carry: [{aliased.name}]'"
        remedy = f"{copies}, or change it only with 'reduce'" if aliased in written else ""
        yield Obstacle(f"it reaches {aliased.name} by two routes", remedy)
    # Marking one block's changes would race with a query that reads the marks of all.
    for query in queries:
        for marked in (component for component in query.changed + query.any_changed if component in written):
            remedy = f"move the query '{query.name}' to another system"
            yield Obstacle(f"it writes {marked.name} and asks which have changed", remedy)
    if each.parents_first:
        yield Obstacle("it visits parents first", "drop 'order: parents_first'")
    if each.order_by:
        yield Obstacle("it visits its rows in sorted order", "drop 'order_by'")


def find_obstacles(system: System, parts: tuple[Access, ...], aliased: Component | None) -> Iterator[Obstacle]:
    """`parts` are the system's own access and that of its params."""
    if system.each is None:
        walks = not (system.serial or system.exclusive) and any(part.queries for part in parts)
        yield Obstacle("it has no 'each'", "move a query to 'each'" if walks else "")
        if not walks:
            return
    if system.serial:
        key = "main_thread" if system.main_thread else "serial"
        yield Obstacle("it is serial", f"drop '{key}', and leave the side effects to a system that reads its events")
    yield from _spawning(parts)
    instead = "with 'reduce' into a resource for totals, or 'scratch: true' for working memory"
    if system.local:
        yield Obstacle("it has a local", f"replace 'local' {instead}")
    for param in system.access.params():
        if param.local:
            yield Obstacle(f"its param {param.name} has a local", f"replace the 'local' of {param.name} {instead}")
    yield from _writing(parts)
    if system.each:
        yield from _of_rows(system.each, parts, aliased)
