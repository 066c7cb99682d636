"""StableHLO that asks for a kernel by a `tt.*` custom call."""

import numpy as np

from compiler.dialects.contract import Allowance
from compiler.dialects.writing.kernel_calls import as_custom_call
from compiler.ir.attributes import Dense
from compiler.ir.graph import Value
from harness.generators.idioms import dense
from harness.generators.ops import apply, operand_for
from harness.generators.program_builder import DoesNotFit, ProgramBuilder

_ATTENTION = "scaled_dot_product_attention"
CALLED = (
    *("update_cache", "fill_cache", "paged_update_cache", "paged_fill_cache"),
    *(_ATTENTION, f"{_ATTENTION}_decode", f"paged_{_ATTENTION}_decode", f"chunked_{_ATTENTION}"),
    "paged_flash_multi_latent_attention_decode",
)
_WEIGHTED = (*CALLED, *(_ATTENTION,) * 3)


def custom_call(program: ProgramBuilder, name: str | None = None) -> Value:
    """A custom call to a TTIR kernel.

    The TTIR op is first built from its recipe, to find operands that fit together, and is then replaced by a
    call on the same values.
    """
    if Allowance.COMPOSITE not in program.contract.granted:
        raise DoesNotFit
    name, mark, program.reuse = name or program.rng.pick(_WEIGHTED), program.mark(), 0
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
