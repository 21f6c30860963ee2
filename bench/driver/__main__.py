"""The command line of `make bench`. It fails for a wrong checksum, never for a time."""

import argparse
import json
import sys
import time
from dataclasses import asdict, replace
from pathlib import Path

from driver import report
from driver.contenders import measure, printed
from driver.models import CHECKED_ENTITIES, CHECKED_STEPS, MODEL_MEASURES, MODELS, Model
from driver.regions import REGION_MEASURES
from driver.rows import MEASURES, RACES, Measure, Race, Run

# A row that is quick gets more rounds than were asked for, up to this many, while it has taken less than this long.
MOST_ROUNDS = 41
SPARE_SECONDS = 3


def run_row(programs: Path, progress: str, runs: list[Run], rounds: int) -> report.Samples:
    """Each run's figures, by round. A row's runs take turns, so that a machine's drift falls on all of them alike."""
    print(progress, file=sys.stderr)
    samples: dict[Run, list[float | None]] = {run: [] for run in runs}
    end = time.monotonic() + SPARE_SECONDS
    for done in range(max(rounds, MOST_ROUNDS)):
        if done >= rounds and (time.monotonic() > end or not runs[0].timed):
            break
        for run, figures in samples.items():
            figures.append(measure(programs, run))
    return samples


def verify(programs: Path, build: str) -> int:
    """Checks Weft's checksum for each workload and layout at its smallest size, and each model's against plain C's."""
    smallest = {
        race.name: replace(race.weft, program=f"{build}/{Path(race.weft.program).name}")
        for race in sorted(RACES, key=lambda race: -race.weft.entities)
    }
    for name in {model.name for model in MODELS}:
        plain = Run(f"{build}/models/{name}/plain", "", CHECKED_ENTITIES, CHECKED_STEPS)
        smallest[name] = replace(plain, program=f"{build}/models/{name}/weft", checksum=printed(programs, plain)[1])
    wrong = [name for name, run in smallest.items() if measure(programs, replace(run, threads=2)) is None]
    for name in wrong:
        print(f"wrong checksum: {name}")
    print(f"checksums: {len(smallest) - len(wrong)} passed, {len(wrong)} failed")
    return bool(wrong)


def is_built(programs: Path, run: Run, with_flecs: bool) -> bool:
    """Flecs may be absent, and a model may have no version in it."""
    return not Path(run.program).name.startswith("flecs") or (with_flecs and (programs / run.program).exists())


def main() -> int:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("--programs", type=Path, required=True, help="the folder of the built contenders")
    parser.add_argument("--with-flecs", action="store_true")
    parser.add_argument("--only", default="", help="run the rows whose name has this word")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--verify", metavar="BUILD", help="only check Weft's checksums, in this build")
    options = parser.parse_args()
    if options.verify:
        return verify(options.programs, options.verify)

    every: list[Model | Race | Measure] = [*MODELS, *RACES, *MODEL_MEASURES, *REGION_MEASURES, *MEASURES]
    rows = [row for row in every if options.only in row.name]
    if not rows or options.rounds < 1:
        parser.error(f"nothing to run: no row has '{options.only}' in its name, or there are no rounds")
    modelled, raced, measured, wrong = [], [], [], False
    for index, row in enumerate(rows, 1):
        runs = [run for run in row.runs() if is_built(options.programs, run, options.with_flecs)]
        rounds = min(options.rounds, runs[0].most_rounds)
        samples = run_row(options.programs, f"[{index}/{len(rows)}] {row.name}", runs, rounds)
        wrong = wrong or any(None in figures for figures in samples.values())
        if isinstance(row, Model):
            modelled.append(report.judge_model(row, samples))
        elif isinstance(row, Race):
            raced.append(report.judge_race(row, samples))
        else:
            measured.append(report.judge_measure(row, samples))

    print()
    if modelled:
        print("Processor nanoseconds per agent per step, on one thread.\n")
        print(report.model_table(modelled))
    if raced:
        print("Nanoseconds per entity per frame. Speed is against the faster of Flecs and EnTT.")
        print("" if options.with_flecs else "Flecs is absent: install it, or pass FLECS=PREFIX.\n")
        print(report.race_table(raced))
    if any(result.ratio for result in raced):
        (options.programs / "chart.svg").write_text(report.chart(raced))
    if measured:
        print(report.measure_table(measured))
    results = {
        "models": list(map(asdict, modelled)),
        "races": list(map(asdict, raced)),
        "measures": list(map(asdict, measured)),
    }
    (options.programs / "results.json").write_text(json.dumps(results, indent=2) + "\n")
    print(f"Written to {options.programs / 'results.json'}")
    return wrong


sys.exit(main())
