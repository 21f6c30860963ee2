"""Builds the part of an index that `radius` brings: its periods, and what it carries."""

from __future__ import annotations

import re

from weft import model
from weft.check.fields import Fields
from weft.check.numbers import Numbers
from weft.check.scope import Scope, Symbol
from weft.check.values import Values
from weft.diagnostics import Note
from weft.load.nodes import Text
from weft.model import SCALARS, Component, FieldPath, Resource, ResourcePath

_SHORTEST = 1e-30
_LONGEST = 1e30
_FIELD = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)*", re.A)


def is_number(kind: model.Type) -> bool:
    return isinstance(kind, model.Scalar) and kind.kind in ("float", "signed", "unsigned")


class Spaces:
    def __init__(self, scope: Scope, numbers: Numbers, values: Values, fields: Fields) -> None:
        self._scope = scope
        self._numbers = numbers
        self._values = values
        self._fields = fields
        self._diagnostics = scope.diagnostics

    def refuse_keys(self, symbol: Symbol) -> None:
        """For an index by value."""
        for key in ("wrap", "carry", "sort"):
            if key in symbol.body.places:
                fix = Note(f"give it a 'radius' to search by place, or take out '{key}'")
                self._diagnostics.error(symbol.body.places[key], f"{symbol} is by value, so it has no '{key}'", fix)

    def space(self, symbol: Symbol, key: tuple[FieldPath, ...]) -> model.Space:
        """After an error, the result is not to be used."""
        self._check_key(symbol, key)
        text = symbol.body.text("radius")
        assert text is not None
        radius = self.length(text, symbol, "a radius", "give the distance at which the index is usually searched")
        return model.Space(radius, self._wrap(symbol, len(key)), symbol.body.flag("sort"))

    def copied(self, symbol: Symbol, keyed: Component) -> dict[Component, Text]:
        """The key's component, and then those that are carried."""
        carried = self._scope.find_all(symbol.body.texts("carry"), symbol.module, f"{symbol} carries", Component)
        copied = {keyed: symbol.body.texts("of")[0]}
        copied.update({component: name for component, name in carried.items() if component is not keyed})
        for component, name in copied.items():
            if component.is_tag:
                fix = Note("list it under 'with'")
                self._diagnostics.error(name.place, f"{name} is a tag, which has no value to carry", fix)
            elif field := next((one for one in component.fields if self._fields.measure([one]).growable), None):
                fix = Note("give each string and list in it a 'max', or move it to another component", field.place)
                text = f"{symbol} holds a copy of '{component.name}', whose field '{field.name}' can grow"
                self._diagnostics.error(name.place, text, fix)
        return copied

    def _check_key(self, symbol: Symbol, key: tuple[FieldPath, ...]) -> None:
        wrong = [one for one in key if not is_number(one.type)]
        for one in wrong:
            fix = Note("a place is two or three integer or float fields; without 'radius', the index is by value")
            if isinstance(one.type, model.Record) and one.type.fields:
                fix = Note(f"name its fields, as in '{one}.{one.type.fields[0].name}'")
            self._diagnostics.error(one.place, f"'{one}' is not a number, so it cannot be a coordinate", fix)
        if not wrong and len(key) not in (2, 3):
            fix = Note("list a field for each axis, as in 'of: [Position.x, Position.y]'")
            text = f"{symbol} has a 'radius', so it needs two or three fields, not {len(key)}"
            self._diagnostics.error(symbol.body.places["of"], text, fix)

    def length(self, text: Text, symbol: Symbol, what: str, remedy: str, may_be_zero: bool = False) -> float:
        length = self._numbers.real(text, SCALARS["f64"], symbol.module)
        if length is not None and not (_SHORTEST <= length <= _LONGEST or (may_be_zero and length == 0)):
            message = f"{what} is from {_SHORTEST:g} to {_LONGEST:g}, and {text} is not"
            self._diagnostics.error(text.place, message, Note(remedy))
        return length or 0.0

    def _wrap(self, symbol: Symbol, axes: int) -> tuple[float | ResourcePath, ...]:
        periods = tuple(self._period(text, symbol) for text in symbol.body.texts("wrap"))
        if "wrap" in symbol.body and axes in (2, 3) and len(periods) not in (1, axes):
            fix = Note("give one period for all the axes, or one for each, with 0 for an axis that does not wrap")
            text = f"{symbol} has {axes} axes, and 'wrap' has {len(periods)} periods"
            self._diagnostics.error(symbol.body.places["wrap"], text, fix)
        return periods * axes if len(periods) == 1 else periods

    def _period(self, text: Text, symbol: Symbol) -> float | ResourcePath:
        is_constant = self._scope.candidates(text.value, symbol.module, [model.Constant])
        if is_constant or not _FIELD.fullmatch(text.value) or self._is_misspelt_constant(text, symbol):
            return self.length(text, symbol, "a period", "write 0 for an axis that does not wrap", may_be_zero=True)
        head = self._scope.head_length(text, symbol.module, Resource)
        resource = self._scope.find(text.part(0, head), symbol.module, f"{symbol} wraps at", Resource)
        path = self._values.field_path(text, head, resource) if resource else None
        if resource is None or path is None:
            return 0.0
        if not path or not is_number(path[-1].type):
            fix = Note("write a number, a constant, or 'Resource.field' for an integer or float field")
            self._diagnostics.error(text.place, f"{text} is not a number, so it cannot be a period", fix)
        elif transient := next((field for field in path if field.transient), None):
            fix = Note("drop 'transient', or choose another field", transient.place)
            self._diagnostics.error(text.place, f"{text} is transient, so it cannot be a period", fix)
        return ResourcePath(resource, path, text.place)

    def _is_misspelt_constant(self, text: Text, symbol: Symbol) -> bool:
        return "." not in text.value and not self._scope.candidates(text.value, symbol.module, [Resource])
