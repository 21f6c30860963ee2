"""Reads the key `language`: which bodies are in C++, and which externs only C++ can name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import cast

from weft.check.scope import Symbol
from weft.diagnostics import Diagnostics, Note
from weft.load.nodes import Text
from weft.model import Language
from weft.parse import Block

_CXX_TYPE = re.compile(r"(::)?[A-Za-z_][\w:<>,*&()\[\] +-]*", re.A)
_OPENING = {">": "<", ")": "(", "]": "["}


def default_language(documents: Sequence[Block], diagnostics: Diagnostics) -> Language:
    stated = [text for document in documents if (text := document.text("language"))]
    for text in stated[1:]:
        if text.value != stated[0].value:
            also = Note("a module has one default; give a single body a 'language' of its own", stated[0].place)
            diagnostics.error(text.place, f"the language is {text} here, but {stated[0]} in another file", also)
    return cast(Language, stated[0].value) if stated else "c"


def _bodies(document: Block) -> Iterator[tuple[str, Block]]:
    """Each declaration that may have a body, with the name of that body's file."""
    for section, suffix in (("systems", ""), ("conditions", ""), ("params", "_compute"), ("commands", "_apply")):
        yield from ((name.value + suffix, body) for name, body in document.table(section))
    for owner, record in document.table("components") + document.table("resources"):
        yield from ((f"{owner.value}_on_{kind.value}", body) for kind, body in record.table("hooks"))


def stated_languages(documents: Sequence[Block]) -> dict[str, Language]:
    bodies = (entry for document in documents for entry in _bodies(document))
    return {name: cast(Language, body.choice("language", "c")) for name, body in bodies if "language" in body}


def is_pointer(c_type: str) -> bool:
    return c_type.rstrip().endswith("*")


def _is_balanced(c_type: str) -> bool:
    opened = []
    for sign in c_type:
        if sign in _OPENING.values():
            opened.append(sign)
        elif sign in _OPENING and (not opened or opened.pop() != _OPENING[sign]):
            return False
    return not opened


def check_extern(symbol: Symbol, c_type: Text, diagnostics: Diagnostics) -> None:
    """C cannot see a C++ type, so the schema must give its layout in exactly one way."""
    body = symbol.body
    stated = [key for key in ("size", "align") if key in body]
    if body.choice("language", "c") == "c":
        for key in stated:
            fix = Note("add 'language: c++' if only C++ can name the type")
            diagnostics.error(body.places[key], f"C knows the layout of {symbol}, so it has no '{key}'", fix)
    elif not _CXX_TYPE.fullmatch(c_type.value) or not _is_balanced(c_type.value):
        fix = Note("write a type such as 'glm::vec3' or 'std::vector<int> *'; else use an alias")
        diagnostics.error(c_type.place, f"{c_type} cannot be the C++ type of a field", fix)
    elif is_pointer(c_type.value):
        for key in (key for key in (*stated, "fields") if key in body):
            diagnostics.error(body.places[key], f"{symbol} is a pointer, so it has no '{key}'")
    elif body.table("fields") and "size" in body:
        diagnostics.error(body.places["size"], f"the size of {symbol} follows from its 'fields' and 'align'")
    elif not body.table("fields") and len(stated) != 2:
        fix = Note("give it 'fields', or both 'size' and 'align', or make its 'type' a pointer")
        diagnostics.error(symbol.name.place, f"C needs to know the layout of {symbol}", fix)
