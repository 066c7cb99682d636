"""Ops that reduce or scan along axes."""

from functools import partial
from math import prod

import numpy as np

from compiler.dialects.shapes import reduced_axes
from compiler.ir.graph import Op
from compiler.ir.types import I1, I64
from harness.oracles import sums
from harness.oracles.bounds import Bounds
from harness.oracles.casts import truth, verdict, whole, wrapped
from harness.oracles.formats import has_bits, with_specials
from harness.oracles.intervals import Function
from harness.oracles.meaning import Arithmetic, Meaning


def _along(op: Op, ufunc: np.ufunc) -> tuple[Function, int]:
    """The op's reduction by `ufunc`, and how many elements go into each result."""
    shape = op.operands[0].shape
    axes = reduced_axes(op.attrs, len(shape))
    return partial(ufunc.reduce, axis=axes, keepdims=op.attrs["keep_dim"]), prod(shape[axis] for axis in axes)


def _summed_specials(result: Bounds, add: Function, x: Bounds, arithmetic: Arithmetic) -> Bounds:
    """Infinities and NaN decide a sum in any order, so long as the other terms cannot overflow."""
    if x.is_finite or not arithmetic.dtype.is_float:
        return result
    special = ~np.isfinite(x.lo) & ~x.where_unbounded()
    safe = add(np.where(special, 0, x.magnitude())) < arithmetic.format.largest
    return with_specials(result, Bounds(add(np.where(special, x.lo, 0))), arithmetic.contract, safe)


def _total(add: Function, count: int, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    result = sums.total(add, x, count, arithmetic)
    return (
        _summed_specials(arithmetic.rounded(result), add, x, arithmetic)
        if arithmetic.dtype.is_float
        else result
    )


def _cumsum(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    axis = op.attrs["dim"]
    return _total(lambda end: end.cumsum(axis), x.lo.shape[axis], arithmetic, x)


def _mean(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    add, count = _along(op, np.add)
    return _summed_specials(
        sums.average(add, x, count, np.array(float(count)), arithmetic), add, x, arithmetic
    )


def extreme(function: Function, x: Bounds) -> Bounds:
    """A maximum or minimum. An infinity takes part like any number; what may be NaN spoils the result."""
    if x.is_finite:
        return x.moved(function)
    spoilt = function(np.where(np.isnan(x.lo) | x.where_unbounded(), np.nan, 0))
    result = x.map(function)
    return result.undefined_at(np.isnan(spoilt) | (np.isinf(result.lo) != np.isinf(result.hi)))


def _extreme(ufunc: np.ufunc, op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    if x.lo.size == 0:
        return Bounds.unbounded(op.result.shape)
    return extreme(_along(op, ufunc)[0], x)


def _prod(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    multiply, count = _along(op, np.multiply)
    dtype, contract, format_ = arithmetic.dtype, arithmetic.contract, arithmetic.format
    if not dtype.is_float and x.is_exact:
        result = wrapped(multiply(x.lo), dtype, contract)
        if dtype.bits == 64 and contract.narrows_64_bits:
            # A product can overflow so far that it wraps back into range.
            return result.undefined_at(multiply(x.real().magnitude()) > 2.0**32)
        return result
    x = x.real().poisoned()
    size = x.magnitude()
    true = Bounds(multiply(x.lo if x.is_exact else 0.5 * x.lo + 0.5 * x.hi))
    if not x.is_exact:
        true = true.widened(np.maximum(multiply(size) - np.abs(true.lo), 0))
    if not dtype.is_float:
        return whole(Bounds(np.floor(true.lo), np.ceil(true.hi)), dtype, contract)
    # The axes may be taken one at a time. Partial products have no more bits than the whole one.
    roundings = max(len(reduced_axes(op.attrs, x.lo.ndim)) - 1, 0)
    share = np.expm1(count * arithmetic.accumulator.unit + roundings * 1.5 * format_.unit)
    rounds = ~(has_bits(true.lo, min(format_.bits, 24)) & (true.lo == true.hi))
    least = np.where(size == 0, 1, np.minimum(np.minimum(np.abs(x.lo), np.abs(x.hi)), 1))
    error = rounds * share + 2 * (multiply(least) < format_.tiny)
    if error.any():
        true = true.widened(true.magnitude() * error)
    return arithmetic.rounded(true).undefined_at(
        multiply(np.maximum(size, 1)) * (1 + share) > format_.largest
    )


def _argmax(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    shape = op.result.shape
    if x.lo.size == 0:
        return Bounds.unbounded(shape)
    axes = reduced_axes(op.attrs, x.lo.ndim)
    order = [axis for axis in range(x.lo.ndim) if axis not in axes] + list(axes)
    rows = x.moved(lambda end: end.transpose(order).reshape(*shape, -1))
    result = Bounds(rows.lo.argmax(-1))
    if not rows.is_exact:
        # An earlier element wins if it can reach the surest maximum, a later one only if it can pass it.
        floor = rows.lo.max(-1, keepdims=True)
        last = ((rows.hi > floor) * np.arange(rows.lo.shape[-1])).max(-1)
        either = Bounds((rows.hi >= floor).argmax(-1) * 1.0, np.maximum(result.lo, last) * 1.0)
        result = whole(either, I64, arithmetic.contract)
    return result if x.is_finite else result.undefined_at(np.asarray(~np.isfinite(rows.lo).all(-1)))


def _logic(ufunc: np.ufunc, op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    function, x = _along(op, ufunc)[0], truth(x)
    return verdict(function(x.lo), function(x.hi))


MEANINGS = {
    "sum": Meaning(lambda op, arithmetic, x: _total(*_along(op, np.add), arithmetic, x)),
    "cumsum": Meaning(_cumsum),
    "mean": Meaning(_mean, real_only=True),
    "max": Meaning(partial(_extreme, np.maximum)),
    "min": Meaning(partial(_extreme, np.minimum)),
    "prod": Meaning(_prod),
    "argmax": Meaning(_argmax, yields=I64),
    "reduce_and": Meaning(partial(_logic, np.logical_and), yields=I1),
    "reduce_or": Meaning(partial(_logic, np.logical_or), yields=I1),
}
