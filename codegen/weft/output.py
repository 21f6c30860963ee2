"""Gathers all that goes into the output folder: generated C, copies of the runtime and built-in modules, and the lists
that Make and CMake read. None of it holds a date or an absolute path."""

from __future__ import annotations

import os
from pathlib import Path

from weft import fragments
from weft.diagnostics import Diagnostics, Note, Place
from weft.lower import helper_headers, names, private_headers
from weft.lower.views import Program
from weft.model import Module, Schema
from weft.render import BANNER, Renderer
from weft.resources import PACKAGE, data_folder
from weft.write import Output, read_with_lf

_LIBRARIES = ("scene", "group", "record", "inspector", "regions")
_RUNTIME_FOLDERS = {"include": "", "src": "weft/src/", **{name: f"{name}/" for name in _LIBRARIES}}


def copies(schema: Schema, program: Program, with_runtime: bool) -> dict[str, Path]:
    """Returns the files that are copied as they are, by their paths in the output."""
    found = {stub.bundled: stub.path for stub in program.stubs if stub.bundled and stub.path.exists()}
    found |= {path.name: path for module in schema.modules for path in helper_headers(module)}
    found |= {path.name: path for module in schema.modules for path in private_headers(module)}
    for source, target in _RUNTIME_FOLDERS.items() if with_runtime else ():
        folder = data_folder("runtime") / source
        found |= {target + path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.[ch]"))}
    if with_runtime:
        found["weft_gdb.py"] = data_folder("runtime") / "gdb/weft_gdb.py"
    return found


def gather(
    schema: Schema, program: Program, out: Path, stubs: Path, with_runtime: bool, diagnostics: Diagnostics
) -> Output:
    renderer = Renderer()
    files = {file.path: renderer.file(file).encode() for file in program.files}
    for name, path in copies(schema, program, with_runtime).items():
        if name in files:
            text = f"'{name}' is the name of both a generated file and a file that comes with Weft"
            diagnostics.error(schema.root.place, text, Note("choose another project prefix"))
        files[name] = read_with_lf(path)
    if with_runtime:
        files["weft.c"] = f'/* {BANNER} */\n#include "weft/src/weft.c"\n'.encode()
    fresh = [stub for stub in program.stubs if not os.path.lexists(stub.path)]
    files |= {stub.bundled: renderer.stub(stub).encode() for stub in fresh if stub.bundled}

    files |= fragments.files(files, (stub for stub in program.stubs if not stub.bundled), out, stubs)
    return Output(files, {stub.path: renderer.stub(stub).encode() for stub in fresh})


def report_orphans(schema: Schema, program: Program, stubs: Path, diagnostics: Diagnostics) -> None:
    """An orphan is known by its include of the header that goes with its name, so the user's other files pass.

    Raises `SchemaError` for a body in another language than the schema's, since an empty stub would take its place.
    """
    live = {stub.path.with_suffix(""): stub.path for stub in program.stubs}
    for module in schema.modules:
        folder = module.stubs or stubs
        resolved = folder.resolve()
        for path in sorted((*folder.glob("*.c"), *folder.glob("*.cpp"))):
            built = live.get(resolved / path.stem)
            if built != resolved / path.name and path.is_file() and _includes_own_header(path, module):
                _report_orphan(path, built, diagnostics)
    diagnostics.stop_on_errors()


def _report_orphan(path: Path, built: Path | None, diagnostics: Diagnostics) -> None:
    """`built` is the file of the body with the same name, if there is such a body."""
    place = Place(str(path))
    left = Note("it is left alone and no longer built; delete it, or move its code to the body that replaced it")
    if built is None:
        diagnostics.warning(place, f"the schema no longer has a body called '{path.stem}'", left)
    elif os.path.lexists(built):
        diagnostics.warning(place, f"the body '{path.stem}' is now in '{built.name}'", left)
    else:
        stated, other = ("C++", "c") if built.suffix == ".cpp" else ("C", "c++")
        fix = Note(f"rename this file to '{built.name}', or give the body 'language: {other}'")
        diagnostics.error(place, f"the schema says that the body '{path.stem}' is in {stated}", fix)


def _includes_own_header(path: Path, module: Module) -> bool:
    return os.fsencode(names.body_header(module, path.stem)) in path.read_bytes()


def inputs(schema: Schema, program: Program, with_runtime: bool) -> list[Path]:
    """Returns every file and folder whose change may change the output."""
    generator = sorted(path for pattern in ("*.py", "*.j2") for path in PACKAGE.rglob(pattern))
    return [*schema.files, *schema.folders, *generator, *copies(schema, program, with_runtime).values()]
