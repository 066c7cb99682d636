"""Reruns a finding from its repro alone."""

import multiprocessing
from contextlib import ExitStack, nullcontext
from multiprocessing.connection import Connection
from typing import NamedTuple

from harness.findings.costs import replay_cost
from harness.findings.description import explain, message_of
from harness.findings.repro import read_repro
from harness.findings.signature import Signature, plain_signature, signature_for
from harness.findings.stored import is_earlier_form, rerun
from harness.judging.blame import diagnose
from harness.judging.fatal_failures import DEFAULT_CASE_TIMEOUT, DIED, HUNG, fatal_failure_of
from harness.judging.target_under_test import opened
from harness.judging.verdict import Status
from harness.targets.process.diagnosis import BuildError
from harness.targets.process.safe_path import end_safe_path, safe_path
from harness.targets.protocol import FailureKind, TargetSpec
from harness.targets.registry import targets_taking
from harness.targets.toolchain import Toolchain
from harness.usage.status import UsageError

CHANGED_SIGNATURE = "the repro was stored as: "


class ReplayResult(NamedTuple):
    """The outcome of a replay. `signature` is that of the failure seen now, or None if nothing failed."""

    status: Status
    signature: str | None
    message: str


def replay(text: str, *, fault: bool = True, target: Toolchain | None = None) -> ReplayResult:
    """Run a repro here, on the target that it names or on an open one. Raises IRError or UsageError."""
    repro = read_repro(text)
    spec = TargetSpec(repro.target, repro.fault if fault else None)
    with opened(spec) if target is None else nullcontext(target) as running:
        stored = Signature.parse(repro.signature)
        if stored.kind == FailureKind.COST:
            cost = replay_cost(running, repro.case)
            return ReplayResult(cost.status, cost.signature, cost.message)
        verdict = rerun(running, repro, stored)
        if not verdict.failures:
            return ReplayResult(verdict.status, None, verdict.message)
        if verdict.failures[0].kind == FailureKind.REFUSAL and running.baseline is None:
            return ReplayResult(verdict.status, repro.signature, f"{repro.signature}\n{verdict.message}")
        failing = diagnose(running, repro.case, verdict)
        signature = signature_for(failing)
        message = explain(str(signature), failing.step, message_of(failing))
        if signature != stored and not is_earlier_form(stored, failing):
            message += f"\n{CHANGED_SIGNATURE}{repro.signature}"
    return ReplayResult(verdict.status, str(signature), message)


class Replayer(ExitStack):
    """Replays many repros. Each target stays open until `close`, since some take seconds to start."""

    def __init__(
        self,
        *,
        target: str | None = None,
        command: str | None = None,
        plugin: str | None = None,
        fault: bool = True,
        timeout: float | None = None,
        baseline: TargetSpec | None = None,
        ttnn_python: str | None = None,
    ) -> None:
        super().__init__()
        self._target, self._command, self._plugin, self._fault = target, command, plugin, fault
        self._timeout = timeout or DEFAULT_CASE_TIMEOUT
        self._baseline, self._ttnn_python = baseline, ttnn_python
        self.has_used_program = False
        self._open: dict[TargetSpec, Toolchain] = {}

    def unused_option(self, stored_target: str) -> str | None:
        """A note on the build that was named, if a repro of this target would not run on it."""
        name = self._target or stored_target
        for option, value in (("command", self._command), ("plugin", self._plugin)):
            if value and name not in (targets := targets_taking(option)):
                return f"--{option} was not used; give --target {targets[0]} to replay this repro with it"
        return None

    def replay(self, text: str) -> tuple[TargetSpec, ReplayResult]:
        repro = read_repro(text)
        name = self._target or repro.target
        # One suite may hold repros of several targets, and each takes only its own program.
        spec = TargetSpec(
            name,
            repro.fault if self._fault and name == repro.target else None,
            self._command if name in targets_taking("command") else None,
            self._plugin if name == "tt-mlir" else None,
            baseline=self._baseline,
            ttnn_python=self._ttnn_python,
        )
        self.has_used_program |= bool(spec.command or spec.plugin)
        if fatal_failure_of(repro.signature):
            return spec, _replay_in_subprocess(text, spec, self._timeout)
        if spec not in self._open:
            self._open[spec] = self.enter_context(opened(spec))
        return spec, replay(text, target=self._open[spec])


def _replay_in_subprocess(text: str, spec: TargetSpec, timeout: float) -> ReplayResult:
    """Replays in a child process, since the repro may kill or hang it as it did the campaign's worker."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_replay_and_send, args=(sender, text, spec))
    with safe_path():
        child.start()
    sender.close()
    try:
        if (refusal := receiver.recv()) is not None:
            raise refusal
        if receiver.poll(timeout):
            return ReplayResult(*receiver.recv())
        fatal = HUNG
    except EOFError:
        fatal = DIED
    finally:
        child.kill()
        child.join()
    step = str(fatal.step)
    signature = plain_signature(fatal.kind, step, fatal.cause)
    return ReplayResult(Status.FINDING, signature, explain(signature, step, fatal.message))


def _replay_and_send(sender: Connection, text: str, spec: TargetSpec) -> None:
    end_safe_path()
    try:
        with opened(spec) as target:
            # The time limit starts now, without the target's start-up.
            sender.send(None)
            sender.send(replay(text, target=target))
    except UsageError as error:
        sender.send(error.__context__ if isinstance(error.__context__, BuildError) else error)
