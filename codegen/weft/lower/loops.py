"""Lowers the loop of an `each` system.

A required table component comes in as one pointer per column, which is what lets a compiler vectorise the loop.
Everything else is found row by row through the bindings. Only the loop function's pointers are `restrict`. The row
function's are plain copies of them, so once it is inlined the qualifier covers all rows and not each row by itself.
"""

from __future__ import annotations

from dataclasses import dataclass

from weft.lower import names, queries, tables
from weft.lower.builder import ModuleBuilder
from weft.lower.literals import Braces, initializer, string
from weft.lower.names import Symbols
from weft.lower.queries import Column
from weft.lower.views import LoopView
from weft.model import Array, Component, Enum, Field, List, Record, Reduction, Scalar, String, Struct, System, Type
from weft.plan.access import SystemAccess

_MOST_IN_REGISTERS = 4
_REGISTER_BYTES = 16
_MOST_GROWABLES_NOTED = 16


def _scalars(of: Type) -> list[Scalar] | None:
    """Returns the numbers that make up a small value, or None if it is large or holds anything else."""
    if isinstance(of, (Scalar, Enum)):
        return [of.type if isinstance(of, Enum) else of]
    if isinstance(of, Array) and of.count <= _MOST_IN_REGISTERS:
        return _joined([of.of] * of.count)
    return _record_scalars(of) if isinstance(of, Struct) else None


def _record_scalars(record: Record) -> list[Scalar] | None:
    padded = (record.align or 0) > _REGISTER_BYTES
    return None if padded else _joined([field.type for field in record.fields])


def _joined(parts: list[Type]) -> list[Scalar] | None:
    found: list[Scalar] = []
    for part in parts:
        inner = _scalars(part)
        if inner is None or len(found) + len(inner) > _MOST_IN_REGISTERS:
            return None
        found += inner
    return found


def _interleaved(component: Component) -> list[Scalar]:
    """Returns the numbers that alternate in the column of a small struct, and none for any other column."""
    found = _record_scalars(component) or []
    return found if len(found) > 1 else []


@dataclass(frozen=True)
class _Parameter:
    """A parameter that the loop function takes, and passes on to the row function."""

    name: str
    plain: str  # its declaration
    restricted: str  # the same with `restrict`, where that helps
    argument: str  # what the entry function passes


def _pointer(c_type: str, name: str, argument: str) -> _Parameter:
    return _Parameter(name, f"{c_type} *{name}", f"{c_type} *restrict {name}", argument)


def _passed_on(declaration: str, name: str) -> _Parameter:
    return _Parameter(name, declaration, declaration, name)


def _growable_paths(record: Record) -> list[tuple[str, ...]] | None:
    """The members that lead to each growable string and list, or None if there are many or some are in arrays."""
    found: list[tuple[str, ...]] = []
    for field in record.fields:
        if isinstance(field.type, (String, List)) and field.type.max is None:
            found.append((field.name,))
        elif tables.owns(field.type):
            inner = _growable_paths(field.type) if isinstance(field.type, Struct) else None
            if inner is None:
                return None
            found += [(field.name, *path) for path in inner]
        if len(found) > _MOST_GROWABLES_NOTED:
            return None
    return found


def _moved(component: Component, field: Field, to: str, source: str) -> list[str]:
    """A body edits a copy of a component with `layout: fields`, which must own the strings and lists meanwhile."""
    table = names.type_table(field.type, component.module)
    return [f"weft_value_moved(ctx->heap, &{table}, &{to}, &{source});"] if tables.owns(field.type) else []


class _Loop:
    def __init__(self, context: str, system_access: SystemAccess, in_cxx: bool) -> None:
        self.zeros = "{}" if in_cxx else "{0}"
        self.may_copy = system_access.row_local
        self.grouped = False
        self.unrolled = False
        self.parameters = [
            _pointer(f"const {context}", "ctx", "ctx"),
            _pointer("const weft_entity", "entities", "weft_bound_entities(bindings) + first"),
        ]
        self.before: list[str] = []
        self.notes: list[str] = []
        self.settles: list[str] = []
        self.after: list[str] = []
        self.variables: set[str] = set()

    def variable(self, *words: str) -> str:
        name = "_".join(words)
        while name in self.variables:
            name += "2"
        self.variables.add(name)
        return name

    def settle(self, column: Column, system: System) -> None:
        """Most bodies leave a row's strings and lists alone, and it costs less to check that than to settle them."""
        item, pointer = column.component, f"row.{column.member}"
        call = f"weft_row_settle(ctx->heap, &{names.table(item)}, row.entity, {pointer}, {string(system.name)});"
        paths = _growable_paths(item)
        if paths is None:
            self.settles.append(call)
            return
        self.settles.append("if (weft_heap_was_edited(ctx->heap)")
        for path in paths:
            copy = self.variable("earlier", column.member, *path)
            place = f"{pointer}, offsetof({names.stem(item)}, {'.'.join(path)})"
            self.notes.append(f"weft_string {copy} = weft_growable_at({place});")
            self.settles.append(f"    || weft_growable_differs({copy}, {place})")
        self.settles[-1] += ") {"
        self.settles += [f"    {call}", "}"]

    def struct_column(self, column: Column) -> str:
        name = self.variable(column.member, "column")
        c_type = names.stem(column.component)
        first = f"{names.stem(column.component, 'at')}({column.columns}, first)"
        self.parameters.append(_pointer(c_type if column.writes else f"const {c_type}", name, first))
        numbers = _interleaved(column.component) if column.writes and self.may_copy else []
        if not numbers:
            return f"&{name}[i]"
        # weft/compiler.h says which compiler gains from groups, and which from copies. Pairs vectorise without groups.
        self.grouped = self.grouped or (len(numbers) > 2 and all(number.kind == "float" for number in numbers))
        copy = self.variable("copy_of", column.member)
        self.before.append(f"{c_type} {copy} = {name}[i];")
        self.after += ["if (WEFT_COPY_ROWS) {", f"    {name}[i] = {copy};", "}"]
        return f"WEFT_COPY_ROWS ? &{copy} : &{name}[i]"

    def field_columns(self, column: Column) -> str:
        self.unrolled = self.may_copy
        copy = self.variable("copy_of", column.member)
        home = column.component.module
        self.before.append(f"{names.stem(column.component)} {copy};")
        for index, field in enumerate(column.component.fields):
            name = self.variable(column.member, field.name, "column")
            pointer, plain, restricted = (
                names.declare(field.type, home, declarator, const=not column.writes)
                for declarator in ("*", f"*{name}", f"*restrict {name}")
            )
            self.parameters.append(_Parameter(name, plain, restricted, f"({pointer}){column.columns}[{index}] + first"))
            local, stored = f"{copy}.{field.name}", f"{name}[i]"
            move = "memcpy({0}, {1}, sizeof {2});" if names.is_c_array(field.type) else "{0} = {1};"
            self.before.append(move.format(local, stored, local))
            if column.writes:
                self.before += _moved(column.component, field, local, stored)
                self.after += [move.format(stored, local, local), *_moved(column.component, field, stored, local)]
        return f"&{copy}"

    def gathered(self, column: Column) -> str:
        copy = self.variable("copy_of", column.member)
        item = column.component
        load = [f"{names.stem(item, 'gather')}({column.columns}, {column.row}, &{copy});"]
        store = [f"{names.stem(item, 'scatter')}({column.columns}, {column.row}, &{copy});"]
        for index, field in enumerate(item.fields if column.writes else ()):
            stored = f"(({names.declare(field.type, item.module, '*')}){column.columns}[{index}])[{column.row}]"
            load += _moved(item, field, f"{copy}.{field.name}", stored)
            store += _moved(item, field, stored, f"{copy}.{field.name}")
        if not column.present:
            self.before += [f"{names.stem(item)} {copy};", *load]
            self.after += store if column.writes else []
            return f"&{copy}"
        found = self.variable(column.member, "found")
        self.before += [f"{names.stem(item)} {copy} = {self.zeros};", f"bool {found} = {column.present};"]
        self.before += [f"if ({found}) {{", *(f"    {line}" for line in load), "}"]
        self.after += [f"if ({found}) {{", *(f"    {line}" for line in store), "}"] if column.writes else []
        return f"{found} ? &{copy} : NULL"


def _with_own_reducers(context: str, reducers: list[list[str]]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The statements before and after a loop that works on copies of its reducers, through a copy of the context."""
    opening = [f"{context} own = *ctx;"]
    closing = []
    for number, paths in enumerate(reducers):
        opening.append(f"weft_reducer reducer{number} = *ctx->{paths[0]};")
        opening += [f"own.{path} = &reducer{number};" for path in paths]
        closing.append(f"ctx->{paths[0]}->cursor = reducer{number}.cursor;")
    return (tuple(opening), tuple(closing)) if reducers else ((), ())


def lower_loop(
    builder: ModuleBuilder,
    system: System,
    n: Symbols,
    system_access: SystemAccess,
    scratch: str,
    reducers: dict[Reduction, list[str]],
) -> LoopView:
    """`scratch` is a path in the context, or "". `reducers` has the paths that lead to each reduction's reducer."""
    each, row_type = system.each, n.row
    assert each is not None
    doc = each.doc or (each.source.doc if each.source else "") or "One entity. The pointers die when the body returns."
    row, flags = queries.row(builder, each, row_type, doc, by_fields=False)
    in_cxx = names.is_in_cxx(builder.module, system.name)
    loop = _Loop(n.ctx, system_access, in_cxx)
    if scratch:
        loop.before.append(f"ctx->{scratch}.space->used = 0;")
    opening, closing = _with_own_reducers(n.ctx, list(reducers.values()))
    direct = [f"reducer{number}.direct" for number, one in enumerate(reducers) if isinstance(one.owner, Component)]
    values = [("entity", "entities[i]")]
    uses_bindings = bool(flags)
    for column in queries.columns(each, builder.module):
        by_fields = column.component.layout == "fields"
        if column.component.storage == "table" and not column.present:
            values.append((column.member, loop.field_columns(column) if by_fields else loop.struct_column(column)))
        else:
            values.append((column.member, loop.gathered(column) if by_fields else column.value()))
            uses_bindings = True
        if column.writes and tables.owns(column.component):
            loop.settle(column, system)
    builder.claims.members(row_type, ((name, names.owner(each)) for name in sorted(loop.variables)))
    if uses_bindings:
        loop.parameters += [_passed_on("const weft_binding *bindings", "bindings"), _passed_on("size_t first", "first")]
    restrict = not system_access.may_alias
    row_value = Braces(tuple((f".{member} = ", value) for member, value in values + flags))
    parameters = [one.restricted if restrict else one.plain for one in loop.parameters]
    if in_cxx:  # which has neither `restrict` nor designators
        parameters = [one.replace("*restrict ", "*WEFT_RESTRICT ") for one in parameters]
        loop.notes[:0] = [f"row.{member} = {value};" for member, value in values + flags]
    return LoopView(
        row=row,
        parameters=tuple(parameters),
        arguments=tuple(one.argument for one in loop.parameters),
        row_function=builder.claims.new_name(names.row_function(system), names.owner(system)),
        row_parameters=tuple(one.plain for one in loop.parameters),
        row_arguments=("&own" if reducers else "ctx", *(one.name for one in loop.parameters[1:])),
        opening=opening,
        closing=closing,
        direct=" && ".join(direct),
        before=tuple(loop.before),
        row_value=loop.zeros if in_cxx else initializer(row_value, column=len(row_type) + 11, indent=4),
        notes=tuple(loop.notes),
        after=(*loop.settles, *loop.after),
        uses_bindings=uses_bindings,
        restrict=restrict,
        grouped=loop.grouped,
        unrolled=loop.unrolled,
    )
