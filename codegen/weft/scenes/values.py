"""Reads a scene's values by their types, as runtime/scene/values.c does."""

from __future__ import annotations

import itertools
import re
import struct
from collections.abc import Callable
from typing import Any, Union

from weft import model
from weft.check.numbers import integer_range
from weft.scenes.document import Node
from weft.scenes.names import find_member, not_one_of

# As a `model.Value`, but a NaN is its text, and a reference is whatever the caller's `Refer` has made of it.
SceneValue = Any
# Checks what a value names: an "entity", or whatever its field's `names` says.
Refer = Callable[[Node, str], SceneValue]
Kind = Union[model.Type, model.Record]

INTEGER_PATTERN = "-?(0x[0-9a-fA-F]+|[0-9]+)"
NON_FINITE_PATTERN = r"-?(inf|nan|nan\(0x[0-9a-f]+\))"
F32_LIMIT = float.fromhex("0x1.ffffffp127")  # from here on a number would round to infinity
_MOST_DIGITS = 20


def default_of(kind: Kind) -> SceneValue:
    if isinstance(kind, model.Record):
        return kind.default
    if isinstance(kind, model.Array):
        return (default_of(kind.of),) * kind.count
    if isinstance(kind, (model.String, model.List)):
        return "" if isinstance(kind, model.String) else ()
    return 0.0 if isinstance(kind, model.Scalar) and kind.kind == "float" else 0


def map_references(kind: Kind, value: SceneValue, change: Callable[[SceneValue], SceneValue]) -> SceneValue:
    """Applies `change` to each reference that is not null. Transient fields, which no export has, become None."""
    if isinstance(kind, model.Record):
        pairs = zip(kind.fields, value)
        return tuple(None if one.transient else map_references(one.type, part, change) for one, part in pairs)
    if isinstance(kind, (model.Array, model.List)):
        return tuple(map_references(kind.of, item, change) for item in value)
    if isinstance(kind, model.Scalar) and kind.kind == "entity":
        return change(value) if value else 0
    return int(value) if isinstance(value, bool) else value


def read_value(node: Node, subject: str, kind: Kind, start: SceneValue, refer: Refer) -> SceneValue:
    """What the node does not state comes from `start`, or where that is None from the defaults."""
    start = default_of(kind) if start is None else start
    if isinstance(kind, model.Scalar):
        return _scalar(node, subject, kind, refer)
    if isinstance(kind, model.Enum):
        return _enum_or_flags(node, subject, kind)
    if isinstance(kind, model.String):
        return _string(node, subject, kind)
    if isinstance(kind, model.Record):
        return _record(node, subject, kind, start, refer)
    if isinstance(kind, model.Array) and kind.index and len(node.items) != kind.count:
        return _indexed_items(node, subject, kind, start, refer)
    return _items(node, subject, kind, start, refer)


def _scalar(node: Node, subject: str, kind: model.Scalar, refer: Refer) -> SceneValue:
    if kind.kind == "bool":
        if not isinstance(node.value, bool):
            raise node.type_error(subject, "true or false")
        return node.value
    if kind.kind == "entity":
        if node.value is not None and node.whole is None and not isinstance(node.value, str):
            raise node.type_error(subject, "an entity's name, its id or null")
        return 0 if node.value is None else refer(node, "entity")
    return _float(node, subject, kind) if kind.kind == "float" else _integer(node, subject, kind)


def _integer_from_text(text: str) -> int | None:
    digits = text.removeprefix("-").removeprefix("0x").lstrip("0") or "0"
    if not re.fullmatch(INTEGER_PATTERN, text) or len(digits) > _MOST_DIGITS:
        return None
    return int(digits, 16 if "x" in text else 10) * (-1 if text.startswith("-") else 1)


def _integer(node: Node, subject: str, kind: model.Scalar) -> int:
    if not isinstance(node.value, str) and not node.is_number:
        raise node.type_error(subject, "a whole number")
    number = _integer_from_text(node.value) if isinstance(node.value, str) else node.whole
    low, high = integer_range(kind)
    if number is None or not low <= number <= high:
        how = ", without a point or an exponent" if isinstance(node.value, float) else ""
        raise node.error(
            f"'{subject}' has the type {kind.name}, so it must be a whole number from {low} to {high}{how}"
        )
    return number


def _float(node: Node, subject: str, kind: model.Scalar) -> float | str:
    value, single = node.value, kind.size == 4
    if isinstance(value, (int, float)) and node.is_number:
        if single and abs(value) >= F32_LIMIT:
            raise node.error(f"'{subject}' has the type f32, which holds at most 3.4e38; or write \"inf\"")
        return float(struct.unpack("f", struct.pack("f", value))[0] if single else value)
    if isinstance(value, str) and re.fullmatch(NON_FINITE_PATTERN, value):
        quiet = 1 << (22 if single else 51)
        word, _, payload = value.partition("(")
        fraction = int(payload[:-1], 16) if payload else quiet
        if 0 < fraction < 2 * quiet:
            return float(word) if word.endswith("inf") else f"{word}({fraction})"
    raise node.type_error(subject, 'a number without quotes, "inf", "-inf" or "nan"')


def _enum_value(place: Node, kind: model.Enum) -> model.EnumValue:
    found = find_member(kind.values, str(place.value))
    if not found:
        raise not_one_of(place, f"a value of {kind.name}", [one.name for one in kind.values])
    return found


def _enum_or_flags(node: Node, subject: str, kind: model.Enum) -> int:
    bits = 0
    for item in node.value if kind.flags and isinstance(node.value, list) else [node]:
        if item.is_number or (isinstance(item.value, str) and re.match("[-0-9]", item.value)):
            bits |= _integer(item, subject, kind.type)
        elif not isinstance(item.value, str):
            raise item.type_error(subject, "a name in quotes")
        elif kind.flags and re.search("[|,]", item.value):
            raise item.error('write several flags as an array, like ["a", "b"]')
        else:
            bits |= _enum_value(item, kind).value
    return bits


def _string(node: Node, subject: str, kind: model.String) -> str:
    if not isinstance(node.value, str):
        raise node.type_error(subject, "a string")
    size = len(node.value.encode())
    if kind.max is not None and size > kind.max:
        raise node.error(f"'{subject}' holds at most {kind.max} bytes, and this text has {size}")
    return node.value


def _items(node: Node, subject: str, kind: model.Array | model.List, start: SceneValue, refer: Refer) -> SceneValue:
    """A list is replaced whole. An array keeps the items that the JSON does not reach."""
    if not isinstance(node.value, list):
        raise node.type_error(subject, "an array")
    most, count = kind.count if isinstance(kind, model.Array) else kind.max, len(node.value)
    if most is not None and count > most:
        raise node.error(f"'{subject}' holds at most {most} items, and this array has {count}")
    old = start if isinstance(kind, model.Array) else (None,) * count
    pairs = zip(node.value, itertools.cycle(old))  # a large array's default is one item that stands for all
    return (*(read_value(item, subject, kind.of, was, refer) for item, was in pairs), *old[count:])


def _indexed_items(node: Node, subject: str, kind: model.Array, start: SceneValue, refer: Refer) -> SceneValue:
    assert kind.index
    if not isinstance(node.value, dict):
        example = f'an object like {{"{kind.index.values[0].name[:60]}": ...}}'
        raise node.type_error(subject, f"{example} or all {kind.count} items in the order of {kind.index.name[:60]}")
    items = list(start)
    seen: dict[int, str] = {}
    for member in node.members:
        at = _enum_value(member.key or member, kind.index).value
        if seen.setdefault(at, member.name) != member.name:
            raise member.key_error(f"'{seen[at]}' and '{member.name}' are the same item; keep one")
        items[at] = read_value(member, member.name, kind.of, items[at], refer)
    return tuple(items)


def _record(node: Node, subject: str, kind: model.Record, start: SceneValue, refer: Refer) -> SceneValue:
    if isinstance(kind, model.Extern) and not kind.fields:
        raise node.error(f"'{subject}' cannot be set, because the extern {kind.name} does not declare its fields")
    if not isinstance(node.value, dict):
        raise node.type_error(subject, f'an object like {{"{kind.fields[0].name}": ...}}' if kind.fields else "{}")
    values = dict(zip(kind.fields, start))
    seen: dict[model.Field, str] = {}
    for member in node.members:
        field = find_member(kind.fields, member.name)
        if not field:
            raise not_one_of(member.key or member, f"a field of {kind.name}", [one.name for one in kind.fields])
        if seen.setdefault(field, member.name) != member.name:
            raise member.key_error(f"'{seen[field]}' and '{member.name}' are the same field; keep one")
        values[field] = read_value(member, member.name, field.type, values[field], refer)
        if field.names != "nothing":
            _check_names(member, field.names, refer)
    return tuple(values.values())


def _check_names(node: Node, names: str, refer: Refer) -> None:
    if isinstance(node.value, str) and node.value:
        refer(node, names)
    for item in (*node.items, *node.members):
        _check_names(item, names, refer)
