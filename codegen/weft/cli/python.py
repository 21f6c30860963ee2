"""`weft python`"""

from __future__ import annotations

import argparse
import importlib.util
import keyword
import os
import re
import subprocess
import sys
from pathlib import Path

from weft import output, python, write
from weft.cli.common import Commands, add_command, add_schema_argument, analyse, keep_apart
from weft.diagnostics import Diagnostics, Note, Place

_NEEDED_TO_BUILD = ("cffi", "numpy", "setuptools")
# A package with one of these names would hide a module that it needs, or that its build does.
_TAKEN = {*_NEEDED_TO_BUILD, "distutils", "gymnasium", "pycparser", "setup", "wheel"}


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "python",
        "build a schema and its bodies into a Python package",
        "Afterwards the package can be imported from the output folder, and `pip wheel` or `pip install` takes that "
        "folder. CC, CFLAGS and LDFLAGS apply as usual.",
    )
    add_schema_argument(parser)
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder to put the package in")
    parser.add_argument(
        "--stubs", required=True, type=Path, metavar="DIR", help="the folder of the bodies that you write"
    )
    parser.add_argument("--name", help="the package's name; by default, the project's")
    for option, kind, metavar, text in (
        ("--source", Path, "FILE", "a further C or C++ file to compile"),
        ("--include", Path, "DIR", "a further folder of headers"),
        ("--library", str, "NAME", "a library to link, as with -l"),
    ):
        parser.add_argument(option, action="append", default=[], type=kind, metavar=metavar, help=f"{text}; may repeat")
    parser.add_argument("--no-build", action="store_true", help="only write the files, and leave the building to pip")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace, diagnostics: Diagnostics) -> int:
    plan, program = analyse(arguments.schemas, diagnostics, arguments.stubs)
    schema = plan.schema
    name = schema.root.name if arguments.name is None else arguments.name
    _check_name(name, schema.root.place if arguments.name is None else Place("--name"), diagnostics)
    _check_inputs(arguments, diagnostics)
    keep_apart(program, arguments.out, diagnostics)
    settings = python.Settings(
        name, arguments.out, arguments.stubs, arguments.source, arguments.include, arguments.library
    )
    changes = write.compare(python.gather(schema, program, settings, diagnostics), arguments.out, diagnostics)
    output.report_orphans(schema, program, arguments.stubs, diagnostics)
    write.apply(changes)
    for path in changes.stubs:
        remedy = Note("fill it in and build again, or give --stubs the folder that has it")
        diagnostics.warning(Place(os.path.relpath(path)), "this body was missing, so it is now an empty stub", remedy)
    for extension in (arguments.out / name / "_weft").glob("_native.*so"):
        extension.unlink()  # it may be of another schema than the new classes
    return 0 if arguments.no_build else _build(arguments.out, name, diagnostics)


def _check_name(name: str, place: Place, diagnostics: Diagnostics) -> None:
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        reason = "is not a letter followed by letters, digits and underscores"
    elif keyword.iskeyword(name):
        reason = "is a keyword of Python"
    elif name in _TAKEN or name in getattr(sys, "stdlib_module_names", ()):
        reason = "is the name of a module that Python or the package needs"
    else:
        return
    diagnostics.error(place, f"a package cannot be called '{name}', which {reason}", Note("choose another with --name"))


def _check_inputs(arguments: argparse.Namespace, diagnostics: Diagnostics) -> None:
    for path in arguments.source:
        if not path.is_file():
            diagnostics.error(Place(str(path)), "there is no such file")
        elif path.suffix not in (".c", ".cc", ".cpp", ".cxx"):
            diagnostics.error(Place(str(path)), "--source takes a file that ends in .c, .cc, .cpp or .cxx")
    for path in arguments.include:
        if not path.is_dir():
            diagnostics.error(Place(str(path)), "there is no such folder")
    missing = [module for module in _NEEDED_TO_BUILD if importlib.util.find_spec(module) is None]
    if missing and not arguments.no_build:
        text = f"building a package takes {', '.join(missing)}, which {sys.executable} lacks"
        diagnostics.error(Place("weft"), text, Note("install them, or install Weft with its extra `python`"))
    diagnostics.stop_on_errors()


def _build(out: Path, name: str, diagnostics: Diagnostics) -> int:
    """The compiler's messages go straight to the user."""
    print(f"Compiling {out / name}", file=sys.stderr, flush=True)
    command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
    if subprocess.run(command, cwd=out, stdin=subprocess.DEVNULL, check=False).returncode != 0:
        remedy = Note("a header of your own is found through --include")
        diagnostics.error(Place(str(out)), "the package did not compile: the messages above say why", remedy)
        return 1
    # A shared library links even if a function is missing, so only loading it shows that.
    loader = f"import sys; sys.path.insert(0, ''); import {name}"
    loaded = subprocess.run([sys.executable, "-c", loader], cwd=out, capture_output=True, text=True, check=False)
    if loaded.returncode != 0:
        cause = loaded.stderr.strip().rpartition("\n")[2]
        remedy = Note("a function that is not in a body's file needs --source or --library")
        diagnostics.error(Place(str(out)), f"the package does not load: {cause}", remedy)
    return 1 if diagnostics.error_count else 0
