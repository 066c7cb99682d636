from pathlib import Path

from reports.merge import Report
from reports.records import no_results
from reports.rewrites import aimed_rewrites_table


def table(passes, rules, seen):
    total = no_results() | {"coverage": {"rewrites": seen}, "reachable": {"rules": rules}}
    summary = {"aim": passes and {"ops": [], "dtypes": [], "passes": passes}}
    return aimed_rewrites_table(Report({Path("a"): summary}, total))


def test_rules_that_never_fired_are_named():
    rows = table(["fuse"], ["fuse/mean", "fuse/silu", "dce/dead-op"], {"fuse/silu": 3}).rows
    assert rows == [("fuse", "silu", 3), ("fuse", "mean", "never")]


def test_an_outside_pass_shows_what_its_dumps_do():
    shown = table(["ttir-fusing", "cse"], [], {"ttir-fusing/makes ttir.silu": 2})
    assert shown.rows == [("ttir-fusing", "makes ttir.silu", 2), ("cse", "", "never")]
    assert "names no rules" in shown.note


def test_there_is_no_table_without_an_aim():
    assert not table(None, ["fuse/mean"], {}).rows
