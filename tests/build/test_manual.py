"""Checks the manual: its examples work as written, each page opens with one, and its links lead somewhere.

A comment on the line before a block says what to do with it. CONTRIBUTING.md lists these marks.
"""

import re
import textwrap
from pathlib import Path

import pytest

from support.programs import C_FLAGS, ROOT, runtime_object

STEP = re.compile(
    r"(?:^<!-- (?P<verb>\w+)(?:: (?P<argument>.*?))? -->\n)?(?:^```(?P<language>\w*)\n(?P<block>(?s:.*?))^```$)?",
    re.MULTILINE,
)
FENCED = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include .*\n", re.MULTILINE)
MAIN = """\
#include "game.h"
#include <stdio.h>
{includes}
{functions}
int main(void) {{
weft_world *world = game_world_create(NULL);
{statements}
weft_world_destroy(world);
}}
"""


def pages(*patterns):
    return sorted(path.relative_to(ROOT).as_posix() for pattern in patterns for path in ROOT.glob(pattern))


MANUAL = pages("README.md", "docs/**/*.md", "examples/**/README.md")
WALKTHROUGHS = ("README.md", "docs/tutorial.md")


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def words(text):
    return " ".join(text.split())


class Example:
    """The program that a page's blocks add up to, for a page that gives no commands to build it."""

    def __init__(self, shell):
        self.shell = shell
        self.schemas = 0
        self.functions = ""
        self.statements = ""
        self.unchecked = False

    def add_schema(self, text):
        self.schemas += 1
        self.shell.write(f"schema/{self.schemas:02}.yaml", text)

    def sources(self):
        """The page's own files, each by itself, and one file that includes the generated ones, which is far quicker."""
        sources = self.shell.sources()
        generated = [path for path in sources if path.parent.name == "gen"]
        unit = self.shell.write("unity/generated.c", "".join(f'#include "{path}"\n' for path in generated))
        return [unit, *(path for path in sources if path not in generated)]

    def run(self):
        """Generates, builds and runs the program, and returns what it printed. It must print no error."""
        shell = self.shell
        self.unchecked = False
        shell.write("schema/project.yaml", "project: game\n")
        shell.call_weft("generate", "schema", "--out", "gen", "--stubs", "systems")
        code = self.functions + self.statements
        if not (shell.root / "main.c").exists():
            functions, statements = INCLUDE.sub("", self.functions), INCLUDE.sub("", self.statements)
            includes = "".join(INCLUDE.findall(code))
            shell.write("example.c", MAIN.format(includes=includes, functions=functions, statements=statements))
        scenes = [ROOT / "runtime/scene/weft_scene.c", "-ljansson"] if "weft/scene.h" in code else []
        others = [ROOT / f"runtime/{name}/weft_{name}.c" for name in ("group", "record") if f"weft/{name}.h" in code]
        others += [ROOT / f"runtime/{name}/weft_{name}.c" for name in ("group", "regions") if "weft/regions.h" in code]
        flags = [*C_FLAGS, "-Wno-unused-variable", "-Wno-unused-function", "-Igen", "-I."]
        shell("cc", *flags, *self.sources(), runtime_object(), *others, *scenes, "-pthread", "-lm", "-o", "example")
        result = shell("./example")
        assert result.stderr == ""
        return result.stdout


def follow(page, shell, strict=True):
    """Does what each mark says, and returns how many outputs were compared.

    With `strict`, every block of C or YAML must have a mark.
    """
    printed, compared = "", 0
    example = Example(shell)
    for step in STEP.finditer(page):
        argument, block = step["argument"], step["block"]
        match step["verb"]:
            case None:
                assert not (strict and step["language"] in ("c", "yaml")), f"this code has no mark:\n{block}"
            case "file":
                shell.write(argument, block)
            case "append":
                shell.write(argument, shell.read(argument) + block)
            case "schema":
                example.add_schema(block)
            case "functions":
                example.functions += block
            case "main":
                example.statements += block
            case "run":
                where = shell.programs / "where"
                printed = shell("sh", "-ec", f'exec 2>&1\n{argument or block}\npwd >"$0"', where).stdout
                shell.root = Path(where.read_text().rstrip("\n"))
                example.unchecked = False
            case "output":
                if example.unchecked:
                    printed = example.run()
                assert textwrap.dedent(block) in printed
                compared += 1
            case "excerpt":
                assert words(block) in words(read(argument))
            case verb:
                pytest.fail(f"'{verb}' is not a mark")
        if step["verb"] in ("file", "append", "schema", "functions", "main"):
            example.unchecked = True
    if example.unchecked:
        example.run()
    return compared


# tests/python follows the page that needs NumPy.
@pytest.mark.parametrize("name", [name for name in MANUAL if name != "docs/python.md"])
def test_page_works_as_written(shell, name):
    shell.provide_weft()
    shell.skip_optimiser()
    compared = follow(read(name), shell, strict=name in WALKTHROUGHS)
    assert compared > 0 or name not in WALKTHROUGHS


@pytest.mark.parametrize(
    "page",
    [
        "```c\nint x;\n```\n",
        "<!-- run: false -->\n",
        "<!-- run: echo 1 -->\n<!-- output -->\n```\n2\n```\n",
        "<!-- excerpt: LICENSE -->\n```c\nint x;\n```\n",
        "<!-- schema -->\n```yaml\nsystems: {move: {each: {read: Nothing}}}\n```\n",
        "<!-- functions -->\n```c\nint f(void) { return weft_nothing(); }\n```\n",
        '<!-- main -->\n```c\nputs("1");\n```\n<!-- output -->\n```\n2\n```\n',
        '<!-- main -->\n```c\nfputs("failed", stderr);\n```\n',
    ],
)
def test_page_that_is_wrong_is_caught(shell, page):
    shell.provide_weft()
    with pytest.raises(AssertionError):
        follow(page, shell)


def opens_with_an_example(page):
    """Whether a block of code comes before the page's first table and first section."""
    opening = re.split(r"^(?:## |\|)", page, maxsplit=1, flags=re.MULTILINE)[0]
    return "\n```" in opening


def test_every_page_opens_with_an_example():
    assert [name for name in MANUAL if not opens_with_an_example(read(name))] == []


def test_page_whose_example_comes_late_is_caught():
    example = "```c\nint x;\n```\n"
    assert opens_with_an_example(f"# Page\n\nText.\n\n{example}\n## Rules\n")
    assert not opens_with_an_example(f"# Page\n\n## Rules\n\n{example}")
    assert not opens_with_an_example(f"# Page\n\n| Rule |\n|---|\n\n{example}")


def anchors(path):
    """The anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(path):
    """Each link of a page into the checkout, as its text, the file that it names, and its anchor."""
    prose = re.sub(r"`[^`]*`", "", FENCED.sub("", path.read_text(encoding="utf-8")))
    for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        yield link, target.resolve(), anchor


def broken_links(path):
    return [
        link
        for link, target, anchor in links(path)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


def test_every_link_leads_somewhere():
    names = [*MANUAL, "ARCHITECTURE.md", "CONTRIBUTING.md", *pages("tests/**/README.md")]
    assert [(name, link) for name in names for link in broken_links(ROOT / name)] == []


def test_missing_file_and_missing_anchor_are_caught(project):
    project.write("other.md", "# Other\n\n## The `ctx`, in short\n\n```sh\n# comment\n```\n")
    page = project.write(
        "page.md",
        "# Page\n[a](other.md#the-ctx-in-short) [b](#page) [c](https://example.com) [d](gone.md) [e](#gone) "
        "[f](other.md#comment)\n",
    )
    assert broken_links(page) == ["gone.md", "#gone", "other.md#comment"]


def test_every_page_can_be_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += {target for _, target, _ in links(page) if target.suffix == ".md" and target not in reached}
    assert [name for name in MANUAL if ROOT / name not in reached] == []
