"""Spells a default in parts: as the designators of a `_with` macro, and for a large type, as runs of equal items."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import cast

from weft import model
from weft.lower import names, tables
from weft.lower.literals import Braces, Expression, array, comment, members, string
from weft.lower.views import Definition
from weft.model import Module, Type, Value

MOST_DESIGNATORS = 1024

Part = tuple[str, "Type | model.Record", Module, Value]  # a member's path, its type, that type's home, and its value


def _is_uniform(items: Sequence[Value]) -> bool:
    """One value for every item is one object many times over."""
    return len(set(map(id, items))) == 1


def parts_of(record: model.Record, path: str = "", value: Value | None = None) -> list[Part]:
    values = record.default if value is None else cast("tuple[Value, ...]", value)
    start = f"{path}." if path else ""
    return [(start + field.name, field.type, record.module, one) for field, one in zip(record.fields, values)]


def _inner_parts(part: Part) -> list[Part] | None:
    """Returns None for what holds no other values within its own bytes."""
    path, kind, home, value = part
    if isinstance(kind, model.Record) and kind.fields:
        return parts_of(kind, path, value)
    items = cast("tuple[Value, ...]", value)
    if isinstance(kind, model.Array):
        return [(f"{path}[{at}]", kind.of, home, item) for at, item in enumerate(items)]
    if isinstance(kind, model.List) and kind.max is not None:
        inner: list[Part] = [(f"{path}.items[{at}]", kind.of, home, item) for at, item in enumerate(items)]
        return [*inner, (f"{path}.count", model.SCALARS["u32"], home, len(items))]
    return None


def _first_item(part: Part) -> Part | None:
    """Returns the item that stands for all those of an array, if there is one."""
    path, kind, home, value = part
    items = cast("tuple[Value, ...]", value)
    return (f"{path}[0]", kind.of, home, items[0]) if isinstance(kind, model.Array) and _is_uniform(items) else None


def _nonzero_leaves(part: Part) -> Iterator[Part]:
    if (first := _first_item(part)) and not any(_nonzero_leaves(first)):
        return
    inner = _inner_parts(part)
    if inner is not None:
        for one in inner:
            yield from _nonzero_leaves(one)
    elif tables.value_of(cast(Type, part[1]), part[2], part[3]):
        yield part


def _last_leaf(path: str, kind: Type | model.Record) -> str:
    if isinstance(kind, model.Record) and kind.fields:
        return _last_leaf(f"{path}.{kind.fields[-1].name}", kind.fields[-1].type)
    if isinstance(kind, model.Array):
        return _last_leaf(f"{path}[{kind.count - 1}]", kind.of)
    if isinstance(kind, model.String) and kind.max is not None:
        return f"{path}[{kind.max}]"
    return f"{path}.count" if isinstance(kind, model.List) and kind.max is not None else path


def designators(initial: str, parts: Sequence[Part]) -> list[str] | None:
    """Returns None if there would be too many.

    They read `initial`, so that a new default seldom changes a header. They end with the last member, so that a value
    without a name is one too many, and does not land in some field.
    """
    leaves = list(itertools.islice((leaf for part in parts for leaf in _nonzero_leaves(part)), MOST_DESIGNATORS + 1))
    if len(leaves) > MOST_DESIGNATORS:
        return None
    found = {
        path: string(cast(str, value)) if names.is_c_array(cast(Type, kind)) else f"{initial}.{path}"
        for path, kind, _, value in leaves
    }
    last = _last_leaf(*parts[-1][:2])
    if last.rpartition("[")[0] not in found:
        found[last] = f"{initial}.{last}"
    return [f".{path} = {value}" for path, value in found.items()]


def with_macro(name: str, n: names.Symbols, spelt: Sequence[str], example: str) -> Definition:
    lines = ", \\\n    ".join(spelt)
    text = f"#define {name}(...) WEFT_WITH({n.stem}, {n.initial}, ( \\\n    {lines} \\\n), __VA_ARGS__)"
    return Definition(text, comment(f"The defaults, apart from the members that you name: {name}(.{example} = ...)."))


def _run(c_type: str, path: str, size: str, value: Expression | None, count: int = 1) -> Braces:
    return members(offset=f"offsetof({c_type}, {path})", size=size, count=count, value=value)


def _runs(c_type: str, part: Part) -> Iterator[Braces]:
    path, home, value = part[0], part[2], part[3]
    kind = cast(Type, part[1])
    spelt_type = names.declare(kind, home, const=True).replace(" [", "[")
    if first := _first_item(part):
        runs = list(_runs(c_type, first))
        size = f"sizeof((({c_type} *)0)->{first[0]})"
        yield from (*runs, _run(c_type, path, size, None, cast(model.Array, kind).count)) if runs else ()
    elif isinstance(kind, model.String) and kind.max is not None:
        text = string(cast(str, value))
        yield from [_run(c_type, path, f"sizeof {text}", text)] if value else ()
    elif not _is_row_of_numbers(kind) and (inner := _inner_parts(part)) is not None:
        for one in inner:
            yield from _runs(c_type, one)
    elif spelt := tables.value_of(kind, home, value):
        entries = spelt.entries if isinstance(spelt, Braces) else (("", spelt),)
        yield _run(c_type, path, f"sizeof({spelt_type})", Braces(entries, f"&({spelt_type})"))


def _is_row_of_numbers(kind: Type) -> bool:
    return isinstance(kind, model.Array) and isinstance(kind.of, (model.Scalar, model.Enum))


def large_type(record: model.Record) -> list[Definition]:
    """The table of a type whose default would bloat the program, if it were a constant of that type."""
    runs = [run for part in parts_of(record) for run in _runs(names.stem(record), part)]
    spelt = array("const weft_default_run", runs)
    return [tables.describe_record(record, default_runs=spelt, default_run_count=len(runs))]
