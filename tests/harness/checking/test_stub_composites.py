"""A stub decomposition is the file's mistake, and hides none of the compiler's."""

import pytest

from compiler.dialects.builder import Builder
from compiler.dialects.text import parse_module, print_module
from compiler.ir.graph import Module
from compiler.ir.types import F32
from compiler.options import CompileOptions
from compiler.passes.from_stablehlo.composites import KERNELS
from harness.campaign.case_numbering import NumberedCases
from harness.checking.checker import check_source
from harness.checking.named_kernels import named_kernel
from harness.cli import main
from harness.judging.aiming import cases_for
from harness.targets.export.translate import export
from harness.targets.toolchains.builtin import BuiltinTarget

DISAGREES = "disagrees with the op that the composite names"
X, HEADS = "tensor<4x8xf32>", "tensor<1x2x32x32xbf16>"
COMPOSITES = {
    "gelu": ("", [X], X),
    "topk_values": ("k = 2 : i64", [X], "tensor<4x2xf32>"),
    "topk_indices": ("k = 2 : i64, largest = false", [X], "tensor<4x2xi64>"),
    "argmax": ("dim = 1 : i64", [X], "tensor<4xi64>"),
    "gather": ("dim = 1 : i64", [X, "tensor<4x3xi32>"], "tensor<4x3xf32>"),
    "rms_norm": ("normalized_shape = [8], epsilon = 1.0e-05 : f32", [X], X),
    "scaled_dot_product_attention": ("is_causal = true", [HEADS] * 3, HEADS),
}
GROUP_NORM = ("num_groups = 2 : i64, epsilon = 1.0e-05 : f32, channel_dim = 1 : i64", [HEADS], HEADS)


def stub(name, attributes, operands, result):
    names = [f"%a{number}" for number in range(len(operands))]
    args = ", ".join(map(": ".join, zip(names, operands, strict=True)))
    return f"""func.func @main({args}) -> {result} {{
      %0 = stablehlo.composite "tenstorrent.{name}" {", ".join(names)} {{
        composite_attributes = {{{attributes}}}, decomposition = @body
      }} : ({", ".join(operands)}) -> {result}
      return %0 : {result}
    }}
    func.func private @body({args}) -> {result} {{
      %0 = stablehlo.constant dense<{"1" if "xi" in result else "1.0"}> : {result}
      return %0 : {result}
    }}"""


def checked(module):
    return check_source(BuiltinTarget(), module, CompileOptions())


@pytest.mark.parametrize("name", COMPOSITES)
def test_a_right_kernel_is_not_blamed_for_a_stub(name):
    outcome = checked(parse_module(stub(name, *COMPOSITES[name])))
    # The oracle accepts both meanings of a norm.
    assert outcome.status == ("pass" if name == "rms_norm" else "unchecked")
    assert f"tenstorrent.{name} (line 2) {DISAGREES}" in outcome.message


def test_a_stub_that_leaves_the_bounds_too_wide_is_named():
    module = parse_module(stub("group_norm", *GROUP_NORM))
    assert "ttir.group_norm" in [op.name for op in named_kernel(module.entry.ops[0]).ops]
    outcome = checked(module)
    assert outcome.status == "unchecked" and DISAGREES in outcome.message


def test_gelu_by_tanh_may_run_on_the_exact_kernel_and_is_no_stub():
    cases = NumberedCases(cases_for(BuiltinTarget(), family="stablehlo-kernels"), 1)
    ops = (op for number in range(400) for op in cases[number].module.entry.ops)
    op = next(op for op in ops if op.attrs.get("name") == "tenstorrent.gelu_tanh" and op.result.dtype is F32)
    b = Builder()
    outcome = checked(
        Module([b.function(b.insert(op.clone({op.operands[0]: b.argument(op.result.shape, F32)})))])
    )
    assert outcome.status == "pass" and DISAGREES not in outcome.message


@pytest.mark.parametrize("is_stub", [True, False])
def test_a_wrong_kernel_is_a_finding_behind_any_decomposition(is_stub, monkeypatch):
    module = parse_module(stub("gelu", *COMPOSITES["gelu"]))
    if not is_stub:
        composite = module.entry.ops[0]
        composite.regions = (export(named_kernel(composite)).module.entry,)
        assert checked(module).status == "pass"
    monkeypatch.setitem(KERNELS, "gelu", lambda b, name, operands, given: b.results("ttir.silu", *operands))
    outcome = checked(module)
    assert (outcome.status, outcome.kind) == ("finding", "wrong-values")
    assert (DISAGREES in outcome.message) == is_stub
    # The repro's own decomposition is right, so it shows the bug and nothing else.
    monkeypatch.undo()
    repro = print_module(Module([outcome.failing.case.module.entry]))
    assert checked(parse_module(repro)).status == "pass"


def test_a_stub_does_not_widen_the_bounds_of_a_norm(monkeypatch):
    monkeypatch.setitem(KERNELS, "rms_norm", between_stub_and_kernel)
    outcome = checked(parse_module(stub("rms_norm", *COMPOSITES["rms_norm"])))
    assert outcome.status == "finding"
    assert DISAGREES in outcome.message


def between_stub_and_kernel(b, name, operands, given):
    (right,) = KERNELS["layer_norm"](b, name, operands, given)
    return b.results("ttir.clamp_scalar", right, min=-1.5, max=100.0)


def test_compiled_output_may_follow_the_name_but_not_another_op(tmp_path, capsys):
    source, ttnn = tmp_path / "source.mlir", tmp_path / "ttnn.mlir"
    source.write_text(stub("gelu", *COMPOSITES["gelu"]))
    assert main(["compile", str(source), "-o", str(ttnn)]) == 0
    assert main(["check", str(source), "--compiled", str(ttnn)]) == 3
    assert DISAGREES in capsys.readouterr().out
    ttnn.write_text(ttnn.read_text().replace("ttnn.gelu", "ttnn.silu"))
    assert main(["check", str(source), "--compiled", str(ttnn)]) == 1
