"""Runs one case on one build, call by call, and judges what each call gives and writes."""

from dataclasses import replace
from functools import partial

from compiler.dialects.contract import Contract
from harness.generators.case import Case
from harness.judging.both_devices import on_both_devices
from harness.judging.calls import later_calls_of
from harness.judging.evidence import DeepJudge, judge_outputs
from harness.judging.rewrites import judge_rewrite
from harness.judging.termination import if_endless
from harness.judging.verdict import LATER_CALL, WRONG_ELEMENTS, Divergence, Status, Verdict
from harness.targets.executors.by_reference import Rewritten
from harness.targets.protocol import Execution, Failure, FailureKind
from harness.targets.toolchain import Toolchain
from harness.targets.writes import returning_writes, unreturned_writes, with_writes


def judge_build(target: Toolchain, case: Case, contract: Contract, with_values: bool = True) -> Verdict:
    """Judges a case on this build alone, without its baseline.

    If `with_values` is false, the program runs without data, and the case's inputs are ignored.
    """
    if with_values and (endless := if_endless(case, contract)):
        return endless
    execution = target.run(case.module, case.inputs if with_values else None, case.options)
    verdict, singles = judge_later_calls(target, case, judge_execution(execution, case, contract), contract)
    # A verdict may live for a long time, so it must not hold on to the device's memory.
    for each in (execution, verdict.execution):
        each.again = each.history = each.real = None
    function, written = case.module.entry, verdict.mismatch and verdict.mismatch.argument
    if written is not None and written in unreturned_writes(function):
        # Blame and shrinking work better on results than on in-place writes, so try a variant of the program
        # that returns what it writes.
        returning = replace(case.module, functions=[returning_writes(function)])
        singles = [replace(case, module=returning, expected=None, later=())]
    # If the failure also shows in a single call, it does not depend on state, and that simpler case is
    # reported instead.
    for single in singles:
        plain = judge_build(target, single, contract)
        if any(failure.symptom in WRONG_ELEMENTS for failure in plain.failures):
            return replace(plain, case=plain.case or single)
    return verdict


def judge_later_calls(
    target: Toolchain, case: Case, verdict: Verdict, contract: Contract
) -> tuple[Verdict, list[Case]]:
    """Makes the program's later calls, and adds their outcome to the first call's verdict.

    If one is wrong, it is also returned as a case with a single call.
    """
    first = verdict.execution
    is_sound = verdict.status in (Status.PASS, Status.UNCHECKED) and verdict.checked and not first.unchecked
    if not is_sound or first.again is None or case.later == ():
        return verdict, []
    for number, call in enumerate(later_calls_of(target, case, first), 2):
        verdict = replace(verdict, later_calls=verdict.later_calls + 1)
        if call.execution.unchecked is not None:
            break
        if wrong := judge_execution(call.execution, call.alone, contract).failures:
            failure = Failure(FailureKind.WRONG_VALUES, LATER_CALL, f"call {number}: {wrong[0].message}")
            return replace(verdict, failures=(failure,), case=call.so_far), [call.alone]
    return verdict, []


def wrong_op(target: Toolchain, case: Case) -> Divergence | None:
    """Reruns a case with wrong results, and compares the intermediate values to find the first wrong op."""
    if not target.executor.is_simulated:
        return None
    execution = target.run(case.module, case.inputs, case.options)
    if execution.outputs is None or execution.history is None:
        return None
    function, outputs, _ = with_writes(case.module.entry, execution.outputs, execution.written)
    if [output.shape for output in outputs] != [value.shape for value in function.returns]:
        return None
    evidence = DeepJudge(function, case.inputs, target.contract(case.options)).evidence(
        outputs, execution.history
    )
    return next((mismatch.divergence for mismatch in evidence.mismatches), None)


def judge_execution(execution: Execution, case: Case, contract: Contract) -> Verdict:
    """Judge outputs that came from anywhere, such as someone else's compiled module."""
    if execution.real is not None:
        return on_both_devices(
            execution, execution.real, partial(judge_execution, case=case, contract=contract)
        )
    if isinstance(execution, Rewritten):
        return judge_rewrite(execution, case, contract)
    reported = tuple(execution.failures)
    if execution.is_endless:
        message = f"{execution.unsupported}, but the source's loops end"
        return Verdict(execution, (*reported, Failure(FailureKind.WRONG_VALUES, "endless-loop", message)))
    if execution.outputs is None:
        return Verdict(execution, reported, inconclusive_reason=execution.unchecked)
    verdict = judge_outputs(execution, execution.outputs, case, contract)
    if execution.unchecked is not None and verdict.failures:
        return Verdict(execution, reported, verdict.expected, inconclusive_reason=execution.unchecked)
    return replace(verdict, failures=reported + verdict.failures)
