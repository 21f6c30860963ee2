"""`weft check` and the JSON Schema for scenes, held to the C reader's verdict on one corpus."""

import json
import random
import re
import shutil
from pathlib import Path

import jsonschema
import pytest

from support.programs import C_FLAGS, ROOT, Project, run, runtime_object
from weft.check import read_schema
from weft.diagnostics import Diagnostics
from weft.scenes.files import check_scenes

GAME = Path(__file__).parent / "game"
LEVEL_TEXT = (GAME / "level.json").read_text(encoding="utf-8")
LEVEL = json.loads(LEVEL_TEXT)

VALUES = [
    *(None, False, -1, 1, 300, 1.5, 1e39, 2**63 - 1, [], [1, 1, 1], ["Body", "air"], {}, {"blue": 1, "azure": 1}),
    *("", "a/b", "-0x81", "nan(0x800000)", "air|ground", "Hero", "Wolf", "Horde", "alpha"),
]
KEYS = ["Postion", "Position", "Glow", "Rules", "name", "local_name", "parent", "template", "pool", "y", "log"]


def scene(**keys):
    return json.dumps({"weft_scene": 1, **keys})


def chain(count, link):
    return {f"t{n}": link(f"t{n + 1}") for n in range(count)} | {f"t{count}": {}}


def backwards(templates):
    return dict(reversed(templates.items()))


def nest(**fields):
    return {"components": {"Nest": fields}}


OGRE = {"prefab": "Wolf", "components": {"Position": {"x": 0.1}}}
REFERS = {"components": {"Bag": {"items": [{"giver": 2}]}}}

# Each case is the texts of the files that one world loads, and a part of the message or else "ok".
CASES = [
    ([LEVEL_TEXT], "ok"),
    ([scene(templates={"A": {"template": "A"}})], "1:51: error: the template 'A' would contain itself: A -> A"),
    ([scene(templates={"A": {"template": "B"}, "B": {"children": [{"template": "A"}]}})], "itself: A -> B -> A"),
    ([scene(templates={"Ogre": {}}), scene(entities=[{"template": "Orge"}])], "did you mean 'Ogre'?"),
    ([scene(templates={"Ogre": {}}), scene(entities=[{"prefab": "Ogre"}])], "'Ogre' is a template, not a prefab"),
    ([scene(templates={"": {}})], 'a template cannot be named ""'),
    ([scene(templates={"A": OGRE}), scene(templates={"A": {**OGRE, "prefab": "Dog", "doc": "same"}})], "ok"),
    ([scene(templates={"A": OGRE}), scene(templates={"B": OGRE, "A": {"template": "B"}})], "ok"),
    ([scene(templates={"A": OGRE}), scene(templates={"A": {"prefab": "Wolf"}})], "already defined, and differently"),
    ([scene(templates={"A": OGRE}), scene(templates={"A": {**OGRE, "active": False}})], "already defined"),
    ([scene(templates={"A": OGRE}), scene(redefine=True, templates={"A": {}})], "ok"),
    ([scene(templates={"A": OGRE}), scene(redefine=True, templates={"A": {"template": "A"}})], "ok"),
    ([scene(templates={"A": OGRE}), scene(templates={"A": {"template": "A"}})], "itself: A -> A"),
    ([scene(redefine=True, templates={"A": {"template": "A"}})], "itself: A -> A"),
    ([scene(templates={"A": {}}), scene(redefine=True, templates={"A": {"children": [{"template": "A"}]}})], "A -> A"),
    ([scene(entities=[nest(drops=name, kinds=[""]) for name in ("", "Dog", "wolves", "game.Pack")])], "ok"),
    ([scene(entities=[nest(drops="Wolg")])], "'Wolg' is not a prefab or a pool of the schema; did you mean 'Wolf'?"),
    ([scene(templates={"A": {}}), scene(templates={"B": nest(kinds=["A", "B", "C"]), "C": {}})], "ok"),
    ([scene(templates={"Ogre": nest(kinds=["Ogre", "Orge"])})], "1:84: error: 'Orge' is not a template"),
    ([scene(templates={"A": {"components": {"Bag": {"cache": n}}}}) for n in (1, 2)], "ok"),
    ([scene(templates={"A": {"components": {"Place": {"x": x}}}}) for x in (0, 0.0, 1e-60)], "ok"),
    ([scene(templates={"A": {"components": {"Place": {"x": x}}}}) for x in (0.0, -0.0)], "already defined"),
    ([scene(templates={"A": {**REFERS, "id": n, "children": [{"id": 3 - n}]}}) for n in (1, 2)], "already defined"),
    ([scene(entities=[{"name": "Hero"}]), scene(resources={"Rules": {"hero": "Hero"}})], "ok"),
    ([scene(entities=[{"pool": "wolves"}] * 2)], "the pool 'wolves' has only 1 left"),
    ([scene(entities=[{"id": 1, "parent": 2}, {"id": 2, "parent": 1}])], "its own ancestor"),
    ([scene(entities=[{"local_name": "alpha", "parent": 1}, {"id": 1, "prefab": "Pack"}])], "an earlier sibling"),
    ([scene(templates=chain(63, lambda name: {"template": name}))], "ok"),
    ([scene(templates=chain(64, lambda name: {"template": name}))], "move 't64' up in the file"),
    ([scene(templates=backwards(chain(200, lambda name: {"children": [{"template": name}]})))], "more than 200 deep"),
    (['{"weft_scene": 1, "doc": ' + "[" * 200 + "]" * 200 + "}"], "brackets nest more than 200 deep"),
    (['{"weft_scene": 1, "templates": {"A": {}, "A": {}}}'], 'the key "A" is already in this object'),
    (['{"weft_scene": 9223372036854775808}'], "too large for JSON"),
    (['{"weft_scene": 1e999}'], "too large for JSON"),
    (['{"weft_scene": 1, "doc": "\\u0000"}'], "cannot hold"),
    ([" \r\n"], "the scene is empty"),
]
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "latin-1"]


def mutations(value):
    """Every copy of a JSON value in which one part is replaced, or one key is renamed."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield from ({**value, key: changed} for changed in (*VALUES, *mutations(part)))
            for new in KEYS:
                yield {new if old == key else old: kept for old, kept in value.items()}
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield from ([*value[:at], changed, *value[at + 1 :]] for changed in (*VALUES, *mutations(part)))


def damaged_texts():
    chance = random.Random(1)
    pieces = ["", ",", '"', "}", "]", "\\", "\n", "\0", "0", "-", "//", "\\ud800", "\u00a0", "NaN"]
    for _ in range(300):
        at = chance.randrange(len(LEVEL_TEXT))
        yield LEVEL_TEXT[:at] + chance.choice(pieces) + LEVEL_TEXT[at + chance.choice((0, 1, 1, 9999)) :]


class Game:
    """The schema, and a program that loads scenes with the C reader."""

    def __init__(self, root):
        self.project = Project(shutil.copytree(GAME, root / "game"))
        self.project.generate()
        self.schema = read_schema([GAME / "schema.yaml"], Diagnostics())
        jansson = run("pkg-config", "--cflags", "--libs", "jansson").stdout.split()
        inputs = (*self.project.sources(), ROOT / "runtime/scene/weft_scene.c", runtime_object())
        run("cc", *C_FLAGS, "-Igen", *inputs, *jansson, "-pthread", "-lm", "-o", "reader", cwd=self.project.root)

    def verdicts(self, cases):
        """For each case, the C reader's first message and all of the checker's. Each says "ok" if it has none."""
        root = self.project.root
        paths = [[Path(f"{number}-{at}.json") for at in range(len(case))] for number, case in enumerate(cases)]
        for case, files in zip(cases, paths, strict=True):
            for text, file in zip(case, files, strict=True):
                (root / file).write_bytes(text if isinstance(text, bytes) else text.encode())
        self.project.write("list", "".join(" ".join(map(str, files)) + "\n" for files in paths))
        loaded = run(root / "reader", "list", cwd=root).stdout.split("\n")[:-1]
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(root)
            return list(zip(loaded, map(self.check, paths), strict=True))

    def check(self, files):
        diagnostics = Diagnostics()
        check_scenes(self.schema, files, diagnostics)
        return [f"{item.place}: error: {item.text}" for item in diagnostics.items] or ["ok"]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return Game(tmp_path_factory.mktemp("scenes"))


@pytest.fixture(scope="module")
def mutated(game):
    documents = list(mutations(LEVEL))
    return list(zip(documents, game.verdicts([[json.dumps(one)] for one in documents]), strict=True))


def test_both_give_the_expected_message(game):
    for (_, expected), (loaded, checked) in zip(CASES, game.verdicts([texts for texts, _ in CASES]), strict=True):
        assert expected in loaded
        assert loaded in checked


def test_both_give_one_message_for_each_change_to_a_level(mutated):
    differing = [(loaded, checked) for _, (loaded, checked) in mutated if loaded not in checked]
    assert not differing, "\n".join(map(str, differing))
    assert 100 < sum(loaded == "ok" for _, (loaded, _) in mutated) < len(mutated) / 2


def test_both_point_at_one_place_in_damaged_text(game):
    texts = [*damaged_texts(), *(LEVEL_TEXT.replace("\n", "\r\n").encode(name) for name in ENCODINGS)]
    verdicts = game.verdicts([[text] for text in texts])
    differing = [
        (loaded, checked)
        for loaded, checked in verdicts
        if loaded.partition(" error")[0] not in [message.partition(" error")[0] for message in checked]
    ]
    assert not differing, "\n".join(map(str, differing))
    assert [loaded == "ok" for loaded, _ in verdicts[-len(ENCODINGS) :]] == [True] * 4 + [False] * 2


def test_the_json_schema_accepts_what_loads_and_refuses_wrong_names_and_types(game, mutated):
    described = json.loads(game.project.call_weft("json-schema", "schema.yaml").stdout)
    jsonschema.Draft7Validator.check_schema(described)
    is_valid = jsonschema.Draft7Validator(described).is_valid
    assert described["definitions"]["components"]["properties"]["Position"]["description"] == "Where it stands."
    assert [document for document, (loaded, _) in mutated if loaded == "ok" and not is_valid(document)] == []
    kinds = ("must be", "is not a key", "is not a field", "of the schema", "is not a value", "is a tag", "cannot have")
    # It does not know the range of a number in quotes, or which entities can be parents.
    wrong = [
        document
        for document, (loaded, _) in mutated[::7]
        if any(kind in loaded for kind in kinds) and not re.search(r"0x81|nan\(|as a parent", f"{document}{loaded}")
    ]
    assert len(wrong) > 100
    assert list(filter(is_valid, wrong)) == []


def test_the_command_checks_files_and_folders_in_the_order_of_use(project):
    project.write("schema.yaml", "{project: game, components: {Health: {fields: {points: u8}}}}")
    project.write("levels/a.json", scene(entities=[{"template": "Ogre"}]))
    project.write("levels/z/MONSTERS.JSON", scene(templates={"Ogre": {}}))
    project.write("levels/scene.schema.json", "{}")
    assert project.call_weft("check", "schema.yaml", "levels").returncode == 0
    assert "'Ogre' is not a template" in project.call_weft("check", "schema.yaml", "levels/a.json", ok=False).stderr
    assert "against a schema" in project.call_weft("check", "levels", ok=False).stderr

    project.write("levels/b.json", scene(entities=[{"prefab": "Imp"}, {"components": {"Health": {"points": 256}}}]))
    refused = project.call_weft("check", "schema.yaml", "levels", ok=False)
    assert refused.returncode == 1
    assert [line for line in refused.stderr.splitlines() if "error" in line] == [
        "levels/b.json:1:43: error: 'Imp' is not a prefab of the schema",
        "levels/b.json:1:88: error: 'points' has the type u8, so it must be a whole number from 0 to 255",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the scene is empty"),
        ("\r\n".encode("utf-16"), "the scene is empty"),
        (b'{"entities": []}', '"weft_scene": 1'),
        ('{"templates": {}}'.encode("utf-8-sig"), '"weft_scene": 1'),
    ],
)
def test_a_scene_without_its_version_is_not_taken_for_a_schema(project, content, cause):
    project.write("schema.yaml", "project: game")
    project.write("level.json", "").write_bytes(content)
    assert cause in project.call_weft("check", "schema.yaml", "level.json", ok=False).stderr


def test_a_schema_may_still_be_written_as_json(project):
    project.write("schema.json", '{"project": "game"}')
    assert project.call_weft("check", "schema.json").stderr == ""
