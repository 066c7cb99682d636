"""The export of programs with a long axis."""

import pytest

from compiler.dialects.text import parse_module
from compiler.ir.errors import UnsupportedError
from harness.targets.export.translate import export

UPSAMPLING = """func.func @main(%x: tensor<1x4096x1x1xbf16>) -> tensor<1x8192x2x1xbf16> {
  %0 = "ttir.upsample2d"(%x) <{mode = "bilinear", scale_factor = 2 : si32}>
    : (tensor<1x4096x1x1xbf16>) -> tensor<1x8192x2x1xbf16>
  return %0 : tensor<1x8192x2x1xbf16>
}"""


def test_interpolation_weights_that_would_fill_memory_are_declined():
    with pytest.raises(UnsupportedError, match="too large to export"):
        export(parse_module(UPSAMPLING).entry)
