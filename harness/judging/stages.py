"""Bisects a list of named compilation stages for the first one that is invalid or gives wrong values."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from compiler.dialects.pairs import has_complex
from compiler.dialects.text import parse_module, print_module
from compiler.ir.errors import InvalidError, IRError
from compiler.ir.graph import Function, Module
from compiler.ir.shardings import with_whole_arguments
from compiler.ir.types import I1, Array, as_pairs
from compiler.ir.verifier import verify
from device.mesh.collectives import REPLICAS_DIFFER
from device.mesh.interpreter import replicas_differ
from harness.generators.case import Case
from harness.judging.baseline import baseline_options
from harness.judging.build import judge_execution, judge_later_calls
from harness.judging.changes import dialects_of, op_names
from harness.judging.device_traces import tracing_stage
from harness.judging.evidence import DeepJudge
from harness.judging.ill_typed import making_stage
from harness.judging.rewrites import WRONG_REWRITES, stage_test
from harness.judging.stage_runs import has_ttir, run_each_op, run_stage
from harness.judging.stepwise import without_calls
from harness.judging.verdict import LATER_CALL, SEVERAL_WRONG_OPS, Mismatch, Verdict
from harness.oracles.arithmetic.casts import convert
from harness.oracles.bounds import Bounds
from harness.oracles.graph.pairs import on_pairs
from harness.oracles.graph.unsharding import unsharded
from harness.oracles.reference import evaluate
from harness.targets.compilers.compiler import Detail
from harness.targets.compilers.culprits import bisect_stages, span
from harness.targets.compilers.optimiser import Optimiser
from harness.targets.protocol import Execution, FailureKind
from harness.targets.toolchain import Toolchain
from harness.targets.trace import Trace
from harness.targets.writes import with_writes

# Whether a stage is wrong, or None if that cannot be told.
Test = Callable[[Module], bool | None]


def first_wrong(
    trace: Trace,
    is_wrong: Test,
    *,
    is_wrong_text: Callable[[str], bool | None] = lambda text: None,
    past_broken: bool = False,
) -> range:
    """Finds the stage at which the program first becomes wrong or invalid. The range is empty if none does.

    The range has several stages if those before its last cannot be parsed or judged.
    """
    broken = None if past_broken else trace.first_broken
    count = len(trace) if broken is None else broken

    def answer(index: int) -> bool | None:
        program = trace[index].program
        return _ask(is_wrong, program) if isinstance(program, Module) else is_wrong_text(program)

    found = bisect_stages(count, answer)
    return found if found[-1] < count else _first_broken(trace)


def _ask(is_wrong: Test, module: Module) -> bool | None:
    try:
        return is_wrong(module)
    except IRError:
        return None


def _first_broken(trace: Trace) -> range:
    return range(0) if trace.first_broken is None else range(trace.first_broken, trace.first_broken + 1)


def step_of(trace: Trace, stages: range) -> str:
    """The name of one stage, or `first..last`."""
    return span(trace.names[stages[0]], trace.names[stages[-1]])


def values_test(target: Toolchain, case: Case, verdict: Verdict) -> Test:
    """The test of whether a stage computes the wrong values of this verdict."""
    mismatch = verdict.mismatch
    is_plain = mismatch is None or (mismatch.is_end_to_end and mismatch.argument is None)
    return (_Values if is_plain else _DeepValues)(target, case, verdict).are_wrong


def guilty_stages(target: Toolchain, trace: Trace, case: Case, verdict: Verdict) -> range:
    """`first_wrong`, with the test that suits the way in which the case failed."""
    if verdict.failures[0].cause == LATER_CALL:
        return first_wrong(trace, partial(_breaks_a_later_call, target, case))
    if isinstance(target.compiler, Optimiser) and verdict.failures[0].kind in WRONG_REWRITES:
        return first_wrong(trace, stage_test(target, case, verdict.failures[0].kind))
    if _is_blamed_by_values(target, verdict):
        are_wrong, last = values_test(target, case, verdict), trace[len(trace) - 1] if trace else None
        # If the last stage computes the right values, a kernel is at fault. Bisecting would wrongly blame a
        # stage that only has wider bounds.
        if last and isinstance(last.program, Module) and _ask(are_wrong, last.program) is False:
            if tracing := tracing_stage(target, trace, case):
                return tracing
            return range(0) if verdict.old else _first_broken(trace)
        # A stage that an old bug made invalid did not stop this run, so the search continues past it.
        return first_wrong(trace, are_wrong, past_broken=bool(verdict.old))
    if verdict.failures[0].cause == REPLICAS_DIFFER:
        return first_wrong(trace, _Values(target, case, verdict).differ_between_chips)
    # An old bug may have made an earlier stage invalid, so look for the stage with this failure's cause.
    index = trace.first_broken_by(verdict.failures[0].cause) if verdict.old else None
    if index is not None and not _breaks_before_baseline(target, trace, case):
        return range(index, index + 1)
    if trace.first_broken is None and verdict.failures[0].kind == FailureKind.VERIFIER_ERROR:
        return first_wrong(trace, _is_malformed, is_wrong_text=_is_malformed)
    if trace.first_broken is not None or target.compiler.detail is not Detail.PASSES:
        return _first_broken(trace)

    # Every program leaks until the late pass that inserts deallocations, so a leak cannot be bisected.
    if not target.executor.is_simulated or verdict.failures[0].kind == FailureKind.LEAK:
        return range(0)
    # An outside compiler's passes have no postconditions to check. So blame the first stage that the executor
    # rejects with the same symptom. A stage that is not yet TTNN is not one, whether we can read it or not.
    return first_wrong(
        trace,
        partial(_is_rejected, target, case, verdict),
        is_wrong_text=lambda text: None if dialects_of(op_names(text)) <= {"ttnn"} else False,
    )


def _is_rejected(target: Toolchain, case: Case, verdict: Verdict, module: Module) -> bool:
    if module.entry.dialect != "ttnn" or has_ttir(module):
        return False
    failures = target.executor.execute(module, None, case.options).failures
    return any(failure.symptom == verdict.failures[0].symptom for failure in failures)


def origin_of(target: Toolchain, trace: Trace, case: Case, verdict: Verdict, index: int) -> int:
    """The stage that made the bad IR which shows at stage `index`. Mostly that is the same stage."""
    is_rejected = partial(_is_rejected, target, case, verdict)
    return making_stage(trace, index, verdict.failures[0], lambda module: bool(_ask(is_rejected, module)))


def _breaks_before_baseline(target: Toolchain, trace: Trace, case: Case) -> bool:
    if target.baseline is None or trace.first_broken is None:
        return False
    theirs = target.baseline.trace(case.module, baseline_options(target.baseline, case.options))
    return trace.names[trace.first_broken] in theirs.names[: theirs.first_broken]


def _is_blamed_by_values(target: Toolchain, verdict: Verdict) -> bool:
    first, reported = verdict.failures[0], verdict.execution.failures
    # With an outside compiler, one case may hit several bugs. If the executor reported the first failure, any
    # wrong values probably come from another bug, and must not guide the blame.
    if target.compiler.detail is Detail.PASSES and first in reported and first.cause != REPLICAS_DIFFER:
        return False
    return verdict.execution.outputs is not None and any(
        failure not in reported for failure in verdict.failures
    )


def _breaks_a_later_call(target: Toolchain, case: Case, module: Module) -> bool | None:
    """Whether a stage gets a later call wrong, or None if that cannot be told.

    Only the device keeps state between calls, and it cannot run a stage that is not yet legal TTNN.
    """
    if all(op.definition.writes is None for op in module.entry.ops):
        return False
    if module.entry.dialect != "ttnn" or has_ttir(module):
        return None
    execution = target.executor.execute(with_whole_arguments(module, case.module), case.inputs, case.options)
    if execution.outputs is None:
        return None
    verdict, _ = judge_later_calls(target, case, Verdict(execution), target.contract(case.options))
    return bool(verdict.failures)


def _is_malformed(program: Module | str) -> bool | None:
    try:
        verify(parse_module(program) if isinstance(program, str) else program)
    except IRError as error:
        return isinstance(error, InvalidError) or None
    return False


def _without_complex(module: Module) -> Module:
    return replace(module, functions=[on_pairs(module.entry)]) if has_complex(module.entry) else module


class _Values:
    """Tests whether a stage's results are outside the source's bounds.

    Only the elements that were wrong in the final outputs count. Other elements may be wrong in an
    intermediate stage because of an unrelated bug.
    """

    def __init__(self, target: Toolchain, case: Case, verdict: Verdict) -> None:
        if has_complex(case.module.entry):
            case = replace(
                case, module=_without_complex(case.module), inputs=list(map(as_pairs, case.inputs))
            )
        self._target, self._case, self._verdict = target, case, verdict
        self._contract = target.contract(case.options)

    def are_wrong(self, module: Module) -> bool | None:
        module = with_whole_arguments(_without_complex(module), self._case.module)
        if [arg.shape for arg in module.entry.args] != [array.shape for array in self._case.inputs]:
            return True
        return self._gives_wrong_values(module, self._inputs_of(module.entry))

    def _gives_wrong_values(self, module: Module, inputs: list[Array]) -> bool | None:
        whole = without_calls(module)
        if whole.dialect != "ttnn":
            return self._changes_semantics(module, whole, inputs)
        if has_ttir(module):
            return self._are_outside(
                run_each_op(self._target, module, unsharded(whole), inputs, self._contract)
            )
        return self._are_outside(self._target.executor.interpret(module, inputs))

    def differ_between_chips(self, module: Module) -> bool:
        module = with_whole_arguments(module, self._case.module)
        function, inputs = without_calls(module), self._inputs_of(module.entry)
        if function.mesh is None or function.dialect != "ttnn" or has_ttir(module):
            on_each_chip = unsharded(function, on_each_chip=True)
            outputs = run_each_op(self._target, module, on_each_chip, inputs, self._contract)
            pairs = zip(outputs, outputs[len(function.returns) :], strict=False)
            return not all(np.array_equal(ours, theirs, equal_nan=True) for ours, theirs in pairs)

        def run(alone: Function, operands: Sequence[Array]) -> list[Array]:
            return self._target.executor.interpret(replace(module, functions=[alone]), operands)

        with np.errstate(all="ignore"):
            return replicas_differ(function, inputs, function.mesh, run)

    def _inputs_of(self, function: Function) -> list[Array]:
        with np.errstate(all="ignore"):
            pairs = zip(function.args, self._case.inputs, strict=True)
            return [array.astype(arg.dtype.carrier, copy=False) for arg, array in pairs]

    def _are_outside(self, outputs: list[Array]) -> bool:
        source = replace(self._case, expected=list(self._verdict.expected) or None)
        again, first = judge_execution(Execution(outputs), source, self._contract), self._verdict.mismatch
        if first is None or not again.mismatches:
            return bool(again.failures)
        return any(one.result == first.result and (one.wrong & first.wrong).any() for one in again.mismatches)

    def _changes_semantics(self, module: Module, function: Function, inputs: list[Array]) -> bool:
        """Whether the stage's bounds exclude a right value, or have become wide enough to allow the wrong
        one.
        """
        declared = self._case.module.entry.result_types
        if [type_.shape for type_ in function.result_types] != [type_.shape for type_ in declared]:
            return True
        if (mismatch := self._verdict.mismatch) is None:
            return False
        index, right, actual, wrong = mismatch.result, mismatch.expected, mismatch.actual, mismatch.wrong
        got = evaluate(function, inputs, self._contract)[index]
        if declared[index].dtype is I1:
            got, actual = convert(got, function.result_types[index].dtype, I1, self._contract), actual != 0
        excludes = (got.lo > right.hi) | (got.hi < right.lo)
        if np.asarray(excludes)[wrong].any():
            return True
        # For TTIR that was exported to StableHLO, the contract only estimates the precision that will be lost
        # later. Wider bounds at such a stage prove nothing.
        if function.dialect == "stablehlo" != self._case.module.entry.dialect:
            return False
        if not _allows(got, actual, wrong):
            return False
        # A later stage may have inherited the export's wide bounds. Its nominal values must then decide.
        return not self._export_allows(mismatch) or self._are_outside(
            run_each_op(self._target, module, unsharded(function), inputs, self._contract)
        )

    def _export_allows(self, mismatch: Mismatch) -> bool:
        source = self._case.module
        if source.entry.dialect != "ttir":
            return False
        handed = self._target.compiler.source(source, self._case.options)
        if handed.entry.dialect != "stablehlo":
            return False
        # Parsing unwraps CHLO ops, which the reference needs.
        function = without_calls(parse_module(print_module(handed)))
        got = evaluate(function, self._inputs_of(function), self._contract)[mismatch.result]
        return _allows(got, mismatch.actual, mismatch.wrong)


def _allows(bounds: Bounds, actual: Array, where: Array) -> bool:
    is_inside = (bounds.lo <= actual) & (actual <= bounds.hi)
    return bool(np.asarray(is_inside | (np.isnan(actual) & bounds.where_unbounded()))[where].all())


class _DeepValues(_Values):
    """Tests stages for a wrong in-place write, or for wrong values that end-to-end bounds do not show."""

    def __init__(self, target: Toolchain, case: Case, verdict: Verdict) -> None:
        super().__init__(target, case, verdict)
        execution = verdict.execution
        self._source, outputs, self._written = with_writes(
            self._case.module.entry, execution.outputs or (), execution.written
        )
        self._judge = DeepJudge(self._source, case.inputs, self._contract)
        # The noise test is preferred, since its reference runs are reused for every stage. It cannot tell two
        # bugs apart, so it is not used when the baseline is wrong too.
        self._shows_in_results = cache(
            lambda: (
                not (verdict.baseline and verdict.baseline.mismatches)
                and bool(self._judge.evidence(outputs).mismatches)
            )
        )

    def _gives_wrong_values(self, module: Module, inputs: list[Array]) -> bool | None:
        outputs, history = run_stage(self._target, module, inputs, self._contract, self._written)
        if [output.shape for output in outputs] != [value.shape for value in self._source.returns]:
            return True
        if self._shows_in_results():
            return bool(self._judge.evidence(outputs).mismatches)
        if history is None:
            return None
        before = self._verdict.baseline
        if before is None or not before.mismatches:
            return bool(self._judge.evidence(outputs, history).mismatches)
        found = self._judge.evidence(outputs, history, SEVERAL_WRONG_OPS).mismatches
        return any(one.place == other.place for one in found for other in self._verdict.mismatches)
