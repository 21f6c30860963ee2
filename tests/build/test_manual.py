"""Follows the README and the tutorial from top to bottom. CONTRIBUTING.md lists the marks that say how."""

import re
import textwrap
from pathlib import Path

import pytest

from support.programs import ROOT

STEP = re.compile(
    r"(?:^<!-- (?P<verb>\w+)(?:: (?P<argument>.*?))? -->\n)?(?:^```(?P<language>\w*)\n(?P<block>(?s:.*?))^```$)?",
    re.MULTILINE,
)


def words(text):
    return " ".join(text.split())


def follow(page, shell):
    """Does what each mark says, and returns how many outputs were compared."""
    printed, compared = "", 0
    for step in STEP.finditer(page):
        argument, block = step["argument"], step["block"]
        match step["verb"]:
            case None:
                assert step["language"] not in ("c", "yaml"), f"this code has no mark:\n{block}"
            case "file":
                shell.write(argument, block)
            case "append":
                shell.write(argument, shell.read(argument) + block)
            case "run":
                where = shell.programs / "where"
                printed = shell("sh", "-ec", f'exec 2>&1\n{argument or block}\npwd >"$0"', where).stdout
                shell.root = Path(where.read_text().rstrip("\n"))
            case "output":
                assert textwrap.dedent(block) in printed
                compared += 1
            case "excerpt":
                assert words(block) in words((ROOT / argument).read_text(encoding="utf-8"))
            case verb:
                pytest.fail(f"'{verb}' is not a mark")
    return compared


@pytest.mark.parametrize("name", ["README.md", "docs/tutorial.md"])
def test_page_works_as_written(shell, name):
    shell.provide_weft()
    assert follow((ROOT / name).read_text(encoding="utf-8"), shell) > 0


@pytest.mark.parametrize(
    "page",
    [
        "```c\nint x;\n```\n",
        "<!-- run: false -->\n",
        "<!-- run: echo 1 -->\n<!-- output -->\n```\n2\n```\n",
        "<!-- excerpt: LICENSE -->\n```c\nint x;\n```\n",
    ],
)
def test_page_that_is_wrong_is_caught(shell, page):
    shell.provide_weft()
    with pytest.raises(AssertionError):
        follow(page, shell)
