"""Reads `regions`, and refuses the data that could not cross the border of a region."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from weft import model
from weft.check.indexes import Indexes
from weft.check.modules import ParsedModule
from weft.check.scope import Scope, Symbol
from weft.check.spaces import Spaces, is_number
from weft.diagnostics import Diagnostics, Note
from weft.load.nodes import Text
from weft.model import Field


class _RegionsSymbol(Symbol):
    """It is in no section, and nothing can name it."""

    def __str__(self) -> str:
        return "'regions'"


def read_regions(
    modules: Iterable[ParsedModule], scope: Scope, indexes: Indexes, spaces: Spaces
) -> model.Regions | None:
    found = [(parsed.module, document) for parsed in modules for document in parsed.documents if "regions" in document]
    if not found:
        return None
    diagnostics, error_count = scope.diagnostics, scope.error_count
    module, first = found[0]
    for _, document in found[1:]:
        fix = Note("a program has one set of regions; the first is here", first.places["regions"])
        diagnostics.error(document.places["regions"], "the schema has 'regions' twice", fix)
    symbol = _RegionsSymbol(model.Regions, Text("regions", first.places["regions"]), module, first.block("regions"))
    key = tuple(path for text in symbol.body.texts("of") if (path := indexes.path(text, symbol)))
    text = symbol.body.text("reach")
    reach = spaces.length(text, symbol, "a reach", "give the longest distance that is searched") if text else None
    if scope.error_count != error_count:
        return None
    indexes.check_fields(key, symbol)
    if len(key) not in (2, 3) or not all(is_number(one.type) for one in key):
        fix = Note("list an integer or float field for each axis, as in 'of: [Position.x, Position.y]'")
        diagnostics.error(symbol.body.places["of"], "'regions' needs two or three numbers for an entity's place", fix)
    return model.Regions(**symbol.header, key=key, reach=reach)


def _leaves(fields: Iterable[Field], with_transient: bool) -> Iterator[model.Type]:
    """The types that some fields hold at any depth, with each struct opened once."""
    pending, seen = list(fields), set()
    while pending:
        field = pending.pop()
        held = model.innermost(field.type)
        if (with_transient or not field.transient) and held not in seen:
            seen.add(held)
            pending += held.fields if isinstance(held, model.Record) else ()
            yield held


def _refuse_handles(schema: model.Schema, diagnostics: Diagnostics) -> None:
    records: tuple[model.Record, ...] = (*schema.components, *schema.resources, *schema.events)
    users: tuple[model.System | model.Param, ...] = (*schema.systems, *schema.params)
    holders = [(one.name, one.fields) for one in records] + [(f"{one.name}.local", one.local) for one in users]
    for name, fields in holders:
        for field in (one for one in fields if model.SCALARS["entity"] in _leaves([one], with_transient=False)):
            text = f"'{name}.{field.name}' holds an entity, whose handle means nothing once either crosses a border"
            fix = Note("give the entity an id, keep that here, and find it through an index such as {of: Identity.id}")
            other = Note("a handle that is only used within one schedule may stay, with 'transient: true'")
            diagnostics.error(field.place, text, fix, other)


def _refuse_outside_data(schema: model.Schema, diagnostics: Diagnostics) -> None:
    fix = Note("keep plain values in the component, and what they stand for in a resource of each region")
    for component in schema.components:
        for field in component.fields:
            if any(isinstance(one, model.Extern) and not one.fields for one in _leaves([field], with_transient=True)):
                text = f"'{component.name}.{field.name}' holds an opaque extern, which cannot go to another process"
                diagnostics.error(field.place, text, fix)
    for hook in (one for one in schema.hooks if one.around_load and isinstance(one.owner, model.Component)):
        text = f"'{hook.owner.name}' has a '{hook.kind}' hook, whose outside state cannot follow it to another region"
        diagnostics.error(hook.place, text, fix)
    for pool in schema.pools:
        text = f"the pool '{pool.name}' cannot hold entities that move between regions"
        diagnostics.error(pool.place, text, Note(f"spawn the prefab '{pool.prefab.name}' instead"))


def _refuse_lists_of_handles(schema: model.Schema, diagnostics: Diagnostics) -> None:
    users: tuple[model.System | model.Param, ...] = (*schema.systems, *schema.params)
    for user in users:
        events = user.access.events
        removed = [one for one in events.removed if isinstance(one, model.Component)]
        if events.created or events.destroyed or events.added or removed:
            text = f"'{user.name}' reads lifecycle events, whose entities may have left the region by then"
            diagnostics.error(user.place, text, Note("use a hook, or a query with 'added'"))
        each = [user.each] if isinstance(user, model.System) and user.each else []
        if any(query.track for query in (*each, *user.access.queries)):
            text = f"'{user.name}' has a query with 'track', which would take a move between regions for a change"
            diagnostics.error(user.place, text, Note("use hooks, or a query with 'added'"))


def check_regions(schema: model.Schema, diagnostics: Diagnostics) -> None:
    if schema.regions is None:
        return
    place = [(one.component, one.path) for one in schema.regions.key]
    for index in schema.indexes:
        if index.space and [(one.component, one.path) for one in index.key] != place:
            wanted = ", ".join(map(str, schema.regions.key))
            fix = Note(
                f"ghosts are chosen by the place under 'regions', so write 'of: [{wanted}]'", schema.regions.place
            )
            diagnostics.error(index.place, f"the spatial index '{index.name}' is not of the regions' place", fix)
    if schema.indexes and schema.reach == 0:
        text = "'regions' needs a 'reach', since no spatial index says how far away an index must see"
        diagnostics.error(schema.regions.place, text, Note("give the greatest distance at which an id is looked up"))
    _refuse_handles(schema, diagnostics)
    _refuse_outside_data(schema, diagnostics)
    _refuse_lists_of_handles(schema, diagnostics)
