"""Builds queries, and the access that systems, params, conditions and hooks declare."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, cast

from weft import model
from weft.check.fields import Fields
from weft.check.orders import Orders
from weft.check.reductions import Reductions
from weft.check.scope import D, Header, Scope, Symbol
from weft.diagnostics import Note
from weft.language import COMMANDS
from weft.load.nodes import Text
from weft.model import Access, Component, Event, Pool, Prefab, Query, Resource
from weft.parse import Block
from weft.shapes import Flag

_CHANGE_FILTERS = ("added", "changed", "any_changed")

# For each key of a query: how a message says it, and what it asks of the component's presence.
_TERMS = {
    "write": ("writes", "present"),
    "read": ("reads", "present"),
    "optional_write": ("may write", "either"),
    "optional": ("may read", "either"),
    "with": ("asks for", "present"),
    "without": ("excludes", "absent"),
    **dict.fromkeys(_CHANGE_FILTERS, ("watches", "present")),
}

Terms = dict[str, dict[Any, Text]]  # by key: each component, prefab or pool, and where it was named


class Accesses:
    """Builds declared access. In every method, `owner` is the declaration whose text is being read."""

    def __init__(self, scope: Scope, fields: Fields, reductions: Reductions, orders: Orders) -> None:
        self._scope = scope
        self._fields = fields
        self._reductions = reductions
        self._orders = orders
        self._diagnostics = scope.diagnostics

    def top_query(self, symbol: Symbol) -> Query | None:
        return self.query(symbol.name, symbol.body, symbol)

    def param(self, symbol: Symbol) -> model.Param:
        computed = self._fields.read(symbol.body, "computed", symbol.module) or ()
        self._fields.refuse_growable(computed, str(symbol))
        local = self._fields.read(symbol.body, "local", symbol.module) or ()
        return model.Param(**symbol.header, access=self.access(symbol.body, symbol), local=local, computed=computed)

    def condition(self, symbol: Symbol) -> model.Condition:
        return model.Condition(**symbol.header, access=self.access(symbol.body, symbol, read_only=True))

    def hooks(self, owner: Symbol) -> list[model.Hook]:
        record = cast("Component | Resource", owner.value)
        entries = owner.body.table("hooks")
        hooks = [model.Hook(record, kind.value, b.doc, kind.place, self.access(b, owner)) for kind, b in entries]
        for hook, (_, body) in zip(hooks, entries):
            self._check_hook_aliasing(hook)
            self._check_hook_changes(hook, body)
        return hooks

    def _check_hook_changes(self, hook: model.Hook, body: Block) -> None:
        if hook.around_load:
            for key in (key for key in ("commands", "events") if key in body):
                text = f"the '{hook.kind}' hook cannot have '{key}', since a restore must give exactly the stored state"
                self._diagnostics.error(body.places[key], text, Note("keep what it builds in transient fields"))
        elif place := body.block("commands").places.get("enter"):
            fix = Note("emit an event, and enter the state from a system that reads it")
            self._diagnostics.error(place, "a hook runs in the middle of a change, so it cannot enter a state", fix)

    def _check_hook_aliasing(self, hook: model.Hook) -> None:
        """The hook of a `layout: fields` component gets a copy of the value, which a lookup would bypass."""
        owner, access = hook.owner, hook.access
        reached = access.lookups_write + (access.lookups_read if hook.writes_value else ())
        if isinstance(owner, Component) and owner.layout == "fields" and owner in reached:
            self._diagnostics.error(
                hook.place,
                f"the '{hook.kind}' hook of '{owner.name}' reaches it both as its value and through a lookup",
                Note("with 'layout: fields' the value is a copy, so one would undo or miss the other's writes"),
                Note(f"drop the lookup, or give '{owner.name}' 'layout: struct'", owner.place),
            )

    def access(self, body: Block, owner: Symbol, read_only: bool = False) -> Access:
        queries = []
        for name, entry in body.table("queries"):
            query = self.query(name, entry, owner)
            if query and read_only and query.source and (query.write or query.optional_write):
                self._diagnostics.error(entry.place, f"{owner} only reads here, but '{query.source.name}' writes")
            queries += [query] if query else []
        resources, lookups = body.block("resources"), body.block("lookups")
        written = self._all(resources, "write", owner, "writes", Resource)
        stored = self._all(lookups, "write", owner, "writes", Component)
        for component, name in stored.items():
            if component.is_tag:
                fix = Note("list it under 'read' to test for it; 'commands' can add and remove it")
                self._diagnostics.error(name.place, f"{name} is a tag, which has no value to write", fix)
        return Access(
            queries=tuple(queries),
            resources_read=tuple(r for r in self._all(resources, "read", owner, "reads", Resource) if r not in written),
            resources_write=tuple(written),
            lookups_read=tuple(c for c in self._all(lookups, "read", owner, "looks up", Component) if c not in stored),
            lookups_write=tuple(stored),
            indexes=tuple(self._all(body, "indexes", owner, "searches", model.Index)),
            states=tuple(self._all(body, "states", owner, "reads", model.State)),
            events=self._events(body.block("events"), owner),
            commands=self._commands(body.block("commands"), owner),
            reductions=self._reductions.read(body.block("reduce"), owner),
            scratch=body.flag("scratch"),
            tasks=body.flag("tasks"),
            view=body.flag("view"),
            current_schedule=body.flag("current_schedule"),
            use=tuple(self._all(body, "use", owner, "uses", model.Param)),
        )

    def query(self, name: Text, body: Block, owner: Symbol, reads: dict[Component, Text] | None = None) -> Query | None:
        """`reads` stands in for the key `read`, in a declaration that implies it."""
        header = Header(name=name.value, module=owner.module, doc=body.doc, place=name.place)
        if isinstance(body.short, Text):
            source = self._scope.find(body.short, owner.module, f"{owner} walks", Query, what="a top-level query")
            return source and replace(source, name=name.value, module=owner.module, place=name.place, source=source)
        error_count = self._scope.error_count
        terms: Terms = {}
        for key, (verb, _) in _TERMS.items():
            kinds = (Component, Prefab, Pool) if key in ("with", "without") else (Component,)
            terms[key] = self._all(body, key, owner, verb, *kinds)
        terms["read"] = reads or terms["read"]
        self._check_terms(terms)
        if self._scope.error_count == error_count:
            self._check_options(body, terms)

        def components(key: str, *unless: str) -> tuple[Component, ...]:
            return tuple(c for c in terms[key] if isinstance(c, Component) and not any(c in terms[k] for k in unless))

        implied = [c for key in ("with", *_CHANGE_FILTERS) for c in components(key, "read", "write")]
        return Query(
            **header,
            read=components("read", "write"),
            write=components("write"),
            optional=components("optional", "optional_write"),
            optional_write=components("optional_write"),
            with_=tuple(dict.fromkeys(implied)),
            without=components("without"),
            with_origins=tuple(term for term in terms["with"] if not isinstance(term, Component)),
            without_origins=tuple(term for term in terms["without"] if not isinstance(term, Component)),
            added=components("added"),
            changed=components("changed"),
            any_changed=components("any_changed"),
            track=body.flag("track"),
            entities=body.choice("entities", "active"),
            components=body.choice("components", "enabled"),
            parents_first="order" in body,
            derived=body.choice("prefabs", "") == "derived",
            order_by=self._orders.read(body, owner, {*terms["read"], *terms["write"]}),
        )

    def _check_terms(self, terms: Terms) -> None:
        first: dict[object, str] = {}
        origins: dict[type, Text] = {}
        for key, named in terms.items():
            for term, name in named.items():
                other = first.setdefault(term, key)
                if _TERMS[other][1] != _TERMS[key][1]:
                    also = Note("keep one of the two", terms[other][term].place)
                    self._diagnostics.error(name.place, f"{name} cannot be under both '{other}' and '{key}'", also)
                if not isinstance(term, Component):
                    if key == "with" and origins.setdefault(type(term), name) is not name:
                        self._diagnostics.error(name.place, f"no entity is from both {origins[type(term)]} and {name}")
                elif term.is_tag and key in ("read", "write", "optional_write", "changed", "any_changed"):
                    better = {"read": "with", "write": "with", "optional_write": "optional"}.get(key, "added")
                    fix = Note(f"list it under '{better}'")
                    self._diagnostics.error(name.place, f"{name} is a tag, which has no value for '{key}'", fix)

    def _check_options(self, body: Block, terms: Terms) -> None:
        filters = [key for key in _CHANGE_FILTERS if terms[key]]
        if body.flag("track") and filters:
            fix = Note("use two queries")
            self._diagnostics.error(body.places["track"], f"'track' cannot be combined with '{filters[0]}'", fix)
        if "prefabs" in body and not any(isinstance(term, Prefab) for term in (*terms["with"], *terms["without"])):
            fix = Note("name a prefab under 'with' or 'without'")
            self._diagnostics.error(body.places["prefabs"], "this query names no prefab", fix)
        for base, name in terms["without"].items() if body.choice("prefabs", "") == "derived" else ():
            for wanted in terms["with"]:
                prefab = wanted.prefab if isinstance(wanted, Pool) else wanted
                if isinstance(prefab, Prefab) and base in prefab.bases:
                    text = f"nothing can match this query, because '{prefab.name}' extends {name}"
                    self._diagnostics.error(name.place, text, Note("remove it from 'without'"))
        toggled = any(isinstance(term, Component) and term.toggle for named in terms.values() for term in named)
        if body.choice("components", "") == "disabled" and not toggled:
            fix = Note("only a component with 'toggle: true' can be disabled")
            self._diagnostics.error(body.places["components"], "this query names no toggled component", fix)

    def _events(self, body: Block, owner: Symbol) -> model.Events:
        if body.flag("hold") and set(body.values) <= {"hold", "emit"}:
            fix = Note("list the events to keep under 'read', beside it")
            self._diagnostics.error(body.places["hold"], f"{owner} reads no events here, so it has none to hold", fix)
        consumed = self._all(body, "consume", owner, "consumes", Event)
        return model.Events(
            read=tuple(self._all(body, "read", owner, "reads", Event) | consumed),
            consume=tuple(consumed),
            emit=tuple(self._all(body, "emit", owner, "emits", Event)),
            created=body.flag("created"),
            destroyed=body.flag("destroyed"),
            added=tuple(self._all(body, "added", owner, "watches", Component)),
            removed=self._removable(self._all(body, "removed", owner, "watches", Component, Resource)),
            inserted=self._removable(self._all(body, "inserted", owner, "watches", Resource)),
            hold=body.flag("hold"),
        )

    def _commands(self, body: Block, owner: Symbol) -> model.Commands:
        toggled = self._all(body, "enable", owner, "enables", Component)
        for component, name in toggled.items():
            if not component.toggle:
                fix = Note("add 'toggle: true' to it", component.place)
                self._diagnostics.error(name.place, f"the component {name} cannot be enabled or disabled", fix)
        return model.Commands(
            spawn=tuple(self._all(body, "spawn", owner, "spawns", Prefab)),
            spawn_late=tuple(self._all(body, "spawn_late", owner, "spawns", Prefab)),
            add=tuple(cast(Any, self._all(body, "add", owner, "adds", Component, Prefab))),
            remove=self._removable(self._all(body, "remove", owner, "removes", Component, Prefab, Resource)),
            insert=tuple(self._all(body, "insert", owner, "inserts", Resource)),
            enable=tuple(toggled),
            acquire=tuple(self._all(body, "acquire", owner, "acquires from", Pool)),
            release=tuple(self._all(body, "release", owner, "releases to", Pool)),
            enter=tuple(self._all(body, "enter", owner, "enters", model.State)),
            scope=tuple(self._all(body, "scope", owner, "scopes entities to", model.State)),
            clear_events=tuple(self._all(body, "clear_events", owner, "clears", Event)),
            run=tuple(self._all(body, "run", owner, "runs", model.Command)),
            **{name: body.flag(name) for name, key in COMMANDS.keys.items() if isinstance(key.shape, Flag)},
        )

    def _removable(self, named: dict[D, Text]) -> tuple[Any, ...]:
        """Checks things that are inserted or removed. A resource among them must be optional."""
        for found, name in named.items():
            if isinstance(found, Resource):
                self.require_optional(found, name)
        return tuple(named)

    def require_optional(self, resource: Resource, name: Text) -> None:
        if not resource.optional:
            fix = Note("add 'optional: true' to it, if it should come and go", resource.place)
            self._diagnostics.error(name.place, f"the resource {name} is always present", fix)

    def _all(self, body: Block, key: str, owner: Symbol, verb: str, *kinds: type[D]) -> dict[D, Text]:
        return self._scope.find_all(body.texts(key), owner.module, f"{owner} {verb}", *kinds) if key in body else {}
