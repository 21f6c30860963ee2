"""Every type of field, on its way in and out, and what is refused."""

import pickle

import numpy as np
import pandas
import pytest


@pytest.fixture
def bag(game):
    return game.Bag(
        owner="zoë",
        note="a long note, 😀",
        mood=game.Mood.None_,
        layers=game.Layer.air | game.Layer.space,
        shut=True,
        spot=game.Spot(-1, 2),
        grid=[[1, 2, 3], [4, 5, 6]],
        purse={"iron": 2},
        corners=[game.Corner(1), {"y": 4}],
        few=[-7, 8],
        many=np.arange(4),
        items=[game.Item("rope"), {"weight": 3}],
        nested=[[1], [], b"ab"],
    )


def test_value_has_the_defaults_and_the_types_of_the_schema(game, bag):
    default = game.Bag()
    assert (default.owner, default.mood, default.layers, default.many.tolist()) == ("bob", game.Mood.calm, 0, [1, 2])
    assert bag.purse.tolist() == [0, 2, 5]
    assert bag.layers == 2**63 + 2
    assert bag.corners == (game.Corner(1, 2), game.Corner(0, 4))
    assert bag.items == (game.Item("rope", 1.5), game.Item("plain", 3))
    assert [one.tolist() for one in bag.nested] == [[1], [], [97, 98]]
    assert repr(game.Position(0.5)) == "Position(x=0.5, y=0.0)"
    assert repr(game.Target()) == "Target(who=null)"
    assert (12, float("inf")) == (game.PACK, game.ENDLESS)
    assert pickle.loads(pickle.dumps(bag)) == bag != default
    with pytest.raises(ValueError, match="read-only"):
        bag.grid[0, 0] = 9


def test_value_comes_back_from_a_world_by_every_route(game, world, bag):
    written = world.spawn(game.Pedlar, 2)
    world.write(written, {"bag": [game.Bag(), bag]})
    added = world.spawn(game.Wolf, 2)
    world.set(added, bag)
    holders = (world.create(bag), *world.spawn(game.Pedlar(bag=bag), 2), written[1], *added)
    assert [world.get(one, game.Bag) for one in holders] == [bag] * 6
    assert world.get(written[0], game.Bag) == game.Bag()


def test_table_of_any_types_is_a_data_frame(game, world, bag):
    assert len(pandas.DataFrame(world.table("bags"))) == 0
    world.create(game.Bag)
    world.create(bag)
    table = world.table("bags")
    frame = pandas.DataFrame(table)
    shown = ["bag.owner", "bag.note", "bag.spot.x", "bag.grid[1][2]", "bag.purse[gold]", "bag.corners[1].y"]
    assert frame[shown].to_numpy().tolist() == [["bob", "", 0, 0, 5, 2], ["zoë", bag.note, -1, 6, 5, 4]]
    assert frame["bag.many.count"].tolist() == [2, 4]
    assert (table["bag.grid"].shape, table["bag.corners.y"].tolist()) == ((2, 2, 3), [[2, 2], [2, 4]])
    assert not [name for name in table if "secret" in name]
    with pytest.raises(KeyError, match=r"did you mean 'bag\.owner'"):
        table["bag.ownr"]


def test_read_gives_the_items_of_all_the_lists_with_their_counts(game, world, bag):
    both = [world.create(bag), world.create(game.Bag(few=[1], nested=[[5, 6]]))]
    seen = world.read(both, "bag.few", "bag.items", "bag.nested")
    assert {name: column.tolist() for name, column in seen.items()} == {
        "bag.few.count": [2, 1],
        "bag.few": [-7, 8, 1],
        "bag.items.count": [2, 0],
        "bag.items.label": ["rope", "plain"],
        "bag.items.weight": [1.5, 3],
        "bag.nested.count": [3, 1],
        "bag.nested[].count": [1, 0, 2, 2],
        "bag.nested[]": [1, 97, 98, 5, 6],
    }


def test_write_changes_only_what_it_names(game, world, bag):
    both = world.spawn(game.Pedlar(bag=bag), 2)
    columns = {"bag.corners.x": [[1, 2], [3, 4]], "bag.purse[wood]": [6, 7], "bag": {"spot": {"y": 9}}}
    world.write(both, {**columns, "bag.mood": ["name", "calm"], "bag.many": [[1], [2, 3]], "bag.note": "new"})
    got = world.get(both[1], game.Bag)
    assert got.corners == (game.Corner(3, 2), game.Corner(4, 4))
    assert (got.purse.tolist(), got.spot, got.many.tolist()) == ([7, 2, 5], game.Spot(-1, 9), [2, 3])
    assert (got.note, got.owner, got.items) == ("new", "zoë", bag.items)
    assert world.get(both[0], game.Bag).mood is game.Mood.name_
    assert world.lookup("owned", "zoë").tolist() == both.tolist()


def test_opaque_field_is_kept_through_every_write(game, world, bag):
    pedlar = world.spawn(game.Pedlar)
    world.run_system("hide_secrets")
    world.set(pedlar, bag)
    world.write(pedlar, {"bag.corners": [game.Corner(), game.Corner()]})
    world.run_system("count_secrets")
    assert world.resource(game.Score).secrets == 123
    with pytest.raises(game.NotFoundError, match="'secret' is not a field"):
        world.write(pedlar, {"bag.secret": 1})


def test_names_that_python_cannot_have_gain_an_underscore(game, world):
    one = world.create(game.Group_(from_=-(2**63), self_=2**64 - 1, str="s"))
    assert world.get(one, game.Group_).self_ == 2**64 - 1
    assert world.read(one, game.Group_).keys() == {"group.from", "group.self", "group.str"}
    assert game.Group_.__doc__ == 'Quotes """ and \\ stay text."'
    world.write([one, one], {"group.self": [1, 2**63 + 1]})
    assert world.get(one, game.Group_).self_ == 2**63 + 1


@pytest.mark.parametrize(
    ("name", "value", "error", "text"),
    [
        ("position.x", [1, 2], ValueError, r"position.x takes the shape \(3,\) or one value, not the shape \(2,\)"),
        ("position.x", [1], ValueError, r"not the shape \(1,\)"),
        ("position.x", np.zeros((3, 1)), ValueError, r"not the shape \(3, 1\)"),
        ("position.x", [1, [2], 3], ValueError, "position.x: "),
        ("position.x", "1", TypeError, "position.x takes numbers, not str"),
        ("position.x", None, TypeError, "takes numbers, not NoneType"),
        ("position.x", np.zeros(3, complex), TypeError, "not an array of complex128"),
        ("position.x", 1e39, ValueError, r"float32 cannot hold 1e\+39"),
        ("position.x", 10**400, ValueError, "too large"),
        ("position", 1, TypeError, "position takes a sequence, not int"),
        ("position", [1, 2, 3], TypeError, r"position\[0\] takes a Position or a mapping of its fields, not int"),
        ("position.z", 1, LookupError, "'z' is not a field of position"),
        ("positon.x", 1, LookupError, "did you mean 'position'"),
        ("position..x", 1, LookupError, "is not a path"),
        ("position.x[0]", 1, LookupError, "not a fixed array"),
        ("hungry", True, LookupError, "Hungry is a tag"),
        ("health.points", 1, LookupError, "has no Health"),
        (3, 1, TypeError, "3 is not one of this package's components"),
        ("bag.grid", 256, ValueError, "uint8 cannot hold 256"),
        ("bag.grid", np.full((3, 2, 3), -1), ValueError, "uint8 cannot hold -1"),
        ("bag.grid[2]", 0, ValueError, "has 2 items, so there is no item 2"),
        ("bag.purse[tin]", 0, LookupError, "'tin' is not an item of bag.purse"),
        ("bag.spot.x", 1.5, ValueError, "int16 cannot hold 1.5"),
        ("bag.spot.x", [0, np.nan, 0], ValueError, "int16 cannot hold nan"),
        ("bag.spot.x", np.inf, ValueError, "int16 cannot hold inf"),
        ("bag.layers", 2**64, ValueError, "uint64 cannot hold 18446744073709551616"),
        ("bag.shut", 2, ValueError, "bool cannot hold 2"),
        ("bag.mood", 3, ValueError, "3 is not a value of Mood"),
        ("bag.mood", "clam", LookupError, "did you mean 'calm'"),
        ("bag.owner", "éééé", ValueError, "holds 7 bytes of text, not 8"),
        ("bag.note", 5, TypeError, "bag.note takes text, not int"),
        ("bag.note", "a\0", ValueError, "cannot hold a NUL"),
        ("bag.note", np.array("a\0b"), ValueError, "cannot hold a NUL"),
        ("bag.note", "\ud800", ValueError, "not valid Unicode"),
        ("bag.few", [[], [], [1, 2, 3, 4]], ValueError, r"bag.few\[2\] holds 3 items, not 4"),
        ("bag.few", [1, 2, 3], TypeError, r"bag.few\[0\] takes a sequence, not int"),
        ("bag.many.count", 10**6, LookupError, "is a list, which is read and written whole"),
        ("bag.note.items", 1, LookupError, "'items' is not a field"),
    ],
)
def test_wrong_value_names_its_cause_and_changes_nothing(game, world, name, value, error, text):
    pedlars = world.spawn(game.Pedlar, 3)
    before = world.hash()
    with pytest.raises(error, match=text):
        world.write(pedlars, {"position.y": 1, name: value})
    assert world.hash() == before


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        ("game.World(threads=-1)", ValueError, "threads must be from 0"),
        ("game.World(fixed_dt=float('nan'))", ValueError, "fixed_dt must be finite"),
        ("game.Position(z=1)", TypeError, "'z' is not a field of Position"),
        ("game.Position(1, 2, 3)", TypeError, "has 2 fields"),
        ("game.Position(1, x=2)", TypeError, "given twice"),
        ("game.Bag(mood=game.Good.iron)", TypeError, "takes Mood, not Good"),
        ("game.Target(who=1.0)", TypeError, "takes handles"),
        ("world.update(-1)", ValueError, "dt must be finite and not negative"),
        ("world.update('1')", TypeError, "dt takes a number of seconds"),
        ("world.step(-1)", ValueError, "count must be from 0"),
        ("world.spawn(game.Wolf, 2.0)", TypeError, "count takes a whole number"),
        ("world.spawn(game.Wolf, 2**40)", ValueError, "count must be from 0"),
        ("world.spawn(game.Wolf, 2, [1, 2])", TypeError, "columns are a mapping"),
        ("world.spawn(game.Wolf, 2, {'bag.note': 'a'})", LookupError, "'bag' is not a field of Wolf"),
        ("world.spawn(game.Position)", TypeError, "not one of this package's prefabs"),
        ("world.spawn(arcade.Ship)", TypeError, "not one of this package's prefabs"),
        ("world.create(game.Position, game.Score())", TypeError, "not one of this package's components"),
        ("world.restore(arcade.World().snapshot())", TypeError, "not a snapshot of this package"),
        ("world.restore(game.Group(2).snapshot())", ValueError, "the snapshot is of 2 worlds"),
        ("world.table('wolfs')", LookupError, "'wolfs' is not a top-level query; did you mean 'wolves'"),
        ("world.run_system('rome')", LookupError, "'rome' is not a system"),
        ("world.enter(game.Good.iron)", TypeError, "not of one of this package's states"),
        ("world.get([wolf], game.Position)", TypeError, "takes one entity"),
        ("world.destroy([[wolf]])", ValueError, "a flat array"),
        ("world.destroy(float(wolf))", TypeError, "takes handles"),
        ("world.destroy(np.array([True]))", TypeError, "takes handles"),
        ("world.destroy(-1)", ValueError, "cannot hold -1"),
        ("world.get(2**64 - 1, game.Position)", LookupError, "is not alive"),
        ("world.enable(wolf, game.Position)", RuntimeError, "does not have `toggle: true`"),
        ("world.set_name(wolf, 'a\\0b')", ValueError, "NUL"),
        ("world.lookup('hunters')", TypeError, "has 1 fields, not 0"),
        ("world.save('a\\0b')", ValueError, "NUL"),
        ("world.load_bytes(5)", TypeError, "bytes-like"),
        ("world.__init__()", RuntimeError, "only once"),
    ],
)
def test_wrong_call_names_its_cause_and_changes_nothing(game, arcade, world, call, error, text):
    wolf = world.spawn(game.Wolf)
    before = world.hash()
    with pytest.raises(error, match=text):
        eval(call, {"game": game, "arcade": arcade, "world": world, "wolf": wolf, "np": np})
    assert world.hash() == before
