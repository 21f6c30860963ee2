"""Where the planner runs a system with `refreshes` again."""

import pytest

from weft.check import read_schema
from weft.diagnostics import Diagnostics
from weft.plan import make_plan
from weft.plan.show import as_dot, as_text

DATA = """
project: game
components: {A: {fields: {x: f32}}, B: {fields: {x: f32}}, C: {fields: {x: f32}}}
conditions: {sees_b: {queries: {q: {read: B}}}}
systems:
  make_b: {schedule: post_update, each: {read: A, write: B}, refreshes: B}
  make_c: {schedule: post_update, each: {read: B, write: C}, refreshes: C, after: make_b}
"""
READ_B, READ_C, WRITE_A = "each: {read: B}", "each: {read: C}", "each: {write: A}"


def plan_for(project, systems):
    diagnostics = Diagnostics()
    text = DATA + "".join(f"  {name}: {{{keys}}}\n" for name, keys in systems.items())
    return make_plan(read_schema([project.write("schema.yaml", text)], diagnostics), diagnostics)


def order_in(plan, schedule):
    found = next(one for one in plan.apps[0].schedules if one.schedule.name == schedule)
    return " ".join(one.system.name for one in found.placements)


CASES = {
    "no_reader_no_run": ({"w": WRITE_A}, "w"),
    "once_for_two_readers": ({"r": READ_B, "s": READ_B}, "make_b r s"),
    "again_after_a_writer": ({"r": READ_B, "w": WRITE_A, "s": READ_B}, "make_b r w make_b s"),
    "through_another_refresher": ({"r": READ_C, "w": WRITE_A, "s": READ_C}, "make_b make_c r w make_b make_c s"),
    "not_for_one_that_allows_stale": ({"r": f"{READ_B}, allow_stale: true"}, "r"),
    "for_a_run_condition": ({"r": "run_if: sees_b"}, "make_b r"),
    "around_an_exclusive_system": ({"x": "exclusive: true", "r": READ_B}, "make_b make_c x make_b r"),
    "before_the_parent_of_a_reader": ({"p": "", "r": f"{READ_B}, parent: p"}, "make_b p r"),
}


@pytest.mark.parametrize("case", CASES)
def test_refresher_runs(project, case):
    systems, expected = CASES[case]
    assert order_in(plan_for(project, systems), "update") == expected


def test_own_run_counts_and_a_system_ordered_before_it_gets_no_other(project):
    late = {"early": f"{READ_B}, schedule: post_update, before: make_b", "late": f"{READ_C}, schedule: post_update"}
    assert order_in(plan_for(project, late), "post_update") == "early make_b make_c late"


def test_plan_says_for_whom_it_runs(project):
    plan = plan_for(project, {"r": READ_B, "w": WRITE_A, "s": READ_B})
    assert "after make_b (for s): reads B, which make_b writes" in as_text(plan, pairs=True)
    assert '"0:make_b (for r)" -> "0:r"' in as_dot(plan, pairs=True)
