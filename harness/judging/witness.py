"""Answers a compiler's questions about values, while it searches its own passes for a wrong one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from compiler.ir.errors import IRError
from compiler.ir.graph import Module
from compiler.ir.types import Array
from harness.generators.case import Case
from harness.judging.build import judge_execution
from harness.judging.gate import judge
from harness.judging.stages import values_test
from harness.judging.verdict import Status, Verdict
from harness.oracles.graph.unsharding import unsharded
from harness.targets.protocol import Execution
from harness.targets.toolchain import Toolchain


class WrongValues:
    """The `Witness` of a case whose verdict has a mismatch."""

    def __init__(self, target: Toolchain, case: Case, verdict: Verdict) -> None:
        self._target, self._case, self._verdict = target, case, verdict
        self._test = values_test(target, case, verdict)

    @property
    def inputs(self) -> Sequence[Array]:
        return self._case.inputs

    def is_wrong(self, stage: Module) -> bool | None:
        self._target.before_run()
        ours, theirs = (
            [value.shape for value in (*one.entry.args, *one.entry.returns)]
            for one in (self._case.module, stage)
        )
        try:
            # The real results had the right shapes, so others come from the conversion of the dump.
            return self._test(stage) if ours == theirs else None
        except IRError:
            return None

    def are_wrong(self, outputs: list[Array]) -> bool | None:
        source = replace(self._case, expected=list(self._verdict.expected) or None)
        again = judge_execution(Execution(outputs), source, self._target.contract(source.options))
        if (first := self._verdict.mismatch) is None or not first.is_end_to_end:
            return bool(again.failures) or (False if again.status == Status.PASS else None)
        if again.failures and not again.mismatches:
            return None
        alike = (one for one in again.mismatches if one.place == first.place)
        return any((one.wrong & first.wrong).any() for one in alike)

    def runs_wrong(self, program: Any) -> bool | None:
        self._target.before_run()
        outputs = self._target.executor.execute(program, self._case.inputs, self._case.options).outputs
        return None if outputs is None else self.are_wrong(outputs)

    def passes_on_one_device(self) -> bool:
        module = self._case.module
        alone = replace(self._case, module=Module([unsharded(module.entry)], module.chip), expected=None)
        return judge(self._target, alone).status == Status.PASS
