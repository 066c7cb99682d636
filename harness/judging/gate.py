"""Judges one case on a target, and asks the target's baseline where that can change the verdict."""

from dataclasses import replace
from typing import Any

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.generators.case import FILE, Case
from harness.generators.module_inputs.inputs import is_deep
from harness.judging.baseline import against_baseline, baseline_case
from harness.judging.build import judge_build, judge_execution
from harness.judging.cost import CostChange, Trend, against_baseline_cost
from harness.judging.verdict import SEVERAL_WRONG_OPS, Status, Verdict
from harness.targets.adapter import adapted
from harness.targets.compilers.compiler import Compilation
from harness.targets.protocol import DEVICE_REFUSALS, FailureKind, Target
from harness.targets.toolchain import Toolchain


def judge(target: Target, case: Case, *, with_values: bool = True) -> Verdict:
    """Judges a case. Failures that the target's baseline has too are moved to the verdict's `old`.

    If `with_values` is false or the case has no inputs, the program runs without data.
    """
    toolchain, with_values = adapted(target), with_values and case.has_values
    contract = toolchain.contract(case.options)
    verdict = judge_build(toolchain, case, contract, with_values)
    if len(verdict.failures) > 1:
        # The first failure names the finding. Leaks go last, so that a known leak does not hide another
        # failure of the same run.
        verdict = replace(
            verdict, failures=tuple(sorted(verdict.failures, key=lambda one: one.kind == FailureKind.LEAK))
        )
    if toolchain.baseline is None or verdict.status == Status.PASS:
        return verdict
    case = verdict.case or case
    before = judge_build(toolchain.baseline, *baseline_case(toolchain, case), with_values)
    if verdict.mismatches and before.mismatches and case.family == FILE and is_deep(case.module.entry):
        # An old bug early in a model makes every result wrong. A new bug after it shows only when the two
        # builds are compared op by op.
        thorough = replace(case, most_wrong_ops=SEVERAL_WRONG_OPS)
        now = judge_build(toolchain, thorough, contract)
        before = judge_build(toolchain.baseline, *baseline_case(toolchain, thorough))
        verdict = replace(now, case=now.case or verdict.case)
    verdict = against_baseline(
        verdict, before, is_same_target=toolchain.spec.name == toolchain.baseline.spec.name
    )
    if (
        with_values
        and verdict.status == Status.OLD
        and all(one.kind in DEVICE_REFUSALS for one in verdict.old)
    ):
        return _compare_despite_old_rejection(toolchain, toolchain.baseline, case, contract, verdict)
    return verdict


class VariantJudge:
    """Judges a case and then its variants, with the shortcuts that the compiler has for that."""

    def __init__(self, target: Toolchain) -> None:
        self._target = target
        self._compile = target.compiler.variant_compiler()
        self._compile_baseline = target.baseline.compiler.variant_compiler() if target.baseline else None
        self._took_shortcut = False
        self._first: Compilation[Any] | None = None

    def __call__(self, case: Case) -> Verdict:
        self._took_shortcut, self._first = False, None
        with self._target.compiling_with(self._compilation):
            verdict = judge(self._target, case)
        # A failure is judged again without the shortcuts, so that it is the one that its repro will show.
        is_doubtful = self._took_shortcut and (verdict.failures or verdict.old)
        return judge(self._target, case) if is_doubtful else verdict

    def cost(self, case: Case) -> CostChange | Trend | None:
        """Compares the cost of the case that was judged last, which only the baseline has yet to compile."""
        if self._first is None:
            return None
        return against_baseline_cost(self._target, case, self._first, self._compile_baseline)

    def _compilation(self, module: Module, options: CompileOptions) -> Compilation[Any]:
        compilation = self._compile(module, options)
        self._took_shortcut |= compilation.took_shortcut
        self._first = self._first or compilation
        return compilation


def _compare_despite_old_rejection(
    target: Toolchain, baseline: Toolchain, case: Case, contract: Contract, refused: Verdict
) -> Verdict:
    """Looks for a regression in a program that the device rejects with both builds.

    The compiled programs are interpreted without the device's rules, since the new build may still have
    changed what the program computes.
    """
    if refused.execution.outputs is not None:
        return refused
    now = judge_execution(target.interpret(case.module, case.inputs, case.options), case, contract)
    if not now.mismatches:
        return refused
    old, old_contract = baseline_case(target, case)
    before = judge_execution(baseline.interpret(old.module, old.inputs, old.options), old, old_contract)
    if before.execution.outputs is None:
        return refused
    verdict = against_baseline(now, before)
    return replace(verdict, old=verdict.old + refused.old) if verdict.failures else refused
