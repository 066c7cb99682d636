"""How a campaign ends: its last tables and lines, its failed tests and its exit status."""

import shlex
from pathlib import Path

from harness.campaign.coordinator import Coordinator
from harness.usage.status import BAD_INPUT, FINDING, INCOMPLETE, INTERRUPTED, OK, UsageError
from reports.coverage import why_hardly_tested
from reports.formats import as_text
from reports.junit import as_junit, cost_notes, failed_tests
from reports.merge import Report, merge
from reports.records import costs_within_limit, is_open
from reports.tables import brief_tables, verdict
from reports.text import printable


def _report(coordinator: Coordinator) -> Report:
    return merge({coordinator.plan.folder.path: coordinator.summary})


def closing_text(coordinator: Coordinator) -> str:
    """The text printed at the end. The verdict and repros come last, where a log's reader looks first."""
    report, folder = _report(coordinator), coordinator.plan.folder.path
    lines = [
        as_text(f"`tilefuzz report {shlex.quote(str(folder))}` has all tables.", brief_tables(report)),
        f"{verdict(report)} ({coordinator.summary['state']}): {folder}",
    ]
    shown = [*filter(is_open, report.total["findings"]), *costs_within_limit(report.total)]
    repros = (Path(finding["repro"]) for finding in shown)
    lines += [f"  {repro}" for repro in repros if repro.exists()]
    if exit_status(coordinator) == INCOMPLETE and (reason := _why_hardly_tested(coordinator)):
        lines.append(reason)
    lines += [
        f"\nThis finding could not be saved; copy it from here:\n\n{text}" for text in coordinator.unsaved
    ]
    return printable("\n".join(lines))


def failure_text(coordinator: Coordinator) -> str | None:
    """What ended the campaign early. A bug of ours is raised instead, to show its traceback."""
    if coordinator.failure is None:
        return None
    if isinstance(coordinator.failure, UsageError | OSError):
        return printable(str(coordinator.failure))
    raise coordinator.failure


def failures_of(coordinator: Coordinator) -> dict[str, str]:
    """The tests that the campaign fails, by name."""
    total = _report(coordinator).total
    replays = {one["id"]: coordinator.how_to_replay(Path(one["repro"])) for one in total["findings"]}
    failures = failed_tests(total, replays)
    if (text := failure_text(coordinator)) is not None:
        failures["campaign"] = text
    if not failures and exit_status(coordinator) != OK:
        failures["campaign"] = _why_hardly_tested(coordinator) or "The campaign was interrupted."
    return failures


def junit_of(coordinator: Coordinator) -> str:
    notes = cost_notes(_report(coordinator).total)
    return as_junit(failures_of(coordinator), coordinator.summary["wall_seconds"], notes)


def _why_hardly_tested(coordinator: Coordinator) -> str | None:
    summary = coordinator.summary
    return why_hardly_tested(summary) if summary["cases"] else "No case was run, so nothing was tested."


def exit_status(coordinator: Coordinator) -> int:
    summary = coordinator.summary
    if coordinator.unsaved or any(map(is_open, summary["findings"])):
        return FINDING
    if coordinator.failure is not None:
        return BAD_INPUT
    if summary["state"] == "interrupted":
        return INTERRUPTED
    return INCOMPLETE if summary["errors"] or _why_hardly_tested(coordinator) else OK
