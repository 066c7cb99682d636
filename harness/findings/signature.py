"""What makes two failures one finding.

A target that reports its rules has passes fine enough to tell bugs apart. An outside compiler's steps are
coarse, so unless its own message names the cause, the needs of the shrunk program do.
"""

from hashlib import sha256

from harness.judging.blame import Failing
from harness.shrinking.essentials import needs_of
from harness.targets.protocol import Failure, Target


def finding_id(signature: str) -> str:
    return sha256(signature.encode()).hexdigest()[:8]


def depends_on_program(target: Target, failure: Failure) -> bool:
    says_little = not failure.cause or failure.kind in ("compiler-crash", "compiler-hang")
    return says_little and not hasattr(target, "rules")


def signature_of(target: Target, failing: Failing) -> str:
    head = symptom(failing.failure.kind, failing.step, failing.failure.cause)
    return f"{head} [{needs_of(failing)}]" if depends_on_program(target, failing.failure) else head


def symptom(kind: str, step: str, cause: str) -> str:
    return " ".join(f"{kind} in {step}{': ' if cause else ''}{cause}".split())
