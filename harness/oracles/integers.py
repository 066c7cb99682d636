"""Elementwise ops on integers and booleans, which are exact and wrap."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Precision
from compiler.ir.types import Array, DType
from harness.oracles import intervals
from harness.oracles.bounds import WHOLE_LIMIT, Bounds, choose
from harness.oracles.casts import whole, wrapped, wrapping_dtype
from harness.oracles.intervals import Function, Image, difference, falling, product, rising, valley
from harness.oracles.meaning import Arithmetic


def _divide(a: Array, b: Array) -> Array:
    return np.asarray((a - np.fmod(a, b)) // b)


def _power(a: Array, b: Array) -> Array:
    return np.where(b < 0, np.power(a, b & 1) * (np.abs(a) == 1), np.power(a, np.maximum(b, 0)))


def _bad_divisor(dtype: DType, a: Array, b: Array) -> Array:
    return np.asarray((b == 0) | ((b == -1) & (a == dtype.limits[0])))


def _bad_shift(dtype: DType, a: Array, b: Array) -> Array:
    return np.asarray((b < 0) | (b >= dtype.bits))


def _bad_exponent(dtype: DType, a: Array, b: Array) -> Array:
    return np.asarray((b < 0) | (b >= 64))


def _unsigned(a: Array) -> Array:
    return a.view(f"u{a.itemsize}")


def _signed(a: Array) -> Array:
    return a.view(f"i{a.itemsize}")


def _leading_zeros(a: Array) -> Array:
    smeared = _unsigned(a)
    for shift in (1, 2, 4, 8, 16, 32):
        smeared = smeared | smeared >> shift
    return np.asarray(np.bitwise_count(~smeared))


class Row(NamedTuple):
    """`function` gets int64 arrays, or the dtype's own if it works `on_bits`. `image` serves intervals."""

    function: Function
    image: Image | None = None
    undefined: Callable[..., Array] | None = None
    on_bits: bool = False


ROWS = {
    "abs": Row(np.abs, valley(0)),
    "neg": Row(np.negative, falling),
    "sign": Row(np.sign, rising),
    **dict.fromkeys(("floor", "ceil", "round"), Row(np.positive, rising)),
    "relu": Row(lambda x: np.maximum(x, 0), rising),
    "relu6": Row(lambda x: np.minimum(np.maximum(x, 0), 6), rising),
    "minimum": Row(np.minimum, rising),
    "maximum": Row(np.maximum, rising),
    "add": Row(np.add, rising),
    "subtract": Row(np.subtract, difference),
    "multiply": Row(np.multiply, product),
    "div": Row(_divide, undefined=_bad_divisor),
    "remainder": Row(np.mod, undefined=_bad_divisor),
    "fmod": Row(np.fmod, undefined=_bad_divisor),
    "square": Row(np.square, valley(0)),
    "pow": Row(_power, undefined=_bad_exponent),
    "bitwise_not": Row(np.invert, on_bits=True),
    "bitwise_and": Row(np.bitwise_and),
    "bitwise_or": Row(np.bitwise_or),
    "bitwise_xor": Row(np.bitwise_xor),
    "popcnt": Row(lambda a: np.bitwise_count(_unsigned(a)), on_bits=True),
    "count_leading_zeros": Row(_leading_zeros, on_bits=True),
    "logical_left_shift": Row(np.left_shift, undefined=_bad_shift),
    "right_shift": Row(np.right_shift, undefined=_bad_shift),
    "logical_right_shift": Row(lambda a, b: _unsigned(a) >> _unsigned(b), None, _bad_shift, on_bits=True),
    "signed_right_shift": Row(lambda a, b: _signed(a) >> _signed(b), None, _bad_shift, on_bits=True),
}
# In f32 these give a fraction or overflow, where other ops only round their operands and result.
REAL_FORMS: dict[str, Function] = {"div": np.divide, "pow": np.power}
_SEEING_WIDTH = ("logical_right_shift", "popcnt", "count_leading_zeros")
_EXACT_IN_F32 = 2.0**23


def apply(name: str, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
    row, dtype, contract = ROWS[name], arithmetic.dtype, arithmetic.contract
    if dtype.is_float:
        # The bits of a float depend on the width that it is held in.
        return Bounds.unbounded(np.broadcast_shapes(*[x.lo.shape for x in operands]))
    if all(x.is_exact for x in operands):
        return _exact(name, arithmetic, *[x.lo for x in operands])
    reals = [x.real() for x in operands]
    points = reduce(np.logical_and, [(x.lo == x.hi) & (np.abs(x.lo) < WHOLE_LIMIT) for x in reals])
    at_points = _exact(name, arithmetic, *[np.where(points, x.lo, 1).astype(np.int64) for x in reals])
    if row.image is None:
        return at_points.undefined_at(~points)
    image = whole(row.image(row.function, *[x.poisoned() for x in reals]), dtype, contract)
    return whole(choose(points, at_points, image).real(), dtype, contract)


def _exact(name: str, arithmetic: Arithmetic, *arrays: Array) -> Bounds:
    row, dtype, contract = ROWS[name], arithmetic.dtype, arithmetic.contract
    held = wrapping_dtype(dtype, contract)
    if row.on_bits:
        bits = row.function(*[array.astype(dtype.carrier) for array in arrays])
        result = wrapped(bits.astype(dtype.carrier), dtype, contract)
        if held is not dtype and name in _SEEING_WIDTH:
            sees = (arrays[0] < 0) | (name == "count_leading_zeros")
            result = result.undefined_at(np.broadcast_to(sees, bits.shape))
    else:
        result = wrapped(row.function(*arrays), dtype, contract)
    if held is not dtype and name in ("pow", "logical_left_shift"):
        # These can overflow so far that they wrap back into range.
        a, b = (array.astype(np.float64) for array in arrays)
        result = result.undefined_at(np.abs(a**b if name == "pow" else a * 2**b) > held.limits[1] + 1)
    if name in REAL_FORMS and Precision.INTEGERS_IN_F32 in arithmetic.losses:
        result = _through_f32(REAL_FORMS[name], result, arithmetic, *arrays)
    if row.undefined is None or (contract.is_interpreter and row.undefined is not _bad_divisor):
        return result
    return result.undefined_at(row.undefined(min(held, dtype, key=lambda type_: type_.bits), *arrays))


def _through_f32(function: Function, exact: Bounds, arithmetic: Arithmetic, a: Array, b: Array) -> Bounds:
    true = function(a.astype(np.float64), b.astype(np.float64))
    greatest = arithmetic.dtype.limits[1]
    rounds = np.maximum(np.abs(true), np.abs(a)) >= min(_EXACT_IN_F32, greatest + 1)
    if not rounds.any():
        return exact
    loose = intervals.loosened(Bounds(true), 2.0**-21).map(np.trunc)
    return choose(rounds, whole(loose, arithmetic.dtype, arithmetic.contract), exact)
