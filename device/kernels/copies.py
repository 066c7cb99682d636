"""Kernels that overwrite a device tensor with another, as traces do with their slots."""

from compiler.ir.types import Memory
from device.call import Call, Kernel, Rule, ops
from device.rules.makers import placed


def _forms_differ(call: Call) -> bool:
    """A write from the host moves bytes, while a copy on the device can cast tiles."""
    source, target = call.layouts
    casts = call.dtype is not call.operands[1].dtype
    return source.tiled != target.tiled or (casts and (call.op.name != "ttnn.copy" or not source.tiled))


KERNELS: dict[str, Kernel] = dict.fromkeys(("write_tensor", "copy"), lambda call, source, target: source)
RULES = (
    placed("write_tensor", {Memory.HOST}),
    placed("write_tensor", set(Memory) - {Memory.HOST}, "target"),
    Rule("mixed-inputs", ops("write_tensor copy"), "needs tensors of one layout and dtype", _forms_differ),
)
