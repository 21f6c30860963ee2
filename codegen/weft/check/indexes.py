"""Builds indexes: the fields that make the key, and the query that says which entities they hold."""

from __future__ import annotations

import re

from weft import model
from weft.check.access import Accesses
from weft.check.scope import Scope, Symbol
from weft.check.spaces import Spaces
from weft.check.values import Values
from weft.diagnostics import Note
from weft.load.nodes import Text
from weft.model import Component, FieldPath

MAX_KEY_FIELDS = 16  # as in runtime/src/index/value_index.c

_PATH = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)*", re.A)
_ORIGINS: tuple[type[model.Declaration], ...] = (Component, model.Prefab, model.Pool)
_KEY_TYPES = "a key is made of integers, enums, bools, entities and strings, or of one list or array of them"


class Indexes:
    def __init__(self, scope: Scope, values: Values, accesses: Accesses, spaces: Spaces) -> None:
        self._scope = scope
        self._values = values
        self._accesses = accesses
        self._spaces = spaces
        self._diagnostics = scope.diagnostics

    def index(self, symbol: Symbol) -> model.Index | None:
        error_count = self._scope.error_count
        texts = symbol.body.texts("of")
        if not 1 <= len(texts) <= MAX_KEY_FIELDS:
            fix = Note("write 'of: Component.field', or a list of such fields")
            text = f"{symbol} needs from 1 to {MAX_KEY_FIELDS} fields"
            self._diagnostics.error(symbol.body.places["of"], text, fix)
        key = tuple(path for text in texts if (path := self.path(text, symbol)))
        if self._scope.error_count != error_count:
            return None
        self.check_fields(key, symbol)
        space, reads = None, {key[0].component: texts[0]}
        if "radius" in symbol.body:
            space, reads = self._spaces.space(symbol, key), self._spaces.copied(symbol, key[0].component)
        else:
            self._check_value_key(key)
            self._spaces.refuse_keys(symbol)
        excluded = self._scope.find_all(symbol.body.texts("without"), symbol.module, f"{symbol} excludes", *_ORIGINS)
        for component in (one for one in reads if one in excluded):
            name, why = excluded[component], "its key is in" if component is key[0].component else "it carries"
            fix = Note("take it out of 'without'")
            self._diagnostics.error(name.place, f"{symbol} would hold nothing, since {why} {name}", fix)
        if self._scope.error_count != error_count:
            return None
        query = self._accesses.query(symbol.name, symbol.body, symbol, reads=reads)
        if query is None or self._scope.error_count != error_count:
            return None
        return model.Index(**symbol.header, key=key, query=query, space=space)

    def path(self, text: Text, owner: Symbol) -> FieldPath | None:
        if not _PATH.fullmatch(text.value):
            fix = Note("write 'Component.field' or 'Component.field.field', and several as a list")
            self._diagnostics.error(text.place, f"{text} is not a field of a component", fix)
            return None
        head = self._scope.head_length(text, owner.module, Component)
        component = self._scope.find(text.part(0, head), owner.module, f"{owner} is of", Component)
        if component is None:
            return None
        if head == len(text.value) or component.is_tag:
            fields = component.fields
            fix = Note(
                f"write '{text.value}.{fields[0].name}'" if fields else "list a tag under 'with' to filter by it"
            )
            self._diagnostics.error(text.place, f"{owner} needs a field of '{component.name}' for its key", fix)
            return None
        path = self._values.field_path(text, head, component)
        return FieldPath(component, path, text.place) if path else None

    def check_fields(self, key: tuple[FieldPath, ...], owner: Symbol) -> None:
        seen = set()
        for one in key:
            if one.component is not key[0].component:
                fix = Note(f"move the fields into one component, or list '{one.component.name}' under 'with'")
                text = f"the key of {owner} has fields of both '{key[0].component.name}' and '{one.component.name}'"
                self._diagnostics.error(one.place, text, fix)
            elif one.path in seen:
                self._diagnostics.error(one.place, f"'{one}' is in the key twice", Note("keep one of the two"))
            elif transient := next((field for field in one.path if field.transient), None):
                fix = Note("drop 'transient', or choose another field", transient.place)
                self._diagnostics.error(one.place, f"'{one}' is transient, so it cannot be in a key", fix)
            seen.add(one.path)

    def _check_value_key(self, key: tuple[FieldPath, ...]) -> None:
        lists = [one for one in key if one.item_type is not one.type]
        if len(lists) > 1:
            fix = Note("declare an index for each")
            self._diagnostics.error(lists[1].place, f"a key can have one list or array, and has '{lists[0]}'", fix)
        for one in key:
            kind = one.item_type
            if isinstance(kind, model.Scalar) and kind.kind == "float":
                fix = Note("give the index a 'radius' to search by place, or keep the value in an integer")
                self._diagnostics.error(one.place, f"'{one}' holds floats, which cannot be a key", fix)
            elif isinstance(kind, model.Record) and kind is one.type and kind.fields:
                fix = Note(f"name its fields, as in '{one}.{kind.fields[0].name}'")
                self._diagnostics.error(one.place, f"'{one}' is a struct, which cannot be a key", fix)
            elif not isinstance(kind, (model.Scalar, model.Enum, model.String)):
                self._diagnostics.error(one.place, f"the items of '{one}' cannot be a key", Note(_KEY_TYPES))
