"""Finds, loads and parses the root project and everything that it imports, each module once."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from weft.check.languages import default_language, stated_languages
from weft.diagnostics import Diagnostics, Note, Place
from weft.load import load_file
from weft.load.nodes import MAX_DEPTH, Text
from weft.model import Module
from weft.parse import Block, parse_document
from weft.suggest import suggest

_SUFFIXES = (".yaml", ".yml")
_BUILTIN_NAME = re.compile(r"weft\.(?!ya?ml$)(\w+)")


def builtin_folder() -> Path:
    """Returns the folder of the built-in modules, which is in an installed package or else in the checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "data" / "modules"
    return installed if installed.is_dir() else package.parents[1] / "modules"


@dataclass(frozen=True)
class ParsedModule:
    module: Module
    documents: list[Block]


class ModuleReader:
    def __init__(self, diagnostics: Diagnostics) -> None:
        self.modules: list[ParsedModule] = []  # dependencies first
        self.folders: list[Path] = []
        self._diagnostics = diagnostics
        self._builtins = builtin_folder()
        self._known: dict[frozenset[str], Module | None] = {}  # by the real paths of their files
        self._open: dict[frozenset[str], str] = {}  # the chain of imports being read, with names
        self._named: dict[str, Module] = {}

    def read_root(self, paths: Sequence[Path]) -> None:
        files = {os.path.realpath(file): file for path in paths for file in self._files(path, Place(str(path)))}
        if files:
            self._read(list(files.values()), stubs=None)

    def _files(self, path: Path, place: Place) -> list[Path]:
        try:
            if not path.is_dir():
                return [path]
            names = sorted(entry.name for entry in path.iterdir())
        except OSError as error:
            self._diagnostics.error(place, f"cannot open this path: {error.strerror}")
            return []
        # Editors and file managers leave hidden files that end like the real ones.
        files = [path / name for name in names if name.lower().endswith(_SUFFIXES) and not name.startswith(".")]
        if not files:
            self._diagnostics.error(place, "this folder holds no .yaml or .yml file")
        if path not in self.folders:
            self.folders.append(path)
        return files

    def _read(self, files: list[Path], stubs: Path | None) -> Module | None:
        errors = self._diagnostics.error_count
        nodes = [node for file in files for node in load_file(file, self._diagnostics)]
        documents = [parse_document(node, self._diagnostics) for node in nodes]
        builtin = Path(os.path.realpath(files[0])).parent.parent == self._builtins
        project = self._project(documents, builtin)
        if project is None and self._diagnostics.error_count == errors:
            fix = Note("add 'project: NAME', which becomes the prefix of its C names")
            self._diagnostics.error(documents[0].place, "this schema does not name its project", fix)

        identity = _identity(files)
        self._open[identity] = project.value if project else str(files[0])
        found = [self._import(entry) for document in documents for entry in document.blocks("imports")]
        del self._open[identity]
        self._known[identity] = None
        if project is None:
            return None
        module = Module(
            name=project.value,
            doc="\n\n".join(document.doc for document in documents if document.doc),
            place=project.place,
            imports=tuple(dict.fromkeys(module for module in found if module)),
            files=tuple(files),
            stubs=stubs,
            builtin=builtin,
            hooks=tuple(dict.fromkeys(hook.value for document in documents for hook in document.texts("hooks"))),
            language=default_language(documents, self._diagnostics),
            languages=stated_languages(documents),
        )
        first = self._named.setdefault(module.name, module)
        if first is not module:
            other = Note("the other is here", first.place)
            self._diagnostics.error(project.place, f"two modules are both called {project}", other)
        self._known[identity] = module
        self.modules.append(ParsedModule(module, documents))
        return module

    def _project(self, documents: list[Block], builtin: bool) -> Text | None:
        names = [name for document in documents if (name := document.text("project"))]
        if not names:
            return None
        first = names[0]
        for name in names:
            if name.value != first.value:
                notes = Note(f"it was {first} here", first.place), Note("bring in another project with 'imports'")
                self._diagnostics.error(name.place, f"the project cannot also be called {name}", *notes)
        if not builtin and first.value.lower().split("_")[0] == "weft":
            self._diagnostics.error(first.place, f"the prefix {first} is kept for Weft and its built-in modules")
        return first

    def _import(self, entry: Block) -> Module | None:
        written = entry.text_or_short("path")
        path = self._locate(written) if written else None
        files = self._files(path, written.place) if written and path else []
        if not (written and path and files):
            return None
        identity = _identity(files)
        cycle = [index for index, other in enumerate(self._open) if other & identity]
        if cycle:
            chain = list(self._open.values())[cycle[0] :]
            self._diagnostics.error(written.place, f"these imports form a cycle: {' -> '.join([*chain, chain[0]])}")
            return None
        if len(self._open) > MAX_DEPTH:
            self._diagnostics.error(written.place, f"imports nest more than {MAX_DEPTH} deep here")
            return None
        stated = entry.text("stubs")
        stubs = _beside(stated) if stated else files[0].parent / "systems"
        module = self._known[identity] if identity in self._known else self._read(files, stubs)
        if stated and module and module.stubs and os.path.realpath(module.stubs) != os.path.realpath(stubs):
            self._diagnostics.error(stated.place, f"an earlier import put the bodies of '{module.name}' elsewhere")
        return module

    def _locate(self, written: Text) -> Path | None:
        builtin = _BUILTIN_NAME.fullmatch(written.value)
        path = self._builtins / builtin[1] if builtin else _beside(written)
        if os.access(path, os.F_OK):
            return path
        if builtin:
            names = sorted({f"weft.{file.parent.name}" for file in self._builtins.glob("*/*.y*ml")})
            self._diagnostics.error(
                written.place, f"there is no built-in module {written}", *suggest(written.value, names)
            )
        else:
            self._diagnostics.error(written.place, f"cannot find the module {written}", Note(f"there is no '{path}'"))
        return None


def _identity(files: list[Path]) -> frozenset[str]:
    return frozenset(os.path.realpath(file) for file in files)


def _beside(written: Text) -> Path:
    """Resolves a path against the file that holds it, and normalises it unless a symbolic link is in the way."""
    path = Path(written.place.path).parent / written.value.replace("\\", "/")
    tidy = Path(os.path.normpath(path))
    return tidy if os.path.realpath(tidy) == os.path.realpath(path) else path
