"""Names the guilty pass of a failing case, and the rule within it."""

import re
import time
from functools import cached_property

from compiler.dialects.text import print_module
from compiler.ir.graph import Module
from device.mesh.collectives import REPLICAS_DIFFER
from harness.generators.case import Case
from harness.judging.changes import computing_ops, op_names, partitions, rewrite_between
from harness.judging.gate import judge
from harness.judging.kernels import guilty_kernel
from harness.judging.patterns import guilty_pattern
from harness.judging.reach import reaches_any_op, rejected_op
from harness.judging.stages import guilty_stages, origin_of, step_of
from harness.judging.verdict import Verdict
from harness.judging.witness import WrongValues
from harness.targets.adapter import adapted
from harness.targets.compilers.compiler import Detail
from harness.targets.compilers.culprits import COMPILING, Culprit, NamesCulprits
from harness.targets.process.diagnosis import comparable, identifies_the_crash
from harness.targets.protocol import CRASH_OR_HANG, Failure, FailureKind, Symptom, Target
from harness.targets.toolchain import Toolchain
from harness.targets.trace import Trace

DEVICE = "device"
# The blame falls on the whole compiler if it shows no intermediate IR, or none that we can run.
COMPILER = "compiler"
# These steps each cover many passes of an outside compiler, so they do not locate a bug.
COARSE_STEPS = (DEVICE, COMPILER, "command", "stablehlo-to-ttir", "ttir-to-ttnn", "stablehlo-to-ttnn")
# A single pass inserts all deallocations, so the pass's name does not tell two memory bugs apart.
MEMORY_KINDS = (FailureKind.USE_AFTER_FREE, FailureKind.LEAK)
# An outside compiler fills the DRAM where its lowering of some op pads a tensor to many times its size.
_DRAM_FULL = "dram-full"
# Many kernels have a device rule by one of these names, and a compiler works around it op by op.
PER_OP_CAUSES = ("dtype", "declared-dtype", "needs-rows", _DRAM_FULL)
_OP_NAME = re.compile(r"\b(stablehlo|chlo|sdy|ttir|ttnn|ttcore|func)\.\w")


class Failing:
    """A case that fails on a target, with the pass and rule that are to blame.

    Finding them takes several more runs, so each property is computed on first use. If `can_rerun` is false,
    nothing is run, and the blame is the step that the target itself reported.
    """

    def __init__(self, target: Toolchain, case: Case, verdict: Verdict, *, can_rerun: bool = True) -> None:
        self.target, self.case, self.verdict = target, verdict.case or case, verdict
        self.can_rerun = can_rerun and not verdict.is_flaky
        # Digests of the cases that are known not to fail in this way. The reducer fills it, and the smaller
        # failures that it finds share it.
        self.innocent: set[bytes] = set()

    def unblamed(self) -> "Failing":
        return Failing(self.target, self.case, self.verdict, can_rerun=False)

    @property
    def has_values(self) -> bool:
        return self.case.has_values

    @property
    def failure(self) -> Failure:
        return self.verdict.failures[0]

    @property
    def has_generic_symptom(self) -> bool:
        """Whether the failure has no specific message, and the compiler has no named rules to blame.

        Many different bugs look like this, such as all those that only give wrong values.
        """
        kind, cause = self.failure.symptom
        has_died = kind in CRASH_OR_HANG
        says_little = cause in ("", REPLICAS_DIFFER) or (has_died and not identifies_the_crash(cause))
        return says_little and self.target.compiler.detail < Detail.RULES

    @property
    def signature_needs_shrinking(self) -> bool:
        """Whether the signature depends on the shrunk program, because nothing else identifies the bug."""
        return not self.verdict.is_flaky and (
            self.has_generic_symptom or (self._needs_an_op and self.op is None)
        )

    @cached_property
    def op(self) -> str | None:
        """The op that the device rejects, if the signature needs it to tell this bug from similar ones."""
        symptom = self.failure.symptom
        is_needed = self._needs_an_op or self._lacks_a_workaround(symptom)
        return rejected_op(self.target, self.case, symptom) if is_needed else None

    def op_at(self, symptom: Symptom) -> str | None:
        """Like `op`, for any of the case's failures."""
        if self._needs_an_op or symptom == self.failure.symptom:
            return self.op
        return rejected_op(self.target, self.case, symptom) if self._lacks_a_workaround(symptom) else None

    def _lacks_a_workaround(self, symptom: Symptom) -> bool:
        """A workaround that is missing leaves no rule to blame, so only the op says which one it is."""
        detail = self.target.compiler.detail
        if symptom.cause == _DRAM_FULL and detail is not Detail.PASSES:
            return False
        is_traced = self.can_rerun and detail >= Detail.PASSES
        return is_traced and symptom.cause in PER_OP_CAUSES and self.rule is None

    @cached_property
    def _needs_an_op(self) -> bool:
        """Whether the bug affects only some ops, and neither the guilty pass nor the message says which."""
        kind, cause = symptom = self.failure.symptom
        if self.target.compiler.detail is not Detail.PASSES or self.has_generic_symptom or not self.can_rerun:
            return False
        if _OP_NAME.search(cause) or identifies_the_crash(cause):
            return False
        is_unplaced = kind in MEMORY_KINDS or self.step in COARSE_STEPS
        return is_unplaced and not reaches_any_op(self.target, self.case.options, symptom)

    def reproduced_by(self, case: Case) -> "Failing | None":
        """Runs `case`, and returns its failure if that has the same symptom as this one.

        This is the reducer's interestingness test.
        """
        verdict, symptom = judge(self.target, case), comparable(self.failure.symptom)
        if not verdict.failures or comparable(verdict.failures[0].symptom) != symptom:
            return None
        again = Failing(self.target, case, verdict)
        again.innocent = self.innocent
        return again

    def shares_blame_with(self, other: "Failing") -> bool:
        if self.target.compiler.detail is Detail.RULES:
            return self.step == other.step and self.rule == other.rule and self.op == other.op
        if self.op != other.op:
            return False
        # If the blame is a range of passes, it agrees with any range that overlaps it.
        mine, theirs = ({one.trace.names[index] for index in one.stages} for one in (self, other))
        return self.traced_step == other.traced_step or not mine.isdisjoint(theirs)

    def may_lie_in(self, step: str) -> bool:
        """Whether the blame is consistent with `step`, from a signature. Either may be a range of passes."""
        if isinstance(compiler := self.target.compiler, NamesCulprits):
            # The search for a crash would cost a new process, which is too much for a known bug.
            if not compiler.culprits_tell_bugs_apart or self.verdict.mismatch is None or _is_vague(step):
                return True
            is_shared = any({step, self.step} <= group for group in compiler.passes_sharing_code)
            return step == self.step or is_shared or _is_vague(self.step)
        if compiler.detail < Detail.PASSES or step == self.step:
            return True
        names, ends = list(self.trace.names), step.split("..")
        if not self.stages or not set(ends) <= set(names):
            return False
        if len(ends) == 1:
            return any(names[index] == step for index in self.stages)
        last = len(names) - 1 - names[::-1].index(ends[-1])
        return names.index(ends[0]) <= self.stages[-1] and self.stages[0] <= last

    @cached_property
    def trace(self) -> Trace:
        return self.target.trace(self.case.module, self.case.options) if self.can_rerun else Trace()

    @cached_property
    def stages(self) -> range:
        """The indices in `trace` of the guilty stage.

        The range is empty if no stage is guilty, and has several if the IR between them cannot be judged.
        """
        shown = self.showing_stages
        if self.target.compiler.detail is not Detail.PASSES or len(shown) != 1 or not shown[0]:
            return shown
        index = origin_of(self.target, self.trace, self.case, self.verdict, shown[0])
        return range(index, index + 1)

    @property
    def showing_step(self) -> str:
        """The pass after which the failure shows. It is the guilty one, unless its input was ill-typed."""
        return step_of(self.trace, self.showing_stages) if self.showing_stages else self.step

    @cached_property
    def showing_stages(self) -> range:
        is_named = self.failure.step is not None and self.target.compiler.detail < Detail.PASSES
        if is_named or not self.can_rerun:
            return range(0)
        found = guilty_stages(self.target, self.trace, self.case, self.verdict)
        if len(found) < 2:
            return found
        active = [index for index in found if op_names(self.text(index - 1)) != op_names(self.text(index))]
        return range(active[0], active[-1] + 1) if active else found

    @cached_property
    def culprit(self) -> Culprit | None:
        """The guilty pass of a compiler that searches for it by itself, and shows no passes in its trace."""
        compiler, case = self.target.compiler, self.case
        if not isinstance(compiler, NamesCulprits) or not self.can_rerun or self.stages:
            return None
        self.target.before_run()
        if self.failure.step == COMPILING and self.failure.kind != FailureKind.REFUSAL:
            return compiler.culprit_of_error(case.module, case.options, self.failure)
        if self.failure.step is None and self.verdict.mismatch is not None:
            witness = WrongValues(self.target, case, self.verdict)
            return compiler.culprit_of_values(case.module, case.options, witness)
        return None

    @property
    def step(self) -> str:
        return self.culprit.step if self.culprit else self.traced_step

    @property
    def traced_step(self) -> str:
        """The step as the trace and the failure give it, without the search for a `culprit`."""
        if self.stages:
            return step_of(self.trace, self.stages)
        return self.failure.step or (COMPILER if self._compiled is None else DEVICE)

    @cached_property
    def rule(self) -> str | None:
        """The rule or kernel at fault.

        An outside compiler has no named rules, so a description of the guilty pass's rewrite is used instead.
        """
        detail = self.target.compiler.detail
        if not self.stages:
            if self.can_rerun and (pattern := guilty_pattern(self.target, self.case, self.failure)):
                return pattern
            is_ours = detail is Detail.RULES and self.step == DEVICE and not self.failure.cause
            return (
                guilty_kernel(self.target, self._compiled, self.case) if is_ours and self._compiled else None
            )
        index = self.stages[0]
        if detail is Detail.RULES:
            return self.possible_rules[-1] if self.possible_rules else None
        if detail is Detail.PASSES and self.has_generic_symptom and len(self.stages) == 1:
            before, after, function = self.text(index - 1), self.text(index), self.case.module.entry
            if partitions(before, after):
                return computing_ops(function)
            rewrite = rewrite_between(before, after)
            # A rewrite that is wrong only for integers is a different bug from one that is wrong for floats.
            values = function.values()
            return rewrite and rewrite + "-of-integers" * any(value.dtype.is_integer for value in values)
        return None

    @cached_property
    def firings(self) -> Trace:
        """The IR after each firing of a rule in the guilty pass, if that has named rules."""
        if self.target.compiler.detail is not Detail.RULES or not self.stages:
            return Trace()
        return self.target.compiler.rule_trace(self.case.module, self.case.options, self.stages[0])

    @cached_property
    def possible_rules(self) -> list[str]:
        """The guilty rule, or several if the IR between their firings cannot be judged."""
        found = guilty_stages(self.target, self.firings, self.case, self.verdict) if self.firings else ()
        return [self.firings.names[index] for index in found]

    def text(self, index: int) -> str:
        """A stage of the trace, or the source at -1."""
        return self.trace.text(index) if index >= 0 else print_module(self.case.module)

    @property
    def _compiled(self) -> Module | None:
        """The last stage, if it is what the device ran."""
        program = self.trace[len(self.trace) - 1].program if self.trace else None
        is_lowered = isinstance(program, Module) and program.entry.dialect != "stablehlo"
        return program if isinstance(program, Module) and is_lowered else None


def _is_vague(step: str) -> bool:
    return step in COARSE_STEPS or ".." in step


def is_out_of_time(failing: Failing, deadline: float) -> bool:
    """Whether a hang must be reported unshrunk. Each further run of it would take a whole timeout."""
    return failing.failure.kind == FailureKind.HANG and time.monotonic() >= deadline


def diagnose(target: Target, case: Case, verdict: Verdict) -> Failing:
    return Failing(adapted(target), case, verdict)
