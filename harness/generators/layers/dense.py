"""Projections with plain or quantised weights, activations, and the feed-forward block made of them."""

from math import prod

import numpy as np

from compiler.ir.graph import Value
from compiler.ir.types import I8, I32, UI8, DType
from harness.generators.idioms import clamped
from harness.generators.layers.layer import Layer
from harness.generators.ops.ttir.quantization import quantized_type
from harness.generators.patterns.composites import spelled_activation, spelled_gelu, spelled_silu
from harness.generators.patterns.kernel_composites import named_gelu

# A quantised weight counts in steps of this size.
_STEP = 1 / 32


def _storage_dtypes(layer: Layer) -> list[DType]:
    """The types for a quantised weight that the target takes, each repeated by its share."""
    return [dtype for dtype in (I8, I8, UI8, I32) if dtype in layer.program.contract.dtypes]


def _quantised_product(layer: Layer, x: Value, width: int) -> Value:
    """The weight is stored as integers, with a scale for each column, or for each group of rows in it."""
    rng, inner = layer.rng, x.shape[-1]
    stored = rng.pick(_storage_dtypes(layer))
    zero_point = 128 if stored is UI8 else 0
    steps = np.ascontiguousarray(layer.sparse((width, inner), inner).T) / _STEP + zero_point
    weight = layer.cast(layer.given(steps, stored, weight=True), x.dtype)
    weight = layer.binary("subtract", weight, zero_point) if zero_point else weight
    groups = rng.pick((1, 1, 2)) if inner % 2 == 0 else 1
    numbers = layer.program.array_rng.integers(2, 6, (groups, 1, width) if groups > 1 else (width,))
    scale = layer.given(numbers * _STEP / 4, x.dtype, weight=True)
    if groups == 1 and rng.chance():
        return layer.binary("multiply", layer.matmul(x, weight), scale)
    weight = layer.reshape(weight, groups, inner // groups, width) if groups > 1 else weight
    return layer.matmul(x, layer.reshape(layer.binary("multiply", weight, scale), inner, width))


def requantised(layer: Layer, x: Value) -> Value:
    """Activations rounded to a quantised type and back, as around each op of a quantised model."""
    if layer.is_stablehlo:
        steps = layer.program.op("stablehlo.round_nearest_even", layer.divided(x, 0.375))
        return layer.binary("multiply", clamped(layer.program, steps, -4, 3), 0.375)
    dtype = quantized_type(layer.program, x, layer.rng.pick((None, None, x.type.rank - 1)))
    stored = layer.program.op("quantize", x, result_dtype=dtype)
    return layer.program.op("dequantize", stored, result_dtype=x.dtype)


def project(layer: Layer, x: Value, width: int, *, biased: bool | None = None) -> Value:
    rng, inner = layer.rng, x.shape[-1]
    biased = rng.chance(0.35) if biased is None else biased
    if x.type.rank > 2 and rng.chance(0.3):
        rows = project(layer, layer.reshape(x, prod(x.shape[:-1]), inner), width, biased=biased)
        return layer.reshape(rows, *x.shape[:-1], width)
    if layer.is_quantised and _storage_dtypes(layer):
        y = _quantised_product(layer, requantised(layer, x) if rng.chance(0.25) else x, width)
    else:
        # PyTorch keeps a weight with its output features first.
        flag = rng.chance(0.4)
        weight = (
            layer.given(layer.sparse((width, inner), inner), x.dtype, weight=True)
            if flag
            else layer.matrix((inner, width), x.dtype)
        )
        if not layer.is_stablehlo and rng.chance(0.45 if biased else 0.1):
            bias = [layer.factors((width,), x.dtype) for _ in range(biased)]
            return layer.irregular(layer.program.op("linear", x, weight, *bias, transpose_b=flag))
        if x.type.rank > 2 and layer.departs(0.25):
            # PyTorch's batched product has a copy of the weight for each sample.
            weight = layer.expand(weight, *x.shape[:-2], *weight.shape)
        y = layer.matmul(x, weight, transpose_b=flag)
    if not biased:
        return y
    bias_row = layer.reshape(layer.factors((width,), y.dtype), *(1,) * rng.between(0, y.type.rank - 1), width)
    return layer.binary("add", y, bias_row)


def activate(layer: Layer, x: Value) -> Value:
    rng, program = layer.rng, layer.program
    name = rng.pick(("silu", "silu", "gelu", "gelu", "relu", "sigmoid", "tanh"))
    if name in ("sigmoid", "tanh") or (not layer.is_stablehlo and rng.chance(0.6)):
        return layer.unary(name, x)
    if name == "relu":
        return layer.binary("maximum", x, 0)
    if name == "silu" and rng.chance(0.3):
        return layer.binary("multiply", x, layer.unary("sigmoid", layer.widened(x, 1)))
    if layer.is_stablehlo and name == "gelu" and rng.chance(0.4):
        return layer.irregular(named_gelu(program, x))
    if not layer.is_stablehlo and rng.chance(0.2):
        return layer.irregular(spelled_activation(program, x))
    return layer.irregular((spelled_silu if name == "silu" else spelled_gelu)(program, x))


def gated(layer: Layer, both: Value) -> Value:
    """The gate and the values that it scales are the halves of the last axis, or its alternate features."""
    rng, width = layer.rng, both.shape[-1]
    spans = (
        ((0, width // 2, 1), (width // 2, width, 1)) if rng.chance(0.7) else ((0, width, 2), (1, width, 2))
    )
    gate, up = (layer.slice(both, -1, *span) for span in rng.shuffled(spans))
    if rng.chance(0.2):
        gate = layer.binary("minimum", gate, 0.75)
        up = layer.binary("add", clamped(layer.program, up, -0.75, 0.75), 1)
    return layer.binary("multiply", activate(layer, gate), up)


def expand_features(layer: Layer, x: Value) -> Value:
    """The first half of a feed-forward block: plain, gated from one projection, or gated from two."""
    rng, width = layer.rng, layer.rng.pick((4, 8, 20, 32, 32, 48, x.shape[-1]))
    roll = rng.random()
    if roll < 0.35:
        return activate(layer, project(layer, x, width))
    if roll < 0.6:
        return gated(layer, project(layer, x, 2 * width))
    gate, up = rng.shuffled(project(layer, x, width) for _ in range(2))
    return layer.binary("multiply", activate(layer, gate), up)


def add_to_residual(layer: Layer, x: Value) -> Value:
    """Projects back to the hidden size, perhaps with a low-rank adapter, and adds the residual stream."""
    rng, hidden = layer.rng, layer.sizes.hidden
    y = project(layer, x, hidden)
    if rng.chance(0.1):
        adapter = project(layer, project(layer, x, rng.pick((1, 2, 4)), biased=False), hidden, biased=False)
        y = layer.binary("add", y, layer.binary("multiply", adapter, 0.5))
    if rng.chance(0.15):
        y = layer.binary("multiply", y, layer.factors((hidden,), y.dtype))
    earlier = [value for value in layer.program.args if value.type == y.type and not value.is_fixed]
    return layer.binary("add", y, earlier[0] if earlier else layer.input(y.shape))
