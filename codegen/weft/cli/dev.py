"""`weft dev`. The work is in the package weft.dev, which is imported late, since it needs an optional extra."""

from __future__ import annotations

import argparse
import os
import shlex
from importlib.util import find_spec
from pathlib import Path

from weft.cli.common import Commands, add_command
from weft.dev.settings import Settings, default_build, default_schemas, game_command
from weft.diagnostics import Diagnostics, Note, Place

_EXTRA = ("aiohttp", "watchdog")


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "dev",
        "build and start the game in this folder, serve its inspector, and apply each edit as it is saved",
        "A saved body is swapped into the running game. After any other change the game restarts with its world.",
    )
    parser.usage = "%(prog)s [options] [-- COMMAND...]"
    add = parser.add_argument
    add(
        "command",
        nargs="*",
        metavar="COMMAND",
        help="what starts the game (default: build/dev/game); if it begins with an option, that program's arguments",
    )
    add(
        "--build",
        type=_words,
        metavar="COMMAND",
        help="what builds the game (default: make); with '', COMMAND does, and every change restarts it",
    )
    add("--schema", action="append", metavar="PATH", help="may be repeated (default: schema, or schema.yaml)")
    add("--watch", action="append", type=Path, metavar="DIR", help="may be repeated (default: this folder)")
    add("--port", type=_port, default=0, metavar="N", help="the page's port on 127.0.0.1 (default: any free one)")
    add(
        "--open",
        nargs="?",
        const="",
        metavar="FILE",
        help="start paused at the end of a recording (default: the latest)",
    )
    add("--paused", action="store_true", help="start paused before the first frame")
    add(
        "--recordings",
        type=Path,
        default=Path("build/recordings"),
        metavar="DIR",
        help="where the latest runs are kept (default: %(default)s)",
    )
    add("--no-record", action="store_true", help="record nothing, which rules out going back in time")
    add(
        "--timeout",
        type=_seconds,
        default=2.0,
        metavar="SECONDS",
        help="how long the game may take to answer before it counts as unresponsive (default: 2)",
    )
    parser.set_defaults(run=run)


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error).lower()) from None


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 0 to 65535")
    return int(text)


def _seconds(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and float(text) > 0):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds above zero")
    return float(text)


def run(arguments: argparse.Namespace, diagnostics: Diagnostics) -> int:
    if os.name != "posix":
        diagnostics.error(Place("weft dev"), "this needs a POSIX system, such as Linux or WSL")
    elif missing := [name for name in _EXTRA if not find_spec(name)]:
        packages = " ".join(f"python3-{name}" for name in missing)
        fix = Note(f"run `pip install {' '.join(missing)}`, or install Weft as `weft[dev]`; Debian has {packages}")
        diagnostics.error(Place("weft dev"), f"this needs {' and '.join(missing)}, which Python cannot find", fix)
    diagnostics.stop_on_errors()
    settings = _settings(arguments, diagnostics)
    diagnostics.stop_on_errors()

    from weft.dev.main import develop

    return develop(settings, diagnostics)


def _settings(arguments: argparse.Namespace, diagnostics: Diagnostics) -> Settings:
    schemas = arguments.schema or default_schemas()
    if not schemas:
        fix = Note("run it in a project's folder, such as one that `weft init` made, or give --schema")
        diagnostics.error(Place(str(Path.cwd())), "this folder has neither schema/ nor schema.yaml", fix)
        diagnostics.stop_on_errors()
    for path in schemas:
        if not Path(path).exists():
            diagnostics.error(Place(path), "no such file or directory")
    for folder in arguments.watch or ():
        if not folder.is_dir():
            diagnostics.error(Place(str(folder)), "this is not a folder, so it cannot be watched")
    nearest = next(path for path in (arguments.recordings, *arguments.recordings.absolute().parents) if path.exists())
    if not nearest.is_dir():
        diagnostics.error(Place(str(nearest)), "this is not a folder, so recordings cannot be kept in it")
    if arguments.build == [] and not arguments.command:
        diagnostics.error(Place("weft dev"), "with an empty --build, give the command that builds and starts the game")
    return Settings(
        schemas=schemas,
        build=default_build(schemas, arguments.command, diagnostics) if arguments.build is None else arguments.build,
        command=game_command(arguments.command),
        watched=arguments.watch or [Path()],
        port=arguments.port,
        recordings=arguments.recordings,
        record=not arguments.no_record,
        opened=arguments.open,
        paused=arguments.paused,
        timeout=arguments.timeout,
    )
