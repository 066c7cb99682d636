"""The recipe for StableHLO's convolution: any layout, dilations on both sides, and negative padding."""

from compiler.dialects.stablehlo.convolution import CONVOLUTION_AXES
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import Shape
from harness.generators.operands import tensor
from harness.generators.ops.extents import (
    divisors,
)
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.stablehlo.matmul import product_attrs
from harness.generators.ops.stablehlo.windows import any_window_axis, signal, window_attrs
from harness.generators.ops.ttir.matmul import MULTIPLIED
from harness.generators.program_builder import ProgramBuilder
from harness.generators.rng import Rng


def _layout(rng: Rng, rank: int) -> list[int]:
    """The positions of the batch and feature axes, and then of the spatial axes.

    The features are last, second, or anywhere.
    """
    last, second = [0, rank - 1, *range(1, rank - 1)], list(range(rank))
    return rng.pick((last, last, second, rng.shuffled(second)))


def _convolution(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, rank = program.rng, x.type.rank
    order = _layout(rng, rank)
    batch, features, *space = (x.shape[axis] for axis in order)
    slides = [any_window_axis(program, extent, broad=program.broad) for extent in space]
    roll = 1 if program.plain else rng.random()
    feature_groups = rng.pick((features, divisors(features)[0])) if roll < 0.35 else 1
    batch_groups = rng.pick((batch, divisors(batch)[0])) if 0.35 <= roll < 0.5 else 1
    filters = feature_groups * batch_groups * rng.between(1, 3)
    hwio, oihw = [rank - 2, rank - 1, *range(rank - 2)], [1, 0, *range(2, rank)]
    kernel = rng.pick((hwio, oihw, rng.shuffled(oihw)))
    extents = (features // feature_groups, filters, *(slide.size for slide in slides))
    weight = tensor(program, tuple(extents[kernel.index(axis)] for axis in range(rank)), x.dtype, weight=True)
    attrs: Attrs = product_attrs(program, x)
    orders = order, kernel, order if rng.chance(0.7) else _layout(rng, rank)
    for names, (first, second, *spatial) in zip(CONVOLUTION_AXES, orders, strict=True):
        attrs.update(zip(names, (first, second, tuple(spatial)), strict=True))
    return program.op(
        name,
        x,
        weight,
        window_reversal=tuple(not program.plain and rng.chance(0.15) for _ in slides),
        feature_group_count=feature_groups,
        batch_group_count=batch_groups,
        **window_attrs(slides, None, "window_strides", "padding", "lhs_dilation", "rhs_dilation"),
        **attrs,
    )


def _refit_convolution(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    features = operands[0][op.attrs["input_feature_dimension"]]
    return {
        "feature_group_count": max(features // operands[1][op.attrs["kernel_input_feature_dimension"]], 1),
        "batch_group_count": min(
            op.attrs["batch_group_count"], operands[0][op.attrs["input_batch_dimension"]]
        ),
    }


RECIPES = {
    "stablehlo.convolution": Recipe(
        Group.WINDOWS, _convolution, MULTIPLIED, (2, 5), start=signal, refit=_refit_convolution
    ),
}
