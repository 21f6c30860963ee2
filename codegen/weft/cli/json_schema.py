"""`weft json-schema`"""

from __future__ import annotations

import argparse
import sys

from weft.cli.common import Commands, add_command
from weft.diagnostics import Diagnostics
from weft.json_schema import json_schema_text


def register(commands: Commands) -> None:
    summary = "print the JSON Schema that gives editors completion and hover text"
    add_command(commands, "json-schema", summary).set_defaults(run=run)


def run(_arguments: argparse.Namespace, _diagnostics: Diagnostics) -> int:
    sys.stdout.write(json_schema_text())
    return 0
