"""A path with unusual characters builds with Make and CMake, or is refused by name."""

import shutil

import pytest

from support.builds import NEW_PROJECT_OUTPUT

WEATHER = "{project: weather, resources: {Wind: {fields: {speed: f32}}}, systems: {blow: {}}}"
BLOW = """
    #include "weather/systems/blow.h"
    #include "gust.h"

    #include <stdio.h>

    static inline void weather_blow(const weather_blow_ctx *ctx) {
        if (ctx->time.frame == 0) puts(GUST);
    }
"""


@pytest.mark.parametrize("tool", ["make", "cmake"])
def test_odd_names_build_and_their_edits_are_seen(game, tool):
    folder = "it's #1 $HOME 50% (new) [é] & co"
    schema = 'a: b=c|d "e" #$%.yaml' if tool == "make" else "a b=c #$%.yaml"
    game.write(f"{folder}/weather.yaml", WEATHER)
    game.write("schema/imports.yaml", f'imports: ["../{folder}/weather.yaml"]')
    game.write(f"{folder}/systems/blow.c", BLOW)
    game.write(f"{folder}/systems/gust.h", '#define GUST "breeze"')
    (game.root / "schema/game.yaml").rename(game.root / "schema" / schema)

    def play():
        if tool == "make":
            return game("make", "-s", "run").stdout
        game("cmake", "--build", "cmake-build")
        return game("cmake-build/game").stdout

    if tool == "cmake":
        game.configure("-G", "Ninja")
    output = play()
    assert output.startswith("breeze\n")
    assert output.endswith(NEW_PROJECT_OUTPUT)
    game.take_generator_runs()

    game.edit(f"{folder}/systems/gust.h", "breeze", "gale")
    assert play().startswith("gale\n")
    assert game.take_generator_runs() == 0
    for name in (f"schema/{schema}", f"{folder}/weather.yaml"):
        game.edit(name, "project:", "project: ")
        play()
        assert game.take_generator_runs() == 1


def test_make_follows_the_deletion_of_an_odd_name_and_a_folder_that_looks_like_an_archive(game):
    odd = game.write("schema/a: b=c|d #$%.yaml", "imports: [../rain(old)]")
    game.write("rain(old)/rain.yaml", "project: rain")
    for runs in (1, 0):
        game.take_generator_runs()
        game("make", "generate")
        assert game.take_generator_runs() == runs
    odd.unlink()
    shutil.rmtree(game.root / "rain(old)")
    game("make", "generate")
    assert not (game.root / "generated/rain.h").exists()


@pytest.mark.parametrize(
    ("name", "place", "fault"),
    [
        ("a;b/x.yaml", "a;b", "';'"),
        ("a\\b.yaml", "a\\b.yaml", r"'\\'"),
        ("a\tb.yaml", "a b.yaml", r"'\t'"),
        ("a[b.yaml", "a[b.yaml", "unpaired bracket"),
        ("a(b)", "a(b)", "final ')'"),
    ],
)
def test_input_that_no_depfile_can_name_is_refused_before_anything_is_written(project, name, place, fault):
    project.write(name, "project: game")
    result = project.weft("generate", name, "--out", "gen", "--stubs", "systems", "--depfile", "d", ok=False)
    assert result.returncode == 1
    assert result.stderr.startswith(
        f"{place}: error: a depfile cannot name this path, since Make or CMake would misread its {fault}\n"
    )
    assert not (project.root / "gen").exists()


@pytest.mark.parametrize("character", [":", ";", '"', "="])
def test_folder_of_bodies_that_no_list_can_name_is_refused_for_a_build_and_else_warned_of(project, character):
    project.write("weather.yaml", WEATHER)
    project.write("schema.yaml", f"{{project: game, imports: [{{path: weather.yaml, stubs: 'a{character}b'}}]}}")
    text = f"the bodies of 'weather' are in '../a{character}b', and Make or CMake would misread its '{character}'\n"
    assert project.generate(None, "--depfile", "d", ok=False).stderr.startswith(f"weather.yaml:1:11: error: {text}")
    assert not (project.root / "gen").exists()
    assert f"warning: {text}" in project.generate().stderr
