"""Simpler forms of matmuls, reductions, pools and embeddings."""

from compiler.dialects import windows
from compiler.ir.graph import Op, Value
from compiler.passes.idioms import rebuild, reshape
from compiler.passes.matching import input_of, is_boolean, made_by
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()


@RULES.rule("ttir.linear")
def linear_to_matmul(op: Op, b: Rewriter) -> Value | None:
    return b.op("ttir.matmul", *op.operands, **op.attrs) if len(op.operands) == 2 else None


@RULES.rule("ttir.reshape")
def matmul_absorbs_batch_reshapes(op: Op, b: Rewriter) -> Value | None:
    """The batch axes of both operands are merged, and those of the product are split again."""
    matmul, shape = made_by(op.operands[0], "ttir.matmul"), op.result.shape
    if (
        matmul is None
        or b.uses(matmul.result) > 1
        or len(shape) < 3
        or matmul.result.shape[-2:] != shape[-2:]
    ):
        return None
    operands = []
    for merged in matmul.operands:
        x = input_of(merged, "ttir.reshape")
        if (
            x is None
            or x.shape != shape[:-2] + merged.shape[-2:]
            or merged.type.rank != matmul.result.type.rank
        ):
            return None
        operands.append(x)
    return rebuild(b, matmul, *operands)


@RULES.rule("ttir.prod")
def boolean_prod_to_min(op: Op, b: Rewriter) -> Value | None:
    return b.op("ttir.min", *op.operands, **op.attrs) if is_boolean(op.operands[0]) else None


@RULES.rule("ttir.cumsum")
def cumsum_axis_from_start(op: Op, b: Rewriter) -> Value | None:
    dim = op.attrs["dim"]
    return rebuild(b, op, *op.operands, dim=dim + op.result.type.rank) if dim < 0 else None


@RULES.rule("ttir.max_pool2d", "ttir.avg_pool2d")
def drop_identity_pool(op: Op, b: Rewriter) -> Value | None:
    window = windows.window_of(op.attrs, op.attrs["kernel"])
    one_by_one = window.kernel == window.stride == (1, 1) and window.before == window.after == (0, 0)
    return op.operands[0] if one_by_one and op.attrs.get("divisor_override") is None else None


@RULES.rule("ttir.embedding")
def squeeze_embedding_indices(op: Op, b: Rewriter) -> Value | None:
    """A column of indices is looked up as a row, which takes fewer pages."""
    indices, weight = op.operands
    if indices.shape[1:] != (1,):
        return None
    return reshape(b, rebuild(b, op, reshape(b, indices, indices.shape[:1]), weight), op.result.shape)
