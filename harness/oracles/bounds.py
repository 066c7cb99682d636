"""For each element of a tensor, an interval that holds every correct result."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from compiler.ir.types import Array, Shape

# Above this, float64 cannot represent every integer.
EXACT_INTEGER_LIMIT = 2.0**53


class Bounds:
    """An interval for each element of a tensor.

    `lo` and `hi` have the tensor's shape, are one object when the bounds are exact, and must not be written
    to. Exact integers and booleans are int64 (ui64 is uint64); all else is float64. An element is a finite
    interval, an infinity, NaN, or undefined. Where it is undefined, any value is correct, NaN included.

    `undefined` is the mask of those elements, or False if there are none. If the constructor gets no mask,
    each element that is neither finite nor a single infinity counts as undefined. So a NaN that results from
    arithmetic on the ends requires nothing of the target, and NaN is a required value only in bounds that
    were given a mask. In what a `Reference` holds, the ends of an undefined element are -inf and inf.

    The reference sets the other two fields. `allowances` names the allowances that widened this value or one
    that it is computed from. `is_flooded` says that most of this value, or of one that it is computed from,
    is NaN.

    `is_checked` keeps its mask in `tight`, since the generator and each variant of a case ask for it.
    """

    __slots__ = ("_finite", "_undefined", "allowances", "hi", "is_exact", "is_flooded", "lo", "tight")

    def __init__(
        self,
        lo: Array,
        hi: Array | None = None,
        finite: bool | None = None,
        undefined: Array | Literal[False] | None = None,
    ) -> None:
        self.lo = lo
        self.hi = lo if hi is None else hi
        self.is_exact = self.hi is lo
        self._finite = finite
        self._undefined = False if finite else undefined
        self.allowances: frozenset[str] = frozenset()
        self.is_flooded = False
        self.tight: Array | None = None

    @classmethod
    def unbounded(cls, shape: Shape) -> "Bounds":
        lo, hi, mask = (np.broadcast_to(fill, shape) for fill in (-np.inf, np.inf, True))
        return cls(lo, hi, False, mask)

    @classmethod
    def of_values(cls, values: Array) -> "Bounds":
        """Bounds that require exactly these values, NaN included."""
        return cls(values, undefined=False)

    @property
    def undefined(self) -> Array | Literal[False]:
        if self._undefined is None and not self.is_finite:
            mask = np.asarray(~(np.isfinite(self.lo) & np.isfinite(self.hi)) & (self.lo != self.hi))
            self._undefined = mask if mask.any() else False
        return False if self._undefined is None else self._undefined

    @property
    def is_finite(self) -> bool:
        if self._finite is None:
            self._finite = self.lo.dtype.kind != "f" or (
                _is_finite(self.lo) and (self.is_exact or _is_finite(self.hi))
            )
        return self._finite

    @property
    def ends(self) -> tuple[Array, ...]:
        return (self.lo,) if self.is_exact else (self.lo, self.hi)

    def middle(self) -> Array:
        """The centre of each interval, and 0 where it is unbounded."""
        if self.is_exact:
            return self.lo
        if self.undefined is False:
            return np.asarray(0.5 * self.lo + 0.5 * self.hi)
        unbounded = self.where_unbounded()
        return np.asarray(0.5 * np.where(unbounded, 0, self.lo) + 0.5 * np.where(unbounded, 0, self.hi))

    def magnitude(self) -> Array:
        """The greatest absolute value in each interval, of bounds in float64."""
        magnitude: Array = np.abs(self.lo) if self.is_exact else np.maximum(-self.lo, self.hi)
        return magnitude

    def where_unbounded(self) -> Array:
        mask = self.undefined
        return np.zeros(self.lo.shape, bool) if mask is False else mask

    def where_nan(self) -> Array:
        """Where NaN is the one right value."""
        return np.asarray(np.isnan(self.lo) & ~self.where_unbounded())

    def where_no_number(self) -> Array:
        """Where the value is NaN or may be."""
        return np.asarray(np.isnan(self.lo) | self.undefined)

    def map(self, function: Callable[[Array], Array]) -> "Bounds":
        """The image under a function that is non-decreasing in each element and that propagates NaN."""
        mask = self.undefined
        ends = self.ends if mask is False else [np.where(mask, np.nan, end) for end in self.ends]
        return Bounds(*map(function, ends))  # type: ignore[arg-type]

    def moved(self, function: Callable[[Array], Array]) -> "Bounds":
        """The image under a function that only picks and arranges elements."""
        mask = self._undefined
        if mask is not None and mask is not False:
            mask = _as_mask(function(mask))
        hi = None if self.is_exact else function(self.hi)
        return Bounds(function(self.lo), hi, self._finite or None, mask)

    def spread(self, shape: Shape) -> "Bounds":
        """Broadcast to `shape`."""
        return self if self.lo.shape == shape else self.moved(lambda end: np.broadcast_to(end, shape))

    def reshaped(self, shape: Shape) -> "Bounds":
        return self.moved(lambda end: end.reshape(shape))

    def at(self, index: Any) -> "Bounds":
        return self.moved(lambda end: np.asarray(end[index]))

    def real(self) -> "Bounds":
        """The same bounds in float64, widened where an integer is too large to be represented."""
        if self.lo.dtype.kind == "f":
            return self
        value = Bounds(self.lo.astype(np.float64), finite=True)
        size = value.magnitude()
        if size.max(initial=0) < EXACT_INTEGER_LIMIT:
            return value
        return value.widened(size * (size >= EXACT_INTEGER_LIMIT) * 2.0**-52)

    def widened(self, error: Array | float) -> "Bounds":
        return Bounds(self.lo - error, self.hi + error)

    def hull(self, other: "Bounds") -> "Bounds":
        """The narrowest bounds that hold both.

        An element that may be either a number or a special value (an infinity or NaN) fits no interval, and
        so is undefined.
        """
        hull = Bounds(np.minimum(self.lo, other.lo), np.maximum(self.hi, other.hi))
        if hull.undefined is False:
            return hull
        mask = hull.undefined & ~(self.where_nan() & other.where_nan())
        return Bounds(hull.lo, hull.hi, False, _as_mask(mask)).settled()

    def tightened(self) -> "Bounds":
        """Marked as exact if every element is a single value."""
        if self.is_exact:
            return self
        is_point = self.lo == self.hi
        if self._undefined is False and not self._finite:
            is_point |= np.isnan(self.lo)
        return Bounds(self.lo, None, self._finite, False) if is_point.all() else self

    def undefined_at(self, mask: Array) -> "Bounds":
        if not np.count_nonzero(mask):
            return self
        value, mask = self.real(), mask | self.where_unbounded()
        lo, hi = np.where(mask, -np.inf, value.lo), np.where(mask, np.inf, value.hi)
        return Bounds(lo, hi, False, np.asarray(mask))

    def settled(self) -> "Bounds":
        """With the ends of each undefined element at -inf and inf."""
        mask = self.undefined
        if mask is False or not (mask & ((self.lo != -np.inf) | (self.hi != np.inf))).any():
            return self
        return self.undefined_at(mask)

    def poisoned(self) -> "Bounds":
        """With NaN at both ends of each element that is not finite.

        numpy propagates that NaN, so every result that depends on such an element comes out undefined.
        """
        if self.is_finite:
            return self
        is_finite = np.isfinite(self.lo) & np.isfinite(self.hi)
        return Bounds(*[np.where(is_finite, end, np.nan) for end in self.ends])  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"Bounds({', '.join(map(repr, self.ends))})"


NAN = Bounds.of_values(np.array(np.nan))


def _is_finite(array: Array) -> bool:
    """On a small array, counting takes a fraction of the time of `all` or `any`."""
    return bool(np.count_nonzero(np.isfinite(array)) == array.size)


def _as_mask(array: Array) -> Array | Literal[False]:
    return np.asarray(array, bool) if np.count_nonzero(array) else False


def choose(mask: Array, chosen: Bounds, other: Bounds) -> Bounds:
    """Like `np.where`: `chosen` where the mask is true, and `other` elsewhere."""

    def pick(ours: Array, theirs: Array) -> Array:
        return np.where(mask, ours, theirs)

    return joined(pick, chosen, other)


def joined(function: Callable[..., Array], *operands: Bounds) -> Bounds:
    """The image under a function that only picks and arranges the elements of several tensors."""
    mask: Array | Literal[False] = False
    if any(x.undefined is not False for x in operands):
        mask = _as_mask(function(*[x.where_unbounded() for x in operands]))
    finite = all(x._finite for x in operands) or None
    if all(x.is_exact for x in operands) and len({x.lo.dtype for x in operands}) == 1:
        return Bounds(function(*[x.lo for x in operands]), None, finite, mask)
    reals = [x.real() for x in operands]
    return Bounds(function(*[x.lo for x in reals]), function(*[x.hi for x in reals]), finite, mask)
