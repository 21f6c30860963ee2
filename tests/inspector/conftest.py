"""The game of tests/fuzz/request, built once. INSPECTOR_CFLAGS adds flags, such as a sanitizer's."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from inspector.inspected import Game
from support.programs import C_FLAGS, ROOT, Project, run, runtime_object

SOURCE = ROOT / "tests/fuzz/request"


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("inspected"))
    shutil.copytree(SOURCE / "systems", project.root / "systems")
    project.generate((SOURCE / "schema.yaml").read_text(encoding="utf-8"))
    flags = os.environ.get("INSPECTOR_CFLAGS", "").split()
    libraries = [ROOT / f"runtime/{name}/weft_{name}.c" for name in ("inspector", "record")]
    run("cc", *C_FLAGS, *flags, "-Igen", "-c", *project.sources(), cwd=project.root)
    inputs = [Path(__file__).with_name("host.c"), *libraries, *project.root.glob("*.o"), runtime_object(*flags)]
    run("cc", *C_FLAGS, *flags, "-DWEFT_INSPECTOR", "-Igen", *inputs, "-ljansson", "-pthread", "-lm", cwd=project.root)
    return project


@pytest.fixture
def folder():
    """A private folder with a short path, as a socket needs."""
    with tempfile.TemporaryDirectory(prefix="weft-") as name:
        yield Path(name)


@pytest.fixture
def launch(built, folder):
    """Starts the game with some settings, in place of any that has been started before."""
    running = []

    def start(*arguments, **settings):
        if running:
            running.pop().close()
        running.append(Game(built.root / "a.out", folder, *arguments, **settings))
        return running[0]

    yield start
    for game in running:
        try:
            if game.process.poll() is None and game.socket.fileno() >= 0:
                game.exit()
        finally:
            game.close()


@pytest.fixture
def paused(launch, folder):
    """An empty world that is paused before its first frame, and recorded."""
    return launch(paused=1, record=folder / "run.rec")
