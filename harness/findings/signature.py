"""What makes two failures one finding: `KIND in PASS/RULE: CAUSE [NEEDS]`, with the parts that it has."""

from hashlib import sha256

from harness.findings.needs import needs_of
from harness.judging.blame import Failing


def finding_id(signature: str) -> str:
    return sha256(signature.encode()).hexdigest()[:8]


def symptom(kind: str, place: str, cause: str) -> str:
    return " ".join(f"{kind} in {place}{': ' if cause else ''}{cause}".split())


def place_of(failing: Failing) -> str:
    return failing.step if failing.rule is None else f"{failing.step}/{failing.rule}"


def signature_for(failing: Failing) -> str:
    head = symptom(failing.failure.kind, place_of(failing), failing.failure.cause)
    return f"{head} [{needs_of(failing)}]" if failing.is_vague and failing.rule is None else head


def goes_by(failing: Failing, signature: str) -> bool:
    """Whether that is the failure's signature, or one with a coarser place, as earlier releases wrote."""
    kind, cause, _, step = failing.failure
    if signature == signature_for(failing):
        return True
    if failing.is_vague:
        return signature.startswith(f"{kind} in ") and signature.endswith(f"{cause} [{needs_of(failing)}]")
    heads = (symptom(kind, place, cause) for place in (failing.step, step) if place)
    return any(signature == head or signature.startswith(f"{head} [") for head in heads)
