"""Turns C's values into columns or into Python's objects.

Growable values are followed into the world's memory, so the world's lock must be held since they were copied out.
Nothing that is returned points there.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ._native import ffi, lib
from .errors import unknown
from .layout import Array, Entity, Rows, Type, pointer_to


class Table(dict[str, Array]):
    """NumPy arrays by name, with a row for each entity, event or world. They are copies, and stay good for ever."""

    def __init__(self, rows: int = 0) -> None:
        super().__init__()
        self.rows = rows
        """How many rows it has."""
        self._whole: dict[str, Array] = {}

    def __missing__(self, name: str) -> Array:
        """Finds the whole of an array field that was split into columns."""
        if name not in self._whole:
            raise KeyError(str(unknown(name, "a column of this table", [*self, *self._whole])))
        return self._whole[name]

    def add(self, name: str, kind: Type, values: Array) -> None:
        """Adds an array for each field, of as many dimensions as it needs. A list gives the items of all the rows."""
        _add_fields(self, name, kind.base, values, with_items=True)

    def add_flat(self, name: str, kind: Type, values: Array) -> None:
        """Adds columns of one dimension, as a data frame needs. An array gives one for each item, a list its length."""
        if kind.is_struct:
            for key, field in kind.fields.items():
                self.add_flat(_joined(name, key), field.type, values[key])
            return
        found: dict[str, Array] = {}
        _add_fields(found, name, kind.base, values, with_items=False)
        if kind.is_array:
            self._whole.update(found)
            names = {index: key for key, index in kind.item_names.items()}
            for index in range(kind.count):
                self.add_flat(f"{name}[{names.get(index, index)}]", kind.element, values[:, index])
        else:
            self.update({key: np.ascontiguousarray(column) for key, column in found.items()})


def _joined(name: str, key: str) -> str:
    return f"{name}.{key}" if name else key


def _add_fields(columns: dict[str, Array], name: str, kind: Type, values: Array, with_items: bool) -> None:
    if kind.is_number:
        columns[name] = values
    elif kind.is_string:
        columns[name] = _texts(kind, values)
    elif kind.is_struct:
        for key, field in kind.fields.items():
            _add_fields(columns, _joined(name, key), field.type.base, values[key], with_items)
    else:
        lengths = columns[f"{name}.count"] = _lengths(kind, values)
        if with_items:
            items = _items(kind, values, lengths).array
            _add_fields(columns, name + "[]" * kind.element.base.is_list, kind.element.base, items, with_items)


def _packed(values: Array) -> Any:
    return ffi.from_buffer(np.ascontiguousarray(values).reshape(-1).view(np.uint8))


def _lengths(kind: Type, values: Array) -> Array:
    lengths = np.empty(values.size, np.int64)
    lib.weft_py_measure(kind.c_type, _packed(values), values.size, pointer_to(lengths, "int64_t"))
    return lengths.reshape(values.shape)


def _items(kind: Type, values: Array, lengths: Array) -> Rows:
    items = Rows(kind.element, int(lengths.sum()), zeroed=False)
    lib.weft_py_concatenate(kind.c_type, _packed(values), values.size, items.pointer)
    return items


def _texts(kind: Type, values: Array) -> Array:
    """All the strings are decoded as one, with a NUL after each."""
    lengths = _lengths(kind, values).reshape(-1)
    utf8 = np.empty(int(lengths.sum()), np.uint8)
    lib.weft_py_concatenate(kind.c_type, _packed(values), values.size, ffi.from_buffer(utf8))
    utf8[utf8 == 0] = 0xFF  # a body may have put a NUL inside a string, which then reads as U+FFFD
    joined = np.insert(utf8, np.cumsum(lengths), 0).tobytes().decode("utf-8", "replace")
    codes = np.frombuffer(joined.encode("utf-32-le"), "<u4")
    widths = np.diff(np.flatnonzero(codes == 0), prepend=-1) - 1
    padded = np.zeros((values.size, widths.max(initial=1)), "<u4")
    padded[np.arange(padded.shape[1]) < widths[:, None]] = codes[codes != 0]
    return padded.view(f"<U{padded.shape[1]}").reshape(values.shape)


def load(kind: Type, value: Array) -> Any:
    """One value as an object that cannot be changed. `value` has the dimensions of `kind`, and no others."""
    if kind.is_array:
        return _load_items(kind.element, value)
    if kind.is_list:
        return _load_items(kind.element, _items(kind, value, _lengths(kind, value)).array)
    if kind.is_string:
        return _texts(kind, value).item()
    if kind.is_struct:
        record = object.__new__(kind.python)
        for attribute, (key, field) in zip(record.__slots__, kind.fields.items()):
            object.__setattr__(record, attribute, load(field.type, value[key]))
        return record
    number = value.item()
    if kind.kind == lib.WEFT_KIND_ENTITY:
        return Entity(number)
    is_member = kind.kind == lib.WEFT_KIND_FLAGS or (kind.is_enum and number in kind.values.values())
    return kind.python(number) if is_member else number


def _load_items(element: Type, items: Array) -> Any:
    if not element.base.is_number:
        return tuple(load(element, items[index, ...]) for index in range(len(items)))
    copy = items.copy()
    copy.flags.writeable = False
    return copy
