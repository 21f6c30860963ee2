"""Systems, and where and when they run: schedules, sets, run conditions and stated order."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from weft.diagnostics import Place
from weft.model.access import (
    Access,
    Condition,
    Query,
    ResourcePath,
)
from weft.model.data import Component, Resource
from weft.model.types import (
    Declaration,
    Field,
    StateTest,
)


@dataclass(frozen=True, eq=False)
class Equals:
    """The field (a bool, integer or enum) holds the value. False while an optional resource is absent."""

    field: ResourcePath
    value: bool | int


@dataclass(frozen=True, eq=False)
class RunCondition:
    """One entry of `run_if` or `run_unless`: it lets a run happen when the test's result is `expected`."""

    test: Equals | Resource | Condition | StateTest  # an optional resource tests its presence
    expected: bool  # `run_unless` and `!=` each flip it
    text: str  # as written, with its key: "run_unless: Settings.paused"
    place: Place


Phase = Literal["startup", "pre", "fixed", "update", "post", "cleanup"]
Executor = Literal["parallel", "caller", "background"]

# In running order. `phase_end` runs after each phase of a frame and belongs to none.
BUILTIN_SCHEDULES: dict[str, Phase | None] = {
    "pre_startup": "startup",
    "startup": "startup",
    "post_startup": "startup",
    "main": "pre",
    "pre_update": "pre",
    "fixed_update": "fixed",
    "update": "update",
    "post_update": "post",
    "phase_end": None,
    "pre_cleanup": "cleanup",
    "cleanup": "cleanup",
    "post_cleanup": "cleanup",
    "extract": None,
}


@dataclass(frozen=True, eq=False)
class Schedule(Declaration):
    """A built-in schedule belongs to the root module."""

    builtin: bool
    phase: Phase | None  # None for manual ones, `phase_end` and `extract`
    manual: bool
    executor: Executor
    trigger: str = ""  # "on_enter" or "on_exit", if it holds the systems that have that key on one state


@dataclass(frozen=True, eq=False)
class StateTrigger:
    schedule: Schedule
    test: StateTest


@dataclass(frozen=True, eq=False)
class SubApp(Declaration):
    mode: Literal["blocking", "overlap"]


@dataclass(frozen=True, eq=False)
class SystemSet(Declaration):
    sets: tuple[SystemSet, ...]  # those that it is directly in
    run_conditions: tuple[RunCondition, ...]
    sequence: bool
    enabled: bool
    was: tuple[str, ...]
    scope: StateTest | None = None  # its own, or else inherited


@dataclass(frozen=True, eq=False)
class System(Declaration):
    each: Query | None
    access: Access
    local: tuple[Field, ...]
    main: Access | None  # an extract system's view of the main world, which is like that of a condition
    schedules: tuple[Schedule, ...]  # at least one; a child's are among its parent's
    sets: tuple[SystemSet, ...]  # those that it is directly in
    priority: int  # fits an i32
    parent: System | None
    interval: float | None  # seconds, above zero
    enabled: bool
    run_conditions: tuple[RunCondition, ...]
    on_change: tuple[ResourcePath, ...]
    on_enter: Equals | None
    on_exit: Equals | None
    app: SubApp | None  # a child's is its parent's
    serial: bool  # also true when main_thread is
    main_thread: bool
    exclusive: bool
    was: tuple[str, ...]
    scope: StateTest | None = None  # its own, or else inherited
    state_triggers: tuple[StateTrigger, ...] = ()  # if any, their schedules are its only ones
    refreshes: tuple[Component, ...] = ()  # it writes them, and has no commands, events, parent, interval or trigger
    allow_stale: bool = False
    runs_for: System | None = None  # on the planner's copy of a system with `refreshes`: the reader that needs it

    def trigger_in(self, schedule: Schedule) -> StateTest | None:
        return next((trigger.test for trigger in self.state_triggers if trigger.schedule is schedule), None)


def all_sets(member: System | SystemSet) -> tuple[SystemSet, ...]:
    """Returns the sets that hold a system or set at any depth, nearest first."""
    found = list(member.sets)
    seen = set(found)
    for inner in found:
        found += [outer for outer in inner.sets if outer not in seen]
        seen.update(inner.sets)
    return tuple(found)


@dataclass(frozen=True, eq=False)
class Order:
    """One `before` or `after` entry. It joins two schedules that have phases, or any two of systems and sets.

    Two systems share an app and at least one schedule. Cycles are left for the planner to find.
    """

    first: System | SystemSet | Schedule
    then: System | SystemSet | Schedule
    key: Literal["before", "after"]  # `first` states a "before"; `then` states an "after"
    place: Place
