"""Products of matrices, and batch normalisation."""

from compiler.dialects import OPS
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import F32, I32
from harness.generators.operands import tensor
from harness.generators.ops.contractions import MULTIPLIED, dot_partner
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.reductions import epsilon
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS
from harness.generators.values import ANYWHERE, POSITIVE


def product_attrs(program: ProgramBuilder, x: Value) -> Attrs:
    """The precision that frontends ask of a product, and its type: often wider than narrow factors."""
    dice = program.dice
    widens = x.dtype.bits < 32 and dice.chance(0.6)
    return {
        "precision_config": dice.pick(((), ("DEFAULT",) * 2, ("HIGHEST",) * 2)),
        "result_dtype": (F32 if x.dtype.is_float else I32) if widens else x.dtype,
    }


def _dot_general(program: ProgramBuilder, name: str, lhs: Value) -> Value:
    rhs, axes = dot_partner(program, lhs)
    sides = [(lhs, axes[0], axes[2]), (rhs, axes[1], axes[3])]
    attrs = product_attrs(program, lhs)
    if program.dice.chance(0.3):
        sides.reverse()
    for side, (_, batch, contracted) in zip(("lhs", "rhs"), sides, strict=True):
        attrs |= {f"{side}_batching_dimensions": batch, f"{side}_contracting_dimensions": contracted}
    return program.op(name, sides[0][0], sides[1][0], **attrs)


def _batch_norm(program: ProgramBuilder, name: str, x: Value) -> Value:
    axis, operands = program.dice.between(0, x.type.rank - 1), [x]
    definition = OPS[name]
    for role in definition.operands[1:]:
        shape = x.shape if role == "grad_output" else (x.shape[axis],)
        operands.append(
            tensor(program, shape, x.dtype, POSITIVE if role == "variance" else ANYWHERE, weight=True)
        )
    return program.results(name, *operands, epsilon=epsilon(program), feature_index=axis)[0]


PRODUCTS = {"stablehlo.dot_general": Recipe(_dot_general, MULTIPLIED, (0, 4))}
NORMS = {
    f"stablehlo.batch_norm_{use}": Recipe(_batch_norm, FLOATS, (2, 5))
    for use in ("inference", "training", "grad")
}
