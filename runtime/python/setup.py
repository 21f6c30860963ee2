"""Builds the extension of a package that `weft python` wrote. sources.json lists what goes into it."""

from __future__ import annotations

import hashlib
import json
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cffi
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

C_CODE = Path("c-code")
RUNTIME = C_CODE / "weft.c"
LISTED = json.loads(Path("sources.json").read_text(encoding="utf-8"))
SOURCES = [Path(name).resolve() for name in LISTED["sources"]]
MODULE = f"{LISTED['package']}._weft._native"


class BuildExtension(build_ext):
    """Compiles on every core, each file in its own language, and keeps the runtime's object between builds."""

    def build_extension(self, extension: Extension) -> None:
        flags = self.flags()
        folder = Path(
            self.build_temp, hashlib.sha256(repr((self.compiler.compiler_so, flags)).encode()).hexdigest()[:8]
        )
        sources = [RUNTIME, C_CODE / "group/weft_group.c", C_CODE / "python/binding.c", *SOURCES]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            extension.extra_objects = list(pool.map(lambda source: self.compile(source, flags, folder), sources))
        extension.sources = [write_wrappers(folder / "native.c")]
        self.force = True
        super().build_extension(extension)

    def flags(self) -> list[str]:
        """These come after Python's own flags, and end with those that make every build compute the same world."""
        asked = [*self.compiler.compiler_so, "-E", "-P", "-x", "c", str(C_CODE / "weft/float_flags.h")]
        float_flags = subprocess.run(asked, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
        chosen = shlex.split(os.environ.get("CFLAGS", ""))
        return ["-O3", "-g0", "-fno-wrapv", "-fvisibility=hidden", "-pthread", *chosen, *float_flags]

    def compile(self, source: Path, flags: list[str], folder: Path) -> str:
        """Only the runtime is ever skipped, since nothing lists the headers that a body includes."""
        made = Path(self.compiler.object_filenames([str(source)], output_dir=str(folder))[0])
        inputs = (path.stat().st_mtime for path in (C_CODE / "weft").rglob("*.[ch]"))
        if not (source == RUNTIME and made.exists() and made.stat().st_mtime > max(inputs)):
            made.parent.mkdir(parents=True, exist_ok=True)
            standard = "-std=c11" if source.suffix == ".c" else "-std=c++17"
            include_dirs = [str(C_CODE), *LISTED["include_dirs"]]
            self.compiler.compile([str(source)], str(folder), [], include_dirs, extra_postargs=[standard, *flags])
        return str(made)


def write_wrappers(path: Path) -> str:
    """Has cffi write the C that lets Python call the runtime."""
    binding = (C_CODE / "python/binding.h").read_text(encoding="utf-8")
    builder = cffi.FFI()
    builder.cdef((C_CODE / "python/runtime.cdef").read_text(encoding="utf-8"))
    builder.cdef(re.sub(r"^#.*|_Atomic ", "", binding, flags=re.MULTILINE))
    schema = LISTED["schema"]
    preamble = f'#include "python/binding.h"\nextern const weft_schema {schema};\n#define SCHEMA (&{schema})\n'
    builder.set_source(MODULE, preamble, compiler_verbose=False)
    builder.emit_c_code(str(path))
    return str(path)


EXTENSION = Extension(
    MODULE,
    sources=[],
    include_dirs=[str(C_CODE)],
    libraries=[*LISTED["libraries"], "m"],
    extra_link_args=["-pthread"],
    language="c" if all(source.suffix == ".c" for source in SOURCES) else "c++",
    py_limited_api=True,
)

setup(
    ext_modules=[EXTENSION],
    cmdclass={"build_ext": BuildExtension},
    options={"build": {"build_base": "build-cache"}, "bdist_wheel": {"py_limited_api": "cp39"}},
)
