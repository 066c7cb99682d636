"""The simulated device, as an executor."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from compiler.ir.errors import IRError
from compiler.ir.graph import Module
from compiler.ir.limits import require_computable
from compiler.ir.types import Array
from compiler.options import CompileOptions
from device.builds import for_build
from device.executor import Observer, interpret
from harness.targets.executors.executor import Executor
from harness.targets.protocol import Execution
from harness.targets.simulator import Quirk, profile_named, run_on_device

_NAME = "Tilefuzz's simulated device"


class Device(Executor[Module]):
    """The device with the runtime rules of an outside compiler's `build`.

    The profile is the one that the reader inferred from the syntax of the TTNN.
    """

    device = _NAME
    is_simulated = True

    def __init__(self, build: str) -> None:
        self.build = build
        self._runtime = partial(for_build, build=build)

    def execute(self, program: Module, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        try:
            for function in program.functions if inputs is not None else ():
                require_computable(function)
        except IRError as error:
            return Execution(unsupported=f"the output is too large to compute: {error}")
        return run_on_device(
            program,
            inputs,
            replace(options, profile=program.profile),
            self._runtime,
            keeps_history=self.keeps_history,
        )

    def interpret(
        self, ttnn: Module, inputs: Sequence[Array], observe: Observer | None = None
    ) -> list[Array]:
        return interpret(ttnn, inputs, profile_named(ttnn.profile, self._runtime), observe)


class PlannedDevice(Executor[Module]):
    """For the built-in compiler's TTNN, which names its chip, with the L1 that the planner settled on."""

    device = _NAME
    is_simulated = True

    def __init__(self, quirk: Quirk | None) -> None:
        self._quirk = quirk

    def execute(self, program: Module, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        uncapped = options if options.l1_bytes is None else replace(options, l1_bytes=None)
        return run_on_device(program, inputs, uncapped, self._quirk, keeps_history=self.keeps_history)
