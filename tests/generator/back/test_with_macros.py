"""`_with` keeps the other defaults, without a warning, in C and C++. It hides no warning about the code around it."""

import pytest

from support.programs import C_FLAGS, CXX_FLAGS, run, runtime_object

SCHEMA = """
project: game
structs:
  Size: {fields: {w: f32 = 1, h: f32 = inf}}
components:
  Box:
    fields:
      size: Size
      marks: {type: list, of: i32, default: [4, 5]}
      cells: u8[3] = [1, 0, 3]
      label: {type: string, max: 7, default: box}
  Life: {fields: {left: i32 = 9, spent: i32}}
  Dense: {fields: {bytes: "u8[1025] = 1"}}
prefabs:
  Crate: {components: {Box: {size: {w: 2}}, Life: }}
"""

MAIN = r"""
#include "game.h"

#include <stdio.h>

#define PASSED_ON(value) (value)

static int calls;

static int32_t next_number(void) {
    return ++calls;
}

int main(void) {
    weft_world *world = game_world_create(NULL);
    weft_entity crate = game_Crate_spawn(world, &game_Crate_with(.life.left = 0, .box.cells[1] = 7));
    const game_Box *box = game_Box_pointer(world, crate);
    printf("%g %g %d %d%d%d %s %d\n", (double)box->size.w, (double)box->size.h, box->marks.items[1], box->cells[0],
           box->cells[1], box->cells[2], box->label, game_Life_pointer(world, crate)->left);
    game_Crate nested = PASSED_ON(game_Crate_with(.life = game_Life_with(.spent = next_number()), .box.size.h = 3));
    printf("%d %d %d %g\n", nested.life.left, nested.life.spent, calls, (double)nested.box.size.w);
    weft_world_destroy(world);
    return 0;
}
"""


@pytest.mark.parametrize("compiler", ["gcc", "clang", "g++", "clang++"])
def test_with_keeps_the_other_defaults(project, compiler):
    project.generate(SCHEMA)
    project.write("main.c", MAIN)
    flags = (*CXX_FLAGS, "-x", "c++") if "++" in compiler else C_FLAGS
    run(compiler, *flags, "-Igen", "-c", "main.c", cwd=project.root)
    others = ("gen/game.c", "gen/game_plan.c", runtime_object())
    run("cc", *C_FLAGS, "-Igen", "main.o", *others, "-pthread", "-lm", cwd=project.root)
    assert run(project.root / "a.out").stdout == "2 inf 5 173 box 0\n9 1 1 2\n"
    assert "game_Dense_with" not in project.read("gen/game/Dense.h")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_mistakes_in_and_after_it_are_still_reported(project, compiler):
    project.generate(SCHEMA)
    project.write(
        "bad.c",
        """
        #include "game.h"
        int sum(void) {
            game_Life unnamed = game_Life_with(5);
            game_Life twice = {.left = 1, .left = 2};
            return unnamed.left + twice.left + game_Life_with(.lfet = 1).left;
        }
        """,
    )
    said = project.compile("bad.c", compiler=compiler, ok=False).stderr
    assert "excess elements" in said
    assert "bad.c:4:" in said
    assert "lfet" in said
