"""`weft init`: copies project/ or an example and generates it. Nothing is overwritten, and a failed copy is undone."""

from __future__ import annotations

import argparse
import errno
import os
import shlex
from contextlib import ExitStack
from pathlib import Path

from weft.cli import generate
from weft.cli.common import Commands, add_command
from weft.diagnostics import Diagnostics, Place
from weft.json_schema import json_schema_text
from weft.resources import data_folder
from weft.write import read_with_lf

_TEMPLATE = Path(__file__).parent / "project"


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "init",
        "make a new project that builds, runs and tests",
        "It has a schema, bodies, main.c, a test, a Makefile, a CMakeLists.txt and editor settings. "
        "If any of these exists, nothing is written.",
    )
    parser.add_argument("directory", type=Path, metavar="DIR", help="the project's folder, made if need be")
    parser.add_argument("--example", choices=["colony"], help="copy this game instead, to run with `weft dev`")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace, diagnostics: Diagnostics) -> int:
    top: Path = arguments.directory
    contents = _example_files(arguments.example) if arguments.example else _project_files()
    files = {top / name: content for name, content in contents.items()}
    out = top / "generated"
    for path in filter(os.path.lexists, (*files, out)):
        diagnostics.error(Place(str(path)), "this exists already, and `weft init` overwrites nothing")
    diagnostics.stop_on_errors()

    with ExitStack() as undo:
        for path, content in files.items():
            _create(path, content, undo)
        options = {"out": out, "stubs": top / "systems", "with_runtime": True, "check": False, "depfile": None}
        generate.run(argparse.Namespace(schemas=[top / "schema"], **options), diagnostics)
        undo.pop_all()
    command = "weft dev" if arguments.example else "make run"
    print(f"Made a project in {top}. Next:\n\n    cd {shlex.quote(str(top))}\n    {command}")
    return 0


def _project_files() -> dict[str, bytes]:
    """Packaging drops hidden files, so `dot.x` in the template stands for `.x`."""
    files = {
        path.relative_to(_TEMPLATE).as_posix().replace("dot.", "."): read_with_lf(path)
        for path in sorted(_TEMPLATE.rglob("*"))
        if path.is_file()
    }
    files["cmake/weft-generate.cmake"] = read_with_lf(data_folder("cmake") / "weft-generate.cmake")
    files["weft.schema.json"] = json_schema_text().encode()
    return files


def _example_files(name: str) -> dict[str, bytes]:
    """An example's tests and its README are left out, since they refer to the rest of the checkout."""
    folder = data_folder("examples") / name
    return {
        path.relative_to(folder).as_posix(): read_with_lf(path)
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not path.name.startswith(("test_", "README"))
    }


def _create(path: Path, content: bytes, undo: ExitStack) -> None:
    for folder in reversed(path.parents):
        if not folder.is_dir():
            if os.path.lexists(folder):
                raise NotADirectoryError(errno.ENOTDIR, "this is a file, but the project needs a folder here", folder)
            folder.mkdir()
            undo.callback(_remove_if_empty, folder)
    with path.open("xb") as file:
        undo.callback(path.unlink)
        file.write(content)


def _remove_if_empty(folder: Path) -> None:
    if not any(folder.iterdir()):
        folder.rmdir()
