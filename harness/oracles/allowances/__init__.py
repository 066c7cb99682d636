"""What a compiler may do to a chain of ops, beyond rounding each one or not.

Every interval holds the real-number result, so a rewrite that only drops roundings needs nothing here.
An allowance covers one that rounds something else, or that turns the chain into an op with a stated loss.
It matches the whole chain in the source program, and widens the bounds of the chain's last op alone.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

from compiler.dialects.contract import Allowance
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import Array
from harness.oracles.allowances import attention, compounds, contractions, regrouping, xnnpack
from harness.oracles.allowances.match import ADDS, SCALES, Match, Pattern
from harness.oracles.allowances.reach import in_reach
from harness.oracles.arithmetic.casts import to_integers
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.arithmetic.formats import with_specials
from harness.oracles.bounds import Bounds
from harness.oracles.graph.def_use import DefUse
from harness.oracles.graph.ttir_names import ttir_name

PATTERNS: dict[Allowance, Pattern] = {
    name: pattern
    for module in (compounds, attention, contractions, regrouping, xnnpack)
    for name, pattern in module.PATTERNS.items()
}


@cache
def _ending_in(name: str, granted: tuple[Allowance, ...]) -> list[tuple[str, Pattern]]:
    return [
        (each.value, PATTERNS[each]) for each in granted if each in PATTERNS and name in PATTERNS[each].ends
    ]


def may_end_pattern(op: Op, granted: tuple[Allowance, ...]) -> bool:
    return bool(_ending_in(ttir_name(op), granted))


def _matches(def_use: DefUse, op: Op, granted: tuple[Allowance, ...]) -> Iterator[tuple[str, Match]]:
    """The patterns that end in `op`, with their allowances' names."""
    for name, pattern in _ending_in(ttir_name(op), granted):
        for match in pattern.find(def_use, op):
            yield name, match


def read_back(function: Function, granted: tuple[Allowance, ...]) -> Iterator[tuple[Value, int]]:
    """The values that an allowance may read, each with the index of the op whose bounds it then widens.

    The reference must keep them until then. They are what the patterns read as the program stands, and what
    they could read if some ops turn out to be no-ops.
    """
    def_use, names = DefUse(), list(map(ttir_name, function.ops))
    for index, op in enumerate(function.ops):
        for _, match in _matches(def_use, op, granted):
            yield from ((value, index) for value in match.reads)
    for allowance in granted:
        if allowance in PATTERNS:
            yield from in_reach(function, names, PATTERNS[allowance])


def _within(largest: float, end: Array) -> Array:
    return np.where(np.isinf(end), end, end.clip(-largest, largest))


def allowed(
    op: Op, own: Bounds, arithmetic: Arithmetic, def_use: DefUse, look_up: Callable[[Value], Bounds]
) -> tuple[Bounds, list[str]]:
    """The op's `own` bounds, widened by each allowance that applies, and the names of those."""
    loose, names = own, []
    for name, match in _matches(def_use, op, arithmetic.numerics.granted):
        try:
            read = list(map(look_up, match.reads))
        except KeyError:
            # The pattern spans more no-ops than `read_back` provides for, so a value that it reads has been
            # dropped.
            continue
        if (error := match.error(own, arithmetic, *read)) is not None:
            names.append(name)
            loose = loose.real().widened(error)
            is_float = arithmetic.dtype.is_float
            if is_float and ttir_name(op) in ADDS:
                # A mask of the least finite number stays finite, however small terms are added to it.
                loose = loose.map(partial(_within, arithmetic.format.largest))
            loose = (
                arithmetic.rounded(loose)
                if is_float
                else to_integers(loose, arithmetic.dtype, arithmetic.numerics)
            )
    # A scale that is folded into other ops may multiply an infinity by zero, so a scaling op's infinities are
    # not required.
    if not names or loose.is_finite or ttir_name(op) in SCALES:
        return loose, names
    return with_specials(loose, own, arithmetic.numerics), names
