"""All that is public has a comment, is in the manual, and is used by the frozen program in this folder.

Uses are found in the text, so a struct member counts as used when any member of its name is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from support.programs import ROOT
from weft import language
from weft.shapes import Choice, Keys, ListOf, Table

HERE = Path(__file__).parent
RUNTIME_HEADERS = [
    path for path in sorted((ROOT / "runtime/include/weft").glob("*.h")) if path.stem not in ("contract", "compiler")
]
MODULE_HEADERS = sorted((ROOT / "modules").glob("*/systems/*.h"))

COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# A comment, a directive, or a declaration up to its ';' or to the brace in the first column that closes it.
TOP_LEVEL = re.compile(
    r"^(?:/\*.*?\*/|#(?:\\\n|[^\n])*|WEFT_(?:BEGIN|END)_C|\w[^;{]*(?:;|\{[^\n]*\}[^\n]*;|\{.*?^\}[^\n]*))",
    re.DOTALL | re.MULTILINE,
)
OPAQUE = {"weft_seq_pair", "weft_saved"}
# The generated names that docs/generated.md leaves out.
GENERATED_HELPERS = {"initial", "at", "gather", "scatter", "fields_at", "const_fields_at", "fill", "next_item", "relay"}


@dataclass(frozen=True)
class Declaration:
    names: list[str]
    comment: str
    is_function: bool = False
    members: tuple[str, ...] = ()


def members_of(body: str) -> Iterator[str]:
    """Leaves out those marked private, and pointers to the runtime's own structs."""
    for line in body.splitlines():
        code = COMMENT.sub("", line).strip()
        if (
            code.endswith(";")
            and "/* private" not in line
            and not re.search(r"\*(port|memory|workers|directory);", code)
        ):
            yield from re.findall(r"\(\*(\w+)\)", code)[:1] or re.findall(r"(\w+)(?:\[\w*\])?[,;]", code)


def parse(text: str, comment: str) -> Declaration:
    code = COMMENT.sub("", text)
    if text.startswith("#define"):
        return Declaration(
            re.findall(r"#define (\w+)", code), comment, is_function=bool(re.match(r"#define \w+\(", code))
        )
    if text.startswith("extern"):
        return Declaration(re.findall(r"(\w+)[,;]", code), comment)
    if text.startswith("typedef enum"):
        return Declaration(re.findall(r"\bWEFT_\w+|\w+(?=;)", code), comment)
    if text.startswith("typedef"):
        names = re.findall(r"\} (\w+);$", code) or re.findall(r"\(\*(\w+)\)", code) or re.findall(r"(\w+);", code)
        hidden = "members are private" in comment or names[0] in OPAQUE
        return Declaration(
            names, comment, members=() if hidden else tuple(members_of(text.partition("{")[2].rpartition("}")[0]))
        )
    return Declaration(re.findall(r"(\w+)\(", code)[:1], comment, is_function=True)


def declarations(header: Path) -> Iterator[Declaration]:
    """The public ones, each with the comment that ends on the line before it."""
    text = header.read_text(encoding="utf-8")
    comment, comment_end = "", -1
    for match in TOP_LEVEL.finditer(text):
        if match[0].startswith("/*"):
            comment, comment_end = match[0], match.end()
        elif not re.match(r"#(?!define \w+[ (])|WEFT_(BEGIN|END)_C", match[0]):
            own = comment if match.start() == comment_end + 1 else ""
            if not own.startswith("/* Private:"):
                yield parse(match[0], own)


def public(headers: list[Path]) -> list[Declaration]:
    found = [declaration for header in headers for declaration in declarations(header)]
    assert len(found) >= len(headers) > 0
    assert all(declaration.names for declaration in found)
    return found


@pytest.fixture(scope="module")
def program() -> str:
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted(HERE.rglob("*.[ch]")))
    return re.sub(r'"(?:\\.|[^"\\\n])*"', '""', COMMENT.sub("", text))


def test_the_parser_finds_every_name_in_the_headers():
    for header in RUNTIME_HEADERS + MODULE_HEADERS:
        text = header.read_text(encoding="utf-8")
        functions = set(re.findall(r"^\w[^(\n]*?\b(weft_\w+)\(", text, re.MULTILINE))
        missed = functions - {name for declaration in declarations(header) for name in declaration.names}
        assert len(missed) <= text.count("/* Private:"), f"{header.name}: {missed}"


def test_every_public_name_has_a_comment():
    assert [one.names[0] for one in public(RUNTIME_HEADERS + MODULE_HEADERS) if not one.comment] == []


def test_the_manual_lists_every_function_and_no_other():
    listed = set(re.findall(r"`((?:weft|WEFT)_\w+)", (ROOT / "docs/api.md").read_text(encoding="utf-8")))
    found = public(RUNTIME_HEADERS)
    assert [one.names[0] for one in found if one.is_function and one.names[0] not in listed] == []
    known = {name for one in found for name in one.names} | {"weft_cursor", "WEFT_PLAIN_C"}
    assert listed - known == set()


def test_the_program_uses_every_public_name_and_member(program):
    words = set(re.findall(r"\w+", program))
    members = set(re.findall(r"(?:\.|->)(\w+)", program))
    found = public(RUNTIME_HEADERS + MODULE_HEADERS)
    unused = [name for one in found for name in one.names if name not in words]
    unused += [f"{one.names[0]}.{member}" for one in found for member in one.members if member not in members]
    assert unused == []


def test_the_program_uses_every_kind_of_generated_name(project, program):
    project.weft("generate", HERE / "schema", "--out", "gen", "--stubs", "systems")
    words = set(re.findall(r"\w+", program))
    offered, used = set(), set()
    for header in (project.root / "gen/game").rglob("*.h"):
        if header.parent.name in ("systems", "params") or header.stem == "constants":
            continue
        text = header.read_text(encoding="utf-8")
        kind = header.parent.name if header.parent.name != "game" else re.search(r"/\* The (\w+)", text)[1]
        for name in (name for one in declarations(header) for name in one.names):
            suffix = name.removeprefix(f"game_{header.stem}_")
            if suffix != name and suffix not in GENERATED_HELPERS:
                offered.add((kind, suffix))
                used |= {(kind, suffix)} if name in words else set()
    assert ("component", "queue_add") in offered
    assert sorted(offered - used) == []


def spellings(shape, seen: set) -> Iterator[str]:
    """Every key that the language offers under a shape, and every word that may be chosen."""
    if isinstance(shape, Keys) and shape not in seen:
        seen.add(shape)
        for name, key in shape.keys.items():
            yield f"{shape.noun}: {name}"
            yield from spellings(key.shape, seen)
    elif isinstance(shape, Choice):
        yield from (f"{option} of {shape.options}" for option in shape.options)
    elif isinstance(shape, Table | ListOf):
        yield from spellings(shape.of, seen)
        yield from spellings(getattr(shape, "key", None), seen)


def written(shape, node) -> Iterator[str]:
    """Those of them that a piece of YAML has."""
    if isinstance(shape, Keys) and isinstance(node, dict):
        for name, value in node.items():
            yield f"{shape.noun}: {name}"
            yield from written(shape.keys[name].shape, value)
    elif isinstance(shape, Choice):
        yield f"{node} of {shape.options}"
    elif isinstance(shape, ListOf):
        for item in node if isinstance(node, list) else [node]:
            yield from written(shape.of, item)
    elif isinstance(shape, Table) and isinstance(node, dict):
        for name, value in node.items():
            yield from written(shape.key, name)
            yield from written(shape.of, value)


def test_the_schema_has_every_key_and_choice():
    documents = [yaml.load(path.read_bytes(), yaml.BaseLoader) for path in HERE.glob("*/*.yaml")]
    used = {spelling for document in documents for spelling in written(language.SCHEMA, document)}
    offered = set(spellings(language.SCHEMA, set()))
    assert "component: toggle" in offered
    assert sorted(offered - used) == []


def test_the_schema_brings_in_every_built_in_module():
    listed = set(re.findall(r"^weft_(\w+)\.", (HERE / "built_in_modules.txt").read_text(), re.MULTILINE))
    assert listed == {path.parent.name for path in (ROOT / "modules").glob("*/schema.yaml")}
