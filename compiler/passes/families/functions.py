"""Elementwise functions from the ops that TTNN has. Those of several steps take them in f32."""

from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, I32
from compiler.passes.idioms import cast, fill, with_scalar
from compiler.passes.rewrite import Rewriter, Rules

DECOMPOSE = Rules()


@DECOMPOSE.rule("ttir.square")
def square_to_multiply(op: Op, b: Rewriter) -> Value:
    return cast(b, b.op("ttir.multiply", *op.operands * 2), op.result.dtype)


@DECOMPOSE.rule("ttir.trunc", "ttir.frac")
def truncate_by_floor(op: Op, b: Rewriter) -> Value:
    x = cast(b, op.operands[0], F32)
    whole = b.op("ttir.multiply", b.op("ttir.sign", x), b.op("ttir.floor", b.op("ttir.abs", x)))
    return cast(b, whole if op.name == "ttir.trunc" else b.op("ttir.subtract", x, whole), op.result.dtype)


@DECOMPOSE.rule("ttir.signbit")
def sign_bit_by_bits(op: Op, b: Rewriter) -> Value:
    bits = b.op("ttir.bitcast_convert", cast(b, op.operands[0], F32), result_dtype=I32)
    return cast(b, with_scalar(b, "ttir.lt", bits, 0), op.result.dtype)


@DECOMPOSE.rule("ttir.exp2")
def exp2_to_pow(op: Op, b: Rewriter) -> Value:
    x = cast(b, op.operands[0], F32)
    return cast(b, b.op("ttir.pow", fill(b, 2, x.shape, F32), x), op.result.dtype)


@DECOMPOSE.rule("ttir.softsign")
def softsign_to_quotient(op: Op, b: Rewriter) -> Value:
    x = cast(b, op.operands[0], F32)
    return cast(b, b.op("ttir.div", x, with_scalar(b, "ttir.add", b.op("ttir.abs", x), 1)), op.result.dtype)


@DECOMPOSE.rule("ttir.selu")
def selu_by_halves(op: Op, b: Rewriter) -> Value:
    x = cast(b, op.operands[0], F32)
    curve = b.op("ttir.expm1", with_scalar(b, "ttir.minimum", x, 0))
    both = b.op("ttir.add", b.op("ttir.relu", x), with_scalar(b, "ttir.multiply", curve, op.attrs["alpha"]))
    return cast(b, with_scalar(b, "ttir.multiply", both, op.attrs["scale"]), op.result.dtype)
