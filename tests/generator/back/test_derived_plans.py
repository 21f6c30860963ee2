"""Which queries for derived prefabs the planner takes to be disjoint."""

import json

import pytest

SCHEMA = """
    project: game
    components: {Health: {fields: {points: i32}}}
    prefabs: {Monster: {components: [Health]}, Boss: {extends: Monster}}
    systems:
      first: {each: {write: Health, %s}}
      second: {each: {write: Health, %s}}
"""


@pytest.mark.parametrize(
    ("first", "second", "conflict"),
    [
        ("with: Monster", "without: Monster", False),
        ("with: Monster, prefabs: derived", "without: Monster", True),
        ("with: Monster, prefabs: derived", "without: Monster, prefabs: derived", False),
        ("with: Boss", "without: Monster, prefabs: derived", False),
        ("with: Monster, prefabs: derived", "without: Boss, prefabs: derived", True),
    ],
)
def test_queries_conflict_if_one_entity_can_match_both(project, first, second, conflict):
    project.write("schema.yaml", SCHEMA % (first, second))
    plan = json.loads(project.call_weft("plan", "schema.yaml", "--format", "json").stdout)
    assert any(schedule["edges"] for schedule in plan["schedules"]) == conflict
