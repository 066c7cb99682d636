"""The kernels that may replace a `tenstorrent.*` composite, and that compute it by other arithmetic."""

from collections.abc import Callable

from compiler.dialects.builder import Builder
from compiler.dialects.shapes import require
from compiler.ir.attributes import Attrs, Dense, Properties
from compiler.ir.errors import IRError
from compiler.ir.graph import Function, Op, Value

_IMAGE_RANK = 4


def _norm(b: Builder, name: str, given: Properties) -> Value:
    extents, epsilon = given.get("normalized_shape"), given.get("epsilon", given.get("eps"))
    if isinstance(extents, Dense):
        extents = tuple(map(int, extents.array().flat))
    require(isinstance(extents, tuple) and isinstance(epsilon, float), "the attributes do not fit")
    segments = tuple(int(position < len(b.args)) for position in range(3))
    return b.op(
        f"ttir.{name}", *b.args, normalized_shape=extents, epsilon=epsilon, operandSegmentSizes=segments
    )


def _group_norm(b: Builder, name: str, given: Properties) -> Value:
    x, *weights = b.args
    attrs: Attrs = {name: given.get(name) for name in ("num_groups", "channel_dim", "epsilon")}
    require(list(map(type, attrs.values())) == [int, int, float], "the attributes do not fit")
    attrs["operandSegmentSizes"] = (1, 0, int(len(weights) > 0), int(len(weights) > 1))
    image = b.op("ttir.reshape", x, shape=x.shape + (1,) * (_IMAGE_RANK - x.type.rank))
    return b.op("ttir.reshape", b.op("ttir.group_norm", image, *weights, **attrs), shape=x.shape)


def _gelu(b: Builder, name: str, given: Properties) -> Value:
    """tt-mlir has one kernel for both forms of GELU."""
    return b.op("ttir.gelu", b.args[0])


_KERNELS: dict[str, Callable[[Builder, str, Properties], Value]] = {
    "layer_norm": _norm,
    "rms_norm": _norm,
    "group_norm": _group_norm,
    "gelu_tanh": _gelu,
}


def replacing_kernel(composite: Op) -> Function | None:
    """The TTIR ops that the composite asks for, on its operands, if it names such a kernel and fits it."""
    space, _, name = composite.attrs["name"].partition(".")
    if space != "tenstorrent" or name not in _KERNELS or not 1 <= len(composite.operands) <= 3:
        return None
    b = Builder()
    for value in composite.operands:
        b.argument(value.shape, value.dtype)
    try:
        result = _KERNELS[name](b, name, composite.attrs["composite_attributes"])
    except IRError:
        return None
    if [result.shape] != [value.shape for value in composite.results]:
        return None
    dtype = composite.results[0].dtype
    return b.function(result if result.dtype is dtype else b.op("ttir.typecast", result, result_dtype=dtype))
