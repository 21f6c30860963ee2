"""Answers the requests that are about the game's runs and its sources, and passes all others to the game."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Any

from weft.dev import rpc
from weft.dev.editing import Editing
from weft.dev.rpc import NoGame, RpcError
from weft.dev.session import Session, Start

_TYPE_NAMES = {bool: "true or false", str: "a string"}


class Methods:
    def __init__(self, session: Session, editing: Editing) -> None:
        self._session = session
        self._editing = editing

    async def call(self, method: str, params: object) -> Any:
        if method == "dev.status":
            _check(params, {})
            return self._status()
        if method == "dev.restart":
            return await self._restart(**_check(params, {"carry": bool}))
        if method == "dev.open":
            return await self._open(**_check(params, {"path": str}))
        if method == "schema.notes":
            _check(params, {})
            return self._notes()
        if method.startswith("dev."):
            raise RpcError(rpc.NO_SUCH_METHOD, f"there is no method '{method}'")
        if self._session.game is None:
            raise NoGame(self._why_no_game())
        result = await self._session.game.call(method, params)
        if method == "time.record" and isinstance(params, dict) and params["path"]:
            self._session.follow_recording(Path(params["path"]))
        return result

    def _why_no_game(self) -> str:
        return "the build failed" if self._editing.status.state == "failed" else "the game is being built"

    def _status(self) -> rpc.Json:
        session = self._session
        state, detail = session.game.describe() if session.game else ("starting", self._why_no_game())
        if session.game:
            session.game.probe()
        return {
            "game": state,
            "detail": detail,
            "run": session.run,
            "build": asdict(self._editing.status),
            "losses": session.losses,
            "recording": str(session.recording) if session.recording else None,
        }

    def _notes(self) -> rpc.Json:
        if self._editing.notes is None:
            raise NoGame(self._why_no_game() if self._session.game is None else "the schema could not be read")
        return self._editing.notes

    async def _restart(self, carry: bool = False) -> rpc.Json:
        await self._await_build()
        await self._session.restart(await self._session.keep_world(patient=False) if carry else Start())
        return self._status()

    async def _open(self, path: str | None = None) -> rpc.Json:
        recording = self._session.recording_to_open if path is None else Path(path).absolute()
        if recording is None:
            raise RpcError(rpc.REFUSED, "no run has been recorded")
        if not recording.is_file():
            raise RpcError(rpc.BAD_PARAMS, f"there is no file '{recording}'")
        await self._await_build()
        await self._session.restart(Start(recording=recording, paused=True))
        return self._status()

    async def _await_build(self) -> None:
        async with self._session.files_lock:
            if not self._editing.can_start_game:
                raise RpcError(rpc.REFUSED, "the build failed; the game starts again once it succeeds")


def _check(params: object, types: dict[str, type]) -> rpc.Json:
    """Every param is optional, and null stands for one that is left out."""
    if not isinstance(params, (dict, type(None))):
        raise RpcError(rpc.BAD_PARAMS, "params are given by name, in an object")
    given = {name: value for name, value in (params or {}).items() if value is not None}
    for name, value in given.items():
        if name not in types:
            raise RpcError(rpc.BAD_PARAMS, f"there is no param '{name}'")
        if not isinstance(value, types[name]):
            raise RpcError(rpc.BAD_PARAMS, f"'{name}' must be {_TYPE_NAMES[types[name]]}")
    return given
