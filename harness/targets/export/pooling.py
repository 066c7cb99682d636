"""Pools and upsampling."""

from math import prod

import numpy as np

from compiler.dialects.windows import pair, window_of
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Value
from compiler.ir.types import F32, F64, I32, Array, TensorType
from harness.targets.export import ops
from harness.targets.export.contractions import DotSide, dot
from harness.targets.export.formulas import Formula
from harness.targets.export.movement import stretch
from harness.targets.export.ops import Number
from harness.targets.export.site import Rule, Site
from harness.targets.export.tracing import emit, trace_scalars
from harness.targets.export.windows import (
    NHWC,
    arranged,
    chosen_layout,
    in_layout_order,
    needed_padding,
    padded_explicitly,
)


def _pooled(site: Site, name: str, x: Value, initial: Number) -> tuple[Value, str]:
    """The result and its layout."""
    extents, results = (dict(zip(NHWC, shape, strict=True)) for shape in (x.shape, site.shape))
    window = window_of(site.attrs, site.attrs["kernel"])
    if extents["b"] == extents["f"] == 1 and site.spelled("fewer-axes"):
        layout = "01"
    elif site.for_tt and min(window.kernel) == 1 and not site.spelled("channels-last"):
        # Where the window does not show which two axes are the image's, tt-mlir takes the last two.
        layout = "bf01"
    else:
        layout = chosen_layout(site, NHWC)
    x, padding = padded_explicitly(
        site, arranged(x, NHWC, layout), layout, needed_padding(site, window, extents, results), initial
    )
    return ops.reduce_window(
        name,
        x,
        initial,
        tuple(results[axis] for axis in layout),
        in_layout_order(layout, padding, (0, 0)),
        window_dimensions=in_layout_order(layout, window.kernel, 1),
        window_strides=in_layout_order(layout, window.stride, 1),
        window_dilations=in_layout_order(layout, window.dilation, 1),
    ), layout


def _max_pool(site: Site, x: Value) -> Value:
    return arranged(*_pooled(site, "maximum", x, ops.lowest(x.dtype)), NHWC)


def _divisors(site: Site, x: Value) -> Array:
    """How many elements count towards the mean of each window."""
    if site.attrs["divisor_override"]:
        return np.array([[site.attrs["divisor_override"]]])
    window, counts = window_of(site.attrs, site.attrs["kernel"]), []
    for axis in (0, 1):
        starts = np.arange(site.shape[1 + axis]) * window.stride[axis] - window.before[axis]
        taps = starts[:, None] + np.arange(window.kernel[axis]) * window.dilation[axis]
        before, after = (
            (window.before[axis], window.after[axis]) if site.attrs["count_include_pad"] else (0, 0)
        )
        counts.append(((taps >= -before) & (taps < x.shape[1 + axis] + after)).sum(axis=1))
    return np.outer(counts[0], counts[1])


def _avg_pool(site: Site, x: Value) -> Value:
    divisors = _divisors(site, x)
    # tt-mlir sums by scaling a mean back up. Only for a plain mean is there room to round each step.
    is_plain = (divisors == prod(pair(site.attrs["kernel"]))).all()
    x = site.wide(x) if is_plain or x.dtype is F64 else ops.convert(x, F32)
    sums, layout = _pooled(site, "add", x, 0)
    count = int(divisors.max(initial=1))
    skips_padding = not site.attrs["count_include_pad"] and not site.attrs["divisor_override"]
    if skips_padding and x.dtype is F32 and site.spelled("counted-divisor"):
        means = ops.apply("divide", sums, _pooled(site, "add", site.like(x, 1), 0)[0])
    elif (divisors != count).any():
        counts = arranged(ops.constant(divisors, sums.dtype), "01", layout)
        means = ops.apply("divide", sums, ops.broadcast(counts, sums.shape))
    elif sums.dtype.bits < 32:
        # A narrow reciprocal would be one rounding more than a pool is allowed.
        means = ops.apply("divide", sums, site.like(sums, count))
    else:
        means = site.divide(sums, count)
    return arranged(means, layout, NHWC)


# The weights grow with the square of an extent, so a long axis would take all of the machine's memory.
_MOST_INTERPOLATION_WEIGHTS = 2**22


def _interpolation(extent: int, scale: int) -> Array:
    """The weight of each input position in each output position, with half-pixel centres."""
    if extent * extent * scale > _MOST_INTERPOLATION_WEIGHTS:
        raise UnsupportedError(f"a bilinear upsampling of {extent} positions is too large to export")
    centres = np.clip((np.arange(extent * scale) + 0.5) / scale - 0.5, 0, extent - 1)
    weights: Array = np.maximum(1 - np.abs(centres - np.arange(extent)[:, None]), 0)
    return weights


def _upsample(site: Site, x: Value) -> Value:
    scales = pair(site.attrs["scale_factor"])
    if site.attrs["mode"] == "nearest" or prod(scales) == 1:
        return stretch(site, x, (1, *scales, 1))
    x = site.wide(x)
    for scale in scales:
        weights = ops.constant(_interpolation(x.shape[1], scale), x.dtype)
        x = dot(site, DotSide(x, (), (1,)), DotSide(weights, (), (0,)))
    return arranged(x, "bf01", NHWC)


def _greater(a: Value, i: Value, b: Value, j: Value) -> list[Value]:
    earlier = ops.apply("and", ops.compare("EQ", a, b), ops.compare("LT", i, j))
    wins = ops.apply("or", ops.compare("GT", a, b), earlier)
    return [ops.select(wins, a, b), ops.select(wins, i, j)]


def _pool_with_indices(site: Site, x: Value, *destinations: Value) -> list[Value]:
    window, extents = window_of(site.attrs, site.attrs["kernel"]), x.shape[1:3]
    pixels = ops.broadcast(ops.reshape(ops.iota((prod(extents),), 0), extents), x.shape, (1, 2))
    axes = zip(extents, site.shape[1:3], *window[:4], strict=True)
    padding = [
        (before, max((count - 1) * stride + (size - 1) * dilation + 1 - before - extent, 0))
        for extent, count, size, stride, dilation, before in axes
    ]
    return emit(
        "reduce_window",
        (x, pixels, ops.constant(ops.lowest(x.dtype), x.dtype), ops.constant(ops.highest(I32), I32)),
        [TensorType(site.shape, dtype) for dtype in (x.dtype, I32)],
        trace_scalars(_greater, x.dtype, I32, x.dtype, I32),
        window_dimensions=(1, *window.kernel, 1),
        window_strides=(1, *window.stride, 1),
        window_dilations=(1, *window.dilation, 1),
        base_dilations=(1,) * 4,
        padding=((0, 0), *padding, (0, 0)),
    )


EXPORTS: dict[str, Rule] = {
    "max_pool2d": _max_pool,
    "max_pool2d_with_indices": _pool_with_indices,
    "avg_pool2d": _avg_pool,
    "global_avg_pool2d": lambda site, x: Formula.of(site, x)[0].mean((1, 2)).value,
    "upsample2d": _upsample,
}
