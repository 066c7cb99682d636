"""Recipes for TTIR's convolutions."""

from collections.abc import Callable
from typing import Any

from compiler.dialects.shapes import with_extent
from compiler.dialects.tt.convolution import axis_names
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import Shape
from harness.generators.operands import fresh, tensor
from harness.generators.ops.extents import (
    divisors,
)
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.ttir.windows import (
    MOST_BROAD,
    NCHW,
    NHWC,
    broad_space,
    broad_window,
    geometry,
    image,
)
from harness.generators.program_builder import ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.style import FLOATS

_AXIS_NAMES = ("batch_dim", "height_dim", "width_dim", "channel_dim")


def conv(program: ProgramBuilder, x: Value, axes: tuple[int, ...] = NHWC) -> Value:
    rng = program.rng
    _, height, width, channels = (x.shape[axis] for axis in axes)
    kernel, attrs = geometry(program, (height, width), pool=False)
    groups = 1 if program.plain else rng.pick((1, 1, channels, divisors(channels)[0]))
    # A weight takes a whole tile for each filter and input channel. To keep it small, a conv with many
    # channels is depthwise or has few filters.
    groups = channels if channels > 40 else groups
    filters = groups * rng.between(1, min(max(40 // channels, 1), 4 if groups == 1 else 2))
    operands = [x, tensor(program, (filters, channels // groups, *kernel), x.dtype, weight=True)]
    if rng.chance():
        operands.append(tensor(program, with_extent((1, 1, 1, 1), axes[3], filters), x.dtype, weight=True))
    layout: dict[str, Any] = dict(zip(_AXIS_NAMES, axes, strict=True))
    return program.op("conv2d", *operands, groups=groups, **attrs, **layout)


def _conv2d(program: ProgramBuilder, name: str, x: Value) -> Value:
    return conv(
        program, x, program.rng.pick((NHWC, NHWC, NHWC, NCHW, NCHW, tuple(program.rng.shuffled(NHWC))))
    )


def _signal(count: int) -> Callable[[ProgramBuilder], Value]:
    def start(program: ProgramBuilder) -> Value:
        rng = program.rng
        if program.broad:
            return fresh(program, (1, *broad_space(program, count), rng.between(1, 3)), program.dtype(FLOATS))
        extents = (rng.between(2, 12 // count) for _ in range(count))
        return fresh(program, (rng.pick((1, 1, 2)), *extents, rng.pick((1, 2, 3, 4))), program.dtype(FLOATS))

    return start


def _scalar_if_equal(rng: Rng, sizes: Shape) -> int | Shape:
    return sizes[0] if len(set(sizes)) == 1 and rng.chance() else sizes


def _along_axis(program: ProgramBuilder, name: str, extent: int) -> tuple[int, ...]:
    """Kernel, stride, dilation, padding before and after, and output padding."""
    rng = program.rng
    kernel, stride = rng.pick((1, 2, 2, 3)), rng.pick((1, 1, 2, 3))
    if program.broad and extent <= MOST_BROAD:
        kernel, patch = broad_window(rng, extent)
        # A transposed convolution multiplies the extent by its stride.
        stride = stride if name == "conv_transpose2d" else patch
    dilation = 1 if name == "conv3d" else rng.pick((1, 1, 1, 2))
    span = dilation * (kernel - 1)
    if name == "conv_transpose2d":
        return (
            kernel,
            stride,
            dilation,
            rng.between(0, span // 2),
            rng.between(0, span // 2),
            rng.between(0, stride - 1),
        )
    before = rng.between(0, 2)
    after = before if name == "conv3d" or rng.chance() else rng.between(0, 2)
    return (
        (kernel, stride, dilation, before, after, 0)
        if span < extent + before + after
        else (1, stride, 1, 0, 0, 0)
    )


def _convolve(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, rank = program.rng, x.type.rank
    last = tuple(range(rank))
    axes = rng.pick((last, last, last, (0, *last[2:], 1), tuple(rng.shuffled(last))))
    _, *extents, channels = (x.shape[axis] for axis in axes)
    kernel, stride, dilation, before, after, more = zip(
        *(_along_axis(program, name, extent) for extent in extents), strict=True
    )
    groups = rng.pick((1, 1, channels, divisors(channels)[0]))
    filters = groups * rng.between(1, 3)
    attrs: Attrs = {
        "stride": _scalar_if_equal(rng, stride),
        "padding": _scalar_if_equal(rng, before) if before == after else before + after,
    }
    if name == "conv3d":
        attrs["padding_mode"] = rng.pick(("zeros", "zeros", "replicate"))
    else:
        attrs["dilation"] = _scalar_if_equal(rng, dilation)
    weight = filters, channels // groups
    if name == "conv_transpose2d":
        attrs["output_padding"], weight = _scalar_if_equal(rng, more), (channels, filters // groups)
    shapes = [(*weight, *kernel), with_extent((1,) * rank, axes[-1], filters)][: rng.between(1, 2)]
    attrs |= dict(zip(axis_names(rank - 2), axes, strict=True))
    return program.op(
        name, x, *(tensor(program, shape, x.dtype, weight=True) for shape in shapes), groups=groups, **attrs
    )


def _refit_groups(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    channels = wanted if "output_padding" in op.attrs else operands[0]
    return {"groups": max(channels[op.attrs["channel_dim"]] // operands[1][1], 1)}


RECIPES = {
    "conv2d": Recipe(Group.WINDOWS, _conv2d, FLOATS, (4, 4), start=image, refit=_refit_groups),
    **{
        name: Recipe(
            Group.CONVOLUTIONS,
            _convolve,
            FLOATS,
            (count + 2, count + 2),
            start=_signal(count),
            refit=_refit_groups,
        )
        for name, count in (("conv1d", 1), ("conv_transpose2d", 2), ("conv3d", 3))
    },
}
