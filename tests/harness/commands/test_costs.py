"""Cost regressions against a baseline, from the meter to the commands."""

import json
import shlex
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from compiler.dialects.text import parse_module
from compiler.options import CompileOptions
from device.meter import Cost, Measurement
from harness.faults import FAULTS
from harness.faults.fault import Fault, never
from harness.findings.costs import CostTriage
from harness.generators.case import Case
from harness.judging.cost import CostChange, Trend, compare_costs
from harness.judging.target_under_test import opened
from harness.targets.protocol import TargetSpec

T = "tensor<1x2x32x32xf32>"
ATTENTION = f"""func.func @main(%q: {T}, %k: {T}, %v: {T}) -> {T} {{
  %kt = "ttir.permute"(%k) <{{permutation = array<i64: 0, 1, 3, 2>}}> : ({T}) -> {T}
  %s = "ttir.matmul"(%q, %kt) : ({T}, {T}) -> {T}
  %p = "ttir.softmax"(%s) <{{dimension = 3 : si32, numericStable = true}}> : ({T}) -> {T}
  %r = "ttir.matmul"(%p, %v) : ({T}, {T}) -> {T}
  return %r : {T}
}}"""
AGAINST_LEVEL_1 = ("--baseline-option", "optimization_level=1")
WITHOUT_SILU = ("--fault", "without-silu", "--baseline-target", "builtin")
LOST_SILU = "cost in fuse/silu: no longer fires"


def silu(padding=0, type_=T):
    """A SiLU, followed by so many ops that no fusion touches."""
    tail = "".join(f'  %{n + 2} = "ttir.sin"(%{n + 1}) : ({type_}) -> {type_}\n' for n in range(padding))
    return f"""func.func @main(%x: {type_}) -> {type_} {{
  %0 = "ttir.sigmoid"(%x) : ({type_}) -> {type_}
  %1 = "ttir.multiply"(%x, %0) : ({type_}, {type_}) -> {type_}
{tail}  return %{padding + 1} : {type_}
}}"""


@pytest.fixture(autouse=True)
def switchable_fusion(monkeypatch):
    def as_identity(op, rewriter):
        return op.operands[0]

    for name, rule in (("without-silu", never), ("wrong-silu", as_identity)):
        monkeypatch.setitem(FAULTS, name, Fault(name, "", "fuse", 2, {"silu": rule}))


@pytest.mark.slow
def test_a_command_that_lost_a_fusion_passes_and_names_it(tilefuzz):
    compiler = f"{shlex.quote(sys.executable)} -m harness.cli compile -O"
    builds = ("--command", f"{compiler} 0", "--baseline-command", f"{compiler} 1")
    ended = tilefuzz("check", "a.mlir", *builds, a=ATTENTION)
    assert ended.status == 0
    assert "no longer makes ttnn.scaled_dot_product_attention" in ended.out


def test_check_names_each_cause_and_fails_only_past_the_limit(tilefuzz):
    within = tilefuzz("check", "a.mlir", *AGAINST_LEVEL_1, "--cost-limit", 2, "--json", a=ATTENTION)
    assert within.status == 0
    assert [cause["pass"] for cause in within.rows[0]["cost"]["causes"]] == ["fuse", "fuse-attention"]
    past = tilefuzz("check", "a.mlir", *AGAINST_LEVEL_1, "--cost-limit", 1.5)
    assert past.status == 1 and "past the limit of 1.5" in past.out


def test_a_new_fusion_is_a_trade_off_and_fails_nothing(tilefuzz):
    words = ("-O", 1, "--baseline-option", "optimization_level=0", "--cost-limit", 1, "--json")
    ended = tilefuzz("check", "a.mlir", *words, a=ATTENTION)
    assert ended.status == 0 and ended.rows[0]["cost"]["trend"] == "trade-off"


def test_a_lost_fusion_is_shown_even_if_nothing_grows(tilefuzz, monkeypatch):
    fault = Fault("without", "", "fuse", 1, {"spatial-mean-to-one-axis": never})
    monkeypatch.setitem(FAULTS, fault.name, fault)
    image, pixel = "tensor<1x4x4x8xf32>", "tensor<1x1x1x8xf32>"
    text = f"""func.func @main(%x: {image}) -> {pixel} {{
      %0 = "ttir.mean"(%x) <{{dim_arg = [1 : i32, 2 : i32], keep_dim = true}}> : ({image}) -> {pixel}
      return %0 : {pixel}
    }}"""
    words = ("--fault", fault.name, "--baseline-target", "builtin", "--cost-limit", 1)
    ended = tilefuzz("check", "a.mlir", *words, a=text)
    assert ended.status == 0 and "spatial-mean-to-one-axis no longer fires" in ended.out


def test_the_price_of_a_fix_is_no_regression(tilefuzz):
    ended = tilefuzz("check", "a.mlir", "--baseline-fault", "wrong-silu", "--cost-limit", 1, a=silu())
    assert ended.status == 0 and "but gets this function wrong" in ended.out


def test_a_limit_that_cannot_be_applied_is_no_pass(tilefuzz):
    Path("old.sh").write_text(
        "grep -q sigmoid $1 && echo 'error: not supported' >&2 && exit 1\n"
        f"exec {shlex.quote(sys.executable)} -m harness.cli compile $1\n"
    )
    ended = tilefuzz("check", "a.mlir", "--baseline-command", "sh old.sh", "--cost-limit", 2, a=silu())
    assert ended.status == 3 and "the cost is not compared" in ended.out


@pytest.mark.slow
def test_a_campaign_that_compares_no_cost_does_not_pass_its_limit(tilefuzz):
    Path("old.sh").write_text(
        "grep -q softmax $1 && echo 'error: not supported' >&2 && exit 1\n"
        f"exec {shlex.quote(sys.executable)} -m harness.cli compile $1\n"
    )
    words = (
        "--family",
        "softmax-chain",
        "--cases",
        3,
        "--seed",
        1,
        "-n",
        0,
        "--baseline-command",
        "sh old.sh",
    )
    ended = tilefuzz("fuzz", *words, "--cost-limit", 2)
    assert ended.status == 3 and "--cost-limit was applied to only 0 of" in ended.out
    ended = tilefuzz("fuzz", *words)
    assert ended.status == 0 and "not compared" in ended.out


def test_a_function_too_large_for_values_is_measured_at_full_size(tilefuzz):
    ended = tilefuzz("check", "a.mlir", *WITHOUT_SILU, "--json", a=silu(type_="tensor<16384x32768xbf16>"))
    cost = ended.rows[0]["cost"]
    assert (cost["baseline"]["bytes_moved"], cost["new"]["bytes_moved"]) == (2 << 30, 5 << 30)


def test_a_reduced_cost_replays_against_a_baseline(tilefuzz):
    assert tilefuzz("reduce", "a.mlir", *WITHOUT_SILU, "-o", "r.mlir", a=silu(5)).status == 0
    text = Path("r.mlir").read_text()
    assert LOST_SILU in text and "ttir.sin" not in text
    replay = ("replay", "r.mlir", "--baseline-target", "builtin")
    shown = tilefuzz(*replay)
    assert shown.status == 0 and LOST_SILU in shown.out
    assert tilefuzz(*replay, "--cost-limit", 1.5).status == 1
    assert tilefuzz(*replay, "--cost-limit", 1.5, "--no-fault").status == 0
    assert tilefuzz("replay", "r.mlir").status == 3


def test_a_cost_is_bisected_and_exported_against_a_baseline(tilefuzz):
    assert tilefuzz("reduce", "a.mlir", *WITHOUT_SILU, "-o", "r.mlir", a=silu()).status == 0
    baseline = "--baseline-target", "builtin"
    bisect = "replay", "r.mlir", "--bisect", *baseline
    assert tilefuzz(*bisect).status == 128
    assert tilefuzz(*bisect, "--cost-limit", 1).status == 1
    assert tilefuzz(*bisect, "--cost-limit", 1, "--no-fault").status == 0
    Path("crashing.mlir").write_text(Path("r.mlir").read_text().replace("// fault: without-silu\n", ""))
    crashing = "--target", "command", "--command", "false", "--cost-limit", 1
    assert tilefuzz("replay", "crashing.mlir", "--bisect", *baseline, *crashing).status == 125
    assert "judged against a baseline" in tilefuzz("export", "r.mlir").err
    assert "op count: 1 -> 2" in tilefuzz("export", "r.mlir", *baseline).out
    assert tilefuzz("export", "r.mlir", *baseline, "--format", "lit").status == 2


def test_a_campaign_shows_a_cost_then_fails_on_it_and_accepts_it(tilefuzz):
    def statuses():
        findings = json.loads(Path("out/summary.json").read_text())["findings"]
        return {one["signature"]: one["status"] for one in findings}

    fuzz = ("fuzz", "-n", 0, "--seed", 1, "--cases", 8, "--from", "a.mlir", "--out", "out", *WITHOUT_SILU)
    assert tilefuzz(*fuzz, "--junitxml", "j.xml", a=silu(1)).status == 0
    assert statuses() == {LOST_SILU: "within limit"}
    assert f"<system-out>{LOST_SILU}" in Path("j.xml").read_text()
    assert tilefuzz("report", "out", "-o", "page.html").status == 0
    assert tilefuzz(*fuzz, "--resume", "--cost-limit", 1.1).status == 1
    assert tilefuzz("accept", "out").status == 0
    assert tilefuzz(*fuzz, "--resume", "--cost-limit", 1.1).status == 0
    assert statuses() == {LOST_SILU: "known"}


def test_a_cause_is_reported_again_when_it_first_goes_past_the_limit():
    spec = TargetSpec(fault="without-silu", baseline=TargetSpec(cost_limit=3))
    with opened(spec) as target:
        case, triage = Case(parse_module(silu(2)), [], CompileOptions()), CostTriage(target)
        change = compare_costs(target, case)
        assert triage.identify(case, change, 0)["is_within_limit"]
        assert "files" not in triage.identify(case, change, 1)
        target.baseline.spec = replace(target.baseline.spec, cost_limit=1.1)
        assert not triage.identify(case, compare_costs(target, case), 2)["is_within_limit"]


def test_an_unchanged_build_has_the_same_costs(tilefuzz):
    words = ("--cases", 15, "--seed", 1, "--out", "out", "--baseline-target", "builtin", "--cost-limit", 1)
    assert tilefuzz("fuzz", "-n", 0, *words).status == 0
    summary = json.loads(Path("out/summary.json").read_text())
    assert not summary["findings"] and list(summary["coverage"]["costs"]) == ["same"]


@pytest.mark.parametrize(
    ("now", "trend"),
    [
        ((101, 1000, 1000, 1000), Trend.HIGHER),
        ((100, 1000, 1005, 1000), Trend.SAME),
        ((90, 1000, 1000, 1000), Trend.LOWER),
        ((90, 900, 1000, 2000), Trend.TRADE_OFF),
        ((110, 1100, 1000, 500), Trend.HIGHER),
        # A saving of next to nothing does not excuse twice the memory.
        ((100, 999, 2000, 1000), Trend.HIGHER),
    ],
)
def test_trends(now, trend):
    costs = (Measurement(Cost(*one), Counter(), Counter(), frozenset()) for one in (now, (100, *[1000] * 3)))
    assert CostChange(*costs).trend is trend


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--cost-limit", 2), "needs a baseline"),
        (("--cost-limit", 0.1, *AGAINST_LEVEL_1), "not a ratio of 1 or more"),
        (("--baseline-option", "speed=11"), "no option 'speed'"),
        (("--baseline-option", "mesh=1x2"), "part of the program"),
        (("--command", "cat", *AGAINST_LEVEL_1), "optimization_level would not reach the command"),
        (("--cost-limit", 2, "--baseline-command", "false"), "does not even compile a single op"),
        (
            ("--cost-limit", 2, "--baseline-target", "stablehlo-opt", "--baseline-command", "cat"),
            "costs are measured on TTNN",
        ),
    ],
)
def test_bad_flags(tilefuzz, words, cause):
    ended = tilefuzz("check", "a.mlir", *words, a=silu())
    assert ended.status == 2 and cause in ended.err
