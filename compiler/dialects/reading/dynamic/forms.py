"""Gives the dynamic ops of StableHLO their static form, once their shape operands are known."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from compiler.dialects.reading.block import Block
from compiler.dialects.reading.dynamic.folding import Folder
from compiler.dialects.reading.stablehlo.normal_form import SIZES_AS_OPERANDS, WrittenOp
from compiler.dialects.shapes import require
from compiler.ir.attributes import Dense
from compiler.ir.dynamic import is_dynamic, shape_fits
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Op, Value
from compiler.ir.limits import MAX_TYPE_ELEMENTS
from compiler.ir.locations import Location
from compiler.ir.types import Array, DType, Shape, TensorType

_WINDOW = ("window_dimensions", "window_strides", "base_dilations", "window_dilations", "padding")


class RefiningBlock(Block):
    """Replaces each `?` in the results of an op by the extent that follows from its operands."""

    __slots__ = ("folder",)

    def __init__(self, ops: list[Op], folder: Folder) -> None:
        super().__init__(ops)
        self.folder = folder

    def append(self, op: Op, location: Location) -> Op:
        if any(is_dynamic(value.type) for value in op.results):
            shapes = _result_shapes(op)
            require(len(shapes) == len(op.results), f"gives {len(shapes)} result(s)")
            for value, shape in zip(op.results, shapes, strict=True):
                value.type = refined(value.type, shape)
        super().append(op, location)
        self.folder.learn(op)
        return op


def refined(declared: TensorType, shape: Shape) -> TensorType:
    require(min(shape, default=0) >= 0, f"the shape {list(shape)} has a negative extent")
    require(shape_fits(shape, declared.shape), f"the shape {list(shape)} does not fit {declared}")
    type_ = declared.with_shape(shape)
    if prod(extent or 1 for extent in shape) > MAX_TYPE_ELEMENTS:
        raise InvalidError(f"{type_} is past the limit of {MAX_TYPE_ELEMENTS:,} elements")
    return type_


def _result_shapes(op: Op) -> list[Shape]:
    definition, shapes = op.definition, [value.shape for value in op.operands]
    least, most = definition.operand_range
    require(least <= len(shapes) <= most, f"takes operands ({', '.join(definition.operands)})")
    if not op.name.startswith(("ttir.", "ttnn.")):
        if definition.shape is not None:
            return [definition.shape(shapes, op.attrs)] * len(op.results)
        if definition.shapes is not None:
            return list(definition.shapes(shapes, op.attrs))
        if op.name in ("stablehlo.while", "stablehlo.optimization_barrier"):
            return shapes[: len(op.results)]
        if op.name in ("stablehlo.if", "stablehlo.case", "stablehlo.composite") and op.regions:
            return [value.shape for value in op.regions[0].returns]
        if op.name == "stablehlo.bitcast_convert":
            # A narrower element type adds a last axis, and a wider one takes it away.
            return [(*shapes[0], *op.results[0].shape[-1:])[: op.results[0].type.rank]]
    raise UnsupportedError("a dynamic result of this op is not supported")


def beside(op: WrittenOp, name: str, operands: list[Value], type_: TensorType, **attrs: Any) -> Value:
    """Appends another op at the place of `op`."""
    return WrittenOp(name, operands, attrs, [type_], op.block, op.location).become(name)[0]


def constant(op: WrittenOp, elements: Array, dtype: DType) -> Value:
    value = Dense(elements.shape, dtype, np.array(elements, dtype.carrier))
    return beside(op, "stablehlo.constant", [], TensorType(elements.shape, dtype), value=value)


def known(folder: Folder, value: Value) -> Array:
    if (elements := folder.elements(value)) is None:
        raise UnsupportedError("an operand that does not follow from the arguments' shapes is not supported")
    return elements


def _integers(folder: Folder, value: Value) -> tuple[int, ...]:
    require(value.dtype.is_integer, "a shape operand must hold integers")
    return tuple(known(folder, value).reshape(-1).tolist())


def _give(op: WrittenOp, shape: Shape) -> None:
    require(len(op.types) == 1, "gives one result")
    op.types = [refined(op.types[0], shape)]


def _by_shape_operand(op: WrittenOp, folder: Folder) -> None:
    if any(map(is_dynamic, op.types)) or folder.elements(op.operands[-1]) is not None:
        _give(op, _integers(folder, op.operands[-1]))


def _like_operand(op: WrittenOp, folder: Folder) -> None:
    _give(op, op.operands[0].shape)


def _by_broadcasting(op: WrittenOp, folder: Folder) -> None:
    shapes, axes = [value.shape for value in op.operands], op.attrs.get("broadcast_dimensions")
    rank = max(map(len, shapes))
    for index, shape in enumerate(shapes):
        if isinstance(axes, tuple) and len(axes) == len(shape) < rank:
            shapes[index] = tuple(shape[axes.index(axis)] if axis in axes else 1 for axis in range(rank))
    try:
        _give(op, np.broadcast_shapes(*shapes))
    except ValueError:
        raise InvalidError("the operands' shapes do not broadcast") from None


def _with_leading_axes(op: WrittenOp, folder: Folder) -> None:
    added = op.types[0].rank - op.operands[0].type.rank if op.types else 0
    _give(op, (*op.types[0].shape[:added], *op.operands[0].shape) if op.types else ())


def _slice_at_data(op: WrittenOp, folder: Folder) -> None:
    """JAX writes a `dynamic_slice` of symbolic sizes as the slice from `start` to `start + sizes`."""
    require(len(op.operands) == 4, "takes 4 operand(s)")
    operand, start, limit, strides = op.operands
    total = limit.producer
    if folder.elements(start) is not None or total is None or total.name != "stablehlo.add":
        return
    if start in total.operands and set(_integers(folder, strides)) <= {1}:
        sizes = _integers(folder, total.operands[total.operands[0] is start])
        one, starts = TensorType((1,), start.dtype), []
        for axis in range(start.type.size):
            bounds = {"start_indices": (axis,), "limit_indices": (axis + 1,), "strides": (1,)}
            part = beside(op, "stablehlo.slice", [start], one, **bounds)
            starts.append(beside(op, "stablehlo.reshape", [part], one.with_shape(())))
        op.name, op.operands, op.attrs = "stablehlo.dynamic_slice", [operand, *starts], {"slice_sizes": sizes}


def as_reduce_window(op: WrittenOp, folder: Folder) -> None:
    require(len(op.operands) > len(_WINDOW), f"needs the operands {', '.join(_WINDOW)}")
    op.name, op.attrs = "stablehlo.reduce_window", {}
    for name in reversed(_WINDOW):
        op.attrs[name] = _integers(folder, op.operands.pop())
    edges = op.attrs["padding"]
    op.attrs["padding"] = tuple(zip(edges[::2], edges[1::2], strict=False))


def as_top_k(op: WrittenOp, folder: Folder) -> None:
    require(len(op.operands) == 2 and op.operands[1].shape == (), "takes a tensor and a scalar")
    op.name, op.attrs = "chlo.top_k", {"k": _integers(folder, op.operands.pop())[0]}


def prepare(op: WrittenOp, folder: Folder) -> None:
    """Refines the ops whose normal form depends on the result's type, or on a shape operand."""
    step: Callable[[WrittenOp, Folder], None] | None = _STEPS.get(op.name)
    if step is None and any(map(is_dynamic, op.types)):
        step = _by_broadcasting if op.name.startswith("chlo.broadcast_") else _DYNAMIC_STEPS.get(op.name)
    if step is not None:
        require(op.operands, "needs an operand")
        step(op, folder)
    if op.name in SIZES_AS_OPERANDS:
        count = len(SIZES_AS_OPERANDS[op.name][1])
        op.operands[-count:] = [
            constant(op, known(folder, size), size.dtype) for size in op.operands[-count:]
        ]


_STEPS = {
    **{f"stablehlo.dynamic_{name}": _by_shape_operand for name in ("reshape", "iota", "broadcast_in_dim")},
    "stablehlo.real_dynamic_slice": _slice_at_data,
}
_DYNAMIC_STEPS = {
    "stablehlo.broadcast": _with_leading_axes,
    **dict.fromkeys(
        ("chlo.constant_like", "stablehlo.real", "stablehlo.imag", "sdy.sharding_constraint", "sdy.reshard"),
        _like_operand,
    ),
}
