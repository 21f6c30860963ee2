"""Reads a scene's JSON into nodes with places. It is as strict as Jansson, which Python's own reader is not."""

from __future__ import annotations

import json
import math
import re
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import Union

from weft.diagnostics import Diagnostics, Place

MAX_NESTING = 200
_MAX_FILE_MIB = 256

_TOKEN = re.compile(r'"(?:[^"\\]+|\\.?)*"?|[{}\[\]:,]|[^{}\[\]:," \t\r\n]+', re.S)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_OPEN_STRING = re.compile(r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*')
_LITERALS = {"true": True, "false": False, "null": None}
_HINTS = {
    ("```",): "remove the Markdown fence around the JSON",
    ("/", "#"): 'JSON has no comments, but a scene and each entity may have a "doc"',
    ("'", "\u2018", "\u201c"): "use straight double quotes",
    ("NaN", "Infinity", "-Infinity"): 'write "inf", "-inf" or "nan", with the quotes',
    ("True", "False", "None", "NULL"): "write true, false or null, in lower case",
    ("\u00a0",): "use an ordinary space here",
    ("\ufeff",): "delete the invisible byte order mark here",
}


class SceneError(Exception):
    def __init__(self, place: Place, text: str) -> None:
        super().__init__(text)
        self.place = place
        self.text = text


class Source:
    """A file's text, with every line end made a line feed."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = re.sub(r"\r\n?", "\n", text)
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", self.text))]

    def place(self, start: int, length: int = 1) -> Place:
        line = bisect_right(self._line_starts, start)
        return Place(self.path, line, start - self._line_starts[line - 1] + 1, length)


Json = Union[None, bool, int, float, str, list["Node"], dict[str, "Node"]]


@dataclass(eq=False)
class Node:
    """A value. One in an object also knows its key, as a node that holds a string."""

    value: Json
    source: Source
    start: int
    length: int
    key: Node | None = None

    @property
    def place(self) -> Place:
        return self.source.place(self.start, self.length)

    @property
    def name(self) -> str:
        return str(self.key.value) if self.key else ""

    @property
    def items(self) -> list[Node]:
        return self.value if isinstance(self.value, list) else []

    @property
    def members(self) -> list[Node]:
        return list(self.value.values()) if isinstance(self.value, dict) else []

    @property
    def whole(self) -> int | None:
        """Some writers spell every number with a point, so 2.0 counts. One beyond 2^53 may have been rounded."""
        if isinstance(self.value, float):
            return int(self.value) if self.value.is_integer() and abs(self.value) < 2**53 else None
        return self.value if isinstance(self.value, int) and not isinstance(self.value, bool) else None

    @property
    def is_number(self) -> bool:
        return isinstance(self.value, float) or self.whole is not None

    def get(self, key: str) -> Node | None:
        """For the format's own keys, where null is the same as leaving the key out."""
        found = self.value.get(key) if isinstance(self.value, dict) else None
        return found if found and found.value is not None else None

    def error(self, text: str) -> SceneError:
        return SceneError(self.place, text)

    def key_error(self, text: str) -> SceneError:
        return (self.key or self).error(text)

    def type_error(self, subject: str, wanted: str) -> SceneError:
        nouns = {dict: "an object", list: "an array", str: "a string", float: "a fraction"}
        found = "a number" if self.whole is not None else nouns.get(type(self.value)) or json.dumps(self.value)
        return self.error(f"'{subject}' must be {wanted}, not {found}")


def read_document(path: Path, diagnostics: Diagnostics) -> Node:
    """Raises `SceneError` if the file is not JSON."""
    with path.open("rb") as file:
        data = file.read((_MAX_FILE_MIB << 20) + 1)
    if len(data) > _MAX_FILE_MIB << 20:
        raise SceneError(Place(str(path)), f"a scene holds at most {_MAX_FILE_MIB} MiB")
    source = _decode(str(path), data)
    diagnostics.add_source(source.path, source.text)
    return _Parser(source).document()


def _decode(path: str, data: bytes) -> Source:
    """JSON starts with an ASCII character, so without a byte order mark its zero bytes show the encoding."""
    little = data[1:2] == b"\0" or data.startswith(b"\xff\xfe")
    big = len(data) >= 2 and (data[0] == 0 or data.startswith(b"\xfe\xff"))
    if little and (big or data[2:4] == b"\0\0"):
        raise SceneError(Place(path), "this is UTF-32 or not text at all; save a scene as UTF-8")
    encoding = "utf-16-le" if little else "utf-16-be" if big else "utf-8"
    try:
        return Source(path, data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        before = Source(path, data[: error.start].decode(encoding).removeprefix("\ufeff"))
        text = "this byte is not UTF-8; save the file as UTF-8"
        text = "the UTF-16 text has half a character here" if little or big else text
        raise SceneError(before.place(len(before.text)), text) from None


class _Parser:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._matches = _TOKEN.finditer(source.text)
        self._before = self._token = ""
        self._start = 0
        self._advance()

    def document(self) -> Node:
        if not self._token:
            raise SceneError(
                Place(self._source.path), 'the scene is empty; the least that one holds is {"weft_scene": 1}'
            )
        root = self._value(1)
        if self._token:
            raise self._unexpected("the end of the file", "a file holds one object, and this one has closed")
        return root

    def _advance(self) -> None:
        match = next(self._matches, None)
        self._before = self._token
        self._token, self._start = (match[0], match.start()) if match else ("", len(self._source.text))

    def _take(self, token: str) -> bool:
        found = self._token == token
        if found:
            self._advance()
        return found

    def _error(self, text: str) -> SceneError:
        return SceneError(self._source.place(self._start, len(self._token)), text)

    def _early_end(self) -> SceneError:
        end = self._source.place(len(self._source.text))
        return SceneError(end, "the text ends early; is a closing bracket or quote missing?")

    def _unexpected(self, wanted: str, otherwise: str = "") -> SceneError:
        token = self._token
        if not token or _OPEN_STRING.fullmatch(token):
            return self._early_end()
        if token.startswith("\0"):
            return SceneError(self._source.place(self._start + 1), "the text holds a zero byte")
        hint = next((text for starts, text in _HINTS.items() if token.startswith(starts)), otherwise)
        if hint:
            pass
        elif token in ("}", "]", ",", ":"):
            hint = "remove the comma before it" if self._before == "," and token != ":" else ""
        elif self._before not in ("", "{", "[", ":", ","):
            hint = "a comma or a colon may be missing before it"
        elif token[0] in "+-.0123456789":
            hint = "write a number like 12, -0.5 or 1e-3; keys and hexadecimal go in quotes"
        elif token not in ("{", "["):
            hint = "keys and text go in double quotes"
        return self._error(f"{wanted} expected near '{token[:20]}'" + (f"; {hint}" if hint else ""))

    def _value(self, depth: int) -> Node:
        node = Node(None, self._source, self._start, len(self._token))
        if self._token in ("{", "[") and depth > MAX_NESTING:
            raise self._error(f'brackets nest more than {MAX_NESTING} deep; use "parent" in place of "children"')
        if self._take("{"):
            node.value = self._object(depth)
        elif self._take("["):
            node.value = self._array(depth)
        else:
            node.value = self._scalar()
            self._advance()
        return node

    def _object(self, depth: int) -> dict[str, Node]:
        members: dict[str, Node] = {}
        while not self._take("}"):
            if members and not self._take(","):
                raise self._unexpected("'}'")
            if not self._token.startswith('"'):
                raise self._unexpected("a key")
            name = self._string()
            if name in members:
                raise self._error(f"the key {self._token[:60]} is already in this object; keep one of the two")
            key = Node(name, self._source, self._start, len(self._token))
            self._advance()
            if not self._take(":"):
                raise self._unexpected("':'")
            members[name] = self._value(depth + 1)
            members[name].key = key
        return members

    def _array(self, depth: int) -> list[Node]:
        items: list[Node] = []
        while not self._take("]"):
            if items and not self._take(","):
                raise self._unexpected("']'")
            items.append(self._value(depth + 1))
        return items

    def _scalar(self) -> Json:
        token = self._token
        if token.startswith('"'):
            return self._string()
        if token in _LITERALS:
            return _LITERALS[token]
        number = _NUMBER.fullmatch(token)
        if not number:
            raise self._unexpected("a value")
        if number[1] or number[2]:
            if math.isfinite(float(token)):
                return float(token)
        elif len(token) <= len(str(-(2**63))) and -(2**63) <= int(token) < 2**63:
            return int(token)
        raise self._error(f"{token[:60]} is too large for JSON; put a u64 in quotes, and give a float an exponent")

    def _string(self) -> str:
        try:
            text: str = json.loads(self._token)
        except json.JSONDecodeError:
            if _OPEN_STRING.fullmatch(self._token):
                raise self._early_end() from None
            hint = "close the quotes on the same line, and write a backslash as \\\\"
            raise self._error(f"this string is not JSON; {hint}") from None
        if "\0" in text:
            raise self._error("a string cannot hold \\u0000")
        if re.search("[\ud800-\udfff]", text):
            raise self._error("this string has half a character; a surrogate must be one of a pair")
        return text
