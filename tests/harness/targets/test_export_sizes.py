"""The export of programs with a long axis."""

import pytest

from compiler.dialects.builder import Builder
from compiler.dialects.text import parse_module
from compiler.ir.errors import UnsupportedError
from compiler.ir.types import F32
from harness.targets.export.translate import export

UPSAMPLING = """func.func @main(%x: tensor<1x4096x1x1xbf16>) -> tensor<1x8192x2x1xbf16> {
  %0 = "ttir.upsample2d"(%x) <{mode = "bilinear", scale_factor = 2 : si32}>
    : (tensor<1x4096x1x1xbf16>) -> tensor<1x8192x2x1xbf16>
  return %0 : tensor<1x8192x2x1xbf16>
}"""


def test_interpolation_weights_that_would_fill_memory_are_declined():
    with pytest.raises(UnsupportedError, match="too large to export"):
        export(parse_module(UPSAMPLING).entry)


@pytest.mark.parametrize(("tokens", "sparsity"), [((2, 128), (2, 128, 1, 4)), ((256, 4), (1, 1, 256, 4))])
def test_the_experts_weights_are_not_copied_for_each_token(tokens, sparsity):
    builder, is_a_sparse = Builder(), sparsity[0] == 1
    operands = [builder.argument(shape, F32) for shape in ((*tokens, 1, 512), (1, 4, 512, 256), sparsity)]
    product = builder.op(
        "ttir.sparse_matmul", *operands, is_input_a_sparse=is_a_sparse, is_input_b_sparse=not is_a_sparse
    )
    source = builder.function(product)
    largest, exported = (
        max(value.type.size for value in each.values()) for each in (source, export(source).module.entry)
    )
    assert exported == largest
