"""The usual step of a group, which writes arrays of numbers and reads numbers back.

A step of thousands of worlds leaves none of Python's own code or data in the cache, so each call around it is costly.
All that follows from the names alone is therefore worked out once. `Transfer` does the same work for any types.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from ._native import ffi
from .columns import Name, Path, path_to
from .decode import Table
from .encode import store
from .layout import Array, Pointer, Type
from .records import Resource


def _leaves(name: str, kind: Type, keys: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...], Type]]:
    if kind.is_struct:
        for key, field in kind.fields.items():
            yield from _leaves(f"{name}.{key}", field.type.base, (*keys, key))
    else:
        yield name, keys, kind


def _column(path: Path) -> tuple[Pointer, int, int]:
    """The members of a `weft_py_column` that come before its rows."""
    return path.owner._descriptor, path.offset, path.block.size


class Exchange:
    def __init__(self, written: list[Path], read: list[Path]) -> None:
        self._writes = [(path, path.block.dtype, path.block.shape, _column(path)) for path in written]
        self._reads = [
            (path.block.dtype, path.block.shape, _column(path), list(_leaves(path.name, path.type.base, path.inner)))
            for path in read
        ]
        read_types = (kind for *_, leaves in self._reads for *_, kind in leaves)
        self.holds_numbers = all(kind.is_number for kind in (*read_types, *(path.block.base for path in written)))

    def prepare(self, visit: dict[str, Any], values: list[Array], count: int) -> tuple[Table, list[Pointer]]:
        """Adds the columns to a visit. Returns the table that it will fill, and memory to keep until it has."""
        writes, reads, table = [], [], Table(count)
        for (path, dtype, shape, column), value in zip(self._writes, values):
            if value.dtype != dtype or value.shape != (count, *shape) or path.block.base.is_enum:
                value, given = np.empty((count, *shape), dtype), value
                store(path.type, value, given, [], path.name)
            writes.append((*column, ffi.from_buffer(value.tobytes()), column[2]))
        for dtype, shape, column, leaves in self._reads:
            memory = np.empty(count * column[2], np.uint8)
            reads.append((*column, ffi.from_buffer(memory), column[2]))
            rows: Array = np.ndarray((count, *shape), dtype, memory)
            for name, keys, _ in leaves:
                leaf = rows
                for key in keys:
                    leaf = leaf[key]
                table[name] = leaf
        visit["writes"] = ffi.new("weft_py_column[]", writes), len(writes)
        visit["reads"] = ffi.new("weft_py_column[]", reads), len(reads)
        return table, writes


@lru_cache(maxsize=256)
def exchange_of_numbers(written: tuple[Name, ...], read: tuple[Name, ...]) -> Exchange | None:
    """None if a string or a list is among the paths, or a struct among those that are written."""
    exchange = Exchange([path_to(Resource, name) for name in written], [path_to(Resource, name) for name in read])
    return exchange if exchange.holds_numbers else None
