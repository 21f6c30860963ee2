"""`weft gdb-script`"""

from __future__ import annotations

import argparse

from weft.cli.common import Commands, add_command
from weft.diagnostics import Diagnostics
from weft.resources import gdb_script


def register(commands: Commands) -> None:
    summary = "print the path of the script that lets gdb show handles, strings, lists and entities"
    add_command(commands, "gdb-script", summary, 'Load it with: gdb -x "$(weft gdb-script)"').set_defaults(run=run)


def run(_arguments: argparse.Namespace, _diagnostics: Diagnostics) -> int:
    print(gdb_script())
    return 0
