"""What a save does to a game under `weft dev`."""

import os
import signal
from pathlib import Path

import pytest

from support.builds import Shell, script
from support.dev import Refusal

MOVE = """#include "game/systems/move.h"

static inline void game_move(const game_move_ctx *ctx, game_move_row row) {
    (void)ctx;
    row.position->x = %s;
}
"""


def ball(dev):
    (row,) = dev.call("entities.list")["rows"]
    return row["entity"]


def ball_reaches(dev, x):
    entity = ball(dev)
    dev.wait(lambda: dev.value("Position.x", entity) == str(x))


def test_trace_stops_at_the_latest_swap(dev):
    def step(count):
        goal = dev.call("status")["timeline"]["position"] + count
        dev.call("time.step", count=count)
        dev.wait(lambda: dev.call("status")["timeline"]["position"] == goal)
        return goal

    def traced_positions():
        watch = dev.call("why.watch", entity=ball(dev), path="Position.x")
        dev.call("why.trace")
        dev.wait(lambda: dev.call("status")["tracing"] is None)
        samples = dev.call("why.get", **watch)["samples"]
        dev.call("why.unwatch", **watch)
        return [position for position, _ in samples]

    dev.call("time.pause")
    swap = step(5)
    dev.shell.write("systems/move.c", MOVE % "row.position->x + 1")
    dev.swapped()
    step(3)
    assert traced_positions() == [swap + 1, swap + 2, swap + 3]
    assert dev.call("status")["timeline"]["desync"] is None

    dev.call("time.seek", position=2)
    dev.shell.write("systems/move.c", MOVE % "row.position->x + 2")
    dev.swapped(2)
    dev.call("time.branch")
    step(2)
    assert traced_positions() == [3, 4]


def test_saved_body_runs_in_the_same_process_and_the_past_can_be_played_again_with_it(dev):
    dev.wait(lambda: dev.call("status")["frame"] > 3)
    dev.shell.write("systems/move.c", MOVE % 7)
    ball_reaches(dev, 7)
    dev.swapped()
    status = dev.call("dev.status")
    assert (status["run"], status["build"]) == (1, {"state": "idle", "output": "", "kind": "body", "swaps": 1})

    dev.call("time.pause")
    dev.call("time.step", count=3)
    position = dev.wait(lambda: (now := dev.call("status"))["paused"] and now)["timeline"]["position"]
    world = dev.call("world.hash")
    dev.call("time.step")
    dev.call("time.seek", position=position)
    assert dev.call("world.hash") == world, "what ran since the swap replays as it ran"

    dev.call("time.seek", position=1)
    dev.shell.write("systems/move.c", MOVE % 8)
    dev.swapped(2)
    assert dev.call("status")["paused"]
    dev.call("time.resume")
    ball_reaches(dev, 8)


def test_body_is_swapped_in_the_middle_of_a_frame_and_a_restart_finishes_the_frame(dev):
    dev.call("time.step", unit="system")
    frame = dev.wait(lambda: (status := dev.call("status"))["inside"] and status)["frame"]
    dev.shell.write("systems/move.c", MOVE % 7)
    dev.swapped()
    assert dev.call("status")["inside"]["after"] == "game.fall"

    dev.shell.edit("schema/game.yaml", "gravity: f32 = 10", "gravity: f64 = 10")
    status = dev.running(2).call("status")
    assert (status["paused"], status["inside"]) == (True, None)
    assert status["frame"] in (frame, frame + 1)
    assert dev.value("Position.x", ball(dev)) == "7"


KINDS = """
imports: [../../lamps]
hooks: [destroy]
components:
  Marked: {hooks: {add: {resources: {write: Marks}}}}
resources:
  Marks:
    fields: {condition: i32, param: i32, command: i32, hook: i32, resource_hook: i32, cxx: i32, helper: i32, calls: i32}
  Visitor: {optional: true, hooks: {insert: {resources: {write: Marks}}}}
commands:
  Mark:
params:
  marker: {computed: {mark: i32}}
conditions:
  is_new:
systems:
  mark: {use: marker, resources: {write: Marks}, commands: {run: Mark}}
  mark_if_new: {run_if: is_new, resources: {write: Marks}}
  mark_in_cxx: {language: c++, resources: {write: Marks}}
"""
BODIES = {
    "is_new.c": "static inline bool game_is_new(const game_is_new_ctx *ctx) { return MARK == 2; }",
    "mark_if_new.c": "static inline void game_mark_if_new(const game_mark_if_new_ctx *ctx) { MARKS->condition = 2; }",
    "marker_compute.c": "static inline void game_marker_compute(game_marker_param *param) { param->mark = MARK; }",
    "mark.c": """int calls;
        int helper(void) { return MARK; }
        static inline void game_mark(const game_mark_ctx *ctx) {
            MARKS->param = ctx->marker.mark, MARKS->helper = helper(), MARKS->calls = ++calls;
            game_Mark_queue_run(ctx->run.mark);
        }""",
    "Mark_apply.c": """static inline weft_status game_Mark_apply(weft_world *world) {
            game_Marks_resource(world)->command = MARK;
            return WEFT_OK;
        }""",
    "Marked_on_add.c": """static inline void game_Marked_on_add(const game_Marked_on_add_ctx *ctx, weft_entity entity) {
            MARKS->hook = MARK;
        }""",
    "Visitor_on_insert.c": """static inline void game_Visitor_on_insert(const game_Visitor_on_insert_ctx *ctx) {
            MARKS->resource_hook = MARK;
        }""",
    "mark_in_cxx.cpp": """inline int mark_of_cxx() { return MARK; }
        static inline void game_mark_in_cxx(const game_mark_in_cxx_ctx *ctx) { MARKS->cxx = mark_of_cxx(); }""",
    "on_destroy.c": """#include <stdio.h>
        static inline void game_on_destroy(weft_world *world) { printf("destroyed with %d\\n", MARK); }""",
}
LAMPS = "{project: lamps, resources: {Lamp: {fields: {mark: i32}}}, systems: {light: {resources: {write: Lamp}}}}"
LIGHT = """#include "lamps/systems/light.h"
static inline void lamps_light(const lamps_light_ctx *ctx) { ctx->res.lamp->mark = 1; }
"""


def test_every_kind_of_body_is_swapped(dev_project, start_dev):
    dev_project.write("schema/kinds.yaml", KINDS)
    dev_project.write("systems/mark.h", "#define MARK 1\n#define MARKS ctx->res.marks\n")
    for name, text in BODIES.items():
        dev_project.write(
            f"systems/{name}", f'#include "game/systems/{Path(name).stem}.h"\n#include "mark.h"\n{text}\n'
        )
    dev_project.write("../lamps/schema.yaml", LAMPS)
    dev_project.write("../lamps/systems/light.c", LIGHT)
    dev = start_dev(dev_project).running()
    dev.wait(lambda: dev.value("Marks.command") == dev.value("Lamp.mark") == 1)

    dev_project.edit("../lamps/systems/light.c", "= 1", "= 2")
    dev.wait(lambda: dev.value("Lamp.mark") == 2)
    dev_project.edit("systems/mark.h", "MARK 1", "MARK 2")
    dev.wait(lambda: dev.value("Marks.command") == 2)
    dev.call("component.add", entity=ball(dev), component="Marked")
    dev.call("resource.insert", resource="Visitor")
    frame = dev.call("time.pause")["frame"]
    marks = dev.value("Marks")
    assert marks.pop("calls") == frame, "a global variable keeps its value"
    assert marks == dict.fromkeys(marks, 2)

    assert dev.call("dev.status")["run"] == 1
    dev.call("game.exit")
    dev.wait(lambda: "destroyed with 2" in dev.output)


def test_saved_schema_carries_the_world_and_shows_what_was_lost(dev):
    dev.call("value.set", path="Physics.gravity", value=0.5)
    frame = dev.call("status")["frame"]
    dev.shell.edit("schema/game.yaml", "gravity: f32 = 10", "gravity: f32 = 10\n      wind: {type: u8, doc: Knots.}")
    status = dev.running(2).call("dev.status")
    assert (status["build"]["kind"], status["losses"]) == ("schema", [])
    assert dev.value("Physics") == {"gravity": "0.5", "wind": 0}
    assert dev.call("schema.notes")["docs"]["game.Physics.wind"] == "Knots."
    assert dev.call("status")["frame"] >= frame
    assert ball(dev), "the startup systems do not run again"

    # The new system's stub is a save too, which must not restart the game again and so hide the loss.
    text = dev.shell.read("schema/game.yaml")
    dev.shell.write("schema/game.yaml", text.replace("wind:", "breeze:") + "  blow:\n")
    dev.running(3).shell.write("systems/move.c", MOVE % 7)
    dev.swapped()
    assert dev.call("dev.status")["losses"] == [{"kind": "removed", "path": "Physics.wind", "count": 1}]
    assert "lost in carrying the world over: 1 of Physics.wind (removed)" in dev.output
    assert not dev.call("status")["paused"]


def test_schema_that_changes_only_the_library_restarts_too(dev):
    dev.shell.edit("schema/game.yaml", "after: [fall]", "after: [fall]\n    enabled: true\n    local: {steps: u32 = 9}")
    assert dev.running(2).value("move.local.steps") == 9
    assert dev.call("dev.status")["build"]["swaps"] == 0


def test_game_refuses_a_library_of_another_schema_and_what_is_no_library(dev, tmp_path):
    other = Shell(tmp_path / "other", dev.shell.programs)
    dev.shell("cp", "-a", ".", other.root)
    other.edit("schema/game.yaml", "after: [fall]", "after: [fall]\n    resources: {read: Physics}")
    other.write("systems/fall.c", other.read("systems/fall.c").replace("-=", "+="))
    other("make", "WEFT_DEV=1", "build/dev/libbodies.so")
    with pytest.raises(Refusal, match="'move' has other access"):
        dev.call("code.swap", path=str(other.root / "build/dev/libbodies.so"))
    with pytest.raises(Refusal, match=r"main\.c"):
        dev.call("code.swap", path=str(other.root / "main.c"))
    speed = float(dev.value("Velocity.y", ball(dev)))
    dev.wait(lambda: float(dev.value("Velocity.y", ball(dev))) < speed)


def test_saved_host_restarts_with_the_world(dev):
    dev.call("value.set", path="Physics.gravity", value=0.5)
    dev.shell.edit("main.c", "1.0F / 60", "0.25F")
    assert dev.running(2).call("dev.status")["build"]["kind"] == "host"
    dev.wait(lambda: dev.call("status")["dt"] == 0.25)
    assert dev.value("Physics.gravity") == "0.5"


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("systems/move.c", "row.position", "row.place", "systems/move.c:4:"),
        ("systems/move.c", "row.position->x +=", "void nowhere(void); nowhere(); row.position->x +=", "nowhere"),
        ("schema/game.yaml", "read: [Velocity]", "read: [Velocty]", "did you mean 'Velocity'?"),
    ],
)
def test_error_leaves_the_game_running_and_is_shown_until_it_is_mended(dev, name, old, new, message):
    dev.shell.edit(name, old, new)
    assert message in dev.failed_build()
    assert message in dev.output
    frame = dev.call("status")["frame"]
    dev.wait(lambda: dev.call("status")["frame"] > frame)

    dev.shell.edit(name, new, old)
    assert dev.running().call("dev.status")["run"] == 1
    dev.shell.write("systems/move.c", MOVE % 7)
    ball_reaches(dev, 7)


def test_first_build_may_fail(dev_project, start_dev):
    dev_project.write("systems/move.c", MOVE % "")
    dev = start_dev(dev_project)
    assert "systems/move.c:5:" in dev.failed_build()
    for method in ("status", "dev.restart"):
        with pytest.raises(Refusal, match="the build failed"):
            dev.call(method)
    dev_project.write("systems/move.c", MOVE % 7)
    dev.wait_for_status(lambda status: status["run"] == 1)
    ball_reaches(dev.running(), 7)


def test_game_that_a_body_has_crashed_plays_on_once_that_is_mended(dev):
    dev.call("value.set", path="Physics.gravity", value=0.5)
    frame = dev.call("status")["frame"]
    dev.wait(lambda: dev.call("status")["frame"] > frame)
    dev.shell.write("systems/move.c", "#include <signal.h>\n" + MOVE % f"(float)raise({signal.SIGABRT})")
    dev.wait_for_status(lambda status: status["game"] == "crashed" and status["build"]["state"] == "idle")

    dev.shell.write("systems/move.c", MOVE % 7)
    ball_reaches(dev.running(2), 7)
    assert dev.value("Physics.gravity") == "0.5"

    os.kill(dev.game_pid, signal.SIGKILL)
    dev.wait_for_status(lambda status: status["game"] == "crashed")
    dev.shell.edit("schema/game.yaml", "gravity: f32 = 10", "gravity: u8 = 10")
    assert [loss["path"] for loss in dev.running(3).call("dev.status")["losses"]] == ["Physics.gravity"]
    ball_reaches(dev, 7)


def test_recording_that_crashes_the_present_code_opens_once_that_is_mended(dev):
    dev.call("time.pause")
    dev.call("time.record", path="one_frame.rec")
    dev.call("time.step")
    dev.shell.write("systems/move.c", "#include <signal.h>\n" + MOVE % f"(float)raise({signal.SIGABRT})")
    dev.wait_for_status(lambda status: status["build"]["swaps"] == 1 and status["build"]["state"] == "idle")
    dev.call("dev.open")
    dev.wait(lambda: "mend that to open this one" in dev.output)
    dev.shell.write("systems/move.c", MOVE % 7)
    assert dev.running(2).call("status")["paused"]


def test_last_text_runs_however_an_editor_saves(dev):
    body = dev.shell.root / "systems/move.c"
    dev.shell.write("systems/.move.c.swp", MOVE % 1).replace(body)
    ball_reaches(dev, 1)

    body.rename(body.with_name("move.c~"))
    body.write_text(MOVE % 2)
    ball_reaches(dev, 2)

    backup = dev.shell.write("../backup.c", MOVE % 3)
    os.utime(backup, (1e9, 1e9))
    backup.replace(body)
    ball_reaches(dev, 3)
    assert dev.running().call("dev.status")["run"] == 1


def test_save_after_the_compiler_has_read_the_file_is_not_missed(dev_project, start_dev):
    """The object is then newer than the text that it lacks."""
    second_save = (
        "if [ -e again ]; then cat again >systems/move.c; rm again; sleep 0.1; touch build/dev/systems/move.o; fi"
    )
    script(dev_project.root / "compile", f'cc "$@" || exit\ncase "$*" in *move.c*) {second_save};; esac')
    dev = start_dev(dev_project, "--build", "make --silent CC=./compile").running()
    dev_project.write("again", MOVE % 2)
    dev_project.write("systems/move.c", MOVE % 1)
    ball_reaches(dev, 2)


def test_two_hundred_reloads_lose_nothing_and_leave_nothing(dev_project, start_dev):
    # This is the Makefile's work for one body, in a third of the time.
    objects = "build/dev/generated/game*.o build/dev/systems/fall.o build/dev/systems/throw_ball.o"
    flags = "-Igenerated -fPIC -shared -nostdlib -Wl,-Bsymbolic-functions"
    link = f"cc {flags} systems/move.c {objects} -o build/dev/libbodies.so"
    dev = start_dev(dev_project, "--build", f"sh -c '{link}'").running()
    dev.call("value.set", path="Physics.gravity", value=0.5)
    open_files = [Path(f"/proc/{pid}/fd") for pid in (dev.game_pid, dev.process.pid)]
    before = sum(len(list(folder.iterdir())) for folder in open_files)
    for number in range(1, 201):
        dev_project.write("systems/move.c", MOVE % number)
        ball_reaches(dev, number)

    status = dev.running().call("dev.status")
    assert (status["run"], status["build"]["swaps"], dev.value("Physics.gravity")) == (1, 200, "0.5")
    assert len(list(dev_project.root.glob("build/dev/.libbodies*"))) == 1
    dev.wait(lambda: sum(len(list(folder.iterdir())) for folder in open_files) <= before + 2)


# Compiling the runtime would take most of the time, so this only lists its headers, and copies Make's object.
REUSE_RUNTIME = """for word; do [ "$last" != -o ] || object=$word; last=$word; done
case $last in
*/generated/weft.c | */generated/*/weft_*.c) name=${last##*/generated/} ;;
*) exec "$@" ;;
esac
"$@" -M && cp "../build/dev/generated/${name%.c}.o" "$object"
"""


def test_cmake_project_swaps_and_restarts(dev_project, start_dev):
    script(dev_project.root / "reuse", REUSE_RUNTIME)
    dev_project.configure("-DWEFT_DEV=ON", f"-DCMAKE_C_COMPILER_LAUNCHER={dev_project.root / 'reuse'}")
    build = "cmake --build cmake-build --target game"
    dev = start_dev(dev_project, "--build", build, "--", "cmake-build/game").running()
    dev_project.write("systems/move.c", MOVE % 7)
    ball_reaches(dev, 7)
    assert dev.running().call("dev.status")["run"] == 1
    dev_project.edit("schema/game.yaml", "gravity: f32 = 10", "gravity: f32 = 10\n      wind: u8 = 4")
    assert dev.running(2).value("Physics.wind") == 4
