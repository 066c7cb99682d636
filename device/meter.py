"""Measures what one call of a TTNN module costs. The run is dry, so it takes no inputs and has no noise."""

from collections import Counter
from typing import NamedTuple

from compiler.dialects.tt.memory import BEGIN, SLOTS
from compiler.ir.chip import Chip
from compiler.ir.graph import Module, Op
from compiler.ir.types import TILE, TensorType, physical_extent
from device.attributes import config_field, request_of
from device.call import CONVOLUTIONS, Call
from device.formats import bytes_per_tile
from device.machine import Cache
from device.memory import scratch_bytes
from device.mesh.machine import MeshMachine
from device.profiles import Profile
from device.slots import Frame
from device.tensor import layout_of


class Cost(NamedTuple):
    """The cost on one chip. `bytes_moved` is the traffic to and from DRAM and the host.

    `peak_l1` is that of one core, and includes the circular buffers of the op that is running.
    """

    ops: int
    bytes_moved: int
    peak_dram: int
    peak_l1: int


class Measurement(NamedTuple):
    """`ops` counts the ops of a call by name, and `fused` counts those that have absorbed another op.

    `broken_rules` names the device's rules that the program breaks.
    """

    cost: Cost
    ops: Counter[str]
    fused: Counter[str]
    broken_rules: frozenset[str]


def measure(module: Module, profile: Profile, chip: Chip) -> Measurement:
    """A loop counts as one trip, and every branch counts. Raises UnsupportedError.

    Const-eval functions and the warm-up of a trace run only in the first call, so they count only towards the
    peaks.
    """
    meter = _Meter(module, profile, chip)
    arguments = [meter.upload(arg.type, None) for arg in module.entry.args]
    meter.note_peaks()
    meter.run(module.entry, arguments)
    cost = Cost(meter.ops.total(), meter.moved, meter.peak_dram * chip.num_dram_channels, meter.peak_l1)
    return Measurement(cost, meter.ops, meter.fused, frozenset(one.rule for one in meter.violations))


class _Meter(MeshMachine):
    def __init__(self, module: Module, profile: Profile, chip: Chip) -> None:
        super().__init__(module, profile, chip, computing=False, cache=Cache())
        self.ops, self.fused = Counter[str](), Counter[str]()
        self.moved = self.peak_dram = self.peak_l1 = 0
        self._is_first_call_only = False

    def note_peaks(self, scratch: int = 0) -> None:
        self.peak_dram = max(self.peak_dram, self._dram.used)
        self.peak_l1 = max(self.peak_l1, self._l1.used + scratch)

    def _dispatch(self, op: Op, frame: Frame) -> None:
        operands = [frame[value] for value in op.operands]
        super()._dispatch(op, frame)
        results = [frame[value] for value in op.results]
        shared = results[0].allocation if operands and results and op.definition.writes is None else None
        is_view = shared is not None and shared is operands[0].allocation
        call = Call(op, [slot.type for slot in operands], request_of(op), self._chip)
        self.note_peaks(scratch_bytes(call) if results and not is_view else 0)
        if self._is_first_call_only:
            return
        self.ops[op.name] += 1
        self.fused.update(f"{op.name} with {part}" for part in _absorbed(op))
        if not is_view and "empty" not in op.definition.traits:
            self.moved += sum(_traffic(slot.type) for slot in (*operands, *results))

    def _load_cached(self, op: Op, frame: Frame) -> None:
        outer, self._is_first_call_only = self._is_first_call_only, True
        super()._load_cached(op, frame)
        self._is_first_call_only = outer

    def _follow_trace(self, op: Op, frame: Frame) -> None:
        super()._follow_trace(op, frame)
        if op.name in (SLOTS, BEGIN):
            self._is_first_call_only = op.name == SLOTS


def _absorbed(op: Op) -> list[str]:
    """The work that an op does through an attribute or an optional operand, in place of another op."""
    is_convolution, attrs = op.name in CONVOLUTIONS, op.attrs
    parts = {
        "an activation": attrs.get("activation")
        or (is_convolution and config_field(attrs, "conv2d_config", "activation")),
        "a transpose": attrs.get("transpose_a") or attrs.get("transpose_b"),
        "a bias": is_convolution and len(op.operands) > 2,
    }
    return [part for part, is_there in parts.items() if is_there]


def _traffic(type_: TensorType) -> int:
    """The bytes that reading or writing a whole tensor moves off the chip, with its padding."""
    layout = layout_of(type_)
    if layout.memory.in_l1:
        return 0
    rows, columns = physical_extent(type_.shape, layout.tiled)
    return rows * columns * bytes_per_tile(type_.dtype) // (TILE * TILE)
