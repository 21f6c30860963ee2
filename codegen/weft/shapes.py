"""The vocabulary in which `language` describes a schema. `parse` and `json_schema` each interpret all of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Union

NAME_PATTERN = "[A-Za-z][A-Za-z0-9_]*"


@dataclass(frozen=True, eq=False)
class Name:
    """A name being declared, or if `qualified`, the use of one, which may carry a module's prefix."""

    qualified: bool = False


@dataclass(frozen=True, eq=False)
class Phrase:
    """A scalar whose own grammar the checker knows: a number, a type, a test, a path."""

    what: str
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Prose:
    """Any text."""


@dataclass(frozen=True, eq=False)
class Flag:
    """`true` or `false`."""


@dataclass(frozen=True, eq=False)
class Choice:
    options: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Value:
    """Any YAML; the checker reads it by the type that it has to have."""


@dataclass(frozen=True, eq=False)
class ListOf:
    """A list, or one item standing for a list of one."""

    of: Name | Phrase | Choice | Keys
    may_repeat: bool = False


@dataclass(frozen=True, eq=False)
class Table:
    """A map whose keys the writer chooses. If `listed`, a list of the keys alone will do."""

    of: Keys | Value
    key: Name | Choice = Name()
    listed: bool = False


@dataclass(frozen=True, eq=False)
class Key:
    shape: Shape
    doc: str
    required: bool = False


@dataclass(frozen=True, eq=False)
class Keys:
    """A map with fixed keys. With `short`, a scalar may stand in for the map."""

    noun: str  # what messages call it; unique, since it also names its JSON Schema definition
    keys: dict[str, Key]
    short: Name | Phrase | None = None
    refused: dict[str, str] = field(default_factory=dict)  # keys that one might expect here, and what to do instead


Shape = Union[Name, Phrase, Prose, Flag, Choice, Value, ListOf, Table, Keys]
