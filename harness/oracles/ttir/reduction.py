"""Ops that reduce or scan along axes."""

from collections.abc import Callable
from functools import partial
from math import prod

import numpy as np

from compiler.dialects.shapes import reduced_axes
from compiler.ir.graph import Op
from compiler.ir.types import I1, I64, Array
from harness.oracles.arithmetic.casts import three_valued, to_integers, truth
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.arithmetic.formats import SINGLE
from harness.oracles.arithmetic.intervals import ArrayFunction
from harness.oracles.arithmetic.reductions import extreme, mean, product, total
from harness.oracles.bounds import Bounds
from harness.oracles.semantics import Semantics
from harness.oracles.stablehlo.region_folds import by_function
from harness.oracles.ttir.indexing import fold_named, folded


def _along(op: Op, ufunc: np.ufunc) -> tuple[ArrayFunction, int]:
    """The op's reduction by `ufunc`, and how many elements go into each result."""
    shape = op.operands[0].shape
    axes = reduced_axes(op.attrs, len(shape))
    return partial(ufunc.reduce, axis=axes, keepdims=op.attrs["keep_dim"]), prod(shape[axis] for axis in axes)


def _in_either_type(fold: Callable[[Op, Arithmetic, Bounds], Bounds], neutral: int) -> Semantics:
    """TTIR does not say whether integers are combined in their own type, or in that of a wider result.

    The result is therefore undefined where the two could differ.
    """

    def bounds(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
        result, own, declared = fold(op, arithmetic, x), arithmetic.dtype, op.result.dtype
        if own.is_float or own is I1 or not (declared.is_float or declared.bits > own.bits):
            return result
        reach = fold(op, arithmetic.lossless(), Bounds(np.maximum(x.real().magnitude(), neutral))).hi
        most = min(own.limits[1], 2**SINGLE.bits) if declared.is_float else own.limits[1]
        return result.undefined_at(np.asarray(~(reach < most + 1)))

    return Semantics(bounds)


def _cumsum(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    axis = op.attrs["dim"]
    return total(lambda end: end.cumsum(axis), x.lo.shape[axis], arithmetic, x)


def _extreme(ufunc: np.ufunc, op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    if x.lo.size == 0:
        return Bounds.unbounded(op.result.shape)
    return extreme(_along(op, ufunc)[0], x)


def _prod(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    return product(*_along(op, np.multiply), arithmetic, x, len(reduced_axes(op.attrs, x.lo.ndim)))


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
        result = to_integers(either, I64, arithmetic.numerics)
    return result if x.is_finite else result.undefined_at(np.asarray(rows.where_no_number().any(-1)))


def _logic(ufunc: np.ufunc, op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    function, x = _along(op, ufunc)[0], truth(x)
    return three_valued(function(x.lo), function(x.hi))


def _running(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    ufunc = fold_named(op.attrs["reduction"]) if "reduction" in op.attrs else np.multiply
    axis = op.attrs["dim"]
    backwards = (axis,) if op.attrs.get("reverse") else ()

    def scan(end: Array) -> Array:
        return np.flip(ufunc.accumulate(np.flip(end, backwards), axis), backwards)

    return folded(ufunc, scan, x.lo.shape[axis], arithmetic, x)


def _reduce_bits(name: str, op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    def along(ufunc: np.ufunc, end: Array) -> Array:
        return np.asarray(ufunc.reduce(end, reduced_axes(op.attrs, end.ndim), keepdims=op.attrs["keep_dim"]))

    return by_function(name, along, x.lo.size, arithmetic, x, arithmetic.dtype)


SEMANTICS = {
    "sum": _in_either_type(lambda op, arithmetic, x: total(*_along(op, np.add), arithmetic, x), 0),
    "cumsum": _in_either_type(_cumsum, 0),
    "mean": Semantics(lambda op, arithmetic, x: mean(*_along(op, np.add), arithmetic, x), real_only=True),
    "max": Semantics(partial(_extreme, np.maximum)),
    "min": Semantics(partial(_extreme, np.minimum)),
    "prod": _in_either_type(_prod, 1),
    "argmax": Semantics(_argmax, yields=I64),
    "reduce_and": Semantics(partial(_logic, np.logical_and), yields=I1),
    "reduce_or": Semantics(partial(_logic, np.logical_or), yields=I1),
    **dict.fromkeys(("cumprod", "cumulative"), Semantics(_running)),
    **{
        f"reduce_bitwise_{name}": Semantics(partial(_reduce_bits, f"bitwise_{name}"))
        for name in ("and", "or", "xor")
    },
}
