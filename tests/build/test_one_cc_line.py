"""A whole program builds from the generator's output with one compiler call."""

import shutil

from support.programs import ROOT, run


def test_first_game_prints_the_same_at_any_thread_count(project):
    shutil.copytree(ROOT / "examples/first_game", project.root, dirs_exist_ok=True)
    project.generate(None, "--with-runtime")
    run("sh", "-c", "cc -std=c11 -O3 -Igen gen/*.c systems/*.c main.c -pthread -lm", cwd=project.root)
    for threads in ("1", "2", "8"):
        assert run(project.root / "a.out", threads).stdout == project.read("expected.txt")
