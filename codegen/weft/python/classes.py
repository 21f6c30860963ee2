"""Gives a schema's declarations their Python names, types and docstrings, as views for the package's templates."""

from __future__ import annotations

import keyword
import math
import re
import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from weft import model
from weft.diagnostics import Diagnostics, Note
from weft.lower import names, tables
from weft.model import Declaration, Schema, Type

# What every package exports. A declaration with one of these names gives way.
EXPORTS = (
    *("BadFileError", "BadValueError", "DesyncError", "EndlessHooksError", "Entity", "Error", "FileError", "Group"),
    *("LossWarning", "MistakeError", "NoMemoryError", "NotFoundError", "ParentCycleError", "Snapshot"),
    *("StaleEntityError", "Table", "World"),
)
# The stub uses these words in its annotations, and `gym` is a module of the package.
_STUB_WORDS = ("bool", "float", "int", "str", "tuple", "gym")
_ENUM_ATTRIBUTES = ("mro", "name", "value")
_DOC_WIDTH = 100
_BASES: dict[type, str] = {model.Extern: "Struct"}
_PYTHON_NUMBERS = {"bool": "bool", "signed": "int", "unsigned": "int", "float": "float", "entity": "Entity"}
_NUMPY_NUMBERS = {"signed": "int", "unsigned": "uint", "float": "float", "entity": "uint"}


@dataclass(frozen=True)
class Member:
    """A constant, an enum's value or a field. Each `doc` in these views is a whole docstring, or ""."""

    name: str
    doc: str
    type: str = ""
    value: str = ""
    accepts: str = ""  # the type of a field's argument


@dataclass(frozen=True)
class Class:
    name: str
    base: str
    label: str  # a string literal: the name by which the runtime knows it
    key: str  # another: how the names of its columns start
    doc: str
    members: tuple[Member, ...]


@dataclass(frozen=True)
class Package:
    doc: str
    exports: tuple[str, ...]
    public: tuple[str, ...]
    constants: tuple[Member, ...]
    enums: tuple[Class, ...]
    records: tuple[Class, ...]
    queries: tuple[Member, ...]


def describe(schema: Schema, diagnostics: Diagnostics) -> Package:
    externs = [extern for extern in schema.externs if extern.fields]
    records: list[model.Record | model.Prefab] = [*externs, *schema.structs, *schema.components, *schema.resources]
    records += [*schema.events, *schema.commands, *schema.prefabs]
    enums = [*schema.enums, *schema.states]
    spelt = _class_names([*records, *enums, *schema.constants], schema.root, diagnostics)
    keys = _column_keys(schema.components, schema.root) | _column_keys(schema.resources, schema.root)
    by_name = {query.name: query for query in schema.queries}
    return Package(
        doc=docstring(schema.root.doc or f"The project '{schema.root.name}', built by Weft.", 0),
        exports=EXPORTS,
        public=tuple(sorted((*EXPORTS, *spelt.values()))),
        constants=tuple(_constant(item, spelt[item]) for item in schema.constants),
        enums=tuple(_enum(item, spelt[item]) for item in enums),
        records=tuple(_record(item, spelt, keys.get(item, spelt[item])) for item in records),
        queries=tuple(Member(name, docstring(_query_doc(query, keys), 8)) for name, query in by_name.items()),
    )


def docstring(text: str, indent: int) -> str:
    """Spells any text as a docstring whose later lines have this indent."""
    if not text.strip():
        return ""
    escaped = "".join(c if c == "\n" or (c.isprintable() and c != "\\") else ascii(c)[1:-1] for c in text.strip())
    if '""' in escaped or escaped.endswith('"'):
        escaped = escaped.replace('"', '\\"')
    first, *rest = escaped.split("\n")
    margin = " " * indent
    lines = [first, *(margin + line if line else "" for line in rest), *([margin] if rest else [])]
    return '"""' + "\n".join(lines) + '"""'


# ---- Names ----


def _distinct(wanted: Sequence[str], reserved: Collection[str] = ()) -> list[str]:
    """A name that Python cannot have, or that an earlier item took, gains underscores."""
    given: list[str] = []
    taken, others = set(reserved), set(wanted)
    for plain in wanted:
        name = plain
        while keyword.iskeyword(name) or name in taken or (name != plain and name in others):
            name += "_"
        given.append(name)
        taken.add(name)
    return given


def _prefixed_where_shared(items: Sequence[Declaration], plain: Sequence[str], root: model.Module) -> list[str]:
    """As in C, where two modules use one name, those from imports gain their prefix."""
    uses = Counter(name for name, _ in {(name, item.module) for name, item in zip(plain, items)})
    return [
        names.prefixed(item.module, name) if uses[name] > 1 and item.module is not root else name
        for name, item in zip(plain, items)
    ]


def _class_names(items: Sequence[Declaration], root: model.Module, diagnostics: Diagnostics) -> dict[Declaration, str]:
    wanted = _prefixed_where_shared(items, [item.name for item in items], root)
    given = _distinct(wanted, (*EXPORTS, *_STUB_WORDS))
    for item, plain, name in zip(items, wanted, given):
        if name != plain and not item.module.builtin:
            text = f"in Python, {names.owner(item).title} is called '{name}'"
            diagnostics.warning(item.place, text, Note(f"'{plain}' is a keyword, or the package has that name already"))
    return dict(zip(items, given))


def _column_keys(items: Sequence[Declaration], root: model.Module) -> dict[Declaration, str]:
    wanted = _prefixed_where_shared(items, [model.snake_case(item.name) for item in items], root)
    has_columns = any(isinstance(item, model.Component) for item in items)
    return dict(zip(items, _distinct(wanted, ("entity", "world") if has_columns else ())))


def _label(item: Declaration) -> str:
    return f'"{item.module.name}.{item.name}"'


# ---- Declarations ----


def _constant(item: model.Constant, name: str) -> Member:
    value = repr(item.value) if math.isfinite(item.value) else f'float("{item.value}")'
    return Member(name, docstring(item.doc, 0), _PYTHON_NUMBERS[item.type.kind], value)


def _enum(item: model.Enum, name: str) -> Class:
    spelt = _distinct([one.name for one in item.values], _ENUM_ATTRIBUTES)
    members = tuple(Member(word, docstring(one.doc, 4), value=str(one.value)) for word, one in zip(spelt, item.values))
    return Class(name, "IntFlag" if item.flags else "IntEnum", _label(item), "", docstring(item.doc, 4), members)


def _record(item: model.Record | model.Prefab, spelt: dict[Declaration, str], key: str) -> Class:
    parts: list[tuple[str, str, str, str]] = []
    if isinstance(item, model.Prefab):
        for part, member in tables.prefab_members(item).items():
            parts.append((member, part.doc, spelt[part], f"{spelt[part]} | _Fields"))
    else:
        for field in _visible(item.fields):
            parts.append((field.name, field.doc, _held(field.type, spelt), _accepted(field.type, spelt)))
    attributes = _distinct([part[0] for part in parts], ("self",))
    # In a class, a field hides a type of its name from the annotations.
    hidden = set(attributes)
    members = tuple(
        Member(name, docstring(doc, 4), _unless_hidden(held, hidden), accepts=_unless_hidden(accepted, hidden))
        for name, (_, doc, held, accepted) in zip(attributes, parts)
    )
    base = _BASES.get(type(item), type(item).__name__)
    return Class(spelt[item], base, _label(item), f'"{key}"', docstring(item.doc, 4), members)


def _visible(fields: Iterable[model.Field]) -> list[model.Field]:
    """Python never sees an opaque extern."""
    held = ((field, model.innermost(field.type)) for field in fields)
    return [field for field, kind in held if not isinstance(kind, model.Extern) or kind.fields]


def _query_doc(query: model.Query, keys: dict[Declaration, str]) -> str:
    columns = ["entity"]
    for component in query.fetched:
        columns += [keys[component]] if component in query.optional + query.optional_write else []
        columns += [f"{keys[component]}.{field.name}" for field in _visible(component.fields)]
    listing = textwrap.fill(f"It has columns for {', '.join(columns)}.", _DOC_WIDTH)
    return f"{query.doc.strip()}\n\n{listing}"


# ---- Types ----


def _held(kind: Type, spelt: dict[Declaration, str]) -> str:
    """The type of a field's value."""
    if isinstance(kind, model.Scalar):
        return _PYTHON_NUMBERS[kind.kind]
    if isinstance(kind, model.String):
        return "str"
    if isinstance(kind, Declaration):
        return spelt[kind]
    number = _number_in(kind)
    if number is None:
        return f"tuple[{_held(kind.of, spelt)}, ...]"
    return f"_NDArray[_np.{'bool_' if number.kind == 'bool' else _NUMPY_NUMBERS[number.kind] + str(8 * number.size)}]"


def _number_in(kind: model.Array | model.List) -> model.Scalar | None:
    """The type of its items, if an array or a list is one NumPy array."""
    item = kind.of
    while isinstance(item, model.Array):
        item = item.of
    return item.type if isinstance(item, model.Enum) else item if isinstance(item, model.Scalar) else None


def _accepted(kind: Type, spelt: dict[Declaration, str]) -> str:
    """The type of what may be given for a field."""
    if isinstance(kind, model.Scalar):
        numbers = {"bool": "bool | _np.bool_", "float": "_Real", "entity": "_Whole | None"}
        return numbers.get(kind.kind, "_Whole")
    if isinstance(kind, model.String):
        return "str"
    if isinstance(kind, Declaration):
        return f"{spelt[kind]} | {'str' if isinstance(kind, model.Enum) else '_Fields'}"
    return "_Items"


def _unless_hidden(annotation: str, hidden: set[str]) -> str:
    return "_Any" if hidden.intersection(re.findall(r"(?<![.\w])\w+", annotation)) else annotation
