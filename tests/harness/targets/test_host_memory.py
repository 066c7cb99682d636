import pytest

from compiler.dialects.text import parse_module
from compiler.options import CompileOptions
from harness.targets.compilers.compiler import Compilation
from harness.targets.drivers.serve import RAN_AWAY
from harness.targets.process.diagnosis import crashed, rejected
from harness.targets.toolchains.builtin import BuiltinTarget

DEPTHWISE = """
func.func @main(%x: tensor<1x3xNxf32>, %k: tensor<3x1xNxf32>) -> tensor<1x1xNxf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
    {batch_group_count = 1 : i64, feature_group_count = N : i64}
    : (tensor<1x3xNxf32>, tensor<3x1xNxf32>) -> tensor<1x1xNxf32>
  return %0 : tensor<1x1xNxf32>
}
"""


def execution_with(error, channels):
    target, module = BuiltinTarget(), parse_module(DEPTHWISE.replace("N", str(channels)))
    with target.compiling_with(lambda module, options: Compilation(error)):
        return target.run(module, None, CompileOptions())


@pytest.mark.parametrize("error", [rejected("error: std::bad_alloc"), crashed(-6, RAN_AWAY)])
def test_running_out_of_memory_is_a_finding_only_on_a_small_program(error):
    assert execution_with(error, 64).failures == [error.failure]
    large = execution_with(error, 32768)
    assert not large.failures
    assert "12288 MiB" in large.unchecked


def test_any_other_crash_on_a_large_program_is_a_finding():
    assert execution_with(crashed(-11, ""), 32768).failures
