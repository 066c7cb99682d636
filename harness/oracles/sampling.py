"""Runs a program on concrete values, as one valid implementation of it might.

Each op starts from exact operands, so its bounds are wide only where the op itself leaves its result open:
a division by zero, the order of ties in an unstable sort, two updates of one element. A run takes either the
low or the high end of all such choices, and the nearest value everywhere else.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Numerics
from compiler.ir.graph import Function, Op
from compiler.ir.types import Array, DType
from harness.oracles.bounds import Bounds
from harness.oracles.compare import is_checked
from harness.oracles.reference import Reference, evaluate, nominal

# An undefined element becomes this number or its negative. Zero would too often be right by accident.
_GARBAGE = 77


class Sample(NamedTuple):
    """The results of one run. `had_choice` says that some op left an element open."""

    outputs: list[Array]
    had_choice: bool


def _where_open(bounds: Bounds, dtype: DType) -> Array:
    if not dtype.is_float:
        return np.asarray(bounds.lo != bounds.hi)
    # The copy is not marked as flooded, since a NaN is a definite value.
    return ~is_checked(bounds.moved(np.asarray))


def sample(function: Function, inputs: Sequence[Array], contract: Numerics, *, high: bool) -> Sample:
    """Raises EndlessLoopError if a loop does not end."""
    had_choice = False

    class Sampling(Reference):
        def run(self, op: Op) -> None:
            nonlocal had_choice
            super().run(op)
            for value in op.results:
                bounds, dtype = self[value], value.dtype.part or value.dtype
                if bounds.is_exact and bounds.undefined is False:
                    continue
                if (is_open := _where_open(bounds, dtype)).any():
                    had_choice = True
                    end, garbage = (bounds.hi, _GARBAGE) if high else (bounds.lo, -_GARBAGE)
                    end = np.where(bounds.where_unbounded(), garbage, end)
                    lo, hi = (np.where(is_open, end, each) for each in (bounds.lo, bounds.hi))
                    bounds = Bounds(lo, hi, undefined=False)
                self.bind(value, nominal(bounds, value.dtype))

    # This one implementation fuses nothing, and has IEEE's infinities and NaN.
    numerics = replace(contract, defines_specials=True, allowances=())
    with np.errstate(all="ignore"):
        results = evaluate(function, inputs, numerics, Sampling)
        return Sample(list(map(nominal, results, [x.dtype for x in function.returns])), had_choice)
