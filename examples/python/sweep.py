"""How large must a meadow be for predators to last? Sweeps its side and the share of predators at the start."""

import argparse
from pathlib import Path

import herd
import numpy as np
import pandas
from matplotlib.figure import Figure
from tqdm import tqdm

SIDES = (6, 8, 12, 16, 24, 32, 48)
PREDATOR_SHARES = (0.1, 0.3, 0.5, 0.7)
ANIMALS_PER_CELL = 0.5
STEPS_PER_CENSUS = 5


def populate(world: herd.World, side: int, predator_share: float, random: np.random.Generator) -> None:
    cells = side * side
    nobody = np.full(cells, herd.NOBODY)
    world.set_resource(herd.Grid(side))
    world.set_resource(
        herd.Meadow, wait=random.integers(herd.REGROWTH, size=cells), first={"prey": nobody, "predator": nobody}
    )
    animals = round(cells * ANIMALS_PER_CELL)
    numbers = random.choice(cells, animals, replace=False)  # those of the newborn start at `cells`
    predators = round(animals * predator_share)
    for prefab, own in ((herd.Predator, numbers[:predators]), (herd.Prey, numbers[predators:])):
        columns = {
            "identity.number": own,
            "place.x": random.integers(side, size=len(own)),
            "place.y": random.integers(side, size=len(own)),
            "energy.value": random.integers(4, 20, size=len(own)),
        }
        world.spawn(prefab, len(own), columns)


def sweep(repeats: int, steps: int) -> pandas.DataFrame:
    """Runs every setting `repeats` times, all in one group. The result has a row for each census of each run."""
    levels = {"side": SIDES, "predator_share": PREDATOR_SHARES, "repeat": range(repeats)}
    runs = pandas.MultiIndex.from_product(list(levels.values()), names=list(levels)).to_frame(index=False)
    random = np.random.default_rng(0)
    censuses = []
    with herd.Group(len(runs)) as group:
        for world, side, share in zip(group, runs["side"], tqdm(runs["predator_share"], "Populating", unit="world")):
            populate(world, side, share, random)
        with tqdm(desc="Running", total=steps, unit="step") as progress:
            while progress.n < steps:
                count = min(STEPS_PER_CENSUS, steps - progress.n)
                group.step(count)
                progress.update(count)
                prey, predators = group.count(herd.Prey), group.count(herd.Predator)
                censuses.append(runs.assign(step=progress.n, prey=prey, predators=predators))
    return pandas.concat(censuses, ignore_index=True)


def summarise(censuses: pandas.DataFrame) -> pandas.DataFrame:
    last = censuses[censuses["step"] == censuses["step"].max()]
    groups = last.assign(predators_last=last["predators"] > 0).groupby(["side", "predator_share"])
    return groups[["prey", "predators", "predators_last"]].mean()


def plot(censuses: pandas.DataFrame, summary: pandas.DataFrame, path: Path) -> None:
    figure = Figure(figsize=(11, 4), layout="constrained")
    left, right = figure.subplots(1, 2)
    for share, lasting in summary["predators_last"].unstack().items():
        left.plot(100 * lasting, marker="o", label=f"{share:.0%}")
    left.set(title=f"Runs that still have predators at step {censuses['step'].max()}", ylim=(-3, 103))
    left.set(xlabel="Side of the meadow, in cells", ylabel="Per cent of runs", xticks=SIDES)
    left.legend(title="Predators at the start")

    side, share = SIDES[-1], PREDATOR_SHARES[1]
    one = censuses.query("side == @side and predator_share == @share and repeat == 0")
    right.plot(one["step"], one["prey"], label="Prey", color="tab:olive")
    right.plot(one["step"], one["predators"], label="Predators", color="tab:brown")
    right.set(title=f"One run: side {side}, {share:.0%} predators", xlabel="Step", ylabel="Animals", ylim=(0, None))
    right.legend()
    figure.savefig(path, dpi=100)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=positive, default=40, help="runs of each setting")
    parser.add_argument("--steps", type=positive, default=500)
    parser.add_argument("--plot", type=Path, default=Path("sweep.png"), help="the table goes beside it, as CSV")
    options = parser.parse_args()
    options.plot.parent.mkdir(parents=True, exist_ok=True)
    censuses = sweep(options.repeats, options.steps)
    summary = summarise(censuses)
    print(summary.round(2).to_string())
    summary.to_csv(options.plot.with_suffix(".csv"))
    plot(censuses, summary, options.plot)
    print(f"Written to {options.plot} and {options.plot.with_suffix('.csv')}")


if __name__ == "__main__":
    main()
