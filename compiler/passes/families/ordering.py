"""Sort, top-k and the router."""

from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F16, F32, TILE, UI16, UI32
from compiler.passes.idioms import cast
from compiler.passes.operand_workarounds import enforce
from compiler.passes.rewrite import Replacement, Rewriter, Rules
from compiler.passes.ttnn_building import ROW_MAJOR

DECOMPOSE, WORKAROUNDS = Rules(), Rules()

_FUSED_EXPERTS = 128
# The sort pads its axis to a power of two, whose indices must fit too.
_LONGEST_IN_UI16 = 2**15


@DECOMPOSE.rule("ttir.topk_router_gpt")
def router_to_linear_and_topk(op: Op, b: Rewriter) -> list[Value] | None:
    x, k = op.operands[0], op.attrs["k"]
    tokens, hidden = x.shape
    if op.attrs["num_experts"] == _FUSED_EXPERTS and hidden % TILE == 0 and max(tokens, k) <= TILE:
        return None
    logits = b.op("ttir.linear", *(cast(b, value, F32) for value in op.operands))
    scores, experts = b.results(
        "ttir.topk", logits, k=k, sorted=True, result_dtypes=(F32, op.results[0].dtype)
    )
    return [experts, cast(b, b.op("ttir.softmax", scores, dimension=1, numericStable=True), x.dtype)]


@WORKAROUNDS.rule("ttnn.sort", "ttnn.topk")
def order_floats_with_unsigned_indices(op: Op, rewriter: Rewriter) -> Replacement:
    x = op.operands[0]
    keeps = x.dtype is BF16 or (x.dtype is F16 and op.name == "ttnn.sort")
    keys = None if keeps else F32, None
    indices = UI16 if keeps and x.shape[op.attrs["dim"]] <= _LONGEST_IN_UI16 else UI32
    return enforce(op, rewriter, [keys], keys, (indices, None))


@WORKAROUNDS.rule("ttnn.topk_router_gpt")
def router_operands(op: Op, rewriter: Rewriter) -> Replacement:
    return enforce(op, rewriter, [(BF16, None)] * 3, (UI16, ROW_MAJOR), (BF16, ROW_MAJOR))
