"""Judges an optimiser's output against the StableHLO that it was given.

Both programs have bounds. The output is wrong if some valid run of it gives a result that no valid run of the
source can give. So the reference samples runs of the output, and those are judged as a runtime's would be.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.analysis import only_moves
from compiler.ir.errors import EndlessLoopError, UnsupportedError
from compiler.ir.graph import Module, Op
from compiler.ir.loops import has_loop
from compiler.ir.types import Array, as_pairs, from_pairs
from harness.generators.case import FILE, Case
from harness.judging.evidence import judge_outputs
from harness.judging.verdict import Verdict
from harness.oracles.arithmetic.formats import format_of
from harness.oracles.bounds import Bounds, choose
from harness.oracles.compare import is_checked, outside
from harness.oracles.reference import Reference, evaluate, nominal
from harness.oracles.sampling import sample
from harness.oracles.semantics import Semantics
from harness.targets.compilers.optimiser import Rewrite, changed_types
from harness.targets.executors.by_reference import Rewritten
from harness.targets.protocol import Failure, FailureKind
from harness.targets.toolchain import Toolchain

# The failures of an output that is valid MLIR.
WRONG_REWRITES = (FailureKind.WRONG_VALUES, FailureKind.PRECISION, FailureKind.WRONG_TYPE)
# An optimiser that reassociates may spend this many further roundings on each op of the source.
_EXTRA_ROUNDINGS = 4
_UNSPECIFIED = "the source defines this element, and the output leaves it undefined or unspecified"


class _Regrouped(Reference):
    """A reference in which each op that computes floats may round a few times more."""

    def _results(self, op: Op, semantics: Semantics) -> tuple[list[Bounds], list[str]]:
        results, allowances = super()._results(op, semantics)
        for index, value in enumerate(op.results):
            if value.dtype.is_float and op.operands and not only_moves(op):
                strict, unit = results[index], format_of(value.dtype, self.numerics).unit
                size = strict.magnitude()
                results[index] = choose(
                    np.isfinite(size), strict.widened(size * _EXTRA_ROUNDINGS * unit), strict
                )
        return results, allowances


def judge_rewrite(execution: Rewritten, case: Case, contract: Contract) -> Verdict:
    source, output, step = execution.rewrite
    if case.module.entry.dialect != "stablehlo":
        # The optimiser answers for the exported program, and not for the TTIR behind it.
        case = replace(case, module=source, expected=None)
    try:
        verdict = _judge_samples(execution, case, contract)
    except UnsupportedError as error:
        # An op that became a loop may rightly make more trips than the reference follows.
        if isinstance(error, EndlessLoopError) and has_loop(source.entry) and has_loop(output.entry):
            message = f"{error}, but the source's loops end"
            return Verdict(execution, (Failure(FailureKind.WRONG_VALUES, "endless-loop", message, step),))
        return Verdict(replace(execution, unsupported=f"the output cannot be evaluated: {error}"))
    return replace(verdict, failures=tuple(one._replace(step=step) for one in verdict.failures))


def _judge_samples(execution: Rewritten, case: Case, contract: Contract) -> Verdict:
    function = execution.rewrite.output.entry
    bounds = cache(lambda: evaluate(function, case.inputs, contract))
    runs = [sample(function, case.inputs, contract, high=False)]
    if runs[0].had_choice:
        runs.append(sample(function, case.inputs, contract, high=True))
    ends = zip(map(as_pairs, runs[0].outputs), map(as_pairs, runs[-1].outputs), strict=True)
    is_definite = [(low == high) | ((low != low) & (high != high)) for low, high in ends]
    verdicts = []
    for outputs, _ in runs:
        verdict = judge_outputs(replace(execution, outputs=outputs), outputs, case, contract)
        case = replace(case, expected=list(verdict.expected)) if _is_by_bounds(verdict, case) else case
        if contract.reassociates and verdict.mismatch and verdict.mismatch.is_end_to_end:
            kept = _without_regrouping(verdict, outputs, bounds(), is_definite, case, contract)
            verdict = judge_outputs(replace(execution, outputs=kept), kept, case, contract)
        if verdict.failures:
            return _explained(verdict, is_definite)
        verdicts.append(verdict)
    first = verdicts[0]
    if len(runs) == 1:
        return first
    # Two runs do not try every choice. Where bounds vouch for the source, they must vouch for the output too.
    evidence = {name: mask & verdicts[-1].evidence[name] for name, mask in first.evidence.items()}
    for index, (name, expected) in enumerate(zip(first.evidence, first.expected, strict=False)):
        ours = bounds()[index]
        is_firm = is_checked(ours) if function.returns[index].dtype.is_float else ~_is_wider(ours, expected)
        evidence[name] = evidence[name] & (is_firm | ~is_checked(expected))
    reason = first.inconclusive_reason or verdicts[-1].inconclusive_reason
    return replace(first, evidence=evidence, inconclusive_reason=reason)


def _is_wider(ours: Bounds, expected: Bounds) -> Array:
    return np.asarray(~is_checked(ours) | ((ours.lo != ours.hi) & (expected.lo == expected.hi)))


def _is_by_bounds(verdict: Verdict, case: Case) -> bool:
    """Whether the source's bounds can be kept. A user's case that carries them would skip the noise test."""
    return bool(verdict.expected) and case.family != FILE


def _without_regrouping(
    verdict: Verdict,
    outputs: list[Array],
    bounds: Sequence[Bounds],
    is_definite: Sequence[Array],
    case: Case,
    contract: Contract,
) -> list[Array]:
    """The outputs, with a right value in place of each that is off only by the rounding of a regrouping.

    That takes two things. The two programs' bounds overlap, as they do if both compute the same real number.
    And the value is within a few more roundings of each op, so a detour through a narrow type is not excused.
    """
    source, kept = case.module.entry, list(outputs)
    try:
        loose = evaluate(source, case.inputs, contract, _Regrouped)
    except EndlessLoopError:
        return kept
    for one in verdict.mismatches:
        index, dtype = one.result, source.returns[one.result].dtype
        overlaps = (bounds[index].lo <= one.expected.hi) & (one.expected.lo <= bounds[index].hi)
        is_excused = one.wrong & is_definite[index] & overlaps & ~outside(loose[index], one.actual)
        right = as_pairs(nominal(one.expected, dtype))
        kept[index] = from_pairs(np.where(is_excused, right, as_pairs(outputs[index])), dtype)
    return kept


def _explained(verdict: Verdict, is_definite: Sequence[Array]) -> Verdict:
    if not verdict.mismatches or any(
        (one.wrong & is_definite[one.result]).any() for one in verdict.mismatches
    ):
        return verdict
    assert isinstance(verdict.execution, Rewritten)
    verdict.execution.is_unspecified = True
    message = f"{verdict.failures[0].message}\n{_UNSPECIFIED}"
    return replace(verdict, failures=(Failure(FailureKind.WRONG_VALUES, "", message),))


def stage_test(target: Toolchain, case: Case, kind: str) -> Callable[[Module], bool | None]:
    """Tells whether a dump of the optimiser has a failure of this kind, or None if that cannot be told."""
    source, contract = target.compiler.source(case.module, case.options), target.contract(case.options)

    def is_wrong(stage: Module) -> bool | None:
        if changed_types(source.entry, stage.entry):
            return kind == FailureKind.WRONG_TYPE or None
        if kind == FailureKind.WRONG_TYPE:
            return False
        verdict = judge_rewrite(Rewritten(rewrite=Rewrite(source, stage)), case, contract)
        return None if verdict.execution.unsupported else bool(verdict.failures)

    return is_wrong
