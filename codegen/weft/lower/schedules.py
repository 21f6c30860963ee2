"""Lowers schedules, and the plan. The plan's file is the only generated one that depends on the whole program."""

from __future__ import annotations

from dataclasses import replace

from weft.lower import conditions, names, regions, tables
from weft.lower.builder import ModuleBuilder
from weft.lower.literals import Braces, array, members, string
from weft.lower.views import Definition
from weft.model import Schedule
from weft.plan.access import all_run_conditions
from weft.plan.result import AppPlan, Placement, Plan, SchedulePlan

_PHASES = {"phase_end": "END", "extract": "EXTRACT"}


def schedule(builder: ModuleBuilder, item: Schedule) -> Definition:
    phase = "MANUAL" if item.manual else item.phase.upper() if item.phase else _PHASES[item.name]
    name = builder.claims.symbols(item, names.stem(item), names.owner(item), "schedule", itself=False).schedule
    builder.declared.append(tables.declaration("weft_schedule", name, item.doc))
    return tables.define("weft_schedule", name, members(label=tables.label_of(item), phase=f"WEFT_PHASE_{phase}"))


def _address(item: Schedule) -> str | Braces:
    """No program names the schedule of a state's systems, so its table is written in place."""
    if not item.trigger:
        return f"&{names.table(item)}"
    table = members(label=tables.label_of(item), phase=f"WEFT_PHASE_{item.trigger.removeprefix('on_').upper()}")
    return replace(table, cast="&(const weft_schedule)")


def _placement(plan: Plan, item: Placement, within: Schedule) -> Braces:
    system = item.system
    run_conditions = [
        conditions.run_condition(run_condition) for run_condition in all_run_conditions(system, item.sets)
    ]
    reason = f" after {item.edges[0].first.name}: {item.edges[0].reason}" if item.edges else " waits for nothing"
    return members(
        system.name + reason,
        system=f"&{names.table(system)}",
        parent=f"&{names.table(system.parent)}" if system.parent else None,
        trigger=tables.state_test(system.trigger_in(within)),
        conditions=array("const weft_condition", run_conditions),
        condition_count=len(run_conditions),
        sets=tables.pointers("weft_set", item.sets),
        set_count=len(item.sets),
        wave=str(item.wave),
        row_local=plan.accesses[system].row_local,
        tiled=item.tiled,
    )


def _schedule_plan(plan: Plan, item: SchedulePlan) -> Braces:
    executor = item.schedule.executor
    return members(
        schedule=_address(item.schedule),
        executor=None if executor == "parallel" else f"WEFT_EXECUTOR_{executor.upper()}",
        placements=array("const weft_placement", (_placement(plan, one, item.schedule) for one in item.placements)),
        placement_count=len(item.placements),
    )


def _app(plan: Plan, item: AppPlan) -> Braces:
    return members(
        name=string(item.app.name if item.app else "main"),
        plans=array("const weft_schedule_plan", (_schedule_plan(plan, one) for one in item.schedules)),
        plan_count=len(item.schedules),
        overlap=item.app is not None and item.app.mode == "overlap",
    )


def lower_plan(builder: ModuleBuilder, plan: Plan) -> None:
    """Adds the plan's file to the builder of the root module."""
    schema, root = plan.schema, builder.module
    definitions = [schedule(builder, item) for item in schema.schedules if item.builtin]
    table = members(
        modules=array("const weft_module *const", (f"&{names.prefixed(one, 'module')}" for one in schema.modules)),
        module_count=len(schema.modules),
        apps=array("const weft_app", (_app(plan, app) for app in plan.apps)),
        app_count=len(plan.apps),
        probe_floats="weft_probe_floats",
        partition=regions.partition(plan),
    )
    definitions.append(tables.define("weft_schema", names.prefixed(root, "schema"), table))
    summary = f"The schedules of project '{root.name}': what runs when, and why."
    includes = [*map(names.module_header, schema.modules), *([regions.HEADER] if schema.regions else [])]
    builder.add(names.plan_source(root), names.owner(root), "tables.c", summary, includes, tuple(definitions))
