"""The simulated device, as an executor."""

from collections.abc import Sequence
from dataclasses import replace

from compiler.ir.graph import Module
from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.targets.executors.executor import Executor
from harness.targets.on_device import Quirk, run_on_device
from harness.targets.protocol import Execution


class Device(Executor[Module]):
    """For an outside compiler's TTNN, whose spelling says which runtime it is meant for."""

    device = "Tilefuzz's simulated device"
    is_simulated = True

    def execute(self, program: Module, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        return run_on_device(program, inputs, replace(options, profile=program.profile))


class PlannedDevice(Device):
    """For the built-in compiler's TTNN, which names its chip, with the L1 that the planner settled on."""

    def __init__(self, quirk: Quirk | None) -> None:
        self._quirk = quirk

    def execute(self, program: Module, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        uncapped = options if options.l1_bytes is None else replace(options, l1_bytes=None)
        return run_on_device(program, inputs, uncapped, self._quirk)
