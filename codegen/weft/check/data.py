"""Builds the declarations that hold data: enums, structs, externs, components, resources, events, prefabs, pools."""

from __future__ import annotations

import re
from typing import Literal, TypedDict, cast

from weft import model
from weft.check.children import read_children
from weft.check.fields import TYPE_WORDS, Fields
from weft.check.languages import check_extern
from weft.check.numbers import Numbers, integer_range, scalar_named
from weft.check.scope import Scope, Symbol, check_former_names
from weft.check.states import States
from weft.check.values import Values
from weft.diagnostics import Note, Place
from weft.load.nodes import Node, Text
from weft.model import SCALARS, Component, Prefab, PrefabPart

MAX_ALIGN = 4096
DEFAULT_BACKLOG = 65536
_MAX_COUNT = 2**31 - 1

_HEADER = re.compile(r"<[\w./+ -]+>|\"[\w./+ -]+\"|[\w./+ -]+")
_C_TYPE = re.compile(r"[A-Za-z_]\w*( [A-Za-z_]\w*)*( ?\*)*", re.A)

# A component's overrides, in the order in which they apply. They are keyed by place, so that a base prefab that is
# reached twice does not undo the overrides in between.
_Overrides = dict[Place, tuple[Node, model.Module]]


class _Contents(TypedDict):
    """What a `Record` adds to a `Declaration`."""

    fields: tuple[model.Field, ...]
    align: int | None
    was: tuple[str, ...]


class Data:
    def __init__(self, scope: Scope, numbers: Numbers, values: Values, fields: Fields, states: States) -> None:
        self._scope = scope
        self._numbers = numbers
        self._values = values
        self._fields = fields
        self._states = states
        self._diagnostics = scope.diagnostics
        self._stated: dict[Prefab, dict[Component, _Overrides]] = {}

    def enum(self, symbol: Symbol) -> model.Enum | None:
        self._check_type_name(symbol)
        flags, stated = symbol.body.flag("flags"), symbol.body.text("type")
        type = scalar_named(stated) if stated else SCALARS["u32" if flags else "i32"]
        if type is None or type.kind not in (("unsigned",) if flags else ("signed", "unsigned")):
            wanted = "an unsigned integer" if flags else "an integer"
            self._diagnostics.error(symbol.body.places["type"], f"{symbol} needs {wanted} type, not {stated}")
            return None
        if not symbol.body.table("values"):
            self._diagnostics.error(symbol.body.places["values"], f"{symbol} needs at least one value")
            return None
        values = self._enum_values(symbol, type, flags)
        return model.Enum(**symbol.header, type=type, flags=flags, values=values, was=symbol.was) if values else None

    def _enum_values(self, symbol: Symbol, type: model.Scalar, flags: bool) -> tuple[model.EnumValue, ...]:
        """Returns no values after an error."""
        entries = symbol.body.table("values")
        check_former_names(entries, self._diagnostics)
        low, high = integer_range(type)
        values: dict[int, model.EnumValue] = {}
        following = 1 if flags else 0
        for name, body in entries:
            text = body.text_or_short("value")
            number = self._numbers.integer(text, low, high, type.name, symbol.module) if text else following
            if number is None:
                continue
            if number > high:
                self._diagnostics.error(name.place, f"{name} would be {number}, which {type.name} cannot hold")
                break
            if text and flags and (number == 0 or number & (number - 1)):
                fix = Note("write 1, 2, 4, 8 and so on, or leave the numbers out")
                self._diagnostics.error(text.place, f"a flag is a single bit, and {text} is not", fix)
            elif number in values:
                other = Note(f"so is '{values[number].name}'", values[number].place)
                self._diagnostics.error(name.place, f"two values cannot be equal, and {name} is {number}", other)
            else:
                was = tuple(former.value for former in body.texts("was"))
                values[number] = model.EnumValue(name.value, body.doc, name.place, number, was)
            following = 1 << number.bit_length() if flags else number + 1
        return tuple(values.values()) if len(values) == len(entries) else ()

    def state(self, symbol: Symbol) -> model.State | None:
        self._check_type_name(symbol)
        return self._states.state(symbol)

    def struct(self, symbol: Symbol) -> model.Struct | None:
        self._check_type_name(symbol)
        contents = self._contents(symbol)
        if contents and not contents["fields"]:
            self._diagnostics.error(symbol.name.place, f"{symbol} needs at least one field")
            return None
        return model.Struct(**symbol.header, **contents) if contents else None

    def extern(self, symbol: Symbol) -> model.Extern | None:
        self._check_type_name(symbol)
        header, c_type = cast(Text, symbol.body.text("header")), symbol.body.text("type") or symbol.name
        if not _HEADER.fullmatch(header.value) or "//" in header.value:
            fix = Note("write it as 'raylib.h', 'math/vec.h' or '<time.h>'")
            self._diagnostics.error(header.place, f"{header} cannot follow an #include", fix)
        language: model.Language = symbol.body.choice("language", "c")
        check_extern(symbol, c_type, self._diagnostics)
        if language == "c" and (not _C_TYPE.fullmatch(c_type.value) or _is_const(c_type.value)):
            fix = Note("name a type that can be assigned, such as 'struct timespec' or 'FILE *'; else use a typedef")
            notes = (
                [fix, Note("for a type that only C++ can name, add 'language: c++'")] if "::" in c_type.value else [fix]
            )
            self._diagnostics.error(c_type.place, f"{c_type} cannot be the C type of a field", *notes)
        contents = self._contents(symbol)
        if contents is None:
            return None
        self._fields.refuse_growable(contents["fields"], str(symbol))
        delimited = header.value if header.value[0] in '<"' else f'"{header.value}"'
        size = self._extern_size(symbol, contents["align"])
        return model.Extern(
            **symbol.header, **contents, header=delimited, c_type=c_type.value, language=language, size=size
        )

    def _extern_size(self, symbol: Symbol, align: int | None) -> int | None:
        text = symbol.body.text("size")
        size = self._numbers.integer(text, 1, model.MAX_TYPE_BYTES, "'size'", symbol.module) if text else None
        if text and size and align and size % align:
            self._diagnostics.error(text.place, f"a size is a multiple of the alignment, {align}, and {text} is not")
        return size

    def component(self, symbol: Symbol) -> Component | None:
        body = symbol.body
        contents = self._contents(symbol)
        required = self._scope.find_all(body.texts("requires"), symbol.module, f"{symbol} requires", Component)
        for hook, _ in body.table("hooks"):
            if hook.value in ("enable", "disable") and not body.flag("toggle"):
                fix = Note("add 'toggle: true' to the component")
                self._diagnostics.error(hook.place, f"the hook {hook} would never run: {symbol} is always on", fix)
            if hook.value == "set" and not body.table("fields"):
                fix = Note("use the hook 'add', or give the component a field")
                self._diagnostics.error(hook.place, f"the hook {hook} would never run: {symbol} has no value", fix)
        if contents is None:
            return None
        for key in ("layout", "align"):
            if key in body and not contents["fields"]:
                self._diagnostics.error(body.places[key], f"{symbol} has no fields for '{key}' to arrange")
        return Component(
            **symbol.header,
            **contents,
            storage=body.choice("storage", "table" if contents["fields"] else "sparse"),
            layout=body.choice("layout", "struct"),
            toggle=body.flag("toggle"),
            requires=tuple(dict.fromkeys(each for direct in required for each in (*direct.requires, direct))),
            hooks=tuple(hook.value for hook, _ in body.table("hooks")),
        )

    def resource(self, symbol: Symbol) -> model.Resource | None:
        contents, optional = self._contents(symbol), symbol.body.flag("optional")
        if contents is None:
            return None
        if not contents["fields"] and not optional:
            fix = Note("give it 'fields', or 'optional: true' so that its presence says something")
            self._diagnostics.error(symbol.name.place, f"{symbol} holds nothing", fix)
        hooks = tuple(hook.value for hook, _ in symbol.body.table("hooks"))
        scope = self._states.under(symbol, "scope")
        shared = symbol.body.flag("shared")
        return model.Resource(**symbol.header, **contents, optional=optional, hooks=hooks, scope=scope, shared=shared)

    def event(self, symbol: Symbol) -> model.Event | None:
        body = symbol.body
        contents, backlog = self._contents(symbol), self._count(symbol, "max_backlog")
        if contents is None:
            return None
        if body.flag("async"):
            self._fields.refuse_growable(contents["fields"], f"async {symbol}")
        return model.Event(
            **symbol.header,
            **contents,
            visible=body.choice("visible", "next_schedule"),
            clear=body.choice("clear", "auto"),
            is_async=body.flag("async"),
            from_host=body.flag("from_host") or body.flag("async"),
            max_backlog=backlog or DEFAULT_BACKLOG,
        )

    def command(self, symbol: Symbol) -> model.Command | None:
        contents = self._contents(symbol)
        return model.Command(**symbol.header, **contents) if contents else None

    def prefab(self, symbol: Symbol) -> Prefab:
        """Overrides apply field by field: those of each base in turn, then its own."""
        bases = self._scope.find_all(symbol.body.texts("extends"), symbol.module, f"{symbol} extends", Prefab)
        places: dict[Component, Place] = {}
        stated: dict[Component, _Overrides] = {}
        for base in bases:
            for component, overrides in self._stated[base].items():
                stated.setdefault(component, {}).update(overrides)
            places.update((part.component, part.place) for part in base.parts)
        for name, entry in symbol.body.table("components"):
            found = self._scope.find(name, symbol.module, f"{symbol} holds", Component)
            if found:
                stated.setdefault(found, {})[name.place] = (cast(Node, entry.short), symbol.module)
                places[found] = name.place
        parts = {}
        for component, overrides in stated.items():
            value = component.default
            for node, module in overrides.values():
                value = self._values.record(node, component, value, module)
            parts[component] = PrefabPart(component, value, places[component])
        for component in stated:
            for required in component.requires:
                parts.setdefault(required, PrefabPart(required, required.default, places[component]))
        chosen: Literal["table", "sparse"] = symbol.body.choice("storage", "sparse")
        storage = chosen if "storage" in symbol.body else None
        prefab = Prefab(
            **symbol.header,
            parts=tuple(parts.values()),
            extends=tuple(bases),
            storage=storage,
            was=symbol.was,
            scope=self._states.scope(symbol, bases),
            children=read_children(symbol, tuple(bases), self._scope, self._values),
        )
        self._stated[prefab] = stated
        return prefab

    def pool(self, symbol: Symbol) -> model.Pool | None:
        prefab = self._scope.find_under(symbol, "prefab", "holds", Prefab)
        size = self._count(symbol, "size")
        if prefab and prefab.children:
            self._diagnostics.error(
                symbol.body.places["prefab"],
                f"{symbol} cannot hold '{prefab.name}', which has children: a pool keeps room for single entities",
                Note("its first child is here", prefab.children[0].place),
                Note("spawn it without a pool, or give each part a pool and attach the parts after acquiring them"),
            )
        return model.Pool(**symbol.header, prefab=prefab, size=size, was=symbol.was) if prefab and size else None

    def _count(self, symbol: Symbol, key: str) -> int | None:
        text = symbol.body.text(key)
        return self._numbers.integer(text, 1, _MAX_COUNT, f"'{key}'", symbol.module) if text else None

    def _contents(self, symbol: Symbol) -> _Contents | None:
        fields = self._fields.read(
            symbol.body,
            "fields",
            symbol.module,
            foreign=symbol.kind is model.Extern,
            single=symbol.kind is model.Resource,
        )
        text = symbol.body.text("align")
        align = self._numbers.integer(text, 1, MAX_ALIGN, "'align'", symbol.module) if text else None
        if text and align and align & (align - 1):
            self._diagnostics.error(text.place, f"an alignment is a power of two, and {text} is not")
        if fields is None:
            return None
        return _Contents(fields=fields, align=align and self._fields.measure(fields, align).align, was=symbol.was)

    def _check_type_name(self, symbol: Symbol) -> None:
        if symbol.name.value in TYPE_WORDS:
            self._diagnostics.error(symbol.name.place, f"{symbol.name} is already the name of a built-in type")


def _is_const(c_type: str) -> bool:
    return "*" not in c_type and not {"const", "void"}.isdisjoint(c_type.split())
