"""The checked schema: what every later stage reads.

`weft.check.read_schema(paths, diagnostics) -> Schema` makes one, or raises `SchemaError`.

Every name is resolved to the object that it means, and every default to its exact value. Objects are frozen, compare
and hash by identity, and form no cycles: the two relations that could (hooks and stated order) hang off the `Schema`.
Tuples keep the order in which things were written, and hold nothing twice.
"""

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


# Types and values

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


# Data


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


# Access


@dataclass(frozen=True, eq=False)
class Query(Declaration):
    """Top-level, or one of an `Access` (named by its key), or a system's `each` (named "each").

    A component is in at most one of read, write, optional, optional_write, with_ and without.
    """

    read: tuple[Component, ...] = ()
    write: tuple[Component, ...] = ()
    optional: tuple[Component, ...] = ()  # the only one of the four that may hold tags
    optional_write: tuple[Component, ...] = ()
    with_: tuple[Component, ...] = ()  # with what the change filters imply, unless it is read or written
    without: tuple[Component, ...] = ()
    with_origins: tuple[Prefab | Pool, ...] = ()  # made from this; at most one prefab and one pool
    without_origins: tuple[Prefab | Pool, ...] = ()
    added: tuple[Component, ...] = ()
    changed: tuple[Component, ...] = ()
    any_changed: tuple[Component, ...] = ()
    track: bool = False
    entities: Literal["active", "inactive", "all"] = "active"
    components: Literal["enabled", "disabled", "all"] = "enabled"
    parents_first: bool = False
    derived: bool = False  # a prefab among the origins stands also for those that extend it
    order_by: tuple[SortKey, ...] = ()  # of components under `read` or `write`; never with `parents_first`
    source: Query | None = None  # the top-level query that this one copies, if it was given by name

    @property
    def fetched(self) -> tuple[Component, ...]:
        return self.write + self.read + self.optional_write + self.optional


@dataclass(frozen=True, eq=False)
class FieldPath:
    """One field of a component, reached through structs and externs."""

    component: Component
    path: tuple[Field, ...]  # at least one
    place: Place

    def __str__(self) -> str:
        return f"{self.component.name}.{self.member}"

    @property
    def member(self) -> str:
        return ".".join(field.name for field in self.path)

    @property
    def type(self) -> Type:
        return self.path[-1].type

    @property
    def item_type(self) -> Type:
        """That of the items, if the field is an array or a list."""
        return self.type.of if isinstance(self.type, (Array, List)) else self.type

    @property
    def home(self) -> Module:
        """The module that declares the field."""
        holder = self.path[-2].type if len(self.path) > 1 else self.component
        assert isinstance(holder, Record)
        return holder.module


@dataclass(frozen=True, eq=False)
class SortKey:
    field: FieldPath  # a scalar, an enum or a string
    descending: bool


@dataclass(frozen=True, eq=False)
class Space:
    """What makes an index spatial. Its key is then two or three numbers, and it copies all that its query reads."""

    radius: float
    wrap: tuple[float | ResourcePath, ...]  # empty, or a period for each axis; zero is none
    sort: bool

    @property
    def resources(self) -> tuple[Resource, ...]:
        return tuple(period.resource for period in self.wrap if isinstance(period, ResourcePath))


@dataclass(frozen=True, eq=False)
class Index(Declaration):
    key: tuple[FieldPath, ...]  # of one component; none is transient, and at most one is an array or a list
    query: Query  # the entities that it holds; `read` starts with the key's component, and nothing is written
    space: Space | None = None

    @property
    def component(self) -> Component:
        return self.key[0].component


@dataclass(frozen=True, eq=False)
class Regions(Declaration):
    """The key `regions`, whose name is "regions"."""

    key: tuple[FieldPath, ...]  # an entity's place: two or three numbers of one component
    reach: float | None  # if it is stated; see Schema.reach


@dataclass(frozen=True, eq=False)
class Events:
    read: tuple[Event, ...] = ()
    consume: tuple[Event, ...] = ()  # among `read`
    emit: tuple[Event, ...] = ()
    created: bool = False
    destroyed: bool = False
    added: tuple[Component, ...] = ()
    removed: tuple[Component | Resource, ...] = ()
    inserted: tuple[Resource, ...] = ()
    hold: bool = False


@dataclass(frozen=True, eq=False)
class Commands:
    spawn: tuple[Prefab, ...] = ()
    spawn_late: tuple[Prefab, ...] = ()
    add: tuple[Component | Prefab, ...] = ()
    remove: tuple[Component | Prefab | Resource, ...] = ()
    insert: tuple[Resource, ...] = ()
    enable: tuple[Component, ...] = ()
    acquire: tuple[Pool, ...] = ()
    release: tuple[Pool, ...] = ()
    enter: tuple[State, ...] = ()
    scope: tuple[State, ...] = ()
    clear_events: tuple[Event, ...] = ()
    run: tuple[Command, ...] = ()
    destroy: bool = False
    create: bool = False
    clone: bool = False
    spawn_template: bool = False
    clear: bool = False
    clear_world: bool = False
    trim: bool = False
    activate: bool = False
    rename: bool = False
    reparent: bool = False
    call: bool = False
    exit: bool = False


Operator = Literal["sum", "min", "max"]


@dataclass(frozen=True)
class Reduction:
    """One entry of `reduce`. Unlike the rest of the model it compares by value, wherever it was written.

    The path leads through structs, externs, arrays and lists to a number, or to an array or list of numbers.
    """

    operator: Operator
    owner: Component | Resource
    path: tuple[Field, ...]
    number: Scalar
    place: Place = field(compare=False)

    @property
    def text(self) -> str:
        return ".".join((self.owner.name, *(step.name for step in self.path)))


@dataclass(frozen=True, eq=False)
class Access:
    """What one system, param, condition or hook declares itself. What is written is not listed as read too."""

    queries: tuple[Query, ...] = ()
    resources_read: tuple[Resource, ...] = ()
    resources_write: tuple[Resource, ...] = ()
    lookups_read: tuple[Component, ...] = ()  # may hold tags
    lookups_write: tuple[Component, ...] = ()
    indexes: tuple[Index, ...] = ()
    states: tuple[State, ...] = ()
    events: Events = Events()
    commands: Commands = Commands()
    reductions: tuple[Reduction, ...] = ()
    scratch: bool = False
    tasks: bool = False
    view: bool = False
    current_schedule: bool = False
    use: tuple[Param, ...] = ()

    def reached(self) -> tuple[Component | Resource, ...]:
        """The components and resources whose values it reads or writes, apart from its reductions and params."""
        fetched = (component for query in self.queries for component in query.fetched)
        return (*fetched, *self.resources_read, *self.resources_write, *self.lookups_read, *self.lookups_write)

    def params(self) -> tuple[Param, ...]:
        """Returns every param used directly or through another, once, each after those that it uses."""
        found: dict[Param, None] = {}

        def visit(access: Access) -> None:
            for param in access.use:
                if param not in found:
                    visit(param.access)
                    found[param] = None

        visit(self)
        return tuple(found)


@dataclass(frozen=True, eq=False)
class Param(Declaration):
    access: Access
    local: tuple[Field, ...]  # a system has a copy for each route by which it uses the param
    computed: tuple[Field, ...]  # if any, a C function fills them


@dataclass(frozen=True, eq=False)
class Condition(Declaration):
    access: Access  # only queries, indexes, states, resources_read, lookups_read, view and current_schedule


@dataclass(frozen=True, eq=False)
class Host(Declaration):
    """A module's `host` key, whose name is "host"."""

    access: Access  # only commands


@dataclass(frozen=True, eq=False)
class Hook:
    owner: Component | Resource
    kind: str  # add, set, remove, clone, enable, disable, activate, deactivate, acquire, release; insert; load, unload
    doc: str
    place: Place
    access: Access  # only resources, lookups, states, events.emit, commands and current_schedule

    @property
    def writes_value(self) -> bool:
        """A value that is about to go is given as const."""
        return self.kind not in ("remove", "release", "unload")

    @property
    def around_load(self) -> bool:
        """Whether it runs as a whole state is replaced."""
        return self.kind in ("load", "unload")


# Placement


@dataclass(frozen=True, eq=False)
class ResourcePath:
    """A resource, or with a path, one field of it, reached through structs and externs."""

    resource: Resource
    path: tuple[Field, ...]
    place: Place


@dataclass(frozen=True, eq=False)
class Equals:
    """The field (a bool, integer or enum) holds the value. False while an optional resource is absent."""

    field: ResourcePath
    value: bool | int


@dataclass(frozen=True, eq=False)
class RunCondition:
    """One entry of `run_if` or `run_unless`: it lets a run happen when the test's result is `expected`."""

    test: Equals | Resource | Condition | StateTest  # an optional resource tests its presence
    expected: bool  # `run_unless` and `!=` each flip it
    text: str  # as written, with its key: "run_unless: Settings.paused"
    place: Place


Phase = Literal["startup", "pre", "fixed", "update", "post", "cleanup"]
Executor = Literal["parallel", "caller", "background"]

# In running order. `phase_end` runs after each phase of a frame and belongs to none.
BUILTIN_SCHEDULES: dict[str, Phase | None] = {
    "pre_startup": "startup",
    "startup": "startup",
    "post_startup": "startup",
    "main": "pre",
    "pre_update": "pre",
    "fixed_update": "fixed",
    "update": "update",
    "post_update": "post",
    "phase_end": None,
    "pre_cleanup": "cleanup",
    "cleanup": "cleanup",
    "post_cleanup": "cleanup",
    "extract": None,
}


@dataclass(frozen=True, eq=False)
class Schedule(Declaration):
    """A built-in schedule belongs to the root module."""

    builtin: bool
    phase: Phase | None  # None for manual ones, `phase_end` and `extract`
    manual: bool
    executor: Executor
    trigger: str = ""  # "on_enter" or "on_exit", if it holds the systems that have that key on one state


@dataclass(frozen=True, eq=False)
class StateTrigger:
    schedule: Schedule
    test: StateTest


@dataclass(frozen=True, eq=False)
class SubApp(Declaration):
    mode: Literal["blocking", "overlap"]


@dataclass(frozen=True, eq=False)
class SystemSet(Declaration):
    sets: tuple[SystemSet, ...]  # those that it is directly in
    run_conditions: tuple[RunCondition, ...]
    sequence: bool
    enabled: bool
    was: tuple[str, ...]
    scope: StateTest | None = None  # its own, or else inherited


@dataclass(frozen=True, eq=False)
class System(Declaration):
    each: Query | None
    access: Access
    local: tuple[Field, ...]
    main: Access | None  # an extract system's view of the main world, which is like that of a condition
    schedules: tuple[Schedule, ...]  # at least one; a child's are among its parent's
    sets: tuple[SystemSet, ...]  # those that it is directly in
    priority: int  # fits an i32
    parent: System | None
    interval: float | None  # seconds, above zero
    enabled: bool
    run_conditions: tuple[RunCondition, ...]
    on_change: tuple[ResourcePath, ...]
    on_enter: Equals | None
    on_exit: Equals | None
    app: SubApp | None  # a child's is its parent's
    serial: bool  # also true when main_thread is
    main_thread: bool
    exclusive: bool
    was: tuple[str, ...]
    scope: StateTest | None = None  # its own, or else inherited
    state_triggers: tuple[StateTrigger, ...] = ()  # if any, their schedules are its only ones
    refreshes: tuple[Component, ...] = ()  # it writes them, and has no commands, events, parent, interval or trigger
    allow_stale: bool = False
    runs_for: System | None = None  # on the planner's copy of a system with `refreshes`: the reader that needs it

    def trigger_in(self, schedule: Schedule) -> StateTest | None:
        return next((trigger.test for trigger in self.state_triggers if trigger.schedule is schedule), None)


def all_sets(member: System | SystemSet) -> tuple[SystemSet, ...]:
    """Returns the sets that hold a system or set at any depth, nearest first."""
    found = list(member.sets)
    seen = set(found)
    for inner in found:
        found += [outer for outer in inner.sets if outer not in seen]
        seen.update(inner.sets)
    return tuple(found)


@dataclass(frozen=True, eq=False)
class Order:
    """One `before` or `after` entry. It joins two schedules that have phases, or any two of systems and sets.

    Two systems share an app and at least one schedule. Cycles are left for the planner to find.
    """

    first: System | SystemSet | Schedule
    then: System | SystemSet | Schedule
    key: Literal["before", "after"]  # `first` states a "before"; `then` states an "after"
    place: Place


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
