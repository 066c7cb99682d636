"""Our device as a stand-in for the runtime inside a PJRT plugin.

A plugin brings its own ttnn, whose kernels take other dtypes than those that the device's rules were recorded
from. So a dtype counts as refused only where that runtime was seen to refuse it, on a mocked card.
"""

from collections.abc import Sequence
from dataclasses import replace

from compiler.ir.errors import IRError
from compiler.ir.graph import Module
from compiler.ir.types import UI16, UI32, Array
from compiler.options import CompileOptions
from device.call import Rule, ops
from device.executor import interpret
from device.profiles import Profile
from harness.targets.executors.device import Device
from harness.targets.on_device import run_on_device
from harness.targets.protocol import Execution

_ABOUT_DTYPES = frozenset(("dtype", "narrow-reshape", "tilize-ui8", "argmax-integers"))
_SEEN = (
    Rule("unsigned-neg", ops("neg"), "has no kernel for ui32", lambda call: call.dtype is UI32),
    Rule("ui16-extremum", ops("maximum minimum"), "has no kernel for ui16", lambda call: call.dtype is UI16),
)


def _as_seen(profile: Profile) -> Profile:
    return replace(
        profile, rules=(*(rule for rule in profile.rules if rule.name not in _ABOUT_DTYPES), *_SEEN)
    )


class PluginRuntime(Device):
    def execute(self, program: Module, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        execution = run_on_device(program, inputs, replace(options, profile=program.profile), _as_seen)
        if inputs is None or not execution.failures or execution.failures[0].cause != "declared-dtype":
            return execution
        # Nor do we know which dtypes those kernels give, so the compiler is believed.
        try:
            return Execution(interpret(program, inputs), coverage=execution.coverage)
        except IRError as error:
            return Execution(unsupported=str(error), coverage=execution.coverage)
