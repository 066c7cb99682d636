"""Tells a compiler that lacks the host memory for a large program from one that runs away on a small one."""

from compiler.ir.graph import Function, Op
from harness.targets.drivers.serve import RAN_AWAY
from harness.targets.process.diagnosis import memory_limit
from harness.targets.protocol import CompilerError

_OUT_OF_MEMORY = ("std::bad_alloc", RAN_AWAY)
_F32_BYTES = 4
# A compiler may hold a tensor several times over, as it folds, pads and converts it.
_COPIES = 8


def unless_short_of_memory(error: CompilerError, function: Function) -> CompilerError:
    """Leaves the case unchecked if the compiler ran out of memory on a program large enough to explain that.

    Whether such a program compiles depends on the machine.
    """
    if error.failure is None or not any(words in error.failure.cause for words in _OUT_OF_MEMORY):
        return error
    sizes = [*(value.type.size for value in function.walk_values()), *map(_dense_kernel, function.walk())]
    if (largest := _F32_BYTES * max(sizes, default=0)) * _COPIES <= memory_limit():
        return error
    reason = (
        f"the compiler ran out of host memory, on a program that may need a tensor of {largest >> 20} MiB"
    )
    return CompilerError(reason, our_mistake=True)


def _dense_kernel(op: Op) -> int:
    """ttnn and XLA expand a grouped convolution's kernel to a dense one, with zeros between the groups."""
    groups: int = max(
        op.attrs.get(name) or 0 for name in ("groups", "feature_group_count", "batch_group_count")
    )
    return groups and groups * op.operands[1].type.size
