"""`tilefuzz report`: the coverage and findings of campaigns, merged."""

import argparse
import sys
from pathlib import Path

from harness.campaign.folder import campaign_files
from harness.usage.status import FINDING, INCOMPLETE, OK, UsageError
from harness.usage.writing import require_output, write_text
from reports.comparison import comparison_tables
from reports.coverage import MEASURES, measure, why_hardly_tested
from reports.folder import FolderError
from reports.formats import as_csv, as_json, as_markdown, as_text
from reports.junit import as_junit, cost_notes, failed_tests
from reports.merge import Report, read_report
from reports.records import is_open
from reports.table import Table
from reports.tables import all_tables, verdict
from reports.text import printable

_FORMATS = ("text", "markdown", "csv", "json", "html", "junit")
_FORMAT_OF_SUFFIX = {".md": "markdown", ".csv": "csv", ".json": "json", ".html": "html", ".xml": "junit"}


def _floor(text: str) -> tuple[str, float]:
    name, _, percent = text.partition("=")
    try:
        if name in MEASURES and 0 <= (least := float(percent.removesuffix("%"))) <= 100:
            return name, least
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not MEASURE=PERCENT, with one of {', '.join(MEASURES)}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR", help="a campaign folder")
    parser.add_argument(
        "--format",
        choices=_FORMATS,
        type=lambda name: "markdown" if name == "md" else name,
        help="default: as the suffix of --output says, else text",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--full", action="store_true", help="in text, give every gap, rule and kernel its row"
    )
    parser.add_argument(
        "--compare",
        action="append",
        type=Path,
        metavar="DIR",
        help="a baseline to compare with; may be repeated",
    )
    parser.add_argument(
        "--floor",
        action="append",
        type=_floor,
        default=[],
        metavar="MEASURE=PERCENT",
        help=f"fail below this coverage of {', '.join(MEASURES)}; may be repeated",
    )


def run(args: argparse.Namespace) -> int:
    format_ = args.format or _FORMAT_OF_SUFFIX.get(args.output.suffix if args.output else "", "text")
    if args.output is not None:
        require_output(args.output, campaign_files([*args.folders, *(args.compare or ())]))
    try:
        report = read_report(args.folders)
        changes = comparison_tables(read_report(args.compare).total, report.total) if args.compare else []
        text = _render(report, changes, format_, args.full)
    except FolderError as error:
        raise UsageError(str(error)) from None
    if args.output is None:
        sys.stdout.write(text)
    else:
        write_text(args.output, text)
    shares = [(name, least, measure(report.total, name)) for name, least in args.floor]
    misses = [
        f"{MEASURES[name]}: {share if share.whole else 'not measured'}, below the floor of {least:g}%"
        for name, least, share in shares
        if share.percent < least
    ]
    is_failed = any(map(is_open, report.total["findings"]))
    if not is_failed and (reason := why_hardly_tested(report.total)):
        misses.append(reason)
    for miss in misses:
        print(f"tilefuzz: {printable(miss)}", file=sys.stderr)
    if is_failed:
        return FINDING
    return INCOMPLETE if misses or report.total["errors"] else OK


def _render(report: Report, changes: list[Table], format_: str, full: bool) -> str:
    if format_ == "json":
        return as_json(report, changes)
    if format_ == "junit":
        return as_junit(failed_tests(report.total), report.total["wall_seconds"], cost_notes(report.total))
    if format_ == "html":
        from reports.page import as_html

        return as_html(report, changes)
    tables = [*changes, *all_tables(report, compact=format_ != "csv" and not full)]
    if format_ == "csv":
        return as_csv(tables)
    return (as_markdown if format_ == "markdown" else as_text)(verdict(report), tables)
