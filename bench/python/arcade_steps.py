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


def main() -> None:
    count, steps, threads = map(int, sys.argv[1:])
    numbers = np.arange(count, dtype=np.uint32)
    weights = np.arange(1, 36 * count + 1, dtype=np.uint64)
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
        seen = np.column_stack([table[f"observation.{name}"] for name in SEEN])
        checksum = (checksum * 31 + int((seen + 1).astype(np.uint64).ravel() @ weights)) % 2**64
    print(f"{spent / steps / count:.2f} {checksum}")


main()
