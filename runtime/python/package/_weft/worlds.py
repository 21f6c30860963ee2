"""What a world and a group have in common, since a world is taken as a list of one."""

from __future__ import annotations

import time
import weakref
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import numpy as np

from ._native import ffi, lib
from .columns import Transfer
from .decode import Table
from .encode import as_c_string
from .errors import NotFoundError, error_for
from .layout import Array, Pointer, Rows, pointer_to
from .owner import Owner, take_details
from .records import Component, Prefab, class_of, descriptor

_Result = TypeVar("_Result")
_Self = TypeVar("_Self", bound="Worlds")

_OPTIONAL = (lib.WEFT_ROLE_OPTIONAL, lib.WEFT_ROLE_OPTIONAL_WRITE)
_FETCHED = (lib.WEFT_ROLE_READ, lib.WEFT_ROLE_WRITE, *_OPTIONAL)


class Snapshot:
    """The state of a world, or of each world of a group. It never changes, and may outlive them."""

    def __init__(self, of: Worlds) -> None:
        count, mistakes = of._size, of._owner.mistakes
        destroy = lib.weft_py_destroy_snapshots
        self._count = count
        # A snapshot reports mistakes as its world did, so it keeps the place for them.
        self._snapshots = ffi.gc(ffi.new("weft_snapshot *[]", count), lambda made, _=mistakes: destroy(made, count))
        # The finalisers of a cycle run in any order, and another may use this snapshot. So the array stays outside it.
        weakref.finalize(self, len, self._snapshots)
        of._owner.run(of._each, lib.weft_py_take_snapshots, self._snapshots)

    def __copy__(self) -> Snapshot:
        return self

    def __deepcopy__(self, _memo: object) -> Snapshot:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a snapshot cannot leave its process: pickle the world or the group instead")


def mark_of(kind: object) -> Pointer:
    """The `weft_component` by which the entities with a component, or of a prefab, are known."""
    if issubclass(kind if isinstance(kind, type) else type(kind), Prefab):
        return ffi.addressof(class_of(Prefab, kind)._descriptor.mark)
    return class_of(Component, kind)._descriptor


class Worlds:
    _owner: Owner
    _size = 1
    _is_group = False
    _index: int | None = None  # of a world in its group

    @property
    def _world(self) -> Pointer:
        """The world, or a group's first. Only for use within `Owner.run`."""
        return self._owner.world(0 if self._is_group else self._index)

    def _run(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """Calls a function of the world under the lock."""
        return self._owner.run(lambda: function(self._world, *arguments))

    def _each(self, function: Callable[..., int], *arguments: object) -> None:
        """Calls a C function of `weft_py_worlds`, within `Owner.run`."""
        status = function((self._owner.pointer, ffi.NULL) if self._is_group else (ffi.NULL, self._world), *arguments)
        if status != lib.WEFT_OK:
            self._fail(status)

    def _fail(self, status: int) -> None:
        raise error_for(status, take_details(self._world))

    def close(self) -> None:
        """Frees the memory and ends the threads now, once any call on another thread has returned."""
        self._owner.close()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def snapshot(self) -> Snapshot:
        """A copy of the whole state, for `restore`."""
        return Snapshot(self)

    def _hashes(self) -> Array:
        hashes = np.empty(self._size, np.uint64)
        self._owner.run(self._each, lib.weft_py_hash, pointer_to(hashes, "uint64_t"))
        return hashes

    def _counts(self, of: object) -> Array:
        query = descriptor("query", of) if isinstance(of, str) else ffi.NULL
        component = ffi.NULL if of is None or query else mark_of(of)
        return self._owner.run(self._count, query, component)

    def _count(self, query: Pointer, component: Pointer) -> Array:
        counts = np.empty(self._size, np.int64)
        self._each(lib.weft_py_count, query, component, pointer_to(counts, "int64_t"))
        return counts

    def _find(self, find: Callable[[Pointer, bytes], Pointer], name: str, what: str) -> Pointer:
        """A system or a schedule, which is a constant of the package."""
        found = self._run(find, as_c_string(name, f"the name of {what}"))
        if not found:
            raise NotFoundError(f"{name!r} is not {what}")
        return found

    # ---- Visits ----

    def _visit(self, visit: dict[str, Any], repeats: int = 1, reads: Transfer | None = None) -> Table:
        """`visit` has members of a `weft_py_visit`. Returns what was read after the last repeat."""
        if reads is None:
            return self._repeat(visit, repeats, Table)
        return self._repeat({**visit, "reads": reads.columns()}, repeats, reads.table)

    def _repeat(self, visit: dict[str, Any], repeats: int, finish: Callable[[], _Result]) -> _Result:
        """Between two slices of a long run, signals are handled and other threads get their turn with the worlds."""
        c_visit = ffi.new("weft_py_visit *", visit if repeats else {**visit, "action": lib.WEFT_PY_NOTHING})
        c_visit.mistakes = self._owner.mistakes
        left = ffi.new("uint64_t *", repeats or 1)

        def run_slice() -> list[_Result]:
            self._each(lib.weft_py_repeat, c_visit, left)
            return [] if left[0] else [finish()]

        while not (results := self._owner.run(run_slice, nests=c_visit.reads.count == 0)):
            time.sleep(1e-4)  # a lock is not fair, so without this it would come straight back to this thread
        return results[0]

    # ---- Tables ----

    def _table(self, name: str) -> Table:
        return self._owner.run(self._gather, descriptor("query", name))

    def _gather(self, query: Pointer) -> Table:
        counts = self._count(query, ffi.NULL)
        table = Table(int(counts.sum()))
        if self._is_group:
            table["world"] = np.repeat(np.arange(len(counts)), counts)

        def column(name: str, dtype: type[np.generic], c_type: str) -> Pointer:
            table[name] = np.empty(table.rows, dtype)
            return pointer_to(table[name], c_type)

        entities = column("entity", np.uint64, "weft_entity")
        active = column("entity.active", np.bool_, "bool") if query.entities == lib.WEFT_MATCH_ALL else ffi.NULL
        terms, values = [], {}
        for term in (query.terms[i] for i in range(query.term_count)):
            component = Component._by_descriptor.get(term.component)
            wanted = {}
            if component and term.role in _FETCHED and component._type:
                values[component._key] = Rows(component._type, table.rows, zeroed=term.role in _OPTIONAL)
                wanted["values"] = values[component._key].pointer
            if component and term.role in _OPTIONAL:
                wanted["present"] = column(component._key, np.bool_, "bool")
            has_switch = term.component.toggle and query.components == lib.WEFT_MATCH_ALL
            if component and has_switch and term.role in (*_FETCHED, lib.WEFT_ROLE_WITH):
                wanted["enabled"] = column(f"enabled.{component._key}", np.bool_, "bool")
            terms.append(wanted)
        c_terms = ffi.new("weft_py_term[]", terms)
        starts = pointer_to(np.cumsum(np.insert(counts, 0, 0)), "int64_t")
        self._each(lib.weft_py_fill_table, ffi.new("weft_py_table *", (query, starts, entities, active, c_terms)))
        for key, rows in values.items():
            table.add_flat(key, rows.type, rows.array)
        return table
