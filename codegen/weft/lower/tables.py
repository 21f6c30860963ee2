"""Lowers the constant tables that describe data: default values, types, components, resources, events and prefabs."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import cast

from weft import model
from weft.lower import names
from weft.lower.literals import Braces, Expression, array, comment, initializer, int64, members, number, string
from weft.lower.views import Definition
from weft.model import Declaration, Field, Module, Type, Value

_CONSTANT = "WEFT_CONSTANT"  # the stamp that lets a program assign a default to a value in a world


def define(c_type: str, name: str, value: Expression, doc: str = "", static: bool = False) -> Definition:
    head = f"{'static ' if static else ''}const {c_type} {name} = "
    return Definition(f"{head}{initializer(value, len(head))};", comment(doc))


def declaration(c_type: str, name: str, doc: str = "") -> Definition:
    return Definition(f"extern const {c_type} {name};", comment(doc))


def address(item: Declaration, as_state: bool) -> str:
    """A state has two tables: its own, and that of its enum."""
    return f"&{names.state_table(item) if as_state and isinstance(item, model.State) else names.table(item)}"


def pointers(c_type: str, items: Iterable[Declaration]) -> Braces | None:
    return array(f"const {c_type} *const", (address(item, c_type == "weft_state") for item in items))


def name_index(lists: Mapping[str, Iterable[Declaration]]) -> list[Braces]:
    """The entries by which the runtime finds declarations under their present and earlier names, for bisection."""
    entries = {
        (name.rpartition(".")[2], f"WEFT_AMONG_{plural.upper()}", address(item, plural == "states"))
        for plural, items in lists.items()
        for item in items
        for name in (item.name, *getattr(item, "was", ()))
    }
    return [Braces((("", string(name)), ("", among), ("", table))) for name, among, table in sorted(entries)]


def label(name: str, module: Module, was: Sequence[str] = ()) -> Braces:
    earlier = array("const char *const", (*map(string, was), "NULL")) if was else None
    return members(name=string(name), module=string(module.name), was=earlier)


def label_of(item: Declaration) -> Braces:
    return label(item.name, item.module, getattr(item, "was", ()))


@cache
def owns(kind: Type | model.Record) -> bool:
    """Whether a value holds anything growable."""
    if isinstance(kind, (model.String, model.List)) and kind.max is None:
        return True
    if isinstance(kind, (model.Array, model.List)):
        return owns(kind.of)
    return isinstance(kind, model.Record) and any(owns(field.type) for field in kind.fields)


def enum_constant(kind: model.Enum, value: int) -> str:
    for one in kind.values:
        if one.value == value:
            return names.macro(kind, one.name)
    parts = [one for one in kind.values if kind.flags and one.value and one.value & value == one.value]
    if sum(one.value for one in parts) == value and parts:
        return " | ".join(names.macro(kind, one.name) for one in parts)
    return number(kind.type, value)


def record_value(fields: Sequence[Field], home: Module, values: Sequence[Value]) -> Braces:
    assert len(fields) == len(values)
    spelt = ((field.name, value_of(field.type, home, value)) for field, value in zip(fields, values))
    return Braces(tuple((f".{name} = ", value) for name, value in spelt if value))


def value_of(kind: Type, home: Module, value: Value) -> Expression | None:
    """Returns None for a value of all zero bytes, which an initializer leaves out."""
    if isinstance(value, str):
        if cast(model.String, kind).max is not None:
            return string(value) if value else None
        return members(text=string(value), length=len(value.encode()), capacity=_CONSTANT if value else None)
    if not isinstance(value, tuple):
        if value == 0 and math.copysign(1, value) > 0:
            return None
        if isinstance(kind, model.Enum):
            return enum_constant(kind, int(value))
        return number(cast(model.Scalar, kind), value)
    if isinstance(kind, model.Record):
        whole = record_value(kind.fields, kind.module, value)
        return whole if whole.entries else None
    assert isinstance(kind, (model.Array, model.List))
    if isinstance(kind, model.Array) and kind.index:
        spelt = ((names.macro(kind.index, v.name), value_of(kind.of, home, value[v.value])) for v in kind.index.values)
        entries = tuple((f"[{name}] = ", item) for name, item in spelt if item)
    else:
        entries = _items(kind.of, home, value)
    if isinstance(kind, model.Array):
        return Braces(entries) if entries else None
    if not value:
        return None
    if kind.max is not None:
        return members(items=Braces(entries) if entries else None, count=len(value))
    array_type = names.declare(model.Array(kind.of, len(value)), home, const=True).replace(" [", "[")
    return members(items=Braces(entries, f"({array_type})"), count=len(value), capacity=_CONSTANT)


def _items(kind: Type, home: Module, values: Sequence[Value]) -> tuple[tuple[str, Expression], ...]:
    entries = []
    previous: tuple[Value, Expression | None] | None = None
    expected = 0
    for index, value in enumerate(values):
        # A large array is usually one object many times over.
        if previous is None or previous[0] is not value:
            previous = (value, value_of(kind, home, value))
        if previous[1]:
            entries.append(("" if index == expected else f"[{index}] = ", previous[1]))
            expected = index + 1
    return tuple(entries)


def _type(name: str, c_type: str, kind: str, title: Braces | None, **rest: Expression | int | None) -> Definition:
    size, align = f"sizeof({c_type})", f"_Alignof({c_type})"
    return define("weft_type", name, members(label=title, kind=f"WEFT_KIND_{kind}", size=size, align=align, **rest))


def unnamed_type(kind: model.Array | model.String | model.List, home: Module) -> Definition:
    name, c_type = names.type_table(kind, home), names.declare(kind, home).replace(" [", "[")
    if isinstance(kind, model.String):
        return _type(name, c_type, "BOUNDED_STRING", None, count=kind.max)
    element = f"&{names.type_table(kind.of, home)}"
    if isinstance(kind, model.List) and kind.max is None:
        return _type(name, c_type, "LIST", None, owns=True, element=element)
    if isinstance(kind, model.Array):
        index = f"&{names.table(kind.index)}" if kind.index else None
        return _type(name, c_type, "ARRAY", None, owns=owns(kind), element=element, count=kind.count, index_type=index)
    length = f"offsetof({c_type}, count)"
    return _type(
        name, c_type, "BOUNDED_LIST", None, owns=owns(kind), element=element, count=kind.max, length_offset=length
    )


def enum_type(kind: model.Enum) -> Definition:
    values = [members(label=label(one.name, kind.module, one.was), value=int64(one.value)) for one in kind.values]
    return _type(
        names.table(kind),
        names.stem(kind),
        "FLAGS" if kind.flags else "ENUM",
        label_of(kind),
        values=array("const weft_enum_value", values),
        value_count=len(values),
        element=f"&{names.type_table(kind.type, kind.module)}",
    )


def _struct_type(
    item: Declaration, kind: str, fields: list[Braces], owning: bool, **default: Expression | int | None
) -> Definition:
    return _type(
        names.stem(item, "type"),
        names.stem(item),
        kind,
        label_of(item),
        owns=owning,
        **default,
        fields=array("const weft_field", fields),
        field_count=len(fields),
        has_links=isinstance(item, model.Record) and item.has_links,
    )


def _initial(item: Declaration, value: Braces) -> tuple[Definition, str | None]:
    """Returns the constant that holds a default, and its address unless it is all zeros."""
    name = names.stem(item, "initial")
    return define(names.stem(item), name, value), f"&{name}" if value.entries else None


def describe_record(record: model.Record, **default: Expression | int | None) -> Definition:
    """`default` has the members that give the type's default."""
    fields = [
        members(
            label=label(field.name, record.module, field.was),
            type=f"&{names.type_table(field.type, record.module)}",
            offset=f"offsetof({names.stem(record)}, {field.name})",
            transient=field.transient,
            on_death=f"WEFT_ON_DEATH_{field.on_death.upper()}" if field.on_death != "keep" else None,
            names=f"WEFT_NAMES_{field.names.upper()}" if field.names != "nothing" else None,
        )
        for field in record.fields
    ]
    kind = "OPAQUE" if isinstance(record, model.Extern) and not fields else "STRUCT"
    return _struct_type(record, kind, fields, owns(record), **default)


def record_type(record: model.Record) -> list[Definition]:
    constant, address = _initial(record, record_value(record.fields, record.module, record.default))
    return [constant, describe_record(record, initial=address)]


def extern_checks(extern: model.Extern) -> list[Definition]:
    """The generator never reads the user's header, so the compiler compares it with the schema."""
    checks = []
    for field in extern.fields:
        actual = f"sizeof((({names.stem(extern)} *)0)->{field.name})"
        message = string(f"{extern.name}.{field.name} has another type in {extern.header} than in the schema")
        expected = names.declare(field.type, extern.module)
        checks.append(Definition(f"_Static_assert({actual} == sizeof({expected}), {message});"))
    return checks


def state_test(test: model.StateTest | None) -> Braces | None:
    if test is None:
        return None
    values = tuple((f"[{names.macro(test.state, value.name)}] = ", "true") for value in test.values)
    return members(
        state=f"&{names.state_table(test.state)}", values=Braces(values, f"(const bool[{len(test.state.values)}])")
    )


def hook_body(record: model.Component | model.Resource, kind: str) -> str:
    return names.stem(record, "on", kind, "body")


def component(item: model.Component) -> Definition:
    hooks = tuple((f"[WEFT_HOOK_{kind.upper()}] = ", f"&{hook_body(item, kind)}") for kind in item.hooks)
    value = members(
        label=label_of(item),
        type=None if item.is_tag else f"&{names.stem(item, 'type')}",
        sparse=item.storage == "sparse",
        by_fields=item.layout == "fields",
        toggle=item.toggle,
        required=pointers("weft_component", item.requires),
        required_count=len(item.requires),
        hooks=Braces(hooks, "(const weft_body *const[WEFT_HOOK_COUNT])") if hooks else None,
    )
    return define("weft_component", names.table(item), value)


def resource(item: model.Resource) -> Definition:
    hooks = {f"on_{kind}": f"&{hook_body(item, kind)}" for kind in item.hooks}
    value = members(
        label=label_of(item),
        type=f"&{names.stem(item, 'type')}",
        optional=item.optional,
        scope=state_test(item.scope),
        **hooks,
    )
    return define("weft_resource", names.table(item), value)


def event(item: model.Event) -> Definition:
    value = members(
        label=label_of(item),
        type=f"&{names.stem(item, 'type')}",
        visible=f"WEFT_VISIBLE_{item.visible.upper()}",
        manual_clear=item.clear == "manual",
        max_backlog=item.max_backlog,
        **{"async": item.is_async},
    )
    return define("weft_event", names.table(item), value)


def prefab_members(item: model.Prefab) -> dict[Declaration, str]:
    return names.member_names((part.component for part in item.parts if not part.component.is_tag), item.module)


def _prefab_value(item: model.Prefab, parts: Sequence[model.PrefabPart]) -> tuple[tuple[str, Expression], ...]:
    member = prefab_members(item)
    spelt = ((part.component, record_value(part.component.fields, part.component.module, part.value)) for part in parts)
    return tuple((f".{member[of]} = ", value) for of, value in spelt if value.entries)


def _prefab_child(child: model.PrefabChild) -> Braces:
    value = None
    if child.parts is not child.prefab.parts:
        value = Braces(_prefab_value(child.prefab, child.parts), f"&(const {names.stem(child.prefab)})")
    return members(name=string(child.name), prefab=f"&{names.table(child.prefab)}", value=value)


def prefab(item: model.Prefab, own_tables: bool) -> list[Definition]:
    member = prefab_members(item)
    fields, parts = [], []
    for part in item.parts:
        of, offset = part.component, None
        if not of.is_tag:
            offset = f"offsetof({names.stem(item)}, {member[of]})"
            fields.append(members(label=label(member[of], of.module), type=f"&{names.stem(of, 'type')}", offset=offset))
        parts.append(members(component=f"&{names.table(of)}", offset=offset))
    table = members(
        mark=members(label=label_of(item), origin="WEFT_ORIGIN_PREFAB", sparse=not own_tables),
        type=f"&{names.stem(item, 'type')}",
        members=array("const weft_member", parts),
        member_count=len(parts),
        scope=state_test(item.scope),
        bases=pointers("weft_prefab", item.bases),
        base_count=len(item.bases),
        children=array("const weft_prefab_child", map(_prefab_child, item.children)),
        child_count=len(item.children),
        descendant_count=item.descendant_count,
    )
    owning = any(owns(part.component) for part in item.parts)
    constant, address = _initial(item, Braces(_prefab_value(item, item.parts)))
    described = _struct_type(item, "STRUCT", fields, owning, initial=address)
    return [constant, described, define("weft_prefab", names.table(item), table)]


def pool(item: model.Pool) -> Definition:
    mark = members(label=label_of(item), origin="WEFT_ORIGIN_POOL", sparse=True)
    return define(
        "weft_pool", names.table(item), members(mark=mark, prefab=f"&{names.table(item.prefab)}", size=item.size)
    )
