"""The inverse trigonometric functions and erfc, the running product, and the cast of bits."""

from compiler.dialects import shapes
from compiler.dialects.records import DIM, axis, counterpart, stating, ttir_op
from compiler.ir.attributes import Kind
from compiler.ir.definition import Domain
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.types import UI32


def _check_same_width(op: Op) -> None:
    """A target that holds only one of the types in more bits ends up here too."""
    if op.operands[0].dtype.bits != op.result.dtype.bits:
        raise UnsupportedError("a cast of bits between types of different widths is not supported")


_FUNCTIONS = [
    stating(
        ttir_op(name, "input", shapes.same, "elementwise unary real"),
        domains={"input": Domain(-1, 1)} if name in ("asin", "acos") else {},
    )
    for name in ("asin", "acos", "atan", "asinh", "erfc")
]
_BITCAST = stating(ttir_op("bitcast_convert", "input", shapes.same), dtypes=(UI32,))
_CUMPROD = ttir_op("cumprod", "input", shapes.along_dim, "scan", dim=axis(Kind.I64))

OPS = (
    *_FUNCTIONS,
    *map(counterpart, _FUNCTIONS),
    stating(_BITCAST, _check_same_width),
    counterpart(_BITCAST),
    _CUMPROD,
    counterpart(_CUMPROD, dim=DIM),
)
