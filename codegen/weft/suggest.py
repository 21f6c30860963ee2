"""Guesses at what a wrong word was meant to be."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterable

from weft.diagnostics import Note

_MOST_LISTED = 12


def closest(word: str, options: Iterable[str]) -> str | None:
    folded = {option.lower(): option for option in options}
    matches = difflib.get_close_matches(word.lower()[:100], folded, n=1, cutoff=0.66)
    return folded[matches[0]] if matches else None


def either(words: Iterable[str]) -> str:
    """Joins words as `a, b or c`."""
    *first, last = words
    return f"{', '.join(first)} or {last}" if first else last


def article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def suggest(word: str, options: Collection[str]) -> list[Note]:
    """Suggests the nearest option, or else all of them if they are few."""
    match = closest(word, options)
    if match:
        return [Note(f"did you mean '{match}'?")]
    return [Note(f"write {either(options)}")] if 0 < len(options) <= _MOST_LISTED else []
