"""Spells every C name and file name. `claims.py` checks that no two things need the same one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from types import SimpleNamespace

from weft import model
from weft.check.reserved import why_reserved
from weft.diagnostics import Place
from weft.model import Declaration, Module, Type, snake_case

_KINDS = {model.SystemSet: "set", model.SubApp: "sub-app"}
_TABLES: dict[type, str] = {
    model.Component: "component",
    model.Resource: "resource_info",
    model.Event: "event",
    model.Command: "command",
    model.Host: "body",
    model.Prefab: "prefab",
    model.Pool: "pool",
    model.Query: "query",
    model.Index: "index",
    model.System: "system",
    model.SystemSet: "set",
    model.Schedule: "schedule",
    model.Condition: "body",
    model.Param: "computation",
}
_FOLDERS: dict[type, str] = {
    model.Query: "queries/",
    model.Pool: "pools/",
    model.Param: "params/",
    model.Index: "indexes/",
    model.Host: "host/",
}
_SCALAR_TYPES = {"bool": "bool", "f32": "float", "f64": "double", "entity": "weft_entity"}


@dataclass(frozen=True)
class Owner:
    """The part of the schema that needs a name."""

    title: str  # "component 'Health'"
    place: Place


def owner(item: Declaration | Module) -> Owner:
    if isinstance(item, model.Host):
        return Owner(f"'host' key of project '{item.module.name}'", item.place)
    kind = "project" if isinstance(item, Module) else _KINDS.get(type(item), type(item).__name__.lower())
    return Owner(f"{kind} '{item.name}'", item.place)


def prefixed(module: Module, *words: str) -> str:
    return "_".join((module.name, *words))


def stem(item: Declaration, *words: str) -> str:
    """Spells `game_Health`, or with more words, a name such as `game_Health_lookup_handle`."""
    return prefixed(item.module, item.name, *words)


def table(item: Declaration) -> str:
    return stem(item, _TABLES.get(type(item), "type"))


def state_table(state: model.State) -> str:
    """Its `table` is that of its enum."""
    return stem(state, "state")


def macro(item: Declaration, *words: str) -> str:
    return "_".join((item.module.name, *map(snake_case, (item.name, *words)))).upper()


def row_function(system: model.System) -> str:
    """It starts with `weft_`, since a body may use any other name for a function of its own."""
    return f"weft_run_row_{stem(system)}"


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


def is_in_cxx(module: Module, body: str) -> bool:
    return module.languages.get(body, module.language) == "c++"


def body_source(module: Module, body: str) -> str:
    return f"{body}.{'cpp' if is_in_cxx(module, body) else 'c'}"


def body_tables(module: Module, body: str) -> str:
    """The C file that describes a body in C++."""
    return f"{module.name}_{body}_tables.c"


def bundled_body(module: Module, body: str) -> str:
    return f"{module.name}_{body}.c"


def guard(path: str) -> str:
    return "WEFT_GENERATED_" + path.replace("/", "_").replace(".", "_")


def member_name(item: Declaration) -> str:
    """Spells `hp_bar` for `HPBar`, and `static_` for `Static`."""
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
    """Spells a type inside the name of another: `f32_array4`, `u32_by_Good`, `string31`, `Item_list`."""
    if isinstance(kind, model.Scalar):
        return kind.name
    if isinstance(kind, model.String):
        return f"string{'' if kind.max is None else kind.max}"
    if isinstance(kind, model.Array) and kind.index:
        return f"{_words(kind.of, home)}_by_{_words(kind.index, home)}"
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
    if isinstance(kind, model.Array):
        return type_headers(kind.of, home) + ([header(kind.index)] if kind.index else [])
    if isinstance(kind, model.List):
        return [list_header(kind, home)]
    return [header(kind)] if isinstance(kind, Declaration) else []


def declare(kind: Type, home: Module, declarator: str = "", const: bool = False) -> str:
    """Spells `float x`, `const float (*m)[4]`, or with no declarator, the type alone."""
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
    """Whether the type is an array in C, and so cannot be assigned."""
    return isinstance(kind, model.Array) or (isinstance(kind, model.String) and kind.max is not None)


class Symbols(SimpleNamespace):
    """Claimed names by suffix: `lookup` is `game_Health_lookup`, and `stem` is `game_Health`."""
