"""The real LiteRT. These tests need none of the `test` extra, whose xdsl its converter does not allow."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest

from compiler.dialects.text import parse_module
from compiler.options import CompileOptions
from harness.findings.exports.script import as_script
from harness.findings.known import SHIPPED, load_known
from harness.findings.repro import read_repro
from harness.generators.case import Case
from harness.judging.blame import diagnose
from harness.judging.gate import judge
from harness.judging.verdict import Status
from tests.harness.campaign.running import CHECKOUT, fuzz, summary_of
from tests.harness.targets.extras import assert_shipped_findings_reproduce, need, target_or_skip

CBRT = """func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = stablehlo.cbrt %x : tensor<8xf32>
  return %0 : tensor<8xf32>
}"""


@pytest.fixture(autouse=True)
def _extra():
    need("litert")


def test_a_short_campaign_gives_most_cases_a_verdict_and_the_shipped_findings_reproduce(capsys):
    fuzz("--target", "litert", "--seed", 1, "--cases", 35, "--out", "out")
    summary = summary_of()
    totals = summary["coverage"]["totals"]
    assert totals.get("unsupported", 0) + totals.get("unchecked", 0) <= 7
    assert_shipped_findings_reproduce(summary)
    assert "delete its entry" not in capsys.readouterr().out
    assert (totals["cases"], summary["errors"]) == (35, [])


def test_a_script_needs_only_litert_and_fails_only_on_the_bug(tmp_path):
    findings = load_known(SHIPPED / "litert/known-findings.toml")
    case = read_repro(next(one.repro for one in findings if "[stablehlo remainder]" in one.signature)).case
    with target_or_skip("litert") as target:
        script = as_script(diagnose(target, case, judge(target, case)))
        assert "tfl.floor_mod" in target.compiler.output_text(case.module, case.options)
    imported = set(re.findall(r"^ *(?:from|import) (\w+)", script, re.MULTILINE)) - sys.stdlib_module_names
    assert imported == {"litert_converter", "ai_edge_litert", "numpy", "ml_dtypes"}
    fixed = script.replace("run(PROGRAM, inputs, OPTIONS)", "[np.fmod(inputs[1], inputs[0])]")
    for text, ending in ((script, "is there."), (fixed, "is gone.")):
        (tmp_path / "bug.py").write_text(text)
        done = subprocess.run([sys.executable, "-I", tmp_path / "bug.py"], capture_output=True, text=True)
        assert done.stdout.strip().endswith(ending), done.stderr


def test_a_crash_shows_the_ir_that_its_pass_was_given():
    case = read_repro((SHIPPED / "litert/known-findings/82caf761.mlir").read_text()).case
    with target_or_skip("litert") as target:
        failing = diagnose(target, case, judge(target, case))
        assert failing.step == "tfl-optimize"
        assert "tfl.pad" in failing.text(failing.stages[0] - 1)
        assert "oneDNN" not in failing.failure.message


def program(body, result, *arguments):
    names = ", ".join(f"%{name}: tensor<{type_}>" for name, type_ in zip("xy", arguments, strict=False))
    return f"func.func @main({names}) -> tensor<{result}> {{\n%0 = {body}\nreturn %0 : tensor<{result}>\n}}"


def scan(name, extent, dtype):
    row, one = f"tensor<{extent}x{dtype}>", f"tensor<{dtype}>"
    body = f""""stablehlo.reduce_window"(%x, %y) ({{
      ^bb0(%a: {one}, %b: {one}):
        %c = stablehlo.{name} %a, %b : {one}
        stablehlo.return %c : {one}
    }}) {{window_dimensions = array<i64: {extent}>, padding = dense<[[0, {extent - 1}]]> : tensor<1x2xi64>}}
      : ({row}, {one}) -> {row}"""
    return program(body, f"{extent}x{dtype}", f"{extent}x{dtype}", dtype)


def test_what_litert_declines_on_purpose_or_would_take_minutes_over_is_no_finding():
    divisions = (f"stablehlo.{name} %x, %y : tensor<2xi32>" for name in ("divide", "remainder"))
    declined = [program(body, "2xi32", "2xi32", "2xi32") for body in divisions]
    declined += [scan("add", 2, "ui32"), scan("minimum", 128256, "f32")]
    with target_or_skip("litert") as target:

        def status(text):
            module = parse_module(text)
            inputs = [np.zeros(arg.shape, arg.dtype.carrier) for arg in module.entry.args]
            return judge(target, Case(module, inputs, CompileOptions())).status

        assert list(map(status, declined)) == [Status.UNSUPPORTED] * len(declined)
        assert status(scan("minimum", 64, "f32")) == Status.PASS


def test_the_manuals_file_is_a_target_through_its_entry_point(tmp_path):
    page = (CHECKOUT / "docs/extending.md").read_text()
    (tmp_path / "my_litert.py").write_text(re.search(r"```python my_litert.py\n(.*?)```", page, re.DOTALL)[1])
    (info := tmp_path / "mine-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[tilefuzz.targets]\nmy-litert = my_litert:target\n")
    (tmp_path / "right.mlir").write_text(CBRT.replace("cbrt", "abs"))
    (tmp_path / "wrong.mlir").write_text(CBRT)
    command = [sys.executable, "-c", "import _tilefuzz_command as c; raise SystemExit(c.main())", "check"]
    environment = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{CHECKOUT}"}
    for name, status, said in (("right", 0, "pass"), ("wrong", 1, "wrong-values")):
        words = [*command, tmp_path / f"{name}.mlir", "--target", "my-litert"]
        done = subprocess.run(words, env=environment, capture_output=True, text=True)
        assert (done.returncode, said in done.stdout) == (status, True), done.stdout + done.stderr
