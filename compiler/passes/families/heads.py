"""Splitting and joining heads, where the kernels for that do not apply."""

from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, TILE, DType
from compiler.passes.idioms import permute, reshape, take_along
from compiler.passes.rewrite import Rewriter, Rules

DECOMPOSE = Rules()


def kernel_takes(dtype: DType, head_size: int) -> bool:
    return dtype in (F32, BF16) and head_size % TILE == 0


@DECOMPOSE.rule("ttir.concatenate_heads")
def join_heads_by_permute(op: Op, b: Rewriter) -> Value | None:
    (x,) = op.operands
    if kernel_takes(x.dtype, x.shape[3]):
        return None
    return reshape(b, permute(b, x, (0, 2, 1, 3)), op.result.shape)


@DECOMPOSE.rule("ttir.split_query_key_value_and_split_heads")
def split_heads_by_slices(op: Op, b: Rewriter) -> list[Value] | None:
    query, _, value = (result.shape for result in op.results)
    if kernel_takes(op.operands[0].dtype, query[3]) and (query[0], *query[2:]) == (value[0], *value[2:]):
        return None
    parts, start = [], 0
    for position, (batch, heads, length, size) in enumerate((query, value, value)):
        source = op.operands[-1 if position else 0]
        if position == 1 and len(op.operands) == 2:
            start = 0
        features = take_along(b, source, 2, range(start, start := start + heads * size))
        order = (0, 2, 3, 1) if position == 1 and op.attrs["transpose_key"] else (0, 2, 1, 3)
        parts.append(permute(b, reshape(b, features, (batch, length, heads, size)), order))
    return parts
