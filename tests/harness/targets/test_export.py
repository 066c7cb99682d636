"""XLA is the independent reader of the export: what it computes must lie within the reference's bounds."""

from contextlib import suppress
from functools import cache

import numpy as np
import pytest

from compiler.dialects.text import parse_module
from compiler.ir.errors import IRError, UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.types import BF16, F32, F64, I1, I32, UI32
from compiler.ir.verifier import verify
from compiler.options import CompileOptions
from compiler.spellings import BITS, CONSTRUCTS, SPELLINGS
from harness.generators.case import Case
from harness.judging.gate import judge
from harness.oracles.reference import evaluate
from harness.targets.compilers.contracts import TT_PLUGIN
from harness.targets.export.translate import export
from tests.harness.campaign.running import CHECKOUT
from tests.harness.oracles.programs import SAMPLES, Program
from tests.harness.targets.extras import target_or_skip
from tests.sampling import function_of

# Spellings that vary another one.
VARIES = {
    **dict.fromkeys(("sort-last", "swapped-comparator"), "by-sort"),
    **dict.fromkeys(("scatter-add", "dropped-index"), "scatter-rows"),
    **dict.fromkeys(("gather-points", "gather-batched", "clamped-index"), "gather-rows"),
    **dict.fromkeys(("runtime-index", "wide-index"), "dynamic-slice"),
}
FOR_TT_ONLY = {"narrow-steps", "channels-last", "wide-result", "kernel-call"}


@pytest.fixture(scope="module")
def xla():
    with target_or_skip("xla") as target:
        yield target


def case_of(sample, dtype):
    program = Program()
    operands = [program.input(array, dtype) for array in sample.arrays(dtype)]
    function = program.builder.function(sample.build(program, operands, dtype))
    return Case(Module([function]), program.inputs, CompileOptions())


@cache
def all_cases():
    return [case_of(sample, dtype) for sample in SAMPLES for dtype in sample.dtypes]


def assert_xla_agrees(xla, case, mask=0):
    verdict = judge(xla, Case(case.module, case.inputs, CompileOptions(spelling=mask)))
    assert verdict.status == "pass", f"{verdict.message}\n{export(case.module.entry, mask).text}"


@cache
def cases_spelled(name, for_tt=False):
    mask = BITS[name] | BITS.get(VARIES.get(name), 0)
    exports = ((case, export(case.module.entry, mask, for_tt=for_tt)) for case in all_cases() + more_cases())
    return mask, [case for case, exported in exports if name in exported.coverage["spellings"]]


@cache
def more_cases():
    """What the oracle's samples lack: ties, casts, scalar operands and thin windows."""

    def one(build):
        program = Program()
        return Case(Module([program.builder.function(build(program))]), program.inputs, CompileOptions())

    column = np.arange(10).reshape(1, 5, 1, 2)
    steps = {"stride": 1, "padding": 0, "dilation": 1}
    heads = np.arange(16).reshape(1, 2, 2, 4) / 8
    attend = {"operandSegmentSizes": (1, 1, 1, 0, 0), "is_causal": True}
    return [
        one(lambda p: p.scaled_dot_product_attention(*(p.input(heads) for _ in "qkv"), **attend)),
        one(lambda p: p.round(p.input([-2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 0.49999997, 3.7]))),
        one(lambda p: p.argmax(p.input([0, 3, 1, 3, 3, 2]), dim_arg=(0,), keep_dim=True, result_dtype=I32)),
        one(lambda p: p.cast(p.input([0, 3, 7], I32), UI32, I1, F32)),
        one(lambda p: p.clamp_tensor(p.input([0, 3, 7]), p.input([1]), p.input([4]))),
        one(lambda p: p.conv2d(p.input(column), p.input(column.reshape(1, 2, 5, 1)), groups=1, **steps)),
        one(lambda p: p.max_pool2d(p.input(column), kernel=(2, 1), ceil_mode=False, **steps)),
    ]


@pytest.mark.parametrize("name", sorted({sample.name for sample in SAMPLES}))
def test_xla_agrees_on_each_op(xla, name):
    for number, sample in enumerate(sample for sample in SAMPLES if sample.name == name):
        # An op's first sample runs in its first and last dtype, and the others take the dtypes in turn.
        dtypes = sample.dtypes
        for dtype in {dtypes[number % len(dtypes)]} if number else {dtypes[0], dtypes[-1]}:
            assert_xla_agrees(xla, case_of(sample, dtype))


def test_the_square_inside_a_norm_of_f16_does_not_overflow_in_the_export():
    norm = parse_module("""func.func @main(%x: tensor<2xf16>) -> tensor<2xf16> {
      %0 = "ttir.rms_norm"(%x) <{epsilon = 0.25 : f32, normalized_shape = array<i64: 2>,
        operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<2xf16>) -> tensor<2xf16>
      return %0 : tensor<2xf16>
    }""")
    exported = export(norm.entry, BITS["narrow-steps"], for_tt=True).module.entry
    (result,) = evaluate(exported, [np.full(2, 300, np.float32)], TT_PLUGIN)
    assert result.lo.min() > 0.98 and result.hi.max() < 1.02


def test_xla_agrees_when_one_operand_is_wider_than_the_others(xla):
    cases = {}
    for sample in SAMPLES:
        arrays = list(sample.arrays(F32)) if F32 in sample.dtypes else []
        for wide in range(len(arrays) if len(arrays) > 1 else 0):
            program = Program()
            # Many ops take only operands of one type.
            with suppress(IRError):
                operands = [program.input(x, F64 if at == wide else F32) for at, x in enumerate(arrays)]
                module = Module([program.builder.function(sample.build(program, operands, F32))])
                verify(module)
                key = module.entry.ops[-1].name, len(arrays), wide
                cases.setdefault(key, Case(module, program.inputs, CompileOptions()))
    assert {"ttir.rms_norm", "ttir.linear", "ttir.conv2d"} <= {name for name, _, _ in cases}
    for case in cases.values():
        assert_xla_agrees(xla, case)


@pytest.mark.parametrize("name", [name for name in SPELLINGS if name not in FOR_TT_ONLY])
def test_xla_agrees_on_each_spelling(xla, name):
    mask, cases = cases_spelled(name)
    assert cases
    for case in {case.module.entry.ops[-1].name: case for case in cases}.values():
        assert_xla_agrees(xla, case, mask)


@pytest.mark.parametrize("name", sorted(FOR_TT_ONLY))
def test_spellings_for_tt_mlir_change_its_text_alone(name):
    mask, (case, *_) = cases_spelled(name, for_tt=True)
    function = case.module.entry
    assert export(function, mask, for_tt=True).text != export(function, for_tt=True).text
    assert export(function, mask).text == export(function).text


def test_the_manual_explains_each_spelling():
    manual = (CHECKOUT / "docs/targets.md").read_text()
    assert [name for name in SPELLINGS if f"`{name}`" not in manual] == []
    assert CONSTRUCTS.issubset(SPELLINGS)


def test_the_text_of_each_spelling_reads_back_as_the_same_ops():
    for name in set(SPELLINGS) - {"outlined", *FOR_TT_ONLY}:
        mask, (case, *_) = cases_spelled(name)
        exported = export(case.module.entry, mask)
        verify(exported.module)
        assert export(parse_module(exported.text).entry).text == export(exported.module.entry).text


def test_block_floats_are_unsupported():
    text = function_of('%0 = "ttir.neg"(%x) : (T) -> T', type_="tensor<32x32x!ttcore.tile<32x32, bfp_bf8>>")
    with pytest.raises(UnsupportedError, match="StableHLO has no"):
        export(parse_module(text).entry)


def test_an_operand_that_is_wider_than_the_others_is_not_rounded():
    rounded, checked = set(), set()
    for case in all_cases():
        name = case.module.entry.ops[-1].name
        for position in (at for at, arg in enumerate(case.module.entry.args) if at and arg.dtype is BF16):
            function = case.module.entry.clone()
            wider = function.args[position]
            wider.type = wider.type.with_dtype(F32)
            with suppress(IRError):
                verify(Module([function]))
                exported = export(function, BITS["narrow-steps"], for_tt=True).module.entry
                readers = exported.users().get(exported.args[position], ())
                checked.add(name)
                if any(op.name == "stablehlo.convert" and op.result.dtype is BF16 for op in readers):
                    rounded.add(name)
    assert {"ttir.rms_norm", "ttir.linear", "ttir.conv2d"} <= checked
    assert not rounded
