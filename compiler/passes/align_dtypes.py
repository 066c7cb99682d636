"""Gives each op one dtype for operands and result, and makes every conversion a typecast."""

from compiler.dialects import ttir
from compiler.dialects.builder import make_op
from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, F64, I1, I64, DType
from compiler.passes.idioms import cast
from compiler.passes.matching import contracted_extent
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()

# These take integers too, but work in floats: a result of another dtype must not pass through the operands'.
_IN_FLOATS = frozenset(("ttir.mean", "ttir.avg_pool2d", *ttir.having("real", "contraction")))


def _works_in_floats(op: Op) -> bool:
    if op.name == "ttir.dot_general":
        return contracted_extent(op) != 1
    if op.name == "ttir.upsample2d":
        return bool(op.attrs["mode"] != "nearest")
    return op.name in _IN_FLOATS


def _working_dtype(op: Op, data: list[Value]) -> DType:
    """The operands decide how an op computes; its result is converted afterwards.

    Block floats are a storage format, in which no op computes.
    """
    dtypes = {value.dtype for value in data}
    floats = {dtype for dtype in dtypes if dtype.is_float}
    if not floats and _works_in_floats(op):
        return F32
    if floats:
        floats = {F32 if dtype.is_block_float else dtype for dtype in floats}
        return F64 if F64 in floats else floats.pop() if len(dtypes - {I1}) == 1 else F32
    widest = [dtype for dtype in dtypes if dtype.bits == max(other.bits for other in dtypes)]
    return widest[0] if len(widest) == 1 else I64


def _follows_operands(op: Op) -> list[bool]:
    """For each result, whether it has the operands' dtype. Others, such as indices, have one of their own."""
    return [isinstance(source, str) for source in op.definition.dtypes] or [True] * len(op.results)


def _can_compute_in(op: Op, dtype: DType) -> bool:
    return not dtype.is_block_float if dtype.is_float else "real" not in op.definition.traits


@RULES.rule(*(op.name for op in ttir.OPS if op.operands and op.traits.isdisjoint(("cast", "layout"))))
def cast_to_one_dtype(op: Op, b: Rewriter) -> list[Value] | None:
    definition, dtypes = op.definition, {value.type.dtype for value in op.operands + op.results}
    if len(dtypes) == 1 and _can_compute_in(op, *dtypes):
        return None
    follows = _follows_operands(op)
    positions = definition.data_positions(len(op.operands), op.attrs)
    data = [op.operands[index] for index in positions]
    dtypes = {value.type.dtype for value in data}
    dtypes.update(result.type.dtype for result, does in zip(op.results, follows, strict=True) if does)
    if len(dtypes) == 1 and _can_compute_in(op, *dtypes):
        return None
    dtype = _working_dtype(op, data) if definition.writes is None else op.result.dtype
    if definition.writes is not None and {value.dtype for value in data} == {dtype}:
        return None
    operands = [cast(b, value, dtype) if i in positions else value for i, value in enumerate(op.operands)]
    types = [
        result.type.with_dtype(dtype) if does else result.type
        for result, does in zip(op.results, follows, strict=True)
    ]
    values = b.append(Op(definition, operands, op.attrs, types))
    # A returned value must keep the layout that the function declares.
    return [
        value if value.type == result.type else b.insert(make_op("ttir.typecast", (value,), (result.type,)))
        for value, result in zip(values, op.results, strict=True)
    ]
