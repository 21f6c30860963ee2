"""`weft generate`"""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from weft import fragments, output, write
from weft.cli.common import Commands, add_command, add_schema_argument, analyse, keep_apart
from weft.diagnostics import Diagnostics, Place


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "generate",
        "write a schema's C code, and a stub for each new body",
        "Only files whose content changed are rewritten, and a stub that exists is never touched.",
    )
    add_schema_argument(parser)
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder for generated files")
    parser.add_argument(
        "--stubs", required=True, type=Path, metavar="DIR", help="the folder of the bodies that you write"
    )
    parser.add_argument("--with-runtime", action="store_true", help="copy the runtime into the output as well")
    only_one = parser.add_mutually_exclusive_group()
    only_one.add_argument("--check", action="store_true", help="write nothing; exit with 1 if anything is out of date")
    only_one.add_argument("--depfile", metavar="FILE", help="write a Make rule with FILE as target and all inputs")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace, diagnostics: Diagnostics) -> int:
    plan, program = analyse(arguments.schemas, diagnostics, arguments.stubs)
    keep_apart(program, arguments.out, diagnostics)
    bodies = [stub for stub in program.stubs if not stub.bundled]
    fragments.check_bodies(bodies, arguments.stubs, bool(arguments.depfile), diagnostics)
    wanted = output.gather(plan.schema, program, arguments.out, arguments.stubs, arguments.with_runtime, diagnostics)
    changes = write.compare(wanted, arguments.out, diagnostics)
    output.report_orphans(plan.schema, program, arguments.stubs, diagnostics)
    if arguments.check:
        return _report(changes, diagnostics)
    inputs = output.inputs(plan.schema, program, arguments.with_runtime)
    rule = fragments.depfile(Path(arguments.depfile), inputs, diagnostics) if arguments.depfile else None
    write.apply(changes)
    if bodies:
        # The source lists reach every body through this folder, those of imported modules too.
        arguments.stubs.mkdir(parents=True, exist_ok=True)
    if rule:
        depfile = Path(arguments.depfile)
        depfile.parent.mkdir(parents=True, exist_ok=True)
        depfile.write_bytes(rule)
    return 0


def _report(changes: write.Changes, diagnostics: Diagnostics) -> int:
    for name in changes.written:
        path = changes.folder / name
        diagnostics.error(Place(str(path)), "this file is out of date" if path.exists() else "this file is missing")
    for name in changes.stale:
        diagnostics.error(Place(str(changes.folder / name)), "this file is no longer generated")
    for path in changes.stubs:
        diagnostics.error(Place(os.path.relpath(path)), "this stub is missing")
    return 1 if diagnostics.error_count else 0
