"""The recipe for StableHLO's matrix product."""

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import F32, I32
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.ttir.matmul import MULTIPLIED, dot_partner
from harness.generators.program_builder import ProgramBuilder


def product_attrs(program: ProgramBuilder, x: Value) -> Attrs:
    """A product's precision and result type, as frontends ask for them.

    Narrow operands often get a 32-bit result.
    """
    rng = program.rng
    widens = x.dtype.bits < 32 and rng.chance(0.6)
    return {
        "precision_config": rng.pick(((), ("DEFAULT",) * 2, ("HIGHEST",) * 2)),
        "result_dtype": (F32 if x.dtype.is_float else I32) if widens else x.dtype,
    }


def _dot_general(program: ProgramBuilder, name: str, lhs: Value) -> Value:
    rhs, axes = dot_partner(program, lhs)
    sides = [(lhs, axes[0], axes[2]), (rhs, axes[1], axes[3])]
    attrs = product_attrs(program, lhs)
    if program.rng.chance(0.3):
        sides.reverse()
    for side, (_, batch, contracted) in zip(("lhs", "rhs"), sides, strict=True):
        attrs |= {f"{side}_batching_dimensions": batch, f"{side}_contracting_dimensions": contracted}
    return program.op(name, sides[0][0], sides[1][0], **attrs)


RECIPES = {
    "stablehlo.dot_general": Recipe(Group.PRODUCTS, _dot_general, MULTIPLIED, (0, 6)),
}
