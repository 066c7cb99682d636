"""How near a device value is to the bounds of a source value."""

import numpy as np

from compiler.ir.graph import Value
from compiler.ir.types import I1, Array
from harness.oracles.bounds import Bounds
from harness.oracles.compare import CHECKED_SHARE, checked_elements

# Most device values are told from a source value by this many of their elements.
_SAMPLE = 1024
# A smaller tensor could agree by chance.
SMALLEST = 8
# The share of its elements that may be off, in a value that is centred on wide bounds.
_STRAYS = 0.02
# Values this many times the ordinary ones stand for infinity.
_HUGE = 2.0**12


def _usual_size(middle: Array) -> float:
    """The root mean square, unless huge values, such as an attention's mask, would drown the rest."""
    size = np.abs(middle[np.isfinite(middle)])
    if not size.any():
        return 0.0
    ordinary = np.quantile(size[size > 0], 0.25)
    return float(4 * ordinary if size.max() > _HUGE * ordinary else np.sqrt(np.mean(np.square(size))))


class Expectation:
    """`is_tight`: most elements count as checked. `is_telling`: they also vary, so a fit is no accident."""

    def __init__(self, value: Value, bounds: Bounds) -> None:
        size = value.type.size
        self._value, self._bounds = value, bounds.real()
        self._places = (
            np.arange(size) if size <= _SAMPLE else np.random.default_rng(0).integers(0, size, _SAMPLE)
        )
        self._sample = self._bounds.moved(lambda end: end.flat[self._places])
        middle = self._sample.middle()
        self._usual = _usual_size(middle)
        self.checked = checked_elements(self._sample) / self._places.size
        self.is_tight = self.checked >= 0.5
        self.is_telling = self.is_tight and size >= SMALLEST and np.mean(middle == np.median(middle)) < 0.9

    def admits(self, array: Array) -> bool:
        return not (
            self._is_outside(self._sample, array.flat[self._places]).any()
            or self._is_outside(self._bounds, array).any()
        )

    def far_element(self, array: Array) -> str | None:
        """Describes an element that lies far outside its bounds, if there is even one."""
        for bounds, actual in ((self._sample, array.flat[self._places]), (self._bounds, array)):
            margin = np.nan_to_num(self._margin(bounds), posinf=0)
            if (far := self._is_outside(bounds.widened(margin), actual)).any():
                at = int(far.argmax())
                place = self._places[at] if bounds is self._sample else at
                index = list(map(int, np.unravel_index(place, self._value.shape)))
                allowed = f"[{bounds.lo.flat[at]:.6g}, {bounds.hi.flat[at]:.6g}]"
                return f"element {index} is {actual.flat[at]:.6g}, but must be within {allowed}"
        return None

    def is_centred_on(self, array: Array) -> bool:
        """Whether `array` lies at the middle of the bounds, however wide those are."""
        off = np.abs(self._numbers(array.flat[self._places]) - self._sample.middle())
        return self._sample.is_finite and bool(np.mean(off > self._margin(self._sample)) < _STRAYS)

    def _margin(self, bounds: Bounds) -> Array:
        return np.asarray(CHECKED_SHARE * np.maximum(np.abs(bounds.middle()), self._usual))

    def _numbers(self, array: Array) -> Array:
        return np.asarray(array != 0) if self._value.dtype is I1 else array

    def _is_outside(self, bounds: Bounds, array: Array) -> Array:
        actual = self._numbers(array)
        inside = (actual >= bounds.lo) & (actual <= bounds.hi)
        return np.asarray(~inside if bounds.is_finite else ~inside & np.isfinite(bounds.lo))
