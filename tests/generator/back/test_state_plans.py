"""How states are planned, shown, imported and compared between schemas."""

import json
import re

GAME = """
project: game
states:
  Screen: {values: [menu, playing, over]}
  Pause: {values: [running, paused], within: Screen == playing}
components: {Position: {fields: {x: f32}}}
prefabs:
  Wolf: {scope: Screen == playing, components: [Position]}
  Ghost: {scope: Screen != menu}
  Both: {extends: [Wolf, Ghost]}
systems:
  greet: {on_enter: Screen == playing, after: build}
  build: {on_enter: Screen == playing | over, on_exit: Pause == paused}
  move: {each: {write: Position}, run_if: Pause == running, states: Screen, commands: {enter: Screen, scope: Screen}}
"""


def planned(project):
    project.write("schema.yaml", GAME)
    return json.loads(project.call_weft("plan", "schema.yaml", "--format", "json").stdout)


def test_plan_lists_each_state_with_its_scopes(project):
    assert planned(project)["states"] == [
        {
            "name": "Screen",
            "values": ["menu", "playing", "over"],
            "within": None,
            "scopes": {"Screen == playing": ["Wolf"], "Screen != menu": ["Ghost", "Both"]},
        },
        {"name": "Pause", "values": ["running", "paused"], "within": "Screen == playing", "scopes": {}},
    ]
    text = project.call_weft("plan", "schema.yaml").stdout
    assert "state Screen: menu | playing | over\n  in the scope Screen == playing: Wolf\n" in text


def test_triggered_systems_form_schedules_and_states_keep_a_system_row_local(project):
    schedules = {schedule["name"]: schedule["systems"] for schedule in planned(project)["schedules"]}
    assert {name: [(one["name"], *one["conditions"]) for one in systems] for name, systems in schedules.items()} == {
        "update": [("move", "run_if: Pause == running")],
        "on_enter Screen": [("build", "on_enter: Screen == playing | over"), ("greet", "on_enter: Screen == playing")],
        "on_exit Pause": [("build", "on_exit: Pause == paused")],
    }
    assert schedules["update"][0]["row_local"]


def test_states_of_a_module_serve_its_importer_beside_one_of_the_same_name(project):
    project.write("ui/schema.yaml", "{project: ui, states: {Screen: {values: [hidden, shown]}}}")
    project.generate("""
        project: game
        imports: ui
        states: {Screen: {values: [a, b], within: ui.Screen == shown}}
        resources: {Visits: {scope: ui.Screen == shown, fields: {by: "u32[Screen]", last: Screen = b}}}
        systems:
          open: {on_enter: ui.Screen == shown, scope: ui.Screen == shown, resources: {write: Visits}}
          turn: {states: [Screen, ui.Screen], commands: {enter: [Screen, ui.Screen]}}
    """)
    project.write(
        "systems/turn.c",
        """
        #include "game/systems/turn.h"
        static inline void game_turn(const game_turn_ctx *ctx) {
            ui_Screen_queue_enter(ctx->enter.ui_screen, ctx->state.screen == GAME_SCREEN_A ? ctx->state.ui_screen : 0);
        }
        """,
    )
    project.compile()
    project.compile("gen/game.h", compiler="c++")


def test_context_without_states_leaves_their_members_to_params(project):
    result = project.generate("""
        project: game
        params: {state: {}, enter: {}, scope: {}}
        systems: {s: {use: [state, enter, scope]}}
    """)
    assert result.stderr == ""
    project.compile("systems/s.c")


def test_compat_names_the_states_and_values_that_a_patch_drops(project):
    project.write("old.yaml", "{project: game, states: {Stage: {values: [a, b, c]}, Gone: {values: [a]}}}")
    project.write("new.yaml", "{project: game, states: {Screen: {was: Stage, values: {c: {}, d: {was: a}}}}}")
    said = project.call_weft("compat", "old.yaml", "new.yaml", ok=False).stdout
    assert re.findall(r"^\S+:\d+:\d+: (.*?\)): ", said, re.M) == ["Stage.b (removed)", "Gone (removed)"]
