"""Windows for a deep program that is compiled already, and so cannot be cut up and compiled again.

Most values of the source reappear in the compiled run, perhaps with their axes in another order. Wherever one
does, the reference goes on from the device's own numbers, so that its bounds stay tight at any depth. A value
that does not reappear proves nothing, since a pass may have fused or moved its op. It is a departure only if
a device value far outside its bounds demonstrably takes its place, and a finding only if the two runs do not
soon meet again.
"""

from collections import ChainMap, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from heapq import heappop, heappush
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module, Op, Value
from compiler.ir.subgraph import Cut, cut
from compiler.ir.types import Array, Shape
from harness.checking.expectation import SMALLEST, Expectation
from harness.checking.recording import Recording, origins
from harness.generators.given.needs import only_moves
from harness.oracles.bounds import Bounds, choose
from harness.oracles.formats import format_of, rounded
from harness.oracles.reference import Reference, evaluate, expiring

# The most computing ops that one rewrite is taken to span.
_REACH = 16
# All the orders of four axes.
_MOST_ORDERS = 24

# The order in which the device holds a source value's long axes.
Order = tuple[int, ...]


class Alignment(NamedTuple):
    """`checked` is the share of the results' elements; `problem` describes a finding.

    `faded` has, for each departure whose error did not last, the source's values from which it set out.
    """

    checked: float
    problem: str | None
    faded: Sequence[list[Value]] = ()


class _Candidate(NamedTuple):
    """A device value, read as if it held a source value in this `order`."""

    value: Value
    order: Order


def align(source: Module, recording: Recording, inputs: Sequence[Array], contract: Contract) -> Alignment:
    """`recording` is of the compiled run on `inputs`."""
    with np.errstate(all="ignore"):
        return _Aligner(source, recording, inputs, contract).run()


def _named(value: Value) -> str:
    op = value.producer
    return "an argument" if op is None else op.name + (f" (line {op.location.line})" if op.location else "")


def _long_axes(value: Value) -> Shape:
    return tuple(extent for extent in value.shape if extent != 1)


def _ops_since(known: Container[Value], value: Value) -> set[Op]:
    """The ops that lead from arguments and other known values to `value`; none if more than _REACH."""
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
    def __init__(
        self, source: Module, recording: Recording, inputs: Sequence[Array], contract: Contract
    ) -> None:
        self._function, self._recording, self._contract = source.entry, recording, contract
        self._position = {op: index for index, op in enumerate(self._function.ops)}
        self._origins = origins(source, self._function)
        self._users = self._function.users()
        self._inputs = dict(zip(self._function.args, inputs, strict=True))
        # The source values that the reference went on from, and where the device holds them.
        self._known: dict[Value, _Candidate] = {}
        # For each source value that was looked for, the device values within its bounds.
        self._fitting: dict[Value, set[Value]] = {}
        # The device values that fit a source value with tight bounds.
        self._explained: set[Value] = set()
        # For source values with tight bounds that nothing fits, the device values far from them, and how.
        self._missing: dict[Value, dict[_Candidate, str]] = {}
        # The results' bounds before the reference went on from the device.
        self._results: dict[Value, Bounds | None] = dict.fromkeys(self._function.returns)
        # For each number of axes, the other orders than the source's that have been seen.
        self._orders: dict[int, set[Order]] = defaultdict(set)

    def run(self) -> Alignment:
        reference, dropped = Reference(self._contract), expiring(self._function, self._contract.granted)
        for argument, array in self._inputs.items():
            reference.bind(argument, array)
        for index, op in enumerate(self._function.ops):
            reference.run(op)
            for value in op.results:
                if value in self._results:
                    self._results[value] = reference[value]
                self._follow(value, reference)
            for value in dropped.get(index, ()):
                del reference[value]
        returns = self._function.returns
        checked, agreeing, wrong = 0.0, set(self._known), None
        for index, (value, output) in enumerate(zip(returns, self._recording.outputs, strict=False)):
            if not value.type.size or output.shape != value.shape:
                continue
            expectation = Expectation(value, self._results[value] or reference[value])
            checked += expectation.checked * value.type.size
            if far := expectation.far_element(output):
                wrong = wrong or f"out{index} does not follow from the values before it: {far}"
            elif expectation.is_tight or expectation.is_centred_on(output):
                agreeing.add(value)
        checked /= max(1, sum(value.type.size for value in returns))
        # A rewrite is local. Runs that meet only much later do so because an error has faded.
        settled = {op for value in agreeing for op in _ops_since(self._known, value)}
        faded = []
        for value, description in self._departures():
            if value.producer not in settled:
                return Alignment(checked, description)
            if window := self._window(value, self._known):
                faded.append(window.sources)
        return Alignment(checked, wrong, faded)

    def _array(self, value: Value, candidate: _Candidate) -> Array:
        axes, order = _long_axes(value), candidate.order
        held = self._recording.array(candidate.value).reshape([axes[axis] for axis in order])
        return held.transpose(np.argsort(order)).reshape(value.shape)

    def _candidates(self, value: Value, orders: Iterable[Order] | None = None) -> list[_Candidate]:
        """Device values of the same size and origins; by default in the orders seen so far."""
        rank = len(_long_axes(value))
        found = self._recording.made_from(self._origins[value], value.type.size)
        orders = orders or (tuple(range(rank)), *sorted(self._orders[rank]))
        return [_Candidate(held, order) for order in orders for held in found]

    def _follow(self, value: Value, reference: Reference) -> None:
        """Look for `value` on the device, and if it is there, let the reference go on from it."""
        op, bounds = value.producer, reference[value]
        assert op is not None
        repeats = only_moves(op) and (
            bounds.is_exact or not op.definition.traits.isdisjoint(("flat", "cast"))
        )
        if repeats or value.type.size < SMALLEST or not (candidates := self._candidates(value)):
            return
        expectation = Expectation(value, bounds)
        fitting = [each for each in candidates if expectation.admits(self._array(value, each))]
        if not fitting and expectation.is_telling:
            rank = len(_long_axes(value))
            others = self._candidates(value, islice(permutations(range(rank)), 1, _MOST_ORDERS))
            fitting = [each for each in others if expectation.admits(self._array(value, each))]
            self._orders[rank].update(each.order for each in fitting)
        self._fitting[value] = {each.value for each in fitting}
        if not expectation.is_tight:
            return
        self._explained |= self._fitting[value]
        if not fitting:
            unexplained = (each for each in candidates if each.value not in self._explained)
            how = {each: expectation.far_element(self._array(value, each)) for each in unexplained}
            self._missing[value] = {each: far for each, far in how.items() if far}
        elif expectation.is_telling:
            self._known[value] = fitting[0]
            if not bounds.is_exact:
                self._go_on_from(value, fitting, reference)

    def _go_on_from(self, value: Value, fitting: list[_Candidate], reference: Reference) -> None:
        """Any of the `fitting` may be what the device reads next, rounded to the source's dtype or not."""
        arrays = (np.asarray(self._array(value, each), np.float64) for each in fitting)
        held, bounds = reduce(Bounds.hull, map(Bounds, arrays)).tightened(), reference[value]
        if value.dtype.is_float:
            held = rounded(held, format_of(value.dtype, self._contract))
            reference.bind(value, held if bounds.is_finite else choose(np.isfinite(bounds.lo), held, bounds))
        elif held.is_exact and bounds.is_finite:
            reference.bind(value, held.lo.astype(value.dtype.carrier))

    def _departures(self) -> Iterator[tuple[Value, str]]:
        for value, candidates in self._missing.items():
            for candidate, far in candidates.items():
                if candidate.value not in self._explained and self._stands_in(candidate, value):
                    place = f"takes the place of the source's {_named(value)}"
                    yield value, f"the compiled {_named(candidate.value)} {place}, yet its {far}"
                    break

    def _window(self, value: Value, known: Container[Value]) -> Cut | None:
        """From the nearest known values. None if those are too far behind."""
        ops = sorted(_ops_since(known, value), key=self._position.__getitem__)
        return cut(self._function, ops, [value]) if ops else None

    def _stands_in(self, candidate: _Candidate, value: Value) -> bool:
        """Whether a later device value follows from `candidate` as the source has it follow from `value`."""
        assumed = ChainMap({value: candidate}, self._known)
        for later in islice(self._descendants(value), _REACH):
            others = [
                other
                for other in self._candidates(later)
                if other.value is not candidate.value and other.value not in self._fitting[later]
            ]
            if others and (window := self._window(later, assumed)) and value in window.sources:
                inputs = [self._held(source, assumed) for source in window.sources]
                expectation = Expectation(later, evaluate(window.function, inputs, self._contract)[0])
                if expectation.is_telling and any(expectation.admits(self._array(later, o)) for o in others):
                    return True
        return False

    def _held(self, value: Value, known: Mapping[Value, _Candidate]) -> Array:
        if value in self._inputs:
            return self._inputs[value]
        return np.asarray(self._array(value, known[value]), value.dtype.carrier)

    def _descendants(self, value: Value) -> Iterator[Value]:
        """Those that were looked for, in order."""
        ops, seen = self._function.ops, set()
        pending = sorted(self._position[op] for op in self._users.get(value, ()))
        while pending:
            if (position := heappop(pending)) not in seen:
                seen.add(position)
                for result in ops[position].results:
                    for user in self._users.get(result, ()):
                        heappush(pending, self._position[user])
                    if result in self._fitting:
                        yield result
