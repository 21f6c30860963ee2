"""The life of a C world or group, and the lock under which all its calls are made."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from typing import TypeVar

from ._native import ffi, lib
from .encode import as_count, as_seconds
from .errors import BadValueError, MistakeError, NoMemoryError, text_of
from .layout import Pointer

_Result = TypeVar("_Result")

_forks: list[None] = []  # an item for each fork that has led to this process
os.register_at_fork(after_in_child=lambda: _forks.append(None))


def configuration(fixed_dt: float, one_by_one: bool, **counts: int) -> dict[str, object]:
    """The members of a `weft_config`."""
    checked = {name: as_count(value, name, 2**32 - 1) for name, value in counts.items()}
    seconds = as_seconds(fixed_dt, "fixed_dt")
    if seconds != 0 and ffi.cast("float", seconds) == 0:
        raise BadValueError(f"fixed_dt is a float32, which cannot hold {seconds}")
    return {"fixed_dt": seconds, "one_by_one": bool(one_by_one), **checked}


class Owner:
    """Owns a world or a group until `close`, or until nothing refers to it. A pointer into it is used only in `run`.

    The lock keeps other threads out. A signal handler or a finaliser runs on the thread that holds it, and may do so in
    the middle of a call, so the calls under way are listed too.
    """

    pointer: Pointer = None

    def __init__(
        self, create: Callable[[Pointer], Pointer], destroy: Callable[[Pointer], None], config: dict[str, object]
    ) -> None:
        self.config = config
        self.mistakes = ffi.new("weft_py_mistakes *")
        self._destroy = destroy
        self._forks = len(_forks)
        self._lock = threading.RLock()
        self._calls: tuple[bool, ...] = ()  # for each, whether another may be nested in it
        self._unpacked: int | None = None
        handler = {"on_mistake": ffi.addressof(lib, "weft_py_note_mistake"), "user": self.mistakes}
        self.pointer = create(ffi.new("weft_config *", {**config, **handler})) or None
        self._raise_mistake()
        if self.pointer is None:
            raise NoMemoryError("the world could not be made: memory ran out, or a module's build hook failed")

    def run(self, function: Callable[..., _Result], *arguments: object, nests: bool = False) -> _Result:
        """Calls a function that has the worlds to itself. Other threads wait, and a mistake becomes an exception.

        With `nests`, the function borrows nothing from the worlds, so a signal handler may do all but close them.
        """
        if len(_forks) != self._forks:
            raise MistakeError("a world does not survive a fork: make or load one in the new process")
        with self._lock:
            outer = self._calls
            if False in outer:
                raise MistakeError("the world was used during one of its own calls, such as from a signal handler")
            try:
                self._calls = (*outer, nests)
                if self.pointer is None:
                    raise MistakeError("the world is closed")
                return function(*arguments)
            finally:
                self._calls = outer
                self._raise_mistake()

    def world(self, index: int | None) -> Pointer:
        """The lone world, or one of the group's, for use within `run` until another is asked for.

        A group unpacks a world to give its address. The one before is released, so that the group stays compact.
        """
        assert self._calls
        if index is None:
            return self.pointer
        if self._unpacked not in (None, index) and len(self._calls) == 1:
            lib.weft_group_release(self.pointer, self._unpacked)
        self._unpacked = index
        world = lib.weft_group_world(self.pointer, index)
        if not world:
            raise NoMemoryError(f"no memory to unpack world {index}")
        return world

    def _raise_mistake(self) -> None:
        if self.mistakes.stage == lib.WEFT_PY_NOTED_MISTAKE:
            message = text_of(self.mistakes.message)
            self.mistakes.stage = lib.WEFT_PY_NO_MISTAKE
            raise MistakeError(message) from None

    def close(self) -> None:
        """After a fork this does nothing, since it would wait for threads that are not there."""
        if self.pointer is None or len(_forks) != self._forks:
            return
        with self._lock:
            if self._calls:
                raise MistakeError("the world was closed during one of its own calls, such as from a signal handler")
            pointer, self.pointer = self.pointer, None
            if pointer is not None:
                self._destroy(pointer)
                self._raise_mistake()

    def __del__(self) -> None:
        self.close()


def take_details(world: Pointer) -> str:
    """What `weft_world_error` says, which is then forgotten."""
    details = text_of(lib.weft_world_error(world))
    lib.weft_py_forget_error(world)
    return details
