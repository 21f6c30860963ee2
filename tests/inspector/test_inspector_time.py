"""Pausing, stepping, going back in time, and finding what wrote a value."""

import pytest

from inspector.inspected import request
from support.programs import ROOT


def place(status):
    return status["timeline"]["position"], status["timeline"]["last"]


@pytest.fixture
def raider(paused):
    """It moves by one in each frame, and has had one."""
    entity = paused.spawn("Raider")
    paused.step()
    return entity


def test_a_running_game_pauses_steps_and_resumes(launch):
    game = launch()
    game.wait_for(lambda status: status["frame"] > 2)
    status = game("time.pause")
    assert (status["paused"], status["timeline"]) == (True, None)
    assert game.step(7)["frame"] == status["frame"] + 7
    assert game.error("time.seek", position=0) == (-32000, "there is no recording to go back through")
    assert game.error("why.trace") == (-32000, "there is no recording to trace")
    assert not game("time.resume")["paused"]
    game.wait_for(lambda now: now["frame"] > status["frame"] + 20)
    assert "waited 1" in game.exit()


def test_the_ready_loop_runs_in_real_time_and_answers_between_frames(launch):
    game = launch("1000")
    game.wait_for(lambda status: status["frame"] == 1)
    assert [game("status")["frame"] for _ in range(20)] == [1] * 20
    assert game.step(3)["elapsed"] == 4000


def test_the_ready_loop_does_not_pass_the_length_of_a_pause(launch):
    assert launch("0", paused=1).step()["dt"] == pytest.approx(1 / 60)


def test_the_request_after_a_step_sees_it(paused):
    paused.socket.sendall(b"\n".join([request("time.step"), request("status")] * 3) + b"\n")
    assert [paused.reply()["result"]["frame"] for _ in range(6)] == [0, 1, 1, 2, 2, 3]


@pytest.mark.parametrize("past", [False, True])
def test_a_step_of_one_system_holds_the_game_inside_a_frame(paused, raider, past):
    paused("component.add", entity=raider, component="Poisoned")
    if past:
        paused.step(3)
        paused("time.seek", position=1)
    assert paused.step(unit="system")["inside"] == {"after": "game.move", "schedule": "update"}
    assert (paused.get(raider, "Position.x"), paused.get(raider, "Health.points")) == ("2", 10)
    assert paused.step(unit="system")["inside"]["after"] == "game.poison"
    assert paused.get(raider, "Health.points") == 9
    for method in ("schema.get", "entities.list", "resources.list", "events.recent", "systems.list", "why.list"):
        assert paused(method)
    assert (paused.list(query="foes"), paused.get(None, "tally.local.runs")) == ([raider], 1)
    for method, params in [("entity.spawn", {}), ("time.branch", {}), ("world.hash", {})]:
        assert paused.error(method, **params)[0] == -32001
    assert paused.step(3, "system")["inside"]["after"] == "game.move"
    status = paused.step()
    assert (status["inside"], place(status)) == (None, (3, 4 if past else 3))
    paused.step(unit="system")
    status = paused("time.seek", position=2)
    assert (status["inside"], place(status), paused.get(raider, "Position.x")) == (None, (2, 4), "2")


def test_seeking_gives_each_past_frame_and_then_the_very_present(paused, raider):
    hashes = {}
    for position in range(2, 8):
        paused.set(raider, "Velocity.x", position)
        paused.step()
        hashes[position] = paused.hash()
    paused.set(raider, "Health", {"points": 77, "cache": 5})
    hashes[7] = paused.hash()
    for position in (3, 6, 2, 7, 4, 7):
        status = paused("time.seek", position=position)
        assert (place(status), status["undo"], paused.hash()) == ((position, 7), None, hashes[position])
    assert paused.get(raider, "Health") == {"points": 77, "cache": 5}
    paused("time.seek", position=5)
    assert (place(paused.step()), paused.hash()) == ((6, 7), hashes[6])
    assert (place(paused.step()), paused.hash()) == ((7, 7), hashes[7])
    paused("time.seek", position=6)
    assert place(paused.step(3)) == (9, 9)
    paused("time.seek", position=8)
    assert paused.get(raider, "Health.points") == 77
    assert paused("status")["timeline"]["desync"] is None


@pytest.mark.parametrize("how", ["time.branch", "edit", "time.resume"])
def test_playing_on_from_the_past_drops_the_later_frames(paused, raider, how):
    paused.set(raider, "Velocity.x", 100)
    paused.step(9)
    paused("time.seek", position=1)
    if how == "edit":
        paused.set(raider, "Position.y", 1)
    else:
        assert place(paused(how)) == (1, 1)
    last = paused.step(2)["timeline"]["last"]
    assert paused.get(raider, "Position.x") == str(last)
    paused("time.seek", position=2)
    assert paused.get(raider, "Position") == {"x": "2", "y": "1" if how == "edit" else "0"}


def test_a_replay_on_other_code_says_where_it_differs_and_spares_the_present(paused, raider):
    paused.chore("blow")
    before = paused.hash()
    timeline = paused("time.seek", position=1)["timeline"]
    assert timeline["desync"] == "position 1 is the first that differs from the recording"
    assert (place(paused.step()), paused.hash()) == ((2, 2), before)


def plant_changes(game, raider):
    """Changes the raider's health in every way, and returns what should be found."""
    game("component.add", entity=raider, component="Poisoned")
    game.step()
    game("component.remove", entity=raider, component="Poisoned")
    game.chore("call", raider)
    game("component.add", entity=raider, component="Cursed")
    game.step()
    game.chore("poke", raider)
    game("component.add", entity=raider, component="Blessed")
    game.step()
    game.set(raider, "Health.points", 7)
    game.step()
    game("component.remove", entity=raider, component="Health")
    game.step(2)
    return [
        (2, "system", "game.poison", 10, 9),
        (3, "host", "set Health", 9, 50),
        (4, "command", "game.curse", 50, 1),
        (5, "host", None, 1, 60),
        (6, "hook", "Blessed_on_add", 60, 100),
        (7, "inspector", "value.set", 100, 7),
        (8, "inspector", "component.remove", 7, None),
    ]


def changes(game, watch):
    found = game("why.get", id=watch)["changes"]
    return [(one["position"], one["by"], one["name"], one.get("from"), one.get("to")) for one in found]


SAMPLES = [[1, 10], [2, 9], [3, 50], [4, 1], [5, 60], [6, 100], [7, 7], [8, None], [9, None]]


def test_a_watch_names_what_writes_its_value(paused, raider):
    watch = paused("why.watch", entity=raider, path="Health.points")["id"]
    assert plant_changes(paused, raider) == changes(paused, watch)
    found = paused("why.get", id=watch)
    assert (found["present"], found["value"], found["samples"][:4]) == (False, None, SAMPLES[:4])
    assert (found["changes"][0]["frame"], found["changes"][0]["schedule"]) == (1, "update")


def test_a_trace_finds_the_same_in_the_past(paused, raider):
    expected = plant_changes(paused, raider)
    expected[3] = (5, "host", "write Health", 1, 60)
    expected[5:] = [(7, "inspector", "set Health", 100, 7), (8, "inspector", "remove Health", 7, None)]
    before = paused.hash(), paused("status")
    watch = paused("why.watch", entity=raider, path="Health.points")["id"]
    for _ in range(2):
        paused.trace(frames=8)
        assert (changes(paused, watch), paused("why.get", id=watch)["samples"]) == (expected, SAMPLES)
        assert (paused.hash(), paused("status")) == before
    paused("time.seek", position=3)
    assert place(paused.trace()) == (3, 9)
    assert changes(paused, watch) == [(1, "inspector", "spawn Raider", None, 10), *expected[:2]]


def test_the_host_is_not_taken_for_the_inspector_after_a_seek(paused, raider):
    watch = paused("why.watch", entity=raider, path="Health.points")["id"]
    paused.spawn()
    paused.step(2)
    paused("time.seek", position=2)
    paused.chore("poke", raider)
    assert changes(paused, watch) == [(3, "host", None, 10, 60)]


def test_the_world_cannot_be_changed_during_a_trace(paused, raider):
    lines = [request("why.trace"), request("entity.spawn"), request("time.step")]
    paused.socket.sendall(b"\n".join(lines) + b"\n")
    assert paused.reply()["result"]["tracing"] == {"done": 0, "total": 1}
    replies = [paused.reply(), paused.reply()]
    status = paused.wait_for(lambda status: status["paused"] and not status["tracing"])
    # On a busy machine the trace may have had its turn first.
    assert status["entities"] == (1 if "error" in replies[0] else 2)
    assert {reply["error"]["code"] for reply in replies if "error" in reply} <= {-32001}


def test_a_watch_pauses_the_game_when_its_value_changes(paused, raider):
    watch = paused("why.watch", entity=raider, path="Health.points")["id"]
    assert paused("why.watch", entity=raider, path="game.Health.points", pause=True) == {"id": watch}
    assert paused("why.list") == {"watches": [{"id": watch, "entity": raider, "path": "Health.points", "pause": True}]}
    paused("time.resume")
    paused.set(raider, "Health.points", 5)
    assert not paused("status")["paused"]
    paused("component.add", entity=raider, component="Poisoned")
    assert paused.wait_for(lambda status: status["paused"])["stopped_by"] == watch
    assert paused.get(raider, "Health.points") == 4
    paused("why.unwatch", id=watch)
    assert paused.step(2)["stopped_by"] is None
    assert paused("why.list") == {"watches": []}


def test_watches_see_inside_strings_and_have_limits(launch):
    game = launch(paused=1)
    entity = game.spawn("Raider", {"Sample": {"note": "aaa"}})
    note = game("why.watch", entity=entity, path="Sample.note")["id"]
    x = game("why.watch", entity=entity, path="Position.x")["id"]
    game.set(entity, "Sample.note", "bbb")
    game.step(70)
    assert [change[3:] for change in changes(game, note)] == [("aaa", "bbb")]
    assert [change[4] for change in changes(game, x)] == [str(n) for n in range(7, 71)]
    assert game("why.get", id=x)["samples"] == [[n + 1, n] for n in range(71)]
    for index in range(14):
        game("why.watch", path=f"Terrain.tiles[{index}]")
    assert game.error("why.watch", path="Score") == (-32000, "at most 16 places can be watched at once")


def test_the_recording_of_a_game_that_has_died_is_opened_and_kept(paused, raider, launch, folder):
    paused("component.add", entity=raider, component="Poisoned")
    paused.step(4)
    paused.set(None, "Host.chore", "crash")
    paused.socket.sendall(request("time.step") + b"\n")
    assert paused.process.wait() != 0
    recorded = (folder / "run.rec").read_bytes()
    game = launch(open=folder / "run.rec", record=folder / "run.rec")
    status = game("status")
    assert (status["paused"], place(status), status["timeline"]["recording"]) == (True, (5, 5), False)
    watch = game("why.watch", entity=raider, path="Health.points")["id"]
    game.trace()
    assert changes(game, watch)[-1] == (5, "system", "game.poison", 7, 6)
    game("time.seek", position=2)
    assert game("time.resume")["timeline"] is None
    game.wait_for(lambda status: status["frame"] > 5)
    assert (folder / "run.rec").read_bytes() == recorded


def test_recording_goes_on_after_an_opened_one_is_left(paused, raider, folder):
    paused.step(2)
    assert place(paused("time.record", path=str(folder / "next.rec"))) == (0, 0)
    assert place(paused("time.open", path=str(folder / "run.rec"))) == (3, 3)
    assert paused.step()["timeline"] == {"first": 0, "last": 1, "position": 1, "recording": True, "desync": None}
    assert paused.get(raider, "Position.x") == "4"
    assert paused("time.record", path=None)["timeline"] is None


def test_a_save_carries_the_world_to_the_next_run(paused, raider, launch, folder):
    before = paused.hash()
    paused("world.save", path=str(folder / "world.sav"))
    paused("entity.destroy", entity=raider)
    assert paused("world.load", path=str(folder / "world.sav")) == {"losses": []}
    assert (paused.hash(), paused("status")["undo"]) == (before, None)
    game = launch(load=folder / "world.sav", paused=1)
    assert (game.hash(), game("world.losses")) == (before, {"losses": []})


EARLIER_GAME = """
    #include "game.h"
    #include "weft/record.h"

    int main(void) {
        weft_world *world = game_world_create(NULL);
        weft_recorder *recorder = weft_record_start(world, "open", &(weft_record_options){.save_interval = 1});
        return weft_update(world, 1) || weft_record_stop(recorder) || weft_save_file(world, "load");
    }
"""


def test_a_save_or_a_recording_of_an_earlier_schema_tells_what_was_lost(project, launch):
    project.generate("{project: game, resources: {Score: {fields: {points: i32 = 4, lives: i32}}}}")
    project.write("main.c", EARLIER_GAME)
    project.write("record.c", f'#include "{ROOT}/runtime/record/weft_record.c"')
    project.run()
    for setting in ("load", "open"):
        game = launch(**{setting: project.root / setting}, paused=1)
        assert game("world.losses") == {"losses": [{"kind": "removed", "path": "Score.lives", "count": 1}]}
        assert game.get(None, "Score.points") == 4


@pytest.mark.parametrize("setting", ["load", "open", "record"])
def test_a_setting_that_fails_is_a_problem_and_the_game_goes_on(launch, folder, setting):
    game = launch(**{setting: folder / "no/such"})
    assert "no/such" in game.wait_for(lambda status: status["frame"] > 2)["problem"]


def test_a_full_disk_ends_the_recording_and_not_the_game(launch, folder):
    resource = pytest.importorskip("resource")
    game = launch(paused=1, record=folder / "run.rec")
    game.step()
    resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, ((folder / "run.rec").stat().st_size + 100,) * 2)
    status = game.step(50)
    assert (status["frame"], status["timeline"], "run.rec" in status["problem"]) == (51, None, True)
