"""Errors and warnings as values, and the one way in which they are printed.

A stage reports everything that it finds to a `Diagnostics` and goes on; `stop_on_errors` then ends the run.
"""

from __future__ import annotations

import os
import unicodedata
from dataclasses import dataclass
from typing import Literal, TextIO

Severity = Literal["error", "warning", "note"]

_STYLES = {"error": "1;31", "warning": "1;35", "note": "1;36", "place": "1", "caret": "1;32"}
_EXCERPT_WIDTH = 160


@dataclass(frozen=True)
class Place:
    """A run of characters on one line. Lines and columns count from 1; line 0 stands for the whole file."""

    path: str
    line: int = 0
    column: int = 0
    length: int = 1

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}" if self.line else self.path


@dataclass(frozen=True)
class Note:
    """A remedy, or with a place, the other end of the problem."""

    text: str
    place: Place | None = None


@dataclass(frozen=True)
class Diagnostic:
    severity: Severity
    place: Place
    text: str
    notes: tuple[Note, ...] = ()


class SchemaError(Exception):
    """A stage ended with errors. They are in the `Diagnostics` that the stage was given."""


class Diagnostics:
    """Collects one run's messages, and the source text needed to show them."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}
        self._lines: dict[str, list[str]] = {}
        self.error_count = 0

    def add_source(self, path: str, text: str) -> None:
        self._lines[path] = text.split("\n")

    def error(self, place: Place, text: str, *notes: Note) -> None:
        self.error_count += 1
        self._found[Diagnostic("error", place, text, notes)] = None

    def warning(self, place: Place, text: str, *notes: Note) -> None:
        self._found[Diagnostic("warning", place, text, notes)] = None

    def stop_on_errors(self) -> None:
        if self.error_count:
            raise SchemaError

    @property
    def items(self) -> list[Diagnostic]:
        """Returns each message once, sorted by file in the order of reading, and then by position."""
        rank = {path: index for index, path in enumerate(self._lines)}
        return sorted(self._found, key=lambda d: (rank.get(d.place.path, -1), d.place.line, d.place.column))

    def format(self, colour: bool = False) -> str:
        lines: list[str] = []
        for item in self.items:
            lines += self._show(item.severity, item.place, item.text, colour)
            for note in item.notes:
                lines += self._show("note", note.place, note.text, colour)
        return "".join(f"{line}\n" for line in lines)

    def print(self, stream: TextIO) -> None:
        """Writes every message, in colour on a terminal, escaping what the stream's encoding lacks."""
        colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        encoding = stream.encoding or "utf-8"
        stream.write(self.format(colour).encode(encoding, "backslashreplace").decode(encoding))

    def _show(self, severity: Severity, place: Place | None, text: str, colour: bool) -> list[str]:
        def paint(style: str, words: str) -> str:
            return f"\x1b[{_STYLES[style]}m{words}\x1b[0m" if colour else words

        message = f"{paint(severity, severity + ':')} {_printable(text)}"
        if place is None:
            return [message]
        shown = [f"{paint('place', _printable(str(place)) + ':')} {message}"]
        source = self._lines.get(place.path, [])
        if 0 < place.line <= len(source) and source[place.line - 1]:
            line, indent, width = _excerpt(source[place.line - 1], place)
            shown += [line, " " * indent + paint("caret", "^" + "~" * (width - 1))]
        return shown


def _printable(text: str) -> str:
    """Keeps a file's control characters away from the terminal, one character for one."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def _cells(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _excerpt(line: str, place: Place) -> tuple[str, int, int]:
    """Returns the part of a line to show, and the terminal cells before and under the caret."""
    start = place.column - 1
    first = 0 if start < _EXCERPT_WIDTH - 20 else start - _EXCERPT_WIDTH // 2
    last = first + _EXCERPT_WIDTH
    before = ("..." if first else "") + _printable(line[first:start])
    rest = _printable(line[start:last])
    shown = before + rest + ("..." if len(line) > last else "")
    return shown.rstrip(), _cells(before), max(1, _cells(rest[: place.length]))
