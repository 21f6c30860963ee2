"""Fixtures for every Python test."""

import signal
from pathlib import Path

import pytest

from support.builds import Shell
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
