"""The bases of the classes that a package has for its schema's declarations, and the declarations by name."""

from __future__ import annotations

import enum
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, ClassVar, NoReturn, TypeVar

import numpy as np

from ._native import lib
from .decode import load
from .encode import store
from .errors import text_of, unknown
from .layout import Pointer, Rows, Type, type_of

_Enum = TypeVar("_Enum", bound=type[enum.Enum])
_Record = TypeVar("_Record", bound="Record")

_LISTS = {"query": "queries", "index": "indexes"}


@cache
def descriptors(kind: str) -> dict[str, Pointer]:
    """The C descriptors of one kind, by "module.name" and by name. Of two with one name, the importer's counts."""
    found = {}
    for module in (lib.SCHEMA.modules[i] for i in range(lib.SCHEMA.module_count)):
        for item in (getattr(module, _LISTS.get(kind, f"{kind}s"))[i] for i in range(getattr(module, f"{kind}_count"))):
            label = item if kind == "query" else getattr(item, "mark", item).label
            found[text_of(label.name)] = found[f"{text_of(module.name)}.{text_of(label.name)}"] = item
    return found


def descriptor(kind: str, name: str) -> Pointer:
    if not isinstance(name, str):
        raise TypeError(f"a {kind} is named by a string, not {name!r}")
    if name not in descriptors(kind):
        raise unknown(name, "a top-level query" if kind == "query" else f"the name of any {kind}", descriptors(kind))
    return descriptors(kind)[name]


class Record:
    """A value with fields, which cannot be changed. A field that is not given has its default.

    The `__slots__` of a subclass name its fields in order, with their docs. A field's name starts with a letter, so all
    else here starts with an underscore.
    """

    __slots__: Collection[str] = ()
    _kind: ClassVar[str]
    _by_name: ClassVar[dict[str, type[Any]]]  # the classes of this kind, by their own names and by their keys
    _by_descriptor: ClassVar[dict[Pointer, type[Any]]]
    _descriptor: ClassVar[Pointer]
    _type: ClassVar[Type | None]  # None for a tag
    _key: ClassVar[str]  # how the names of its columns start

    def __init_subclass__(cls, name: str = "", key: str = "") -> None:
        if not name:
            if Record in cls.__bases__:
                cls._by_name, cls._by_descriptor = {}, {}
            return
        cls._key = key
        cls._descriptor = descriptor(cls._kind, name)
        c_type = cls._descriptor if cls._kind == "type" else cls._descriptor.type
        cls._type = type_of(c_type) if c_type else None
        if cls._type:
            cls._type.python = cls
        cls._by_name[key] = cls._by_descriptor[cls._descriptor] = cls
        cls._by_name.setdefault(cls.__name__, cls)

    def __init__(self, /, *values: object, **named: object) -> None:
        name = type(self).__name__
        if len(values) > len(self.__slots__):
            raise TypeError(f"{name} has {len(self.__slots__)} fields, but {len(values)} values were given")
        given = dict(zip(self.__slots__, values))
        for attribute in named:
            if attribute not in self.__slots__:
                raise TypeError(str(unknown(attribute, f"a field of {name}", self.__slots__)))
            if attribute in given:
                raise TypeError(f"{name}.{attribute} was given twice")
        given.update(named)
        if self._type:
            rows = Rows.defaults(self._type, 1)
            for attribute, (key, field) in zip(self.__slots__, self._type.fields.items()):
                value = rows.array[key][0, ...]
                if attribute in given:
                    store(field.type, value, given[attribute], rows.kept, f"{name}.{attribute}")
                object.__setattr__(self, attribute, load(field.type, value))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        advice = "World.set_resource" if self._kind == "resource" else "World.write"
        raise AttributeError(f"this {type(self).__name__} is a copy that cannot be changed: {advice} changes a world")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(_same(getattr(self, a), getattr(other, a)) for a in self.__slots__)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self.__slots__)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, name) for name in self.__slots__)


def _same(left: Any, right: Any) -> bool:
    if isinstance(left, tuple):
        return len(left) == len(right) and all(map(_same, left, right))
    return np.array_equal(left, right) if isinstance(left, np.ndarray) else bool(left == right)


class Struct(Record):
    __slots__ = ()
    _kind = "type"


class Component(Record):
    __slots__ = ()
    _kind = "component"


class Resource(Record):
    __slots__ = ()
    _kind = "resource"


class Event(Record):
    __slots__ = ()
    _kind = "event"


class Command(Record):
    __slots__ = ()
    _kind = "command"


class Prefab(Record):
    __slots__ = ()
    _kind = "prefab"


def class_named(base: type[_Record], name: str) -> type[_Record]:
    if name not in base._by_name:
        raise unknown(name, f"the name of any {base._kind}", base._by_name)
    return base._by_name[name]


def class_of(base: type[_Record], given: object) -> type[_Record]:
    """The class of a declaration, from itself, one of its values or its name."""
    if isinstance(given, str):
        return class_named(base, given)
    found = given if isinstance(given, type) else type(given)
    if not issubclass(found, base) or found is base:
        raise TypeError(f"{given!r} is not one of this package's {base._kind}s")
    return found


STATES: dict[type[enum.Enum], Pointer] = {}


def declare_enum(name: str) -> Callable[[_Enum], _Enum]:
    """Ties a class to the schema's enum or state of this name."""

    def declare(cls: _Enum) -> _Enum:
        type_of(descriptor("type", name)).python = cls
        if name in descriptors("state"):
            STATES[cls] = descriptor("state", name)
        return cls

    return declare
