"""The command line of `make bench`. It fails for a wrong checksum, never for a time."""

import argparse
import json
import statistics
import sys
from dataclasses import asdict, replace
from pathlib import Path

from driver import report
from driver.contenders import measure
from driver.rows import MEASURES, RACES, Run


def run_rounds(programs: Path, runs: list[Run], rounds: int) -> dict[Run, float | None]:
    """Each run's median. Rounds are interleaved, so that a machine's drift falls on all contenders alike."""
    samples: dict[Run, list[float | None]] = {run: [] for run in runs}
    for round_number in range(1, rounds + 1):
        for index, (run, figures) in enumerate(samples.items(), 1):
            progress = f"round {round_number}/{rounds}, run {index}/{len(samples)}: {run.program} {run.workload}"
            if sys.stderr.isatty():
                print(f"\r\x1b[K{progress}", end="", file=sys.stderr)
            elif index % 20 == 1:
                print(progress, file=sys.stderr)
            figures.append(measure(programs, run))
    print(file=sys.stderr)
    return {
        run: None if None in figures else statistics.median(figure for figure in figures if figure is not None)
        for run, figures in samples.items()
    }


def verify(programs: Path, build: str) -> int:
    """Checks Weft's checksum for each workload and layout, at its smallest size."""
    smallest = {race.name: race.weft for race in sorted(RACES, key=lambda race: -race.weft.entities)}
    wrong = [
        name
        for name, run in smallest.items()
        if measure(programs, replace(run, program=f"{build}/{Path(run.program).name}", threads=2)) is None
    ]
    for name in wrong:
        print(f"wrong checksum: {name}")
    print(f"checksums: {len(smallest) - len(wrong)} passed, {len(wrong)} failed")
    return bool(wrong)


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

    races = [race for race in RACES if options.only in race.name]
    measures = [row for row in MEASURES if options.only in row.name]
    if (not races and not measures) or options.rounds < 1:
        parser.error(f"nothing to run: no row has '{options.only}' in its name, or there are no rounds")
    runs = [run for race in races for runs in ([race.weft], *race.peers.values()) for run in runs]
    runs += [run for row in measures for run in (row.run, row.over) if run]
    runs = [run for run in runs if options.with_flecs or run.program != "flecs"]
    figures = run_rounds(options.programs, runs, options.rounds)

    raced = [report.judge_race(race, figures) for race in races]
    measured = [report.judge_measure(row, figures) for row in measures]
    if raced:
        print("Nanoseconds per entity per frame. Speed is against the faster of Flecs and EnTT.")
        print("" if options.with_flecs else "Flecs is absent: install it, or pass FLECS=PREFIX.\n")
        print(report.race_table(raced))
    if any(result.ratio for result in raced):
        (options.programs / "chart.svg").write_text(report.chart(raced))
    if measured:
        print(report.measure_table(measured))
    results = {"races": list(map(asdict, raced)), "measures": list(map(asdict, measured))}
    (options.programs / "results.json").write_text(json.dumps(results, indent=2) + "\n")
    print(f"Written to {options.programs / 'results.json'}")
    return None in figures.values()


sys.exit(main())
