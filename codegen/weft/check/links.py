"""Checks where `on_death` stands: on a field that holds entities, and that a component or a resource has."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from weft import model
from weft.diagnostics import Diagnostics, Note, Place
from weft.model import Field


def check_policy(field: Field, place: Place, diagnostics: Diagnostics) -> None:
    """Checks a field that states a policy at `place`."""
    held = model.innermost(field.type)
    if isinstance(held, model.Record):
        fix = Note(f"put it on the entity fields of '{held.name}'", held.place)
        diagnostics.error(place, f"'on_death' is for entities, and '{field.name}' holds the struct '{held.name}'", fix)
    elif held is not model.SCALARS["entity"]:
        fix = Note("make it an entity, or an array or a list of them; or drop 'on_death'")
        diagnostics.error(place, f"'on_death' is for entities, and '{field.name}' holds none", fix)
    elif field.transient and field.on_death != "keep":
        fix = Note("a link is part of the state: drop 'transient' or 'on_death'")
        diagnostics.error(place, f"'{field.name}' is transient, so it cannot have 'on_death'", fix)


def _links(fields: Iterable[Field], seen: set[model.Record]) -> Iterator[Field]:
    """The links among some fields at any depth, with those of each struct once."""
    for field in fields:
        held = model.innermost(field.type)
        if field.on_death != "keep":
            yield field
        elif isinstance(held, model.Record) and held not in seen and not field.transient:
            seen.add(held)
            yield from _links(held.fields, seen)


def _check_resource(resource: model.Resource, diagnostics: Diagnostics) -> None:
    for field in resource.fields:
        for link in (link for link in _links([field], set()) if link.on_death != "clear"):
            where = [] if link is field else [Note(f"'{link.name}' is declared here", link.place)]
            text = f"the resource '{resource.name}' cannot hold '{link.name}', which has 'on_death: {link.on_death}'"
            diagnostics.error(field.place, text, *where, Note("in a resource the only policy is 'clear'"))


def _check_unlinked(fields: Iterable[Field], owner: str, diagnostics: Diagnostics) -> None:
    """A struct with links may also serve here, since a component may need them."""
    for field in fields:
        held = model.innermost(field.type)
        if field.on_death != "keep":
            fix = Note("only components and resources have links: drop 'on_death', and test the handle when it is used")
            diagnostics.error(field.place, f"'{field.name}' is in {owner}, so it cannot have 'on_death'", fix)
        elif isinstance(held, model.Record) and held.has_links:
            text = f"the 'on_death' in '{held.name}' does nothing for '{field.name}', which is in {owner}"
            diagnostics.warning(field.place, text, Note("only components and resources have links"))


def check_holders(schema: model.Schema, diagnostics: Diagnostics) -> None:
    for resource in schema.resources:
        _check_resource(resource, diagnostics)
    for event in schema.events:
        _check_unlinked(event.fields, f"the event '{event.name}'", diagnostics)
    for command in schema.commands:
        _check_unlinked(command.fields, f"the command '{command.name}'", diagnostics)
    for system in schema.systems:
        _check_unlinked(system.local, f"the local of '{system.name}'", diagnostics)
    for param in schema.params:
        _check_unlinked(param.local + param.computed, f"the param '{param.name}'", diagnostics)
    for record in (*schema.structs, *schema.externs, *schema.components, *schema.resources):
        for field in record.fields:
            held = model.innermost(field.type)
            if field.transient and isinstance(held, model.Record) and held.has_links:
                text = f"the 'on_death' in '{held.name}' does nothing for '{field.name}', which is transient"
                diagnostics.warning(field.place, text, Note("drop 'transient' if its handles must not go stale"))
