"""How views, consumers and custom commands are planned and named, and where `before` and `after` put a schedule."""

import json

import pytest

DATA = """
project: game
components: {A: {fields: {x: i32}}, B: {fields: {x: i32}}}
resources: {R: {fields: {n: u32}}}
events: {E: {from_host: true}}
commands: {Heal: {fields: {who: entity}}}
prefabs: {P: {components: [A]}}
pools: {stock: {prefab: P, size: 1}}
params: {looking: {view: true}}
conditions: {looks: {view: true}}
"""


def planned(project, text):
    project.write("schema.yaml", DATA + text)
    return json.loads(project.call_weft("plan", "schema.yaml", "--format", "json").stdout)["schedules"]


@pytest.mark.parametrize("viewer", ["view: true", "use: looking", "run_if: looks"])
@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ("each: {write: A}", "reads A, which other writes"),
        ("lookups: {write: B}", "reads B, which other writes"),
        ("reduce: {sum: R.n}", "reads R, which other writes"),
        ("events: {consume: E}", "reads E, which other consumes"),
        ("commands: {acquire: stock}", "reads stock, which other acquires from"),
        ("view: true, each: {read: A}, local: {n: u8}, events: {read: E, emit: E}, commands: {spawn: P}", None),
    ],
)
def test_view_conflicts_with_writers_only(project, viewer, other, reason):
    (schedule,) = planned(project, f"systems: {{other: {{{other}}}, viewer: {{each: {{read: A}}, {viewer}}}}}")
    assert [edge["reason"] for edge in schedule["edges"]] == ([reason] if reason else [])
    assert schedule["systems"][1]["wave"] == (1 if reason else 0)


def test_rows_with_a_view_are_split_unless_they_are_written(project):
    keys = "view: true, reduce: {sum: A.x}, commands: {run: Heal}, events: {consume: E}"
    (schedule,) = planned(project, f"systems: {{a: {{each: {{read: A}}, {keys}}}, b: {{each: {{write: A}}, {keys}}}}}")
    reader, writer = schedule["systems"]
    assert (reader["row_local"], writer["whole_because"]) == (True, "it writes A, which its view can read")
    text = project.call_weft("plan", "schema.yaml").stdout
    assert "a [rows split across threads; views the whole world; consumes E; queues Heal]" in text


def test_readers_keep_their_side_of_a_consumer(project):
    read = "{events: {read: E}}"
    (schedule,) = planned(project, f"systems: {{a: {read}, b: {read}, eat: {{events: {{consume: E}}}}, c: {read}}}")
    assert [system["wave"] for system in schedule["systems"]] == [0, 0, 1, 2]


@pytest.mark.parametrize(
    ("schedules", "order", "phase"),
    [
        ("x: {after: update, before: post_update}", "pre_update fixed_update update x post_update", "update"),
        ("x: {after: [pre_update, fixed_update]}", "pre_update fixed_update x update post_update", "fixed"),
        ("x: {before: [post_update, update]}", "pre_update fixed_update x update post_update", "update"),
        (
            "x: {phase: update, after: fixed_update, before: update}",
            "pre_update fixed_update x update post_update",
            "update",
        ),
        (
            "x: {after: [y, pre_update]}, y: {before: post_update}",
            "pre_update fixed_update update y post_update x",
            "post",
        ),
        ("x: {before: y}, y: {after: [x, fixed_update]}", "pre_update fixed_update x update post_update", "fixed"),
    ],
)
def test_schedule_takes_its_phase_from_its_order(project, schedules, order, phase):
    found = planned(project, f"schedules: {{{schedules}}}\nsystems: {{s: {{schedule: [{order.replace(' ', ', ')}]}}}}")
    assert [schedule["name"] for schedule in found] == order.split()
    assert next(schedule["phase"] for schedule in found if schedule["name"] == "x") == phase


def test_changing_the_world_through_a_view_does_not_compile_even_without_werror(project):
    project.generate(DATA + "systems: {s: {use: looking}}")
    body = '#include "game/systems/s.h"\nstatic inline void game_s(const game_s_ctx *ctx) { %s(ctx->looking.view); }\n'
    project.compile(project.write("systems/s.c", body % "game_R_read"))
    bad = project.write("systems/s.c", body % "game_R_resource")
    assert "discards" in project.compile(bad, "-Wno-error", "-Wno-pedantic", ok=False).stderr


def test_schema_of_the_first_release_keeps_the_names_that_are_new(project):
    project.generate(
        "{project: game, resources: {R: {optional: true}}, params: {run: {}, view: {}}, "
        "systems: {s: {local: {n: u8}, use: [run, view]}, s_local_set: , R_insert_if_absent: , host: }}"
    )
    project.write("main.c", '#include "game.h"\nint main(void) { weft_world_destroy(game_world_create(NULL)); }\n')
    assert project.run() == ""


def test_large_values_are_given_by_pointer(project):
    project.generate(
        'project: game\nresources: {Map: {optional: true, fields: {tiles: "u8[2000000] = 7"}}}\n'
        'host: {commands: {insert: Map}}\nsystems: {s: {local: {seen: "u8[2000000]"}}}'
    )
    project.write(
        "main.c",
        """
        #include "game.h"
        #include <stdio.h>
        static game_s_local local;
        int main(void) {
            weft_world *world = game_world_create(NULL);
            local.seen[1999999] = 3;
            game_s_local_set(world, &local);
            game_Map_queue_insert_if_absent(game_host(world)->insert.map, NULL);
            weft_world_flush(world);
            printf("%d %d", game_s_local_read(world)->seen[1999999], game_Map_read(world)->tiles[5]);
            weft_world_destroy(world);
        }
        """,
    )
    assert project.run() == "3 7"
