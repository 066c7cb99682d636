"""Ops that make tensors, or move their elements without changing them."""

from collections.abc import Callable

import numpy as np

from compiler.dialects import shapes
from compiler.ir.graph import Op
from compiler.ir.types import I64, Array
from harness.oracles.bounds import Bounds, joined
from harness.oracles.casts import convert, from_array, from_number
from harness.oracles.meaning import Arithmetic, Meaning, moved_by


def _reshape(op: Op, x: Array) -> Array:
    return x.reshape(op.result.shape)


def _slices(*ranges: range) -> tuple[slice, ...]:
    return tuple(slice(taken.start, taken.stop, taken.step) for taken in ranges)


def _index(op: Op, x: Array) -> Array:
    axis, begin, end, step = (op.attrs[name] for name in ("dim", "begin", "end", "step"))
    before: tuple[slice, ...] = (slice(None),) * axis
    return x[before + _slices(shapes.slice_range(x.shape[axis], begin, end, step))]


def _broadcast(op: Op, x: Array) -> Array:
    return np.broadcast_to(x, op.result.shape)


MOVES: dict[str, Callable[[Op, Array], Array]] = {
    **dict.fromkeys(("reshape", "squeeze", "unsqueeze"), _reshape),
    **dict.fromkeys(("typecast", "to_layout"), lambda op, x: x),
    "transpose": lambda op, x: x.swapaxes(op.attrs["dim0"], op.attrs["dim1"]),
    "permute": lambda op, x: x.transpose(op.attrs["permutation"]),
    "broadcast": _broadcast,
    "repeat": lambda op, x: np.tile(x, op.attrs["repeat_dimensions"]),
    "repeat_interleave": lambda op, x: x.repeat(op.attrs["repeats"], op.attrs["dim"]),
    "slice_static": lambda op, x: x[_slices(*shapes.slice_ranges(x.shape, op.attrs))],
    "index": _index,
    "reverse": lambda op, x: np.flip(x, op.attrs["dimensions"]),
}


def _concat(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
    return joined(lambda *ends: np.concatenate(ends, op.attrs["dim"]), *operands)


def _pad(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    sources, places = [], []
    for extent, low, padded in zip(x.lo.shape, op.attrs["padding"][::2], op.result.shape, strict=True):
        first = max(0, -low)
        last = max(first, min(extent, padded - low))
        sources.append(slice(first, last))
        places.append(slice(first + low, last + low))

    def place(end: Array, fill: Array) -> Array:
        result = np.full(op.result.shape, fill)
        result[tuple(places)] = end[tuple(sources)]
        return result

    return joined(place, x, from_number(float(op.attrs["value"]), arithmetic.dtype, arithmetic.contract))


def _embedding(op: Op, arithmetic: Arithmetic, indices: Bounds, weight: Bounds) -> Bounds:
    rows, width = weight.lo.shape[-2:]
    if rows == 0:
        return Bounds.unbounded(op.result.shape)
    known = (indices.lo >= 0) & (indices.hi < rows) & (np.trunc(indices.lo) == np.trunc(indices.hi))
    taken = np.where(known, indices.lo, 0).astype(np.intp)
    return weight.moved(lambda end: end.reshape(rows, width)[taken]).undefined_at(~known[..., None])


def _filled(op: Op, arithmetic: Arithmetic, number: float) -> Bounds:
    return from_number(number, arithmetic.dtype, arithmetic.contract).moved(lambda end: _broadcast(op, end))


def constant(op: Op, arithmetic: Arithmetic) -> Bounds:
    dense, contract = op.attrs["value"], arithmetic.contract
    value = convert(from_array(dense.data, dense.dtype, contract), dense.dtype, arithmetic.dtype, contract)
    return value.moved(lambda end: _broadcast(op, end))


def _arange(op: Op, arithmetic: Arithmetic) -> Bounds:
    start, step, axis = (op.attrs[name] for name in ("start", "step", "arange_dimension"))
    shape = op.result.shape
    offsets = step * np.arange(shape[axis]).reshape(-1, *[1] * (len(shape) - axis - 1))
    value = convert(Bounds(start + offsets), I64, arithmetic.dtype, arithmetic.contract)
    terms = abs(start) + np.abs(offsets)
    if arithmetic.dtype.is_float and (rounds := terms > 2**arithmetic.between.bits).any():
        # Counting, scaling and offsetting each round.
        value = arithmetic.rounded(value.widened(rounds * 3 * arithmetic.step * terms))
    return value.moved(lambda end: _broadcast(op, end))


MEANINGS = {
    **{name: moved_by(function) for name, function in MOVES.items()},
    "concat": Meaning(_concat),
    "pad": Meaning(_pad),
    "embedding": Meaning(_embedding),
    "constant": Meaning(constant),
    "full": Meaning(lambda op, arithmetic: _filled(op, arithmetic, op.attrs["fill_value"])),
    "zeros": Meaning(lambda op, arithmetic: _filled(op, arithmetic, 0)),
    "ones": Meaning(lambda op, arithmetic: _filled(op, arithmetic, 1)),
    "arange": Meaning(_arange),
    "empty": Meaning(lambda op, arithmetic: Bounds.unbounded(op.result.shape)),
}
