"""A parallel, tiled plan gives the result of running its systems one by one. PLAN_SEEDS=200 tries more games."""

import os
import re
from pathlib import Path

import pytest
import yaml
from random_games import Game

from support.programs import C_FLAGS, run, runtime_object

SEEDS = range(int(os.environ.get("PLAN_SEEDS", "10")))
MAIN = Path(__file__).with_name("compare_runs.c")


class WithoutAnchors(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True


def write_game(project, seed):
    game = Game(seed)
    for name, text in game.files.items():
        project.write(name, text)
    project.write("main.c", MAIN.read_text(encoding="utf-8"))
    project.generate(yaml.dump(game.schema(), Dumper=WithoutAnchors, sort_keys=False))


@pytest.mark.parametrize("seed", SEEDS)
def test_plan_gives_the_result_of_running_one_by_one(project, seed):
    write_game(project, seed)
    # A missing conflict seldom changes a result on few cores, but the sanitizer sees it.
    flags = ("-fsanitize=thread", "-g") if seed % 5 == 0 else ()
    unity_file = project.write("whole/game.c", "".join(f'#include "{source}"\n' for source in project.sources()))
    run(
        "cc",
        *C_FLAGS,
        *flags,
        "-Igen",
        unity_file,
        runtime_object(*flags),
        "-pthread",
        "-lm",
        "-o",
        "game",
        cwd=project.root,
    )
    assert run(project.root / "game").stdout == "same\n"


def test_random_games_are_split_tiled_and_reordered(project):
    write_game(project, 1)
    plan = project.read("gen/game_plan.c")
    waves = [int(wave) for wave in re.findall(r"\.wave = (\d+)", plan)]
    assert plan.count(".row_local = true") >= 5
    assert plan.count(".tiled = true") >= 2
    assert len(waves) - plan.count(".tiled = true") > len(set(waves))
