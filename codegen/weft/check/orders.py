"""Reads a query's `order_by`."""

from __future__ import annotations

import re
from collections.abc import Collection

from weft import model
from weft.check.scope import Scope, Symbol
from weft.check.values import Values
from weft.diagnostics import Note
from weft.load.nodes import Text
from weft.model import Component, FieldPath, SortKey
from weft.parse import Block

_KEY = re.compile(r"([A-Za-z]\w*(?:\.[A-Za-z]\w*)*)(?:\s+(asc|desc))?", re.A)


class Orders:
    def __init__(self, scope: Scope, values: Values) -> None:
        self._scope = scope
        self._values = values
        self._diagnostics = scope.diagnostics

    def read(self, query: Block, owner: Symbol, fetched: Collection[object]) -> tuple[SortKey, ...]:
        """`fetched` holds the components under `read` and `write`."""
        keys = (self._key(text, owner, fetched) for text in query.texts("order_by"))
        if "order" in query and query.texts("order_by"):
            fix = Note("keep one of the two", query.places["order"])
            self._diagnostics.error(query.places["order_by"], "a query cannot have both 'order' and 'order_by'", fix)
        return tuple(key for key in keys if key)

    def _key(self, text: Text, owner: Symbol, fetched: Collection[object]) -> SortKey | None:
        form = _KEY.fullmatch(text.value)
        if not form:
            fix = Note("write 'Component.field', or 'Component.field desc' for the greatest first; several as a list")
            self._diagnostics.error(text.place, f"{text} is not a field to order by", fix)
            return None
        name = text.part(*form.span(1))
        head = self._scope.head_length(name, owner.module, Component)
        component = self._scope.find(name.part(0, head), owner.module, f"{owner} orders by", Component)
        path = self._values.field_path(name, head, component) if component else None
        if component is None or path is None:
            return None
        if not path or not isinstance(path[-1].type, (model.Scalar, model.Enum, model.String)):
            fix = Note("name a field that is a number, a bool, an enum, an entity or a string")
            self._diagnostics.error(name.place, f"{name} has no order", fix)
            return None
        if component not in fetched:
            fix = Note(f"list '{component.name}' under 'read' or 'write'")
            self._diagnostics.error(name.place, f"the query orders by {name}, which it does not read", fix)
        return SortKey(FieldPath(component, path, name.place), descending=form[2] == "desc")
