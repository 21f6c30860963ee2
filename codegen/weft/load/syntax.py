"""Turns a PyYAML error into a message that says what the writer most likely did, and what to write instead."""

from __future__ import annotations

import re

import yaml

from weft.diagnostics import Diagnostics, Note, Place


def report_syntax_error(error: yaml.MarkedYAMLError, lines: list[str], origin: Place, diagnostics: Diagnostics) -> None:
    """`origin` is where the first of `lines` starts in its file."""

    def locate(mark: yaml.Mark) -> Place:
        return Place(origin.path, origin.line + mark.line, origin.column + mark.column)

    mark, opening, problem = error.problem_mark, error.context_mark, error.problem or ""
    assert mark is not None
    if opening and ("could not find expected ':'" in problem or "end of stream" in problem):
        mark = opening
    place, line = locate(mark), lines[mark.line]
    before, rest = line[: mark.column], line[mark.column :]
    in_brackets = "flow" in (error.context or "")
    word = re.split(r"[\s,\[{]", before)[-1]
    sizes = re.match(r"(\[\w+\])+", rest)

    if line.startswith("```"):
        diagnostics.error(place, "this is a Markdown code fence, not YAML", Note("delete the line"))
    elif re.search(r"(^|\s)(//|/\*)", before + rest[:2]) or _follows_c_comment(lines, mark.line):
        diagnostics.error(place, "this is not valid YAML, where a comment starts with '#'")
    elif in_brackets and word and rest.startswith("?"):
        fix = Note(f"for a component that may be absent write 'optional: [{word}]'; put other text in quotes")
        diagnostics.error(place, "'?' cannot stand inside brackets or braces", fix)
    elif in_brackets and word and sizes:
        fix = Note(f'write "{word}{sizes[0]}" in quotes, or give the field a line of its own')
        diagnostics.error(place, "an array's size cannot stand bare inside braces", fix)
    elif re.search(r"=\s*[\[{][^\]}]*$", before + rest[:1]):
        fix = Note("write the field as '{type: ..., default: ...}'")
        diagnostics.error(place, "YAML cannot read this default after '='", fix)
    elif "could not find expected ':'" in problem:
        diagnostics.error(place, "this key lacks its ':' and the space after it")
    elif "end of stream" in problem:
        diagnostics.error(place, "this quote is never closed")
    elif in_brackets and opening and opening.index != mark.index:
        start = Note("check the commas and the closing bracket of this one", locate(opening))
        diagnostics.error(place, f"a list or map in brackets cannot go on here: {problem}", start)
    elif "mapping values" in problem and ": " in before:
        diagnostics.error(place, "a second ':' on one line", Note("put text in quotes, and a nested map in braces"))
    elif "mapping values" in problem:
        fix = Note("the line above may lack a ':' or the space after it, or this one is indented too far")
        diagnostics.error(place, "a key cannot start here", fix)
    elif "<block end>" in problem and not before.strip():
        diagnostics.error(place, "this line's indentation matches no list or map above it")
    else:
        diagnostics.error(place, f"this is not valid YAML: {problem}", Note("put text with punctuation in quotes"))


def _follows_c_comment(lines: list[str], line: int) -> bool:
    return line > 0 and lines[line - 1].lstrip().startswith(("//", "/*"))
