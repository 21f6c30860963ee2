"""Decides in which order systems run, which of them may overlap, and why."""

from __future__ import annotations

from weft.diagnostics import Diagnostics
from weft.model import Schedule, Schema, SubApp, System
from weft.plan.access import find_accesses
from weft.plan.order import StatedOrder, order_schedules, order_systems
from weft.plan.refresh import insert_refreshes
from weft.plan.regions import plan_stages
from weft.plan.result import AppPlan, Plan, SchedulePlan
from weft.plan.waves import place


def make_plan(schema: Schema, diagnostics: Diagnostics) -> Plan:
    """Raises `SchemaError` if the stated order has a cycle, or does not suit the schema's regions."""
    stated = StatedOrder(schema)
    accesses = find_accesses(schema)
    members: dict[tuple[SubApp | None, Schedule], list[System]] = {}
    for system in schema.systems:
        for schedule in system.schedules:
            members.setdefault((system.app, schedule), []).append(system)

    schedules = order_schedules(schema, stated, diagnostics)
    apps = []
    for app in (None, *schema.subapps):
        plans = []
        refreshers = [system for system in schema.systems if system.refreshes and system.app is app]
        for schedule in schedules:
            ordering = order_systems(members.get((app, schedule), []), stated, diagnostics)
            ordering = insert_refreshes(ordering, refreshers, accesses)
            plans.append(SchedulePlan(schedule, place(ordering, accesses), ordering.graph))
        apps.append(AppPlan(app, tuple(plans)))
    diagnostics.stop_on_errors()
    stages = plan_stages(schema, apps[0], accesses, diagnostics)
    diagnostics.stop_on_errors()
    return Plan(schema, tuple(apps), accesses, stages)
