"""`weft python` itself, the types of what it builds, its page of the manual, and the examples."""

import ast
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from build.test_manual import follow, read
from support.packages import QUICK, build
from support.programs import ROOT, run

USES = """
from typing import assert_type

import game
import game.gym
import numpy as np
from numpy.typing import NDArray

world = game.Group(2)[0]
wolf = world.spawn(game.Wolf(position=game.Position(x=1), health={"points": 3}))
assert_type(wolf, game.Entity)
assert_type(world.spawn(game.Wolf, 5), NDArray[np.uint64])
assert_type(world.get(wolf, game.Bag).corners[0].x, float)
assert_type(world.get(wolf, game.Bag).grid, NDArray[np.uint8])
assert_type(world.resource(game.Score).title, str)
assert_type(world.state(game.Screen), game.Screen)
assert_type(world.alive(wolf), bool)
assert_type(game.PACK, int)
world.write(world.table("wolves")["entity"], {"position.x": 1})

# With --strict, a comment that silences no error is one.
game.Position(z=1)  # type: ignore[call-arg]
game.Position(x="1")  # type: ignore[arg-type]
game.Position().x = 1  # type: ignore[misc]
world.spawn(game.Position)  # type: ignore[arg-type]
world.resource(game.Position)  # type: ignore[type-var]
"""


def test_package_and_its_uses_pass_the_type_checker(built, tmp_path):
    (tmp_path / "uses.py").write_text(USES)
    options = ("--strict", "--cache-dir", ROOT / "build/package-mypy")
    run(sys.executable, "-m", "mypy", *options, "uses.py", cwd=tmp_path, env={"MYPYPATH": str(built)})


def test_stub_and_classes_carry_the_docs_of_the_schema(game, built):
    stub = (built / "game/__init__.pyi").read_text()
    docs = [node.value for node in ast.walk(ast.parse(stub)) if isinstance(node, ast.Constant)]
    for doc in (game.__doc__, game.Group_.__doc__, "A grey wolf.", "Eastwards.", "It rests.", "The wolves in a pack."):
        assert doc in docs
    assert "Every wolf that is awake." in stub
    assert (game.Position.__doc__, game.__doc__[:7]) == ("Where it is, in metres.", "Wolves,")


def test_wheel_is_typed_and_suits_later_pythons(installed):
    (wheel,) = installed.parent.glob("arcade-0.1.0-cp39-abi3-*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {"arcade/py.typed", "arcade/__init__.pyi", "arcade/_weft/_native.abi3.so"} <= set(names)


def test_page_works_as_written(shell):
    shell.env["PATH"] = f"{Path(sys.executable).parent}:{shell.env['PATH']}"
    shell.provide_weft()
    page = read("docs/python.md").replace("\nweft python", f"\nCFLAGS='{QUICK['CFLAGS']}' weft python")
    assert follow(page, shell) == 3


@pytest.mark.parametrize(
    ("script", "options", "shown"),
    [
        ("sweep", ("--repeats", "1", "--steps", "7"), r"predators_last\nside predator_share *\n6 +0\.1"),
        ("learn", ("--worlds", "32", "--rounds", "12"), r"([\d.]+) learned, ([\d.]+) at random"),
    ],
)
def test_example_runs_from_its_wheel_outside_the_checkout(installed, tmp_path, script, options, shown):
    shutil.copy(ROOT / f"examples/python/{script}.py", tmp_path)
    result = run(sys.executable, f"{script}.py", *options, cwd=tmp_path, env={"PYTHONPATH": str(installed)})
    found = re.search(shown, result.stdout)
    assert found
    assert not found.groups() or float(found[1]) > float(found[2]) + 1
    assert "100%" in result.stderr
    assert (tmp_path / f"{script}.png").read_bytes().startswith(b"\x89PNG")


def test_build_says_what_is_missing_and_the_options_supply_it(project):
    project.write(
        "schema.yaml", "{project: tiny, resources: {Sum: {fields: {x: i32}}}, systems: {add: {exclusive: true}}}"
    )
    project.write("lib/seven.h", "int seven(void);\n")
    project.write("lib/seven.c", "int seven(void) { return 7; }\n")
    body = "static inline void tiny_add(const tiny_add_ctx *ctx) { tiny_Sum_resource(ctx->world)->x += seven(); }\n"
    project.write("systems/add.c", f'#include "tiny/systems/add.h"\n#include "tiny.h"\n#include "seven.h"\n{body}')
    out, include = project.root / "out", ("--include", project.root / "lib")

    failed = build(project.root, out, ok=False)
    assert failed.returncode == 1
    assert re.search(r"systems/add\.c:3:\d+: fatal error: .*seven\.h.*did not compile", failed.stderr, re.DOTALL)
    failed = build(project.root, out, *include, ok=False)
    assert failed.returncode == 1
    assert re.search(r"does not load: .*undefined symbol: seven\nnote: .*--source", failed.stderr)
    runtime = next(out.glob("build-cache/**/weft.o"))
    compiled = runtime.stat().st_mtime_ns
    build(project.root, out, *include, "--source", project.root / "lib/seven.c")
    assert runtime.stat().st_mtime_ns == compiled
    code = "import tiny; world = tiny.World(); world.update(0, 2); print(world.resource(tiny.Sum).x)"
    assert run(sys.executable, "-c", code, cwd=out).stdout == "14\n"


def test_misspelt_folder_of_bodies_is_not_built_in_silence(project):
    project.write("schema.yaml", "{project: game, systems: {roam: {}}}")
    command = ("python", "schema.yaml", "--stubs", "sytems", "--out", "out", "--no-build")
    assert project.call_weft(*command).stderr.startswith("sytems/roam.c: warning: this body was missing")
    assert project.call_weft(*command).stderr == ""
