"""Gives every part of a planned schema its C name and its view. Refuses a schema in which two things need one name."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from weft.diagnostics import Diagnostics
from weft.lower import bodies, contexts, data, indexes, names, queries, reductions, schedules, states, tables
from weft.lower.builder import ModuleBuilder
from weft.lower.claims import Claims
from weft.lower.literals import Expression, array, comment, members, string
from weft.lower.views import ModuleView, Program
from weft.model import Declaration, Module, Schema
from weft.plan.result import Plan

_Item = TypeVar("_Item", bound=Declaration)
# Qt also defines `emit`. Contexts have a member of that name, but only bodies see them, and those must spell it.
_QT_KEYWORDS = frozenset(("forever", "signals", "slots"))


def lower(plan: Plan, stubs: Path, diagnostics: Diagnostics) -> Program:
    """`stubs` is the folder of the root's bodies. Raises `SchemaError` if names clash."""
    claims = Claims(diagnostics, {})
    for module in plan.schema.modules:
        claims.project(module)
    contexts.refuse_huge_contexts(plan.schema, diagnostics)
    diagnostics.stop_on_errors()
    program = _lower_modules(plan, stubs, claims)
    if replacements := claims.replacements():
        program = _lower_modules(plan, stubs, Claims(diagnostics, replacements))
    return program


def _lower_modules(plan: Plan, stubs: Path, claims: Claims) -> Program:
    macro_like = _macro_like_members(plan.schema)
    builders = [
        ModuleBuilder(module, claims, (module.stubs or stubs).resolve(), macro_like[module])
        for module in plan.schema.modules
    ]
    for builder in builders:
        own = _own_part(plan.schema, builder.module)
        _lower_data(builder, own)
        for reduction in reductions.in_schema(plan.schema):
            if reduction.owner.module is builder.module:
                reductions.define(builder, reduction)
        _lower_logic(builder, own, plan)
        if builder.module is plan.schema.root:
            schedules.lower_plan(builder, plan)
        _lower_module(builder, own, builder.module is plan.schema.root)
    claims.finish()
    return Program(
        tuple(file for builder in builders for file in builder.files),
        tuple(s for builder in builders for s in builder.stubs),
    )


def _macro_like_members(schema: Schema) -> dict[Module, frozenset[str]]:
    """Finds the members, in each module and its imports, whose names other libraries are likely to define as macros.

    Those are the ones that start with a capital, such as X11's `Status` and raylib's `RED`, and Qt's keywords. The
    fields of an extern are left out, since its header may rely on a macro to spell them.
    """
    found: dict[Module, frozenset[str]] = {}
    for module in schema.modules:
        own = _own_part(schema, module)
        groups = [record.fields for record in (*own.structs, *own.components, *own.resources, *own.events)]
        groups += [command.fields for command in own.commands]
        groups += [system.local for system in own.systems] + [param.local + param.computed for param in own.params]
        fields = (field.name for group in groups for field in group if field.name[0].isupper() or field.name == "emit")
        found[module] = _QT_KEYWORDS.union(fields, *(found[imported] for imported in module.imports))
    return found


def helper_headers(module: Module) -> list[Path]:
    """Returns the headers that a built-in module keeps beside its bodies. They are part of its interface."""
    return sorted(module.stubs.glob("*.h")) if module.builtin and module.stubs else []


def private_headers(module: Module) -> list[Path]:
    """Returns the headers that only a built-in module's own bodies include."""
    return sorted(module.stubs.glob("private/*.h")) if module.builtin and module.stubs else []


def _own_part(schema: Schema, module: Module) -> Schema:
    def own(items: Iterable[_Item]) -> tuple[_Item, ...]:
        return tuple(item for item in items if item.module is module)

    return replace(
        schema,
        constants=own(schema.constants),
        enums=own(schema.enums),
        states=own(schema.states),
        externs=own(schema.externs),
        structs=own(schema.structs),
        components=own(schema.components),
        resources=own(schema.resources),
        events=own(schema.events),
        commands=own(schema.commands),
        hosts=own(schema.hosts),
        prefabs=own(schema.prefabs),
        pools=own(schema.pools),
        queries=own(schema.queries),
        indexes=own(schema.indexes),
        params=own(schema.params),
        conditions=own(schema.conditions),
        hooks=tuple(hook for hook in schema.hooks if hook.owner.module is module),
        schedules=own(schedule for schedule in schema.schedules if not (schedule.builtin or schedule.trigger)),
        sets=own(schema.sets),
        systems=own(schema.systems),
        subapps=own(schema.subapps),
    )


def _lower_data(builder: ModuleBuilder, own: Schema) -> None:
    if own.constants:
        data.constants(builder, own.constants)
    for enum in own.enums:
        data.enum(builder, enum)
    for state in own.states:
        states.state(builder, state)
    typed = (
        *own.enums,
        *own.states,
        *own.externs,
        *own.structs,
        *own.components,
        *own.resources,
        *own.events,
        *own.commands,
        *own.prefabs,
    )
    sibling_headers = frozenset(("constants.h", *(f"{item.name.lower()}.h" for item in typed)))
    for extern in own.externs:
        data.extern(builder, extern, sibling_headers)
    for struct in own.structs:
        data.struct(builder, struct)
    for component in own.components:
        data.component(builder, component)
    for resource in own.resources:
        data.resource(builder, resource)
    for event in own.events:
        data.event(builder, event)
    for command in own.commands:
        data.command(builder, command)
    for prefab in own.prefabs:
        data.prefab(builder, prefab, own.has_own_tables(prefab))
    for pool in own.pools:
        data.pool(builder, pool)


def _lower_logic(builder: ModuleBuilder, own: Schema, plan: Plan) -> None:
    for query in own.queries:
        queries.top_level(builder, query)
    for index in own.indexes:
        indexes.index(builder, index)
    for param in own.params:
        bodies.param(builder, param)
    for hook in own.hooks:
        bodies.hook(builder, hook)
    for command in own.commands:
        bodies.command(builder, command)
    for condition in own.conditions:
        bodies.condition(builder, condition)
    for system in own.systems:
        bodies.system(builder, system, plan.accesses[system])
    for item in own.sets:
        name = builder.claims.symbols(item, names.stem(item), names.owner(item), "set", itself=False).set
        builder.declared.append(tables.declaration("weft_set", name, item.doc))
        builder.tables.append(
            tables.define("weft_set", name, members(label=tables.label_of(item), disabled=not item.enabled))
        )
    for schedule in own.schedules:
        builder.tables.append(schedules.schedule(builder, schedule))


def _lower_module(builder: ModuleBuilder, own: Schema, root: bool) -> None:
    module, by = builder.module, names.owner(builder.module)
    n = builder.claims.symbols(
        module, module.name, by, "module schema world_create" if root else "module", itself=False
    )
    lists: dict[tuple[str, str], tuple[Declaration, ...]] = {
        ("types", "type"): (*own.enums, *own.states, *own.externs, *own.structs),
        ("components", "component"): own.components,
        ("resources", "resource"): own.resources,
        ("events", "event"): own.events,
        ("prefabs", "prefab"): own.prefabs,
        ("pools", "pool"): own.pools,
        ("queries", "query"): own.queries,
        ("sets", "set"): own.sets,
        ("indexes", "index"): own.indexes,
        ("states", "state"): own.states,
        ("commands", "command"): own.commands,
    }
    values: dict[str, Expression | int | None] = {"name": string(module.name)}
    for (plural, kind), items in lists.items():
        c_type = "weft_custom_command" if kind == "command" else f"weft_{kind}"
        values |= {plural: tables.pointers(c_type, items), f"{kind}_count": len(items)}
    index = tables.name_index(
        {plural: items for (plural, kind), items in lists.items() if kind not in ("query", "set")}
    )
    values |= {"names": array("const weft_name_entry", index), "name_count": len(index)}
    values |= {kind: bodies.module_hook(builder, kind) for kind in module.hooks}
    values["host"] = bodies.host(builder, own.hosts[0]) if own.hosts else None
    builder.tables.append(tables.define("weft_module", n.module, members(**values)))

    subapps = tuple(
        (
            comment(app.doc or f"The world of the sub-app '{app.name}', usable until the next update."),
            builder.claims.symbols(app, names.stem(app), names.owner(app), "app", itself=False).app,
            string(app.name),
        )
        for app in own.subapps
    )
    header = names.module_header(module)
    summary = f"Project '{module.name}': all that a host program needs.\n{module.doc}"
    view = ModuleView(n, root, tuple(builder.declared), subapps, tuple(path.name for path in helper_headers(module)))
    builder.add(header, by, "project.h", summary, [*builder.public, *map(names.module_header, module.imports)], view)
    summary = f"The tables that describe project '{module.name}'."
    builder.add(
        names.module_source(module), by, "tables.c", summary, [header, "<math.h>"], (*builder.private, *builder.tables)
    )
