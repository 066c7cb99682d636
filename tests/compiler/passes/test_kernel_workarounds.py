"""The workarounds for the limits of single kernels keep the values of the source."""

import pytest

from compiler.dialects.builder import Builder
from compiler.ir.graph import Module
from compiler.ir.types import BF16, F32, I32
from compiler.options import CompileOptions
from harness.generators.case import Case
from harness.generators.module_inputs.inputs import input_sets
from harness.judging.gate import judge
from harness.targets.compilers.contracts import DEVICE
from harness.targets.toolchains.builtin import BuiltinTarget


def decode(b, scale, masked=False, causal=False):
    query, key, value = (b.argument(shape, BF16) for shape in ((1, 2, 4, 40), *[(2, 2, 5, 40)] * 2))
    mask = [b.argument((2, 1, 1, 5), BF16)] * masked
    operands = query, key, value, *mask, b.argument((2,), I32)
    attrs = {"scale": scale, "is_causal": causal, "operandSegmentSizes": (1, 1, 1, len(mask), 1, 0)}
    return b.op("ttir.scaled_dot_product_attention_decode", *operands, **attrs)


def latent(b, width, causal):
    query, key, value = (b.argument(s, BF16) for s in ((1, 2, 4, 40), (3, 1, 32, 40), (3, 1, 32, width)))
    operands = query, key, value, b.argument((2, 1), I32), b.argument((2,), I32)
    attrs = {"head_dim_v": 8, "is_causal": causal, "operandSegmentSizes": (1, 1, 1, 1, 0, 1, 0)}
    return b.op("ttir.paged_flash_multi_latent_attention_decode", *operands, **attrs)


def latent_without_values(b, head_dim_v):
    query, key = b.argument((1, 2, 4, 40), BF16), b.argument((3, 1, 32, 40), BF16)
    operands = query, key, b.argument((2, 1), I32), b.argument((2,), I32)
    attrs = {"head_dim_v": head_dim_v, "operandSegmentSizes": (1, 1, 0, 1, 0, 1, 0)}
    return b.op("ttir.paged_flash_multi_latent_attention_decode", *operands, **attrs)


def group_norm(b):
    operands = b.argument((2, 1, 5, 6), F32), b.argument((6,), F32), b.argument((6,), F32)
    return b.op("ttir.group_norm", *operands, num_groups=3, operandSegmentSizes=(1, 0, 1, 1))


def matmul(b, left, right):
    return b.op("ttir.matmul", b.argument((*left, 2, 4), F32), b.argument((*right, 4, 2), F32))


@pytest.mark.parametrize(
    "build",
    [
        lambda b: decode(b, None, causal=True),
        lambda b: decode(b, None),
        lambda b: decode(b, -0.5, masked=True),
        lambda b: latent(b, 8, causal=False),
        lambda b: latent(b, 64, causal=True),
        lambda b: latent_without_values(b, 8),
        lambda b: latent_without_values(b, 32),
        lambda b: latent_without_values(b, 40),
        group_norm,
        lambda b: matmul(b, (2, 1), (1, 3)),
        lambda b: matmul(b, (), (3,)),
    ],
)
def test_a_form_that_the_kernel_lacks_compiles_and_is_right(build):
    b = Builder()
    module = Module([b.function(build(b))])
    for inputs in input_sets(module.entry, DEVICE, 0):
        verdict = judge(BuiltinTarget(), Case(module, inputs, CompileOptions()))
        assert verdict.execution.outputs is not None and not verdict.failures, verdict.message
