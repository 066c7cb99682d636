"""Sort, top-k and the router of a mixture of experts."""

from compiler.dialects.shapes import axis_of
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F16, F32, I32, TILE, UI16, UI32
from compiler.passes.idioms import cast, take_along, with_scalar
from compiler.passes.lowering.building import is_integer_wider_than
from compiler.passes.operand_workarounds import enforce
from compiler.passes.rewrite import Replacement, Rewriter, Rules
from compiler.passes.ttnn_building import ROW_MAJOR

DECOMPOSE, WORKAROUNDS = Rules(), Rules()

_HALF_WORD = 16
_FUSED_EXPERTS = 128
# A sort pads its axis to a power of two, and the padding's indices must fit too.
_LONGEST_IN_UI16 = {"ttnn.sort": 2**15, "ttnn.topk": 2**16}


@DECOMPOSE.rule("ttir.sort", "ttir.topk")
def integer_sort_by_halves(op: Op, b: Rewriter) -> list[Value] | None:
    """A radix sort: an f32 holds each half of a key, and the second, stable sort keeps the first's order."""
    x = op.operands[0]
    if not is_integer_wider_than(x, _HALF_WORD):
        return None
    axis = axis_of(op.attrs["dim"], x.type.rank)
    descending = op.attrs["largest" if op.name == "ttir.topk" else "descending"]

    def order_of(half: Value) -> Value:
        attrs = {"dim": axis, "descending": descending, "stable": True}
        return b.results("ttir.sort", cast(b, half, F32), result_dtypes=(F32, I32), **attrs)[1]

    by_low = order_of(with_scalar(b, "ttir.bitwise_and", x, 2**_HALF_WORD - 1))
    shift = "ttir.logical_right_shift" if x.dtype.kind == "unsigned" else "ttir.right_shift"
    by_high = order_of(b.op("ttir.gather", with_scalar(b, shift, x, _HALF_WORD), by_low, dim=axis))
    order = take_along(
        b, b.op("ttir.gather", by_low, by_high, dim=axis), axis, range(op.results[0].shape[axis])
    )
    return [b.op("ttir.gather", x, order, dim=axis), cast(b, order, op.results[1].dtype)]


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
    indices = UI16 if keeps and x.shape[op.attrs["dim"]] <= _LONGEST_IN_UI16[op.name] else UI32
    return enforce(op, rewriter, [keys], keys, (indices, None))


@WORKAROUNDS.rule("ttnn.topk_router_gpt")
def router_operands(op: Op, rewriter: Rewriter) -> Replacement:
    return enforce(op, rewriter, [(BF16, None)] * 3, (UI16, ROW_MAJOR), (BF16, ROW_MAJOR))
