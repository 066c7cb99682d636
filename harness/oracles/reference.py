"""Evaluates TTIR or StableHLO to bounds, under a target's contract."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from functools import cache, partial

import numpy as np

from compiler.dialects.contract import Allowance, Numerics, Precision
from compiler.dialects.pairs import is_on_complex
from compiler.ir.analysis import last_uses
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.loops import is_loop
from compiler.ir.shardings import mesh_of
from compiler.ir.types import BFP8, F32, I64, Array, DType
from harness.oracles.allowances import allowed, read_back
from harness.oracles.arithmetic.casts import convert, from_array, nominal, to_integers
from harness.oracles.arithmetic.chunking import CHUNK_SIZE, in_chunks
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.arithmetic.formats import block_rounded, held_by
from harness.oracles.arithmetic.integer_ops import REAL_FORMS
from harness.oracles.arithmetic.summation import terms_of
from harness.oracles.bounds import Bounds, joined
from harness.oracles.graph.def_use import DefUse, may_cancel
from harness.oracles.graph.pairs import on_pairs
from harness.oracles.graph.ttir_names import is_on_integers, ttir_name
from harness.oracles.graph.unsharding import unsharded
from harness.oracles.registry import SEMANTICS
from harness.oracles.semantics import Semantics

__all__ = ["SEMANTICS", "Reference", "evaluate", "expiring", "nominal"]

_NO_LOSS: AbstractSet[Precision] = frozenset()
_COMBINING = frozenset(("reduction", "scan", "contraction", "window"))


def _common_dtype(dtypes: Sequence[DType]) -> DType:
    """The dtype in which operands meet: the widest float among them, or else the widest integer."""
    if dtypes.count(dtypes[0]) == len(dtypes):
        return dtypes[0]
    floats = {dtype for dtype in dtypes if dtype.is_float}
    candidates = floats or set(dtypes)
    bits = max(dtype.bits for dtype in candidates)
    widest = [dtype for dtype in candidates if dtype.bits == bits]
    return widest[0] if len(widest) == 1 else F32 if floats else I64


@cache
def _sources_of_losses(name: str, short: str) -> frozenset[str]:
    """The ops whose losses apply to an op: itself, its TTIR equivalent, and what either `loses_like`."""
    becomes = f"ttir.{short}"
    return frozenset(
        (name, becomes, *SEMANTICS[name].loses_like, *SEMANTICS.get(becomes, SEMANTICS[name]).loses_like)
    )


def _works_on_each_element(body: Function) -> bool:
    """Whether a region of scalars gives the right results for whole tensors too."""
    return all(
        not result.shape
        and ("elementwise" in op.definition.traits or ttir_name(op) in ("constant", "bitcast_convert"))
        for op in body.ops
        for result in op.results
    )


def _spreads_nan(op: Op, result: Bounds) -> bool:
    """Whether an op that combines many elements has spread NaN over most of its result."""
    if _COMBINING.isdisjoint(op.definition.traits) or result.is_finite:
        return result.is_flooded
    return bool(2 * np.count_nonzero(result.where_nan()) > result.lo.size)


class Reference:
    """Bind a function's arguments, run its ops in order, and look up the bounds of any value."""

    def __init__(self, numerics: Numerics) -> None:
        self.numerics = numerics
        self._values: dict[Value, Bounds] = {}
        # The values that depend on a parameter or a constant. Constant folding may turn any of them into a
        # weight, which a target may store in a block float format.
        self._weights: set[Value] = set()
        self._def_use = DefUse()

    def __getitem__(self, value: Value) -> Bounds:
        return self._values[value]

    def __delitem__(self, value: Value) -> None:
        del self._values[value]

    def __contains__(self, value: Value) -> bool:
        return value in self._values

    def _is_weight(self, value: Value) -> bool:
        # A generator may give an argument its role after it has bound the values.
        return value.is_fixed or value in self._weights

    def bind(self, value: Value, given: Array | Bounds) -> None:
        if not isinstance(given, Bounds):
            with np.errstate(all="ignore"):
                given = from_array(np.asarray(given), value.dtype, self.numerics)
        self._store(value, given, given.allowances, given.is_flooded)

    @np.errstate(all="ignore")
    def run(self, op: Op) -> None:
        if is_on_complex(op):
            self._run_on_pairs(op)
            return
        semantics = SEMANTICS.get(op.name)
        if semantics is None:
            raise UnsupportedError("the reference lacks this op", op.location, op.name)
        if not op.operands or any(map(self._is_weight, op.operands)) or may_cancel(op):
            self._weights.update(op.results)
        names: list[str] = []
        if all(0 in result.shape for result in op.results) and not is_loop(op):
            results = [
                from_array(np.zeros(x.shape, x.dtype.carrier), x.dtype, self.numerics) for x in op.results
            ]
        else:
            results, names = self._results(op, semantics)
        operands = [self._values[value] for value in op.operands]
        if self.numerics.granted:
            self._def_use.observe(op, operands, results)
        allowances = frozenset(names).union(*[x.allowances for x in operands])
        is_flooded = self.numerics.defines_specials and (
            any(x.is_flooded for x in operands) or any(_spreads_nan(op, x) for x in results)
        )
        for value, bounds in zip(op.results, results, strict=True):
            self._store(value, bounds, allowances | bounds.allowances, is_flooded)

    def _run_on_pairs(self, op: Op) -> None:
        """The bounds of a complex value have a last axis for its two parts."""
        args = {value: Value(value.type) for value in op.operands}
        copy = op.clone(dict(args))
        alone = Function("", list(args.values()), [copy], copy.results, [x.type for x in op.results])
        self._weights.update(op.results)
        results = self.call(on_pairs(alone), [self._values[value] for value in args])
        for value, bounds in zip(op.results, results, strict=True):
            self._store(value, bounds, bounds.allowances, bounds.is_flooded)

    def results_of(self, function: Function, inputs: Sequence[Array | Bounds]) -> list[Bounds]:
        """Holds a value only from when it is first read until it is last read."""
        unbound, dropped = (
            dict(zip(function.args, inputs, strict=True)),
            expiring(function, self.numerics.granted),
        )
        for index, op in enumerate(function.ops):
            for value in op.operands:
                if value in unbound:
                    self.bind(value, unbound.pop(value))
            self.run(op)
            for value in dropped.get(index, ()):
                # An argument that is only a destination was never bound.
                self._values.pop(value, None)
        for value in unbound.keys() & function.returns:
            self.bind(value, unbound[value])
        return [self._values[value] for value in function.returns]

    def _store(self, value: Value, bounds: Bounds, allowances: frozenset[str], is_flooded: bool) -> None:
        bounds = (bounds if self.numerics.is_interpreter else held_by(bounds, value.dtype)).settled()
        # The bounds are copied before their flags are set, since one object may stand for several values. The
        # copy also turns the scalars that numpy gives for rank 0 into arrays.
        if not value.shape or allowances != bounds.allowances or is_flooded != bounds.is_flooded:
            bounds = bounds.moved(np.asarray)
            bounds.allowances, bounds.is_flooded = allowances, is_flooded
        self._values[value] = bounds

    def call(self, body: Function, operands: Sequence[Bounds]) -> list[Bounds]:
        """Evaluates a region, once for each element if it takes scalars and is given tensors."""

        def once(*given: Bounds) -> list[Bounds]:
            inner = type(self)(self.numerics)
            inner._weights.update(body.args)
            return inner.results_of(body, given)

        if all(x.lo.shape == arg.shape for x, arg in zip(operands, body.args, strict=True)):
            return once(*operands)
        shape = np.broadcast_shapes(*[x.lo.shape for x in operands])
        if _works_on_each_element(body):
            return [x.spread(shape) for x in once(*operands)]
        if 0 in shape:
            return [Bounds(np.zeros(shape)) for _ in body.returns]
        each = [once(*[x.spread(shape).at(index) for x in operands]) for index in np.ndindex(*shape)]
        return [joined(lambda *ends: np.reshape(ends, shape), *column) for column in zip(*each, strict=True)]

    def _arithmetic(self, op: Op, semantics: Semantics, data: Sequence[Value]) -> Arithmetic:
        """The precision in which the op computes, given the operands that hold its `data`."""
        short, lost = ttir_name(op), self.numerics.lost
        losses, names = _NO_LOSS, _sources_of_losses(op.name, short)
        if not lost.keys().isdisjoint(names):
            if not semantics.real_only and is_on_integers(op):
                lost = self.numerics.lost_on_integers
            for name in names:
                losses = losses | lost.get(name, _NO_LOSS)
        if losses and short == "dot_general" and terms_of(op) == 1:
            losses = losses - {Precision.TEN_BITS}
        real = semantics.real_only or (Precision.INTEGERS_IN_F32 in losses and short not in REAL_FORMS)
        dtype = _common_dtype([value.type.dtype for value in data or op.results[:1]])
        return Arithmetic.of(dtype, losses, self.numerics, self.call, real)

    def _results(self, op: Op, semantics: Semantics) -> tuple[list[Bounds], list[str]]:
        data = () if semantics.as_declared else op.definition.data_positions(len(op.operands), op.attrs)
        arithmetic = self._arithmetic(op, semantics, [op.operands[index] for index in data])
        operands = [self._values[value] for value in op.operands]
        if Precision.BFP8_WEIGHTS in arithmetic.losses and self._is_weight(op.operands[1]):
            weight = convert(operands[1], op.operands[1].dtype, arithmetic.dtype, self.numerics)
            operands[1] = (
                block_rounded(weight, BFP8.block_mantissa_bits) if arithmetic.dtype.is_float else operands[1]
            )
        own = partial(_own_bounds, op, semantics, arithmetic, data)
        if op.results[0].type.size > CHUNK_SIZE and "elementwise" in op.definition.traits:
            results = in_chunks(own, operands, op.results[0].shape)
        else:
            results = own(*operands)
        results[0], names = self._allowed(op, results[0], arithmetic)
        if not results[0].is_finite and _may_saturate(op, arithmetic):
            results[0] = results[0].undefined_at(np.asarray(np.isinf(results[0].lo)))
        if semantics.as_declared:
            return list(map(self._as_integers, results, op.results)), names
        yields = (
            semantics.yields if isinstance(semantics.yields, tuple) else [semantics.yields] * len(results)
        )
        return [
            convert(bounds, held or arithmetic.dtype, value.type.dtype, self.numerics)
            for bounds, held, value in zip(results, yields, op.results, strict=True)
        ], names

    def _allowed(self, op: Op, own: Bounds, arithmetic: Arithmetic) -> tuple[Bounds, list[str]]:
        return allowed(op, own, arithmetic, self._def_use, self._values.__getitem__)

    def _as_integers(self, bounds: Bounds, value: Value) -> Bounds:
        """Integers that went through floats and came out exact must wrap as integers again."""
        is_held_as_float = value.dtype.is_integer and bounds.lo.dtype.kind == "f" and bounds.is_exact
        return to_integers(bounds, value.dtype, self.numerics) if is_held_as_float else bounds


def _may_saturate(op: Op, arithmetic: Arithmetic) -> bool:
    return Precision.SATURATES in arithmetic.losses or (
        Precision.SATURATES_ABOVE_RANK_6 in arithmetic.losses and op.results[0].type.rank > 6
    )


def _own_bounds(
    op: Op, semantics: Semantics, arithmetic: Arithmetic, data: Sequence[int], *given: Bounds
) -> list[Bounds]:
    operands = list(given)
    for index in data:
        operands[index] = arithmetic.to_working(given[index], op.operands[index].type.dtype)
    found = semantics.bounds(op, arithmetic, *operands)
    return [found] if isinstance(found, Bounds) else list(found)


def expiring(function: Function, granted: tuple[Allowance, ...] = tuple(Allowance)) -> dict[int, list[Value]]:
    """By the index of an op, the values that a `Reference` no longer reads once it has run that op."""
    last_read = last_uses(function)
    for value, index in read_back(function, granted):
        last_read[value] = max(last_read[value], index)
    table: dict[int, list[Value]] = {}
    for value, index in last_read.items():
        table.setdefault(index, []).append(value)
    return table


def evaluate(
    function: Function,
    inputs: Sequence[Array | Bounds],
    numerics: Numerics,
    reference: type[Reference] = Reference,
) -> list[Bounds]:
    """The bounds of the function's results."""
    if (mesh := mesh_of(function)) is not None:
        function, numerics = unsharded(function), numerics.on_chips(mesh.size)
    return reference(numerics).results_of(function, inputs)
