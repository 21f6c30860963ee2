"""Lowers reductions. Each field and operator gets a header with its function, and each body that uses it a table."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from weft import model
from weft.lower import names
from weft.lower.builder import ModuleBuilder
from weft.lower.literals import Braces, comment, members, number, string
from weft.lower.names import Owner, Symbols
from weft.lower.views import ReductionView
from weft.model import Reduction, Scalar

# A field of a resource with up to so many numbers is copied for each job.
_MOST_COPIED = 64
_VERBS = {"sum": "Adds `value` to {}", "min": "Lowers {} to `value` at most", "max": "Raises {} to `value` at least"}


@dataclass(frozen=True)
class _Index:
    """A parameter that picks an item of an array or a list on the way to the number."""

    name: str
    count: int | str  # for a list, the expression of its length


def in_schema(schema: model.Schema) -> list[Reduction]:
    users: Iterable[model.Param | model.System] = (*schema.params, *schema.systems)
    return list(dict.fromkeys(item for user in users for item in user.access.reductions))


def words(item: Reduction) -> tuple[str, ...]:
    return (item.owner.name, *(field.name for field in item.path), item.operator)


def stem(item: Reduction) -> str:
    return names.prefixed(item.owner.module, *words(item))


def owner(item: Reduction) -> Owner:
    return Owner(f"'{item.operator}' of field '{item.text}'", item.path[-1].place)


def _symbols(builder: ModuleBuilder, item: Reduction) -> Symbols:
    return builder.claims.symbols("reduction", stem(item), owner(item), "handle combine fold")


def _path(item: Reduction) -> str:
    return f"{item.owner.module.name}/reductions/{'_'.join(words(item))}.h"


def header(builder: ModuleBuilder, item: Reduction) -> str:
    return builder.claims.file(_path(item), owner(item), new=True)


def _reach(item: Reduction) -> tuple[str, list[_Index]]:
    """The expression for the number, and the indexes that it takes."""
    of, first = item.owner, item.path[0].name
    if isinstance(of, model.Resource):
        found = f"resource->{first}"
    elif of.layout == "fields":
        found = f"{names.stem(of, 'fields_at')}(columns, at).{first}[0]"
    else:
        found = f"{names.stem(of, 'at')}(columns, at)->{first}"
    indexes: list[_Index] = []
    for depth, field in enumerate(item.path):
        found += f".{field.name}" if depth else ""
        kind = field.type
        while isinstance(kind, (model.Array, model.List)):
            name = f"index{len(indexes) + 1}" if indexes else "index"
            indexes.append(_Index(name, kind.count if isinstance(kind, model.Array) else f"{found}.count"))
            found += f"[{name}]" if isinstance(kind, model.Array) else f".items[{name}]"
            kind = kind.of
    return found, indexes


def _copied_counts(item: Reduction) -> list[int] | None:
    """The dimensions of a field that is copied for each job, whose numbers must lie side by side; else None."""
    counts, kind = [], item.path[-1].type
    while isinstance(kind, model.Array):
        counts.append(kind.count)
        kind = kind.of
    direct = isinstance(kind, Scalar) and all(isinstance(field.type, model.Record) for field in item.path[:-1])
    return counts if isinstance(item.owner, model.Resource) and direct and math.prod(counts) <= _MOST_COPIED else None


def is_batched(item: Reduction) -> bool:
    return _copied_counts(item) is None


def _combined(item: Reduction, c_type: str) -> str:
    """What `old` becomes with `value`."""
    if item.number.kind == "float":
        sign = "-" if item.operator == "max" else ""
        chosen = f"weft_is_lesser({sign}(double)value, {sign}(double)old) ? value : old"
        return "old + value" if item.operator == "sum" else chosen
    if item.operator == "sum":
        wrapping = f"uint{8 * item.number.size}_t"
        return f"({c_type})(({wrapping})old + ({wrapping})value)"
    return f"value {'<' if item.operator == 'min' else '>'} old ? value : old"


def _identity(item: Reduction) -> Braces:
    """Floats are given by their bits: -0 for a sum, and a NaN, which any number replaces, for the others."""
    bits, unsigned = 8 * item.number.size, model.SCALARS[f"u{8 * item.number.size}"]
    top = 1 << bits - 1
    if item.number.kind == "float":
        value = top if item.operator == "sum" else top - 1
    elif item.number.kind == "signed":
        value = {"sum": 0, "min": top - 1, "max": top}[item.operator]
    else:
        value = 2 * top - 1 if item.operator == "min" else 0
    return members(**{unsigned.name: number(unsigned, value)})


def table(builder: ModuleBuilder, item: Reduction, observed: bool) -> Braces:
    of, counts = item.owner, _copied_counts(item)
    in_resource = isinstance(of, model.Resource)
    member = ".".join(field.name for field in item.path)
    return members(
        path=string(item.text),
        resource=f"&{names.table(of)}" if in_resource else None,
        fold=_symbols(builder, item).fold,
        identity=_identity(item),
        size=item.number.size,
        partial_count=None if counts is None else math.prod(counts),
        offset=None if counts is None else f"offsetof({names.stem(of)}, {member})",
        ordered=item.operator == "sum" and item.number.kind == "float",
        observed=observed,
    )


def define(builder: ModuleBuilder, item: Reduction) -> None:
    """Adds the header, to the module of the component or resource."""
    of, c_type, counts = item.owner, names.declare(item.number, builder.module), _copied_counts(item)
    target, indexes = _reach(item)
    parameters = [f"size_t {index.name}" for index in indexes] + [f"{c_type} value"]
    find, absent = "", "Nothing happens while the resource is absent." if isinstance(of, model.Resource) else ""
    if isinstance(of, model.Component):
        parameters.insert(0, "weft_entity entity")
        find = "weft_accessor_find_sparse" if of.storage == "sparse" else "weft_accessor_find"
        absent = "Nothing happens if the entity is dead or lacks the component."
    in_copy = "" if counts is None else indexes[0].name if indexes else "0"
    for index in indexes[1:] if counts else ():
        in_copy = f"({in_copy}) * {index.count} + {index.name}"
    view = ReductionView(
        n=_symbols(builder, item),
        doc=comment(f"{_VERBS[item.operator].format(item.text)}, when the system ends.\n{absent}"),
        operator=item.operator,
        owner=names.stem(of),
        number=c_type,
        member=item.number.name,
        combined=_combined(item, c_type),
        parameters=tuple(parameters),
        array_bounds=tuple((one.name, str(one.count)) for one in indexes if isinstance(one.count, int)),
        list_bounds=tuple((one.name, one.count) for one in indexes if isinstance(one.count, str)),
        find=find,
        target=target,
        in_copy=in_copy,
    )
    by = owner(item)
    builder.add(_path(item), by, "reduction.h", f"The {by.title}.", [names.header(of)], view)
