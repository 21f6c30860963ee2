"""`weft compat` predicts what the loader drops."""

import itertools
import re
from pathlib import Path

import pytest

from support.programs import C_FLAGS, run, runtime_object

NUMBERS = ["bool", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64"]
TYPES = [
    *(f"type: {name}" for name in (*NUMBERS, "entity", "Team", "Side", "Layer", "Item", "string")),
    "type: string, max: 3",
    "type: string, max: 9",
    "type: i16, count: 2",
    "type: f64, count: 5",
    "type: i16, count: Good",
    "type: 'u8[Good][Team]'",
    "type: list, of: u8, max: 3",
    "type: list, of: Item",
    "type: list, of: {type: list, of: f32}",
    "type: i32, transient: true",
]


def each_pair(side):
    """A field for every change of one type into another."""
    pairs = enumerate(itertools.product(TYPES, repeat=2))
    return ", ".join(f"f{index}: {{{pair[side]}}}" for index, pair in pairs)


OLD = f"""
project: old
imports: [kept.yaml, gone.yaml]
enums:
  Team: {{values: [red, green, blue]}}
  Side: {{values: {{red: 1, left: 2}}}}
  Good: {{values: [wood, gold]}}
  Layer: {{flags: true, values: [ground, sky, water]}}
structs:
  Item: {{fields: {{weight: f64, label: string, cost: u8}}}}
components:
  Pairs: {{fields: {{{each_pair(0)}}}}}
  Renamed: {{toggle: true, fields: {{a: i32, b: i32}}}}
  Emptied: {{fields: {{a: i32}}}}
  Filled:
  Lost:
  Turned: {{fields: {{a: i32}}}}
  First:
  Second:
resources:
  Score: {{fields: {{points: i64}}}}
  Spare: {{optional: true}}
events:
  Hit: {{fields: {{by: Team}}}}
  Miss:
prefabs:
  Orc: {{components: [Filled]}}
  Elf: {{components: [Filled]}}
pools:
  orcs: {{prefab: Orc, size: 2}}
  elves: {{prefab: Elf, size: 2}}
params:
  Lens: {{local: {{zoom: i32 = 300, tilt: u8, roll: u8}}}}
  rig: {{use: Lens, local: {{arm: u8}}}}
  dolly: {{local: {{track: u8}}}}
systems:
  film: {{use: [rig, dolly]}}
  aim: {{use: [Lens, rig], local: {{turn: i64 = -5000000000, lock: entity}}}}
  think: {{local: {{mood: u8}}}}
  draw: {{use: dolly, local: {{frame: u8}}}}
  idle:
"""

NEW = f"""
project: new
imports: [kept.yaml]
enums:
  Team: {{type: u8, values: {{crimson: {{was: red}}, yellow: , blue: }}}}
  Side: {{values: {{left: 7, red: 9}}}}
  Good: {{values: {{iron: , coin: {{was: gold}}}}}}
  Layer: {{flags: true, type: u8, values: {{water: , air: {{was: sky}}}}}}
structs:
  Item: {{fields: {{price: {{type: u16, was: cost}}, weight: f32, extra: i32}}}}
components:
  Pairs: {{fields: {{{each_pair(1)}}}}}
  Named: {{was: Renamed, storage: sparse, fields: {{both: {{type: i32, was: [b, a]}}}}}}
  Emptied:
  Filled: {{fields: {{a: i32}}}}
  Merged: {{was: [Second, First]}}
resources:
  Points: {{was: Score, optional: true, fields: {{points: i32}}}}
  Turned: {{fields: {{a: i32}}}}
events:
  Blow: {{was: Hit, fields: {{by: Team}}}}
prefabs:
  Goblin: {{was: Orc, components: [Filled]}}
pools:
  goblins: {{was: orcs, prefab: Goblin, size: 1}}
subapps:
  render:
params:
  Lens: {{local: {{zoom: u8, pitch: {{type: u8, was: tilt}}}}}}
  rig: {{use: Lens}}
  dolly: {{local: {{track: u8}}}}
systems:
  film: {{use: [Lens, dolly]}}
  point: {{was: aim, use: [Lens, rig], local: {{turn: i32}}}}
  think:
  draw: {{app: render, use: dolly, local: {{frame: u8}}}}
"""


def test_loader_loses_exactly_what_is_predicted(project):
    project.write("kept.yaml", "{project: kept, components: {Lost: {fields: {a: f64}}}}")
    project.write("gone.yaml", "{project: gone, components: {Filled: {fields: {a: i32}}}}")
    for name, text in (("old", OLD), ("new", NEW)):
        project.weft("generate", project.write(f"{name}.yaml", text), "--out", name, "--stubs", f"{name}/bodies")
    (project.root / "new/kept.c").unlink()
    sources = [Path(__file__).with_name("probe.c"), *project.root.rglob("*.c"), runtime_object()]
    run("cc", *C_FLAGS, "-Iold", "-Inew", *sources, "-pthread", "-lm", "-o", "probe", cwd=project.root)

    lost = set(run(project.root / "probe").stdout.splitlines())
    predicted = re.findall(
        r"^\S+:\d+:\d+: (.*?\)): ", project.weft("compat", "old.yaml", "new.yaml", ok=False).stdout, re.M
    )
    assert sorted(predicted) == sorted(lost)
    assert {"gone.Filled (removed)", "aim.local.turn (out of range)", "Renamed (no longer disabled)"} < lost
    assert {"aim.rig.lens.local.zoom (out of range)", "aim.rig.local (removed)", "film.rig.lens.local (removed)"} < lost
    assert len({line[line.index("(") :] for line in lost}) == 7


@pytest.fixture
def compat(project):
    def compare(old, new, *options):
        project.write("old.yaml", f"project: game\ncomponents:\n  {old}\n")
        project.write("new.yaml", f"project: sequel\ncomponents:\n  {new}\n")
        result = project.weft("compat", "old.yaml", "new.yaml", *options, ok=False)
        return result.returncode, result.stdout + result.stderr

    return compare


def test_harmless_change_passes_in_silence(compat):
    assert compat("Life: {fields: {hp: i16}}", "Health: {was: Life, fields: {extra: f32, hp: i64}}") == (0, "")


def test_loss_names_its_place_and_the_likely_remedy(compat):
    assert compat("Life: {fields: {hp: i16, max: i16}}", "Life: {fields: {points: i16, max: u8}}") == (
        1,
        "old.yaml:3:19: Life.hp (removed): the new schema has no place for it; "
        "if it became 'points', give that `was: hp`\n"
        "new.yaml:3:32: Life.max (out of range): i16 has become u8\n",
    )


@pytest.mark.parametrize(("path", "status"), [("Bag", 0), ("Bag.all", 0), ("Bag.all[]", 0), ("Ba", 1), ("Bag.a", 1)])
def test_allow_accepts_the_losses_at_and_below_a_path(compat, path, status):
    old, new = (f"Bag: {{fields: {{all: {{type: list, of: {item}}}}}}}" for item in ("i32", "i8"))
    assert compat(old, new, "--allow", path)[0] == status


def test_error_in_either_schema_is_reported_at_its_place(compat):
    for old, new, place in (("A: {fields: {x: i33}}", "A:", "old.yaml:3"), ("A:", "A: {feilds: }", "new.yaml:3")):
        status, output = compat(old, new)
        assert status == 1
        assert re.match(rf"{place}:\d+: error: ", output)


def purse(values, count):
    amounts = f"Purse: {{fields: {{amounts: {{type: list, of: {{type: u32, count: {count}}}}}}}}}"
    constants = "constants: {GOODS: Good.total}" if count == "GOODS" else ""
    return f"{amounts}\nenums: {{Good: {{values: {values}}}}}\n{constants}"


@pytest.mark.parametrize(
    ("old", "new", "now"),
    [
        (("[wood, gold, total]", "Good.total"), ("[wood, iron, gold, total]", "Good.total"), "iron"),
        (("[wood, gold, total]", "GOODS"), ("[wood, iron, total]", "GOODS"), "iron"),
        (("[gold, wood, total]", "Good.total"), ("[wood, gold]", "Good"), "wood"),
        (("[gold, wood]", "Good"), ("[wood, gold, total]", "GOODS"), "wood"),
    ],
)
def test_item_that_changes_its_meaning_in_a_plain_array_is_named(compat, old, new, now):
    status, output = compat(purse(*old), purse(*new))
    assert status == 1
    assert output.startswith(
        f"new.yaml:3:20: Purse.amounts[] (matched by position): the item for 'gold' loads as '{now}'; "
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (("[wood, gold, total]", "Good.total"), ("[wood, gold, iron, total]", "Good.total")),
        (("[wood, gold, total]", "Good.total"), ("{wood: , coin: {was: gold}}", "Good")),
        (("[wood, gold]", "Good"), ("[gold, iron, wood]", "Good")),
    ],
)
def test_items_that_keep_their_meaning_pass_in_silence(compat, old, new):
    assert compat(purse(*old), purse(*new)) == (0, "")


def test_allow_accepts_one_removed_item(compat):
    old, new = purse("[wood, gold, salt]", "Good"), purse("[gold]", "Good")
    status, output = compat(old, new, "--allow", "Purse.amounts[][salt]")
    assert (status, re.findall(r": (Purse\S*)", output)) == (1, ["Purse.amounts[][wood]"])


def test_array_that_gains_an_index_and_another_length_is_named(compat):
    assert compat(purse("[wood, gold]", "2"), purse("[wood, iron, gold]", "Good")) == (
        1,
        "new.yaml:3:20: Purse.amounts[] (matched by position): "
        "only one of the schemas names the items, and their number differs\n",
    )


def losses_between(project, old, new):
    project.write("old.yaml", f"{{project: game, {old}}}")
    project.write("new.yaml", f"{{project: game, {new}}}")
    result = project.weft("compat", "old.yaml", "new.yaml", ok=False)
    return result.returncode, re.findall(r"^\S+:\d+:\d+: (.*?\)): ", result.stdout, re.M)


def test_member_that_a_save_of_the_first_release_cannot_gain_is_named_without_failing(project):
    old = "components: {A: , B: , C: , D: }, prefabs: {Orc: {components: [A]}, Elf: {components: [A, B]}}"
    new = """components: {A: {requires: C}, Bee: {was: B}, C: , D: , Fresh: },
        prefabs: {Goblin: {was: Orc, components: [A, Bee, Fresh]}, Elf: {extends: Goblin}, Imp: {components: [D]}}"""
    assert losses_between(project, old, new) == (0, ["Orc.B (not added)"])


@pytest.mark.parametrize(
    ("subapps", "count", "lost"),
    [
        ("atlas: , hud: ", "app: atlas, local: {n: u32}", []),
        ("atlas: , hud: ", "app: atlas, local: {n: u8}", ["count.local.n (out of range)"]),
        ("atlas: , hud: ", "app: hud, local: {n: u32}", ["count.local (removed)"]),
        ("atlas: , hud: ", "local: {n: u32}", ["count.local (removed)"]),
        ("chart: ", "app: chart, local: {n: u32}", []),
    ],
)
def test_locals_of_a_subapp_are_followed_within_its_own_saves(project, subapps, count, lost):
    old = "subapps: {atlas: , hud: }, systems: {count: {app: atlas, local: {n: u32}}}"
    assert losses_between(project, old, f"subapps: {{{subapps}}}, systems: {{count: {{{count}}}}}")[1] == lost


def test_field_that_gains_or_changes_a_policy_is_named(project):
    def schema(*policies):
        a, b, c, d, e = (f"type: entity, on_death: {policy}" for policy in policies)
        return f"""structs: {{Slot: {{fields: {{item: {{{e}}}}}}}}}, events: {{Lost: {{fields: {{slot: Slot}}}}}},
            components: {{Bag: {{fields: {{a: {{{a}}}, b: {{{b}}}, c: {{{c}}}, d: {{{d}}}, slots: 'Slot[2]'}}}}}}"""

    old, new = schema("keep", "clear", "clear", "clear", "keep"), schema("clear", "destroy", "clear", "keep", "clear")
    lost = ["Bag.a (dead link)", "Bag.b (dead link)", "Bag.slots[].item (dead link)"]
    assert losses_between(project, old, new) == (1, lost)
