"""Checks a set of scene files as if one world loaded them all, each after those whose templates it uses."""

from __future__ import annotations

import codecs
import contextlib
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from weft import __version__, model
from weft.diagnostics import Diagnostics, Note, Place
from weft.scenes.document import Node, SceneError, read_document
from weft.scenes.entities import check_entities, check_resources
from weft.scenes.keys import SCENE_KEYS, SCENE_ROOT_NAME, VERSION, check_keys
from weft.scenes.names import Declarations
from weft.scenes.outline import Context, Entity, Outline
from weft.scenes.values import map_references

_MAX_WAITING = 64
_BLANK = b" \t\r\n" + codecs.BOM_UTF8 + codecs.BOM_UTF16


def scenes_at(path: Path) -> list[Path]:
    """The scene files that an argument stands for. There are none if it can be part of a schema, as JSON can too."""
    with contextlib.suppress(OSError):  # the reader of schemas reports it
        if path.is_dir() and not any(file.suffix.lower() in (".yaml", ".yml") for file in path.iterdir()):
            return [file for file in sorted(path.rglob("*")) if _is_json(file) and not file.stem.endswith(".schema")]
        if _is_json(path) and _is_meant_as_scene(path.read_bytes()):
            return [path]
    return []


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json" and path.is_file()


def _is_meant_as_scene(content: bytes) -> bool:
    """A scene may be broken, empty or without its version, and must then be refused as the loader would refuse it."""
    letters = content.replace(b"\0", b"")
    if b"weft_scene" in letters or not letters.strip(_BLANK):
        return True
    try:
        root = json.loads(content)
    except (ValueError, RecursionError):
        return False
    return isinstance(root, dict) and ("entities" in root or "templates" in root)


def check_scenes(schema: model.Schema, paths: Iterable[Path], diagnostics: Diagnostics) -> None:
    names = Declarations(schema)
    files = {os.path.realpath(path): path for path in paths}
    roots = [root for file in files.values() if (root := _open(file, names, diagnostics))]
    known = frozenset(name for root in roots for name in _strings(_listed(root, "entities"), "name"))
    defined = frozenset(name for root in roots for name in _defined(root))
    templates: dict[str, Entity] = {}
    for root in _in_order_of_use(roots):
        suggested = list(dict.fromkeys((*_defined(root), *templates)))
        context = Context(names, diagnostics, templates, suggested, known, defined)
        with context.going_on():
            _Definer(context, root).define_all()
            _check_scene(context, root)


def _open(path: Path, names: Declarations, diagnostics: Diagnostics) -> Node | None:
    """The version comes first, since a later one may have other keys."""
    try:
        root = read_document(path, diagnostics)
        version = root.get("weft_scene")
        if not version:
            raise root.error(f'this is not a scene, which is an object with the key "weft_scene": {VERSION}')
        if version.whole is not None and not 1 <= version.whole <= VERSION:
            text = f"the scene has format version {version.whole}, but Weft {__version__} reads only {VERSION}"
            raise version.error(text)
    except SceneError as error:
        diagnostics.error(error.place, error.text)
        return None
    except OSError as error:
        diagnostics.error(Place(str(path)), f"cannot read the scene: {error.strerror}")
        return None
    for wrong in check_keys(root, SCENE_KEYS, "a scene", names):
        diagnostics.error(wrong.place, wrong.text)
    return root


def _listed(node: Node, key: str) -> list[Node]:
    found = node.get(key)
    return found.items if found else []


def _defined(root: Node) -> dict[str, Node]:
    found = root.get("templates")
    return {member.name: member for member in found.members} if found else {}


def _stated(entities: Iterable[Node], key: str) -> Iterator[Node]:
    """The strings under one key of some entities and of their descendants."""
    for entity in entities:
        if (found := entity.get(key)) and isinstance(found.value, str):
            yield found
        yield from _stated(_listed(entity, "children"), key)


def _strings(entities: Iterable[Node], key: str) -> set[str]:
    return {str(found.value) for found in _stated(entities, key)}


def _redefines(root: Node) -> bool:
    return (stated := root.get("redefine")) is not None and stated.value is True


def _in_order_of_use(roots: list[Node]) -> Iterator[Node]:
    """Takes the first file whose templates are all known, or else the first of all. Those that redefine come last."""
    needs = {
        root: _strings((*_listed(root, "entities"), *_defined(root).values()), "template") - _defined(root).keys()
        for root in sorted(roots, key=_redefines)
    }
    unknown = {name for root in roots for name in _defined(root)}
    while needs:
        root = next((one for one, used in needs.items() if used.isdisjoint(unknown)), next(iter(needs)))
        del needs[root]
        unknown -= _defined(root).keys()
        yield root


def _check_scene(context: Context, root: Node) -> None:
    outline = Outline(context, in_template=False)
    for source in _listed(root, "entities"):
        outline.add(source)
    check_entities(outline)
    if resources := root.get("resources"):
        check_resources(outline, resources)


class _Definer:
    """Defines one file's templates, each after those that it uses, as runtime/scene/templates.c does."""

    def __init__(self, context: Context, root: Node) -> None:
        self._context = context
        self._pending = _defined(root)
        self._redefine = _redefines(root)

    def define_all(self) -> None:
        while self._pending:
            self._define(next(iter(self._pending)), [])

    def _define(self, name: str, waiting: list[str]) -> None:
        source, context = self._pending.pop(name), self._context
        errors = context.diagnostics.error_count
        former = context.templates.get(name)
        origin = source.get("template")
        is_patch = self._redefine and former is not None and origin is not None and origin.value == name
        if not is_patch:
            context.templates[name] = Entity(source, is_doubtful=True)
        if name in ("", SCENE_ROOT_NAME):
            context.report(source.key_error(f'a template cannot be named "{name}"; choose another name'))
        if not isinstance(source.value, dict):
            context.report(source.type_error(name, 'an object like {"prefab": ...}'))
            return
        self._define_used(_listed(source, "children") if is_patch else [source], [*waiting, name])
        outline = Outline(context, in_template=True)
        outline.add(source)
        check_entities(outline)
        root = context.templates[name] = outline.entities[0]
        sound = context.diagnostics.error_count == errors
        if former and former.source and sound and not self._redefine and _contents(former) != _contents(root):
            remedy = 'rename one of the two, or give this file "redefine": true'
            text = f"the template '{name[:60]}' is already defined, and differently; {remedy}"
            first = Note("the other is here", (former.source.key or former.source).place)
            context.diagnostics.error((source.key or source).place, text, first)

    def _define_used(self, entities: list[Node], waiting: list[str]) -> None:
        for use in _stated(entities, "template"):
            name = str(use.value)
            if name in waiting:
                chain = " -> ".join((*waiting[waiting.index(name) :], name))
                self._context.report(use.error(f"the template '{name[:60]}' would contain itself: {chain[:200]}"))
            elif name in self._pending and len(waiting) == _MAX_WAITING:
                raise use.error(
                    f"more than {_MAX_WAITING} templates each use a later one; move '{name[:60]}' up in the file"
                )
            elif name in self._pending:
                self._define(name, waiting)


def _descendants(entity: Entity) -> Iterator[Entity]:
    yield entity
    for child in entity.children:
        yield from _descendants(child)


def _contents(root: Entity) -> list[object]:
    """All that makes two templates equal. Values are compared as text, so that 0.0 differs from -0.0."""
    numbers = {entity: number for number, entity in enumerate(_descendants(root), 1)}
    return [
        (
            (one.local_name, one.prefab, one.active, one.disabled, len(one.children)),
            {kind: repr(map_references(kind, value, numbers.get)) for kind, value in one.values.items()},
        )
        for one in numbers
    ]
