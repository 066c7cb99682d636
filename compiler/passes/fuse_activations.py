"""Moves an activation into the matmul, linear or convolution whose only user it is."""

from compiler.ir.attributes import Record
from compiler.ir.graph import Op, Value
from compiler.passes.matching import made_by
from compiler.passes.rewrite import Pass, Rewriter, Rules
from compiler.passes.ttnn_building import rebuild, reshape

RULES = Rules()


def _only_source(value: Value, rewriter: Rewriter, *names: str) -> Op | None:
    return made_by(value, *names) if rewriter.uses(value) == 1 and value.dtype.is_float else None


@RULES.rule("ttnn.sigmoid", "ttnn.silu", "ttnn.gelu")
def fuse_matmul_activation(op: Op, rewriter: Rewriter) -> Value | None:
    product = _only_source(op.operands[0], rewriter, "ttnn.matmul", "ttnn.linear")
    if product is None or product.attrs["activation"] is not None:
        return None
    return rebuild(rewriter, product, product.operands, op.result.type, activation=op.name[5:])


@RULES.rule("ttnn.relu", "ttnn.relu6", "ttnn.silu", "ttnn.sigmoid")
def fuse_conv_activation(op: Op, rewriter: Rewriter) -> Value | None:
    unflatten = _only_source(op.operands[0], rewriter, "ttnn.reshape")
    conv = _only_source((unflatten or op).operands[0], rewriter, "ttnn.conv2d")
    if conv is None or conv.attrs["conv2d_config"] is not None:
        return None
    activation = Record("", (("op_type", op.name[5:]),))
    config = Record("ttnn.conv2d_config", (("activation", activation),))
    fused = rebuild(rewriter, conv, conv.operands, conv.result.type, conv2d_config=config)
    return reshape(rewriter, fused, op.result.shape)


PASS = Pass("fuse-activations", RULES.run, RULES.names)
