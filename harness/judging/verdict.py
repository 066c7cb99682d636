"""Runs one case on a target and holds the outputs to the reference."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.types import Array, TensorType
from harness.generators.case import Case
from harness.judging.baseline import is_among, new_refusal, worse_elements
from harness.judging.calls import follow, showing_caches
from harness.oracles.bounds import Bounds
from harness.oracles.compare import compare
from harness.oracles.reference import evaluate
from harness.targets.protocol import DEVICE_REFUSALS, Execution, Failure, Target
from harness.targets.toolchain import Toolchain
from harness.targets.users import adapted

WRONG_VALUES = "wrong-values"
WRONG_TYPE = "wrong-shape-or-type"
# The cause of wrong values that no single call shows.
LATER_CALL = "later-call"
_TOO_WIDE = "the results are undefined, or their bounds too wide"


class Mismatch(NamedTuple):
    """A result with elements outside their bounds; `wrong` marks them."""

    result: int
    expected: Bounds
    actual: Array
    wrong: Array

    def element(self, index: tuple[int, ...]) -> str:
        lo, hi, actual = (str(part[index]) for part in (self.expected.lo, self.expected.hi, self.actual))
        allowed = lo if lo == hi else f"within [{lo}, {hi}]"
        return f"out{self.result}{list(index) if index else ''} is {actual}, but must be {allowed}"

    def elements(self, most: int) -> list[str]:
        return [self.element(tuple(map(int, index))) for index in np.argwhere(self.wrong)[:most]]

    def __str__(self) -> str:
        return f"{self.elements(1)[0]} ({int(self.wrong.sum())} of {self.wrong.size} elements are wrong)"


@dataclass(slots=True)
class Verdict:
    """What came of a case. Of its output `elements`, `checked` had bounds tight enough to show an error."""

    execution: Execution
    failures: list[Failure]
    expected: list[Bounds] = field(default_factory=list)
    mismatches: list[Mismatch] = field(default_factory=list)
    elements: int = 0
    checked: int = 0
    # The baseline's verdict, if it was asked, and the failures that it shows too.
    baseline: "Verdict | None" = None
    old: list[Failure] = field(default_factory=list)
    # Why a difference from the reference is not held against the compiler.
    doubt: str | None = None
    # How many later calls were judged. Where one was wrong, `case` is the one that fails as `failures` say.
    later_calls: int = 0
    case: Case | None = None

    @property
    def status(self) -> str:
        """One of finding, old, unsupported, unchecked and pass."""
        if self.failures:
            return "finding"
        if self.old:
            return "old"
        if self.execution.unsupported is not None:
            return "unsupported"
        return "pass" if self.unchecked_reason is None else "unchecked"

    @property
    def unchecked_reason(self) -> str | None:
        return self.doubt or (_TOO_WIDE if self.elements and not self.checked else None)

    @property
    def message(self) -> str:
        failures = "\n".join(failure.message for failure in self.failures or self.old)
        return failures or self.execution.unsupported or self.unchecked_reason or ""

    @property
    def mismatch(self) -> Mismatch | None:
        return self.mismatches[0] if self.mismatches else None

    @property
    def allowances(self) -> list[str]:
        """The names of the allowances that widened the bounds."""
        return sorted({name for bounds in self.expected for name in bounds.allowances})


def judge(target: Target, case: Case, *, with_values: bool = True) -> Verdict:
    """What the target's baseline gets wrong too is `old`. Without values, the inputs are not looked at."""
    toolchain = adapted(target)
    contract = toolchain.contract(case.options)
    verdict = _judge_calls(toolchain, case, contract, with_values)
    if toolchain.baseline is None:
        return verdict
    # Text that a compiler cannot read is our mistake, unless an earlier build of it could.
    is_unread = verdict.status == "unchecked" and not verdict.execution.compiled
    is_same_kind = toolchain.spec.name == toolchain.baseline.spec.name
    if verdict.status in ("finding", "unsupported") or (is_unread and is_same_kind):
        case = verdict.case or case
        # The bounds are the new build's on both sides.
        same = replace(case, expected=verdict.expected or case.expected)
        _set_old_apart(verdict, _judge_calls(toolchain.baseline, same, contract, with_values))
    if with_values and verdict.status == "old" and all(one.kind in DEVICE_REFUSALS for one in verdict.old):
        return _past_old_refusal(toolchain, toolchain.baseline, case, contract, verdict)
    return verdict


def _past_old_refusal(
    target: Toolchain, baseline: Toolchain, case: Case, contract: Contract, refused: Verdict
) -> Verdict:
    """A program that the device has always refused still means something, and a change can spoil that."""
    if refused.execution.outputs is not None:
        return refused
    verdict = judge_execution(target.interpret(case.module, case.inputs, case.options), case, contract)
    if not verdict.mismatches:
        return refused
    before = judge_execution(baseline.interpret(case.module, case.inputs, case.options), case, contract)
    if before.execution.outputs is None:
        return refused
    _set_old_apart(verdict, before)
    verdict.old += refused.old
    return verdict if verdict.failures else refused


def _judge_calls(target: Toolchain, case: Case, contract: Contract, with_values: bool = True) -> Verdict:
    execution = target.run(case.module, case.inputs if with_values else None, case.options)
    verdict = judge_execution(execution, case, contract)
    singles = judge_later_calls(target, case, verdict, contract)
    # A verdict is kept long, and must not keep the device's memory.
    execution.again = None
    # A bug that has nothing to do with state may need a later call's inputs, or show only in a cache.
    for single in singles:
        if (plain := _judge_calls(target, single, contract)).failures:
            return replace(plain, case=single)
    return verdict


def judge_later_calls(target: Toolchain, case: Case, verdict: Verdict, contract: Contract) -> list[Case]:
    """Amends the first call's `verdict`. If one is wrong, gives the single calls that may show as much."""
    first, singles = verdict.execution, [replace(case, expected=None, later=())]
    if verdict.status != "pass" or first.again is None or first.unchecked is not None or case.later == ():
        return []
    for call in follow(target, case, first, contract):
        verdict.later_calls += 1
        singles.append(call.alone)
        if call.execution.unchecked is not None:
            break
        if wrong := judge_execution(call.execution, replace(case, expected=call.expected), contract).failures:
            message = f"call {len(singles)}: {wrong[0].message}"
            verdict.failures, verdict.case = [Failure(WRONG_VALUES, LATER_CALL, message)], call.so_far
            showing = replace(case.module, functions=[showing_caches(target, case.module.entry)])
            is_hidden = not set(showing.entry.returns) <= set(case.module.entry.returns)
            return [call.alone, *(replace(single, module=showing) for single in singles if is_hidden)]
    return []


def _set_old_apart(verdict: Verdict, before: Verdict) -> None:
    verdict.baseline = before
    if not verdict.failures:
        verdict.failures = list(filter(None, [new_refusal(verdict.execution, before.execution)]))
        return
    earlier, worse = {one.result: one for one in before.mismatches}, []
    for one in verdict.mismatches:
        if (old := earlier.get(one.result)) is not None:
            one = one._replace(
                wrong=worse_elements(one.expected, one.actual, one.wrong, old.actual, old.wrong)
            )
        if one.wrong.any():
            worse.append(one)
    failures, verdict.failures, verdict.mismatches = verdict.failures, [], worse
    for failure in failures:
        is_mismatch = failure[:2] == (WRONG_VALUES, "")
        if is_mismatch and worse:
            verdict.failures.append(failure._replace(message=str(worse[0])))
        else:
            is_old = is_mismatch or is_among(failure, before.failures)
            (verdict.old if is_old else verdict.failures).append(failure)


def judge_execution(execution: Execution, case: Case, contract: Contract) -> Verdict:
    """Judge outputs that came from anywhere, such as someone else's compiled module."""
    verdict = Verdict(execution, list(execution.failures))
    if execution.outputs is not None:
        _judge_outputs(verdict, execution.outputs, case, contract)
    is_wrong = len(verdict.failures) > len(execution.failures)
    if execution.unchecked is not None and (is_wrong or execution.outputs is None):
        return Verdict(execution, list(execution.failures), verdict.expected, doubt=execution.unchecked)
    return verdict


def _judge_outputs(verdict: Verdict, outputs: list[Array], case: Case, contract: Contract) -> None:
    function = case.module.entry
    if len(outputs) != len(function.returns):
        message = f"there are {len(outputs)} results, but the function has {len(function.returns)}"
        verdict.failures.append(Failure(WRONG_TYPE, "number of results", message))
        return
    verdict.expected = case.expected or evaluate(function, case.inputs, contract)
    for index, (actual, declared) in enumerate(zip(outputs, function.result_types, strict=True)):
        _judge_result(verdict, index, np.asarray(actual), declared, contract)


def _judge_result(
    verdict: Verdict, index: int, actual: Array, declared: TensorType, contract: Contract
) -> None:
    expected = verdict.expected[index]
    comparison = compare(expected, actual, declared, contract)
    verdict.elements += comparison.elements
    verdict.checked += comparison.checked
    if comparison.type_problem is not None:
        verdict.failures.append(Failure(WRONG_TYPE, "", f"out{index}: {comparison.type_problem}"))
    elif comparison.wrong is not None:
        verdict.mismatches.append(Mismatch(index, expected, actual, np.asarray(comparison.wrong)))
        if len(verdict.mismatches) == 1:
            verdict.failures.append(Failure(WRONG_VALUES, "", str(verdict.mismatch)))
