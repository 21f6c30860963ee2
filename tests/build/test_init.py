"""`weft init`, and the project that it makes."""

import json
import shutil

import pytest

from support.builds import NEW_PROJECT_OUTPUT, link_programs
from support.programs import WARNINGS, runtime_object


def contents(root):
    return {path.relative_to(root): path.is_file() and path.read_bytes() for path in root.rglob("*")}


def test_new_project_runs_and_passes_its_tests_without_a_warning(game):
    game.env["CFLAGS"] = " ".join(("-O0", *WARNINGS))
    result = game("make", "run")
    assert result.stdout.endswith(NEW_PROJECT_OUTPUT)
    assert result.stderr == ""
    assert "Checks: 1, Failures: 0, Errors: 0" in game("make", "check").stdout


def test_broken_body_fails_the_new_projects_tests(game):
    game.edit("systems/move.c", "+=", "-=")
    result = game("make", "check", ok=False)
    assert result.returncode != 0
    assert "Failures: 1" in result.stdout


@pytest.mark.parametrize(("compiler", "is_32_bit"), [("cc", False), ("i686-linux-gnu-gcc", True)])
def test_make_and_cmake_choose_the_float_flags_for_the_compiler(game, compiler, is_32_bit):
    game.env["CC"] = compiler
    game.configure("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    for commands in (game("make", "--dry-run").stdout, game.read("cmake-build/compile_commands.json")):
        assert "-ffp-contract=off" in commands
        assert ("-msse2 -mfpmath=sse" in commands) == is_32_bit


def test_new_project_warns_of_a_build_that_breaks_the_one_result(game):
    game("cc", "-ffast-math", "-Igenerated", "-c", "main.c")
    game("sh", "-c", 'cc -Igenerated main.o generated/game*.c systems/*.c "$0" -pthread -lm', runtime_object())
    assert "warning: results may differ from other builds', since the calling file uses fast" in game("./a.out").stderr


def test_makefile_of_the_first_release_gains_the_float_flags_from_the_source_list(game):
    game.write(
        "first.mk", "IS_I386 :=\nALL_CFLAGS = -std=c11\n-include generated/sources.mk\nall: ; @echo $(ALL_CFLAGS)"
    )
    flags = game("cc", "-E", "-P", "generated/weft/float_flags.h").stdout.split()
    assert game("make", "-f", "first.mk").stdout.split() == ["-std=c11", *flags]
    game.edit("first.mk", "IS_I386 :=", "")
    assert game("make", "-f", "first.mk").stdout.split() == ["-std=c11"]


def test_editor_settings_name_the_json_schema(game):
    (path,) = json.loads(game.read(".vscode/settings.json"))["yaml.schemas"]
    assert "components" in json.loads(game.read(path))["properties"]
    assert game.read(".gitignore") == "/build/\n"


def test_missing_parents_are_made_and_other_files_stay(project):
    project.write("a/notes.txt", "mine")
    project.weft("init", "a")
    project.weft("init", "b/c d")
    assert project.read("a/notes.txt") == "mine"
    assert contents(project.root / "a/generated") == contents(project.root / "b/c d/generated") != {}


@pytest.mark.parametrize("name", ["main.c", "systems/move.c", ".gitignore", "generated", "weft.schema.json"])
def test_existing_file_is_named_and_nothing_is_written(project, name):
    project.write(f"new/{name}", "mine")
    before = contents(project.root)
    result = project.weft("init", "new", ok=False)
    assert result.returncode == 1
    assert result.stderr == f"new/{name}: error: this exists already, and `weft init` overwrites nothing\n"
    assert contents(project.root) == before


def test_dangling_link_is_not_written_through(project):
    (project.root / "main.c").symlink_to("elsewhere.c")
    assert project.weft("init", ".", ok=False).returncode == 1
    assert [path.name for path in project.root.iterdir()] == ["main.c"]


@pytest.mark.parametrize("name", ["new", "new/tests"])
def test_file_where_a_folder_belongs_undoes_the_copy(project, name):
    project.write(name, "mine")
    before = contents(project.root)
    result = project.weft("init", "new", ok=False)
    assert result.returncode == 1
    assert result.stderr == f"{name}: error: this is a file, but the project needs a folder here\n"
    assert contents(project.root) == before


@pytest.fixture
def clone(game, tmp_path):
    """The project as a fresh clone has it, on a machine with a C toolchain and nothing else."""
    tools = ("make", "cmake", "cc", "as", "ld", "ar", "ranlib", "sh", "mkdir", "rm", "uname")
    link_programs(tmp_path / "bare", *tools)
    game.env["PATH"] = str(tmp_path / "bare")
    (game.root / "schema/game.yaml").touch()
    return game


def test_committed_output_builds_with_make_and_no_python(clone):
    output = clone("make", "run").stdout
    assert "using generated/ as it is" in output
    assert output.endswith(NEW_PROJECT_OUTPUT)


def test_committed_output_builds_with_cmake_and_no_python(clone):
    assert "as it is" in clone.configure("-DCMAKE_IGNORE_PREFIX_PATH=/usr/local").stdout
    assert clone.cmake_and_run().endswith(NEW_PROJECT_OUTPUT)


def test_no_output_and_no_generator_is_explained(clone):
    shutil.rmtree(clone.root / "generated")
    assert "weft is not on PATH" in clone("make", ok=False).stderr
    assert "has no generated code" in " ".join(
        clone.configure("-DCMAKE_IGNORE_PREFIX_PATH=/usr/local", ok=False).stderr.split()
    )


def debugger_says(game, debug, *commands):
    """Stops at the first sum in `move`. The runtime comes ready made, since compiling it takes long."""
    game("make", f"DEBUG={debug}", "build/debug/systems/move.o", "build/debug/main.o")
    sources = "build/debug/*.o build/debug/*/*.o generated/game*.c $(ls systems/*.c | grep -v /move.c)"
    game("sh", "-c", f'cc -Igenerated {sources} "$0" -pthread -lm', runtime_object())
    line = 1 + next(i for i, text in enumerate(game.read("systems/move.c").splitlines()) if "+=" in text)
    steps = (f"break move.c:{line}", "run", *commands)
    return game("gdb", "--batch", "--nx", *(word for step in steps for word in ("-ex", step)), "./a.out").stdout


def test_debug_build_steps_through_any_body_and_shows_all_of_a_named_one(game):
    commands = game("make", "DEBUG=1", "--dry-run").stdout.splitlines()
    assert any("-O2" in line and "-c generated/weft" in line for line in commands)
    assert any("-O1" in line and "-c systems/move.c" in line for line in commands)
    assert "row.position->y +=" in debugger_says(game, "1", "next")

    said = debugger_says(game, "move", "print *row.position", "next", "print *row.position")
    before, after = (line.partition(" = ")[2] for line in said.splitlines() if line.startswith("$"))
    assert before.startswith("{x = ")
    assert after != before


def test_example_is_copied_without_its_tests_and_never_over_an_edit(project):
    assert project.weft("init", "a", "--example", "colony").stdout.endswith("cd a\n    weft dev\n")
    assert not list(project.root.glob("a/test_*"))
    project.write("a/window.c", "mine")
    assert "window.c" in project.weft("init", "a", "--example", "colony", ok=False).stderr
    assert project.read("a/window.c") == "mine"
