"""An array that an enum indexes compiles wherever a field can stand, also when the enum is an import's."""

from pathlib import Path

from support.programs import C_FLAGS, run

MODULE = """
project: items
enums:
  Good: {values: [wood, gold, count]}
"""
SCHEMA = """
project: game
imports: [items/schema.yaml]
externs:
  Scales: {header: scales.h, fields: {weights: "f32[Good] = 1"}}
components:
  Shop:
    layout: fields
    fields:
      scales: Scales
      labels: {type: string, count: items.Good, default: {gold: Gold}}
      tags: {type: string, max: 7, count: Good, default: {wood: plank}}
      sales: {type: list, of: u16, count: Good, default: {gold: [1, 2]}}
      days: {type: list, of: "u8[Good]", default: [{gold: 1}, {}]}
      weeks: {type: list, of: "u8[Good]", max: 2, default: [{wood: 1}]}
      plain: u8[3]
params:
  Prices: {computed: {now: "f32[Good]"}}
systems:
  sell: {each: {write: Shop}, use: Prices, local: {sold: "u8[Good]"}}
"""


def test_indexed_arrays_compile_in_every_kind_of_field(weft, project):
    project.write("scales.h", "#pragma once\ntypedef struct Scales { float weights[3]; } Scales;\n")
    project.write("items/schema.yaml", MODULE)
    project.write("main.c", '#include "game/Shop.h"\nextern int amounts[items_Good_count + ITEMS_GOOD_COUNT];\n')
    assert weft.generate(SCHEMA).err == ""
    flags = ("-fsyntax-only", "-I.", "-Igen")
    run("cc", *C_FLAGS, *flags, "main.c", *Path("gen").glob("*.c"), *Path("systems").glob("*.c"))
    run("g++", *(flag for flag in C_FLAGS if flag.startswith("-I")), *flags, "-xc++", "main.c")
