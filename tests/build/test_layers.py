"""Includes in the runtime and imports in the generator run one way, and compiler extensions stay in one header."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from support.programs import ROOT

RUNTIME = ROOT / "runtime"
PACKAGE = ROOT / "codegen/weft"

# A part may use itself and those before it.
RUNTIME_PARTS = [
    *("include", "base", "types", "threads", "storage", "query", "events", "state", "index", "commands", "schedule"),
    *("world", "inspect", "snapshot", "save", "factory", "weft.c", "scene", "group", "record", "inspector", "regions"),
    "python",
]
GENERATOR_PARTS = [
    *("__init__", "resources", "diagnostics", "suggest", "shapes", "language", "json_schema", "model"),
    *(
        "load",
        "parse",
        "check",
        "plan",
        "lower",
        "compat",
        "scenes",
        "render",
        "write",
        "fragments",
        "output",
        "notes",
        "dev",
        "python",
        "cli",
        "__main__",
    ),
]

EXTENSION = re.compile(
    r"\b(__attribute__|__builtin_\w+|__atomic_\w+|__sync_\w+|__declspec|__asm\w*|asm|__typeof\w*|typeof|__auto_type"
    r"|__restrict\w*|__inline\w*|__forceinline|__thread|__int128\w*|__extension__|_Pragma|__GNUC__|__clang__)\b"
    r"|#\s*pragma\b"
)


def includes(source: Path) -> set[Path]:
    found = set()
    for name in re.findall(r'^#\s*include "(.*)"', source.read_text(encoding="utf-8"), re.MULTILINE):
        places = [path.resolve() for path in (source.parent / name, RUNTIME / "include" / name) if path.exists()]
        assert places, f"{source} includes {name}, which is not the runtime's"
        found.add(places[0])
    return found


def c_code(source: Path) -> str:
    return re.sub(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"', "", source.read_text(encoding="utf-8"), flags=re.DOTALL)


def shared_functions(source: Path) -> set[str]:
    """The functions that a C file defines for other files to call."""
    heads = re.findall(r"^(\w[^;{}()=#]*?)\b(\w+)\([^;{}]*\) \{$", c_code(source), re.MULTILINE)
    return {name for before, name in heads if not re.search(r"\b(static|WEFT_INLINE)\b", before)}


def imports(source: Path) -> set[Path]:
    """The generator's files that a file imports from, wherever the statement stands."""
    found = set()
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{source} has a relative import"
            for alias in node.names:
                dotted = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                path = PACKAGE.parent.joinpath(*dotted.split("."))
                files = [file for at in (path, path.parent) for file in (at.with_suffix(".py"), at / "__init__.py")]
                found.update([file for file in files if file.exists()][:1])
    return found


def assert_one_way(uses, parts, part_of):
    assert any(uses.values())
    assert {part_of(source) for source in uses} <= set(parts)
    backwards = [
        f"{source.relative_to(ROOT)} uses {used.relative_to(ROOT)}"
        for source in uses
        for used in uses[source]
        if parts.index(part_of(used)) > parts.index(part_of(source))
    ]
    assert backwards == []
    TopologicalSorter(uses).prepare()  # raises an error that spells out any cycle


def runtime_part(source):
    top, below = source.relative_to(RUNTIME).parts[:2]
    return below if top == "src" else top


def test_runtime_includes_run_one_way():
    assert_one_way({source: includes(source) for source in RUNTIME.rglob("*.[ch]")}, RUNTIME_PARTS, runtime_part)


def test_runtime_calls_run_one_way():
    """Includes alone do not show this, since every file sees the public functions."""
    sources = list(RUNTIME.rglob("*.c"))
    home = {name: source for source in sources for name in shared_functions(source)}
    calls = {
        source: {home[name] for name in re.findall(r"(?<![.>\w])\w+", c_code(source)) if name in home} - {source}
        for source in sources
    }
    assert_one_way(calls, RUNTIME_PARTS, runtime_part)


def test_each_private_function_is_declared_in_the_header_of_its_own_source():
    sources = list((RUNTIME / "src").rglob("*.c"))
    defined = {
        (s.with_suffix(""), name) for s in sources for name in shared_functions(s) if not name.startswith("weft_")
    }
    declared = {
        (header.with_suffix(""), name)
        for header in (RUNTIME / "src").rglob("*.h")
        for name in re.findall(r"^INTERNAL [^;(]*?(\w+)\(", c_code(header), re.MULTILINE)
    }
    assert defined
    assert defined ^ declared == set()


@pytest.mark.parametrize("library", ["scene", "group", "record", "inspector", "regions"])
def test_optional_library_uses_only_the_public_headers(library):
    sources = set((RUNTIME / library).glob("*.[ch]"))
    used = {header for source in sources for header in includes(source)}
    assert {runtime_part(header) for header in used} - {library} == {"include"}
    # A swap of bodies rewrites generated tables, whose layout is the contract.
    sources.discard(RUNTIME / "inspector/code.c")
    assert not any(RUNTIME / "include/weft/contract.h" in includes(source) for source in sources)


def test_generator_imports_run_one_way():
    def part_of(source):
        return source.relative_to(PACKAGE).parts[0].removesuffix(".py")

    assert_one_way({source: imports(source) for source in PACKAGE.rglob("*.py")}, GENERATOR_PARTS, part_of)


def test_compiler_extensions_are_in_one_header():
    patterns = ("runtime/**/*.[ch]", "modules/**/*.[ch]", "generated/**/*.[ch]", "codegen/**/*.j2")
    users = {
        source.relative_to(ROOT).as_posix()
        for pattern in patterns
        for source in ROOT.glob(pattern)
        if EXTENSION.search(re.sub(r"/\*.*?\*/", "", source.read_text(encoding="utf-8"), flags=re.DOTALL))
    }
    assert users == {"runtime/include/weft/compiler.h"}
