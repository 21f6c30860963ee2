"""What the front end's tests share: ways to read a schema from text, and the valid samples."""

from pathlib import Path

from weft.check import read_schema
from weft.diagnostics import Diagnostics, SchemaError

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
SAMPLES = [HERE / "samples" / "everything.yaml", ROOT / "examples" / "first_game" / "schema.yaml"]


def write_files(files):
    """Writes into the current folder, which the `in_tmp_path` fixture makes a fresh one."""
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def attempt(*paths):
    """Returns the model, or None after errors, and the diagnostics."""
    diagnostics = Diagnostics()
    try:
        return read_schema(paths, diagnostics), diagnostics
    except SchemaError:
        return None, diagnostics


def accepted(text, **others):
    """The model of a project `g` with this text. Each further argument is a module in a folder of that name."""
    write_files({f"{name}/schema.yaml": f"project: {name}\n{body}" for name, body in others.items()})
    write_files({"game.yaml": f"project: g\n{text}"})
    schema, diagnostics = attempt("game.yaml")
    assert schema, diagnostics.format()
    return schema


def errors(text):
    write_files({"game.yaml": f"project: g\n{text}"})
    return [item.text for item in attempt("game.yaml")[1].items if item.severity == "error"]


def names(declarations):
    return [declaration.name for declaration in declarations]


def by_name(declarations):
    return {declaration.name: declaration for declaration in declarations}
