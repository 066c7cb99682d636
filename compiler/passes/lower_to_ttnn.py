"""Turns each TTIR op into its TTNN op. Convolutions and pools get their input flattened to 1x1x(N*H*W)xC."""

from math import prod
from typing import Any

from compiler.dialects import OPS, ttnn
from compiler.dialects.shapes import axis_of, reduced_axes
from compiler.dialects.windows import Window, window_of
from compiler.ir.attributes import Attrs
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Module, Op, Value
from compiler.passes import families
from compiler.passes.matching import splat
from compiler.passes.rewrite import Context, Pass, Rewriter, Rules
from compiler.passes.ttnn_building import cast, convert, lower_all, lower_as, reshape

RULES = Rules()

_COUNTERPARTS = {
    name: OPS[lowered]
    for name in OPS
    if (lowered := "ttnn." + ttnn.RENAMED.get(short := name.removeprefix("ttir."), short)) in OPS
}


def _lower(op: Op, rewriter: Rewriter, name: str, /, **attrs: Any) -> Value:
    return lower_as(op, rewriter, name, op.operands, op.result.type, **attrs)


@RULES.rule("ttir.to_layout", "ttir.typecast")
def lower_conversion(op: Op, rewriter: Rewriter) -> Value:
    return convert(rewriter, cast(rewriter, op.operands[0], op.result.dtype), layout=op.result.type.layout)


@RULES.rule("ttir.full", "ttir.zeros", "ttir.ones", "ttir.empty")
def lower_creation(op: Op, rewriter: Rewriter) -> Value:
    attrs = _shared_attrs(op) | {"shape": op.result.shape}
    return _lower(op, rewriter, _COUNTERPARTS[op.name].name, **attrs)


def constant_exponent(op: Op) -> float | None:
    """The exponent of a float `pow`, if it is one known number."""
    base, exponent = op.operands
    return splat(exponent) if base.dtype.is_float and base.shape == op.result.shape else None


@RULES.rule("ttir.pow")
def lower_to_scalar_pow(op: Op, rewriter: Rewriter) -> Value | None:
    """The scalar form takes no negative exponent."""
    number = constant_exponent(op)
    if number is None or not number >= 0:
        return None
    return lower_as(op, rewriter, "ttnn.pow_scalar", op.operands[:1], op.result.type, rhs=number)


@RULES.rule("ttir.broadcast", "ttir.repeat")
def lower_to_repeat(op: Op, rewriter: Rewriter) -> Value:
    counts = op.attrs["broadcast_dimensions" if op.name == "ttir.broadcast" else "repeat_dimensions"]
    return _lower(op, rewriter, "ttnn.repeat", repeat_dims=counts)


@RULES.rule("ttir.prod", "ttir.argmax")
def lower_one_axis_reduction(op: Op, rewriter: Rewriter) -> Value | None:
    rank = op.operands[0].type.rank
    axes = reduced_axes(op.attrs, rank)
    if len(axes) not in (1, rank):
        return None
    dim = {"dim_arg" if op.name == "ttir.prod" else "dim": axes[0] if len(axes) == 1 else None}
    return _lower(op, rewriter, _COUNTERPARTS[op.name].name, keep_dim=op.attrs["keep_dim"], **dim)


@RULES.rule("ttir.batch_norm_inference")
def lower_batch_norm(op: Op, rewriter: Rewriter) -> Value | None:
    value, scale, offset, mean, variance = op.operands
    if value.type.rank != 4 or axis_of(op.attrs["dimension"], 4) != 1:
        return None
    operands = [value, mean, variance, scale, offset]
    attrs = {"epsilon": op.attrs["epsilon"], "operandSegmentSizes": (1,) * 5}
    return lower_as(op, rewriter, "ttnn.batch_norm_inference", operands, op.result.type, **attrs)


def _lower_flattened(op: Op, rewriter: Rewriter, window: Window, /, **attrs: Any) -> Value:
    image, *weights = op.operands
    batch, height, width, channels = image.shape
    flat = reshape(rewriter, image, (1, 1, batch * height * width, channels))
    result = op.result.type.with_shape((1, 1, prod(op.result.shape[:3]), op.result.shape[3]))
    attrs |= {"batch_size": batch, "input_height": height, "input_width": width}
    attrs |= {"kernel_size": window.kernel, "stride": window.stride, "dilation": window.dilation}
    lowered = lower_as(op, rewriter, _COUNTERPARTS[op.name].name, [flat, *weights], result, **attrs)
    return reshape(rewriter, lowered, op.result.shape)


@RULES.rule("ttir.conv2d")
def lower_flattened_conv(op: Op, rewriter: Rewriter) -> Value:
    image, weight = op.operands[:2]
    window = window_of(op.attrs, weight.shape[2:])
    (top, left), (bottom, right) = window.before, window.after
    channels = {"in_channels": image.shape[3], "out_channels": weight.shape[0], "groups": op.attrs["groups"]}
    return _lower_flattened(op, rewriter, window, padding=(top, bottom, left, right), **channels)


@RULES.rule("ttir.max_pool2d", "ttir.avg_pool2d")
def lower_flattened_pool(op: Op, rewriter: Rewriter) -> Value:
    window = window_of(op.attrs, op.attrs["kernel"])
    attrs = _shared_attrs(op) | {"padding": window.before + window.after, "channels": op.result.shape[3]}
    return _lower_flattened(op, rewriter, window, **attrs)


def _shared_attrs(op: Op) -> Attrs:
    known = _COUNTERPARTS[op.name].attrs
    return {name: value for name, value in op.attrs.items() if name in known}


_OWN_RULE = {root for rule in RULES.all for root in rule.roots} - {"ttir.pow"}


@RULES.rule(*(name for name in _COUNTERPARTS if name not in _OWN_RULE))
def lower_one_to_one(op: Op, rewriter: Rewriter) -> list[Value]:
    types = [result.type for result in op.results]
    return lower_all(op, rewriter, _COUNTERPARTS[op.name].name, op.operands, types, **_shared_attrs(op))


_ALL = Rules(families.rules("LOWER"), RULES)


def _run(module: Module, context: Context) -> None:
    _ALL.run(module, context)
    for function in module.functions:
        for op in function.ops:
            if op.name.startswith("ttir."):
                raise InvalidError("there is no TTNN op for it until it is decomposed", op.location, op.name)
            if "bitwise" in op.definition.traits and op.result.dtype.is_float:
                raise UnsupportedError("the device works on the bits of integers only", op.location, op.name)


PASS = Pass("lower-to-ttnn", _run, _ALL.names)
