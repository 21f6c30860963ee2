"""Gymnasium's spaces for the fields of resources. Only `gym` imports this, so a package does not need Gymnasium."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from ._native import lib
from .columns import Name, Path, path_to
from .errors import BadValueError
from .layout import Array
from .records import Resource

_OF_ARRAYS = (spaces.Box, spaces.Discrete, spaces.MultiBinary, spaces.MultiDiscrete)


class Leaf:
    """A field that is a number, or an array of numbers."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.shape: tuple[int, ...] = path.view(np.empty((0, *path.block.shape), path.block.dtype)).shape[1:]
        self.size = math.prod(self.shape)

    def space(self) -> Space[Any]:
        """All the values of its type."""
        kind = self.path.type.base
        if kind.kind == lib.WEFT_KIND_FLOAT:
            return spaces.Box(-np.inf, np.inf, self.shape, kind.dtype.type)
        if kind.kind == lib.WEFT_KIND_BOOL:
            return spaces.MultiBinary(self.shape) if self.shape else spaces.Discrete(2)
        if kind.kind == lib.WEFT_KIND_ENUM:
            low, high = min(kind.values.values()), max(kind.values.values())
            if self.shape:
                return spaces.MultiDiscrete(np.full(self.shape, high - low + 1), start=np.full(self.shape, low))
            return spaces.Discrete(high - low + 1, start=low)
        return spaces.Box(np.iinfo(kind.dtype).min, np.iinfo(kind.dtype).max, self.shape, kind.dtype.type)


def leaves_of(path: Path, role: str) -> Iterator[Leaf]:
    kind = path.type.base
    if kind.is_struct:
        for name in kind.fields:
            yield from leaves_of(path.field(name), role)
    elif kind.is_number:
        yield Leaf(path)
    else:
        raise BadValueError(f"{role}: {path.name} is a string or a list, which has no fixed shape: name other fields")


class Role:
    """The fields of an action or an observation, and how they stand in its space.

    A `Dict` has a key for each field. Any other space holds the numbers of all the fields in order.
    """

    def __init__(self, role: str, names: Name | Sequence[Name], space: Space[Any] | None) -> None:
        self.role = role
        self.paths = [path_to(Resource, name) for name in ([names] if isinstance(names, (str, type)) else names)]
        leaves = [leaf for path in self.paths for leaf in leaves_of(path, role)]
        if not leaves:
            raise BadValueError(f"{role} has no fields")
        one_owner = len({path.owner for path in self.paths}) == 1
        self.leaves = {leaf.path.name.partition(".")[2] if one_owner else leaf.path.name: leaf for leaf in leaves}
        if space is None:
            each = [(key, leaf.space()) for key, leaf in self.leaves.items()]
            space = each[0][1] if len(each) == 1 else spaces.Dict(each)
        self.space = space
        if isinstance(space, spaces.Dict) and space.keys() != self.leaves.keys():
            raise BadValueError(f"the {role} space needs the keys {list(self.leaves)}, not {list(space.keys())}")
        for _, part, held in self._parts():
            size = sum(leaf.size for leaf in held)
            if not isinstance(part, _OF_ARRAYS) or math.prod(part.shape or ()) != size:
                names = ", ".join(leaf.path.name for leaf in held)
                raise BadValueError(f"the {role} space {part} does not fit {names}, with {size} numbers in all")

    def _parts(self) -> list[tuple[str | None, Space[Any], list[Leaf]]]:
        """Each array of the space: its key if it has one, its own space, and the fields that it holds."""
        if isinstance(self.space, spaces.Dict):
            return [(key, part, [self.leaves[key]]) for key, part in self.space.items()]
        return [(None, self.space, list(self.leaves.values()))]

    def from_columns(self, columns: Mapping[str, Array]) -> Any:
        """A batch of the space, in memory of its own."""
        batch = {}
        for key, part, held in self._parts():
            flat = [columns[leaf.path.name].reshape(-1, leaf.size) for leaf in held]
            joined = np.concatenate(flat, axis=1, dtype=part.dtype, casting="unsafe")
            batch[key] = joined.reshape(-1, *part.shape or ())
        return batch.get(None, batch)

    def to_columns(self, batch: Any, count: int) -> Iterator[tuple[Path, Array]]:
        for key, part, held in self._parts():
            if key is not None and not (isinstance(batch, Mapping) and key in batch):
                raise BadValueError(f"the {self.role} needs a mapping with the keys {list(self.leaves)}")
            values = np.asarray(batch if key is None else batch[key])
            self._check(values, part, count, key or self.role)
            flat, start = values.reshape(count, -1), 0
            for leaf in held:
                yield leaf.path, flat[:, start : start + leaf.size].reshape(count, *leaf.shape)
                start += leaf.size

    def _check(self, values: Array, part: Space[Any], count: int, name: str) -> None:
        """As is usual, a `Box` leaves it to the environment what to do with a number outside its bounds."""
        shape = (count, *(part.shape or ()))
        if values.shape != shape:
            raise BadValueError(f"{name} takes the shape {shape}, a row for each world, not {values.shape}")
        if isinstance(part, (spaces.Discrete, spaces.MultiDiscrete)) and values.dtype.kind in "biuf":
            start, choices = np.asarray(part.start), part.n if isinstance(part, spaces.Discrete) else part.nvec
            outside = (values < start) | (values >= start + choices)
            if outside.any():
                raise BadValueError(f"{name}: {values[outside][0]} is outside {part}")


# ---- Batches, each an array or a mapping of arrays ----


def rows_of(batch: Any, index: Any) -> Any:
    if isinstance(batch, Mapping):
        return {key: np.asarray(values)[index] for key, values in batch.items()}
    return np.asarray(batch)[index]


def with_rows(batch: Any, index: Array, rows: Any) -> Any:
    """Overwrites some rows in place."""
    for key in batch if isinstance(batch, Mapping) else ():
        batch[key][index] = rows[key]
    if not isinstance(batch, Mapping):
        batch[index] = rows
    return batch


def first_row(space: Space[Any], batch: Any) -> Any:
    """A `Discrete` holds NumPy's scalars, while a `Box` holds arrays even if they have no dimension."""
    if isinstance(space, spaces.Dict):
        return {key: first_row(part, batch[key]) for key, part in space.items()}
    return batch[0] if isinstance(space, spaces.Discrete) else batch[0, ...]
