"""The page on connecting libraries shows only code that an example really has."""

from test_manual import follow

from support.programs import ROOT


def test_every_block_is_an_excerpt_of_the_example(shell):
    page = (ROOT / "docs/integration.md").read_text(encoding="utf-8")
    follow(page, shell)
    assert page.count("<!-- excerpt: ") == page.count("```") // 2
