"""arcade_steps N STEPS THREADS does from Python what bench/models/arcade/main.c does, and prints the same."""

import sys
import time

import arcade
import numpy as np
from numpy.typing import NDArray

SEEN = ("ship", "shots", "reward", "done", "x", "y")


def mix(a: NDArray[np.uint32], b: int) -> NDArray[np.uint32]:
    h = a * np.uint32(0x9E3779B1) + np.uint32((b * 0x85EBCA77 + 1) % 2**32)
    h = (h ^ h >> 16) * np.uint32(0x7FEB352D)
    h = (h ^ h >> 15) * np.uint32(0x846CA68B)
    return h ^ h >> 16


def weighted_sum(table: arcade.Table) -> int:
    """The sum of (item j + 1) * (j + 1). Like C's, it makes no large array to push the worlds out of the cache."""
    parts = [table[f"observation.{name}"].reshape(table.rows, -1) for name in SEEN]
    by_world = np.sum([part.sum(axis=1, dtype=np.int64) for part in parts], axis=0)
    by_item = np.concatenate([part.sum(axis=0, dtype=np.int64) for part in parts])
    width, size = len(by_item), len(by_item) * table.rows
    return int(width * by_world @ np.arange(table.rows) + by_item @ np.arange(1, width + 1)) + size * (size + 1) // 2


def main() -> None:
    count, steps, threads = map(int, sys.argv[1:])
    numbers = np.arange(count, dtype=np.uint32)
    group = arcade.Group(count, threads=threads)
    group.write({"seed.value": numbers})
    group.start()
    checksum, spent = 0, 0
    for step in range(steps):
        action = mix(numbers, 2 * step + 1)
        columns = {"action.turn": (action % 3).astype(np.int16) - 1, "action.fire": action >> 8 & 1 != 0}
        began = time.process_time_ns()
        table = group.step(write=columns, read=arcade.Observation)
        spent += time.process_time_ns() - began
        checksum = (checksum * 31 + weighted_sum(table)) % 2**64
    print(f"{spent / steps / count:.2f} {checksum}")


main()
