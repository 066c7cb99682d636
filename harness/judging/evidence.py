"""The evidence that one run's results and writes are right. Each way of judging fills the gaps of the last.

1. Bounds from the inputs to the results, where they stay tight.
2. Bounds op by op, where the executor shows the values in between.
3. The noise test, where it does not.
"""

from collections.abc import Sequence

import numpy as np

from compiler.dialects.contract import Numerics
from compiler.ir.graph import Function
from compiler.ir.shardings import mesh_of
from compiler.ir.types import Array, as_pairs
from device.history import History
from harness.generators.case import FILE, Case
from harness.generators.module_inputs.inputs import is_costly, is_deep
from harness.judging.op_by_op.alignment import align
from harness.judging.op_by_op.matching import as_source_holds
from harness.judging.verdict import Evidence, Mismatch, Verdict
from harness.oracles.bounds import Bounds
from harness.oracles.compare import is_checked, outside, type_problem
from harness.oracles.envelope import is_approximated, within_envelope
from harness.oracles.graph.pairs import on_pairs
from harness.oracles.graph.unsharding import unsharded
from harness.oracles.noise import NoiseTest
from harness.oracles.reference import evaluate
from harness.oracles.unrolling import Path
from harness.targets.protocol import Execution, Failure, FailureKind
from harness.targets.writes import with_writes


def judge_outputs(execution: Execution, outputs: Sequence[Array], case: Case, contract: Numerics) -> Verdict:
    """Judges the output values. Failures that the execution itself reported are not included."""
    source = case.module.entry
    outputs = list(map(np.asarray, outputs))
    if failures := _type_failures(source, outputs, contract):
        return Verdict(execution, failures)
    function, outputs, written = with_writes(source, list(map(as_pairs, outputs)), execution.written)
    expected, evidence = _gather(function, case, outputs, execution.history, contract)
    count = len(source.returns)
    mismatches = tuple(
        one if one.result < count else one._replace(argument=written[one.result - count])
        for one in evidence.mismatches
    )
    if mismatches:
        is_imprecise = _is_only_imprecise(function, case, outputs, evidence, execution.history, contract)
        failures = (
            Failure(
                FailureKind.PRECISION if is_imprecise else FailureKind.WRONG_VALUES, "", str(mismatches[0])
            ),
        )
    names = (*(f"out{index}" for index in range(count)), *(f"the write to arg{index}" for index in written))
    checked = dict(zip(names, evidence.checked, strict=True))
    return Verdict(
        execution,
        failures,
        expected[:count],
        mismatches,
        checked,
        evidence.allowances,
        inconclusive_reason=evidence.inconclusive_reason,
    )


def _is_only_imprecise(
    function: Function,
    case: Case,
    outputs: list[Array],
    evidence: Evidence,
    history: History | None,
    contract: Numerics,
) -> bool:
    is_end_to_end = all(one.is_end_to_end for one in evidence.mismatches)
    if not is_end_to_end or not within_envelope(function, case.inputs, contract, outputs):
        return False
    if history is None:
        return True
    # The loose envelope of an approximated function could also hide a small error in the op before it. Only
    # the intermediate values show which op is wrong.
    by_ops = DeepJudge(function, case.inputs, contract).evidence(outputs, history).mismatches
    return all(any(map(is_approximated, one.divergence.source)) for one in by_ops if one.divergence)


def _type_failures(source: Function, outputs: list[Array], contract: Numerics) -> tuple[Failure, ...]:
    if len(outputs) != len(source.returns):
        message = f"there are {len(outputs)} results, but the function has {len(source.returns)}"
        return (Failure(FailureKind.WRONG_TYPE, "number of results", message),)
    problems = (type_problem(*pair, contract) for pair in zip(outputs, source.result_types, strict=True))
    return tuple(
        Failure(FailureKind.WRONG_TYPE, "", f"out{index}: {problem}")
        for index, problem in enumerate(problems)
        if problem
    )


def _gather(
    function: Function, case: Case, outputs: list[Array], history: History | None, contract: Numerics
) -> tuple[tuple[Bounds, ...], Evidence]:
    """Returns the end-to-end bounds, which are empty if they were not computed, and the evidence."""
    is_generated = case.family != FILE or case.expected is not None
    has_depth = not is_generated and is_deep(function)
    if has_depth and is_costly(function):
        return (), DeepJudge(function, case.inputs, contract).evidence(outputs, history, case.most_wrong_ops)
    expected = _end_to_end_bounds(function, case, contract)
    first = _by_bounds(function, expected, outputs)
    if first.mismatches and history is not None and case.most_wrong_ops > 1:
        by_ops = DeepJudge(function, case.inputs, contract).evidence(outputs, history, case.most_wrong_ops)
        return expected, by_ops if by_ops.mismatches else first
    if first.mismatches or is_generated:
        return expected, first
    is_complete = all(checked.all() for checked in first.checked)
    # A deep function is also checked op by op where possible, because those bounds are tighter.
    if is_complete and not (has_depth and history):
        return expected, first
    second = DeepJudge(function, case.inputs, contract).evidence(outputs, history, case.most_wrong_ops)
    checked = tuple(map(np.logical_or, first.checked, second.checked))
    if history is None and not has_depth:
        # The noise test assumes that rounding errors average out, which does not hold for a few ops. So it
        # must not fail a value that the bounds allow.
        return expected, Evidence(checked, (), first.allowances)
    inconclusive_reason = second.inconclusive_reason if has_depth and not is_complete else None
    return expected, Evidence(
        checked, second.mismatches, first.allowances | second.allowances, inconclusive_reason
    )


def _end_to_end_bounds(function: Function, case: Case, contract: Numerics) -> tuple[Bounds, ...]:
    """`function` also returns its in-place writes, which are often results that the case has bounds for."""
    results, expected = case.module.entry.returns, case.expected
    if expected is not None and len(expected) == len(function.returns):
        return tuple(expected)
    if expected is not None and len(expected) == len(results):
        known = dict(zip(results, expected, strict=True))
        if all(value in known for value in function.returns):
            return tuple(known[value] for value in function.returns)
    return tuple(evaluate(function, case.inputs, contract))


def _by_bounds(function: Function, expected: Sequence[Bounds], outputs: list[Array]) -> Evidence:
    mismatches = []
    for index, (value, bounds, output) in enumerate(zip(function.returns, expected, outputs, strict=True)):
        if np.count_nonzero(wrong := outside(bounds, as_source_holds(value, output))):
            mismatches.append(Mismatch(index, bounds, output, wrong))
    allowances = frozenset[str]().union(*(bounds.allowances for bounds in expected))
    return Evidence(tuple(map(is_checked, expected)), tuple(mismatches), allowances)


class DeepJudge:
    """Judges runs of a function that is too deep for end-to-end bounds to stay tight."""

    def __init__(self, function: Function, inputs: Sequence[Array], contract: Numerics) -> None:
        if (mesh := mesh_of(function)) is not None:
            function, contract = unsharded(function), contract.on_chips(mesh.size)
        function, inputs = on_pairs(function), list(map(as_pairs, inputs))
        self._path = Path(function, inputs, contract)
        function = self._path.function
        self._function, self._inputs, self._contract = function, inputs, contract
        given = dict(zip(function.args, inputs, strict=True))
        self._noise = NoiseTest(function.ops, given.get, contract, function.returns)

    def evidence(
        self, outputs: Sequence[Array], history: History | None = None, most_wrong_ops: int = 1
    ) -> Evidence:
        """Op by op if there is a `history` of the run, and else by the noise test."""
        outputs = list(map(as_pairs, outputs))
        found, path = self._along_path(outputs, history, most_wrong_ops), self._path
        if not (found.mismatches or found.inconclusive_reason) or path.before_fork is None:
            return found
        # Past the fork, a run that differs may only have taken another way, which shows nothing.
        certain = tuple(
            one
            for one in found.mismatches
            if (one.divergence.value if one.divergence else self._function.returns[one.result]).producer
            in path.before_fork
        )
        return Evidence(tuple(map(np.zeros_like, found.checked)), certain, found.allowances)

    def _along_path(self, outputs: Sequence[Array], history: History | None, most_wrong_ops: int) -> Evidence:
        if history is not None:
            return align(self._function, self._inputs, outputs, history, self._contract, most_wrong_ops)
        checked, mismatches, inconclusive_reason = [], [], None
        for index, (value, output) in enumerate(zip(self._function.returns, outputs, strict=True)):
            deviation = self._noise.deviation(value, actual := as_source_holds(value, output))
            checked.append(deviation.checked & deviation.is_right)
            if deviation.is_wrong:
                likely, ratio = deviation.likely, deviation.ratio
                mismatches.append(
                    Mismatch(index, likely, actual, outside(likely, actual), beyond_noise=ratio)
                )
            elif deviation.is_inconclusive:
                inconclusive_reason = inconclusive_reason or deviation.inconclusive_reason(f"out{index}")
        return Evidence(tuple(checked), tuple(mismatches), inconclusive_reason=inconclusive_reason)
