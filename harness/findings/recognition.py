"""Names the known finding that one failure matches, outside a campaign."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from compiler.ir.errors import IRError
from harness.findings.known import KnownFinding, shipped_known
from harness.findings.repro import read_repro
from harness.findings.signature import Signature
from harness.findings.stored import load
from harness.findings.triage import Triage
from harness.judging.blame import COMPILER, Failing
from harness.judging.verdict import Status
from harness.targets.protocol import FailureKind

# The user waits for a verdict that is already certain, so a large program is shrunk only this long.
_MOST_SECONDS = 20.0


def matching_known(failing: Failing, accepted: Sequence[KnownFinding]) -> KnownFinding | None:
    """Looks among the project's `accepted` findings first, and then among those shipped for this build."""
    target, triage = failing.target, Triage(failing.target)
    kinds = {failing.failure.kind}
    if kinds <= (either := {FailureKind.WRONG_VALUES, FailureKind.PRECISION}):
        kinds.update(either)
    # A project's entry may migrate to the signature of a shipped one, and then takes its place.
    first: dict[Signature, KnownFinding] = {}
    candidates: dict[str, KnownFinding] = {}
    for known in (*accepted, *shipped_known(target.spec.name, target.build)):
        signature = Signature.parse(known.signature)
        if signature.kind not in kinds:
            continue
        if known.repro is not None and known in accepted:
            with suppress(IRError):
                status, signature = load(target, read_repro(known.repro), signature)
                if status == Status.PASS:
                    continue
        triage.learn(known.signature, signature, known.repro)
        # An entry without a repro cannot migrate, so it may still lack the culprit that a shipped one names.
        unplaced = replace(signature, step=failing.failure.step or COMPILER)
        is_replaced = target.compiler.searches_for_culprits and known not in accepted
        owner = first.get(unplaced, known) if is_replaced else known
        candidates.setdefault(known.signature, first.setdefault(signature, owner))
    name = triage.recognise(failing, time.monotonic() + _MOST_SECONDS) if candidates else None
    return None if name is None else candidates[name]
