"""Bodies in C++, and externs that only C++ can name."""

import signal

import pytest

from support.programs import C_FLAGS, CXX_FLAGS, run, runtime_object

EVERY_KIND_OF_LOOP = """
project: game
language: c++
hooks: [build, destroy]
components:
  Position: {layout: fields, fields: {x: f32, y: f32, label: string, pair: "f32[2]"}}
  Velocity: {fields: {x: f32, y: f32, z: f32}}
  Bag: {storage: sparse, layout: fields, toggle: true, fields: {items: {type: list, of: i32}}}
  Wound: {fields: {taken: i32}, hooks: {clone: , remove: {commands: {destroy: true}}}}
  Enemy:
resources:
  Boss: {optional: true, hooks: [insert]}
events:
  Hit:
commands:
  Heal: {fields: {points: i32}}
  Pause:
indexes:
  near: {of: [Velocity.x, Velocity.y], radius: 1}
params:
  rig: {computed: {zoom: f32 = 2}, local: {turns: i32}}
conditions:
  crowded: {queries: {foes: {with: Enemy}}}
systems:
  drift: {each: {write: Velocity}, reduce: {sum: Wound.taken}, scratch: true, indexes: near}
  pack:
    each: {write: Position, optional_write: Bag, optional: Enemy, entities: all, components: all}
    events: {emit: Hit}
    use: rig
  look: {view: true, current_schedule: true, commands: {run: [Heal, Pause]}}
  direct: {exclusive: true, run_if: [crowded, Boss]}
"""


@pytest.mark.parametrize(("c", "cxx"), [("gcc", "g++"), ("clang", "clang++")])
def test_fresh_stub_of_every_kind_compiles_without_a_warning(project, c, cxx):
    project.generate(EVERY_KIND_OF_LOOP)
    stubs = sorted(path.name for path in (project.root / "systems").iterdir())
    assert len(stubs) == 13
    assert all(name.endswith(".cpp") for name in stubs)
    project.write("all.cpp", "".join(f'#include "systems/{name}"\n' for name in stubs))
    project.compile("all.cpp", compiler=cxx)
    project.compile(compiler=c)


def test_exception_that_leaves_a_body_ends_the_program_there(project):
    project.generate("{project: game, systems: {fail: {language: c++}}}")
    project.write(
        "systems/fail.cpp",
        """
        #include "game/systems/fail.h"
        #include <stdexcept>
        static inline void game_fail(const game_fail_ctx *) { throw std::runtime_error("out of arrows"); }
        """,
    )
    project.write(
        "main.cpp",
        """
        #include "game.h"
        int main() {
            try { weft_update(game_world_create(nullptr), 1); } catch (...) {}
        }
        """,
    )
    run("cc", *C_FLAGS, "-Igen", "-c", *project.sources(), cwd=project.root)
    objects = (*project.root.glob("*.o"), runtime_object())
    run("g++", *CXX_FLAGS, "-Igen", "main.cpp", "systems/fail.cpp", *objects, "-pthread", cwd=project.root)
    result = run(project.root / "a.out", cwd=project.root, ok=False)
    assert result.returncode == -signal.SIGABRT
    assert "out of arrows" in result.stderr


def test_body_in_the_other_language_is_never_replaced_by_a_stub(project):
    in_c, in_cxx = (f"{{project: game, systems: {{move: {{language: {name}}}}}}}" for name in ("c", "c++"))
    old, new = project.root / "systems/move.c", project.root / "systems/move.cpp"
    project.generate(in_c)
    said = project.generate(in_cxx, ok=False).stderr
    assert "systems/move.c: error: the schema says that the body 'move' is in C++" in said
    assert "rename this file to 'move.cpp'" in said
    assert not new.exists()

    new.write_text(old.read_text())
    assert "the body 'move' is now in 'move.cpp'" in project.generate(in_cxx).stderr
    old.unlink()
    assert project.generate(in_cxx, "--check").stderr == ""
    assert "rename this file to 'move.c'" in project.generate(in_c, ok=False).stderr
    assert "move.cpp: warning: the schema no longer has a body" in project.generate("project: game").stderr
    new.unlink()
    assert "move.cpp: error: this stub is missing" in project.generate(in_cxx, "--check", ok=False).stderr


SHAPES = """
#pragma once
#include <string>
namespace geo {
template <class T> struct vec { union { T x, r; }; T y; int size() const; };
class box { float corners[4]; };
}
"""


def test_cxx_compiler_checks_each_extern_against_the_schema(project):
    externs = {
        "Right": "type: 'geo::vec<float>', fields: {r: f32, size: f32}",
        "Hidden": "type: 'geo::box', fields: {corners: 'f32[2]', rest: 'f32[2]'}",
        "Swapped": "type: 'geo::vec<float>', fields: {y: f32, x: f32}",
        "Short": "type: 'geo::box', size: 12, align: 4",
        "Loose": "type: 'geo::box', size: 16, align: 8",
        "Owning": "type: 'std::string', size: 32, align: 8",
    }
    lines = "".join(f"  {name}: {{language: c++, header: shapes.hpp, {rest}}}\n" for name, rest in externs.items())
    project.generate(f"project: game\nexterns:\n{lines}")
    project.write("gen/shapes.hpp", SHAPES)
    project.compile()
    project.write("host.cpp", 'extern "C" {\n#include "game.h"\n}\n')
    said = project.compile("host.cpp", compiler="g++", ok=False).stderr
    errors = [line.partition("failed: ")[2].split(" in ")[0] for line in said.splitlines() if "error" in line]
    assert sorted(errors) == [
        "Loose has another alignment",
        "Owning cannot be copied as bytes, so hold it by a pointer",
        "Short has another size",
        "Swapped.x has another place or size",
        "Swapped.y has another place or size",
    ]
