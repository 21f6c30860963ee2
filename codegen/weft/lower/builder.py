"""Collects the files of one module as its declarations are lowered."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from weft.lower import names, released
from weft.lower.claims import Claims
from weft.lower.literals import comment
from weft.lower.names import Owner
from weft.lower.views import AnyView, Definition, File, Stub
from weft.model import Module, Type


class ModuleBuilder:
    """The files, stubs and tables of one module. Only a new name that an importer needs can change them."""

    def __init__(self, module: Module, claims: Claims, stub_folder: Path, macro_like: frozenset[str]) -> None:
        self.module = module
        self.claims = claims
        self.stub_folder = stub_folder
        self._macro_like = macro_like
        self.files: list[File] = []
        self.stubs: list[Stub] = []
        self.public: list[str] = []  # the headers that <project>.h includes
        self.for_bodies: list[str] = []  # and those that every body gets
        self.declared: list[Definition] = []  # in <project>.h
        self.private: list[Definition] = []  # at the top of <project>.c
        self.tables: list[Definition] = []  # in <project>.c
        self.unnamed_types: set[Type] = set()

    def add(
        self,
        path: str,
        by: Owner,
        template: str,
        summary: str,
        includes: Iterable[str],
        view: AnyView,
        required: bool = False,
    ) -> str:
        """Returns the path that the file gets, which is the given one if it is `required` (see `Claims.required`).

        An include without delimiters is generated, or one of the runtime's.
        """
        path = self.claims.file(path, by, new=not (required or released.has_file(path, template, self.module)))
        delimited = tuple(sorted({name if name[0] in '<"' else f'"{name}"' for name in includes}))
        self.files.append(File(path, template, comment(summary), names.guard(path), delimited, self._macro_like, view))
        return path

    def add_public(
        self, path: str, by: Owner, template: str, includes: Iterable[str], view: AnyView, required: bool = False
    ) -> None:
        self.public.append(self.add(path, by, template, f"The {by.title}.", includes, view, required))
