import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness.cli import main
from reports.text import printable
from tests.reports.folders import finding, write_campaign, write_hostile_campaign

HOSTILE = [
    "<script>alert(1)</script>",
    "=cmd|' /C calc'!A0",
    "@SUM(1) [a](http://example.invalid) ![b](c) *d* `e` | f\n# g",
    "\x1b[2J\x07\u202e\ud800",
    "long" * 100,
]


@pytest.fixture
def report(capsys):
    def run(*words, status=None):
        code = main(["report", *words])
        printed = capsys.readouterr()
        assert code == status if status is not None else code != 2, printed.err
        return printed.out + printed.err

    return run


def test_text_leads_with_what_was_found_and_what_was_never_reached(report):
    write_campaign("a", findings=[finding()])
    blocks = report("a", status=1).split("\n\n")
    titles = [block.splitlines()[0] for block in blocks]
    assert titles[:4] == ["1 finding in 100 cases", "Findings", "Repros", "Never reached"]
    assert " ".join(blocks[1].splitlines()[-1].split()) == "0a1b2c3d new wrong-values in fuse 2 3 17"
    assert "a/findings/0a1b2c3d/repro.mlir" in blocks[2]
    assert [line.split()[-1] for line in blocks[3].splitlines()[3:]] == ["exp", "silu"]


def test_columns_that_have_no_room_go_on_below(report):
    dtypes = [f"dtype{number}" for number in range(20)]
    write_campaign("a", coverage={"kernels": {f"add|{dtype}|tile|dram": 1 for dtype in dtypes}})
    lines = report("a").splitlines()
    assert max(map(len, lines)) <= 100
    assert sum(line.count(" D") for line in lines if line.startswith("add ")) == 20


def test_campaigns_add_up_and_the_smaller_repro_stands_for_a_finding(report):
    write_campaign("a", findings=[finding(ops=5, first_case=2)])
    write_campaign("b", seed=2, findings=[finding()], coverage={"ops": {"ttir.exp": 1}})
    total = json.loads(report("a", "b", "./a", "--format", "json"))
    assert (total["cases"], total["cpu_seconds"], total["seed"], total["target"]) == (200, 4, None, "builtin")
    assert total["coverage"]["ops"] == {"ttir.add": 500, "ttir.exp": 1}
    assert total["never_reached"] == {"families": [], "ops": [], "rules": ["fuse/silu"]}
    [one] = total["findings"]
    assert (one["count"], one["first_case"], one["repro"]) == (6, 2, "b/findings/0a1b2c3d/repro.mlir")


def test_grids_merge_and_their_shares_leave_illegal_cells_out(report):
    for name, marks, reached in (("a", "..x", "f32"), ("b", ".x.", "i1")):
        grid = {"columns": ["f32", "i32", "i1", "ui8"], "rows": {"ttir.exp": marks + "x"}}
        write_campaign(name, grids={"op_dtypes": grid}, coverage={"op_dtypes": {f"ttir.exp|{reached}": 1}})
    lines = [" ".join(line.split()) for line in report("a", "b").splitlines()]
    assert "op by element type 2 3 66.6% 1" in lines
    assert "exp 2 3 i32 ui8" in lines


def test_passes_and_allowances_are_listed_and_idle_passes_named(report):
    passes, allowances = {"ttir-fusing": 2, "ttnn-trace": 0}, {"softmax": 5}
    write_campaign("a", coverage={"totals": {"traced": 3}, "passes": passes, "allowances": allowances})
    lines = [" ".join(line.split()) for line in report("a").splitlines()]
    assert {"passes never fired in 3 traced cases 1 ttnn-trace", "ttir-fusing 2", "softmax 5"} <= set(lines)
    assert "ttnn-trace <b>0</b>" in report("a", "--format", "html")


def test_findings_of_different_compilers_stay_apart(report):
    for target in ("xla", "iree"):
        write_campaign(target, target=target, findings=[finding()])
    assert report("xla", "iree").startswith("2 findings in 200 cases")


def test_overlapping_and_missing_shards_are_pointed_out(report):
    for name, shard in (("a", [1, 3]), ("b", [3, 3]), ("c", [1, 1])):
        write_campaign(name, shard=shard)
    assert "Missing shards: 2/3." in report("a", "b")
    assert "share cases" not in report("a", "b")
    assert "a and c share cases" in report("a", "c")


def test_a_comparison_names_what_came_and_went(report):
    write_campaign("old", findings=[finding("gone", id="1"), finding("stays", id="2")])
    write_campaign(
        "new",
        findings=[finding("stays", id="2"), finding("came", id="3")],
        coverage={"rules": {"fuse/silu": 1}},
    )
    tables = json.loads(report("new", "--compare", "old", "--format", "json"))["comparison"]
    changes = {row["signature"]: row["change"] for row in tables["Findings against the baseline"]}
    assert changes == {"came": "new", "stays": "in both", "gone": "not seen again"}
    rows = {row["what"]: row["names"] for row in tables["Coverage against the baseline"]}
    assert (rows["rules lost"], rows["rules gained"]) == ("fuse/linear", "fuse/silu")


def test_a_coverage_floor_fails_only_below_it(report):
    write_campaign("a")
    report("a", "--floor", "rules=50", "--floor", "checked=90%", status=0)
    assert "rules fired: 50.0%, below the floor of 50.1%" in report("a", "--floor", "rules=50.1", status=3)
    write_campaign("b", reachable={})
    assert "not measured" in report("b", "--floor", "rules=1", status=3)
    with pytest.raises(SystemExit, match="2"):
        report("a", "--floor", "rules")


@pytest.mark.parametrize(
    ("name", "start"), [("r.md", "# No"), ("r.csv", "table,"), ("r.json", "{"), ("r.html", "<!"), ("r", "No")]
)
def test_the_output_file_chooses_the_format_even_with_no_case_run(name, start, report):
    write_campaign("a", cases=0, search_seconds=0, coverage={}, reachable={}, timeline=[])
    report("a", "-o", name, status=0)
    assert Path(name).read_text().startswith(start)


@pytest.mark.parametrize("name", HOSTILE, ids=range(len(HOSTILE)))
class TestNamesStayText:
    @pytest.fixture(autouse=True)
    def campaign(self, name):
        write_hostile_campaign("a", name)

    @pytest.mark.parametrize("full", [(), ("--full",)])
    def test_in_a_terminal_of_100_columns(self, full, report):
        lines = report("a", "--compare", "a", *full).split("\n")
        assert all(line.isprintable() and len(line) <= 100 for line in lines)

    def test_in_csv(self, report):
        rows = list(csv.reader(io.StringIO(report("a", "--format", "csv"))))
        assert {len(row) for row in rows} == {4}
        assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]

    def test_in_markdown(self, name, report):
        reader = pytest.importorskip("markdown_it").MarkdownIt().enable(["table", "strikethrough"])
        tokens = reader.parse(report("a", "--format", "markdown"))
        inline = [child for token in tokens for child in token.children or ()]
        assert {child.type for child in inline} == {"text"}
        assert " ".join(name.split()) in [child.content for child in inline] or "\x1b" in name

    def test_in_junit(self, name, report):
        report("a", "-o", "junit.xml")
        finding, _ = ElementTree.parse("junit.xml").iter("failure")
        assert finding.text.startswith(printable(name))

    def test_in_json_and_html(self, name, report):
        assert json.loads(report("a", "--format", "json"))["findings"][0]["signature"] == name
        report("a", "-o", "page.html")
        assert "<script" not in Path("page.html").read_text()


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"format": 2}, "has format 2, but this release reads format 1"),
        ({"format": "npm"}, "is not a campaign's summary"),
        ({"cases": "many"}, "summary.cases must be a whole number"),
        ({"cpu_seconds": float("nan")}, "summary.cpu_seconds must be at least 0"),
        ({"coverage": {"ops": []}}, "summary.coverage['ops'] must be an object"),
        ({"shard": [3, 2]}, "there is no shard"),
        ({"findings": [finding(repro="../secret")]}, "lies outside the folder"),
    ],
)
def test_a_damaged_summary_is_named_with_its_cause(changes, complaint, report):
    write_campaign("a", **changes)
    printed = report("a", status=2)
    assert printed.startswith("tilefuzz: a/summary.json")
    assert complaint in printed


def test_what_is_no_campaign_is_named(report):
    assert "there is no folder a" in report("a", status=2)
    Path("a").mkdir()
    assert "a is not a campaign folder" in report("a", status=2)
    Path("a/summary.json").write_text('{\n "format": 1,\n "se')
    assert "a/summary.json:3:2: the file is damaged" in report("a", status=2)
    assert "is not a folder" in report("a/summary.json", status=2)


def test_a_link_pulls_no_file_into_the_page(report):
    write_campaign("a", findings=[finding()])
    Path("secret").write_text("secret")
    link = Path("a/findings/0a1b2c3d/after.mlir")
    link.unlink()
    link.symlink_to("../../../secret")
    assert "is a link" in report("a", "--format", "html", status=2)
