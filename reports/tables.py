"""A report as tables, in the order that matters: what was found, what was missed, what was reached."""

from collections import Counter, defaultdict

from reports.coverage import Share, counts, kernels, rules_by_pass, why_hardly_tested
from reports.diff_aim import diff_table
from reports.gaps import coverage_table, main_gaps_table, never_reached_table, traced_cases, untested_tables
from reports.merge import Report
from reports.records import Results, Summary, aim_of, costs_within_limit, is_open
from reports.rewrites import aimed_rewrites_table
from reports.table import Row, Table
from reports.text import plural

# The letter of a memory is its initial, but "h" is taken by height_sharded.
_MEMORY_LETTERS = {"host": "x"}


def verdict(report: Report) -> str:
    results = report.total
    is_gate = all(summary.get("baseline") for summary in report.campaigns.values())
    noun, found = "regression" if is_gate else "finding", sum(map(is_open, results["findings"]))
    met = sum(entry["count"] > 0 for entry in results["known"])
    fixed = sum(finding["status"] == "fixed" for finding in results["findings"])
    none = "Too little evidence" if why_hardly_tested(results) else f"No {noun}s"
    parts = [f"{plural(found, noun) if found else none} in {plural(results['cases'], 'case')}"]
    parts += [f"{count} {what}" for count, what in ((met, "known"), (fixed, "fixed")) if count]
    if costs := len(costs_within_limit(results)):
        parts.append(f"{plural(costs, 'change')} of cost to review")
    if old := counts(results, "totals")["old"]:
        parts.append(f"{old:,} failed on the baseline too")
    if unjudged := sum(error["count"] for error in results["errors"]):
        parts.append(f"{plural(unjudged, 'case')} could not be judged")
    return "; ".join(parts)


def brief_tables(report: Report) -> list[Table]:
    """What a campaign prints at its end."""
    total = report.total
    tables = [
        warnings_table(report),
        findings_table(total),
        costs_table(total),
        _met_table(total),
        *trouble_tables(total),
        coverage_table(total)._replace(note=_statuses(total)),
        diff_table(report),
        aimed_rewrites_table(report),
        main_gaps_table(total),
    ]
    return [table for table in tables if table.rows]


def _met_table(results: Results) -> Table:
    rows = [(one["count"], one["signature"], one["note"]) for one in results["known"] if one["count"]]
    return Table("Known findings that were hit", ("count", "signature", "note"), rows)


def _statuses(results: Results) -> str:
    totals = counts(results, "totals")
    parts = [f"{totals[status]:,} {status}" for status in ("pass", "unsupported", "unchecked")]
    failed = totals["finding"] + totals["old"]
    return f"Cases: {', '.join(parts)}, {failed:,} failed.\n{_speed(results)}"


def _speed(results: Results) -> str:
    compilations = counts(results, "totals")["checked_compilations"]
    return (f"{plural(compilations, 'checked compilation')}; " if compilations else "") + (
        f"{results['cases'] / max(results['search_seconds'], 0.001):,.1f} cases a second of search; "
        f"{results['wall_seconds']:,.1f} s on the clock, {results['cpu_seconds']:,.1f} s of CPU."
    )


def all_tables(report: Report, *, compact: bool = False) -> list[Table]:
    """`compact` folds the long tables, for reading in a terminal."""
    total = report.total
    tables = [
        warnings_table(report),
        findings_table(total),
        costs_table(total),
        repros_table(total),
        known_table(total),
        old_table(total),
        *trouble_tables(total),
        never_reached_table(total, compact=compact),
        coverage_table(total),
        diff_table(report),
        aimed_rewrites_table(report),
        *untested_tables(total, compact=compact),
        campaigns_table(report),
        totals_table(total),
        families_table(total),
        *reason_tables(total),
        allowances_table(total),
        passes_table(total),
    ]
    if compact:
        tables += [_rules_by_pass_table(total), _kernel_grid(total), storage_table(total)]
    else:
        tables += [_ops_table(total), _rules_table(total), _kernels_table(total)]
    return [table for table in tables if table.rows]


def warnings_table(report: Report) -> Table:
    return Table("Warnings", ("warning",), [(text,) for text in report.warnings()])


def findings_table(results: Results) -> Table:
    rows = [
        (one["id"], one["status"], one["signature"], one["ops"], one["count"], one["first_case"])
        for one in results["findings"]
    ]
    return Table("Findings", ("id", "status", "signature", "ops", "count", "first case"), rows)


def costs_table(results: Results) -> Table:
    """It is empty if every cost is the same."""
    trends = counts(results, "costs")
    rows = [
        (one["id"], one["status"], f"{one['growth']:g}x", one["pass"])
        for one in results["findings"]
        if "growth" in one
    ]
    if not rows and trends.keys() <= {"same"}:
        return Table("Costs against the baseline", (), [])
    changes = ", ".join(f"{trends[name]:,} {name}" for name in sorted(trends))
    note = (
        f"Compilations: {changes}. Growth is that of the repro's worst measure, and fails past --cost-limit."
    )
    headers = ("id", "status", "growth", "pass")
    return Table("Costs against the baseline", headers, rows or [("", "no regression", "", "")], note)


def repros_table(results: Results) -> Table:
    return Table("Repros", ("id", "file"), [(one["id"], one["repro"]) for one in results["findings"]])


def known_table(results: Results) -> Table:
    rows = [
        (entry["signature"], entry["status"], entry["count"], entry["note"]) for entry in results["known"]
    ]
    return Table("Known findings", ("signature", "status", "count", "note"), rows)


def old_table(results: Results) -> Table:
    return Table(
        "Failures that the baseline shows too", ("failure", "cases"), counts(results, "old").most_common()
    )


def trouble_tables(results: Results) -> list[Table]:
    errors = [(error["cause"], error["count"], error["first_case"]) for error in results["errors"]]
    note = "These are bugs in Tilefuzz, not in the compiler. summary.json has the tracebacks."
    return [
        Table("Cases that could not be judged", ("cause", "count", "first case"), errors, note),
        Table("Workers lost", ("what happened", "times"), list(Counter(results["incidents"]).items())),
    ]


def campaigns_table(report: Report) -> Table:
    rows = [
        (str(folder), _setup(one), str(one["seed"]), one["workers"], one["cases"], one["state"])
        for folder, one in report.campaigns.items()
    ]
    notes = [f"{one} and {other} share cases, which count twice." for one, other in report.overlaps()]
    if len(rows) > 1 and (missing := report.missing_shards()):
        notes.append(f"Missing shards: {', '.join(missing)}.")
    headers = ("folder", "target", "seed", "workers", "cases", "state")
    return Table("Campaigns", headers, rows, " ".join(notes))


def _setup(summary: Summary) -> str:
    settings = [
        f"{name} {summary.get(name)}"
        for name in ("build", "executor", "fault", "family")
        if summary.get(name)
    ]
    settings += [f"{name}={value}" for name, value in summary.get("pins", {}).items()]
    settings += [f"aimed at {name}" for names in aim_of(summary).values() for name in names]
    if baseline := summary.get("baseline"):
        settings.append(
            " ".join(filter(None, ["against", baseline["target"], baseline["build"], baseline["fault"]]))
        )
        settings += [f"baseline's {name}={value}" for name, value in baseline.get("options", {}).items()]
        settings += [f"cost limit {baseline['cost_limit']:g}"] if "cost_limit" in baseline else []
    if summary["shard"][1] > 1:
        settings.append("shard {}/{}".format(*summary["shard"]))
    return ", ".join([summary["target"], *settings])


def totals_table(results: Results) -> Table:
    totals, cases = counts(results, "totals"), results["cases"]
    shares = {
        "cases with more than one tile": Share(totals["multi_tile"], cases),
        "cases unsupported": Share(totals["unsupported"], cases),
        "cases with no element checked": Share(totals["unchecked"], cases),
    }
    rows = [(label, share.part, share.whole, share) for label, share in shares.items() if share.whole]
    note = f"{totals['ops'] / max(cases, 1):.1f} ops a case; {_speed(results)}"
    return Table("Totals", ("measure", "count", "of", "share"), rows, note)


def families_table(results: Results) -> Table:
    checked, elements = counts(results, "family_checked"), counts(results, "family_elements")
    rows = [
        (family, cases, Share(checked[family], elements[family]))
        for family, cases in counts(results, "families").most_common()
    ]
    return Table("Families", ("family", "cases", "elements checked"), rows)


def reason_tables(results: Results) -> list[Table]:
    return [
        Table(status.capitalize(), ("reason", "cases"), counts(results, status).most_common())
        for status in ("unsupported", "unchecked")
    ]


def allowances_table(results: Results) -> Table:
    note = "These cases had wider bounds, for a pattern that the compiler may fuse."
    return Table("Allowances", ("allowance", "cases"), counts(results, "allowances").most_common(), note)


def storage_table(results: Results) -> Table:
    runs: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for kernel, count in kernels(results).items():
        runs[f"{kernel.dtype} {kernel.layout}"][kernel.memory] += count
    memories = sorted({memory for row in runs.values() for memory in row})
    rows: list[Row] = [(name, *(row[memory] for memory in memories)) for name, row in sorted(runs.items())]
    return Table("Kernel runs by dtype, layout and memory", ("dtype, layout", *memories), rows)


def passes_table(results: Results) -> Table:
    rows = [(name, cases) for name, cases in counts(results, "passes").most_common() if cases]
    return Table("Passes that fired", ("pass", "cases changed"), rows, f"Of {traced_cases(results)}.")


def _rules_by_pass_table(results: Results) -> Table:
    rows = [
        (name, sum(map(bool, rules.values())), len(rules), sum(rules.values()))
        for name, rules in rules_by_pass(results).items()
    ]
    return Table("Rules fired, by pass", ("pass", "rules fired", "of", "firings"), rows)


def _kernel_grid(results: Results) -> Table:
    """Four dimensions in two: each cell has a letter for each layout and memory."""
    runs = kernels(results)
    memories = sorted({kernel.memory for kernel in runs} - {""})
    letters = {memory: _MEMORY_LETTERS.get(memory, memory[0]) for memory in memories}
    by_op, by_dtype = Counter[str](), Counter[str]()
    cells: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for kernel, count in runs.items():
        by_op[kernel.op] += count
        by_dtype[kernel.dtype] += count
        letter = letters.get(kernel.memory, "?")
        cells[kernel.op, kernel.dtype].add(letter.upper() if kernel.layout == "tile" else letter)
    dtypes = [dtype for dtype, _ in by_dtype.most_common()]
    rows: list[Row] = [
        (op, count, *("".join(sorted(cells[op, dtype])) for dtype in dtypes)) for op, count in by_op.items()
    ]
    legend = ", ".join(f"{letter} {memory}" for memory, letter in letters.items())
    note = f"Memory: {legend}. Layout: capitals are tile, small letters row_major."
    return Table("Kernels: op x dtype x layout x memory", ("op", "runs", *dtypes), rows, note)


def _ops_table(results: Results) -> Table:
    return Table("Ops", ("op", "generated"), sorted(counts(results, "ops").items()))


def _rules_table(results: Results) -> Table:
    passes = rules_by_pass(results).items()
    rows = [(f"{name}/{rule}", count) for name, rules in passes for rule, count in rules.items()]
    return Table("Rules", ("rule", "firings"), rows)


def _kernels_table(results: Results) -> Table:
    rows = [(" ".join(kernel), count) for kernel, count in kernels(results).items()]
    return Table("Kernels: op x dtype x layout x memory", ("op, dtype, layout, memory", "runs"), rows)
