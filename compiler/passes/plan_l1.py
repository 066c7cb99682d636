"""Puts tensors into L1 as `memory_policy` and `operand_constraints` ask, as far as they fit.

One walk over the ops tracks what is resident. Before an op runs, its scratch space comes first, then its
result, then its operands. What is in the way is spilled to DRAM, oldest first, and reloaded for a later user.
"""

from compiler.dialects.builder import Builder
from compiler.ir.attributes import Record
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.programs import RUNNING_PROGRAMS
from compiler.ir.types import Memory, TensorType
from compiler.passes.l1_usage import placed, scratch_bytes, tensor_bytes
from compiler.passes.placement import pinned_operands, policy_of, preferred_memory, takes
from compiler.passes.rewrite import Context, Pass
from compiler.passes.ttnn_building import conversion, layout_of


class Plan:
    """The state of the walk. Both maps lead from a value of the unplanned function to a copy of it."""

    def __init__(self, function: Function, context: Context) -> None:
        self.context = context
        self.builder = Builder()
        self._make_room = context.hook(make_room)
        self._policy = policy_of(context.options)
        self.free = context.chip.usable_l1
        self.resident: dict[Value, Value] = {}
        self.outside: dict[Value, Value] = {}
        self.returned = set(function.returns)
        self.pinned = {value for value in function.returns if layout_of(value).memory.in_l1}
        self.placed = {value for op in function.ops for value in pinned_operands(op)}
        self.last_user = {value: op for op in function.ops for value in op.operands}
        for arg in function.args:
            if arg in self.last_user or arg in self.returned:
                self.define(arg)

    def size(self, type_: TensorType) -> int:
        layout = type_.layout
        return tensor_bytes(type_, self.context.chip) if layout is not None and layout.memory.in_l1 else 0

    def define(self, value: Value) -> None:
        if layout_of(value).memory.in_l1:
            self.resident[value] = value
            self.free -= self.size(value.type)
        else:
            self.outside[value] = value

    def release(self, value: Value) -> None:
        if value in self.resident:
            self.free += self.size(self.resident.pop(value).type)

    def spill(self, value: Value) -> None:
        if value not in self.outside:
            in_dram = placed(value.type, Memory.DRAM, self.context.chip)
            self.outside[value] = self.builder.insert(conversion(self.resident[value], in_dram))
            self.context.fired["spill-to-dram"] += 1
        self.release(value)

    def evict(self, needed: int, keep: list[Value]) -> bool:
        """Spill until `needed` bytes are free. If sparing `keep` makes that impossible, spill nothing."""
        if needed <= self.free:
            return True
        victims, free = [], self.free
        for value, copy in self.resident.items():
            if free >= needed:
                break
            if value not in keep and value not in self.pinned and value not in self.placed:
                victims.append(value)
                free += self.size(copy.type)
        if free >= needed:
            for value in victims:
                self.spill(value)
        return free >= needed

    def results_size(self, op: Op) -> int:
        total = 0
        for result in op.results:
            total += self.size(result.type)
        return total

    def place_results(self, op: Op, reserved: int) -> int:
        """Puts results into L1 beside the `reserved` bytes, and says how many are reserved then."""
        for result in op.results:
            memory = preferred_memory(op, len(op.operands), result, self._policy)
            if memory.in_l1 and result not in self.returned and result not in self.placed:
                wanted = placed(result.type, memory, self.context.chip)
                if self.evict(needed := reserved + self.size(wanted), op.operands):
                    reserved = needed - self.size(result.type)
                    result.type = wanted
                    self.context.fired["shard-result" if memory.is_sharded else "result-in-l1"] += 1
        return reserved

    def fetch(self, op: Op, index: int, reserved: int) -> Value:
        """The copy of an operand that `op` reads. It is loaded into L1 if that leaves `reserved` bytes."""
        value = op.operands[index]
        if value in self.resident:
            return self.resident[value]
        memory = preferred_memory(op, index, value, self._policy)
        if memory.in_l1:
            wanted = placed(value.type, memory, self.context.chip)
            if (size := self.size(wanted)) + reserved <= self.free:
                self.resident[value] = self.builder.insert(conversion(self.outside[value], wanted))
                self.free -= size
                self.context.fired["load-operand"] += 1
                return self.resident[value]
        return self.outside[value]

    def add(self, op: Op) -> None:
        operands, scratch = op.operands, scratch_bytes(op)
        if op.name in RUNNING_PROGRAMS:
            # Each program is planned on its own, for the whole of L1.
            scratch = self.context.chip.usable_l1
        for index, value in enumerate(operands):
            if value in self.resident and not takes(op, index, layout_of(self.resident[value]).memory):
                self.spill(value)
        # Only a signature puts a result into L1 before the plan does.
        self._make_room(self, op, scratch + self.results_size(op))
        reserved = self.place_results(op, scratch + self.results_size(op))
        fetched, dying = [], []
        for index, value in enumerate(operands):
            fetched.append(self.fetch(op, index, reserved))
            if self.last_user[value] is op and value not in self.pinned:
                dying.append(value)
        op.operands = fetched
        if op.name == "ttnn.conv2d" and operands[0] in dying and operands[0] in self.resident:
            self._let_conv_free_its_input(op)
        if "operand_constraints" in op.attrs:
            op.attrs = {name: value for name, value in op.attrs.items() if name != "operand_constraints"}
        for result in self.builder.append(op):
            self.define(result)
            if result not in self.last_user and result not in self.returned:
                dying.append(result)
        for value in dying:
            self.release(value)

    def _let_conv_free_its_input(self, op: Op) -> None:
        config = op.attrs["conv2d_config"] or Record("ttnn.conv2d_config")
        fields = (("deallocate_activation", True), *config.fields)
        op.attrs = op.attrs | {"conv2d_config": config._replace(fields=fields)}
        self.context.fired["conv-frees-its-input"] += 1


def make_room(plan: Plan, op: Op, needed: int) -> None:
    """An op needs its scratch space wherever its result goes. Its own operands are the last to leave."""
    if not plan.evict(needed, op.operands) and not plan.evict(needed, []):
        raise UnsupportedError(f"needs {needed} bytes of L1, and {plan.free} are free", op.location, op.name)


def _has_work(function: Function, context: Context) -> bool:
    return (
        policy_of(context.options) != "dram"
        or any("operand_constraints" in op.attrs for op in function.ops)
        or any(layout_of(value).memory.in_l1 for value in (*function.args, *function.returns))
    )


def _least_l1(op: Op, context: Context) -> int:
    return scratch_bytes(op) + sum(tensor_bytes(value.type, context.chip) for value in pinned_operands(op))


def _run(module: Module, context: Context) -> None:
    if context.options.l1_bytes is not None:
        # No plan can shrink scratch space, so a cap below it is raised to the smallest L1 in which the
        # program runs.
        floor = max(
            (_least_l1(op, context) for function in module.functions for op in function.ops), default=0
        )
        if floor > context.chip.usable_l1:
            module.chip = context.chip = context.chip._replace(
                l1_size=context.chip.l1_unreserved_base + floor
            )
    for function in module.functions:
        if _has_work(function, context):
            plan = Plan(function, context)
            for op in function.ops:
                plan.add(op)
            function.ops = plan.builder.ops


PASS = Pass(
    "plan-l1", _run, ("result-in-l1", "shard-result", "load-operand", "spill-to-dram", "conv-frees-its-input")
)
