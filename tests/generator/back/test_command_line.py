"""Exit statuses, help, and the three forms of `weft plan`."""

import json
import re

import pytest

from support.programs import ROOT
from weft import __version__

FIRST_GAME = ROOT / "examples/first_game/schema.yaml"
SCHEMA = """
project: game
components:
  A: {fields: {x: f32}}
systems:
  grow: {each: {write: A}}
  count: {each: {read: A}, local: {n: u32}}
  idle: {main_thread: true}
  last: {lookups: {write: A}, after: count}
"""


def test_version(weft):
    assert weft("--version").out == f"weft {__version__}\n"


def test_manual_has_every_command_and_option(weft):
    manual = (ROOT / "docs/cli.md").read_text(encoding="utf-8")
    commands = re.findall(r"^    ([a-z-]+)\s", weft("--help").out, re.MULTILINE)
    assert {"generate", "check", "plan"} <= set(commands)
    for command in commands:
        assert f"`weft {command}" in manual
        for option in re.findall(r"--[a-z-]+", weft(command, "--help").out):
            assert option in manual


@pytest.mark.parametrize(
    "call",
    [
        "",
        "frobnicate",
        "check",
        "generate a.yaml",
        "plan a.yaml --format xml",
        "generate a --out o --stubs s --check --depfile d",
    ],
)
def test_wrong_call_exits_with_two(weft, call):
    outcome = weft(*call.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith("usage: weft")


def test_check_writes_nothing(weft, project):
    outcome = weft("check", project.write("schema.yaml", SCHEMA))
    assert (outcome.status, outcome.out, outcome.err) == (0, "", "")
    assert weft.tree().keys() == {"schema.yaml"}


@pytest.mark.parametrize("command", [["check"], ["plan"], ["generate", "--out", "gen", "--stubs", "systems"]])
@pytest.mark.parametrize(
    "fault", ["  bad: {each: {read: Nothing}}", "  loop: {before: count, after: last}", "  A_get: {}"]
)
def test_every_command_refuses_the_same_schemas(weft, project, command, fault):
    project.write("schema.yaml", SCHEMA + fault)
    outcome = weft(*command, "schema.yaml")
    assert (outcome.status, outcome.out) == (1, "")
    assert re.match(r"schema.yaml:\d+:\d+: error: ", outcome.err)
    assert weft.tree().keys() == {"schema.yaml"}


def test_output_and_stubs_need_folders_of_their_own(weft, project):
    outcome = weft("generate", project.write("schema.yaml", SCHEMA), "--out", "src", "--stubs", "./src")
    assert outcome.status == 1
    assert outcome.err == (
        "src: error: this folder would hold both generated files and the bodies that you write\n"
        "note: give --out a folder of its own, which is then safe to delete\n"
    )


@pytest.mark.parametrize("folder", ["gen", "systems"])
def test_file_in_the_place_of_a_folder_is_named(weft, project, folder):
    project.write(folder, "mine")
    assert weft.generate(SCHEMA, ok=False).err.endswith(
        f"{folder}: error: this is a file, but Weft needs a folder here\n"
    )
    assert weft.tree().keys() == {"schema.yaml", folder}


def test_json_schema_is_json(weft):
    assert "systems" in json.loads(weft("json-schema").out)["properties"]


def test_plan_as_text(weft, project):
    assert weft("plan", project.write("schema.yaml", SCHEMA), "--implicit").out == (
        "update (phase update, parallel executor)\n"
        "  1. grow [rows split across threads]\n"
        "  2. count [rows not split: it has a local]\n"
        "       after grow: reads A, which grow writes\n"
        "       to use threads: replace 'local' with 'reduce' into a resource for totals, "
        "or 'scratch: true' for working memory\n"
        "  3. idle [on the calling thread]\n"
        "  4. last\n"
        "       after count: writes A, which count reads\n"
        "       after count: last has 'after: count'\n"
        "       after grow: writes A, which grow writes\n"
        "  wave 0: grow | idle\n"
        "  wave 1: count\n"
        "  wave 2: last\n"
        "  then its commands apply\n"
        "  ordered by declaration alone:\n"
        "    grow, then count: reads A, which grow writes\n"
        "    grow, then last: writes A, which grow writes\n"
        "\n"
        "Steps of one wave (a | b) may run side by side. A step of several systems (a + b) runs tile by tile.\n"
    )


def test_plan_in_the_manual_is_the_first_games(weft):
    shown = re.search(r"```text\n(.*?)```", (ROOT / "docs/cli.md").read_text(encoding="utf-8"), re.DOTALL).group(1)
    assert shown in weft("plan", FIRST_GAME).out


def test_plan_as_json(weft, project):
    (update,) = json.loads(weft("plan", project.write("schema.yaml", SCHEMA), "--format", "json").out)["schedules"]
    assert [(one["name"], one["wave"], one["row_local"]) for one in update["systems"]] == [
        ("grow", 0, True),
        ("count", 1, False),
        ("idle", 0, False),
        ("last", 2, False),
    ]
    assert {"first": "count", "then": "last", "stated": True, "reason": "last has 'after: count'"} in update["edges"]
    assert update["ordered_by_declaration"] is None


def test_plan_as_dot_joins_only_nodes_that_it_declares(weft):
    dot = weft("plan", FIRST_GAME, "--format", "dot").out
    assert '"1:move" -> "1:shoot" [label="reads Position, which move writes", style=dashed];' in dot
    declared = set(re.findall(r'^ +("[^"]+") \[', dot, re.MULTILINE))
    assert {node for edge in re.findall(r'("[^"]+") -> ("[^"]+")', dot) for node in edge} == declared
    assert dot.count("{") == dot.count("}") == 4
