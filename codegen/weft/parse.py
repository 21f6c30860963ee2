"""The second stage: checks a tree against the shapes in `language` and expands its short forms.

Afterwards every list is a list and every table a table, however it was abbreviated. Nothing is resolved yet.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from weft.diagnostics import Diagnostics, Note, Place
from weft.language import FIELD, SCHEMA
from weft.load.nodes import Items, Mapping, Node, Text, describe, is_blank, is_null
from weft.shapes import NAME_PATTERN, Choice, Flag, Keys, ListOf, Name, Phrase, Prose, Shape, Table, Value
from weft.suggest import article, closest, either, suggest

MAX_NAME_LENGTH = 100  # a system's name is also a file's
BOOLS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}

_NAME = re.compile(NAME_PATTERN)
_REFERENCE = re.compile(rf"({NAME_PATTERN}\.)*{NAME_PATTERN}")
_C_COMMENT = re.compile(r"(?<!\S)(//|/\*)")
_Word = TypeVar("_Word", bound=str)


@dataclass(frozen=True)
class Block:
    """A map that fits its `Keys`. Each accessor is for one shape of key, and gives that shape's default if absent."""

    place: Place
    short: Node | None = None  # the scalar that stood in for the map, or the `Value` of a table's entry
    values: dict[str, Any] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)  # of the keys

    def __contains__(self, key: str) -> bool:
        return key in self.values

    @property
    def doc(self) -> str:
        text = self.text("doc")
        return text.value.strip() if text else ""

    def node(self, key: str) -> Node | None:
        return cast("Node | None", self.values.get(key))

    def text(self, key: str) -> Text | None:
        return cast("Text | None", self.values.get(key))

    def text_or_short(self, key: str) -> Text | None:
        return self.short if isinstance(self.short, Text) else self.text(key)

    def texts(self, key: str) -> list[Text]:
        return cast("list[Text]", self.values.get(key, []))

    def flag(self, key: str, default: bool = False) -> bool:
        return cast(bool, self.values.get(key, default))

    def choice(self, key: str, default: _Word) -> _Word:
        return cast(_Word, self.values[key].value) if key in self else default

    def block(self, key: str) -> Block:
        return cast(Block, self.values.get(key) or Block(self.place))

    def blocks(self, key: str) -> list[Block]:
        return cast("list[Block]", self.values.get(key, []))

    def table(self, key: str) -> list[tuple[Text, Block]]:
        return cast("list[tuple[Text, Block]]", self.values.get(key, []))


def parse_document(document: Node, diagnostics: Diagnostics) -> Block:
    """Parses one document. A part with an error is left out of the result."""
    return _Parser(diagnostics).keys(document, SCHEMA, "a schema")


def report_c_comment(text: Text, diagnostics: Diagnostics) -> bool:
    """Reports a C comment that has run into a bare value, and returns whether there was one."""
    comment = None if text.quoted else _C_COMMENT.search(text.value)
    if comment:
        place = text.part(comment.start(), comment.end()).place
        fix = Note("start a comment with '#'; put text that holds this in quotes")
        diagnostics.error(place, f"'{comment[0]}' does not start a comment in YAML", fix)
    return bool(comment)


def report_glued_colon(key: Text, diagnostics: Diagnostics) -> bool:
    """Reports text such as `x:f32`, which YAML reads as one word, and returns whether it did."""
    glued = None if key.quoted else re.match(r"(\w+):([^\s:]\S*)", key.value)
    if glued:
        diagnostics.error(key.place, f"{key} lacks a space after its ':'", Note(f"write '{glued[1]}: {glued[2]}'"))
    return bool(glued)


class _Parser:
    """`where` is how a message refers to the thing being parsed. A part with an error parses as None."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics

    def keys(self, node: Node, shape: Keys, where: str) -> Block:
        if shape.short and isinstance(node, Text) and not is_null(node):
            return Block(node.place, self._scalar(node, shape.short, where))
        block = Block(node.place)
        if not isinstance(node, Mapping) and not is_null(node):
            self._report_not_a_map(node, where, suggest_keys=shape)
            return block
        understood = True
        for key, value in node.entries if isinstance(node, Mapping) else ():
            if key.value not in shape.keys:
                self._report_unknown_key(key, value, shape)
                understood = False
                continue
            block.places[key.value] = key.place
            parsed = self._parse(_placed(value, key), shape.keys[key.value].shape, str(key))
            if parsed is not None:
                block.values[key.value] = parsed
        for name, wanted in shape.keys.items():
            if wanted.required and understood and name not in block.places:
                self._diagnostics.error(node.place, f"{where} lacks its '{name}'")
        return block

    def _parse(self, node: Node, shape: Shape, where: str) -> object:
        if isinstance(shape, Value):
            return node
        if isinstance(shape, Keys):
            return self.keys(node, shape, where)
        if isinstance(shape, Table):
            return self._table(node, shape, where)
        if isinstance(shape, ListOf):
            items = [self._parse(item, shape.of, f"an item of {where}") for item in _as_list(node)]
            self._report_repeats([item for item in items if isinstance(item, Text) and not shape.may_repeat])
            return [item for item in items if item is not None]
        text = self._scalar(node, shape, where)
        return BOOLS[text.value] if text and isinstance(shape, Flag) else text

    def _table(self, node: Node, shape: Table, where: str) -> list[tuple[Text, Block]]:
        pairs: list[tuple[Node, Node]] = []
        for item in _as_list(node) if shape.listed else [node]:
            if isinstance(item, Mapping):
                pairs += [(key, _placed(value, key)) for key, value in item.entries]
            elif shape.listed:
                pairs.append((item, Text("", item.place)))
            elif not is_null(item):
                self._report_not_a_map(item, where, suggest_keys=None)
        entries = []
        for key, value in pairs:
            name = self._scalar(key, shape.key, f"an item of {where}")
            if name and isinstance(shape.of, Keys):
                entries.append((name, self.keys(value, shape.of, f"{shape.of.noun} {name}")))
            elif name:
                entries.append((name, Block(value.place, value)))
        self._report_repeats([name for name, _ in entries])
        return entries

    def _scalar(self, node: Node, shape: Name | Phrase | Prose | Flag | Choice, where: str) -> Text | None:
        if isinstance(node, Text) and isinstance(shape, Prose):
            return node
        if isinstance(node, Text) and node.value.strip():
            if isinstance(shape, Phrase):
                # What follows '=' is left to the checker, which can tell a string from a comment.
                return None if "=" not in node.value and report_c_comment(node, self._diagnostics) else node
            if self._report_typo(node):
                return None
            if isinstance(shape, Name):
                return node if self._is_name(node, shape) else None
            if node.value in (shape.options if isinstance(shape, Choice) else BOOLS):
                return node
        notes = [Note("put text that starts with a bracket or a brace in quotes")] if isinstance(shape, Prose) else []
        if isinstance(shape, Name) and isinstance(node, Mapping) and len(node.entries) == 1:
            name, value = node.entries[0]  # which is how YAML reads `[?A]`
            if shape.qualified and is_null(value):
                notes.append(
                    Note(f"name it alone; for a component that may be absent write 'optional: [{name.value}]'")
                )
        self._diagnostics.error(node.place, f"{where} must be {_expectation(shape)}, not {describe(node)}", *notes)
        return None

    def _is_name(self, text: Text, shape: Name) -> bool:
        if len(text.value) > MAX_NAME_LENGTH * (2 if shape.qualified else 1):
            self._diagnostics.error(text.place, f"a name can have at most {MAX_NAME_LENGTH} characters")
            return False
        if (_REFERENCE if shape.qualified else _NAME).fullmatch(text.value):
            return True
        self._diagnostics.error(text.place, f"{text} is not a name", _name_remedy(text.value, shape))
        return False

    def _report_typo(self, text: Text) -> bool:
        return report_c_comment(text, self._diagnostics) or report_glued_colon(text, self._diagnostics)

    def _report_repeats(self, texts: list[Text]) -> None:
        seen: dict[str, Text] = {}
        for text in texts:
            first = seen.setdefault(text.value, text)
            if first is not text:
                self._diagnostics.error(text.place, f"{text} is listed twice", Note("the first is here", first.place))

    def _report_not_a_map(self, node: Node, where: str, suggest_keys: Keys | None) -> None:
        if isinstance(node, Text) and self._report_typo(node):
            return
        if suggest_keys:
            fix = Note(f"write it as '{{{next(iter(suggest_keys.keys))}: ...}}'")
        else:
            fix = Note("write each entry as 'name:' with its details, without a '-' or brackets")
        self._diagnostics.error(node.place, f"{where} must be a map, not {describe(node)}", fix)

    def _report_unknown_key(self, key: Text, value: Node, shape: Keys) -> None:
        if self._report_typo(key):
            return
        parent_keys = [name for name, inner in shape.keys.items() if _holds_key(inner.shape, key.value)]
        if key.value in shape.refused:
            notes = [Note(shape.refused[key.value])]
        elif parent_keys:
            notes = [Note(f"it belongs under {either(repr(home) for home in parent_keys)}")]
        elif closest(key.value, shape.keys):
            notes = suggest(key.value, shape.keys)
        elif is_blank(value) and value.place.column <= key.place.column + key.place.length:
            notes = [Note("a comma ends a value inside braces: put a list in brackets, and text in quotes")]
        elif "fields" in shape.keys and (isinstance(value, Text) or _fits(value, FIELD)) and not is_blank(value):
            notes = [Note("if it is a field, put it under 'fields'")]
        else:
            notes = [Note(f"its keys are {', '.join(shape.keys)}")]
        self._diagnostics.error(key.place, f"{article(shape.noun)} has no key {key}", *notes)


def _placed(value: Node, key: Text) -> Node:
    """Gives a missing value the place of its key, which is where an error should point."""
    return Text("", key.place) if is_blank(value) else value


def _as_list(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Items) else () if is_null(node) else (node,)


def _holds_key(shape: Shape, key: str) -> bool:
    return isinstance(shape, Keys) and key in shape.keys


def _fits(node: Node, shape: Keys) -> bool:
    return isinstance(node, Mapping) and all(key.value in shape.keys for key, _ in node.entries)


def _expectation(shape: Name | Phrase | Prose | Flag | Choice) -> str:
    if isinstance(shape, Choice):
        return either(shape.options)
    if isinstance(shape, Phrase):
        return shape.what
    return "a name" if isinstance(shape, Name) else "text" if isinstance(shape, Prose) else "true or false"


def _name_remedy(word: str, shape: Name) -> Note:
    words = re.split(r"[\s,;]+", word.strip())
    foreign = next((c for c in word if not c.isascii()), None)
    if foreign:
        return Note(f"it holds U+{ord(foreign):04X} ({unicodedata.name(foreign, 'unnamed')}), and names are ASCII")
    if shape.qualified and len(words) == 2 and words[0] in ("const", "mut"):
        return Note(f"name it alone, as in '{'read' if words[0] == 'const' else 'write'}: [{words[1]}]'")
    if shape.qualified and (negated := re.fullmatch(r"(?:[~-]|not )\s*([A-Za-z][\w.]*)", word)):
        return Note(f"to leave a component out write 'without: [{negated[1]}]'")
    if shape.qualified and len(words) > 1 and all(_REFERENCE.fullmatch(part) for part in words):
        return Note(f"write a list as '[{', '.join(words)}]'")
    if shape.qualified and word.endswith("?"):
        return Note(f"for a component that may be absent write 'optional: [{word[:-1]}]'")
    mended = re.sub(r"\W+", "_", word).strip("_")
    if _NAME.fullmatch(mended):
        return Note(f"did you mean '{mended}'?")
    return Note("a name is a letter, then letters, digits and underscores")
