"""Paths such as "position.x", and the arrays that carry their values to and from many entities or worlds."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Protocol, Union

from ._native import ffi
from .decode import Table
from .encode import field_name, item_index, store
from .errors import NotFoundError
from .layout import Array, Pointer, Rows, Type
from .records import Component, Prefab, Record, Resource, class_named, class_of

_PATH = re.compile(r"(\w+)((?:\.\w+|\[\w+\])*)")
_STEP = re.compile(r"\.(\w+)|\[(\w+)\]")

Name = Union[str, type[Record]]
"""A path, or the class of a whole component or resource."""


class Columns(Protocol):
    """Values by path: a mapping or a data frame."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


@dataclass(frozen=True, eq=False)
class Path:
    """A part of a value of `owner`. It is the `block` at `offset`, or an `inner` field of each of its items."""

    owner: type[Record]
    name: str
    type: Type
    block: Type
    offset: int = 0
    inner: tuple[str, ...] = ()

    @classmethod
    def whole(cls, owner: builtins.type[Record], name: str) -> Path:
        if owner._type is None:
            raise NotFoundError(f"{owner.__name__} is a tag, which has no fields")
        return cls(owner, name, owner._type, owner._type)

    def field(self, key: object) -> Path:
        if self.type.base.is_list:
            raise NotFoundError(f"{self.name} is a list, which is read and written whole")
        found = field_name(self.type.base, key, self.name)
        offset, kind = self.type.base.fields[found]
        if self.inner or self.type.is_array:
            return replace(self, name=f"{self.name}.{key}", type=kind, inner=(*self.inner, found))
        return Path(self.owner, f"{self.name}.{key}", kind, kind, self.offset + offset)

    def item(self, key: object) -> Path:
        if not self.type.is_array or self.inner:
            raise NotFoundError(f"{self.name} is not a fixed array, so it has no item [{key}]")
        kind = self.type.element
        offset = item_index(self.type, key, self.name) * kind.size
        return Path(self.owner, f"{self.name}[{key}]", kind, kind, self.offset + offset)

    def follow(self, steps: str) -> Path:
        path = self
        for field, item in _STEP.findall(steps):
            path = path.field(field) if field else path.item(item)
        return path

    def view(self, blocks: Array) -> Array:
        """This part of an array of blocks."""
        for name in self.inner:
            blocks = blocks[name]
        return blocks

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """The offsets and sizes of the bytes of the block that a write changes. There is at least one."""
        return list(_spans(self.block, self.inner, 0)) or [(0, 0)]


def _spans(kind: Type, inner: tuple[str, ...], start: int) -> Iterator[tuple[int, int]]:
    if not inner and not kind.holds_hidden:
        yield start, kind.size
    elif kind.is_array:
        for index in range(kind.count):
            yield from _spans(kind.element, inner, start + index * kind.element.size)
    else:
        for name in inner[:1] or kind.fields:
            yield from _spans(kind.fields[name].type, inner[1:], start + kind.fields[name].offset)


def _split(text: object) -> tuple[str, str]:
    """The first word of a path, and the rest."""
    if not isinstance(text, str):
        raise TypeError(f'a column is named by a string such as "position.x", not {text!r}')
    match = _PATH.fullmatch(text)
    if not match:
        raise NotFoundError(f'{text!r} is not a path such as "position.x" or "board.cells[3]"')
    return match[1], match[2]


def path_to(base: type[Record], name: Name) -> Path:
    """A path that starts with a component or a resource, as `base` says."""
    return _parsed(base._kind, name if isinstance(name, str) else class_of(base, name)._key)


@lru_cache(maxsize=4096)
def _parsed(kind: str, name: str) -> Path:
    first, rest = _split(name)
    return Path.whole(class_named(Component if kind == "component" else Resource, first), first).follow(rest)


def _path_within(owner: type[Record], name: str) -> Path:
    """A path that starts with a field of an event, or a component of a prefab."""
    first, rest = _split(name)
    whole = Path.whole(owner, owner.__name__)
    if issubclass(owner, Prefab) and first in Component._by_name:
        wanted = Component._by_name[first]._type
        first = next((key for key, field in whole.type.fields.items() if field.type is wanted), first)
    return whole.field(first).follow(rest)


def _leaves(path: Path, value: object) -> Iterator[tuple[Path, object]]:
    """Takes mappings apart, so that what they leave out is not written."""
    if (path.type.is_struct or path.type.is_array) and isinstance(value, Mapping):
        for key, item in value.items():
            is_item = path.type.is_array and key not in path.type.base.fields
            yield from _leaves(path.item(key) if is_item else path.field(key), item)
    else:
        yield path, value


def items_of(columns: Columns) -> Iterable[tuple[Any, Any]]:
    if not hasattr(columns, "items"):
        raise TypeError(f'columns are a mapping such as {{"position.x": values}}, not {type(columns).__name__}')
    return columns.items()


def filled(owner: type[Record], start: object, count: int, columns: Columns | None = None) -> Rows:
    """`count` values of a prefab, an event or a command: each is `start` if that is one, with the columns on top."""
    assert owner._type is not None
    first = Rows.defaults(owner._type, 1)
    if isinstance(start, owner):
        store(owner._type, first.array[0, ...], start, first.kept, owner.__name__)
    rows = Rows(owner._type, count, zeroed=False)
    rows.bytes[:], rows.kept = first.bytes, first.kept
    for name, value in () if columns is None else items_of(columns):
        path = _path_within(owner, name)
        blocks = rows.bytes[:, path.offset : path.offset + path.block.size].view(path.block.dtype)
        store(path.type, path.view(blocks.reshape(count, *path.block.shape)), value, rows.kept, path.name)
    return rows


class Transfer:
    """Rows for some paths, and the C columns that lead to them. It must be kept while C uses those."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.parts: list[tuple[Path, Rows]] = []
        self._columns: dict[type[Record], list[tuple[Any, ...]]] = {}
        self._kept: list[Pointer] = []

    @classmethod
    def for_reading(cls, paths: Iterable[Path], count: int, zeroed: bool = False) -> Transfer:
        transfer = cls(count)
        for path in paths:
            transfer._add(path, Rows(path.block, count, zeroed), [(0, path.block.size)])
        return transfer

    @classmethod
    def for_writing(cls, values: Iterable[tuple[Path, object]], count: int | None) -> Transfer:
        """Checks every value. A `count` of None is for one row, whose values have no dimension for rows."""
        transfer = cls(1 if count is None else count)
        for whole, given in values:
            leaves = list(_leaves(whole, given))
            if not leaves:  # an absent resource is still inserted
                transfer._add(whole, Rows(whole.block, 0), [(0, 0)], stride=0)
            for path, value in leaves:
                rows = (Rows.defaults if path.block.base.is_struct else Rows)(path.block, transfer.count)
                target = path.view(rows.array)
                store(path.type, target[0, ...] if count is None else target, value, rows.kept, path.name)
                transfer._add(path, rows, path.spans)
        return transfer

    def _add(self, path: Path, rows: Rows, spans: list[tuple[int, int]], stride: int | None = None) -> None:
        resource = path.owner._descriptor if path.owner._kind == "resource" else ffi.NULL
        stride = path.block.size if stride is None else stride
        self.parts.append((path, rows))
        self._columns.setdefault(path.owner, []).extend(
            (resource, path.offset + offset, size, rows.pointer + offset, stride) for offset, size in spans
        )

    @property
    def owners(self) -> list[type[Record]]:
        return list(self._columns)

    def columns(self, *owners: type[Record]) -> tuple[Pointer, int]:
        """A `weft_py_columns` for those owners, or by default for all."""
        chosen = [column for owner in owners or self._columns for column in self._columns.get(owner, ())]
        array = ffi.new("weft_py_column[]", chosen)
        self._kept.append(array)
        return array, len(chosen)

    def table(self) -> Table:
        """What was read. The lock of the worlds must have been held since."""
        table = Table(self.count)
        for path, rows in self.parts:
            table.add(path.name, path.type, path.view(rows.array))
        return table
