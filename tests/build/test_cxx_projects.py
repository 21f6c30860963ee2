"""A new project whose bodies, or whose host, move to C++."""

from support.builds import NEW_PROJECT_OUTPUT
from support.programs import WARNINGS


def move_to_cxx(game):
    game.edit("schema/game.yaml", "  move:\n", "  move:\n    language: c++\n")
    (game.root / "systems/move.c").rename(game.root / "systems/move.cpp")
    game.edit("systems/move.cpp", "\n\n", "\n\n#include <string>\n\nstd::string needs_the_library(30, 'x');\n\n")


def test_make_builds_a_body_that_has_moved_and_a_host_in_cxx(game):
    game.env["CFLAGS"] = " ".join(("-O0", *WARNINGS))
    game("make", "build/systems/move.o")
    move_to_cxx(game)
    game.write("extra.cpp", '#include "game.h"\n')
    result = game("make", "run")
    assert result.stdout.endswith(NEW_PROJECT_OUTPUT)
    assert result.stderr == ""
    assert "-c extra.cpp" in result.stdout
    assert any("-ffp-contract=off" in line and "-c systems/move.cpp" in line for line in result.stdout.splitlines())
    commands = game("make", "gdb", "DEBUG=move", "--dry-run").stdout.splitlines()
    assert any("-g -O0 -DWEFT_DEBUG" in line and "-c systems/move.cpp" in line for line in commands)
    assert (game.root / commands[-1].split()[2]).is_file()


def test_cmake_asks_for_cxx_and_then_builds_the_body_with_the_float_flags(game):
    move_to_cxx(game)
    assert "Add CXX to its LANGUAGES" in " ".join(game.configure(ok=False).stderr.split())
    game.edit("CMakeLists.txt", "project(game C)", "project(game C CXX)")
    game.configure("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    game("cmake", "--build", "cmake-build", "--target", "game")
    assert game("cmake-build/game").stdout.endswith(NEW_PROJECT_OUTPUT)
    commands = game.read("cmake-build/compile_commands.json").splitlines()
    assert any("-ffp-contract=off" in line and "move.cpp" in line for line in commands)
