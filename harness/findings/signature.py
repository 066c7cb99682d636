"""Signatures, which deduplicate failures: two failures with the same signature are one finding."""

import re
from dataclasses import dataclass, replace
from hashlib import sha256

from harness.findings.features import Features, features_of, parse_features
from harness.judging.blame import Failing
from harness.targets.compilers.culprits import NamesCulprits
from harness.targets.protocol import Symptom

_FLAKY = "flaky"
_AT = "at "
_PRINTED = re.compile(
    r"(?P<kind>\S+) in (?P<step>[^:\[/]+?)(?:/(?P<rule>[^:\[]+?))?(?:: (?P<cause>.*?))?"
    r"(?: \[(?P<detail>[^\[]+)\])?"
)


@dataclass(frozen=True, eq=False)
class Signature:
    """Printed as `KIND in STEP/RULE: CAUSE [DETAIL]`, leaving out the parts that are not set.

    The detail is one of `is_flaky`, the `op` that the device rejected, or the `features` of the shrunk
    program. A compiler's message may itself contain these separators, so parsing is ambiguous. Signatures are
    therefore compared by their printed form.
    """

    kind: str
    step: str
    cause: str = ""
    rule: str | None = None
    op: str | None = None
    features: Features | None = None
    is_flaky: bool = False

    @classmethod
    def parse(cls, text: str) -> "Signature":
        """Parses a stored signature. Text in any other form is kept whole, and matches no failure."""
        if (parts := _PRINTED.fullmatch(text)) is None:
            return cls(text, "")
        head, detail = (parts["kind"], parts["step"], parts["cause"] or "", parts["rule"]), parts["detail"]
        if detail is None or detail == _FLAKY:
            return cls(*head, is_flaky=detail is not None)
        if detail.startswith(_AT):
            return cls(*head, op=detail.removeprefix(_AT))
        features = parse_features(detail)
        if parts["cause"] and str(features) != detail:
            return cls(parts["kind"], parts["step"], text[parts.start("cause") :], parts["rule"])
        return cls(*head, features=features)

    @property
    def symptom(self) -> Symptom:
        return Symptom(self.kind, " ".join(self.cause.split()))

    def __str__(self) -> str:
        detail = _FLAKY if self.is_flaky else _AT + self.op if self.op else self.features
        parts = (" in ", self.step), ("/", self.rule), (": ", self.cause)
        head = self.kind + "".join(mark + part for mark, part in parts if part)
        return " ".join((head if detail is None else f"{head} [{detail}]").split())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Signature) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def finding_id(signature: str) -> str:
    """The id is a hash of the signature as it was stored, so migrating a signature does not change it."""
    return sha256(signature.encode()).hexdigest()[:8]


def plain_signature(kind: str, step: str, cause: str) -> str:
    """The printed signature of a failure that cannot be run again for its blame."""
    return str(Signature(kind, step, cause))


def signature_for(failing: Failing) -> Signature:
    """The signature of a failure. Features are taken from the case as it is, so shrink it first."""
    signature, compiler = replace(traced_signature(failing), step=failing.step), failing.target.compiler
    if (
        signature.features
        and isinstance(compiler, NamesCulprits)
        and failing.step in compiler.trip_count_passes
    ):
        return replace(signature, features=signature.features.without_loop_bodies())
    return signature


def traced_signature(failing: Failing) -> Signature:
    """The signature without the search for a culprit. Earlier releases stored this one for XLA and IREE."""
    kind, cause = failing.failure.symptom
    if failing.verdict.is_flaky:
        return Signature(kind, failing.traced_step, cause, is_flaky=True)
    features = features_of(failing) if failing.signature_needs_shrinking and failing.rule is None else None
    return Signature(kind, failing.traced_step, cause, failing.rule, failing.op, features)
