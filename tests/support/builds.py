"""Drives Make, CMake and pip the way a user's shell would: with `weft` on PATH and nothing on PYTHONPATH."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from support.programs import ROOT, WEFT, Project, Result, run

NEW_PROJECT_OUTPUT = "3 s: the ball is at (3.0, -25.2)\n"


def script(path: Path, body: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def link_programs(folder: Path, *names: str) -> None:
    """Fills a folder for a PATH that has only these programs."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        found = shutil.which(name)
        assert found, f"{name} is not on PATH"
        (folder / name).symlink_to(found)


def copy_of_weft(destination: Path) -> Path:
    """What it takes to build and install Weft, without the starter or the tests."""
    for name in ("cmake", "codegen", "mk", "modules", "runtime", "tools"):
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
        self.env = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": "", "CFLAGS": "-O0"}

    def __call__(self, *command: str | Path, ok: bool = True) -> Result:
        return run(*command, cwd=self.root, env=self.env, ok=ok)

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

    def take_generator_runs(self) -> int:
        """How often `weft generate` has run since the last call."""
        log = self.programs / "runs"
        count = log.read_text().split().count("generate")
        log.write_text("")
        return count
