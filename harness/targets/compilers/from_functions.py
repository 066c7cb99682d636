"""A compiler that is given as two functions: one compiles StableHLO, and the other runs the result."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from importlib import metadata
from typing import Any

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module
from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.targets.compilers.compiler import Compilation
from harness.targets.compilers.compiler_file import CompilerFile
from harness.targets.compilers.cpu import CpuCompiler, Loaded
from harness.targets.drivers.from_functions import DUMP_PASSES, SHOW
from harness.targets.drivers.serve import Refusal
from harness.targets.process.diagnosis import first_error, stable_cause
from harness.targets.process.ir_dumps import Dump, split_dumps
from harness.targets.process.worker import Worker
from harness.targets.protocol import CompilerError, FailureKind, Stage, TargetError
from harness.targets.shipped import Tools
from harness.targets.support.cache import ProbeCache
from harness.targets.support.probes import Support
from harness.targets.trace import Trace

_DRIVER = "harness.targets.drivers.from_functions"


class _Worker(Worker):
    def ask(self, seconds: float, *request: Any) -> Any:
        if isinstance(answer := super().ask(seconds, *request), Refusal):
            raise CompilerError(stable_cause(first_error(answer.reason)) or "it is not implemented")
        return answer


class FunctionCompiler(CpuCompiler):
    def __init__(
        self,
        file: CompilerFile,
        packages: Sequence[str],
        build: str | None,
        contract: Contract,
        refusal: re.Pattern[str] | None,
    ) -> None:
        try:
            installed = list(map(metadata.distribution, packages))
        except metadata.PackageNotFoundError as error:
            raise TargetError(f"{file.path}: the package {error.name} is not installed") from None
        versions = ", ".join(f"{name} {one.version}" for name, one in zip(packages, installed, strict=True))
        super().__init__(
            _Worker(_DRIVER, file.module, str(file.path), file.functions, refusal), None, contract
        )
        self.build = build or versions or file.path.name
        self.tools = Tools(" ".join((*packages, "ml_dtypes")), _DRIVER, script=file.as_script)
        self._roles = set(file.functions)
        self._support = Support(self._takes_probe, ProbeCache(build, installed, f"{file.source}{refusal}"))
        self._spelled = lru_cache(16)(self._contract_for)

    def contract(self, options: CompileOptions) -> Contract:
        return self._spelled(options.spelling)

    def _contract_for(self, spelling: int) -> Contract:
        declared = super().contract(CompileOptions(spelling=spelling))
        supports = partial(self._support.takes, declared.supports, spelling)
        dtypes, rare_dtypes = self._dtypes.dtypes, self._dtypes.rare_dtypes
        return replace(declared, supports=supports, dtypes=dtypes, rare_dtypes=rare_dtypes)

    @cached_property
    def _dtypes(self) -> Contract:
        return self._support.with_usual_dtypes(self._contract)

    def _takes_probe(self, stablehlo: str, inputs: list[Array]) -> bool | None:
        try:
            self.worker.ask(self._seconds, stablehlo, inputs)
        except CompilerError as error:
            return None if error.failure else False
        return True

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Loaded]:
        compilation = super().compile(module, options)
        if isinstance(error := compilation.program, CompilerError) and self._names_pass_of(error):
            # With no step of its own, the failure is blamed on the stage that the trace shows as broken.
            error.during(None)
        return compilation

    def _names_pass_of(self, error: CompilerError) -> bool:
        return DUMP_PASSES in self._roles and bool(error.failure and error.failure.kind != FailureKind.HANG)

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        """The export, and the pass that crashed or failed, if one did."""
        exported = super().trace(module, options)
        error = self.compile(module, options).program
        if isinstance(error, CompilerError) and self._names_pass_of(error):
            try:
                self.worker.ask(self._seconds, exported.text(0), None, DUMP_PASSES)
            except CompilerError:
                return Trace([exported[0], *_failing_stages(self.worker.log, str(error))])
        return exported

    def output_text(self, module: Module, options: CompileOptions) -> str:
        if SHOW not in self._roles:
            raise CompilerError("the target does not show its output as text, since it has no `show`")
        if isinstance(program := self.compile(module, options).program, CompilerError):
            raise program
        return str(*self.worker.ask(self._seconds, program.text, None, SHOW))


def _failing_stages(log: str, message: str) -> list[Stage]:
    """The pass that failed, or else the one that had begun and not ended, after the IR that it was given.

    A pass may run others within it.
    """
    running: list[Dump] = []
    failed: list[Dump] = []
    for dump in split_dumps(log):
        if dump.when == "Failed":
            failed = [dump]
            break
        running = [*running, dump] if dump.when == "Before" else running[:-1]
    given = [Stage("earlier-passes", dump.text) for dump in running[-1:]]
    return given + [Stage(dump.name, dump.text, message) for dump in failed or running[-1:]]
