"""Many worlds that advance together."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from ._native import lib
from .columns import Columns, Name, Transfer, items_of, path_to
from .decode import Table
from .encode import as_count, as_seconds
from .errors import BadValueError, MistakeError, error_for
from .exchange import exchange_of_numbers
from .layout import Array, pointer_to
from .owner import Owner, configuration, take_details
from .records import Component, Prefab, Resource
from .world import World, restoring
from .worlds import Snapshot, Worlds

Which = Union[int, slice, Sequence[int], NDArray[Any], None]
"""Some worlds of a group: an index, a slice, indexes or a mask. None is all of them."""


class Group(Worlds):
    """Worlds that share one plan and one pool of threads. Each gives exactly what it would alone.

    The options are those of `World`. `group[i]` is an ordinary world, which lasts until the group is closed.
    """

    _is_group = True

    def __init__(
        self,
        count: int,
        *,
        threads: int = 0,
        fixed_dt: float = 0,
        max_fixed_steps: int = 0,
        max_hook_rounds: int = 0,
        min_handoff_ns: int = 0,
        one_by_one: bool = False,
    ) -> None:
        if hasattr(self, "_owner"):
            raise MistakeError("a group is initialised only once")
        config = configuration(
            fixed_dt,
            one_by_one,
            threads=threads,
            max_fixed_steps=max_fixed_steps,
            max_hook_rounds=max_hook_rounds,
            min_handoff_ns=min_handoff_ns,
        )
        self._size = as_count(count, "count", 2**31 - 1)
        self._owner = Owner(partial(lib.weft_group_create, lib.SCHEMA, self._size), lib.weft_group_destroy, config)

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded_group, (self._owner.config, [world.save_bytes() for world in self])

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: int) -> World:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no world {index} in a group of {len(self)}")
        return World._of_group(self._owner, operator.index(index) % len(self))

    def __iter__(self) -> Iterator[World]:
        return (self[index] for index in range(len(self)))

    # ---- Running ----

    def start(self, *, worlds: Which = None) -> None:
        """Runs the startup schedules of the worlds that have not started."""
        self._exchange({"action": lib.WEFT_PY_START}, worlds)

    def update(
        self,
        dt: float,
        frames: int = 1,
        *,
        write: Columns | None = None,
        read: Name | Sequence[Name] = (),
        worlds: Which = None,
    ) -> Table:
        """As `step`, with frames of `dt` seconds."""
        visit = {"action": lib.WEFT_PY_UPDATE, "dt": as_seconds(dt, "dt")}
        return self._exchange(visit, worlds, write, read, as_count(frames, "frames"))

    def step(
        self, count: int = 1, *, write: Columns | None = None, read: Name | Sequence[Name] = (), worlds: Which = None
    ) -> Table:
        """Runs fixed steps. Ctrl-C ends the run between two of them, and a failure after the step that had it.

        `write` is written before each step, and `read` is returned after the last. That is quicker than separate calls
        of those methods, since each world is fetched from memory only once.
        """
        return self._exchange({"action": lib.WEFT_PY_STEP}, worlds, write, read, as_count(count, "count"))

    def stop(self, *, worlds: Which = None) -> None:
        """Runs the cleanup schedules."""
        self._exchange({"action": lib.WEFT_PY_STOP}, worlds)

    def restore(self, snapshot: Snapshot, *, worlds: Which = None) -> None:
        """Gives worlds the state of one world's snapshot, or each its own from a group's snapshot."""
        self._exchange(restoring(snapshot, len(self)), worlds)

    # ---- Reading and writing ----

    def read(self, *paths: Name, worlds: Which = None) -> Table:
        """Copies fields of resources, such as "score.points", or whole resources. Each world gives a row."""
        return self._exchange({}, worlds, read=paths)

    def write(self, columns: Columns, *, worlds: Which = None) -> None:
        """Overwrites fields of resources by path, each with a value for every world or with one for all."""
        self._exchange({}, worlds, write=columns)

    def table(self, query: str) -> Table:
        """As `World.table`, for one world after another. The column "world" says whose each row is."""
        return self._table(query)

    def count(self, of: str | type[Component | Prefab] | None = None) -> NDArray[np.int64]:
        """`World.count` of each world."""
        return self._counts(of)

    def hash(self) -> NDArray[np.uint64]:
        """`World.hash` of each world."""
        return self._hashes()

    def _exchange(
        self,
        visit: dict[str, Any],
        worlds: Which,
        write: Columns | None = None,
        read: Name | Sequence[Name] = (),
        repeats: int = 1,
    ) -> Table:
        count = self._size
        if worlds is not None:
            rows, count = self._rows(worlds)
            visit["rows"] = pointer_to(rows, "int64_t")
        columns = {} if write is None else dict(items_of(write))
        names = (read,) if isinstance(read, (str, type)) else tuple(read)
        values = list(columns.values())
        exchange = exchange_of_numbers(tuple(columns), names)
        if exchange and set(map(type, values)) <= {np.ndarray}:
            table, _kept = exchange.prepare(visit, values, count)
            return self._repeat(visit, repeats, lambda: table)
        writes = Transfer.for_writing([(path_to(Resource, name), value) for name, value in columns.items()], count)
        reads = Transfer.for_reading([path_to(Resource, name) for name in names], count)
        return self._visit({**visit, "writes": writes.columns()}, repeats, reads)

    def _rows(self, worlds: Any) -> tuple[Array, int]:
        """The row of each world, or -1 if it is not chosen, and how many are."""
        if isinstance(worlds, (bool, np.bool_)):
            raise TypeError(f"worlds takes indexes or a mask with a bool for each world, not {worlds}")
        try:
            chosen = np.arange(len(self))[list(worlds) if isinstance(worlds, tuple) else worlds].reshape(-1)
        except IndexError as error:
            raise BadValueError(f"worlds: {error}") from None
        rows = np.full(len(self), -1, np.int64)
        rows[chosen] = np.arange(len(chosen))
        if np.count_nonzero(rows >= 0) != len(chosen):
            raise BadValueError("worlds: a world is named twice")
        return rows, len(chosen)

    def _fail(self, status: int) -> None:
        statuses = np.empty(len(self), np.int32)
        lib.weft_py_list_statuses(self._owner.pointer, pointer_to(statuses, "int32_t"))
        failed = np.flatnonzero(statuses).tolist()
        details = [take_details(self._owner.world(index)) for index in failed]
        others = f" (and {len(failed) - 1} more)" if len(failed) > 1 else ""
        error = error_for(status, details[0], f"world {failed[0]}{others}: ") if failed else error_for(status)
        error.worlds = tuple(failed)
        if status == lib.WEFT_MISTAKE:
            self._owner.mistakes.stage = lib.WEFT_PY_NO_MISTAKE  # this error tells of it, and names the world
        raise error


def _loaded_group(config: dict[str, Any], saves: list[bytes]) -> Group:
    """Pickles name this function, so its place and its parameters must stay."""
    group = Group(len(saves), **config)
    for world, save in zip(group, saves):
        world.load_bytes(save)
    return group
