"""Generated code compiles after a library that defines the names of its members as macros, and leaves those intact."""

from pathlib import Path

from support.programs import C_FLAGS, run

LIBRARY = """
#define Status int
#define None 0L
#define Bool int
#define True 1
#define RED 0xFF0000
#define slots
#define emit
typedef struct Window { Bool mapped; } Window;
"""
MODULE = """
project: quests
components:
  Quest: {layout: fields, fields: {Status: u8 = 2, None: "f32[2] = 1"}}
"""
SCHEMA = """
project: game
imports: [quests/schema.yaml]
externs:
  Window: {header: library.h, fields: {mapped: i32 = 1}}
components:
  Slots: {fields: {window: Window, RED: u8 = 3}}
resources:
  Screen: {fields: {Bool: bool = true, emit: u8}}
prefabs:
  Errand: {components: {Quest: {Status: 5}, Slots: }}
params:
  Lens: {computed: {True: f32}}
systems:
  advance: {each: {write: Quest}, run_if: Screen.Bool, on_change: Screen.Bool, use: Lens, local: {RED: u8 = 1}}
"""
MAIN = """
#include "library.h"
#include "game.h"
Status check(void);
Status check(void) {
    Bool restored = None == 0 && RED == 0xFF0000 slots;
    return restored == True && sizeof(game_Errand) > sizeof(quests_Quest);
}
"""


def test_members_may_be_named_like_the_macros_of_an_earlier_header(weft, project):
    project.write("library.h", f"#pragma once{LIBRARY}")
    project.write("quests/schema.yaml", MODULE)
    project.write("main.c", MAIN)
    weft.generate(SCHEMA)
    flags = ("-fsyntax-only", "-I.", "-Igen", "-include", "library.h")
    sources = ("main.c", *Path("gen").glob("*.c"), *Path("systems").glob("*.c"))
    for compiler in ("cc", "clang"):
        run(compiler, *C_FLAGS, *flags, *sources)
    run("g++", *(flag for flag in C_FLAGS if flag.startswith("-I")), *flags, "-xc++", "main.c")


def test_ordinary_members_need_no_pragma(weft):
    weft.generate(
        "{project: game, components: {Quest: {doc: Status, fields: {status: u8}}, Log: {fields: {Status: u8}}}}"
    )
    assert b"#undef" not in weft.tree("gen")["game/Quest.h"]
    assert b"#undef Status" in weft.tree("gen")["game/Log.h"]
