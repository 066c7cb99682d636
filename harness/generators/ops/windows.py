"""Convolution, pools and upsampling."""

from typing import Any

from compiler.dialects.shapes import with_extent
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from harness.generators.dice import Dice
from harness.generators.draft import Draft
from harness.generators.operands import fresh, tensor
from harness.generators.ops.movement import divisors
from harness.generators.ops.recipe import Recipe
from harness.generators.style import FLOATS

NHWC = (0, 1, 2, 3)
NCHW = (0, 2, 3, 1)
_AXIS_NAMES = ("batch_dim", "height_dim", "width_dim", "channel_dim")


def image(draft: Draft) -> Value:
    """A new NHWC tensor."""
    dice = draft.dice
    height, width, channels = dice.between(2, 6), dice.between(1, 8), min(draft.extent(), 64)
    if draft.square:
        width = height = channels if channels <= 6 else height
    return fresh(draft, (dice.pick((1, 1, 1, 2)), height, width, channels), draft.dtype(FLOATS))


def _spelled(dice: Dice, sizes: tuple[int, ...]) -> int | tuple[int, ...]:
    """Sizes that repeat may be given once."""
    while len(sizes) > 1 and sizes[: len(sizes) // 2] == sizes[len(sizes) // 2 :] and dice.chance():
        sizes = sizes[: len(sizes) // 2]
    return sizes if len(sizes) > 1 else sizes[0]


def _geometry(draft: Draft, extents: tuple[int, int], *, pool: bool) -> tuple[tuple[int, int], Attrs]:
    """A kernel, and the attributes that slide it. A pool's windows each hold some of the input."""
    dice, axes = draft.dice, []
    for extent in extents:
        kernel, stride, dilation = (
            dice.pick((1, 2, 2, 3, 3)),
            dice.pick((1, 1, 2, 3)),
            dice.pick((1,) * 5 + (2,)),
        )
        most = kernel // 2 if pool else 2
        before, after = dice.pick(
            ((0, 0), (kernel // 2,) * 2, (dice.between(0, most), dice.between(0, most)))
        )
        if draft.plain:
            kernel, dilation, before, after = dice.pick((2, 3) if pool else (1, 3)), 1, 0, 0
        if dilation * (kernel - 1) >= extent + (0 if pool else before + after):
            kernel, dilation, before, after = min(kernel, extent), 1, 0, 0
        axes.append((kernel, stride, dilation, before, after))
    if extents[0] <= extents[1] and dice.chance():
        axes[1] = axes[0]
    kernels, strides, dilations, befores, afters = zip(*axes, strict=True)
    sizes = {"stride": strides, "dilation": dilations, "padding": befores + afters}
    return (kernels[0], kernels[1]), {name: _spelled(dice, value) for name, value in sizes.items()}


def conv(draft: Draft, x: Value, axes: tuple[int, ...] = NHWC) -> Value:
    dice = draft.dice
    _, height, width, channels = (x.shape[axis] for axis in axes)
    kernel, attrs = _geometry(draft, (height, width), pool=False)
    groups = 1 if draft.plain else dice.pick((1, 1, channels, divisors(channels)[0]))
    # A weight takes a tile for each filter and input channel, so wide convs are thin or depthwise.
    groups = channels if channels > 40 else groups
    filters = groups * dice.between(1, min(max(40 // channels, 1), 4 if groups == 1 else 2))
    operands = [x, tensor(draft, (filters, channels // groups, *kernel), x.dtype, weight=True)]
    if dice.chance():
        operands.append(tensor(draft, with_extent((1, 1, 1, 1), axes[3], filters), x.dtype, weight=True))
    layout: dict[str, Any] = dict(zip(_AXIS_NAMES, axes, strict=True))
    return draft.op("conv2d", *operands, groups=groups, **attrs, **layout)


def _conv(draft: Draft, name: str, x: Value) -> Value:
    return conv(draft, x, draft.dice.pick((NHWC, NHWC, NHWC, NCHW, NCHW, tuple(draft.dice.shuffled(NHWC)))))


def _pool(draft: Draft, name: str, x: Value) -> Value:
    dice = draft.dice
    kernel, attrs = _geometry(draft, (x.shape[1], x.shape[2]), pool=True)
    if name == "avg_pool2d":
        attrs["count_include_pad"] = dice.chance(0.65)
        attrs["divisor_override"] = None if draft.plain else dice.pick((None,) * 6 + (1, 3))
    return draft.op(
        name, x, kernel=_spelled(dice, kernel), ceil_mode=not draft.plain and dice.chance(0.4), **attrs
    )


def _upsample(draft: Draft, name: str, x: Value) -> Value:
    dice = draft.dice
    scale = _spelled(dice, (dice.pick((1, 2, 2, 2, 3)), dice.pick((1, 2, 2, 2, 3, 4))))
    return draft.op(name, x, scale_factor=scale, mode=dice.pick(("nearest", "bilinear")))


WINDOWS = {
    name: Recipe(build, FLOATS, (4, 4), start=image)
    for name, build in (
        ("conv2d", _conv),
        ("max_pool2d", _pool),
        ("avg_pool2d", _pool),
        ("upsample2d", _upsample),
    )
}
