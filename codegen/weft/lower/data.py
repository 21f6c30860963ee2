"""Lowers the declarations that describe data, each to a header and its tables."""

from __future__ import annotations

import math
from collections.abc import Sequence

from weft import model
from weft.lower import defaults, names, tables
from weft.lower.builder import ModuleBuilder
from weft.lower.literals import comment, number, string
from weft.lower.names import Owner
from weft.lower.views import CxxExternView, Definition, FieldColumn, ListView, Member, Struct, TypeView
from weft.model import Field, Type

_VALUE = "type initial default "
_COMPONENT = (
    "component has set add_if_absent remove value count lookup_handle lookup "
    "add_handle queue_add queue_add_if_absent remove_handle queue_remove "
)
_DATA = "get get_or_add gather scatter store_handle store lookup_pointer store_pointer "
_TOGGLE = "enable enabled enable_handle queue_enable lookup_enabled "
_RESOURCE = "resource_info resource read insert insert_handle queue_insert callback relay subscribe "
_OPTIONAL = "remove remove_handle queue_remove insert_if_absent queue_insert_if_absent"
_EVENT = "event span send send_many recent clear emit_handle emit emit_many clear_handle queue_clear"
_PREFAB = (
    "prefab spawn spawn_many reserve set remove first next count is is_a spawn_handle queue_spawn queue_spawn_many "
    "queue_reserve add_handle queue_add queue_add_if_absent remove_handle queue_remove "
    "spawn_late_handle queue_spawn_late"
)
_POOL = "pool acquire release available acquire_handle queue_acquire queue_available release_handle queue_release"
_OWNED = "A world owns its growable parts. Change them with weft_string_set or the list functions."
_PLACEHOLDER = Member("uint8_t unused", comment("C has no empty structs.", 4))


def constants(builder: ModuleBuilder, items: Sequence[model.Constant]) -> None:
    macros = []
    for item in items:
        value = number(item.type, item.value)
        name = builder.claims.symbols(item, names.macro(item), names.owner(item), "").stem
        macros.append(Definition(f"#define {name} {f'({value})' if value[0] == '-' else value}", comment(item.doc)))
    path = names.constants_header(builder.module)
    includes = ["<math.h>"] if any(math.isinf(item.value) for item in items) else []
    by = Owner(f"constants of project '{builder.module.name}'", builder.module.place)
    builder.add_public(path, by, "constants.h", includes, tuple(macros))
    builder.for_bodies.append(path)


def enum_view(builder: ModuleBuilder, item: model.Enum) -> TypeView:
    n = builder.claims.symbols(
        item, names.stem(item), names.owner(item), "type default name" + " count" * item.can_index
    )
    macros, cases = [], []
    for one in item.values:
        by = Owner(f"value '{item.name}.{one.name}'", one.place)
        name = builder.claims.symbols(one, names.macro(item, one.name), by, "").stem
        macros.append(Definition(f"#define {name} (({n.stem}){number(item.type, one.value)})", comment(one.doc)))
        cases.append((name, string(one.name)))
    if item.can_index:
        doc = "How many values there are, which is the length of an array that they index."
        macros.append(Definition(f"#define {n.count} {len(item.values)}", comment(doc)))
    alias = names.declare(item.type, builder.module)
    return TypeView(n, comment(item.doc), definitions=tuple(macros), alias=alias, cases=tuple(cases))


def enum(builder: ModuleBuilder, item: model.Enum) -> None:
    builder.add_public(names.header(item), names.owner(item), "enum.h", (), enum_view(builder, item))
    builder.tables.append(tables.enum_type(item))


def _unnamed(builder: ModuleBuilder, kind: Type, by: Owner) -> None:
    """Lowers an array, a bounded string or a list on its module's first use of it."""
    if isinstance(kind, (model.Declaration, model.Scalar)) or names.is_builtin(kind) or kind in builder.unnamed_types:
        return
    builder.unnamed_types.add(kind)
    if not isinstance(kind, model.String):
        _unnamed(builder, kind.of, by)
    builder.claims.symbols(kind, names.type_stem(kind, builder.module), by, "type", itself=False)
    builder.tables.append(tables.unnamed_type(kind, builder.module))
    if isinstance(kind, model.List):
        _list(builder, kind, by)


def _list(builder: ModuleBuilder, kind: model.List, by: Owner) -> None:
    home, of = builder.module, kind.of
    max_count = 0 if names.is_c_array(of) or tables.owns(of) else kind.max or 0
    functions = "of push insert put erase assign clear" if kind.max is None else "push erase" if max_count else ""
    editable = kind.max is None and not tables.owns(of) and not names.is_c_array(of)
    n = builder.claims.symbols(kind, names.type_stem(kind, home), by, functions + " resize edit" * editable)
    n.type = names.type_table(kind, home)
    items = names.declare(of, home, "*items", const=True)
    if kind.max is None:
        doc = "A growable list. Change it with the functions below. Editing a copy never changes the original."
        capacity = Member(
            "uint32_t capacity", comment("Zero for your own items; otherwise a stamp, and not a size.", 4)
        )
        struct = Struct(n.stem, comment(doc), (Member(items), Member("uint32_t count"), capacity))
    else:
        doc = f"Up to {kind.max} items, of which the first `count` are in use."
        storage = Member(names.declare(of, home, f"items[{kind.max}]"))
        struct = Struct(n.stem, comment(doc), (storage, Member("uint32_t count")))
    text_size = of.max + 1 if isinstance(of, model.String) and of.max is not None else 0
    item = "const char *item" if text_size else names.declare(of, home, "item", const=names.is_c_array(of))
    address = "padded" if text_size else "item" if names.is_c_array(of) else "&item"
    declared = (tables.declaration("weft_type", n.type),)
    pointer = names.declare(of, home, "*") if editable else ""
    view = ListView(n, struct, declared, kind.max is None, max_count, item, items, address, text_size, pointer)
    path = names.list_header(kind, home)
    builder.add(path, by, "list.h", f"The list type {n.stem}.", names.type_headers(of, home), view)
    builder.public.append(path)


def field_owner(item: model.Declaration, field: Field) -> Owner:
    return Owner(f"field '{item.name}.{field.name}'", field.place)


def fields(builder: ModuleBuilder, item: model.Declaration, items: Sequence[Field]) -> tuple[list[Member], list[str]]:
    """Returns the members for some fields, and the headers that they need."""
    found, includes = [], []
    for field in items:
        _unnamed(builder, field.type, field_owner(item, field))
        doc = f"{field.doc.strip()}\n{_OWNED}" if tables.owns(field.type) else field.doc
        found.append(Member(names.declare(field.type, builder.module, field.name), comment(doc, 4)))
        includes += names.type_headers(field.type, builder.module)
    return found, includes


def _record(builder: ModuleBuilder, item: model.Record) -> tuple[Struct, list[str], tuple[Definition, ...]]:
    """Returns a record's struct, the headers that it needs, and declarations of the field types that those lack."""
    found, includes = fields(builder, item, item.fields)
    builder.claims.members(names.stem(item), ((field.name, field_owner(item, field)) for field in item.fields))
    found = found or [_PLACEHOLDER]
    if item.align:
        found[0] = Member(f"WEFT_ALIGNAS({item.align}) {found[0].declaration}", found[0].doc)
    arrays = dict.fromkeys(names.type_table(f.type, builder.module) for f in item.fields if names.is_c_array(f.type))
    builder.tables += defaults.large_type(item) if item.is_large else tables.record_type(item)
    declared = tuple(tables.declaration("weft_type", name) for name in arrays)
    return Struct(names.stem(item), comment(item.doc), tuple(found)), includes, declared


def _with(builder: ModuleBuilder, n: names.Symbols, by: Owner, parts: Sequence[defaults.Part]) -> list[Definition]:
    """Returns the macro that overrides some of a type's defaults, if the type can have one."""
    spelt = defaults.designators(n.initial, parts) if parts else None
    if spelt is None:
        return []
    example = spelt[0][1:].partition(" ")[0]
    return [defaults.with_macro(builder.claims.new_name(f"{n.stem}_with", by), n, spelt, example)]


def _plain(
    builder: ModuleBuilder,
    item: model.Record,
    by: Owner,
    template: str,
    suffixes: str = "",
    *traits: str,
    alias: str = "",
) -> None:
    n = builder.claims.symbols(item, names.stem(item), by, ("type " if item.is_large else _VALUE) + suffixes)
    struct, includes, declared = _record(builder, item)
    if item.is_large:
        traits += ("large",)
    elif by == names.owner(item):  # and so it is not a local, of which a program makes no values
        declared += tuple(_with(builder, n, by, defaults.parts_of(item)))
    view = TypeView(n, "", struct, declared, frozenset((*traits, "data") if item.fields else traits), alias)
    builder.add_public(names.header(item), by, template, includes, view)


def struct(builder: ModuleBuilder, item: model.Struct) -> None:
    _plain(builder, item, names.owner(item), "struct.h")


def local(builder: ModuleBuilder, item: model.Struct, of: model.System | model.Param) -> None:
    by = Owner(f"local of {names.owner(of).title}", of.place)
    _plain(
        builder,
        item,
        by,
        "struct.h",
        "read set",
        "local",
        alias=names.table(of) if isinstance(of, model.System) else "",
    )


def _cxx_extern(
    item: model.Extern, n: names.Symbols, header: str, held: tuple[Member, ...], declared: tuple[Definition, ...]
) -> CxxExternView:
    """The generator never reads the user's header, so the C++ compiler compares it with the schema."""
    if item.size:
        held = (Member(f"WEFT_ALIGNAS({item.align}) unsigned char bytes[{item.size}]"),)
    doc = comment(f"What C sees in place of {item.c_type}.")
    where = f"in {item.header} than in the schema"
    messages = {
        "bytes": f"{item.name} cannot be copied as bytes, so hold it by a pointer",
        "size": f"{item.name} has another size {where}",
        "align": f"{item.name} has another alignment {where}",
    }
    return CxxExternView(
        n,
        comment(item.doc),
        definitions=declared,
        alias=item.c_type,
        header=header,
        layout=Struct(f"weft_layout_{n.stem}", doc, held) if item.fields or item.size else None,
        messages={key: string(text) for key, text in messages.items()},
        members=tuple((f.name, string(f"{item.name}.{f.name} has another place or size {where}")) for f in item.fields),
    )


def extern(builder: ModuleBuilder, item: model.Extern, sibling_headers: frozenset[str]) -> None:
    """`sibling_headers` lie beside the extern's own header, so a quoted include would find them before the user's."""
    n = builder.claims.symbols(item, names.stem(item), names.owner(item), _VALUE)
    builder.claims.user_type(item)
    layout, includes, declared = _record(builder, item)
    header = f"<{item.header[1:-1]}>" if item.header[1:-1].lower() in sibling_headers else item.header
    if item.language == "c++":
        described = _cxx_extern(item, n, header, layout.members, declared)
        builder.add_public(names.header(item), names.owner(item), "cxx_extern.h", includes, described, required=True)
        return
    view = TypeView(n, comment(item.doc), definitions=declared, alias=item.c_type)
    builder.add_public(names.header(item), names.owner(item), "extern.h", [header, *includes], view)
    builder.tables += tables.extern_checks(item)


def _columns(item: model.Component) -> tuple[tuple[FieldColumn, ...], tuple[Struct, ...]]:
    home = item.module
    columns = tuple(
        FieldColumn(
            f.name, names.declare(f.type, home, "*"), names.declare(f.type, home, "*", True), names.is_c_array(f.type)
        )
        for f in item.fields
    )
    structs = tuple(
        Struct(
            names.stem(item, suffix),
            comment(doc),
            tuple(Member(names.declare(field.type, home, f"*{field.name}", const)) for field in item.fields),
        )
        for suffix, const, doc in (
            ("fields", False, "A pointer to each field, in the rows and batches of a query that writes."),
            ("const_fields", True, "The same for a query that reads."),
        )
    )
    return columns, structs


def component(builder: ModuleBuilder, item: model.Component) -> None:
    by = names.owner(item)
    by_fields = item.layout == "fields"
    suffixes = _COMPONENT + (_TOGGLE if item.toggle else "")
    if not item.is_tag:
        suffixes += _VALUE + _DATA + ("fields const_fields fields_at const_fields_at" if by_fields else "pointer at")
    n = builder.claims.symbols(item, names.stem(item), by, suffixes, itself=not item.is_tag)
    present = {"data": not item.is_tag, "toggle": item.toggle, "sparse": item.storage == "sparse"}
    traits = frozenset(trait for trait, holds in present.items() if holds)
    includes: list[str] = []
    view = TypeView(n, comment(item.doc), traits=traits)
    if not item.is_tag:
        shape, includes, declared = _record(builder, item)
        declared += tuple(_with(builder, n, by, defaults.parts_of(item)))
        columns, structs = _columns(item) if by_fields else ((), ())
        view = TypeView(n, "", shape, declared, traits, columns=columns, pointer_structs=structs)
    builder.add_public(names.header(item), by, "component.h", includes, view)
    builder.tables.append(tables.component(item))


def resource(builder: ModuleBuilder, item: model.Resource) -> None:
    suffixes = _RESOURCE + (_OPTIONAL if item.optional else "")
    _plain(builder, item, names.owner(item), "resource.h", suffixes, *(["optional"] if item.optional else []))
    builder.tables.append(tables.resource(item))


def event(builder: ModuleBuilder, item: model.Event) -> None:
    _plain(builder, item, names.owner(item), "event.h", _EVENT, *(["async"] if item.is_async else []))
    builder.tables.append(tables.event(item))


def command(builder: ModuleBuilder, item: model.Command) -> None:
    by = names.owner(item)
    n = builder.claims.required(names.stem(item), by, _VALUE + "command run run_handle queue_run")
    builder.claims.required(item.module.name, by, item.name)
    shape, includes, declared = _record(builder, item)
    declared += tuple(_with(builder, n, by, defaults.parts_of(item)))
    view = TypeView(n, "", shape, declared, frozenset(("data",) if item.fields else ()))
    builder.add_public(names.header(item), by, "command.h", includes, view, required=True)


def prefab(builder: ModuleBuilder, item: model.Prefab, own_tables: bool) -> None:
    n = builder.claims.symbols(item, names.stem(item), names.owner(item), _VALUE + _PREFAB)
    parts = tables.prefab_members(item)
    builder.claims.members(n.stem, ((name, names.owner(part)) for part, name in parts.items()))
    found = tuple(Member(f"{names.stem(part)} {name}") for part, name in parts.items()) or (_PLACEHOLDER,)
    held = [(parts[one.component], one.component, item.module, one.value) for one in item.parts if one.value]
    view = TypeView(n, "", Struct(n.stem, comment(item.doc), found), tuple(_with(builder, n, names.owner(item), held)))
    builder.add_public(names.header(item), names.owner(item), "prefab.h", map(names.header, parts), view)
    builder.tables += tables.prefab(item, own_tables)


def pool(builder: ModuleBuilder, item: model.Pool) -> None:
    n = builder.claims.symbols(item, names.stem(item), names.owner(item), _POOL, itself=False)
    view = TypeView(n, comment(item.doc), alias=names.stem(item.prefab))
    builder.add_public(names.header(item), names.owner(item), "pool.h", [names.header(item.prefab)], view)
    builder.tables.append(tables.pool(item))
