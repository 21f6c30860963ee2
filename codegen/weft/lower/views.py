"""What templates are given. Every string is finished C: a name, a declaration, an expression or a whole comment."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Union

from weft.lower.names import Symbols
from weft.model import Module


@dataclass(frozen=True)
class Member:
    declaration: str  # for a nested struct, only its name
    doc: str = ""
    members: tuple[Member, ...] = ()


@dataclass(frozen=True)
class Struct:
    name: str
    doc: str
    members: tuple[Member, ...]


@dataclass(frozen=True)
class Definition:
    """A constant table, a macro or a declaration."""

    text: str
    doc: str = ""


@dataclass(frozen=True)
class FieldColumn:
    """One field of a component with `layout: fields`."""

    name: str
    pointer: str  # the type of its column
    const_pointer: str
    is_array: bool


@dataclass(frozen=True)
class TypeView:
    """An enum, struct, extern, component, resource, event, prefab or pool."""

    n: Symbols
    doc: str
    struct: Struct | None = None
    definitions: tuple[Definition, ...] = ()
    traits: frozenset[str] = frozenset()
    alias: str = ""  # the C type of an enum or extern, the prefab of a pool, or the table of a local's system
    columns: tuple[FieldColumn, ...] = ()
    pointer_structs: tuple[Struct, ...] = ()
    cases: tuple[tuple[str, str], ...] = ()  # an enum's macros with their names as literals


@dataclass(frozen=True)
class CxxExternView(TypeView):
    """An extern that only C++ can name."""

    header: str = ""
    layout: Struct | None = None  # what C sees in its place; None for a pointer
    messages: dict[str, str] = field(default_factory=dict)  # of the assertions about the whole type
    members: tuple[tuple[str, str], ...] = ()  # each with the message of its assertion


@dataclass(frozen=True)
class ListView:
    n: Symbols
    struct: Struct
    definitions: tuple[Definition, ...]
    growable: bool
    max_count: int  # of a bounded list whose items can be copied by assignment; else 0
    item: str  # the parameter for one item
    items: str  # the parameter for several
    address: str  # of the one item
    text_size: int  # for bounded strings, the size of an item; else 0
    pointer: str  # the type of a pointer to items that may be changed in place; else ""


@dataclass(frozen=True)
class QueryView:
    n: Symbols
    row: Struct
    batch: Struct
    row_values: tuple[tuple[str, str], ...]  # each member with its expression in `bindings` and `at`
    batch_values: tuple[tuple[str, str], ...]
    source: str  # the parameter that the query is reached through
    state: str  # the expression for its weft_query_state
    handle: bool
    definitions: tuple[Definition, ...]


@dataclass(frozen=True)
class IndexView:
    n: Symbols
    doc: str
    parameters: str  # one for each field of the key
    addresses: str  # of those parameters, as the runtime takes a key


@dataclass(frozen=True)
class SpaceView:
    """An index by place."""

    n: Symbols
    doc: str
    hit: Struct
    batch: Struct
    hit_values: tuple[tuple[str, str], ...]  # each component's member, with its expression in `columns` and `at`
    batch_values: tuple[tuple[str, str], ...]
    lanes: str  # the member of a search's lanes that has the type of its offsets
    axes: tuple[int, ...]
    parameters: str  # the radius and the point
    arguments: str  # the same, as the runtime takes them


@dataclass(frozen=True)
class LoopView:
    """How an `each` body runs over rows. The statements are for row `i`."""

    row: Struct
    parameters: tuple[str, ...]  # of the loop function
    arguments: tuple[str, ...]
    row_function: str  # runs one row, and is inlined into each loop
    row_parameters: tuple[str, ...]
    row_arguments: tuple[str, ...]
    opening: tuple[str, ...]  # this and the next go around all the rows
    closing: tuple[str, ...]
    direct: str  # the condition that every reduction into a component folds directly; "" if there is none
    before: tuple[str, ...]
    row_value: str
    notes: tuple[str, ...]  # between making the row and running the body
    after: tuple[str, ...]
    uses_bindings: bool
    restrict: bool
    grouped: bool  # its rows run WEFT_GROUP at a time
    unrolled: bool  # it has a column for each field, so a pass may be as short as the loop's own counting


@dataclass(frozen=True)
class ReductionView:
    n: Symbols
    doc: str
    operator: str
    owner: str  # the type of the component or resource
    number: str  # the type of what is reduced
    member: str  # of a weft_number, for that type
    combined: str  # the expression in `old` and `value`
    parameters: tuple[str, ...]  # after the handle
    array_bounds: tuple[tuple[str, str], ...]  # each an index, and the length that it must be below
    list_bounds: tuple[tuple[str, str], ...]
    find: str  # the function that finds a component; "" for a resource
    target: str  # the number, in `resource` or in `columns` and `at`
    in_copy: str  # its place in a job's copy of the field, if there is one; else ""


@dataclass(frozen=True)
class ParamView:
    struct: Struct
    handles: tuple[str, ...]
    queries: tuple[QueryView, ...]
    definitions: tuple[Definition, ...] = ()


@dataclass(frozen=True)
class BodyView:
    """A function that the user writes."""

    n: Symbols
    kind: str  # run, rows, test, hook, command, compute, build or destroy
    doc: str
    returns: str
    parameters: tuple[tuple[str, str], ...]  # each a type, ready to be joined to the name, and the name
    advice: str  # the stub's comment
    result: str = ""  # what a fresh stub returns
    context: Struct | None = None
    handles: tuple[str, ...] = ()
    queries: tuple[QueryView, ...] = ()
    loop: LoopView | None = None
    arguments: tuple[str, ...] = ()  # of a hook
    unused: tuple[str, ...] = ()
    computed: tuple[str, ...] = ()
    initial: str = ""
    has_view: bool = False
    has_schedule: bool = False
    bridge: str = ""  # for a body in C++, the function by which the C that describes it calls it
    definitions: tuple[Definition, ...] = ()


@dataclass(frozen=True)
class ModuleView:
    n: Symbols
    root: bool
    definitions: tuple[Definition, ...]
    subapps: tuple[tuple[str, str, str], ...]  # the comment, the function and the name as a literal
    helpers: tuple[str, ...]  # a built-in module's own headers


AnyView = Union[
    TypeView,
    ListView,
    QueryView,
    IndexView,
    SpaceView,
    ReductionView,
    ParamView,
    BodyView,
    ModuleView,
    tuple[Definition, ...],
]


@dataclass(frozen=True)
class File:
    path: str
    template: str
    summary: str
    guard: str
    includes: tuple[str, ...]  # with their delimiters
    macro_like: frozenset[str]  # members that it may spell, and that another library may define as macros
    view: AnyView


@dataclass(frozen=True)
class Stub:
    module: Module
    path: Path
    bundled: str  # its name in the output, if it belongs to a built-in module
    header: str
    view: BodyView


@dataclass(frozen=True)
class Program:
    files: tuple[File, ...]
    stubs: tuple[Stub, ...]
