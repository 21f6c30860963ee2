"""Values in both directions, edits, and undo."""

import pytest

HOSTILE = '<img src=x onerror="alert(1)">\n\\ %s%n \u2028 \U0001f600'


@pytest.fixture
def sample(paused):
    return paused.spawn(components={"Sample": None})


def test_values_are_read_and_written_exactly(paused, sample):
    for path, given, shown in [
        ("yes", True, True),
        ("tiny", "-128", -128),
        ("tiny", " +7 ", 7),
        ("half", "0x10", 16),
        ("full", 4294967295, 4294967295),
        ("full", 3.0, 3),
        ("debt", "-9223372036854775808", "-9223372036854775808"),
        ("serial", "18446744073709551615", "18446744073709551615"),
        ("serial", "9007199254740993", "9007199254740993"),
        ("serial", 2**53, "9007199254740992"),
        ("single", 0.1, "0.1"),
        ("single", "-0", "-0"),
        ("single", "1e30", "1e+30"),
        ("single", 10**30, "1e+30"),
        ("single", "16777216", "16777216"),
        ("single", "NaN", "nan"),
        ("single", "-nan", "nan"),
        ("single", "-Infinity", "-inf"),
        ("wide", "0.30000000000000004", "0.30000000000000004"),
        ("wide", ".5", "0.5"),
        ("wide", "inf", "inf"),
        ("team", "none", "none"),
        ("team", 5, "blue"),
        ("team", "-7", "-7"),
        ("elements", ["ice", "fire"], ["fire", "ice"]),
        ("elements", ["ice", "128"], ["ice", "128"]),
        ("elements", [], []),
        ("note", HOSTILE, HOSTILE),
        ("note", {"hex": "ff41e282"}, {"text": "\ufffdA\ufffd\ufffd", "hex": "ff41e282"}),
        ("code", "éé", "éé"),
        ("grid", [[1, 2], [3, 4]], [[1, 2], [3, 4]]),
        ("items", [{"count": 3}], [{"label": "rope", "count": 3, "maker": None}]),
        ("items", [{"maker": sample}], [{"label": "rope", "count": 3, "maker": sample}]),
        ("items.count", 2, 2),
        ("items[1].count", 9, 9),
        ("belt", [1, 2], [1, 2]),
    ]:
        assert paused.set(sample, f"Sample.{path}", given) == shown, path
        whole = paused.get(sample, "Sample")
        assert paused.set(sample, "Sample", whole) == whole
        assert paused.get(sample, f"Sample.{path}") == shown


def test_a_wrong_value_is_refused_with_its_place_and_changes_nothing(paused, sample):
    before = paused.hash(), paused("status")
    for path, given, message in [
        (".yes", 1, "Sample.yes must be true or false"),
        (".tiny", 128, "Sample.tiny must be a whole number from -128 to 127"),
        (".tiny", 1.5, "a whole number"),
        (".tiny", None, "a whole number"),
        (".tiny", "", "a whole number"),
        (".tiny", "1 2", "a whole number"),
        (".serial", "-1", "from 0 to 18446744073709551615"),
        (".serial", "\v-1", "from 0 to 18446744073709551615"),
        (".serial", "18446744073709551616", "from 0 to"),
        (".serial", 2**53 + 1, "in quotes if it is past 2^53"),
        (".serial", 2**64 - 1, "in quotes if it is past 2^53"),
        (".single", "1e39", "a number up to 3.4e38"),
        (".single", 1e39, "a number up to 3.4e38"),
        (".wide", "1,5", "such as 0.5"),
        (".team", "green", "Sample.team must be one of none, red, blue"),
        (".elements", "fire", "an array of the names of flags"),
        (".elements", ["wind"], "one of fire, ice"),
        (".note", 5, "must be a string"),
        (".note", "a\0b", "without \\u0000"),
        (".note", {"hex": "4100"}, "none of them 00"),
        (".code", "ééé", "Sample.code must be at most 4 bytes long, not 6"),
        (".grid", [[1, 2], [3]], "Sample.grid[1] must be an array of 2 items"),
        (".belt", [1, 2, 3], "an array of at most 2 items"),
        (".belt.count", 3, "Sample.belt.count must be at most 2"),
        (".items.count", 4_000_000_000, "must be at most 100000"),
        (".file", None, "its extern does not declare its fields"),
        ("", {"file": 1}, "its extern does not declare its fields"),
        ("", {"yes": True, "items": [{}, {"maker": "7"}]}, 'Sample.items[1].maker must be a handle such as "3v1"'),
        ("", {"tinny": 1}, "Sample has no field 'tinny'"),
        ("", [], "Sample must be an object"),
    ]:
        code, said = paused.error("value.set", entity=sample, path=f"Sample{path}", value=given)
        assert code == -32602
        assert message in said
    assert (paused.hash(), paused("status")) == before


def test_names_stay_text(paused):
    entity = paused.spawn(name=HOSTILE)
    assert paused("entities.list", search="<IMG")["rows"][0]["name"] == HOSTILE
    paused.chore("name_in_latin_1", entity)
    assert paused("entity.get", entity=entity)["name"] == "caf\ufffd"
    assert paused.get(entity, "Sample.note") == {"text": "caf\ufffd", "hex": "636166e9"}
    assert "é" in paused.error("value.get", path="x" + "é" * 500)[1]


def picture(game):
    """All that an edit can change, with names in place of handles."""
    rows = [game("entity.get", entity=entity) for entity in game.list()]
    entities = [{**row, "ancestors": None, "children": game.list(parent=row["entity"])} for row in rows]
    systems = game("systems.list")
    switches = [entry["enabled"] for entry in systems["systems"] + systems["sets"]]
    text = repr([sorted(entities, key=lambda row: str(row["name"])), game("resources.list"), switches])
    for row in rows:
        text = text.replace(repr(row["entity"]), f"<{row['name']}>")
    return text


@pytest.fixture
def cast(paused):
    """Entities by name, with every kind of link to the turret."""
    paused.step()
    made = {"tank": paused.spawn("Tank", name="tank")}
    made["turret"], made["hatch"], made["flag"] = paused.list(parent=made["tank"])
    turret = made["turret"]
    made["gunner"] = paused.spawn(pool="raiders", components={"Shield": {"strength": 2}}, parent=turret, name="gunner")
    paused("component.enable", entity=made["gunner"], component="Shield", enabled=False)
    paused("entity.set", entity=made["gunner"], active=False)
    sample = {"note": "mine", "items": [{"label": "sword", "maker": turret}, {"count": 2}]}
    made["shell"] = paused.spawn(components={"Carried": {"by": made["gunner"]}, "Sample": sample}, name="shell")
    made["wolf"] = paused.spawn("Raider", {"Target": {"who": turret, "seen": made["shell"]}}, name="wolf")
    made["dog"] = paused.spawn(components={"Follows": {"leader": turret, "gap": 2}, "Sample": sample}, name="dog")
    members = [made["wolf"], turret, made["dog"], made["gunner"]]
    made["army"] = paused.spawn(components={"Squad": {"members": members}}, name="army")
    paused.set(None, "Score.best", made["shell"])
    return made


EDITS = [
    ("value.set", {"entity": "wolf", "path": "Health.points", "value": 3}),
    ("value.set", {"entity": "dog", "path": "Sample.items.count", "value": 0}),
    ("value.set", {"entity": "dog", "path": "Sample", "value": {"note": "yours", "single": "nan"}}),
    ("value.set", {"path": "Score.points", "value": 3}),
    ("entity.spawn", {"prefab": "Raider", "name": "new", "parent": "hatch"}),
    ("entity.spawn", {"clone": "wolf"}),
    ("entity.destroy", {"entity": "turret"}),
    ("entity.destroy", {"entity": "hatch"}),
    ("entity.destroy", {"entity": "tank"}),
    ("entity.destroy", {"entity": "wolf"}),
    ("entity.set", {"entity": "turret", "parent": "wolf", "name": "head", "active": False}),
    ("entity.set", {"entity": "turret", "parent": None}),
    ("entity.set", {"entity": "wolf", "name": None}),
    ("component.add", {"entity": "army", "component": "Shield", "value": {"strength": 1}}),
    ("component.add", {"entity": "gunner", "component": "Shield", "value": {"strength": 1}}),
    ("component.remove", {"entity": "gunner", "component": "Shield"}),
    ("component.remove", {"entity": "dog", "component": "Sample"}),
    ("component.enable", {"entity": "gunner", "component": "Shield", "enabled": True}),
    ("resource.insert", {"resource": "Boss", "value": {"title": "Hel"}}),
    ("resource.insert", {"resource": "Score", "value": {"points": 4}}),
    ("state.enter", {"state": "Screen", "value": "playing"}),
    ("system.enable", {"system": "move", "enabled": False}),
    ("set.enable", {"set": "harm", "enabled": False}),
]


@pytest.mark.parametrize(("method", "params"), EDITS)
def test_an_edit_is_undone_and_redone(paused, cast, method, params):
    before = picture(paused)
    paused(
        method, **{key: cast.get(value, value) if isinstance(value, str) else value for key, value in params.items()}
    )
    after = picture(paused)
    assert after != before
    words = paused("status")["undo"]
    for _ in range(2):
        assert paused("edit.undo")["redo"] == words
        assert picture(paused) == before
        assert paused("edit.redo")["undo"] == words
        assert picture(paused).count("<") == after.count("<")
        assert method == "entity.destroy" or picture(paused) == after


def test_all_edits_are_undone_through_entities_that_have_come_back(paused, cast):
    paused("entity.destroy", entity=cast["turret"])
    assert paused("status")["entities"] == 6
    paused("edit.undo")
    assert len(paused.list(with_=["raiders"])) == 1
    whole = picture(paused)
    undone = 0
    while paused("status")["undo"]:
        paused("edit.undo")
        undone += 1
    assert paused("status")["entities"] == 0
    for _ in range(undone):
        paused("edit.redo")
    assert picture(paused) == whole


def test_a_template_is_spawned(paused):
    paused.chore("define_template")
    assert paused("entity.get", entity=paused.spawn(template="berserker"))["prefab"] == "game.Raider"
    assert paused("edit.undo")["entities"] == 0


def test_an_entity_comes_back_with_its_scope(paused):
    paused.step()
    paused("state.enter", state="Screen", value="playing")
    paused("entity.destroy", entity=paused.spawn("Banner"))
    assert paused("edit.undo")["entities"] == 1
    paused("state.enter", state="Screen", value="menu")
    assert paused("status")["entities"] == 0


def test_undo_leaves_the_rest_of_a_running_world_alone(paused):
    raider = paused.spawn("Raider")
    paused.set(raider, "Health.points", 1)
    assert paused("status")["undo"] == f"set Health.points of {raider}"
    paused.step(5)
    paused("edit.undo")
    assert (paused.get(raider, "Health.points"), paused.get(raider, "Position.x")) == (10, "5")


def test_a_removed_resource_comes_back(paused):
    paused("resource.insert", resource="Boss", value={"level": 4})
    paused("resource.remove", resource="Boss")
    assert paused.error("value.get", path="Boss") == (-32000, "Boss: the resource is absent")
    paused("edit.undo")
    assert paused.get(None, "Boss") == {"title": "Grendel", "level": 4}


def test_only_the_last_hundred_edits_are_kept_and_a_new_one_ends_redo(paused):
    for points in range(1, 106):
        paused.set(None, "Score.points", points)
    for _ in range(100):
        paused("edit.undo")
    assert paused.error("edit.undo") == (-32000, "there is nothing to undo")
    assert paused.get(None, "Score.points") == 5
    paused.set(None, "Score.points", 0)
    assert paused.error("edit.redo") == (-32000, "there is nothing to redo")


def test_an_edit_whose_entity_has_died_is_dropped(paused):
    paused.step()
    paused("state.enter", state="Screen", value="playing")
    banner = paused.spawn("Banner")
    paused.set(banner, "Position.x", 1)
    paused("state.enter", state="Screen", value="menu")
    paused("edit.undo")
    code, message = paused.error("edit.undo")
    assert (code, message.startswith(f"cannot undo 'set Position.x of {banner}', which has been")) == (-32000, True)
    assert paused("status")["undo"] == f"spawn {banner}"


def test_a_large_destroy_needs_force(paused):
    root = paused.spawn()
    for _ in range(11):
        paused.spawn(clone=root, parent=root)
    assert paused("status")["entities"] == 2048
    code, message = paused.error("entity.destroy", entity=root)
    assert (code, "force: true" in message) == (-32000, True)
    paused("entity.destroy", entity=root, force=True)
    assert paused("status")["entities"] == 0


def test_requests_that_cannot_be_met(paused, cast):
    tank, turret = cast["tank"], cast["turret"]
    before = paused.hash(), paused("status")
    for method, params, code, message in [
        ("entity.get", {}, -32602, "entity.get needs the param 'entity'"),
        ("entity.get", {"entity": 3}, -32602, "'entity' must be a handle"),
        ("entity.get", {"entity": "1v0"}, -32602, "'entity' must be a handle"),
        ("entity.get", {"entity": "4294967297v1"}, -32602, "'entity' must be a handle"),
        ("entity.get", {"entity": "999v1"}, -32000, "the entity 999v1 is not alive"),
        ("entity.links", {"entity": tank, "limt": 1}, -32602, "has no param 'limt'; it takes entity limit?"),
        ("entities.list", {"limit": 1001}, -32602, "'limit' must be a whole number from 0 to 1000"),
        ("entities.list", {"offset": -1}, -32602, "'offset' must be a whole number"),
        ("entities.list", {"with": ["Helth"]}, -32602, "no single component, prefab or pool is named 'Helth'"),
        ("entities.list", {"with": [1]}, -32602, "'with' must be an array of names"),
        ("entities.list", {"with": ["Enemy"] * 65}, -32602, "at most 64 names"),
        ("entities.list", {"query": "friends"}, -32602, "no single query is named 'friends'"),
        ("entities.list", {"search": 1}, -32602, "'search' must be a string"),
        ("value.get", {"path": "Health.points"}, -32602, "needs the param 'entity'"),
        ("value.get", {"path": "Score.pints"}, -32602, "leads to no value"),
        ("value.get", {"path": "mix.local.volume"}, -32602, "belongs to a sub-app"),
        ("value.get", {"entity": tank, "path": "Health"}, -32000, "does not have this component"),
        ("value.get", {"entity": cast["dog"], "path": "Sample.items[2]"}, -32000, "past the last item"),
        ("value.set", {"path": "Score.points"}, -32602, "needs the param 'value'"),
        ("map.get", {"x": "Position.x", "y": "Sample.note"}, -32602, "'y' must lead to a number"),
        ("map.get", {"x": "Sample.belt[0]", "y": "Position.y"}, -32602, "outside any list"),
        ("map.get", {"x": "Score.points", "y": "Position.y"}, -32602, "in a component"),
        ("map.get", {"x": "Position.x", "y": "Position.y", "box": [1]}, -32602, "'box' must be four numbers"),
        ("entity.spawn", {"prefab": "Rock", "clone": tank}, -32602, "give only one of"),
        ("entity.spawn", {"pool": "raiders"}, -32000, "the pool 'raiders' is empty"),
        ("entity.spawn", {"template": "troll"}, -32000, "no template is named 'troll'"),
        ("entity.set", {"entity": tank, "parent": turret, "name": "x"}, -32000, "would be its own ancestor"),
        ("entity.set", {"entity": turret, "name": "a/b"}, -32602, "cannot have a '/'"),
        ("entity.set", {"entity": tank, "active": 1}, -32602, "'active' must be true or false"),
        ("component.add", {"entity": tank, "component": "Enemy", "value": {}}, -32602, "Enemy is a tag"),
        ("component.add", {"entity": tank, "component": "Tank"}, -32602, "no single component is named 'Tank'"),
        ("component.remove", {"entity": tank, "component": "Enemy"}, -32000, f"{tank} has no Enemy"),
        ("component.enable", {"entity": tank, "component": "Position", "enabled": False}, -32602, "`toggle: true`"),
        ("resource.insert", {"resource": "Boss", "value": {"level": "x"}}, -32602, "Boss.level must be"),
        ("resource.remove", {"resource": "Score"}, -32602, "`optional: true`"),
        ("state.enter", {"state": "Screen", "value": "over"}, -32602, "Screen has no value 'over'"),
        ("state.enter", {"state": "Phase", "value": "night"}, -32000, "Phase is not active"),
        ("event.send", {"event": "Miss"}, -32602, "no single event is named 'Miss'"),
        ("system.enable", {"system": "mix", "enabled": False}, -32602, "no single system is named 'mix'"),
        ("set.enable", {"set": "harm"}, -32602, "needs the param 'enabled'"),
        ("time.step", {"unit": "hour"}, -32602, "'unit' must be"),
        ("time.seek", {"position": 2}, -32000, "position 2 is not in the timeline, which goes from 0 to 1"),
        ("time.record", {}, -32602, "or null to stop"),
        ("time.record", {"path": str(paused.folder / "no/run.rec")}, -32000, "no/run.rec"),
        ("time.open", {"path": __file__}, -32000, __file__),
        ("why.get", {"id": 1}, -32000, "no watch has the id 1"),
        ("why.unwatch", {"id": 1}, -32000, "no watch has the id 1"),
        ("why.watch", {"path": "Terrain"}, -32602, "watch a part of it"),
        ("world.save", {"path": str(paused.folder / "no/world.sav")}, -32000, "no/world.sav"),
        ("world.load", {"path": __file__}, -32000, __file__),
        ("schema.notes", {}, -32601, "there is no method 'schema.notes'"),
    ]:
        found = paused.error(method, **params)
        assert (found[0], message in found[1]) == (code, True), found
    assert (paused.hash(), paused("status")) == before
