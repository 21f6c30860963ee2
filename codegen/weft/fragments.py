"""Spells paths for Make and CMake, in the source lists and the depfile. A path that they would misread is escaped, or
reached by another route, or reported."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from weft.diagnostics import Diagnostics, Note, Place
from weft.lower.views import Stub
from weft.render import BANNER
from weft.write import MANIFEST

_HEADING = f"# {BANNER}\n# WEFT_STUBS is relative to the folder of stubs, and the others to this folder.\n"
_CXX_HEADING = "# WEFT_CXX_STUBS is relative to the folder of stubs too.\n"

# A word that survives Make's functions and the shell as it is.
_PLAIN = re.compile(r"[\w./+,-]+")
# Make and CMake both read the depfile, and no spelling of these suits both.
_BAD_IN_INPUT = re.compile(r"[;\\\x00-\x1f]")
# A body's path also passes through an #include, and through the compiler's depfile, which escapes less than ours.
_BAD_IN_BODY = re.compile(r'[;\\\x00-\x1f":=|]|\?\?')

_FLAGS_FOR_FIRST_MAKEFILE = """
# The Makefile that `weft init` wrote in release 1.0.0, known by this variable, lacks some of the float flags.
ifeq ($(origin IS_I386),file)
ALL_CFLAGS += $(strip $(shell $(CC) -E -P generated/weft/float_flags.h))
endif
"""


def _relative(path: Path, start: Path) -> str:
    return Path(os.path.relpath(path, start.resolve())).as_posix()


def files(others: Collection[str], bodies: Iterable[Stub], out: Path, stubs: Path) -> dict[str, bytes]:
    """Returns the two source lists for an output folder that has those other files, and any wrappers that they name.

    A list in Make cannot hold a path with a space or the like, and under CMake's Ninja such a source may lose track of
    its headers. So both compile a wrapper in its place: a file with a plain name that only includes the body.
    """
    wrappers, direct = {}, []
    for body in bodies:
        if _PLAIN.fullmatch(path := _relative(body.path, stubs)):
            direct.append(path)
        else:
            name = f"wrappers/{body.module.name}/{body.path.name}"
            wrappers[name] = f'/* {BANNER} */\n#include "{_relative(body.path, (out / name).parent)}"\n'
    sources = [*sorted(name for name in others if "/" not in name), *wrappers]
    lists = {
        "WEFT_SOURCES": [name for name in sources if name.endswith(".c")],
        "WEFT_STUBS": [path for path in direct if path.endswith(".c")],
        "WEFT_OUTPUTS": sorted((*others, *wrappers, "sources.mk", "sources.cmake", MANIFEST)),
    }
    # These have lists of their own, since a build that knows only C would take them for objects.
    for name, items in (("WEFT_CXX_SOURCES", sources), ("WEFT_CXX_STUBS", direct)):
        if in_cxx := [item for item in items if item.endswith(".cpp")]:
            lists[name] = in_cxx
    heading = _HEADING + _CXX_HEADING * ("WEFT_CXX_STUBS" in lists)
    for_make, for_cmake = heading, heading
    for name, items in lists.items():
        for_make += f"\n{name} :=" + "".join(f" \\\n    {item}" for item in items) + "\n"
        for_cmake += f"\nset({name}" + "".join(f'\n    "{item}"' for item in items) + "\n)\n"
    if "weft/float_flags.h" in others:
        for_make += _FLAGS_FOR_FIRST_MAKEFILE
    texts = {**wrappers, "sources.mk": for_make, "sources.cmake": for_cmake}
    return {name: os.fsencode(text) for name, text in texts.items()}


def check_bodies(bodies: Iterable[Stub], stubs: Path, is_for_a_build: bool, diagnostics: Diagnostics) -> None:
    """Someone who calls the compiler by hand may not need the lists, and so gets only a warning."""
    report = diagnostics.error if is_for_a_build else diagnostics.warning
    for body in bodies:
        folder = _relative(body.path.parent, stubs)
        if fault := _fault(folder, _BAD_IN_BODY):
            text = f"the bodies of '{body.module.name}' are in '{folder}', and Make or CMake would misread its {fault}"
            report(body.module.place, text, Note("rename the folder, or name another with the import's 'stubs'"))


def depfile(target: Path, inputs: Iterable[Path], diagnostics: Diagnostics) -> bytes:
    """Every input has an empty rule too, so that deleting one regenerates instead of stopping the build."""
    paths = {path: _in_depfile(path) for path in (target, *inputs)}
    # A bad folder is named once, and not again for each file in it.
    for path, spelling in paths.items():
        if _fault(spelling, _BAD_IN_INPUT) or spelling.endswith(")"):
            first = next((one for one in reversed(path.parents) if _fault(one.as_posix(), _BAD_IN_INPUT)), path)
            fault = _fault(first.as_posix(), _BAD_IN_INPUT) or "final ')'"
            text = f"a depfile cannot name this path, since Make or CMake would misread its {fault}"
            diagnostics.error(Place(str(first)), text, Note("rename it"))
    diagnostics.stop_on_errors()

    first_word, *words = paths.values()
    rule = " \\\n    ".join((f"{_escaped(first_word, '%')}:", *(_escaped(word, "|") for word in words)))
    return os.fsencode(f"{rule}\n\n" + "".join(f"{_escaped(word, '%')}:\n" for word in words))


def _in_depfile(path: Path) -> str:
    """Make takes `name(member)` for a member of an archive."""
    return path.as_posix() + ("/." if path.name.endswith(")") and path.is_dir() else "")


def _fault(path: str, bad: re.Pattern[str]) -> str:
    if found := bad.search(path):
        return repr(found[0])
    # CMake does not split a list inside square brackets.
    return "unpaired bracket" if path.count("[") != path.count("]") else ""


def _escaped(path: str, special_here: str) -> str:
    """`%` is special only in a target, and `|` only in a prerequisite. No backslash hides `=`, but a function does."""
    return re.sub(f"([ #:{special_here}])", r"\\\1", path).replace("$", "$$").replace("=", "$(strip =)")
