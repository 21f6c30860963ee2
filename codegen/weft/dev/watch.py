"""Finds which source files have been saved, however an editor saves them."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from weft.dev.settings import MAKEFILES
from weft.write import MANIFEST

SCHEMA_SUFFIXES = (".yaml", ".yml")
_SUFFIXES = (*SCHEMA_SUFFIXES, ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".inc", ".inl", ".mk", ".cmake")
_NAMES = (*MAKEFILES, "CMakeLists.txt")
_CHANGES = ("created", "modified", "moved", "deleted")
# A folder with one of these holds the output of a tool.
_OUTPUT_MARKS = (MANIFEST, "CMakeCache.txt", "pyvenv.cfg")

_QUIET_SECONDS = 0.03
# Some editors move a file away before they write it anew, and a build in between would put a stub in its place.
_QUIET_SECONDS_IF_MISSING = 0.5


class Watcher(FileSystemEventHandler):
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._observer = Observer()
        self._folders: list[Path] = []
        self._saved: set[Path] = set()
        self._news = asyncio.Event()
        self._touched: dict[Path, int] = {}  # the times that this has given to files
        self._observer.start()

    def watch(self, folders: Iterable[Path]) -> None:
        for folder in sorted({folder.resolve() for folder in folders if folder.is_dir()}):
            if not any(map(folder.is_relative_to, self._folders)):
                self._observer.schedule(self, str(folder), recursive=True)
            if folder not in self._folders:
                self._folders.append(folder)

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()

    async def next_saves(self) -> set[Path]:
        """Waits for saves and then for quiet. Call it after a build, and each file is newer than all that was built."""
        built_at = time.time_ns()
        saved: set[Path] = set()
        while not saved:
            await self._news.wait()
            while self._news.is_set():
                self._news.clear()
                await asyncio.sleep(_QUIET_SECONDS)
                if not all(map(Path.exists, self._saved)):
                    with suppress(asyncio.TimeoutError):
                        await asyncio.wait_for(self._news.wait(), _QUIET_SECONDS_IF_MISSING)
            saved, self._saved = set(filter(self._is_source, self._saved)), set()
        for path in saved:
            self._make_newer(path, built_at)
        return saved

    def on_any_event(self, event: FileSystemEvent) -> None:
        """Runs on the observer's thread."""
        if event.event_type in _CHANGES and not event.is_directory:
            for name in (event.src_path, getattr(event, "dest_path", "")):
                path = Path(os.fsdecode(name))
                if path.suffix.lower() in _SUFFIXES or path.name in _NAMES:
                    self._loop.call_soon_threadsafe(self._note, path)

    def _note(self, path: Path) -> None:
        if self._is_source(path) and self._touched.get(path, 0) != _modified_at(path):
            self._saved.add(path)
            self._news.set()

    def _is_source(self, path: Path) -> bool:
        """A new folder of output gets its mark last, so this is asked again once all is quiet."""
        top = max(filter(path.is_relative_to, self._folders), default=path.parent)
        parts = path.relative_to(top).parts
        if parts[0] == "build" or any(part.startswith(".") for part in parts):
            return False
        folders = (top.joinpath(*parts[:depth]) for depth in range(1, len(parts)))
        return not any(os.path.lexists(folder / mark) for folder in folders for mark in _OUTPUT_MARKS)

    def _make_newer(self, path: Path, built_at: int) -> None:
        """Build tools go by time, and would skip a file that was saved during a build, or put back from a copy."""
        with suppress(OSError):
            if path.stat().st_mtime_ns <= built_at:
                path.touch()
                self._touched[path] = path.stat().st_mtime_ns


def _modified_at(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
