"""Finds the saved data that a change of schema can lose.

These are the rules of the runtime's loader (runtime/src/save/converter.c), applied to types in place of values. A loss
here has the kind and path that the loader reports for some save of the old schema, and the loader reports no others,
except for numbers that an enum does not name. One loss is found only here: the schemas show that the items of a plain
array with a count such as `Good.total` have changed their meaning, which a save does not.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal, TypeVar, Union

from weft import model
from weft.check.numbers import integer_range
from weft.diagnostics import Place
from weft.lower.names import member_names
from weft.model import Field, Schema, Type

Kind = Literal[
    "removed",
    "retyped",
    "out of range",
    "rounded",
    "cut",
    "no longer disabled",
    "matched by position",
    "not added",
    "dead link",
]
_Saved = Union[model.Record, model.Prefab, model.Pool, model.System, model.State]
_Named = TypeVar("_Named", bound=Union[_Saved, Field, model.EnumValue])
_CountedBy = tuple[tuple[model.Array, model.Enum], ...]

_SIGNIFICAND_BITS = {4: 24, 8: 53}


@dataclass(frozen=True)
class Loss:
    kind: Kind
    reason: str
    path: str = ""  # in the old schema's names
    place: Place | None = None  # in the new schema if the thing is still there, else in the old

    def under(self, step: str, place: Place | None = None) -> Loss:
        return replace(self, path=step + self.path, place=self.place or place)


def find_losses(old: Schema, new: Schema) -> list[Loss]:
    """Returns the losses in the old schema's order."""
    names = {module.name for module in new.modules}

    def home(item: _Saved) -> str:
        return new.root.name if item.module is old.root and old.root.name not in names else item.module.name

    def step(suffix: str, item: _Saved) -> str:
        return (item.name if item.module is old.root else f"{item.module.name}.{item.name}") + suffix

    categories = [("", before, after) for before, after in zip(_saved(old), _saved(new))]
    new_locals = _systems_by_local(new)
    for (app, suffix), systems in _systems_by_local(old).items():
        heirs = [system for heir in _apps_that_load(app, new) for system in new_locals.get((heir, suffix), ())]
        categories.append((suffix, systems, heirs))
    losses: list[Loss] = []
    for suffix, before, after in categories:
        for module in dict.fromkeys(map(home, before)):
            ours = [item for item in before if home(item) == module]
            theirs = [item for item in after if item.module.name == module]
            losses += _match_by_name(ours, theirs, partial(step, suffix), _declaration)
    origins = _origins((*old.components, *old.prefabs), (*new.components, *new.prefabs), home)
    return [*losses, *_gained_members(new.prefabs, origins, partial(step, ""))]


def _origins(old: Sequence[_Saved], new: Sequence[_Saved], home: Callable[[_Saved], str]) -> dict[_Saved, _Saved]:
    """Maps each new declaration to the old one whose saved data it takes, if there is one."""
    known = {(type(item), home(item), item.name): item for item in old}
    origins: dict[_Saved, _Saved] = {}
    for item in new:
        keys = ((type(item), item.module.name, name) for name in (item.name, *item.was))
        if origin := next((known[key] for key in keys if key in known), None):
            origins[item] = origin
    return origins


def _gained_members(
    prefabs: Sequence[model.Prefab], origins: Mapping[_Saved, _Saved], step: Callable[[_Saved], str]
) -> Iterator[Loss]:
    """Finds the components that a prefab has gained and that the old schema had too, which an old save cannot show."""
    for prefab in prefabs:
        before = origins.get(prefab)
        if not isinstance(before, model.Prefab):
            continue
        members = {part.component for part in before.parts}
        # A new requirement of an old member reaches the entities by itself.
        given = {
            one for part in prefab.parts if origins.get(part.component) in members for one in part.component.requires
        }
        for part in prefab.parts:
            component = origins.get(part.component)
            if component and component not in members and part.component not in given:
                reason = "saved entities gain it, except in saves that Weft 1.0 wrote, which need a migration hook"
                yield Loss("not added", reason, f"{step(before)}.{step(component)}", part.place)


def _saved(schema: Schema) -> tuple[Sequence[_Saved], ...]:
    """A name is looked for only among its own category."""
    return schema.components, schema.prefabs, schema.pools, schema.resources, schema.events, schema.states


def _systems_by_local(schema: Schema) -> dict[tuple[str | None, str], list[model.System]]:
    """Maps a sub-app, or None, and the path of a local in a context to the systems that have one there.

    Each system comes with those fields as its `local`.
    """
    found: dict[tuple[str | None, str], list[model.System]] = {}
    for system in schema.systems:
        for path, fields in _locals(system):
            found.setdefault((system.app.name if system.app else None, path), []).append(replace(system, local=fields))
    return found


def _apps_that_load(app: str | None, new: Schema) -> list[str | None]:
    """A save goes to the app of its name. If a sub-app's name has gone, any sub-app takes its saves."""
    names: list[str | None] = [subapp.name for subapp in new.subapps]
    return [app] if app is None or app in names else names


def _locals(user: model.System | model.Param) -> Iterator[tuple[str, tuple[Field, ...]]]:
    if user.local:
        yield ".local", user.local
    if any(param.local for param in user.access.params()):
        member = member_names(user.access.use, user.module)
        for param in user.access.use:
            yield from ((f".{member[param]}{path}", fields) for path, fields in _locals(param))


def _by_any_name(items: Sequence[_Named]) -> dict[str, _Named]:
    return {name: item for item in items for name in (item.name, *item.was)}


def _match_by_name(
    old: Sequence[_Named],
    new: Sequence[_Named],
    step: Callable[[_Named], str],
    compare: Callable[[_Named, _Named], Iterator[Loss]],
) -> Iterator[Loss]:
    """Pairs old and new items by name. If several old ones match a new one, its own name wins, then `was` in order."""
    successors = _by_any_name(new)
    known = {item.name for item in old}
    added = [item.name for item in new if known.isdisjoint((item.name, *item.was))]
    for item in old:
        successor = successors.get(item.name)
        if successor is None:
            remedy = f"; if it became '{added[0]}', give that `was: {item.name}`" if len(added) == 1 else ""
            yield Loss("removed", f"the new schema has no place for it{remedy}", step(item), item.place)
        elif item.name != next(name for name in (successor.name, *successor.was) if name in known):
            yield Loss("removed", f"'{successor.name}' takes another's value", step(item), successor.place)
        else:
            yield from (loss.under(step(item), successor.place) for loss in compare(item, successor))


def _declaration(old: _Saved, new: _Saved) -> Iterator[Loss]:
    if isinstance(old, model.Component) and isinstance(new, model.Component) and old.toggle and not new.toggle:
        yield Loss("no longer disabled", "it has lost `toggle`")
    losses: Iterator[Loss] = iter(())
    if isinstance(old, model.Record) and isinstance(new, model.Record):
        losses = _fields(old.fields, new.fields)
    if isinstance(old, model.System) and isinstance(new, model.System):
        losses = _fields(old.local, new.local)
    if isinstance(old, model.State) and isinstance(new, model.State):
        losses = _enums(old, new)
    has_links = isinstance(new, (model.Component, model.Resource))
    yield from (loss for loss in losses if has_links or loss.kind != "dead link")


def _member(item: Field | model.EnumValue) -> str:
    return f".{item.name}"


def _fields(old: Sequence[Field], new: Sequence[Field]) -> Iterator[Loss]:
    return _match_by_name([field for field in old if not field.transient], new, _member, _field)


def _field(old: Field, new: Field) -> Iterator[Loss]:
    if new.transient:
        yield Loss("removed", "it has become transient")
    else:
        yield from _types(old.type, new.type, old.counted_by + new.counted_by)
        if new.on_death not in ("keep", old.on_death) and _holds_entities_alike(old.type, new.type):
            yield Loss("dead link", f"a load applies its new `on_death: {new.on_death}` to the dead handles in it")


def _holds_entities_alike(old: Type, new: Type) -> bool:
    while isinstance(old, (model.Array, model.List)) and isinstance(new, (model.Array, model.List)):
        old, new = old.of, new.of
    return old is new


def _category(kind: Type) -> str:
    """Values convert only within a category."""
    if isinstance(kind, model.Scalar):
        return "an entity" if kind.kind == "entity" else "a number"
    if isinstance(kind, model.Enum):
        return "flags" if kind.flags else "an enum"
    if isinstance(kind, model.Record):
        return "a struct"
    return "a string" if isinstance(kind, model.String) else "an array or list"


def _capacity(kind: model.Array | model.List | model.String) -> float:
    return kind.count if isinstance(kind, model.Array) else math.inf if kind.max is None else kind.max


@cache
def _types(old: Type, new: Type, counted_by: _CountedBy) -> tuple[Loss, ...]:
    if _category(old) != _category(new):
        return (Loss("retyped", f"{_category(old)} has become {_category(new)}"),)
    if isinstance(old, model.Scalar) and isinstance(new, model.Scalar):
        return tuple(Loss(kind, f"{old.name} has become {new.name}") for kind in _numbers(old, new))
    if isinstance(old, model.Enum) and isinstance(new, model.Enum):
        return tuple(_enums(old, new))
    if isinstance(old, model.Record) and isinstance(new, model.Record):
        return tuple(_fields(old.fields, new.fields))
    assert isinstance(old, (model.Array, model.List, model.String))
    assert isinstance(new, (model.Array, model.List, model.String))
    cut = (Loss("cut", f"there is room for only {_capacity(new)}"),) if _capacity(old) > _capacity(new) else ()
    if isinstance(old, model.String) or isinstance(new, model.String):
        return cut
    within = (loss.under("[]") for loss in _types(old.of, new.of, counted_by))
    old_index, new_index = _index(old), _index(new)
    if old_index and new_index:
        return (*_match_by_name(old_index.values, new_index.values, _item, _no_losses), *within)
    return (*cut, *_positions(old, new, dict(counted_by)), *within)


def _index(kind: model.Array | model.List) -> model.Enum | None:
    return kind.index if isinstance(kind, model.Array) else None


def _item(value: model.EnumValue) -> str:
    return f"[{value.name}]"


def _no_losses(_old: model.EnumValue, _new: model.EnumValue) -> Iterator[Loss]:
    return iter(())


def _positions(
    old: model.Array | model.List, new: model.Array | model.List, counted_by: Mapping[Type, model.Enum]
) -> Iterator[Loss]:
    """Finds whether items can change their meaning where one side, at least, has no names for them."""
    before, after = _index(old) or counted_by.get(old), _index(new) or counted_by.get(new)
    if before and after:
        successors = _by_any_name(after.values)
        for value in before.values:
            kept = 0 <= value.value < min(_capacity(old), _capacity(new))
            if kept and (value.name not in successors or successors[value.name].value != value.value):
                now = next(one.name for one in after.values if one.value == value.value)
                remedy = "index the array by its enum, and release that before the enum changes"
                yield Loss("matched by position", f"the item for '{value.name}' loads as '{now}'; {remedy}")
                return
    same_length = isinstance(old, model.Array) and old.count == _capacity(new)
    if (_index(old) or _index(new)) and isinstance(new, model.Array) and not same_length:
        yield Loss("matched by position", "only one of the schemas names the items, and their number differs")


def _range(kind: model.Scalar) -> tuple[int, int]:
    return (0, 1) if kind.kind == "bool" else integer_range(kind)


def _numbers(old: model.Scalar, new: model.Scalar) -> tuple[Kind, ...]:
    if old is new or (old.name, new.name) == ("f32", "f64"):
        return ()
    if old.kind == "float":
        return ("out of range", "rounded") if new.kind == "float" else ("out of range",)
    low, high = _range(old)
    if new.kind == "float":
        return ("rounded",) if high.bit_length() > _SIGNIFICAND_BITS[new.size] else ()
    least, most = _range(new)
    return () if least <= low and high <= most else ("out of range",)


def _enums(old: model.Enum, new: model.Enum) -> Iterator[Loss]:
    successors = _by_any_name(new.values)
    moved = [value.name for value in old.values if value.name in successors and successors[value.name].value == 0]
    if moved and all(value.value for value in old.values):
        yield Loss("out of range", f"an unset field holds 0, which now means '{moved[0]}'")
    yield from _match_by_name(old.values, new.values, _member, _no_losses)
