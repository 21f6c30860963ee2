"""A generated name that release 1.0.0 lacks gives way to the schema.

These tests change a copy of the generator as the author of a feature would, and run that copy.
"""

import hashlib
import shutil
from pathlib import Path

import pytest

from support.programs import ROOT, WEFT, run
from weft.check import read_schema
from weft.diagnostics import Diagnostics
from weft.lower import _lower_modules
from weft.lower.claims import Claims
from weft.plan import make_plan

FUNCTIONS = """
WEFT_INLINE int {{ n.extra }}(void) { return 7; }
WEFT_INLINE int {{ n.twice_extra }}(void) { return 2 * {{ n.extra }}(); }
WEFT_INLINE int {{ n.t }}(void) { return 0; }
"""
NEW_FILE = 'builder.add_public(f"{module.name}/extras.h", by, "extras.h", (), ())\n    '

# Each is a file, a text in it, and what to put before that text.
ADDITIONS = [
    ("lower/data.py", "component has set ", "extra twice_extra t "),
    ("templates/component.h.j2", "/* ---- Outside systems ---- */", FUNCTIONS),
    ("lower/data.py", "fields const_fields fields_at", "pointer "),
    ("lower/contexts.py", 'Entry(("time",)', 'Entry(("timer",), "weft_time ", "TIME"), '),
    ("lower/queries.py", 'flags["active"]', 'flags["awake"] = '),
    ("lower/__init__.py", "header = names.module_header(module)", NEW_FILE),
]
HEALTH = "Health: {fields: {points: i32}}"


@pytest.fixture(scope="module")
def later_release(tmp_path_factory):
    package = tmp_path_factory.mktemp("later") / "weft"
    shutil.copytree(ROOT / "codegen/weft", package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "templates/extras.h.j2").write_text("#define GAME_HAS_EXTRAS 1\n")
    for name, text, addition in ADDITIONS:
        source = (package / name).read_text()
        assert source.count(text) == 1, (name, text)
        (package / name).write_text(source.replace(text, addition + text))
    return package.parent


@pytest.fixture
def generate(project, later_release):
    """Generates with the later release, and returns its messages about names."""

    def call(schema):
        project.write("schema.yaml", schema)
        command = ("generate", "schema.yaml", "--out", "gen", "--stubs", "systems")
        said = run(*WEFT, *command, cwd=project.root, env={"PYTHONPATH": str(later_release)}).stderr
        return [line.split(" warning: ")[1] for line in said.splitlines() if "left out" in line]

    return call


def printed(project, *expressions, header="game.h"):
    lines = "".join(f'    printf("%d ", (int)({expression}));\n' for expression in expressions)
    project.write("main.c", f'#include "{header}"\n#include <stdio.h>\nint main(void) {{\n{lines}}}\n')
    assert project.compile(project.write("host.cpp", f'#include "{header}"\n'), compiler="c++").stderr == ""
    return [int(word) for word in project.run().split()]


def test_new_names_are_there_when_nothing_else_needs_them(project, generate):
    assert generate(f"{{project: game, components: {{{HEALTH}}}, systems: {{s: {{each: {{entities: all}}}}}}}}") == []
    assert printed(project, "game_Health_extra()", "GAME_HAS_EXTRAS") == [7, 1]
    assert "weft_time timer;" in project.read("gen/game/systems/s.h")
    assert "bool awake;" in project.read("gen/game/systems/s.h")


@pytest.mark.parametrize("step", [1, -1])
def test_declaration_keeps_its_name_in_either_order(project, generate, step):
    components = ", ".join([HEALTH, "Health_extra: {fields: {x: i32 = 3}}"][::step])
    assert generate(f"{{project: game, components: {{{components}}}}}") == [
        "component 'Health_extra' needs the C name 'game_Health_extra', so that of component 'Health' is left out"
    ]
    assert printed(project, "(game_Health_extra){5}.x", "game_Health_twice_extra()") == [5, 14]


def test_body_keeps_its_name(project, generate):
    schema = f"{{project: game, components: {{{HEALTH}}}, systems: {{Health_extra: {{each: {{read: Health}}}}}}}}"
    assert len(generate(schema)) == 1
    assert printed(project, "game_Health_twice_extra()") == [14]


@pytest.mark.parametrize("root", ["game", "game_Health_twice"])
def test_name_is_kept_across_modules(project, generate, root):
    modules = {"game": f"components: {{{HEALTH}}}", "game_Health_twice": "structs: {extra: {fields: {x: i32}}}"}
    (imported,) = modules.keys() - {root}
    project.write("lib.yaml", f"{{project: {imported}, {modules[imported]}}}")
    assert len(generate(f"{{project: {root}, imports: lib.yaml, {modules[root]}}}")) == 1
    assert printed(project, "(game_Health_twice_extra){5}.x", "game_Health_extra()", header=f"{root}.h") == [5, 7]


def test_field_keeps_its_name(project, generate):
    assert len(generate("{project: game, components: {Health: {fields: {game_Health_extra: i32 = 3}}}}")) == 1
    assert printed(project, "game_Health_default().game_Health_extra") == [3]


def test_users_own_c_type_keeps_its_name(project, generate):
    project.write("gen/own.h", "typedef int game_Health_extra;\n")
    externs = "{Own: {header: own.h, type: game_Health_extra}}"
    assert len(generate(f"{{project: game, components: {{{HEALTH}}}, externs: {externs}}}")) == 1
    assert printed(project, "(game_Health_extra)5") == [5]


def test_old_suffix_is_new_for_a_declaration_that_lacked_it(generate):
    assert generate(
        "{project: game, components: {Spin: {layout: fields, fields: {x: f32}}}, systems: {Spin_pointer: }}"
    ) == ["system 'Spin_pointer' needs the C name 'game_Spin_pointer', so that of component 'Spin' is left out"]


def test_two_new_names_that_are_equal_are_both_left_out(project, generate):
    assert len(generate(f"{{project: game, components: {{{HEALTH}, Health_twice: }}}}")) == 2
    assert printed(project, "game_Health_extra()") == [7]
    for header in ("Health.h", "Health_twice.h"):
        assert " game_Health_twice_extra(" not in project.read(f"gen/game/{header}")


def test_name_of_the_c_library_is_left_out(project, generate):
    assert generate("{project: max, components: {align: }}") == [
        "the C name 'max_align_t' of component 'align' is left out, since C or C++ already has it"
    ]
    assert printed(project, "max_align_extra()", header="max.h") == [7]


def test_context_members_keep_their_names_and_both_are_filled_in(project, generate):
    project.write(
        "systems/s.c",
        """
        #include "game/systems/s.h"
        #include <stdio.h>

        static inline void game_s(const game_s_ctx *ctx) {
            printf("%d %d ", ctx->timer.res.score->points, ctx->timer.timer);
            printf("%d ", ctx->weft_private_timer.dt == 2 && ctx->timer.weft_private_timer.dt == 2);
        }
        """,
    )
    assert generate(
        """
        project: game
        resources: {Score: {fields: {points: i32 = 4}}}
        params: {timer: {resources: {read: Score}, computed: {timer: i32 = 9}}}
        systems: {s: {use: timer}}
        """
    ) == [
        "param 'timer' needs the member 'timer' of game_s_ctx, so Weft's own is left out",
        "field 'timer.timer' needs the member 'timer' of game_timer_param, so Weft's own is left out",
    ]
    project.write(
        "main.c",
        """
        #include "game.h"

        int main(void) {
            weft_world *world = game_world_create(NULL);
            weft_update(world, 2);
            weft_world_destroy(world);
        }
        """,
    )
    assert project.run() == "4 9 1 "


def test_row_member_keeps_its_name(project, generate):
    query = "{read: Awake, entities: all}"
    components = "{Awake: {fields: {hours: i32}}}"
    schema = f"{{project: game, components: {components}, queries: {{q: {query}}}, systems: {{s: {{each: q}}}}}}"
    assert len(generate(schema)) == 2
    assert printed(project, "sizeof (game_q_row){0}.awake->hours") == [4]


def test_header_keeps_its_file_name(project, generate):
    assert generate("{project: game, components: {Extras: {fields: {x: i32 = 3}}}}") == [
        "component 'Extras' needs the file 'game/extras.h', so that of project 'game' is left out"
    ]
    assert not (project.root / "gen/game/extras.h").exists()
    assert printed(project, "game_Extras_default().x", "GAME_HAS_EXTRAS") == [3, 1]


def test_names_of_the_first_release_still_clash(project, later_release):
    project.write("schema.yaml", f"{{project: game, components: {{{HEALTH}}}, systems: {{Health_get: }}}}")
    result = run(*WEFT, "check", "schema.yaml", cwd=project.root, env={"PYTHONPATH": str(later_release)}, ok=False)
    assert result.returncode == 1
    assert "error: system 'Health_get' and component 'Health' both need the C name 'game_Health_get'" in result.stderr


def test_record_of_the_first_release_is_exact():
    """The figures are those of release 1.0.0 for the same schema. If they differ, `released.py` has been changed."""
    diagnostics = Diagnostics()
    plan = make_plan(read_schema([Path(__file__).with_name("first_release.yaml")], diagnostics), diagnostics)
    claims = Claims(diagnostics, {})
    _lower_modules(plan, Path(), claims)
    names = sorted(name for _, name in claims._taken)
    assert (len(names), hashlib.sha256(" ".join(names).encode()).hexdigest()[:16]) == (362, "2bde405773085e63")
