"""Whatever docs/guarantees.md gives as the test of a claim exists."""

import re

from support.programs import ROOT

DEFINITIONS = {
    "tests/**/*.c": r"^\w*TEST\w*\((\w+)",
    "tests/**/*.py": r"^def (test_\w+)",
    "tests/generator/**/*.txt": r"^##### (\w+)",
}


def known_names():
    names = {
        name
        for files, pattern in DEFINITIONS.items()
        for path in ROOT.glob(files)
        for name in re.findall(pattern, path.read_text(encoding="utf-8"), re.M)
    }
    rules = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("mk/*.mk"))
    return names | {f"make {target}" for target in re.findall(r"^([a-z-]+):.*## ", rules, re.M)}


def faults(page):
    """The names in the last column of each table that are no test, target or path, and the rows that name nothing."""
    known = known_names()
    found = []
    for row in re.findall(r"^\| (.*) \|\n(?!\|-)", page, re.M):
        names = re.findall(r"`([^`]+)`", row.rpartition(" | ")[2])
        found += [name for name in names if name not in known and not (ROOT / name).exists()] if names else [row]
    return found


def test_every_claim_names_tests_that_exist():
    assert faults((ROOT / "docs/guarantees.md").read_text(encoding="utf-8")) == []


def test_missing_test_file_or_target_and_an_untested_claim_are_caught():
    page = (
        "| Claim | Tested by |\n|---|---|\n"
        "| One | `commands_apply_one_by_one`, `commands_apply_twice` |\n"
        "| Two | `tests/limits`, `tests/nowhere`, `make check`, `make believe` |\n"
        "| `Three` | By eye |\n"
    )
    assert faults(page) == ["commands_apply_twice", "tests/nowhere", "make believe", "`Three` | By eye"]
