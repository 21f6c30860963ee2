"""Lowers declared access to a context: one struct member, and one line of an access table, per thing declared."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from weft import model
from weft.diagnostics import Diagnostics, Note
from weft.lower import names, queries, reductions, released, tables
from weft.lower.builder import ModuleBuilder
from weft.lower.literals import Braces, comment, members
from weft.lower.names import Owner
from weft.lower.views import Definition, Member, QueryView, Struct
from weft.model import Access, Declaration, Module, Query
from weft.plan.access import with_params

_PLAIN_COMMANDS = "create clone spawn_template destroy clear activate rename reparent clear_world trim call exit"
_MOST_LINES = 65535  # params that use params can multiply without end
_SPAN = "weft_entity_span "


@dataclass(frozen=True)
class Entry:
    """One member of a context."""

    path: tuple[str, ...]
    c_type: str  # ready to be joined to the name
    kind: str  # a weft_access_kind, or a whole weft_command or weft_event_kind less its "WEFT_"; "" for a param
    target: Declaration | None = None
    outer: bool = False
    reduction: model.Reduction | None = None  # its target is then the component or resource
    hold: bool = False  # for events that are read
    consumes: bool = False


def _grouped(home: Module, group: str, *lists: tuple[Sequence[Declaration], str, str]) -> Iterator[Entry]:
    """Each list has its targets, their kind of access, and their type with `{}` for the target's C name."""
    member = names.member_names((item for items, _, _ in lists for item in items), home)
    for items, kind, c_type in lists:
        for item in items:
            yield Entry((*group.split("."), member[item]), c_type.format(names.stem(item)), kind, item)


def _only(items: Iterable[Declaration], kind: type) -> list[Declaration]:
    return [item for item in items if isinstance(item, kind)]


def _event_entries(events: model.Events, home: Module) -> Iterator[Entry]:
    for entry in _grouped(home, "events", (events.read, "EVENTS_DECLARED", "{}_span ")):
        yield replace(entry, consumes=entry.target in events.consume)
    for name, wanted in (("created", events.created), ("destroyed", events.destroyed)):
        if wanted:
            yield Entry(("events", name), _SPAN, f"EVENTS_{name.upper()}")
    yield from _grouped(home, "events.added", (events.added, "EVENTS_ADDED", _SPAN))
    yield from _grouped(
        home,
        "events.removed",
        (_only(events.removed, model.Component), "EVENTS_REMOVED", _SPAN),
        (_only(events.removed, model.Resource), "EVENTS_RESOURCE_REMOVED", _SPAN),
    )
    yield from _grouped(home, "events.inserted", (events.inserted, "EVENTS_INSERTED", _SPAN))
    yield from _grouped(home, "emit", (events.emit, "EMIT", "{}_emit_handle "))


def _command_entries(commands: model.Commands, home: Module) -> Iterator[Entry]:
    for group in ("spawn", "spawn_late", "acquire", "release", "insert", "enable"):
        kind = "COMMAND_INSERT_RESOURCE" if group == "insert" else f"COMMAND_{group.upper()}"
        yield from _grouped(home, group, (getattr(commands, group), kind, f"{{}}_{group}_handle "))
    suffixes = ((model.Component, ""), (model.Prefab, "_PREFAB"), (model.Resource, "_RESOURCE"))
    for group, items in (("add", commands.add), ("remove", commands.remove)):
        lists = (
            (_only(items, kind), f"COMMAND_{group.upper()}{suffix}", f"{{}}_{group}_handle ")
            for kind, suffix in suffixes
        )
        yield from _grouped(home, group, *lists)
    yield from _grouped(home, "enter", (commands.enter, "COMMAND_ENTER", "{}_enter_handle "))
    yield from _grouped(home, "scope", (commands.scope, "COMMAND_ADD", "{}_scope_handle "))
    yield from _grouped(home, "clear_events", (commands.clear_events, "COMMAND_CLEAR_EVENTS", "{}_clear_handle "))
    yield from _grouped(home, "run", (commands.run, "COMMAND_CUSTOM", "{}_run_handle "))
    for name in _PLAIN_COMMANDS.split():
        if getattr(commands, name):
            yield Entry((name,), f"weft_{name}_handle ", f"COMMAND_{name.upper()}")


def _reduction_entries(items: Sequence[model.Reduction], home: Module) -> Iterator[Entry]:
    for item in items:
        member = names.member_names((other.owner for other in items if other.operator == item.operator), home)
        path = (item.operator, member[item.owner], *(field.name for field in item.path))
        yield Entry(path, f"{reductions.stem(item)}_handle ", "REDUCE", item.owner, reduction=item)


def tracking(query: Query) -> list[Entry]:
    sides = ("entered", "left") if query.track else ()
    return [Entry((side, names.member_name(query)), _SPAN, side.upper(), query) for side in sides]


def access_entries(access: Access, home: Module, query_stem: Callable[[Query], str]) -> Iterator[Entry]:
    written, read = (
        (access.resources_write, "WRITE_RESOURCE", "{} *"),
        (access.resources_read, "READ_RESOURCE", "const {} *"),
    )
    yield from _grouped(home, "res", written, read)
    for query in access.queries:
        yield Entry(("queries", names.member_name(query)), f"{query_stem(query)}_handle ", "QUERY", query)
        yield from tracking(query)
    yield from _grouped(home, "lookup", (access.lookups_write + access.lookups_read, "LOOKUP", "{}_lookup_handle "))
    yield from _grouped(home, "store", (access.lookups_write, "STORE", "{}_store_handle "))
    yield from _grouped(home, "index", (access.indexes, "INDEX", "{}_index_handle "))
    yield from _grouped(home, "state", (access.states, "STATE", "{} "))
    for entry in _event_entries(access.events, home):
        yield replace(entry, hold=access.events.hold and entry.kind != "EMIT")
    yield from _command_entries(access.commands, home)
    yield from _reduction_entries(access.reductions, home)
    if access.scratch:
        yield Entry(("scratch",), "weft_scratch ", "SCRATCH")
    if access.tasks:
        yield Entry(("tasks",), "weft_tasks ", "TASKS")
    if access.view:
        yield Entry(("view",), "weft_view *", "VIEW")
    if access.current_schedule:
        yield Entry(("current_schedule",), "const weft_schedule *", "SCHEDULE")
    for param, member in names.member_names(access.use, home).items():
        yield Entry((member,), f"{names.stem(param, 'param')} ", "", param)


def local_struct(item: model.System | model.Param) -> model.Struct:
    doc = f"What {item.name} keeps between runs."
    return model.Struct(f"{item.name}_local", item.module, doc, item.place, item.local, None, ())


def local_entry(local: model.Struct) -> Entry:
    return Entry(("local",), f"{names.stem(local)} *", "LOCAL", local)


def _writes_growable(access: Access) -> bool:
    for part in with_params(access):
        written = (component for query in part.queries for component in query.write + query.optional_write)
        if any(map(tables.owns, (*written, *part.resources_write, *part.lookups_write))):
            return True
    return any(tables.owns(local_struct(param)) for param in access.params() if param.local)


def common_entries(access: Access, also_written: Iterable[model.Record] = ()) -> list[Entry]:
    found = [Entry(("time",), "weft_time ", "TIME"), Entry(("entities",), "weft_entities ", "ENTITIES")]
    if _writes_growable(access) or any(map(tables.owns, also_written)):
        found.append(Entry(("heap",), "weft_heap ", "HEAP"))
    return found


def outer_entries(main: Access, home: Module, query_stem: Callable[[Query], str]) -> list[Entry]:
    found = [Entry(("entities",), "weft_entities ", "ENTITIES"), *access_entries(main, home, query_stem)]
    return [replace(entry, path=("main", *entry.path), outer=True) for entry in found]


def param_entries(param: model.Param) -> list[Entry]:
    own = access_entries(param.access, param.module, lambda query: names.stem(param, query.name))
    kept = [local_struct(param)] if param.local else []
    return [*common_entries(param.access, kept), *map(local_entry, kept), *own]


def has_kind(entries: Iterable[Entry], kind: str) -> bool:
    """Whether a context has a member of some kind, in a param or not."""
    return any(
        has_kind(param_entries(entry.target), kind) if isinstance(entry.target, model.Param) else entry.kind == kind
        for entry in entries
    )


def refuse_huge_contexts(schema: model.Schema, diagnostics: Diagnostics) -> None:
    """A param is spelt out once for each route to it, so a few that use one another can make millions of lines."""
    sizes: dict[Declaration | None, int] = {}
    users: tuple[model.Param | model.System, ...] = (*schema.params, *schema.systems)
    always = 8  # room for the lines that are not declared in an `Access`: time, a local, a computation and so on
    for item in users:
        inner = [sizes.get(entry.target, 1) for entry in access_entries(item.access, item.module, names.stem)]
        sizes[item] = always + sum(inner)
        if sizes[item] > _MOST_LINES >= max(inner, default=0):
            text = f"the context of {names.owner(item).title} would have more than {_MOST_LINES} members"
            diagnostics.error(item.place, text, Note("a param counts once for each route by which it is used"))


def _owner(entry: Entry) -> Owner | None:
    """Returns None for a member that Weft names, and not the schema."""
    return names.owner(entry.target) if entry.target and entry.kind != "LOCAL" else None


def _spelt_type(builder: ModuleBuilder, entry: Entry) -> str:
    """A type that is newer than the first release may have had to give way to a name of the schema's."""
    if entry.reduction or entry.kind == "COMMAND_SPAWN_LATE":
        by = reductions.owner(entry.reduction) if entry.reduction else _owner(entry)
        assert by is not None
        return builder.claims.new_name(entry.c_type.rstrip(), by) + " "
    return entry.c_type


def struct(
    builder: ModuleBuilder, name: str, doc: str, entries: Sequence[Entry], extra: Sequence[tuple[str, Owner]] = ()
) -> Struct:
    """`extra` names further members that the caller will add."""

    def nest(inside: Sequence[Entry], depth: int) -> tuple[Member, ...]:
        groups: dict[tuple[str, int], list[Entry]] = {}
        for index, entry in enumerate(inside):
            groups.setdefault((entry.path[depth], index if len(entry.path) == depth + 1 else -1), []).append(entry)
        owners = [(key, _owner(group[0]) if index >= 0 else None) for (key, index), group in groups.items()]
        path = inside[0].path[:depth]
        wanted = [*owners, *(() if depth else extra)]
        spelt = builder.claims.members(".".join((name, *path)), wanted, released.context_members(path))
        return tuple(
            Member(_spelt_type(builder, group[0]) + key) if index >= 0 else Member(key, members=nest(group, depth + 1))
            for key, ((_, index), group) in zip(spelt, groups.items())
        )

    return Struct(name, comment(doc), nest(entries, 0))


def _spelt_path(builder: ModuleBuilder, struct_name: str, entry: Entry) -> tuple[str, ...]:
    """An entry's path as `struct` spelt it. Only its last member can be named by the schema."""
    spelt = [
        builder.claims.own_member(".".join((struct_name, *entry.path[:depth])), member)
        for depth, member in enumerate(entry.path)
    ]
    if _owner(entry):
        spelt[-1] = entry.path[-1]
    return tuple(spelt)


def iterated_queries(builder: ModuleBuilder, entries: Iterable[Entry], source_type: str) -> tuple[QueryView, ...]:
    source = f"const {source_type} *source"
    return tuple(
        queries.iterated(
            builder, e.target, e.c_type.removesuffix("_handle "), source, f"source->{'.'.join(e.path)}.state"
        )
        for e in entries
        if e.kind == "QUERY" and isinstance(e.target, Query)
    )


def headers(builder: ModuleBuilder, entries: Iterable[Entry]) -> list[str]:
    found = []
    for entry in entries:
        if isinstance(entry.target, Query):
            found += [*queries.headers(entry.target), *(["weft/adapters.h"] if entry.kind == "QUERY" else [])]
        elif entry.reduction:
            found.append(reductions.header(builder, entry.reduction))
        elif entry.target:
            found.append(names.header(entry.target))
    return found


def _kind_members(kind: str) -> dict[str, str]:
    """The members of a weft_access that say what kind of line it is."""
    family = kind.partition("_")[0]
    if family in ("COMMAND", "EVENTS"):
        return {"kind": f"WEFT_ACCESS_{family}", family.lower(): f"WEFT_{kind}"}
    return {"kind": f"WEFT_ACCESS_{kind}"}


class AccessTable:
    """The access table of one body. Each of its queries, and of its params' queries, gets a table of its own."""

    def __init__(self, builder: ModuleBuilder, stem: str, context: str, reached: Collection[model.Record] = ()) -> None:
        """`reached` holds the components and resources whose values the body reads or writes."""
        self._builder = builder
        self._stem = stem
        self._context = context
        self._reached = reached
        self._reductions: dict[model.Reduction, str] = {}
        self.reducers: dict[model.Reduction, list[str]] = {}  # the paths to each one's reducer in the context
        self.scratch = ""  # a path to its scratch memory in the context, if it has any
        self._queries: dict[tuple[tuple[str, ...], Query], str] = {}
        self.lines: list[Braces] = []
        self.definitions: list[Definition] = []

    def query(self, query: Query, within: tuple[str, ...] = ()) -> str:
        if (within, query) not in self._queries:
            stem = "_".join((self._stem, *within, query.name))
            c_name = self._builder.claims.symbols("query table", stem, names.owner(query), "query", itself=False).query
            self._queries[within, query] = c_name
            self.definitions.append(queries.table(query, c_name, ".".join((*within, query.name)), static=True))
        return f"&{self._queries[within, query]}"

    def _add_reduction(self, item: model.Reduction, member: str) -> None:
        """One into a component also has a store, which finds the values and tells the runtime of the writes."""
        if item not in self._reductions:
            name = "_".join((self._stem, *reductions.words(item), str(len(self._reductions))))
            self._reductions[item] = c_name = self._builder.claims.new_name(f"weft_{name}", reductions.owner(item))
            table = reductions.table(self._builder, item, observed=item.owner in self._reached)
            self.definitions.append(tables.define("weft_reduction", c_name, table, static=True))
        self.reducers.setdefault(item, []).append(f"{member}.reducer")
        parts = [("STORE", "accessor", names.table(item.owner))] if isinstance(item.owner, model.Component) else []
        for kind, part, target in (*parts, ("REDUCE", "reducer", self._reductions[item])):
            offset = f"offsetof({self._context}, {member}.{part})"
            self.lines.append(members(**_kind_members(kind), offset=offset, target=f"&{target}"))

    def add(self, entries: Iterable[Entry], within: tuple[str, ...] = (), param_type: str = "") -> None:
        """The entries of a param come with its path in the context, and the name of its struct."""
        for entry in entries:
            path = within + _spelt_path(self._builder, param_type or self._context, entry)
            kind, target = entry.kind, entry.target
            if entry.reduction:
                self._add_reduction(entry.reduction, ".".join(path))
                continue
            if kind == "SCRATCH":
                self.scratch = ".".join(path)
            if isinstance(target, model.Param):
                self.add(param_entries(target), path, names.stem(target, "param"))
                if not target.computed:
                    continue
                kind = "COMPUTED"
            if isinstance(target, Query):
                address: str | None = self.query(target, ("main",) if entry.outer else within)
            else:
                address = tables.address(target, as_state=True) if target else None
            offset = f"offsetof({self._context}, {'.'.join(path)})"
            part = f'"{".".join(within)}"' if kind == "LOCAL" and within else None
            flags = {"hold": entry.hold, "consumes": entry.consumes, "outer": entry.outer}
            self.lines.append(members(**_kind_members(kind), offset=offset, target=address, **flags, part=part))
