"""Loads a stored finding: runs its repro again, and migrates a signature that an earlier release wrote."""

from dataclasses import replace
from typing import NamedTuple

from harness.findings.features import has_non_finite
from harness.findings.repro import Repro
from harness.findings.signature import Signature, signature_for, traced_signature
from harness.judging.blame import COARSE_STEPS, MEMORY_KINDS, PER_OP_CAUSES, Failing
from harness.judging.gate import judge
from harness.judging.verdict import Status, Verdict
from harness.shrinking.reducer import as_handed_over, in_compilers_dialect, reduced
from harness.targets.compilers.compiler import Detail
from harness.targets.protocol import Execution, Failure, FailureKind
from harness.targets.toolchain import Toolchain

# A failure that shows in one run of five is missed about once in a hundred replays.
_FLAKY_RUNS = 20
_SHRINK_SECONDS = 30.0


class LoadedFinding(NamedTuple):
    """`status` is that of the repro. `signature` is the one that this release gives the finding."""

    status: Status
    signature: Signature


def load(target: Toolchain, repro: Repro, stored: Signature) -> LoadedFinding:
    """Runs the repro once.

    If its signature is in an earlier release's form, also computes the current one.
    """
    verdict = rerun(target, repro, stored)
    if verdict.failures and is_earlier_form(stored, failing := Failing(target, repro.case, verdict)):
        failing = in_compilers_dialect(failing)
        if failing.signature_needs_shrinking and stored not in (
            traced_signature(failing),
            signature_for(failing),
        ):
            failing = reduced(failing, seconds=_SHRINK_SECONDS)
        return LoadedFinding(verdict.status, signature_for(failing))
    return LoadedFinding(verdict.status, stored)


def unless_without_ttnn(target: Toolchain, repro: Repro) -> Verdict | None:
    """The simulated device alone would pass a repro that only the official ttnn gets wrong."""
    if target.real is None and repro.signature.startswith(FailureKind.DEVICES_DISAGREE):
        return Verdict(Execution(), inconclusive_reason="this repro needs --executor ttnn")
    return None


def rerun(target: Toolchain, repro: Repro, stored: Signature) -> Verdict:
    """Judges a repro. The stored signature says whether it is flaky, or was found against a baseline."""
    if unchecked := unless_without_ttnn(target, repro):
        return unchecked
    verdict = judge(target, repro.case)
    for _ in range(_FLAKY_RUNS - 1 if stored.is_flaky else 0):
        if verdict.status != Status.PASS:
            break
        verdict = judge(target, repro.case)
    if stored.kind == FailureKind.REFUSAL and verdict.status in (Status.UNSUPPORTED, Status.UNCHECKED):
        # A baseline was needed to see that the refusal was a regression. None is needed to see that the
        # compiler still refuses the program.
        refusal = (Failure(FailureKind.REFUSAL, stored.cause, verdict.message, stored.step),)
        return replace(verdict, old=refusal) if target.baseline else replace(verdict, failures=refusal)
    return replace(verdict, is_flaky=stored.is_flaky)


def is_earlier_form(stored: Signature, failing: Failing) -> bool:
    """Whether `stored` may be what an earlier release wrote for this failure of its repro.

    A repro that now fails in another way, or in another pass, shows another bug than the stored one.
    """
    target, failure = failing.target, failing.failure
    if stored.kind == FailureKind.WRONG_VALUES and not stored.cause and failure.kind == FailureKind.PRECISION:
        return True
    if stored.symptom != Signature(failure.kind, "", failure.cause).symptom or stored.op or stored.is_flaky:
        return False
    if failure.kind == FailureKind.REFUSAL and target.baseline is None:
        return False
    if target.compiler.detail is Detail.RULES:
        return stored.rule is None and stored.step in (failing.step, failure.step)
    if stored.features is not None:
        # The first release put features in the signature of every crash, and described them as TTIR ops.
        is_ttir = as_handed_over(target, failing.case) is not failing.case
        if is_ttir or not failing.signature_needs_shrinking:
            return True
        if has_non_finite(failing.case) and not stored.features.non_finite:
            return True
    if target.compiler.searches_for_culprits:
        return stored == traced_signature(failing)
    # Earlier releases blamed the pass that tripped over an ill-typed op, or a range that ends in it.
    if stored.step != failing.step and stored.step.rpartition("..")[2] == failing.showing_step:
        return True
    if stored.step == failing.step and stored.cause in PER_OP_CAUSES and failing.op is not None:
        return True
    is_coarse = stored.step in COARSE_STEPS or (stored.kind in MEMORY_KINDS and stored.step == failing.step)
    return target.compiler.detail is Detail.PASSES and is_coarse
