"""Turning figures into results, and results into tables and a chart."""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from driver.models import Model
from driver.rows import Measure, Race, Run

# A figure for each round. A run that is absent has no entry. A round whose checksum was wrong has None.
Samples = Mapping[Run, Sequence[float | None]]
PEERS = ("arrays", "Flecs", "EnTT")
MODEL_CONTENDERS = ("Weft", "Plain C", "Flecs")


@dataclass(frozen=True)
class RaceResult:
    name: str
    entities: int
    nanoseconds: dict[str, float | None]
    ratio: float | None
    target: float
    holds: bool


@dataclass(frozen=True)
class ModelResult:
    name: str
    entities: int
    nanoseconds: dict[str, float | None]
    ratio: float | None
    target: float
    holds: bool


@dataclass(frozen=True)
class MeasureResult:
    name: str
    value: float | None
    unit: str
    target: str
    holds: bool


def median(figures: Sequence[float | None]) -> float | None:
    return None if None in figures else statistics.median(figure for figure in figures if figure is not None)


def judge_race(race: Race, samples: Samples) -> RaceResult:
    figures = {run: median(rounds) for run, rounds in samples.items()}
    times = {"Weft": figures[race.weft]}
    for peer, runs in race.peers.items():
        if runs[0] in figures:
            times[peer] = min((figure for run in runs if (figure := figures[run]) is not None), default=None)
    best = min((time for peer in ("Flecs", "EnTT") if (time := times.get(peer))), default=None)
    ratio = best / times["Weft"] if best and times["Weft"] else None
    return RaceResult(race.name, race.weft.entities, times, ratio, race.target, bool(ratio and ratio >= race.target))


def median_ratio(samples: Samples, run: Run, over: Run) -> float | None:
    """A ratio is taken round by round: where a machine has two speeds, two medians may each fall on a different one."""
    pairs = zip(samples[run], samples[over], strict=True)
    return median([value / under if value is not None and under else None for value, under in pairs])


def judge_model(model: Model, samples: Samples) -> ModelResult:
    runs = dict(zip(MODEL_CONTENDERS, model.runs(), strict=True))
    times = {who: median(samples[run]) for who, run in runs.items() if run in samples}
    ratio = median_ratio(samples, runs["Weft"], runs["Plain C"])
    return ModelResult(model.name, model.entities, times, ratio, model.target, bool(ratio and ratio <= model.target))


def judge_measure(measure: Measure, samples: Samples) -> MeasureResult:
    value = median_ratio(samples, measure.run, measure.over) if measure.over else median(samples[measure.run])
    low = -math.inf if measure.at_least is None else measure.at_least
    high = math.inf if measure.at_most is None else measure.at_most
    target = f"at least {low:g}" if low > -math.inf else f"at most {high:g}" if high < math.inf else ""
    return MeasureResult(measure.name, value, measure.unit, target, value is not None and low <= value <= high)


def number(value: float | None) -> str:
    return "wrong checksum" if value is None else f"{value:.3g}"


def table(rows: list[list[str]]) -> str:
    """Markdown that also lines up in a terminal."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [[cell.ljust(width) for cell, width in zip(row, widths, strict=True)] for row in rows]
    lines.insert(1, ["-" * width for width in widths])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def verdict(holds: bool) -> str:
    return "yes" if holds else "**no**"


def race_table(results: list[RaceResult]) -> str:
    rows = [["Workload", "Entities", "Weft", *PEERS, "Speed", "Target", "Holds"]]
    for result in results:
        times = [number(result.nanoseconds[who]) if who in result.nanoseconds else "" for who in ("Weft", *PEERS)]
        speed = f"{result.ratio:.2f}x" if result.ratio else ""
        rows.append([result.name, f"{result.entities:,}", *times, speed, f"{result.target:g}x", verdict(result.holds)])
    return table(rows)


def model_table(results: list[ModelResult]) -> str:
    rows = [["Model", "Size", *MODEL_CONTENDERS, "Times plain C", "Target", "Holds"]]
    for result in results:
        times = [number(result.nanoseconds[who]) if who in result.nanoseconds else "" for who in MODEL_CONTENDERS]
        ratio = f"{result.ratio:.2f}" if result.ratio else ""
        rows.append([result.name, f"{result.entities:,}", *times, ratio, f"{result.target:g}", verdict(result.holds)])
    return table(rows)


def measure_table(results: list[MeasureResult]) -> str:
    rows = [["Measure", "Figure", "Target", "Holds"]]
    for result in results:
        figure = number(result.value)
        if result.value is not None:
            figure = f"{figure} {result.unit}".replace(" x ", "x ")
        rows.append([result.name, figure, result.target, verdict(result.holds) if result.target else ""])
    return table(rows)


def chart(results: list[RaceResult]) -> str:
    """An SVG bar for each race: Weft's speed as a multiple of the faster peer's."""
    bars = [(result, result.ratio) for result in results if result.ratio]
    left, top, pitch = 190, 44, 24
    scale = 460 / max([ratio for _, ratio in bars] + [result.target for result, _ in bars])
    bottom = top + pitch * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{bottom + 28}" font-family="sans-serif" '
        'font-size="13">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="10" y="24" font-weight="bold">Weft against the faster of Flecs and EnTT (longer is faster; '
        "the black mark is the target)</text>",
    ]
    for index, (result, ratio) in enumerate(bars):
        y = top + pitch * index
        colour = "#2f7fc1" if result.holds else "#d9822b"
        parts += [
            f'<text x="{left - 8}" y="{y + 14}" text-anchor="end">{result.name}, {result.entities:,}</text>',
            f'<rect x="{left}" y="{y + 1}" width="{ratio * scale:.0f}" height="18" fill="{colour}"/>',
            f'<rect x="{left + result.target * scale - 1:.0f}" y="{y}" width="2" height="20"/>',
            f'<text x="{left + max(ratio, result.target) * scale + 6:.0f}" y="{y + 14}">{ratio:.2f}x</text>',
        ]
    level = f"{left + scale:.0f}"
    parts += [
        f'<path d="M{level} {top - 4}V{bottom + 4}" stroke="#555" stroke-dasharray="3"/>',
        f'<text x="{level}" y="{bottom + 18}" text-anchor="middle">as fast</text>',
    ]
    return "\n".join([*parts, "</svg>\n"])
