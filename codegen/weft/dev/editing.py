"""Turns each save into a build, and each good build into a swap of the bodies or a restart."""

from __future__ import annotations

import asyncio
import codecs
import itertools
import os
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from typing import Literal

from weft.check import read_schema
from weft.dev import rpc
from weft.dev.code import Loaded, digest_of
from weft.dev.game import Game
from weft.dev.process import Process, cannot_start
from weft.dev.rpc import NoGame, RpcError
from weft.dev.session import Session, Start
from weft.dev.settings import Settings
from weft.dev.terminal import say, show
from weft.dev.watch import SCHEMA_SUFFIXES, Watcher
from weft.diagnostics import Diagnostics, SchemaError
from weft.notes import notes
from weft.plan import make_plan
from weft.plan.result import Plan

Kind = Literal["body", "schema", "host"]

_MAX_OUTPUT = 1 << 16  # characters for the page; the first errors are the ones that matter


@dataclass
class BuildStatus:
    state: Literal["idle", "building", "failed"] = "building"  # building lasts until the game has the new code
    output: str = ""
    kind: Kind | None = None
    swaps: int = 0


class Editing:
    def __init__(self, settings: Settings, session: Session, watcher: Watcher) -> None:
        self._settings = settings
        self._session = session
        self._watcher = watcher
        self._copies = itertools.count(1)
        self._copy: Path | None = None  # of the library that the game is running
        self._plan: Plan | None = None
        self._schema_has_changed = True  # since the last good build
        self.status = BuildStatus()
        self.notes: rpc.Json | None = None

    async def follow(self) -> None:
        """Builds and starts the game, and then applies saves until it is cancelled."""
        self._watcher.watch([*self._settings.watched, *map(_folder_of, self._settings.schemas)])
        say("building")
        try:
            await self._update()
            while True:
                saved = await self._watcher.next_saves()
                self.status.kind = self._guess_kind(saved)
                self._schema_has_changed |= self.status.kind == "schema"
                await self._update()
        finally:
            self._drop_copy()

    @property
    def can_start_game(self) -> bool:
        """A build that failed half way may have left a program and a library that disagree about the schema."""
        code = self._session.code
        return self.status.state != "failed" or not (code.program_has_changed or code.library_has_changed)

    def _guess_kind(self, saved: set[Path]) -> Kind:
        """Between bodies and the host this only labels the build, whose result decides."""
        if any(path.suffix.lower() in SCHEMA_SUFFIXES for path in saved):
            return "schema"
        modules = self._plan.schema.modules if self._plan else ()
        folders = {"systems", *(module.stubs.name for module in modules if module.stubs)}
        return "body" if all(folders.intersection(path.parts[-3:-1]) for path in saved) else "host"

    async def _update(self) -> None:
        began = time.monotonic()
        self.status.state, self.status.output = "building", ""
        # If the game names its files only during the build, nobody knows which version of them it has loaded.
        code = self._session.code
        async with self._session.files_lock:
            reading = asyncio.ensure_future(self._read_schema())
            is_built = await self._build()
            await reading
        try:
            if is_built:
                await self._apply(code is self._session.code, began)
        except (RpcError, OSError) as error:
            is_built = False
            self._add_output(f"{error}\n")
        self.status.state = "idle" if is_built else "failed"
        if not is_built:
            is_alive = self._session.game and self._session.game.is_alive
            say("the build failed, and " + ("the game runs on as it was" if is_alive else "the next save tries again"))

    async def _build(self) -> bool:
        if not self._settings.build:
            return True
        try:
            process = await Process.start(self._settings.build, {}, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT)
        except OSError as error:
            self._add_output(cannot_start(self._settings.build, error) + "\n")
            return False
        try:
            assert process.output
            decoder = codecs.getincrementaldecoder("utf-8")("replace")
            while chunk := await process.output.read(_MAX_OUTPUT):
                self._add_output(decoder.decode(chunk))
            return await asyncio.shield(process.ended) == 0
        finally:
            await process.stop()

    def _add_output(self, text: str) -> None:
        show(text)
        self.status.output = (self.status.output + text)[:_MAX_OUTPUT]

    async def _read_schema(self) -> None:
        if self._schema_has_changed and (plan := await asyncio.to_thread(_plan_of, self._settings.schemas)):
            self._plan = plan
            modules = plan.schema.modules
            self._watcher.watch([*(file.parent for file in plan.schema.files), *(m.stubs for m in modules if m.stubs)])

    async def _apply(self, is_code_known: bool, began: float) -> None:
        game, code = self._session.game, self._session.code
        is_running = game is not None and game.is_alive and is_code_known and bool(self._settings.build)
        if not is_running or code.program_has_changed or (self._schema_has_changed and code.library_has_changed):
            if game and not self._schema_has_changed and code.library and code.program_has_changed:
                self.status.kind = "host"
            await self._restart(game)
        elif game and code.library and code.library_has_changed:
            self.status.kind = "body"
            try:
                await self._swap(game, code.library)
                say(f"swapped the bodies in {time.monotonic() - began:.2f} s")
            except NoGame:
                await self._restart(game)
        if self._schema_has_changed and self._plan:
            self.notes = notes(self._plan)
        elif self._schema_has_changed:
            say(f"{' '.join(self._settings.schemas)} is not a valid schema, so the page has no plan; see --schema")
        self._schema_has_changed = False

    async def _swap(self, game: Game, library: Loaded) -> None:
        """The game loads a copy, since it would take the same path for the library that it already has."""
        copy = library.path.with_name(f".{library.path.name}.{os.getpid()}.{next(self._copies)}")
        try:
            shutil.copyfile(library.path, copy)
            self._warn_if_silent(game)
            await game.call_between_frames("code.swap", {"path": str(copy)}, patient=True)
        except BaseException:
            copy.unlink(missing_ok=True)
            raise
        self._drop_copy()
        self._copy, library.digest = copy, digest_of(copy)
        self.status.swaps += 1

    def _drop_copy(self) -> None:
        """The latest copy stays for as long as it runs, so that a debugger can read its symbols."""
        if self._copy:
            self._copy.unlink(missing_ok=True)

    async def _restart(self, old: Game | None) -> None:
        """A game that ended well starts afresh. Any other keeps its world."""
        if old:
            self._warn_if_silent(old)
        has_finished = old and not old.is_alive and old.connections and not old.has_failed
        start = Start() if has_finished else await self._session.keep_world(patient=True)
        # Meanwhile the page may have had the game restarted, on the new code.
        if self._session.game is old and not (old and old.is_stopped):
            if old:
                say("restarting the game" + (" with its world" if start.save or start.recording else ""))
            await self._session.restart(start)

    def _warn_if_silent(self, game: Game) -> None:
        def warn() -> None:
            if game.describe()[0] == "unresponsive" and self.status.state == "building":
                say("the new code waits for the game to answer; if that is stuck, restart it from the page")

        asyncio.get_running_loop().call_later(self._settings.timeout * 1.5, warn)


def _folder_of(schema: str) -> Path:
    return Path(schema) if Path(schema).is_dir() else Path(schema).parent


def _plan_of(schemas: list[str]) -> Plan | None:
    """None for a schema with errors, which the build reports."""
    diagnostics = Diagnostics()
    try:
        return make_plan(read_schema(schemas, diagnostics), diagnostics)
    except (SchemaError, OSError):
        return None
