import pytest
from front_support import write_files


@pytest.fixture
def in_tmp_path(tmp_path, monkeypatch):
    """Runs the test in a new folder, so that paths in messages are short and the same on every machine."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def builtin_motion(in_tmp_path, tmp_path, monkeypatch):
    """Stands in for the built-in modules, so that these tests do not follow their contents."""
    write_files({"builtin/motion/schema.yaml": "project: weft_motion\nresources: {Wind: {fields: {calm: bool}}}"})
    monkeypatch.setattr("weft.check.modules.builtin_folder", lambda: (tmp_path / "builtin").resolve())
