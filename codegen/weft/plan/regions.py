"""Works out what regions exchange around each fixed schedule.

Ghosts are made before a schedule, and contributions come home after it. So a schedule in which a system would need
either of them sooner is refused.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from weft.diagnostics import Diagnostics, Note
from weft.model import Access, Commands, Component, Condition, Prefab, Reduction, Resource, Schedule, Schema, System
from weft.plan.access import SystemAccess, all_run_conditions, with_params
from weft.plan.result import AppPlan, Merge, SchedulePlan, Stage


@dataclass(frozen=True)
class _Member:
    """A system, with what it does that matters at a border."""

    system: System
    parts: tuple[Access, ...]  # its own, and those of its params and run conditions
    reads: frozenset[object]
    writes: frozenset[object]  # other than by reductions

    @property
    def reductions(self) -> list[Reduction]:
        return [reduction for part in self.parts for reduction in part.reductions]

    @property
    def searches(self) -> bool:
        return any(part.indexes for part in self.parts)

    @property
    def callback_key(self) -> str | None:
        """The key under `commands` by which it hands the whole world to a function at the commit."""
        return next((key for part in self.parts for key in ("run", "call") if getattr(part.commands, key)), None)

    def uses(self, owner: Component | Resource) -> bool:
        return owner in self.reads | self.writes or self.system.exclusive

    def seen_on_ghosts(self, schema: Schema) -> list[Component]:
        held = (one for part in self.parts for index in part.indexes for one in index.query.read)
        looked_up = (one for part in self.parts for one in (schema.components if part.view else part.lookups_read))
        return list(dict.fromkeys((*held, *looked_up)))

    def replaces(self, owner: Component | Resource) -> bool:
        """Whether it has a command that puts another value there."""
        given = (one for part in self.parts for one in (*part.commands.add, *part.commands.insert))
        return any(one is owner or (isinstance(one, Prefab) and owner in _components(one)) for one in given)


def _components(prefab: Prefab) -> list[Component]:
    return [part.component for part in prefab.parts]


def _member(system: System, access: SystemAccess) -> _Member:
    tests = (one.test for one in all_run_conditions(system, access.sets))
    parts = (*with_params(system.access), *(test.access for test in tests if isinstance(test, Condition)))
    queries = (*([system.each] if system.each else []), *(query for part in parts for query in part.queries))
    writes: set[object] = {one for query in queries for one in query.write + query.optional_write}
    writes.update(*(part.resources_write for part in parts), *(part.lookups_write for part in parts))
    return _Member(system, parts, frozenset(use.subject for use in access.uses if not use.writes), frozenset(writes))


def _is_shared(subject: object) -> bool:
    return isinstance(subject, Resource) and subject.shared


class _Stager:
    def __init__(
        self,
        schema: Schema,
        schedule: Schedule,
        members: list[_Member],
        triggered: list[_Member],
        diagnostics: Diagnostics,
    ) -> None:
        self._schema = schema
        self._schedule = schedule
        self._members = members
        self._triggered = triggered  # by states, so they may run within any commit
        self._diagnostics = diagnostics
        self._has_ghosts = any(member.searches for member in members)

    def stage(self) -> Stage:
        assert self._schema.regions
        if self._has_ghosts:
            self._check_ghosts()
        merges = {merge.reduction: merge for merge in self._merges()}
        written = {one for member in self._members for one in member.writes}
        changed = written | {one.owner for member in self._members for one in member.reductions}
        commands = (part.commands for member in self._members for part in member.parts)
        harmless = (Commands(),) if self._schema.hooks else (Commands(), Commands(destroy=True))
        may_do_anything = any(member.system.exclusive for member in self._members) or any(
            all(vars(one) != vars(other) for other in harmless) for one in commands
        )
        moves = may_do_anything or self._schema.regions.key[0].component in changed
        writes_shared = any(map(_is_shared, self._schema.resources if may_do_anything else written))
        return Stage(self._schedule, self._has_ghosts, moves, writes_shared, tuple(merges.values()))

    def _refuse(self, member: _Member, other: _Member, text: str) -> None:
        """Two systems need a commit between them."""
        name, schedule = member.system.name, self._schedule.name
        why = Note(f"regions exchange only between schedules, and both systems are in '{schedule}'", other.system.place)
        fix = Note(f"give '{name}' a later one, declared as in 'schedules: {{later: {{after: {schedule}}}}}'")
        self._diagnostics.error(member.system.place, f"system '{name}' {text}", why, fix)

    def _check_ghosts(self) -> None:
        for at, member in enumerate(self._members):
            system = member.system
            opening = f"system '{system.name}' could change a ghost, since '{self._schedule.name}' searches an index"
            if system.exclusive:
                fix = Note("move the exclusive system to a schedule that searches none")
                self._diagnostics.error(system.place, opening, fix)
            if member.callback_key:
                fix = Note(f"use 'reduce' in place of '{member.callback_key}', or move it to another schedule")
                self._diagnostics.error(system.place, opening, fix)
            for component in (one for part in member.parts for one in part.lookups_write):
                fix = Note(f"use 'reduce' on '{component.name}' in place of the lookup, or move it to another schedule")
                self._diagnostics.error(system.place, opening, fix)
            for component in member.seen_on_ghosts(self._schema) if member.searches else ():
                if writer := next((one for one in self._members[:at] if component in one.writes), None):
                    text = f"would see ghosts whose '{component.name}' is from before '{writer.system.name}' wrote it"
                    self._refuse(member, writer, text)

    def _merges(self) -> Iterator[Merge]:
        for at, member in enumerate(self._members):
            for reduction in member.reductions:
                owner = reduction.owner
                if _is_shared(owner) or (isinstance(owner, Component) and self._has_ghosts):
                    self._check_later_uses(at, reduction)
                    self._check_commit(reduction)
                    yield self._merge(at, reduction)

    def _check_later_uses(self, at: int, reduction: Reduction) -> None:
        member, owner = self._members[at], reduction.owner
        for other in self._members[at + 1 :]:
            clashes = any(one.text == reduction.text and one != reduction for one in other.reductions)
            if clashes or other.uses(owner):
                text = f"uses '{owner.name}' before it has what '{member.system.name}' contributes in other regions"
                self._refuse(other, member, text)

    def _check_commit(self, reduction: Reduction) -> None:
        """The schedule's commands are applied while the field holds only what its own region has contributed."""
        fix = Note("give the command in another schedule than this reduction", reduction.place)
        for member in self._members:
            if deed := self._use_at_commit(member, reduction.owner):
                text = f"system '{member.system.name}' {deed} before other regions' contributions arrive"
                self._diagnostics.error(member.system.place, text, fix)

    def _use_at_commit(self, member: _Member, owner: Component | Resource) -> str | None:
        if member.replaces(owner):
            return f"replaces '{owner.name}'"
        if isinstance(owner, Component) and any(part.commands.clone for part in member.parts):
            return f"could clone '{owner.name}'"
        if member.callback_key and not self._has_ghosts:  # with ghosts, it has been refused already
            return f"could use '{owner.name}' through '{member.callback_key}'"
        user = next((one for one in self._triggered if one.uses(owner)), None)
        if user and any(part.commands.enter for part in member.parts):
            return f"changes a state, so '{user.system.name}' could use '{owner.name}'"
        return None

    def _merge(self, at: int, reduction: Reduction) -> Merge:
        """Each region starts its copy of the field from the identity, unless the old value is needed there."""
        owner = reduction.owner
        if isinstance(owner, Resource):
            observed = any(owner in one.reads for one in self._members) or bool(self._schema.hooks)
            writers = [one for one in self._members[: at + 1] if owner in one.writes or one.system.exclusive]
        else:
            observed = any(owner in one.seen_on_ghosts(self._schema) for one in self._members)
            exact = reduction.operator == "sum" or not observed
            writers = [] if exact else [one for one in self._members[: at + 1] if owner in one.writes]
        for writer in writers:
            text = f"'{writer.system.name}' writes '{owner.name}' in the schedule in which regions reduce into it"
            fix = Note("write it in another schedule than this reduction", reduction.place)
            self._diagnostics.error(writer.system.place, f"system {text}", fix)
        return Merge(reduction, observed)


def _refuse_outside_step(member: _Member, schedule: Schedule, diagnostics: Diagnostics) -> None:
    fix = Note("regions exchange only during a fixed step: move it to 'fixed_update' or another fixed schedule")
    opening = f"system '{member.system.name}' is in '{schedule.name}', where it"
    if member.searches:
        diagnostics.error(member.system.place, f"{opening} would search an index without ghosts", fix)
    for reduction in (one for one in member.reductions if _is_shared(one.owner)):
        diagnostics.error(reduction.place, f"{opening} would reduce into one region's '{reduction.owner.name}'", fix)


def plan_stages(
    schema: Schema, main: AppPlan, accesses: Mapping[System, SystemAccess], diagnostics: Diagnostics
) -> tuple[Stage, ...]:
    if schema.regions is None:
        return ()

    def members(plan: SchedulePlan) -> list[_Member]:
        return [_member(one.system, accesses[one.system]) for one in plan.placements]

    triggered = [member for plan in main.schedules if plan.schedule.trigger for member in members(plan)]
    stages = []
    for plan in main.schedules:
        if plan.schedule.phase == "fixed" and plan.placements:
            stages.append(_Stager(schema, plan.schedule, members(plan), triggered, diagnostics).stage())
        else:
            for member in members(plan):
                _refuse_outside_step(member, plan.schedule, diagnostics)
    if schema.systems and not stages:
        fix = Note("give the systems 'schedule: fixed_update'")
        diagnostics.error(schema.regions.place, "regions run only fixed steps, and no system is in one", fix)
    return tuple(stages)
