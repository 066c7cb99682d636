"""Ops that run a region: branches, maps and composites."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from compiler.ir.graph import Function, Op
from harness.oracles.bounds import Bounds
from harness.oracles.logic import one_of
from harness.oracles.meaning import Arithmetic, Meaning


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


MEANINGS = {
    "if": Meaning(_if, as_declared=True),
    "case": Meaning(_case, as_declared=True),
    "map": Meaning(_run, as_declared=True),
    "composite": Meaning(_run, as_declared=True),
    "outlined": Meaning(_run, as_declared=True),
}
