"""Runs the generator in this process, which is many times faster than starting it."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from weft.cli import main


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str


class Weft:
    def __init__(self, project, capsys):
        self._project = project
        self._capsys = capsys

    def __call__(self, *arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *self._capsys.readouterr())

    def generate(self, schema=None, *options, ok=True):
        if schema is not None:
            self._project.write("schema.yaml", schema)
        outcome = self("generate", "schema.yaml", "--out", "gen", "--stubs", "systems", *options)
        assert (outcome.status == 0) == ok, outcome.err
        return outcome

    @staticmethod
    def tree(folder="."):
        """Each file's bytes by its path."""
        files = (path for path in Path(folder).rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def weft(project, capsys, monkeypatch):
    """Calls the command line inside `project`."""
    monkeypatch.chdir(project.root)
    return Weft(project, capsys)
