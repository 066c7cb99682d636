"""Ops that run a region: loops, branches, maps and composites; and custom calls that stand for a TTIR op."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from compiler.dialects.contract import Allowance, Numerics, Precision
from compiler.dialects.reading.stablehlo.kernel_calls import called_ops
from compiler.ir.graph import Function, Op, Value
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.arithmetic.formats import BFLOAT16, TEN_BITS, blurred, with_specials
from harness.oracles.arithmetic.logic import one_of
from harness.oracles.bounds import Bounds
from harness.oracles.semantics import Semantics
from harness.oracles.stablehlo.loops import run_loop
from harness.oracles.stablehlo.replacing_kernels import replacing_kernel

# The composites whose kernel has another name.
_KERNELS = {"topk_values": "topk", "topk_indices": "topk", "gather_dim": "gather"}


def _any_of(branches: Sequence[Function], arithmetic: Arithmetic, captured: Sequence[Bounds]) -> list[Bounds]:
    outcomes = [arithmetic.call(branch, captured) for branch in branches]
    return [reduce(one_of, results) for results in zip(*outcomes, strict=True)]


def _if(op: Op, arithmetic: Arithmetic, pred: Bounds, *captured: Bounds) -> list[Bounds]:
    possible = (pred.hi != 0, pred.lo <= 0)
    return _any_of(
        [branch for branch, may in zip(op.regions, possible, strict=True) if may], arithmetic, captured
    )


def _case(op: Op, arithmetic: Arithmetic, index: Bounds, *captured: Bounds) -> list[Bounds]:
    """An index that is out of range takes the last branch."""
    numbers = np.arange(len(op.regions))
    possible = (index.lo <= numbers) & (numbers <= index.hi)
    possible[-1] |= index.lo < 0 or index.hi > numbers[-1]
    return _any_of([op.regions[number] for number in numbers[possible]], arithmetic, captured)


def _run(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> list[Bounds]:
    return arithmetic.call(op.regions[0], operands)


def _kernel_error(op: Op, numerics: Numerics) -> float:
    """What the operands and results of a composite lose, if the compiler may put a kernel in its place."""
    space, _, name = op.attrs["name"].partition(".")
    if space != "tenstorrent" or Allowance.COMPOSITE not in numerics.granted:
        return 0
    losses = numerics.lost.get(f"ttir.{_KERNELS.get(name, name)}", ())
    return BFLOAT16.unit if Precision.BF16 in losses else 6 * TEN_BITS.unit * (Precision.TEN_BITS in losses)


def _composite(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> list[Bounds]:
    """The decomposition's bounds, widened by the loss of a kernel that may replace it."""
    share = _kernel_error(op, arithmetic.numerics)

    def through_kernel(x: Bounds, value: Value) -> Bounds:
        if not value.dtype.is_float or (own := arithmetic.on(value.dtype)).format.unit >= share:
            return x
        loose = with_specials(own.rounded(blurred(x, share)), x, arithmetic.numerics)
        loose.allowances = x.allowances | {Allowance.COMPOSITE.value}
        return loose

    if Allowance.COMPOSITE in arithmetic.numerics.granted and (kernel := replacing_kernel(op)) is not None:
        either = _any_of((op.regions[0], kernel), arithmetic, operands)
        either[0].allowances = frozenset((Allowance.COMPOSITE.value,))
        return either
    if not share:
        return _run(op, arithmetic, *operands)
    results = _run(op, arithmetic, *map(through_kernel, operands, op.operands))
    return list(map(through_kernel, results, op.results))


def _custom_call(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> list[Bounds]:
    args = [Value(value.type) for value in op.operands]
    types = [x.type for x in op.results]
    called = called_ops(Op(op.definition, args, op.attrs, types, location=op.location))
    return arithmetic.call(Function("", args, called, called[-1].results, types), operands)


SEMANTICS = {
    "if": Semantics(_if, as_declared=True),
    "case": Semantics(_case, as_declared=True),
    "while": Semantics(run_loop, as_declared=True),
    "map": Semantics(_run, as_declared=True),
    "composite": Semantics(_composite, as_declared=True),
    "custom_call": Semantics(_custom_call, as_declared=True),
    "outlined": Semantics(_run, as_declared=True),
}
