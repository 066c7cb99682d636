"""What the campaigns with `--diff` aimed at, what they could not aim at, and what they hit."""

from reports.coverage import counts, reachable
from reports.merge import Report
from reports.table import Row, Table


def diff_table(report: Report) -> Table:
    """An outside compiler shows its passes only in the few cases that are traced."""
    total, rows = report.total, list[Row]()
    hits, traced = counts(total, "diff"), counts(total, "diff_traced")
    for goal in reachable(total, "diff"):
        kind, name, remark = _fields(goal)
        if kind == "pass" and traced[""]:
            result = f"{traced[name]} of {traced['']} traced" if name in traced else "not seen to run"
        else:
            result = str(hits[goal] or "never")
        rows.append((kind, name, result, remark))
    for kind, name, reason in map(_fields, reachable(total, "diff_missed")):
        rows.append((kind, name, "not aimed at", reason))
    if not rows and any(summary.get("diff") for summary in report.campaigns.values()):
        rows.append(("nothing", "", "", "no known op, pass or lit test, so the search was not aimed by it"))
    return Table("What the diff touches", ("kind", "name", "cases that hit", "remark"), rows)


def _fields(goal: str) -> tuple[str, str, str]:
    kind, _, rest = goal.partition("\t")
    name, _, remark = rest.rpartition("\t")
    return kind, name, remark
