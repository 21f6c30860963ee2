"""A game's scene files as a JSON Schema (draft 7), which gives editors completion, hover text and a first check.

It covers keys, names, types and ranges. What depends on the rest of a file, or on other files, is left to `weft check`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from weft import model
from weft.check.numbers import integer_range
from weft.scenes.keys import ENTITY_KEYS, NOT_IN_TEMPLATE_ROOTS, NOT_IN_TEMPLATES, SCENE_KEYS, VERSION, Rule
from weft.scenes.names import Declarations, M, find_member
from weft.scenes.values import F32_LIMIT, INTEGER_PATTERN, NON_FINITE_PATTERN, Kind

Json = dict[str, Any]


def scene_json_schema(schema: model.Schema) -> Json:
    return _Translator(schema).scene()


def _reference(name: str) -> Json:
    """Draft 7 ignores whatever stands beside a $ref, and that would be the hover text."""
    return {"allOf": [{"$ref": f"#/definitions/{name}"}]}


def _described(doc: str, described: Json) -> Json:
    return {"description": doc.strip(), **described} if doc.strip() else described


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _or_null(described: Json) -> Json:
    return {"anyOf": [described, {"type": "null"}]}


def _offered(name: str, usual: str, described: Json) -> Json:
    """A former or a longer name is valid, but editors do not offer it."""
    return described if name == usual else {**described, "doNotSuggest": True}


def _by_member(members: tuple[M, ...], described: Iterable[Json]) -> Json:
    meant = {name: find_member(members, name) for one in members for name in (one.name, *one.was)}
    values = dict(zip(members, described))
    return {name: _offered(name, one.name, _described(one.doc, values[one])) for name, one in meant.items() if one}


def _choice(options: Json) -> list[Json]:
    return [{"const": name, **described} for name, described in options.items()]


def _keys(rules: Mapping[str, Rule], details: Json, refused: Iterable[str] = ()) -> Json:
    allowed = {
        key: {"description": rule.doc, "type": [*rule.types, "null"], **details.get(key, {})}
        for key, rule in rules.items()
    }
    return _object({**allowed, **{key: {"type": "null", "doNotSuggest": True} for key in refused}})


def _integer(kind: model.Scalar) -> list[Json]:
    low, high = integer_range(kind)
    return [{"type": "integer", "minimum": low, "maximum": high}, {"type": "string", "pattern": f"^{INTEGER_PATTERN}$"}]


def _scalar(kind: model.Scalar) -> Json:
    if kind.kind == "bool":
        return {"type": "boolean"}
    if kind.kind == "entity":
        return {"type": ["string", "integer", "null"]}
    if kind.kind != "float":
        return {"anyOf": _integer(kind)}
    bounds = {"exclusiveMinimum": -F32_LIMIT, "exclusiveMaximum": F32_LIMIT} if kind.size == 4 else {}
    return {"anyOf": [{"type": "number", **bounds}, {"type": "string", "pattern": f"^{NON_FINITE_PATTERN}$"}]}


def _enum(kind: model.Enum) -> Json:
    one = [*_choice(_by_member(kind.values, [{}] * len(kind.values))), *_integer(kind.type)]
    return {"anyOf": [{"type": "array", "items": {"anyOf": one}}, *one] if kind.flags else one}


class _Translator:
    def __init__(self, schema: model.Schema) -> None:
        self._schema = schema
        self._names = Declarations(schema)
        self._definitions: Json = {}

    def scene(self) -> Json:
        schema = self._schema
        resources = {one: _or_null(self._type(one)) if one.optional else self._type(one) for one in schema.resources}
        self._definitions["components"] = _object(
            self._by_name({c: _or_null(self._type(c)) for c in schema.components})
        )
        self._definitions["entity"] = self._entity("entity", ())
        self._definitions["template"] = self._entity("template-child", NOT_IN_TEMPLATE_ROOTS)
        self._definitions["template-child"] = self._entity("template-child", NOT_IN_TEMPLATES)
        details = {
            "weft_scene": {"const": VERSION},
            "entities": {"items": _reference("entity")},
            "templates": {"additionalProperties": _reference("template")},
            "resources": {"properties": self._by_name(resources), "additionalProperties": False},
        }
        header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"A scene of {schema.root.name}"}
        return {**header, **_keys(SCENE_KEYS, details), "required": ["weft_scene"], "definitions": self._definitions}

    def _entity(self, child: str, refused: Iterable[str]) -> Json:
        schema = self._schema
        toggled = self._one_of(one for one in schema.components if one.toggle)
        details = {
            "local_name": {"pattern": "^[^/]+$"},
            "prefab": {"anyOf": [*self._one_of(schema.prefabs), {"type": "null"}]},
            "pool": {"anyOf": [*self._one_of(schema.pools), {"type": "null"}]},
            "components": _or_null(_reference("components")),
            "disabled": {"items": {"anyOf": toggled} if toggled else False},
            "children": {"items": _reference(child)},
        }
        return _keys(ENTITY_KEYS, details, refused)

    def _by_name(self, described: Mapping[Any, Json]) -> Json:
        spelt = {item: self._names.spellings(item) for item in described}
        return {
            name: _offered(name, names[0], _described(item.doc, described[item]))
            for item, names in spelt.items()
            for name in names
        }

    def _one_of(self, items: Iterable[model.Declaration]) -> list[Json]:
        return _choice(self._by_name({item: {} for item in items}))

    def _type(self, kind: Kind) -> Json:
        if isinstance(kind, model.Scalar):
            return _scalar(kind)
        if isinstance(kind, model.String):
            return {"type": "string", **({} if kind.max is None else {"maxLength": kind.max})}
        if isinstance(kind, (model.Array, model.List)):
            return self._sequence(kind)
        name = f"{type(kind).__name__.lower()}.{kind.module.name}.{kind.name}"
        if name not in self._definitions:
            self._definitions[name] = _enum(kind) if isinstance(kind, model.Enum) else self._record(kind)
        return _reference(name)

    def _record(self, kind: model.Record) -> Json:
        if isinstance(kind, model.Extern) and not kind.fields:
            return {"not": {}}
        return _object(_by_member(kind.fields, [self._type(field.type) for field in kind.fields]))

    def _sequence(self, kind: model.Array | model.List) -> Json:
        item = self._type(kind.of)
        most = kind.count if isinstance(kind, model.Array) else kind.max
        listed: Json = {"type": "array", "items": item, **({} if most is None else {"maxItems": most})}
        if isinstance(kind, model.Array) and kind.index:
            return {
                "anyOf": [_object(_by_member(kind.index.values, [item] * kind.count)), {**listed, "minItems": most}]
            }
        return listed
