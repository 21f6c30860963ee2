"""`make check` gives the starter's result first, hides no failure behind another, and runs its jobs side by side."""

import pytest

from support.builds import checkout_without_runtime

# Prints its name, and fails if a file of that name is in the checkout.
PROGRAM = """
    #include <stdio.h>

    int main(void) {
        puts("NAME ran");
        return fopen("NAME.fails", "r") != NULL;
    }
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    shell = checkout_without_runtime(tmp_path_factory.mktemp("check"))
    shell.write("examples/starter/schema.yaml", "project: game")
    shell.write("examples/starter/test_starter.c", PROGRAM.replace("NAME", "starter"))
    for name in ("first", "second"):
        shell.write(f"tests/runtime/test_{name}.c", PROGRAM.replace("NAME", name))
    shell.write("mk/probe.mk", "check-c: probe\nprobe:\n\t@echo 'flags: $(MFLAGS)'\n\t@test ! -e probe.fails\n")
    return shell


@pytest.fixture
def check(built):
    def run(*options, failing=()):
        for path in built.root.glob("*.fails"):
            path.unlink()
        for name in failing:
            built.write(f"{name}.fails", "")
        return built("make", "check", *options, ok=False)

    return run


@pytest.mark.parametrize(
    ("failing", "starter", "weft"),
    [
        ((), "passed", "passed"),
        (("starter",), "FAILED", "passed"),
        (("first",), "passed", "FAILED"),
        (("probe",), "passed", "FAILED"),
        (("starter", "first"), "FAILED", "FAILED"),
    ],
)
def test_every_test_runs_and_each_part_has_its_own_result(check, failing, starter, weft):
    result = check(failing=failing)
    before, _, after = result.stdout.partition(f"=== The starter {starter}.")
    assert [line for line in before.splitlines() if line.endswith(" ran")] == ["starter ran"]
    assert sorted(line for line in after.splitlines() if line.endswith(" ran")) == ["first ran", "second ran"]
    assert after.endswith(f"=== The starter {starter}. Weft's own tests {weft}.\n")
    assert ("failed: make check/tests/runtime/test_first\n" in after) == ("first" in failing)
    assert (result.returncode != 0) == bool(failing)


@pytest.mark.parametrize(("options", "jobs"), [(["JOBS=7"], "-j7"), (["JOBS=7", "-j3"], "-j3")])
def test_users_own_number_of_jobs_wins(check, options, jobs):
    (flags,) = (line.split() for line in check(*options).stdout.splitlines() if line.startswith("flags:"))
    # Make before 4.2 passes on only that there is a job server.
    assert jobs in flags or "-j" in flags
