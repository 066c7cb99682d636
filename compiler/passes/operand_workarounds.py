"""The dtypes and layouts that device ops demand. Operands are converted to them, and results converted back.

This table is written apart from the device's operand rules, so that a mistake in one shows against the other.
"""

from collections.abc import Sequence

from compiler.dialects import ttnn
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, I32, UI32, DType, Layout, TensorType
from compiler.passes.rewrite import Replacement, Rewriter, Rules
from compiler.passes.ttnn_building import HOST, NARROW_UNSIGNED, ROW_MAJOR, cast, convert, rebuild_all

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
        value = cast(rewriter, value, declared.dtype)
    return convert(rewriter, value, declared.dtype, declared.layout)


def _demanded(type_: TensorType, demand: Demand) -> TensorType:
    return TensorType(type_.shape, demand[0] or type_.dtype, demand[1] or type_.layout)


def enforce(op: Op, rewriter: Rewriter, operands: Sequence[Demand], *results: Demand) -> list[Value] | None:
    """`op` with its demands met, or None if they are already. There is one for each result."""
    demands = [*operands, *[AS_IT_IS] * (len(op.operands) - len(operands))]
    pairs = list(zip(op.operands, demands, strict=False))
    declared = [value.type for value in op.results]
    types = [_demanded(*pair) for pair in zip(declared, results, strict=True)]
    if types == declared and all(_demanded(value.type, demand) == value.type for value, demand in pairs):
        return None
    values = rebuild_all(rewriter, op, [convert(rewriter, value, *demand) for value, demand in pairs], types)
    restore = rewriter.context.hook(restore_result)
    return [restore(op, rewriter, *pair) for pair in zip(values, declared, strict=True)]


def compute_in(
    op: Op, rewriter: Rewriter, dtype: DType | None, layout: Layout | None = None
) -> list[Value] | None:
    """The same demand on the first result and on all operands but the selectors."""
    data = op.definition.data_positions(len(op.operands), op.attrs)
    demands = [(dtype, layout) if index in data else AS_IT_IS for index in range(len(op.operands))]
    return enforce(op, rewriter, demands, (dtype, layout), *[AS_IT_IS] * (len(op.results) - 1))


@RULES.rule("ttnn.constant")
def constant_on_host(op: Op, rewriter: Rewriter) -> Replacement:
    return compute_in(op, rewriter, None, HOST)


@RULES.rule("ttnn.embedding")
def embedding_operands(op: Op, rewriter: Rewriter) -> Replacement:
    return enforce(op, rewriter, [(UI32, ROW_MAJOR), (BF16, ROW_MAJOR)], (BF16, None))


@RULES.rule("ttnn.upsample", "ttnn.max_pool2d", "ttnn.avg_pool2d")
def window_op_in_row_major_bf16(op: Op, rewriter: Rewriter) -> Replacement:
    return compute_in(op, rewriter, BF16, ROW_MAJOR)


@RULES.rule("ttnn.argmax")
def argmax_operands(op: Op, rewriter: Rewriter) -> Replacement:
    dtype = op.operands[0].dtype
    takes_tiles = dtype.is_float and op.attrs["dim"] is not None
    demand = AS_IT_IS if takes_tiles else (I32 if dtype in NARROW_UNSIGNED else dtype, ROW_MAJOR)
    return enforce(op, rewriter, [demand], (UI32, ROW_MAJOR))


@RULES.rule(*_FLOAT_ONLY)
def float_only_op_in_f32(op: Op, rewriter: Rewriter) -> Replacement:
    return None if op.results[0].dtype.is_float else compute_in(op, rewriter, F32)


@RULES.rule(*(name for name in _COMPUTING if name not in ("ttnn.constant", "ttnn.bitcast_convert")))
def widen_narrow_unsigned(op: Op, rewriter: Rewriter) -> Replacement:
    """Few kernels take ui8 and ui16, and those only in some shapes."""
    return compute_in(op, rewriter, I32) if op.result.type.dtype in NARROW_UNSIGNED else None


@RULES.rule("ttnn.neg")
def negate_unsigned_as_signed(op: Op, rewriter: Rewriter) -> Replacement:
    return compute_in(op, rewriter, I32) if op.result.dtype is UI32 else None


@RULES.rule("ttnn.pad")
def leading_pad_in_row_major(op: Op, rewriter: Rewriter) -> Replacement:
    return compute_in(op, rewriter, None, ROW_MAJOR) if any(op.attrs["padding"][::2]) else None


@RULES.rule("ttnn.conv2d")
def conv_operands(op: Op, rewriter: Rewriter) -> Replacement:
    return enforce(op, rewriter, [(None, ROW_MAJOR), (None, HOST), (None, HOST)], AS_IT_IS)
