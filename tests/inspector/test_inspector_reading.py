"""The methods that only read."""

import base64
import math
import struct

import pytest

from inspector.inspected import request
from weft import __version__


def by_name(entries):
    return {entry["name"]: entry for entry in entries}


def test_status_of_a_game_that_has_not_begun(paused):
    paused.spawn()
    assert paused("status") == {
        **{"protocol": 1, "release": __version__, "project": "game", "frame": 0, "tick": 0, "elapsed": 0, "dt": 0},
        **{"entities": 1, "paused": True, "inside": None, "stopped_by": None, "tracing": None, "problem": None},
        "timeline": {"first": 0, "last": 0, "position": 0, "recording": True, "desync": None},
        **{"undo": "spawn 1v1", "redo": None},
    }


def test_schema_describes_every_declaration_and_type(paused):
    schema = paused("schema.get")
    types = schema["types"]
    fields = {field["name"]: field["type"] for field in types["game.Sample"]["fields"]}
    assert fields["serial"] == "u64"
    assert fields["note"] == {"kind": "string", "max": None}
    assert fields["code"] == {"kind": "string", "max": 4}
    assert fields["purse"] == {"kind": "array", "of": "u32", "count": 2, "index": "game.Coin"}
    assert fields["items"] == {"kind": "list", "of": "game.Item", "max": None}
    assert fields["belt"] == {"kind": "list", "of": "u8", "max": 2}
    assert types[fields["file"]] == {"kind": "opaque"}
    assert types[fields["team"]] == {"kind": "enum", "values": ["none", "red", "blue"], "numbers": [-1, 0, 5]}
    assert types[fields["elements"]] == {"kind": "flags", "values": ["fire", "ice"], "numbers": [1, 2]}
    assert types["game.Carried"]["fields"] == [
        {"name": "by", "type": "entity", "transient": False, "on_death": "destroy"}
    ]
    assert types["game.Health"]["fields"][1]["transient"]
    components = by_name(schema["components"])
    assert components["game.Shield"] == {"name": "game.Shield", "type": "game.Shield", "toggle": True, "sparse": True}
    assert components["game.Enemy"]["type"] is None
    assert by_name(schema["resources"])["game.Boss"] == {"name": "game.Boss", "type": "game.Boss", "optional": True}
    assert by_name(schema["events"])["game.Hit"]["type"] == "game.Hit"
    assert by_name(schema["states"])["game.Screen"]["values"] == ["menu", "playing"]
    assert by_name(schema["prefabs"])["game.Rock"]["components"] == ["game.Position"]
    assert schema["pools"] == [{"name": "game.raiders", "prefab": "game.Raider", "size": 1}]
    assert (schema["project"], schema["queries"]) == ("game", ["game.foes"])
    assert by_name(paused("systems.list")["systems"])["game.tally"]["local"] in types


def test_list_gives_any_part_of_more_entities_than_one_scan_holds(paused):
    rocks = [paused.spawn("Rock") for _ in range(150)]
    for offset in (0, 1, 63, 64, 65, 127, 140, 150, 9999):
        assert paused.list(offset=offset, limit=20) == rocks[offset : offset + 20]
    assert paused("entities.list", limit=0) == {"total": 150, "rows": []}
    assert len(paused.list()) == 100


def test_filters(paused):
    rock = paused.spawn("Rock", name="Old ROCK")
    raider = paused.spawn("Raider", {"Shield": None}, name="Olaf the Stout @ sea")
    pooled = paused.spawn(pool="raiders")
    bare = paused.spawn(components={"Enemy": None})
    paused("entity.set", entity=pooled, active=False)
    for params, expected in [
        ({"with": ["Enemy"]}, {raider, pooled, bare}),
        ({"with": ["game.Enemy", "Shield"]}, {raider}),
        ({"with": ["Raider"], "without": ["raiders"]}, {raider}),
        ({"without": "Position"}, {bare}),
        ({"query": "foes"}, {raider}),
        ({"query": "game.foes", "without": ["Shield"]}, set()),
        ({"search": "oL"}, {rock, raider}),
        ({"search": " raid "}, {raider, pooled}),
        ({"search": "old rock"}, {rock}),
        ({"search": "bold rock"}, set()),
        ({"search": "the STOUT @"}, {raider}),
        ({"search": "she stout @"}, set()),
        ({"search": "`"}, set()),
        ({"search": bare}, {bare}),
        ({"search": bare.partition("v")[0]}, {bare}),
        ({"search": bare + "0"}, set()),
        ({"search": "", "with": [], "query": None}, {rock, raider, pooled, bare}),
    ]:
        assert set(paused.list(**params)) == expected, params


def test_tree(paused):
    tank = paused.spawn("Tank")
    turret, hatch, flag = paused.list(parent=tank)
    gun = paused.spawn(parent=turret, name="gun")
    assert paused.list(parent=None) == [tank]
    assert paused.list(parent=tank, offset=1) == [hatch, flag]
    assert paused.list(parent=tank, search="a") == [hatch, flag]
    found = paused("entity.get", entity=gun)
    assert [row["entity"] for row in found["ancestors"]] == [tank, turret]
    assert found["ancestors"][1] == {
        **{"entity": turret, "name": "turret", "prefab": "game.Rock", "parent": tank, "children": True},
        **{"active": True, "components": ["game.Position"]},
    }


def test_thousands_of_children_keep_their_order(paused):
    root = paused.spawn()
    children = []
    for _ in range(42):
        paused.socket.sendall((request("entity.spawn", parent=root) + b"\n") * 100)
        children += [paused.reply()["result"]["entity"] for _ in range(100)]
    for child in children[::7]:
        paused("component.add", entity=child, component="Position")
    for offset in (0, 300, 590, 2000, 4190):
        assert paused.list(parent=root, offset=offset) == children[offset:][:100]
        assert paused.list(parent=root, offset=offset, with_=["Position"]) == children[::7][offset:][:100]
    assert paused("entities.list", parent=root, without=["Position"], limit=0)["total"] == 3600
    assert paused.list(parent=children[0], search="x") == []


def test_entity_has_its_values_in_every_storage(paused):
    entity = paused.spawn(components={"Position": {"y": 2.5}, "Shield": None, "Enemy": None})
    paused("component.enable", entity=entity, component="Shield", enabled=False)
    assert paused("entity.get", entity=entity)["values"] == [
        {"component": "game.Enemy", "value": None, "enabled": True},
        {"component": "game.Health", "value": {"points": 10, "cache": 0}, "enabled": True},
        {"component": "game.Position", "value": {"x": "0", "y": "2.5"}, "enabled": True},
        {"component": "game.Shield", "value": {"strength": 5}, "enabled": False},
    ]
    assert paused("value.get", entity=entity, path="game.Position.y") == {"value": "2.5", "type": "f32"}


def test_links_lead_both_ways(paused):
    king, ghost = paused.spawn(name="king"), paused.spawn()
    values = {"Target": {"who": king, "seen": ghost}, "Sample": {"items": [{}, {"maker": king}]}}
    knight = paused.spawn(components=values, name="knight")
    army = paused.spawn(components={"Squad": {"members": [knight, king]}})
    paused.set(None, "Score.best", king)
    paused("entity.destroy", entity=ghost)
    assert paused("entity.links", entity=knight)["to"] == [
        {"path": "game.Sample.items[1].maker", "entity": king, "name": "king", "alive": True},
        {"path": "game.Target.who", "entity": king, "name": "king", "alive": True},
        {"path": "game.Target.seen", "entity": ghost, "name": None, "alive": False},
    ]
    assert {(link["path"], link["entity"]) for link in paused("entity.links", entity=king)["from"]} == {
        ("game.Score.best", None),
        ("game.Sample.items[1].maker", knight),
        ("game.Target.who", knight),
        ("game.Squad.members[1]", army),
    }
    few = paused("entity.links", entity=king, limit=1)
    assert (len(few["from"]), few["from_total"]) == (1, 4)


def points(result):
    columns = [struct.iter_unpack("<d", base64.b64decode(result[key], validate=True)) for key in ("x", "y", "color")]
    handles = struct.iter_unpack("<II", base64.b64decode(result["entities"], validate=True))
    found = {"{}v{}".format(*handle): x + y + color for handle, x, y, color in zip(handles, *columns)}
    assert len(found) == result["count"]
    return found


def test_map_plots_finite_points(paused):
    axes = {"x": "Position.x", "y": "game.Position.y"}
    assert paused("map.get", **axes)["bounds"] is None
    plain = paused.spawn(components={"Position": {"x": -1.5, "y": 2}})
    armed = paused.spawn(components={"Position": {"x": 3, "y": -4}, "Shield": {"strength": -7}})
    paused.spawn(components={"Position": {"x": "nan"}})
    paused.spawn()
    result = paused("map.get", **axes, color="Shield.strength")
    assert (result["total"], result["bounds"], result["color_range"]) == (2, [-1.5, -4, 3, 2], [-7, -7])
    assert points(result)[armed] == (3, -4, -7)
    assert math.isnan(points(result)[plain][2])
    boxed = paused("map.get", **axes, box=[0, 9, -9, 0])
    assert (boxed["total"], boxed["inside"], list(points(boxed)), boxed["color_range"]) == (2, 1, [plain], None)
    assert list(points(paused("map.get", **axes, with_=["Health"]))) == [armed]


@pytest.mark.parametrize(
    ("path", "value", "number"),
    [
        *(("yes", True, 1), ("tiny", -3, -3), ("half", 65535, 65535), ("full", 2**32 - 1, 2**32 - 1)),
        *(("debt", -9, -9), ("serial", str(2**63), 2**63), ("wide", 0.1, 0.1), ("team", "none", -1)),
        *(("grid[1][0]", -2, -2), ("purse[gold]", 8, 8)),
    ],
)
def test_map_reads_any_number(paused, path, value, number):
    entity = paused.spawn(components={"Sample": None})
    paused.set(entity, f"Sample.{path}", value)
    assert points(paused("map.get", x=f"Sample.{path}", y="Sample.single"))[entity][0] == number


def test_sample_of_a_map_stays_the_same_as_entities_move(paused):
    raiders = [paused.spawn("Raider") for _ in range(200)]
    axes = {"x": "Position.x", "y": "Position.y", "limit": 40}
    before = paused("map.get", **axes)
    assert before["inside"] == 200
    assert 25 <= before["count"] <= 40
    for raider in raiders[::3]:
        paused("component.add", entity=raider, component="Poisoned")
    paused.step()
    assert points(paused("map.get", **axes)).keys() == points(before).keys()
    assert paused("map.get", **{**axes, "limit": 0})["count"] == 0


def test_resources_and_states(paused):
    paused("resource.insert", resource="Terrain")
    listed = paused("resources.list")
    resources = by_name(listed["resources"])
    assert resources["game.Score"] == {"name": "game.Score", "present": True, "value": {"points": 0, "best": None}}
    assert resources["game.Boss"] == {"name": "game.Boss", "present": False, "value": None}
    assert resources["game.Terrain"] == {"name": "game.Terrain", "present": True, "too_large": True}
    assert by_name(listed["states"])["game.Phase"] == {"name": "game.Phase", "value": "day", "active": False}
    assert paused.error("value.get", path="Terrain") == (-32000, "Terrain has over 100000 items; ask for a part of it")
    assert paused.set(None, "Terrain.tiles[100000]", 9) == 9


def test_recent_events_are_collected_once_each(paused):
    def recent(name):
        return by_name(paused("events.recent")["events"])[name]

    paused.spawn("Raider", {"Poisoned": None})
    assert recent("game.Hit") == {"name": "game.Hit", "total": 0, "items": []}
    for text in ("one", "two"):
        paused("event.send", event="Letter", value={"text": text})
        paused.step()
        recent("game.Hit")
    assert recent("game.Hit")["items"] == [{"frame": n, "tick": n, "value": {"damage": 1}} for n in (1, 2)]
    assert [item["value"]["text"] for item in recent("game.Letter")["items"]] == ["one", "two"]
    for _ in range(60):
        paused.spawn("Raider", {"Poisoned": None})
    paused.step()
    assert (recent("game.Hit")["total"], len(recent("game.Hit")["items"])) == (63, 50)


def test_systems_are_counted_and_timed(paused):
    listed = paused("systems.list")
    assert set(by_name(listed["systems"])) == {"game.move", "game.poison", "game.curse", "game.tally"}
    assert listed["sets"] == [{"name": "game.harm", "enabled": True}]
    paused.step(3)
    tally = by_name(paused("systems.list")["systems"])["game.tally"]
    assert tally.pop("seconds") > 0
    assert tally == {
        **{"name": "game.tally", "enabled": True, "interval": 0, "runs": 3, "ignored_commands": 0},
        **{"missed_events": 0, "local": "game.tally_local"},
    }
    assert paused.get(None, "tally.local.runs") == 3


def test_the_games_own_profiler_and_message_are_left_alone(paused):
    paused("why.watch", path="Boss.level")
    paused.chore("profile")
    paused("systems.list")
    paused.chore("fail")
    paused.error("value.get", path="Boss.level")
    paused.step(50)
    zones, message = paused.exit().split("zones ")[1].split(", ")
    assert int(zones) > 50
    assert message == "error: the game's own message\n"
