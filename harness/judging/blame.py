"""Names the guilty pass of a failing case."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.errors import IRError
from compiler.ir.graph import Module
from device.executor import interpret
from harness.generators.case import Case
from harness.judging.verdict import Verdict, judge, judge_execution
from harness.oracles.reference import evaluate
from harness.targets.protocol import Execution, Failure, Stage, Target, Traceable

DEVICE = "device"
# For a target that shows no steps, or none that we can run.
COMPILER = "compiler"


@dataclass(frozen=True, slots=True)
class Failing:
    """A failing case and the step that is to blame."""

    case: Case
    verdict: Verdict
    step: str

    @property
    def failure(self) -> Failure:
        return self.verdict.failures[0]

    def resembled_by(self, target: Target, case: Case) -> "Failing | None":
        """`case` as a Failing, if it goes wrong in the same way. The same step is presumed guilty."""
        verdict = judge(target, case)
        alike = verdict.failures and verdict.failures[0][:2] == self.failure[:2]
        return Failing(case, verdict, self.step) if alike else None

    def is_blamed_rightly(self, target: Target) -> bool:
        return diagnose(target, self.case, self.verdict).step == self.step


def stages_of(target: Target, case: Case) -> list[Stage]:
    return target.stages(case.module, case.options) if isinstance(target, Traceable) else []


def diagnose(target: Target, case: Case, verdict: Verdict) -> Failing:
    step = verdict.failures[0].step
    # A pass may only have tripped over what an earlier one broke, where passes have postconditions.
    if step is None or hasattr(target, "rules"):
        stages = stages_of(target, case)
        guilty = guilty_stage(stages, case, verdict, target.contract(case.options))
        if guilty is not None:
            step = stages[guilty].name
        elif step is None:
            step = DEVICE if stages and isinstance(stages[-1].program, Module) else COMPILER
    return Failing(case, verdict, step)


def guilty_stage(stages: list[Stage], case: Case, verdict: Verdict, contract: Contract) -> int | None:
    """The first stage that is broken or computes something else than the source."""
    broken = next((index for index, stage in enumerate(stages) if stage.broken), None)
    if len(verdict.failures) == len(verdict.execution.failures):
        return broken
    modules = [(index, s.program) for index, s in enumerate(stages[:broken]) if isinstance(s.program, Module)]
    # Later passes keep what a program means, so a wrong one stays wrong and bisection finds the first.
    first = bisect_left(modules, True, key=lambda stage: _is_wrong(stage[1], case, verdict, contract))
    return modules[first][0] if first < len(modules) else broken


def is_ttnn(module: Module) -> bool:
    return any(not op.name.startswith("ttir.") for op in module.entry.ops)


def _is_wrong(module: Module, case: Case, verdict: Verdict, contract: Contract) -> bool:
    function = module.entry
    if [arg.shape for arg in function.args] != [array.shape for array in case.inputs]:
        return True
    with np.errstate(all="ignore"):
        inputs = [
            array.astype(arg.dtype.carrier) for arg, array in zip(function.args, case.inputs, strict=True)
        ]
    if not is_ttnn(module):
        return _means_something_else(module, Case(module, inputs, case.options), verdict, contract)
    try:
        outputs = interpret(module, inputs)
    except IRError:
        return False
    source = Case(case.module, case.inputs, case.options, expected=verdict.expected)
    return bool(judge_execution(Execution(outputs), source, contract).failures)


def _means_something_else(module: Module, case: Case, verdict: Verdict, contract: Contract) -> bool:
    """Whether TTIR rules out a right value, or has lost so much precision that it allows the wrong one."""
    results = evaluate(module.entry, case.inputs, contract)
    if [np.shape(bounds.lo) for bounds in results] != [np.shape(bounds.lo) for bounds in verdict.expected]:
        return True
    for got, right in zip(results, verdict.expected, strict=True):
        if np.any((got.lo > right.hi) | (got.hi < right.lo)):
            return True
    if verdict.mismatch is None:
        return False
    index, _, actual, wrong = verdict.mismatch
    return bool(((results[index].lo <= actual) & (actual <= results[index].hi))[wrong].all())
