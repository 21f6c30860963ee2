"""What the subcommands share."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from weft.check import read_schema
from weft.diagnostics import Diagnostics, Note, Place
from weft.lower import lower
from weft.lower.views import Program
from weft.plan import make_plan
from weft.plan.result import Plan

if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = object


def add_command(commands: Commands, name: str, summary: str, details: str = "") -> argparse.ArgumentParser:
    return commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}. {details}")


def add_schema_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "schemas", nargs="+", metavar="SCHEMA", help="a YAML file, or a folder of them read in name order"
    )


def analyse(schemas: list[str], diagnostics: Diagnostics, stubs: Path = Path()) -> tuple[Plan, Program]:
    """Runs every stage that can refuse a schema, so that all commands accept the same ones."""
    plan = make_plan(read_schema(schemas, diagnostics), diagnostics)
    return plan, lower(plan, stubs, diagnostics)


def keep_apart(program: Program, out: Path, diagnostics: Diagnostics) -> None:
    if out.resolve() in {stub.path.parent for stub in program.stubs}:
        text = "this folder would hold both generated files and the bodies that you write"
        diagnostics.error(Place(str(out)), text, Note("give --out a folder of its own, which is then safe to delete"))
        diagnostics.stop_on_errors()
