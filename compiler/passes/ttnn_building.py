"""The standard layouts, and how the TTNN passes build ops that have them."""

from collections.abc import Sequence
from typing import Any

from compiler.dialects import OPS
from compiler.dialects.builder import Builder, default_attrs, infer_op, make_op
from compiler.dialects.shapes import broadcast_shapes
from compiler.ir.graph import Op, Value
from compiler.ir.types import I32, UI8, UI16, UI32, DType, Layout, Memory, Shape, TensorType
from compiler.passes.idioms import IMPLICIT_AXES, padded

TILED = Layout(True, Memory.DRAM)
ROW_MAJOR = Layout(False, Memory.DRAM)
HOST = Layout(False, Memory.HOST)

CONVERSION = "ttnn.to_tensor_spec"
_CONVERSION = OPS[CONVERSION]
_CONVERSION_ATTRS = default_attrs(_CONVERSION)
NARROW_UNSIGNED = (UI8, UI16)


def layout_of(value: Value) -> Layout:
    layout = value.type.layout
    if layout is None:
        raise ValueError(f"{value.type} has no layout: assign-layouts must run first")
    return layout


def emit(builder: Builder, name: str, /, *operands: Value, **attrs: Any) -> Value:
    """`ttnn.name`, with a tiled result in DRAM."""
    return builder.insert(infer_op(f"ttnn.{name}", operands, attrs, layout=TILED))


def binary(builder: Builder, name: str, lhs: Value, rhs: Value) -> Value:
    """A binary op. What must broadcast along axes that the kernels do not reach is repeated first."""
    shape = broadcast_shapes(lhs.shape, rhs.shape)
    outer = shape[:-IMPLICIT_AXES]

    def stretched(value: Value) -> Value:
        if not outer:
            return value
        value = reshape(builder, value, padded(value.shape, len(shape)))
        counts = tuple(
            1 if extent == full else full for full, extent in zip(outer, value.shape, strict=False)
        )
        return (
            emit(builder, "repeat", value, repeat_dims=counts + (1,) * IMPLICIT_AXES)
            if max(counts) > 1
            else value
        )

    return emit(builder, name, stretched(lhs), stretched(rhs))


def rebuild_all(
    builder: Builder, op: Op, operands: Sequence[Value], results: Sequence[TensorType], /, **attrs: Any
) -> list[Value]:
    """An op like `op`, with other operands, other result types, and `attrs` changed."""
    attrs = op.attrs | attrs if attrs else op.attrs
    return builder.append(Op(op.definition, list(operands), attrs, results, None, op.location, op.regions))


def rebuild(
    builder: Builder, op: Op, operands: Sequence[Value], result: TensorType, /, **attrs: Any
) -> Value:
    return rebuild_all(builder, op, operands, (result,), **attrs)[0]


def lower_all(
    op: Op, builder: Builder, name: str, operands: list[Value], results: list[TensorType], /, **attrs: Any
) -> list[Value]:
    """The TTNN op `name` in the place of `op`."""
    definition = OPS[name]
    if constraints := op.attrs.get("operand_constraints"):
        attrs["operand_constraints"] = constraints
    lowered = Op(definition, operands, default_attrs(definition) | attrs, results, location=op.location)
    return builder.append(lowered)


def lower_as(
    op: Op, builder: Builder, name: str, operands: list[Value], result: TensorType, /, **attrs: Any
) -> Value:
    return lower_all(op, builder, name, operands, [result], **attrs)[0]


def conversion(value: Value, result: TensorType) -> Op:
    return Op(_CONVERSION, [value], _CONVERSION_ATTRS, (result,))


def convert(
    builder: Builder, value: Value, dtype: DType | None = None, layout: Layout | None = None
) -> Value:
    """`value` in another dtype or layout, by the device's own cast."""
    now = value.type
    result = TensorType(now.shape, dtype or now.dtype, layout or now.layout)
    return value if result == now else builder.insert(conversion(value, result))


def cast(builder: Builder, value: Value, dtype: DType) -> Value:
    """`value` in `dtype`, as TTIR means it: floats truncate and integers wrap.

    The device's casts to the narrow unsigned types round and saturate instead.
    """
    if dtype in NARROW_UNSIGNED and value.dtype not in (UI8, dtype):
        wide = convert(builder, value, UI32 if value.dtype is UI32 else I32, TILED)
        value = binary(builder, "bitwise_and", wide, scalar(builder, wide, dtype.limits[1]))
    return convert(builder, value, dtype)


def fill(builder: Builder, result: TensorType, number: int) -> Value:
    """A tensor full of one number. The attribute is an i32, so a ui32 is given by its bit pattern."""
    signed = number - 2**32 if number > I32.limits[1] else number
    return builder.insert(make_op("ttnn.full", (), (result,), shape=result.shape, fill_value=signed))


def scalar(builder: Builder, like: Value, number: int) -> Value:
    """One integer that broadcasts to `like`."""
    return fill(builder, TensorType((1,) * like.type.rank, like.dtype, TILED), number)


def reshape(builder: Builder, value: Value, shape: Shape) -> Value:
    return value if value.shape == shape else emit(builder, "reshape", value, shape=shape)


def permute(builder: Builder, value: Value, order: Sequence[int]) -> Value:
    return emit(builder, "permute", value, permutation=tuple(order))


def slice_axis(builder: Builder, value: Value, axis: int, begin: int, end: int) -> Value:
    begins, ends = [0] * len(value.shape), list(value.shape)
    begins[axis], ends[axis] = begin, end
    step = (1,) * len(ends)
    return emit(builder, "slice_static", value, begins=tuple(begins), ends=tuple(ends), step=step)


def pad_axis(builder: Builder, value: Value, axis: int, extent: int, number: float = 0.0) -> Value:
    """`value` with `number` after its end, so that `axis` has this extent."""
    padding = [0] * (2 * value.type.rank)
    padding[2 * axis + 1] = extent - value.shape[axis]
    return emit(builder, "pad", value, padding=tuple(padding), value=number) if any(padding) else value
