"""How a campaign ends: its tables, its last lines and its exit status."""

from pathlib import Path

from harness.campaign.coordinator import Coordinator
from harness.usage.status import BAD_INPUT, FINDING, INCOMPLETE, INTERRUPTED, OK, UsageError
from reports.formats import as_text
from reports.merge import merge
from reports.records import is_open
from reports.tables import all_tables, verdict
from reports.text import printable


def closing_text(coordinator: Coordinator) -> str:
    """The tables are long, so the verdict and the repros come once more below them."""
    summary, folder = coordinator.summary, coordinator.plan.folder.path
    report = merge({folder: summary})
    headline = verdict(report.total)
    lines = [
        as_text(headline, all_tables(report, compact=True)),
        f"{headline} ({summary['state']}): {folder}",
    ]
    repros = (Path(finding["repro"]) for finding in report.total["findings"] if is_open(finding))
    lines += [f"  {repro}" for repro in repros if repro.exists()]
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


def exit_status(coordinator: Coordinator) -> int:
    summary = coordinator.summary
    if coordinator.unsaved or any(map(is_open, summary["findings"])):
        return FINDING
    if coordinator.failure is not None:
        return BAD_INPUT
    if summary["state"] == "interrupted":
        return INTERRUPTED
    return INCOMPLETE if summary["errors"] else OK
