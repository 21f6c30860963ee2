"""Modules, declarations, types and values."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, Union

from weft.diagnostics import Place


def snake_case(name: str) -> str:
    """Spells the member for a declaration: `hp_bar` for `HPBar`, and `transform2d` for `Transform2D`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])", "_", name).lower()


Language = Literal["c", "c++"]


@dataclass(frozen=True, eq=False)
class Module:
    """One project: the root or an import."""

    name: str  # the C prefix
    doc: str
    place: Place
    imports: tuple[Module, ...]  # direct ones
    files: tuple[Path, ...]
    stubs: Path | None  # where its bodies live; None for the root, whose folder the command line names
    builtin: bool
    hooks: tuple[str, ...]  # of "build" and "destroy"
    language: Language = "c"  # of its bodies, apart from those in `languages`
    languages: dict[str, Language] = field(default_factory=dict)  # by the name of a body's file, less its suffix


@dataclass(frozen=True, eq=False)
class Declaration:
    name: str
    module: Module
    doc: str  # "" when there is none; may hold any character, and several lines
    place: Place  # of the name


# The type says how to read a value. bool: bool. Integers, enums, flags and entity (always 0): int. f32 and f64: a
# finite or infinite float that the type holds exactly, never NaN. String: str without NUL. Array: a tuple of `count`
# values, or if that is over MAX_TYPE_BYTES, perhaps of one that stands for all. List: a tuple of items. Struct, extern
# or component: a tuple with one value per field.
Value = Union[bool, int, float, str, tuple["Value", ...]]

MAX_TYPE_BYTES = 1 << 20
MAX_LARGE_BYTES = 1 << 30  # for a resource or a local, of which a world has only one


@dataclass(frozen=True, eq=False)
class Scalar:
    """One of `SCALARS`."""

    name: str
    kind: Literal["bool", "signed", "unsigned", "float", "entity"]
    size: int  # bytes


SCALARS = {
    scalar.name: scalar
    for scalar in (
        Scalar("bool", "bool", 1),
        *(Scalar(f"i{8 * size}", "signed", size) for size in (1, 2, 4, 8)),
        *(Scalar(f"u{8 * size}", "unsigned", size) for size in (1, 2, 4, 8)),
        Scalar("f32", "float", 4),
        Scalar("f64", "float", 8),
        Scalar("entity", "entity", 8),
    )
}


@dataclass(frozen=True, eq=False)
class Array:
    of: Type  # may itself be an array: f32[2][3] is 2 of f32[3]
    count: int
    index: Enum | None = None  # the enum that has a value for each item, if the schema names one


@dataclass(frozen=True, eq=False)
class String:
    max: int | None  # UTF-8 bytes before the terminator; None: growable


@dataclass(frozen=True, eq=False)
class List:
    of: Type
    max: int | None  # None: growable


OnDeath = Literal["keep", "clear", "remove", "destroy"]


@dataclass(frozen=True, eq=False)
class Field:
    name: str  # usable as a C and C++ member just as it is
    doc: str
    place: Place
    type: Type
    default: Value
    transient: bool  # stated, or implied by an extern that declares no fields
    was: tuple[str, ...]
    counted_by: tuple[tuple[Array, Enum], ...] = ()  # the plain arrays in its type with a count such as `Good.total`
    on_death: OnDeath = "keep"  # for entities, or arrays and lists of them
    in_large_record: bool = False  # it and its siblings take more than MAX_TYPE_BYTES
    names: Literal["nothing", "prefab", "template"] = "nothing"  # for strings, or arrays and lists of them


@dataclass(frozen=True, eq=False)
class Constant(Declaration):
    type: Scalar  # never entity
    value: bool | int | float


@dataclass(frozen=True, eq=False)
class EnumValue:
    name: str
    doc: str
    place: Place
    value: int  # for flags, the mask
    was: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Enum(Declaration):
    type: Scalar
    flags: bool
    values: tuple[EnumValue, ...]  # at least one, all different; a field with no default is 0 even if none is
    was: tuple[str, ...]

    def names_items(self, count: int) -> bool:
        """Whether each index of an array with so many items is one of the values."""
        return not self.flags and sum(0 <= one.value < count for one in self.values) == count

    @property
    def can_index(self) -> bool:
        return self.names_items(len(self.values))


@dataclass(frozen=True, eq=False)
class State(Enum):
    """Its values count up from zero."""

    within: StateTest | None


@dataclass(frozen=True, eq=False)
class StateTest:
    """The state has one of the values. False for an inner state while its `within` test fails."""

    state: State
    values: tuple[EnumValue, ...]  # at least one
    text: str  # "Screen == menu | over"


@dataclass(frozen=True, eq=False)
class Record(Declaration):
    """A declaration with fields."""

    fields: tuple[Field, ...]
    align: int | None  # a power of two, never below what the fields need
    was: tuple[str, ...]

    @property
    def default(self) -> tuple[Value, ...]:
        return tuple(one.default for one in self.fields)

    @property
    def is_large(self) -> bool:
        """Whether a value is too large for the stack, and its default for the program's file."""
        return any(one.in_large_record for one in self.fields)

    @cached_property
    def has_links(self) -> bool:
        """Whether a field that is not transient has an `on_death` policy, at any depth."""
        kept = ((one, innermost(one.type)) for one in self.fields if not one.transient)
        return any(one.on_death != "keep" or (isinstance(held, Record) and held.has_links) for one, held in kept)


@dataclass(frozen=True, eq=False)
class Struct(Record):
    """Has at least one field."""


@dataclass(frozen=True, eq=False)
class Extern(Record):
    """A C type of the user's. With no fields it is opaque, and its value is (). Holds nothing growable."""

    header: str  # with its delimiters: <raylib.h> if it was written so, else "raylib.h"
    c_type: str
    language: Language = "c"  # for "c++", C sees a stand-in: the fields, or `size` bytes, or else a pointer
    size: int | None = None  # only with `align`, and without fields


# Equal arrays, strings and lists are one object, so identity is also equality of types.
Type = Union[Scalar, Array, String, List, Enum, Struct, Extern]


def innermost(kind: Type) -> Type:
    """What a type holds below all its arrays and lists."""
    while isinstance(kind, (Array, List)):
        kind = kind.of
    return kind
