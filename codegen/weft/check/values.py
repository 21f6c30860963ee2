"""Reads a default or an override by the type that it must have."""

from __future__ import annotations

import re
from typing import cast

from weft import model
from weft.check.numbers import Numbers
from weft.check.scope import Scope
from weft.diagnostics import Note
from weft.load.nodes import Items, Mapping, Node, Text, describe, is_blank, is_null
from weft.model import Module, Type, Value
from weft.parse import report_c_comment, report_glued_colon
from weft.suggest import suggest

MAX_STRING_BYTES = 4095  # the longest literal that every C compiler takes


def _repeated(item: Value, type: model.Array) -> tuple[Value, ...]:
    return (item,) * (type.count if type.count <= model.MAX_TYPE_BYTES else 1)


class Values:
    """A value with an error is reported, and read as if it had not been given."""

    def __init__(self, scope: Scope, numbers: Numbers) -> None:
        self._scope = scope
        self._numbers = numbers
        self._diagnostics = scope.diagnostics
        self._defaults: dict[Type, Value] = {}
        self._members: dict[model.Record | model.Enum, dict[str, int]] = {}

    def default(self, type: Type) -> Value:
        """Returns the value of a field that has no default, which is zero or a struct's own defaults."""
        if type not in self._defaults:
            value: Value = 0
            if isinstance(type, model.Record):
                value = type.default
            elif isinstance(type, model.Array):
                value = _repeated(self.default(type.of), type)
            elif isinstance(type, model.List):
                value = ()
            elif isinstance(type, model.String):
                value = ""
            elif isinstance(type, model.Scalar):
                value = False if type.kind == "bool" else 0.0 if type.kind == "float" else 0
            self._defaults[type] = value
        return self._defaults[type]

    def read(self, node: Node, type: Type, base: Value, module: Module) -> Value:
        """`base` supplies the fields and items that a map leaves out."""
        value: Value | None = None
        if isinstance(type, model.Record):
            value = self.record(node, type, cast("tuple[Value, ...]", base), module)
        elif isinstance(type, model.Array):
            value = self._array(node, type, cast("tuple[Value, ...]", base), module)
        elif isinstance(type, model.List):
            value = self._list(node, type, module)
        elif isinstance(type, model.Enum) and type.flags:
            value = self._flags(node, type)
        elif not isinstance(node, Text) or is_blank(node):
            lost = isinstance(type, model.String) and is_blank(node)
            notes = [Note("a '#' starts a comment; put text that holds one, or no text, in quotes")] if lost else []
            self._diagnostics.error(node.place, f"expected one value here, not {describe(node)}", *notes)
        elif isinstance(type, model.Enum):
            value = self._enum_value(node, type)
        elif isinstance(type, model.String):
            value = self._string(node, type)
        else:
            value = self._numbers.scalar(node, type, module)
        return base if value is None else value

    def record(self, node: Node, record: model.Record, base: tuple[Value, ...], module: Module) -> tuple[Value, ...]:
        if is_null(node) or (isinstance(node, Mapping) and not node.entries):
            return base
        if not record.fields:
            self._diagnostics.error(node.place, f"'{record.name}' declares no fields, so it takes no value")
            return base
        if not isinstance(node, Mapping):
            fix = Note(f"write it as '{{{record.fields[0].name}: ...}}'")
            self._diagnostics.error(node.place, f"a value of '{record.name}' is a map, not {describe(node)}", fix)
            return base
        values = list(base)
        for key, given in node.entries:
            index = self.field_index(key, record)
            if index is not None:
                values[index] = self.read(given, record.fields[index].type, base[index], module)
        return tuple(values)

    def field_path(self, text: Text, start: int, root: model.Record) -> tuple[model.Field, ...] | None:
        """The fields that a dotted path names, from `start` in its text on."""
        path: list[model.Field] = []
        for step in re.compile(r"\w+").finditer(text.value, start):
            name, record = text.part(*step.span()), path[-1].type if path else root
            if not isinstance(record, model.Record):
                self._diagnostics.error(name.place, f"'{path[-1].name}' is not a struct, so it has no field {name}")
                return None
            index = self.field_index(name, record)
            if index is None:
                return None
            path.append(record.fields[index])
        return tuple(path)

    def field_index(self, name: Text, record: model.Record) -> int | None:
        members = self._index(record)
        if name.value not in members and not report_glued_colon(name, self._diagnostics):
            self._diagnostics.error(name.place, f"'{record.name}' has no field {name}", *self._guess(name, members))
        return members.get(name.value)

    def _index(self, owner: model.Record | model.Enum) -> dict[str, int]:
        if owner not in self._members:
            names = [v.name for v in owner.values] if isinstance(owner, model.Enum) else [f.name for f in owner.fields]
            self._members[owner] = {name: index for index, name in enumerate(names)}
        return self._members[owner]

    def _guess(self, name: Text, members: dict[str, int]) -> list[Note]:
        return suggest(name.value, members) if self._scope.may_guess() else []

    def _array(self, node: Node, type: model.Array, base: tuple[Value, ...], module: Module) -> Value | None:
        if type.index and isinstance(node, Items):
            fix = Note(f"write '{{{type.index.values[0].name}: ...}}', or one value for all items")
            text = f"an array that '{type.index.name}' indexes takes its items by name, not as a list"
            self._diagnostics.error(node.place, text, fix)
            return None
        if type.index and isinstance(node, Mapping) and not self._is_for_every_item(node, type.index, type.of):
            return self._named_items(node, type.index, type.of, base, module)
        if not isinstance(node, Items):
            if isinstance(node, Mapping) and any(item is not base[0] for item in base):
                return tuple(self.read(node, type.of, item, module) for item in base)
            return _repeated(self.read(node, type.of, base[0], module), type)
        if len(node.items) != type.count:
            fix = Note("give every item, or one value for all of them")
            self._diagnostics.error(node.place, f"the array has {type.count} items, not {len(node.items)}", fix)
            return None
        return tuple(self.read(item, type.of, base[at % len(base)], module) for at, item in enumerate(node.items))

    def _is_for_every_item(self, node: Mapping, index: model.Enum, item: Type) -> bool:
        """Whether a map has no key from an array's index, and some key that an item takes."""
        keys = {key.value for key, _ in node.entries}
        if not keys.isdisjoint(self._index(index)):
            return False
        while isinstance(item, (model.Array, model.List)):
            if isinstance(item, model.Array) and item.index and not keys.isdisjoint(self._index(item.index)):
                return True
            item = item.of
        return isinstance(item, model.Record) and not keys.isdisjoint(self._index(item))

    def _named_items(
        self, node: Mapping, index: model.Enum, item: Type, base: tuple[Value, ...], module: Module
    ) -> tuple[Value, ...]:
        members, values = self._index(index), list(base)
        for key, given in node.entries:
            if key.value in members:
                at = index.values[members[key.value]].value
                values[at] = self.read(given, item, base[at], module)
            elif not report_glued_colon(key, self._diagnostics):
                self._diagnostics.error(key.place, f"'{index.name}' has no value {key}", *self._guess(key, members))
        return tuple(values)

    def _list(self, node: Node, type: model.List, module: Module) -> Value | None:
        items = node.items if isinstance(node, Items) else () if is_blank(node) else (node,)
        if type.max is not None and len(items) > type.max:
            self._diagnostics.error(node.place, f"this list has {len(items)} items, and its 'max' is {type.max}")
            return None
        return tuple(self.read(item, type.of, self.default(type.of), module) for item in items)

    def _string(self, text: Text, type: model.String) -> str | None:
        size = len(text.value.encode())
        if type.max is not None and size > type.max:
            self._diagnostics.error(text.place, f"this text takes {size} bytes, and its 'max' is {type.max}")
        elif size > MAX_STRING_BYTES:
            self._diagnostics.error(text.place, f"this text takes {size} bytes; C promises only {MAX_STRING_BYTES}")
        else:
            if not text.quoted and " // " in text.value:
                fix = Note("start a comment with '#', or put the text in quotes to keep it whole")
                self._diagnostics.warning(text.place, "what follows '//' is part of this text, not a comment", fix)
            return text.value
        return None

    def _enum_value(self, name: Text, enum: model.Enum) -> int | None:
        members = self._index(enum)
        index = members.get(name.value.removeprefix(f"{enum.name}."))
        if index is not None:
            return enum.values[index].value
        if not report_c_comment(name, self._diagnostics):
            self._diagnostics.error(name.place, f"'{enum.name}' has no value {name}", *self._guess(name, members))
        return None

    def _flags(self, node: Node, enum: model.Enum) -> int:
        mask = 0
        for item in node.items if isinstance(node, Items) else (node,):
            if not isinstance(item, Text) or is_blank(item):
                self._diagnostics.error(item.place, f"expected flags such as 'a | b' or '[a, b]', not {describe(item)}")
            elif item.value != "0":
                for part in re.finditer(r"(?:^|(?<=\|))[^|]*", item.value):
                    mask |= self._enum_value(item.part(*part.span()), enum) or 0
        return mask
