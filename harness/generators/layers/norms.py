"""The norms of a transformer, as one op or spelt out, and what modulates them."""

from compiler.ir.graph import Value
from compiler.ir.types import F32
from harness.generators.layers.layer import Layer
from harness.generators.patterns.building_blocks import squared
from harness.generators.patterns.kernel_composites import named_norm
from harness.generators.values import scalar_attribute


def draw_epsilon(layer: Layer) -> float:
    """Mostly large enough to affect the result, so that one which is dropped or changed shows."""
    return scalar_attribute(layer.rng.pick((1e-5, 1e-6, 0.25, 0.25, 1)), F32)


def standardised(layer: Layer, x: Value, *, centred: bool) -> Value:
    """`x` over the root of the mean square of its last axis."""
    if centred:
        x = layer.binary("subtract", x, layer.reduce("mean", x))
    power = layer.reduce("mean", layer.irregular(squared(layer.program, x)))
    power = layer.binary("add", power, draw_epsilon(layer))
    if layer.rng.chance(0.85):
        return layer.binary("multiply", x, layer.unary("rsqrt", power))
    return layer.binary("div", x, layer.unary("sqrt", power))


def _as_one_op(layer: Layer, x: Value, centred: bool) -> Value:
    name, count = "layer_norm" if centred else "rms_norm", layer.rng.pick((0, 1, 1, 1 + centred, 2))
    weights, epsilon = [layer.factors(x.shape[-1:], x.dtype) for _ in range(count)], draw_epsilon(layer)
    if layer.is_stablehlo:
        return named_norm(layer.program, name, x, weights, epsilon)
    segments = 1, int(count > 0), int(count > 1)
    return layer.program.op(
        name, x, *weights, normalized_shape=x.shape[-1:], epsilon=epsilon, operandSegmentSizes=segments
    )


def norm(layer: Layer, x: Value) -> Value:
    rng, dtype, centred = layer.rng, x.dtype, layer.rng.chance(0.3)
    if rng.chance(0.45):
        return layer.irregular(_as_one_op(layer, x, centred))
    y = standardised(layer, layer.widened(x, 0.6), centred=centred)
    # Llama casts back before it scales, and Gemma after it has scaled by one more than its weight.
    y = layer.cast(y, dtype) if rng.chance() else y
    if rng.chance(0.9):
        weight = layer.factors((1,) * rng.pick((0, 0, x.type.rank - 1)) + x.shape[-1:], dtype)
        y = layer.binary("multiply", y, layer.binary("add", weight, 1) if rng.chance(0.15) else weight)
    if rng.chance(0.6 if centred else 0.1):
        y = layer.binary("add", y, layer.factors(x.shape[-1:], dtype))
    return layer.cast(y, dtype)


def modulated(layer: Layer, x: Value) -> Value:
    """A diffusion transformer's adaptive norm: each sample's condition gives a scale and a shift."""
    width, outer = x.shape[-1], (x.shape[0], *(1,) * (x.type.rank - 2))
    condition = layer.input((*outer, 2 * width), x.dtype)
    scale, shift = layer.rng.shuffled(layer.slice(condition, -1, at, at + width) for at in (0, width))
    return layer.binary("add", layer.binary("multiply", norm(layer, x), layer.binary("add", scale, 1)), shift)
