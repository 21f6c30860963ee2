"""`weft json-schema`"""

from __future__ import annotations

import argparse
import json
import sys

from weft.check import read_schema
from weft.cli.common import Commands, add_command
from weft.diagnostics import Diagnostics
from weft.json_schema import json_schema_text
from weft.scenes.editor import scene_json_schema


def register(commands: Commands) -> None:
    summary = "print the JSON Schema that gives editors completion and hover text"
    parser = add_command(commands, "json-schema", summary)
    scenes = "describe the scene files of this schema; without it, describe the YAML of any schema"
    parser.add_argument("schemas", nargs="*", metavar="SCHEMA", help=scenes)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace, diagnostics: Diagnostics) -> int:
    if arguments.schemas:
        print(json.dumps(scene_json_schema(read_schema(arguments.schemas, diagnostics)), indent=2))
    else:
        sys.stdout.write(json_schema_text())
    return 0
