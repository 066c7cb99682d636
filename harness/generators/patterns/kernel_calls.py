"""StableHLO that asks for a kernel by name: `tenstorrent.*` composites and `tt.*` custom calls."""

from collections.abc import Callable
from math import inf, sqrt
from typing import Any

import numpy as np

from compiler.dialects.builder import Builder, make_op
from compiler.dialects.contract import Allowance
from compiler.dialects.stablehlo.call_writing import as_custom_call
from compiler.ir.attributes import Dense
from compiler.ir.graph import Value
from compiler.ir.kinds import properties
from compiler.ir.types import F32, I64, Shape
from harness.generators.idioms import dense
from harness.generators.operands import fresh, operand, tensor
from harness.generators.ops import apply, operand_for
from harness.generators.ops.stablehlo.regions import folding
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.style import FLOATS
from harness.generators.values import MODERATE, Domain

_ATTENTION = "scaled_dot_product_attention"
_CALLED = (
    *("update_cache", "fill_cache", "paged_update_cache", "paged_fill_cache"),
    *(_ATTENTION,) * 4,
    *(f"{_ATTENTION}_decode", f"paged_{_ATTENTION}_decode", f"chunked_{_ATTENTION}"),
)
# The kernel takes bf16. Small scores, and values that cannot cancel, leave its result sharp all the same.
_FEATURES, _VALUES, _MASK = Domain(-0.5, 0.5), Domain(0.5, 2), Domain(-1, 1)


def custom_call(program: ProgramBuilder) -> Value:
    """The op's own recipe finds operands that fit together. The call gets their values."""
    if Allowance.COMPOSITE not in program.contract.granted:
        raise DoesNotFit
    name, mark, program.reuse = program.dice.pick(_CALLED), program.mark(), 0
    op = apply(program, name, operand_for(program, name)).producer
    assert op is not None
    if (call := as_custom_call(op, op.operands)) is None:
        raise DoesNotFit
    arrays = [(program.bounds(x).lo.astype(x.dtype.carrier), x.dtype) for x in call.operands]
    program.undo(mark)
    # Only a program's own constants may be infinite.
    call.operands = [
        program.given(array, dtype)
        if np.isfinite(array).all()
        else dense(program, Dense(array.shape, dtype, array))
        for array, dtype in arrays
    ]
    return program.append(call)[0]


class Decomposition(Builder):
    """A composite's body. Its steps are in f32, and broadcast their second operand as numpy would."""

    def spread(self, x: Value | float, shape: Shape) -> Value:
        if not isinstance(x, Value):
            x = self.op("stablehlo.constant", value=Dense((), F32, np.array(x, np.float32)), result_dtype=F32)
        axes = tuple(range(len(shape) - x.type.rank, len(shape)))
        if x.shape == shape:
            return x
        return self.op("stablehlo.broadcast_in_dim", x, broadcast_dimensions=axes, result_shape=shape)

    def step(self, name: str, x: Value, *others: Value | float) -> Value:
        return self.op(f"stablehlo.{name}", x, *(self.spread(other, x.shape) for other in others))

    def along_rows(self, fold: str, x: Value) -> Value:
        start, body = self.spread(0.0 if fold == "add" else -inf, ()), folding((fold,), (F32,))
        folded = self.op("stablehlo.reduce", x, start, regions=(body,), dimensions=(x.type.rank - 1,))
        return self.op("stablehlo.reshape", folded, result_shape=(*folded.shape, 1))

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
    compute: Callable[..., Value],
    **attributes: Any,
) -> Value:
    body, like = Decomposition(), operands[0]
    args = [body.argument(x.shape, x.dtype) for x in operands]
    wide = [x if x.dtype is F32 else body.op("stablehlo.convert", x, result_dtype=F32) for x in args]
    result = compute(body, *wide)
    result = result if like.dtype is F32 else body.op("stablehlo.convert", result, result_dtype=like.dtype)
    attrs: dict[str, Any] = {"name": f"tenstorrent.{name}", "composite_attributes": properties(**attributes)}
    region = body.function(result, name="body")
    return program.append(make_op("stablehlo.composite", operands, (like.type,), (region,), **attrs))[0]


def attention_composite(program: ProgramBuilder) -> Value:
    """As PyTorch's function, whose operands may lack the axis of the heads, and whose mask broadcasts."""
    dice, dtype = program.dice, program.dtype(FLOATS)
    outer, rows, size = (
        dice.pick(((1, 2), (2, 2), (1, 1), (2,))),
        dice.pick((2, 4, 32)),
        dice.pick((4, 8, 32)),
    )
    causal, scale = dice.chance(0.3), dice.pick((None, 0.25))
    keys = rows if causal else dice.pick((rows, 8))
    parts = (rows, _FEATURES), (keys, _FEATURES), (keys, _VALUES)
    operands = [fresh(program, (*outer, length, size), dtype, domain) for length, domain in parts]
    if not causal and dice.chance(0.8):
        shape = (*(dice.pick((1, extent)) for extent in outer), dice.pick((1, rows, rows)), keys)
        operands.append(tensor(program, shape[dice.pick((0, 1, 1, len(outer))) :], dtype, _MASK))

    def attend(body: Decomposition, query: Value, key: Value, value: Value, *mask: Value) -> Value:
        scores = body.step("multiply", body.product(query, key, -1), scale or 1 / sqrt(size))
        if causal:
            hidden = np.where(np.tri(rows), 0, -inf).astype(np.float32)
            mask = (body.op("stablehlo.constant", value=Dense(hidden.shape, F32, hidden), result_dtype=F32),)
        scores = body.step("add", scores, *mask) if mask else scores
        powers = body.step("exponential", body.step("subtract", scores, body.along_rows("maximum", scores)))
        return body.product(body.step("divide", powers, body.along_rows("add", powers)), value, -2)

    return _composite(
        program, _ATTENTION, operands, attend, is_causal=causal, **({"scale": scale} if scale else {})
    )


def norm_composite(program: ProgramBuilder) -> Value:
    dice, x = program.dice, operand(program, FLOATS, (2, 4), MODERATE)
    name, epsilon, width = dice.pick(("rms_norm", "layer_norm")), dice.pick((2.0**-17, 2.0**-10)), x.shape[-1]
    weights = [tensor(program, (width,), x.dtype, weight=True) for _ in range(dice.between(0, 2))]

    def normalise(body: Decomposition, x: Value, *weights: Value) -> Value:
        if name == "layer_norm":
            x = body.step("subtract", x, body.step("divide", body.along_rows("add", x), width))
        power = body.step("divide", body.along_rows("add", body.step("multiply", x, x)), width)
        x = body.step("multiply", x, body.step("rsqrt", body.step("add", power, epsilon)))
        for step, weight in zip(("multiply", "add"), weights, strict=False):
            x = body.step(step, x, weight)
        return x

    extents = Dense((1,), I64, np.array([width]))
    return _composite(program, name, [x, *weights], normalise, epsilon=epsilon, normalized_shape=extents)


CALLS = {custom_call: 5, attention_composite: 3, norm_composite: 2}
