"""A report as one HTML page that loads nothing else and runs no script."""

import math
import shlex
from collections import Counter
from collections.abc import Sequence
from difflib import unified_diff
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from reports import coverage, gaps, tables
from reports.drawings import TILE, ElementMap, Graph, Plot, draw_elements, draw_graph, draw_plot
from reports.folder import LostFileError, read_details, read_file
from reports.formats import alignments, cell_text
from reports.merge import Report
from reports.records import Details, FindingEntry, Results, is_open
from reports.table import Table
from reports.text import plural, printable

_SHADES = 5
_PLOTS = {"ops": "Ops generated", "rules": "Rules fired", "kernels": "Kernel variants run"}


class _FindingView(NamedTuple):
    """`cause` is the message without the repro; `diff` is None with no IR around the guilty pass."""

    finding: FindingEntry
    details: Details
    cause: str
    repro: str
    graph: Graph
    diff: list[str] | None
    elements: ElementMap | None


class _KernelMap(NamedTuple):
    """The columns are each (dtype, layout, memory) that some op ran with."""

    columns: list[tuple[str, ...]]
    rows: dict[str, list[int]]


@cache
def template(name: str) -> Template:
    environment = Environment(
        loader=PackageLoader("reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {
        "cell": cell_text,
        "alignments": alignments,
        "shade": _shade,
        "quoted": shlex.quote,
    }
    return environment.get_template(name)


def as_html(report: Report, comparison: Sequence[Table]) -> str:
    total = report.total
    return template("page.html").render(
        report=report,
        total=total,
        tables=tables,
        gaps=gaps,
        tile=TILE,
        plural=plural,
        comparison=comparison,
        found=sum(map(is_open, total["findings"])),
        shares={label: coverage.measure(total, name) for name, label in coverage.MEASURES.items()},
        views=[_finding_view(finding) for finding in total["findings"]],
        plots=_plots(report),
        kernels=_kernel_map(total),
        rules=coverage.rules_by_pass(total),
        ops=_all_counts(total, "ops"),
        passes=_all_counts(total, "passes"),
    )


def _all_counts(results: Results, table: str) -> dict[str, int]:
    reached = coverage.counts(results, table)
    return {row: reached[row] for row in sorted({*coverage.reachable(results, table), *reached})}


def _shade(count: int, largest: int) -> int:
    """0 for none, else 1 to _SHADES on a log scale."""
    return math.ceil(_SHADES * math.log1p(count) / math.log1p(max(largest, 1)))


def _finding_view(finding: FindingEntry) -> _FindingView:
    path = Path(finding["repro"])
    repro = ""
    try:
        repro = read_file(path)
        details = read_details(path)
    except LostFileError as error:
        details = Details(build=None, message=str(error), graph=[], wrong_map=None)
    cause = details["message"].replace(repro, "").removeprefix(finding["signature"]).strip()
    around = [path.with_name(name) for name in ("before.mlir", "after.mlir")]
    if finding["kind"] == "cost":
        around = [path.with_name(name) for name in ("baseline.mlir", "new.mlir")]
    diff = None
    if all(map(Path.is_file, around)):
        before, after = (read_file(file).splitlines() for file in around)
        diff = list(islice(unified_diff(before, after, lineterm=""), 2, None))
    elements = draw_elements(details["wrong_map"]) if details["wrong_map"] else None
    return _FindingView(finding, details, cause, repro, draw_graph(details["graph"]), diff, elements)


def _plots(report: Report) -> dict[str, Plot]:
    """One line for each campaign."""
    timelines = [summary["timeline"] for summary in report.campaigns.values()]
    return {
        title: draw_plot(
            [(moment["seconds"], moment["reached"].get(table, 0)) for moment in timeline]
            for timeline in timelines
        )
        for table, title in _PLOTS.items()
        if report.total["coverage"].get(table)
    }


def _kernel_map(results: Results) -> _KernelMap:
    runs = coverage.kernels(results)
    by_dtype = Counter[str]()
    for kernel, count in runs.items():
        by_dtype[kernel.dtype] += count
    columns = sorted({kernel[1:] for kernel in runs}, key=lambda column: (-by_dtype[column[0]], column))
    ops = dict.fromkeys(kernel.op for kernel in runs)
    return _KernelMap(
        list(columns), {op: [runs[coverage.Kernel(op, *column)] for column in columns] for op in ops}
    )
