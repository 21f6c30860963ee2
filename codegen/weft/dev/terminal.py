"""The lines that `weft dev` prints. The game and the build share its terminal, so each of its own has a prefix."""

import sys
from contextlib import suppress


def show(text: str) -> None:
    # The game is still to be stopped after the terminal has gone.
    with suppress(OSError):
        sys.stdout.buffer.write(text.encode(sys.stdout.encoding, "backslashreplace"))
        sys.stdout.flush()


def say(text: str) -> None:
    show(f"weft dev: {text}\n")
