"""What `weft dev` is asked to do, and what it takes from the present folder where it is not told."""

from __future__ import annotations

import os
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from weft.diagnostics import Diagnostics, Note, Place
from weft.resources import PACKAGE

# The build and the game both get this, so that `make run` as the command builds what `make` did.
ENVIRONMENT = {"WEFT_DEV": "1"}
MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
_PROGRAM = "build/dev/game"


@dataclass(frozen=True)
class Settings:
    schemas: list[str]
    build: list[str]  # empty if `command` builds the game itself
    command: list[str]
    watched: list[Path]  # besides the folders of the schema and of its imports
    port: int
    recordings: Path
    record: bool
    opened: str | None  # a recording to start on; empty for the latest
    paused: bool  # the first run starts so
    timeout: float  # seconds


def default_schemas() -> list[str]:
    return [name for name in ("schema", "schema.yaml", "schema.yml") if Path(name).exists()][:1]


def game_command(words: list[str]) -> list[str]:
    return words if words and not words[0].startswith("-") else [_PROGRAM, *words]


def default_build(schemas: list[str], command: list[str], diagnostics: Diagnostics) -> list[str]:
    """The folder's own Makefile, or else the one of `weft init`. Either generates with this very installation."""
    start = "import sys; sys.path[0] = sys.argv.pop(1); import weft.__main__"
    generator = shlex.join([sys.executable, "-c", start, str(PACKAGE.parent)])
    make = ["make", "--silent", f"--jobs={os.cpu_count() or 1}", _assignment("WEFT", generator)]
    if own := next(filter(Path.exists, map(Path, MAKEFILES)), None):
        if game_command(command)[0] == _PROGRAM and b"WEFT_DEV" not in own.read_bytes():
            fix = Note("take the Makefile of a new `weft init`, or name the program: `weft dev -- PROGRAM`")
            diagnostics.error(Place(str(own)), f"this ignores WEFT_DEV, and so does not build {_PROGRAM}", fix)
        return make
    if Path("CMakeLists.txt").exists():
        fix = Note(
            "run `cmake -B build/dev -DWEFT_DEV=ON`, then `weft dev --build 'cmake --build build/dev' -- PROGRAM`"
        )
        diagnostics.error(Place("CMakeLists.txt"), "a project that is built with CMake must give --build", fix)
    elif not any(Path().glob("*.c")) and not any(Path().glob("*.cpp")):
        fix = Note("say how the game is built and started: `weft dev --build COMMAND -- PROGRAM`")
        diagnostics.error(Place(str(Path.cwd())), "this folder has neither a Makefile nor a host such as main.c", fix)
    makefiles = (PACKAGE / "dev/folder.mk", PACKAGE / "cli/project/Makefile")
    return [*make, *(f"--file={path}" for path in makefiles), _assignment("SCHEMA", " ".join(schemas))]


def _assignment(name: str, value: str) -> str:
    return f"{name}={value.replace('$', '$$')}"
