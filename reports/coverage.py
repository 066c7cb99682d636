"""What campaigns reached, as shares of what they could have."""

from collections import Counter, defaultdict
from typing import NamedTuple

from reports.records import Results, is_open
from reports.text import plural

MEASURES = {
    "families": "families drawn",
    "ops": "ops generated",
    "rules": "rules fired",
    "passes": "passes fired",
    "checked": "output elements checked",
}


# If a smaller share of its cases than this got a verdict, a campaign counts as incomplete.
_LEAST_TESTED = 0.1
# A gate tolerates one unexplained death of a worker, since something outside may have killed it.
_MOST_LOST_ONCE = 1
_NO_VERDICT = {
    "unsupported": "unsupported",
    "unchecked": "unchecked",
    "stopped": "stopped by a known or old failure",
}


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def percent(self) -> float:
        return 100 * self.part / self.whole if self.whole else 0.0

    def __str__(self) -> str:
        # Rounded down, so that 100% means all.
        return f"{1000 * self.part // self.whole / 10:.1f}%" if self.whole else "-"


class Kernel(NamedTuple):
    """A TTNN op as the device ran it."""

    op: str
    dtype: str
    layout: str
    memory: str


def counts(results: Results, table: str) -> Counter[str]:
    return Counter(results["coverage"].get(table, {}))


def reachable(results: Results, table: str) -> list[str]:
    """An outside compiler's passes are learned as they run, and counted even when they change nothing."""
    seen = counts(results, table) if table == "passes" else ()
    return list(dict.fromkeys([*results["reachable"].get(table, ()), *seen]))


def never_reached(results: Results, table: str) -> list[str]:
    reached = counts(results, table)
    return [row for row in reachable(results, table) if not reached[row]]


def measure(results: Results, name: str) -> Share:
    """One of MEASURES."""
    if name == "checked":
        totals = counts(results, "totals")
        return Share(totals["checked"], totals["elements"])
    whole = len(reachable(results, name))
    return Share(whole - len(never_reached(results, name)), whole)


def why_hardly_tested(results: Results) -> str | None:
    totals, cases = counts(results, "totals"), results["cases"]
    unjudged = sum(error["count"] for error in results["errors"])
    tested = cases - unjudged - totals["unsupported"] - totals["unchecked"]
    # A known failure counts as a verdict, unless such failures stop every case before it has outputs.
    if tested == totals["stopped"] > 1:
        tested = 0
    elif totals["old"] and not any(map(is_open, results["findings"])):
        # If both builds stop early on a case, the rest of the new build has not been tested on it.
        tested -= totals["stopped"]
    if totals["lost_once"] > _MOST_LOST_ONCE:
        return (
            f"{totals['lost_once']:,} cases each took a worker down, and did not when they were run again. "
            "Either the new build dies now and then, or this machine kills its processes."
        )
    if tested >= _LEAST_TESTED * cases:
        return _why_limit_hardly_applied(totals)
    lines = [
        f"Only {tested:,} of {plural(cases, 'case')} got a verdict, so this run has tested next to nothing:"
    ]
    for table, label in _NO_VERDICT.items():
        for reason, _ in counts(results, table).most_common(1):
            lines.append(f"  {totals[table]:,} {label}, most often: {reason}")
    return "\n".join(lines)


def _why_limit_hardly_applied(totals: Counter[str]) -> str | None:
    if totals["limit_applied"] >= _LEAST_TESTED * totals["with_cost_limit"]:
        return None
    return (
        f"--cost-limit was applied to only {totals['limit_applied']:,} of "
        f"{plural(totals['with_cost_limit'], 'compilation')}. The baseline fails on the others, "
        "or the device cannot measure them."
    )


def kernels(results: Results) -> Counter[Kernel]:
    rows = ((row.rsplit("|", 3), count) for row, count in sorted(counts(results, "kernels").items()))
    return Counter({Kernel(*parts): count for parts, count in rows if len(parts) == len(Kernel._fields)})


def rules_by_pass(results: Results) -> dict[str, dict[str, int]]:
    """How often each rule fired, with 0 for those that never did."""
    fired = counts(results, "rules")
    passes: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for row in (*results["reachable"].get("rules", ()), *sorted(fired)):
        pass_name, _, rule = row.partition("/")
        passes[pass_name][rule] = fired[row]
    return passes
