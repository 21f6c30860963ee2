"""What the planner decides."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from weft.model import Reduction, Schedule, Schema, SubApp, System, SystemSet
from weft.plan.access import SystemAccess
from weft.plan.order import Graph


@dataclass(frozen=True)
class Edge:
    """A system that goes before another."""

    first: System
    reason: str  # about the later one: "reads Position, which move writes"
    stated: bool  # the schema asks for it; otherwise the two conflict


@dataclass(frozen=True)
class Placement:
    system: System
    sets: tuple[SystemSet, ...]  # at any depth
    wave: int
    tiled: bool  # it runs tile by tile with the placement before it
    edges: tuple[Edge, ...]  # the nearest system for each constraint and conflict; the last to finish is first


@dataclass(frozen=True)
class SchedulePlan:
    schedule: Schedule
    placements: tuple[Placement, ...]
    stated: Graph  # the order that the schema asks for


@dataclass(frozen=True)
class AppPlan:
    app: SubApp | None  # None for the main app
    schedules: tuple[SchedulePlan, ...]  # all of them, in running order


@dataclass(frozen=True)
class Merge:
    """A reduction whose contributions come from several regions."""

    reduction: Reduction
    observed: bool  # the schedule reads the field's old value where it contributes


@dataclass(frozen=True)
class Stage:
    """What regions exchange around one fixed schedule."""

    schedule: Schedule
    has_ghosts: bool
    moves: bool  # it may leave an entity outside its region
    writes_shared: bool
    merges: tuple[Merge, ...]


@dataclass(frozen=True)
class Plan:
    schema: Schema
    apps: tuple[AppPlan, ...]
    accesses: Mapping[System, SystemAccess]
    stages: tuple[Stage, ...] = ()  # for a schema with regions
