"""The device while it runs one module: its live tensors, the memory they take, and what went wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from compiler.ir.chip import Chip
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.types import Array, TensorType
from device import memory
from device.attributes import check_configs, config_field, request_of
from device.call import Call, Kernel
from device.formats import DEVICE_DTYPES
from device.profiles import Profile
from device.results import is_view, result_types
from device.sharding import misfit
from device.tensor import Tensor, layout_of, store


class Violation(NamedTuple):
    """`kind` is a kind of finding, and `rule` a stable name with no shapes. `op` is None for an argument."""

    kind: str
    rule: str
    message: str
    op: Op | None


@dataclass(slots=True, eq=False)
class Allocation:
    """Space in a bank. Views share it, and it is given back when the last of its holders is deallocated."""

    bank: memory.Bank
    size: int
    holders: int = 1


@dataclass(slots=True, eq=False)
class Slot:
    """What a value names. `tensor` is None when only types are followed, and `allocation` on the host."""

    type: TensorType
    tensor: Tensor | None
    allocation: Allocation | None
    freed: bool = False

    @property
    def is_gone(self) -> bool:
        return self.freed or (self.allocation is not None and self.allocation.holders <= 0)


Frame = dict[Value, Slot]


def kernel_of(op: Op, profile: Profile) -> Kernel:
    kernel = profile.kernels.get(op.name)
    if kernel is None:
        raise UnsupportedError("the device has no kernel for this op")
    check_configs(op)
    return kernel


def callee_of(op: Op, module: Module) -> Function:
    callee = module.function(op.attrs["callee"])
    if any(inner.name == op.name for inner in callee.ops):
        raise UnsupportedError("a const-eval function that calls another is not supported")
    return callee


def launch(kernel: Kernel, call: Call, operands: Sequence[Array]) -> list[Array]:
    """Raises ValueError or IndexError for a misfit of operands and attributes that no verifier sees."""
    computed = kernel(call, *operands)
    arrays = [np.asarray(array) for array in (computed if isinstance(computed, tuple) else (computed,))]
    if arrays[0].shape != call.result.shape:
        raise ValueError(f"the result has shape {list(arrays[0].shape)}, not {list(call.result.shape)}")
    return arrays


@dataclass(slots=True)
class Machine:
    """After anything that would have stopped a real run, `computing` is false and only types are followed."""

    module: Module
    profile: Profile
    chip: Chip
    computing: bool
    violations: list[Violation] = field(default_factory=list)
    executed: list[tuple[str, TensorType]] = field(default_factory=list)
    dram: memory.Bank = field(init=False)
    l1: memory.Bank = field(init=False)

    def __post_init__(self) -> None:
        self.dram, self.l1 = memory.banks(self.chip)

    def upload(self, type_: TensorType, values: Array | None) -> Slot:
        """An argument, placed as its declared type says."""
        self._check_holdable(type_, None)
        allocation = self._allocate(type_, None)
        tensor = store(values, type_) if values is not None and self.computing else None
        return Slot(type_, tensor, allocation)

    def run(self, function: Function, arguments: Sequence[Slot]) -> list[Slot]:
        frame = dict(zip(function.args, arguments, strict=True))
        for op in function.ops:
            try:
                if op.name == "ttnn.deallocate":
                    self._deallocate(op, frame[op.operands[0]], op.attrs["force"])
                elif op.name == "ttcore.load_cached":
                    self._load_cached(op, frame)
                else:
                    self._dispatch(op, frame)
            except UnsupportedError as error:
                raise UnsupportedError(
                    error.cause, error.location or op.location, error.op or op.name
                ) from None
        returned = [frame[value] for value in function.returns]
        for value, slot in zip(function.returns, returned, strict=True):
            if slot.is_gone:
                self._stop(
                    "use-after-free", "returned-after-free", "is returned after it was freed", value.producer
                )
        self._check_leaks(frame, {*arguments, *returned})
        return returned

    def _report(self, kind: str, rule: str, message: str, op: Op | None) -> None:
        self.violations.append(
            Violation(kind, rule, f"{'an argument' if op is None else op.name} {message}", op)
        )

    def _stop(self, kind: str, rule: str, message: str, op: Op | None) -> None:
        self._report(kind, rule, message, op)
        self.computing = False

    def _operands(self, op: Op, frame: Frame) -> list[Slot]:
        slots = [frame[value] for value in op.operands]
        for slot in slots:
            if slot.is_gone:
                self._stop("use-after-free", "use-after-free", f"reads a {slot.type} that was freed", op)
        return slots

    def _dispatch(self, op: Op, frame: Frame) -> None:
        kernel = kernel_of(op, self.profile)
        slots = self._operands(op, frame)
        call = Call(op, [slot.type for slot in slots], request_of(op))
        types = result_types(call)
        call.result = types[0]
        self._check_call(call, types)
        self.executed.append((op.name, call.result))
        if op.dest is not None:
            # The result takes the place of its destination.
            self._deallocate(op, frame[op.dest], force=False)
        shared = slots[0].allocation if is_view(call) else None
        if shared is not None:
            shared.holders += 1
        allocations = [shared or self._allocate(type_, op) for type_ in types]
        scratch = memory.scratch_bytes(call)
        if self.l1.used <= self.l1.capacity < self.l1.used + scratch:
            self._out_of_memory("l1-scratch", self.l1, scratch, "of scratch space", op)
        tensors = self._compute(kernel, call, slots, types)
        for result, type_, tensor, allocation in zip(op.results, types, tensors, allocations, strict=True):
            frame[result] = Slot(type_, tensor, allocation)
        if config_field(op.attrs, "conv2d_config", "deallocate_activation") and _frees_input(call):
            self._deallocate(op, slots[0], force=False)

    def _check_call(self, call: Call, types: list[TensorType]) -> None:
        op = call.op
        for rule in self.profile.rules_of[op.name]:
            if rule.refuses(call):
                operands = ", ".join(map(str, call.operands))
                self._stop("device-rejects", rule.name, f"{rule.message}; it was given {operands}", op)
        for result, real in zip(op.results, types, strict=True):
            self._check_holdable(real, op)
            declared = result.type
            if declared.layout is not None and declared != real:
                message = f"is declared to give {declared}, but the device holds {real}"
                self._report("wrong-shape-or-type", f"declared-{_difference(declared, real)}", message, op)

    def _check_holdable(self, type_: TensorType, op: Op | None) -> None:
        layout = layout_of(type_)
        if type_.dtype not in DEVICE_DTYPES and layout.memory.on_device:
            self._stop("device-rejects", "no-such-dtype", f"is {type_}, a dtype that the device lacks", op)
        if type_.dtype.is_block_float and not layout.tiled:
            self._stop("device-rejects", "block-float-rows", f"is {type_}, but block floats need tiles", op)
        if reason := misfit(type_.shape, layout, self.chip):
            self._stop("device-rejects", "shards-do-not-fit", f"cannot be {type_}: {reason}", op)

    def _compute(
        self, kernel: Kernel, call: Call, slots: list[Slot], types: list[TensorType]
    ) -> Sequence[Tensor | None]:
        if self.computing:
            call.tensors = [slot.tensor for slot in slots if slot.tensor is not None]
            try:
                arrays = launch(kernel, call, [tensor.values() for tensor in call.tensors])
            except (ValueError, IndexError) as error:
                self._stop("device-rejects", "operands-do-not-fit", f"cannot run: {error}", call.op)
            else:
                return list(map(store, arrays, types))
        return [None] * len(types)

    def _allocate(self, type_: TensorType, op: Op | None) -> Allocation | None:
        place = layout_of(type_).memory
        if not place.on_device:
            return None
        bank, size = self.l1 if place.in_l1 else self.dram, memory.bank_bytes(type_, self.chip)
        if bank.used <= bank.capacity < bank.used + size:
            self._out_of_memory(f"{bank.name.lower()}-full", bank, size, f"for {type_}", op)
        bank.used += size
        return Allocation(bank, size)

    def _out_of_memory(self, rule: str, bank: memory.Bank, size: int, purpose: str, op: Op | None) -> None:
        free = f"only {bank.capacity - bank.used} of {bank.capacity} are free"
        self._stop(
            "out-of-memory", rule, f"needs {size} bytes {purpose} in each {bank.name} bank, but {free}", op
        )

    def _deallocate(self, op: Op, slot: Slot, force: bool) -> None:
        if slot.is_gone:
            self._stop("use-after-free", "double-free", f"frees a {slot.type} that was already freed", op)
            return
        slot.freed, slot.tensor = True, None
        allocation = slot.allocation
        if allocation is not None:
            allocation.holders = 0 if force else allocation.holders - 1
            if allocation.holders == 0:
                allocation.bank.used -= allocation.size

    def _load_cached(self, op: Op, frame: Frame) -> None:
        returned = self.run(callee_of(op, self.module), self._operands(op, frame))
        for result, slot in zip(op.results, returned, strict=True):
            # The cache keeps its hold for the whole run: deallocating a result only ends the use of its name.
            if slot.allocation is not None:
                slot.allocation.holders += 1
            frame[result] = Slot(slot.type, slot.tensor, None)

    def _check_leaks(self, frame: Frame, accounted_for: set[Slot]) -> None:
        for value, slot in frame.items():
            if slot.allocation is not None and not slot.is_gone and slot not in accounted_for:
                accounted_for.add(slot)
                self._report("leak", "leak", f"gives a {slot.type} that is never freed", value.producer)


def _frees_input(call: Call) -> bool:
    """A convolution that is told to free its input does so only in L1."""
    return call.op.name in ("ttnn.conv1d", "ttnn.conv2d") and call.memory.in_l1


def _difference(declared: TensorType, real: TensorType) -> str:
    if declared.dtype is not real.dtype:
        return "dtype"
    return "layout" if layout_of(declared).tiled != layout_of(real).tiled else "memory"
