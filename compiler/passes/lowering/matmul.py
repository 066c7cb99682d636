"""Matrix products. The kernel takes only floats, so a product of integers is spelled out to stay exact."""

from math import prod

from compiler.dialects import shapes
from compiler.dialects.shapes import broadcast_shapes, matmul
from compiler.ir.graph import Op, Value
from compiler.ir.types import TILE, round_up
from compiler.passes import ttnn_building
from compiler.passes.idioms import broadcast, padded, permute, rebuild, reshape, take_along
from compiler.passes.lowering.building import grouped
from compiler.passes.matching import contracted_extent
from compiler.passes.rewrite import Rewriter, Rules
from compiler.passes.ttnn_building import binary, emit

DECOMPOSE, WORKAROUNDS = Rules(), Rules()

# An integer matrix product makes about so many products at a time, unless its result alone is larger.
_MOST_PRODUCTS = 2**22


def _dot_operands(op: Op, b: Rewriter) -> tuple[Value, Value]:
    """The operands of a dot_general as matrices, with one batch axis if it has any."""
    sides = []
    for x, side in zip(op.operands, ("lhs", "rhs"), strict=True):
        batch, contracted = op.attrs[f"batch_dims_{side}"], op.attrs[f"contract_dims_{side}"]
        free = shapes.free_axes(x.type.rank, batch, contracted)
        matrix = (free, contracted) if side == "lhs" else (contracted, free)
        sides.append(grouped(b, x, batch, *matrix) if batch else grouped(b, x, *matrix))
    return sides[0], sides[1]


@DECOMPOSE.rule("ttir.dot_general")
def outer_product_to_multiply(op: Op, b: Rewriter) -> Value | None:
    """The matmul unit keeps fewer bits than a multiply."""
    if contracted_extent(op) != 1:
        return None
    return reshape(b, b.op("ttir.multiply", *_dot_operands(op, b)), op.result.shape)


@DECOMPOSE.rule("ttir.dot_general")
def dot_general_to_matmul(op: Op, b: Rewriter) -> Value | None:
    return reshape(b, b.op("ttir.matmul", *_dot_operands(op, b)), op.result.shape)


def _matrices(b: Rewriter, x: Value, transposed: bool, as_vector: tuple[int, int]) -> Value:
    rank = x.type.rank
    if rank == 1:
        return reshape(b, x, as_vector)
    return permute(b, x, (*range(rank - 2), rank - 1, rank - 2)) if transposed else x


@DECOMPOSE.rule("ttir.matmul", "ttir.linear")
def integer_matmul_to_products(op: Op, b: Rewriter) -> Value | None:
    lhs, rhs, *bias = op.operands
    if not op.result.dtype.is_integer or not (lhs.type.size and rhs.type.size):
        return None
    rows, columns = ((x.type.rank > 1) for x in (lhs, rhs))
    lhs = _matrices(b, lhs, op.attrs["transpose_a"], (1, lhs.type.size))
    rhs = _matrices(b, rhs, op.attrs["transpose_b"], (rhs.type.size, 1))
    batch, (height, depth), width = (
        broadcast_shapes(lhs.shape[:-2], rhs.shape[:-2]),
        lhs.shape[-2:],
        rhs.shape[-1],
    )
    lhs = reshape(b, broadcast(b, lhs, (*batch, height, depth)), (prod(batch), height, depth, 1))
    rhs = reshape(b, broadcast(b, rhs, (*batch, depth, width)), (prod(batch), 1, depth, width))
    step = max(_MOST_PRODUCTS // (prod(batch) * height * round_up(width, TILE)), TILE)
    total = None
    for start in range(0, depth, step):
        terms = (take_along(b, x, 2, range(start, min(start + step, depth))) for x in (lhs, rhs))
        part = b.op("ttir.sum", b.op("ttir.multiply", *terms), dim_arg=(2,), keep_dim=False)
        total = part if total is None else b.op("ttir.add", total, part)
    assert total is not None
    product = reshape(b, total, (*batch, *[height] * rows, *[width] * columns) or (1,))
    return b.op("ttir.add", product, *bias) if bias else product


@DECOMPOSE.rule("ttir.matmul", "ttir.linear")
def match_batch_ranks(op: Op, b: Rewriter) -> Value | None:
    least, most = sorted(x.type.rank for x in op.operands[:2])
    if least <= 2 or least == most:
        return None
    return rebuild(b, op, *(reshape(b, x, padded(x.shape, most)) for x in op.operands[:2]), *op.operands[2:])


def apply_activation(op: Op, rewriter: Rewriter, value: Value) -> Value:
    activation = op.attrs["activation"]
    return value if activation is None else emit(rewriter, activation, value)


@WORKAROUNDS.rule("ttnn.linear")
def split_linear(op: Op, rewriter: Rewriter) -> Value | None:
    """The device adds only one row of the product's width, and only where the weight is not batched."""
    a, b, *bias = op.operands
    if not bias:
        return None
    product, row = matmul([a.shape, b.shape], op.attrs), bias[0].shape
    is_row = row[-1:] == product[-1:] == (prod(row),)
    if is_row and b.type.rank == 2 and a.type.rank >= 2 and product == op.result.shape:
        return None
    flags = {name: op.attrs[name] for name in ("transpose_a", "transpose_b")}
    total = binary(rewriter, "add", emit(rewriter, "matmul", a, b, **flags), bias[0])
    return rewriter.context.hook(apply_activation)(op, rewriter, total)


@WORKAROUNDS.rule("ttnn.matmul", "ttnn.linear")
def vectors_as_matrices(op: Op, rewriter: Rewriter) -> Value | None:
    a, b = op.operands[:2]
    if a.type.rank > 1 and b.type.rank > 1:
        return None
    flags = {}
    if a.type.rank == 1:
        a, flags["transpose_a"] = ttnn_building.reshape(rewriter, a, (1, *a.shape)), False
    if b.type.rank == 1:
        b, flags["transpose_b"] = ttnn_building.reshape(rewriter, b, (*b.shape, 1)), False
    result = op.result.type.with_shape(matmul([a.shape, b.shape], op.attrs | flags))
    return ttnn_building.reshape(
        rewriter, ttnn_building.rebuild(rewriter, op, [a, b], result, **flags), op.result.shape
    )


@WORKAROUNDS.rule("ttnn.matmul", "ttnn.linear")
def repeat_batches(op: Op, rewriter: Rewriter) -> Value | None:
    """The kernel broadcasts a single matrix on the right. One on the left would rule out program configs."""
    a, b, *bias = op.operands
    left, right = a.shape[:-2], b.shape[:-2]
    if left == right or prod(right) == 1 or not (a.type.size and b.type.size):
        return None
    batch = broadcast_shapes(left, right)

    def stretched(x: Value) -> Value:
        x = ttnn_building.reshape(rewriter, x, padded(x.shape, len(batch) + 2))
        counts = tuple(full // extent for full, extent in zip(batch, x.shape, strict=False))
        return x if prod(counts) == 1 else emit(rewriter, "repeat", x, repeat_dims=(*counts, 1, 1))

    return ttnn_building.rebuild(rewriter, op, [stretched(a), stretched(b), *bias], op.result.type)
