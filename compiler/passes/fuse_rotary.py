"""Makes `rotary_embedding` of x * cos + concat(-second half, first half) * sin. TTIR has no such op."""

from compiler.dialects.shapes import slice_ranges, with_extent
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, TILE, Shape, round_up
from compiler.passes.idioms import padded
from compiler.passes.matching import either_order, input_of, made_by
from compiler.passes.rewrite import Pass, Rewriter, Rules
from compiler.passes.ttnn_building import lower_as, reshape, slice_axis

RULES = Rules()


def _is_half(value: Value | None, x: Value, which: int) -> bool:
    op = None if value is None else made_by(value, "ttnn.slice_static")
    half = x.shape[-1] // 2
    wanted = [*map(range, x.shape[:-1]), range(which * half, (which + 1) * half)]
    return op is not None and op.operands[0] is x and slice_ranges(x.shape, op.attrs) == wanted


def _is_turned(value: Value, x: Value) -> bool:
    concat = made_by(value, "ttnn.concat")
    if concat is None or len(concat.operands) != 2 or value.shape != x.shape:
        return False
    return _is_half(input_of(concat.operands[0], "ttnn.neg"), x, 1) and _is_half(concat.operands[1], x, 0)


def covers(table: Shape, shape: Shape) -> bool:
    """The kernel reads a row of the table for each position, and stretches it over batch and heads only."""
    return table == (1, 1, *shape[2:])


def rows_given(rows: int) -> int:
    """The rows of the kernel's result, which is padded to a whole number of tiles."""
    return round_up(rows, TILE)


def rotation(op: Op, b: Rewriter) -> tuple[Value, Value, Value] | None:
    products = [made_by(value, "ttnn.multiply") for value in op.operands if b.uses(value) == 1]
    if len(products) != 2 or products[0] is None or products[1] is None:
        return None
    for straight, crossed in ((products[0], products[1]), (products[1], products[0])):
        for x, cos in either_order(straight):
            for turned, sin in either_order(crossed):
                if x.type == op.result.type and _is_turned(turned, x):
                    return x, cos, sin
    return None


@RULES.rule("ttnn.add")
def fuse_rotary_embedding(op: Op, b: Rewriter) -> Value | None:
    shape, dtype, _ = op.result.type
    if (
        len(shape) != 4
        or dtype not in (F32, BF16)
        or 0 in shape
        or (shape[3] != TILE and shape[3] % (2 * TILE))
    ):
        return None
    if (found := rotation(op, b)) is None:
        return None
    x, cos, sin = found
    table = padded(cos.shape, 4)
    if padded(sin.shape, 4) != table or not b.context.hook(covers)(table, shape):
        return None
    result = op.result.type.with_shape(with_extent(shape, 2, b.context.hook(rows_given)(shape[2])))
    rotated = lower_as(
        op, b, "ttnn.rotary_embedding", [x, reshape(b, cos, table), reshape(b, sin, table)], result
    )
    return rotated if result.shape == shape else slice_axis(b, rotated, 2, 0, shape[2])


PASS = Pass("fuse-rotary", RULES.run, RULES.names, lambda options: options.optimizes)
