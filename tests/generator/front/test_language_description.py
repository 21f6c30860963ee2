"""The JSON Schema, the parser, the sample and the manual all follow the one description of the language."""

import json
import re

import jsonschema
import pytest
import yaml
from front_support import ROOT, SAMPLES, attempt, errors, write_files

from weft import shapes
from weft.json_schema import json_schema_text
from weft.language import SCHEMA

pytestmark = pytest.mark.usefixtures("in_tmp_path")

JSON_SCHEMA = json.loads(json_schema_text())
VALIDATOR = jsonschema.Draft7Validator(JSON_SCHEMA)
MANUAL = (ROOT / "docs" / "schema.md").read_text(encoding="utf-8")


def maps_in(shape, seen):
    while isinstance(shape, (shapes.ListOf, shapes.Table)):
        shape = shape.of
    if isinstance(shape, shapes.Keys) and shape not in seen:
        seen.append(shape)
        for key in shape.keys.values():
            maps_in(key.shape, seen)
    return seen


MAPS = maps_in(SCHEMA, [])
KEYS = {name for shape in MAPS for name in shape.keys}


def test_json_schema_is_well_formed_and_has_hover_text():
    jsonschema.Draft7Validator.check_schema(JSON_SCHEMA)
    assert len(JSON_SCHEMA["definitions"]) == len(MAPS) - 1
    assert "once per matching entity" in JSON_SCHEMA["definitions"]["system"]["properties"]["each"]["description"]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_json_schema_accepts_the_samples(sample):
    VALIDATOR.validate(yaml.safe_load(sample.read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    "text",
    [
        "componets: {}",
        "components: [A]",
        "components: {bad-name: }",
        "components: {A: {storage: dense}}",
        "components: {A: {toggle: 1}}",
        "components: {A: {hooks: [insert]}}",
        "components: {A: {fields: {x: }}}",
        "components: {A: {fields: {x: {default: 1}}}}",
        "components: {A: {fields: {x: {type: list, of: {size: 1}}}}}",
        "pools: {p: {size: 1}}",
        "queries: {q: {changed: [A]}}",
        "conditions: {c: {lookups: {write: A}}}",
        "systems: {s: {each: {read: [[A]]}}}",
        "systems: {s: {resources: [R]}}",
        "imports: [{stubs: here}]",
    ],
)
def test_json_schema_and_parser_refuse_the_same_shapes(text):
    assert not VALIDATOR.is_valid(yaml.safe_load(text))
    assert errors(text)


def test_sample_uses_every_key():
    """Regions rule out much of the language, so their keys have a sample of their own."""
    samples = (SAMPLES[0], ROOT / "tests/suites/compatibility/regions/schema.yaml")
    assert KEYS - set(re.findall(r"(\w+):", "".join(path.read_text(encoding="utf-8") for path in samples))) == set()


def test_manual_names_every_key():
    assert KEYS - set(re.findall(r"`(\w+)[`:]", MANUAL)) == set()


def test_manuals_examples_make_one_valid_schema():
    examples = re.findall(r"```yaml\n(.*?)```", MANUAL, re.S)
    write_files({f"schema/{number:02}.yaml": text for number, text in enumerate(examples)})
    write_files({"audio/schema.yaml": "project: audio", "net.yaml": "project: net"})
    schema, diagnostics = attempt("schema")
    assert schema, diagnostics.format()
    for text in examples:
        VALIDATOR.validate(yaml.safe_load(text))
