"""Tidies up the reshapes that flattening leaves, and permutes that move no data."""

from compiler.ir.graph import Op, Value
from compiler.passes.matching import made_by
from compiler.passes.rewrite import Pass, Rewriter, Rules
from compiler.passes.ttnn_building import reshape

RULES = Rules()


@RULES.rule("ttnn.reshape")
def merge_ttnn_reshapes(op: Op, rewriter: Rewriter) -> Value | None:
    first = made_by(op.operands[0], "ttnn.reshape")
    return None if first is None else reshape(rewriter, first.operands[0], op.result.shape)


@RULES.rule("ttnn.permute")
def unit_axis_permute_to_reshape(op: Op, rewriter: Rewriter) -> Value | None:
    source = op.operands[0]
    moved = [axis for axis in op.attrs["permutation"] if source.shape[axis] != 1]
    return reshape(rewriter, source, op.result.shape) if moved == sorted(moved) else None


PASS = Pass("canonicalize-ttnn", RULES.run, RULES.names)
