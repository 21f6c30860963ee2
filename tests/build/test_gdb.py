"""The script for gdb, in a running program and on its core file."""

import pytest

from support.programs import C_FLAGS, ROOT, Project, run, runtime_object

SCRIPT = ROOT / "runtime/gdb/weft_gdb.py"

SCHEMA = """
project: game
enums:
  Team: {values: [red, blue]}
  Layer: {flags: true, values: [ground, air]}
states:
  Screen: {values: [menu, playing]}
components:
  Position: {layout: fields, fields: {x: f32 = 0.1, y: f64 = -2.5}}
  Body: {fields: {team: Team = blue, layers: Layer = ground | air, kills: "i8[Team] = -3", leader: entity}}
  Bag:
    storage: sparse
    toggle: true
    fields:
      owner: string = Olaf "the Red"
      code: {type: string, max: 7, default: ab}
      coins: {type: list, of: i32, default: [4, 5]}
      slots: {type: list, of: bool, max: 8, default: [true]}
  Enemy:
resources:
  Map: {fields: {tiles: "u8[300][300] = 7"}}
  Boss: {optional: true}
prefabs:
  Raider: {components: [Position, Body, Bag, Enemy]}
systems:
  crash: {each: {read: [Body, Bag]}, resources: {read: [Map, Boss]}, main_thread: true}
"""

BODY = """
#include "game/systems/crash.h"

#include <stdlib.h>

static inline void game_crash(const game_crash_ctx *ctx, game_crash_row row) {
    (void)ctx;
    if (row.bag->coins.count == 2) {
        abort();
    }
}
"""

MAIN = """
#include "game.h"

int main(void) {
    weft_world *mine = game_world_create(&(weft_config){.threads = 1});
    weft_start(mine);
    weft_entity ship = weft_entity_create(mine), gone = weft_entity_create(mine);
    weft_entity_set_name(mine, ship, "Ship");
    for (int i = 0; i < 70; i++) {
        game_Raider_spawn(mine, &game_Raider_with(.body.leader = ship));
    }
    weft_entity last = game_Raider_spawn(mine, &game_Raider_with(.body.leader = gone, .position.x = 3));
    weft_entity_destroy(mine, gone);
    weft_entity_set_name(mine, last, "Last");
    weft_entity_set_parent(mine, last, ship);
    weft_entity_set_active(mine, last, false);
    game_Screen_scope(mine, last, GAME_SCREEN_MENU);
    game_Bag_enable(mine, last, false);
    FILE *file = fopen("last.txt", "w");
    weft_entity_print(file, mine, last);
    fclose(file);
    return weft_update(mine, 1) != WEFT_OK;
}
"""


def gdb(project, files, *commands):
    steps = (word for command in commands for word in ("-ex", command))
    result = run("gdb", "--batch", "--nx", "-x", SCRIPT, *steps, *files, cwd=project.root, ok=False)
    assert "Python Exception" not in result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    """Has `program` and its `core`, and `bare`, whose runtime has no debug information."""
    project = Project(tmp_path_factory.mktemp("crashed"))
    project.write("systems/crash.c", BODY)
    project.write("main.c", MAIN)
    project.generate(SCHEMA)
    run("cc", *C_FLAGS, "-g", "-Igen", "-c", *project.sources(), cwd=project.root)
    link = ("cc", "-pthread", runtime_object())
    run(*link, *project.root.glob("*.o"), "-lm", "-o", "bare", cwd=project.root)
    # The runtime's types are all that the script needs, and describing them is far quicker than compiling it again.
    types = project.write("types.c", f'#include "{ROOT}/runtime/src/world/world.h"\n')
    run("cc", f"-I{ROOT}/runtime/include", "-g", "-fno-eliminate-unused-debug-types", "-c", types, cwd=project.root)
    run(*link, *project.root.glob("*.o"), "-lm", "-o", "program", cwd=project.root)
    gdb(project, ["program"], "run", "generate-core-file core")
    return project


IN_BODY = "frame function weft_run_row_game_crash"


@pytest.mark.parametrize("files", [["program"], ["program", "core"]], ids=["running", "core"])
def test_values_and_entities_are_readable(crashed, files):
    start = ["run"] * (len(files) == 1) + ["set print elements 20"]
    in_body = (IN_BODY, "print row.entity", "print *row.body", "print *row.bag", "weft entity row.body->leader")
    in_main = ("frame function main", "echo <", "weft entity last, mine", "echo >", "weft entity 2v1", "print gone")
    said = gdb(crashed, files, *start, *in_body, *in_main, "weft entities", "weft resources").stdout
    for line in (
        "$1 = 3v1",
        'leader = 1v1 "Ship"}',
        "$2 = {team = blue, layers = ground | air, ",
        '$3 = {owner = "Olaf \\"the Red\\"", code = "ab',
        "coins = 2 items = {4, 5}, slots = 1 item = {true}}",
        '\n1v1 "Ship"\n',
        f"<{crashed.read('last.txt')}>2v1 (dead)\n$4 = 2v1 (dead)\n",
        '\n1v1 "Ship": no components\n3v1, prefab Raider: Bag, Body, Enemy, Position\n',
        "Position\n...\n",
        "Map: {tiles: [[7, 7, ",
        "7, ... (300 in all)], ... (300 in all)]}\n",
        "Boss: (absent)\n",
        "Screen: menu\n",
    ):
        assert line in said


def test_wrong_argument_and_missing_world_are_explained(crashed):
    commands = ("weft entity mine", "weft entity last, ship", "weft entity nobody", "weft entity 9999v1")
    result = gdb(crashed, ["program"], "weft entities", "run", "frame function main", *commands)
    assert result.stdout.endswith("9999v1 (dead)\n")
    for words in ("No world is in scope", "Give a weft_entity", "`ship` does not point to a world", '"nobody"'):
        assert words in result.stderr


def test_runtime_without_debug_information_still_shows_values(crashed):
    result = gdb(crashed, ["bare"], "run", IN_BODY, "print *row.body", "weft entity row.entity")
    assert "{team = blue, " in result.stdout
    assert "leader = 1v1}" in result.stdout
    assert "Compile weft.c with -g" in result.stderr


def test_script_comes_with_the_runtime(project):
    project.generate("project: game", "--with-runtime")
    assert project.read("gen/weft_gdb.py") == SCRIPT.read_text(encoding="utf-8")
