"""`weft check`"""

from __future__ import annotations

import argparse

from weft.cli.common import Commands, add_command, add_schema_argument, analyse
from weft.diagnostics import Diagnostics


def register(commands: Commands) -> None:
    parser = add_command(commands, "check", "report a schema's errors and warnings", "Writes no files.")
    add_schema_argument(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace, diagnostics: Diagnostics) -> int:
    analyse(arguments.schemas, diagnostics)
    return 0
