"""The generator keeps its compiled templates between runs, and its output never depends on what it finds there."""

import shutil

import pytest

from support.programs import ROOT, WEFT, run


@pytest.fixture
def package(tmp_path):
    """A copy of the generator that has not run yet."""
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(ROOT / "codegen/weft", tmp_path / "codegen/weft", ignore=ignored)


@pytest.fixture
def generate(project, package):
    def header():
        project.write("schema.yaml", "project: game")
        env = {"PYTHONPATH": str(package.parent), "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": ""}
        run(*WEFT, "generate", "schema.yaml", "--out", "gen", "--stubs", "systems", cwd=project.root, env=env)
        return project.read("gen/game.h")

    return header


def compiled(package):
    return {path: path.stat().st_mtime_ns for path in package.glob("__pycache__/template-*")}


def test_templates_are_compiled_once_and_again_when_damaged_or_edited(package, generate):
    first, files = generate(), compiled(package)
    assert files
    assert (generate(), compiled(package)) == (first, files)

    for path in files:
        path.write_bytes(path.read_bytes()[:30])
    assert generate() == first

    for template in package.rglob("*.j2"):
        template.write_text(template.read_text().replace("#ifndef", "#  ifndef"))
    assert generate() == first.replace("#ifndef", "#  ifndef") != first


def test_generator_runs_where_it_can_keep_nothing(package, generate):
    (package / "__pycache__").write_text("a file in the place of the folder")
    assert "game_world_create" in generate()
