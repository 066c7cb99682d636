"""Custom calls, and ops that run a body: calls, composites, branches and maps."""

from compiler.dialects.builder import Builder
from compiler.dialects.reading.stablehlo.kernel_calls import called_ops
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Op, Value
from compiler.ir.loops import counted_trips, has_loop
from compiler.ir.verifier import verify_op
from compiler.passes.from_stablehlo.bodies import CALLS, inline, on_each_element
from compiler.passes.from_stablehlo.building import compared
from compiler.passes.from_stablehlo.composites import KERNELS
from compiler.passes.idioms import cast
from compiler.passes.rewrite import Rewriter, Rules

IMPORT = Rules()
_MOST_UNROLLED_OPS = 20_000


@IMPORT.rule("stablehlo.custom_call")
def import_custom_call(op: Op, b: Rewriter) -> list[Value]:
    return [b.append(called) for called in called_ops(op)][-1]


@IMPORT.rule("stablehlo.composite")
def composite_to_kernel(op: Op, b: Rewriter) -> list[Value] | None:
    """One that does not fit its kernel is left to its decomposition."""
    space, _, name = op.attrs["name"].partition(".")
    if space != "tenstorrent" or name not in KERNELS or not (op.operands and op.operands[0].dtype.is_float):
        return None
    trial = Builder()
    try:
        results = KERNELS[name](trial, name, op.operands, op.attrs["composite_attributes"])
        for step in trial.ops:
            verify_op(step)
    except (InvalidError, UnsupportedError):
        return None
    if [value.shape for value in results] != [result.shape for result in op.results]:
        return None
    for step in trial.ops:
        b.append(step)
    return [cast(b, value, result.dtype) for value, result in zip(results, op.results, strict=True)]


@IMPORT.rule(*CALLS)
def inline_call(op: Op, b: Rewriter) -> list[Value]:
    return inline(b, op.regions[0], op.operands)


@IMPORT.rule("stablehlo.map")
def map_to_elementwise(op: Op, b: Rewriter) -> list[Value]:
    return on_each_element(b, op.regions[0], op.operands, op.result.shape)


@IMPORT.rule("stablehlo.while")
def unroll_counted_loop(op: Op, b: Rewriter) -> list[Value] | None:
    """Any other loop is outlined."""
    trips, body, state = counted_trips(op), op.regions[1], op.operands
    if trips is None or not b.options.optimizes or trips * len(body.ops) > _MOST_UNROLLED_OPS:
        return None
    for _ in range(trips):
        state = [*inline(b, body, state), *state[len(op.results) :]]
    return state[: len(op.results)]


@IMPORT.rule("stablehlo.if", "stablehlo.case")
def branches_to_where(op: Op, b: Rewriter) -> list[Value] | None:
    """Every branch runs, so none may hold a loop, which might not end. A stray index takes the last."""
    if any(map(has_loop, op.regions)):
        return None
    selector, *captured = op.operands
    *branches, chosen = (inline(b, branch, captured) for branch in op.regions)
    for index, values in enumerate(branches):
        is_taken = selector if op.name == "stablehlo.if" else compared(b, "eq", selector, index)
        chosen = [b.op("ttir.where", is_taken, *pair) for pair in zip(values, chosen, strict=True)]
    return chosen
