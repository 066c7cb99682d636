"""Pooling and upsampling of NHWC images."""

from math import prod

import numpy as np
from numpy.lib.stride_tricks import as_strided

from compiler.dialects.contract import Precision
from compiler.dialects.windows import Window, pair, window_of
from compiler.ir.graph import Op
from compiler.ir.types import Array
from harness.oracles import sums
from harness.oracles.bounds import Bounds
from harness.oracles.casts import whole
from harness.oracles.formats import has_bits
from harness.oracles.meaning import Arithmetic, Meaning
from harness.oracles.ttir.reductions import extreme


def patches(image: Array, window: Window, fill: float) -> Array:
    """A view with the axes batch, row, column, channel, kernel row and kernel column."""
    batch, height, width, channels = image.shape
    places = window.output(height, width)
    reach = [
        (count - 1) * stride + (kernel - 1) * dilation + 1
        for count, kernel, stride, dilation in zip(places, *window[:3], strict=True)
    ]
    top, left = window.before
    if top or left or reach[0] > height or reach[1] > width:
        padded = np.full(
            (batch, max(reach[0], top + height), max(reach[1], left + width), channels), fill, image.dtype
        )
        padded[:, top : top + height, left : left + width] = image
        image = padded
    across_batch, down, across, across_channels = image.strides
    strides = (across_batch, down * window.stride[0], across * window.stride[1], across_channels)
    taps = (down * window.dilation[0], across * window.dilation[1])
    return as_strided(image, (batch, *places, channels, *window.kernel), strides + taps, writeable=False)


def _pool(ufunc: np.ufunc, image: Array, window: Window, fill: float) -> Array:
    # Tap by tap, since numpy is slow to reduce over short inner axes.
    taps = patches(image, window, fill)
    result = taps[..., 0, 0].copy()
    for index in range(1, prod(window.kernel)):
        ufunc(result, taps[(..., *divmod(index, window.kernel[1]))], out=result)
    return result


def _max_pool(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    window = window_of(op.attrs, op.attrs["kernel"])
    result = extreme(lambda end: _pool(np.maximum, end, window, -np.inf), x.real())
    # A dilated or widely padded window may see nothing but padding.
    result = Bounds(result.lo, result.hi).undefined_at(result.hi == -np.inf)
    return result if arithmetic.dtype.is_float else whole(result, arithmetic.dtype, arithmetic.contract)


def _divisor(op: Op, window: Window) -> Array:
    if op.attrs["divisor_override"]:
        return np.array(float(op.attrs["divisor_override"]))
    counts = []
    for axis, extent in enumerate(op.operands[0].shape[1:3]):
        starts = np.arange(op.result.shape[1 + axis]) * window.stride[axis] - window.before[axis]
        taps = starts[:, None] + np.arange(window.kernel[axis]) * window.dilation[axis]
        # What ceil_mode adds beyond the padding never counts.
        counted = (
            taps < extent + window.after[axis]
            if op.attrs["count_include_pad"]
            else (taps >= 0) & (taps < extent)
        )
        counts.append(counted.sum(1, dtype=np.float64))
    return np.outer(counts[0], counts[1])[..., None]


def _avg_pool(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    window = window_of(op.attrs, op.attrs["kernel"])
    divisor = _divisor(op, window)
    if divisor.min() < 0:
        x, divisor = Bounds(-x.hi, -x.lo).tightened(), -divisor

    def add(end: Array) -> Array:
        return _pool(np.add, end, window, 0)

    result = sums.average(add, x, prod(window.kernel), divisor, arithmetic)
    if Precision.BF16 not in arithmetic.losses or has_bits(divisor, 1).all():
        return result
    # ttnn scales each element by a reciprocal that is cut off to bf16, so terms err before they cancel.
    error = add(x.poisoned().magnitude()) / divisor * 2 * arithmetic.format.unit
    return arithmetic.rounded(result.widened(error))


def _stretch(image: Array, axis: int, scale: int) -> Array:
    """Linear interpolation between half-pixel centres."""
    last = image.shape[axis] - 1
    places = np.clip((np.arange((last + 1) * scale) + 0.5) / scale - 0.5, 0, last)
    before = places.astype(np.intp)
    share = (places - before).reshape(-1, *[1] * (3 - axis))
    after = np.minimum(before + 1, last)
    return np.asarray(image.take(before, axis) * (1 - share) + image.take(after, axis) * share)


def _upsample(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    down, across = pair(op.attrs["scale_factor"])
    if op.attrs["mode"] == "nearest":
        return x.moved(lambda end: end.repeat(down, 1).repeat(across, 2))

    def interpolate(image: Array) -> Array:
        return _stretch(_stretch(image, 1, down), 2, across)

    x = x.real().poisoned()
    # The weights may be rounded to the dtype, and the places are worked out in floats.
    places = 4 * max(op.result.shape[1:3]) * arithmetic.inner.unit
    share = arithmetic.format.unit + 6 * arithmetic.step + places
    result = x.map(interpolate).widened(interpolate(x.magnitude()) * share)
    if arithmetic.dtype.is_float:
        return arithmetic.rounded(result)
    return whole(result.map(np.trunc), arithmetic.dtype, arithmetic.contract)


MEANINGS = {
    "max_pool2d": Meaning(_max_pool),
    "avg_pool2d": Meaning(_avg_pool, real_only=True),
    "upsample2d": Meaning(_upsample),
}
