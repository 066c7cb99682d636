"""Matrix products and convolution."""

from math import prod

import numpy as np

from compiler.dialects import windows
from compiler.dialects.shapes import free_axes
from compiler.ir.graph import Op
from compiler.ir.types import Array
from harness.oracles import integers, intervals, sums
from harness.oracles.bounds import Bounds
from harness.oracles.formats import MULTIPLIER
from harness.oracles.meaning import Arithmetic, Meaning
from harness.oracles.ttir.pools import patches


def contracted_extent(op: Op) -> int:
    """How many products go into each element of the result."""
    left, right = (value.shape for value in op.operands[:2])
    if op.name == "ttir.dot_general":
        return prod(left[axis] for axis in op.attrs["contract_dims_lhs"])
    if op.name == "ttir.conv2d":
        return prod(right[1:])
    return left[-2] if op.attrs["transpose_a"] and len(left) > 1 else left[-1]


def error_from_start(op: Op, start: Bounds, arithmetic: Arithmetic) -> Array:
    """What `op` loses if its sums begin at `start`, so that every partial sum carries it."""
    return np.asarray(start.poisoned().magnitude() * contracted_extent(op) * arithmetic.accumulator.unit)


def _biased(op: Op, value: Bounds, bias: Bounds, arithmetic: Arithmetic) -> Bounds:
    """`value` is already rounded: a compiler may add the bias as an op of its own."""
    if not arithmetic.dtype.is_float:
        return integers.apply("add", arithmetic, value, bias)
    total = intervals.add(value.poisoned(), arithmetic.operand(bias, MULTIPLIER))
    if arithmetic.contract.reassociates:
        total = total.widened(error_from_start(op, bias, arithmetic))
    return arithmetic.rounded(total)


def _matmul(op: Op, arithmetic: Arithmetic, a: Bounds, b: Bounds, bias: Bounds | None = None) -> Bounds:
    if op.attrs["transpose_a"] and a.lo.ndim > 1:
        a = a.moved(np.matrix_transpose)
    if op.attrs["transpose_b"] and b.lo.ndim > 1:
        b = b.moved(np.matrix_transpose)
    result = sums.products(np.matmul, a, b, contracted_extent(op), arithmetic)
    return result if bias is None else _biased(op, result, bias, arithmetic)


def _dot_general(op: Op, arithmetic: Arithmetic, a: Bounds, b: Bounds) -> Bounds:
    count = contracted_extent(op)

    def as_rows(x: Bounds, side: str) -> Bounds:
        batch, contracted = op.attrs[f"batch_dims_{side}"], op.attrs[f"contract_dims_{side}"]
        free = free_axes(x.lo.ndim, batch, contracted)
        shape = (*(prod(x.lo.shape[axis] for axis in group) for group in (batch, free)), count)
        return x.moved(lambda end: end.transpose(*batch, *free, *contracted).reshape(shape))

    columns = as_rows(b, "rhs").moved(np.matrix_transpose)
    result = sums.products(np.matmul, as_rows(a, "lhs"), columns, count, arithmetic)
    return result.moved(lambda end: end.reshape(op.result.shape))


def convolve(op: Op, image: Array, weight: Array) -> Array:
    axes, groups = windows.conv_axes(op.attrs), op.attrs["groups"]
    filters, depth = len(weight), prod(weight.shape[1:])
    taps = patches(image.transpose(axes), windows.window_of(op.attrs, weight.shape[2:]), 0)
    places = taps.shape[:3]
    rows = taps.reshape(prod(places), groups, depth).swapaxes(0, 1)
    nhwc = (rows @ weight.reshape(groups, filters // groups, depth).mT).swapaxes(0, 1)
    return np.asarray(nhwc.reshape(*places, filters).transpose([axes.index(axis) for axis in range(4)]))


def _conv2d(
    op: Op, arithmetic: Arithmetic, image: Bounds, weight: Bounds, bias: Bounds | None = None
) -> Bounds:
    result = sums.products(lambda x, w: convolve(op, x, w), image, weight, contracted_extent(op), arithmetic)
    return result if bias is None else _biased(op, result, bias, arithmetic)


MEANINGS = {
    "matmul": Meaning(_matmul),
    "linear": Meaning(_matmul),
    "dot_general": Meaning(_dot_general),
    "conv2d": Meaning(_conv2d),
}
