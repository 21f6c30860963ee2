"""Gathers the folder that `weft python` writes: a project that setuptools can build, with the C code and the package.

Only the package's `__init__` and its stub depend on the schema. The rest is copied from runtime/python/.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from weft import output
from weft.diagnostics import Diagnostics
from weft.lower import names
from weft.lower.views import Program
from weft.model import Schema
from weft.python.classes import describe
from weft.render import BANNER, Renderer
from weft.resources import data_folder
from weft.write import Output, read_with_lf

_C_CODE = "c-code"  # like setup.py's "build-cache", it cannot be the name of a package


@dataclass(frozen=True)
class Settings:
    package: str
    out: Path
    stubs: Path
    sources: Sequence[Path]  # beyond the bodies
    include_dirs: Sequence[Path]
    libraries: Sequence[str]


def gather(schema: Schema, program: Program, settings: Settings, diagnostics: Diagnostics) -> Output:
    c_code = output.gather(schema, program, settings.out / _C_CODE, settings.stubs, True, diagnostics)
    files = {f"{_C_CODE}/{name}": content for name, content in c_code.files.items()}
    files |= _copies(settings.package)
    generated = [f"{_C_CODE}/{name}" for name in c_code.files if "/" not in name and name.endswith(".c")]
    generated.remove(f"{_C_CODE}/weft.c")
    files["sources.json"] = _source_list(schema, program, settings, generated)

    renderer, view = Renderer(), describe(schema, diagnostics)
    templates = {"pyproject.toml": "project.toml"}
    templates |= {f"{settings.package}/__init__.{suffix}": f"package.{suffix}" for suffix in ("py", "pyi")}
    for name, template in templates.items():
        files[name] = renderer.plain(f"python/{template}", v=view, package=settings.package, heading=BANNER).encode()
    return Output(files, c_code.stubs)


def _copies(package: str) -> dict[str, bytes]:
    folder = data_folder("runtime") / "python"
    found = {f"{_C_CODE}/python/{name}": folder / name for name in ("binding.c", "binding.h", "runtime.cdef")}
    found["setup.py"] = folder / "setup.py"
    for path in sorted((folder / "package").rglob("*")):
        if path.suffix in (".py", ".pyi", ".typed"):
            found[f"{package}/{path.relative_to(folder / 'package').as_posix()}"] = path
    return {name: read_with_lf(path) for name, path in found.items()}


def _source_list(schema: Schema, program: Program, settings: Settings, generated: list[str]) -> bytes:
    """The user's files stay where they are, so that the compiler's messages name them."""

    def from_out(paths: Sequence[Path]) -> list[str]:
        relative = (os.path.relpath(path.resolve(), settings.out.resolve()) for path in paths)
        return list(dict.fromkeys(Path(path).as_posix() for path in relative))

    bodies = [stub.path for stub in program.stubs if not stub.bundled]
    listed = {
        "package": settings.package,
        "schema": names.prefixed(schema.root, "schema"),
        "sources": [*sorted(generated), *from_out([*bodies, *settings.sources])],
        "include_dirs": from_out([*settings.include_dirs, settings.stubs, Path()]),
        "libraries": list(settings.libraries),
    }
    return (json.dumps(listed, indent=2) + "\n").encode()
