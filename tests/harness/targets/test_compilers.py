"""The real tt-mlir, XLA and IREE. Each takes seconds to start, so a test opens it as seldom as it can."""

import os
import subprocess
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest

from compiler.dialects.text import parse_module
from compiler.options import CompileOptions
from device.call import Rule, ops
from harness.api import FindingError, check
from harness.campaign.case_numbering import NumberedCases
from harness.findings import known
from harness.findings.known import load_known, shipped_known
from harness.findings.replay import replay
from harness.findings.repro import read_repro
from harness.findings.signature import finding_id
from harness.generators.case import Case
from harness.judging.aiming import aim_at, cases_for
from harness.judging.gate import judge
from harness.targets.drivers.cluster import partitions
from tests.harness.campaign.running import CHECKOUT, fuzz, summary_of, tilefuzz
from tests.harness.targets.extras import assert_shipped_findings_reproduce, need, target_or_skip
from tests.sampling import function_of

SHIPPED = {path.parent.name: load_known(path) for path in sorted(known.SHIPPED.glob("*/known-findings.toml"))}
CLAMPS = function_of(
    '%0 = "ttir.neg"(%x) : (T) -> T',
    '%1 = "ttir.clamp_scalar"(%0) <{min = 0.0 : f32, max = 1.0 : f32}> : (T) -> T',
    '%2 = "ttir.clamp_scalar"(%1) <{min = 2.0 : f32, max = 3.0 : f32}> : (T) -> T',
    '%3 = "ttir.add"(%2, %x) : (T, T) -> T',
)


@pytest.fixture(scope="module")
def tt_mlir():
    with target_or_skip("tt-mlir") as target:
        yield target


@pytest.mark.parametrize(("name", "cases"), [("tt-mlir", 40), ("xla", 12), ("iree", 4)])
def test_a_short_campaign_meets_the_shipped_findings_and_no_others(name, cases, capfd):
    need(name)
    status = fuzz("--target", name, "--seed", 1, "--cases", cases, "--max-ops", 4, "--out", "out")
    summary = summary_of()
    assert summary["coverage"]["totals"]["pass"] >= cases * 3 // 4
    assert summary["errors"] == []
    assert os.listdir() == ["out"]
    assert "error:" not in capfd.readouterr().err
    if shipped_known(name, summary["build"]):
        if name == "tt-mlir":
            assert "no longer reproduces" not in {entry["status"] for entry in summary["known"]}
        else:
            assert_shipped_findings_reproduce(summary)
        assert (status, summary["findings"]) == (0, [])


def test_shipped_repros_have_their_signatures_and_are_in_the_manual():
    manual = (CHECKOUT / "docs/found.md").read_text()
    assert len({finding.note for finding in SHIPPED["tt-mlir"]}) >= 15
    for name, findings in SHIPPED.items():
        known = cache(partial(shipped_known, name))
        for finding in (finding for finding in findings if finding.repro):
            repro = read_repro(finding.repro)
            assert (repro.target, repro.signature) == (name, finding.signature)
            assert finding in known(repro.build)
            assert f"{name}/known-findings/{finding_id(finding.signature)}.mlir" in manual


def test_shipped_findings_apply_to_their_build_only():
    assert shipped_known("tt-mlir", "jax-tt-plugin 0.1.4") == []


def as_stored(signature):
    """A rewrite's entry covers both kinds of wrong element, and keeps the id that it was released with."""
    return signature.replace("precision in ttir-fusing/", "wrong-values in ttir-fusing/")


@pytest.mark.parametrize("chips", [1, 2, 4])
def test_tt_mlirs_findings_replay_as_they_were_stored(chips, monkeypatch):
    # One of them takes all the memory that it may.
    monkeypatch.setenv("TILEFUZZ_COMPILE_GB", "0.4")
    with target_or_skip("tt-mlir") as tt_mlir:
        findings = [one for one in shipped_known("tt-mlir", tt_mlir.build) if partitions(one.repro) == chips]
        for position, finding in enumerate(findings):
            # Blame costs ten times the verdict.
            if position % 8:
                failures = judge(tt_mlir, read_repro(finding.repro).case).failures
                assert failures, finding.signature
                _, _, rest = finding.signature.partition(" ")
                assert as_stored(f"{failures[0].kind} {rest}") == finding.signature
            else:
                assert as_stored(replay(finding.repro, target=tt_mlir).signature) == finding.signature
        assert list(tt_mlir.compiler.plugin.worker.folder.glob("exports/**/*.*")) == []


def test_xla_passes_what_tt_mlir_gets_wrong():
    with target_or_skip("xla") as xla:
        for finding in SHIPPED["tt-mlir"]:
            verdict = judge(xla, read_repro(finding.repro).case)
            # XLA has neither Tenstorrent's kernels, nor a broadcast or a bitwise fold across host devices.
            has_other_op = any(
                f"stablehlo.{op}" in finding.repro for op in ("custom_call", "collective_broadcast")
            )
            is_beyond = has_other_op or "Unsupported reduction" in verdict.message
            # These two are bugs in StableHLO's own simplifications, and XLA gets them wrong too.
            expected = "finding" if finding_id(finding.signature) in ("3a577587", "2ccf48b5") else "pass"
            assert verdict.status == ("unsupported" if is_beyond else expected), finding.signature


def test_the_plugin_opens_no_socket_but_the_one_to_us(tt_mlir):
    session = subprocess.check_output(
        ["pgrep", "-s", str(tt_mlir.compiler.plugin.worker._process.pid)], text=True
    ).split()
    links = {os.readlink(path) for pid in session for path in Path(f"/proc/{pid}/fd").iterdir()}
    assert len({link for link in links if link.startswith("socket:")}) == 1


def test_reduce_and_replay_on_tt_mlir(capsys):
    need("tt-mlir")
    Path("model.mlir").write_text(CLAMPS)
    assert tilefuzz("reduce", "model.mlir", "--target", "tt-mlir", "-o", "repro.mlir") == 1
    repro = read_repro(Path("repro.mlir").read_text())
    assert repro.signature.startswith("wrong-values in canonicalize/to-clamp_scalar")
    assert repro.case.module.entry.op_count <= 6
    assert repro.build.startswith("jax-tt-plugin ")
    assert tilefuzz("replay", "repro.mlir") == 1
    assert tilefuzz("replay", "repro.mlir", "--target", "builtin") == 0


@pytest.mark.parametrize("name", ["xla", "iree"])
def test_check_and_run_on_the_cpu(name):
    need(name)
    Path("model.mlir").write_text(CLAMPS)
    np.savez("in.npz", arg0=np.float32([-1, 2, -3, 4]))
    assert tilefuzz("run", "model.mlir", "--target", name, "--inputs", "in.npz", "--output", "out.npz") == 0
    assert np.load("out.npz")["out0"].tolist() == [1, 4, -1, 6]
    assert tilefuzz("check", "model.mlir", "--target", name) == 0


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("false_alarms").glob("*.mlir")), ids=lambda path: path.stem
)
def test_what_a_compiler_loses_by_design_is_no_finding(path):
    need(read_repro(path.read_text()).target)
    assert replay(path.read_text()).status == "pass"


def test_a_file_that_is_no_plugin_is_a_usage_error(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    Path("plugin.so").write_text("not a library")
    assert fuzz("--target", "tt-mlir", "--plugin", "plugin.so", "--cases", 1) == 2
    assert "no PJRT plugin" in capsys.readouterr().err


def test_the_guilty_pass_is_a_real_one_and_the_idle_ones_are_counted(tt_mlir):
    module = parse_module(CLAMPS)
    with pytest.raises(FindingError) as raised:
        check(module, tt_mlir)
    assert raised.value.guilty_pass == "canonicalize"
    fired = tt_mlir.compiler.passes_fired(module, CompileOptions())
    assert (fired["ttnn-layout"], fired.get("ttir-flatten-sliding-window")) == (1, 0)


def test_an_aim_knows_the_plugins_passes_and_the_options_that_they_need(tt_mlir):
    assert aim_at(tt_mlir, passes=["ttir-fusing"]).pins == {}
    aim = aim_at(tt_mlir, passes=["ttnn-greedy-memory-layout-propagation"])
    assert aim.pins == {"optimization_level": ("1",)}
    case = NumberedCases(cases_for(tt_mlir, family="mlp", max_ops=3, aim=aim), seed=1)[0]
    assert aim.passes <= tt_mlir.compiler.passes_fired(case.module, case.options).keys()


def test_the_plugin_says_what_is_wrong_with_our_text_and_is_not_blamed(tt_mlir):
    wrong = function_of('%0 = "ttir.abs"(%x, %x) : (T, T) -> T')
    assert tt_mlir.compiler.verifier_error(wrong) == "'ttir.abs' op requires a single operand"
    assert tt_mlir.compiler.run_compiler(wrong, CompileOptions()).error.execution().failures == []


def test_chlo_reaches_the_plugin_as_jax_sends_it(tt_mlir):
    parameter = "%x: T {ttcore.argument_type = #ttcore.argument_type<parameter>}"
    module = parse_module(function_of("%0 = chlo.square %x : T -> T", args=parameter))
    text = tt_mlir.compiler.source_text(module, CompileOptions())
    assert "stablehlo.multiply" in text and "= #ttcore.argument_type<parameter>" in text
    assert check(module, tt_mlir) == 1


def test_chlo_of_f64_is_expanded_for_the_f32_that_holds_it_in_regions_too(tt_mlir):
    branch = """%0 = "stablehlo.case"(%i) ({
      %1 = chlo.acosh %x : T -> T
      stablehlo.return %1 : T
    }) : (tensor<i32>) -> T"""
    module = parse_module(function_of(branch, args="%x: T, %i: tensor<i32>", type_="tensor<2xf64>"))
    text = tt_mlir.compiler.source_text(module, CompileOptions())
    assert "E+38" in text and "E+308" not in text


@pytest.mark.parametrize(
    ("settings", "sign"),
    [
        ({"optimization_level": "2"}, "_sharded"),
        ({"math_fidelity": "lofi"}, "lofi"),
    ],
)
def test_an_option_reaches_the_compiler(tt_mlir, settings, sign):
    product = '%0 = "ttir.matmul"(%x, %x) : (T, T) -> T', '%1 = "ttir.add"(%0, %x) : (T, T) -> T'
    module = parse_module(function_of(*product, type_="tensor<64x64xbf16>"))
    options = CompileOptions().with_settings(settings)
    trace = tt_mlir.trace(module, options)
    assert sign in trace.text(len(trace) - 1)
    assert check(Case(module, [np.eye(64, dtype=np.float32)], options), tt_mlir) == 1


def test_a_refusal_of_our_device_stands_only_if_the_builds_own_runtime_shares_it(tt_mlir, monkeypatch):
    rule = Rule("no-abs", ops("abs"), "is not to my taste", lambda call: True)
    monkeypatch.setattr(tt_mlir.executor, "_runtime", lambda profile: profile.with_rule(rule))
    module = parse_module(function_of("%0 = stablehlo.abs %x : T"))
    verdict = judge(tt_mlir, Case(module, [np.float32([1, 2, 3, 4])], CompileOptions()))
    assert (verdict.status, verdict.failures) == ("unchecked", ())
    assert "does not confirm what our device refuses" in verdict.message
    (shared,) = (one for one in SHIPPED["tt-mlir"] if "broadcast-high-axis" in one.signature)
    assert "own runtime fails too" in judge(tt_mlir, read_repro(shared.repro).case).message


def test_the_runtimes_failure_in_a_later_op_does_not_confirm_an_earlier_refusal(tt_mlir, monkeypatch):
    rule = Rule("no-abs", ops("abs"), "is not to my taste", lambda call: True)
    stock = tt_mlir.executor._runtime
    monkeypatch.setattr(tt_mlir.executor, "_runtime", lambda profile: stock(profile).with_rule(rule))
    module = parse_module("""func.func @main(%x: tensor<4xf32>) -> tensor<4xf16> {
      %0 = stablehlo.abs %x : tensor<4xf32>
      %1 = stablehlo.convert %0 : (tensor<4xf32>) -> tensor<4xf16>
      return %1 : tensor<4xf16>
    }""")
    options = CompileOptions().with_settings({"enable_trace": "true"})
    verdict = judge(tt_mlir, Case(module, [np.float32([1, 2, 3, 4])], options))
    assert {failure.cause for failure in verdict.failures} == {"f16-copy"}


SHARDED_LOOKUP = """
sdy.mesh @mesh = <["x"=1, "y"=2]>
func.func @main(%table: tensor<2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>},
                %at: tensor<1xi32> {sdy.sharding = #sdy.sharding<@mesh, [{}]>})
    -> (tensor<f32> {sdy.sharding = #sdy.sharding<@mesh, []>}) {
  %0 = "stablehlo.gather"(%table, %at) {slice_sizes = array<i64: 1>, dimension_numbers =
    #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 0>}
    : (tensor<2xf32>, tensor<1xi32>) -> tensor<f32>
  return %0 : tensor<f32>
}"""


def test_our_device_does_not_overrule_the_optimiser_where_no_launch_can_tell(tt_mlir):
    options = CompileOptions(optimization_level=1)
    verdict = judge(tt_mlir, Case(parse_module(SHARDED_LOOKUP), [np.float32([1, 2]), np.int32([1])], options))
    assert verdict.status == "unchecked"
    assert "optimiser of" in verdict.message
