"""Converts an op's operands to the dtypes and layouts that the device demands, and its results back.

The rules here apply to ops of every family. They and the families' own workarounds are written apart from the
device's operand rules, so that a mistake in one shows against the other.
"""

from collections.abc import Sequence

from compiler.dialects import ttnn
from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, I32, DType, Layout, TensorType
from compiler.passes import ttnn_building
from compiler.passes.rewrite import Replacement, Rewriter, Rules
from compiler.passes.ttnn_building import NARROW_UNSIGNED, convert, rebuild_all

RULES = Rules()

# What an op demands of one tensor. None leaves that part as it is.
Demand = tuple[DType | None, Layout | None]

AS_IT_IS: Demand = None, None
_COMPUTING = tuple(
    op.name for op in ttnn.OPS if op.results == 1 and op.writes is None and "layout" not in op.traits
)

_FLOAT_ONLY = (
    *(op.name for op in ttnn.OPS if not op.traits.isdisjoint(("real", "contraction"))),
    *("ttnn.isfinite", "ttnn.divide", "ttnn.pow_tensor", "ttnn.mean"),
)


def restore_result(op: Op, rewriter: Rewriter, value: Value, declared: TensorType) -> Value:
    """`value` in the type that `op` declares for it."""
    # Only arithmetic can leave the range of a narrow type.
    if op.definition.traits.isdisjoint(("movement", "empty")):
        value = ttnn_building.cast(rewriter, value, declared.dtype)
    return convert(rewriter, value, declared.dtype, declared.layout)


def _demanded(type_: TensorType, demand: Demand) -> TensorType:
    return TensorType(type_.shape, demand[0] or type_.dtype, demand[1] or type_.layout)


def _are_met(values: Sequence[Value], demands: Sequence[Demand]) -> bool:
    for value, (dtype, layout) in zip(values, demands, strict=False):
        if (dtype and dtype is not value.type.dtype) or (layout and layout != value.type.layout):
            return False
    return True


def enforce(op: Op, rewriter: Rewriter, operands: Sequence[Demand], *results: Demand) -> list[Value] | None:
    """`op` with its demands met, or None if they are already. There is one for each result."""
    if _are_met(op.operands, operands) and _are_met(op.results, results):
        return None
    demands = [*operands, *[AS_IT_IS] * (len(op.operands) - len(operands))]
    converted = [
        convert(rewriter, value, *demand) for value, demand in zip(op.operands, demands, strict=False)
    ]
    declared = [value.type for value in op.results]
    values = rebuild_all(
        rewriter, op, converted, [_demanded(*pair) for pair in zip(declared, results, strict=True)]
    )
    restore = rewriter.context.hook(restore_result)
    return [restore(op, rewriter, *pair) for pair in zip(values, declared, strict=True)]


def compute_in(
    op: Op, rewriter: Rewriter, dtype: DType | None, layout: Layout | None = None
) -> list[Value] | None:
    """The same demand on the first result and on all operands but the selectors."""
    data = op.definition.data_positions(len(op.operands), op.attrs)
    demands = [(dtype, layout) if index in data else AS_IT_IS for index in range(len(op.operands))]
    return enforce(op, rewriter, demands, (dtype, layout), *[AS_IT_IS] * (len(op.results) - 1))


@RULES.rule(*_FLOAT_ONLY)
def float_only_op_in_f32(op: Op, rewriter: Rewriter) -> Replacement:
    return None if op.results[0].dtype.is_float else compute_in(op, rewriter, F32)


@RULES.rule(*(name for name in _COMPUTING if name not in ("ttnn.constant", "ttnn.bitcast_convert")))
def widen_narrow_unsigned(op: Op, rewriter: Rewriter) -> Replacement:
    """Few kernels take ui8 and ui16, and those only in some shapes."""
    return compute_in(op, rewriter, I32) if op.results[0].type.dtype in NARROW_UNSIGNED else None
