"""The targets from StableHLO to StableHLO: a user's command, with right and wrong mocks, and Enzyme-JAX."""

import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from compiler.dialects.text import join, read_entries
from harness.findings.known import SHIPPED
from harness.generators.rescale import rescale_function
from harness.targets.export.translate import export
from tests.harness.campaign.running import fuzz, summary_of, tilefuzz
from tests.harness.targets.extras import need
from tests.sampling import function_of

MOCK = Path(__file__).with_name("mock_opt.py")
TARGET = ("--target", "stablehlo-opt", "--command")
INTEGERS = {"args": "%x: T, %y: T", "type_": "tensor<8xi32>"}
FLOATS = {"args": "%x: T, %y: T", "type_": "tensor<64xf32>"}
SUM = function_of("%0 = stablehlo.add %x, %y : T", **FLOATS)
INTEGER_SUM = function_of("%0 = stablehlo.add %x, %y : T", **INTEGERS)
SORT = """
func.func @main(%x: tensor<8xi1>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %0:2 = "stablehlo.sort"(%x, %y) ({
  ^bb0(%a: tensor<i1>, %b: tensor<i1>, %c: tensor<f32>, %d: tensor<f32>):
    %1 = stablehlo.compare LT, %a, %b : (tensor<i1>, tensor<i1>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  }) {dimension = 0 : i64, is_stable = true} : (tensor<8xi1>, tensor<8xf32>) -> (tensor<8xi1>, tensor<8xf32>)
  return %0#1 : tensor<8xf32>
}
"""
LOOP = """
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.while(%i = %zero, %v = %x) : tensor<i32>, tensor<4xf32>
  cond {
    %n = stablehlo.constant dense<3> : tensor<i32>
    %c = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %j = stablehlo.add %i, %one : tensor<i32>
    %w = stablehlo.add %v, %x : tensor<4xf32>
    stablehlo.return %j, %w : tensor<i32>, tensor<4xf32>
  }
  return %0#1 : tensor<4xf32>
}
"""


def mock(pattern, replacement):
    return shlex.join([sys.executable, "-S", str(MOCK), "--guilty", pattern, replacement])


def check(source, command, *more):
    Path("model.mlir").write_text(source)
    return tilefuzz("check", "model.mlir", *TARGET, command, *more)


def check_rewrite(source, output, *more):
    """With a command that takes no flags, and always prints `output`."""
    Path("output.mlir").write_text(output)
    return check(source, """sh -c 'cat "$0"' output.mlir""", *more)


def test_a_campaign_on_a_right_optimiser_finds_nothing():
    assert fuzz(*TARGET, "cat", "--cases", 15, "--seed", 1, "--max-ops", 4, "--out", "out") == 0
    assert summary_of()["coverage"]["totals"]["pass"] >= 12


def test_a_wrong_pass_is_found_shrunk_blamed_and_exported(capsys):
    command = mock("stablehlo.maximum", "stablehlo.minimum")
    aim = ("--op", "maximum", "--max-ops", 2, "--seed", 1, "--cases", 20, "--stop-on-first", "--out", "out")
    assert fuzz(*TARGET, command, *aim) == 1
    (finding,) = summary_of()["findings"]
    assert finding["signature"].startswith("wrong-values in guilty")
    (repro,) = Path("out/findings").glob("*/repro.mlir")
    assert tilefuzz("replay", repro, "--command", command) == 1
    assert tilefuzz("replay", repro, "--command", "cat") == 0
    capsys.readouterr()
    assert tilefuzz("export", repro, "--command", command, "--format", "lit") == 0
    assert "mock_opt.py" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("source", "pattern", "replacement", "said"),
    [
        (SUM, "add", "subtract", "wrong-values"),
        (SORT, "is_stable = true", "is_stable = false", "undefined or unspecified"),
        (INTEGER_SUM, "i32", "ui32", "signature is not the source's"),
        (SUM, r"-> tensor<64xf32>\n", r"-> tensor<63xf32>\n", "verifier-error"),
        (LOOP, "dense<3>", "dense<4>", "wrong-values"),
        (LOOP, "dense<1>", "dense<0>", "never ends"),
    ],
)
def test_the_dumps_name_the_pass_of_a_wrong_rewrite(source, pattern, replacement, said, capsys):
    assert check(source, mock(pattern, replacement)) == 1
    printed = capsys.readouterr().out
    assert said in printed
    assert "guilty pass: guilty" in printed


def test_a_rewrite_that_divides_by_zero_does_not_pass(capsys):
    output = function_of(
        "%0 = stablehlo.add %x, %y : T",
        "%1 = stablehlo.subtract %x, %x : T",
        "%2 = stablehlo.divide %1, %1 : T",
        "%3 = stablehlo.add %0, %2 : T",
        **INTEGERS,
    )
    assert check_rewrite(INTEGER_SUM, output) == 1
    assert "undefined or unspecified" in capsys.readouterr().out


def test_an_undefined_value_that_neither_sample_exposes_does_not_pass():
    output = function_of(
        "%0 = stablehlo.add %x, %y : T",
        "%1 = stablehlo.subtract %x, %x : T",
        "%2 = stablehlo.divide %1, %1 : T",
        "%3 = stablehlo.compare EQ, %2, %1 : (T, T) -> tensor<8xi1>",
        "%4 = stablehlo.convert %3 : (tensor<8xi1>) -> T",
        "%5 = stablehlo.add %0, %4 : T",
        **INTEGERS,
    )
    assert check_rewrite(INTEGER_SUM, output) == 3


def test_a_detour_through_a_narrow_type_is_a_finding():
    output = function_of(
        "%0 = stablehlo.add %x, %y : T",
        "%1 = stablehlo.convert %0 : (T) -> tensor<64xf16>",
        "%2 = stablehlo.convert %1 : (tensor<64xf16>) -> T",
        **FLOATS,
    )
    assert check_rewrite(SUM, output) == 1


def test_the_roundings_of_a_regrouping_are_no_finding():
    source = function_of("%0 = stablehlo.add %x, %y : T", "%1 = stablehlo.multiply %0, %y : T", **FLOATS)
    output = function_of(
        "%0 = stablehlo.multiply %x, %y : T",
        "%1 = stablehlo.multiply %y, %y : T",
        "%2 = stablehlo.add %0, %1 : T",
        **FLOATS,
    )
    x, y = np.random.default_rng(1).uniform(0.5, 2, (2, 64)).astype(np.float32)
    np.savez("inputs.npz", arg0=x, arg1=y)
    assert check_rewrite(source, output, "--inputs", "inputs.npz") == 0


def test_infinities_and_signed_zeros_in_an_expansion_are_no_open_choice():
    source = function_of('%0 = "chlo.atan"(%x) : (T) -> T')
    output = function_of("%0 = stablehlo.constant dense<1.0> : T", "%1 = stablehlo.atan2 %x, %0 : T")
    np.savez("inputs.npz", arg0=np.float32([np.inf, -np.inf, 0, 1]))
    assert check_rewrite(source, output, "--inputs", "inputs.npz") == 0


def test_a_new_cast_that_is_out_of_range_is_a_finding(capsys):
    source = function_of("%0 = stablehlo.constant dense<127.0> : T", "%1 = stablehlo.minimum %x, %0 : T")
    output = function_of(
        "%0 = stablehlo.convert %x : (T) -> tensor<4xi8>", "%1 = stablehlo.convert %0 : (tensor<4xi8>) -> T"
    )
    np.savez("inputs.npz", arg0=np.float32([1, 2, 3, 300]))
    assert check_rewrite(source, output, "--inputs", "inputs.npz") == 1
    assert "undefined or unspecified" in capsys.readouterr().out


def test_the_order_of_a_fold_that_only_changes_rounding_is_no_open_choice():
    source = """
    func.func @main(%x: tensor<1xC>, %i: tensor<3x1xi32>, %u: tensor<3xC>) -> tensor<1xC> {
      %0 = "stablehlo.scatter"(%x, %i, %u) ({
      ^bb0(%a: tensor<C>, %b: tensor<C>):
        %1 = stablehlo.multiply %a, %b : tensor<C>
        stablehlo.return %1 : tensor<C>
      }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0],
        scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
        : (tensor<1xC>, tensor<3x1xi32>, tensor<3xC>) -> tensor<1xC>
      return %0 : tensor<1xC>
    }
    """
    values = np.array([2.71 + 2.94j, 1.14 + 2.5j, 2.12 + 1.53j, 0.7 - 1.3j])
    np.savez("inputs.npz", arg0=values[:1], arg1=np.zeros((3, 1), np.int32), arg2=values[1:])
    assert check(source.replace("C", "complex<f64>"), "cat", "--inputs", "inputs.npz") == 0


def test_a_reprinted_program_passes():
    output = """
    #loc1 = loc("model.py":1:2)
    module @jit attributes {my.note} {
      func.func private @sum(%a: T loc(#loc1), %b: T) -> T {
        %zero = stablehlo.constant dense_resource<zero> : tensor<f32> loc(#loc1)
        %0 = chlo.broadcast_add %a, %zero : (T, tensor<f32>) -> T
        %1 = "stablehlo.add"(%0, %b) {my.flag} : (T, T) -> T loc(#loc1)
        return %1 : T
      }
      func.func @main(%a: T, %b: T) -> T {
        %0 = call @sum(%a, %b) : (T, T) -> T
        return %0 : T
      }
    }
    {-# dialect_resources: { builtin: { zero: "0x0400000000000000" } } #-}
    """
    assert check_rewrite(SUM, output.replace("T", FLOATS["type_"])) == 0


@pytest.mark.parametrize("op", ['"team.fused"(%x, %y) : (T, T) -> T', "team.fused %x with %y : T"])
def test_an_output_that_we_cannot_read_is_unsupported(op, capsys):
    assert check_rewrite(SUM, function_of(f"%0 = {op}", **FLOATS)) == 3
    assert "unsupported" in capsys.readouterr().out


def test_syntax_that_only_the_optimiser_reads_is_unsupported(capsys):
    Path("output.mlir").write_text(function_of("%0 = stablehlo.constant sparse<[[0]], [1.0]> : T", **FLOATS))
    # This verifier knows one mistake: a count of the bits of floats.
    assert check(SUM, """sh -c '! grep -q popcnt && cat "$0"' output.mlir""") == 3
    assert "the optimiser takes it" in capsys.readouterr().out


def test_an_invalid_function_beside_the_right_one_is_a_finding():
    assert check_rewrite(SUM, SUM + function_of("%0 = stablehlo.abs %missing : T", name="other")) == 1


def test_a_command_without_dumps_is_blamed_as_a_whole(capsys):
    assert check(SUM, "sed s/add/multiply/") == 1
    assert "guilty pass: command" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("cat --no-such-flag", "no-such-flag"),
        ("sh -c no-such-program", "no-such-program"),
        (f"{shlex.quote(sys.executable)} -S no_such_script.py", "no_such_script.py"),
        ("true", "prints nothing"),
    ],
)
def test_a_command_that_is_mistyped_is_no_finding(command, said, capsys):
    assert check(SUM, command) == 2
    assert said in capsys.readouterr().err


def test_an_output_with_two_candidates_for_the_function_does_not_pass():
    assert check_rewrite(SUM, f"module {{ {SUM.replace('add', 'multiply')} }}\nmodule {{ {SUM} }}") == 3


def test_a_write_to_a_cache_is_judged_although_it_is_not_returned(capsys):
    source = """func.func @main(%cache: T, %x: T) -> T {
      %0 = "ttir.neg"(%x) : (T) -> T
      "ttir.fill_cache"(%cache, %0) <{batch_offset = 0 : i32}> : (T, T) -> ()
      return %x : T
    }""".replace("T", "tensor<1x1x32x32xf32>")
    assert check(source, "cat") == 0
    assert check(source, "sed s/negate/abs/") == 1
    assert "out1 is what is written to arg0" in capsys.readouterr().out
    ones = np.ones((1, 1, 32, 32), np.float32)
    np.savez("in.npz", arg0=ones, arg1=ones)
    np.savez("out.npz", out0=ones)
    assert tilefuzz("check", "model.mlir", "--inputs", "in.npz", "--outputs", "out.npz") == 3


def test_run_gives_what_the_output_computes():
    Path("model.mlir").write_text(SUM)
    np.savez("in.npz", arg0=np.full(64, 2, np.float32), arg1=np.full(64, 3, np.float32))
    files = "model.mlir", "--inputs", "in.npz", "--output", "out.npz"
    assert tilefuzz("run", *files, *TARGET, "sed s/add/multiply/") == 0
    assert (np.load("out.npz")["out0"] == 6).all()


def test_a_baseline_command_is_an_optimiser_too_where_the_repro_names_the_target():
    wrong = "sed s/add/multiply/"
    Path("model.mlir").write_text(SUM)
    assert tilefuzz("reduce", "model.mlir", *TARGET, wrong, "-o", "repro.mlir") == 1
    for command in ("replay", "reduce"):
        assert tilefuzz(command, "repro.mlir", "--command", wrong, "--baseline-command", wrong) == 3


def test_the_gate_fails_only_on_what_the_baseline_gets_right():
    wrong, given = "sed s/add/multiply/", ("--inputs", "inputs.npz")
    np.savez("inputs.npz", arg0=np.ones(64, np.float32), arg1=np.ones(64, np.float32))
    assert check(SUM, wrong, *given, "--baseline-command", "cat") == 1
    assert check(SUM, wrong, *given, "--baseline-command", wrong) == 3


def test_the_script_of_an_unspecified_result_never_says_that_the_bug_is_gone(capsys):
    unstable = "sed s/=.true/=false/"
    Path("model.mlir").write_text(SORT)
    assert tilefuzz("reduce", "model.mlir", *TARGET, unstable, "-o", "repro.mlir") == 1
    capsys.readouterr()
    assert tilefuzz("export", "repro.mlir", "--command", unstable, "--format", "script") == 0
    script = capsys.readouterr().out
    assert "sys.exit(1 if is_there else 3)" in script
    assert "The bug is gone." not in script
    assert tilefuzz("export", "repro.mlir", "--command", unstable, "--format", "lit") == 0
    assert "FileCheck" in capsys.readouterr().out


SLICE = """func.func @main(%x: tensor<4xf32>, %i: tensor<1xi32>, %j: tensor<1xi32>) -> tensor<2xf32> {
  %0 = "ttir.slice_dynamic"(%x, %i, %j) <{step = [3 : i32]}>
    : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}"""
# This command rejects every program that has a dynamic slice.
REJECTING = """sh -c '! grep -q dynamic_slice "$0" && cat "$0" || { echo error: too long >&2; exit 1; }'"""


def test_a_slice_that_cannot_fit_is_neither_made_by_rescaling_nor_a_finding(capsys):
    function = join(read_entries(SLICE)).entry
    assert rescale_function(function, {4: 7, 2: 3}) is not None
    assert rescale_function(function, {2: 3}) is None
    assert check(SLICE.replace("<2x", "<3x"), REJECTING) == 3
    assert "spans more than its input" in capsys.readouterr().out


def test_an_optimiser_is_not_blamed_for_rejecting_an_invalid_export(monkeypatch, capsys):
    def wrong_export(*args):
        exported = export(*args)
        op = next(op for op in exported.module.entry.ops if op.name == "stablehlo.dynamic_slice")
        op.attrs = op.attrs | {"slice_sizes": (5,)}
        return exported

    assert check(SLICE, REJECTING) == 1
    monkeypatch.setattr("harness.targets.compilers.optimiser.export", wrong_export)
    assert check(SLICE, REJECTING) == 3
    assert "the text that Tilefuzz wrote" in capsys.readouterr().out


def test_a_mesh_is_refused(capsys):
    assert fuzz(*TARGET, "cat", "--mesh", "1x2", "--cases", 1) == 2
    assert "judged on one chip" in capsys.readouterr().err


def test_compile_prints_the_output(capsys):
    Path("model.mlir").write_text(SUM)
    assert tilefuzz("compile", "model.mlir", *TARGET, "sed s/add/multiply/") == 0
    assert "stablehlo.multiply" in capsys.readouterr().out


def test_a_campaign_on_enzyme_gives_verdicts():
    need("enzyme")
    short = ("--cases", 10, "--seed", 1, "--max-ops", 4, "--no-shipped-findings", "--out", "out")
    assert fuzz("--target", "enzyme", *short) == 0
    assert summary_of()["coverage"]["totals"]["pass"] >= 8


def test_enzymes_guilty_pattern_is_named_and_its_script_shows_the_bug(capsys):
    need("enzyme")
    repros = sorted((SHIPPED / "enzyme").glob("*/*.mlir"))
    repro = next(path for path in repros if "dus_dynamic_slice_simplify" in path.read_text())
    assert tilefuzz("replay", repro) == 1
    assert "wrong-values in enzyme-hlo/dus_dynamic_slice_simplify" in capsys.readouterr().out
    assert tilefuzz("export", repro, "--format", "script") == 0
    Path("bug.py").write_text(capsys.readouterr().out)
    assert (
        "The bug is there."
        in subprocess.run([sys.executable, "bug.py"], capture_output=True, text=True).stdout
    )


def test_a_crash_on_a_patterns_invalid_output_is_that_patterns_known_finding_in_any_type(capsys):
    need("enzyme")
    repro = (SHIPPED / "enzyme/known-findings/219e0215.mlir").read_text()
    Path("model.mlir").write_text(repro[repro.index("module {") :].replace("ui32", "ui16"))
    assert tilefuzz("check", "model.mlir", "--target", "enzyme") == 1
    printed = capsys.readouterr().out
    assert "ui16 vs i16" in printed
    assert "219e0215" in printed
