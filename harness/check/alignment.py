"""Windows for a deep program that is compiled already, and so cannot be cut up and compiled again.

Most values of the source reappear in the compiled run. Wherever one does, the reference goes on from the
device's own numbers, so that its bounds stay tight at any depth. A value that does not reappear proves
nothing, since a pass may have fused or reordered it. It is a finding only if the two runs never meet again,
and a device value far outside its bounds demonstrably takes its place.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module, Op, Value
from compiler.ir.types import I1, Array
from harness.check.needs import only_moves
from harness.check.trace import Trace, origins
from harness.check.windows import cut
from harness.oracles.bounds import Bounds
from harness.oracles.compare import CHECKED_SHARE, checked_elements, scale
from harness.oracles.reference import evaluate

# Computing ops without a counterpart, after which the bounds are not worth working out.
_REACH = 16
# Tensors are compared on a sample. A small one could agree by chance.
_SAMPLE, _SMALLEST = 4096, 8
# The device may hold a value both rounded and not, so counterparts agree only to a bf16 step of their scale.
_SLACK = 2.0**-7
# The share of elements that must be off by more than CHECKED_SHARE of their scale, for a finding.
_FAR_SHARE = 0.02
_KEEPS_ORDER = ("ttir.reshape", "ttir.squeeze", "ttir.unsqueeze", "ttir.typecast", "ttir.broadcast")


class Sample:
    """Some elements of a source value's bounds."""

    def __init__(self, value: Value, bounds: Bounds) -> None:
        size = value.type.size
        self._value = value
        self._places = (
            np.arange(size) if size <= _SAMPLE else np.random.default_rng(0).integers(0, size, _SAMPLE)
        )
        self._bounds = bounds.moved(lambda end: end.flat[self._places]).real()
        self.checked = checked_elements(self._bounds) / self._places.size
        middle = self._bounds.middle()
        varies = size >= _SMALLEST and bool(np.mean(middle == np.median(middle)) < 0.9)
        self.is_tight = self.checked >= 0.5
        # Agreeing with a constant, or with bounds that are blind, says nothing.
        self.is_telling = self.is_tight and varies

    def excess(self, array: Array) -> Array:
        """How far each element lies outside its bounds, as a share of its scale."""
        actual = array.flat[self._places]
        actual = (actual != 0 if self._value.dtype is I1 else actual).astype(np.float64)
        distance = np.maximum(self._bounds.lo - actual, actual - self._bounds.hi)
        excess = np.nan_to_num(distance / scale(self._bounds), nan=np.inf)
        return np.where((distance <= 0) | ~np.isfinite(self._bounds.lo), 0, excess)

    def admits(self, array: Array) -> bool:
        return bool(self.excess(array).max() <= _SLACK)

    def is_far_from(self, array: Array) -> bool:
        return bool(np.mean(self.excess(array) > CHECKED_SHARE) >= _FAR_SHARE)

    def worst(self, array: Array) -> str:
        at = int(self.excess(array).argmax())
        index = list(map(int, np.unravel_index(self._places[at], self._value.shape)))
        lo, hi = self._bounds.lo[at], self._bounds.hi[at]
        return (
            f"element {index} is {array.flat[self._places[at]]:.6g}, but must be within [{lo:.6g}, {hi:.6g}]"
        )


class Alignment(NamedTuple):
    """`checked` is the share of the results' elements; `problem` describes a finding."""

    checked: float
    problem: str | None


def align(source: Module, compiled: Module, inputs: Sequence[Array], contract: Contract) -> Alignment:
    with np.errstate(all="ignore"):
        return _Aligner(source, Trace(compiled, inputs), inputs, contract).run()


def _named(value: Value) -> str:
    op = value.producer
    return "an argument" if op is None else op.name + (f" (line {op.location.line})" if op.location else "")


class _Aligner:
    def __init__(self, source: Module, trace: Trace, inputs: Sequence[Array], contract: Contract) -> None:
        self._function, self._trace, self._contract = source.entry, trace, contract
        self._order = {op: index for index, op in enumerate(self._function.ops)}
        self._origins = origins(source, self._function)
        self._known = dict(zip(self._function.args, inputs, strict=True))
        self._samples: dict[Value, Sample] = {}
        # The source values that have reappeared beyond doubt, and their counterparts.
        self._met: dict[Value, Value] = {}

    def run(self) -> Alignment:
        for op in self._function.ops:
            self._follow(op)
        returns = self._function.returns
        checked, agreeing = 0.0, list(self._met)
        for index, (value, output) in enumerate(zip(returns, self._trace.outputs, strict=True)):
            sample = self._samples.get(value) or self._sample(value, self._known)
            if sample is not None and sample.is_far_from(output):
                problem = f"out{index} does not follow from the values before it: {sample.worst(output)}"
                return Alignment(sample.checked, self._first_departure(agreeing) or problem)
            if sample is not None:
                checked += sample.checked * value.type.size
                agreeing += [value] * sample.is_telling
        return Alignment(
            checked / max(1, sum(value.type.size for value in returns)), self._first_departure(agreeing)
        )

    def _candidates(self, op: Op) -> list[Value]:
        if op.name in _KEEPS_ORDER or op.result.type.size < _SMALLEST or not op.operands:
            return []
        return self._trace.candidates(self._origins[op.result], op.result.type.size)

    def _follow(self, op: Op) -> None:
        value, arrays = op.result, self._trace.arrays
        if not (candidates := self._candidates(op)) or (sample := self._sample(value, self._known)) is None:
            return
        self._samples[value] = sample
        nearest = min(candidates, key=lambda candidate: sample.excess(arrays[candidate]).sum())
        if sample.is_telling and sample.admits(arrays[nearest]):
            self._known[value], self._met[value] = arrays[nearest], nearest

    def _sample(self, value: Value, known: Mapping[Value, Array]) -> Sample | None:
        """Bounds from the nearest known values. None if those are too far behind, or nothing is computed since."""
        ops: set[Op] = set()
        pending, depth = [value], 0
        while pending and depth <= _REACH:
            current = pending.pop()
            op = current.producer
            if op is not None and op not in ops and (current is value or current not in known):
                ops.add(op)
                depth += not only_moves(op)
                pending += op.inputs
        if depth > _REACH or not value.type.size or not (depth or value in self._function.returns):
            return None
        window, outside = cut(self._function.name, sorted(ops, key=self._order.__getitem__), [value])
        inputs = [np.asarray(known[arg], arg.dtype.carrier).reshape(arg.shape) for arg in outside]
        return Sample(value, evaluate(window, inputs, self._contract)[0])

    def _first_departure(self, agreeing: list[Value]) -> str | None:
        settled = set(agreeing)
        for op in reversed(self._function.ops):
            if op.result in settled:
                settled.update(op.operands)
        explained = set(self._met.values())
        for value, sample in self._samples.items():
            if value in settled or value.producer is None or not sample.is_tight:
                continue
            for candidate in self._candidates(value.producer):
                array = self._trace.arrays[candidate]
                if (
                    candidate not in explained
                    and sample.is_far_from(array)
                    and self._stands_in(candidate, value)
                ):
                    return (
                        f"the compiled {_named(candidate)} takes the place of the source's {_named(value)},"
                        f" yet its {sample.worst(array)}"
                    )
        return None

    def _stands_in(self, candidate: Value, value: Value) -> bool:
        """Whether a later device value follows from `candidate` as the source has it follow from `value`."""
        arrays = self._trace.arrays
        assumed = {**self._known, value: arrays[candidate]}
        for later in self._descendants(value):
            if later.producer is None or later not in self._samples:
                continue
            sample = self._sample(later, assumed)
            if sample is not None and sample.is_telling:
                for other in self._candidates(later.producer):
                    if other is not candidate and sample.admits(arrays[other]):
                        if not self._samples[later].admits(arrays[other]):
                            return True
        return False

    def _descendants(self, value: Value) -> Iterator[Value]:
        reached = {value}
        for op in self._function.ops:
            if not reached.isdisjoint(op.operands):
                reached.add(op.result)
                yield op.result
