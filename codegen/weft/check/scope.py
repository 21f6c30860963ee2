"""The table of declarations: what a name means in a module, and the building of each declaration once, on demand.

A declaration with an error builds to None, and whatever uses it says nothing more, so one mistake gives one message.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypedDict, TypeVar, cast

from weft import model
from weft.diagnostics import Diagnostics, Note, Place
from weft.language import SECTIONS
from weft.load.nodes import MAX_DEPTH, Text
from weft.parse import Block
from weft.suggest import article, closest, either

Kind = type[model.Declaration]
D = TypeVar("D", bound=model.Declaration)

SECTION_OF: dict[Kind, str] = {
    model.Constant: "constants",
    model.Enum: "enums",
    model.State: "states",
    model.Extern: "externs",
    model.Struct: "structs",
    model.Component: "components",
    model.Resource: "resources",
    model.Event: "events",
    model.Command: "commands",
    model.Prefab: "prefabs",
    model.Pool: "pools",
    model.Query: "queries",
    model.Index: "indexes",
    model.Param: "params",
    model.Condition: "conditions",
    model.Schedule: "schedules",
    model.SubApp: "subapps",
    model.SystemSet: "sets",
    model.System: "systems",
}

# Kinds that one key can name, or that each become a C type, cannot share a name.
_NAMESPACES: tuple[tuple[Kind, ...], ...] = (
    (model.Enum, model.Record, model.Prefab, model.Pool, model.Condition),
    (model.System, model.SystemSet),
)

# A suggestion costs a pass over all names, so only the first few wrong names get one.
_MOST_GUESSES = 50


def noun(kind: Kind) -> str:
    return "query" if kind is model.Query else SECTIONS[SECTION_OF[kind]][0].noun


class Header(TypedDict):
    """The arguments that every `Declaration` starts with."""

    name: str
    module: model.Module
    doc: str
    place: Place


@dataclass(eq=False)
class Symbol:
    kind: Kind
    name: Text
    module: model.Module
    body: Block
    built: bool = False
    value: model.Declaration | None = None
    height: int = 1  # the length of the longest chain of its own kind that it depends on, itself included
    used: bool = False

    def __str__(self) -> str:
        return f"{noun(self.kind)} {self.name}"

    @property
    def header(self) -> Header:
        return Header(name=self.name.value, module=self.module, doc=self.body.doc, place=self.name.place)

    @property
    def was(self) -> tuple[str, ...]:
        return tuple(name.value for name in self.body.texts("was"))


class Scope:
    def __init__(self, diagnostics: Diagnostics) -> None:
        self.diagnostics = diagnostics
        self.symbols: dict[Kind, list[Symbol]] = {kind: [] for kind in SECTION_OF}
        self.builders: dict[Kind, Callable[[Symbol], model.Declaration | None]] = {}
        self.finished: list[model.Declaration] = []  # each after those that it needed
        self._by_name: dict[str, list[Symbol]] = {}
        self._visible: dict[model.Module, set[model.Module]] = {}
        self._everywhere: set[Symbol] = set()
        self._building: list[Symbol] = []
        self._guesses = 0
        self._failed_uses = 0

    @property
    def error_count(self) -> int:
        """Counts every error, and every use of a declaration that had one."""
        return self.diagnostics.error_count + self._failed_uses

    def add_module(self, module: model.Module) -> None:
        self._visible[module] = {module}.union(*(self._visible[imported] for imported in module.imports))

    def declare(self, symbol: Symbol, everywhere: bool = False) -> None:
        same_namespace = namespace(symbol.kind)
        same_name = self._by_name.setdefault(symbol.name.value, [])
        for other in same_name:
            if other.module is symbol.module and issubclass(other.kind, same_namespace):
                notes = [Note(f"{other} is declared here", other.name.place)]
                if other.kind is not symbol.kind:
                    notes.append(
                        Note(f"{article(noun(symbol.kind))} and {article(noun(other.kind))} cannot share a name")
                    )
                if {other.kind, symbol.kind} == {model.Component, model.Prefab}:
                    notes.append(Note("rename one, or drop the component if it is a tag: 'with' also takes a prefab"))
                self.diagnostics.error(symbol.name.place, f"the name {symbol.name} is already taken", *notes)
                return
        same_name.append(symbol)
        self.symbols[symbol.kind].append(symbol)
        if everywhere:
            self._everywhere.add(symbol)

    def is_prefix(self, name: str) -> bool:
        return any(module.name == name for module in self._visible)

    def named(self, name: str) -> list[Symbol]:
        return self._by_name.get(name, [])

    def candidates(self, name: str, module: model.Module, kinds: Iterable[Kind]) -> list[Symbol]:
        """Returns what the name could mean among these kinds. The module's own declaration hides imported ones."""
        prefix, _, bare = name.replace("weft.", "weft_", name.count(".") > 1).rpartition(".")
        kinds = tuple(kinds)  # a state is an enum too
        found = [s for s in self.named(bare) if issubclass(s.kind, kinds) and self._sees(module, s)]
        if prefix:
            return [symbol for symbol in found if symbol.module.name == prefix]
        own = [symbol for symbol in found if symbol.module is module]
        # Built-in modules yield, so that one can gain a declaration without making a user's name ambiguous.
        return own or [symbol for symbol in found if not symbol.module.builtin] or found

    def head_length(self, path: Text, module: model.Module, *kinds: Kind) -> int:
        """How much of `prefix.Name.field.field` names the declaration."""
        parts = path.value.split(".")
        heads = [".".join(parts[:count]) for count in (1, 2, 3)]
        known = (head for head in heads if self.candidates(head, module, kinds))
        return len(next(known, heads[2] if parts[0] == "weft" else heads[self.is_prefix(parts[0])]))

    def find(self, name: Text, module: model.Module, subject: str, *kinds: type[D], what: str = "") -> D | None:
        """Returns the declaration that a name means. A `subject` opens the error, as in: system 'move' reads."""
        found = self.candidates(name.value, module, kinds)
        if len(found) == 1:
            found[0].used = True
            return cast("D | None", self._need(found[0], name.place))
        opening = f"{subject} {name}, which" if subject else str(name)
        if found:
            notes = [Note(f"write '{s.module.name}.{s.name.value}' for this one", s.name.place) for s in found]
            self.diagnostics.error(name.place, f"{opening} is declared by several imports", *notes)
        else:
            what = what or article(either(noun(kind) for kind in kinds))
            self.diagnostics.error(name.place, f"{opening} is not {what}", *self._hints(name, module, kinds))
        return None

    def find_under(self, owner: Symbol, key: str, verb: str, kind: type[D]) -> D | None:
        """Returns what one key of a declaration names, if it has that key."""
        name = owner.body.text(key)
        return self.find(name, owner.module, f"{owner} {verb}", kind) if name else None

    def find_all(self, names: list[Text], module: model.Module, subject: str, *kinds: type[D]) -> dict[D, Text]:
        """Returns the declarations of the names that resolve, each with the text that named it."""
        return {found: name for name in names if (found := self.find(name, module, subject, *kinds))}

    def build(self, symbol: Symbol) -> None:
        if not symbol.built:
            self._building.append(symbol)
            symbol.value = self.builders[symbol.kind](symbol)
            symbol.built = True
            self._building.pop()
            if symbol.value:
                self.finished.append(symbol.value)

    def values(self, kind: type[D]) -> tuple[D, ...]:
        return tuple(cast(Any, symbol.value) for symbol in self.symbols[kind] if symbol.value)

    def may_guess(self) -> bool:
        self._guesses += 1
        return self._guesses <= _MOST_GUESSES

    def _sees(self, module: model.Module, symbol: Symbol) -> bool:
        return symbol.module in self._visible[module] or symbol in self._everywhere

    def _need(self, symbol: Symbol, place: Place) -> model.Declaration | None:
        if symbol in self._building:
            chain = [*self._building[self._building.index(symbol) :], symbol]
            cycle = " -> ".join(link.name.value for link in chain)
            self.diagnostics.error(place, f"{symbol} depends on itself: {cycle}")
            return None
        if len(self._building) < MAX_DEPTH:
            self.build(symbol)
        user = self._building[-1] if self._building else None
        if user and (user.kind is symbol.kind or not symbol.built):
            if not symbol.built or (symbol.value and symbol.height == MAX_DEPTH):
                self.diagnostics.error(place, f"{user} is part of a chain of more than {MAX_DEPTH} declarations")
                return None
            user.height = max(user.height, symbol.height + 1) if symbol.value else user.height
        self._failed_uses += symbol.value is None
        return symbol.value

    def _hints(self, name: Text, module: model.Module, kinds: tuple[Kind, ...]) -> list[Note]:
        for symbol in self.candidates(name.value, module, SECTION_OF):
            return [Note(f"{symbol.name} is {article(noun(symbol.kind))}", self._shown(symbol))]
        for symbol in self.named(name.value.rpartition(".")[2]):
            if symbol.kind in kinds and not self._sees(module, symbol):
                return [Note(f"it is in '{symbol.module.name}', which this module does not import", symbol.name.place)]
        if not self.may_guess():
            return []
        options = {s.name.value: s for kind in kinds for s in self.symbols[kind] if self._sees(module, s)}
        match = closest(name.value.rpartition(".")[2], options)
        return [Note(f"did you mean '{match}'?", self._shown(options[match]))] if match else []

    def _shown(self, symbol: Symbol) -> Place | None:
        return None if symbol in self._everywhere else symbol.name.place


def namespace(kind: Kind) -> tuple[Kind, ...]:
    return next((kinds for kinds in _NAMESPACES if issubclass(kind, kinds)), (kind,))


def check_former_names(entries: Iterable[tuple[Text, Block]], diagnostics: Diagnostics) -> None:
    """A name in a save must lead to one thing, so no `was` may repeat a name of its siblings, old or new."""
    entries = list(entries)
    taken = {name.value: name for name, _ in entries}
    for _, body in entries:
        for former in body.texts("was"):
            other = taken.setdefault(former.value, former)
            if other is not former:
                also = Note("it is also used here", other.place)
                diagnostics.error(former.place, f"a save could not tell what the former name {former} means", also)
