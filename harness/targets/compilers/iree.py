"""IREE, for the CPU."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from compiler.dialects.contract import Contract
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.targets.compilers.compiler import Compilation
from harness.targets.compilers.cpu import CpuCompiler, Loaded
from harness.targets.compilers.joining import JoinedFunction, compiled_together
from harness.targets.export.translate import export


class Iree(CpuCompiler):
    compiles_dynamic_shapes = True
    # Starting a compilation and linking its kernels take as long as compiling a usual case.
    most_joined = 8

    def __init__(
        self, driver: str, package: str, contract: Contract, corrupting_op: str | None = None
    ) -> None:
        super().__init__(driver, package, contract, corrupting_op)
        self._joined: dict[str, JoinedFunction] = {}

    def compile_ahead(self, programs: Sequence[tuple[Module, CompileOptions]]) -> None:
        functions = {}
        for module, options in programs:
            with suppress(UnsupportedError):
                exported = export(module.entry, options.spelling)
                # A scatter is rejected so often that it would spoil most of the modules that it is in.
                if "stablehlo.scatter" not in (text := exported.text) and "custom_call" not in text:
                    functions[text] = exported.module.entry
        self._joined = dict(compiled_together(functions, self._binary))

    def variant_compiler(self) -> Callable[[Module, CompileOptions], Compilation[Loaded]]:
        return self._take_joined

    def _binary(self, text: str) -> bytes:
        (binary,) = self.worker.ask(self._seconds, text, None, False, None, True)
        return bytes(binary)

    def _take_joined(self, module: Module, options: CompileOptions) -> Compilation[Loaded]:
        with suppress(UnsupportedError):
            exported = export(module.entry, options.spelling)
            if joined := self._joined.pop(text := exported.text, None):
                program = Loaded(text, module.entry, may_corrupt_memory=False, joined=joined)
                return Compilation(program, exported.coverage, accepted=True, took_shortcut=True)
        return self.compile(module, options)
