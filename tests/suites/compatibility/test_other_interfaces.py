"""What release 1.1 made public besides its headers. The lists may gain lines and optional parameters, and lose none."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from test_public_surface import COMMENT, GENERATED_HELPERS, declarations

from support.programs import ROOT
from weft.python.classes import EXPORTS

HERE = Path(__file__).parent
PACKAGE = ROOT / "runtime/python/package"
# The classes that a user meets, by the files of the package that define them and their bases.
CLASSES = {
    "World": {"_weft/worlds.py": "Worlds", "_weft/entities.py": "Entities", "_weft/world.py": "World"},
    "Group": {"_weft/worlds.py": "Worlds", "_weft/group.py": "Group"},
    "gym.VectorEnv": {"gym.py": "VectorEnv"},
    "gym.Env": {"gym.py": "Env"},
}


def lines_of(name: str) -> set[str]:
    return set((HERE / name).read_text(encoding="utf-8").splitlines())


def signatures(file: str, name: str) -> Iterator[str]:
    found = next(node for node in ast.parse((PACKAGE / file).read_bytes()).body if getattr(node, "name", "") == name)
    methods = {node.name: node for node in found.body if isinstance(node, ast.FunctionDef)}  # the last of any overloads
    for method in methods.values():
        if method.name == "__init__" or not method.name.startswith("_"):
            for node in ast.walk(method.args):
                node.annotation = None
            yield f"{method.name}({re.sub('^self(, )?', '', ast.unparse(method.args))})"


def python_api() -> set[str]:
    return set(EXPORTS) | {
        f"{public}.{signature}"
        for public, parts in CLASSES.items()
        for file, name in parts.items()
        for signature in signatures(file, name)
    }


def protocol() -> set[str]:
    text = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "runtime/inspector").glob("*.[ch]"))
    text = text.replace("FILTER_PARAMS", re.search(r'#define FILTER_PARAMS (".*")', text)[1])
    methods = re.findall(r'\{"([\w.]+)", answer_\w+, METHOD_\w+, (.*)\},', text)
    return {" ".join([name, *re.findall(r"[\w?]+", params)]) for name, params in methods}


def test_python_package_has_the_listed_signatures():
    assert python_api() == lines_of("python_api.txt")


def test_inspector_has_the_listed_methods_and_params():
    assert protocol() == lines_of("protocol.txt")


def test_the_program_uses_every_kind_of_generated_name_of_the_later_schemas(project):
    words = set(re.findall(r"\w+", COMMENT.sub("", "".join(map(Path.read_text, HERE.rglob("*.[ch]"))))))
    offered, used = set(), set()
    for schema in [HERE / "schema", *HERE.glob("*/schema.yaml")]:
        out = project.root / f"gen_{schema.parent.name}"
        project.call_weft("generate", schema, "--out", out, "--stubs", out.with_suffix(".stubs"))
        for header in out.glob("*/**/*.h"):
            module, folder = header.relative_to(out).parts[0], header.parent.name
            if folder in ("systems", "params") or header.stem == "constants" or module.startswith("weft_"):
                continue
            kind = folder if folder != module else re.search(r"/\* The (\w+)", header.read_text(encoding="utf-8"))[1]
            for name in (name for one in declarations(header) for name in one.names):
                suffix = name.removeprefix(f"{module}_{header.stem}_")
                if suffix != name and suffix not in GENERATED_HELPERS:
                    offered.add((kind, suffix))
                    used |= {(kind, suffix)} if name in words else set()
    assert {("indexes", "nearest"), ("state", "queue_enter")} <= offered
    assert sorted(offered - used) == []
