"""Evaluates TTIR to bounds, under a target's contract."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet

import numpy as np

from compiler.dialects.contract import Contract, Precision
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import BF16, BFP8, F32, I64, Array, DType
from harness.oracles import ttir
from harness.oracles.bounds import Bounds
from harness.oracles.casts import convert, from_array, nominal
from harness.oracles.formats import BLOCK_BITS, block_rounded, format_of
from harness.oracles.fusions import FUSIONS, allow_fusions, looked_through
from harness.oracles.integers import REAL_FORMS
from harness.oracles.lineage import names
from harness.oracles.meaning import Arithmetic, Meaning, operand_names
from harness.oracles.ttir.contractions import contracted_extent

__all__ = ["MEANINGS", "Reference", "evaluate", "expiring", "nominal"]

MEANINGS = RULES = ttir.MEANINGS
# Of two equal operands, these give a constant.
_CANCELLING = names("eq ne logical_xor bitwise_xor")
_NO_LOSS: AbstractSet[Precision] = frozenset()


def _common_dtype(dtypes: Sequence[DType]) -> DType:
    """The dtype in which operands meet: the widest float among them, or else the widest integer."""
    if dtypes.count(dtypes[0]) == len(dtypes):
        return dtypes[0]
    floats = {dtype for dtype in dtypes if dtype.is_float}
    candidates = floats or set(dtypes)
    bits = max(dtype.bits for dtype in candidates)
    widest = [dtype for dtype in candidates if dtype.bits == bits]
    return widest[0] if len(widest) == 1 else F32 if floats else I64


class Reference:
    """Bind a function's arguments, run its ops in order, and look up the bounds of any value."""

    def __init__(self, contract: Contract) -> None:
        self.contract = contract
        self._values: dict[Value, Bounds] = {}
        # Values that a parameter or a constant goes into. Folding may leave nothing else of them.
        self._weights: set[Value] = set()

    def __getitem__(self, value: Value) -> Bounds:
        return self._values[value]

    def __delitem__(self, value: Value) -> None:
        del self._values[value]

    def bind(self, value: Value, array: Array) -> None:
        with np.errstate(all="ignore"):
            bounds = from_array(np.asarray(array), value.dtype, self.contract)
        if not (bounds.is_finite or self.contract.defines_specials):
            bounds = bounds.undefined_at(~np.isfinite(bounds.lo))
        self._store(value, bounds)
        if value.is_fixed:
            self._weights.add(value)

    def run(self, op: Op) -> None:
        meaning = MEANINGS.get(op.name)
        if meaning is None:
            raise UnsupportedError("the reference lacks this op", op.location, op.name)
        if not op.operands or op.name in _CANCELLING or not self._weights.isdisjoint(op.operands):
            self._weights.update(op.results)
        with np.errstate(all="ignore"):
            if all(0 in result.shape for result in op.results):
                results = [Bounds(np.zeros(result.shape)) for result in op.results]
            else:
                results = self._bounds(op, meaning)
        for value, bounds in zip(op.results, results, strict=True):
            self._store(value, bounds)

    def _store(self, value: Value, bounds: Bounds) -> None:
        # numpy gives scalars, not arrays, for rank 0.
        self._values[value] = bounds if value.shape else bounds.moved(np.asarray)

    def _arithmetic(self, op: Op, meaning: Meaning, data: Sequence[Value]) -> Arithmetic:
        dtype = _common_dtype([value.type.dtype for value in data or op.results[:1]])
        losses = self.contract.lost.get(op.name, _NO_LOSS)
        for name in meaning.like:
            losses = losses | self.contract.lost.get(name, _NO_LOSS)
        if losses and op.name == "ttir.dot_general" and contracted_extent(op) == 1:
            losses = losses - {Precision.TEN_BITS}
        if Precision.BF16 in losses:
            dtype = BF16
        elif dtype.is_block_float:
            dtype = F32
        elif not dtype.is_float:
            in_f32 = Precision.INTEGERS_IN_F32 in losses and op.name.removeprefix("ttir.") not in REAL_FORMS
            if meaning.real_only or in_f32 or Precision.TEN_BITS in losses:
                dtype = F32
        return Arithmetic(dtype, format_of(dtype, self.contract), losses, self.contract)

    def _bounds(self, op: Op, meaning: Meaning) -> list[Bounds]:
        data: Sequence[int] = range(len(op.operands))
        if meaning.apart:
            data = [index for index, name in enumerate(operand_names(op)) if name not in meaning.apart]
        arithmetic = self._arithmetic(op, meaning, [op.operands[index] for index in data])
        dtype, contract = arithmetic.dtype, self.contract
        operands = [self._values[value] for value in op.operands]
        for index in data:
            operands[index] = convert(operands[index], op.operands[index].type.dtype, dtype, contract)
        if Precision.BFP8_WEIGHTS in arithmetic.losses and dtype.is_float and op.operands[1] in self._weights:
            operands[1] = block_rounded(operands[1], BLOCK_BITS[BFP8])
        found = meaning.bounds(op, arithmetic, *operands)
        results = [found] if isinstance(found, Bounds) else found
        if op.name in FUSIONS:
            results = [allow_fusions(op, results[0], self._values, arithmetic)]
        yields = meaning.yields if isinstance(meaning.yields, tuple) else [meaning.yields] * len(results)
        return [
            convert(bounds, held or dtype, value.type.dtype, contract)
            for bounds, held, value in zip(results, yields, op.results, strict=True)
        ]


def expiring(function: Function) -> dict[int, list[Value]]:
    """By the index of an op, the values that a `Reference` no longer reads once it has run that op."""
    last_read = dict.fromkeys(function.returns, len(function.ops))
    held = looked_through(function.ops)
    for index, op in reversed(list(enumerate(function.ops))):
        reads = [last_read.setdefault(result, index) for result in op.results]
        until = max(reads) if op in held else index
        for value in op.operands:
            last_read[value] = max(last_read.get(value, 0), until)
    table: dict[int, list[Value]] = {}
    for value, index in last_read.items():
        table.setdefault(index, []).append(value)
    return table


def evaluate(function: Function, inputs: Sequence[Array], contract: Contract) -> list[Bounds]:
    """The bounds of the function's results. Other values are dropped once nothing reads them."""
    reference, dropped = Reference(contract), expiring(function)
    for argument, array in zip(function.args, inputs, strict=True):
        reference.bind(argument, array)
    for index, op in enumerate(function.ops):
        reference.run(op)
        for value in dropped.get(index, ()):
            del reference[value]
    return [reference[value] for value in function.returns]
