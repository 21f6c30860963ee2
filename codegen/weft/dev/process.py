"""A command and all that it starts. They form a process group, which outlasts neither the command nor `weft dev`."""

from __future__ import annotations

import asyncio
import os
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from weft.dev.settings import ENVIRONMENT

_GRACE_SECONDS = 1
# A shell, and make after it, reports a child's signal as this plus its number.
_SHELL_SIGNAL = 128
# Kills a group once its input is closed: when the command has ended, or when `weft dev` has, even by SIGKILL.
_GUARD = ("/bin/sh", "-c", 'read -r _; kill -s KILL -- "-$0"')


class Process:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.pid = process.pid
        self.output = process.stdout
        self.ended = asyncio.ensure_future(self._wait(process))

    @classmethod
    async def start(cls, command: Sequence[str], environment: Mapping[str, str], **streams: Any) -> Process:
        """Raises `OSError` if there is no such program."""
        whole = {**os.environ, **ENVIRONMENT, **environment}
        return cls(await asyncio.create_subprocess_exec(*command, env=whole, start_new_session=True, **streams))

    async def stop(self) -> None:
        """Asks first, so that make can delete half-written files and a game can close its window."""
        for number in (signal.SIGTERM, signal.SIGKILL):
            if not self.ended.done():
                self._signal(number)
                await asyncio.wait([self.ended], timeout=_GRACE_SECONDS)

    async def _wait(self, process: asyncio.subprocess.Process) -> int:
        with Popen([*_GUARD, str(self.pid)], stdin=PIPE, stderr=DEVNULL, cwd="/", start_new_session=True):
            return await process.wait()

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, number)


def fatal_signal(status: int) -> signal.Signals | None:
    """The signal that an exit status stands for, if any."""
    number = -status if status < 0 else status - _SHELL_SIGNAL
    return next((known for known in signal.Signals if known == number), None)


def cannot_start(command: Sequence[str], error: OSError) -> str:
    return f"cannot start '{command[0]}': {(error.strerror or str(error)).lower()}"
