"""Keeps row-major integer inputs row-major through the ops that only move data, and tilizes after them.

Such inputs are mostly indices, which embedding wants row-major in the end.
"""

from compiler.ir.graph import Op, Value
from compiler.ir.types import I32, UI32
from compiler.passes.matching import made_by
from compiler.passes.rewrite import Pass, Rewriter, Rules
from compiler.passes.ttnn_building import CONVERSION, ROW_MAJOR, TILED, convert, layout_of, rebuild

RULES = Rules()


@RULES.rule("ttnn.reshape", "ttnn.permute", "ttnn.slice_static", "ttnn.repeat", "ttnn.all_gather")
def keep_integers_row_major(op: Op, rewriter: Rewriter) -> Value | None:
    tilize = made_by(op.operands[0], CONVERSION)
    if tilize is None or op.result.dtype not in (I32, UI32) or layout_of(op.result) != TILED:
        return None
    source = tilize.operands[0]
    if layout_of(source).tiled or source.dtype is not op.result.dtype:
        return None
    operand = convert(rewriter, source, layout=ROW_MAJOR)
    moved = rebuild(rewriter, op, [operand], op.result.type.with_layout(ROW_MAJOR))
    return convert(rewriter, moved, layout=TILED)


PASS = Pass("propagate-row-major", RULES.run, RULES.names, lambda options: options.optimizes)
