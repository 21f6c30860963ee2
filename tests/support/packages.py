"""Builds Python packages, as a user would."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from support.programs import ROOT, WEFT, Result, run

GAME = ROOT / "tests/python/game"
# Compiling takes far longer than the tests do.
QUICK = {"CFLAGS": "-O0 -DWEFT_ASSERTIONS -Werror=implicit-function-declaration"}
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "--no-cache-dir")


def build(project: Path, out: Path, *options: str | Path, ok: bool = True) -> Result:
    arguments = (project / "schema.yaml", "--stubs", project / "systems", "--out", out, *options)
    return run(*WEFT, "python", *arguments, env=QUICK, ok=ok)


def install(projects: Sequence[Path], folder: Path) -> None:
    """Builds a wheel named for each project's folder, and installs them in `folder`/site."""
    for project in projects:
        build(project, folder / "sources" / project.name, "--name", project.name, "--no-build")
    sources = sorted((folder / "sources").iterdir())
    run(*PIP, "wheel", "--no-index", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, *sources, env=QUICK)
    shutil.rmtree(folder / "sources")
    run(*PIP, "install", "--no-index", "--no-deps", "--target", folder / "site", *folder.glob("*.whl"))
