"""Elementwise functions for which TTNN has no op, and the gradient of gelu."""

from compiler.dialects import shapes
from compiler.dialects.records import counterpart, stating, ttir_op
from compiler.dialects.shapes import require
from compiler.ir.attributes import Attr, Kind
from compiler.ir.graph import Op

_UNARY = "elementwise unary"


def _check_form(op: Op) -> None:
    require(op.attrs["approximate"] in ("none", "tanh"), "approximate must be none or tanh")
    lhs, rhs = (value.type.rank for value in op.operands)
    require(lhs == rhs and 2 <= lhs <= 4, "the operands must have one rank, of 2 to 4")


_GELU_GRADIENT = ttir_op(
    "gelu_bw", "lhs rhs", shapes.elementwise, "real", approximate=Attr(Kind.STRING, "none")
)

OPS = (
    *(
        ttir_op(name, "input", shapes.same, f"{_UNARY} real")
        for name in ("frac", "trunc", "softsign", "signbit", "exp2")
    ),
    ttir_op("square", "input", shapes.same, _UNARY),
    ttir_op(
        "selu",
        "input",
        shapes.same,
        f"{_UNARY} real",
        scale=Attr(Kind.F32, 1.0507010221481323),
        alpha=Attr(Kind.F32, 1.6732635498046875),
    ),
    *(stating(op, _check_form) for op in (_GELU_GRADIENT, counterpart(_GELU_GRADIENT))),
)
