"""An exception for each of the runtime's statuses."""

from __future__ import annotations

import difflib
from collections.abc import Iterable

from ._native import ffi, lib


class Error(Exception):
    """The base of all the exceptions that stand for a status."""

    worlds: tuple[int, ...] = ()
    """After a call that ran a group, the indexes of all the worlds that failed."""


class StaleEntityError(Error, LookupError):
    """The handle is null, or its entity is not alive."""


class NoMemoryError(Error, MemoryError):
    """Memory ran out, a pool is empty, or a count would pass its limit."""


class NotFoundError(Error, LookupError):
    """The component, resource, field or name is not there."""


class BadValueError(Error, ValueError):
    """A value is out of range, or has the wrong shape."""


class ParentCycleError(Error, ValueError):
    """The entity would be its own ancestor."""


class EndlessHooksError(Error, RuntimeError):
    """Hooks kept causing one another. What they had still queued was dropped."""


class FileError(Error, OSError):
    """A file could not be opened, read or written."""


class BadFileError(Error, ValueError):
    """A save is damaged, cut short or foreign."""


class DesyncError(Error, RuntimeError):
    """One frame, run twice from one state, gave two results."""


class MistakeError(Error, RuntimeError):
    """The caller or a body broke one of Weft's rules."""


class LossWarning(UserWarning):
    """A save was loaded, but the schema had no place for some of its data."""


_BY_STATUS: dict[int, type[Error]] = {
    lib.WEFT_STALE_ENTITY: StaleEntityError,
    lib.WEFT_NO_MEMORY: NoMemoryError,
    lib.WEFT_NOT_FOUND: NotFoundError,
    lib.WEFT_BAD_VALUE: BadValueError,
    lib.WEFT_PARENT_CYCLE: ParentCycleError,
    lib.WEFT_ENDLESS_HOOKS: EndlessHooksError,
    lib.WEFT_IO_ERROR: FileError,
    lib.WEFT_BAD_FILE: BadFileError,
    lib.WEFT_DESYNC: DesyncError,
    lib.WEFT_MISTAKE: MistakeError,
}


def text_of(c_string: object) -> str:
    return str(ffi.string(c_string), "utf-8", "replace")


def error_for(status: int, details: str = "", place: str = "") -> Error:
    return _BY_STATUS.get(status, Error)(place + (details or text_of(lib.weft_status_text(status))))


def unknown(name: object, what: str, known: Iterable[str]) -> NotFoundError:
    """The error for a name that is not `what`, such as "a query"."""
    close = difflib.get_close_matches(str(name), list(known), n=1)
    return NotFoundError(f"{name!r} is not {what}" + (f"; did you mean {close[0]!r}?" if close else ""))
