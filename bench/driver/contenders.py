"""Getting one figure from one run."""

import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from driver.editing import seconds_to_apply
from driver.rows import Run

COMPILERS = {
    "native": ["gcc", "-march=native", "-fopt-info-vec-optimized"],
    "gcc": ["gcc", "-fopt-info-vec-optimized"],
    "clang": ["clang", "-Rpass=loop-vectorize|slp-vectorizer"],
}


def measure(programs: Path, run: Run) -> float | None:
    """The run's figure, or None if its checksum is wrong."""
    if run.program == "generate":
        return seconds_to_generate(run.entities)
    if run.program == "editing":
        return seconds_to_apply(programs / "editing", run.workload)
    if run.program.startswith("vectorised/"):
        return vectorised_bodies(programs / "generated" / run.workload, COMPILERS[Path(run.program).name])
    start = time.perf_counter()
    figure, checksum = printed(programs, run)
    if run.checksum not in (None, checksum):
        return None
    if not run.by_wall:
        return figure
    end = time.perf_counter()
    printed(programs, replace(run, frames=1))
    return (end - start) - (time.perf_counter() - end)


def printed(programs: Path, run: Run) -> tuple[float, int]:
    """The figure and the checksum that a contender prints."""
    words = [programs / run.program, *run.workload.split(), run.entities, run.frames, run.threads]
    words[:0] = ["tools/mpirun", "openmpi", run.ranks] if run.ranks else []
    words += ["alternative"] if run.alternative else run.figure.split()
    figure, checksum = subprocess.run(list(map(str, words)), check=True, stdout=subprocess.PIPE).stdout.split()
    return float(figure), int(checksum)


def vectorised_bodies(generated: Path, compiler: list[str]) -> int:
    """How many of a schema's bodies have a loop, or a group of rows, that the compiler reports as vectorised."""
    asked = [compiler[0], "-E", "-P", "runtime/include/weft/float_flags.h"]
    float_flags = subprocess.run(asked, check=True, capture_output=True, text=True).stdout.split()
    flags = ["-std=c11", "-O3", *float_flags, "-Iruntime/include", "-Ibench", f"-I{generated}", "-S", "-o", "-"]
    count = 0
    for header in (generated / "bench" / "systems").iterdir():
        body = f"bench/weft/systems/{header.stem}.c"
        report = subprocess.run([*compiler, *flags, body], check=True, capture_output=True, text=True).stderr
        count += any(words in report for words in ("loop vectorized", "vectorized loop", "Stores SLP vectorized"))
    return count


def seconds_to_generate(count: int) -> float:
    """Times `weft generate`, from an empty folder, on `count` components and as many systems."""
    choose = random.Random(count).sample
    lines = ["project: large", "components:"]
    lines += [f"  Part{i}: {{fields: {{x: f32, y: f32 = 1, level: i32 = {i}}}}}" for i in range(count)]
    lines += ["systems:"]
    for i in range(count):
        first, second = choose([other % count for other in range(i + 1, i + 20)], 2)
        lines += [f"  step{i}: {{each: {{write: [Part{i}], read: [Part{first}, Part{second}]}}}}"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "schema.yaml").write_text("\n".join(lines) + "\n")
        command = ["generate", f"{folder}/schema.yaml", "--out", f"{folder}/gen", "--stubs", f"{folder}/systems"]
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "weft", *command], check=True, capture_output=True)
        return time.perf_counter() - start
