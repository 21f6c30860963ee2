"""`weft compat`"""

from __future__ import annotations

import argparse
import sys

from weft.check import read_schema
from weft.cli.common import Commands, add_command
from weft.compat import find_losses
from weft.diagnostics import Diagnostics, SchemaError
from weft.model import Schema


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "compat",
        "list the saved data that a change of schema can lose",
        "The exit status is 1 if there is any that --allow does not name, other than 'not added'.",
    )
    parser.add_argument("old", metavar="OLD", help="the schema that saves were written under: a file or a folder")
    parser.add_argument("new", metavar="NEW", help="the schema that is to load them")
    parser.add_argument(
        "--allow",
        action="append",
        default=[],
        metavar="PATH",
        help="accept the losses at or below a path such as Health.armor; may be repeated",
    )
    parser.set_defaults(run=run)


def _read_without_warnings(path: str) -> Schema:
    diagnostics = Diagnostics()
    try:
        return read_schema([path], diagnostics)
    except SchemaError:
        diagnostics.print(sys.stderr)
        raise


def run(arguments: argparse.Namespace, _diagnostics: Diagnostics) -> int:
    allowed = tuple(path + end for path in arguments.allow for end in ".[")
    losses = find_losses(_read_without_warnings(arguments.old), _read_without_warnings(arguments.new))
    refused = [loss for loss in losses if not f"{loss.path}.".startswith(allowed)]
    for loss in refused:
        print(f"{loss.place}: {loss.path} ({loss.kind}): {loss.reason}")
    return 1 if any(loss.kind != "not added" for loss in refused) else 0
