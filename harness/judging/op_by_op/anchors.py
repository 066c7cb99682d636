"""Follows a run through its source.

Most values of the source reappear among the run's steps. A step that lies within a value's bounds is a right
outcome for that value, and becomes its anchor: the reference goes on from the step's numbers, so bounds stay
tight at any depth. A value that does not reappear proves nothing, as a pass may have fused or moved its op.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import chain, islice
from operator import or_

import numpy as np

from compiler.dialects.contract import Numerics
from compiler.ir.analysis import only_moves
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import F32, F64, Array
from device.history import History, Step
from harness.judging.op_by_op.matching import Candidate, Matcher
from harness.oracles import noise
from harness.oracles.allowances import may_end_pattern
from harness.oracles.arithmetic.casts import convert, from_array
from harness.oracles.bounds import Bounds
from harness.oracles.compare import is_checked
from harness.oracles.on_demand import OnDemand
from harness.oracles.reference import expiring
from harness.usage import progress

# The longest chain of computing ops that one rewrite is taken to span. A contraction counts for several,
# since it widens bounds by a factor.
REACH, _CONTRACTION = 48, 10
# How many of the steps that fit a value's bounds are put to the noise test.
_MOST_TESTED = 2
# An error of this share of the elements' size is within one rounding to bf16, or two to ten bits.
_ONE_ROUNDING = 2.0**-9
_SAMPLE = 4096
_OPEN_SHARE = 0.9
# A tensor with fewer different values than this could agree with another by chance.
_DISTINCT = 4


@dataclass(frozen=True)
class _Admits:
    """A container of steps, given as a test."""

    test: Callable[[Step], bool]

    def __contains__(self, step: object) -> bool:
        return isinstance(step, Step) and self.test(step)


def sample_of(array: Array) -> Array:
    """Elements from all over, by a stride that shares no factor with usual extents."""
    stride = array.size // _SAMPLE
    return array.reshape(-1) if stride < 2 else array.flat[np.arange(_SAMPLE) * 1_000_003 % array.size]


def error_from(bounds: Bounds, array: Array) -> float:
    """The typical distance from the middle of the bounds, relative to the elements' size."""
    sample = bounds.moved(sample_of)
    centre = sample.middle()
    errors = noise.distance(centre, sample_of(array), noise.sizes(centre))
    return noise.root_mean_square(errors if sample.is_finite else errors[~sample.where_unbounded()])


def is_distinctive(bounds: Bounds) -> bool:
    """Whether a step could not fit by chance."""
    sample = bounds.moved(sample_of)
    return len(np.unique(sample.middle()[is_checked(sample)])) >= _DISTINCT


class Anchors:
    """`lost` has the values that lie too far behind any anchor for bounds to mean anything.

    Of the `near_misses`, a step holds most elements but not all. An error in so few may fade before it shows.
    """

    def __init__(
        self, function: Function, inputs: Sequence[Array], history: History, contract: Numerics
    ) -> None:
        self.function, self.contract, self.matcher = function, contract, Matcher(history)
        self.held: dict[Value, Candidate] = {}
        self.lost: set[Value] = set()
        self.ops_followed = 0
        self.near_misses: list[Value] = []
        self.allowances: set[str] = set()
        self.position = {op: index for index, op in enumerate(function.ops)}
        self.reference = OnDemand(contract, self.given)
        self.origins = _origins(function)
        self._inputs = dict(zip(function.args, inputs, strict=True))
        # For each anchored value that has any, the elements of which the source says nothing.
        self._undefined: dict[Value, Array] = {}
        # For each value with wide bounds and no anchor, how far it lies behind the last that has one.
        self._depth: dict[Value, int] = {}
        self._last_read = expiring(function, ())
        self._expired = expiring(function, contract.granted)

    def given(self, value: Value) -> Array | Bounds | None:
        if (candidate := self.held.get(value)) is None:
            return self._inputs.get(value)
        return self.as_bounds(value, self.matcher.array(value, candidate), self._undefined.get(value))

    def as_bounds(self, value: Value, array: Array, undefined: Array | None = None) -> Bounds:
        """The run may hold a value more precisely than its type says, and round it before the next op."""
        with np.errstate(all="ignore"):
            if value.dtype.is_float:
                held = from_array(np.asarray(array), F32 if array.dtype != np.float64 else F64, self.contract)
                bounds = convert(held, F64, value.dtype, self.contract)
            else:
                bounds = Bounds(array.astype(np.uint64 if array.dtype == np.uint64 else np.int64))
        return bounds if undefined is None else bounds.undefined_at(undefined)

    def follow(self, ops: Iterable[Op]) -> None:
        """Look for the results of these ops, in order, among the run's steps."""
        # A value that has been forgotten comes back when something reads it, so it is forgotten again.
        spent: set[Value] = set()
        for op in progress.counted(ops, "op"):
            origins = reduce(or_, (self.origins[value] for value in op.operands), 0)
            self.origins.update((value, origins) for value in op.results if value not in self.held)
            depth = max((self._depth.get(value, 0) for value in op.operands), default=0)
            depth += 0 if only_moves(op) else _CONTRACTION if op.definition.terms else 1
            if depth > REACH or not self.lost.isdisjoint(op.operands):
                self.lost.update(value for value in op.results if value not in self.held)
            elif depth:
                # Moves of exact values are left until something reads them.
                self.ops_followed += 1
                self._look_for(op, depth)
            else:
                for value in op.results:
                    self.lost.discard(value)
                    self._depth.pop(value, None)
            # An allowance may still read a firm value, but that is quickly had again.
            done = filter(self.is_firm, self._last_read.get(self.position[op], ()))
            spent.update(done, self._expired.get(self.position[op], ()))
            self.reference.forget_all(spent)

    def _look_for(self, op: Op, depth: int) -> None:
        if len(op.results) == 1 and op.result not in self.held and may_end_pattern(op, self.contract.granted):
            # Most ops are not fused, and an allowance costs much more than the op's own bounds.
            (bounds,) = self.reference.compute(op, unfused=True)
            if self.find(op.result, bounds, at_a_glance=True):
                self.reference.forget(op.result)
                return
        for value, bounds in zip(op.results, self.reference.compute(op), strict=True):
            self.allowances |= bounds.allowances
            self.lost.discard(value)
            self._depth.pop(value, None)
            if value in self.held:
                self.reference.forget(value)
            elif _is_open(bounds):
                # Wide bounds may leave a quotient or a root undefined that the real values do not.
                if not all(map(self.is_firm, op.operands)):
                    self.lost.add(value)
            elif not self.find(value, bounds):
                self._note_missing(value, bounds, depth)

    def _note_missing(self, value: Value, bounds: Bounds, depth: int) -> None:
        if not bounds.is_exact:
            self._depth[value] = depth
        if depth < 2 * _CONTRACTION and value.producer is not None and not only_moves(value.producer):
            origins, earlier = self.origins[value], cache(partial(self._source_steps, value))
            alike = _Admits(lambda step: step.origins == origins and step not in earlier())
            if self.matcher.nearly_fits(value, bounds, alike) and is_tight(bounds):
                self.near_misses.append(value)

    def _source_steps(self, value: Value) -> set[Step]:
        return {self.held[x].step for x in self.sources(value) if x in self.held}

    def find(self, value: Value, bounds: Bounds, *, at_a_glance: bool = False) -> bool:
        """Anchor the value if a step fits it well; `at_a_glance`, only if that needs no noise test."""
        if at_a_glance and _is_open(bounds):
            return False
        origins, distinctive = self.origins[value], cache(partial(is_distinctive, bounds))
        earlier = cache(partial(self._source_steps, value))

        # An op that changes little must not take its own operand for its result.
        alike = _Admits(lambda step: step.origins == origins and step not in earlier())

        def is_related(step: Step) -> bool:
            """Folding can drop an origin. And ops that were joined give each part the origins of all."""
            if step.op is None or step.origins == origins:
                return False
            return (
                (step.origins & ~origins == 0 or _is_part(step)) and step not in earlier() and distinctive()
            )

        search = partial(self.matcher.fitting, value, bounds, in_any_order=True)
        tested = chain(search(alike), search(_Admits(is_related)))
        for candidate, array in islice(tested, _MOST_TESTED):
            if self._is_close(value, bounds, array) or (
                not at_a_glance and self._is_within_noise(value, bounds, array)
            ):
                self.anchor(value, candidate, bounds)
                return True
        return False

    def _is_close(self, value: Value, bounds: Bounds, array: Array) -> bool:
        # A fused kernel rounds to ten bits, whatever the type of its last op.
        rounding = _ONE_ROUNDING / 2 if bounds.allowances else 0
        limit = min(_ONE_ROUNDING, max(rounding, 4 * self.unit(value)))
        return bounds.is_exact or error_from(bounds, array) <= limit

    def _is_within_noise(self, value: Value, bounds: Bounds, array: Array) -> bool:
        ops = self.window([value])
        if sum(not only_moves(op) for op in ops) == 1 and is_tight(bounds):
            return True
        test = noise.NoiseTest(ops, self.reference.__getitem__, self.contract, [value])
        return test.is_plainly_right(value, array)

    def unit(self, value: Value) -> float:
        """The relative error of one rounding of the value."""
        assert value.producer is not None
        return self.reference.rounding(value.producer) if value.dtype.is_float else 0

    def anchor(self, value: Value, candidate: Candidate, bounds: Bounds) -> None:
        self.held[value] = candidate
        # A step may have more origins than its value, and then so has all that follows from it.
        self.origins[value] = candidate.step.origins
        self.matcher.remember(candidate)
        self._depth.pop(value, None)
        self.lost.discard(value)
        if not bounds.is_finite and (undefined := bounds.where_unbounded()).any():
            self._undefined[value] = undefined
        if not bounds.is_exact:
            self.reference.forget(value)

    def own_bounds(self, value: Value) -> Bounds:
        """From the op's operands, even if the value has an anchor."""
        assert value.producer is not None
        results = self.reference.compute(value.producer)
        for other in value.producer.results:
            if other in self.held:
                self.reference.forget(other)
        return results[value.producer.results.index(value)]

    def is_firm(self, value: Value) -> bool:
        """Whether no more can be known of the value: it is an argument, anchored, exact or undefined."""
        return value not in self._depth and value not in self.lost

    def window(self, values: Iterable[Value], stops_at: Callable[[Value], bool] | None = None) -> list[Op]:
        """In order, the ops that compute the values from the nearest firm ones, or from `stops_at`."""
        stops_at, ops = stops_at or self.is_firm, set[Op]()
        pending = [value.producer for value in values]
        while pending:
            if (op := pending.pop()) is not None and op not in ops:
                ops.add(op)
                pending += (value.producer for value in op.operands if not stops_at(value))
        return sorted(ops, key=self.position.__getitem__)

    def sources(self, value: Value) -> list[Value]:
        """The nearest anchored values and arguments that the value is computed from."""
        return read_by(self.window([value], self.held.__contains__))

    def are_read_by(self, value: Value, step: Step | None) -> bool:
        """Whether the step is computed from the anchors of all the value's sources."""
        wanted = self._source_steps(value)
        earliest = min((each.position for each in wanted), default=0)
        pending, seen = [step] if step else [], set[Step]()
        while pending:
            if (each := pending.pop()) not in seen and each.position >= earliest:
                seen.add(each)
                pending += each.operands
        return wanted <= seen

    def behind(self, value: Value, levels: int, most_contractions: int = REACH) -> list[Op]:
        """In order, the ops that compute the value from the anchors so many levels back."""
        ops = self.window([value], self.held.__contains__)
        for _ in range(levels - 1):
            earlier = [x for x in read_by(ops) if x in self.held]
            if _contractions(ops) >= most_contractions:
                earlier = [x for x in earlier if not _contractions(self.window([x], self.held.__contains__))]
            ops = sorted({*ops, *self.window(earlier, self.held.__contains__)}, key=self.position.__getitem__)
        return ops

    def array(self, value: Value) -> Array:
        """What the run held for an argument or an anchored value."""
        return self._inputs[value] if value.producer is None else self.matcher.array(value, self.held[value])

    def descendants(self, value: Value) -> Iterator[Op]:
        """In order, the ops that the value goes into without passing an anchor."""
        reached, start = {value}, self.position[value.producer] + 1 if value.producer else 0
        for op in islice(self.function.ops, start, None):
            if not reached.isdisjoint(op.operands):
                reached.update(result for result in op.results if result not in self.held)
                yield op


def _contractions(ops: Iterable[Op]) -> int:
    return sum(op.definition.terms is not None for op in ops)


def _is_part(step: Step) -> bool:
    """Whether the step has been cut out of a larger one."""
    size = step.type.size
    while step.op is not None and only_moves(step.op) and step.operands:
        step = step.operands[0]
    return step.type.size > size


def _is_open(bounds: Bounds) -> bool:
    """Whether so little of the value is defined that any step would fit."""
    return not bounds.is_finite and bool(sample_of(bounds.where_unbounded()).mean() > _OPEN_SHARE)


def is_tight(bounds: Bounds) -> bool:
    return bounds.is_exact or bool((is_checked(bounds) | bounds.where_unbounded()).all())


def read_by(ops: Sequence[Op]) -> list[Value]:
    """The values that the ops take from outside."""
    inside: Container[Op | None] = set(ops)
    return [*dict.fromkeys(value for op in ops for value in op.operands if value.producer not in inside)]


def _origins(function: Function) -> dict[Value, int]:
    """For each value, the arguments that go into it, as a set of bits."""
    found = {arg: 1 << index for index, arg in enumerate(function.args)}
    for op in function.ops:
        bits = 0
        for value in op.operands:
            bits |= found[value]
        found.update(dict.fromkeys(op.results, bits))
    return found
