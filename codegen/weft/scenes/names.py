"""Finds what a name in a scene means, as runtime/src/types/resolve.c does, and suggests a name for a wrong one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar, Union

from weft import model
from weft.scenes.document import Node, SceneError

Declared = Union[model.Component, model.Resource, model.Prefab, model.Pool]
D = TypeVar("D", model.Component, model.Resource, model.Prefab, model.Pool)
M = TypeVar("M", bound=Union[model.Field, model.EnumValue])

_LONGEST_COMPARED = 100
_LONGEST_LIST = 127
# For each kind: what it is called, and where a scene names it.
_KINDS: dict[type, tuple[str, str]] = {
    model.Component: ("a component", 'an entity\'s "components"'),
    model.Resource: ("a resource", 'the scene\'s "resources"'),
    model.Prefab: ("a prefab", '"prefab"'),
    model.Pool: ("a pool", '"pool"'),
}


def _edit_distance(a: str, b: str) -> int:
    """Counts insertions, deletions, replacements and swaps of neighbours."""
    rows = [list(range(len(b) + 1))]
    for i, left in enumerate(a, 1):
        row = [i]
        for j, right in enumerate(b, 1):
            least = min(rows[-1][j], row[-1], rows[-1][j - 1])
            if i > 1 and j > 1 and left == b[j - 2] and a[i - 2] == right:
                least = min(least, rows[-2][j - 2])
            row.append(rows[-1][j - 1] if left == right else least + 1)
        rows.append(row)
    return rows[-1][-1]


def _nearest(typed: str, options: Iterable[str]) -> str | None:
    """The first of the nearest options, among those of which at most a third differs. A module does not count."""
    best, found = _LONGEST_COMPARED, None
    for option in options if len(typed) <= _LONGEST_COMPARED else ():
        name = option.rpartition(".")[2]
        if abs(len(name) - len(typed)) <= len(name) // 3:
            distance = _edit_distance(typed.lower(), name.lower())
            if distance <= len(name) // 3 and distance < best:
                best, found = distance, option
    return found


def not_one_of(place: Node, what: str, options: Sequence[str], listed: bool = True) -> SceneError:
    """`place` holds the wrong name."""
    typed = str(place.value)
    nearest, every = _nearest(typed, options), ", ".join(option.rpartition(".")[2] for option in options)
    hint = f"; the choices are {every}" if listed and 0 < len(every) <= _LONGEST_LIST else ""
    return place.error(f"'{typed[:60]}' is not {what}" + (f"; did you mean '{nearest}'?" if nearest else hint))


def find_member(members: Sequence[M], name: str) -> M | None:
    """A present name wins over a former one."""
    present = next((one for one in members if one.name == name), None)
    return present or next((one for one in members if name in one.was), None)


class Declarations:
    def __init__(self, schema: model.Schema) -> None:
        self._root = schema.root
        self._all: dict[type, Sequence[Declared]] = {
            model.Component: schema.components,
            model.Resource: schema.resources,
            model.Prefab: schema.prefabs,
            model.Pool: schema.pools,
        }
        self._by_name: dict[tuple[type, str], list[Declared]] = {}
        for kind, items in self._all.items():
            for item in items:
                for name in (item.name, *item.was):
                    self._by_name.setdefault((kind, name), []).append(item)

    def get(self, kind: type[D], name: str) -> D | None:
        """None for an unknown name, and for one that two modules have an equal claim to."""
        candidates = self._by_name.get((kind, name.rpartition(".")[2]), [])
        ranked = [(rank, item) for item in candidates if (rank := self._rank(item, name)) is not None]
        best = [item for rank, item in ranked if rank == min(other for other, _ in ranked)]
        return best[0] if len(best) == 1 and isinstance(best[0], kind) else None

    def _rank(self, item: Declared, name: str) -> tuple[bool, int] | None:
        """Present names come first, and then the named module, the project, its imports and the built-in modules."""
        prefix, dot, bare = name.rpartition(".")
        if dot and prefix.replace(".", "_") != item.module.name:
            return None
        distance = 0 if dot else 1 if item.module is self._root else 3 if item.module.name.startswith("weft_") else 2
        return bare != item.name, distance

    def find(self, kind: type[D], place: Node) -> D:
        name = str(place.value)
        found = self.get(kind, name)
        if found:
            return found
        noun = _KINDS[kind][0]
        for other, (other_noun, key) in _KINDS.items():
            if self.get(other, name):
                raise place.error(f"'{name}' is {other_noun}, not {noun}; it goes under {key}")
        options = [self._spell(item) for item in self._all[kind]]
        nearest = _nearest(name, options)
        if nearest and nearest.endswith(f".{name}"):
            raise place.error(f"several modules declare '{name}'; say which, as in '{nearest}'")
        raise not_one_of(place, f"{noun} of the schema", options)

    def check_prefab_or_pool(self, place: Node) -> None:
        if not (self.get(model.Prefab, str(place.value)) or self.get(model.Pool, str(place.value))):
            options = [self._spell(item) for kind in (model.Prefab, model.Pool) for item in self._all[kind]]
            raise not_one_of(place, "a prefab or a pool of the schema", options)

    def spellings(self, item: D) -> list[str]:
        """The names that mean a declaration, with its present ones first."""
        module = item.module.name
        prefixes = dict.fromkeys(("", f"{module}.", f"{module.replace('_', '.')}."))
        names = (prefix + name for name in (item.name, *item.was) for prefix in prefixes)
        return [name for name in names if self.get(type(item), name) is item]

    def _spell(self, item: Declared) -> str:
        return item.name if item.module is self._root else f"{item.module.name}.{item.name}"
