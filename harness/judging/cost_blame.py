"""Names the pass, and the rule or op within it, that makes a program cost more than with the baseline."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import partial
from typing import NamedTuple

from compiler.ir.graph import Module
from harness.generators.case import Case
from harness.judging.baseline import baseline_options
from harness.judging.blame import COARSE_STEPS, COMPILER
from harness.judging.changes import op_names
from harness.judging.cost import LABELS, CostChange, class_of, have_rules, structure
from harness.targets.toolchain import Toolchain
from harness.targets.trace import Trace

_LOST = "no longer makes "
# Locations, their aliases and the description of the chip say nothing about what a pass did.
_INCIDENTAL_TEXT = re.compile(r" loc\(.*|^#(loc|system_desc).*\n", re.MULTILINE)


class CostBlame(NamedTuple):
    """`around` has the IR after the guilty pass with the baseline, and with the new build."""

    step: str
    rule: str | None
    cause: str
    around: tuple[str, str] | None = None


class _Pair(NamedTuple):
    """A pass, and the stage of each build's trace after it. A build without the pass keeps its stage."""

    name: str
    ours: int
    theirs: int


def signs_of(change: CostChange) -> list[str]:
    """The differences that the final programs show without any trace, the most telling first.

    There are few possible signs, so a campaign can afford to shrink one case for each.
    """
    if rules := [f"lacks {rule}" for rule in change.lost_rules]:
        return rules
    return [f"has {rule}" for rule in change.new_rules] or signs_in_ttnn(change)


def shows(change: CostChange, sign: str) -> bool:
    return sign in signs_of(change) or sign in signs_in_ttnn(change)


def signs_in_ttnn(change: CostChange) -> list[str]:
    if fused := change.lost_fusions:
        return [_LOST + name for name in fused]
    if change.ratios["ops"] > 1:
        return sorted({f"more {class_of(name)} ops" for name in change.new_ops})[:1]
    return [f"more {LABELS[max(change.ratios, key=change.ratios.__getitem__)]}"]


def blame_cost(target: Toolchain, case: Case, change: CostChange) -> CostBlame:
    """The guilty pass is the one after which the two builds' programs never agree again."""
    return cost_causes(target, case, change)[0]


def cost_causes(target: Toolchain, case: Case, change: CostChange) -> list[CostBlame]:
    """The first cause, and then the pass of each other fused op that is lost, since a model may have many."""
    builds, signs = _Builds(target, case), signs_in_ttnn(change)
    ours, theirs = builds.ours, builds.theirs
    if target.compiler.detail is not builds.baseline.compiler.detail or not (ours and theirs):
        return [CostBlame(COMPILER, None, sign) for sign in signs]
    first = _parting(ours, theirs, _key_for(target, ours, theirs))
    fusions = [
        (pair, sign)
        for sign in signs
        if sign.startswith(_LOST) and (pair := _parting(ours, theirs, partial(_count, sign)) or first)
    ]
    if first is not None and first not in dict(fusions):
        # A difference in an earlier pass may be what kept the fusion from matching.
        fusions.insert(0, (first, "" if fusions else signs[0]))
    causes = (builds.blame(*each) for each in sorted(fusions, key=lambda each: each[0][1:]))
    return list(dict.fromkeys(causes)) or [CostBlame(COMPILER, None, signs[0])]


class _Builds:
    """The traces of one case through both builds."""

    def __init__(self, target: Toolchain, case: Case) -> None:
        assert target.baseline is not None
        self._target, self.baseline, self._case = target, target.baseline, case
        self._own = baseline_options(self.baseline, case.options)
        self.ours = target.trace(case.module, case.options)
        self.theirs = self.baseline.trace(case.module, self._own)

    def blame(self, guilty: _Pair, sign: str) -> CostBlame:
        has_stages = min(guilty[1:]) >= 0
        around = (self.theirs.text(guilty.theirs), self.ours.text(guilty.ours)) if has_stages else None
        if not have_rules(self._target):
            # A pass such as CSE leaves other ops in each program, and must still have a single finding.
            is_telling = sign.startswith(_LOST) or guilty.name in COARSE_STEPS
            return CostBlame(guilty.name, None, sign if is_telling else "", around)
        fired, fired_before = (
            build.compiler.rule_trace(self._case.module, options, index).names
            if index >= 0 and trace.names[index] == guilty.name
            else []
            for build, options, trace, index in (
                (self._target, self._case.options, self.ours, guilty.ours),
                (self.baseline, self._own, self.theirs, guilty.theirs),
            )
        )
        return CostBlame(guilty.name, *_guilty_rule(fired, fired_before), around)


def _count(sign: str, trace: Trace, index: int) -> int:
    """How many ops of the kind that the sign names a stage has, in whatever dialect."""
    wanted = sign.partition(".")[2]
    return sum(n for name, n in op_names(trace.text(index)).items() if name.partition(".")[2] == wanted)


def _guilty_rule(fired: Sequence[str], before: Sequence[str]) -> tuple[str | None, str]:
    """The first rule that is missing, since the later ones may only have needed its result."""
    lost, new = Counter(before) - Counter(fired), Counter(fired) - Counter(before)
    start = next(
        (at for at, (one, other) in enumerate(zip(fired, before, strict=False)) if one != other), None
    )
    start = min(len(fired), len(before)) if start is None else start
    if rule := next((rule for rule in before[start:] if rule in lost), None):
        return rule, "no longer fires"
    rule = next((rule for rule in fired[start:] if rule in new), None)
    return rule, "fires where it did not" if rule else ""


def _key_for(target: Toolchain, ours: Trace, theirs: Trace) -> Callable[[Trace, int], object]:
    """What must be equal for two stages to agree. Two outside builds may print the same IR differently."""

    def exact(trace: Trace, index: int) -> object:
        program = trace[index].program if have_rules(target) else None
        return (
            structure(program) if isinstance(program, Module) else _INCIDENTAL_TEXT.sub("", trace.text(index))
        )

    def by_ops(trace: Trace, index: int) -> object:
        return op_names(trace.text(index))

    has_same_ops = have_rules(target) or by_ops(ours, len(ours) - 1) == by_ops(theirs, len(theirs) - 1)
    return exact if has_same_ops else by_ops


def _parting(ours: Trace, theirs: Trace, key: Callable[[Trace, int], object]) -> _Pair | None:
    guilty = None
    for pair in reversed(list(_aligned(ours.names, theirs.names))):
        if min(pair[1:]) >= 0 and key(ours, pair.ours) == key(theirs, pair.theirs):
            break
        guilty = pair
    return guilty


def _aligned(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[_Pair]:
    """Merges two pipelines, of which each may have passes that the other lacks."""
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    for tag, start, end, their_start, their_end in blocks:
        if tag == "equal":
            yield from (_Pair(ours[at], at, their_start + at - start) for at in range(start, end))
        else:
            yield from (_Pair(theirs[at], start - 1, at) for at in range(their_start, their_end))
            yield from (_Pair(ours[at], at, their_end - 1) for at in range(start, end))
