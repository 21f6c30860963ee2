"""Words and text that trip C up, each tried on purpose and not left to a random schema."""

import json
import re

import pytest

from support.programs import C_FLAGS, run
from weft.cli import main

TEXTS = ["*/ int x;", "ends with \\", "??/", "{{ x }}", "\"'", "%s", "\u4e2d\u6587"]


@pytest.mark.parametrize("word", ["const", "class", "errno", "linux", "near", "far"])
def test_field_that_c_would_misread_is_refused_with_another_name(project, capsys, word):
    schema = "project: game\ncomponents:\n  Lens:\n    fields:\n      {}: f32\n"
    assert main(["check", str(project.write("schema.yaml", schema.format(word)))]) == 1
    error, note = re.findall(r"(?:error|note): (.*)", capsys.readouterr().err)
    assert f"'{word}'" in error
    suggestion = re.findall(r"'(\w+)'", note)[-1]
    assert main(["check", str(project.write("schema.yaml", schema.format(suggestion)))]) == 0


def documented(doc):
    fields = {f"f{n}": {"type": "string", "default": text, "doc": doc(text)} for n, text in enumerate(TEXTS)}
    systems = {f"s{n}": {"doc": doc(text), "resources": {"read": "Texts"}} for n, text in enumerate(TEXTS)}
    return json.dumps({"project": "game", "resources": {"Texts": {"fields": fields}}, "systems": systems})


def test_awkward_text_reaches_the_program_and_changes_no_declaration(project):
    prints = "".join(f"    puts(game_Texts_default().f{n}.text);\n" for n in range(len(TEXTS)))
    project.write("main.c", f'#include "game.h"\n#include <stdio.h>\nint main(void) {{\n{prints}}}\n')

    def declarations():
        return run("cc", *C_FLAGS, "-Igen", "-E", "-P", "main.c", *stubs(), cwd=project.root).stdout.split()

    def stubs():
        return sorted(project.root.glob("systems/*.c"))

    project.generate(documented(lambda text: text))
    assert project.run().splitlines() == TEXTS
    awkward = declarations()
    project.generate(documented(lambda _: "Plain."))
    assert declarations() == awkward
