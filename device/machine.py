"""The device while it runs one module: its live tensors, the memory they take, and what went wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from compiler.dialects.tt.memory import BEGIN, END, SLOTS
from compiler.ir.chip import Chip
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.programs import CASE, RUNNING_PROGRAMS, programs_of
from compiler.ir.types import Array, Memory, TensorType
from device import memory
from device.attributes import config_field, request_of
from device.call import CONVOLUTIONS, Call, Kernel
from device.control_flow import branch_of, scalar_of, trips
from device.formats import DEVICE_DTYPES
from device.history import History
from device.kernels.memory import keeps_bytes
from device.launch import (
    DEALLOCATE,
    LOAD_CACHED,
    MISFITS,
    callee_of,
    expiring,
    functions_of,
    kernel_of,
    launch,
)
from device.memory import Allocation, Bank
from device.profiles import Profile
from device.results import believed_types, is_view, result_types
from device.sharding import misfit
from device.slots import Buffer, Frame, Slot
from device.tensor import layout_of, store
from device.traces import CapturedTrace


class Violation(NamedTuple):
    """`kind` is a kind of finding, and `rule` a stable name with no shapes. `op` is None for an argument."""

    kind: str
    rule: str
    message: str
    op: Op | None


# Nested loops could otherwise run for hours.
_MOST_EXECUTED = 2_000_000

_TRACE_MARKS = frozenset((SLOTS, BEGIN, END))
_type_of = attrgetter("type")

Buffers = list[Buffer | None]


@dataclass(slots=True)
class Cache:
    """What outlasts a call, beside its arguments."""

    # For each call of a const-eval function, the buffers that it was last given and those that it gave.
    constants: dict[Op, tuple[Buffers, Buffers]] = field(default_factory=dict)
    traces: dict[Op, CapturedTrace] = field(default_factory=dict)


class Machine:
    """After anything that would have stopped a real run, `computing` is false and only types are followed."""

    def __init__(self, module: Module, profile: Profile, chip: Chip, computing: bool, cache: Cache) -> None:
        self.computing = computing
        self.violations: list[Violation] = []
        self.executed: list[tuple[str, TensorType]] = []
        self.unsourced: list[str] = []
        self.written: set[Buffer] = set()
        self.history: History | None = None
        self._functions = functions_of(module)
        self._profile = profile
        self._chip = chip
        self._cache = cache
        self._recording = False
        # The trace that is being captured or replayed, from when its slots are filled until its captured ops
        # begin.
        self._recorded: CapturedTrace | None = None
        self._replayed: CapturedTrace | None = None
        # For each call of a const-eval function, the memory that its cached results take.
        self._cached: dict[Op, list[Allocation]] = {}
        self._dram, self._l1 = memory.banks(chip)

    def upload(self, type_: TensorType, held: Array | Buffer | None) -> Slot:
        """An argument, placed as its declared type says."""
        slot = Slot(type_, None, self._allocate(type_, None))
        if held is not None and self.computing:
            slot.buffer = held if isinstance(held, Buffer) else Buffer(store(held, type_))
        return slot

    def run(self, function: Function, arguments: Sequence[Slot]) -> list[Slot]:
        return self._run(function, arguments)

    def _run(self, function: Function, arguments: Sequence[Slot]) -> list[Slot]:
        frame = dict(zip(function.args, arguments, strict=True))
        # A function without any deallocation was dumped before the pass that inserts them, so the device
        # frees each tensor after its last use.
        freed = {op.operands[0] for op in function.ops if op.name == DEALLOCATE}
        expired = {} if _frees_all(function, freed) else expiring(function)
        try:
            for op in function.ops:
                if op.name == DEALLOCATE:
                    self._deallocate(op, frame[op.operands[0]], op.attrs["force"])
                elif op.name in _TRACE_MARKS:
                    self._follow_trace(op, frame)
                elif op.name in RUNNING_PROGRAMS:
                    results = (self._branch if op.name == CASE else self._loop)(op, self._operands(op, frame))
                    frame.update(zip(op.results, results, strict=True))
                else:
                    self._step(op, frame)
                if op in expired:
                    for value in expired[op]:
                        slot = frame[value]
                        slot.buffer = None
                        if not freed and not slot.is_gone():
                            self._deallocate(op, slot, force=False)
        except UnsupportedError as error:
            raise type(error)(error.cause, error.location or op.location, error.op or op.name) from None
        returned = [frame[value] for value in function.returns]
        for value, slot in zip(function.returns, returned, strict=True):
            if slot.is_gone():
                message = "is returned after it was freed"
                self._stop("use-after-free", "returned-after-free", message, value.producer)
        self._check_leaks(frame, {*arguments, *returned})
        return returned

    def _step(self, op: Op, frame: Frame) -> None:
        # The op may overwrite or free an operand, so the history takes the operands' tensors before it runs.
        read = []
        for value in op.operands:
            if buffer := frame[value].buffer:
                read.append(buffer.tensor)
        if op.name == LOAD_CACHED:
            self._load_cached(op, frame)
        else:
            self._dispatch(op, frame)
        if self.computing and self.history is not None:
            for value in op.results:
                if buffer := frame[value].buffer:
                    self.history.add(op, read, buffer.chips)

    def _report(self, kind: str, rule: str, message: str, op: Op | None) -> None:
        subject = "an argument" if op is None else op.name
        # An op in a loop would otherwise be reported on every trip.
        if (violation := Violation(kind, rule, f"{subject} {message}", op)) not in self.violations:
            self.violations.append(violation)

    def _stop(self, kind: str, rule: str, message: str, op: Op | None) -> None:
        self._report(kind, rule, message, op)
        self.computing = False

    def _operands(self, op: Op, frame: Frame) -> list[Slot]:
        slots = []
        for value in op.operands:
            slot = frame[value]
            if slot.is_gone():
                self._stop("use-after-free", "use-after-free", f"reads a {slot.type} that was freed", op)
            slots.append(slot)
        return slots

    def _dispatch(self, op: Op, frame: Frame) -> None:
        profile, name, writes = self._profile, op.name, op.definition.writes
        kernel = kernel_of(op, profile.kernels)
        operands = self._operands(op, frame)
        call = Call(op, list(map(_type_of, operands)), request_of(op), self._chip)
        types = result_types(call)
        usual = types[0].dtype
        if profile.believes_dtypes:
            types = believed_types(call, types)
        call.result = types[0]
        self.executed.append((name, call.result))
        for rule in profile.rules_of[name]:
            if rule.refuses(call):
                given = ", ".join(map(str, call.operands))
                self._stop("device-rejects", rule.name, f"{rule.message}; it was given {given}", op)
        if self._recording and _crosses_to_host(call):
            self._stop("device-rejects", "host-in-trace", "talks to the host while a trace is recorded", op)
        if op.dest is not None:
            # The result takes the place of its destination.
            self._deallocate(op, frame[op.dest], force=False)
        viewed = operands[0] if is_view(call) else None
        if writes is not None:
            frame[op.result] = operands[writes]
        else:
            shared = viewed.allocation if viewed else None
            for index, result in enumerate(op.results):
                real = types[index]
                if result.type is not real and result.type != real and result.type.layout is not None:
                    self._report_declaration(op, result.type, real)
                frame[result] = Slot(real, None, self._allocate(real, op, shared))
        scratch = memory.scratch_bytes(call)
        if scratch and self._l1.used <= self._l1.capacity < self._l1.used + scratch:
            self._out_of_memory("l1-scratch", self._l1, scratch, "of scratch space", op)
        if self.computing and viewed:
            frame[op.result].buffer = viewed.buffer
        elif self.computing:
            self._compute(kernel, call, operands, frame)
            if gap := profile.gap(call, usual):
                self.unsourced.append(gap)
        # A convolution that is told to free its input does so only in L1.
        frees_input = name in CONVOLUTIONS and call.memory.in_l1
        if frees_input and config_field(op.attrs, "conv2d_config", "deallocate_activation"):
            self._deallocate(op, operands[0], force=False)

    def _report_declaration(self, op: Op, declared: TensorType, real: TensorType) -> None:
        if declared.dtype is not real.dtype:
            difference = "dtype"
        else:
            difference = "layout" if layout_of(declared).tiled != layout_of(real).tiled else "memory"
        message = f"is declared to give {declared}, but the device holds {real}"
        self._report("wrong-shape-or-type", f"declared-{difference}", message, op)

    def _compute(self, kernel: Kernel, call: Call, operands: list[Slot], frame: Frame) -> None:
        results = call.op.results
        if keeps_bytes(kernel, call) and operands[0].buffer:
            frame[results[0]].buffer = Buffer(operands[0].buffer.tensor)
            return
        for index, array in enumerate(self._launch(kernel, call, list(map(Slot.values, operands)))):
            slot = frame[results[index]]
            if slot.buffer is None:
                slot.buffer = Buffer(store(array, slot.type))
            else:
                slot.buffer.tensor = store(array, slot.type)
                self.written.add(slot.buffer)

    def _launch(self, kernel: Kernel, call: Call, operands: Sequence[Array]) -> list[Array]:
        """Gives no results if the kernel cannot run."""
        try:
            return launch(kernel, call, operands)
        except MISFITS as error:
            self._stop("device-rejects", "operands-do-not-fit", f"cannot run: {error}", call.op)
            return []

    def _allocate(
        self, type_: TensorType, op: Op | None, shared: Allocation | None = None
    ) -> Allocation | None:
        """Allocates space for `type_`. A view instead adds a reference to the `shared` allocation."""
        size, place, refusals = _footprint(type_, self._chip)
        for rule, message in refusals:
            self._stop("device-rejects", rule, message, op)
        if shared is not None and shared.holders:
            shared.holders += 1
            return shared
        if not place.on_device:
            return None
        bank = self._l1 if place.in_l1 else self._dram
        if bank.used <= bank.capacity < bank.used + size:
            self._out_of_memory(f"{bank.name.lower()}-full", bank, size, f"for {type_}", op)
        bank.used += size
        return Allocation(bank, size)

    def _out_of_memory(self, rule: str, bank: Bank, size: int, purpose: str, op: Op | None) -> None:
        free = f"only {bank.capacity - bank.used} of {bank.capacity} are free"
        message = f"needs {size} bytes {purpose} in each {bank.name} bank, but {free}"
        self._stop("out-of-memory", rule, message, op)

    def _deallocate(self, op: Op, slot: Slot, force: bool) -> None:
        if slot.is_gone():
            self._stop("use-after-free", "double-free", f"frees a {slot.type} that was already freed", op)
            return
        slot.freed, slot.buffer = True, None
        if slot.allocation is not None:
            slot.allocation.release(force)

    def _load_cached(self, op: Op, frame: Frame) -> None:
        """As in tt-mlir's runtime, the cache is keyed by the tensors' identity, not by their values."""
        operands, computing = self._operands(op, frame), self.computing
        given = [slot.buffer for slot in operands]
        known, kept = self._cache.constants.get(op, (None, []))
        hit = computing and known == given
        self.computing = computing and not hit
        # A loop comes here on every trip, and the cache holds only one set of results.
        for allocation in self._cached.pop(op, ()):
            if allocation.holders:
                allocation.release(force=True)
        returned = self._run(callee_of(op, self._functions), operands)
        self._cached[op] = [slot.allocation for slot in returned if slot.allocation]
        if hit:
            self.computing = True
        else:
            kept = [slot.buffer for slot in returned]
            if self.computing:
                self._cache.constants[op] = given, kept
        for result, slot, buffer in zip(op.results, returned, kept, strict=True):
            # The cache holds a reference for the whole run, so deallocating a result does not free its
            # memory.
            if slot.allocation is not None and not slot.is_gone():
                slot.allocation.holders += 1
            frame[result] = Slot(slot.type, buffer, None)

    def _scalar(self, slot: Slot) -> float:
        assert slot.buffer is not None
        return scalar_of([tensor.values() for tensor in slot.buffer.chips])

    def _run_program(self, name: str, arguments: Sequence[Slot]) -> list[Slot]:
        """The runtime retains a program's arguments, so freeing one there frees no memory.

        The caller owns each slot that is returned.
        """
        if len(self.executed) > _MOST_EXECUTED:
            raise UnsupportedError(f"a run of more than {_MOST_EXECUTED:,} ops is not supported")
        owners = {Slot(slot.type, slot.buffer, None): slot for slot in arguments}
        returned = self._run(self._functions[name], list(owners))
        results = [_alias(owners.get(slot, slot)) for slot in returned]
        _release(set(returned))
        return results

    def _branch(self, op: Op, operands: list[Slot]) -> list[Slot]:
        """A dry run checks every branch."""
        names = [branch_of(op, self._scalar(operands[0]))] if self.computing else programs_of(op)
        for name in names[:-1]:
            _release(self._run_program(name, operands[1:]))
        return self._run_program(names[-1], operands[1:])

    def _loop(self, op: Op, operands: list[Slot]) -> list[Slot]:
        """A dry run checks the condition and one trip."""
        state, changed = list(map(_alias, operands)), op.attrs["output_indices"]

        def holds(condition: str) -> bool:
            flags = self._run_program(condition, state)
            goes_on = self.computing and self._scalar(flags[0]) != 0
            _release(flags)
            return goes_on

        if not self.computing and op.attrs["condition_program"] is not None:
            holds(op.attrs["condition_program"])
        for _ in trips(op, lambda at: self._scalar(operands[at]), holds) if self.computing else (None,):
            for at, slot in zip(changed, self._run_program(op.attrs["body_program"], state), strict=True):
                _release([state[at]])
                state[at] = slot
            if not self.computing:
                break
        results = [_alias(state[at]) for at in changed]
        _release(state)
        return results

    def _follow_trace(self, op: Op, frame: Frame) -> None:
        """In a later call, the ops that set up a trace and warm it up compute nothing."""
        self._recording, traces = op.name == BEGIN, self._cache.traces
        if op.name == SLOTS and self.computing:
            if op in traces:
                traces[op].fill_slots(frame)
                self._replayed, self.computing = traces[op], False
            else:
                self._recorded = traces[op] = CapturedTrace(op, frame)
        elif op.name == BEGIN:
            if self._recorded is not None:
                self._recorded.record(frame)
            if self._replayed is not None:
                self._replayed.replay(frame)
                self.computing = True
            self._recorded = self._replayed = None

    def _check_leaks(self, frame: Frame, accounted_for: set[Slot]) -> None:
        for value, slot in frame.items():
            if not slot.freed and slot.allocation and slot.allocation.holders and slot not in accounted_for:
                self._report("leak", "leak", f"gives a {slot.type} that is never freed", value.producer)


def _frees_all(function: Function, freed: set[Value]) -> bool:
    """Whether each result is deallocated or returned, so that the device need not look for last uses."""
    ended = freed.union(function.returns)
    return bool(freed) and ended.issuperset([value for op in function.ops for value in op.results])


def _alias(slot: Slot) -> Slot:
    """Another holder of the same tensor."""
    allocation = None if slot.is_gone() else slot.allocation
    if allocation is not None:
        allocation.holders += 1
    return Slot(slot.type, slot.buffer, allocation)


def _release(slots: Iterable[Slot]) -> None:
    for slot in slots:
        if slot.allocation is not None and not slot.is_gone():
            slot.allocation.release(force=False)


def _crosses_to_host(call: Call) -> bool:
    """A convolution's weights count too: it uploads them itself."""
    return len({layout.memory.on_device for layout in (*call.layouts, call.result_layout)}) > 1


@lru_cache(maxsize=4096)
def _footprint(type_: TensorType, chip: Chip) -> tuple[int, Memory, list[tuple[str, str]]]:
    """A type's bytes in each bank, its memory, and the name and message of each rule that forbids it."""
    layout, refusals = layout_of(type_), []
    if type_.dtype not in DEVICE_DTYPES and layout.memory.on_device:
        refusals.append(("no-such-dtype", f"is {type_}, a dtype that the device lacks"))
    if type_.dtype.is_block_float and not layout.tiled:
        refusals.append(("block-float-rows", f"is {type_}, but block floats need tiles"))
    if reason := misfit(type_.shape, layout, chip):
        refusals.append(("shards-do-not-fit", f"cannot be {type_}: {reason}"))
    return memory.bank_bytes(type_, chip), layout.memory, refusals
