"""Whatever Python keeps, and whichever thread or signal cuts in, it gets good data or an exception."""

import gc
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from support.programs import run

ENDINGS = {
    "update": lambda world, empty: world.update(1),
    "restore": lambda world, empty: world.restore(empty),
    "clear": lambda world, empty: world.clear(),
    "close": lambda world, empty: world.close(),
}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def reuse_freed_memory(game):
    other = game.World()
    other.spawn(game.Pedlar(bag={"note": "x" * 9, "many": [-1, -1]}), 2000, {"position.x": -1})
    return other


@pytest.mark.parametrize("ending", ENDINGS)
def test_arrays_and_values_stay_good(game, world, ending):
    empty = world.snapshot()
    world.spawn(game.Wolf, 1000, {"position.x": np.arange(1000)})
    pedlar = world.spawn(game.Pedlar(bag={"note": "keep this"}))
    kept = world.table("wolves")["position.x"], world.read(pedlar, "bag.many"), world.get(pedlar, game.Bag)
    ENDINGS[ending](world, empty)
    with reuse_freed_memory(game):
        assert kept[0].tolist() == list(range(1000))
        assert (kept[1]["bag.many"].tolist(), kept[2].many.tolist(), kept[2].note) == ([1, 2], [1, 2], "keep this")


def test_entity_that_is_gone_raises(game, world):
    empty = world.snapshot()
    first, second, third = world.spawn(game.Wolf, 3)
    world.destroy(first)
    world.spawn(game.Wolf)
    before = world.hash()
    for call in (world.destroy, world.clone, world.name, lambda one: world.write([third, one], {"position.x": 1})):
        with pytest.raises(game.StaleEntityError, match=r"entity \d+v1 is not alive"):
            call(first)
    assert world.hash() == before
    world.destroy([first, second, second])
    world.restore(empty)
    assert not world.alive(third)
    with pytest.raises(game.StaleEntityError):
        world.get(third, game.Position)


def test_closed_world_raises(game, world):
    wolf = world.spawn(game.Wolf)
    group = game.Group(2)
    member = group[1]
    world.close()
    world.close()
    with pytest.raises(game.MistakeError, match="close the group"):
        member.close()
    group.close()
    calls = [lambda: world.get(wolf, game.Position), lambda: world.table("wolves"), world.step, world.snapshot]
    calls += [world.hash, world.save_bytes, member.step]
    for call in (*calls, member.count, group.step, group.hash, group[0].hash):
        with pytest.raises(game.MistakeError, match="the world is closed"):
            call()


def test_world_keeps_its_group_and_a_snapshot_outlives_both(game):
    member = game.Group(3)[2]
    gc.collect()
    member.spawn(game.Pedlar(bag={"note": "keep this"}))
    snapshot, before = member.snapshot(), member.hash()
    del member
    gc.collect()
    with reuse_freed_memory(game) as other:
        other.restore(snapshot)
        assert other.hash() == before


def test_python_runs_while_a_system_does_and_close_waits_for_it(game, world, tmp_path):
    world.set_resource(game.Gate(str(tmp_path / "entered"), str(tmp_path / "opened")))
    with ThreadPoolExecutor(2) as pool:
        update = pool.submit(world.update, 0)
        wait_until((tmp_path / "entered").exists)
        close = pool.submit(world.close)
        wait_until(lambda: close.running() or close.done())
        time.sleep(0.05)
        assert not update.done()
        assert not close.done()
        (tmp_path / "opened").mkdir()
        assert update.result() is close.result() is None


def test_threads_that_share_a_world_see_whole_states_until_it_closes(game, world):
    snapshots = []
    for count in (1, 300):
        world.clear()
        world.spawn(game.Pedlar(bag={"note": "n" * count}), count)
        snapshots.append(world.snapshot())
    done = [0, 0, 0]

    def read():
        notes = world.table("bags")["bag.note"]
        assert (notes == "n" * len(notes)).all()

    def repeat(index, call):
        with pytest.raises(game.MistakeError, match="closed"):
            while True:
                call()
                done[index] += 1
                time.sleep(0.001)

    calls = (read, lambda: world.restore(snapshots[done[1] % 2]), lambda: world.update(0.01))
    with ThreadPoolExecutor(3) as pool:
        runs = [pool.submit(repeat, index, call) for index, call in enumerate(calls)]
        try:
            wait_until(lambda: min(done) > 30 or any(one.done() for one in runs))
        finally:
            world.close()
        assert [one.result() for one in runs] == [None] * 3


def interrupt_once(has_begun, number=signal.SIGINT):
    def interrupt():
        wait_until(has_begun)
        os.kill(os.getpid(), number)

    thread = threading.Thread(target=interrupt)
    thread.start()
    return thread


def test_ctrl_c_ends_a_long_run_between_frames(game, world):
    world.spawn(game.Wolf, 100)
    twin = game.World()
    twin.restore(world.snapshot())
    with pytest.raises(KeyboardInterrupt):
        thread = interrupt_once(lambda: world.time.frame > 0)
        world.update(0.01, frames=10**15)
    thread.join()
    twin.update(0.01, frames=world.time.frame)
    assert world.hash() == twin.hash()


def test_ctrl_c_leaves_every_world_of_a_group_at_one_step(game):
    group = game.Group(4, threads=2)
    with pytest.raises(KeyboardInterrupt):
        thread = interrupt_once(lambda: group[0].time.tick > 0)
        group.step(10**15)
    thread.join()
    assert len({world.time.tick for world in group}) == 1


def test_signal_handler_cannot_close_a_world_under_its_own_call(game, world, tmp_path):
    world.set_resource(game.Gate(str(tmp_path / "entered"), str(tmp_path / "opened")))
    earlier = signal.signal(signal.SIGUSR1, lambda *_: world.close())

    def signal_and_open():
        interrupt_once((tmp_path / "entered").exists, signal.SIGUSR1).join()
        (tmp_path / "opened").mkdir()

    try:
        with ThreadPoolExecutor(1) as pool, pytest.raises(game.MistakeError, match="during one of its own calls"):
            pool.submit(signal_and_open)
            world.update(0)
    finally:
        signal.signal(signal.SIGUSR1, earlier)
    assert world.time.frame == 1


def test_signal_handler_can_save_a_world_in_a_long_run(game, world):
    saves = []

    def save_and_leave(*_):
        saves.append(world.save_bytes())
        raise SystemExit

    earlier = signal.signal(signal.SIGUSR1, save_and_leave)
    try:
        with pytest.raises(SystemExit):
            thread = interrupt_once(lambda: world.time.frame > 0, signal.SIGUSR1)
            world.update(0.01, frames=10**15)
        thread.join()
    finally:
        signal.signal(signal.SIGUSR1, earlier)
    assert saves == [world.save_bytes()]


def test_finaliser_in_a_cycle_gets_good_data_or_an_exception(game, world):
    class Late:
        def __del__(self):
            with reuse_freed_memory(game):
                world.restore(self.snapshot)
            try:
                seen.append(self.world.count())
            except game.MistakeError as error:
                seen.append(str(error))

    seen, doomed = [], game.World()
    doomed.spawn(game.Pedlar, 9)
    snapshot, before = doomed.snapshot(), doomed.hash()
    late = Late()  # the youngest object is finalised last
    late.world, late.snapshot, late.cycle = doomed, snapshot, late
    del doomed, snapshot, late
    gc.collect()
    assert world.hash() == before
    assert seen in ([9], ["the world is closed"])


def test_python_exits_while_a_thread_is_in_a_run(built):
    code = (
        "import game, threading; world, idle = game.World(threads=2), game.Group(2); kept = idle.snapshot()\n"
        "threading.Thread(target=world.step, args=[10**15], daemon=True).start()\n"
        "while world.time.tick == 0: pass"
    )
    assert run(sys.executable, "-c", code, cwd=built).stderr == ""


def test_argument_that_closes_the_world_finds_it_closed(game, world):
    class Closing:
        def __array__(self, *_, **__):
            world.close()
            return np.zeros(2)

    with pytest.raises(game.MistakeError, match="closed"):
        world.write(world.spawn(game.Wolf, 2), {"position.x": Closing()})


def test_world_refuses_a_forked_child_in_place_of_hanging(game):
    group = game.Group(4, threads=2)
    group.step()
    if (child := os.fork()) == 0:
        status = 1
        try:
            with pytest.raises(game.MistakeError, match="fork"):
                group.step()
            del group
            gc.collect()
            game.World().step()
            status = 0
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0
