"""Warns about a schema that is valid, but probably not what was meant."""

from __future__ import annotations

from weft import model
from weft.check.scope import Scope, Symbol
from weft.diagnostics import Diagnostics, Note

# Constants, prefabs, pools, queries and indexes are missing here, since C code alone often uses them.
_USED_IN_SCHEMAS = (
    *(model.Enum, model.State, model.Struct, model.Extern, model.Component, model.Resource, model.Event),
    *(model.Param, model.Condition, model.Schedule, model.SystemSet, model.SubApp),
)


def _acts(symbol: Symbol) -> bool:
    """Links, like hooks, do something even where no body names their holder."""
    return isinstance(symbol.value, (model.Component, model.Resource)) and symbol.value.has_links


def warn_of_unused(scope: Scope, root: model.Module) -> None:
    for kind in _USED_IN_SCHEMAS:
        for symbol in scope.symbols[kind]:
            builtin = kind is model.Schedule and symbol.name.value in model.BUILTIN_SCHEDULES
            if symbol.module is root and not (symbol.used or builtin or symbol.body.table("hooks") or _acts(symbol)):
                scope.diagnostics.warning(symbol.name.place, f"nothing in the schema uses {symbol}")


def warn_of_unemitted_events(schema: model.Schema, diagnostics: Diagnostics) -> None:
    """Leaves out imported systems, whose events the root project cannot be expected to feed."""
    emitters: list[model.System | model.Param | model.Hook] = [*schema.systems, *schema.params, *schema.hooks]
    explained = {event for emitter in emitters for event in emitter.access.events.emit}
    readers: list[model.System | model.Param] = [*schema.systems, *schema.params]
    for reader in readers:
        for event in reader.access.events.read:
            if reader.module is schema.root and not event.from_host and event not in explained:
                explained.add(event)
                diagnostics.warning(
                    reader.place,
                    f"'{reader.name}' reads the event '{event.name}', which nothing in the schema emits",
                    Note("if the host sends it, say so with 'from_host: true'", event.place),
                )


def warn_of_ineffective_orders(schema: model.Schema, diagnostics: Diagnostics) -> None:
    """An order between a system and a set means nothing if the set's systems all run somewhere else."""
    schedules_of_set: dict[model.SystemSet, dict[tuple[model.SubApp | None, model.Schedule], None]] = {}
    for system in schema.systems:
        for holder in model.all_sets(system):
            schedules_of_set.setdefault(holder, {}).update(dict.fromkeys((system.app, one) for one in system.schedules))
    for order in schema.orders:
        for one, other in ((order.first, order.then), (order.then, order.first)):
            if not (isinstance(one, model.System) and isinstance(other, model.SystemSet) and other in schedules_of_set):
                continue
            if schedules_of_set[other].keys().isdisjoint((one.app, schedule) for schedule in one.schedules):
                app, schedule = next(iter(schedules_of_set[other]))
                where = f"'{schedule.name}'" + (f" of the sub-app '{app.name}'" if app else "")
                diagnostics.warning(
                    order.place,
                    f"'{one.name}' shares no schedule with the systems of '{other.name}', so this cannot order them",
                    Note(f"order holds within one schedule of one app, and '{other.name}' runs in {where}"),
                )
