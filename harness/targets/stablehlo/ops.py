"""Makes StableHLO ops and works out their types. An op that would change nothing is left out."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from compiler.dialects.shapes import free_axes, with_extent
from compiler.ir.types import I1, I32, Array, DType, Shape
from harness.targets.stablehlo.graph import Block, Tensor, argument, trace

Number = float | int | bool
# The low and the high padding of each axis.
Padding = Sequence[tuple[int, int]]


def lowest(dtype: DType) -> Number:
    return -math.inf if dtype.is_float else dtype.limits[0]


def highest(dtype: DType) -> Number:
    return math.inf if dtype.is_float else dtype.limits[1]


def integers(**lists: Iterable[int]) -> str:
    """Attributes of type `array<i64>`."""
    texts = {name: ", ".join(map(str, values)) for name, values in lists.items()}
    return ", ".join(f"{name} = array<i64{text and ': '}{text}>" for name, text in texts.items())


def record(name: str, **fields: int | Iterable[int]) -> str:
    texts = (f"{key} = {value if isinstance(value, int) else list(value)}" for key, value in fields.items())
    return f"#stablehlo.{name}<{', '.join(texts)}>"


def padding_attribute(padding: Padding) -> str:
    return f"padding = dense<{[list(pair) for pair in padding]}> : tensor<{len(padding)}x2xi64>"


def make(name: str, operands: Sequence[Tensor], shape: Shape, attributes: str = "") -> Tensor:
    """An op whose result has the dtype of its first operand."""
    return Tensor(f"stablehlo.{name}", operands, shape, operands[0].dtype, attributes)


def constant(values: Array | Number, dtype: DType, shape: Shape | None = None) -> Tensor:
    """With a `shape`, one value fills it."""
    with np.errstate(all="ignore"):
        data = np.asarray(values).astype(dtype.storage)
    texts = np.array([_literal(value, dtype) for value in data.flat], dtype=object).reshape(data.shape)
    text = str(texts.tolist()).replace("'", "") if data.size else ""
    return Tensor("stablehlo.constant", (), data.shape if shape is None else shape, dtype, f"dense<{text}>")


def _literal(value: np.generic, dtype: DType) -> str:
    if not dtype.is_float:
        return str(value).lower()
    number = float(value.item())
    if not math.isfinite(number):
        return f"0x{int.from_bytes(value.tobytes(), 'little'):X}"
    text = repr(number)
    return text if "." in text else text.replace("e", ".0e")


def iota(shape: Shape, axis: int, dtype: DType = I32) -> Tensor:
    return Tensor("stablehlo.iota", (), shape, dtype, f"dim = {axis}")


def apply(name: str, *operands: Tensor) -> Tensor:
    """An elementwise op on operands of one type."""
    return make(name, operands, operands[0].shape)


def compare(direction: str, lhs: Tensor, rhs: Tensor) -> Tensor:
    attribute = f"comparison_direction = #stablehlo<comparison_direction {direction}>"
    return Tensor("stablehlo.compare", (lhs, rhs), lhs.shape, I1, attribute)


def select(condition: Tensor, lhs: Tensor, rhs: Tensor) -> Tensor:
    return Tensor("stablehlo.select", (condition, lhs, rhs), lhs.shape, lhs.dtype)


def clamp(low: Tensor, x: Tensor, high: Tensor) -> Tensor:
    return make("clamp", (low, x, high), x.shape)


def convert(x: Tensor, dtype: DType) -> Tensor:
    return x if x.dtype is dtype else Tensor("stablehlo.convert", (x,), x.shape, dtype)


def broadcast(x: Tensor, shape: Shape, axes: Iterable[int] | None = None) -> Tensor:
    """`axes` says where each axis of `x` goes; by default they go last, as in numpy."""
    axes = tuple(range(len(shape) - x.rank, len(shape)) if axes is None else axes)
    if x.shape == shape and axes == tuple(range(x.rank)):
        return x
    return make("broadcast_in_dim", (x,), shape, integers(broadcast_dimensions=axes))


def reshape(x: Tensor, shape: Shape) -> Tensor:
    return x if x.shape == shape else make("reshape", (x,), shape)


def transpose(x: Tensor, order: Sequence[int]) -> Tensor:
    if list(order) == list(range(x.rank)):
        return x
    return make("transpose", (x,), tuple(x.shape[axis] for axis in order), integers(permutation=order))


def reverse(x: Tensor, axes: Sequence[int]) -> Tensor:
    return make("reverse", (x,), x.shape, integers(dimensions=axes)) if axes else x


def slice_(x: Tensor, ranges: Sequence[range]) -> Tensor:
    """The ranges count upwards."""
    attributes = integers(
        start_indices=(part.start for part in ranges),
        limit_indices=(part.stop for part in ranges),
        strides=(part.step for part in ranges),
    )
    return make("slice", (x,), tuple(map(len, ranges)), attributes)


def slab(x: Tensor, axis: int, start: int, stop: int) -> Tensor:
    return slice_(x, [range(start, stop) if other == axis else range(n) for other, n in enumerate(x.shape)])


def concatenate(parts: Sequence[Tensor], axis: int) -> Tensor:
    shape = with_extent(parts[0].shape, axis, sum(part.shape[axis] for part in parts))
    return make("concatenate", parts, shape, f"dimension = {axis} : i64")


def along(x: Tensor, axis: int, low: int, high: int) -> Padding:
    """Padding of one axis."""
    return [(low, high) if other == axis else (0, 0) for other in range(x.rank)]


def pad(x: Tensor, value: Number, padding: Padding, interior: Sequence[int] | None = None) -> Tensor:
    interior = interior or [0] * x.rank
    shape = tuple(
        low + extent + max(extent - 1, 0) * gap + high
        for extent, (low, high), gap in zip(x.shape, padding, interior, strict=True)
    )
    attributes = integers(
        edge_padding_low=(low for low, _ in padding),
        edge_padding_high=(high for _, high in padding),
        interior_padding=interior,
    )
    return make("pad", (x, constant(value, x.dtype)), shape, attributes)


def gather(x: Tensor, indices: Tensor, shape: Shape, sizes: Shape, **numbers: int | Iterable[int]) -> Tensor:
    attributes = f"dimension_numbers = {record('gather', **numbers)}, {integers(slice_sizes=sizes)}"
    return make("gather", (x, indices), shape, attributes)


def scatter(
    x: Tensor, indices: Tensor, updates: Tensor, body: Block, **numbers: int | Iterable[int]
) -> Tensor:
    attributes = f"scatter_dimension_numbers = {record('scatter', **numbers)}"
    return Tensor("stablehlo.scatter", (x, indices, updates), x.shape, x.dtype, attributes, body)


def bitcast(x: Tensor, dtype: DType) -> Tensor:
    return Tensor("stablehlo.bitcast_convert", (x,), x.shape, dtype)


def combiner(name: str, dtype: DType) -> Block:
    return trace(lambda a, b: apply(name, a, b), [argument((), dtype)] * 2)


def reduce(by: str | Block, x: Tensor, axes: Sequence[int], initial: Number) -> Tensor:
    """`by` is the name of an op, or a whole body."""
    shape = tuple(x.shape[axis] for axis in free_axes(x.rank, axes, ()))
    operands, body = (x, constant(initial, x.dtype)), combiner(by, x.dtype) if isinstance(by, str) else by
    return Tensor("stablehlo.reduce", operands, shape, x.dtype, integers(dimensions=axes), body)


def reduce_window(
    name: str, x: Tensor, initial: Number, shape: Shape, padding: Padding, **window: Sequence[int]
) -> Tensor:
    operands = x, constant(initial, x.dtype)
    attributes = f"{integers(**window)}, {padding_attribute(padding)}"
    return Tensor("stablehlo.reduce_window", operands, shape, x.dtype, attributes, combiner(name, x.dtype))
