"""The findings that a triage has learned, indexed in the ways in which failures are matched against them."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from compiler.ir.errors import IRError
from harness.findings.features import features_of_case
from harness.findings.repro import read_repro
from harness.findings.signature import Signature
from harness.findings.triggers import KnownTrigger
from harness.generators.case import Case
from harness.judging.blame import COMPILER
from harness.shrinking.reducer import as_handed_over
from harness.targets.compilers.compiler import Detail
from harness.targets.process.diagnosis import comparable
from harness.targets.protocol import FailureKind, Symptom
from harness.targets.toolchain import Toolchain

_WRONG_ELEMENTS = (FailureKind.WRONG_VALUES, FailureKind.PRECISION)


class LearnedFindings:
    """A finding's name is its signature as it was stored, which a migration may have changed since."""

    def __init__(self, target: Toolchain) -> None:
        self._target = target
        # Maps the current signature of each finding to its name.
        self.names: dict[Signature, str] = {}
        # The repros by name, as the compiler receives them.
        self.repros: dict[str, Case] = {}
        # The trigger that matched most recently comes first, as it is the likeliest to match again.
        self.triggers: defaultdict[Symptom, list[KnownTrigger]] = defaultdict(list)

    def learn(self, name: str, signature: Signature, repro: str | None) -> None:
        if repro is not None and self._target.compiler.detail is not Detail.RULES:
            with suppress(IRError):
                self.repros[name] = as_handed_over(self._target, read_repro(repro).case)
        kinds: tuple[str, ...] = (signature.kind,)
        # One wrong rewrite may cause a large or a small error, depending on the program around it. So its
        # finding covers both kinds.
        if signature.rule is not None and not signature.cause and signature.kind in _WRONG_ELEMENTS:
            kinds = _WRONG_ELEMENTS
        for kind in kinds:
            self._index(name, replace(signature, kind=kind))

    def put_first(self, symptom: Symptom, trigger: KnownTrigger) -> None:
        self.triggers[symptom] = [trigger, *(other for other in self.triggers[symptom] if other != trigger)]

    def _index(self, name: str, signature: Signature) -> None:
        compiler = self._target.compiler
        self.names.setdefault(signature, name)
        if compiler.detail is Detail.RULES or signature.is_flaky:
            return
        variants = [] if signature.features is None else [signature.features]
        if name in self.repros and (variants or not signature.cause):
            variants.append(features_of_case(self.repros[name]))
        # A finding that was stored without its culprit goes on covering its features in every pass.
        is_unplaced = compiler.searches_for_culprits and Signature.parse(name).step == COMPILER
        step = COMPILER if is_unplaced else signature.step
        for features in variants:
            self.put_first(comparable(signature.symptom), KnownTrigger(name, step, features))
