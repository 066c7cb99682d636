"""Reruns a finding from its repro alone."""

from contextlib import nullcontext
from dataclasses import dataclass

from harness.findings.blame import diagnose
from harness.findings.dossier import explain
from harness.findings.repro import Repro, read_repro
from harness.findings.signature import signature_of
from harness.judge import Verdict, judge
from harness.opening import opened
from harness.targets.protocol import Target, TargetSpec


@dataclass(frozen=True)
class Replay:
    """`signature` is that of the failure seen now, if there is one."""

    repro: Repro
    verdict: Verdict
    signature: str | None
    message: str

    @property
    def status(self) -> str:
        return self.verdict.status


def replay(
    text: str,
    *,
    command: str | None = None,
    plugin: str | None = None,
    fault: bool = True,
    target: Target | None = None,
) -> Replay:
    """Run a repro on the target that it names, or on an open one. Raises IRError or UsageError."""
    repro = read_repro(text)
    spec = TargetSpec(repro.target, repro.fault if fault else None, command, plugin)
    with opened(spec) if target is None else nullcontext(target) as running:
        verdict = judge(running, repro.case)
        if not verdict.failures:
            return Replay(repro, verdict, None, verdict.message)
        failing = diagnose(running, repro.case, verdict)
        signature = signature_of(running, failing)
    message = explain(signature, failing.step, verdict.message)
    if signature != repro.signature:
        message += f"\nthe repro was stored as: {repro.signature}"
    return Replay(repro, verdict, signature, message)
