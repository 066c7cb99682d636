"""Lowers the rank of a function by one."""

import numpy as np

from compiler.ir.attributes import Attrs, Dense
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Function, Op
from compiler.ir.types import Array, Shape

_ONE_ENTRY_AN_AXIS = ("begins", "ends", "step", "broadcast_dimensions", "repeat_dimensions")
_ONE_DIM = ("dim", "dim0", "dim1", "dimension", "arange_dimension")
_SEVERAL_DIMS = ("dim_arg", "dimensions", "permutation")


def without_axis(
    function: Function, inputs: list[Array], rank: int, axis: int
) -> tuple[Function, list[Array]] | None:
    """Drop `axis` from arguments and constants of that rank, and refit the ops. None if they do not fit."""
    function = function.clone()
    volume = _ranks(function)
    full_rank = {
        value for op in function.ops for value in (*op.operands, *op.results) if value.type.rank == rank
    }
    try:
        inputs = [_first_along(array, axis) if array.ndim == rank else array for array in inputs]
        for arg, array in zip(function.args, inputs, strict=True):
            arg.type = arg.type.with_shape(array.shape)
        for op in function.ops:
            if (op.operands or op.results)[0] in full_rank:
                op.attrs = _refitted(op, rank, axis)
            if op.result in full_rank and "shape" in op.attrs:
                op.attrs = op.attrs | {"shape": _without(op.attrs["shape"], axis)}
            if op.definition.shape is not None:
                shape = op.definition.shape([value.shape for value in op.operands], op.attrs)
                op.result.type = op.result.type.with_shape(shape)
            elif op.result in full_rank:
                op.result.type = op.result.type.with_shape(_without(op.result.shape, axis))
            if op.name in ("ttir.matmul", "ttir.linear") and not op.result.shape:
                raise InvalidError("tt-mlir takes no product of rank 0")
            if op.dest is not None:
                op.dest.type = op.result.type
    except InvalidError:
        return None
    return (function, inputs) if _ranks(function) < volume else None


def _ranks(function: Function) -> int:
    return sum(arg.type.rank for arg in function.args) + sum(op.result.type.rank for op in function.ops)


def _without(entries: Shape, axis: int, width: int = 1) -> Shape:
    return entries[: axis * width] + entries[(axis + 1) * width :]


def _first_along(array: Array, axis: int) -> Array:
    if not array.shape[axis]:
        raise InvalidError("the axis is empty")
    return np.asarray(array.take(0, axis))


def _refitted(op: Op, rank: int, axis: int) -> Attrs:
    attrs = dict(op.attrs)
    for name, value in op.attrs.items():
        if isinstance(value, Dense):
            data = value.data if value.is_splat else _first_along(value.data, axis)
            attrs[name] = Dense(_without(value.shape, axis), value.dtype, data)
        elif name in _ONE_ENTRY_AN_AXIS and isinstance(value, tuple):
            attrs[name] = _without(value, axis)
        elif name == "padding" and op.name == "ttir.pad":
            attrs[name] = _without(value, axis, 2)
        elif name in _ONE_DIM:
            attrs[name] = value - (value > axis) if value >= 0 else value + (value + rank < axis)
        elif name in _SEVERAL_DIMS and value is not None:
            dims = (dim % rank for dim in value)
            attrs[name] = tuple(dim - (dim > axis) for dim in dims if dim != axis)
            if not attrs[name]:
                raise InvalidError("the op works on that axis alone")
    return attrs
