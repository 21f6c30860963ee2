"""What a body may reach: queries, indexes, events, commands and reductions; and the bodies that are not systems."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from weft.diagnostics import Place
from weft.model.data import Command, Component, Event, Pool, Prefab, Resource
from weft.model.types import (
    Array,
    Declaration,
    Field,
    List,
    Module,
    Record,
    Scalar,
    State,
    Type,
)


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
class ResourcePath:
    """A resource, or with a path, one field of it, reached through structs and externs."""

    resource: Resource
    path: tuple[Field, ...]
    place: Place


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
