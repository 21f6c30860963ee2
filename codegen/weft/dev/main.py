"""Runs `weft dev` until a signal, and leaves nothing running."""

from __future__ import annotations

import asyncio
import os
import signal
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from weft.dev.editing import Editing
from weft.dev.methods import Methods
from weft.dev.recordings import Recordings
from weft.dev.server import Server
from weft.dev.session import Session, Start
from weft.dev.settings import Settings
from weft.dev.terminal import say
from weft.dev.watch import Watcher
from weft.diagnostics import Diagnostics, Note, Place, SchemaError

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def develop(settings: Settings, diagnostics: Diagnostics) -> int:
    """Returns the exit status. A signal is the usual way to end, and so gives 0."""
    first = _first_start(settings, diagnostics)
    # Only its owner can enter this folder, and so reach the game's socket.
    with TemporaryDirectory(prefix="weft-") as private:
        asyncio.run(_serve(settings, Path(private), first, diagnostics))
    return 0


def _first_start(settings: Settings, diagnostics: Diagnostics) -> Start:
    if settings.opened is None:
        return Start(paused=settings.paused)
    recording = Path(settings.opened).absolute() if settings.opened else Recordings(settings.recordings).latest()
    if recording is None:
        diagnostics.error(Place(str(settings.recordings)), "no run has been recorded here")
    elif not recording.is_file():
        diagnostics.error(Place(settings.opened), "there is no such recording")
    diagnostics.stop_on_errors()
    return Start(recording=recording, paused=True)


async def _serve(settings: Settings, private: Path, first: Start, diagnostics: Diagnostics) -> None:
    with closing(Watcher()) as watcher:
        session = Session(settings, private, first)
        editing = Editing(settings, session, watcher)
        server = _listen(settings.port, Methods(session, editing), diagnostics)
        try:
            async with server.serving():
                say(f"the inspector is at {server.address}")
                await _until_signal(asyncio.ensure_future(editing.follow()))
        finally:
            await session.stop()


def _listen(port: int, methods: Methods, diagnostics: Diagnostics) -> Server:
    try:
        return Server(port, methods.call)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        diagnostics.error(Place(f"127.0.0.1:{port}"), cause, Note("give another --port, or none for any free one"))
        raise SchemaError from None


async def _until_signal(work: asyncio.Future[None]) -> None:
    """Further signals are ignored, so that an impatient second Ctrl-C does not cut the stopping short."""
    signalled = asyncio.Event()
    for number in _SIGNALS:
        asyncio.get_running_loop().add_signal_handler(number, signalled.set)
    waiter = asyncio.ensure_future(signalled.wait())
    waiter.add_done_callback(lambda _: work.cancel())
    await asyncio.wait([work])
    if not work.cancelled():
        work.result()
