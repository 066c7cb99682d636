"""Adds up the results of campaigns."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from math import gcd
from pathlib import Path
from typing import get_args

from reports.folder import campaigns_in, read_summary
from reports.records import (
    FindingEntry,
    FindingStatus,
    KnownEntry,
    KnownStatus,
    Results,
    Summary,
    add_counts,
    add_errors,
    no_results,
)


@dataclass(frozen=True)
class Report:
    """Campaigns by folder, and their sum, in which the path of each repro starts with its folder."""

    campaigns: dict[Path, Summary]
    total: Results

    def overlaps(self) -> list[tuple[Path, Path]]:
        """The pairs of campaigns that began with the same cases, which the sum counts twice."""
        pairs = combinations(self.campaigns.items(), 2)
        return [(one, other) for (one, first), (other, second) in pairs if _share_cases(first, second)]


def read_report(folders: Iterable[Path]) -> Report:
    distinct = {folder.resolve(): folder for given in folders for folder in campaigns_in(given)}
    return merge({folder: read_summary(folder) for folder in distinct.values()})


def merge(campaigns: dict[Path, Summary]) -> Report:
    total = no_results()
    findings: dict[str, FindingEntry] = {}
    known: dict[str, KnownEntry] = {}
    for folder, summary in campaigns.items():
        for name in ("cases", "cpu_seconds", "wall_seconds", "search_seconds"):
            total[name] += summary[name]
        add_counts(total["coverage"], summary["coverage"])
        for table, rows in summary["reachable"].items():
            total["reachable"][table] = list(dict.fromkeys([*total["reachable"].get(table, ()), *rows]))
        total["incidents"] += summary["incidents"]
        for finding in summary["findings"]:
            _add_finding(findings, {**finding, "repro": str(folder / finding["repro"])})
        for entry in summary["known"]:
            accepted = known.setdefault(entry["signature"], {**entry, "count": 0})
            accepted["count"] += entry["count"]
            accepted["status"] = min(accepted["status"], entry["status"], key=get_args(KnownStatus).index)
        total["errors"] = add_errors([*total["errors"], *summary["errors"]])
    total["findings"] = sorted(findings.values(), key=lambda entry: (_urgency(entry), entry["first_case"]))
    total["known"] = list(known.values())
    return Report(campaigns, total)


def _add_finding(findings: dict[str, FindingEntry], finding: FindingEntry) -> None:
    """Of two findings with one signature, keep the smaller repro that still fails."""
    if (other := findings.get(finding["signature"])) is not None:
        finding = {
            **min(other, finding, key=lambda entry: (_urgency(entry), entry["ops"])),
            "count": other["count"] + finding["count"],
            "first_case": min(other["first_case"], finding["first_case"]),
        }
    findings[finding["signature"]] = finding


def _urgency(finding: FindingEntry) -> int:
    return get_args(FindingStatus).index(finding["status"])


def _share_cases(first: Summary, second: Summary) -> bool:
    def stream(summary: Summary) -> tuple[object, ...]:
        return tuple(map(summary.get, ("seed", "target", "fault", "family", "max_ops", "sources")))

    (one, of_one), (other, of_other) = first["shard"], second["shard"]
    return stream(first) == stream(second) and (one - other) % gcd(of_one, of_other) == 0
