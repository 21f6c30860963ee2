"""Builds schedules, sets, sub-apps and systems, and the order that they state among themselves."""

from __future__ import annotations

import math
from typing import Literal, cast

from weft import model
from weft.check.access import Accesses
from weft.check.fields import Fields
from weft.check.numbers import Numbers, integer_range
from weft.check.phases import PHASES, find_phases, is_placed_by_order, named_schedules
from weft.check.reductions import check_reductions
from weft.check.run_conditions import RunConditions
from weft.check.scope import Scope, Symbol
from weft.check.states import States
from weft.diagnostics import Note, Place
from weft.load.nodes import Text
from weft.model import BUILTIN_SCHEDULES, SCALARS, Component, Order, Schedule, SubApp, System, SystemSet

_ORDER_KEYS: tuple[Literal["before", "after"], ...] = ("before", "after")


class Systems:
    def __init__(
        self,
        scope: Scope,
        numbers: Numbers,
        fields: Fields,
        accesses: Accesses,
        run_conditions: RunConditions,
        states: States,
    ) -> None:
        self._scope = scope
        self._numbers = numbers
        self._fields = fields
        self._accesses = accesses
        self._run_conditions = run_conditions
        self._states = states
        self._phases = find_phases(scope)
        self._diagnostics = scope.diagnostics

    def schedule(self, symbol: Symbol) -> Schedule | None:
        body, name = symbol.body, symbol.name.value
        builtin, manual = name in BUILTIN_SCHEDULES, body.flag("manual")
        executor: model.Executor = body.choice("executor", "caller" if name == "main" else "parallel")
        if name == "main" and executor != "caller":
            self._diagnostics.error(body.places["executor"], "the schedule 'main' always runs on the calling thread")
        stray = [key for key in ("phase", "before", "after") if key in body] if manual else []
        if stray:
            self._diagnostics.error(body.places[stray[0]], f"{symbol} is manual, so it cannot have '{stray[0]}'")
            return None
        if is_placed_by_order(symbol) and not (body.texts("before") or body.texts("after")):
            fix = Note("give it a 'phase' (startup, pre, fixed, update, post or cleanup), or 'manual: true'")
            self._diagnostics.error(symbol.name.place, f"{symbol} does not say when it runs", fix)
            return None
        if is_placed_by_order(symbol) and symbol not in self._phases:
            if all(len(named_schedules(self._scope, symbol, key)) == len(body.texts(key)) for key in _ORDER_KEYS):
                fix = Note("give it a 'phase', or put it 'before' or 'after' a schedule that has one, such as 'update'")
                self._diagnostics.error(symbol.name.place, f"{symbol} names no schedule that has a phase", fix)
            return None
        phase = self._phases.get(symbol)
        return Schedule(**symbol.header, builtin=builtin, phase=phase, manual=manual, executor=executor)

    def subapp(self, symbol: Symbol) -> SubApp:
        return SubApp(**symbol.header, mode=symbol.body.choice("mode", "blocking"))

    def system_set(self, symbol: Symbol) -> SystemSet:
        sets = self._sets(symbol)
        return SystemSet(
            **symbol.header,
            sets=sets,
            scope=self._states.scope(symbol, sets),
            run_conditions=self._run_conditions.run_conditions(symbol),
            sequence=symbol.body.flag("sequence"),
            enabled=symbol.body.flag("enabled", True),
            was=symbol.was,
        )

    def system(self, symbol: Symbol) -> System | None:
        body, error_count = symbol.body, self._scope.error_count
        parent = self._scope.find_under(symbol, "parent", "is a child of", System)
        app = self._scope.find_under(symbol, "app", "runs in", SubApp)
        triggers = self._states.triggers(symbol, parent)
        schedules = tuple(trigger.schedule for trigger in triggers) or self._schedules(symbol, parent)
        placed = self._scope.error_count == error_count
        each = Text("each", body.places["each"]) if "each" in body else None
        refreshed = self._scope.find_all(body.texts("refreshes"), symbol.module, f"{symbol} refreshes", Component)
        sets = self._sets(symbol)
        system = System(
            **symbol.header,
            each=self._accesses.query(each, body.block("each"), symbol) if each else None,
            access=self._accesses.access(body, symbol),
            local=self._fields.read(body, "local", symbol.module) or (),
            main=self._accesses.access(body.block("main"), symbol, read_only=True) if "main" in body else None,
            schedules=schedules,
            sets=sets,
            priority=self._priority(symbol),
            parent=parent,
            interval=self._interval(symbol),
            enabled=body.flag("enabled", True),
            run_conditions=self._run_conditions.run_conditions(symbol),
            on_change=self._run_conditions.watched(symbol),
            on_enter=self._run_conditions.transition(symbol, "on_enter"),
            on_exit=self._run_conditions.transition(symbol, "on_exit"),
            app=app or (parent.app if parent else None),
            serial=body.flag("serial") or body.flag("main_thread"),
            main_thread=body.flag("main_thread"),
            exclusive=body.flag("exclusive"),
            scope=self._states.scope(symbol, sets),
            state_triggers=triggers,
            refreshes=tuple(refreshed),
            allow_stale=body.flag("allow_stale"),
            was=symbol.was,
        )
        if each and system.exclusive:
            fix = Note("an exclusive system gets the world, and can walk a top-level query in it")
            self._diagnostics.error(each.place, f"{symbol} is exclusive, so it cannot have 'each'", fix)
        self._check_aliasing(system)
        self._check_refresher(system, symbol, refreshed)
        check_reductions(system, self._diagnostics)
        if placed:
            self._check_app(system, symbol)
        return system if placed else None

    def orders(self, symbol: Symbol) -> list[Order]:
        """Reads `before` and `after` once everything is built, since order may be stated in both directions."""
        kinds = (Schedule,) if symbol.kind is Schedule else (System, SystemSet)
        this = cast("System | SystemSet | Schedule | None", symbol.value)
        orders = []
        for key in _ORDER_KEYS:
            named = self._scope.find_all(symbol.body.texts(key), symbol.module, f"{symbol} runs {key}", *kinds)
            for found, name in named.items():
                other = cast("System | SystemSet | Schedule", found)
                if this:
                    refusal = f"{symbol} cannot run {key} {name}"
                    self._check_order(this, other, refusal, name.place)
                    first, then = (this, other) if key == "before" else (other, this)
                    orders.append(Order(first, then, key, name.place))
                    self._check_phases(symbol, orders[-1], refusal)
        return orders

    def _check_order(self, this: model.Declaration, other: model.Declaration, refusal: str, place: Place) -> None:
        if this is other:
            self._diagnostics.error(place, f"{refusal}, which is itself")
        elif isinstance(this, System) and isinstance(other, System):
            if this.app is not other.app:
                self._diagnostics.error(place, f"{refusal}, which runs in another app's world")
            elif set(this.schedules).isdisjoint(other.schedules):
                where = Note(f"it runs in '{other.schedules[0].name}', and schedules have their own order", other.place)
                self._diagnostics.error(place, f"{refusal}, which is not in '{this.schedules[0].name}'", where)

    def _check_phases(self, symbol: Symbol, order: Order, refusal: str) -> None:
        """Schedules of two phases may be ordered, in the direction that their phases already run."""
        first, then = order.first, order.then
        if not (isinstance(first, Schedule) and isinstance(then, Schedule)):
            return
        if first.phase and then.phase and PHASES.index(first.phase) <= PHASES.index(then.phase):
            return
        this, other = (first, then) if order.key == "before" else (then, first)
        notes = []
        if is_placed_by_order(symbol) and other.phase:
            notes = [
                Note(f"its other entries put it there, and '{other.name}' is in '{other.phase}': drop one of them")
            ]
        elif is_placed_by_order(symbol):
            notes = [Note(f"'{other.name}' has no phase to be ordered in: name a schedule that has one")]
        self._diagnostics.error(order.place, f"{refusal}, which is not in the phase '{this.phase}'", *notes)

    def _sets(self, symbol: Symbol) -> tuple[SystemSet, ...]:
        return tuple(self._scope.find_all(symbol.body.texts("sets"), symbol.module, f"{symbol} is in", SystemSet))

    def _schedules(self, symbol: Symbol, parent: System | None) -> tuple[Schedule, ...]:
        names = symbol.body.texts("schedule")
        if not names and "schedule" in symbol.body:
            fix = Note("name one, or leave the key out; a schedule with 'manual: true' runs only when called")
            self._diagnostics.error(symbol.body.places["schedule"], f"{symbol} is in no schedule", fix)
        if parent and not names:
            return parent.schedules
        names = names or [Text("update", symbol.name.place)]
        named = self._scope.find_all(names, symbol.module, f"{symbol} runs in", Schedule)
        for schedule, name in named.items():
            if parent and schedule not in parent.schedules:
                fix = Note("leave 'schedule' out to follow the parent")
                self._diagnostics.error(name.place, f"its parent '{parent.name}' does not run in {name}", fix)
        return tuple(named)

    def _priority(self, symbol: Symbol) -> int:
        text = symbol.body.text("priority")
        if text is None:
            return 0
        return self._numbers.integer(text, *integer_range(SCALARS["i32"]), "'priority'", symbol.module) or 0

    def _interval(self, symbol: Symbol) -> float | None:
        text = symbol.body.text("interval")
        seconds = self._numbers.real(text, SCALARS["f64"], symbol.module) if text else None
        if text and seconds is not None and not 0 < seconds < math.inf:
            self._diagnostics.error(text.place, f"an interval is a finite number of seconds above 0, not {text}")
        return seconds

    def _check_app(self, system: System, symbol: Symbol) -> None:
        places = symbol.body.places
        extracts = [schedule.name == "extract" for schedule in system.schedules]
        if system.parent and system.parent.app is not system.app:
            self._diagnostics.error(places["app"], f"{symbol} must run in the same app as its parent")
        elif any(extracts) and not system.app:
            fix = Note("name the sub-app that it fills with 'app'")
            place = places.get("schedule", system.place)
            self._diagnostics.error(place, f"{symbol} is in 'extract', which only a sub-app runs", fix)
        elif system.main and not all(extracts):
            fix = Note("give it an 'app' and 'schedule: extract'")
            self._diagnostics.error(places["main"], f"{symbol} can only see the main world while it extracts", fix)

    def _check_refresher(self, system: System, symbol: Symbol, refreshed: dict[Component, Text]) -> None:
        """The planner decides how often it runs, so a run may have no effect but its writes."""
        parts = (system.access, *(param.access for param in system.access.params()))
        queries = [*([system.each] if system.each else []), *(query for part in parts for query in part.queries)]
        written = {component for query in queries for component in query.write + query.optional_write}
        written.update(component for part in parts for component in part.lookups_write)
        for component, name in refreshed.items():
            if component not in written:
                self._diagnostics.error(name.place, f"{symbol} refreshes {name}, but does not write it")
        keys = ("commands", "events", "parent", "interval", "on_change", "on_enter", "on_exit", "exclusive")
        stray = [key for key in keys if key in symbol.body]
        if any(any((*vars(part.commands).values(), *vars(part.events).values())) for part in parts[1:]):
            stray.append("use")
        if refreshed and stray:
            what = "a param with commands or events" if stray[0] == "use" else f"'{stray[0]}'"
            self._diagnostics.error(symbol.body.places[stray[0]], f"{symbol} has 'refreshes', so it cannot have {what}")

    def _check_aliasing(self, system: System) -> None:
        """An `each` body works on a copy of a `layout: fields` row, which another query or a lookup would not see."""
        if system.each is None:
            return
        routes: dict[Component, list[tuple[str, bool]]] = {}

        def add(route: str, read: tuple[Component, ...], write: tuple[Component, ...]) -> None:
            for component in (*read, *write):
                if component.layout == "fields":
                    routes.setdefault(component, []).append((route, component in write))

        add("its row", system.each.read + system.each.optional, system.each.write + system.each.optional_write)
        for param in (None, *system.access.params()):
            access, suffix = (param.access, f" of param '{param.name}'") if param else (system.access, "")
            for query in access.queries:
                add(f"query '{query.name}'{suffix}", query.read + query.optional, query.write + query.optional_write)
            add(f"a lookup{suffix}", access.lookups_read, access.lookups_write)
            add(f"the view{suffix}", system.each.write + system.each.optional_write if access.view else (), ())
        for component, found in routes.items():
            found.sort(key=lambda route: not route[1])
            if len(found) > 1 and found[0][1]:
                self._diagnostics.error(
                    system.each.place,
                    f"system '{system.name}' writes '{component.name}' through {found[0][0]} "
                    f"and also reaches it through {found[1][0]}",
                    Note("with 'layout: fields' a body works on a copy, so the two would disagree", component.place),
                    Note("use 'layout: struct', or walk a query under 'queries' in place of 'each'"),
                )
