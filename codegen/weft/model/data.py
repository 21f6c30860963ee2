"""What a world holds: components, resources, events, commands, prefabs and pools."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from weft.diagnostics import Place
from weft.model.types import (
    Declaration,
    Record,
    StateTest,
    Value,
)


@dataclass(frozen=True, eq=False)
class Component(Record):
    storage: Literal["table", "sparse"]
    layout: Literal["struct", "fields"]  # always "struct" for a tag
    toggle: bool
    requires: tuple[Component, ...]  # transitively closed, each after those that it requires
    hooks: tuple[str, ...]  # the kinds; see Schema.hooks

    @property
    def is_tag(self) -> bool:
        return not self.fields


@dataclass(frozen=True, eq=False)
class Resource(Record):
    """Has at least one field, unless it is optional."""

    optional: bool
    hooks: tuple[str, ...]
    scope: StateTest | None = None
    shared: bool = False  # among regions


@dataclass(frozen=True, eq=False)
class Event(Record):
    """May have no fields. An async one holds nothing growable."""

    visible: Literal["next_schedule", "next_phase", "next_frame"]
    clear: Literal["auto", "manual"]
    is_async: bool
    from_host: bool  # something outside the schema sends it
    max_backlog: int


@dataclass(frozen=True, eq=False)
class Command(Record):
    """A custom command. May have no fields."""


@dataclass(frozen=True, eq=False)
class PrefabPart:
    component: Component
    value: tuple[Value, ...]
    place: Place


@dataclass(frozen=True, eq=False)
class PrefabChild:
    name: str
    place: Place
    prefab: Prefab
    parts: tuple[PrefabPart, ...]  # those of its prefab, with the overrides


@dataclass(frozen=True, eq=False)
class Prefab(Declaration):
    parts: tuple[PrefabPart, ...]  # inherited, then its own, then required ones; may be empty
    extends: tuple[Prefab, ...]  # direct bases
    storage: Literal["table", "sparse"] | None  # of its mark, if that is stated; see Schema.has_own_tables
    was: tuple[str, ...]
    scope: StateTest | None = None  # its own, or else inherited
    children: tuple[PrefabChild, ...] = ()  # inherited, then its own

    @cached_property
    def bases(self) -> tuple[Prefab, ...]:
        """All that it extends, at any depth."""
        return tuple(dict.fromkeys(each for base in self.extends for each in (*base.bases, base)))

    @cached_property
    def descendant_count(self) -> int:
        return sum(1 + child.prefab.descendant_count for child in self.children)


@dataclass(frozen=True, eq=False)
class Pool(Declaration):
    prefab: Prefab
    size: int
    was: tuple[str, ...]
