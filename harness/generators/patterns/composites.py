"""Activations, reductions and norms spelled out in primitive ops, which compilers fuse again."""

from collections.abc import Callable
from math import pi, prod, sqrt

from compiler.ir.graph import Value
from harness.generators.constants import scalar
from harness.generators.draft import MAX_RANK, Draft
from harness.generators.operands import confined
from harness.generators.ops import apply, apply_any
from harness.generators.ops.elementwise import result_dtype
from harness.generators.ops.movement import regrouped
from harness.generators.ops.reductions import REDUCING, epsilon
from harness.generators.ops.windows import image
from harness.generators.patterns.spelling import (
    along,
    combine,
    divided,
    last_axis,
    mean,
    reduced,
    source,
    squared,
    with_number,
)
from harness.generators.style import FLOATS, INTEGERS, NUMBERS
from harness.generators.values import Domain, scalar_attribute

_RANKED = (1, MAX_RANK)


def _relu(draft: Draft, x: Value) -> Value:
    if draft.dice.chance(0.7):
        return with_number(draft, "maximum", x, 0)
    zero = scalar(draft, x, 0)
    below = zero if draft.dice.chance() else with_number(draft, "multiply", x, 0.125)
    return draft.op("where", draft.op("gt", x, zero, result_dtype=result_dtype(draft, "gt", x)), x, below)


def _relu6(draft: Draft, x: Value) -> Value:
    roll = draft.dice.random()
    if roll < 0.2:
        return draft.op("clamp_scalar", x, min=scalar_attribute(0, x.dtype), max=scalar_attribute(6, x.dtype))
    if roll < 0.4:
        return draft.op("clamp_tensor", x, scalar(draft, x, 0), scalar(draft, x, 6))
    if roll < 0.55:
        return with_number(draft, "maximum", with_number(draft, "minimum", x, 6), 0)
    return with_number(
        draft, "minimum", draft.op("relu", x) if roll < 0.75 else with_number(draft, "maximum", x, 0), 6
    )


def _hardsigmoid(draft: Draft, x: Value) -> Value:
    if x.dtype.is_float and draft.dice.chance(0.2):
        return draft.op(
            "clamp_scalar", with_number(draft, "add", divided(draft, x, 6), 0.5), min=0.0, max=1.0
        )
    shifted = with_number(draft, "add", x, 3)
    return divided(draft, draft.op("relu6", shifted) if draft.dice.chance(0.3) else _relu6(draft, shifted), 6)


def _sigmoid(draft: Draft, x: Value) -> Value:
    denominator = with_number(draft, "add", draft.op("exp", draft.op("neg", x)), 1)
    if draft.dice.chance():
        return draft.op("reciprocal", denominator)
    return draft.op("div", scalar(draft, x, 1), denominator)


def _silu(draft: Draft, x: Value) -> Value:
    return combine(
        draft, "multiply", x, draft.op("sigmoid", x) if draft.dice.chance(0.8) else _sigmoid(draft, x)
    )


def _hardswish(draft: Draft, x: Value) -> Value:
    return combine(draft, "multiply", x, _hardsigmoid(draft, x))


def _softplus(draft: Draft, x: Value) -> Value:
    roll, power = draft.dice.random(), draft.op("exp", x)
    if roll < 0.25:
        return draft.op("log", with_number(draft, "add", power, 1))
    if roll < 0.7:
        return draft.op("log1p", power)
    large = draft.op("gt", x, scalar(draft, x, 20), result_dtype=result_dtype(draft, "gt", x))
    return draft.op("where", large, x, draft.op("log1p", power))


def _mish(draft: Draft, x: Value) -> Value:
    return combine(draft, "multiply", x, draft.op("tanh", _softplus(draft, x)))


def _gelu(draft: Draft, x: Value) -> Value:
    dice = draft.dice
    if dice.chance(0.65):
        curve = draft.op("erf", divided(draft, x, sqrt(2)))
    else:
        cube = (
            with_number(draft, "pow", x, 3)
            if dice.chance()
            else combine(draft, "multiply", squared(draft, x), x)
        )
        inner = combine(draft, "add", x, with_number(draft, "multiply", cube, 0.044715))
        curve = draft.op("tanh", with_number(draft, "multiply", inner, sqrt(2 / pi)))
    first, second = dice.shuffled((x, with_number(draft, "add", curve, 1)))
    if dice.chance(0.3):
        return with_number(draft, "multiply", combine(draft, "multiply", first, second), 0.5)
    return combine(draft, "multiply", with_number(draft, "multiply", first, 0.5), second)


def _expm1(draft: Draft, x: Value) -> Value:
    return with_number(draft, "subtract", draft.op("exp", x), 1)


_ACTIVATIONS: tuple[Callable[[Draft, Value], Value], ...] = (
    *(_relu, _relu6, _hardsigmoid, _silu, _mish, _gelu) * 2,
    *(_sigmoid, _hardswish, _softplus, _expm1),
)


def spelled_activation(draft: Draft, x: Value) -> Value:
    return draft.dice.pick(_ACTIVATIONS)(draft, x)


def activation(draft: Draft) -> Value:
    """Now and then on integers, where the ops are the same but a fused kernel is not."""
    if draft.dice.chance(0.12):
        return draft.dice.pick((_relu, _relu6, _hardsigmoid, _hardswish))(draft, source(draft, INTEGERS))
    return spelled_activation(draft, source(draft, FLOATS))


def reduce_then_reshape(draft: Draft) -> Value:
    """A reshape that puts the reduced axes back, or one that only seems to."""
    dice = draft.dice
    x = source(draft, NUMBERS, _RANKED)
    name, axes = (
        dice.pick(("sum", "max", "min", "prod", "mean" if x.dtype.is_float else "sum")),
        dice.some(range(x.type.rank)),
    )
    y = draft.op(name, x, dim_arg=tuple(dice.dim(axis, x.type.rank) for axis in axes), keep_dim=False)
    kept = tuple(1 if axis in axes else extent for axis, extent in enumerate(x.shape))
    return draft.op(
        "reshape", y, shape=dice.pick((kept, kept, tuple(dice.shuffled(kept)), regrouped(dice, kept)))
    )


def scaled_sum(draft: Draft) -> Value:
    """A sum over its count, which is a mean unless it is of integers or the count is another."""
    dice = draft.dice
    x = source(draft, FLOATS if dice.chance(0.8) else NUMBERS, _RANKED)
    axes = dice.some(range(x.type.rank))
    total = draft.op(
        "sum", x, dim_arg=tuple(dice.dim(axis, x.type.rank) for axis in axes), keep_dim=dice.chance()
    )
    count = prod(x.shape[axis] for axis in axes) if dice.chance(0.8) else dice.pick(x.shape)
    return divided(draft, total, count if x.dtype.is_float else min(count, 127))


def spatial_mean(draft: Draft) -> Value:
    dice = draft.dice
    dims = dice.pick(((1, 2), (1, 2), (-3, -2), (2, 1), (2, 3)))
    return draft.op("mean", image(draft), dim_arg=dims, keep_dim=dice.chance())


def softmax(draft: Draft) -> Value:
    """exp over its sum, or a softmax op; either may first subtract the maximum."""
    dice = draft.dice
    x = source(draft, FLOATS, _RANKED)
    axis = dice.axis(x.type.rank)
    if dice.chance(0.6):
        x = combine(draft, "subtract", x, reduced(draft, "max", x, axis))
        if dice.chance(0.35):
            return draft.op(
                "softmax", x, dimension=dice.dim(axis, x.type.rank), numericStable=dice.chance(0.2)
            )
    powers = draft.op("exp", x)
    total = reduced(draft, "sum", powers, axis)
    if dice.chance(0.15):
        return combine(draft, "subtract", x, draft.op("log", total))
    return combine(draft, "div", powers, total)


def _normalised(draft: Draft, x: Value, axis: int) -> Value:
    """x over the root of its mean square, and mostly scaled."""
    dice = draft.dice
    power = with_number(draft, "add", mean(draft, squared(draft, x), axis), epsilon(draft))
    if dice.chance(0.85):
        y = combine(draft, "multiply", x, draft.op("rsqrt", power))
    else:
        y = combine(draft, "div", x, draft.op("sqrt", power))
    return combine(draft, "multiply", y, along(draft, y, axis)) if dice.chance(0.85) else y


def rms_norm(draft: Draft) -> Value:
    x = source(draft, FLOATS, (1, 5))
    y = _normalised(draft, x, last_axis(draft, x))
    return apply_any(draft, ("silu", "gelu", "relu", "typecast"), y) if draft.dice.chance(0.2) else y


def layer_norm(draft: Draft) -> Value:
    x = source(draft, FLOATS, (1, 5))
    axis = last_axis(draft, x)
    y = _normalised(draft, combine(draft, "subtract", x, mean(draft, x, axis)), axis)
    return combine(draft, "add", y, along(draft, y, axis)) if draft.dice.chance() else y


def norm_then_activation(draft: Draft) -> Value:
    y = apply_any(draft, ("rms_norm", "rms_norm", "layer_norm"), source(draft, FLOATS, (1, 5)))
    return apply_any(draft, ("silu", "gelu", "relu", "sigmoid", "reshape"), y)


def reduction_chain(draft: Draft) -> Value:
    """A reduction of what a move, a scale or another reduction gave."""
    x = confined(draft, source(draft, NUMBERS, (2, 5)), Domain(-(2**14), 2**14))
    before = draft.dice.pick((*REDUCING, "multiply", "neg", "pad", "concat", "repeat", "permute", "reshape"))
    return apply_any(draft, tuple(REDUCING), apply(draft, before, x))


PATTERNS = {
    activation: 8,
    reduce_then_reshape: 2,
    scaled_sum: 2,
    spatial_mean: 1,
    softmax: 4,
    rms_norm: 6,
    layer_norm: 1,
    norm_then_activation: 1,
    reduction_chain: 2,
}
