"""The order of systems, their conflicts, tiles and waves."""

import itertools
import json
import random
import sys
import textwrap

import pytest

from weft.check import read_schema
from weft.diagnostics import Diagnostics, SchemaError
from weft.plan import make_plan

DATA = """
project: game
enums:
  State: {values: [menu, playing]}
components:
  A: {fields: {x: f32}}
  B: {fields: {x: f32}}
  Lamp: {toggle: true}
  Tag:
resources:
  R: {fields: {flag: bool, state: State, other: State}}
  Maybe: {optional: true}
events:
  E:
prefabs:
  P: {components: [A]}
pools:
  pool: {prefab: P, size: 4}
params:
  inner: {resources: {write: R}}
  outer: {use: inner}
  keeper: {local: {n: u8}}
  holder: {use: keeper}
conditions:
  sees_a: {queries: {q: {read: A}}}
subapps:
  render:
"""


def plan_for(project, text):
    diagnostics = Diagnostics()
    return make_plan(
        read_schema([project.write("schema.yaml", DATA + textwrap.dedent(text))], diagnostics), diagnostics
    )


def placements(plan, schedule="update", app=0):
    return next(one.placements for one in plan.apps[app].schedules if one.schedule.name == schedule)


def layout(project, systems, sets="{}"):
    """The order, as `name:wave`, with a `+` before a system that is tiled with the last."""
    found = placements(plan_for(project, f"sets: {sets}\nsystems: {{{systems}}}"))
    return " ".join(f"{'+' * one.tiled}{one.system.name}:{one.wave}" for one in found)


ENTER, EXIT = "on_enter: R.state == playing", "on_exit: R.state == menu"
ORDERS = {
    "declared_order_is_the_default": ("a: {}, b: {}", "{}", "a:0 b:0"),
    "stated_order_holds_without_a_conflict": ("a: {after: b}, b: {}, c: {before: b}", "{}", "c:0 b:1 a:2"),
    "priority_picks_among_the_ready": ("a: {}, b: {priority: 1}, c: {priority: 9, after: a}", "{}", "b:0 a:0 c:1"),
    "chained_sets_declared_in_reverse": (
        "d: {sets: s4}, c: {sets: s3}, b: {sets: s2}, a: {sets: s1}",
        "{s4: {after: s3}, s3: {after: s2}, s2: {after: s1}, s1: {}}",
        "a:0 b:1 c:2 d:3",
    ),
    "empty_set_passes_order_on": ("b: {after: gap}, a: {before: gap}", "{gap: {}}", "a:0 b:1"),
    "set_used_only_elsewhere_passes_its_outer_order_on": (
        "b: {after: inner}, a: {before: outer}",
        "{outer: {}, inner: {sets: outer}}",
        "a:0 b:1",
    ),
    "outer_order_reaches_inner_members": (
        "b: {sets: inner}, a: {}, c: {after: outer}",
        "{outer: {after: a}, inner: {sets: outer}}",
        "a:0 b:1 c:2",
    ),
    "sequence_beats_priority": ("a: {sets: s}, b: {sets: s, priority: 5}", "{s: {sequence: true}}", "a:0 b:1"),
    "inner_set_is_one_item_of_a_sequence": (
        "a: {sets: s}, b: {sets: t}, d: {sets: s}, c: {sets: [t, s]}",
        "{s: {sequence: true}, t: {sets: s}}",
        "a:0 b:1 c:1 d:2",
    ),
    "subsystem_follows_its_parent": (
        "p: {}, x: {priority: -1}, y: {}, c: {parent: p, priority: -5}",
        "{}",
        "p:0 c:1 y:0 x:0",
    ),
    "grandchild_goes_before_a_sibling": (
        "p: {}, a: {parent: p}, b: {parent: p}, g: {parent: a}",
        "{}",
        "p:0 a:1 g:2 b:1",
    ),
    "parent_waits_for_what_its_child_waits_for": ("p: {}, c: {parent: p, after: x}, x: {}", "{}", "x:0 p:1 c:2"),
    "siblings_are_ordered_by_their_sets": (
        "p: {}, b: {parent: p, sets: t}, a: {parent: p, sets: s}",
        "{s: {before: t}, t: {}}",
        "p:0 a:1 b:2",
    ),
    "subsystem_in_a_sequence_stays_with_its_parent": (
        "p: {sets: s}, q: {sets: s}, c: {sets: s, parent: p}",
        "{s: {sequence: true}}",
        "p:0 c:1 q:2",
    ),
    "exit_goes_before_enter": (f"i: {{{ENTER}}}, o: {{{EXIT}}}", "{}", "o:0 i:1"),
    "stated_order_beats_exit_before_enter": (
        f"i: {{{ENTER}, before: m}}, m: {{before: o}}, o: {{{EXIT}}}, o2: {{{EXIT}}}",
        "{}",
        "o2:0 i:1 m:2 o:3",
    ),
    "states_of_other_fields_are_not_ordered": (f"i: {{{ENTER}}}, o: {{on_exit: R.other == menu}}", "{}", "i:0 o:0"),
    "exit_in_a_subsystem_goes_before_enter": (
        f"i: {{{ENTER}}}, p: {{}}, o: {{parent: p, {EXIT}}}",
        "{}",
        "p:0 o:1 i:2",
    ),
    "wave_is_the_earliest_possible": ("a: {serial: true}, b: {serial: true}, c: {}", "{}", "a:0 b:1 c:0"),
    "conflicts_on_own_rows_are_tiled": ("a: {each: {write: A}}, b: {each: {read: A, write: B}}", "{}", "a:0 +b:0"),
    "stated_order_does_not_break_a_tile": ("a: {each: {write: A}}, b: {each: {read: A}, after: a}", "{}", "a:0 +b:0"),
    "lookup_of_a_written_component_breaks_a_tile": (
        "a: {each: {write: A}}, m: {each: {with: Tag}}, b: {each: {read: B}, lookups: {read: A}}",
        "{}",
        "a:0 +m:0 b:1",
    ),
    "write_to_a_looked_up_component_breaks_a_tile": (
        "a: {each: {read: B}, lookups: {read: A}}, b: {each: {write: A}}",
        "{}",
        "a:0 b:1",
    ),
    "condition_on_a_written_component_breaks_a_tile": (
        "a: {each: {write: A}}, b: {each: {read: B}, run_if: sees_a}",
        "{}",
        "a:0 b:1",
    ),
    "change_filter_is_never_tiled": (
        "a: {each: {write: A}}, b: {each: {changed: A}}, c: {each: {read: B}}",
        "{}",
        "a:0 b:1 c:0",
    ),
    "tile_waits_for_what_any_member_waits_for": (
        "w: {lookups: {write: B}}, a: {each: {write: A}, sets: s}, b: {each: {read: B}}, z: {after: s}",
        "{s: {}}",
        "w:0 a:1 +b:1 z:2",
    ),
}


@pytest.mark.parametrize("case", ORDERS)
def test_order(project, case):
    systems, sets, expected = ORDERS[case]
    assert layout(project, systems, sets) == expected


def query(terms):
    return f"queries: {{q: {{{terms}}}}}"


@pytest.mark.parametrize(
    ("first", "second", "conflict"),
    [
        (query("read: A"), query("read: A"), False),
        (query("write: A"), query("read: A"), True),
        (query("write: A"), query("optional: A"), True),
        (query("optional_write: A"), "lookups: {read: A}", True),
        (query("write: A"), query("with: A"), False),
        (query("write: A"), query("added: A"), True),
        (query("write: A"), query("any_changed: [A, B]"), True),
        (query("write: A, with: Tag"), query("write: A, without: Tag"), False),
        (query("write: A, read: B"), query("write: A, without: B"), False),
        (query("write: A, optional: B"), query("write: A, without: B"), True),
        (query("write: A, with: P"), query("write: A, without: P"), False),
        (query("write: A, with: Lamp"), query("write: A, without: Lamp"), False),
        (query("write: A, with: Lamp, components: all"), query("write: A, without: Lamp"), True),
        (query("write: A"), query("write: A, entities: inactive"), False),
        (query("write: A"), query("write: A, entities: all"), True),
        (query("write: A, with: Tag"), query("changed: A, without: Tag"), True),
        (query("write: A, with: Tag"), "lookups: {read: A}", True),
        ("resources: {write: R}", "run_unless: R.flag", True),
        ("resources: {write: R}", "sets: guarded", True),
        ("resources: {write: R}", "on_change: R.flag", True),
        ("resources: {write: R}", ENTER, True),
        ("resources: {write: Maybe}", "run_if: Maybe", True),
        ("resources: {read: R}", "run_if: R.flag", False),
        ("resources: {read: R}", "use: outer", True),
        ("lookups: {write: A}", "run_if: sees_a", True),
        ("commands: {spawn: P}", "commands: {create: true}", True),
        ("commands: {clone: true}", "commands: {acquire: pool}", True),
        ("commands: {spawn: P}", "commands: {destroy: true, add: A, release: pool}", False),
        ("events: {emit: E}", "events: {emit: E, read: E}", False),
        ("local: {n: u8}", "local: {n: u8}", False),
        ("serial: true", "main_thread: true", True),
        ("serial: true", "", False),
        ("exclusive: true", "", True),
    ],
)
def test_conflict_is_found_in_either_order(project, first, second, conflict):
    for a, b in ((first, second), (second, first)):
        found = layout(project, f"a: {{{a}}}, b: {{{b}}}", "{guarded: {run_if: R.flag}}")
        assert found == f"a:0 b:{int(conflict)}"


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("resources: {read: R}, lookups: {read: B}, events: {emit: E}, commands: {destroy: true, add: A}", ""),
        ("resources: {write: R}", "it writes R"),
        ("use: outer", "it writes R"),
        ("local: {n: u8}", "it has a local"),
        ("use: keeper", "its param keeper has a local"),
        ("use: holder", "its param keeper has a local"),
        ("lookups: {write: B}", "it writes B of other entities"),
        (query("write: B"), "it writes B of other entities"),
        ("lookups: {read: A}", "it reaches A by two routes"),
        (query("optional: A"), "it reaches A by two routes"),
        (query("changed: A"), "it writes A and asks which have changed"),
        (query("any_changed: [B, A]"), "it writes A and asks which have changed"),
        (query("changed: B"), ""),
        ("commands: {clone: true}", "it spawns"),
        ("main_thread: true", "it is serial"),
    ],
)
def test_rows_are_split_only_when_that_is_safe(project, keys, why):
    plan = plan_for(project, f"systems: {{s: {{each: {{write: A}}, {keys}}}}}")
    assert plan.accesses[plan.schema.systems[0]].why_not_split == why


def test_parents_first_is_not_split_or_tiled(project):
    assert layout(project, "a: {each: {write: A}}, b: {each: {read: A, order: parents_first}}") == "a:0 b:1"


def test_reading_the_main_world_conflicts_with_nothing_in_a_sub_app(project):
    plan = plan_for(
        project,
        """
        systems:
          a: {app: render, schedule: extract, resources: {write: R}}
          b: {app: render, schedule: extract, main: {resources: {read: R}}}
        """,
    )
    assert [one.wave for one in placements(plan, "extract", app=1)] == [0, 0]
    assert placements(plan, "extract") == ()


def test_custom_schedules_take_their_stated_place_in_their_phase(project):
    plan = plan_for(
        project,
        """
        schedules:
          late: {phase: update}
          damage: {phase: fixed, after: physics}
          physics: {phase: fixed, before: fixed_update}
          input: {phase: pre, before: pre_update}
        """,
    )
    names = [one.schedule.name for one in plan.apps[0].schedules]
    assert names[3:12] == [
        "main",
        "input",
        "pre_update",
        "physics",
        "fixed_update",
        "damage",
        "update",
        "late",
        "post_update",
    ]


def random_systems(rng, count):
    systems = {}
    for index in range(count):
        keys = {"priority": rng.choice((0, 0, 0, 1))}
        for route in rng.sample(("each", "queries", "lookups"), rng.randint(0, 2)):
            terms = {rng.choice(("read", "write")): rng.choice("AB")}
            if route != "lookups" and rng.random() < 0.6:
                terms[rng.choice(("with", "without"))] = "Tag"
            keys[route] = {"q": terms} if route == "queries" else terms
        if index and rng.random() < 0.3:
            keys[rng.choice(("after", "parent"))] = f"s{rng.randrange(index)}"
        systems[f"s{index}"] = keys
    return systems


@pytest.mark.parametrize("seed", range(20))
def test_waves_agree_with_comparing_every_pair(project, seed):
    plan = plan_for(project, f"systems: {json.dumps(random_systems(random.Random(seed), 24))}")
    placed = placements(plan)
    step = dict(zip(placed, itertools.accumulate(not one.tiled for one in placed)))
    stated = {(order.first, order.then) for order in plan.schema.orders}
    earliest = dict.fromkeys(step.values(), 0)
    for a, b in itertools.combinations(placed, 2):
        assert (b.system, a.system) not in stated
        pairs = itertools.product(plan.accesses[a.system].uses, plan.accesses[b.system].uses)
        clashes = [(x, y) for x, y in pairs if x.subject == y.subject and x.conflicts(y)]
        if step[a] == step[b]:
            assert all(x.own_row and y.own_row for x, y in clashes)
        elif clashes or (a.system, b.system) in stated or b.system.parent is a.system:
            earliest[step[b]] = max(earliest[step[b]], a.wave + 1)
    assert [one.wave for one in placed] == [earliest[step[one]] for one in placed]


def random_subsystems(rng):
    systems = {}
    for index in range(10):
        keys = {"priority": rng.randint(0, 2)}
        if index and rng.random() < 0.5:
            keys["parent"] = f"s{rng.randrange(index)}"
        if index and rng.random() < 0.15:
            keys[rng.choice(("before", "after"))] = f"s{rng.randrange(index)}"
        if rng.random() < 0.6:
            keys[rng.choice(("on_enter", "on_exit"))] = f"R.{rng.choice(('state', 'other'))} == menu"
        systems[f"s{index}"] = keys
    return systems


def test_subsystems_follow_their_parent_and_states_never_make_a_cycle(project):
    planned = 0
    for seed in range(150):
        systems = random_subsystems(random.Random(seed))
        stateless = {name: {k: v for k, v in keys.items() if not k.startswith("on_")} for name, keys in systems.items()}
        try:
            plan_for(project, f"systems: {json.dumps(stateless)}")
        except SchemaError:
            continue
        planned += 1
        plan = plan_for(project, f"systems: {json.dumps(systems)}")
        order = [one.system for one in placements(plan)]
        assert all(order.index(one.first) < order.index(one.then) for one in plan.schema.orders)
        ancestors = [None]
        for system in order:
            assert system.parent in ancestors, seed
            ancestors[ancestors.index(system.parent) + 1 :] = [system]
    assert planned > 50


def calls_to_plan(project, count):
    """Every system writes A under a filter of its own, and half of them wait for the set that holds the others."""
    tags = "".join(f"  T{n}:\n" for n in range(count))
    systems = "".join(
        f"  s{n}: {{each: {{write: A, with: T{n}}}, local: {{n: u8}}, sets: {'late' if n % 2 else 'early'}}}\n"
        for n in range(count)
    )
    text = DATA.replace("  Tag:\n", tags) + "sets: {early: {}, late: {after: early}}\nsystems:\n" + systems
    schema = read_schema([project.write("schema.yaml", text)], Diagnostics())
    calls = itertools.count()
    sys.setprofile(lambda *_: next(calls))
    try:
        make_plan(schema, Diagnostics())
    finally:
        sys.setprofile(None)
    return next(calls)


def test_planning_work_grows_in_step_with_the_schema(project):
    assert calls_to_plan(project, 400) < 4.4 * calls_to_plan(project, 100)
