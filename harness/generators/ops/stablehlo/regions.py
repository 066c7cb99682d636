"""The bodies of reductions, scatters and sorts, and the values that a fold starts from."""

from collections.abc import Sequence
from functools import cache
from math import inf

import numpy as np

from compiler.dialects.builder import Builder
from compiler.ir.attributes import Dense
from compiler.ir.graph import Function, Value
from compiler.ir.types import I1, DType
from harness.generators.constants import number
from harness.generators.idioms import dense, filled
from harness.generators.program_builder import ProgramBuilder

# The bodies of a scatter that return one of their arguments: the update, or what the operand held.
OVERWRITE, KEEP = "overwrite", "keep"
# What a comparator may do to float keys: compare them in the total order, as they are or as JAX does.
TOTAL, CANONICAL = "total", "canonical"
_FOLDS = {
    "float": ("add", "add", "add", "maximum", "maximum", "minimum", "multiply"),
    "signed": ("add", "add", "maximum", "minimum", "multiply", "and", "or", "xor"),
    "unsigned": ("add", "add", "maximum", "minimum", "multiply", "and", "or", "xor"),
    "bool": ("and", "or", "and", "or", "xor", "maximum", "minimum"),
}
_IDEMPOTENT = ("maximum", "minimum", "and", "or")


def any_fold(program: ProgramBuilder, dtype: DType) -> str:
    """An op that commutes and associates, so that the order of a fold is free."""
    return program.rng.pick(_FOLDS[dtype.kind])


def scatter_fold(program: ProgramBuilder, dtype: DType, is_unique: bool) -> str:
    """What a scatter does with an update. Where no index repeats, the op need not commute."""
    rng = program.rng
    if rng.chance(0.15):
        return "subtract" if is_unique and dtype is not I1 and rng.chance() else KEEP
    return OVERWRITE if rng.chance(0.65 if is_unique else 0.25) else any_fold(program, dtype)


def start_of(program: ProgramBuilder, fold: str, dtype: DType) -> Value:
    """The initial value of a reduction, usually the op's identity.

    A compiler may apply it any number of times, so only an idempotent op may get another value.
    """
    if fold in _IDEMPOTENT and not program.plain and program.rng.chance(0.35):
        # The value is often zero, which a careless matcher takes as the sign of a sum.
        return filled(program, (), dtype, number(program, dtype) * program.rng.between(0, 1))
    least, most = (-inf, inf) if dtype.is_float else dtype.limits
    starts = {"multiply": 1, "maximum": least, "minimum": most, "and": -1 if least else most}
    return dense(program, Dense((), dtype, np.array(starts.get(fold, 0), dtype.carrier)))


def _scalars(dtypes: Sequence[DType]) -> Builder:
    body = Builder()
    for dtype in dtypes:
        body.argument((), dtype)
    return body


def _compare(body: Builder, direction: str, a: Value, b: Value, order: str | None = None) -> Value:
    return body.op(
        "stablehlo.compare", a, b, comparison_direction=direction, compare_type=order, result_dtype=I1
    )


def _canonical(body: Builder, x: Value) -> Value:
    """The key with -0 made 0 and all NaNs made equal, as JAX does before it compares in the total order."""
    zero, nan = (
        body.op(
            "stablehlo.constant",
            value=Dense((), x.dtype, np.array(fill, x.dtype.carrier)),
            result_dtype=x.dtype,
        )
        for fill in (0, np.nan)
    )
    unsigned = body.op("stablehlo.select", _compare(body, "EQ", x, zero), zero, x, result_dtype=x.dtype)
    return body.op("stablehlo.select", _compare(body, "NE", x, x), nan, unsigned, result_dtype=x.dtype)


@cache
def fold_body(folds: tuple[str, ...], dtypes: tuple[DType, ...], swapped: bool = False) -> Function:
    """A reduction's body, in which each input is combined by its own op."""
    body, results = _scalars(dtypes * 2), []
    for fold, old, new in zip(folds, body.args, body.args[len(folds) :], strict=False):
        pair = (new, old) if swapped else (old, new)
        results.append({OVERWRITE: new, KEEP: old}.get(fold) or body.op(f"stablehlo.{fold}", *pair))
    return body.function(*results, name="body")


@cache
def argmax_body(dtype: DType, index: DType, wins: str, wins_tie: str) -> Function:
    """Keeps the better of two values with its position, as JAX writes argmax and argmin."""
    body = _scalars((dtype, index) * 2)
    a, i, b, j = body.args
    better = body.op("stablehlo.or", _compare(body, wins, a, b), _compare(body, "NE", a, a))
    tie = body.op("stablehlo.and", _compare(body, "EQ", a, b), _compare(body, wins_tie, i, j))
    value = body.op("stablehlo.select", better, a, b, result_dtype=dtype)
    position = body.op("stablehlo.select", body.op("stablehlo.or", better, tie), i, j, result_dtype=index)
    return body.function(value, position, name="body")


@cache
def comparator(
    dtypes: tuple[DType, ...], keys: tuple[tuple[int, str], ...], swapped: bool, by: str | None
) -> Function:
    """A comparator. Each of `keys` is an input and its direction; later ones break ties.

    `by` is an op to apply to the first key, TOTAL or CANONICAL. `swapped` asks `b > a` for `a < b`.
    """
    body, first = _scalars([dtype for dtype in dtypes for _ in range(2)]), None
    for key in reversed(keys):
        position, direction = key
        a, b = body.args[2 * position : 2 * position + 2]
        order = "TOTALORDER" if key is keys[0] and by in (TOTAL, CANONICAL) else None
        if by and by != TOTAL and key is keys[0]:
            a, b = (_canonical(body, x) if by == CANONICAL else body.op(by, x) for x in (a, b))
        mirrored = direction.translate(str.maketrans("LG", "GL"))
        ahead = _compare(body, mirrored, b, a, order) if swapped else _compare(body, direction, a, b, order)
        if first is not None:
            ahead = body.op(
                "stablehlo.or", ahead, body.op("stablehlo.and", _compare(body, "EQ", a, b, order), first)
            )
        first = ahead
    assert first is not None
    return body.function(first, name="body")
