"""Windows for a deep program that is compiled already, and so cannot be cut up and compiled again.

Most values of the source reappear in the compiled run, perhaps with their axes in another order. Wherever one
does, the reference goes on from the device's own numbers, so that its bounds stay tight at any depth. A value
that does not reappear proves nothing, since a pass may have fused or moved its op. It is a finding only if
the two runs do not soon meet again, and a device value far outside its bounds demonstrably takes its place.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module, Op, Value
from compiler.ir.types import Array, Shape
from harness.checking.sample import SMALLEST, Sample
from harness.checking.trace import Trace, origins
from harness.generators.given.argument_domains import only_moves
from harness.generators.given.windows import cut
from harness.oracles.reference import Reference, evaluate, expiring

# The most computing ops that one rewrite is taken to span.
_REACH = 16
# All the orders of four axes.
_MOST_ORDERS = 24
_KEEPS_ORDER = ("ttir.reshape", "ttir.squeeze", "ttir.unsqueeze", "ttir.typecast", "ttir.broadcast")

# The order in which the device holds a source value's long axes.
Order = tuple[int, ...]


class Alignment(NamedTuple):
    """`checked` is the share of the results' elements; `problem` describes a finding."""

    checked: float
    problem: str | None


class Candidate(NamedTuple):
    """A device value, read as if it held a source value in this `order`."""

    value: Value
    order: Order
    array: Array


def align(source: Module, compiled: Module, inputs: Sequence[Array], contract: Contract) -> Alignment:
    with np.errstate(all="ignore"):
        return _Aligner(source, Trace(compiled, inputs), inputs, contract).run()


def _named(value: Value) -> str:
    op = value.producer
    return "an argument" if op is None else op.name + (f" (line {op.location.line})" if op.location else "")


def _long_axes(value: Value) -> Shape:
    return tuple(extent for extent in value.shape if extent != 1)


def _as(value: Value, array: Array) -> Array:
    return np.asarray(array, value.dtype.carrier).reshape(value.shape)


def _ops_since(known: Mapping[Value, Array], value: Value) -> set[Op]:
    """The ops that lead from other known values to `value`; none if they are more than _REACH."""
    ops: set[Op] = set()
    pending, depth = [value], 0
    while pending and depth <= _REACH:
        current = pending.pop()
        op = current.producer
        if op is not None and op not in ops and (current is value or current not in known):
            ops.add(op)
            depth += not only_moves(op)
            pending += op.inputs
    return ops if depth <= _REACH else set()


class _Aligner:
    def __init__(self, source: Module, trace: Trace, inputs: Sequence[Array], contract: Contract) -> None:
        self._function, self._trace, self._contract = source.entry, trace, contract
        self._position = {op: index for index, op in enumerate(self._function.ops)}
        self._origins = origins(source, self._function)
        self._known = dict(zip(self._function.args, inputs, strict=True))
        self._samples: dict[Value, Sample] = {}
        # Source values that some device value fits, and those device values.
        self._fitted: set[Value] = set()
        # For each number of axes, the other orders than the source's that have been seen.
        self._orders: dict[int, set[Order]] = defaultdict(set)

    def run(self) -> Alignment:
        reference, dropped = Reference(self._contract), expiring(self._function)
        for argument, array in self._known.items():
            reference.bind(argument, array)
        for index, op in enumerate(self._function.ops):
            reference.run(op)
            self._follow(op.result, reference)
            for value in dropped.get(index, ()):
                del reference[value]
        returns = self._function.returns
        checked, agreeing = 0.0, set(self._known)
        for index, (value, output) in enumerate(zip(returns, self._trace.outputs, strict=True)):
            if not value.type.size:
                continue
            sample = self._samples.get(value) or Sample(value, reference[value])
            if sample.is_far_from(output):
                problem = f"out{index} does not follow from the values before it: {sample.worst(output)}"
                return Alignment(sample.checked, self._first_departure(agreeing) or problem)
            checked += sample.checked * value.type.size
            if sample.is_tight or sample.is_centred_on(output):
                agreeing.add(value)
        elements = sum(value.type.size for value in returns)
        return Alignment(checked / max(1, elements), self._first_departure(agreeing))

    def _candidates(self, value: Value, orders: Iterable[Order] | None = None) -> Iterator[Candidate]:
        """Device values of the same size and origins; by default in the orders seen so far."""
        op, axes = value.producer, _long_axes(value)
        if op is None or op.name in _KEEPS_ORDER or value.type.size < SMALLEST or not op.operands:
            return
        for order in orders or (tuple(range(len(axes))), *sorted(self._orders[len(axes)])):
            for found in self._trace.candidates(self._origins[value], value.type.size):
                held = self._trace.arrays[found].reshape([axes[axis] for axis in order])
                yield Candidate(found, order, held.transpose(np.argsort(order)))

    def _follow(self, value: Value, reference: Reference) -> None:
        """Look for `value` on the device, and if it is there, let the reference go on from it."""
        if not any(self._candidates(value)):
            return
        sample = self._samples[value] = Sample(value, reference[value])
        if not sample.is_tight:
            return
        fitting = [candidate for candidate in self._candidates(value) if sample.admits(candidate.array)]
        if not fitting and sample.is_telling:
            orders = islice(permutations(range(len(_long_axes(value)))), 1, _MOST_ORDERS)
            fitting = [
                candidate for candidate in self._candidates(value, orders) if sample.admits(candidate.array)
            ]
            self._orders[len(_long_axes(value))].update(candidate.order for candidate in fitting)
        if fitting:
            self._fitted.update((value, *(candidate.value for candidate in fitting)))
            if sample.is_telling:
                nearest = min((c.array for c in fitting), key=lambda array: sample.excess(array).sum())
                self._known[value] = nearest
                reference.bind(value, _as(value, nearest))

    def _sample(self, value: Value, known: Mapping[Value, Array]) -> Sample | None:
        """Bounds from the nearest known values. None if those are too far behind."""
        if not (ops := _ops_since(known, value)):
            return None
        window, outside = cut(self._function.name, sorted(ops, key=self._position.__getitem__), [value])
        inputs = [_as(arg, known[arg]) for arg in outside]
        return Sample(value, evaluate(window, inputs, self._contract)[0])

    def _first_departure(self, agreeing: set[Value]) -> str | None:
        # A rewrite is local. Runs that meet only much later do so because an error has faded.
        settled = {op.result for value in agreeing for op in _ops_since(self._known, value)}
        for value, sample in self._samples.items():
            if value in settled or value in self._fitted or not sample.is_tight:
                continue
            for found, _, array in self._candidates(value):
                if (
                    found not in self._fitted
                    and sample.is_far_from(array)
                    and self._stands_in(found, array, value)
                ):
                    return (
                        f"the compiled {_named(found)} takes the place of the source's {_named(value)},"
                        f" yet its {sample.worst(array)}"
                    )
        return None

    def _stands_in(self, found: Value, array: Array, value: Value) -> bool:
        """Whether a later device value follows from `found` as the source has it follow from `value`."""
        assumed = {**self._known, value: array}
        for later in self._descendants(value):
            sample = self._sample(later, assumed) if later in self._samples else None
            if sample is None or not sample.is_telling:
                continue
            others = (other.array for other in self._candidates(later) if other.value is not found)
            if any(sample.admits(other) and not self._samples[later].admits(other) for other in others):
                return True
        return False

    def _descendants(self, value: Value) -> Iterator[Value]:
        reached = {value}
        for op in self._function.ops:
            if not reached.isdisjoint(op.operands):
                reached.add(op.result)
                yield op.result
