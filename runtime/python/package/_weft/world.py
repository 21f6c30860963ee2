"""One world: running it, its resources, events and states, and its saves."""

from __future__ import annotations

import enum
import os
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ._native import ffi, lib
from .columns import Columns, Name, Path, Transfer, filled, path_to
from .decode import Table, load
from .encode import as_count, as_seconds
from .entities import Entities
from .errors import BadValueError, LossWarning, MistakeError, NotFoundError
from .layout import Pointer, Rows
from .owner import Owner, configuration, take_details
from .records import STATES, Command, Component, Event, Prefab, Resource, class_of
from .worlds import Snapshot

_Resource = TypeVar("_Resource", bound=Resource)
_State = TypeVar("_State", bound=enum.IntEnum)


class Time(NamedTuple):
    """A world's clock."""

    dt: float
    """The seconds of the last frame."""
    alpha: float
    """How far that frame went past the last fixed step, from 0 up to 1."""
    elapsed: float
    """The seconds so far."""
    frame: int
    """The frames that have finished."""
    tick: int
    """The fixed steps that have finished."""


class World(Entities):
    """Entities, resources, events and the systems that run over them.

    The options are those of `weft_config`, and zero means the default: `threads` is then one for each core.
    Any thread may use a world. Its calls take turns, and other Python threads run while its systems do.
    """

    def __init__(
        self,
        *,
        threads: int = 0,
        fixed_dt: float = 0,
        max_fixed_steps: int = 0,
        max_hook_rounds: int = 0,
        min_handoff_ns: int = 0,
        one_by_one: bool = False,
    ) -> None:
        if hasattr(self, "_owner"):
            raise MistakeError("a world is initialised only once")
        config = configuration(
            fixed_dt,
            one_by_one,
            threads=threads,
            max_fixed_steps=max_fixed_steps,
            max_hook_rounds=max_hook_rounds,
            min_handoff_ns=min_handoff_ns,
        )
        self._owner = Owner(partial(lib.weft_world_create, lib.SCHEMA), lib.weft_world_destroy, config)

    @classmethod
    def _of_group(cls, owner: Owner, index: int) -> World:
        world = cls.__new__(cls)
        world._owner, world._index = owner, index
        return world

    def close(self) -> None:
        """Frees the memory and ends the threads now, once any call on another thread has returned."""
        if self._index is not None:
            raise MistakeError("this world belongs to a group: close the group")
        super().close()

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded_world, (self._owner.config, self.save_bytes())

    # ---- Running ----

    def start(self) -> None:
        """Runs the startup schedules, unless they have run. The first update or step does so too."""
        self._visit({"action": lib.WEFT_PY_START})

    def update(self, dt: float, frames: int = 1) -> None:
        """Runs frames of `dt` seconds. Ctrl-C ends the run between two of them."""
        self._visit({"action": lib.WEFT_PY_UPDATE, "dt": as_seconds(dt, "dt")}, as_count(frames, "frames"))

    def step(self, count: int = 1) -> None:
        """Runs fixed steps, and no other schedule. Ctrl-C ends the run between two of them."""
        self._visit({"action": lib.WEFT_PY_STEP}, as_count(count, "count"))

    def run(self, dt: float, max_frames: int | None = None) -> int | None:
        """Runs frames until a system asks to exit, and returns its code, or None if the frames ran out."""
        frames = 2**63 if max_frames is None else as_count(max_frames, "max_frames")
        self._visit({"action": lib.WEFT_PY_UPDATE, "dt": as_seconds(dt, "dt"), "until_exit": True}, frames)
        code = ffi.new("int *")
        return int(code[0]) if self._run(lib.weft_exit_requested, code) else None

    def stop(self) -> None:
        """Runs the cleanup schedules. The world cannot be updated again until a load, a restore or a reset."""
        self._visit({"action": lib.WEFT_PY_STOP})

    @property
    def time(self) -> Time:
        """The world's clock."""
        now = self._run(lib.weft_world_time)
        return Time(now.dt, now.alpha, now.elapsed, now.frame, now.tick)

    def run_schedule(self, name: str) -> None:
        """Runs one schedule now, and commits it."""
        self._call(lib.weft_schedule_run, self._find(lib.weft_schedule_find, name, "a schedule"))

    def run_system(self, name: str, dt: float = 0) -> None:
        """Runs one system now, whatever its conditions say, and commits it."""
        systems = ffi.new("weft_system *[]", [self._find(lib.weft_system_find, name, "a system")])
        self._visit({"systems": systems, "system_count": 1, "dt": as_seconds(dt, "dt")})

    def enable_system(self, name: str, enabled: bool = True) -> None:
        """Turns a system on or off."""
        self._call(lib.weft_system_enable, self._find(lib.weft_system_find, name, "a system"), bool(enabled))

    def enable_sync_test(self, enabled: bool = True) -> None:
        """While it is on, each frame runs twice, and two results raise `DesyncError`."""
        self._call(lib.weft_sync_test_enable, bool(enabled))

    # ---- Queries ----

    def table(self, query: str) -> Table:
        """Copies the rows of a top-level query, as flat arrays by "entity" and by paths such as "position.x"."""
        return self._table(query)

    def count(self, of: str | type[Component | Prefab] | None = None) -> int:
        """How many entities match a top-level query, have a component or are of a prefab. By default, all."""
        return int(self._counts(of)[0])

    # ---- Resources ----

    def resource(self, resource: type[_Resource]) -> _Resource:
        """A copy of a resource. An optional one that is absent raises `NotFoundError`."""
        reads = Transfer.for_reading([path_to(Resource, class_of(Resource, resource))], 1)
        rows = reads.parts[0][1]
        value: _Resource = self._repeat({"reads": reads.columns()}, 1, lambda: load(rows.type, rows.array[0, ...]))
        return value

    def read_resources(self, *paths: Name) -> Table:
        """Copies fields, such as "meadow.cells", or whole resources, as arrays with one row."""
        return self._visit({}, reads=Transfer.for_reading([path_to(Resource, path) for path in paths], 1))

    def set_resource(self, resource: Resource | type[Resource], /, **fields: object) -> None:
        """Overwrites a resource with a value, or given its class, only the named fields. An absent one is inserted."""
        kind = class_of(Resource, resource)
        whole = Path.whole(kind, kind.__name__)
        values = [resource, fields] if isinstance(resource, Resource) else [fields]
        writes = Transfer.for_writing([(whole, value) for value in values], None)
        self._visit({"writes": writes.columns()})

    def has_resource(self, resource: type[Resource]) -> bool:
        """False while an optional resource is absent."""
        return bool(self._run(lib.weft_resource_read, class_of(Resource, resource)._descriptor))

    def remove_resource(self, resource: type[Resource]) -> None:
        """Removes an optional resource, if it is there."""
        self._call(lib.weft_resource_remove, class_of(Resource, resource)._descriptor)

    # ---- Events, commands and states ----

    def send(self, event: Event | type[Event], count: int = 1, columns: Columns | None = None) -> None:
        """Sends events, to be published by the next update. `columns` gives each its own values, by field."""
        kind = class_of(Event, event)
        rows = filled(kind, event, as_count(count, "count", 2**32 - 1), columns)
        self._call(lib.weft_event_send, kind._descriptor, rows.pointer, rows.count)

    def events(self, event: type[Event]) -> Table:
        """Copies the events that the last update published, as flat arrays by field."""
        kind, count = class_of(Event, event), ffi.new("size_t *")

        def copy() -> Table:
            assert kind._type is not None
            items = lib.weft_event_recent(self._world, kind._descriptor, count)
            rows, table = Rows(kind._type, count[0], zeroed=False), Table(count[0])
            ffi.memmove(rows.pointer, items, rows.bytes.size)
            table.add_flat("", rows.type, rows.array)
            return table

        return self._owner.run(copy)

    def clear_events(self, event: type[Event]) -> None:
        """Drops every event of one type, read or not."""
        self._call(lib.weft_event_clear, class_of(Event, event)._descriptor)

    def apply(self, command: Command | type[Command]) -> None:
        """Applies a custom command at once."""
        kind = class_of(Command, command)
        rows = filled(kind, command, 1)
        self._call(lib.weft_custom_command_run, kind._descriptor, rows.pointer)

    def state(self, state: type[_State]) -> _State:
        """A state's value. An inner state has its first one while its `within` test fails."""
        return state(self._run(lib.weft_state_get, _state_descriptor(state, state)))

    def enter(self, value: enum.IntEnum) -> None:
        """Changes a state now, or restarts it if it has this value."""
        state = _state_descriptor(type(value), value)

        def enter() -> None:
            if not lib.weft_state_active(self._world, state):
                raise NotFoundError(f"{type(value).__name__} has no value while its `within` test fails")
            self._checked(lib.weft_state_enter, state, value)

        self._owner.run(enter)

    # ---- The state as a whole ----

    def hash(self) -> int:
        """Equal for equal state, in Python or in C, on any machine."""
        return int(self._hashes()[0])

    def restore(self, snapshot: Snapshot) -> None:
        """Gives the world exactly the state of a snapshot, which may be of another world."""
        self._visit(restoring(snapshot, 1))

    def clear(self) -> None:
        """Destroys every entity."""
        self._call(lib.weft_world_clear)

    def reset(self) -> None:
        """Gives the world the state of a new one."""
        self._call(lib.weft_world_reset)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a save, which C can load too. The file is replaced whole or not at all."""
        self._call(lib.weft_save_file, _c_path(path))

    def load(self, path: str | os.PathLike[str]) -> None:
        """Replaces the state with a save's, or else changes nothing. Data that has no place gives a `LossWarning`."""
        self._load(lib.weft_load_file, _c_path(path))

    def save_bytes(self) -> bytes:
        """The bytes that `save` would write."""
        with ffi.gc(ffi.new("weft_save_buffer *"), lib.weft_save_buffer_free) as buffer:
            self._call(lib.weft_save_memory, buffer)
            return bytes(ffi.buffer(buffer.bytes, buffer.size))

    def load_bytes(self, save: bytes | bytearray | memoryview) -> None:
        """As `load`, from the bytes of a save."""
        fixed = save if isinstance(save, bytes) else memoryview(save).tobytes()  # no other thread can change these
        self._load(lib.weft_load_memory, fixed, len(fixed))

    def _load(self, function: Callable[..., int], *arguments: object) -> None:
        def replace_state() -> str:
            self._checked(function, *arguments)
            return take_details(self._world)

        if losses := self._owner.run(replace_state):
            warnings.warn(losses, LossWarning, stacklevel=3)


def restoring(snapshot: Snapshot, world_count: int) -> dict[str, Any]:
    """The members of a visit that restores a snapshot."""
    if not isinstance(snapshot, Snapshot):
        raise TypeError(f"{snapshot!r} is not a snapshot of this package")
    if snapshot._count not in (1, world_count):
        raise BadValueError(f"the snapshot is of {snapshot._count} worlds, so it cannot be restored to {world_count}")
    return {"snapshots": snapshot._snapshots, "snapshot_count": snapshot._count}


def _state_descriptor(state: Any, given: object) -> Pointer:
    if not isinstance(state, type) or state not in STATES:
        raise TypeError(f"{given!r} is not of one of this package's states")
    return STATES[state]


def _c_path(path: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise BadValueError("a file's name cannot hold a NUL")
    return encoded


def _loaded_world(config: dict[str, Any], save: bytes) -> World:
    """Pickles name this function, so its place and its parameters must stay."""
    world = World(**config)
    world.load_bytes(save)
    return world
