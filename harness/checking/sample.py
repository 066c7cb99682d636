"""How near a device value is to the bounds of a source value, judged on some of their elements."""

import numpy as np

from compiler.ir.graph import Value
from compiler.ir.types import I1, Array
from harness.oracles.bounds import Bounds
from harness.oracles.compare import CHECKED_SHARE, checked_elements, scale

_SAMPLE = 4096
# A smaller tensor could agree by chance.
SMALLEST = 8
# The device may hold a value both rounded and not, so counterparts agree only to a bf16 step of their scale.
_SLACK = 2.0**-7
# The share of elements that must be off by more than CHECKED_SHARE of their scale, to be far.
_FAR_SHARE = 0.02
# Values this many times the ordinary ones stand for infinity.
_HUGE = 2.0**12


def _robust_scale(bounds: Bounds) -> Array:
    """The comparison's scale, unless huge values, such as an attention's mask, would drown the rest."""
    size = np.abs(bounds.middle())
    ordinary = np.quantile(size[size > 0], 0.25) if size.any() else np.inf
    return np.where(size.max() > _HUGE * ordinary, np.maximum(size, 4 * ordinary), scale(bounds))


class Sample:
    """`is_tight`: most elements count as checked. `is_telling`: they also vary, so a fit is no accident."""

    def __init__(self, value: Value, bounds: Bounds) -> None:
        size = value.type.size
        self._value = value
        self._places = (
            np.arange(size) if size <= _SAMPLE else np.random.default_rng(0).integers(0, size, _SAMPLE)
        )
        self._bounds = bounds.moved(lambda end: end.flat[self._places]).real()
        self._scale = _robust_scale(self._bounds)
        middle = self._bounds.middle()
        self.checked = checked_elements(self._bounds) / self._places.size
        self.is_tight = self.checked >= 0.5
        self.is_telling = self.is_tight and size >= SMALLEST and np.mean(middle == np.median(middle)) < 0.9

    def _sampled(self, array: Array) -> Array:
        actual = array.flat[self._places]
        return np.asarray(actual != 0 if self._value.dtype is I1 else actual, np.float64)

    def excess(self, array: Array) -> Array:
        """How far each element lies outside its bounds, as a share of its scale."""
        actual = self._sampled(array)
        distance = np.maximum(self._bounds.lo - actual, actual - self._bounds.hi)
        excess = np.nan_to_num(distance / self._scale, nan=np.inf)
        return np.where((distance <= 0) | ~np.isfinite(self._bounds.lo), 0, excess)

    def admits(self, array: Array) -> bool:
        return bool(self.excess(array).max() <= _SLACK)

    def is_far_from(self, array: Array) -> bool:
        return bool(np.mean(self.excess(array) > CHECKED_SHARE) >= _FAR_SHARE)

    def is_centred_on(self, array: Array) -> bool:
        """Whether `array` lies at the middle of the bounds, however wide those are."""
        off = np.abs(self._sampled(array) - self._bounds.middle()) > CHECKED_SHARE * self._scale
        return self._bounds.is_finite and bool(np.mean(off) < _FAR_SHARE)

    def worst(self, array: Array) -> str:
        at = int(self.excess(array).argmax())
        index = list(map(int, np.unravel_index(self._places[at], self._value.shape)))
        lo, hi = self._bounds.lo[at], self._bounds.hi[at]
        return (
            f"element {index} is {array.flat[self._places[at]]:.6g}, but must be within [{lo:.6g}, {hi:.6g}]"
        )
