"""Adds up the results of campaigns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from math import gcd
from pathlib import Path
from typing import get_args

from reports.folder import campaigns_in, read_summary
from reports.grids import joined
from reports.records import (
    FindingEntry,
    FindingStatus,
    KnownEntry,
    KnownStatus,
    Results,
    Summary,
    add_counts,
    add_errors,
    aim_of,
    generators_of,
    no_results,
)

_MOST_MISSING_SHARDS = 64


@dataclass(frozen=True)
class Report:
    """Campaigns by folder, and their sum, in which the path of each repro starts with its folder."""

    campaigns: dict[Path, Summary]
    total: Results

    def warnings(self) -> list[str]:
        """Why the sum may not mean what it seems to."""
        found = [text for folder, summary in self.campaigns.items() for text in _warnings(folder, summary)]
        fired = self.total["coverage"].get("rules", {})
        if idle := [rule for rule in self.total["reachable"].get("added_rules", ()) if not fired.get(rule)]:
            found.append(f"These rules of yours never fired, so nothing has tested them: {', '.join(idle)}.")
        drawn_by: dict[str, list[str]] = {}
        for folder, summary in self.campaigns.items():
            for generator in generators_of(summary):
                drawn_by.setdefault(generator, []).append(str(folder))
        if len(drawn_by) > 1:
            listed = "; ".join(f"{generator} in {', '.join(names)}" for generator, names in drawn_by.items())
            found.append(f"The generator differs, so one seed and number mean different cases: {listed}.")
        return found

    def overlaps(self) -> list[tuple[Path, Path]]:
        """The pairs of campaigns that began with the same cases, which the sum counts twice."""
        pairs = combinations(self.campaigns.items(), 2)
        return [(one, other) for (one, first), (other, second) in pairs if _share_cases(first, second)]

    def missing_shards(self) -> list[str]:
        """The shards, such as "3/4", that belong to a campaign of which others are here."""
        present = {(_stream(summary), *summary["shard"]) for summary in self.campaigns.values()}
        splits = {(stream, count) for stream, _, count in present}
        missing = (
            f"{index}/{count}"
            for stream, count in sorted(splits, key=str)
            for index in range(1, count + 1)
            if (stream, index, count) not in present
        )
        return list(islice(missing, _MOST_MISSING_SHARDS))


def _warnings(folder: Path, summary: Summary) -> Iterator[str]:
    if uncounted := [finding["id"] for finding in summary["findings"] if not finding["count"]]:
        yield f"The summary of {folder} is behind: its counts end before finding {', '.join(uncounted)}."
    elif summary["state"] == "unfinished":
        yield f"The summary of {folder} may be behind: its campaign runs, was killed, or could not write."
    for finding in summary["findings"]:
        if not (folder / finding["repro"]).is_file():
            yield f"The repro of finding {finding['id']} is missing from {folder}."


def read_report(folders: Iterable[Path]) -> Report:
    distinct = {folder.resolve(): folder for given in folders for folder in campaigns_in(given)}
    return merge({folder: read_summary(folder) for folder in distinct.values()})


def merge(campaigns: dict[Path, Summary]) -> Report:
    total = no_results()
    findings: dict[tuple[object, ...], FindingEntry] = {}
    known: dict[str, KnownEntry] = {}
    for folder, summary in campaigns.items():
        for name in ("cases", "cpu_seconds", "wall_seconds", "search_seconds"):
            total[name] += summary[name]
        add_counts(total["coverage"], summary["coverage"])
        for table, rows in summary["reachable"].items():
            total["reachable"][table] = list(dict.fromkeys([*total["reachable"].get(table, ()), *rows]))
        total["incidents"] += summary["incidents"]
        for finding in summary["findings"]:
            # Two compilers that fail alike still have a bug each.
            key = (summary["target"], summary["fault"], finding["signature"])
            placed: FindingEntry = {**finding, "repro": str(folder / finding["repro"])}
            findings[key] = _joined(findings[key], placed) if key in findings else placed
        for entry in summary["known"]:
            accepted = known.setdefault(entry["signature"], {**entry, "count": 0})
            accepted["count"] += entry["count"]
            accepted["status"] = min(accepted["status"], entry["status"], key=get_args(KnownStatus).index)
        total["errors"] = add_errors([*total["errors"], *summary["errors"]])
    total["findings"] = sorted(findings.values(), key=lambda entry: (_urgency(entry), entry["first_case"]))
    total["known"] = list(known.values())
    if grids := joined([summary.get("grids", {}) for summary in campaigns.values()]):
        total["grids"] = grids
    return Report(campaigns, total)


def _joined(one: FindingEntry, other: FindingEntry) -> FindingEntry:
    """Of two findings of one kind, keep the smaller repro that still fails."""
    return {
        **min(one, other, key=lambda entry: (_urgency(entry), entry["ops"])),
        "count": one["count"] + other["count"],
        "first_case": min(one["first_case"], other["first_case"]),
    }


def _urgency(finding: FindingEntry) -> int:
    return get_args(FindingStatus).index(finding["status"])


def _stream(summary: Summary) -> tuple[object, ...]:
    """What decides the cases, before they are split into shards."""
    settings = map(summary.get, ("seed", "target", "fault", "family", "max_ops"))
    return (
        *settings,
        *summary["sources"],
        *summary.get("pins", {}).items(),
        *map(tuple, aim_of(summary).values()),
        str(summary.get("diff")),
    )


def _share_cases(first: Summary, second: Summary) -> bool:
    (one, of_one), (other, of_other) = first["shard"], second["shard"]
    one_generator = generators_of(first)[:1] == generators_of(second)[:1]
    return one_generator and _stream(first) == _stream(second) and (one - other) % gcd(of_one, of_other) == 0
