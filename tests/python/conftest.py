"""Builds each package once. These tests need NumPy and more, so only `make check-package` runs them."""

import importlib
import sys

import pytest

from support.packages import GAME, build, install
from support.programs import ROOT


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder of the test game's package, which is built in place."""
    out = tmp_path_factory.mktemp("built") / "my package"
    build(GAME, out)
    return out


@pytest.fixture(scope="session")
def game(built):
    sys.path.insert(0, str(built))
    return importlib.import_module("game")


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder in which the wheels of two models are installed. What they were built from is gone."""
    folder = tmp_path_factory.mktemp("installed")
    install([ROOT / "bench/models/arcade", ROOT / "bench/models/herd"], folder)
    return folder / "site"


@pytest.fixture(scope="session")
def arcade(installed):
    sys.path.insert(0, str(installed))
    importlib.import_module("arcade.gym")
    return importlib.import_module("arcade")


@pytest.fixture
def world(game):
    with game.World(threads=2) as made:
        yield made
