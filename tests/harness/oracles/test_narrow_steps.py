import numpy as np
import pytest

from compiler.dialects.text import parse_module
from harness.oracles.reference import evaluate
from harness.targets.compilers.contracts import TT_PLUGIN

GRADIENT = """
func.func @main(%x: tensor<1x1xT>, %scale: tensor<1xT>, %mean: tensor<1xT>, %variance: tensor<1xT>)
    -> tensor<1x1xT> {
  %0:3 = "stablehlo.batch_norm_grad"(%x, %scale, %mean, %variance, %x)
    {epsilon = 1.0e-06 : f32, feature_index = 0 : i64}
    : (tensor<1x1xT>, tensor<1xT>, tensor<1xT>, tensor<1xT>, tensor<1x1xT>)
    -> (tensor<1x1xT>, tensor<1xT>, tensor<1xT>)
  return %0#0 : tensor<1x1xT>
}
"""


@pytest.mark.parametrize(("dtype", "is_open"), [("f16", True), ("f32", False)])
def test_an_epsilon_that_is_subnormal_in_the_steps_of_an_op_may_be_flushed(dtype, is_open):
    function = parse_module(GRADIENT.replace("xT>", f"x{dtype}>")).entry
    inputs = [np.zeros(arg.shape, arg.dtype.carrier) for arg in function.args]
    assert evaluate(function, inputs, TT_PLUGIN)[0].where_unbounded().all() == is_open
