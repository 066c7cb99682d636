"""A model's layer under construction: its sizes, its data, and a framework's ops in either dialect."""

from collections.abc import Sequence
from math import prod
from typing import TypeVar

import numpy as np

from compiler.dialects.builder import infer_op
from compiler.dialects.contract import Allowance
from compiler.dialects.writing.kernel_calls import as_custom_call
from compiler.ir.attributes import Dense
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, I1, I32, Array, DType, Shape
from harness.generators.constants import scalar
from harness.generators.idioms import converted, dense, expanded, negated, permuted, reshaped
from harness.generators.layers.sizes import Sizes
from harness.generators.ops.ttir.movement import slice_spans, swap_axes
from harness.generators.patterns import building_blocks as blocks
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.style import FLOATS
from harness.generators.values import DrawDomain, representable

T = TypeVar("T")

_WEIGHTS = np.array([-0.75, -0.5, 0.5, 0.625, 0.75])
# A fusion's guard is tested only if all its other guards hold, so most layers depart in few ways at once.
_ODDNESS = (0.15, 0.3, 0.3, 0.5, 1)
_SCALES = np.array([0.5, 0.75, 1, 1.25, -0.5, -1])


class Layer:
    """Slots build on this. Ops go by their TTIR names, and a second operand is cast to the first one's dtype.

    Some layers are irregular: any of their ops may be followed by a cast, or have a second user.
    """

    def __init__(self, program: ProgramBuilder, sizes: Sizes) -> None:
        self.program, self.sizes = program, sizes
        self.rng = rng = program.rng
        self.dtype = program.dtype(FLOATS)
        self.is_stablehlo = program.is_stablehlo
        # StableHLO can ask for a kernel only where the target knows Tenstorrent's custom calls.
        self.has_kernels = not self.is_stablehlo or Allowance.COMPOSITE in program.contract.granted
        self._oddness = rng.pick(_ODDNESS)
        self.is_quantised = self.departs(0.2)
        self._casts = rng.pick((0.05, 0.15)) * self.departs(0.45)
        self._second_users = rng.pick((0.05, 0.15)) * self.departs(0.4)

    def departs(self, probability: float) -> bool:
        """Whether to depart from the form that fusions match. `probability` is for the oddest layers."""
        return self.rng.chance(probability * self._oddness)

    def usually(self, usual: T, *others: T, odd: float = 0.5) -> T:
        return self.rng.pick(others) if self.departs(odd) else usual

    def given(self, numbers: Array, dtype: DType, *, weight: bool = False) -> Value:
        """An argument with these values: a parameter if it is a `weight`, and otherwise an input."""
        value = self.program.argument_with(representable(numbers, dtype), dtype)
        if self.program.style.tags_roles:
            value.role = "parameter" if weight else "input"
        return value

    def input(self, shape: Shape, dtype: DType | None = None) -> Value:
        """Activations. Each feature has a mean of its own, so that sums over positions do not cancel."""
        random = self.program.array_rng
        numbers = random.integers(-6, 7, shape) + random.integers(0, 2, shape[-1:]) * 10 - 5
        return self.given(numbers / 8, dtype or self.dtype)

    def sparse(self, shape: Shape, summed: int) -> Array:
        """Weights with about two terms in each sum of `summed`. Dense ones would widen bounds with depth."""
        random, count = self.program.array_rng, prod(shape) // summed
        numbers = np.zeros((count, summed))
        for _ in range(max(2, -(-summed // count))):
            places = np.resize(random.permutation(summed), count)
            numbers[np.arange(count), places] = _WEIGHTS[random.integers(0, len(_WEIGHTS), count)]
        return numbers.reshape(shape)

    def matrix(self, shape: Shape, dtype: DType) -> Value:
        """A weight that is contracted along its last axis but one."""
        numbers = self.sparse((*shape[:-2], shape[-1], shape[-2]), shape[-2])
        return self.given(np.ascontiguousarray(numbers.swapaxes(-1, -2)), dtype, weight=True)

    def factors(self, shape: Shape, dtype: DType, *, positive: bool = False, weight: bool = True) -> Value:
        """A scale or a bias. It has a domain, from which a near miss may draw one of another shape."""
        numbers = _SCALES[self.program.array_rng.integers(0, len(_SCALES), shape)]
        value = self.given(np.abs(numbers) if positive else numbers, dtype, weight=weight)
        self.program.domains[value] = DrawDomain(0.5 if positive else -1.5, 1.5)
        return value

    def indices(self, shape: Shape, limit: int, dtype: DType = I32) -> Value:
        return self.given(self.program.array_rng.integers(0, limit, shape), dtype)

    def constant(self, numbers: Array, dtype: DType) -> Value:
        return dense(self.program, Dense(numbers.shape, dtype, numbers.astype(dtype.carrier)))

    def irregular(self, x: Value) -> Value:
        """An op's result, perhaps with a second user or behind a cast."""
        if self._second_users and self.rng.chance(self._second_users):
            if self.rng.chance():
                self.program.extra_returns.append(x)
            else:
                negated(self.program, x)
        if self._casts and x.dtype.is_float and self.rng.chance(self._casts):
            return self.cast(x, BF16 if x.dtype is F32 else F32)
        return x

    def cast(self, x: Value, dtype: DType) -> Value:
        return x if x.dtype is dtype else converted(self.program, x, dtype)

    def widened(self, x: Value, chance: float) -> Value:
        """Models compute norms, rotations and softmaxes in f32, whatever their own dtype is."""
        return self.cast(x, F32) if x.dtype.bits < 32 and self.rng.chance(chance) else x

    def unary(self, name: str, x: Value) -> Value:
        return self.irregular(blocks.elementwise(self.program, name, x))

    def binary(self, name: str, x: Value, y: Value | float) -> Value:
        if not isinstance(y, Value):
            return self.irregular(blocks.with_number(self.program, name, x, y))
        return self.irregular(blocks.combine(self.program, name, x, self.cast(y, x.dtype)))

    def divided(self, x: Value, divisor: float) -> Value:
        return self.irregular(blocks.divided(self.program, x, divisor))

    def compare(self, name: str, x: Value, y: Value | float) -> Value:
        y = self.cast(y, x.dtype) if isinstance(y, Value) else scalar(self.program, x, y)
        if not self.is_stablehlo:
            return self.program.op(name, x, y, result_dtype=I1)
        operands = blocks.broadcast(self.program, x, y)
        return self.program.op(
            "stablehlo.compare", *operands, comparison_direction=name.upper(), result_dtype=I1
        )

    def where(self, condition: Value, x: Value | float, y: Value | float) -> Value:
        """One of `x` and `y` must be a tensor."""
        like = x if isinstance(x, Value) else y
        assert isinstance(like, Value)
        sides = [side if isinstance(side, Value) else scalar(self.program, like, side) for side in (x, y)]
        operands = [condition, *(self.cast(side, like.dtype) for side in sides)]
        if self.is_stablehlo or self.rng.chance():
            operands = blocks.broadcast(self.program, *operands)
        name = "stablehlo.select" if self.is_stablehlo else "where"
        return self.irregular(self.program.op(name, *operands, result_dtype=like.dtype))

    def iota(self, shape: Shape, axis: int, dtype: DType = I32) -> Value:
        if self.is_stablehlo:
            return self.program.op(
                "stablehlo.iota", iota_dimension=axis, result_shape=shape, result_dtype=dtype
            )
        span = {"start": 0, "end": shape[axis], "step": 1, "arange_dimension": axis}
        return self.program.append(infer_op("ttir.arange", (), span, dtype, shape))[0]

    def reshape(self, x: Value, *shape: int) -> Value:
        return x if x.shape == shape else self.irregular(reshaped(self.program, x, shape))

    def expand(self, x: Value, *shape: int) -> Value:
        return self.irregular(expanded(self.program, x, shape))

    def permute(self, x: Value, *order: int) -> Value:
        """Where only axes of extent 1 move, frameworks may write a reshape instead."""
        long = [axis for axis in order if x.shape[axis] > 1]
        if long == sorted(long) and self.rng.chance(0.4):
            return self.reshape(x, *(x.shape[axis] for axis in order))
        moved = [axis for axis, source in enumerate(order) if axis != source]
        if len(moved) == 2 and self.departs(0.4):
            return self.irregular(swap_axes(self.program, x, *moved))
        return self.irregular(permuted(self.program, x, order))

    def transposed(self, x: Value) -> Value:
        rank = x.type.rank
        return self.irregular(swap_axes(self.program, x, rank - 2, rank - 1))

    def slice(self, x: Value, axis: int, begin: int, end: int, step: int = 1) -> Value:
        return self.irregular(slice_spans(self.program, x, {axis % x.type.rank: (begin, end, step)}))

    def concat(self, parts: Sequence[Value], axis: int) -> Value:
        rank, parts = parts[0].type.rank, [self.cast(part, parts[0].dtype) for part in parts]
        if self.is_stablehlo:
            return self.irregular(self.program.op("stablehlo.concatenate", *parts, dimension=axis % rank))
        return self.irregular(self.program.op("concat", *parts, dim=self.rng.dim(axis % rank, rank)))

    def reduce(self, name: str, x: Value, axis: int = -1) -> Value:
        """A sum, a max or a mean, which keeps its axis. StableHLO rounds after each term, so sums widen."""
        axis, wide = axis % x.type.rank, self.widened(x, 0.85) if self.is_stablehlo and name != "max" else x
        if name == "mean":
            return self.irregular(self.cast(blocks.mean(self.program, wide, axis), x.dtype))
        return self.irregular(self.cast(blocks.reduced(self.program, name, wide, axis), x.dtype))

    def matmul(self, a: Value, b: Value, *, transpose_a: bool = False, transpose_b: bool = False) -> Value:
        """`b` is a matrix, or has the batch axes of `a`. A transpose is an op or part of the product."""
        rng, b = self.rng, self.cast(b, a.dtype)
        if transpose_a and rng.chance():
            return self.matmul(self.transposed(a), b, transpose_b=transpose_b)
        if transpose_b and rng.chance(0.6):
            return self.matmul(a, self.transposed(b), transpose_a=transpose_a)
        if not self.is_stablehlo and not self.departs(0.35):
            product = self.program.op("matmul", a, b, transpose_a=transpose_a, transpose_b=transpose_b)
            return self.irregular(product)
        batch = tuple(range(b.type.rank - 2))
        axes = batch, batch, (a.type.rank - 1 - transpose_a,), (b.type.rank - 2 + transpose_b,)
        sides = "lhs", "rhs"
        if self.is_stablehlo:
            names = [f"{side}_{role}_dimensions" for role in ("batching", "contracting") for side in sides]
        else:
            names = [f"{role}_dims_{side}" for role in ("batch", "contract") for side in sides]
        dtype = F32 if self.is_stablehlo and a.dtype is BF16 and self.departs(0.4) else a.dtype
        name = f"{self.program.style.dialect}.dot_general"
        op = infer_op(name, (a, b), dict(zip(names, axes, strict=True)), dtype)
        return self.irregular(self.program.append(op)[0])

    def softmax(self, x: Value) -> Value:
        """Along the last axis."""
        rng, rank = self.rng, x.type.rank
        if not self.is_stablehlo and not self.departs(0.25):
            dimension = rng.dim(rank - 1, rank)
            return self.irregular(
                self.program.op("softmax", x, dimension=dimension, numericStable=rng.chance(0.8))
            )
        powers = self.unary("exp", self.binary("subtract", x, self.reduce("max", x)))
        return self.binary("div", powers, self.reduce("sum", powers))

    def kernel(self, op: Op) -> Value:
        """Append a TTIR op of attention or of a cache, or in StableHLO the custom call that stands for it."""
        call = as_custom_call(op, op.operands) if self.is_stablehlo else op
        if call is None or not self.has_kernels:
            raise DoesNotFit
        return self.program.append(call)[0]
