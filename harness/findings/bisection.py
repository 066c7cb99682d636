"""Judges one build for `git bisect run`: good, bad, or to be skipped."""

from collections.abc import Callable, Sequence

from harness.findings.replay import CHANGED_SIGNATURE, Replayer, ReplayResult
from harness.findings.repro import read_repro
from harness.findings.signature import Signature
from harness.judging.blame import COARSE_STEPS
from harness.judging.fatal_failures import fatal_failure_of
from harness.judging.verdict import Status
from harness.targets.process.diagnosis import BuildError, comparable, stable_cause
from harness.targets.protocol import FailureKind
from harness.usage.arguments import located
from harness.usage.files import read_text
from harness.usage.status import FINDING, OK, SKIP_COMMIT, UsageError

_WORDS = {FINDING: "bad", SKIP_COMMIT: "skip", OK: "good"}


def bisection_status(paths: Sequence[str], replayer: Replayer, say: Callable[[str], None]) -> int:
    """Bad if any repro shows its own failure, and good if all pass.

    Raises UsageError for a mistake that no other build would mend.
    """
    repros = []
    for path in paths:
        with located(path):
            repro = read_repro(text := read_text(path))
        if unused := replayer.unused_option(repro.target):
            raise UsageError(f"{path}: {unused}")
        repros.append((path, text, Signature.parse(repro.signature)))
    statuses = set()
    for path, text, stored in repros:
        status, reason = _judge(text, stored, replayer)
        say(f"{path}: {_WORDS[status]}: {reason}")
        statuses.add(status)
    return next(status for status in _WORDS if status in statuses)


def _judge(text: str, stored: Signature, replayer: Replayer) -> tuple[int, str]:
    try:
        result = replayer.replay(text)[1]
    except BuildError as error:
        return SKIP_COMMIT, str(error)
    except UsageError as error:
        # Opening a target turns each of its errors into a UsageError.
        if not isinstance(error.__context__, BuildError):
            raise
        return SKIP_COMMIT, str(error)
    if result.status == Status.PASS:
        return OK, "the repro passes"
    if result.status != Status.FINDING:
        return SKIP_COMMIT, f"{result.status}: {result.message}"
    if _is_same_failure(stored, result):
        return FINDING, result.message
    return SKIP_COMMIT, f"this build fails in another way than the repro: {result.message}"


def _is_same_failure(stored: Signature, result: ReplayResult) -> bool:
    """Whether the symptom is the repro's, and the guilty pass too where both name one."""
    now = Signature.parse(result.signature or "")
    if stored.kind == FailureKind.COST:
        return now.kind == FailureKind.COST and (now.step == stored.step or now.step in COARSE_STEPS)
    if stored.kind == now.kind == FailureKind.REFUSAL:
        # Any refusal replays under the stored signature, so the compiler's own reason is compared.
        reason = stable_cause(result.message.partition("\n")[2].partition("\n")[0])
        return stored.symptom.cause == " ".join(reason.split())
    if CHANGED_SIGNATURE not in result.message and not fatal_failure_of(str(now)):
        return True
    if comparable(stored.symptom) != comparable(now.symptom):
        return False
    if any(each.is_flaky or each.step in COARSE_STEPS for each in (stored, now)):
        return True
    # A step may be a range of passes.
    return not set(stored.step.split("..")).isdisjoint(now.step.split(".."))
