"""The schema's types as NumPy sees them, and arrays of their values in the layout that C expects."""

from __future__ import annotations

from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._native import ffi, lib
from .errors import text_of

Array = NDArray[Any]
Pointer = Any  # one of cffi's

_NUMBER_LETTERS = {
    lib.WEFT_KIND_BOOL: "b",
    lib.WEFT_KIND_SIGNED: "i",
    lib.WEFT_KIND_UNSIGNED: "u",
    lib.WEFT_KIND_FLOAT: "f",
    lib.WEFT_KIND_ENTITY: "u",
}
_MALLOC_ALIGNMENT = 8


class Entity(int):
    """A handle to an entity, which is false if it is null. An array holds handles as `uint64`."""

    __slots__ = ()

    @property
    def index(self) -> int:
        return self & 0xFFFFFFFF

    @property
    def generation(self) -> int:
        return self >> 32

    def __repr__(self) -> str:
        return f"{self.index}v{self.generation}" if self else "null"


class Field(NamedTuple):
    offset: int
    type: Type


class Type:
    """One `weft_type`. `type_of` makes only one for each."""

    def __init__(self, c_type: Pointer) -> None:
        self.c_type = c_type
        self.kind: int = c_type.kind
        self.size: int = c_type.size
        self.align: int = c_type.align
        self.count: int = c_type.count
        self.name = text_of(c_type.label.name) if c_type.label.name else ""
        self.is_enum = self.kind in (lib.WEFT_KIND_ENUM, lib.WEFT_KIND_FLAGS)
        self.is_number = self.is_enum or self.kind in _NUMBER_LETTERS
        self.is_string = self.kind in (lib.WEFT_KIND_STRING, lib.WEFT_KIND_BOUNDED_STRING)
        self.is_list = self.kind in (lib.WEFT_KIND_LIST, lib.WEFT_KIND_BOUNDED_LIST)
        self.is_array: bool = self.kind == lib.WEFT_KIND_ARRAY
        self.is_struct: bool = self.kind == lib.WEFT_KIND_STRUCT
        self.is_opaque: bool = self.kind == lib.WEFT_KIND_OPAQUE
        self.is_growable = self.kind in (lib.WEFT_KIND_STRING, lib.WEFT_KIND_LIST)
        self.python: Any = None  # the package's class for a struct or an enum

    @cached_property
    def element(self) -> Type:
        return type_of(self.c_type.element)

    @cached_property
    def base(self) -> Type:
        """What lies below all the dimensions of an array."""
        return self.element.base if self.is_array else self

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return (self.count, *self.element.shape) if self.is_array else ()

    @cached_property
    def all_fields(self) -> dict[str, Field]:
        found = (self.c_type.fields[i] for i in range(self.c_type.field_count))
        return {text_of(field.label.name): Field(field.offset, type_of(field.type)) for field in found}

    @cached_property
    def fields(self) -> dict[str, Field]:
        """Those that Python may see. An opaque field often holds a pointer, so it is never read or written."""
        return {name: field for name, field in self.all_fields.items() if not field.type.is_hidden}

    @cached_property
    def is_hidden(self) -> bool:
        return self.element.is_hidden if self.is_array or self.is_list else self.is_opaque

    @cached_property
    def holds_hidden(self) -> bool:
        return self.is_hidden or any(field.type.holds_hidden for field in self.base.all_fields.values())

    @cached_property
    def values(self) -> dict[str, int]:
        """An enum's values by name."""
        found = (self.c_type.values[i] for i in range(self.c_type.value_count))
        mask = (1 << 8 * self.size) - 1 if self.dtype.kind == "u" else -1
        return {text_of(value.label.name): value.value & mask for value in found}

    @cached_property
    def item_names(self) -> dict[str, int]:
        """The indexes of an array by name, if an enum names them."""
        return type_of(self.c_type.index_type).values if self.c_type.index_type else {}

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        """The dtype of `base`. A list or a string is a struct with `items`, and but for a bounded string, `count`."""
        if self.is_array or self.is_enum:
            return self.element.dtype
        if self.is_number:
            return np.dtype(f"{_NUMBER_LETTERS[self.kind]}{self.size}")
        members: dict[str, tuple[Any, int]]
        if self.is_growable:
            members = {"items": (np.uintp, 0), "count": (np.uint32, ffi.sizeof("void *"))}
        elif self.is_list:
            items = (self.element.dtype, (self.count, *self.element.shape))
            members = {"items": (items, 0), "count": (np.uint32, self.c_type.length_offset)}
        elif self.is_string:
            members = {"items": ((np.uint8, (self.size,)), 0)}
        else:
            members = {name: ((kind.dtype, kind.shape), offset) for name, (offset, kind) in self.fields.items()}
        if self.is_growable:
            members["capacity"] = (np.uint32, ffi.sizeof("void *") + 4)
        formats, offsets = [form for form, _ in members.values()], [offset for _, offset in members.values()]
        return np.dtype({"names": list(members), "formats": formats, "offsets": offsets, "itemsize": self.size})

    @cached_property
    def default(self) -> Rows:
        rows = Rows(self, 1)
        lib.weft_value_default(self.c_type, rows.pointer)
        return rows


@cache
def type_of(c_type: Pointer) -> Type:
    return Type(c_type)


class Rows:
    """Values of one type, side by side in memory that Python owns. Without `zeroed` they start as anything."""

    def __init__(self, kind: Type, count: int, zeroed: bool = True) -> None:
        size, align = kind.size * count, kind.align
        allocate = np.zeros if zeroed else np.empty
        if align <= _MALLOC_ALIGNMENT:
            memory = allocate(size, np.uint8)
        else:
            memory = allocate(size + align, np.uint8)
            memory = memory[-memory.ctypes.data % align :][:size]
        self.type = kind
        self.count = count
        self.pointer: Pointer = ffi.from_buffer(memory)
        self._memory = memory
        self.array: Array = np.ndarray((count, *kind.shape), kind.dtype, memory)
        self.kept: list[object] = []  # what the strings and lists point into

    @property
    def bytes(self) -> Array:
        return self._memory.reshape(self.count, self.type.size)

    @classmethod
    def defaults(cls, kind: Type, count: int) -> Rows:
        rows = cls(kind, count, zeroed=False)
        rows.bytes.reshape(-1, kind.base.size)[:] = kind.base.default.bytes
        return rows


def pointer_to(array: Array, c_type: str) -> Pointer:
    """The pointer keeps the array alive, which must be contiguous."""
    return ffi.from_buffer(f"{c_type}[]", array)
