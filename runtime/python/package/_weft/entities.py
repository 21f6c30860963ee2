"""The methods of a world that concern entities."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, Union, overload

import numpy as np
from numpy.typing import NDArray

from ._native import ffi, lib
from .columns import Columns, Name, Path, Transfer, filled, items_of, path_to
from .decode import Table, load
from .encode import as_c_string, as_count, as_handles, store
from .errors import BadValueError, NoMemoryError, NotFoundError, StaleEntityError, text_of
from .layout import Array, Entity, Pointer, Rows, pointer_to, type_of
from .records import Component, Prefab, Record, class_of, descriptor
from .worlds import Worlds, mark_of

_Component = TypeVar("_Component", bound=Component)
_Result = TypeVar("_Result")

Handles = NDArray[np.uint64]
One = Union[int, np.uint64]
Many = Union[NDArray[Any], Sequence[One]]


class Selection:
    """One handle or an array of them, in memory that the caller cannot reach."""

    def __init__(self, entities: object) -> None:
        handles = as_handles(entities)
        if handles.ndim > 1:
            raise BadValueError(f"entities are one handle or a flat array of them, not the shape {handles.shape}")
        self.is_one = handles.ndim == 0
        self.handles = handles.reshape(-1)
        self.count = len(self.handles)
        self.pointer = pointer_to(self.handles, "weft_entity")

    @classmethod
    def one(cls, entity: object) -> Selection:
        selection = cls(entity)
        if not selection.is_one:
            raise TypeError("this takes one entity, not an array of them")
        return selection


def _entity(c_entity: Pointer) -> Entity:
    return Entity(c_entity.generation << 32 | c_entity.index)


def _made(c_entity: Pointer, failure: str = "no memory for the entity") -> Entity:
    if c_entity.generation == 0:
        raise NoMemoryError(failure)
    return _entity(c_entity)


class Entities(Worlds):
    """A call that is given a dead entity or a wrong value raises before it changes anything."""

    def _call(self, function: Callable[..., int], *arguments: object) -> None:
        """Calls a C function that takes the world and returns a status."""
        self._owner.run(self._checked, function, *arguments)

    def _checked(self, function: Callable[..., int], *arguments: object) -> None:
        """The same, for a caller that holds the lock."""
        world = self._world
        lib.weft_py_forget_error(world)
        status = function(world, *arguments)
        if status != lib.WEFT_OK:
            self._fail(status)

    def _having(self, chosen: Selection, component: Pointer) -> Array:
        found = np.empty(chosen.count, np.bool_)
        lib.weft_py_has(self._world, component, chosen.pointer, chosen.count, pointer_to(found, "bool"))
        return found

    def _on(self, chosen: Selection, function: Callable[[], _Result], needed: Sequence[type[Record]] = ()) -> _Result:
        """Calls `function` under the lock, if all the entities are alive and have the needed components."""

        def checked() -> _Result:
            for component in (None, *needed):
                found = self._having(chosen, component._descriptor if component else ffi.NULL)
                if not found.all():
                    entity = Entity(chosen.handles[found.argmin()])
                    if component:
                        raise NotFoundError(f"entity {entity} has no {component.__name__}")
                    raise StaleEntityError(f"entity {entity} is not alive")
            return function()

        return self._owner.run(checked)

    def _ask(self, entity: One, function: Callable[[Pointer, Pointer], _Result]) -> _Result:
        """Calls a function of the world and one living entity."""
        chosen = Selection.one(entity)
        return self._on(chosen, lambda: function(self._world, chosen.pointer[0]))

    def _change(self, entity: One, function: Callable[..., int], *arguments: object) -> None:
        self._ask(entity, lambda _, handle: self._checked(function, handle, *arguments))

    # ---- Making and destroying ----

    @overload
    def spawn(self, prefab: type[Prefab] | Prefab) -> Entity: ...

    @overload
    def spawn(self, prefab: type[Prefab] | Prefab, count: int, columns: Columns | None = None) -> Handles: ...

    def spawn(
        self, prefab: type[Prefab] | Prefab, count: int | None = None, columns: Columns | None = None
    ) -> Entity | Handles:
        """Spawns one entity, or all of `count` or none. `columns` gives values by path, such as "position.x".

        A column called "entity" is passed over, so that a table can be spawned again.
        """
        kind = class_of(Prefab, prefab)
        handles = np.zeros(1 if count is None else as_count(count, "count", 2**32 - 2), np.uint64)
        is_default = columns is None and not isinstance(prefab, Prefab)
        columns = None if columns is None else _without_handles(columns)
        rows = None if is_default else filled(kind, prefab, len(handles), columns)
        values, out = rows.pointer if rows else ffi.NULL, pointer_to(handles, "weft_entity")
        self._call(lib.weft_prefab_spawn_many, kind._descriptor, values, len(handles), out)
        return Entity(handles[0]) if count is None else handles

    def acquire(self, pool: str, value: Prefab | None = None) -> Entity:
        """Takes an entity from a pool, to which `destroy` gives it back."""
        c_pool = descriptor("pool", pool)
        kind = Prefab._by_descriptor[c_pool.prefab]
        if not isinstance(value, (kind, type(None))):
            raise TypeError(f"the pool {pool!r} takes a {kind.__name__}, not {value!r}")
        rows = filled(kind, value, 1)
        made = self._run(lib.weft_pool_acquire, c_pool, rows.pointer)
        return _made(made, f"the pool {pool!r} is empty")

    def create(self, *components: Component | type[Component]) -> Entity:
        """Makes an entity of no prefab. A class stands for its default value."""
        values = _encoded(components, None)

        def create() -> Entity:
            entity = _made(lib.weft_entity_create(self._world))
            self._add(Selection(entity), values)
            return entity

        return self._owner.run(create)

    def clone(self, entity: One, *, children: bool = False) -> Entity:
        """Copies an entity, and with `children` all its descendants."""
        return _made(self._ask(entity, lib.weft_entity_clone_tree if children else lib.weft_entity_clone))

    def destroy(self, entities: One | Many) -> None:
        """Destroys entities with their descendants. In an array, those that are already dead are passed over."""
        chosen = Selection(entities)
        arguments = (lib.weft_entity_destroy_many, chosen.pointer, chosen.count)
        if chosen.is_one:
            self._on(chosen, lambda: self._checked(*arguments))
        else:
            self._call(*arguments)

    @overload
    def alive(self, entities: One) -> bool: ...

    @overload
    def alive(self, entities: Many) -> NDArray[np.bool_]: ...

    def alive(self, entities: One | Many) -> bool | NDArray[np.bool_]:
        """Whether each entity is alive."""
        return self._test(Selection(entities), ffi.NULL)

    # ---- Components ----

    @overload
    def has(self, entities: One, kind: type[Component | Prefab]) -> bool: ...

    @overload
    def has(self, entities: Many, kind: type[Component | Prefab]) -> NDArray[np.bool_]: ...

    def has(self, entities: One | Many, kind: type[Component | Prefab]) -> bool | NDArray[np.bool_]:
        """Whether each entity is alive and has a component, or was spawned from a prefab."""
        return self._test(Selection(entities), mark_of(kind))

    def _test(self, chosen: Selection, component: Pointer) -> bool | NDArray[np.bool_]:
        found = self._owner.run(self._having, chosen, component)
        return bool(found[0]) if chosen.is_one else found

    def get(self, entity: One, component: type[_Component]) -> _Component:
        """A copy of one entity's component."""
        kind, chosen = class_of(Component, component), Selection.one(entity)
        if kind._type is None:
            return self._on(chosen, component, [kind])
        reads = Transfer.for_reading([Path.whole(kind, kind._key)], 1)
        rows = reads.parts[0][1]
        value: _Component = self._fetch(chosen, reads, lambda: load(rows.type, rows.array[0, ...]))
        return value

    def read(self, entities: One | Many, *paths: Name) -> Table:
        """Copies fields, such as "position.x", or whole components. The arrays have a row for each entity."""
        chosen = Selection(entities)
        reads = Transfer.for_reading([path_to(Component, path) for path in paths], chosen.count)
        return self._fetch(chosen, reads, reads.table)

    def _fetch(self, chosen: Selection, reads: Transfer, finish: Callable[[], _Result]) -> _Result:
        def fetch() -> _Result:
            for kind in reads.owners:
                columns = reads.columns(kind)
                self._checked(lib.weft_py_get, kind._descriptor, chosen.pointer, chosen.count, columns)
            return finish()

        return self._on(chosen, fetch, reads.owners)

    def write(self, entities: One | Many, columns: Columns) -> None:
        """Overwrites fields by path, each with a value for every entity or with one for all. It adds no component.

        A column called "entity" is passed over, so that part of a table can be written back.
        """
        chosen = Selection(entities)
        values = [(path_to(Component, name), value) for name, value in _without_handles(columns).items()]
        writes = Transfer.for_writing(values, None if chosen.is_one else chosen.count)

        def write() -> None:
            for kind in writes.owners:
                self._store(chosen, kind, writes, add=False)

        self._on(chosen, write, writes.owners)

    def set(self, entities: One | Many, *components: Component | type[Component]) -> None:
        """Adds or overwrites components on each entity. A class stands for its default value."""
        chosen = Selection(entities)
        values = _encoded(components, chosen.count)
        self._on(chosen, lambda: self._add(chosen, values))

    def _add(self, chosen: Selection, values: list[tuple[type[Component], Transfer]]) -> None:
        for kind, writes in values:
            self._store(chosen, kind, writes, add=True)

    def _store(self, chosen: Selection, kind: type[Record], writes: Transfer, add: bool) -> None:
        columns = writes.columns(kind)
        self._checked(lib.weft_py_set, kind._descriptor, chosen.pointer, chosen.count, columns, add)

    def remove(self, entities: One | Many, *components: type[Component]) -> None:
        """Removes components from those of the entities that have them."""
        chosen, kinds = Selection(entities), [class_of(Component, component) for component in components]

        def remove() -> None:
            for kind in kinds:
                self._checked(lib.weft_py_remove, kind._descriptor, chosen.pointer, chosen.count)

        self._on(chosen, remove)

    def enable(self, entity: One, component: type[Component], enabled: bool = True) -> None:
        """Turns a component with `toggle: true` on or off."""
        kind, chosen = class_of(Component, component), Selection.one(entity)
        arguments = (kind._descriptor, chosen.pointer[0], bool(enabled))
        self._on(chosen, lambda: self._checked(lib.weft_component_enable, *arguments), [kind])

    def enabled(self, entity: One, component: type[Component]) -> bool:
        """Whether an entity has a component and it is on."""
        c_component = class_of(Component, component)._descriptor
        return bool(self._ask(entity, lambda world, handle: lib.weft_component_enabled(world, c_component, handle)))

    # ---- Flags, names and parents ----

    def active(self, entity: One) -> bool:
        """Whether ordinary queries see an entity."""
        return bool(self._ask(entity, lib.weft_entity_active))

    def set_active(self, entity: One, active: bool) -> None:
        """Shows an entity to ordinary queries, or hides it from them."""
        self._change(entity, lib.weft_entity_set_active, bool(active))

    def name(self, entity: One) -> str | None:
        """An entity's name, if it has one."""

        def name(world: Pointer, handle: Pointer) -> str | None:
            text = lib.weft_entity_name(world, handle)
            return text_of(text) if text else None

        return self._ask(entity, name)

    def set_name(self, entity: One, name: str | None) -> None:
        """Names an entity. A name that is taken gains a number."""
        self._change(entity, lib.weft_entity_set_name, as_c_string("" if name is None else name, "a name"))

    def find(self, name: str) -> Entity | None:
        """The entity with this name, if there is one."""
        return _entity(self._run(lib.weft_entity_find, as_c_string(name, "a name"))) or None

    def parent(self, entity: One) -> Entity | None:
        """An entity's parent, if it has one."""
        return _entity(self._ask(entity, lib.weft_entity_parent)) or None

    def set_parent(self, entity: One, parent: One | None) -> None:
        """Makes an entity the last child of another, or with None detaches it."""
        above = Selection.one(0 if parent is None else parent)
        self._change(entity, lib.weft_entity_set_parent, above.pointer[0])

    def children(self, entity: One) -> Handles:
        """An entity's children, in the order in which they were attached."""

        def children(world: Pointer, handle: Pointer) -> Handles:
            found = np.empty(lib.weft_py_children(world, handle, ffi.NULL, 0), np.uint64)
            lib.weft_py_children(world, handle, pointer_to(found, "weft_entity"), len(found))
            return found

        return self._ask(entity, children)

    def lookup(self, index: str, *key: object) -> Handles:
        """The entities that have a key in an index by value."""
        c_index = descriptor("index", index)
        if c_index.radius != 0:
            raise BadValueError(f"{index!r} is an index by place, and `lookup` takes one by value")
        if len(key) != c_index.field_count:
            raise TypeError(f"the key of {index!r} has {c_index.field_count} fields, not {len(key)}")
        parts = [_key_part(c_index.fields[i], value) for i, value in enumerate(key)]
        span = ffi.new("weft_entity_span *")

        def lookup() -> Handles:
            self._checked(lib.weft_index_find, c_index, parts, span)
            found = np.empty(span.count, np.uint64)
            ffi.memmove(found, span.items, found.nbytes)
            return found

        return self._owner.run(lookup)


def _without_handles(columns: Columns) -> dict[Any, Any]:
    return {name: value for name, value in items_of(columns) if name != "entity"}


def _encoded(components: Sequence[object], count: int | None) -> list[tuple[type[Component], Transfer]]:
    found = []
    for component in components:
        kind = class_of(Component, component)
        value = component if isinstance(component, Component) else kind()
        found.append((kind, Transfer.for_writing([(Path.whole(kind, kind._key), value)] if kind._type else [], count)))
    return found


def _key_part(c_field: Pointer, value: Any) -> Pointer:
    kind, name = type_of(c_field.type), text_of(c_field.path)
    if kind.is_array or kind.is_list:
        kind = kind.element
    if kind.is_string:
        return ffi.new("char[]", as_c_string(value, name))
    rows = Rows(kind, 1)
    store(kind, rows.array[0, ...], value, rows.kept, name)
    return rows.pointer
