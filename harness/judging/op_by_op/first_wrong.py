"""Finds the first wrong tensor on a trail.

A tensor that matches no source value proves nothing by itself, since a compiler makes tensors of its own. It
is a wrong outcome of a value if the run goes on from it as the source goes on from that value.
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from compiler.ir.analysis import only_moves
from compiler.ir.graph import Op, Value
from compiler.ir.types import Array
from device.history import Step
from harness.judging.op_by_op.anchors import error_from, is_distinctive
from harness.judging.op_by_op.saved_steps import Match, is_rearranged
from harness.judging.op_by_op.trail import Measurement, Points, Trail
from harness.oracles import noise
from harness.oracles.bounds import Bounds
from harness.oracles.compare import CHECKED_SHARE

# A tensor explains a later one if going on from it leaves no more than this share of the later one's error.
_EXPLAINED = 0.4
# How many ops may be evaluated on trial, for each op of the function, and at least.
_TRIALS_PER_OP, _LEAST_TRIALS = 4, 3000
# How many later values are looked for among the tensors, to confirm one.
_MOST_LOOKED_FOR = 48
# An error may fade into the noise before the next right tensor. It still counts if this many tensors carry it
# on. That is more than the steps of a softmax, which gives the same result for any shift of its input.
_LONG_CHAIN = 4


class WrongTensor(NamedTuple):
    """`ops` compute its value from the last right tensors, so one of them is the wrong op.

    If only its name or its likeness says that the tensor belongs to that value, `surely_wrong` is the first
    later value that is wrong beyond doubt.
    """

    measurement: Measurement
    array: Array
    match: Match | None
    ops: list[Op]
    surely_wrong: Value | None = None


class Search:
    """`doubtful` is the first tensor whose error is too large to be right and too small to be wrong."""

    def __init__(self, trail: Trail, outputs: Mapping[Value, Array]) -> None:
        self._trail, self._saved, self._outputs, self._used = trail, trail.saved, outputs, trail.used
        self._trials = max(_LEAST_TRIALS, _TRIALS_PER_OP * len(trail.function.ops))
        self.doubtful: Measurement | None = None
        self._right = set[Step]().union(*(trail.saved.copies(x, one.step) for x, one in trail.held.items()))
        # Each tensor resembles several values, such as a residual stream's. It belongs to the nearest.
        self._owners: dict[Step, tuple[float, Value]] = {}
        for value, alike in trail.alike.items():
            for step, error in alike.items():
                # A value that has its own tensor claims only close copies of it, such as casts.
                if value in trail.held and error > CHECKED_SHARE:
                    continue
                if step not in self._owners or error < self._owners[step][0]:
                    self._owners[step] = error, value

    def first_wrong(self, wrong: WrongTensor | None) -> WrongTensor | None:
        """`wrong` is a result that is known to be wrong, if there is one."""
        leads_to_wrong = set(wrong.ops if wrong else ())
        for value, match in self._hinted(self._trail.function.ops):
            if self._trials <= 0:
                break
            is_suspect = value.producer in leads_to_wrong
            if not self._is_confirmed(value, match, is_suspect):
                continue
            if (found := self._judged(value, match)) is None:
                measurement = self._trail.measure(value, match.array)._replace(step=match.step)
                self.doubtful = self.doubtful or (measurement if measurement.is_inconclusive else None)
            else:
                tolerance = 3 * found.measurement.noise
                # A compiler may keep a value in any order, so that alone is wrong only if a result is.
                if is_suspect or not is_rearranged(self._trail.points[value], match.array, tolerance):
                    wrong = found
                    break
        if wrong is None:
            return None
        wrong = self._first_cause_of(wrong)
        # If the same bug is in every layer, no later tensor follows from the first wrong one.
        own = self._copies_of(wrong)
        for value, match in self._hinted(wrong.ops[:-1]):
            if match.step in own:
                continue
            if not self._leads_to_anchor(value) and (found := self._judged(value, match)):
                surely_wrong = None if self._explains(value, match, wrong) else wrong.measurement.value
                return self._first_cause_of(found._replace(surely_wrong=surely_wrong))
        return wrong

    def _first_cause_of(self, wrong: WrongTensor) -> WrongTensor:
        while earlier := self._cause_of(wrong):
            wrong = earlier
        return wrong

    def _copies_of(self, wrong: WrongTensor) -> set[Step]:
        return self._saved.copies(wrong.measurement.value, wrong.match.step) if wrong.match else set()

    def _missing(self, ops: list[Op]) -> Iterator[Value]:
        return (x for op in ops for x in op.results if x not in self._trail.held and self._saved.of_size(x))

    def _hinted(self, ops: list[Op]) -> Iterator[tuple[Value, Match]]:
        """Each value without an anchor, with each unexplained tensor that is named for it or resembles it."""
        for value in self._missing(ops):
            alike = [step for step in self._trail.alike.get(value, ()) if self._owners[step][1] is value]
            for step in dict.fromkeys([*self._saved.named_for(value)[:2], *alike]):
                owner = self._owners.get(step, (0, value))[1]
                if step not in self._right and owner not in self._trail.held:
                    yield value, self._saved.read(value, self._trail.points[value], step)

    def _judged(self, value: Value, match: Match) -> WrongTensor | None:
        measurement = self._trail.measure(value, match.array)._replace(step=match.step)
        ops = self._trail.window([value])
        return WrongTensor(measurement, match.array, match, ops) if measurement.is_wrong else None

    def _leads_to_anchor(self, value: Value) -> bool:
        """Whether one of the next few ops has a right result, which a wrong value would hardly give."""
        followed = (op for op in self._trail.descendants(value) if not only_moves(op))
        return any(x in self._trail.held for op in islice(followed, 2) for x in op.results)

    def _assuming(self, assumed: Mapping[Value, Array], followed: list[Op]) -> Points:
        changed, points = {x for op in followed for x in op.results}, self._trail.points
        return Points(
            self._trail.contract, lambda x: assumed.get(x) if x in assumed or x in changed else points[x]
        )

    def _follows(
        self, assumed: Mapping[Value, Array], points: Points, value: Value, actual: Array, share: float
    ) -> bool:
        """Whether `actual` is right if the `assumed` tensors are, with under this `share` of its error."""
        trail = self._trail
        if points[value].where_unbounded().mean() > 0.5:
            return False
        after = error_from(points[value], actual)
        if after > CHECKED_SHARE:
            return False
        held = trail.measurements.get(value)
        if not after < share * (held.error if held else error_from(trail.points[value], actual)):
            return False
        ops = trail.window([value], assumed)
        self._trials -= len(ops)
        deviation = noise.deviation(
            ops, lambda x: assumed.get(x, trail.given(x)), trail.contract, value, actual
        )
        return deviation.is_right

    def _is_confirmed(self, value: Value, match: Match, is_suspect: bool) -> bool:
        """Whether later tensors follow from this one, and not from the right value.

        A compiler's own tensors follow from each other too, as when it applies a scale earlier than the
        source does. So unless a result is wrong, they must also lead to the next anchor or result.
        """
        trail, followed = self._trail, self._trail.descendants(value)
        assumed, steps, looked_for = {value: match.array}, self._saved.copies(value, match.step), 0
        points = self._assuming(assumed, followed)
        for op, later, centre in self._computed(points, followed):
            actual = trail.given(later) if later in trail.held else self._outputs.get(later)
            if actual is not None and len(assumed) > _LONG_CHAIN:
                return self._follows(assumed, points, later, actual, 1)
            if actual is not None:
                first = {value: match.array}
                return self._follows(first, self._assuming(first, followed), later, actual, _EXPLAINED)
            if only_moves(op) or not self._saved.of_size(later) or not is_distinctive(centre):
                continue
            nearest = self._saved.proposed(later, centre)[0]
            is_new = nearest.step not in steps and nearest.step not in self._used
            if is_new and self._follows(assumed, points, later, nearest.array, _EXPLAINED):
                if is_suspect:
                    return True
                assumed[later], looked_for = nearest.array, 0
                steps |= self._saved.copies(later, nearest.step)
                points.forget(later)
                continue
            looked_for += 1
            # If the tensor is that of a similar value, the noise would hide the difference further on.
            if looked_for == _MOST_LOOKED_FOR or (
                is_suspect and is_new and self._nearly_follows(later, nearest)
            ):
                return False
        return False

    def _computed(self, points: Points, ops: list[Op]) -> Iterator[tuple[Op, Value, Bounds]]:
        """The ops' results, one at a time, so that each follows from what has been assumed until then."""
        for op in ops:
            self._trials -= 1
            for result, centre in zip(op.results, points.compute(op), strict=True):
                yield op, result, centre

    def _nearly_follows(self, value: Value, match: Match) -> bool:
        return match.error < _EXPLAINED * error_from(self._trail.points[value], match.array)

    def _explains(self, value: Value, match: Match, wrong: WrongTensor) -> bool:
        inside, assumed = set(wrong.ops), {value: match.array}
        followed = [op for op in self._trail.descendants(value) if op in inside]
        self._trials -= len(followed)
        points = self._assuming(assumed, followed)
        return self._follows(assumed, points, wrong.measurement.value, wrong.array, _EXPLAINED)

    def _cause_of(self, wrong: WrongTensor) -> WrongTensor | None:
        """An earlier wrong tensor from which this one follows. It need not resemble its value at all."""
        self._trials = max(self._trials, _LEAST_TRIALS // 3)
        own = self._copies_of(wrong)
        near = (
            wrong.match.step.position
            if wrong.match
            else max((step.position for step in self._used), default=0)
        )
        trials = [
            (rank, value, step)
            for value in self._missing(wrong.ops[-2::-1])
            for rank, step in enumerate(
                sorted(set(self._saved.of_size(value)) - self._used, key=lambda x: abs(x.position - near))
            )
            if step not in own or only_moves(wrong.ops[-1])
        ]
        # Tensors are often numbered in the order of the run, so those that were saved nearby come first.
        for _, value, step in sorted(trials, key=lambda trial: trial[0]):
            if self._trials <= 0:
                break
            match = self._saved.read(value, self._trail.points[value], step)
            if self._explains(value, match, wrong) and (found := self._judged(value, match)):
                return found._replace(surely_wrong=wrong.surely_wrong)
        return None
