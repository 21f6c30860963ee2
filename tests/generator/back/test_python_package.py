"""What `weft python` writes and refuses. tests/python builds packages and uses them."""

import ast
import json
import sys

import pytest

WRITE = ("python", "schema.yaml", "--stubs", "systems", "--out", "out")


def classes(project, name):
    tree = ast.parse(project.read(name))
    return {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}


def test_files_are_written_without_numpy_or_cffi_and_a_build_asks_for_them(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    monkeypatch.setitem(sys.modules, "cffi", None)
    project.write("schema.yaml", "{project: game, systems: {idle: {}}}")
    refused = project.call_weft(*WRITE, ok=False)
    assert refused.returncode == 1
    assert "building a package takes cffi, numpy" in refused.stderr
    assert not (project.root / "out").exists()
    project.call_weft(*WRITE, "--no-build", "--library", "z")
    listed = json.loads(project.read("out/sources.json"))
    assert (listed["sources"][-1], listed["libraries"]) == ("../systems/idle.c", ["z"])
    assert (project.root / "systems/idle.c").exists()


@pytest.mark.parametrize(
    ("name", "options", "text"),
    [
        ("lambda", (), "cannot be called 'lambda', which is a keyword of Python"),
        ("numpy", (), "cannot be called 'numpy', which is the name of a module"),
        ("game", ("--name", "../up"), "cannot be called '../up', which is not a letter followed by"),
        ("game", ("--source", "gone.c"), "gone.c: error: there is no such file"),
        ("game", ("--source", "schema.yaml"), "--source takes a file that ends in .c"),
        ("game", ("--include", "gone"), "gone: error: there is no such folder"),
    ],
)
def test_wrong_name_or_input_is_refused(project, name, options, text):
    project.write("schema.yaml", f"project: {name}")
    result = project.call_weft(*WRITE, "--no-build", *options, ok=False)
    assert (result.returncode, (project.root / "out").exists()) == (1, False)
    assert text in result.stderr


def test_file_of_the_users_is_not_replaced(project):
    project.write("schema.yaml", "project: game")
    project.write("out/pyproject.toml", "# mine\n")
    assert "Weft did not write this" in project.call_weft(*WRITE, "--no-build", ok=False).stderr
    assert project.read("out/pyproject.toml") == "# mine\n"


def test_names_give_way_to_python_and_to_each_other(project):
    project.write(
        "schema.yaml",
        """
        project: game
        imports: [weft.math]
        components:
          World: {fields: {in: i32, in_: i32}}
          World_:
          Vec2: {fields: {x: f32}}
        """,
    )
    result = project.call_weft(*WRITE, "--no-build")
    assert "in Python, component 'World' is called 'World__'" in result.stderr
    stub = classes(project, "out/game/__init__.pyi")
    assert {"World", "World_", "World__", "Vec2", "weft_math_Vec2"} <= stub.keys()
    assert [node.target.id for node in stub["World__"].body[:2]] == ["in__", "in_"]


@pytest.mark.parametrize("doc", ['a """ b', 'ends in "', "back\\slash \\N{x} \\", "two\nlines", "é \t \r \x1b \u2028."])
def test_any_doc_stays_text(project, doc):
    project.write("schema.yaml", json.dumps({"project": "game", "components": {"Tag": {"doc": doc}}}))
    project.call_weft(*WRITE, "--no-build")
    for name in ("out/game/__init__.py", "out/game/__init__.pyi"):
        assert ast.get_docstring(classes(project, name)["Tag"], clean=False).replace("\n    ", "\n").strip() == doc
