"""Where the planner would like operands and results: by the policy, as far as ops and constraints allow."""

from compiler.ir.graph import Op, Value
from compiler.ir.types import Memory
from compiler.options import CompileOptions
from compiler.passes import lowering
from compiler.passes.ttnn_building import CONVERSION, layout_of

_ON_DEVICE = [memory for memory in Memory if memory.on_device]
# For each policy, the places to try, best first.
_CHOICES = {
    policy.spelling: (policy, Memory.L1 if policy.in_l1 else policy, *_ON_DEVICE) for policy in _ON_DEVICE
}
_SHARDING_RESULTS = ("ttnn.matmul", "ttnn.linear", "ttnn.reshape")
_PLACEMENT_WORDS = frozenset(("interleaved", *(memory.spelling for memory in Memory if memory.is_sharded)))


def pinned_operands(op: Op) -> list[Value]:
    """The operands that a workaround has placed, and that the planner must not move."""
    if not (pinned := lowering.PINNED.get(op.name)):
        return []
    names = op.definition.operand_names(len(op.operands), op.attrs)
    return [value for value, name in zip(op.operands, names, strict=False) if name in pinned]


def policy_of(options: CompileOptions) -> str:
    """The memory policy in force. Optimisation level 2 turns the default, DRAM, into height sharding."""
    shards = options.optimization_level == 2 and options.memory_policy == "dram"
    return "height_sharded" if shards else options.memory_policy


def _constraint_allows(op: Op, index: int, memory: Memory) -> bool:
    """Whether `operand_constraints` allows `memory`.

    The entry after those of the operands is the result's. An entry that names neither DRAM nor L1 allows
    both.
    """
    constraints = op.attrs["operand_constraints"]
    if constraints is None or index >= len(constraints):
        return True
    words = constraints[index]
    if not memory.in_l1:
        return "dram" in words or "l1" not in words
    if "dram" in words and "l1" not in words:
        return False
    return (
        words.isdisjoint(_PLACEMENT_WORDS)
        or (memory.spelling if memory.is_sharded else "interleaved") in words
    )


def _works_on_shards(op: Op, index: int, memory: Memory) -> bool:
    is_result = index == len(op.operands)
    traits = op.definition.traits
    if "pool" in traits:
        return is_result and memory is Memory.HEIGHT_SHARDED
    shape = op.result.type.shape if "elementwise" in traits else None
    if shape is None and op.name != "ttnn.softmax" and not (is_result and op.name in _SHARDING_RESULTS):
        return False
    for value in op.operands + op.results:
        if not layout_of(value).tiled or shape not in (None, value.type.shape):
            return False
    return True


def takes(op: Op, index: int, memory: Memory) -> bool:
    """Whether operand `index`, or the result if that is past the operands, may be in `memory`."""
    if op.name == CONVERSION:
        return True
    if op.name in lowering.PINNED and index < len(op.operands) and op.operands[index] in pinned_operands(op):
        return memory is layout_of(op.operands[index]).memory
    if op.definition.writes is not None and index in (op.definition.writes, len(op.operands)):
        # A tensor that is written in place stays out of L1: the write must reach the caller's buffer.
        return not memory.in_l1
    if "operand_constraints" in op.attrs and not _constraint_allows(op, index, memory):
        return False
    return not memory.is_sharded or _works_on_shards(op, index, memory)


def preferred_memory(op: Op, index: int, value: Value, policy: str) -> Memory:
    """The best place for `value`, which is operand `index`, or a result if that is past the operands."""
    # A conversion stays in DRAM: its user loads the result, and the two steps merge.
    if op.name == CONVERSION or not layout_of(value).memory.on_device or 0 in value.type.shape:
        return Memory.DRAM
    for memory in _CHOICES[policy]:
        if takes(op, index, memory):
            return memory
    return Memory.L1
