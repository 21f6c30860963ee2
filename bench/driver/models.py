"""The whole programs of bench/models/: their sizes, checksums and targets."""

from dataclasses import dataclass, replace

from driver.rows import MILLION, Measure, Run


@dataclass(frozen=True)
class Model:
    """Weft against the same program in plain C and in Flecs. The target is for Weft's time divided by plain C's."""

    name: str
    entities: int
    steps: int
    checksum: int
    target: float

    def run(self, contender: str) -> Run:
        return Run(f"models/{self.name}/{contender}", "", self.entities, self.steps, checksum=self.checksum)

    def runs(self) -> list[Run]:
        return [self.run(contender) for contender in ("weft", "plain", "flecs")]


def two_threads(model: Model) -> Measure:
    """The program prints its processor time, so the driver times it from outside by the clock on the wall."""
    one = replace(model.run("weft"), by_wall=True)
    name = f"threads: {model.name} at {model.entities:,}, two against one"
    return Measure(name, "x speed", one, replace(one, threads=2), at_least=1.7)


def group_measures(model: Model) -> list[Measure]:
    """The program reads the wall's clock itself, since its checksum takes as long as the steps do."""
    one = replace(model.run("weft"), figure="wall")
    size = f"{model.name} at {model.entities:,}"
    return [
        Measure(f"threads: {size}, two against one", "x speed", one, replace(one, threads=2), at_least=1.8),
        Measure(f"memory: a world of {size}", "bytes", replace(one, figure="memory"), at_most=4096),
        Measure(f"python: {size}, against C", "x time", model.run("python"), model.run("weft"), at_most=1.1),
    ]


ARCADE = Model("arcade", 4096, 300, 12446323764875090168, 6)
MODELS = [
    Model("flock", 10_000, 500, 21517652776730, 1.25),
    Model("flock", MILLION, 32, 2147969480681982, 1.5),
    Model("herd", 200_000, 100, 383013288378745, 1.25),
    Model("siege", 100_000, 200, 228332638921474, 2.5),
    ARCADE,
]
MODEL_MEASURES = [two_threads(model) for model in MODELS if model != ARCADE] + group_measures(ARCADE)

# `make check` runs each model at this size, and compares its checksum with the plain file's.
CHECKED_ENTITIES = 5000
CHECKED_STEPS = 20
