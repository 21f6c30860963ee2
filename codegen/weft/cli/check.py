"""`weft check`"""

from __future__ import annotations

import argparse
from pathlib import Path

from weft.cli.common import Commands, add_command, add_schema_argument, analyse
from weft.diagnostics import Diagnostics, Note, Place
from weft.scenes.files import check_scenes, scenes_at


def register(commands: Commands) -> None:
    details = "Scene files, and folders of them, may stand among the arguments. Writes no files."
    parser = add_command(commands, "check", "report the errors and warnings in a schema and its scenes", details)
    add_schema_argument(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace, diagnostics: Diagnostics) -> int:
    scenes = {path: scenes_at(Path(path)) for path in arguments.schemas}
    schemas = [path for path in arguments.schemas if not scenes[path]]
    if not schemas:
        first = arguments.schemas[0]
        diagnostics.error(Place(first), "scenes are checked against a schema", Note("name its file or folder too"))
        diagnostics.stop_on_errors()
    plan, _ = analyse(schemas, diagnostics)
    check_scenes(plan.schema, [file for files in scenes.values() for file in files], diagnostics)
    diagnostics.stop_on_errors()
    return 0
