"""Weft works with the oldest Python that it supports, and with a GNU Make before 4.3. `make portability` installs both
and runs this file, which `make check` leaves out because the tools come from conda-forge."""

import re
import shlex

import pytest

from support.builds import NEW_PROJECT_OUTPUT, script
from support.programs import ROOT, WEFT, run

TOOLS = ROOT / ".tools/oldest/bin"
OLD_WEFT = (str(TOOLS / "python"), "-m", "weft")
SCHEMAS = [
    "schema",
    "examples/arena/schema",
    "tests/generator/front/samples/everything.yaml",
    "tests/portability/schema.yaml",
]


def outcome(weft, folder, *arguments):
    """All that a command prints and writes."""
    folder.mkdir()
    result = run(*weft, *arguments, cwd=folder)
    files = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return result.stdout, result.stderr, files


def assert_pythons_agree(tmp_path, *arguments):
    assert outcome(OLD_WEFT, tmp_path / "old", *arguments) == outcome(WEFT, tmp_path / "new", *arguments)


def test_python_is_the_one_that_the_package_demands():
    (version,) = re.findall(r'requires-python = ">=(.*)"', (ROOT / "pyproject.toml").read_text())
    assert run(TOOLS / "python", "--version").stdout.startswith(f"Python {version}.")


@pytest.mark.parametrize("schema", SCHEMAS)
@pytest.mark.parametrize("command", ["generate --out gen --stubs systems", "plan"])
def test_both_pythons_make_the_same_of_a_schema(tmp_path, command, schema):
    assert_pythons_agree(tmp_path, *command.split(), ROOT / schema)


def test_both_pythons_give_the_same_json_schema(tmp_path):
    assert_pythons_agree(tmp_path, "json-schema")


def test_new_project_follows_a_schema_edit_with_old_make(shell):
    script(shell.programs / "weft", f'PYTHONPATH={shlex.quote(str(ROOT / "codegen"))} exec {shlex.join(OLD_WEFT)} "$@"')
    shell("weft", "init", ".")
    first = shell(TOOLS / "make", "run")
    assert first.stdout.endswith(NEW_PROJECT_OUTPUT)
    assert first.stderr == ""
    shell.edit("schema/game.yaml", "components:\n", "components:\n  Armour: {fields: {weight: f32}}\n")
    shell(TOOLS / "make", "generate")
    assert "Armour" in shell.read("generated/game.c")


def test_cmake_runs_the_generator_on_old_python_though_the_game_has_a_file_named_as_a_module(game):
    game.write("yaml.py", "raise SystemExit(3)")
    game.write(
        "CMakeLists.txt",
        f"""
        cmake_minimum_required(VERSION 3.21)
        project(game C)
        add_subdirectory("{ROOT}" weft)
        add_executable(game main.c)
        weft_generate(game SCHEMA schema STUBS systems)
        """,
    )
    script(game.programs / "old-python", f'echo "$*" >>"$0.log"\nexec {shlex.quote(OLD_WEFT[0])} "$@"')
    game.configure(f"-DPython3_EXECUTABLE={game.programs / 'old-python'}")
    assert " generate schema " in (game.programs / "old-python.log").read_text()
    assert list(game.root.glob("cmake-build/weft/game-*/game.h"))
