"""Builds the located tree from PyYAML's pure-Python event stream, and refuses tags, anchors and merge keys."""

from __future__ import annotations

import re
from typing import Any

import yaml

from weft.diagnostics import Diagnostics, Note, Place
from weft.load.nodes import MAX_DEPTH, Items, Mapping, Node, Text
from weft.load.syntax import report_syntax_error
from weft.load.text import trimmed_lines

# What the scanner sees in place of characters that it mishandles: it counts Unicode's separators as line ends where
# editors do not. It also sees a space for each tab outside quotes, since it refuses a tab between words. Values are
# still cut from the true text.
_SUBSTITUTES = str.maketrans("\x85\u2028\u2029\ufeff", "xxxx")
# The spaces and the tabs that open a block scalar's first line of text. Failing that, a tab alone counts as text.
_BLOCK_STARTS = (re.compile(r"(?:[ \t]*\n)*( *)(\t[ \t]*)?[^ \t\n]"), re.compile(r"(?: *\n)*( *)()\t"))
_ODD_INDENT = re.compile(r" *([^\S ])\s*[^\s#]")
_ODD_COLON = re.compile(r" *\w+(:[^\S \t]|\N{FULLWIDTH COLON})")
_SIGIL = re.compile(r"[!&*]+([\w.-]*)")


class _TooDeepError(Exception):
    pass


class _Events(yaml.reader.Reader, yaml.scanner.Scanner, yaml.parser.Parser):
    """PyYAML's parser, which here notes tags, anchors and aliases and reads on past them."""

    def __init__(self, text: str) -> None:
        with_tabs = text.translate(_SUBSTITUTES)
        yaml.reader.Reader.__init__(self, with_tabs.replace("\t", " "))
        yaml.scanner.Scanner.__init__(self)
        yaml.parser.Parser.__init__(self)
        self.text = text
        self._buffer_with_tabs = with_tabs + "\0"
        self.sigils: list[tuple[yaml.Mark, re.Match[str]]] = []

    def prefix(self, length: int = 1) -> str:
        return self.text[self.pointer : self.pointer + length]

    def scan_flow_scalar(self, style: str) -> Any:
        """Reads quoted text with its tabs, since a backslash and a tab are an escape there."""
        base: Any = super()
        buffer, self.buffer = self.buffer, self._buffer_with_tabs
        try:
            return base.scan_flow_scalar(style)
        finally:
            self.buffer = buffer

    def scan_block_scalar_indentation(self) -> Any:
        """Finds how far a block scalar is indented. A tab counts only where the spaces before it are too few."""
        base: Any = super()
        least = max(self.indent + 1, 1)
        for pattern in _BLOCK_STARTS:
            start = pattern.match(self.text, self.pointer)
            spaces, tabs = (len(start[1]), len(start[2] or "")) if start else (0, 0)
            indent = spaces if spaces >= least else spaces + tabs
            if indent >= least:
                breaks, end = base.scan_block_scalar_breaks(indent)
                return breaks, indent, end
        return base.scan_block_scalar_indentation()

    def fetch_tag(self) -> None:
        base: Any = self  # PyYAML's methods have no types
        sigil = _SIGIL.match(self.text, self.pointer)
        assert sigil is not None
        self.sigils.append((base.get_mark(), sigil))
        if self.flow_level:
            base.fetch_plain()
        else:
            base.forward(len(sigil[0]))

    fetch_anchor = fetch_alias = fetch_tag


class TreeBuilder:
    """Reads one text, which starts at `origin` in its file."""

    def __init__(self, text: str, origin: Place, diagnostics: Diagnostics) -> None:
        self._events: Any = _Events(text)
        self._lines = trimmed_lines(text)
        self._origin = origin
        self._diagnostics = diagnostics
        self._text_lines: set[int] = set()  # lines that go on with a quoted or block scalar

    def documents(self) -> list[Node]:
        found = []
        failure = None
        try:
            while self._events.check_event():
                if isinstance(self._events.get_event(), yaml.DocumentStartEvent):
                    found.append(self._node(1))
        except yaml.MarkedYAMLError as error:
            failure = error
        except (ValueError, OverflowError):
            self._diagnostics.error(self._place(self._events.get_mark()), "this code stands for no character")
        except _TooDeepError:
            pass
        for mark, sigil in self._events.sigils:
            self._report_sigil(self._place(mark, len(sigil[0])), sigil[0], sigil[1])
        # Either of these confuses the parser, whose own error would then be misleading.
        explained = self._report_odd_blank() or self._events.sigils
        if failure and not explained:
            report_syntax_error(failure, self._lines, self._origin, self._diagnostics)
        return found

    def _place(self, mark: yaml.Mark, length: int = 1) -> Place:
        return Place(self._origin.path, self._origin.line + mark.line, self._origin.column + mark.column, length)

    def _node(self, depth: int) -> Node:
        event = self._events.get_event()
        if isinstance(event, yaml.ScalarEvent):
            return self._text(event)
        place = self._place(event.start_mark)
        if depth > MAX_DEPTH:
            self._diagnostics.error(place, f"lists and maps nest more than {MAX_DEPTH} deep here")
            raise _TooDeepError
        children = []
        while not self._events.check_event(yaml.CollectionEndEvent):
            children.append(self._node(depth + 1))
        self._events.get_event()
        if isinstance(event, yaml.SequenceStartEvent):
            return Items(tuple(children), place)
        return self._mapping(children, place)

    def _text(self, event: Any) -> Text:
        start, end = event.start_mark, event.end_mark
        stop = end.column if end.line == start.line else len(self._lines[start.line])
        place = self._place(start, stop - start.column)
        value = event.value
        if event.style:
            self._text_lines.update(range(start.line + 1, end.line + (end.column > 0)))
        if event.style == '"':
            # JSON spells a character above U+FFFF as two escapes; half of such a pair raises a ValueError.
            value = value.encode("utf-16", "surrogatepass").decode("utf-16")
            if "\0" in value:
                self._diagnostics.error(place, "text cannot hold a NUL, which would end it in C")
        return Text(value, place, quoted=bool(event.style))

    def _mapping(self, children: list[Node], place: Place) -> Mapping:
        entries: dict[str, tuple[Text, Node]] = {}
        for index in range(0, len(children), 2):
            key = children[index]
            if not isinstance(key, Text):
                fix = Note("put text that starts with a bracket or a brace in quotes")
                self._diagnostics.error(key.place, "a key cannot be a list or a map", fix)
            elif key.value == "<<":
                fix = Note("write the keys out, or share them through 'structs', 'params' or a prefab's 'extends'")
                self._diagnostics.error(key.place, "a schema does not use YAML's merge keys", fix)
            elif key.value in entries:
                first = Note("the first is here", entries[key.value][0].place)
                self._diagnostics.error(key.place, f"the key {key} appears twice", first)
            else:
                entries[key.value] = (key, children[index + 1])
        return Mapping(tuple(entries.values()), place)

    def _report_sigil(self, place: Place, written: str, name: str) -> None:
        rest = self._lines[place.line - self._origin.line][place.column - self._origin.column :]
        if borrowed := re.match(r"&mut +([A-Za-z][\w.]*)", rest):
            fix = Note(f"name the component alone, as in 'write: [{borrowed[1]}]'")
        elif written.startswith("!!") or not name:
            fix = Note("remove it, or if it is part of a text, put the text in quotes")
        elif written.startswith("!"):
            fix = Note(f"to leave a component out write 'without: [{name}]'; for a condition, 'run_unless: {name}'")
        elif self._lines[place.line - self._origin.line].rfind("[", 0, place.column - self._origin.column) >= 0:
            fix = Note(f"name the component alone, as in 'read: [{name}]' or 'write: [{name}]'")
        else:
            fix = Note("share parts through 'structs', 'params' or a prefab's 'extends'; put text in quotes")
        kind = {"!": "a tag", "&": "an anchor", "*": "an alias"}[written[0]]
        self._diagnostics.error(place, f"YAML reads '{written}' as {kind}, which a schema does not use", fix)

    def _report_odd_blank(self) -> bool:
        """Finds the first character that looks like YAML's own space or colon, but is not."""
        for number, line in enumerate(self._lines[: self._events.line + 1]):
            odd = _ODD_INDENT.match(line) or _ODD_COLON.match(line)
            if not odd or number in self._text_lines:
                continue
            name = "a tab" if odd[1] == "\t" else f"U+{ord(odd[1][-1]):04X}"
            place = Place(self._origin.path, self._origin.line + number, odd.end(1))
            if odd.re is _ODD_INDENT:
                self._diagnostics.error(place, f"this line is indented with {name}", Note("indent with plain spaces"))
            else:
                self._diagnostics.error(place, f"a key ends with a plain ':' and a plain space, not {name}")
            return True
        return False
