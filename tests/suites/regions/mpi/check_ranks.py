"""Regions on several ranks of each MPI. `make check-mpi` builds the programs, and runs this file by its name.

Starting ranks costs more than most scenarios do, so one start often runs several.
"""

import os
import subprocess
from functools import cache
from pathlib import Path

import pytest

from support.programs import ROOT

OUT = ROOT / os.environ["WEFT_OUT"]
BOTH = pytest.mark.parametrize("mpi", ["openmpi", "mpich"])


def scenarios(mpi):
    return OUT / f"tests/suites/regions-table/regions-{mpi}"


def example(mpi):
    return OUT / f"examples/regions/regions-{mpi}"


def launch(mpi, ranks, *words, ok=True):
    command = [ROOT / "tools/mpirun", mpi, ranks, *words]
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=600, check=False)
    assert (result.returncode == 0) == ok, result.stdout + result.stderr
    return result


def run(mpi, ranks, names, folder="unused", ok=True):
    return launch(mpi, ranks, scenarios(mpi), folder, *names.split(), ok=ok).stdout.split()


@cache
def on_one_rank():
    return run("openmpi", 1, "hashes halves")


@pytest.mark.parametrize(("mpi", "ranks"), [("openmpi", 2), ("openmpi", 7), ("mpich", 3)])
def test_hashes_are_those_of_one_rank_and_only_neighbours_exchange(mpi, ranks):
    assert len(set(on_one_rank())) == 9
    assert run(mpi, ranks, "hashes halves neighbours balance disagree") == on_one_rank()


@BOTH
def test_example_prints_what_it_does_without_mpi(mpi):
    expected = (ROOT / "examples/regions/expected.txt").read_text()
    assert launch(mpi, 3, example(mpi), 1000, 20).stdout == expected


@pytest.mark.parametrize("model", ["flock", "herd"])
def test_example_reaches_the_checksum_of_plain_c_through_a_checkpoint(model, tmp_path):
    subprocess.run(["cc", ROOT / f"bench/peers/plain/{model}.c", "-lm", "-o", tmp_path / "plain"], check=True)
    checksum = subprocess.run([tmp_path / "plain", "2000", "40"], check=True, capture_output=True, text=True).stdout
    options = ["--across", 5, "--checkpoint", tmp_path / "saved"]
    launch("openmpi", 4, example("openmpi"), model, 2000, 15, *options)
    resumed = launch("openmpi", 3, example("openmpi"), model, 2000, 40, *options).stdout.splitlines()
    assert resumed[0].startswith(f"{model}: step 16 of 40")
    assert resumed[-2] == f"{model}: checksum {checksum.split()[1]}"


@BOTH
def test_all_ranks_fail_alike_when_one_is_refused_memory(mpi, tmp_path):
    run(mpi, 3, "starve", tmp_path)


@BOTH
def test_last_checkpoint_resumes_on_other_ranks_after_one_is_killed_while_it_writes(mpi, tmp_path):
    unbroken = run("openmpi", 1, "resume resume resume", tmp_path / "unbroken")
    assert run(mpi, 2, "resume", tmp_path / "saved") == unbroken[:2]
    run(mpi, 3, "die", tmp_path / "saved", ok=False)
    assert [path.stat().st_size for path in Path(tmp_path, "saved").glob("b-8.save*")] == [100]
    assert run("openmpi", 5, "resume resume", tmp_path / "saved") == unbroken[2:]


@BOTH
def test_message_of_more_than_two_gibibytes_arrives(mpi):
    run(mpi, 2, "huge")


def test_ranks_of_different_schemas_are_refused_at_the_start():
    program = example("openmpi")
    result = launch("openmpi", 1, program, "flock", 1000, 1, ":", "-n", 1, program, "herd", 1000, 1, ok=False)
    assert result.stderr.count("the ranks were built from different schemas") == 1
    assert result.stdout == ""


@BOTH
def test_example_explains_bad_arguments_once(mpi):
    assert launch(mpi, 3, example(mpi), "--across", "many", ok=False).stderr.count("the arguments are") == 1
