"""The succession of a game's runs, and how a world passes from each to the next."""

from __future__ import annotations

import asyncio
import itertools
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from weft.dev import rpc
from weft.dev.code import Code
from weft.dev.game import Game
from weft.dev.recordings import Recordings
from weft.dev.rpc import NoGame, RpcError
from weft.dev.settings import Settings
from weft.dev.terminal import say


@dataclass(frozen=True)
class Start:
    """Where a run begins. With neither file, that is wherever the host has it begin."""

    save: Path | None = None
    recording: Path | None = None  # at its end
    paused: bool = False

    def environment(self) -> dict[str, str]:
        values = {"LOAD": self.save, "OPEN": self.recording, "PAUSED": self.paused and "1"}
        return {f"WEFT_INSPECTOR_{name}": str(value) for name, value in values.items() if value}


class Session:
    def __init__(self, settings: Settings, private: Path, first: Start) -> None:
        self._settings = settings
        self._sockets = (private / f"{number}.socket" for number in itertools.count(1))
        self._recordings = Recordings(settings.recordings)
        self._start = first
        self._recording: Path | None = None  # of the present run
        self._recording_of_death: Path | None = None
        self._reporters: set[asyncio.Future[None]] = set()
        self.game: Game | None = None
        self.code = Code()
        self.run = 0
        self.losses: list[rpc.Json] = []
        # Held while the game's files may be half built, and while one run gives way to the next.
        self.files_lock = asyncio.Lock()

    @property
    def recording(self) -> Path | None:
        """That of the present run if it has begun one, or else the one that it was started on."""
        return next((path for path in (self._recording, self._start.recording) if path and path.is_file()), None)

    @property
    def recording_to_open(self) -> Path | None:
        return self._recording_of_death or self.recording or self._recordings.latest()

    def follow_recording(self, path: Path) -> None:
        """The game has been told to record to this file instead."""
        self._recording = path.absolute()

    async def restart(self, start: Start) -> None:
        async with self.files_lock:
            spared = (start.recording, self._recording_of_death)
            recording = self._recordings.new_path(".rec", spared) if self._settings.record else None
            await self.stop()
            self._start, self._recording, self.losses = start, recording, []
            # Until the new run names its files, they are taken to be those of the last.
            self.code = Code.of(*self.code.paths)
            self.game = Game(next(self._sockets), self._settings.timeout, self._greet)
            environment = start.environment() | ({"WEFT_INSPECTOR_RECORD": str(recording)} if recording else {})
            await self.game.start(self._settings.command, environment)
        reporter = asyncio.ensure_future(self._report_end(self.game))
        self._reporters.add(reporter)
        reporter.add_done_callback(self._reporters.discard)

    async def stop(self) -> None:
        if self.game:
            await self.game.stop()

    async def keep_world(self, patient: bool) -> Start:
        """Returns the start of a run that goes on from this one, which it leaves paused.

        The world of a game that has died or does not answer is taken from its recording. Raises `RpcError` if a game
        refuses to save, and then it runs on.
        """
        game = self.game
        if game is None or not game.connections:
            return self._start
        with suppress(NoGame):
            return await self._save_world(game, patient)
        return Start(recording=self.recording) if self.recording else self._start

    async def _save_world(self, game: Game, patient: bool) -> Start:
        path = self._recordings.new_path(".save", [self._start.save])
        status = await game.call("status", patient=patient)
        try:
            await game.call("time.pause", patient=patient)
            await game.call_between_frames("world.save", {"path": str(path)}, patient)
        except RpcError:
            if not status["paused"]:
                await game.call("time.resume", patient=patient)
            raise
        return Start(save=path, paused=status["paused"])

    async def _greet(self, game: Game) -> None:
        status = await game.call("status", patient=True)
        self.run += 1
        say(f"the game is running as process {game.pid}")
        if status["problem"]:
            say(status["problem"])
        if game.connections > 1:
            return
        if source := self._start.save or self._start.recording:
            self.losses = (await game.call("world.losses", patient=True))["losses"]
            self._report_losses(source)
        if self._start.recording and not self._start.paused:
            await game.call("time.resume", patient=True)
        files = await game.call("code.files", patient=True)
        if (named := Code.of(files["program"], files["library"])).paths != self.code.paths:
            self.code = named

    def _report_losses(self, source: Path) -> None:
        for loss in self.losses:
            say(f"lost in carrying the world over: {loss['count']} of {loss['path']} ({loss['kind']})")
        if self.losses:
            say(f"the world as it was is in {os.path.relpath(source)}")

    async def _report_end(self, game: Game) -> None:
        await game.wait()
        if game.is_stopped or game is not self.game:
            return
        say(f"{game.describe()[1]}; save a file to start it again, or press Ctrl-C")
        if self._start.recording and not game.connections and game.has_failed:
            say("the last frames of a recording play on the present code, so mend that to open this one")
        elif self.recording:
            self._recording_of_death = self.recording
            say(f"open its recording from the page, or with `weft dev --open {os.path.relpath(self.recording)}`")
