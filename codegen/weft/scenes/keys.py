"""The keys of a scene and of an entity, for the checker and for editors."""

from __future__ import annotations

from dataclasses import dataclass

from weft import model
from weft.scenes.document import Node, SceneError
from weft.scenes.names import Declarations, not_one_of

VERSION = 1
SCENE_ROOT_NAME = "weft.scenes"


@dataclass(frozen=True)
class Rule:
    types: tuple[str, ...]  # as JSON Schema calls them; null is always allowed
    wanted: str
    doc: str


def _text(doc: str, wanted: str = "a string") -> Rule:
    return Rule(("string",), wanted, doc)


def _flag(doc: str) -> Rule:
    return Rule(("boolean",), "true or false", doc)


SCENE_KEYS = {
    "weft_scene": Rule(("integer",), "the format's version, such as 1", "The version of the format."),
    "doc": _text("A comment."),
    "entities": Rule(("array",), "an array of entities", "The entities that a load creates."),
    "templates": Rule(("object",), 'an object like {"Ogre": {...}}', "Trees of entities, to be spawned by name."),
    "redefine": _flag("Lets this file's templates replace different ones that have the same names."),
    "$schema": _text("The JSON Schema for editors. The loader ignores it."),
    "resources": Rule(
        ("object",), 'an object like {"Score": {...}}', "Resources to set. null removes an optional one."
    ),
}
ENTITY_KEYS = {
    "name": _text("A name that is unique in the file."),
    "local_name": _text("A name that is unique among its siblings. That of an inherited child overrides the child."),
    "id": Rule(("integer",), "a whole number", "A number by which other entities refer to it."),
    "doc": _text("A comment."),
    "prefab": _text("The prefab that it starts from.", "a prefab's name"),
    "pool": _text("The pool that it is acquired from.", "a pool's name"),
    "parent": Rule(("string", "integer"), "an entity's name or id", "The name or id of its parent in this file."),
    "active": _flag("false makes it inactive."),
    "components": Rule(("object",), 'an object like {"Position": {...}}', "Its values. null leaves a component out."),
    "disabled": Rule(("array",), "an array of component names", "Its toggled components that start disabled."),
    "children": Rule(("array",), "an array of entities", "Its children, after those that it inherits."),
    "template": _text("The template that it starts from.", "a template's name"),
    "inherit_children": _flag("false leaves out the children of its prefab or template."),
}
# What no entity of a template may have, and what its root may not have, each with a remedy.
NOT_IN_TEMPLATES = {
    "name": 'a template\'s key is its name, and its children take a "local_name"',
    "pool": 'use "prefab"',
    "parent": 'nest the entity under "children"',
}
NOT_IN_TEMPLATE_ROOTS = {**NOT_IN_TEMPLATES, "local_name": "a template's key is its name"}

_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean"}


def check_keys(node: Node, rules: dict[str, Rule], owner: str, names: Declarations) -> list[SceneError]:
    """Takes each key that is wrong out of the node, so that the rest can be checked."""
    assert isinstance(node.value, dict)
    errors = []
    for member in node.members:
        rule = rules.get(member.name)
        kind = "integer" if member.whole is not None else _TYPES.get(type(member.value))
        if rule and (member.value is None or kind in rule.types):
            continue
        if rule:
            errors.append(member.type_error(member.name, rule.wanted))
        elif names.get(model.Component, member.name):
            errors.append(member.key_error(f"'{member.name}' is a component; it goes under an entity's \"components\""))
        else:
            errors.append(not_one_of(member.key or member, f"a key of {owner}", list(rules)))
        del node.value[member.name]
    return errors
