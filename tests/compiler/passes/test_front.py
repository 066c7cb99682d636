"""What FileCheck cannot see of the TTIR passes: values, completeness and long programs."""

from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from compiler.dialects.builder import Builder
from compiler.dialects.text import parse_module
from compiler.ir.graph import Module
from compiler.ir.types import BF16, F32, I8, I16, I32, Layout, Memory
from compiler.options import CompileOptions
from compiler.passes import front
from compiler.passes.rewrite import Context
from compiler.pipeline import compile_module
from harness.generators.case import Case
from harness.generators.module_inputs.inputs import input_sets
from harness.judging.gate import judge
from harness.targets.toolchains.builtin import BuiltinTarget

FILES = sorted((Path(__file__).parent / "ttir").glob("*.mlir"))
OPTIONS = CompileOptions(optimization_level=1)
TARGET = BuiltinTarget()
# These rules need no example here, because the tests of their ops run them on the device.
TESTED_WITH_THEIR_OPS = """
window-into-mask rearrange-to-permute extent-to-constant groups-of-flat-channels-last
update-each-user-by-pages fill-one-user-at-a-time reduce-after-gathering channels-to-last-axis
integer-embedding-to-gather integer-upsample-to-repeats integer-max-pool-to-slices integer-sort-by-halves
integer-matmul-to-products square-to-multiply truncate-by-floor sign-bit-by-bits exp2-to-pow
softsign-to-quotient selu-by-halves join-heads-by-permute split-heads-by-slices index-select-to-slices
router-to-linear-and-topk adamw-to-elementwise batch-statistics-then-norm
"""
# This rule only raises, so no finished compilation can list it. `tests/mesh/test_upstream_ops.py` tests it.
NEVER_FINISH = {"decline-expert-routing"}


def compiled(module):
    return compile_module(module, OPTIONS, passes=front.PASSES)


def output(builder, result, *inputs):
    execution = TARGET.run(Module([builder.function(result)]), inputs, OPTIONS)
    assert not execution.failures
    return execution.outputs[0]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_examples_keep_their_values(path):
    for function in parse_module(path.read_text()).functions:
        for inputs in islice(input_sets(function, TARGET.contract(OPTIONS), 0), 3):
            verdict = judge(TARGET, Case(Module([function]), inputs, OPTIONS))
            expected = ("unsupported",) if function.name == "bits_of_a_float" else ("pass", "unchecked")
            assert verdict.status in expected, f"@{function.name}: {verdict.message}"


def test_examples_end_up_lowerable_and_fire_every_rule():
    fired = set()
    for path in FILES:
        result = compiled(parse_module(path.read_text()))
        assert front.not_lowerable(result.module, Context(OPTIONS, result.module.chip)) is None
        fired.update(result.fired)
    rules = {rule for step in front.PASSES for rule in step.rules}
    assert fired >= rules - set(TESTED_WITH_THEIR_OPS.split()) - NEVER_FINISH


@pytest.mark.parametrize("dtype", [I8, I16])
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("add", np.add),
        ("multiply", np.multiply),
        ("logical_left_shift", np.left_shift),
        ("logical_right_shift", lambda x, y: (x.view(f"u{x.itemsize}") >> y).astype(x.dtype)),
    ],
)
def test_narrow_integers_wrap(dtype, name, expected):
    least, most = dtype.limits
    x, y = np.array([least, -1, most, most - 2], dtype.carrier), np.array([3, 0, 2, 7], dtype.carrier)
    b = Builder()
    result = b.op(f"ttir.{name}", b.argument((4,), dtype), b.argument((4,), dtype))
    assert output(b, result, x, y).tolist() == expected(x, y).tolist()


@pytest.mark.parametrize("extent", [1, 2, 8, 9, 16, 33, 100])
def test_reverse_is_exact(extent):
    x = np.arange(3 * extent, dtype=np.int32).reshape(extent, 3) + 2**30
    b = Builder()
    result = b.op("ttir.reverse", b.argument(x.shape, I32), dimensions=(1, 0))
    assert output(b, result, x).tolist() == x[::-1, ::-1].tolist()


def test_inverse_permutes_cancel_across_a_long_chain_in_linear_work():
    b, length = Builder(), 2000
    x = b.op("ttir.permute", b.argument((2, 3), F32), permutation=(1, 0))
    for _ in range(length):
        x = b.op("ttir.tanh", x)
    result = compiled(Module([b.function(b.op("ttir.permute", x, permutation=(1, 0)))]))
    assert [op.name for op in result.module.entry.ops] == ["ttir.tanh"] * length
    assert result.fired.total() < 2 * length


@pytest.mark.parametrize("dtype", [F32, BF16])
def test_aligning_dtypes_keeps_a_declared_layout(dtype):
    b, layout = Builder(), Layout(True, Memory.L1)
    operands = b.argument((2,), F32), b.argument((2,), BF16)
    result = b.op("ttir.add", *operands, result_dtype=dtype, result_layout=layout)
    assert output(b, result, np.float32([1, 2]), np.float32([3, 4])).tolist() == [4, 6]
