"""`weft plan`"""

from __future__ import annotations

import argparse
import sys

from weft.cli.common import Commands, add_command, add_schema_argument, analyse
from weft.diagnostics import Diagnostics
from weft.plan import show

_FORMATS = {"text": show.as_text, "dot": show.as_dot, "json": show.as_json}


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "plan",
        "show the order of each schedule's systems",
        "It says which may run side by side, which are split or tiled, and why each waits for another.",
    )
    add_schema_argument(parser)
    parser.add_argument("--format", choices=_FORMATS, default="text", help="dot is for Graphviz (default: text)")
    parser.add_argument(
        "--implicit",
        action="store_true",
        help="also list the conflicting pairs that are ordered by declaration alone",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace, diagnostics: Diagnostics) -> int:
    plan, _ = analyse(arguments.schemas, diagnostics)
    sys.stdout.write(_FORMATS[arguments.format](plan, arguments.implicit))
    return 0
