"""StableHLO that asks for a kernel by a `tenstorrent.*` composite, with the decomposition that it means."""

from collections.abc import Callable
from math import inf, pi, prod, sqrt
from typing import Any

import numpy as np

from compiler.dialects.builder import Builder, make_op
from compiler.dialects.shapes import with_extent
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.graph import Value
from compiler.ir.syntax.kinds import properties
from compiler.ir.types import F32, I32, I64, DType, Shape
from harness.generators.op_order import reordered
from harness.generators.operands import fresh, operand, tensor
from harness.generators.ops.extents import divisors
from harness.generators.ops.indices import below
from harness.generators.ops.stablehlo.regions import argmax_body, comparator, fold_body
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS, NUMBERS
from harness.generators.values import MODERATE, DrawDomain

# The attention kernel computes in bf16. With small scores, and values that cannot cancel, its bounds stay
# tight all the same.
_FEATURES = DrawDomain(-0.5, 0.5)
_VALUES = DrawDomain(0.5, 2)
_MASK = DrawDomain(-1, 1)
_EPSILONS = (2.0**-17, 2.0**-10)
# The weight of the cube in the approximation of GELU by tanh.
_CUBIC = 0.044715
_TOP_K_RESULTS = {"topk": (0, 1), "topk_values": (0,), "topk_indices": (1,)}


class Decomposition(Builder):
    """A composite's body. Its steps are in f32, and broadcast their second operand as numpy would."""

    def scalar(self, number: float, dtype: DType = F32) -> Value:
        value = Dense((), dtype, np.array(number, dtype.carrier))
        return self.op("stablehlo.constant", value=value, result_dtype=dtype)

    def in_float(self, x: Value, dtype: DType) -> Value:
        is_kept = x.dtype is dtype or not x.dtype.is_float
        return x if is_kept else self.op("stablehlo.convert", x, result_dtype=dtype)

    def positions(self, x: Value, axis: int) -> Value:
        return self.op("stablehlo.iota", iota_dimension=axis, result_shape=x.shape, result_dtype=I32)

    def spread(self, x: Value | float, shape: Shape) -> Value:
        x = x if isinstance(x, Value) else self.scalar(x)
        axes = tuple(range(len(shape) - x.type.rank, len(shape)))
        if x.shape == shape:
            return x
        return self.op("stablehlo.broadcast_in_dim", x, broadcast_dimensions=axes, result_shape=shape)

    def step(self, name: str, x: Value, *others: Value | float) -> Value:
        return self.op(f"stablehlo.{name}", x, *(self.spread(other, x.shape) for other in others))

    def along_rows(self, fold: str, x: Value) -> Value:
        start, body = self.scalar(0.0 if fold == "add" else -inf), fold_body((fold,), (F32,))
        folded = self.op("stablehlo.reduce", x, start, regions=(body,), dimensions=(x.type.rank - 1,))
        return self.op("stablehlo.reshape", folded, result_shape=(*folded.shape, 1))

    def standardised(self, x: Value, epsilon: float, *, centred: bool) -> Value:
        if centred:
            x = self.step("subtract", x, self.step("divide", self.along_rows("add", x), x.shape[-1]))
        power = self.step("divide", self.along_rows("add", self.step("multiply", x, x)), x.shape[-1])
        return self.step("multiply", x, self.step("rsqrt", self.step("add", power, epsilon)))

    def for_each_head(self, x: Value, heads: int) -> Value:
        *outer, shared, length, size = x.shape
        if shared == heads:
            return x
        apart = self.op("stablehlo.reshape", x, result_shape=(*outer, shared, 1, length, size))
        copies = self.spread(apart, (*outer, shared, heads // shared, length, size))
        return self.op("stablehlo.reshape", copies, result_shape=(*outer, heads, length, size))

    def product(self, x: Value, y: Value, contracted: int) -> Value:
        batch = tuple(range(x.type.rank - 2))
        return self.op(
            "stablehlo.dot_general",
            x,
            y,
            lhs_batching_dimensions=batch,
            rhs_batching_dimensions=batch,
            lhs_contracting_dimensions=(x.type.rank - 1,),
            rhs_contracting_dimensions=(y.type.rank + contracted,),
        )


def _composite(
    program: ProgramBuilder,
    name: str,
    operands: list[Value],
    compute: Callable[..., Value | list[Value]],
    **attributes: Any,
) -> Value:
    body = Decomposition()
    args = [body.argument(x.shape, x.dtype) for x in operands]
    computed = compute(body, *(body.in_float(x, F32) for x in args))
    results = [computed] if isinstance(computed, Value) else computed
    region = body.function(*(body.in_float(x, operands[0].dtype) for x in results), name="body")
    region.ops = reordered(region.ops, program.rng)
    attrs: dict[str, Any] = {"name": f"tenstorrent.{name}", "composite_attributes": properties(**attributes)}
    composite = make_op("stablehlo.composite", operands, region.result_types, (region,), **attrs)
    return program.append(composite)[0]


def attention_composite(program: ProgramBuilder) -> Value:
    """As PyTorch's function, whose operands may lack the axis of the heads, and whose mask broadcasts."""
    rng, dtype = program.rng, program.dtype(FLOATS)
    outer, rows, size = (
        rng.pick(((1, 2), (2, 2), (1, 1), (2, 4), (2,), (1,))),
        rng.pick((2, 4, 32)),
        rng.pick((4, 8, 32)),
    )
    causal, scale = rng.chance(0.3), rng.pick((None, 0.25))
    keys = rows if causal else rng.pick((rows, 8))
    # In grouped-query attention, several heads of the query share one of the key.
    shared = (outer[0], rng.pick((outer[1], outer[1], max(outer[1] // 2, 1)))) if len(outer) > 1 else outer
    parts = (outer, rows, _FEATURES), (shared, keys, _FEATURES), (shared, keys, _VALUES)
    operands = [fresh(program, (*lead, length, size), dtype, domain) for lead, length, domain in parts]
    if not causal and rng.chance(0.8):
        shape = (*(rng.pick((1, extent)) for extent in outer), rng.pick((1, rows, rows)), keys)
        operands.append(tensor(program, shape[rng.pick((0, 1, 1, len(outer))) :], dtype, _MASK))
    return named_attention(program, operands, causal, scale)


def named_attention(
    program: ProgramBuilder, operands: list[Value], causal: bool, scale: float | None
) -> Value:
    """The operands are query, key, value and perhaps a mask. Heads of the query may share one of the key."""
    rows, size = operands[0].shape[-2:]

    def attend(body: Decomposition, query: Value, key: Value, value: Value, *mask: Value) -> Value:
        key, value = (body.for_each_head(x, query.shape[-3]) for x in (key, value))
        scores = body.step("multiply", body.product(query, key, -1), scale or 1 / sqrt(size))
        if causal:
            hidden = np.where(np.tri(rows), 0, -inf).astype(np.float32)
            mask = (body.op("stablehlo.constant", value=Dense(hidden.shape, F32, hidden), result_dtype=F32),)
        scores = body.step("add", scores, *mask) if mask else scores
        powers = body.step("exponential", body.step("subtract", scores, body.along_rows("maximum", scores)))
        return body.product(body.step("divide", powers, body.along_rows("add", powers)), value, -2)

    return _composite(
        program,
        "scaled_dot_product_attention",
        operands,
        attend,
        is_causal=causal,
        **({"scale": scale} if scale else {}),
    )


def norm_composite(program: ProgramBuilder) -> Value:
    rng, x = program.rng, operand(program, FLOATS, (1, 5), MODERATE)
    name, epsilon, width = rng.pick(("rms_norm", "layer_norm")), rng.pick(_EPSILONS), x.shape[-1]
    weights = [tensor(program, (width,), x.dtype, weight=True) for _ in range(rng.between(0, 2))]
    return named_norm(program, name, x, weights, epsilon)


def named_norm(program: ProgramBuilder, name: str, x: Value, weights: list[Value], epsilon: float) -> Value:
    width = x.shape[-1]

    def normalise(body: Decomposition, x: Value, *weights: Value) -> Value:
        x = body.standardised(x, epsilon, centred=name == "layer_norm")
        for step, weight in zip(("multiply", "add"), weights, strict=False):
            x = body.step(step, x, weight)
        return x

    extents = Dense((1,), I64, np.array([width]))
    return _composite(program, name, [x, *weights], normalise, epsilon=epsilon, normalized_shape=extents)


def group_norm_composite(program: ProgramBuilder) -> Value:
    """As PyTorch's function, whose input has its channels second and any number of axes after them."""
    rng, x = program.rng, operand(program, FLOATS, (2, 5), MODERATE)
    weights = [tensor(program, x.shape[1:2], x.dtype, weight=True) for _ in range(rng.between(0, 2))]
    groups = rng.pick((1, *divisors(x.shape[1])))
    return named_group_norm(program, x, weights, groups, rng.pick(_EPSILONS))


def named_group_norm(
    program: ProgramBuilder, x: Value, weights: list[Value], groups: int, epsilon: float
) -> Value:
    rows = x.shape[0], groups, prod(x.shape[1:]) // groups

    def normalise(body: Decomposition, x: Value, *weights: Value) -> Value:
        y = body.standardised(body.op("stablehlo.reshape", x, result_shape=rows), epsilon, centred=True)
        y = body.op("stablehlo.reshape", y, result_shape=x.shape)
        for step, weight in zip(("multiply", "add"), weights, strict=False):
            spread = body.op(
                "stablehlo.broadcast_in_dim", weight, broadcast_dimensions=(1,), result_shape=x.shape
            )
            y = body.step(step, y, spread)
        return y

    return _composite(
        program, "group_norm", [x, *weights], normalise, num_groups=groups, epsilon=epsilon, channel_dim=1
    )


def gelu_composite(program: ProgramBuilder) -> Value:
    return named_gelu(program, operand(program, FLOATS, (0, 5), MODERATE))


def named_gelu(program: ProgramBuilder, x: Value) -> Value:
    name = program.rng.pick(("gelu", "gelu", "gelu_tanh"))

    def gelu(body: Decomposition, x: Value) -> Value:
        if name == "gelu":
            curve = body.op("chlo.erf", body.step("multiply", x, sqrt(0.5)))
        else:
            factor = body.step("add", body.step("multiply", body.step("multiply", x, x), _CUBIC), 1)
            curve = body.step("tanh", body.step("multiply", body.step("multiply", x, factor), sqrt(2 / pi)))
        return body.step("multiply", body.step("multiply", x, 0.5), body.step("add", curve, 1))

    return _composite(program, name, [x], gelu)


def argmax_composite(program: ProgramBuilder) -> Value:
    rng, x = program.rng, operand(program, FLOATS, (1, 5), MODERATE)
    axis, keeps = rng.axis(x.type.rank), rng.chance()

    def argmax(body: Decomposition, x: Value) -> Value:
        operands = x, body.positions(x, axis), body.scalar(-inf), body.scalar(0, I32)
        regions = (argmax_body(F32, I32, "GT", "LT"),)
        _, found = body.results(
            "stablehlo.reduce", *operands, result_dtypes=(F32, I32), regions=regions, dimensions=(axis,)
        )
        kept = with_extent(x.shape, axis, 1)
        return body.op("stablehlo.reshape", found, result_shape=kept) if keeps else found

    return _composite(program, "argmax", [x], argmax, dim=rng.dim(axis, x.type.rank), keepdim=keeps)


def top_k_composite(program: ProgramBuilder) -> Value:
    rng, x = program.rng, operand(program, FLOATS, (1, 5), MODERATE)
    name, axis, largest = rng.pick(list(_TOP_K_RESULTS)), rng.axis(x.type.rank), rng.chance(0.7)
    return named_top_k(program, name, x, axis, rng.between(1, min(x.shape[axis], 32)), largest)


def named_top_k(program: ProgramBuilder, name: str, x: Value, axis: int, k: int, largest: bool) -> Value:
    rng, rank = program.rng, x.type.rank

    def top_k(body: Decomposition, x: Value) -> list[Value]:
        regions = (comparator((F32, I32), ((0, "GT" if largest else "LT"),), False, None),)
        order: Attrs = {"regions": regions, "dimension": axis, "is_stable": True}
        ordered = body.results(
            "stablehlo.sort", x, body.positions(x, axis), result_dtypes=(F32, I32), **order
        )
        first: Attrs = {"start_indices": (0,) * rank, "limit_indices": with_extent(x.shape, axis, k)}
        return [
            body.op("stablehlo.slice", ordered[position], strides=(1,) * rank, **first)
            for position in _TOP_K_RESULTS[name]
        ]

    return _composite(program, name, [x], top_k, k=k, dim=rng.dim(axis, rank), largest=largest, sorted=True)


def gather_composite(program: ProgramBuilder) -> Value:
    """As PyTorch's function: each element has an index of its own, along one axis."""
    rng, x = program.rng, operand(program, NUMBERS, (1, 5))
    rank, axis = x.type.rank, rng.axis(x.type.rank)
    shape = with_extent(x.shape, axis, rng.between(1, min(x.shape[axis] + 1, 32)))
    indices = below(program, shape, x.shape[axis])

    def gather(body: Decomposition, x: Value, indices: Value) -> Value:
        others = tuple(other for other in range(rank) if other != axis)
        return body.op(
            "stablehlo.gather",
            x,
            indices,
            collapsed_slice_dims=(axis,),
            operand_batching_dims=others,
            start_indices_batching_dims=others,
            start_index_map=(axis,),
            index_vector_dim=rank,
            slice_sizes=(1,) * rank,
        )

    return _composite(
        program, rng.pick(("gather", "gather_dim")), [x, indices], gather, dim=rng.dim(axis, rank)
    )


COMPOSITES = {
    attention_composite: 6,
    norm_composite: 4,
    **dict.fromkeys(
        (group_norm_composite, gelu_composite, argmax_composite, top_k_composite, gather_composite), 2
    ),
}
