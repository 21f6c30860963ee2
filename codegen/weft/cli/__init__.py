"""The `weft` command. Each subcommand is a module with `register(commands)`, which adds its parser and sets `run`."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence

from weft import __version__
from weft.cli import check, compat, dev, generate, init, json_schema, plan, python
from weft.diagnostics import Diagnostics, Place, SchemaError

_COMMANDS = (init, dev, generate, check, plan, compat, python, json_schema)
_INTERRUPTED = 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="weft",
        description="Turns a YAML schema of components and systems into C for Weft's runtime.",
        epilog="Exit status: 0 on success, 1 for errors in the schema or the files, 2 for a wrong call. "
        "`weft COMMAND --help` describes a command.",
    )
    parser.add_argument("--version", action="version", version=f"weft {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status. A subcommand's `run(arguments, diagnostics)` may raise `SchemaError` or `OSError`."""
    arguments = _parser().parse_args(argv)
    diagnostics = Diagnostics()
    status = 1
    try:
        status = arguments.run(arguments, diagnostics)
        sys.stdout.flush()
    except SchemaError:
        pass
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        # The reader has all that it wants. Without this, Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        status = 1
        diagnostics.error(Place(str(error.filename or "weft")), (error.strerror or str(error)).lower())
    diagnostics.print(sys.stderr)
    return status
