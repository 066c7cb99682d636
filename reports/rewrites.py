"""Which rewrites of the passes that campaigns aimed at fired, and which never did."""

from reports.coverage import counts, reachable
from reports.merge import Report
from reports.records import aim_of
from reports.table import Table

_FROM_DUMPS = (
    "This compiler names no rules. Its dumps show the ops that a pass made and removed, "
    "but not the rewrites that never fired."
)


def aimed_rewrites_table(report: Report) -> Table:
    aimed = {name for summary in report.campaigns.values() for name in aim_of(summary).get("passes", ())}
    rules, seen = reachable(report.total, "rules"), counts(report.total, "rewrites")
    fired = {**dict.fromkeys(rules, 0), **seen}
    fired = {name: count for name, count in fired.items() if aimed & {name, name.partition("/")[0]}}
    if not rules:
        fired |= dict.fromkeys(sorted(aimed.difference(name.partition("/")[0] for name in seen)), 0)
    rows = [
        (*name.partition("/")[::2], count or "never")
        for name, count in sorted(fired.items(), key=lambda row: (-row[1], row[0]))
    ]
    return Table(
        "Rewrites of the aimed passes", ("pass", "rewrite", "cases"), rows, "" if rules else _FROM_DUMPS
    )
