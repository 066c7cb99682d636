"""Checks TTNN against the device's rules. There is no source to compare with, so values are not checked."""

from compiler.ir.graph import Module
from compiler.options import CompileOptions
from compiler.pipeline import chip_for
from device.executor import Violation, execute
from device.profiles import PROFILES
from harness.checking.outcome import Outcome
from harness.judging.both_devices import on_both_devices
from harness.judging.verdict import Status, Verdict
from harness.targets.executors.device import PlannedDevice
from harness.targets.executors.official_ttnn import OfficialTtnn
from harness.targets.protocol import Execution, Failure


def check_ttnn(module: Module, options: CompileOptions, real: OfficialTtnn | None = None) -> Outcome:
    """A dry run that lists every violation. Raises UnsupportedError for what the device lacks."""
    violations = execute(module, None, PROFILES[options.profile], chip_for(module, options)).violations
    if real is not None:
        simulated = Execution(
            failures=[Failure(each.kind, each.rule, _with_line(each)) for each in violations]
        )
        run = real.run(module, None, options, PlannedDevice(None), simulated)
        verdict = on_both_devices(simulated, run, lambda each: Verdict(each, tuple(each.failures)))
        kind = verdict.failures[0].kind if verdict.failures else None
        taken = f"keeps the rules of {options.profile}, and {real.name} takes it; values need its source"
        return Outcome(verdict.status, message=verdict.message or taken, kind=kind)
    if violations:
        return Outcome(
            Status.FINDING, message="\n".join(map(_with_line, violations)), kind=violations[0].kind
        )
    return Outcome(Status.PASS, message=f"keeps the rules of {options.profile}; values need its source")


def _with_line(violation: Violation) -> str:
    location = violation.op and violation.op.location
    return f"{f'line {location.line}: ' if location else ''}{violation.kind}: {violation.message}"
