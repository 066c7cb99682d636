"""Runs a program on concrete values, as one valid implementation of it might.

Each op starts from exact operands, so its bounds are wide only where the op itself leaves its result open:
a division by zero, the order of ties in an unstable sort, two updates of one element. A run takes either the
low or the high end of all such choices, and the nearest value everywhere else.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import INTERPRETER, Numerics
from compiler.ir.analysis import only_moves
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import Array, DType
from harness.oracles.bounds import Bounds
from harness.oracles.compare import is_checked
from harness.oracles.graph.ttir_names import ttir_name
from harness.oracles.reference import Reference, evaluate, nominal

# An undefined element becomes this number or its negative. Zero would too often be right by accident.
_GARBAGE = 77
# The ops whose regions run in an order that the program fixes.
_IN_FIXED_ORDER = frozenset(
    f"stablehlo.{name}" for name in ("while", "if", "case", "map", "composite", "outlined")
)


class Sample(NamedTuple):
    """The results of one run. `had_choice` says that some op left an element open."""

    outputs: list[Array]
    had_choice: bool


def _where_open(bounds: Bounds, dtype: DType) -> Array:
    if not dtype.is_float:
        return np.asarray(bounds.lo != bounds.hi)
    # The copy is not marked as flooded, since a NaN is a definite value.
    return ~is_checked(bounds.moved(np.asarray))


def _is_determined(op: Op) -> bool:
    """Whether the op has one right result up to rounding, at signed zeros and infinities too.

    A contract's bounds give way at those values, for the sake of hardware. That is no choice of the program.
    """
    if op.name == "stablehlo.convert" and op.result.dtype.is_integer:
        return False
    if only_moves(op) and "gather" not in op.name:
        return True
    is_elementwise = "elementwise" in op.definition.traits or ttir_name(op) == "bitcast_convert"
    return is_elementwise and any(x.dtype.is_float or x.dtype.is_complex for x in op.operands)


def sample(function: Function, inputs: Sequence[Array], contract: Numerics, *, high: bool) -> Sample:
    """Raises EndlessLoopError if a loop does not end."""
    had_choice = False
    # This one implementation fuses nothing, and has IEEE's infinities and NaN.
    unfused = replace(contract, defines_specials=True, allowances=())

    class Sampling(Reference):
        def __init__(self, numerics: Numerics) -> None:
            super().__init__(INTERPRETER)
            self._is_in_fold = False

        def call(self, body: Function, operands: Sequence[Bounds]) -> list[Bounds]:
            # A fold compares several orders. On single values, their roundings would look like a choice.
            return (
                Reference(unfused).call(body, operands) if self._is_in_fold else super().call(body, operands)
            )

        def run(self, op: Op) -> None:
            self.numerics = INTERPRETER if _is_determined(op) else unfused
            self._is_in_fold = bool(op.regions) and op.name not in _IN_FIXED_ORDER
            super().run(op)
            self.numerics = INTERPRETER
            for value in op.results:
                if not self[value].is_exact or self[value].undefined is not False:
                    self.bind(value, nominal(self._chosen(value), value.dtype))

        def _chosen(self, value: Value) -> Bounds:
            nonlocal had_choice
            bounds = self[value]
            if not (is_open := _where_open(bounds, value.dtype.part or value.dtype)).any():
                return bounds
            had_choice = True
            end, garbage = (bounds.hi, _GARBAGE) if high else (bounds.lo, -_GARBAGE)
            end = np.where(bounds.where_unbounded(), garbage, end)
            lo, hi = (np.where(is_open, end, each) for each in (bounds.lo, bounds.hi))
            return Bounds(lo, hi, undefined=False)

    with np.errstate(all="ignore"):
        results = evaluate(function, inputs, unfused, Sampling)
        return Sample(list(map(nominal, results, [x.dtype for x in function.returns])), had_choice)
