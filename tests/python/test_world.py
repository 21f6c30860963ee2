"""A world from Python: entities, tables, resources, events, states, snapshots and saves."""

import copy
import pickle
import sys

import numpy as np
import pandas
import pytest

from support.packages import GAME
from support.programs import C_FLAGS, run, runtime_object


def test_opening_example(game):
    world = game.World(threads=2)
    world.spawn(game.Wolf, 1000)
    world.update(0.02)
    frame = pandas.DataFrame(world.table("wolves"))
    assert list(frame.columns) == ["entity", "position.x", "position.y", "speed.x", "speed.y"]
    assert list(frame.dtypes) == [np.uint64, np.float32, np.float32, np.float32, np.float64]
    assert len(frame) == frame["entity"].nunique() == 1000
    assert (frame["position.x"] == np.float32(0.02)).all()


def test_same_bodies_give_the_hash_and_the_save_of_c(game, built, world, tmp_path):
    generated = [path for path in (built / "c-code").glob("*.c") if path.name != "weft.c"]
    unit = tmp_path / "generated.c"
    unit.write_text("".join(f'#include "{path}"\n' for path in (*generated, *GAME.glob("systems/*.c"))))
    gate = next(built.glob("build-cache/**/wait_at_gate.o"))
    flags = (*C_FLAGS, f"-I{built / 'c-code'}", f"-I{GAME / 'systems'}")
    run("cc", *flags, unit, GAME / "main.c", gate, runtime_object(), "-lstdc++", "-pthread", "-lm", cwd=tmp_path)
    from_c = int(run("./a.out", cwd=tmp_path).stdout)

    world.spawn(game.Wolf, 1000, {"speed.x": np.arange(1000, dtype=np.float32) / 7})
    world.enter(game.Screen.playing)
    world.update(0.02, frames=50)
    assert world.hash() == from_c
    assert world.save_bytes() == (tmp_path / "from_c.save").read_bytes()


def test_spawn_starts_from_the_prefab_and_takes_a_value_and_columns(game, world):
    plain = world.spawn(game.Wolf)
    partly = world.spawn(game.Wolf(position={"x": 3}))
    whole = world.spawn(game.Wolf(position=game.Position(x=4)))
    many = world.spawn(game.Wolf(health=game.Health(7)), 2, {"Position.x": [8, 9], "speed": {"y": 3}})
    assert [world.get(one, game.Position) for one in (plain, partly, whole, *many)] == [
        game.Position(*at) for at in ((0, 5), (3, 5), (4, 0), (8, 5), (9, 5))
    ]
    assert world.get(many[1], game.Speed) == game.Speed(1, 3)
    assert world.read(many, "health.points")["health.points"].tolist() == [7, 7]
    assert (world.count(), world.count(game.Wolf), world.count(game.Bag), world.count("wolves")) == (5, 5, 0, 5)
    assert world.spawn(game.Wolf, 0, {"position.x": []}).shape == (0,)


def test_components_come_and_go(game, world):
    one = world.create(game.Position(1, 2), game.Hungry)
    both = [one, world.create()]
    assert world.has(both, game.Hungry).tolist() == [True, False]
    assert world.get(one, game.Hungry) == game.Hungry()
    world.set(both, game.Health(3), game.Position)
    world.remove(both, game.Hungry)
    assert world.read(both, game.Health, "Position.y").keys() == {"health.points", "Position.y"}
    assert world.get(one, game.Position) == game.Position(0, 0)
    assert world.has(one, game.Hungry) is world.has(one, game.Wolf) is False
    with pytest.raises(game.NotFoundError, match=f"entity {one} has no Bag"):
        world.get(one, game.Bag)


def test_names_parents_clones_and_pools(game, world):
    parent, child = world.spawn(game.Wolf, 2)
    world.set_name(parent, "Akéla")
    world.set_parent(child, parent)
    assert (world.find("Akéla"), world.find("Raksha"), world.name(parent)) == (parent, None, "Akéla")
    assert (world.parent(child), world.parent(parent), world.name(child)) == (parent, None, None)
    assert world.children(parent).tolist() == [child]
    assert len(world.children(world.clone(parent))) == 0
    assert len(world.children(world.clone(parent, children=True))) == 1
    with pytest.raises(game.ParentCycleError):
        world.set_parent(parent, child)
    world.destroy(parent)
    assert world.alive([parent, child]).tolist() == [False, False]

    cub = world.acquire("cubs", game.Wolf(health={"points": 1}))
    assert world.get(cub, game.Health).points == 1
    with pytest.raises(game.NoMemoryError, match="the pool 'cubs' is empty"):
        world.acquire("cubs")


def test_bulk_write_is_seen_by_hooks_change_filters_links_and_indexes(game, world):
    wolves = world.spawn(game.Wolf, 5)
    world.update(0)
    before = world.resource(game.Score)
    world.write(wolves[:3], {"health.points": [1, 2, 100], "speed.y": 9})
    world.update(0)
    after = world.resource(game.Score)
    assert (after.sets - before.sets, after.changed - before.changed) == (3, 2)
    assert world.table("wolves")["speed.y"].tolist() == [9, 9, 9, 0.25, 0.25]

    world.set(wolves[1:], game.Target)
    world.write(wolves[1:], {"target.who": wolves[[0, 0, 1, 0]]})
    assert world.lookup("hunters", wolves[0]).tolist() == wolves[[1, 2, 4]].tolist()
    world.destroy(wolves[0])
    assert world.read(wolves[1:], "target.who")["target.who"].tolist() == [0, 0, wolves[1], 0]


def test_data_frame_can_be_written_back(game, world):
    world.spawn(game.Wolf, 4, {"position.x": np.arange(4)})
    frame = pandas.DataFrame(world.table("wolves")).query("`position.x` >= 2")
    frame["position.x"] *= 10
    world.write(frame["entity"], frame)
    assert world.table("eastmost")["position.x"].tolist() == [30, 20, 1, 0]


def test_table_shows_optional_sparse_and_switched_components(game, world):
    a, b, c = world.spawn(game.Wolf, 3, {"health.points": [1, 2, 3]})
    world.set(b, game.Target(a), game.Hungry)
    world.enable(a, game.Health, False)
    assert {name: column.tolist() for name, column in world.table("everyone").items() if "position" not in name} == {
        "entity": [a, b, c],
        "health": [False, True, True],
        "health.points": [0, 2, 3],
        "target": [False, True, False],
        "target.who": [0, a, 0],
        "hungry": [False, True, False],
    }
    world.set_active(c, False)
    switches = world.table("switches")
    assert switches["entity.active"].tolist() == [world.active(one) for one in (a, b, c)] == [True, True, False]
    assert switches["enabled.health"].tolist() == [world.enabled(one, game.Health) for one in (a, b, c)]
    assert switches["enabled.health"].tolist() == [False, True, True]
    assert world.table("wolves").rows == 2


def test_reading_a_query_that_writes_changes_nothing(game, world):
    world.spawn(game.Wolf, 3)
    before = world.hash()
    world.table("everyone")["position.x"][:] = 9
    assert world.hash() == before


def test_resources_are_read_as_copies_and_written_whole_or_by_field(game, world):
    world.set_resource(game.Score(points=4, title="best"))
    world.set_resource(game.Score, sets=2)
    assert world.resource(game.Score) == game.Score(points=4, sets=2, title="best")
    with pytest.raises(AttributeError, match=r"a copy that cannot be changed: World\.set_resource"):
        world.resource(game.Score).points = 5

    with pytest.raises(game.NotFoundError, match="the resource 'Boss' is absent"):
        world.resource(game.Boss)
    world.set_resource(game.Boss)
    assert world.resource(game.Boss) == game.Boss("", 9)
    world.remove_resource(game.Boss)
    assert (world.has_resource(game.Boss), world.has_resource(game.Score)) == (False, True)
    with pytest.raises(game.MistakeError, match="'Score' does not have `optional: true`"):
        world.remove_resource(game.Score)


def test_large_resource_is_reached_in_parts(game, world):
    world.set_resource(game.Meadow, cells={"x": np.arange(1000), "y": np.zeros(1000)}, tiles={3: {4: 7}})
    seen = world.read_resources("meadow.cells", "meadow.tiles[3]")
    assert (seen["meadow.cells.count"].tolist(), seen["meadow.cells.x"].sum()) == ([1000], 499500)
    assert seen["meadow.tiles[3]"][0, 3:6].tolist() == [1, 7, 1]
    assert world.resource(game.Meadow).tiles.sum() == 1024 * 1024 + 6


def test_events_go_in_and_come_out(game, world):
    wolf = world.spawn(game.Wolf)
    world.send(game.Howl(wolf, words="oo"))
    world.send(game.Howl, 2, {"volume": [4, 6], "words": ["a", "béé"]})
    world.send(game.Ping, 3)
    world.update(0)
    howls = world.events(game.Howl)
    assert (howls["who"].tolist(), howls["words"].tolist()) == ([wolf, 0, 0], ["oo", "a", "béé"])
    assert world.events(game.Echo)["volume"].tolist() == [0.5, 2, 3]
    assert world.events(game.Ping).rows == 3
    world.clear_events(game.Howl)
    assert world.events(game.Howl)["words"].tolist() == []


def test_state_runs_its_systems_and_ends_its_scope(game, world):
    world.start()
    with pytest.raises(game.NotFoundError, match="Pause has no value while its `within` test fails"):
        world.enter(game.Pause.paused)
    world.enter(game.Screen.playing)
    assert (world.state(game.Screen), world.count(game.Pedlar)) == (game.Screen.playing, 1)
    world.enter(game.Screen.menu)
    assert (world.state(game.Screen).name, world.count(game.Pedlar)) == ("menu", 0)


def test_ways_to_run(game):
    def points():
        return world.resource(game.Score).points

    world = game.World(fixed_dt=0.5)
    world.update(1, frames=2)
    world.step(3)
    world.step(0)
    assert (points(), world.time.frame, world.time.tick) == (7, 2, 7)
    world.enable_system("score", False)
    world.step()
    world.run_system("score")
    world.enable_system("score")
    world.run_schedule("bonus")
    world.apply(game.Award(10))
    assert points() == 19
    with pytest.raises(game.BadValueError, match="an award of nothing"):
        world.apply(game.Award(0))

    world.enable_sync_test()
    assert world.run(0, max_frames=2) is None
    world.set_resource(game.Trouble, exit_at=20)
    assert (world.run(0), world.time.frame) == (7, 20)
    world.stop()
    assert points() == 20
    world.reset()
    assert world.hash() == game.World(fixed_dt=0.5).hash()


def test_mistake_in_a_body_is_an_exception_and_ends_the_run(game, world):
    world.set_resource(game.Trouble, mistake=True)
    with pytest.raises(game.MistakeError, match="weft_update was called while the world was running"):
        world.update(0, frames=100)
    world.set_resource(game.Trouble, mistake=False)
    world.update(0)
    assert world.time.frame == 2


def test_snapshots_saves_and_pickles_give_the_same_world(game, world, tmp_path):
    world.spawn(game.Pedlar, 3, {"bag.note": ["a", "b", "c"]})
    world.update(0.1)
    before, snapshot, save = world.hash(), world.snapshot(), world.save_bytes()
    world.save(tmp_path / "é.save")
    others = [pickle.loads(pickle.dumps(world)), copy.deepcopy(world), game.World(), game.World(), game.World()]
    world.clear()
    assert world.hash() != before
    others[2].restore(snapshot)
    others[3].load(tmp_path / "é.save")
    others[4].load_bytes(bytearray(save))
    assert [other.hash() for other in others] == [before] * 5


def test_bad_save_changes_nothing_and_lost_data_is_told(game, arcade, world, tmp_path):
    world.spawn(game.Wolf)
    before = world.hash()
    with pytest.raises(game.FileError, match=r"gone\.save"):
        world.load(tmp_path / "gone.save")
    with pytest.raises(game.BadFileError):
        world.load_bytes(world.save_bytes()[:-1])
    assert world.hash() == before
    with pytest.warns(arcade.LossWarning, match="Health"):
        arcade.World().load_bytes(world.save_bytes())


def test_no_call_makes_an_object_for_each_entity(game, world):
    """The work that Python does, and the small blocks that it holds at once, do not grow with the count."""

    def work(count):
        names = np.full(count, "wolf")
        lines, blocks = 0, sys.getallocatedblocks()
        most = blocks

        def trace(*_):
            nonlocal lines, most
            lines, most = lines + 1, max(most, sys.getallocatedblocks())
            return trace

        sys.settrace(trace)
        try:
            pedlars = world.spawn(game.Pedlar, count, {"position.x": np.arange(count), "bag.note": names})
            world.write(pedlars, {"bag.owner": names, "bag.mood": np.full(count, "calm"), "bag.corners.x": 1})
            world.set(pedlars, game.Health(3))
            world.send(game.Howl, count, {"who": pedlars, "words": names})
            world.update(0)
            kept = world.table("bags"), world.read(pedlars, "bag.items", "bag.many"), world.events(game.Howl)
            world.destroy(pedlars)
        finally:
            sys.settrace(None)
        assert [table.rows for table in kept] == [count] * 3
        return lines, most - blocks

    work(10)
    (few_lines, few_blocks), (many_lines, many_blocks) = work(10), work(5000)
    assert many_lines < few_lines + 500
    assert many_blocks < few_blocks + 500


def test_table_can_be_spawned_again(game, world):
    world.spawn(game.Wolf, 2, {"position.x": [3, 4]})
    world.spawn(game.Wolf, 2, pandas.DataFrame(world.table("wolves")))
    assert world.table("wolves")["position.x"].tolist() == [3, 4, 3, 4]
