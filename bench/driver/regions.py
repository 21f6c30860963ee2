"""The flock at a million in 4 by 4 regions, on Open MPI."""

from dataclasses import replace

from driver.models import MODELS
from driver.rows import MILLION, Measure, Run

FLOCK = next(model for model in MODELS if (model.name, model.entities) == ("flock", MILLION))


def timed(figure: str, ranks: int) -> Run:
    return replace(FLOCK.run("weft"), program="regions", workload=figure, ranks=ranks)


def counted(figure: str, unit: str, ranks: int) -> Measure:
    """A count does not vary, so a few steps are enough."""
    run = Run("regions", figure, MILLION, frames=4, checksum=2147197929948973, ranks=ranks)
    return Measure(f"regions: {figure} per rank, on {ranks}", unit, run)


REGION_MEASURES = [
    Measure(
        "regions: one rank against a plain world", "x time", timed("processor", 1), FLOCK.run("weft"), at_most=1.25
    ),
    Measure("regions: two ranks against one", "x speed", timed("wall", 1), timed("wall", 2), at_least=1.7),
    *(counted("kilobytes", "a step", ranks) for ranks in (2, 4, 16)),
    *(counted("messages", "a step", ranks) for ranks in (2, 4, 16)),
    counted("collectives", "a step", 2),
    *(counted("memory", "MB", ranks) for ranks in (1, 2, 4, 16)),
]
