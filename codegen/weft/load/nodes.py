"""The located YAML tree. A scalar stays text until the type that it is meant to have is known."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Union

from weft.diagnostics import Place

MAX_DEPTH = 32


@dataclass(frozen=True)
class Text:
    value: str
    place: Place
    quoted: bool = False  # also true of block scalars

    def __str__(self) -> str:
        """Returns the value as a message quotes it."""
        words = " ".join(self.value.split("\n"))
        return f"'{words}'" if len(words) <= 60 else f"'{words[:57]}...'"

    def part(self, start: int, end: int) -> Text:
        """Returns a trimmed slice. It has a place of its own unless escapes or folding hide where it is."""
        piece = self.value[start:end]
        start += len(piece) - len(piece.lstrip())
        piece = piece.strip()
        if self.place.length != len(self.value) + 2 * self.quoted:
            return Text(piece, self.place)
        return Text(piece, replace(self.place, column=self.place.column + self.quoted + start, length=len(piece)))


@dataclass(frozen=True)
class Items:
    items: tuple[Node, ...]
    place: Place


@dataclass(frozen=True)
class Mapping:
    """A YAML map, in which no key appears twice."""

    entries: tuple[tuple[Text, Node], ...]
    place: Place


Node = Union[Text, Items, Mapping]


def is_blank(node: Node) -> bool:
    """Whether the key has no value at all."""
    return isinstance(node, Text) and not node.quoted and not node.value


def is_null(node: Node) -> bool:
    """Whether the value is blank, `~` or `null`. Call this only where those could not be a name or a text."""
    return isinstance(node, Text) and not node.quoted and node.value in ("", "~", "null")


def describe(node: Node) -> str:
    if isinstance(node, Text):
        return "nothing" if is_blank(node) else str(node)
    return "a list" if isinstance(node, Items) else "a map"
