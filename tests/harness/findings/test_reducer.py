from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from compiler.dialects.builder import Builder
from compiler.dialects.text import parse_module
from compiler.ir.types import BF16, F16, F32, I32
from compiler.options import CompileOptions
from compiler.passes.rewrite import Pass, Rules
from compiler.pipeline import with_pass
from harness.findings.description import repro_of
from harness.findings.repro import read_repro, write_repro
from harness.findings.signature import signature_for
from harness.generators.case import Case
from harness.shrinking.elements import retyped
from harness.shrinking.order import all_ops, compare
from harness.shrinking.reducer import reduced
from harness.targets.compilers.compiler import Detail
from harness.targets.toolchains.builtin import BuiltinTarget
from harness.targets.trace import Trace
from tests.harness.findings.helpers import (
    Opaque,
    WrongWhen,
    case_of,
    chain,
    failing_of,
    op_names,
    target_that_drops,
)


def shrunk(target, case):
    return reduced(failing_of(target, case))


def test_one_wrong_op_in_a_long_chain_is_all_that_is_left():
    case = chain(*["neg", "add"] * 20, "abs", *["subtract", "neg"] * 20, dtype=I32)
    failing = shrunk(target_that_drops("ttir.abs"), case)
    assert op_names(failing) == ["ttir.abs"]
    assert [(array.shape, array.dtype) for array in failing.case.inputs] == [((1,), np.float32)]


def test_a_product_keeps_an_axis_as_tt_mlir_demands():
    builder = Builder()
    product = builder.op("ttir.matmul", builder.argument((4, 8), F32), builder.argument((8, 8), F32))
    case = case_of(builder, builder.op("ttir.neg", product))
    rules = Rules()

    @rules.rule("ttir.matmul")
    def crash(op, rewriter):
        raise KeyError("oops")

    target = BuiltinTarget(passes=with_pass(Pass("planted", rules.run, rules.names), after="normalize-types"))
    assert shrunk(target, case).case.module.entry.returns[0].shape


def test_options_that_do_not_matter_return_to_their_defaults():
    builder = Builder()
    options = CompileOptions(profile="ttnn-2025.01", optimization_level=2, memory_policy="l1", spelling=5)
    negated = builder.op("ttir.neg", builder.argument((4, 4), BF16, "input"))
    negated.producer.attrs = {"operand_constraints": (frozenset(("dram", "tile")),) * 2}
    failing = shrunk(target_that_drops("ttir.neg"), case_of(builder, negated, options=options))
    assert failing.case.options == CompileOptions()
    assert not failing.case.module.entry.ops[0].attrs["operand_constraints"]
    assert failing.case.module.entry.args[0].role is None


def test_a_second_user_that_the_bug_needs_becomes_a_result():
    rules = Rules()

    @rules.rule("ttir.neg")
    def drop_shared_negation(op, rewriter):
        source = op.operands[0]
        return source if source.producer and rewriter.uses(source) > 1 else None

    target = BuiltinTarget(passes=with_pass(Pass("planted", rules.run), after="normalize-types"))
    builder = Builder()
    shared = builder.op("ttir.exp", builder.argument((4, 4), F32))
    other = builder.op("ttir.floor", builder.op("ttir.sqrt", shared))
    failing = shrunk(target, case_of(builder, builder.op("ttir.add", builder.op("ttir.neg", shared), other)))
    assert op_names(failing) == ["ttir.exp", "ttir.neg"]


@pytest.mark.parametrize(
    ("name", "attrs"),
    [("reverse", {"dimensions": (3,)}), ("cumsum", {"dim": -2}), ("softmax", {"dimension": 1})],
)
def test_axes_that_do_not_matter_are_dropped(name, attrs):
    builder = Builder()
    result = builder.op(f"ttir.{name}", builder.argument((2, 3, 2, 5, 4), F32), **attrs)
    failing = shrunk(target_that_drops(f"ttir.{name}"), case_of(builder, result))
    assert failing.case.inputs[0].ndim == 1
    assert failing.case.inputs[0].size <= 2


def test_shrinking_does_not_slide_into_a_bug_of_another_pass():
    early, late = Rules(), Rules()
    early.rule("ttir.abs")(lambda op, _: op.operands[0] if op.operands[0].producer else None)
    late.rule("ttnn.neg")(lambda op, _: op.operands[0])
    passes = with_pass(Pass("early", early.run), after="normalize-types")
    target = BuiltinTarget(passes=with_pass(Pass("late", late.run), after="lower-to-ttnn", passes=passes))
    failing = shrunk(target, chain("neg", "add", "abs", "neg"))
    assert failing.step == "early"


def test_an_outside_compilers_bugs_are_told_apart_by_their_shrunk_ops():
    target = Opaque(target_that_drops("ttir.abs", "ttir.sign"))
    signatures = [
        str(signature_for(shrunk(target, case)))
        for case in (chain("add", "abs"), chain("abs", "neg", dtype=I32), chain("sign", "add"))
    ]
    assert signatures == [f"wrong-values in compiler [{name}]" for name in ("abs", "abs", "sign")]


def test_a_narrower_dtype_gets_values_that_it_can_hold():
    case = chain("abs", shape=(1,), dtype=F16)
    case.inputs[0][0] = 1 + 2**-10
    assert retyped(case, F16, BF16).inputs[0].tolist() == [1]


def test_a_fused_op_stands_for_its_parts():
    builder = Builder()
    x = builder.argument((4, 4), F32)
    case = case_of(builder, builder.op("ttir.multiply", x, builder.op("ttir.sigmoid", x)))
    assert op_names(shrunk(target_that_drops("ttir.silu", after="fuse"), case)) == ["ttir.silu"]


def test_each_step_lowers_the_sort_key():
    failing = failing_of(target_that_drops("ttir.abs"), chain("neg", "add", "abs", "subtract", dtype=I32))
    steps = [failing]
    reduced(failing, on_step=steps.append)
    assert len(steps) > 5
    assert all(compare(later.case, earlier.case) < 0 for earlier, later in pairwise(steps))


def wrong_at(name):
    return WrongWhen(lambda function, _: any(op.name == name for op in function.ops))


def test_a_write_in_place_that_does_not_matter_goes():
    b = Builder()
    cache, row = b.op("ttir.neg", b.argument((1, 4, 40, 8), F32)), b.argument((1, 4, 1, 8), F32)
    written = b.op("ttir.update_cache", cache, b.op("ttir.abs", row), b.argument((1,), I32), batch_offset=0)
    case = case_of(b, b.op("ttir.floor", written))
    case.inputs[2][:] = 1
    assert op_names(shrunk(wrong_at("ttir.floor"), case)) == ["ttir.floor"]


def test_the_position_of_a_write_stays_an_integer():
    b = Builder()
    operands = b.argument((2, 1, 4, 8), F32), b.argument((1, 1, 2, 8), F32), b.argument((2,), I32)
    case = case_of(b, b.op("ttir.update_cache", *operands, batch_offset=0))
    case.inputs[2][:] = 1
    (write,) = shrunk(wrong_at("ttir.update_cache"), case).case.module.entry.ops
    assert write.operands[2].dtype is I32 and write.operands[2].type.rank == 1


def test_stablehlo_loses_its_composites_and_the_attributes_that_do_not_matter():
    module = parse_module("""
        func.func @main(%x: tensor<8x8xf32>) -> tensor<4x10xf32> {
          %0 = stablehlo.composite "a.b" %x {decomposition = @pool} : (tensor<8x8xf32>) -> tensor<4x10xf32>
          return %0 : tensor<4x10xf32>
        }
        func.func private @pool(%x: tensor<8x8xf32>) -> tensor<4x10xf32> {
          %0 = stablehlo.slice %x [0:8:2, 0:8] : (tensor<8x8xf32>) -> tensor<4x8xf32>
          %c = stablehlo.constant dense<1.0> : tensor<f32>
          %1 = stablehlo.pad %0, %c, low = [0, 1], high = [0, 1], interior = [0, 0]
            : (tensor<4x8xf32>, tensor<f32>) -> tensor<4x10xf32>
          return %1 : tensor<4x10xf32>
        }""")
    case = Case(module, [np.ones((8, 8), np.float32)], CompileOptions())
    for is_hit, needs in [
        (lambda op: op.name == "stablehlo.slice", "slice"),
        (lambda op: 2 in op.attrs.get("strides", ()), "slice strides"),
    ]:
        target = BuiltinTarget()
        target.compiler.detail, target.trace = Detail.NOTHING, lambda module, options: Trace()
        target.run = WrongWhen(lambda function, _, is_hit=is_hit: any(map(is_hit, all_ops(function)))).run
        assert str(signature_for(shrunk(target, case))) == f"wrong-values in compiler [stablehlo {needs}]"


def test_a_long_tensor_shrinks_to_the_edge_of_its_bug_in_few_runs():
    target = WrongWhen(lambda function, _: any(max(arg.shape, default=0) > 2**15 for arg in function.args))
    failing = shrunk(target, chain("neg", shape=(100_000, 2)))
    assert [array.shape for array in failing.case.inputs] == [(2**15 + 1,)]
    assert target.runs < 60


def test_an_outside_compilers_flags_go_unless_the_bug_needs_them():
    class Flagged(WrongWhen):
        def run(self, module, inputs, options):
            self.is_hit = lambda function, _: ("enable_trace", "true") in options.flags
            return super().run(module, inputs, replace(options, flags=()))

    options = CompileOptions().with_settings({"enable_trace": "true", "math_fidelity": "lofi"})
    failing = shrunk(Flagged(None), replace(chain("neg"), options=options))
    assert read_repro(write_repro(repro_of(failing))).case.options.flags == (("enable_trace", "true"),)


MAXIMUM_THEN_ABS = """
func.func @main(%x: tensor<2x2xf32>) -> tensor<2xf32> {
  %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.reduce(%x init: %least) applies stablehlo.maximum across dimensions = [0]
    : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
  %1 = stablehlo.abs %0 : tensor<2xf32>
  return %1 : tensor<2xf32>
}"""


def test_a_maximum_that_starts_from_infinity_is_cut_with_its_values():
    case = Case(parse_module(MAXIMUM_THEN_ABS), [np.float32([[-1, -2], [-3, -4]])], CompileOptions())
    assert op_names(shrunk(target_that_drops("ttir.abs"), case)) == ["stablehlo.abs"]
