"""Drives Make, CMake and pip the way a user's shell would: with `weft` on PATH and nothing on PYTHONPATH."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from functools import cache
from pathlib import Path

from support.programs import ROOT, WEFT, Project, Result, run

NEW_PROJECT_OUTPUT = "3 s: the ball is at (3.0, -25.2)\n"


def script(path: Path, body: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def _program(name: str, path: str | None = None) -> str:
    found = shutil.which(name, path=path)
    assert found, f"{name} is not on PATH"
    return found


def _real_compiler() -> str:
    """Passes over ccache's own `cc`, which would look along PATH and start the script below again, without end."""
    found = (shutil.which("cc", path=folder) for folder in os.get_exec_path())
    return next(path for path in found if path and Path(path).resolve().name != "ccache")


@cache
def tools_path() -> str:
    """PATH, with a `cc` first that compiles the runtime through ccache, and ends each line with $LAST_CFLAGS.

    Many tests build a whole project, and the runtime is most of each build. The build tool still decides when to
    compile it and with what flags. All other files go straight to the compiler.
    """
    folder = ROOT / "build/pytest/bin"
    compiler = shlex.quote(_real_compiler()) + ' "$@" $LAST_CFLAGS'
    # With a base folder, the same source in another test's folder is a hit.
    settings = f"CCACHE_DIR={shlex.quote(str(folder.with_name('ccache')))} CCACHE_BASEDIR=/ CCACHE_NOHASHDIR=1"
    cached = f"{settings} exec {shlex.quote(_program('ccache'))} {compiler}"
    body = f'case "$*" in *"-c "*weft.c* | *"-c "*/weft_*.c*) {cached};; esac\nexec {compiler}'
    # Other test processes may be running the script, so it is replaced in one step.
    draft = folder / f"cc-{os.getpid()}"
    script(draft, body)
    draft.rename(folder / "cc")
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def link_programs(folder: Path, *names: str) -> None:
    """Fills a folder for a PATH that has only these programs."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).symlink_to(_program(name, tools_path()))


def copy_of_weft(destination: Path, *more: str) -> Path:
    """What it takes to build Weft, without the examples or the tests. Installing it also takes examples/colony."""
    for name in ("cmake", "codegen", "mk", "modules", "runtime", "tools", *more):
        shutil.copytree(ROOT / name, destination / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("CMakeLists.txt", "LICENSE", "Makefile", "README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, destination)
    return destination


class Shell(Project):
    """A folder to work in, with `programs` first on PATH."""

    def __init__(self, root: Path, programs: Path) -> None:
        super().__init__(root)
        self.programs = programs
        # Unoptimised builds are several times quicker, and these tests are about what gets built.
        self.env = {"PATH": f"{programs}{os.pathsep}{tools_path()}", "PYTHONPATH": "", "CFLAGS": "-O0"}

    def __call__(self, *command: str | Path, ok: bool = True) -> Result:
        return run(*command, cwd=self.root, env=self.env, ok=ok)

    def skip_optimiser(self) -> None:
        """Ends each `cc` line with -O0, unless the tests run with CFLAGS=-O3 as they do in CI."""
        if "-O3" not in os.environ.get("CFLAGS", ""):
            self.env["LAST_CFLAGS"] = "-O0"

    def edit(self, name: str, old: str, new: str) -> None:
        text = self.read(name)
        assert old in text
        (self.root / name).write_text(text.replace(old, new, 1), encoding="utf-8")

    def configure(self, *options: str, ok: bool = True) -> Result:
        python = f"-DPython3_EXECUTABLE={sys.executable}"
        return self("cmake", "-S", ".", "-B", "cmake-build", "-DCMAKE_BUILD_TYPE=None", python, *options, ok=ok)

    def cmake_and_run(self, *options: str) -> str:
        self.configure(*options)
        self("cmake", "--build", "cmake-build")
        return self("cmake-build/game").stdout

    def provide_weft(self, checkout: Path = ROOT) -> None:
        """Puts a checkout's generator on PATH, counting its runs."""
        log, package = (shlex.quote(str(path)) for path in (self.programs / "runs", checkout / "codegen"))
        script(self.programs / "weft", f'echo "$1" >>{log}\nPYTHONPATH={package} exec {shlex.join(WEFT)} "$@"')
        (self.programs / "runs").touch()

    def take_generator_runs(self) -> int:
        """How often `weft generate` has run since the last call."""
        log = self.programs / "runs"
        count = log.read_text().split().count("generate")
        log.write_text("")
        return count


def checkout_without_runtime(top: Path) -> Shell:
    """A checkout with an empty runtime and no tests, for quick tests of its make rules."""
    shell = Shell(copy_of_weft(top / "weft"), top / "bin")
    shutil.copytree(ROOT / "tests/support", shell.root / "tests/support")
    for source in (
        "runtime/src/weft.c",
        *(f"runtime/{name}/weft_{name}.c" for name in ("scene", "group", "record", "regions")),
    ):
        shell.write(source, "typedef int nothing;\n")
    # Programs link all the same, since the linker drops the generated functions that nothing calls.
    shell.env |= {"CFLAGS": "-O0 -ffunction-sections -fdata-sections", "LDFLAGS": "-Wl,--gc-sections"}
    return shell
