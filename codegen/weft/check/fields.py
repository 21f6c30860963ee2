"""Reads fields and their types, and checks the limits on a type's size and depth."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from weft import model
from weft.check.links import check_policy
from weft.check.numbers import SCALAR_NAMES, Numbers, scalar_named, split_default
from weft.check.reserved import MemberNames
from weft.check.scope import Scope, check_former_names
from weft.check.values import Values
from weft.diagnostics import Note, Place
from weft.load import load_inline
from weft.load.nodes import MAX_DEPTH, Text
from weft.model import MAX_LARGE_BYTES, MAX_TYPE_BYTES, Field, Module, Type
from weft.parse import Block
from weft.suggest import closest

TYPE_WORDS = {*SCALAR_NAMES, "string", "list"}

_NAMED_TYPES = (model.Enum, model.Struct, model.Extern)
_ARRAY = re.compile(r"([^\[\]]+)((?:\[[^\[\]]+\]\s*)*)")
_TYPE_HINTS = {
    "long": "its size differs between machines: write i32 or i64",
    "size_t": "its size differs between machines: write u32 or u64",
    "char": "write u8 or i8, or for text '{type: string, max: 31}'",
}
_TYPE_SYNONYMS = {"str": "string", "boolean": "bool", "integer": "i32", "uint": "u32", "byte": "u8", "number": "f64"}

# Collects `Field.counted_by` while a field's type is read.
_CountedBy = list[tuple[model.Array, model.Enum]]


@dataclass(frozen=True)
class Layout:
    """A type as a 64-bit C compiler lays it out. An extern with no fields or `size` counts as one byte."""

    size: int
    align: int
    depth: int = 0
    growable: bool = False
    opaque: bool = False  # an extern with no fields, or an array or list of them


class Fields:
    def __init__(self, scope: Scope, numbers: Numbers, values: Values, members: MemberNames) -> None:
        self._scope = scope
        self._numbers = numbers
        self._values = values
        self._members = members
        self._diagnostics = scope.diagnostics
        self._interned: dict[tuple[object, ...], Type] = {}
        self._layouts: dict[Type, Layout] = {}

    def read(
        self, owner: Block, key: str, module: Module, foreign: bool = False, single: bool = False
    ) -> tuple[Field, ...] | None:
        """Returns None if any field has no valid type. What is `single` in a world may be large, as a local may."""
        most = MAX_LARGE_BYTES if single or key == "local" else MAX_TYPE_BYTES
        entries = owner.table(key)
        check_former_names(entries, self._diagnostics)
        for name, _ in entries:
            self._members.check_field(name, foreign)
        fields = [self._field(name, body, module, most) for name, body in entries]
        whole = tuple(field for field in fields if field)
        if len(whole) < len(fields) or (whole and not self._fits(self.measure(whole), owner.places[key], most)):
            return None
        if not foreign and key != "computed":
            self._warn_of_counts_from_enums(whole)
        if self.measure(whole).size > MAX_TYPE_BYTES:
            return tuple(replace(field, in_large_record=True) for field in whole)
        return whole

    def refuse_growable(self, fields: Sequence[Field], owner: str) -> None:
        for field in fields:
            if self._layout(field.type).growable:
                fix = Note("give each string and list in it a 'max'")
                self._diagnostics.error(field.place, f"{owner} cannot hold '{field.name}', which can grow", fix)

    def measure(self, fields: Sequence[Field], align: int | None = None) -> Layout:
        layouts = [self._layout(field.type) for field in fields]
        size = 0
        for layout in layouts:
            size = _round_up(size, layout.align) + layout.size
        align = max([align or 1, *(layout.align for layout in layouts)])
        depth = 1 + max((layout.depth for layout in layouts), default=0)
        return Layout(_round_up(size or 1, align), align, depth, any(e.growable for e in layouts), not fields)

    def _warn_of_counts_from_enums(self, fields: Sequence[Field]) -> None:
        for field in fields:
            for enum in () if field.transient else dict.fromkeys(enum for _, enum in field.counted_by):
                text = f"saves hold the items of '{field.name}' by position, not by the names in '{enum.name}'"
                fix = Note(f"make '{enum.name}' itself the count, so that each item follows its name")
                self._diagnostics.warning(field.place, text, fix)

    def _field(self, name: Text, body: Block, module: Module, most: int) -> Field | None:
        counted_by: _CountedBy = []
        type = self._type(body, module, counted_by, most)
        if type is None:
            return None
        written = split_default(cast(Text, body.text_or_short("type")))[1]
        node = body.node("default")
        if written and node:
            self._diagnostics.error(body.places["default"], f"the field {name} already has a default, after its '='")
        elif written:
            node = load_inline(written, self._diagnostics)
        default = self._values.default(type)
        if node:
            default = self._values.read(node, type, default, module)
        elif isinstance(type, model.Enum) and not type.flags and all(value.value for value in type.values):
            fix = Note(f"give it a default, as in '{type.name} = {type.values[0].name}'")
            self._diagnostics.warning(name.place, f"{name} starts as 0, which is no value of '{type.name}'", fix)
        transient = body.flag("transient") or self._layout(type).opaque
        was = tuple(former.value for former in body.texts("was"))
        policy: model.OnDeath = body.choice("on_death", "keep")
        field = Field(name.value, body.doc, name.place, type, default, transient, was, tuple(counted_by), policy)
        if "names" in body:
            field = replace(field, names=body.choice("names", field.names))
            if not isinstance(model.innermost(type), model.String):
                self._diagnostics.error(body.places["names"], f"'names' is for strings, and {name} holds none")
        if "on_death" in body:
            check_policy(field, body.places["on_death"], self._diagnostics)
        return field

    def _type(self, field: Block, module: Module, counted_by: _CountedBy, most: int) -> Type | None:
        levels = [field]
        while "of" in levels[-1]:
            levels.append(levels[-1].block("of"))
        type = None
        for level in reversed(levels):
            text, default = split_default(cast(Text, level.text_or_short("type")))
            if default and level is not field:
                self._diagnostics.error(default.place, "items have no default; give one to the field as a whole")
            type = self._level(text, level, type, module, counted_by, most if level is field else MAX_TYPE_BYTES)
            if type is None:
                break
        return type

    def _level(
        self, text: Text, body: Block, item: Type | None, module: Module, counted_by: _CountedBy, most: int
    ) -> Type | None:
        """Reads one level of `{type, count, max, of}`. `item` is its `of`, which is already read."""
        form = _ARRAY.fullmatch(text.value)
        if not form or re.search(r"[<*]", form[1]):
            fix = Note("write a name, 'f32[4]' or '{type: list, of: f32}'; for a pointer, declare an extern")
            self._diagnostics.error(text.place, f"{text} is not a type", fix)
            return None
        type = self._base(text.part(*form.span(1)), body, item, module, most)
        counts = [text.part(*size.span(1)) for size in re.finditer(r"\[([^\]]+)\]", text.value)]
        for count in reversed([body.text("count"), *counts]):
            if type and count:
                type = self._array(type, count, module, counted_by, most)
        return type

    def _array(self, item: Type, count: Text, module: Module, counted_by: _CountedBy, most: int) -> Type | None:
        """A count that can be read as a number is one. Otherwise it may name the enum that indexes the array."""
        word = count.value.strip()
        if self._scope.candidates(word, module, [model.Enum]):
            if self._scope.candidates(word, module, [model.Constant]):
                fix = Note("rename one of the two if the enum is to index the array")
                self._diagnostics.warning(count.place, f"{count} is the constant here, not the enum of that name", fix)
            elif not self._scope.candidates(word.rpartition(".")[0], module, [model.Enum]):
                index = self._index(count, module)
                return index and self._intern(count.place, most, model.Array, item, len(index.values), index)
        elif self._is_misspelt_enum(word):
            self._scope.find(count, module, "", model.Constant, model.Enum, what="a number, a constant or an enum")
            return None
        number = self._numbers.integer(count, 1, most, "an array's count", module)
        array = self._intern(count.place, most, model.Array, item, number) if number else None
        if isinstance(array, model.Array):
            enum = self._numbers.enum_behind(count, module)
            if enum and enum.names_items(array.count):
                counted_by.append((array, enum))
        return array

    def _is_misspelt_enum(self, word: str) -> bool:
        enums = (symbol.name.value for symbol in self._scope.symbols[model.Enum])
        return word.isidentifier() and not self._scope.named(word) and closest(word, enums) is not None

    def _index(self, name: Text, module: Module) -> model.Enum | None:
        enum = self._scope.find(name, module, "", model.Enum)
        if enum is None or enum.can_index:
            return enum
        if enum.flags:
            fix = Note("declare an enum without 'flags' for the index", enum.place)
            self._diagnostics.error(name.place, f"flags cannot index an array, and {name} is a set of flags", fix)
            return None
        last = len(enum.values) - 1
        stray = next(one for one in enum.values if not 0 <= one.value <= last)
        fix = Note(f"'{stray.name}' is {stray.value}; leave the numbers out, since saves go by the names", stray.place)
        self._diagnostics.error(name.place, f"to index an array, {name} must number its values 0 to {last}", fix)
        return None

    def _base(self, name: Text, body: Block, item: Type | None, module: Module, most: int) -> Type | None:
        bound = body.text("max")
        if item and name.value != "list":
            self._diagnostics.error(body.places["of"], f"only a list has 'of', and this is {name}")
            return None
        if name.value not in ("string", "list"):
            if bound:
                fix = Note("an array's size is its 'count'")
                self._diagnostics.error(body.places["max"], f"only strings and lists have 'max', not {name}", fix)
            return scalar_named(name) or self._named(name, module)
        limit = self._numbers.integer(bound, 1, MAX_TYPE_BYTES, "'max'", module) if bound else None
        if bound and not limit:
            return None
        place = (bound or name).place
        if name.value == "string":
            return self._intern(place, most, model.String, limit)
        if item is None:
            self._diagnostics.error(name.place, "a list needs an item type", Note("write '{type: list, of: f32}'"))
            return None
        return self._intern(place, most, model.List, item, limit)

    def _named(self, name: Text, module: Module) -> Type | None:
        if not self._scope.candidates(name.value, module, (*_NAMED_TYPES, model.Component)):
            word = name.value.lower()
            meant = _TYPE_SYNONYMS.get(word) or next((w for w in (word, f"{word}_t") if w in TYPE_WORDS), None)
            hint = _TYPE_HINTS.get(word) or (meant and f"did you mean '{meant}'?")
            if re.fullmatch(r"[fiu]\d+|(float|u?int)\d+", word) and not hint:
                hint = "the number types are i8, i16, i32, i64, u8, u16, u32, u64, f32 and f64"
            if hint:
                self._diagnostics.error(name.place, f"{name} is not a type", Note(hint))
                return None
        found = self._scope.find(name, module, "", *_NAMED_TYPES, what="a type")
        return cast("Type | None", found)

    def _intern(self, place: Place, most: int, kind: Any, *arguments: object) -> Type | None:
        type = self._interned.setdefault((kind, *arguments), kind(*arguments))
        return type if self._fits(self._layout(type), place, most) else None

    def _fits(self, layout: Layout, place: Place, most: int) -> bool:
        if layout.size > most:
            limit = "a type is limited to 1 MiB" if most == MAX_TYPE_BYTES else "the limit is 1 GiB"
            fix = Note("a string or list with no 'max' keeps its items elsewhere")
            self._diagnostics.error(place, f"this takes {layout.size:,} bytes, and {limit}", fix)
        elif layout.depth > MAX_DEPTH:
            self._diagnostics.error(place, f"types nest more than {MAX_DEPTH} deep here")
        return layout.size <= most and layout.depth <= MAX_DEPTH

    def _layout(self, type: Type) -> Layout:
        if type not in self._layouts:
            self._layouts[type] = self._lay_out(type)
        return self._layouts[type]

    def _lay_out(self, type: Type) -> Layout:
        if isinstance(type, model.Scalar):
            return Layout(type.size, 4 if type.kind == "entity" else type.size)
        if isinstance(type, model.Enum):
            return self._layout(type.type)
        if isinstance(type, model.Extern) and type.size:
            return replace(self.measure((), type.align), size=type.size)
        if isinstance(type, model.Record):
            return self.measure(type.fields, type.align)
        if isinstance(type, model.String):
            return Layout(16, 8, growable=True) if type.max is None else Layout(type.max + 1, 1)
        item = self._layout(type.of)
        if isinstance(type, model.Array):
            return Layout(item.size * type.count, item.align, item.depth + 1, item.growable, item.opaque)
        if type.max is None:
            return Layout(16, 8, item.depth + 1, True, item.opaque)
        align = max(item.align, 4)
        return Layout(_round_up(item.size * type.max + 4, align), align, item.depth + 1, item.growable, item.opaque)


def _round_up(size: int, align: int) -> int:
    return -(-size // align) * align
