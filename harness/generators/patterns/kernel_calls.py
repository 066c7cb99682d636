"""StableHLO that asks for a kernel by a `tt.*` custom call."""

import numpy as np

from compiler.dialects.builder import make_op
from compiler.dialects.contract import Allowance
from compiler.dialects.writing.kernel_calls import as_custom_call
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.graph import Value
from compiler.ir.syntax.kinds import properties
from compiler.ir.types import TILE
from harness.generators.idioms import dense
from harness.generators.operands import fresh
from harness.generators.ops import apply, operand_for
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.style import FLOATS
from harness.generators.values import DrawDomain

_ATTENTION = "scaled_dot_product_attention"
_LATENT_PREFILL = "flash_mla_prefill"
CALLED = (
    *("update_cache", "fill_cache", "paged_update_cache", "paged_fill_cache"),
    *(_ATTENTION, f"{_ATTENTION}_decode", f"paged_{_ATTENTION}_decode", f"chunked_{_ATTENTION}"),
    *("paged_flash_multi_latent_attention_decode", _LATENT_PREFILL),
)
_WEIGHTED = (*CALLED, *(_ATTENTION,) * 3)
# The kernel computes in bf16. Small scores, and values that cannot cancel, keep the bounds tight anyway.
_QUERIES, _KEYS = DrawDomain(-0.25, 0.25), DrawDomain(0.5, 1)


def custom_call(program: ProgramBuilder, name: str | None = None) -> Value:
    """A custom call to a TTIR kernel.

    The TTIR op is first built from its recipe, to find operands that fit together, and is then replaced by a
    call on the same values.
    """
    if Allowance.COMPOSITE not in program.contract.granted:
        raise DoesNotFit
    name, mark, program.reuse = name or program.rng.pick(_WEIGHTED), program.mark(), 0
    if name == _LATENT_PREFILL:
        return _latent_prefill(program)
    op = apply(program, name, operand_for(program, name)).producer
    assert op is not None
    if (call := as_custom_call(op, op.operands)) is None:
        raise DoesNotFit
    arrays = [(program.bounds(x).lo.astype(x.dtype.carrier), x.dtype) for x in call.operands]
    program.undo(mark)
    # Inputs must be finite, so an operand with infinities, such as a mask, becomes a constant.
    call.operands = [
        program.argument_with(array, dtype)
        if np.isfinite(array).all()
        else dense(program, Dense(array.shape, dtype, array))
        for array, dtype in arrays
    ]
    return program.append(call)[0]


def _latent_prefill(program: ProgramBuilder) -> Value:
    """TTIR has no op for this call. Without values, it takes the first features of the keys for them."""
    rng, dtype = program.rng, program.dtype(FLOATS)
    users, length = rng.pick((1, 1, 2)), rng.pick((4, TILE))
    heads, shared = rng.pick(((1, 1), (2, 1), (4, 1), (4, 2)))
    size = rng.pick((TILE, 2 * TILE))
    width, is_causal, has_value = rng.pick((TILE, size)), rng.chance(0.6), rng.chance()
    has_mask = not is_causal and rng.chance(0.7)
    shapes = [(users, shared, length, size), *[(users, shared, length, width)] * has_value]
    shapes += [(rng.pick((1, users)), 1, length, length)] * has_mask
    query = fresh(program, (users, heads, length, size), dtype, _QUERIES)
    given: Attrs = {
        "head_dim_v": width,
        "is_causal": is_causal,
        "has_value": has_value,
        "has_attention_mask": has_mask,
    }
    given |= {"scale": 0.125} if rng.chance() else {}
    call = make_op(
        "stablehlo.custom_call",
        [query, *(fresh(program, shape, dtype, _KEYS) for shape in shapes)],
        [query.type.with_shape((users, heads, length, width))],
        call_target_name=f"tt.{_LATENT_PREFILL}",
        api_version=0,
        frontend_attributes=properties(**{name: str(value) for name, value in given.items()}),
    )
    return program.append(call)[0]
