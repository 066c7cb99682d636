"""Finds operands: among the values that exist if one fits, or else as new arguments and constants."""

from collections.abc import Callable
from math import ceil, inf

from compiler.dialects.shapes import broadcast_shapes
from compiler.ir.graph import Value
from compiler.ir.types import DType, Shape
from harness.generators.constants import constant
from harness.generators.idioms import clamped, converted, expanded, negated, permuted, reshaped
from harness.generators.program_builder import MAX_RANK, DoesNotFit, ProgramBuilder
from harness.generators.style import ALL_KINDS
from harness.generators.values import ANYWHERE, DrawDomain

ANY_RANK = (0, MAX_RANK)
RANKED = (1, MAX_RANK)
# A step reuses only values of this many recent ops, so that building a long program takes linear time.
_REACH = 12
_SHARE_OF_LATEST = 0.7


def existing(program: ProgramBuilder, fits: Callable[[Value], bool]) -> Value | None:
    """The latest value that fits, which makes chains, or an earlier one, which makes forks.

    The lowest rolls give None, so that the shrinker turns an operand into a new argument. The highest reach
    furthest back.
    """
    if program.origin != "any":
        return None
    reuse = min(program.reuse, 1)
    roll = program.operand_roll() - (1 - reuse)
    if roll <= 0:
        return None
    values = [value for value in program.readable(_REACH) if fits(value) and 0 not in value.shape]
    if not values:
        return None
    back = max(roll / reuse - _SHARE_OF_LATEST, 0) / (1 - _SHARE_OF_LATEST)
    return values[max(len(values) - 1 - int(back * len(values)), 0)]


def fresh(
    program: ProgramBuilder,
    shape: Shape,
    dtype: DType,
    domain: DrawDomain = ANYWHERE,
    *,
    weight: bool = False,
) -> Value:
    if program.origin == "constant":
        return constant(program, shape, dtype, domain)
    return program.argument(shape, dtype, domain, weight=weight)


def operand(
    program: ProgramBuilder,
    kinds: tuple[str, ...] = ALL_KINDS,
    ranks: tuple[int, int] = ANY_RANK,
    domain: DrawDomain = ANYWHERE,
) -> Value:
    """A main operand, of any shape within the ranks."""
    least, most = ranks
    value = existing(program, lambda value: value.dtype.kind in kinds and least <= len(value.shape) <= most)
    if value is not None and (program.rng.chance(0.4) or program.within(value, domain)):
        return confined(program, value, domain)
    return fresh(program, program.shape(least, most), program.dtype(kinds), domain)


def confined(program: ProgramBuilder, value: Value, domain: DrawDomain) -> Value:
    """The value, behind a clamp if it strays from the domain."""
    if program.within(value, domain):
        return value
    if value.dtype.kind == "bool" or not program.bounds(value).is_finite:
        raise DoesNotFit
    low = 1 if domain.nonzero else domain.low if value.dtype.is_float else ceil(domain.low)
    high = 100 if domain.high == inf else domain.high
    low = max(low, 0) if value.dtype.kind == "unsigned" else low
    return clamped(program, value, low, high)


def tensor(
    program: ProgramBuilder,
    shape: Shape,
    dtype: DType,
    domain: DrawDomain = ANYWHERE,
    *,
    weight: bool = False,
) -> Value:
    """A further operand of exactly this type.

    It is an existing value, a constant, a new argument, or one op applied to a new argument.
    """
    rng = program.rng
    roll = rng.random()
    if roll < (0.15 if weight else 0.45):
        value = existing(program, lambda value: value.shape == shape and value.dtype is dtype)
        if value is not None and program.within(value, domain):
            return value
    elif roll > 0.85:
        return constant(program, shape, dtype, domain)
    elif roll > 0.7 and domain == ANYWHERE:
        return often_shared(program, derived(program, shape, dtype, weight=weight))
    return fresh(program, shape, dtype, domain, weight=weight)


def derived(program: ProgramBuilder, shape: Shape, dtype: DType, *, weight: bool = False) -> Value:
    """A value behind an op that matchers look through or move: a reshape, transpose, cast or unary op."""
    roll = program.rng.random()
    if roll < 0.4 and 1 in shape:
        squeezed = tuple(extent for extent in shape if extent != 1)
        return reshaped(program, fresh(program, squeezed, dtype, weight=weight), shape)
    if roll < 0.55 and len(shape) >= 2:
        order = (*range(len(shape) - 2), len(shape) - 1, len(shape) - 2)
        swapped = fresh(program, tuple(shape[axis] for axis in order), dtype, weight=weight)
        return permuted(program, swapped, order)
    if roll < 0.75 or dtype.kind in ("bool", "unsigned"):
        source = fresh(program, shape, program.other_dtype(dtype, (dtype.kind, "bool")), weight=weight)
        return converted(program, source, dtype)
    source = fresh(program, shape, dtype, weight=weight)
    return (
        negated(program, source)
        if program.rng.chance()
        else program.op(f"{program.style.dialect}.abs", source)
    )


def often_shared(program: ProgramBuilder, value: Value) -> Value:
    """Often gives a side operand another user, which a rewrite that moves or erases it must respect."""
    if program.rng.chance(0.35):
        negated(program, value)
    return value


def broadcastable(program: ProgramBuilder, shape: Shape) -> Shape:
    """A shape that broadcasts with this one: mostly into it, but now and then it fills a unit axis."""
    rng = program.rng
    if not shape:
        return (3,) * rng.between(0, 2)
    units = rng.some(range(len(shape)))
    other = tuple(
        rng.pick((1, 1, 3)) if extent == 1 else 1 if axis in units else extent
        for axis, extent in enumerate(shape)
    )
    return other[rng.between(0, len(shape)) :] if rng.chance(0.3) else other


def partner(
    program: ProgramBuilder, value: Value, domain: DrawDomain = ANYWHERE, dtype: DType | None = None
) -> Value:
    """A further operand of an elementwise op: of the same shape, or broadcast implicitly or explicitly."""
    shape = value.shape if program.rng.chance(0.6) else broadcastable(program, value.shape)
    other = tensor(program, shape, dtype or value.dtype, domain)
    return (
        expanded(program, other, broadcast_shapes(shape, value.shape)) if program.rng.chance(0.3) else other
    )
