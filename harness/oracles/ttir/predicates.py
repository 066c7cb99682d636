"""Comparisons, logic and `where`. Where a test could go either way, the bounds hold both outcomes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from compiler.ir.graph import Op
from compiler.ir.types import I1, Array
from harness.oracles.bounds import Bounds, choose
from harness.oracles.casts import truth, verdict
from harness.oracles.intervals import Function
from harness.oracles.meaning import Arithmetic, Meaning


def _either(value: Bounds, *operands: Bounds) -> Bounds:
    """What is unbounded may be NaN, which fails even a test that every number passes."""
    for x in operands:
        if not x.is_finite and (unbounded := x.where_unbounded()).any():
            value = choose(unbounded, Bounds(np.zeros(()), np.ones(())), value)
    return value


def _order(test: Function, swapped: bool, op: Op, arithmetic: Arithmetic, a: Bounds, b: Bounds) -> Bounds:
    if swapped:
        a, b = b, a
    if a.is_exact and b.is_exact:
        return Bounds(test(a.lo, b.lo).astype(np.int64))
    a, b = a.real(), b.real()
    return _either(verdict(test(a.hi, b.lo), test(a.lo, b.hi)), a, b)


def _negated(value: Bounds) -> Bounds:
    return Bounds(1 - value.lo) if value.is_exact else Bounds(1 - value.hi, 1 - value.lo)


def _equal(a: Bounds, b: Bounds) -> Bounds:
    if a.is_exact and b.is_exact:
        return Bounds((a.lo == b.lo).astype(np.int64))
    a, b = a.real(), b.real()
    return _either(verdict((a.lo == b.hi) & (a.hi == b.lo), (a.lo <= b.hi) & (b.lo <= a.hi)), a, b)


def _both(function: Function, a: Bounds, b: Bounds) -> Bounds:
    a, b = truth(a), truth(b)
    return verdict(function(a.lo, b.lo), function(a.hi, b.hi))


def _finite(x: Bounds) -> Bounds:
    finite: Array = np.isfinite(x.lo)
    return _either(verdict(finite, finite), x)


def _where(op: Op, arithmetic: Arithmetic, condition: Bounds, chosen: Bounds, other: Bounds) -> Bounds:
    if condition.is_exact:
        return choose(condition.lo != 0, chosen, other)
    condition, chosen, other = truth(condition), chosen.real(), other.real()
    both = chosen.hull(other)
    both = both.undefined_at(~(np.isfinite(both.lo) & np.isfinite(both.hi)))
    return choose(condition.lo == condition.hi, choose(condition.lo != 0, chosen, other), both)


def _test(function: Callable[..., Bounds]) -> Meaning:
    return Meaning(lambda op, arithmetic, *operands: function(*operands), yields=I1)


MEANINGS = {
    "lt": Meaning(partial(_order, np.less, False), yields=I1),
    "le": Meaning(partial(_order, np.less_equal, False), yields=I1),
    "gt": Meaning(partial(_order, np.less, True), yields=I1),
    "ge": Meaning(partial(_order, np.less_equal, True), yields=I1),
    "eq": _test(_equal),
    "ne": _test(lambda a, b: _negated(_equal(a, b))),
    "isfinite": _test(_finite),
    "logical_not": _test(lambda x: _negated(truth(x))),
    "logical_and": _test(partial(_both, np.logical_and)),
    "logical_or": _test(partial(_both, np.logical_or)),
    "logical_xor": _test(lambda a, b: _negated(_equal(truth(a), truth(b)))),
    "where": Meaning(_where, apart=("condition",)),
}
