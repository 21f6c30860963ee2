"""Checks Python's values and lays them out for C, a whole array at a time."""

from __future__ import annotations

import enum
import numbers
import operator
from collections.abc import Mapping, Sized
from typing import Any

import numpy as np

from ._native import lib
from .errors import BadValueError, unknown
from .layout import Array, Rows, Type

_LONGEST_LIST = 2**32 - 2


def store(kind: Type, target: Array, value: object, kept: list[object], name: str) -> None:
    """Fills `target`, an array of `kind` of any shape. What is given for fewer dimensions is repeated along the first.

    `kept` gains the memory that growable values point into. `name` is for messages.
    """
    if kind.is_array and kind.item_names and isinstance(value, Mapping) and not value.keys() & kind.base.fields.keys():
        for key, item in value.items():
            index: Any = (..., item_index(kind, key, name), *[slice(None)] * len(kind.element.shape))
            store(kind.element, target[index], item, kept, f"{name}[{key}]")
    elif kind.base.is_number:
        target[...] = _fitted(as_numbers(kind.base, value, name), target, name)
    elif kind.base.is_string:
        _store_strings(kind.base, target, value, kept, name)
    elif kind.base.is_struct:
        _store_structs(kind.base, target, value, kept, name)
    elif target.ndim == 0:
        _store_list(kind, target, value, kept, name)
    else:
        _store_each(kind.base, target, value, kept, name)


def item_index(kind: Type, key: object, name: str) -> int:
    """An index into an array, from a number or the name of an enum's value."""
    if isinstance(key, str) and not key.isdecimal():
        if key not in kind.item_names:
            raise unknown(key, f"an item of {name}", kind.item_names)
        return kind.item_names[key]
    index = int(key) if isinstance(key, str) else operator.index(key)  # type: ignore[arg-type]
    if not 0 <= index < kind.count:
        raise BadValueError(f"{name} has {kind.count} items, so there is no item {index}")
    return index


def field_name(kind: Type, key: object, name: str) -> str:
    """A field's name in the schema, from that or from its attribute, which differs for a keyword of Python."""
    attributes: dict[object, str] = dict(zip(kind.python.__slots__, kind.fields)) if kind.python else {}
    if key not in kind.fields and key not in attributes:
        raise unknown(key, f"a field of {name}", kind.fields)
    return str(key) if key in kind.fields else attributes[key]


def _wrong_type(name: str, wanted: str, value: object) -> TypeError:
    given = f"an array of {value.dtype}" if isinstance(value, np.ndarray) else type(value).__name__
    return TypeError(f"{name} takes {wanted}, not {given}")


def _as_array(value: object, name: str) -> Array:
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        raise BadValueError(f"{name}: a masked item has no value to write; fill it, or leave its row out")
    try:
        return np.asarray(value)
    except ValueError as error:
        raise BadValueError(f"{name}: {error}") from None


def _fitted(values: Array, target: Array, name: str) -> Array:
    """Unlike NumPy, this does not stretch a dimension of length 1, which is more often a slip than a wish."""
    if values.ndim > target.ndim or values.shape != target.shape[target.ndim - values.ndim :]:
        raise BadValueError(f"{name} takes the shape {target.shape} or one value, not the shape {values.shape}")
    return values


# ---- Numbers ----


def as_numbers(kind: Type, value: object, name: str) -> Array:
    """An array of `kind`, with no change of value but rounding to a float."""
    if kind.is_enum and isinstance(value, enum.Enum) and not isinstance(value, kind.python):
        raise _wrong_type(name, kind.name, value)
    if kind.kind == lib.WEFT_KIND_ENTITY:
        return as_handles(0 if value is None else value, name)
    values = _as_array(value, name)
    if kind.is_enum and values.size and isinstance(values.flat[0], str):
        values = _named_values(kind, values, name)
    if kind.kind == lib.WEFT_KIND_FLOAT:
        return _floats(values, kind.dtype, name)
    if values.dtype.kind == "f" and isinstance(value, (list, tuple)):
        values = np.array(value, object)  # NumPy makes floats of a mix of small and very large integers
    values = _integers(values, kind.dtype, name)
    if kind.kind == lib.WEFT_KIND_ENUM:
        # Zero is the default even of an enum that has no such value.
        strange = values[~np.isin(values, np.array([0, *kind.values.values()], kind.dtype))]
        if strange.size:
            raise BadValueError(f"{name}: {strange[0]} is not a value of {kind.name}")
    return values


def as_handles(value: object, name: str = "an entity") -> Array:
    """A copy, as `uint64`. Floats are refused, since they do not hold every handle."""
    values = _as_array(value, name)
    if values.dtype.kind in "fO" and isinstance(value, (list, tuple)):
        values = np.array(value, object)
        if not all(isinstance(item, numbers.Integral) for item in values.flat):
            raise _wrong_type(name, "handles", value)
    elif values.dtype.kind not in "iu":
        raise _wrong_type(name, "handles", value)
    return np.array(_integers(values, np.dtype(np.uint64), name), order="C")


def _require_numbers(values: Array, name: str) -> None:
    if values.dtype.kind == "O":
        for item in values.flat:
            if not isinstance(item, (numbers.Real, np.bool_)):
                raise _wrong_type(name, "numbers", item)
    elif values.dtype.kind not in "biuf":
        raise _wrong_type(name, "numbers", values if values.ndim else values.item())


def _floats(values: Array, dtype: np.dtype[Any], name: str) -> Array:
    _require_numbers(values, name)
    if values.dtype == dtype:
        return values
    try:
        with np.errstate(over="ignore", invalid="ignore"):
            converted = values.astype(dtype)
    except OverflowError as error:
        raise BadValueError(f"{name}: {error}") from None
    infinite = np.isinf(converted)
    if infinite.any() and (lost := values[infinite & (values != converted)]).size:
        raise BadValueError(f"{name}: {dtype} cannot hold {lost[0]}")
    return converted


def _integers(values: Array, dtype: np.dtype[Any], name: str) -> Array:
    _require_numbers(values, name)
    if values.dtype.kind in "biu":
        converted = values.astype(dtype, copy=False)
        if converted is values or not np.count_nonzero(converted != values):
            return converted
    if values.size:
        if values.dtype.kind in "fO":
            with np.errstate(invalid="ignore"):
                fractions = values[values % 1 != 0]
            if fractions.size:
                raise BadValueError(f"{name}: {dtype} cannot hold {fractions[0]}")
        low, high = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
        for extreme in (int(values.min()), int(values.max())):
            if not low <= extreme <= high:
                raise BadValueError(f"{name}: {dtype} cannot hold {extreme}")
    return values.astype(dtype, copy=False)


def _named_values(kind: Type, names: Array, name: str) -> Array:
    distinct, places = np.unique(names.astype(str), return_inverse=True)
    for one in distinct.tolist():
        if one not in kind.values:
            raise unknown(one, f"a value of {kind.name}, for {name}", kind.values)
    return np.array([kind.values[one] for one in distinct.tolist()], kind.dtype)[places.ravel()].reshape(names.shape)


# ---- Strings ----


def _as_text(value: object, name: str) -> Array:
    """NumPy would turn numbers into text and drop a final NUL, so Python's own objects are checked first."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "U":
        return value
    items = np.array(value, object)
    for item in items.flat:
        if not isinstance(item, str):
            raise _wrong_type(name, "text", item)
        if "\0" in item:
            raise BadValueError(f"{name}: text cannot hold a NUL")
    return items.astype(str)


def _as_utf8(texts: Array, name: str) -> tuple[Array, Array]:
    """The bytes of all the texts, each with a NUL after it, and the length of each."""
    width = texts.dtype.itemsize // 4 + 1
    codes = texts.reshape(-1).astype(f"<U{width}").view("<u4").reshape(-1, width)
    used = codes != 0
    if (used[:, 1:] & ~used[:, :-1]).any():
        raise BadValueError(f"{name}: text cannot hold a NUL")
    used[:, -1] = True
    try:
        joined = np.frombuffer(codes[used].tobytes().decode("utf-32-le").encode(), np.uint8)
    except UnicodeError as error:
        raise BadValueError(f"{name}: the text is not valid Unicode: {error.args[-1]}") from None
    return joined, np.diff(np.flatnonzero(joined == 0), prepend=-1) - 1


def _store_strings(kind: Type, target: Array, value: object, kept: list[object], name: str) -> None:
    texts = _fitted(_as_text(value, name), target, name)
    joined, lengths = _as_utf8(texts, name)
    longest = _LONGEST_LIST if kind.is_growable else kind.count
    if lengths.max(initial=0) > longest:
        raise BadValueError(f"{name} holds {longest} bytes of text, not {lengths.max()}")
    if kind.is_growable:
        kept.append(joined)
        starts = (np.cumsum(lengths + 1) - lengths - 1).astype(np.uintp) + np.uintp(joined.ctypes.data)
        target["items"], target["count"] = starts.reshape(texts.shape), lengths.reshape(texts.shape)
        target["capacity"] = 0
    else:
        padded = np.zeros((texts.size, kind.size), np.uint8)
        padded[np.arange(kind.size) <= lengths[:, None]] = joined
        target["items"] = padded.reshape(*texts.shape, kind.size)


# ---- Structs and lists ----


def _is_columns(value: object) -> bool:
    """Whether it is a mapping or a data frame."""
    return isinstance(value, Mapping) or (hasattr(value, "items") and hasattr(value, "columns"))


def _store_structs(kind: Type, target: Array, value: Any, kept: list[object], name: str) -> None:
    if kind.python and isinstance(value, kind.python):
        one = Rows.defaults(kind, 1).array[0, ...] if target.ndim else target
        for attribute, (key, field) in zip(value.__slots__, kind.fields.items()):
            store(field.type, one[key], getattr(value, attribute), kept, f"{name}.{key}")
        if target.ndim:
            target[...] = one
    elif isinstance(value, np.ndarray) and value.dtype.names:
        _store_structs(kind, target, {key: value[key] for key in value.dtype.names}, kept, name)
    elif _is_columns(value):
        for key, item in value.items():
            found = field_name(kind, key, name)
            store(kind.fields[found].type, target[found], item, kept, f"{name}.{key}")
    elif target.ndim:
        _store_each(kind, target, value, kept, name)
    else:
        raise _wrong_type(name, f"a {kind.name} or a mapping of its fields", value)


def _length(value: object, name: str) -> int:
    if isinstance(value, (str, set, frozenset)) or not isinstance(value, Sized) or getattr(value, "ndim", 1) == 0:
        raise _wrong_type(name, "a sequence", value)
    return len(value)


def _store_each(kind: Type, target: Array, value: Any, kept: list[object], name: str) -> None:
    if _is_columns(value):
        raise _wrong_type(name, "a sequence with a list for each row", value)
    if _length(value, name) != len(target):
        raise BadValueError(f"{name} takes {len(target)} items, not {len(value)}")
    for index, item in enumerate(value):
        store(kind, target[index, ...], item, kept, f"{name}[{index}]")


def _store_list(kind: Type, target: Array, value: Any, kept: list[object], name: str) -> None:
    if isinstance(value, (bytes, bytearray)):
        value = np.frombuffer(value, np.uint8)
    columns = [column for _, column in value.items()] if _is_columns(value) else [value]
    count = max((_length(column, name) for column in columns), default=0)
    longest = _LONGEST_LIST if kind.is_growable else kind.count
    if count > longest:
        raise BadValueError(f"{name} holds {longest} items, not {count}")
    items = Rows.defaults(kind.element, count)
    if count:
        store(kind.element, items.array, value, kept, name)
    target["count"] = count
    if kind.is_growable:
        kept.append(items)
        target["items"], target["capacity"] = items.bytes.ctypes.data if count else 0, 0
    else:
        target["items"][:count] = items.array


# ---- Arguments ----


def as_count(value: int, name: str, most: int = 2**63 - 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise _wrong_type(name, "a whole number", value)
    count = operator.index(value)
    if not 0 <= count <= most:
        raise BadValueError(f"{name} must be from 0 to {most}, not {count}")
    return count


def as_seconds(value: float, name: str) -> float:
    if not isinstance(value, numbers.Real):
        raise _wrong_type(name, "a number of seconds", value)
    if not 0 <= value <= float(np.finfo(np.float32).max):
        raise BadValueError(f"{name} must be finite and not negative, not {value}")
    return float(value)


def as_c_string(value: str, name: str) -> bytes:
    if not isinstance(value, str):
        raise _wrong_type(name, "text", value)
    if "\0" in value:
        raise BadValueError(f"{name}: text cannot hold a NUL")
    return value.encode()
