"""Convolutions in the layouts of frameworks, and the short one that state-space models run over tokens."""

from compiler.dialects.stablehlo.convolution import CONVOLUTION_AXES
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import Array
from harness.generators.layers.dense import activate
from harness.generators.layers.layer import Layer
from harness.generators.ops.stablehlo.windows import WindowAxis, window_attrs


def stablehlo_convolution(
    layer: Layer, x: Value, filters: Array, slides: list[WindowAxis], channel: int
) -> Value:
    """`filters` is [filter, channel of its group, ...]. With channels last, those two axes go last too."""
    rank = x.type.rank
    image = kernel = 0, channel, tuple(axis for axis in range(1, rank) if axis != channel)
    attrs: Attrs = {
        "feature_group_count": x.shape[channel] // filters.shape[1],
        "window_reversal": (False,) * len(slides),
    }
    if channel == 1:
        kernel = 1, 0, image[2]
    else:
        kernel, filters = (
            (rank - 2, rank - 1, tuple(range(rank - 2))),
            filters.transpose(*range(2, rank), 1, 0).copy(),
        )
    for names, axes in zip(CONVOLUTION_AXES, (image, kernel, image), strict=True):
        attrs.update(zip(names, axes, strict=True))
    attrs |= window_attrs(slides, None, "window_strides", "padding", "lhs_dilation", "rhs_dilation")
    weight = layer.given(filters, x.dtype, weight=True)
    return layer.irregular(layer.program.op("stablehlo.convolution", x, weight, **attrs))


def mix_tokens(layer: Layer, x: Value) -> Value:
    """A causal depthwise convolution: padded before the tokens, or on both sides with the end cut off."""
    rng, (batch, positions, *_, hidden) = layer.rng, layer.sizes
    size, channel = rng.between(2, 4), rng.pick((1, 2))
    x = layer.reshape(x, batch, positions, hidden)
    x = layer.transposed(x) if channel == 1 else x
    filters, padding = layer.sparse((hidden, 1, size), size), (size - 1, rng.pick((0, size - 1)))
    if layer.is_stablehlo:
        y = stablehlo_convolution(layer, x, filters, [WindowAxis(size, 1, padding)], channel)
    else:
        weight = layer.given(filters, x.dtype, weight=True)
        attrs: Attrs = {"batch_dim": 0, "length_dim": 3 - channel, "channel_dim": channel}
        y = layer.program.op(
            "conv1d", x, weight, stride=1, padding=padding, dilation=1, groups=hidden, **attrs
        )
    y = layer.slice(y, 3 - channel, 0, positions) if padding[1] else y
    y = activate(layer, y) if rng.chance() else y
    return layer.transposed(y) if channel == 1 else y
