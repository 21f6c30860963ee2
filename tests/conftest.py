"""Fixtures for every Python test."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest

from support.builds import Shell
from support.dev import Dev, DevStarter, build_for_dev, copy_of_project
from support.programs import Project

# A shell starts background jobs with interrupts ignored, and the tests of Ctrl-C need them.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def project(tmp_path: Path) -> Project:
    """An empty project in a folder of its own."""
    return Project(tmp_path)


@pytest.fixture
def shell(tmp_path: Path) -> Shell:
    """An empty folder with a space in its name, outside the checkout."""
    (tmp_path / "my game").mkdir()
    return Shell(tmp_path / "my game", tmp_path / "bin")


@pytest.fixture
def game(shell: Shell) -> Shell:
    """That folder after `weft init`, with this checkout's `weft` on PATH."""
    shell.provide_weft()
    shell.call_weft("init", ".")
    return shell


@pytest.fixture
def start_dev() -> Iterator[DevStarter]:
    """Gives `start_dev(shell, *arguments)`, which starts `weft dev` in a folder and stops it after the test."""
    with ExitStack() as started:
        yield lambda *arguments, **options: started.enter_context(Dev(*arguments, **options))


@pytest.fixture(scope="session")
def built_dev_project(tmp_path_factory: pytest.TempPathFactory) -> Shell:
    return build_for_dev(tmp_path_factory.mktemp("dev"))


@pytest.fixture
def dev_project(built_dev_project: Shell, tmp_path: Path) -> Shell:
    """A project from `weft init`, already built for `weft dev`."""
    return copy_of_project(built_dev_project, tmp_path)


@pytest.fixture
def dev(dev_project: Shell, start_dev: DevStarter) -> Dev:
    """`weft dev` on that project, with the game running."""
    return start_dev(dev_project).running()
