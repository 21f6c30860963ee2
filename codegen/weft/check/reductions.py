"""Reads `reduce`: the fields that a system folds values into."""

from __future__ import annotations

import re
from typing import cast, get_args

from weft import model
from weft.check.scope import Scope, Symbol
from weft.check.values import Values
from weft.diagnostics import Diagnostics, Note
from weft.load.nodes import Text
from weft.model import Component, Operator, Reduction, Resource, Scalar, System, Type
from weft.parse import Block

_PATH = re.compile(r"[A-Za-z]\w*(?:\.[A-Za-z]\w*)*", re.A)


def _item_type(kind: Type) -> Type:
    while isinstance(kind, (model.Array, model.List)):
        kind = kind.of
    return kind


def _crosses_list(reduction: Reduction) -> bool:
    for field in reduction.path:
        kind = field.type
        while isinstance(kind, model.Array):
            kind = kind.of
        if isinstance(kind, model.List):
            return True
    return False


class Reductions:
    def __init__(self, scope: Scope, values: Values) -> None:
        self._scope = scope
        self._values = values
        self._diagnostics = scope.diagnostics

    def read(self, body: Block, user: Symbol) -> tuple[Reduction, ...]:
        found = (self._reduction(one, text, user) for one in get_args(Operator) for text in body.texts(one))
        return tuple(dict.fromkeys(reduction for reduction in found if reduction))

    def _reduction(self, operator: Operator, text: Text, user: Symbol) -> Reduction | None:
        if not _PATH.fullmatch(text.value):
            fix = Note("write 'Component.field' or 'Resource.field'; the body gives an array's index")
            self._diagnostics.error(text.place, f"{text} does not name a field", fix)
            return None
        head = self._scope.head_length(text, user.module, Component, Resource)
        found = self._scope.find(text.part(0, head), user.module, f"{user} reduces into", Component, Resource)
        owner = cast("Component | Resource | None", found)
        path = self._path(text, head, owner) if owner else None
        if owner is None or path is None:
            return None
        kind = _item_type(path[-1].type) if path else owner
        if isinstance(kind, Scalar) and kind.kind in ("signed", "unsigned", "float"):
            return Reduction(operator, owner, path, kind, text.place)
        if not isinstance(kind, model.Record):
            fix = Note("give the field an integer or float type; to choose an entity, reduce its id", path[-1].place)
        elif kind.fields:
            fix = Note(f"name one of its fields, as in '{text.value}.{kind.fields[0].name}'")
        else:
            fix = Note("it has no fields; give it one that holds a number", kind.place)
        self._diagnostics.error(text.place, f"'{operator}' needs a number, and {text} is not one", fix)
        return None

    def _path(self, text: Text, head: int, owner: model.Record) -> tuple[model.Field, ...] | None:
        path: list[model.Field] = []
        for step in re.compile(r"\w+").finditer(text.value, head):
            name, record = text.part(*step.span()), _item_type(path[-1].type) if path else owner
            if not isinstance(record, model.Record):
                fix = Note(f"end the path at '{path[-1].name}'")
                self._diagnostics.error(
                    name.place, f"'{path[-1].name}' is not a struct, so it has no field {name}", fix
                )
                return None
            index = self._values.field_index(name, record)
            if index is None:
                return None
            path.append(record.fields[index])
        return tuple(path)


def check_reductions(system: System, diagnostics: Diagnostics) -> None:
    """Checks a system's reductions together with those of its params."""
    parts = (system.access, *(param.access for param in system.access.params()))
    queries = (*([system.each] if system.each else []), *(query for part in parts for query in part.queries))
    written: set[model.Record] = {one for query in queries for one in query.write + query.optional_write}
    written.update(*(part.resources_write for part in parts), *(part.lookups_write for part in parts))
    first: dict[tuple[object, ...], Reduction] = {}
    for reduction in (reduction for part in parts for reduction in part.reductions):
        other = first.setdefault((reduction.owner, *reduction.path), reduction)
        opening = f"system '{system.name}' reduces into '{reduction.text}'"
        if system.exclusive:
            fix = Note("an exclusive system runs alone, so it can write the field through 'ctx->world'")
            diagnostics.error(reduction.place, f"{opening}, but is exclusive", fix)
        elif other.operator != reduction.operator:
            fix = Note("a field has one operator in a system: use two fields, or two systems", other.place)
            diagnostics.error(reduction.place, f"{opening} by both '{other.operator}' and '{reduction.operator}'", fix)
        elif reduction.owner in written and _crosses_list(reduction):
            why = Note("a write can move or drop the list's items before the contributions are folded in")
            fix = Note(f"write '{reduction.owner.name}' in another system, or make the list a fixed array")
            diagnostics.error(
                reduction.place, f"{opening}, in a list, and also writes '{reduction.owner.name}'", why, fix
            )
