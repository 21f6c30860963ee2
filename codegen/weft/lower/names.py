"""Spells every C name and file name. One table, `Claims`, sees them all and reports any that two things want."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from types import SimpleNamespace

from weft import model
from weft.check.reserved import why_reserved
from weft.diagnostics import Diagnostics, Note, Place
from weft.lower import reserved
from weft.model import Declaration, Module, Type, snake_case

_KINDS = {model.SystemSet: "set", model.SubApp: "sub-app"}
_TABLES: dict[type, str] = {
    model.Component: "component",
    model.Resource: "resource_info",
    model.Event: "event",
    model.Prefab: "prefab",
    model.Pool: "pool",
    model.Query: "query",
    model.System: "system",
    model.SystemSet: "set",
    model.Schedule: "schedule",
    model.Condition: "body",
    model.Param: "computation",
}
_FOLDERS: dict[type, str] = {model.Query: "queries/", model.Pool: "pools/", model.Param: "params/"}
_SCALAR_TYPES = {"bool": "bool", "f32": "float", "f64": "double", "entity": "weft_entity"}
_LONGEST_FILE_NAME = 200


@dataclass(frozen=True)
class Owner:
    """What a name is for."""

    title: str  # "component 'Health'"
    place: Place


def owner(item: Declaration | Module) -> Owner:
    kind = "project" if isinstance(item, Module) else _KINDS.get(type(item), type(item).__name__.lower())
    return Owner(f"{kind} '{item.name}'", item.place)


def prefixed(module: Module, *words: str) -> str:
    return "_".join((module.name, *words))


def stem(item: Declaration, *words: str) -> str:
    """`game_Health`, or `game_Health_lookup_handle` with more words."""
    return prefixed(item.module, item.name, *words)


def table(item: Declaration) -> str:
    return stem(item, _TABLES.get(type(item), "type"))


def macro(item: Declaration, *words: str) -> str:
    return "_".join((item.module.name, *map(snake_case, (item.name, *words)))).upper()


def hook_name(hook: model.Hook) -> str:
    return f"{hook.owner.name}_on_{hook.kind}"


def header(item: Declaration) -> str:
    return f"{item.module.name}/{_FOLDERS.get(type(item), '')}{item.name}.h"


def module_header(module: Module) -> str:
    return f"{module.name}.h"


def module_source(module: Module) -> str:
    return f"{module.name}.c"


def plan_source(module: Module) -> str:
    return f"{module.name}_plan.c"


def constants_header(module: Module) -> str:
    return f"{module.name}/constants.h"


def body_header(module: Module, body: str) -> str:
    return f"{module.name}/systems/{body}.h"


def bundled_body(module: Module, body: str) -> str:
    return f"{module.name}_{body}.c"


def guard(path: str) -> str:
    return "WEFT_GENERATED_" + path.replace("/", "_").replace(".", "_")


def member_name(item: Declaration) -> str:
    """`hp_bar` for `HPBar`, and `static_` for `Static`."""
    name = snake_case(item.name)
    return f"{name}_" if why_reserved(name) else name


def member_names(items: Iterable[Declaration], home: Module) -> dict[Declaration, str]:
    """Where two modules use one name, those from outside `home` gain their prefix."""
    plain = {item: member_name(item) for item in items}
    modules: dict[str, set[Module]] = {}
    for item, name in plain.items():
        modules.setdefault(name, set()).add(item.module)
    return {
        item: prefixed(item.module, name) if len(modules[name]) > 1 and item.module is not home else name
        for item, name in plain.items()
    }


def _words(kind: Type, home: Module) -> str:
    """A type in the name of another: `f32_array4`, `string31`, `Item_list`."""
    if isinstance(kind, model.Scalar):
        return kind.name
    if isinstance(kind, model.String):
        return f"string{'' if kind.max is None else kind.max}"
    if isinstance(kind, model.Array):
        return f"{_words(kind.of, home)}_array{kind.count}"
    if isinstance(kind, model.List):
        return f"{_words(kind.of, home)}_list{'' if kind.max is None else kind.max}"
    return kind.name if kind.module is home else stem(kind)


def is_builtin(kind: Type) -> bool:
    return isinstance(kind, model.Scalar) or (isinstance(kind, model.String) and kind.max is None)


def type_stem(kind: Type, home: Module) -> str:
    """A type without a name of its own belongs to `home`, the module whose field has it."""
    if isinstance(kind, Declaration):
        return stem(kind)
    return f"{'weft' if is_builtin(kind) else home.name}_{_words(kind, home)}"


def type_table(kind: Type, home: Module) -> str:
    return f"{type_stem(kind, home)}_type"


def list_header(kind: model.List, home: Module) -> str:
    return f"{home.name}/lists/{_words(kind, home)}.h"


def type_headers(kind: Type, home: Module) -> list[str]:
    while isinstance(kind, model.Array):
        kind = kind.of
    if isinstance(kind, model.List):
        return [list_header(kind, home)]
    return [header(kind)] if isinstance(kind, Declaration) else []


def declare(kind: Type, home: Module, declarator: str = "", const: bool = False) -> str:
    """`float x`, `const float (*m)[4]`, or with no declarator, the type alone."""
    inner = f"({declarator})" if declarator.startswith("*") else declarator
    if isinstance(kind, model.Array):
        return declare(kind.of, home, f"{inner}[{kind.count}]", const)
    if isinstance(kind, model.String) and kind.max is not None:
        return f"{'const ' if const else ''}char {inner}[{kind.max + 1}]"
    name = type_stem(kind, home)
    if isinstance(kind, model.Scalar):
        name = _SCALAR_TYPES.get(kind.name) or f"{'u' if kind.kind == 'unsigned' else ''}int{8 * kind.size}_t"
    return f"{'const ' if const else ''}{name} {declarator}".rstrip()


def is_c_array(kind: Type) -> bool:
    """Whether C refuses to assign it."""
    return isinstance(kind, model.Array) or (isinstance(kind, model.String) and kind.max is not None)


class Symbols(SimpleNamespace):
    """Claimed names by suffix: `lookup` is `game_Health_lookup`, and `stem` is `game_Health`."""


class Claims:
    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics
        self._taken: dict[tuple[str, str], Owner] = {}
        self._members: list[tuple[str, Owner]] = []
        self._reported: set[frozenset[Owner]] = set()

    def name(self, name: str, by: Owner) -> str:
        if reserved.is_reserved(name):
            self._refuse(by, f"{by.title} needs the C name '{name}', which C or C++ already has")
        self._claim(("name", name), by, f"the C name '{name}'")
        return name

    def symbols(self, base: str, by: Owner, suffixes: str, itself: bool = True) -> Symbols:
        """Claims `base` with each of the space-separated suffixes, and unless told not to, alone."""
        found = {suffix: self.name(f"{base}_{suffix}", by) for suffix in suffixes.split()}
        return Symbols(stem=self.name(base, by) if itself else base, **found)

    def file(self, path: str, by: Owner, folder: str = "") -> str:
        """Paths that differ only in case clash, as they do on macOS and Windows."""
        if len(path.rpartition("/")[2]) > _LONGEST_FILE_NAME:
            text = f"{by.title} needs a file name of more than {_LONGEST_FILE_NAME} characters"
            self._refuse(by, text, "use a shorter name, or a struct in place of deeply nested lists")
        self._claim((f"file {folder}", path.lower()), by, f"the file '{path}'")
        if path.endswith(".h"):
            self._claim(("name", guard(path)), by, f"the C name '{guard(path)}'")
        return path

    def project(self, module: Module) -> None:
        if reserved.hides_a_header(module.name):
            by = owner(module)
            text = f"the headers of {by.title} would hide the system's headers of that name"
            self._refuse(by, text, f"choose another prefix, such as 'my_{module.name}'")

    def members(self, struct: str, members: Iterable[tuple[str, Owner | None]]) -> None:
        """The members of one struct, or the variables of one function. Those that Weft itself adds have no owner."""
        seen: dict[str, Owner | None] = {}
        for name, by in members:
            other = seen.get(name)
            if name in seen and by and other:
                self._clash(by, other, f"the member '{name}' of {struct}")
            elif name in seen and (culprit := by or other):
                self._refuse(culprit, f"{culprit.title} needs the member '{name}' of {struct}, which Weft uses itself")
            seen[name] = by
            if by:
                self._members.append((name, by))

    def finish(self) -> None:
        """A macro would replace a member of its name, and in C++ a member would hide a type."""
        for name, by in self._members:
            if other := self._taken.get(("name", name)):
                self._clash(by, other, f"the C name '{name}'")
        self._diagnostics.stop_on_errors()

    def _claim(self, key: tuple[str, str], by: Owner, what: str) -> None:
        if key in self._taken:
            self._clash(by, self._taken[key], what)
        else:
            self._taken[key] = by

    def _clash(self, by: Owner, other: Owner, what: str) -> None:
        if frozenset((by, other)) not in self._reported:
            self._reported.add(frozenset((by, other)))
            note = Note(f"{other.title} is declared here; rename one of the two", other.place)
            self._diagnostics.error(by.place, f"{by.title} and {other.title} both need {what}", note)

    def _refuse(self, by: Owner, text: str, remedy: str = "give it another name") -> None:
        if frozenset((by,)) not in self._reported:
            self._reported.add(frozenset((by,)))
            self._diagnostics.error(by.place, text, Note(remedy))
