"""What a campaign folder holds. Readers check a folder against these types."""

from collections.abc import Iterable
from typing import Final, Literal, NotRequired, TypedDict

FORMAT = 1
SUMMARY_FILE = "summary.json"
FINDINGS_FOLDER = "findings"
REPRO_FILE = "repro.mlir"
DETAILS_FILE = "finding.json"
MOST_MAPPED_ELEMENTS = 4096

# For each table, how often each row was reached.
Counts = dict[str, dict[str, int]]

# "unfinished" is what a folder says while its campaign runs, and so after a kill.
State = Literal["finished", "stopped on first finding", "interrupted", "failed", "unfinished"]
FindingStatus = Literal[
    "new", "still failing", "not replayed", "within limit", "consequence", "old", "known", "fixed"
]
# Takes the place of a trend if the baseline has no cost to compare with.
NOT_COMPARED = "not compared"
# The status of a cost regression that is shown, but fails nothing.
WITHIN_LIMIT: Final = "within limit"
KnownStatus = Literal["reproduces", "no longer reproduces", "not replayed"]

FindingEntry = TypedDict(
    "FindingEntry",
    {
        "id": str,
        "signature": str,
        "kind": str,
        "pass": str,
        "ops": int,
        "count": int,
        "first_case": int,
        "repro": str,
        "status": FindingStatus,
        "found_seconds": float,
        "shrink_seconds": float,
        "flaky": NotRequired[bool],
        "origin": NotRequired[str],
        "growth": NotRequired[float],
    },
)


class KnownEntry(TypedDict):
    """A finding that the project has accepted. `count` is how many cases met it."""

    signature: str
    note: str
    count: int
    status: KnownStatus


class ErrorEntry(TypedDict):
    """Cases that could not be judged because Tilefuzz itself failed on them."""

    cause: str
    count: int
    first_case: int
    traceback: str


class Moment(TypedDict):
    """How many rows of each coverage table had been reached after so many seconds of search."""

    seconds: float
    cases: int
    reached: dict[str, int]


class Grid(TypedDict):
    """Each row has a mark for each column: "." if the cell is legal, "x" if not, a space if there is none."""

    columns: list[str]
    rows: dict[str, str]


class Results(TypedDict):
    """What adds up over campaigns. `reachable` lists the rows that tables could have, `grids` the cells."""

    cases: int
    cpu_seconds: float
    wall_seconds: float
    search_seconds: float
    coverage: Counts
    reachable: dict[str, list[str]]
    grids: NotRequired[dict[str, Grid]]
    findings: list[FindingEntry]
    known: list[KnownEntry]
    errors: list[ErrorEntry]
    incidents: list[str]


class Baseline(TypedDict):
    """The build that a campaign compares with. Its program is never stored."""

    target: str
    fault: str | None
    build: str | None
    options: NotRequired[dict[str, str]]
    cost_limit: NotRequired[float]


class DiffEntry(TypedDict):
    """What the diff of `--diff` touches. Programs were taken from the `tests`, but not the `other_tests`."""

    digest: str
    ops: list[str]
    passes: list[str]
    tests: list[str]
    other_tests: list[str]


class AimEntry(TypedDict):
    """The names that a campaign is aimed at, and how many of its cases hit them."""

    ops: list[str]
    dtypes: list[str]
    passes: list[str]
    cases: int
    hits: int


class Identity(TypedDict):
    """All that decides a campaign's cases. Shard (I, N) has the numbers that are I modulo N.

    `pins` are the options that are not drawn. `generators` has the fingerprint of each generator
    that has drawn some of the cases.
    """

    seed: int
    target: str
    fault: str | None
    family: str | None
    max_ops: int | None
    shard: tuple[int, int]
    sources: list[str]
    aim: NotRequired[AimEntry | None]
    diff: NotRequired[DiffEntry | None]
    pins: NotRequired[dict[str, str]]
    generators: NotRequired[list[str]]


class Summary(Identity, Results):
    """`done` holds half-open ranges of positions among the shard's case numbers."""

    format: int
    state: State
    build: str | None
    baseline: NotRequired[Baseline | None]
    executor: NotRequired[str | None]
    workers: int
    case_limit: int | None
    time_limit: float | None
    done: list[tuple[int, int]]
    worker_cases: dict[str, int]
    timeline: list[Moment]


class Node(TypedDict):
    """An argument, an op or the return of a repro. `inputs` are positions in the list of nodes."""

    label: str
    type: str
    inputs: list[int]


class WrongMap(TypedDict):
    """A result in its stored 2-D form: `planes` of `height` rows, each plane starting a new row of tiles.

    `wrong` holds the first MOST_MAPPED_ELEMENTS wrong ones as (row, column), rows counted over all planes.
    """

    result: int
    planes: int
    height: int
    width: int
    wrong: list[tuple[int, int]]


class Details(TypedDict):
    """What stands beside a repro in DETAILS_FILE."""

    build: str | None
    message: str
    graph: list[Node]
    wrong_map: WrongMap | None


def is_open(finding: FindingEntry) -> bool:
    """Whether a finding makes its campaign fail."""
    return finding["status"] not in (WITHIN_LIMIT, "consequence", "old", "known", "fixed")


def costs_within_limit(results: Results) -> list[FindingEntry]:
    return [finding for finding in results["findings"] if finding["status"] == WITHIN_LIMIT]


def aim_of(summary: Summary) -> dict[str, list[str]]:
    aim = summary.get("aim")
    return {"ops": aim["ops"], "dtypes": aim["dtypes"], "passes": aim["passes"]} if aim else {}


def generators_of(summary: Summary) -> list[str]:
    """The first release recorded no fingerprint."""
    return summary.get("generators", ["unrecorded"])


def add_counts(total: Counts, more: Counts) -> None:
    for name, rows in more.items():
        table = total.setdefault(name, {})
        for row, count in rows.items():
            table[row] = table.get(row, 0) + count


def add_errors(errors: Iterable[ErrorEntry]) -> list[ErrorEntry]:
    """One entry for each cause."""
    by_cause: dict[str, ErrorEntry] = {}
    for error in errors:
        by_cause.setdefault(error["cause"], {**error, "count": 0})["count"] += error["count"]
    return list(by_cause.values())


def no_results() -> Results:
    return {
        "cases": 0,
        "cpu_seconds": 0.0,
        "wall_seconds": 0.0,
        "search_seconds": 0.0,
        "coverage": {},
        "reachable": {},
        "findings": [],
        "known": [],
        "errors": [],
        "incidents": [],
    }
