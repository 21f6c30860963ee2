"""The first stage: files become trees of located nodes."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from weft.diagnostics import Diagnostics, Note, Place
from weft.load.nodes import Node, Text, is_blank
from weft.load.text import read_text
from weft.load.tree import TreeBuilder


def load_file(path: Path, diagnostics: Diagnostics) -> list[Node]:
    """Returns the file's YAML documents without the blank ones, or none if the file has an error."""
    errors = diagnostics.error_count
    text = read_text(path, diagnostics)
    if text is None:
        return []
    documents = TreeBuilder(text, Place(str(path), 1, 1), diagnostics).documents()
    if diagnostics.error_count > errors:
        return []
    documents = [document for document in documents if not is_blank(document)]
    if not documents:
        diagnostics.error(Place(str(path)), "this file is empty", Note("a schema starts with 'project: NAME'"))
    return documents


def load_inline(text: Text, diagnostics: Diagnostics) -> Node | None:
    """Reads the default in `type = default`, which may be quoted or in brackets. Returns None after an error."""
    if not text.value.startswith(("[", "{", '"', "'")):
        return text
    errors = diagnostics.error_count
    documents = TreeBuilder(text.value.replace("\n", " "), replace(text.place, length=1), diagnostics).documents()
    return documents[0] if diagnostics.error_count == errors else None
