"""The exact text of each error that planning and naming find. A case is `#####`, a schema, `=====` and the output."""

from pathlib import Path

import pytest

CASES = dict(case.split("\n", 1) for case in Path(__file__).with_name("refusals.txt").read_text().split("##### ")[1:])


def errors(outcome):
    """The output less its warnings, which are about the cases being so small."""
    kept, keeping = [], False
    for line in outcome.err.splitlines():
        keeping = ": error: " in line or (keeping and ": warning: " not in line)
        kept += [line] if keeping else []
    return "\n".join(kept)


@pytest.mark.parametrize("case", CASES)
def test_schema_is_refused_with_its_exact_message(weft, case):
    schema, expected = CASES[case].split("=====\n")
    assert errors(weft.generate(schema, ok=False)) == expected.strip()


def test_params_that_multiply_are_refused_at_once(weft):
    params = "".join(f"  {side}{n + 1}: {{use: [a{n}, b{n}]}}\n" for n in range(25) for side in "ab")
    assert errors(weft.generate("project: game\nparams:\n  a0:\n  b0:\n" + params, ok=False)).startswith(
        "schema.yaml:29:3: error: the context of param 'a13' would have more than 65535 members\n"
        "  a13: {use: [a12, b12]}\n"
        "  ^~~\n"
        "note: a param counts once for each route by which it is used\n"
    )


def test_type_whose_file_name_is_too_long_is_refused(weft):
    kind = "{type: list, of: " * 10 + "{type: " + "S" * 100 + "}" + ", count: 1}" * 10
    schema = f"{{project: game, structs: {{{'S' * 100}: {{fields: {{x: u8}}}}, T: {{fields: {{deep: {kind}}}}}}}}}"
    lines = errors(weft.generate(schema, ok=False)).splitlines()
    assert lines[0].endswith("error: field 'T.deep' needs a file name of more than 200 characters")
    assert lines[-1] == "note: use a shorter name, or a struct in place of deeply nested lists"


def test_two_modules_cannot_share_a_stub(weft, project):
    project.write("lib.yaml", "project: lib\nsystems:\n  tick:")
    assert errors(weft.generate("project: game\nimports: lib.yaml\nsystems:\n  tick:", ok=False)).startswith(
        "schema.yaml:4:3: error: system 'tick' and system 'tick' both need the file 'tick.c'\n"
    )
