"""Enters what the workers report into the campaign's summary, and findings into its folder."""

import json
from collections.abc import Iterable

from harness.campaign.messages import Setup, Triaged
from harness.campaign.plan import Accepted, CampaignPlan
from harness.campaign.spans import union
from harness.findings.record import Duplicate, Finding
from reports.records import (
    DETAILS_FILE,
    FINDINGS_FOLDER,
    REPRO_FILE,
    WITHIN_LIMIT,
    Counts,
    Details,
    ErrorEntry,
    FindingEntry,
    FindingStatus,
    KnownEntry,
    add_counts,
    add_errors,
    generators_of,
    is_open,
)

_TIMELINE_TABLES = ("ops", "rules", "kernels")
_REPLAYED: dict[str, FindingStatus] = {
    "finding": "still failing",
    "old": "old",
    "pass": "fixed",
    WITHIN_LIMIT: WITHIN_LIMIT,
}
_MOST_TIMELINE_POINTS = 200
_MOST_INCIDENTS = 200


def repro_name(finding: Finding) -> str:
    """Where a finding's repro lies in its campaign's folder."""
    return f"{FINDINGS_FOLDER}/{finding['id']}/{REPRO_FILE}"


class Ledger:
    """Keeps the campaign's summary and findings up to date.

    `triaged` holds the findings that need no more shrinking: accepted ones, and those that have failed in
    this run. `repros` holds the text of every repro in the folder, so that a deleted file can be restored.
    Both are keyed by stored signature.
    """

    def __init__(self, plan: CampaignPlan) -> None:
        self._folder = plan.folder
        self.summary = plan.summary
        self.triaged: dict[str, Triaged] = {}
        self.repros = dict(plan.earlier)
        self._findings = {entry["signature"]: entry for entry in self.summary["findings"]}
        self._saved = set(self._findings)
        self._known: dict[str, KnownEntry] = {}
        # The known findings that still silence failures, because their repros have not passed. Each stored
        # signature maps to the current one.
        self._covering: dict[str, str] = {}
        if totals := self.summary["coverage"].get("totals"):
            # An earlier release compiled each case once, and did not store this count.
            judged = sum(totals.get(status, 0) for status in ("pass", "finding", "old"))
            totals.setdefault("checked_compilations", judged)
        for entry in self._findings.values():
            if entry["status"] not in ("fixed", WITHIN_LIMIT):
                entry["status"] = "not replayed"

    def add_setup(self, setup: Setup) -> str | None:
        """Gives a line for the user if earlier cases came from another generator."""
        self.summary["build"], self.summary["reachable"] = setup["build"], setup["reachable"]
        if baseline := self.summary.get("baseline"):
            baseline["build"] = setup["baseline_build"]
        fingerprint = setup["generator"]
        earlier = generators_of(self.summary) if self.summary["cases"] else []
        self.summary["generators"] = list(dict.fromkeys([*earlier, fingerprint]))
        if set(earlier) <= {fingerprint}:
            return None
        return (
            f"The generator differs: it was {', '.join(earlier)}, and is {fingerprint}. "
            "The seed now means other cases than those counted so far; findings replay as before."
        )

    def accept(self, known: Iterable[Accepted]) -> None:
        counted = {entry["signature"]: entry["count"] for entry in self.summary["known"]}
        for signature, note, repro in known:
            count = counted.get(signature, 0)
            self._known[signature] = {
                "signature": signature,
                "note": note,
                "count": count,
                "status": "not replayed",
            }
            if not repro:
                self._cover(signature, Triaged(signature, None))
        self.summary["known"] = list(self._known.values())

    def _cover(self, signature: str, triaged: Triaged) -> None:
        self._covering.setdefault(signature, self.triaged.setdefault(signature, triaged).signature)
        self._mark_known()

    def _mark_known(self) -> None:
        for signature, entry in self._findings.items():
            triaged = self.triaged.get(signature)
            if signature in self._covering or (triaged and triaged.signature in self._covering.values()):
                entry["status"] = "known"

    def add_batch(
        self, worker: str, start: int, count: int, coverage: Counts, errors: list[ErrorEntry]
    ) -> None:
        summary = self.summary
        summary["cases"] += count
        summary["worker_cases"][worker] = summary["worker_cases"].get(worker, 0) + count
        summary["done"] = union([*summary["done"], (start, start + count)])
        add_counts(summary["coverage"], coverage)
        if aim := summary.get("aim"):
            aim["cases"], aim["hits"] = summary["cases"], summary["coverage"].get("totals", {}).get("hits", 0)
        summary["errors"] = add_errors([*summary["errors"], *errors])
        self._add_timeline_point()

    def _add_timeline_point(self) -> None:
        summary = self.summary
        timeline, seconds = summary["timeline"], summary["search_seconds"]
        # The last point is always the newest. Earlier points are thinned out as the campaign grows.
        if (
            len(timeline) > 2
            and timeline[-1]["seconds"] - timeline[-2]["seconds"] < seconds / _MOST_TIMELINE_POINTS
        ):
            timeline.pop()
        if len(timeline) > _MOST_TIMELINE_POINTS:
            del timeline[1::2]
        reached = {table: len(summary["coverage"].get(table, ())) for table in _TIMELINE_TABLES}
        timeline.append({"seconds": round(seconds, 3), "cases": summary["cases"], "reached": reached})

    def add_duplicate(self, duplicate: Duplicate) -> None:
        signature, number = duplicate["signature"], duplicate["first_case"]
        if signature in self._covering:
            self._known[signature]["count"] += 1
            self._known[signature]["status"] = "reproduces"
        elif (entry := self._findings.get(signature)) is not None:
            entry["first_case"] = min(entry["first_case"], number) if entry["count"] else number
            entry["count"] += 1

    def store(self, finding: Finding) -> None:
        details: Details = {
            "build": finding["build"],
            "message": finding["message"],
            "graph": finding["graph"],
            "wrong_map": finding["wrong_map"],
        }
        # The repro is written first, because a report can recover a finding from that file alone.
        repro = self.repros[finding["signature"]] = finding["files"][REPRO_FILE]
        files = {REPRO_FILE: repro, **finding["files"], DETAILS_FILE: json.dumps(details) + "\n"}
        self._folder.write(
            {f"{FINDINGS_FOLDER}/{finding['id']}/{name}": text for name, text in files.items()}
        )

    def save(self) -> None:
        self._folder.write_summary(self.summary)
        self._saved = set(self._findings)

    def restore_repros(self) -> None:
        """Rewrites the repros that were deleted while the campaign ran."""
        names = {entry["repro"]: self.repros.get(signature) for signature, entry in self._findings.items()}
        path = self._folder.path
        self._folder.write(
            {name: text for name, text in names.items() if text and not (path / name).exists()}
        )

    def unsaved(self) -> list[str]:
        """The repros that the user would not find by the summary."""
        saved = {one for one in self._saved if (self._folder.path / self._findings[one]["repro"]).exists()}
        return [text for signature, text in self.repros.items() if signature not in saved]

    def is_fresh(self, finding: Finding) -> bool:
        """Whether a finding must be stored. A cost past the limit replaces a repro of it that was within."""
        if (signature := finding["signature"]) not in self.triaged:
            return True
        was_within = signature in self._findings and self._findings[signature]["status"] == WITHIN_LIMIT
        return was_within and not finding.get("is_within_limit")

    def is_open(self, finding: Finding) -> bool:
        return is_open(self._findings[finding["signature"]])

    def add_finding(self, finding: Finding) -> None:
        """A finding that is new, or was thought fixed."""
        signature, number = finding["signature"], finding["first_case"]
        earlier = self._findings.get(signature)
        entry: FindingEntry = {
            "id": finding["id"],
            "signature": signature,
            "kind": finding["kind"],
            "pass": finding["pass"],
            "ops": finding["ops"],
            "count": earlier["count"] + 1 if earlier else 1,
            "first_case": earlier["first_case"] if earlier and earlier["count"] else number,
            "repro": repro_name(finding),
            "status": "still failing" if earlier else "new",
            "found_seconds": round(self.summary["search_seconds"], 3),
            "shrink_seconds": round(finding.get("shrink_seconds", 0.0), 3),
        }
        if "origin" in finding:
            entry["origin"] = finding["origin"]
        if "growth" in finding:
            entry["growth"] = finding["growth"]
            if finding.get("is_within_limit"):
                entry["status"] = WITHIN_LIMIT
            elif earlier and earlier["status"] == WITHIN_LIMIT:
                entry["status"] = "new"
        if "flaky" in finding:
            entry["flaky"] = True
        self._findings[signature] = entry
        self.summary["findings"] = list(self._findings.values())
        self.triaged[signature] = Triaged(signature, self.repros[signature])
        self._mark_consequences()

    def _mark_consequences(self) -> None:
        """Marks findings that follow from another's guilty pass, so that one bad change fails the campaign
        once.
        """
        failing = [entry for entry in self._findings.values() if entry["status"] in ("new", "still failing")]
        guilty = {entry["pass"] for entry in failing if "origin" not in entry and "growth" not in entry}
        for entry in failing:
            if entry.get("origin") in guilty:
                entry["status"] = "consequence"

    def add_known_replay(self, signature: str, triaged: Triaged, status: str, is_foreign: bool) -> str | None:
        """Records the replay of a known finding's repro, and returns a line for the user, if any.

        A finding whose repro passes no longer silences anything. It is reported as fixed only if the repro is
        for this target.
        """
        known = self._known[signature]
        if status != "pass":
            self._cover(signature, triaged)
            if status in _REPLAYED:
                known["status"] = "reproduces"
        elif not is_foreign and known["status"] == "not replayed":
            known["status"] = "no longer reproduces"
            return (
                f"Known finding no longer reproduces: {signature}\nIt silences nothing now; delete its entry."
            )
        return None

    def add_replay(self, signature: str, triaged: Triaged, status: str) -> str | None:
        """Mark a finding of the folder by its repro's verdict. Gives a line for the user, if any."""
        if status not in _REPLAYED:
            return None
        entry = self._findings[signature]
        entry["status"] = _REPLAYED[status]
        if status in ("finding", WITHIN_LIMIT):
            self.triaged.setdefault(signature, triaged)
        self._mark_known()
        self._mark_consequences()
        return f"Earlier finding {entry['id']}: {entry['status']}"

    def add_incident(self, text: str) -> None:
        self.summary["incidents"] = [*self.summary["incidents"], text][-_MOST_INCIDENTS:]
