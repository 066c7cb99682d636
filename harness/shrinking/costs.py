"""Shrinks a program that costs more than with the baseline."""

import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from harness.generators.case import Case
from harness.generators.module_inputs.inputs import is_costly
from harness.judging.blame import Failing
from harness.judging.cost import CostChange, Trend, compare_costs
from harness.judging.cost_blame import shows, signs_in_ttnn
from harness.judging.verdict import Verdict
from harness.shrinking import attributes, elements, settings, shapes
from harness.shrinking.edits import is_valid
from harness.shrinking.order import compare
from harness.shrinking.reducer import OP_EDITS, reduced
from harness.shrinking.without_values import is_computable, simpler_cases
from harness.targets.protocol import Execution, Failure, FailureKind
from harness.targets.toolchain import Toolchain

# A cost does not depend on the data, and memory is taken in whole tiles, so the finer edits gain nothing.
_EDITS = (
    *OP_EDITS,
    settings.drop_arguments,
    settings.drop_annotations,
    shapes.shrink_large,
    attributes.plain_attributes,
    elements.simplify_dtypes,
)


class Costly(Failing):
    """A case whose cost has regressed, in the form that the reducer takes.

    A smaller case must keep the `sign`, if there is one, and stay past the limit if this one is.
    """

    def __init__(self, target: Toolchain, case: Case, change: CostChange, sign: str | None = None) -> None:
        verdict = Verdict(Execution(), (Failure(FailureKind.COST, "", str(change)),))
        super().__init__(target, case, verdict, can_rerun=False)
        self.change, self.sign = change, sign

    def reproduced_by(self, case: Case) -> "Costly | None":
        if self._compared_options(case) != self._compared_options(self.case):
            return None
        change = compare_costs(self.target, case)
        if not isinstance(change, CostChange) or not change.is_regression:
            return None
        if self.change.trend is Trend.HIGHER and change.trend is not Trend.HIGHER:
            return None
        if self.change.is_past_limit and not change.is_past_limit:
            return None
        if self.sign is not None and not shows(change, self.sign):
            return None
        again = Costly(self.target, case, change, self.sign)
        again.innocent = self.innocent
        return again

    def _compared_options(self, case: Case) -> list[object]:
        """The new build's side of `--baseline-option`. Changing it would compare two other settings."""
        own = self.target.baseline.spec.own_options if self.target.baseline else ()
        return [getattr(case.options, name, dict(case.options.flags).get(name)) for name, _ in own]


def shrunk_cost(
    costly: Costly, seconds: float, on_step: Callable[[Costly], None] = lambda costly: None
) -> Costly:
    """Shrinks towards the sign, by default the most telling one, and then without it.

    The sign may be a harmless change that only stands beside the regression. The second round removes it.
    """
    deadline = time.monotonic() + seconds
    for sign in (costly.sign or signs_in_ttnn(costly.change)[0], None):
        costly = _shrunk(Costly(costly.target, costly.case, costly.change, sign), deadline, on_step)
    return costly


def _shrunk(costly: Costly, deadline: float, on_step: Callable[[Costly], None]) -> Costly:
    def is_large() -> bool:
        return not is_computable(function := costly.case.module.entry) or is_costly(function)

    def step(smaller: Failing) -> None:
        assert isinstance(smaller, Costly)
        on_step(smaller)

    # The reducer's cuts evaluate the program, so a large one is first cut down without that.
    while is_large() and (smaller := _cut_without_values(costly, deadline)) is not None:
        on_step(costly := smaller)
    if is_large():
        return costly
    case = costly.case
    if not case.has_values:
        costly.case = replace(
            case, inputs=[np.ones(x.shape, x.dtype.carrier) for x in case.module.entry.args]
        )
    end = reduced(costly, _EDITS, blaming=False, seconds=deadline - time.monotonic(), on_step=step)
    assert isinstance(end, Costly)
    return end


def _cut_without_values(costly: Costly, deadline: float) -> Costly | None:
    whole = replace(costly.case, inputs=[])
    for case in simpler_cases(costly):
        if time.monotonic() > deadline:
            break
        if is_valid(case) and compare(case, whole) < 0 and (smaller := costly.reproduced_by(case)):
            return smaller
    return None
