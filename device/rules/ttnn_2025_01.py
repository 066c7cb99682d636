"""What the runtime of January 2025 refused beyond today's, as tt-mlir's bug reports of that time show."""

from compiler.dialects import ttnn
from compiler.ir.types import BF16
from device.call import CONVOLUTIONS, Rule, ops

RULES = (
    Rule(
        "host-operand",
        CONVOLUTIONS,
        "cannot compute on a host tensor",
        lambda call: not call.memory.on_device,
    ),
    Rule(
        "unary-needs-tiles",
        ops("typecast leaky_relu clamp_scalar pow_scalar", *ttnn.UNARY),
        "needs tile layout for an unsharded device tensor, not row-major",
        lambda call: not call.layout.tiled and call.memory.on_device and not call.memory.is_sharded,
    ),
    Rule(
        "embedding-indices-row-major",
        ops("embedding"),
        "needs row-major indices",
        lambda call: call.layout.tiled,
    ),
    Rule(
        "embedding-weight-bf16",
        ops("embedding"),
        "needs bf16 weights",
        lambda call: call.operands[1].dtype is not BF16,
    ),
    Rule(
        "upsample-row-major-bf16",
        ops("upsample"),
        "needs a row-major bf16 input",
        lambda call: call.layout.tiled or call.dtype is not BF16,
    ),
)
