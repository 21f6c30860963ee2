"""Groups from Python."""

import copy
import pickle
import sys

import numpy as np
import pandas
import pytest

from support.programs import ROOT, run


def test_arcade_gives_the_checksum_of_plain_c(installed, tmp_path):
    run("cc", ROOT / "bench/peers/plain/arcade.c", cwd=tmp_path)
    from_c = run("./a.out", "70", "220", cwd=tmp_path).stdout.split()[1]
    from_python = run(
        sys.executable, ROOT / "bench/python/arcade_steps.py", "70", "220", "2", env={"PYTHONPATH": str(installed)}
    )
    assert from_python.stdout.split()[1] == from_c


def test_each_world_gives_what_it_would_alone(arcade):
    group = arcade.Group(5, threads=2)
    group.write({"seed.value": np.arange(5)})
    turns = np.array([-1, 0, 1, 1, -1])
    seen = group.step(40, write={"Action.turn": turns, "Action.fire": True}, read=["Observation.x", arcade.Seed])
    assert (seen.rows, seen["Observation.x"].shape, seen["seed.value"].tolist()) == (5, (5, 16), [0, 1, 2, 3, 4])
    for index, member in enumerate(group):
        alone = arcade.World()
        alone.set_resource(arcade.Seed(index))
        alone.set_resource(arcade.Action(turns[index], True))
        alone.step(40)
        assert group.hash()[index] == member.hash() == alone.hash()
        assert seen["Observation.x"][index].tolist() == alone.resource(arcade.Observation).x.tolist()


def test_packed_worlds_are_reached_by_every_route(arcade):
    """A group of this size keeps its worlds packed, and gives one an address only on request."""

    def play(group):
        group.write({"seed.value": np.arange(len(group))})
        first, second = group[1], group[2]
        group.step(3)
        start = group.snapshot()
        group.step(5, write={"action.fire": True}, worlds=[0, 1])
        for _ in range(2):
            first.spawn(arcade.Shot)
            second.step()
        group.restore(start, worlds=0)
        group.stop(worlds=[2, 3])
        with pytest.raises(arcade.MistakeError, match=r"world 2 \(and 1 more\): weft_step"):
            group.step()
        return group.hash()[:4].tolist(), group.count()[:4].tolist(), first.hash(), second.time

    assert play(arcade.Group(100, threads=2)) == play(arcade.Group(4))


@pytest.mark.parametrize("worlds", [[3, 1], slice(3, 0, -2), np.array([-1, 1]), (3, 1)])
def test_some_worlds_are_chosen_in_order(game, worlds):
    group = game.Group(4)
    group.write({"score.title": ["three", "one"]}, worlds=worlds)
    assert group.update(0, 2, read="score.title", worlds=worlds)["score.title"].tolist() == ["three", "one"]
    assert group.read(game.Score)["score.title"].tolist() == ["none", "one", "none", "three"]
    assert [world.time.frame for world in group] == [0, 2, 0, 2]


def test_snapshot_of_one_world_or_of_all_is_restored_to_some(game):
    group = game.Group(3)
    group.write({"score.points": [10, 20, 30]})
    everyone, last = group.snapshot(), group[-1].snapshot()
    group.step(2)
    group.restore(everyone, worlds=np.array([True, False, False]))
    group.restore(last, worlds=1)
    group.stop(worlds=[])
    assert group.read("score.points")["score.points"].tolist() == [10, 30, 32]


def test_table_and_counts_span_the_worlds(game):
    group = game.Group(3)
    group[0].spawn(game.Wolf, 2, {"position.x": [1, 2]})
    group[2].spawn(game.Wolf, 1, {"position.x": 3})
    frame = pandas.DataFrame(group.table("wolves"))
    assert frame[["world", "position.x"]].to_numpy().tolist() == [[0, 1], [0, 2], [2, 3]]
    assert group.count(game.Wolf).tolist() == group.count("wolves").tolist() == group.count().tolist() == [2, 0, 1]


def test_failure_names_its_worlds_and_the_others_go_on(game):
    group = game.Group(4, threads=2)
    group.stop()
    group.start()
    group.stop(worlds=[1, 3])
    with pytest.raises(game.MistakeError, match=r"world 1 \(and 1 more\): weft_step") as caught:
        group.step(5)
    assert caught.value.worlds == (1, 3)
    assert [world.time.tick for world in group] == [1, 0, 1, 0]
    group.write({"boss.name": "Tabaqui"}, worlds=[0, 1, 3])
    with pytest.raises(game.NotFoundError, match="world 2: the resource 'Boss' is absent"):
        group.read("boss.name")


def test_mistake_in_a_body_names_its_world(game):
    group = game.Group(3, threads=2)
    group[2].set_resource(game.Trouble, mistake=True)
    with pytest.raises(game.MistakeError, match="world 2: weft_update was called while") as caught:
        group.update(0)
    assert caught.value.worlds == (2,)


def test_wrong_choice_or_shape_changes_nothing(game):
    group = game.Group(3)
    before = group.hash()
    for worlds in ([3], [0, 0], np.array([True]), [0.5], "all"):
        with pytest.raises(game.BadValueError, match="worlds: "):
            group.step(worlds=worlds)
    with pytest.raises(game.BadValueError, match=r"takes the shape \(3,\)"):
        group.step(write={"score.points": [1, 2]})
    with pytest.raises(game.NotFoundError, match="'position' is not the name of any resource"):
        group.step(read="position.x")
    with pytest.raises(IndexError, match="no world 3 in a group of 3"):
        group[3]
    assert group.hash().tolist() == before.tolist()


def test_arrays_of_numbers_are_checked_and_give_what_lists_do(game):
    columns = {"pad.goods": [[0, 1], [2, 2]], "score.points": [3, 4], "pad.keys": [True, False], "pad.x": [0.5, 1]}
    arrays = {name: np.array(values) for name, values in columns.items()}
    arrays["pad.x"] = np.array([0.5, 9, 1], np.float32)[::2]
    from_lists, from_arrays = (
        game.Group(2).step(write=given, read=[game.Pad, "score.points"]) for given in (columns, arrays)
    )
    assert from_arrays["score.points"].tolist() == [4, 5]
    assert {name: from_arrays[name].tolist() for name in from_arrays} == {n: v.tolist() for n, v in from_lists.items()}
    for name, values in (("pad.good", np.array([0, 3], np.int32)), ("score.points", np.zeros(1, np.uint32))):
        with pytest.raises(game.BadValueError, match=name):
            game.Group(2).write({name: values})


def test_group_may_be_empty(game):
    group = game.Group(0)
    group.restore(group.snapshot())
    assert group.step(read=game.Score)["score.title"].shape == group.table("bags")["world"].shape == (0,)


def test_pickle_or_copy_of_a_group_is_a_group_of_its_own(arcade):
    group = arcade.Group(70, threads=1)
    group.step(3, write={"seed.value": np.arange(70)})
    before, snapshot = group.hash().tolist(), group.snapshot()
    copies = [pickle.loads(pickle.dumps(group)), copy.copy(group)]
    group.step()
    assert [other.hash().tolist() for other in copies] == [before, before] != [group.hash().tolist()] * 2
    assert copy.deepcopy(snapshot) is snapshot
    with pytest.raises(TypeError, match="pickle the world or the group instead"):
        pickle.dumps(snapshot)


def test_what_numpy_would_pass_silently_is_refused(arcade):
    group = arcade.Group(2)
    with pytest.raises(TypeError, match="a bool for each world"):
        group.step(worlds=True)
    with pytest.raises(arcade.BadValueError, match="masked"):
        group.write({"seed.value": np.ma.array([1, 2], np.uint32, mask=[False, True])})
    with pytest.raises(arcade.BadValueError, match="cannot hold 1e-50"):
        arcade.Group(2, fixed_dt=1e-50)
