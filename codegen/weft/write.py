"""Brings a folder up to date with a set of files.

A file is only rewritten when its text changes. Its line ends do not count, since git may convert them on checkout.
Everything is written to a staging folder and then moved into place, so a run that fails leaves the old output whole.
Only files that the manifest lists are ever removed, and none of the user's is ever replaced.
"""

from __future__ import annotations

import contextlib
import os
import signal
import tempfile
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath

from weft.diagnostics import Diagnostics, Note, Place
from weft.render import BANNER

MANIFEST = "weft.manifest"


@dataclass(frozen=True)
class Output:
    files: Mapping[str, bytes]  # by their paths in the output folder, without the manifest
    stubs: Mapping[Path, bytes]  # those that do not exist yet


@dataclass(frozen=True)
class Changes:
    folder: Path
    written: Mapping[str, bytes]
    stale: tuple[str, ...]
    stubs: Mapping[Path, bytes]


def read_with_lf(path: Path) -> bytes:
    """Reads a text file with the line ends that Weft writes, whichever ones it was checked out with."""
    return path.read_bytes().replace(b"\r\n", b"\n")


def compare(output: Output, folder: Path, diagnostics: Diagnostics) -> Changes:
    """Finds what must change, and writes nothing. Raises `SchemaError` if something of the user's is in the way."""
    owned = _read_manifest(folder)
    folders = {(folder / name).parent for name in output.files} | {path.parent for path in output.stubs}
    for path in sorted({above for one in folders for above in (one, *one.parents)}):
        if path.is_file():
            diagnostics.error(Place(str(path)), "this is a file, but Weft needs a folder here")
    listing = "".join(f"{line}\n" for line in (f"# {BANNER}", *sorted(output.files)))
    written = {}
    for name, content in {**output.files, MANIFEST: listing.encode()}.items():
        path = folder / name
        old = read_with_lf(path) if path.is_file() else None
        if old == content:
            continue
        written[name] = content
        ours = old is not None and (name in owned or BANNER.encode() in old[: 2 * len(BANNER)])
        if not ours and os.path.lexists(path):
            remedy = Note("move it away, or choose another folder for --out")
            diagnostics.error(Place(str(path)), "Weft did not write this, and will not replace it", remedy)
    diagnostics.stop_on_errors()
    stale = sorted(name for name in owned - output.files.keys() if (folder / name).is_file())
    return Changes(folder, written, tuple(stale), output.stubs)


def _read_manifest(folder: Path) -> set[str]:
    """Returns the files that Weft wrote. Paths that lead outside the folder are ignored, in case it is damaged."""
    path = folder / MANIFEST
    lines = path.read_text("utf-8", "replace").splitlines() if path.is_file() else []
    if not lines or BANNER not in lines[0]:
        return set()
    inside = (
        line for line in lines[1:] if not PureWindowsPath(line).anchor and ".." not in PureWindowsPath(line).parts
    )
    return {line for line in inside if line and line != MANIFEST}


def apply(changes: Changes) -> None:
    """Raises `OSError` if a file cannot be written."""
    folder = changes.folder
    if not (changes.written or changes.stale or changes.stubs):
        return
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".weft-", dir=folder) as staging:
        staged = {name: Path(staging, str(index)) for index, name in enumerate(changes.written)}
        for name, content in changes.written.items():
            staged[name].write_bytes(content)
        for parent in {(folder / name).parent for name in staged}:
            parent.mkdir(parents=True, exist_ok=True)
        with _signals_deferred():
            for path, content in changes.stubs.items():
                _create(path, content)
            _swap(changes, staged, Path(staging))
    for name in changes.stale:
        for parent_name in list(PurePosixPath(name).parents)[:-1]:
            with contextlib.suppress(OSError):
                (folder / parent_name).rmdir()


def _swap(changes: Changes, staged: Mapping[str, Path], staging: Path) -> None:
    """Stale files go first: where case is ignored, a new file can be a stale one renamed."""
    moves = [(changes.folder / name, staging / f"stale{index}") for index, name in enumerate(changes.stale)]
    for name, path in staged.items():
        moves += [(changes.folder / name, path.with_suffix(".old")), (path, changes.folder / name)]
    done = []
    try:
        for source, target in moves:
            if target.parent != staging or os.path.lexists(source):
                source.replace(target)
                done.append((source, target))
    except OSError:
        for source, target in reversed(done):
            target.replace(source)
        raise


def _create(path: Path, content: bytes) -> None:
    """Writes a new stub. It is removed if that fails, since a stub that exists is never written again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        stub = path.open("xb")
    except FileExistsError:
        return
    try:
        with stub:
            stub.write(content)
    except OSError:
        path.unlink()
        raise


@contextlib.contextmanager
def _signals_deferred() -> Iterator[None]:
    """Defers Ctrl-C and similar signals until the block ends."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = {number: signal.signal(number, lambda caught, _: held.append(caught)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in held:
            signal.raise_signal(number)
