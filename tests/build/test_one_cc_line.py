"""A whole program builds from the generator's output with one compiler call."""

import shutil

from support.programs import ROOT, run


def test_first_game_prints_the_same_at_any_thread_count(shell):
    shutil.copytree(ROOT / "examples/first_game", shell.root, dirs_exist_ok=True)
    shell.generate(None, "--with-runtime")
    shell.skip_optimiser()
    shell("sh", "-c", "cc -std=c11 -O3 -Igen gen/*.c systems/*.c main.c -pthread -lm")
    for threads in ("1", "2", "8"):
        assert run(shell.root / "a.out", threads).stdout == shell.read("expected.txt")
