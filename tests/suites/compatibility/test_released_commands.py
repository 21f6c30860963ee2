"""The commands, options and make targets of release 1.0."""

import json
import re
from pathlib import Path

from support.programs import ROOT, run

HERE = Path(__file__).parent
SCHEMA = """
    project: game
    components: {Health: {fields: {points: i32}}}
    systems: {heal: {each: {write: Health}}, count: {queries: {all: {read: Health}}}}
"""
TARGETS = """
    all run generate check-generated examples clean help arena check check-c check-python suite coverage fuzz install
    scene install-scene lint format portability soak bench
"""
# These came after release 1.0.
TARGETS += "dev inspector install-inspector sweep learn check-mpi check-package check-page format-page"


def test_this_file_uses_every_command_and_option(project):
    used = set(re.findall(r'"([\w-]+)"', Path(__file__).read_text()))
    overview = project.weft("--help").stdout
    commands = re.findall(r"^    (\w[\w-]*)", overview, re.MULTILINE)
    assert "generate" in commands
    helps = overview + "".join(project.weft(command, "--help").stdout for command in commands)
    choices = ",".join(re.findall(r"\{([\w,]+)\}", helps)).split(",")
    assert {*commands, *choices, *re.findall(r"^  (?:-\w, )?(--[\w-]+)", helps, re.MULTILINE)} - used == set()


def test_version_is_of_this_major_release(project):
    assert re.fullmatch(r"weft 1\.\d+\.\d+\n", project.weft("--version").stdout)


def test_check_has_three_exit_statuses(project):
    assert project.weft("check", HERE / "schema").stdout == ""
    project.write("bad.yaml", "project: game\nsystems: {heal: {each: {write: Helth}}}\n")
    refused = project.weft("check", "bad.yaml", ok=False)
    assert (refused.returncode, refused.stderr[:22]) == (1, "bad.yaml:2:32: error: ")
    assert project.weft("check", ok=False).returncode == 2


def test_generate_writes_the_documented_files(project):
    project.write("schema.yaml", SCHEMA)
    command = ("generate", "schema.yaml", "--out", "gen", "--stubs", "systems", "--with-runtime")
    assert project.weft(*command, "--check", ok=False).returncode == 1
    project.weft(*command, "--depfile", "stamp.d")
    project.weft(*command, "--check")
    assert re.search(r"^stamp\.d:[\s\\]+schema\.yaml", project.read("stamp.d"), re.MULTILINE)
    for name in ("game.h", "game/Health.h", "game/systems/heal.h", "weft.c", "weft.h", "scene/weft_scene.c"):
        assert name in project.read("gen/weft.manifest").split()
    for lists in (project.read("gen/sources.mk"), project.read("gen/sources.cmake")):
        assert {"WEFT_SOURCES", "WEFT_STUBS", "WEFT_OUTPUTS", "heal.c"} <= set(re.findall(r"[\w.]+", lists))
    assert "game_heal(const game_heal_ctx *ctx, game_heal_row row)" in project.read("systems/heal.c")


def test_plan_has_three_formats(project):
    project.write("schema.yaml", SCHEMA)
    assert "2. count" in project.weft("plan", "schema.yaml", "--format", "text").stdout
    assert "digraph" in project.weft("plan", "schema.yaml", "--format", "dot").stdout
    plan = json.loads(project.weft("plan", "schema.yaml", "--format", "json", "--implicit").stdout)
    (schedule,) = (schedule for schedule in plan["schedules"] if schedule["systems"])
    assert plan["project"] == "game"
    assert schedule.keys() >= {"app", "name", "phase", "manual", "executor"}
    heal, edge = schedule["systems"][0], schedule["edges"][0]
    assert heal.keys() >= {"name", "wave", "step", "each", "row_local", "whole_because", "main_thread", "conditions"}
    assert edge.keys() >= {"first", "then", "stated", "reason"}
    assert (heal["name"], heal["row_local"], edge["stated"]) == ("heal", True, False)
    assert len(schedule["ordered_by_declaration"]) == 1


def test_compat_fails_for_losses_that_are_not_allowed(project):
    project.write("old.yaml", SCHEMA)
    project.write("new.yaml", SCHEMA.replace("points", "hearts"))
    lossy = project.weft("compat", "old.yaml", "new.yaml", ok=False)
    assert lossy.returncode == 1
    assert "Health.points (removed)" in lossy.stdout
    assert project.weft("compat", "old.yaml", "new.yaml", "--allow", "Health").stdout == ""


def test_json_schema_describes_the_language(project):
    assert '"components"' in json.dumps(json.loads(project.weft("json-schema").stdout))


def test_init_makes_a_project_with_its_targets(project):
    project.weft("init", "game")
    assert project.weft("check", "game/schema").stderr == ""
    assert "weft_generate(" in project.read("game/CMakeLists.txt")
    assert {"generate", "run", "check", "clean"} <= set(re.findall(r"^(\w+):", project.read("game/Makefile"), re.M))


def test_make_has_the_released_targets_and_no_unlisted_one():
    listed = re.findall(r"^  make ([\w-]+)", run("make", "help", cwd=ROOT).stdout, re.MULTILINE)
    assert set(listed) == set(TARGETS.split())


def test_python_writes_a_package_for_pip(project):
    project.write("schema.yaml", SCHEMA)
    project.write("extra.c", "int extra(void) { return 1; }\n")
    project.write("headers/extra.h", "int extra(void);\n")
    project.generate()
    further = ("--source", "extra.c", "--include", "headers", "--library", "m")
    project.weft(
        "python", "schema.yaml", "--stubs", "systems", "--out", "out", "--name", "healer", *further, "--no-build"
    )
    assert 'name = "healer"' in project.read("out/pyproject.toml")


def test_dev_takes_its_options_and_names_a_missing_folder(project):
    project.write("schema.yaml", SCHEMA)
    files = ("--schema", "schema.yaml", "--watch", "nowhere", "--build", "make", "--recordings", "runs")
    start = ("--port", "0", "--timeout", "5", "--paused", "--no-record", "--open", "run.rec")
    refused = project.weft("dev", *files, *start, "--", "./game", ok=False)
    assert (refused.returncode, refused.stderr[:16]) == (1, "nowhere: error: ")


def test_init_copies_an_example(project):
    project.weft("init", "game", "--example", "colony")
    assert project.weft("check", "game/schema", "game/content").returncode == 0
