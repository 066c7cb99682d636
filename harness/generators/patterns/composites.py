"""Activations, reductions and norms decomposed into primitive ops, which compilers fuse again."""

from collections.abc import Callable
from math import pi, prod, sqrt

from compiler.ir.graph import Value
from harness.generators.constants import scalar
from harness.generators.operands import RANKED, confined
from harness.generators.ops import apply, apply_any, ops_in
from harness.generators.ops.extents import regrouped
from harness.generators.ops.mix import Group
from harness.generators.ops.ttir.elementwise import result_dtype
from harness.generators.ops.ttir.normalization import epsilon
from harness.generators.ops.ttir.windows import image
from harness.generators.patterns.building_blocks import (
    along,
    combine,
    divided,
    elementwise,
    last_axis,
    mean,
    reduced,
    source,
    squared,
    with_number,
)
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS, INTEGERS, NUMBERS
from harness.generators.values import DrawDomain, scalar_attribute

_REDUCTIONS = ops_in("ttir", Group.REDUCTIONS)


def _relu(program: ProgramBuilder, x: Value) -> Value:
    if program.rng.chance(0.7):
        return with_number(program, "maximum", x, 0)
    zero = scalar(program, x, 0)
    below = zero if program.rng.chance() else with_number(program, "multiply", x, 0.125)
    return program.op(
        "where", program.op("gt", x, zero, result_dtype=result_dtype(program, "gt", x)), x, below
    )


def _relu6(program: ProgramBuilder, x: Value) -> Value:
    roll = program.rng.random()
    if roll < 0.2:
        return program.op(
            "clamp_scalar", x, min=scalar_attribute(0, x.dtype), max=scalar_attribute(6, x.dtype)
        )
    if roll < 0.4:
        return program.op("clamp_tensor", x, scalar(program, x, 0), scalar(program, x, 6))
    if roll < 0.55:
        return with_number(program, "maximum", with_number(program, "minimum", x, 6), 0)
    return with_number(
        program, "minimum", program.op("relu", x) if roll < 0.75 else with_number(program, "maximum", x, 0), 6
    )


def _hardsigmoid(program: ProgramBuilder, x: Value) -> Value:
    if x.dtype.is_float and program.rng.chance(0.2):
        return program.op(
            "clamp_scalar", with_number(program, "add", divided(program, x, 6), 0.5), min=0.0, max=1.0
        )
    shifted = with_number(program, "add", x, 3)
    return divided(
        program, program.op("relu6", shifted) if program.rng.chance(0.3) else _relu6(program, shifted), 6
    )


def _sigmoid(program: ProgramBuilder, x: Value) -> Value:
    denominator = with_number(program, "add", elementwise(program, "exp", elementwise(program, "neg", x)), 1)
    if not program.is_stablehlo and program.rng.chance():
        return program.op("reciprocal", denominator)
    return elementwise(program, "div", scalar(program, x, 1), denominator)


def spelled_silu(program: ProgramBuilder, x: Value) -> Value:
    return combine(
        program,
        "multiply",
        x,
        elementwise(program, "sigmoid", x) if program.rng.chance(0.8) else _sigmoid(program, x),
    )


def _hardswish(program: ProgramBuilder, x: Value) -> Value:
    return combine(program, "multiply", x, _hardsigmoid(program, x))


def _softplus(program: ProgramBuilder, x: Value) -> Value:
    roll, power = program.rng.random(), program.op("exp", x)
    if roll < 0.25:
        return program.op("log", with_number(program, "add", power, 1))
    if roll < 0.7:
        return program.op("log1p", power)
    large = program.op("gt", x, scalar(program, x, 20), result_dtype=result_dtype(program, "gt", x))
    return program.op("where", large, x, program.op("log1p", power))


def _mish(program: ProgramBuilder, x: Value) -> Value:
    return combine(program, "multiply", x, program.op("tanh", _softplus(program, x)))


def spelled_gelu(program: ProgramBuilder, x: Value) -> Value:
    rng = program.rng
    if rng.chance(0.65):
        curve = elementwise(program, "erf", divided(program, x, sqrt(2)))
    else:
        cube = (
            with_number(program, "pow", x, 3)
            if rng.chance()
            else combine(program, "multiply", squared(program, x), x)
        )
        inner = combine(program, "add", x, with_number(program, "multiply", cube, 0.044715))
        curve = elementwise(program, "tanh", with_number(program, "multiply", inner, sqrt(2 / pi)))
    first, second = rng.shuffled((x, with_number(program, "add", curve, 1)))
    if rng.chance(0.3):
        return with_number(program, "multiply", combine(program, "multiply", first, second), 0.5)
    return combine(program, "multiply", with_number(program, "multiply", first, 0.5), second)


def _expm1(program: ProgramBuilder, x: Value) -> Value:
    return with_number(program, "subtract", program.op("exp", x), 1)


_ACTIVATIONS: tuple[Callable[[ProgramBuilder, Value], Value], ...] = (
    *(_relu, _relu6, _hardsigmoid, spelled_silu, _mish, spelled_gelu) * 2,
    *(_sigmoid, _hardswish, _softplus, _expm1),
)


def spelled_activation(program: ProgramBuilder, x: Value) -> Value:
    return program.rng.pick(_ACTIVATIONS)(program, x)


def activation(program: ProgramBuilder) -> Value:
    """A decomposed activation.

    Sometimes it is on integers, where the ops match but the fused kernel would be wrong.
    """
    if program.rng.chance(0.12):
        return program.rng.pick((_relu, _relu6, _hardsigmoid, _hardswish))(program, source(program, INTEGERS))
    return spelled_activation(program, source(program, FLOATS))


def reduce_then_reshape(program: ProgramBuilder) -> Value:
    """A reshape that puts the reduced axes back, or one that only seems to."""
    rng = program.rng
    x = source(program, NUMBERS, RANKED)
    name, axes = (
        rng.pick(("sum", "max", "min", "prod", "mean" if x.dtype.is_float else "sum")),
        rng.some(range(x.type.rank)),
    )
    y = program.op(name, x, dim_arg=tuple(rng.dim(axis, x.type.rank) for axis in axes), keep_dim=False)
    kept = tuple(1 if axis in axes else extent for axis, extent in enumerate(x.shape))
    return program.op(
        "reshape", y, shape=rng.pick((kept, kept, tuple(rng.shuffled(kept)), regrouped(rng, kept)))
    )


def scaled_sum(program: ProgramBuilder) -> Value:
    """A sum divided by a count. That is a mean, unless the values are integers or the count is wrong."""
    rng = program.rng
    x = source(program, FLOATS if rng.chance(0.8) else NUMBERS, RANKED)
    axes = rng.some(range(x.type.rank))
    total = program.op(
        "sum", x, dim_arg=tuple(rng.dim(axis, x.type.rank) for axis in axes), keep_dim=rng.chance()
    )
    count = prod(x.shape[axis] for axis in axes) if rng.chance(0.8) else rng.pick(x.shape)
    return divided(program, total, count if x.dtype.is_float else min(count, 127))


def spatial_mean(program: ProgramBuilder) -> Value:
    rng = program.rng
    dims = rng.pick(((1, 2), (1, 2), (-3, -2), (2, 1), (2, 3)))
    return program.op("mean", image(program), dim_arg=dims, keep_dim=rng.chance())


def softmax(program: ProgramBuilder) -> Value:
    """exp over its sum, or a softmax op; either may first subtract the maximum."""
    rng = program.rng
    x = source(program, FLOATS, RANKED)
    axis = rng.axis(x.type.rank)
    if rng.chance(0.6):
        x = combine(program, "subtract", x, reduced(program, "max", x, axis))
        if rng.chance(0.35):
            return program.op(
                "softmax", x, dimension=rng.dim(axis, x.type.rank), numericStable=rng.chance(0.2)
            )
    powers = program.op("exp", x)
    total = reduced(program, "sum", powers, axis)
    if rng.chance(0.15):
        return combine(program, "subtract", x, program.op("log", total))
    return combine(program, "div", powers, total)


def _normalised(program: ProgramBuilder, x: Value, axis: int) -> Value:
    """x over the root of its mean square, and mostly scaled."""
    rng = program.rng
    power = with_number(program, "add", mean(program, squared(program, x), axis), epsilon(program))
    if rng.chance(0.85):
        y = combine(program, "multiply", x, program.op("rsqrt", power))
    else:
        y = combine(program, "div", x, program.op("sqrt", power))
    return combine(program, "multiply", y, along(program, y, axis)) if rng.chance(0.85) else y


def rms_norm(program: ProgramBuilder) -> Value:
    x = source(program, FLOATS, (1, 5))
    y = _normalised(program, x, last_axis(program, x))
    return apply_any(program, ("silu", "gelu", "relu", "typecast"), y) if program.rng.chance(0.2) else y


def layer_norm(program: ProgramBuilder) -> Value:
    x = source(program, FLOATS, (1, 5))
    axis = last_axis(program, x)
    y = _normalised(program, combine(program, "subtract", x, mean(program, x, axis)), axis)
    return combine(program, "add", y, along(program, y, axis)) if program.rng.chance() else y


def norm_then_activation(program: ProgramBuilder) -> Value:
    y = apply_any(program, ("rms_norm", "rms_norm", "layer_norm"), source(program, FLOATS, (1, 5)))
    return apply_any(program, ("silu", "gelu", "relu", "sigmoid", "reshape"), y)


def reduction_chain(program: ProgramBuilder) -> Value:
    """A reduction of the result of a data movement, a scaling or another reduction."""
    x = confined(program, source(program, NUMBERS, (2, 5)), DrawDomain(-(2**14), 2**14))
    before = program.rng.pick(
        (*_REDUCTIONS, "multiply", "neg", "pad", "concat", "repeat", "permute", "reshape")
    )
    return apply_any(program, _REDUCTIONS, apply(program, before, x))


PATTERNS = {
    activation: 14,
    reduce_then_reshape: 2,
    scaled_sum: 3,
    spatial_mean: 1,
    softmax: 4,
    rms_norm: 6,
    layer_norm: 1,
    norm_then_activation: 1,
    reduction_chain: 2,
}
