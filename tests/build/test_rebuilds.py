"""Every build does what an edit calls for, and no more: a project's Makefile, CMake, and this checkout's own rules."""

import shutil
from pathlib import Path

import pytest

from support.builds import Shell, copy_of_weft
from support.programs import ROOT

BODIES = {"fall", "move", "throw_ball"}


class Build:
    """The project from `weft init`, with an import, built by a generator whose files a test may change."""

    def __init__(self, shell: Shell, weft: Path, tool: str) -> None:
        self.shell, self.weft, self.tool = shell, weft, tool
        shell.provide_weft(weft)
        shell("weft", "init", ".")
        shutil.rmtree(shell.root / "generated")
        shell.write("weather/weather.yaml", "{project: weather, resources: {Wind: {fields: {speed: f32}}}}")
        shell.write("schema/imports.yaml", "imports: [../weather/weather.yaml]")
        shell.take_generator_runs()
        if tool != "make":
            shell.configure("-G", tool)

    def objects(self) -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in self.shell.root.rglob("*.o")}

    def start(self, ok: bool = True):
        command = ("make",) if self.tool == "make" else ("cmake", "--build", "cmake-build")
        return self.shell(*command, "-j16", ok=ok)

    def __call__(self) -> tuple[int, set[str]]:
        """Builds, and returns how often the generator ran and what was compiled. A second build must do nothing."""
        before = self.objects()
        self.start()
        after, runs = self.objects(), self.shell.take_generator_runs()
        self.start()
        assert (self.shell.take_generator_runs(), self.objects()) == (0, after)
        return runs, {path.name.split(".")[0] for path, time in after.items() if before.get(path) != time}


@pytest.fixture(scope="module", params=["make", "Unix Makefiles", "Ninja"])
def build(request, tmp_path_factory):
    """Built once from clean. Each test leaves it built, with its own edit in place."""
    top = tmp_path_factory.mktemp("rebuilds")
    (top / "my game").mkdir()
    build = Build(Shell(top / "my game", top / "bin"), copy_of_weft(top / "my weft"), request.param)
    build.first = build()
    return build


def test_parallel_build_from_clean_generates_once(build):
    runs, compiled = build.first
    assert runs == 1
    assert compiled >= BODIES | {"main", "weft"}


def test_editing_a_comment_compiles_nothing(build):
    build.shell.edit("schema/game.yaml", "project:", "# A remark.\nproject:")
    assert build() == (1, set())


def test_adding_a_component_compiles_no_body(build):
    build.shell.edit("schema/game.yaml", "components:\n", "components:\n  Armour: {fields: {weight: f32}}\n")
    runs, compiled = build()
    assert runs == 1
    assert "main" in compiled
    assert not compiled & {*BODIES, "weft"}


def test_editing_a_component_compiles_only_the_bodies_that_use_it(build):
    build.shell.edit("schema/game.yaml", "Metres; y is up.", "Metres; y points up.")
    runs, compiled = build()
    assert (runs, compiled & BODIES) == (1, {"move", "throw_ball"})


def test_editing_a_body_compiles_it_alone(build):
    build.shell.edit("systems/fall.c", "-=", "-= 2 *")
    assert build() == (0, {"fall"})


def test_deleted_output_comes_back(build):
    output = build.shell.root / "generated/game/systems/fall.h"
    output.unlink()
    assert build() == (1, {"fall"})
    assert output.exists()


def test_editing_an_import_generates_again(build):
    build.shell.edit("weather/weather.yaml", "speed", "knots")
    assert build()[0] == 1
    assert any("knots" in path.read_text() for path in build.shell.root.glob("generated/**/*.h"))


def test_editing_a_template_generates_again(build):
    template = next(build.weft.glob("codegen/**/*.j2"))
    template.write_text("{# A remark. #}" + template.read_text())
    assert build()[0] == 1


def test_system_joins_and_leaves_the_build_with_its_schema_file(build):
    extra = build.shell.write("schema/extra.yaml", "systems: {idle: {}}")
    runs, compiled = build()
    assert (runs, "idle" in compiled) == (1, True)
    extra.unlink()
    build.shell.write("systems/idle.c", "#error this body is no longer built")
    assert build()[0] == 1


def test_schema_error_stops_every_build_until_it_is_mended(build):
    build.shell.edit("schema/game.yaml", "read: [Velocity]", "read: [Velocty]")
    for _ in range(2):
        result = build.start(ok=False)
        assert result.returncode != 0
        assert "did you mean 'Velocity'" in result.stdout + result.stderr
    build.shell.edit("schema/game.yaml", "Velocty", "Velocity")
    build.shell.take_generator_runs()
    assert build() == (1, set())


def test_checkout_generates_once_and_then_does_nothing(shell):
    copy_of_weft(shell.root)
    shutil.copytree(ROOT / "examples/first_game", shell.root / "examples/first_game")

    def steps():
        return [line.split()[0] for line in shell("make", "-j16", "examples").stdout.splitlines()]

    assert steps().count("WEFT") == 1
    assert not {"WEFT", "CC", "LINK"} & set(steps())
    (shell.root / "build/generated/examples/first_game/game/systems/move.h").unlink()
    assert steps() == ["WEFT", "CC", "LINK"]
    shell.edit("examples/first_game/schema.yaml", "project:", "# A remark.\nproject:")
    assert steps() == ["WEFT"]
    shell.env["CFLAGS"] = "-O0 -DANOTHER_FLAG"
    assert steps().count("CC") > 8
