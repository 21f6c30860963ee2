"""Shows a plan as text, Graphviz or JSON. All three are drawn from the one description that JSON prints."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from weft.model import Declaration, Module, Prefab, Resource, Schema, System
from weft.plan.access import all_run_conditions, explain, with_params
from weft.plan.result import Plan, SchedulePlan


@dataclass(frozen=True)
class _Edge:
    first: str
    then: str
    stated: bool
    reason: str


@dataclass(frozen=True)
class _System:
    name: str
    wave: int
    step: int  # the number of its system group, whose systems run tile by tile
    each: bool
    row_local: bool
    whole_because: str | None
    main_thread: bool
    conditions: list[str]
    indexes: list[str]  # brought up to date before it runs
    to_use_threads: list[str]  # the changes to its keys that would let its rows be split
    to_vectorise: list[str]  # the changes that would spare it picking its rows one by one
    view: bool
    consumes: list[str]
    custom_commands: list[str]  # that it may queue


@dataclass(frozen=True)
class _Schedule:
    app: str
    name: str
    phase: str | None
    manual: bool
    executor: str
    systems: list[_System]
    edges: list[_Edge]
    ordered_by_declaration: list[_Edge] | None


@dataclass(frozen=True)
class _State:
    name: str
    values: list[str]
    within: str | None
    scopes: dict[str, list[str]]  # by test: the prefabs, resources and systems that end with it


def _name(item: Declaration, root: Module) -> str:
    name = item.name if item.module is root else f"{item.module.name}.{item.name}"
    return f"{name} (for {_name(item.runs_for, root)})" if isinstance(item, System) and item.runs_for else name


def _by_declaration(plan: Plan, item: SchedulePlan) -> Iterator[_Edge]:
    """Finds the pairs that conflict, and that no stated order or priority separates, by comparing every pair."""
    root = plan.schema.root
    for index, later in enumerate(item.placements):
        follows = set(item.stated.ancestors([later.system]))
        for earlier in item.placements[:index]:
            inserted = earlier.system.runs_for or later.system.runs_for
            if inserted or earlier.system in follows or earlier.system.priority != later.system.priority:
                continue
            theirs, ours = plan.accesses[earlier.system].uses, plan.accesses[later.system].uses
            clash = next(((a, b) for a in ours for b in theirs if a.subject == b.subject and a.conflicts(b)), None)
            if clash:
                reason = explain(*clash, earlier.system.name)
                yield _Edge(_name(earlier.system, root), _name(later.system, root), False, reason)


def _to_vectorise(schema: Schema, system: System) -> Iterator[str]:
    """Names each prefab that the system selects by, and whose rows lie among those of another."""

    def layout(prefab: Prefab) -> set[Declaration]:
        return {part.component for part in prefab.parts if part.component.storage == "table"}

    for origin in system.each.with_origins + system.each.without_origins if system.each else ():
        if isinstance(origin, Prefab) and not schema.has_own_tables(origin):
            alike = (one for one in schema.prefabs if one is not origin and layout(one) == layout(origin))
            if other := next((one for one in alike if not schema.has_own_tables(one)), None):
                name, rival = _name(origin, schema.root), _name(other, schema.root)
                yield f"give the prefab {name} 'storage: table', since it shares its tables with {rival}"


def _describe(plan: Plan, app: str, item: SchedulePlan, pairs: bool) -> _Schedule:
    root, schedule = plan.schema.root, item.schedule
    systems, edges, step = [], [], -1
    for placement in item.placements:
        system, access = placement.system, plan.accesses[placement.system]
        name, each = _name(system, root), system.each is not None
        step += not placement.tiled
        why = access.why_not_split if each and not access.row_local else None
        texts = [one.text for one in all_run_conditions(system, placement.sets)]
        if trigger := system.trigger_in(schedule):
            texts.insert(0, f"{schedule.trigger}: {trigger.text}")
        read = list(dict.fromkeys(_name(one, root) for part in with_params(system.access) for one in part.indexes))
        fixes = [obstacle.remedy for obstacle in access.obstacles if obstacle.remedy]
        parts = with_params(system.access)
        systems.append(
            _System(
                *(name, placement.wave, step, each, access.row_local, why, system.main_thread, texts, read, fixes),
                to_vectorise=list(_to_vectorise(plan.schema, system)),
                view=any(part.view for part in parts),
                consumes=list(dict.fromkeys(_name(one, root) for part in parts for one in part.events.consume)),
                custom_commands=list(dict.fromkeys(_name(one, root) for part in parts for one in part.commands.run)),
            )
        )
        edges += [_Edge(_name(edge.first, root), name, edge.stated, edge.reason) for edge in placement.edges]
    implicit = list(_by_declaration(plan, item)) if pairs else None
    return _Schedule(
        app, _name(schedule, root), schedule.phase, schedule.manual, schedule.executor, systems, edges, implicit
    )


def _schedules(plan: Plan, pairs: bool) -> list[_Schedule]:
    return [
        _describe(plan, _name(app.app, plan.schema.root) if app.app else "main", item, pairs)
        for app in plan.apps
        for item in app.schedules
        if item.placements
    ]


def _states(plan: Plan) -> list[_State]:
    schema = plan.schema
    found = {
        state: _State(
            _name(state, schema.root),
            [value.name for value in state.values],
            state.within.text if state.within else None,
            {},
        )
        for state in schema.states
    }
    scoped: tuple[Prefab | Resource | System, ...] = (*schema.prefabs, *schema.resources, *schema.systems)
    for item in scoped:
        if item.scope:
            found[item.scope.state].scopes.setdefault(item.scope.text, []).append(_name(item, schema.root))
    return list(found.values())


def _state_lines(state: _State) -> Iterator[str]:
    within = f" (within {state.within})" if state.within else ""
    yield f"state {state.name}{within}: {' | '.join(state.values)}"
    yield from (f"  in the scope {test}: {', '.join(names)}" for test, names in state.scopes.items())


def _title(schedule: _Schedule) -> str:
    notes = [f"sub-app {schedule.app}"] if schedule.app != "main" else []
    notes += [f"phase {schedule.phase}"] if schedule.phase else ["manual"] if schedule.manual else []
    return f"{schedule.name} ({', '.join((*notes, f'{schedule.executor} executor'))})"


def _run_notes(system: _System, previous: _System | None) -> list[str]:
    notes = []
    if system.each:
        notes.append("rows split across threads" if system.row_local else f"rows not split: {system.whole_because}")
    if previous and previous.step == system.step:
        notes.append(f"tiled with {previous.name}")
    if system.indexes:
        notes.append(f"searches {', '.join(system.indexes)}")
    if system.view:
        notes.append("views the whole world")
    if system.consumes:
        notes.append(f"consumes {', '.join(system.consumes)}")
    if system.custom_commands:
        notes.append(f"queues {', '.join(system.custom_commands)}")
    return notes + ["on the calling thread"] * system.main_thread + system.conditions


def _text_lines(schedule: _Schedule) -> Iterator[str]:
    yield _title(schedule)
    into: dict[str, list[_Edge]] = {}
    for edge in schedule.edges:
        into.setdefault(edge.then, []).append(edge)
    waves: dict[int, dict[int, list[str]]] = {}
    for index, system in enumerate(schedule.systems):
        waves.setdefault(system.wave, {}).setdefault(system.step, []).append(system.name)
        notes = _run_notes(system, schedule.systems[index - 1] if index else None)
        yield f"  {index + 1}. {system.name}" + (f" [{'; '.join(notes)}]" if notes else "")
        yield from (f"       after {edge.first}: {edge.reason}" for edge in into.get(system.name, ()))
        yield from (f"       to use threads: {remedy}" for remedy in system.to_use_threads)
        yield from (f"       to vectorise: {remedy}" for remedy in system.to_vectorise)
    for wave, steps in sorted(waves.items()):
        yield f"  wave {wave}: " + " | ".join(" + ".join(names) for names in steps.values())
    yield "  then its commands apply"
    if schedule.ordered_by_declaration:
        yield "  ordered by declaration alone:"
        yield from (f"    {edge.first}, then {edge.then}: {edge.reason}" for edge in schedule.ordered_by_declaration)


def as_text(plan: Plan, pairs: bool) -> str:
    blocks = ["\n".join(_text_lines(schedule)) for schedule in _schedules(plan, pairs)]
    legend = "Steps of one wave (a | b) may run side by side. A step of several systems (a + b) runs tile by tile."
    states = ["\n".join(_state_lines(state)) for state in _states(plan)]
    return "\n\n".join((*states, *blocks, legend if blocks else "The schema has no systems.")) + "\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _dot_lines(schedule: _Schedule, number: int) -> Iterator[str]:
    def node(name: str) -> str:
        return _quoted(f"{number}:{name}")

    def arrow(edge: _Edge, style: str) -> str:
        return f"    {node(edge.first)} -> {node(edge.then)} [label={_quoted(edge.reason)}, {style}];"

    yield f"  subgraph cluster_{number} {{"
    yield f"    label={_quoted(_title(schedule))};"
    for index, system in enumerate(schedule.systems):
        notes = _run_notes(system, schedule.systems[index - 1] if index else None)
        lines = (system.name, f"wave {system.wave}", *notes)
        yield f"    {node(system.name)} [label={_quoted(chr(10).join(lines))}];"
    yield from (arrow(edge, "style=solid" if edge.stated else "style=dashed") for edge in schedule.edges)
    yield from (arrow(edge, "style=dotted, color=red") for edge in schedule.ordered_by_declaration or ())
    yield f'    {node("(commit)")} [label="commands apply", shape=oval];'
    followed = {edge.first for edge in schedule.edges}
    last = (system.name for system in schedule.systems if system.name not in followed)
    yield from (f"    {node(name)} -> {node('(commit)')} [color=gray];" for name in last)
    yield "  }"


def as_dot(plan: Plan, pairs: bool) -> str:
    lines = [f"digraph {_quoted(plan.schema.root.name)} {{", "  node [shape=box];"]
    for number, schedule in enumerate(_schedules(plan, pairs)):
        lines += _dot_lines(schedule, number)
    return "\n".join((*lines, "}\n"))


def as_json(plan: Plan, pairs: bool) -> str:
    schedules = [asdict(schedule) for schedule in _schedules(plan, pairs)]
    states = {"states": [asdict(state) for state in _states(plan)]} if plan.schema.states else {}
    return json.dumps({"project": plan.schema.root.name, **states, "schedules": schedules}, indent=2) + "\n"
