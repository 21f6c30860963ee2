"""Builds what each module declares under `host`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from weft import model
from weft.check.access import Accesses
from weft.check.modules import ParsedModule
from weft.check.scope import Symbol
from weft.diagnostics import Diagnostics, Note
from weft.load.nodes import Text


class _HostSymbol(Symbol):
    """It is in no section, and nothing can name it."""

    def __str__(self) -> str:
        return "the host"


def read_hosts(modules: Iterable[ParsedModule], accesses: Accesses, diagnostics: Diagnostics) -> Iterator[model.Host]:
    for parsed in modules:
        documents = [document for document in parsed.documents if "host" in document]
        for document in documents[1:]:
            fix = Note("move its commands to the first, which is here", documents[0].places["host"])
            diagnostics.error(document.places["host"], f"the project '{parsed.module.name}' has 'host' twice", fix)
        for document in documents[:1]:
            name = Text("host", document.places["host"])
            symbol = _HostSymbol(model.Host, name, parsed.module, document.block("host"))
            yield model.Host(**symbol.header, access=accesses.access(symbol.body, symbol))
