"""Ops that run a body: calls, composites, branches and maps."""

from compiler.ir.graph import Op, Value
from compiler.passes.from_stablehlo.bodies import CALLS, inline, on_each_element
from compiler.passes.from_stablehlo.building import compared
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()


@RULES.rule(*CALLS)
def inline_call(op: Op, b: Rewriter) -> list[Value]:
    return inline(b, op.regions[0], op.operands)


@RULES.rule("stablehlo.map")
def map_to_elementwise(op: Op, b: Rewriter) -> list[Value]:
    return on_each_element(b, op.regions[0], op.operands, op.result.shape)


@RULES.rule("stablehlo.if", "stablehlo.case")
def branches_to_where(op: Op, b: Rewriter) -> list[Value]:
    """Every branch runs. An index that names none takes the last."""
    selector, *captured = op.operands
    *branches, chosen = (inline(b, branch, captured) for branch in op.regions)
    for index, values in enumerate(branches):
        is_taken = selector if op.name == "stablehlo.if" else compared(b, "eq", selector, index)
        chosen = [b.op("ttir.where", is_taken, *pair) for pair in zip(values, chosen, strict=True)]
    return chosen
