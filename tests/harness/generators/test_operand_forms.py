from contextlib import suppress

import numpy as np

from compiler.dialects.contract import Contract
from compiler.dialects.text import parse_module
from compiler.ir.types import I32
from harness.generators.mutations.operand_forms import OTHER_FORM
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.style import draw_style

PRODUCT = """
func.func @main(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<i32> {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0]
    : (tensor<2xi32>, tensor<2xi32>) -> tensor<i32>
  return %0 : tensor<i32>
}
"""


def test_the_factors_of_a_dot_general_change_their_type_together():
    (product,), pairs = parse_module(PRODUCT).entry.ops, set()
    for seed in range(100):
        style = draw_style(Rng(seed), "stablehlo", "tiny", "small", Contract(), ())
        program = ProgramBuilder(Contract(), style, np.random.default_rng(seed), 8)
        program.begin_try(Rng(seed), "small", 0)
        factors = [program.argument_with(np.int32([1, 2]), I32) for _ in range(2)]
        with suppress(DoesNotFit):
            (result,) = OTHER_FORM.change(program, product, factors, {})
            pairs.add(tuple(x.dtype for x in result.producer.operands))
    assert len(pairs) > 1
    assert all(left is right for left, right in pairs)
