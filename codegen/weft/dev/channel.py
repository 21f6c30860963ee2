"""The socket to one game. Requests from all clients share it under new ids, and the game answers them in order."""

from __future__ import annotations

import asyncio
import itertools
import json
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from weft.dev import rpc
from weft.dev.rpc import NoGame, RpcError


@dataclass(frozen=True)
class _Pending:
    reply: asyncio.Future[rpc.Json | None]  # None if the channel closes first
    seconds: float  # how long the game may take over it


class Channel:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        self._numbers = itertools.count(1)
        self._pending: dict[int, _Pending] = {}  # the oldest first
        self._busy_since = 0.0  # when the oldest became so

    @property
    def is_idle(self) -> bool:
        return not self._pending

    @property
    def is_overdue(self) -> bool:
        return not self.is_idle and self._seconds_left() <= 0

    def send(self, method: str, params: object, seconds: float) -> asyncio.Future[rpc.Json | None]:
        number = next(self._numbers)
        line = rpc.request_line(number, method, params)
        reply = asyncio.get_running_loop().create_future()
        if self._writer.is_closing():
            reply.set_result(None)
            return reply
        if self.is_idle:
            self._busy_since = time.monotonic()
        self._pending[number] = _Pending(reply, seconds)
        self._writer.write(line)
        return reply

    async def call(self, method: str, params: object, seconds: float, patient: bool) -> Any:
        """Returns the result. A patient call outlasts a debugger; any other ends once the game is overdue."""
        reply = self.send(method, params, seconds)
        while not reply.done():
            if self.is_overdue and not patient:
                raise NoGame(f"the game has not answered; it will carry out '{method}' if it goes on")
            await asyncio.wait([reply], timeout=None if patient else min(seconds, self._seconds_left()))
        if (message := reply.result()) is None:
            raise NoGame("the game went away before it answered")
        if error := message.get("error"):
            raise RpcError(error["code"], error["message"], error.get("data"))
        return message["result"]

    async def read_replies(self) -> None:
        """Returns when the game hangs up, or sends what is no reply."""
        try:
            with suppress(OSError, ValueError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
                while True:
                    self._deliver(json.loads(await self._reader.readuntil()))
        finally:
            self.close()

    def close(self) -> None:
        self._writer.transport.abort()
        while self._pending:
            self._pending.popitem()[1].reply.set_result(None)

    def _deliver(self, message: object) -> None:
        if not isinstance(message, dict) or self.is_idle:
            raise ValueError("not a reply")
        # Order decides, and not the id, which is null where the game could not read the request.
        self._pending.pop(next(iter(self._pending))).reply.set_result(message)
        self._busy_since = time.monotonic()

    def _seconds_left(self) -> float:
        return self._busy_since + next(iter(self._pending.values())).seconds - time.monotonic()
