"""For each element of a tensor, an interval that holds every correct result."""

from collections.abc import Callable
from typing import Any

import numpy as np

from compiler.ir.types import Array, Shape

# Past this, float64 does not hold every integer.
WHOLE_LIMIT = 2.0**53


class Bounds:
    """`lo` and `hi` have the value's shape, are one object when exact, and must not be written to.

    Exact integers and booleans are int64 (ui64 is uint64); all else is float64.
    (-inf, inf) is unbounded: anything goes, NaN too. Equal infinite or NaN ends demand just that value.
    `allowances` names those that widened the value or one before it. The reference sets it.
    """

    __slots__ = ("_finite", "allowances", "hi", "is_exact", "lo")

    def __init__(self, lo: Array, hi: Array | None = None, finite: bool | None = None) -> None:
        self.lo = lo
        self.hi = lo if hi is None else hi
        self.is_exact = self.hi is lo
        self._finite = finite
        self.allowances: frozenset[str] = frozenset()

    @classmethod
    def unbounded(cls, shape: Shape) -> "Bounds":
        return cls(np.broadcast_to(-np.inf, shape), np.broadcast_to(np.inf, shape), False)

    @property
    def is_finite(self) -> bool:
        if self._finite is None:
            self._finite = self.lo.dtype.kind != "f" or all(np.isfinite(end).all() for end in self.ends)
        return self._finite

    @property
    def ends(self) -> tuple[Array, ...]:
        return (self.lo,) if self.is_exact else (self.lo, self.hi)

    def middle(self) -> Array:
        """The centre of each interval, and 0 where it is unbounded."""
        if self.is_exact:
            return self.lo
        if self.is_finite:
            return np.asarray(0.5 * self.lo + 0.5 * self.hi)
        unbounded = self.where_unbounded()
        return np.asarray(0.5 * np.where(unbounded, 0, self.lo) + 0.5 * np.where(unbounded, 0, self.hi))

    def magnitude(self) -> Array:
        """The greatest absolute value in each interval, of bounds in float64."""
        magnitude: Array = np.abs(self.lo) if self.is_exact else np.maximum(-self.lo, self.hi)
        return magnitude

    def where_unbounded(self) -> Array:
        return np.asarray((self.lo == -np.inf) & (self.hi == np.inf))

    def map(self, function: Callable[[Array], Array]) -> "Bounds":
        """The image under a function that never falls as any element rises."""
        return Bounds(*map(function, self.ends))  # type: ignore[arg-type]

    def moved(self, function: Callable[[Array], Array]) -> "Bounds":
        """The image under a function that only picks and arranges elements."""
        return Bounds(function(self.lo), None if self.is_exact else function(self.hi), self._finite or None)

    def spread(self, shape: Shape) -> "Bounds":
        return self if self.lo.shape == shape else self.moved(lambda end: np.broadcast_to(end, shape))

    def reshaped(self, shape: Shape) -> "Bounds":
        return self.moved(lambda end: end.reshape(shape))

    def at(self, index: Any) -> "Bounds":
        return self.moved(lambda end: np.asarray(end[index]))

    def real(self) -> "Bounds":
        """In float64, whatever the dtype."""
        if self.lo.dtype.kind == "f":
            return self
        value = Bounds(self.lo.astype(np.float64), finite=True)
        size = value.magnitude()
        if size.max(initial=0) < WHOLE_LIMIT:
            return value
        return value.widened(size * (size >= WHOLE_LIMIT) * 2.0**-52)

    def widened(self, error: Array | float) -> "Bounds":
        return Bounds(self.lo - error, self.hi + error)

    def hull(self, other: "Bounds") -> "Bounds":
        return Bounds(np.minimum(self.lo, other.lo), np.maximum(self.hi, other.hi))

    def tightened(self) -> "Bounds":
        """Marked as exact if every interval is a point."""
        if self.is_exact or not (self.lo == self.hi).all():
            return self
        return Bounds(self.lo, finite=self._finite)

    def undefined_at(self, mask: Array) -> "Bounds":
        if not mask.any():
            return self
        value = self.real()
        return Bounds(np.where(mask, -np.inf, value.lo), np.where(mask, np.inf, value.hi), False)

    def poisoned(self) -> "Bounds":
        """With NaN for all that is not finite, so that numpy carries it to each result that it touches."""
        if self.is_finite:
            return self
        return self.map(lambda end: np.where(np.isfinite(end), end, np.nan))

    def __repr__(self) -> str:
        return f"Bounds({', '.join(map(repr, self.ends))})"


def choose(mask: Array, chosen: Bounds, other: Bounds) -> Bounds:
    if chosen.is_exact and other.is_exact and chosen.lo.dtype == other.lo.dtype:
        return Bounds(np.where(mask, chosen.lo, other.lo))
    chosen, other = chosen.real(), other.real()
    return Bounds(np.where(mask, chosen.lo, other.lo), np.where(mask, chosen.hi, other.hi))


def joined(function: Callable[..., Array], *operands: Bounds) -> Bounds:
    """The image under a function that only picks and arranges the elements of several tensors."""
    if all(x.is_exact for x in operands) and len({x.lo.dtype for x in operands}) == 1:
        return Bounds(function(*[x.lo for x in operands]))
    reals = [x.real() for x in operands]
    return Bounds(function(*[x.lo for x in reals]), function(*[x.hi for x in reals]))
