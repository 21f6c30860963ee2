"""What valid schemas resolve to."""

import sys
from pathlib import Path

import pytest
from front_support import SAMPLES, accepted, attempt, by_name, errors, names, write_files

from weft import model

pytestmark = pytest.mark.usefixtures("in_tmp_path")


@pytest.fixture(scope="module")
def everything():
    return attempt(SAMPLES[0])[0]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_sample_has_no_warnings(sample):
    assert attempt(sample)[1].format() == ""


def test_constants_take_the_type_that_fits():
    schema = accepted("constants: {A: 1, B: 3000000000, C: 0xFFFFFFFFFFFFFFFF, D: 0.5, E: 1.5f, F: true, G: E, H: -A}")
    assert [(constant.type.name, constant.value) for constant in schema.constants] == [
        *(("i32", 1), ("i64", 3000000000), ("u64", 2**64 - 1), ("f64", 0.5)),
        *(("f32", 1.5), ("bool", True), ("f32", 1.5), ("i32", -1)),
    ]


def test_enum_values_count_on_from_the_last():
    plain, flags = accepted("enums: {A: {values: {a: -2, b: , c: 7, d: }}, B: {flags: true, values: [a, b, c]}}").enums
    assert ([value.value for value in plain.values], plain.type.name) == ([-2, -1, 7, 8], "i32")
    assert ([value.value for value in flags.values], flags.type.name) == ([1, 2, 4], "u32")


def test_defaults_nest_and_keep_what_is_not_overridden(everything):
    components = by_name(everything.components)
    assert components["Body"].default == (pytest.approx(-9.8), 5, (1.0, 2.0), (0, 0, 0, 0))
    assert components["Bag"].default == (0, (("rope", (0.0, 1.0)),), (), ())


def test_structs_and_params_follow_what_they_need(everything):
    assert names(everything.structs) == ["Vec", "Item"]
    assert names(everything.params) == ["timing", "scenery"]
    assert names(by_name(everything.systems)["meddle"].access.params()) == ["timing", "scenery"]


def test_only_an_extern_without_fields_is_transient(everything):
    fields = by_name(everything.resources)["Game"].fields
    assert [field.name for field in fields if field.transient] == ["log", "wide"]
    assert accepted("externs: {V: {header: a/v.h}}").externs[0].header == '"a/v.h"'


def test_equal_types_are_one_object():
    a, b = accepted('structs: {S: {fields: {a: "float[4]", b: {type: f32, count: 4}}}}').structs[0].fields
    assert a.type is b.type


def test_alignment_never_falls_below_the_fields():
    assert accepted("structs: {S: {align: 2, fields: {a: f64}}}").structs[0].align == 8


def test_tags_are_sparse_and_data_is_in_tables(everything):
    assert [component.storage for component in everything.components] == ["table", "table", "sparse", "sparse"]


def test_requirements_are_closed_and_come_first():
    schema = accepted("components: {A: {requires: [B, D]}, B: {requires: C}, C: , D: {requires: C}}")
    assert names(schema.components[0].requires) == ["C", "B", "D"]


def test_prefab_merges_overrides_field_by_field():
    schema = accepted("""
components: {C: {requires: T, fields: {a: i32 = 1, b: i32 = 2, c: i32 = 3, d: i32 = 4}}, T: }
prefabs:
  Both: {extends: [Left, Right], components: {C: {c: 30}}}
  Left: {extends: Base, components: {C: {a: 11}}}
  Right: {extends: Base}
  Base: {components: {C: {a: 10, b: 20}}}
""")
    assert [(part.component.name, part.value) for part in schema.prefabs[0].parts] == [
        ("C", (11, 20, 30, 4)),
        ("T", ()),
    ]


def test_query_holds_each_component_once():
    schema = accepted("""
components: {A: {fields: {x: u8}}, B: {fields: {x: u8}}, T: }
systems: {s: {each: {read: A, write: A, with: [A, T], changed: [A, B], added: T}}}
""")
    each = schema.systems[0].each
    assert [names(terms) for terms in (each.read, each.write, each.with_)] == [[], ["A"], ["T", "B"]]


def test_query_given_by_name_is_a_copy(everything):
    copy, source = by_name(everything.params)["scenery"].access.queries[0], everything.queries[0]
    assert (copy.name, copy.source, copy.write) == ("all", source, source.write)
    assert (names(copy.with_origins), names(copy.without_origins)) == (["Rock"], ["rocks"])


def test_run_conditions_say_which_result_lets_a_system_run(everything):
    danger, boss, level = by_name(everything.systems)["meddle"].run_conditions
    assert (danger.test, boss.test) == (everything.conditions[0], by_name(everything.resources)["Boss"])
    assert (names(level.test.field.path), level.test.value, level.expected) == (["level"], 3, False)
    assert [(condition.test.value, condition.expected) for condition in everything.sets[0].run_conditions] == [
        (1, True),
        (True, False),
    ]


def test_run_condition_reaches_through_structs():
    schema = accepted("""
structs: {S: {fields: {on: bool}}}
resources: {R: {fields: {s: S}}}
systems: {s: {run_unless: g.R.s.on != false}}
""")
    condition = schema.systems[0].run_conditions[0]
    assert (names(condition.test.field.path), condition.test.value, condition.expected) == (["s", "on"], False, True)


def test_child_follows_its_parent():
    child, parent = accepted("subapps: {r: }\nsystems: {c: {parent: p}, p: {app: r, schedule: [main, update]}}").systems
    assert (child.parent, child.app, names(child.schedules)) == (parent, parent.app, ["main", "update"])


def test_order_keeps_its_direction_and_place():
    orders = accepted("systems:\n  a: {before: b}\n  b: {before: a, after: a}").orders
    assert [(o.first.name, o.then.name, o.key, str(o.place)) for o in orders] == [
        ("a", "b", "before", "game.yaml:3:15"),
        ("b", "a", "before", "game.yaml:4:15"),
        ("a", "b", "after", "game.yaml:4:25"),
    ]


def test_builtin_schedules_come_first_with_their_executors(everything):
    assert names(everything.schedules) == [*model.BUILTIN_SCHEDULES, "physics", "contacts", "tools"]
    assert [schedule.name for schedule in everything.schedules if schedule.executor == "caller"] == ["main", "update"]


@pytest.mark.parametrize(
    ("system", "refused"),
    [
        ("each: {write: P}, queries: {q: {read: P}}", True),
        ("each: {optional: P}, lookups: {write: P}", True),
        ("each: {read: P}, lookups: {read: P}", False),
        ("each: {with: P}, lookups: {write: P}", False),
        ("queries: {q: {write: P}}, lookups: {read: P}", False),
    ],
)
def test_second_route_to_split_fields_is_refused_when_one_writes(system, refused):
    assert (
        len(errors(f"components: {{P: {{layout: fields, fields: {{x: u8}}}}}}\nsystems: {{s: {{{system}}}}}"))
        == refused
    )


def test_one_mistake_gives_one_message():
    assert errors("""
structs: {S: {fields: {x: wrong}}}
components: {C: {toggle: true, fields: {s: S}}}
prefabs: {P: {components: {C: {s: {x: 1}}}}}
systems: {a: {each: {read: C, components: disabled}, commands: {spawn: P}}, b: {parent: a}}
""") == ["'wrong' is not a type"]


def test_shared_import_is_read_once_and_comes_first():
    schema = accepted(
        "imports: [a, b]\nqueries: {q: {with: T}}",
        a="imports: ../c",
        b="imports: ../c/schema.yaml",
        c="components: {T: }",
    )
    assert names(schema.modules) == ["c", "a", "b", "g"]
    assert [module.stubs for module in schema.modules] == [*(Path(name, "systems") for name in "cab"), None]
    assert schema.files == (*(Path(name, "schema.yaml") for name in "cab"), Path("game.yaml"))
    assert schema.queries[0].with_ == schema.components


def test_own_declaration_hides_an_imported_one():
    schema = accepted("imports: a\ncomponents: {T: }\nqueries: {q: {with: T, without: a.T}}", a="components: {T: }")
    assert [terms[0].module.name for terms in (schema.queries[0].with_, schema.queries[0].without)] == ["g", "a"]


def test_stubs_are_relative_to_the_importing_file(everything):
    assert everything.modules[0].stubs == SAMPLES[0].parent / "clock_bodies"


@pytest.mark.usefixtures("builtin_motion")
@pytest.mark.parametrize("prefix", ["", "weft.motion.", "weft_motion."])
def test_builtin_module_is_found_by_name(prefix):
    schema = accepted(f"imports: weft.motion\nsystems: {{s: {{run_if: {prefix}Wind.calm}}}}")
    assert [(module.name, module.builtin) for module in schema.modules] == [("weft_motion", True), ("g", False)]
    assert schema.systems[0].run_conditions[0].test.field.resource is schema.resources[0]


def test_folder_is_read_in_name_order_without_hidden_files():
    write_files({"s/b.yml": "project: g\nsystems: {b: }", "s/a.yaml": "systems: {a: }", "s/._a.yaml": b"\0", "s/c": ""})
    assert names(attempt("s", "s/a.yaml")[0].systems) == ["a", "b"]


CHAINS = {
    "structs": "{{fields: {{x: N{}}}}}",
    "components": "{{requires: N{}}}",
    "prefabs": "{{extends: N{}}}",
    "params": "{{use: N{}}}",
    "sets": "{{sets: N{}}}",
    "systems": "{{parent: N{}}}",
}


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("section", CHAINS)
def test_endless_chain_is_refused_in_either_order(section, step):
    links = [f"  N{n}: {CHAINS[section].format(n + 1)}\n" for n in range(500)]
    links.append("  N500: {fields: {x: u8}}\n" if section == "structs" else "  N500:\n")
    found = errors(f"{section}:\n{''.join(links[::step])}")
    assert found
    assert all("more than 32" in text for text in found)


def calls_to_read(count, component):
    """Counts Python calls, which unlike seconds are the same on every run."""
    components = "".join(f"  C{n}: {{fields: {{x: f32}}}}\n" for n in range(count))
    systems = "".join(f"  s{n}: {{each: {{write: {component}{n}}}, after: s{n // 2}}}\n" for n in range(1, count))
    write_files({"game.yaml": f"project: g\ncomponents:\n{components}systems:\n  s0:\n{systems}"})
    calls = 0

    def count_call(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count_call)
    try:
        attempt("game.yaml")
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("component", ["C", "Misspelt"])
def test_work_grows_no_faster_than_the_schema(component):
    assert calls_to_read(400, component) < 4.2 * calls_to_read(100, component)


def test_enum_values_and_joined_bits_stand_for_numbers():
    schema = accepted(
        "enums: {Layer: {flags: true, values: [wall, ship, shot]}}\n"
        "constants: {A: Layer.shot, B: Layer.wall | Layer.shot | 0x10, C: A | 1}"
    )
    assert [constant.value for constant in schema.constants] == [4, 21, 5]


@pytest.mark.parametrize(("keys", "warns"), [("{}", True), ("{from_host: true}", False)])
def test_event_from_the_host_needs_no_emitter(keys, warns):
    write_files({"game.yaml": f"project: g\nevents: {{Key: {keys}}}\nsystems: {{s: {{events: {{read: Key}}}}}}"})
    assert ("nothing in the schema emits" in attempt("game.yaml")[1].format()) == warns
