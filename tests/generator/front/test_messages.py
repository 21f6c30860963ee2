"""Every message of the front end, with its exact text.

A case in messages/*.txt is `##### name`, the text of game.yaml, any further `=== path` files, and `=== output`.
Running with WEFT_UPDATE_MESSAGES=1 rewrites the outputs, to be reviewed as a diff.
"""

import ast
import inspect
import io
import os
import re
from pathlib import Path

import pytest
from front_support import HERE, ROOT, attempt, write_files

from weft.diagnostics import Diagnostics, Note, Place

pytestmark = pytest.mark.usefixtures("builtin_motion")

CASE = re.compile(r"^##### (\w+)\n(.*?)^=== output\n(.*?)\n?(?=^#####|\Z)", re.M | re.S)
WRITTEN = {
    f"{path.stem}-{name}": (path, name, source, output)
    for path in sorted(HERE.glob("messages/*.txt"))
    for name, source, output in CASE.findall(path.read_text(encoding="utf-8"))
}

LONG_TEXT = f"project: g\nsystems:\n  s:\n    local:\n      a:\n        type: string\n        default: {'x' * 4096}"
CHAIN = "project: g\nconstants:\n  C0: 1\n" + "".join(f"  C{n + 1}: C{n}\n" for n in range(32))
IMPORTS = {f"{n}.yaml": f"project: p{n}\nimports: {n + 1}.yaml" for n in range(34)}

# These cases cannot be kept in a text file. Each has the path to read, the files, and the output.
BUILT = {
    "missing_file": ("game.yaml", {}, "game.yaml: error: cannot read this file: No such file or directory\n"),
    "name_too_long_for_the_system": ("x" * 300, {}, f"{'x' * 300}: error: cannot open this path: File name too long\n"),
    "empty_file": (
        "game.yaml",
        {"game.yaml": ""},
        "game.yaml: error: this file is empty\nnote: a schema starts with 'project: NAME'\n",
    ),
    "huge_file": (
        "game.yaml",
        {"game.yaml": b"#" * (2**24 + 1)},
        "game.yaml: error: this file is larger than 16 MiB\nnote: split it into a folder of files\n",
    ),
    "latin_1_byte": (
        "game.yaml",
        {"game.yaml": b"project: g\r\ndoc: caf\xe9\r\n"},
        "game.yaml:2:9: error: byte 0xE9 is not UTF-8\ndoc: caf\ufffd\n        ^\nnote: save the file as UTF-8\n",
    ),
    "utf_16_without_a_mark": (
        "game.yaml",
        {"game.yaml": "doc:".encode("utf-16-le")},
        "game.yaml:1:2: error: a schema cannot hold the control character U+0000\nd?o?c?:?\n ^\n"
        "note: if this file is UTF-16, save it as UTF-8\n",
    ),
    "long_string_default": (
        "game.yaml",
        {"game.yaml": LONG_TEXT},
        "game.yaml:7:18: error: this text takes 4096 bytes; C promises only 4095\n"
        f"        default: {'x' * 143}...\n{' ' * 17}^{'~' * 142}\n",
    ),
    "long_chain": (
        "game.yaml",
        {"game.yaml": CHAIN},
        "game.yaml:35:8: error: constant 'C32' is part of a chain of more than 32 declarations\n"
        "  C32: C31\n       ^~~\n",
    ),
    "deep_imports": (
        "0.yaml",
        IMPORTS,
        "32.yaml:2:10: error: imports nest more than 32 deep here\nimports: 33.yaml\n         ^~~~~~~\n",
    ),
}


def run_written(source):
    parts = ["game.yaml", *re.split(r"^=== (\S+)\n", source, flags=re.M)]
    write_files(dict(zip(parts[::2], parts[1::2])))
    return attempt(".")


def update(path, name, output):
    cases = [
        f"##### {other}\n{source}=== output\n{(output if other == name else old).rstrip()}\n"
        for other, source, old in CASE.findall(path.read_text(encoding="utf-8"))
    ]
    path.write_text("\n".join(cases), encoding="utf-8")


@pytest.mark.parametrize("case", WRITTEN)
def test_schema_gives_its_exact_messages(case):
    path, name, source, expected = WRITTEN[case]
    schema, diagnostics = run_written(source)
    if os.environ.get("WEFT_UPDATE_MESSAGES"):
        update(path, name, diagnostics.format())
    assert diagnostics.format().rstrip() == expected.rstrip()
    assert (schema is not None) == (path.stem == "warnings")


@pytest.mark.parametrize("case", BUILT)
def test_unusual_file_gives_its_exact_message(case):
    root, files, expected = BUILT[case]
    write_files(files)
    schema, diagnostics = attempt(root)
    assert (schema, diagnostics.format()) == (None, expected)


def message_sites():
    """The file and line of each call in the front end that makes an error, a warning or a note."""
    package = ROOT / "codegen" / "weft"
    for path in [*package.glob("load/*.py"), *package.glob("check/*.py"), package / "parse.py", package / "suggest.py"]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in ("error", "warning", "Note"):
                yield path.name, node.lineno


def test_every_message_has_a_case(tmp_path, monkeypatch):
    reached = set()

    def spy(original):
        def call(*arguments):
            caller = inspect.currentframe().f_back
            reached.add((Path(caller.f_code.co_filename).name, caller.f_lineno))
            return original(*arguments)

        return call

    for owner, method in ((Diagnostics, "error"), (Diagnostics, "warning"), (Note, "__init__")):
        monkeypatch.setattr(owner, method, spy(getattr(owner, method)))
    for root, files, _ in BUILT.values():
        write_files(files)
        attempt(root)
    for case, (_, _, source, _) in WRITTEN.items():
        (tmp_path / case).mkdir()
        monkeypatch.chdir(tmp_path / case)
        run_written(source)
    assert reached == set(message_sites())


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def printed(stream_type, encoding="utf-8"):
    diagnostics = Diagnostics()
    diagnostics.error(Place("a.yaml", 1, 1), "caf\u00e9 \x1b[2J")
    stream = stream_type(io.BytesIO(), encoding=encoding)
    diagnostics.print(stream)
    stream.seek(0)
    return stream.read()


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    plain = "a.yaml:1:1: error: caf\u00e9 ?[2J\n"
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert printed(Terminal) == "\x1b[1ma.yaml:1:1:\x1b[0m \x1b[1;31merror:\x1b[0m caf\u00e9 ?[2J\n"
    assert printed(io.TextIOWrapper) == plain
    monkeypatch.setenv("NO_COLOR", "1")
    assert printed(Terminal) == plain


def test_ascii_locale_gets_escapes():
    assert printed(io.TextIOWrapper, "ascii") == "a.yaml:1:1: error: caf\\xe9 ?[2J\n"
