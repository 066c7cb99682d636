"""Rewrites complex tensors as pairs of real ones.

A complex argument or result becomes a real tensor with a last axis of extent 2, as in tt-mlir. In between,
the real and the imaginary part are separate values. This file has what is the same for the reference and for
the built-in compiler: moving, choosing and adding parts. Each of them brings its own arithmetic.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from compiler.dialects.builder import Builder
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.shardings import CONSTRAINT, MANUAL
from compiler.ir.types import I1, DType, TensorType

# A real value alone, or the real and the imaginary part of a complex one.
Parts = tuple[Value, ...]

# These ops treat both parts alike, and each on its own.
_ON_EACH_PART = frozenset(
    (
        *("add", "subtract", "negate", "select", "gather", "dynamic_slice", "dynamic_update_slice"),
        *("reshape", "broadcast_in_dim", "transpose", "reverse", "concatenate", "slice", "pad"),
        *("all_gather", "all_to_all", "collective_permute", "collective_broadcast"),
    )
)
# These take any number of tensors, so two parts can stand where one complex tensor stood.
_VARIADIC = frozenset(
    ("reduce", "reduce_window", "scatter", "sort", "while", "if", "case", "optimization_barrier")
)


def is_on_complex(op: Op) -> bool:
    """Whether the op takes or gives complex numbers, or computes with them in a region."""
    for value in (*op.operands, *op.results):
        if value.type.dtype.is_complex:
            return True
    return any(map(has_complex, op.regions))


def has_complex(function: Function) -> bool:
    return any(value.type.dtype.is_complex for value in function.walk_values())


def paired_type(type_: TensorType) -> TensorType:
    return TensorType((*type_.shape, 2), type_.dtype.part) if type_.dtype.part else type_


def _part_types(type_: TensorType) -> list[TensorType]:
    return [type_.with_dtype(type_.dtype.part)] * 2 if type_.dtype.part else [type_]


def _flat(groups: Sequence[Parts]) -> list[Value]:
    return [part for parts in groups for part in parts]


def _with_cuts_for_parts(op: Op) -> Attrs:
    """The attributes of a manual computation, in which both parts are cut as their complex tensor was."""
    return op.attrs | {
        name: tuple(cuts for x, cuts in zip(values, op.attrs[name], strict=True) for _ in _part_types(x.type))
        for name, values in (("in_cuts", op.operands), ("out_cuts", op.results))
    }


def _only_adds(body: Function) -> bool:
    return len(body.returns) == 1 and all(op.name == "stablehlo.add" for op in body.ops)


class Pairs(Builder, ABC):
    """Builds the function on pairs. `hlo` appends a StableHLO op by its short name."""

    @abstractmethod
    def computed(self, op: Op, name: str, operands: list[Parts]) -> Parts | None:
        """The result of an op that mixes the parts, or None if it is not supported."""

    @classmethod
    def rewritten(cls, function: Function) -> Function:
        if not has_complex(function):
            return function
        self = cls()
        args = [Value(paired_type(arg.type), None, arg.role) for arg in function.args]
        taken = [
            self._split(new) if old.dtype.part else (new,)
            for old, new in zip(function.args, args, strict=True)
        ]
        returns = list(map(self._stacked, self._run(function, taken)))
        types = list(map(paired_type, function.result_types))
        paired = replace(function, args=args, ops=self.ops, returns=returns, result_types=types)
        paired.remove_dead_ops()
        return paired

    def hlo(self, name: str, *operands: Value) -> Value:
        return self.op(f"stablehlo.{name}", *operands)

    def filled(self, like: Value, number: float) -> Value:
        value = Dense(like.shape, like.dtype, np.array(number, like.dtype.carrier))
        return self.op("stablehlo.constant", value=value, result_dtype=like.dtype)

    def compared(self, a: Value, direction: str, b: Value) -> Value:
        return self.op("stablehlo.compare", a, b, comparison_direction=direction, result_dtype=I1)

    def converted(self, parts: Parts, dtype: DType) -> Parts:
        """A real number gains an imaginary part of zero, and a real `dtype` drops the imaginary part."""
        own = dtype.part or dtype
        cast = [
            part if part.dtype is own else self.op("stablehlo.convert", part, result_dtype=own)
            for part in parts[: 1 + dtype.is_complex]
        ]
        return (cast[0], self.filled(cast[0], 0)) if dtype.is_complex and len(cast) == 1 else tuple(cast)

    def like(self, op: Op, *operands: Value) -> Value:
        """The same op on real operands, for one part of its result."""
        return self.insert(Op(op.definition, list(operands), op.attrs, _part_types(op.result.type)[:1]))

    def bilinear(self, op: Op, x: Parts, y: Parts) -> Parts:
        """A product of any kind, from four real ones."""
        (a, b), (c, d) = (self.converted(parts, op.result.dtype) for parts in (x, y))
        return (
            self.hlo("subtract", self.like(op, a, c), self.like(op, b, d)),
            self.hlo("add", self.like(op, a, d), self.like(op, b, c)),
        )

    def _split(self, stacked: Value) -> Parts:
        shape, rank = stacked.shape[:-1], stacked.type.rank
        slices = (
            self.op(
                "stablehlo.slice",
                stacked,
                start_indices=(*[0] * len(shape), at),
                limit_indices=(*shape, at + 1),
                strides=(1,) * rank,
            )
            for at in (0, 1)
        )
        return tuple(self.op("stablehlo.reshape", part, result_shape=shape) for part in slices)

    def _stacked(self, parts: Parts) -> Value:
        if len(parts) == 1:
            return parts[0]
        columns = [self.op("stablehlo.reshape", part, result_shape=(*part.shape, 1)) for part in parts]
        return self.op("stablehlo.concatenate", *columns, dimension=parts[0].type.rank)

    def _run(self, function: Function, args: Sequence[Parts]) -> list[Parts]:
        held = dict(zip(function.args, args, strict=True))
        for op in function.ops:
            start, operands = len(self.ops), [held[value] for value in op.operands]
            if is_on_complex(op):
                results = self._results(op, operands)
            else:
                copy = op.clone(dict(zip(op.operands, _flat(operands), strict=True)))
                results = [(value,) for value in self.append(copy)]
            held.update(zip(op.results, results, strict=True))
            for new in self.ops[start:]:
                new.location = new.location or op.location
        return [held[value] for value in function.returns]

    def _region(self, body: Function, *, compares: bool = False) -> Function:
        """A sort's region `compares`: it takes the two elements of each operand side by side."""
        inner = type(self)()
        taken = [tuple(map(Value, _part_types(arg.type))) for arg in body.args]
        inner.args = _flat(taken)
        if compares:
            sides = zip(_flat(taken[::2]), _flat(taken[1::2]), strict=True)
            inner.args = [part for pair in sides for part in pair]
        region = inner.function(*_flat(inner._run(body, taken)), name=body.name)
        region.remove_dead_ops()
        return region

    def _results(self, op: Op, operands: list[Parts]) -> list[Parts]:
        name = op.name.partition(".")[2]
        if name in ("composite", "outlined"):
            return self._run(op.regions[0], operands)
        is_sum = len(op.regions) == 1 and name not in ("map", "sort", "case") and _only_adds(op.regions[0])
        if name in _ON_EACH_PART or op.name == CONSTRAINT or is_sum:
            return [tuple(self._on_part(op, operands, at) for at in (0, 1))]
        if name in _VARIADIC or op.name == MANUAL:
            regions = tuple(self._region(body, compares=name == "sort") for body in op.regions)
            types = [_part_types(value.type) for value in op.results]
            flat = [type_ for each in types for type_ in each]
            attrs = _with_cuts_for_parts(op) if op.name == MANUAL else op.attrs
            results = iter(self.append(Op(op.definition, _flat(operands), attrs, flat, regions=regions)))
            return [tuple(next(results) for _ in each) for each in types]
        result = self._rearranged(op, name, operands) or self.computed(op, name, operands)
        if result is None:
            raise UnsupportedError("is not supported on complex numbers", op.location, op.name)
        return [result]

    def _on_part(self, op: Op, operands: list[Parts], at: int) -> Value:
        value = self.like(op, *(parts[at % len(parts)] for parts in operands))
        self.ops[-1].regions = tuple(body.clone() for body in op.regions)
        for body in self.ops[-1].regions:
            for inner in body.values():
                inner.type = _part_types(inner.type)[0]
            body.result_types = [inner.type for inner in body.returns]
        return value

    def _rearranged(self, op: Op, name: str, operands: list[Parts]) -> Parts | None:
        """The result of an op that needs no arithmetic."""
        match name:
            case "constant":
                dense, dtype = op.attrs["value"], _part_types(op.result.type)[0].dtype
                parts = (Dense(dense.shape, dtype, np.array(x)) for x in (dense.data.real, dense.data.imag))
                return tuple(self.op(op.name, value=part, result_dtype=dtype) for part in parts)
            case "iota":
                return self.converted((self.like(op),), op.result.dtype)
            case "complex":
                return tuple(_flat(operands))
            case "real" | "imag":
                return (operands[0][name == "imag"],)
            case "convert":
                return self.converted(operands[0], op.result.dtype)
            case "bitcast_convert" if op.operands[0].dtype is op.result.dtype:
                return operands[0]
            case "compare":
                return (self._ordered(operands[0], op.attrs["comparison_direction"], operands[1]),)
            case "maximum" | "minimum":
                return self._extreme(operands[0], "GE" if name == "maximum" else "LE", operands[1])
            case "clamp" if all(value.shape == op.result.shape for value in op.operands):
                return self._extreme(self._extreme(operands[1], "GE", operands[0]), "LE", operands[2])
            case "map":
                body = self._region(op.regions[0])
                bodies = (replace(body, returns=[x], result_types=[x.type]) for x in body.returns)
                return tuple(
                    self.insert(Op(op.definition, _flat(operands), op.attrs, [type_], regions=(each,)))
                    for each, type_ in zip(bodies, _part_types(op.result.type), strict=True)
                )
        return None

    def _ordered(self, x: Parts, direction: str, y: Parts) -> Value:
        """StableHLO orders complex numbers by their real parts, and then by their imaginary parts."""
        second = self.compared(x[1], direction, y[1])
        if direction == "NE":
            return self.hlo("or", self.compared(x[0], "NE", y[0]), second)
        on_tie = self.hlo("and", self.compared(x[0], "EQ", y[0]), second)
        if direction == "EQ":
            return on_tie
        return self.hlo("or", self.compared(x[0], f"{direction[0]}T", y[0]), on_tie)

    def _extreme(self, x: Parts, direction: str, y: Parts) -> Parts:
        wins = self._ordered(x, direction, y)
        return tuple(self.hlo("select", wins, *choices) for choices in zip(x, y, strict=True))
