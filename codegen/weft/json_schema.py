"""The language as a JSON Schema (draft 7), which gives editors completion, hover text and a first check."""

from __future__ import annotations

import json
from typing import Any

from weft.language import SCHEMA
from weft.shapes import NAME_PATTERN, Choice, Flag, Keys, ListOf, Name, Phrase, Prose, Shape, Table, Value

Json = dict[str, Any]

_SCALARS = ["string", "number", "boolean"]


def json_schema() -> Json:
    definitions: Json = {}
    root = _keys(SCHEMA, definitions)
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Weft schema"}
    return {**header, **root, "type": "object", "definitions": definitions}


def json_schema_text() -> str:
    return json.dumps(json_schema(), indent=2) + "\n"


def _translate(shape: Shape, definitions: Json) -> Json:
    if isinstance(shape, Keys):
        name = shape.noun.replace("'", "").replace(" ", "-")
        if name not in definitions:
            definitions[name] = {}  # claimed first, since an item type holds an item type
            definitions[name] = _keys(shape, definitions)
        # Draft 7 ignores whatever stands beside a $ref, and that would be the hover text.
        return {"allOf": [{"$ref": f"#/definitions/{name}"}]}
    if isinstance(shape, ListOf):
        item = _translate(shape.of, definitions)
        return {"anyOf": [{"type": ["array", "null"], "items": item}, item]}
    if isinstance(shape, Table):
        key, value = _scalar(shape.key), _translate(shape.of, definitions)
        table: Json = {"type": ["object", "null"], "propertyNames": key, "additionalProperties": value}
        if isinstance(shape.key, Choice):
            table["properties"] = dict.fromkeys(shape.key.options, value)
        return {"anyOf": [table, {"type": "array", "items": {"anyOf": [key, table]}}, key]} if shape.listed else table
    return {} if isinstance(shape, Value) else _scalar(shape)


def _keys(shape: Keys, definitions: Json) -> Json:
    required = [name for name, key in shape.keys.items() if key.required]
    result: Json = {
        "type": "object" if required else ["object", "null"],
        "properties": {
            name: {"description": key.doc, **_translate(key.shape, definitions)} for name, key in shape.keys.items()
        },
        "additionalProperties": False,
    }
    if required:
        result["required"] = required
    return {"anyOf": [result, _scalar(shape.short)]} if shape.short else result


def _scalar(shape: Name | Phrase | Prose | Flag | Choice) -> Json:
    if isinstance(shape, Name):
        prefixes = rf"({NAME_PATTERN}\.)*" if shape.qualified else ""
        return {"type": "string", "pattern": f"^{prefixes}{NAME_PATTERN}$"}
    if isinstance(shape, Phrase):
        return {"type": _SCALARS, "examples": list(shape.examples)} if shape.examples else {"type": _SCALARS}
    if isinstance(shape, Choice):
        return {"enum": list(shape.options)}
    return {"type": "boolean" if isinstance(shape, Flag) else [*_SCALARS, "null"]}
