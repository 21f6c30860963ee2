"""Lowers the functions that the user writes, each to a header and a stub.

A body's header defines its entry function and tables, so that the compiler sees the body inside its loop. It holds
nothing from the plan or about any other body.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from weft import model
from weft.lower import conditions, contexts, data, names, queries, reductions, tables
from weft.lower.builder import ModuleBuilder
from weft.lower.contexts import AccessTable, Entry
from weft.lower.literals import Braces, array, comment, initializer, members, number
from weft.lower.loops import lower_loop
from weft.lower.names import Owner, Symbols
from weft.lower.views import BodyView, Definition, ParamView, Stub, TypeView
from weft.plan.access import SystemAccess, with_params

_CONTEXT_DOC = "All that the body may touch."
_GROWABLE = "Change growable strings and lists through `ctx->heap`. Editing a copy never changes the original."
_AROUND_LOAD = {
    "load": "Runs after a load, restore or reset has brought the value. Its transient fields hold their defaults.",
    "unload": "Runs before a load, restore or reset replaces the value.",
}
_ANY_THREAD = "It may run on any thread, beside systems that it does not conflict with."


def _add(builder: ModuleBuilder, name: str, by: Owner, includes: Iterable[str], view: BodyView) -> None:
    module = builder.module
    header, source = names.body_header(module, name), names.body_source(module, name)
    summary = f"The {by.title}. Only its body, {source}, includes this."
    if names.is_in_cxx(module, name):
        view = replace(view, bridge=builder.claims.new_name(f"weft_call_{view.n.stem}", by))
        about = f"The tables of the {by.title}, whose body is in C++."
        described = builder.add(names.body_tables(module, name), by, "tables.c", about, [header], ())
        summary = f"The {by.title}. Only its body, {source}, and {described} include this."
    whole = [names.module_header(module)] if view.has_view or view.has_schedule else []
    builder.add(header, by, "body.h", summary, [*includes, *whole, *builder.for_bodies], view)
    builder.claims.file(f"{name}.c", by, folder=str(builder.stub_folder))
    bundled = builder.claims.file(names.bundled_body(module, name), by) if module.builtin else ""
    builder.stubs.append(Stub(module, builder.stub_folder / source, bundled, header, view))


def _advice(doc: str, when: str) -> str:
    return comment(f"{doc.strip()}\n\n{when}" if doc.strip() else when)


def _body_table(n: Symbols, label: Braces, access: AccessTable, entry: str) -> Braces:
    return members(
        label=label,
        context_size=f"sizeof({n.ctx})",
        context_align=f"_Alignof({n.ctx})",
        access=array("const weft_access", access.lines),
        access_count=len(access.lines),
        **({entry: n.entry} if entry else {}),
    )


def _with_context(
    builder: ModuleBuilder, n: Symbols, kind: str, doc: str, when: str, entries: Sequence[Entry]
) -> BodyView:
    iterated = contexts.iterated_queries(builder, entries, n.ctx)
    if any(entry.kind == "HEAP" for entry in entries):
        when = f"{when}\n{_GROWABLE}"
    return BodyView(
        n=n,
        kind=kind,
        doc=comment(doc),
        returns="void",
        parameters=((f"const {n.ctx} *", "ctx"),),
        advice=_advice(doc, when),
        context=contexts.struct(builder, n.ctx, _CONTEXT_DOC, entries),
        handles=tuple(query.n.handle for query in iterated),
        queries=iterated,
        has_view=contexts.has_kind(entries, "VIEW"),
        has_schedule=contexts.has_kind(entries, "SCHEDULE"),
    )


def _declare_local(builder: ModuleBuilder, item: model.System | model.Param) -> model.Struct:
    local = contexts.local_struct(item)
    data.local(builder, local, item)
    return local


def _system_entries(builder: ModuleBuilder, item: model.System) -> list[Entry]:
    written: list[model.Record] = [*item.each.write, *item.each.optional_write] if item.each else []
    own = [Entry(("world",), "weft_world *", "WORLD")] if item.exclusive else []
    if item.local:
        local = _declare_local(builder, item)
        written.append(local)
        own.append(contexts.local_entry(local))
    own += contexts.tracking(item.each) if item.each else []
    own += contexts.access_entries(item.access, item.module, lambda query: names.stem(item, query.name))
    if item.main:
        taken = {query.name for query in item.access.queries}
        own += contexts.outer_entries(
            item.main, item.module, lambda query: names.stem(item, *(["main"] * (query.name in taken)), query.name)
        )
    return contexts.common_entries(item.access, written) + own


def _threading(item: model.System, system_access: SystemAccess) -> str:
    runs = "Runs once for each matching entity." if item.each else "Runs once each time that the system does."
    if system_access.row_local:
        return f"{runs} Several threads may run it at once, on different rows: touch only `ctx` and `row`."
    if item.exclusive:
        return f"{runs} Nothing else runs meanwhile."
    if item.main_thread:
        return f"{runs} It stays on the thread that updates the world."
    return f"{runs} {_ANY_THREAD}"


def system(builder: ModuleBuilder, item: model.System, system_access: SystemAccess) -> None:
    by = names.owner(item)
    n = builder.claims.symbols(item, names.stem(item), by, "ctx entry system" + (" row loop" if item.each else ""))
    entries = _system_entries(builder, item)
    view = _with_context(builder, n, "rows" if item.each else "run", item.doc, _threading(item, system_access), entries)
    reached = {record for part in with_params(item.access) for record in part.reached()}
    if any(part.view for part in with_params(item.access)):
        reached |= {reduction.owner for part in with_params(item.access) for reduction in part.reductions}
    access = AccessTable(builder, n.stem, n.ctx, reached.union(item.each.fetched if item.each else ()))
    each = access.query(item.each) if item.each else None
    access.add(entries)
    triggers, includes = conditions.triggers(item)
    table = members(
        body=_body_table(n, tables.label_of(item), access, "run_rows" if item.each else "run"),
        each=each,
        triggers=array("const weft_condition", triggers),
        trigger_count=len(triggers),
        interval=number(model.SCALARS["f64"], item.interval) if item.interval else None,
        scope=tables.state_test(item.scope),
        disabled=not item.enabled,
        main_thread=item.main_thread,
        exclusive=item.exclusive,
    )
    view = replace(view, definitions=(*access.definitions, tables.define("weft_system", n.system, table)))
    if item.each:
        batched = {one: paths for one, paths in access.reducers.items() if reductions.is_batched(one)}
        loop = lower_loop(builder, item, n, system_access, access.scratch, batched)
        view = replace(view, loop=loop, parameters=(*view.parameters, (f"{n.row} ", "row")))
        includes += queries.headers(item.each)
    if item.scope:
        includes.append(names.header(item.scope.state))
    if item.exclusive:
        includes.append(names.module_header(item.module))
    _add(builder, item.name, by, includes + contexts.headers(builder, entries), view)
    builder.declared.append(tables.declaration("weft_system", n.system, item.doc))


def _add_with_table(
    builder: ModuleBuilder, name: str, by: Owner, entries: list[Entry], view: BodyView, *includes: str
) -> None:
    """Adds the header of a condition or a hook, whose table is a weft_body and nothing more."""
    access = AccessTable(builder, view.n.stem, view.n.ctx)
    access.add(entries)
    table = tables.define(
        "weft_body", view.n.body, _body_table(view.n, tables.label(name, builder.module), access, view.kind)
    )
    _add(
        builder,
        name,
        by,
        [*includes, *contexts.headers(builder, entries)],
        replace(view, definitions=(*access.definitions, table)),
    )


def condition(builder: ModuleBuilder, item: model.Condition) -> None:
    by = names.owner(item)
    n = builder.claims.symbols(item, names.stem(item), by, "ctx entry body")
    own = contexts.access_entries(item.access, item.module, lambda query: names.stem(item, query.name))
    entries = [*contexts.common_entries(item.access), *own]
    when = "Decides whether a system runs. Several threads may call it at once, and it must change nothing."
    view = _with_context(builder, n, "test", item.doc, when, entries)
    _add_with_table(builder, item.name, by, entries, replace(view, returns="bool", result="true"))
    builder.declared.append(tables.declaration("weft_body", n.body, item.doc))


def hook(builder: ModuleBuilder, item: model.Hook) -> None:
    name, of = names.hook_name(item), item.owner
    by = Owner(f"'{item.kind}' hook of {names.owner(of).title}", item.place)
    n = builder.claims.symbols(item, names.prefixed(builder.module, name), by, "ctx entry body")
    writable = item.writes_value
    own = contexts.access_entries(item.access, builder.module, names.stem)
    entries = [*contexts.common_entries(item.access, [of] if writable else []), *own]
    when = "Runs during the change, one call at a time. What it queues applies afterwards."
    includes = [names.header(of)]
    if item.around_load:
        entries.append(Entry(("world",), "const weft_world *", "WORLD"))
        includes.append(names.module_header(builder.module))
        when = _AROUND_LOAD[item.kind]
    view = _with_context(builder, n, "hook", item.doc, when, entries)
    wanted = {"entity": isinstance(of, model.Component), "source": item.kind == "clone", "value": bool(of.fields)}
    value_type = f"{'' if writable else 'const '}{names.stem(of)} *"
    given = [name for name, want in wanted.items() if want]
    view = replace(
        view,
        parameters=(*view.parameters, *((value_type if one == "value" else "weft_entity ", one) for one in given)),
        arguments=tuple(given),
        unused=tuple(one for one in wanted if one not in given),
    )
    _add_with_table(builder, name, by, entries, view, *includes)
    builder.private.append(tables.declaration("weft_body", n.body))


def param(builder: ModuleBuilder, item: model.Param) -> None:
    by = names.owner(item)
    n = builder.claims.symbols(
        item, names.stem(item), by, "param computation" if item.computed else "param", itself=False
    )
    if item.local:
        _declare_local(builder, item)
    entries = contexts.param_entries(item)
    computed, includes = data.fields(builder, item, item.computed)
    extra = [(field.name, data.field_owner(item, field)) for field in item.computed]
    struct = contexts.struct(
        builder, n.param, item.doc or "A member of the context of each body that uses it.", entries, extra
    )
    iterated = contexts.iterated_queries(builder, entries, n.param)
    view = ParamView(
        replace(struct, members=(*struct.members, *computed)), tuple(q.n.handle for q in iterated), iterated
    )
    if item.computed:
        view = replace(view, definitions=(tables.declaration("weft_computation", n.computation),))
        _computation(builder, item, n)
    builder.add_public(names.header(item), by, "param.h", includes + contexts.headers(builder, entries), view)


def _computation(builder: ModuleBuilder, item: model.Param, of: Symbols) -> None:
    by = Owner(f"function of param '{item.name}'", item.place)
    n = builder.claims.symbols("computation", names.stem(item, "compute"), by, "entry")
    n.param = of.param
    defaults = tables.record_value(item.computed, item.module, [field.default for field in item.computed])
    when = "Fills in the computed members before each run of a body that uses the param, on any thread."
    view = BodyView(
        n=n,
        kind="compute",
        doc=comment(item.doc),
        returns="void",
        parameters=((f"{of.param} *", "param"),),
        advice=_advice(item.doc, when),
        computed=tuple(field.name for field in item.computed),
        has_view=contexts.has_kind(contexts.param_entries(item), "VIEW"),
        has_schedule=contexts.has_kind(contexts.param_entries(item), "SCHEDULE"),
        initial=initializer(defaults, column=len(of.param) + 30, indent=4),
        definitions=(tables.define("weft_computation", of.computation, members(compute=n.entry)),),
    )
    _add(builder, f"{item.name}_compute", by, ["<math.h>", names.header(item)], view)


def command(builder: ModuleBuilder, item: model.Command) -> None:
    by = Owner(f"function of command '{item.name}'", item.place)
    n = builder.claims.required(names.stem(item, "apply"), by, "entry")
    builder.claims.required(names.stem(item), by, "apply")
    n.value = names.stem(item)
    when = (
        "Runs at the commit, in the order of the queue and alone, so it may change the world at once.\n"
        "Any status but WEFT_OK counts the command as ignored, except that WEFT_NO_MEMORY is passed on."
    )
    value = ((f"const {n.value} *", "command"),) if item.fields else ()
    table = members(label=tables.label_of(item), type=f"&{names.stem(item, 'type')}", entry=n.entry)
    view = BodyView(
        n=n,
        kind="command",
        doc=comment(item.doc),
        returns="weft_status",
        parameters=(("weft_world *", "world"), *value),
        advice=_advice(item.doc, when),
        result="WEFT_OK",
        initial=names.stem(item, "initial") if item.fields else "",
        definitions=(tables.define("weft_custom_command", names.table(item), table),),
    )
    _add(builder, f"{item.name}_apply", by, [names.module_header(item.module)], view)


def host(builder: ModuleBuilder, item: model.Host) -> str:
    """The host is a body with a context and no function. Returns the address of its table."""
    by = names.owner(item)
    n = builder.claims.required(names.stem(item), by, "ctx body")
    builder.claims.required(item.module.name, by, item.name)
    queued = contexts.access_entries(item.access, item.module, names.stem)
    entries = [Entry(("entities",), "weft_entities ", "ENTITIES"), *queued]
    struct = contexts.struct(builder, n.ctx, item.doc or "All that the host may queue.", entries)
    includes = contexts.headers(builder, entries)
    builder.add_public(names.header(item), by, "host.h", includes, TypeView(n, "", struct), required=True)
    access = AccessTable(builder, n.stem, n.ctx)
    access.add(entries)
    builder.tables.append(tables.define("weft_body", n.body, _body_table(n, tables.label_of(item), access, "")))
    return f"&{n.body}"


def module_hook(builder: ModuleBuilder, kind: str) -> str:
    """Returns the function that the module's table points to."""
    module = builder.module
    by = Owner(f"'{kind}' hook of project '{module.name}'", module.place)
    n = builder.claims.symbols("module hook", names.prefixed(module, "on", kind), by, "entry")
    if kind == "build":
        returns, result, when = "weft_status", "WEFT_OK", "is made, after the hooks of imported modules"
    else:
        returns, result, when = "void", "", "is destroyed, before the hooks of imported modules"
    advice = comment(f"Runs when a world {when}.")
    view = BodyView(n, kind, "", returns, (("weft_world *", "world"),), advice, result)
    _add(builder, f"on_{kind}", by, [names.module_header(module)], view)
    builder.private.append(Definition(f"{returns} {n.entry}(weft_world *world);"))
    return str(n.entry)
