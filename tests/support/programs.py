"""Generates, compiles and runs small programs, as a user would."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import io
import os
import subprocess
import sys
import textwrap
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import pytest

from weft.cli import main

ROOT = Path(__file__).resolve().parents[2]
_MEASURE = ("-m", "coverage", "run") if "COVERAGE_RCFILE" in os.environ else ()
WEFT = (sys.executable, *_MEASURE, "-m", "weft")
WARNINGS = ("-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror")
C_FLAGS = ("-std=c11", "-ffp-contract=off", "-DWEFT_ASSERTIONS", *WARNINGS, f"-I{ROOT / 'runtime/include'}")
CXX_FLAGS = ("-std=c++17", *WARNINGS, f"-I{ROOT / 'runtime/include'}")

# What an outer make exports would otherwise steer the builds under test.
_OUTER_BUILD = {
    "MAKEFLAGS",
    "MFLAGS",
    "MAKELEVEL",
    "MAKEOVERRIDES",
    "CC",
    "CFLAGS",
    "STRICT",
    "SANITIZE",
    "COVERAGE",
    "BUILD",
    "WEFT_FAILURES",
}

Result = subprocess.CompletedProcess[str]


def environment(changes: Mapping[str, str] | None = None) -> dict[str, str]:
    """The environment for a command, with this checkout's generator importable."""
    inherited = {name: value for name, value in os.environ.items() if name not in _OUTER_BUILD}
    return {**inherited, "PYTHONPATH": str(ROOT / "codegen"), **(changes or {})}


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None, ok: bool = True) -> Result:
    """Runs a command with this checkout's generator importable. With `ok`, a failure fails the test."""
    words = [str(word) for word in command]
    result = subprocess.run(
        words,
        cwd=cwd,
        env=environment(env),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=600,
        check=False,
    )
    return _checked(result, ok)


def _checked(result: Result, ok: bool) -> Result:
    assert not ok or result.returncode == 0, f"{result.args} gave {result.returncode}:\n{result.stdout}{result.stderr}"
    return result


@cache
def runtime_object(*flags: str) -> Path:
    """The runtime, compiled once for each set of flags and each state of its sources."""
    digest = hashlib.sha256(repr(flags).encode())
    for source in sorted((ROOT / "runtime").rglob("*.[ch]")):
        digest.update(source.read_bytes())
    path = ROOT / "build/pytest" / f"weft-{digest.hexdigest()[:16]}.o"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            partial = path.with_suffix(".partial")
            run("cc", *C_FLAGS, "-O0", *flags, "-c", ROOT / "runtime/src/weft.c", "-o", partial)
            partial.rename(path)
    return path


class Project:
    """A folder with schema.yaml, systems/ and main.c, which generates into gen/."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def write(self, name: str, text: str) -> Path:
        """Writes a file, less the indent that all of its lines share."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def read(self, name: str) -> str:
        return (self.root / name).read_text(encoding="utf-8")

    def weft(self, *arguments: str | Path, ok: bool = True) -> Result:
        """Starts the generator as a process of its own."""
        return run(*WEFT, *arguments, cwd=self.root, ok=ok)

    def call_weft(self, *arguments: str | Path, ok: bool = True) -> Result:
        """Runs the generator's command line in this process, which saves most of the time of a short run."""
        words = [str(word) for word in arguments]
        out, err = io.StringIO(), io.StringIO()
        with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            patch.chdir(self.root)
            try:
                status = main(words)
            except SystemExit as stop:
                status = int(stop.code or 0)
        return _checked(subprocess.CompletedProcess(["weft", *words], status, out.getvalue(), err.getvalue()), ok)

    def generate(self, schema: str | None = None, *options: str, ok: bool = True) -> Result:
        """Generates from schema.yaml, after writing it if its text is given."""
        if schema is not None:
            self.write("schema.yaml", schema)
        return self.call_weft("generate", "schema.yaml", "--out", "gen", "--stubs", "systems", *options, ok=ok)

    def sources(self) -> list[Path]:
        return sorted(path for pattern in ("gen/*.c", "systems/*.c", "*.c") for path in self.root.glob(pattern))

    def compile(self, *names: str, compiler: str = "cc", ok: bool = True) -> Result:
        """Checks files, or all sources, under the strict flags. A compiler named with ++ reads them as C++."""
        flags = (*CXX_FLAGS, "-x", "c++") if "++" in compiler else C_FLAGS
        return run(compiler, *flags, "-Igen", "-fsyntax-only", *(names or self.sources()), cwd=self.root, ok=ok)

    def build(self, flags: Sequence[str] = ()) -> Path:
        """Links all sources with the runtime. `flags` apply to both."""
        program = self.root / "program"
        inputs = (*self.sources(), runtime_object(*flags))
        run("cc", *C_FLAGS, "-O0", *flags, "-Igen", *inputs, "-pthread", "-lm", "-o", program, cwd=self.root)
        return program

    def run(self, *arguments: str, flags: Sequence[str] = ()) -> str:
        """Builds and runs the program, and returns what it printed."""
        return run(self.build(flags), *arguments, cwd=self.root).stdout
