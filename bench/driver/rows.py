"""What is measured, and what each figure is held against."""

from dataclasses import dataclass, field, replace

MILLION = 1_000_000


@dataclass(frozen=True)
class Run:
    """One call of a contender. A model has no `workload`. A `checksum` of None is not checked."""

    program: str
    workload: str
    entities: int
    frames: int = 63
    threads: int = 1
    alternative: bool = False
    checksum: int | None = None
    figure: str = ""  # a last argument, which asks a model for another figure than its processor time
    by_wall: bool = False  # the figure is the process's seconds on the wall, less those of a run of one frame
    ranks: int = 0  # of MPI, if it runs on any

    @property
    def timed(self) -> bool:
        if self.ranks:
            return self.workload in ("processor", "wall")
        untimed = ("memory", "allocations", "idle", "size")
        return not self.program.startswith("vectorised/") and self.workload not in untimed and self.figure != "memory"

    @property
    def most_rounds(self) -> int:
        """One for what does not vary, and few for what takes many seconds."""
        slow = self.entities > MILLION or self.program in ("generate", "editing", "inspector", "models/arcade/flecs")
        return 1 if not self.timed else 3 if slow else 1000


@dataclass(frozen=True)
class Race:
    """Weft against its peers. Each peer counts with the better of its runs."""

    name: str
    weft: Run
    target: float
    peers: dict[str, list[Run]] = field(default_factory=dict)

    def runs(self) -> list[Run]:
        return [self.weft, *(run for runs in self.peers.values() for run in runs)]


@dataclass(frozen=True)
class Measure:
    """A figure of Weft alone: `run`, divided by `over` if there is one."""

    name: str
    unit: str
    run: Run
    over: Run | None = None
    at_most: float | None = None
    at_least: float | None = None

    def runs(self) -> list[Run]:
        return [self.run, self.over] if self.over else [self.run]


CHECKSUMS = {
    ("iterate", 10_000): 18087730,
    ("iterate", MILLION): 1808800813,
    ("frame", 64): 12616245660,
    ("frame", 16_384): 11568416571654,
    ("frame", MILLION): 715969488915133,
    ("fragmented", 16_384): 29634706,
    ("lookup", 10_000): 79610878,
    ("lookup", MILLION): 7972490704,
    ("spawn", MILLION): 3999997,
    ("destroy", MILLION): 1072214122086907,
    ("churn", 100_000): 28667020,
    ("add_remove", 100_000): 214736848208613,
    ("toggle", 100_000): 214736847907293,
    ("heavy", 100_000): 214746377436356,
    ("tagged", 10_000): 18087730 + 10_000,
}
WITH_ARRAYS = {"iterate", "frame", "fragmented", "lookup", "heavy"}
WITH_FLECS_ALTERNATIVE = {"lookup", "spawn", "churn", "add_remove", "toggle"}


def weft(workload: str, entities: int, schema: str = "", build: str = "native", threads: int = 1) -> Run:
    frames = 1 if workload in ("spawn", "destroy") else 63
    program = f"{build}/{schema or workload}"
    return Run(program, workload, entities, frames, threads, checksum=CHECKSUMS.get((workload, entities)))


def race(workload: str, entities: int, target: float, schema: str = "") -> Race:
    run = weft(workload, entities, schema)

    def forms(program: str, both: bool) -> list[Run]:
        return [replace(run, program=program, alternative=other) for other in (False, True)[: 1 + both]]

    peers = {
        "Flecs": forms("flecs", workload in WITH_FLECS_ALTERNATIVE),
        "EnTT": forms("entt", workload not in ("lookup", "heavy")),
    }
    if workload in WITH_ARRAYS:
        peers["arrays"] = forms("arrays", False)
    return Race(title(workload, schema), run, target, peers)


def title(workload: str, schema: str) -> str:
    return workload + (", fields" if schema.endswith("-fields") else "")


LINK_CHECKSUMS = {
    "holders_few": 550910118520,
    "holders_many": 600304605516720,
    "retarget_few": 550897035726,
    "retarget_many": 599970799525726,
}


def links(workload: str, entities: int = 100_000) -> Run:
    left_after_deaths = 80081 if entities == 100_000 else 800078
    checksum = left_after_deaths if workload.startswith("death") else LINK_CHECKSUMS.get(workload)
    return Run("links", workload, entities, frames=20, checksum=checksum)


def link_race(name: str, workload: str) -> Race:
    return Race(f"links: {name}", links(workload), 1.0, {"Flecs": [replace(links(workload), program="flecs_links")]})


POLICIES = ("clear", "remove", "destroy")
TARGETS = (("few", "10"), ("many", "10,000"))

RACES = [
    race("iterate", 10_000, 1.1),
    race("iterate", MILLION, 1.0),
    race("frame", 64, 1.5),
    race("frame", 16_384, 1.2),
    race("frame", MILLION, 1.8),
    race("frame", 16_384, 3.0, "frame-fields"),
    race("frame", MILLION, 3.0, "frame-fields"),
    race("fragmented", 16_384, 2.0, "iterate"),
    race("lookup", 10_000, 2.0),
    race("lookup", MILLION, 1.5),
    race("spawn", MILLION, 3.0),
    race("destroy", MILLION, 6.0),
    race("churn", 100_000, 4.5),
    race("add_remove", 100_000, 1.5),
    race("toggle", 100_000, 1.5),
    race("heavy", 100_000, 1.0),
    *(link_race(f"holders, {count} targets", f"holders_{word}") for word, count in TARGETS),
    *(link_race(f"retarget, {count} targets", f"retarget_{word}") for word, count in TARGETS),
    *(link_race(f"death, {policy}", f"death_{policy}") for policy in POLICIES),
]


def speed_up(workload: str, entities: int, at_least: float, schema: str = "") -> Measure:
    name = f"threads: {title(workload, schema)} at {entities:,}, two against one"
    one, two = (weft(workload, entities, schema, threads=count) for count in (1, 2))
    return Measure(name, "x speed", one, two, at_least=at_least)


def growth(workload: str) -> Measure:
    name = f"growth: {workload} per entity, ten million against one"
    return Measure(name, "x time", weft(workload, 10 * MILLION), weft(workload, MILLION), at_most=2)


def builds(workload: str, entities: int, schema: str = "") -> list[Measure]:
    native = weft(workload, entities, schema)
    return [
        Measure(
            f"builds: {title(workload, schema)} at {entities:,}, {flags} against native",
            "x time",
            weft(workload, entities, schema, build),
            native,
            at_most=4 if build == "debug" else None,
        )
        for build, flags in (("gcc", "gcc -O3"), ("clang", "clang -O3"), ("debug", "DEBUG=1"))
    ]


def vectorised(build: str, schema: str) -> Measure:
    name = f"vectorised: {title('frame', schema)}, {build}"
    return Measure(
        name, "of 7 loops", Run(f"vectorised/{build}", schema, 7), at_least=7 if "fields" in schema else None
    )


def state(name: str, workload: str, at_most: float | None, entities: int = 100_000, other: bool = False) -> Measure:
    return Measure(f"state: {name}", "x time", Run("state", workload, entities, alternative=other), at_most=at_most)


ITERATE = weft("iterate", 10_000)
LONG_ITERATE = replace(ITERATE, frames=2000, checksum=572983994)  # outlasts the one-off sorting of new tables
GRID = Run("grid", "grid", 10_000)
GENERATE = Run("generate", "schema", 300)

MEASURES = [
    Measure(
        "frame, fields at 16,384 against arrays", "x speed", RACES[5].peers["arrays"][0], RACES[5].weft, at_least=2
    ),
    speed_up("heavy", 100_000, 1.8),
    *(speed_up("frame", entities, 0.9) for entities in (64, 16_384, MILLION)),
    speed_up("frame", 16_384, 0.9, "frame-fields"),
    Measure("threads: idle workers", "% of a core", weft("idle", 100_000, "heavy", threads=2), at_most=1),
    Measure("iterate with a sparse tag against without", "x time", weft("tagged", 10_000), ITERATE, at_most=1.25),
    *(
        Measure(f"{workload} at {entities:,} against memcpy", "x time", weft(workload, entities, "frame"), at_most=2)
        for entities in (16_384, MILLION)
        for workload in ("snapshot", "restore")
    ),
    Measure(
        "snapshot at 16,384, each repeated on its own",
        "x time",
        replace(weft("snapshot", 16_384, "frame"), alternative=True),
    ),
    state("hash against memcpy", "hash", 2),
    state("hash of a u8 list against memcpy", "hash_list", 2),
    state("save against memcpy", "save", 5),
    state("load against memcpy", "load", 5),
    state("diff of equal worlds against memcpy", "diff", 3),
    state("snapshot with names against without", "names", 3),
    state("the same, with a name changed each time", "names", None, other=True),
    state("eight hashed frames of rollback against arrays", "rollback", 2, 10_000),
    state("scene against Jansson's parse", "scene", 2, 10_000),
    *(
        Measure(
            f"links: upkeep after {route}, {count} targets, against a read",
            "x time",
            replace(links(f"upkeep_{word}"), alternative=by_rows),
            at_most=2,
        )
        for word, count in TARGETS
        for route, by_rows in (("_set", False), ("rows", True))
    ),
    *(
        Measure(
            f"links: death, {policy}, a million against 100,000",
            "x time",
            links(f"death_{policy}", MILLION),
            links(f"death_{policy}"),
            at_most=2,
        )
        for policy in POLICIES
    ),
    Measure("recording: the colony's frame", "% more", Run("record", "frame", 3000), at_most=10),
    Measure("recording: its update alone, with no drawing", "% more", Run("record", "update", 9000)),
    Measure("recording: the same, with a hash a second", "% more", Run("record", "update", 9000, alternative=True)),
    Measure("recording: beyond its saves", "MB a minute", Run("record", "size", 9000), at_most=1),
    Measure("recording: with its saves", "MB a minute", Run("record", "size", 9000, alternative=True)),
    Measure("recording: slowest seek in ten minutes", "s", Run("record", "seek", 18_000), at_most=1),
    Measure("memory: beyond components, at a million", "bytes each", weft("memory", MILLION, "frame"), at_most=24),
    Measure("memory: allocations in warm churn", "a frame", weft("allocations", 100_000, "churn"), at_most=0),
    growth("frame"),
    growth("spawn"),
    growth("destroy"),
    Measure(
        "growth: iterate beside 1,023 other tables",
        "x time",
        replace(LONG_ITERATE, workload="crowded"),
        LONG_ITERATE,
        at_most=1.1,
    ),
    Measure("growth: worst frame on the way to a million", "ms", weft("growth", MILLION, "spawn")),
    Measure("grid: a step per box, among 10,000", "ns", GRID, at_most=71),
    Measure("grid: per box, 100,000 against 10,000", "x time", replace(GRID, entities=100_000), GRID, at_most=1.5),
    Measure("grid: with a stray box against without", "x time", replace(GRID, workload="stray"), GRID, at_most=1.25),
    Measure("grid: a step per moving trigger, among 10,000", "ns", replace(GRID, workload="triggers")),
    Measure("grid: a step per moving solid, among 10,000", "ns", replace(GRID, workload="solids")),
    Measure("generate: 300 components and 300 systems", "s", GENERATE, at_most=2),
    Measure("generate: ten times that", "x time", replace(GENERATE, entities=3000), GENERATE, at_most=12),
    Measure(
        "live editing: from saving a body of the colony to its running", "s", Run("editing", "body", 0), at_most=1.5
    ),
    Measure("live editing: the same for a field of a component", "s", Run("editing", "schema", 0), at_most=5),
    *(
        Measure(f"inspector: attached, moving {count:,}", "% more", Run("inspector", "attached", count), at_most=1)
        for count in (100_000, MILLION)
    ),
    Measure("inspector: attached, in a small world", "ns a frame", Run("inspector", "attached", 64, alternative=True)),
    *(
        Measure(f"inspector: slowest {what} among a million", "ms", Run("inspector", workload, MILLION), at_most=100)
        for workload, what in (("list", "list or search"), ("map", "map"), ("other", "other request"))
    ),
    *(vectorised(build, schema) for schema in ("frame", "frame-fields") for build in ("native", "gcc", "clang")),
    *builds("iterate", 10_000),
    *builds("frame", 16_384),
    *builds("frame", 16_384, "frame-fields"),
    *builds("churn", 100_000),
]
