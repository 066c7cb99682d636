"""Activations, softmax and the norms, spelled out as frontends do, so that a compiler's fusions get work."""

from functools import partial
from math import prod, sqrt

from compiler.dialects.shapes import axis_of, free_axes
from compiler.ir.types import F32
from harness.targets.stablehlo import ops
from harness.targets.stablehlo.elementwise import clamp_between
from harness.targets.stablehlo.graph import Tensor
from harness.targets.stablehlo.ops import apply
from harness.targets.stablehlo.site import Rule, Site, unified


def _erf(site: Site, x: Tensor) -> Tensor:
    x = x if x.dtype.is_float else site.wide(x)
    if not site.for_tt:
        return Tensor("chlo.erf", (x,), x.shape, x.dtype)
    # The form in which JAX hands `chlo.erf` to a plugin.
    target = 'call_target_name = "mhlo.erf", mhlo.attributes = {}, mhlo.version = 1 : i64'
    return ops.make("custom_call", (x,), x.shape, target)


def _sigmoid(site: Site, x: Tensor) -> Tensor:
    if not site.spelled("sigmoid-by-exp"):
        return apply("logistic", site.accumulable(x) if x.dtype.is_float else site.wide(x))
    decay = apply("exponential", apply("negate", site.wide(x)))
    return apply("divide", site.like(decay, 1), apply("add", site.like(decay, 1), decay))


def _silu(site: Site, x: Tensor) -> Tensor:
    x = site.wide(x)
    return apply("multiply", x, _sigmoid(site, x))


def _mish(site: Site, x: Tensor) -> Tensor:
    x = site.wide(x)
    return apply("multiply", x, apply("tanh", apply("log_plus_one", apply("exponential", x))))


def _gelu(site: Site, x: Tensor) -> Tensor:
    x = site.wide(x)
    gate = apply("add", _erf(site, apply("multiply", x, site.like(x, sqrt(0.5)))), site.like(x, 1))
    return apply("multiply", apply("multiply", x, site.like(x, 0.5)), gate)


def _hardsigmoid(site: Site, x: Tensor) -> Tensor:
    x = site.wide(x)
    return site.divide(clamp_between(site, apply("add", x, site.like(x, 3)), 0, 6), 6)


def _leaky_relu(site: Site, x: Tensor) -> Tensor:
    x = site.wide(x)
    leak = apply("multiply", x, site.like(x, site.attrs["parameter"]))
    return ops.select(ops.compare("GE", x, site.like(x, 0)), x, leak)


def _spread_back(reduced: Tensor, x: Tensor, axes: tuple[int, ...]) -> Tensor:
    """Like numpy's `keepdims` and then its broadcasting, which JAX makes two ops of."""
    kept = tuple(1 if axis in axes else extent for axis, extent in enumerate(x.shape))
    return ops.broadcast(ops.broadcast(reduced, kept, free_axes(x.rank, axes, ())), x.shape)


def _softmax(site: Site, x: Tensor) -> Tensor:
    x, axes = site.wide(x), (axis_of(site.attrs["dimension"], x.rank),)
    peak = _spread_back(ops.reduce("maximum", x, axes, ops.lowest(x.dtype)), x, axes)
    weights = apply("exponential", apply("subtract", x, peak))
    return apply("divide", weights, _spread_back(ops.reduce("add", weights, axes, 0), x, axes))


def _normalised(site: Site, x: Tensor, *affine: Tensor) -> Tensor:
    x, extents = site.wide(x), site.attrs["normalized_shape"]
    axes = tuple(range(x.rank - len(extents), x.rank))

    def mean(terms: Tensor) -> Tensor:
        return site.divide(ops.reduce("add", terms, axes, 0), prod(extents))

    if site.op.name == "ttir.layer_norm":
        x = apply("subtract", x, _spread_back(mean(x), x, axes))
    power = mean(apply("multiply", x, x))
    scale = apply("rsqrt", apply("add", power, site.like(power, site.attrs["epsilon"])))
    x = apply("multiply", x, _spread_back(scale, x, axes))
    steps = ("multiply", "add") if site.op.operand_index("weight") else ("add",)
    for step, operand in zip(steps, affine, strict=False):
        x = apply(step, x, ops.broadcast(ops.convert(operand, x.dtype), x.shape))
    return x


def _norm(site: Site, *operands: Tensor) -> Tensor:
    extents = list(site.attrs["normalized_shape"])
    if len(extents) > 1 or site.op.operand_index("bias") == 1:
        # The composite has one axis, and its second operand can only be a weight.
        return _normalised(site, *operands)
    attributes = f"epsilon = {site.attrs['epsilon']:.9e} : f32, "
    attributes += f"normalized_shape = dense<{extents}> : tensor<{len(extents)}xi64>"
    return site.composite(
        site.op.name.removeprefix("ttir."), attributes, partial(_normalised, site), *operands
    )


def _batch_norm(site: Site, *operands: Tensor) -> Tensor:
    by_parts = site.spelled("batch-norm-by-parts")
    x, *statistics = unified(*(site.wide(x) if by_parts else site.accumulable(x) for x in operands))
    axis, epsilon = axis_of(site.attrs["dimension"], x.rank), site.attrs["epsilon"]
    scale, offset, mean, variance = (ops.reshape(part, (x.shape[axis],)) for part in statistics)
    if not by_parts:
        attributes = f"epsilon = {epsilon:.9e} : {F32}, feature_index = {axis} : i64"
        return ops.make("batch_norm_inference", (x, scale, offset, mean, variance), x.shape, attributes)
    factor = apply("multiply", scale, apply("rsqrt", apply("add", variance, site.like(variance, epsilon))))
    for step, operand in (("subtract", mean), ("multiply", factor), ("add", offset)):
        x = apply(step, x, ops.broadcast(operand, x.shape, (axis,)))
    return x


RULES: dict[str, Rule] = {
    "erf": _erf,
    "sigmoid": _sigmoid,
    "silu": _silu,
    "mish": _mish,
    "gelu": lambda site, x: site.composite("gelu", "", partial(_gelu, site), x),
    "hardsigmoid": _hardsigmoid,
    "leaky_relu": _leaky_relu,
    "softmax": _softmax,
    "layer_norm": _norm,
    "rms_norm": _norm,
    "batch_norm_inference": _batch_norm,
}
