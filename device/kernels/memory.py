"""Kernels that change a tensor's layout or place, or overwrite one device tensor with another."""

from compiler.ir.types import BF16, Array, Memory
from device import formats
from device.call import Call, Kernel, Rule, ops
from device.rules.templates import placed


def _forms_differ(call: Call) -> bool:
    """A write from the host moves bytes, while a copy on the device can cast tiles."""
    source, target = call.layouts
    casts = call.dtype is not call.operands[1].dtype
    return source.tiled != target.tiled or (casts and (call.op.name != "ttnn.copy" or not source.tiled))


def carry(call: Call, x: Array) -> Array:
    return x


def keeps_bytes(kernel: Kernel, call: Call) -> bool:
    """Whether the call only moves its operand between memories, so that the result can share the buffer."""
    return kernel is carry and call.layout.shard == call.result_layout.shard


def change_format(call: Call, x: Array) -> Array:
    dtype = call.result.dtype
    if dtype is call.dtype:
        return x
    on_device = call.memory.on_device or call.result_layout.memory.on_device
    if on_device and dtype is BF16 and call.op.name == "ttnn.to_layout":
        return formats.pack_bf16(x)
    return formats.typecast(x, dtype) if on_device else formats.convert(x, dtype)


KERNELS: dict[str, Kernel] = {
    **dict.fromkeys(("write_tensor", "copy"), lambda call, source, target: source),
    **dict.fromkeys(("to_tensor_spec", "to_layout"), change_format),
    **dict.fromkeys(("to_device", "from_device", "to_memory_config", "assign"), carry),
}

RULES = (
    placed("write_tensor", {Memory.HOST}),
    placed("write_tensor", set(Memory) - {Memory.HOST}, "target"),
    Rule("mixed-inputs", ops("write_tensor copy"), "needs tensors of one layout and dtype", _forms_differ),
)
