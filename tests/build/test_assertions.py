"""The runtime's assertions are on in Weft's tests, and leave no trace in what users build."""

import pytest

from support.builds import checkout_without_runtime
from support.programs import C_FLAGS

MESSAGE = "a bug in Weft: argc == 12345"
BROKEN_INVARIANT = "int weft_probe(int argc) { ASSERT(argc == 12345); return 0; }\n"
MAIN = "int weft_probe(int argc);\nint main(int argc, char **argv) { (void)argv; return weft_probe(argc); }\n"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A checkout whose runtime has a false assertion, with an example, a fuzz target and tests that all reach it."""
    shell = checkout_without_runtime(tmp_path_factory.mktemp("assertions"))
    shell.write("runtime/src/weft.c", f'#include "base/internal.h"\n{BROKEN_INVARIANT}')
    shell.write("tests/runtime/test_probe.c", MAIN)
    shell.write("tests/fuzz/replay.c", "int unused;\n")
    shell.write("tests/fuzz/probe/main.c", MAIN)
    shell.write("tests/suites/probe/test_probe.c", MAIN)
    shell.write("examples/probe_game/main.c", MAIN)
    shell.write("examples/probe_game/expected.txt", "")
    for folder in ("tests/fuzz/probe", "tests/suites/probe", "examples/probe_game"):
        shell.write(f"{folder}/schema.yaml", "project: game")
    return shell


@pytest.mark.parametrize(
    "goal", ["check/tests/runtime/test_probe", "check/tests/suites/probe", "check/examples/probe_game", "replay/probe"]
)
def test_assertion_fires_in_a_test(checkout, goal):
    result = checkout("make", goal, ok=False)
    assert result.returncode != 0
    assert MESSAGE in result.stdout + result.stderr


def test_assertion_fires_in_a_python_test(checkout):
    checkout("cc", *C_FLAGS, "runtime/src/weft.c", "examples/probe_game/main.c", "-pthread", "-lm", "-o", "probe")
    assert MESSAGE in checkout("./probe", ok=False).stderr


def test_assertion_leaves_no_trace_in_a_users_build(checkout):
    checkout("make", "run", "NAME=probe_game")
    checkout("make", "install", "PREFIX=installed")
    library = (checkout.root / "installed/lib/libweft.a").read_bytes()
    assert b"weft_probe" in library
    assert b"a bug in Weft" not in library
    assert b"argc == 12345" not in library
