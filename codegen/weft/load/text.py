"""Decodes a file's bytes into text that has one kind of line end and no control characters."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

from weft.diagnostics import Diagnostics, Note, Place

MAX_FILE_BYTES = 16 << 20

# The UTF-32 marks come first, since one of them starts with a UTF-16 mark.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32-LE"),
    (codecs.BOM_UTF32_BE, "UTF-32-BE"),
    (codecs.BOM_UTF16_LE, "UTF-16-LE"),
    (codecs.BOM_UTF16_BE, "UTF-16-BE"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


def read_text(path: Path, diagnostics: Diagnostics) -> str | None:
    """Returns None after an error."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        diagnostics.error(Place(str(path)), f"cannot read this file: {error.strerror}")
        return None
    if len(data) > MAX_FILE_BYTES:
        diagnostics.error(Place(str(path)), "this file is larger than 16 MiB", Note("split it into a folder of files"))
        return None
    return _decode(data, str(path), diagnostics)


def place_at(text: str, index: int, path: str, length: int = 1) -> Place:
    return Place(path, text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index), length)


def trimmed_lines(text: str) -> list[str]:
    """Returns the lines as messages show them, without the blanks at their ends."""
    return [line.rstrip(" \t") for line in text.split("\n")]


def _decode(data: bytes, path: str, diagnostics: Diagnostics) -> str | None:
    mark, encoding = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", "UTF-8"))
    data = data[len(mark) :]
    text = _unify_line_ends(data.decode(encoding, "replace"))
    diagnostics.add_source(path, "\n".join(trimmed_lines(text)))
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        before = _unify_line_ends(data[: error.start].decode(encoding))
        place = place_at(before, len(before), path)
        diagnostics.error(place, f"byte 0x{data[error.start]:02X} is not {encoding}", Note("save the file as UTF-8"))
        return None
    control = _CONTROL.search(text)
    if control:
        place = place_at(text, control.start(), path)
        notes = [Note("if this file is UTF-16, save it as UTF-8")] if control[0] == "\0" else []
        diagnostics.error(place, f"a schema cannot hold the control character U+{ord(control[0]):04X}", *notes)
        return None
    return text


def _unify_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
