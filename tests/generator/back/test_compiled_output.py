"""What compilers make of generated code: what they accept, what they refuse, and what they vectorise."""

import re
import shutil

import pytest

from support.programs import C_FLAGS, ROOT, run

COMPILERS = [name for name in ("gcc", "clang") if shutil.which(name)]
SCHEMA = """
project: game
components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
  Health: {fields: {points: i32}}
  Spin: {layout: fields, fields: {angle: f32}}
  Bag: {fields: {ids: {type: list, of: u32}, name: string}}
resources:
  Score: {fields: {points: i32}}
  Settings: {fields: {paused: bool}}
events:
  Hit: {fields: {damage: i32}}
  Died:
queries:
  movers: {write: Position}
systems:
  s:
    each: {write: Position, read: [Velocity, Bag]}
    queries: {q: {read: [Health, Spin]}}
    resources: {read: Score}
    lookups: {read: Health}
    events: {read: Hit, emit: Died}
    commands: {add: Health}
    run_unless: Settings.paused
"""
BODY = """
#include "game.h"
#include "game/systems/s.h"

static inline void game_s(const game_s_ctx *ctx, game_s_row row) {{
    (void)ctx;
    (void)row;
    {}
}}
"""

# Each mistake, with the nearest thing that is allowed.
MISTAKES = {
    "undeclared_component": ("(void)row.health;", "(void)row.position;"),
    "write_to_a_read_component": ("row.velocity->x = 1;", "row.position->x = 1;"),
    "write_to_a_read_resource": ("ctx->res.score->points = 1;", "(void)ctx->res.score->points;"),
    "resource_of_a_condition": ("(void)ctx->res.settings;", "(void)ctx->res.score;"),
    "write_in_a_read_query": (
        "WEFT_EACH(game_s_q, one, ctx) { one.health->points = 1; }",
        "WEFT_EACH(game_s_q, one, ctx) { (void)one.health->points; }",
    ),
    "write_to_a_read_field_column": (
        "WEFT_EACH_BATCH(game_s_q, run, ctx) { run.spin.angle[0] = 1; }",
        "WEFT_EACH_BATCH(game_s_q, run, ctx) { (void)run.spin.angle[0]; }",
    ),
    "store_through_a_lookup_handle": (
        "game_Health_store(ctx->lookup.health, row.entity, game_Health_default());",
        "game_Health_lookup(ctx->lookup.health, row.entity, &(game_Health){0});",
    ),
    "handle_of_another_component": (
        "game_Spin_queue_add(ctx->add.health, row.entity, game_Spin_default());",
        "game_Health_queue_add(ctx->add.health, row.entity, game_Health_default());",
    ),
    "remove_through_an_add_handle": (
        "game_Health_queue_remove(ctx->add.health, row.entity);",
        "game_Health_queue_add_if_absent(ctx->add.health, row.entity, game_Health_default());",
    ),
    "undeclared_emit": ("game_Hit_emit(ctx->emit.hit, game_Hit_default());", "game_Died_emit(ctx->emit.died);"),
    "write_to_an_event": ("ctx->events.hit.items[0].damage = 1;", "(void)ctx->events.hit.items[0].damage;"),
    "undeclared_destroy": ("weft_queue_destroy(ctx->destroy, row.entity);", "weft_alive(ctx->entities, row.entity);"),
    "write_to_a_lists_item": ("row.bag->ids.items[0] = 1;", "(void)row.bag->ids.items[0];"),
    "heap_without_a_growable_write": ("(void)ctx->heap;", "(void)row.bag->name.text;"),
    "world_in_an_ordinary_system": ("(void)ctx->world;", "(void)ctx->time;"),
}


def test_allowed_access_compiles(weft, project):
    weft.generate(SCHEMA)
    project.write("systems/s.c", BODY.format("\n".join(allowed for _, allowed in MISTAKES.values())))
    for compiler in COMPILERS:
        assert project.compile("systems/s.c", compiler=compiler).stderr == ""


@pytest.mark.parametrize("mistake", MISTAKES)
def test_undeclared_access_is_an_error_even_with_warnings_off(weft, project, mistake):
    weft.generate(SCHEMA)
    project.write("systems/s.c", BODY.format(MISTAKES[mistake][0]))
    for compiler in COMPILERS:
        flags = ("-std=c11", "-w", "-fsyntax-only", "-Igen", f"-I{ROOT / 'runtime/include'}")
        assert re.search(r"systems/s.c:7:\d+: error", run(compiler, *flags, "systems/s.c", ok=False).stderr)


@pytest.mark.parametrize("compiler", COMPILERS)
def test_every_key_of_the_language_compiles(weft, project, compiler):
    for sample in (ROOT / "tests/generator/front/samples").glob("*.yaml"):
        project.write(sample.name, sample.read_text(encoding="utf-8"))
    weft.generate(project.read("everything.yaml"))
    assert project.compile(compiler=compiler).stderr == ""
    headers = [f"gen/{name}" for name in weft.tree("gen") if name.endswith(".h") and "/systems/" not in name]
    for language in (compiler, {"gcc": "g++", "clang": "clang++"}[compiler]):
        sources = [project.write(f"alone/{n}.c", f'#include "../{header}"\n') for n, header in enumerate(headers)]
        assert project.compile(*sources, compiler=language).stderr == ""


def test_two_modules_components_of_one_name_share_a_row(weft, project):
    project.write("lib/lib.yaml", "{project: lib, components: {Position: {fields: {z: f32}}}}")
    weft.generate(
        SCHEMA.replace("{write: Position}", "{read: [game.Position, lib.Position]}") + "imports: lib/lib.yaml"
    )
    project.write(
        "main.c", '#include "game.h"\nfloat sum(game_movers_row r) { return r.position->x + r.lib_position->z; }\n'
    )
    assert project.compile("main.c").stderr == ""


def test_extern_that_differs_from_its_header_does_not_compile(weft, project):
    project.write("gen/Vec.h", "typedef struct Vec { double x; } Vec;\n")
    weft.generate("{project: game, externs: {Vec: {header: Vec.h, fields: {x: f64}}}}")
    project.compile()
    weft.generate("{project: game, externs: {Vec: {header: Vec.h, fields: {x: f32}}}}")
    assert "Vec.x has another type in" in project.compile(ok=False).stderr


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ("each: {write: A}", "Several threads may run it at once"),
        ("each: {write: A}, local: {n: u8}", "It may run on any thread"),
        ("main_thread: true", "It stays on the thread that updates the world"),
        ("exclusive: true", "Nothing else runs meanwhile"),
        ("local: {name: string}", "Change growable strings and lists through `ctx->heap`"),
    ],
)
def test_fresh_stub_says_what_its_body_must_allow_for(weft, project, keys, advice):
    weft.generate(f"{{project: game, components: {{A: {{fields: {{x: f32}}}}}}, systems: {{s: {{{keys}}}}}}}")
    assert advice in project.read("systems/s.c").replace("\n * ", " ")


MOVE = """
#include "game/systems/move.h"

static inline void game_move(const game_move_ctx *ctx, game_move_row row) {
    row.position->x += row.velocity->x * ctx->time.dt * ctx->res.wind->speed;
    row.position->y += row.velocity->y * ctx->time.dt;
}
"""


def move_schema(layout, more=""):
    return f"""
        project: game
        components:
          Position: {{layout: {layout}, fields: {{x: f32, y: f32}}}}
          Velocity: {{layout: {layout}, fields: {{x: f32, y: f32}}}}
        resources:
          Wind: {{fields: {{speed: f32}}}}
        systems:
          move: {{each: {{write: Position, read: Velocity}}, resources: {{read: Wind}}, {more}}}
    """


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("layout", ["struct", "fields"])
def test_row_loop_is_vectorised(weft, project, compiler, layout):
    weft.generate(move_schema(layout))
    project.write("systems/move.c", MOVE)
    report = {"gcc": "-fopt-info-vec-optimized", "clang": "-Rpass=loop-vectorize"}[compiler]
    said = run(compiler, *C_FLAGS, "-O3", report, "-Igen", "-c", "systems/move.c").stderr
    assert re.search(r"move\.h:\d+:\d+: .*(loop vectorized|vectorized loop)", said)
    assert "aliasing" not in said


@pytest.mark.skipif("clang" not in COMPILERS, reason="needs clang")
def test_clang_vectorises_rows_of_three_floats(weft, project):
    weft.generate(move_schema("struct").replace("y: f32", "y: f32, z: f32"))
    project.write("systems/move.c", MOVE.replace("\n}", "\n    row.position->z += row.velocity->z * ctx->time.dt;\n}"))
    said = run("clang", *C_FLAGS, "-O3", "-Rpass=slp-vectorizer", "-Igen", "-c", "systems/move.c").stderr
    assert "Stores SLP vectorized" in said


@pytest.mark.parametrize("compiler", COMPILERS)
def test_row_function_is_written_once_and_always_inlined(weft, project, compiler):
    weft.generate(move_schema("struct").replace("y: f32", "y: f32, z: f32"))
    project.write("systems/move.c", MOVE)
    assert project.read("gen/game/systems/move.h").count("game_move(ctx, row);") == 1
    assembly = run(compiler, *C_FLAGS, "-O0", "-Igen", "-S", "-o", "-", "systems/move.c").stdout
    assert "game_move_loop" in assembly
    assert "weft_run_row" not in assembly


def test_body_header_defines_no_function_that_a_body_could_have_defined(weft, project):
    weft.generate(move_schema("struct"))
    defined = re.findall(r"^(?:static|WEFT_INLINE) [\w ]+ (\w+)\(", project.read("gen/game/systems/move.h"), re.M)
    assert {name for name in defined if not name.startswith("weft_")} == {
        "game_move",
        "game_move_loop",
        "game_move_entry",
    }


@pytest.mark.parametrize(("align", "copied"), [(16, True), (4096, False)])
def test_only_a_small_struct_runs_as_a_copy(weft, project, align, copied):
    weft.generate(move_schema("struct").replace("layout: struct", f"align: {align}"))
    assert ("copy_of_position" in project.read("gen/game/systems/move.h")) == copied


def test_system_whose_columns_may_alias_gets_no_restrict(weft, project):
    for more, expected in (("", True), ("lookups: {read: Position}", False)):
        weft.generate(move_schema("struct", more))
        assert ("*restrict" in project.read("gen/game/systems/move.h")) == expected


def test_list_is_resized_and_filled_in_place(weft, project):
    weft.generate("{project: game, resources: {Grid: {fields: {cells: {type: list, of: i32, default: [7, 8]}}}}}")
    project.write(
        "main.c",
        """
        #include "game.h"
        #include <stdio.h>

        int main(void) {
            weft_world *world = game_world_create(NULL);
            weft_heap heap = weft_world_heap(world);
            game_i32_list *cells = &game_Grid_resource(world)->cells;
            game_i32_list_edit(heap, cells)[0] = 1;
            game_i32_list_resize(heap, cells, 1);
            game_i32_list_resize(heap, cells, 3);
            game_i32_list_edit(heap, cells)[2] = 5;
            printf("%u: %d %d %d", cells->count, cells->items[0], cells->items[1], cells->items[2]);
            weft_world_destroy(world);
        }
        """,
    )
    assert project.run() == "3: 1 0 5"


def test_bounded_list_refuses_to_overflow_and_closes_gaps(weft, project):
    weft.generate("{project: game, resources: {Bag: {fields: {ids: {type: list, of: u8, max: 3, default: [1, 2]}}}}}")
    project.write(
        "main.c",
        """
        #include "game.h"
        #include <stdio.h>

        int main(void) {
            game_u8_list3 ids = game_Bag_default().ids;
            printf("%d", game_u8_list3_push(&ids, 3));
            printf("%d", game_u8_list3_push(&ids, 4));
            printf("%d", game_u8_list3_erase(&ids, 3));
            printf("%d", game_u8_list3_erase(&ids, 0));
            printf(" %u: %d %d", ids.count, ids.items[0], ids.items[1]);
        }
        """,
    )
    assert project.run() == "1001 2: 2 3"


def test_declarations_named_like_reserved_words_gain_an_underscore(weft, project):
    weft.generate(
        """
        project: game
        components: {Static: {toggle: true}, Class: {fields: {x: f32}}}
        resources: {Default: {optional: true}}
        events: {Delete: {from_host: true}}
        prefabs: {Small: {components: Class}}
        pools: {far: {prefab: Small, size: 1}}
        params:
          this:
            queries: {near: {read: Class, with: Static, components: all, track: true}}
            resources: {read: Default}
            events: {read: Delete}
            commands: {spawn: Small, acquire: far, add: Static}
        systems: {s: {each: {write: Class, without: Static}, use: this}}
        """
    )
    uses = "sizeof(game_s_ctx){0}.this_.add.static_ + sizeof(game_s_row){0}.class_ + sizeof(game_Small){0}.class_"
    project.write("systems/s.c", project.read("systems/s.c") + f'#include "game.h"\nconst size_t sizes = {uses};\n')
    assert project.compile().stderr == ""
    assert project.compile(project.write("host.cpp", '#include "game.h"\n'), compiler="c++").stderr == ""
