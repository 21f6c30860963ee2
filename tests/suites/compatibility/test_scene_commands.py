"""Checking scenes, and their JSON Schema, added after release 1.0."""

import json

SCHEMA = "{project: game, components: {Health: {fields: {points: i32}}}, queries: {all: {read: Health}}}"


def test_check_takes_scenes_beside_the_schema(project):
    project.write("schema.yaml", SCHEMA)
    project.write("levels/good.json", '{"weft_scene": 1, "templates": {"Ogre": {"components": {"Health": {}}}}}')
    project.write("bad.json", '{"weft_scene": 1, "entities": [{"template": "Orc"}]}')
    assert project.call_weft("check", "schema.yaml", "levels").stderr == ""
    refused = project.call_weft("check", "schema.yaml", "levels", "bad.json", ok=False)
    assert (refused.returncode, refused.stderr[:22]) == (1, "bad.json:1:45: error: ")


def test_json_schema_describes_the_scenes_of_a_schema(project):
    project.write("schema.yaml", SCHEMA)
    described = json.loads(project.call_weft("json-schema", "schema.yaml").stdout)
    assert described["required"] == ["weft_scene"]
    assert '"points"' in json.dumps(described)
