"""How reductions, late spawns and scratch memory are planned and named, and which prefabs get their own tables."""

import json

import pytest

from weft.check import read_schema
from weft.diagnostics import Diagnostics

DATA = """
project: game
components: {A: {fields: {x: i32, y: f32}}, B: {fields: {to: entity, x: i32}}}
resources: {R: {fields: {n: u32}}}
prefabs: {P: {components: [A]}}
params: {counting: {reduce: {sum: R.n}}, keeping: {local: {n: u8}}}
"""


def planned(project, systems, data=DATA):
    project.write("schema.yaml", f"{data}systems: {{{systems}}}")
    (schedule,) = json.loads(project.weft("plan", "schema.yaml", "--format", "json").stdout)["schedules"]
    return schedule


def test_new_keys_leave_a_system_row_local(project):
    keys = "reduce: {sum: [A.x, B.x], max: A.y}, use: counting, commands: {spawn_late: P}, scratch: true"
    (system,) = planned(project, f"s: {{each: {{write: A}}, {keys}}}")["systems"]
    assert (system["row_local"], system["to_use_threads"]) == (True, [])


def test_reduction_is_a_write_beyond_the_row_and_a_late_spawn_is_nothing(project):
    schedule = planned(
        project,
        "hurt: {each: {read: B}, reduce: {sum: A.x}, commands: {spawn_late: P}}, feel: {each: {read: A}}, "
        "bear: {commands: {spawn: P}}, count: {use: counting}, show: {resources: {read: R}}",
    )
    assert [system["wave"] for system in schedule["systems"]] == [0, 1, 0, 0, 1]
    assert [edge["reason"] for edge in schedule["edges"]] == [
        "reads A, which hurt writes",
        "reads R, which count writes",
    ]


def test_plan_names_every_key_in_the_way_of_threads(project):
    schedule = planned(
        project,
        "s: {each: {read: B}, resources: {write: R}, lookups: {write: A}, commands: {spawn: P, clone: true}}, "
        "walk: {queries: {all: {write: A}}, use: keeping}, plain: {resources: {write: R}}",
    )
    assert [system["to_use_threads"] for system in schedule["systems"]] == [
        [
            "replace 'spawn' with 'spawn_late: [P]'",
            "replace 'clone' with 'spawn_late' of a prefab",
            "replace 'resources: {write: [R]}' with 'reduce', as in 'reduce: {sum: [R.n]}'",
            "replace 'lookups: {write: [A]}' with 'reduce', as in 'reduce: {sum: [A.x]}'",
        ],
        [
            "move a query to 'each'",
            "replace the 'local' of keeping with 'reduce' into a resource for totals, "
            "or 'scratch: true' for working memory",
        ],
        [],
    ]


def test_plan_offers_keyed_numbers_in_place_of_a_shared_generator(project):
    data = "project: game\nimports: [weft.math]\ncomponents: {A: {}}\nresources: {Dice: {fields: {rng: Random}}}\n"
    (system,) = planned(project, "s: {each: {with: A}, resources: {write: Dice}}", data)["systems"]
    assert system["to_use_threads"] == ["draw from 'weft_random_keyed' in place of Dice.rng"]


def test_plan_offers_an_index_to_a_system_that_reads_what_it_writes(project):
    (system,) = planned(project, "s: {each: {write: A}, lookups: {read: A}}")["systems"]
    assert system["to_use_threads"] == [
        "read other entities' A from a spatial index with 'carry: [A]', or change it only with 'reduce'"
    ]


@pytest.mark.parametrize(
    "call",
    [
        "game_A_x_max(ctx->max.a.x, row.entity, 1)",
        "game_A_x_sum(ctx->sum.a.y, row.entity, 1)",
        "game_P_queue_spawn(ctx->spawn_late.p, NULL)",
        "(void)ctx->scratch",
    ],
)
def test_undeclared_use_does_not_compile(project, call):
    project.generate(f"{DATA}systems: {{s: {{each: {{}}, reduce: {{sum: [A.x, A.y]}}, commands: {{spawn_late: P}}}}}}")
    body = '#include "game/systems/s.h"\nstatic inline void game_s(const game_s_ctx *ctx, game_s_row row) {{ {}; }}\n'
    good = "game_A_x_sum(ctx->sum.a.x, row.entity, 1)"
    project.compile(project.write("good.c", body.format(good)))
    assert "error" in project.compile(project.write("bad.c", body.format(f"{good}; {call}")), ok=False).stderr


def test_names_that_a_schema_needs_stay_its_own(project):
    """It also reduces into a nested field of an imported component, through a param that C++ can include."""
    project.generate(
        "{project: game, imports: weft.transform, components: {P_spawn_late_handle: {fields: {x: i32 = 5}}}, "
        "prefabs: {P: {components: [P_spawn_late_handle]}}, "
        "params: {sum: {reduce: {min: Transform2D.position.x}}, scratch: {scratch: true}}, "
        "systems: {s: {each: {}, use: [sum, scratch], scratch: true, reduce: {sum: P_spawn_late_handle.x}, "
        "commands: {spawn_late: P}}}}"
    )
    project.write(
        "systems/s.c",
        '#include "game/systems/s.h"\n'
        "static inline void game_s(const game_s_ctx *ctx, game_s_row row) {\n"
        "    weft_transform_Transform2D_position_x_min(ctx->sum.min.transform2d.position.x, row.entity, -2);\n"
        "    game_P_queue_spawn_late(ctx->spawn_late.p, NULL);\n"
        "}\n",
    )
    project.write(
        "main.c",
        '#include "game.h"\n#include <stdio.h>\n'
        "int main(void) {\n"
        "    weft_world *world = game_world_create(NULL);\n"
        "    weft_entity entity = weft_entity_create(world);\n"
        "    weft_transform_Transform2D_set(world, entity, weft_transform_Transform2D_default());\n"
        "    weft_update(world, 0);\n"
        '    printf("%g %zu", weft_transform_Transform2D_pointer(world, entity)->position.x, game_P_count(world));\n'
        "    weft_world_destroy(world);\n"
        "}\n",
    )
    assert project.compile(project.write("host.cpp", '#include "game.h"\n'), compiler="c++").stderr == ""
    assert project.run() == "-2 1"


KINDS = """
project: game
components: {A: {fields: {x: i32}}}
prefabs: {P: {components: [A]%s}, Q: {components: [A]}}
"""
SELECTS = "queries: {ps: {read: A, with: P}}\n"
SPAWNS_LATE = "systems: {s: {commands: {spawn_late: P}}}\n"


@pytest.mark.parametrize(
    ("storage", "uses", "own_tables"),
    [
        ("", SELECTS + "systems: {s: {commands: {spawn: P}}}", False),
        ("", SPAWNS_LATE, False),
        ("", SELECTS + SPAWNS_LATE, True),
        ("", "systems: {s: {each: {without: P}, use: p}}\nparams: {p: {commands: {spawn_late: P}}}", True),
        (", storage: sparse", SELECTS + SPAWNS_LATE, False),
        (", storage: table", "", True),
    ],
)
def test_prefab_has_its_own_tables_only_where_a_released_schema_cannot_tell(project, storage, uses, own_tables):
    schema = read_schema([project.write("schema.yaml", KINDS % storage + uses)], Diagnostics())
    assert [schema.has_own_tables(prefab) for prefab in schema.prefabs] == [own_tables, False]


def test_save_loads_whichever_way_its_prefabs_were_stored(project):
    """Each run loads what the last one saved, adds an entity of each prefab, and prints the values of those of P."""
    project.write(
        "main.c",
        """#include "game.h"
        #include <stdio.h>
        int main(void) {
            weft_world *world = game_world_create(NULL);
            weft_load_file(world, "kinds.save");
            int count = (int)weft_entity_count(world);
            game_Q_spawn(world, &(game_Q){{-1}});
            game_P_spawn(world, &(game_P){{count}});
            WEFT_EACH(game_ps, row, world) {
                printf("%d ", row.a->x);
            }
            int failed = weft_world_verify(world) || weft_save_file(world, "kinds.save") != WEFT_OK;
            weft_world_destroy(world);
            return failed;
        }""",
    )
    for storage, printed in (("sparse", "0 "), ("table", "0 2 "), ("sparse", "0 2 4 ")):
        project.generate(KINDS % f", storage: {storage}" + SELECTS)
        assert project.run() == printed


@pytest.mark.parametrize(
    ("prefabs", "selected", "hinted"),
    [
        ("P: {components: [A]}, Q: {components: [A]}", "with: P", True),
        ("P: {components: [A]}, Q: {components: [A]}", "without: P", True),
        ("P: {components: [A]}, Q: {components: [A]}", "with: B", False),
        ("P: {components: [A]}, Q: {components: [A, B]}", "with: P", False),
        ("P: {components: [A], storage: table}, Q: {components: [A]}", "with: P", False),
        ("P: {components: [A]}, Q: {components: [A], storage: table}", "with: P", False),
    ],
)
def test_plan_names_a_selected_prefab_that_shares_its_tables(project, prefabs, selected, hinted):
    data = DATA.replace("P: {components: [A]}", prefabs)
    (system,) = planned(project, f"s: {{each: {{write: A, {selected}}}}}", data)["systems"]
    hint = "give the prefab P 'storage: table', since it shares its tables with Q"
    assert system["to_vectorise"] == [hint] * hinted
    assert (f"to vectorise: {hint}" in project.weft("plan", "schema.yaml").stdout) == hinted
