"""The base of the compilers that take StableHLO and run it themselves, on the CPU."""

from dataclasses import replace
from importlib.metadata import version
from typing import NamedTuple

from compiler.dialects.contract import Contract
from compiler.dialects.text import unrefined_text
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module
from compiler.options import CompileOptions
from harness.targets.compilers.compiler import Compilation, Compiler, Detail
from harness.targets.compilers.joining import JoinedFunction
from harness.targets.export.translate import export
from harness.targets.process.diagnosis import time_limit
from harness.targets.process.worker import Worker
from harness.targets.protocol import CompilerError, Stage
from harness.targets.trace import EXPORT, Trace


class Loaded(NamedTuple):
    """A program that the worker has compiled, and has cached under its text unless it is `joined`."""

    text: str
    source: Function
    may_corrupt_memory: bool
    joined: JoinedFunction | None = None


class CpuCompiler(Compiler[Loaded]):
    """`driver` is a module in `drivers/` or a started worker. `package` holds the compiler.

    A program that contains `corrupting_op` may corrupt the worker's memory, so the worker restarts after it.
    """

    dialects = fuzzed_dialects = ("ttir", "stablehlo")
    detail = Detail.STEPS
    compiles_dynamic_shapes = False

    def __init__(
        self, driver: str | Worker, package: str | None, contract: Contract, corrupting_op: str | None = None
    ) -> None:
        self._corrupting_op = corrupting_op
        self.build = package and f"{package} {version(package)}"
        self._contract = contract
        self._takes: dict[str, bool] = {}
        self._seconds = time_limit()
        self.worker = Worker(f"harness.targets.drivers.{driver}") if isinstance(driver, str) else driver

    def contract(self, options: CompileOptions) -> Contract:
        # Some spellings, such as a maximum written as a `select`, drop a NaN before the compiler sees it.
        return replace(self._contract, defines_specials=False) if options.spelling else self._contract

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Loaded]:
        try:
            exported = export(module.entry, options.spelling)
        except UnsupportedError as error:
            return Compilation(CompilerError(str(error)))
        for op in exported.module.entry.ops:
            if callee := op.attrs.get("call_target_name"):
                return Compilation(CompilerError(f"the custom call @{callee} is not supported on a CPU"))
        text = self.with_options(self._dynamic_text(module) or exported.text, options)
        coverage = exported.coverage
        try:
            self.worker.ask(self._seconds, text, None)
        except CompilerError as error:
            return Compilation(error, coverage)
        return Compilation(
            Loaded(text, module.entry, bool(self._corrupting_op and self._corrupting_op in text)),
            coverage,
            accepted=True,
        )

    def with_options(self, text: str, options: CompileOptions) -> str:
        """The text that the worker gets for a program."""
        return text

    def output_text(self, module: Module, options: CompileOptions) -> str:
        if isinstance(program := self.compile(module, options).program, CompilerError):
            raise program
        (text,) = self.worker.ask(self._seconds, program.text, None, True)
        return str(text)

    def takes_dynamic(self, module: Module) -> bool:
        return self._dynamic_text(module) is not None

    def _dynamic_text(self, module: Module) -> str | None:
        text = unrefined_text(module) if self.compiles_dynamic_shapes else None
        if text is not None and text not in self._takes:
            try:
                self.worker.ask(self._seconds, text, None)
                self._takes[text] = True
            except CompilerError as error:
                # A crash on the dynamic program is a finding, so only a refusal leads to the refined one.
                self._takes[text] = error.failure is not None
        return text if text is not None and self._takes[text] else None

    def source_text(self, module: Module, options: CompileOptions) -> str:
        return self._dynamic_text(module) or super().source_text(module, options)

    def source(self, module: Module, options: CompileOptions) -> Module:
        return export(module.entry, options.spelling).module

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        return Trace([Stage(EXPORT, self.source_text(module, options))])

    def close(self) -> None:
        self.worker.close()
