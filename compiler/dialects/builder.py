"""Makes ops by name, with default attributes filled in and the result type worked out."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from compiler.dialects import OPS
from compiler.ir.attributes import REQUIRED, Attrs
from compiler.ir.definition import OpDef
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import DType, Layout, Shape, TensorType


@cache
def default_attrs(definition: OpDef) -> Attrs:
    return {name: attr.default for name, attr in definition.attrs.items() if attr.default is not REQUIRED}


def make_op(
    name: str,
    operands: Sequence[Value],
    result_types: Sequence[TensorType],
    /,
    regions: tuple[Function, ...] = (),
    **attrs: Any,
) -> Op:
    """An op whose result types the caller knows."""
    definition = OPS[name]
    return Op(definition, list(operands), default_attrs(definition) | attrs, result_types, regions=regions)


def infer_op(
    name: str,
    operands: Sequence[Value],
    attrs: Attrs,
    dtype: DType | Sequence[DType] | None = None,
    shape: Shape | None = None,
    layout: Layout | None = None,
    regions: tuple[Function, ...] = (),
) -> Op:
    """An op with the result types that its record gives. Raises InvalidError if its parts do not fit.

    `dtype` is that of every result, or one for each. `shape` serves an op that has no rule for it.
    """
    definition = OPS[name]
    attrs = default_attrs(definition) | attrs
    if dtype is None:
        dtype = definition.result_dtypes(operands, attrs)
    dtypes = [dtype] * (definition.results or 1) if isinstance(dtype, DType) else dtype
    if definition.writes is not None:
        types = [operands[definition.writes].type]
    elif definition.shapes is not None:
        each = definition.shapes([value.type.shape for value in operands], attrs)
        dtypes = list(dtypes) * len(each) if len(dtypes) == 1 else dtypes
        types = [TensorType(*pair, layout) for pair in zip(each, dtypes, strict=True)]
    else:
        if definition.shape is not None:
            shape = definition.shape([value.type.shape for value in operands], attrs)
        assert shape is not None, f"{name} needs a result shape"
        types = [TensorType(shape, element, layout) for element in dtypes]
    return Op(definition, list(operands), attrs, types, regions=regions)


class Builder:
    """Collects ops in order. The `result_` keywords say what cannot be inferred; the rest are attributes."""

    def __init__(self) -> None:
        self.args: list[Value] = []
        self.ops: list[Op] = []

    def argument(self, shape: Shape, dtype: DType, role: str | None = None) -> Value:
        self.args.append(Value(TensorType(shape, dtype), None, role))
        return self.args[-1]

    def append(self, op: Op) -> list[Value]:
        self.ops.append(op)
        return op.results

    def insert(self, op: Op) -> Value:
        """Appends `op`, and gives its first result."""
        return self.append(op)[0]

    def op(
        self,
        name: str,
        /,
        *operands: Value,
        result_dtype: DType | None = None,
        result_shape: Shape | None = None,
        result_layout: Layout | None = None,
        regions: tuple[Function, ...] = (),
        **attrs: Any,
    ) -> Value:
        """The result of a new op that has one."""
        op = infer_op(name, operands, attrs, result_dtype, result_shape, result_layout, regions)
        self.append(op)
        return op.result

    def results(
        self,
        name: str,
        /,
        *operands: Value,
        result_dtypes: Sequence[DType] | None = None,
        result_shape: Shape | None = None,
        result_layout: Layout | None = None,
        regions: tuple[Function, ...] = (),
        **attrs: Any,
    ) -> list[Value]:
        """The results of a new op that may have several."""
        return self.append(
            infer_op(name, operands, attrs, result_dtypes, result_shape, result_layout, regions)
        )

    def function(self, *returns: Value, name: str = "main") -> Function:
        return Function(name, self.args, self.ops, list(returns), [value.type for value in returns])
