"""Builds the children of a prefab."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from weft.check.scope import Scope, Symbol
from weft.check.values import Values
from weft.diagnostics import Note
from weft.load.nodes import Node, Text
from weft.model import Component, Prefab, PrefabChild
from weft.parse import Block

MAX_DESCENDANTS = 4096


def read_children(symbol: Symbol, bases: tuple[Prefab, ...], scope: Scope, values: Values) -> tuple[PrefabChild, ...]:
    """A child with the name of an inherited one takes its place, and without `prefab` it starts from its values."""
    children = {child.name: child for base in bases for child in base.children}
    for name, body in symbol.body.table("children"):
        child = _start(symbol, name, body, children.get(name.value), scope)
        if child:
            children[name.value] = _override(symbol, child, body, scope, values)
    count = sum(1 + child.prefab.descendant_count for child in children.values())
    if count > MAX_DESCENDANTS:
        text = f"{symbol} has {count} descendants, and a prefab may have {MAX_DESCENDANTS}"
        scope.diagnostics.error(symbol.name.place, text, Note("spawn the others from a system or a scene"))
        return ()
    return tuple(children.values())


def _start(symbol: Symbol, name: Text, body: Block, inherited: PrefabChild | None, scope: Scope) -> PrefabChild | None:
    stated = body.text_or_short("prefab")
    if stated:
        prefab = scope.find(stated, symbol.module, f"{symbol} has the child", Prefab)
        return PrefabChild(name.value, name.place, prefab, prefab.parts) if prefab else None
    if not inherited:
        fix = Note(f"write '{name.value}: SomePrefab', or give it a 'prefab'")
        scope.diagnostics.error(name.place, f"the child {name} has no prefab, and {symbol} inherits no such child", fix)
    return inherited


def _override(symbol: Symbol, child: PrefabChild, body: Block, scope: Scope, values: Values) -> PrefabChild:
    parts = {part.component: part for part in child.parts}
    for name, entry in body.table("components"):
        found = scope.find(name, symbol.module, f"the child '{child.name}' of {symbol} overrides", Component)
        if found and found not in parts:
            fix = Note(f"declare a prefab that extends '{child.prefab.name}' and adds it", child.prefab.place)
            scope.diagnostics.error(name.place, f"the prefab '{child.prefab.name}' has no {name} to override", fix)
        elif found:
            value = values.record(cast(Node, entry.short), found, parts[found].value, symbol.module)
            parts[found] = replace(parts[found], value=value)
    return replace(child, parts=tuple(parts.values())) if body.table("components") else child
