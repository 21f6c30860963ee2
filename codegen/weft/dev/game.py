"""One run of the game: its process, the socket that it connects to, and what has become of it."""

from __future__ import annotations

import asyncio
import os
import signal
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from weft.dev import rpc
from weft.dev.channel import Channel
from weft.dev.process import Process, cannot_start, fatal_signal
from weft.dev.rpc import NoGame, RpcError

State = Literal["starting", "running", "unresponsive", "exited", "crashed"]

# These replay, save or load, which takes as long as the world is large.
_SLOW_METHODS = ("time.", "world.", "why.trace", "code.swap")
_SLOW_SECONDS = 120
_SECONDS_BEFORE_HINT = 5

_HINT = "it must be built with -DWEFT_INSPECTOR, and call weft_inspector_attach and weft_inspector_poll"
_UNRESPONSIVE = "the game does not answer: it may be stopped in a debugger, or in a long frame or an endless loop"


class Game:
    """`greet` runs on each new connection, and the game counts as running once that has returned."""

    def __init__(self, socket: Path, timeout: float, greet: Callable[[Game], Awaitable[None]]) -> None:
        self._socket = socket
        self._timeout = timeout
        self._greet = greet
        self._listener: asyncio.AbstractServer | None = None
        self._process: Process | None = None
        self._channel: Channel | None = None
        self._is_greeted = False
        self._end: tuple[State, str] | None = None
        self._started_at = asyncio.get_running_loop().time()
        self.connections = 0  # so far
        self.has_failed = False  # it ended of itself, and not with status 0
        self.is_stopped = False  # `stop` ended it

    async def start(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._listener = await asyncio.start_unix_server(self._serve, self._socket, limit=2 * rpc.MAX_REPLY)
        # A swapped library defines the globals of the first again, which AddressSanitizer would take for a fault.
        sanitizer = f"detect_odr_violation=0:{os.environ.get('ASAN_OPTIONS', '')}"
        own = {"WEFT_INSPECTOR_SOCKET": str(self._socket), "ASAN_OPTIONS": sanitizer}
        try:
            self._process = await Process.start(command, own | dict(environment))
        except OSError as error:
            self._finish("exited", cannot_start(command, error))
        else:
            self._process.ended.add_done_callback(self._note_exit)

    async def stop(self) -> None:
        if self.is_alive:
            self.is_stopped = True
            self._finish("starting", "the game is being restarted")
        if self._process:
            await self._process.stop()

    async def wait(self, seconds: float | None = None) -> None:
        """Returns when the process has ended, or after so long."""
        if self._process:
            await asyncio.wait([self._process.ended], timeout=seconds)

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    @property
    def is_alive(self) -> bool:
        return self._end is None

    def describe(self) -> tuple[State, str | None]:
        if self._end:
            return self._end
        if self._channel and self._is_greeted:
            return ("unresponsive", _UNRESPONSIVE) if self._channel.is_overdue else ("running", None)
        if self._is_greeted:
            return "unresponsive", "the game has closed its connection"
        is_late = asyncio.get_running_loop().time() - self._started_at > _SECONDS_BEFORE_HINT
        return "starting", f"the game has not connected yet; {_HINT}" if is_late and not self._channel else None

    def probe(self) -> None:
        """Gives the game something to answer, so that its silence shows."""
        if self._channel and self._channel.is_idle:
            self._channel.send("status", None, self._timeout)

    async def call(self, method: str, params: object = None, patient: bool = False) -> Any:
        """Raises `NoGame` within the timeout if the game is silent. A patient call waits while it is connected."""
        state, detail = self.describe()
        channel = self._channel
        if channel is None or (state != "running" and not patient):
            raise NoGame(detail or "the game is starting")
        is_slow = method.startswith(_SLOW_METHODS)
        if is_slow:
            # A game that is already silent must not be given the longer time.
            try:
                await channel.call("status", None, self._timeout, patient)
            except NoGame:
                raise NoGame(self.describe()[1] or _UNRESPONSIVE) from None
        return await channel.call(method, params, _SLOW_SECONDS if is_slow else self._timeout, patient)

    async def call_between_frames(self, method: str, params: object, patient: bool) -> Any:
        """If the game refuses in the middle of a frame or of a trace, this has it finish that, and asks again."""
        while True:
            try:
                return await self.call(method, params, patient)
            except RpcError as error:
                if error.code != rpc.BUSY:
                    raise
            if (await self.call("status", patient=patient))["inside"]:
                await self.call("time.step", patient=patient)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Of several worlds or processes that attach, the first is inspected for as long as it lasts."""
        if self._channel or self._end:
            writer.close()
            return
        self._channel = Channel(reader, writer)
        self._is_greeted = False
        self.connections += 1
        await asyncio.gather(self._channel.read_replies(), self._welcome())
        self._channel = None

    async def _welcome(self) -> None:
        with suppress(RpcError):
            await self._greet(self)
        self._is_greeted = True

    def _note_exit(self, ended: asyncio.Future[int]) -> None:
        if self._end or ended.cancelled():
            return
        status = ended.result()
        self.has_failed = status != 0
        if fatal := fatal_signal(status):
            self._finish("crashed", f"the game was ended by {fatal.name} ({signal.strsignal(fatal)})")
        elif self.connections or self.has_failed:
            self._finish("exited", f"the game exited with status {status}")
        else:
            self._finish("exited", f"the game exited without connecting; {_HINT}")

    def _finish(self, state: State, detail: str) -> None:
        self._end = state, detail
        if self._channel:
            self._channel.close()
        if self._listener:
            self._listener.close()
        self._socket.unlink(missing_ok=True)
