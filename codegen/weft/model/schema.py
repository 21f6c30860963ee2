"""The whole schema."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from weft.model.access import (
    Condition,
    Hook,
    Host,
    Index,
    Param,
    Query,
    Regions,
)
from weft.model.data import Command, Component, Event, Pool, Prefab, Resource
from weft.model.placement import (
    Order,
    Schedule,
    SubApp,
    System,
    SystemSet,
)
from weft.model.types import (
    Constant,
    Enum,
    Extern,
    Module,
    State,
    Struct,
)


@dataclass(frozen=True, eq=False)
class Schema:
    """Each tuple spans all modules: by module, then in declared order."""

    modules: tuple[Module, ...]  # dependencies first, so the root is last
    files: tuple[Path, ...]  # every file that was read
    folders: tuple[Path, ...]  # every folder that was listed: a new file there changes the schema
    constants: tuple[Constant, ...]
    enums: tuple[Enum, ...]
    states: tuple[State, ...]
    externs: tuple[Extern, ...]
    structs: tuple[Struct, ...]  # here each comes after those that it holds
    components: tuple[Component, ...]
    resources: tuple[Resource, ...]
    events: tuple[Event, ...]
    commands: tuple[Command, ...]
    prefabs: tuple[Prefab, ...]
    pools: tuple[Pool, ...]
    queries: tuple[Query, ...]
    indexes: tuple[Index, ...]
    params: tuple[Param, ...]  # here each comes after those that it uses
    conditions: tuple[Condition, ...]
    hooks: tuple[Hook, ...]
    hosts: tuple[Host, ...]  # at most one for each module
    schedules: tuple[Schedule, ...]  # all of BUILTIN_SCHEDULES in that order, then custom ones, then those of states
    sets: tuple[SystemSet, ...]
    systems: tuple[System, ...]
    subapps: tuple[SubApp, ...]
    orders: tuple[Order, ...]
    regions: Regions | None = None

    @property
    def root(self) -> Module:
        return self.modules[-1]

    @property
    def reach(self) -> float:
        """How far past its border a region has ghosts."""
        stated = self.regions.reach if self.regions else None
        return stated or max((index.space.radius for index in self.indexes if index.space), default=0.0)

    def has_own_tables(self, prefab: Prefab) -> bool:
        """Tables decide the order of rows, so without `storage` this never holds for a schema of release 1.0.

        It holds where the prefab's own module both spawns it late and selects by it.
        """
        if prefab.storage:
            return prefab.storage == "table"
        systems = [system for system in self.systems if system.module is prefab.module]
        others: tuple[Param | Condition | Host, ...] = (*self.params, *self.conditions, *self.hosts)
        accesses = [system.access for system in systems] + [one.access for one in others if one.module is prefab.module]
        accesses += [hook.access for hook in self.hooks if hook.owner.module is prefab.module]
        if not any(prefab in access.commands.spawn_late for access in accesses):
            return False
        queries = [query for query in self.queries if query.module is prefab.module]
        queries += [system.each for system in systems if system.each]
        queries += [query for access in accesses for query in access.queries]
        return any(prefab in query.with_origins + query.without_origins for query in queries)
