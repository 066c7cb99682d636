"""Means, softmax and rms_norm, from the reductions that they are made of."""

from math import prod

from compiler.dialects import shapes
from compiler.ir.graph import Op, Value
from compiler.passes.idioms import padded, permuted, rebuild, reshape
from compiler.passes.matching import either_order, input_of, made_by, splat
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()


def _axes(reduction: Op) -> tuple[int, ...]:
    return shapes.reduced_axes(reduction.attrs, reduction.operands[0].type.rank)


def _kept_axis(value: Value, name: str, of: Value) -> int | None:
    """The axis, if `value` is the reduction `name` of `of` along one axis, and keeps it."""
    op = made_by(value, name)
    if op is None or op.operands[0] is not of or not op.attrs["keep_dim"] or len(_axes(op)) != 1:
        return None
    return _axes(op)[0]


@RULES.rule("ttir.reshape")
def keep_dim(op: Op, b: Rewriter) -> Value | None:
    reduction = op.operands[0].producer
    if reduction is None or "reduction" not in reduction.definition.traits or b.uses(reduction.result) > 1:
        return None
    (x,) = reduction.operands
    if shapes.reduction([x.shape], reduction.attrs | {"keep_dim": True}) != op.result.shape:
        return None
    return rebuild(b, reduction, x, keep_dim=True)


@RULES.rule("ttir.multiply", "ttir.div")
def scaled_sum_to_mean(op: Op, b: Rewriter) -> Value | None:
    """sum / n, or sum * (1 / n) where a float is exactly 1 / n."""
    divides = op.name == "ttir.div"
    for value, scale in [op.operands] if divides else either_order(op):
        total = made_by(value, "ttir.sum")
        if total is None or value.type != op.result.type or not value.dtype.is_float or b.uses(value) > 1:
            continue
        terms = prod(permuted(total.operands[0].shape, _axes(total)))
        if terms and splat(scale) == (terms if divides else 1 / terms):
            return b.op("ttir.mean", *total.operands, **total.attrs)
    return None


@RULES.rule("ttir.mean")
def spatial_mean_to_one_axis(op: Op, b: Rewriter) -> Value | None:
    (x,) = op.operands
    if x.type.rank != 4 or _axes(op) != (1, 2):
        return None
    batch, height, width, channels = x.shape
    pixels = reshape(b, x, (batch, 1, height * width, channels))
    return reshape(b, rebuild(b, op, pixels, dim_arg=(2,), keep_dim=True), op.result.shape)


@RULES.rule("ttir.div")
def softmax(op: Op, b: Rewriter) -> Value | None:
    powers, total = op.operands
    x, axis = input_of(powers, "ttir.exp"), _kept_axis(total, "ttir.sum", powers)
    return None if x is None or axis is None else b.op("ttir.softmax", x, dimension=axis, numericStable=True)


@RULES.rule("ttir.softmax")
def stable_softmax(op: Op, b: Rewriter) -> Value | None:
    shift = made_by(op.operands[0], "ttir.subtract")
    if shift is None:
        return None
    x, greatest = shift.operands
    if _kept_axis(greatest, "ttir.max", x) != shapes.axis_of(op.attrs["dimension"], op.result.type.rank):
        return None
    return rebuild(b, op, x, numericStable=True)


def _squared(value: Value) -> Value | None:
    op = made_by(value, "ttir.multiply", "ttir.pow")
    if op is None:
        return None
    x, other = op.operands
    return x if (other is x if op.name == "ttir.multiply" else splat(other) == 2) else None


def rms_chain(op: Op) -> tuple[Value, Value, float] | None:
    """(x, y, epsilon), if `op` is x * rsqrt(mean(y * y) + epsilon) on the last axis, or divides by sqrt."""
    divides = op.name == "ttir.div"
    for x, scale in [op.operands] if divides else either_order(op):
        radicand = input_of(scale, "ttir.sqrt" if divides else "ttir.rsqrt")
        add = None if radicand is None else made_by(radicand, "ttir.add")
        for mean, offset in either_order(add) if add else ():
            squares, epsilon = input_of(mean, "ttir.mean"), splat(offset)
            if (
                squares is None
                or epsilon is None
                or _kept_axis(mean, "ttir.mean", squares) != x.type.rank - 1
            ):
                continue
            y = _squared(squares)
            if y is not None and x.type == y.type == squares.type == op.result.type:
                return x, y, epsilon
    return None


def plain_rms_norm(b: Rewriter, x: Value, epsilon: float) -> Value:
    return b.op(
        "ttir.rms_norm", x, normalized_shape=x.shape[-1:], epsilon=epsilon, operandSegmentSizes=(1, 0, 0)
    )


@RULES.rule("ttir.multiply", "ttir.div")
def rms_norm(op: Op, b: Rewriter) -> Value | None:
    chain = rms_chain(op)
    return None if chain is None or chain[0] is not chain[1] else plain_rms_norm(b, chain[0], chain[2])


def is_weight_of(weight: Value, x: Value) -> bool:
    """Whether `weight` has one element for each place along the last axis of `x`."""
    return padded(weight.shape, x.type.rank) == padded(x.shape[-1:], x.type.rank)


@RULES.rule("ttir.multiply")
def weight_into_rms_norm(op: Op, b: Rewriter) -> Value | None:
    for value, weight in either_order(op):
        norm = made_by(value, "ttir.rms_norm")
        if norm is not None and len(norm.operands) == b.uses(value) == 1 and is_weight_of(weight, value):
            operands = norm.operands[0], reshape(b, weight, value.shape[-1:])
            return rebuild(b, norm, *operands, operandSegmentSizes=(1, 1, 0))
    return None
