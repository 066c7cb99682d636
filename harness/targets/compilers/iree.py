"""IREE, for the CPU."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from compiler.dialects.contract import Contract
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.targets.compilers.compiler import Compilation
from harness.targets.compilers.cpu import Loaded
from harness.targets.compilers.culprits import (
    CODEGEN,
    Culprit,
    Witness,
    bisect_stages,
    span,
)
from harness.targets.compilers.flagged import FlaggedCompiler, seldom
from harness.targets.compilers.joining import JoinedFunction, compiled_together
from harness.targets.export.translate import export
from harness.targets.process.diagnosis import rejected
from harness.targets.process.ir_dumps import MOST_DUMPED_CHARACTERS
from harness.targets.protocol import CompilerError, Failure, FailureKind

# The phases, as `--compile-to` names them, whose linalg we can run.
_PHASES = ("input", "global-optimization", "dispatch-creation")


class Iree(FlaggedCompiler):
    compiles_dynamic_shapes = True
    # Starting a compilation and linking its kernels take as long as compiling a usual case.
    most_joined = 8
    # A case with a flag is compiled alone, which costs more, so flags are rare.
    options: Mapping[str, tuple[str, ...]] = {
        "iree-opt-level": seldom("O1", "O2", "O3", one_in=16),
        "iree-opt-data-tiling": seldom("true", one_in=32),
        "iree-opt-const-eval": seldom("false", one_in=64),
        "iree-opt-const-expr-hoisting": seldom("false", one_in=64),
    }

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
                text = exported.text
                if not ("stablehlo.scatter" in text or "custom_call" in text or self.flags(options)):
                    functions[text] = exported.module.entry
        self._joined = dict(compiled_together(functions, self._binary))

    def variant_compiler(self) -> Callable[[Module, CompileOptions], Compilation[Loaded]]:
        return self._take_joined

    def culprit_of_error(self, module: Module, options: CompileOptions, failure: Failure) -> Culprit | None:
        # The search runs outside the worker's watch on memory.
        if "MemoryError" in failure.cause:
            return None
        if not (found := self._search(module, options, "failing-pass", self._seconds)):
            return None
        name, before, status, log = found
        if status is None or status < 0:
            is_same = failure.kind == (FailureKind.HANG if status is None else FailureKind.CRASH)
        else:
            is_same = (again := rejected(log).failure) is not None and again.symptom == failure.symptom
        return Culprit(name, before) if is_same else None

    def culprit_of_values(self, module: Module, options: CompileOptions, witness: Witness) -> Culprit | None:
        function = module.entry
        inputs = [x.astype(arg.dtype.storage) for arg, x in zip(function.args, witness.inputs, strict=True)]
        if not (phases := self._search(module, options, "phases", _PHASES, inputs)):
            return None

        def is_wrong(index: int) -> bool | None:
            if not isinstance(outcome := phases[index][1], list):
                # The phase has undefined behaviour, which a valid source has not, or could not be run.
                return True if outcome == "undefined" else None
            pairs = zip(outcome, function.returns, strict=True)
            return witness.are_wrong(
                [bits.view(value.dtype.storage).astype(value.dtype.carrier) for bits, value in pairs]
            )

        suspects, names = bisect_stages(len(_PHASES), is_wrong), (*_PHASES, CODEGEN)
        if len(suspects) == len(names):
            return None
        texts = [self.source_text(module, options), *(text for text, _ in phases), None]
        return Culprit(
            span(names[suspects[0]], names[suspects[-1]]), texts[suspects[0]], texts[suspects[-1] + 1]
        )

    def _search(self, module: Module, options: CompileOptions, *search: Any) -> list[Any]:
        if len(text := self.source_text(module, options)) <= MOST_DUMPED_CHARACTERS:
            with suppress(CompilerError):
                request = self.with_options(text, options), None, False, None, False, search
                # A search that hangs ends by itself, and must have the time to say so.
                return list(self.worker.ask(2 * self._seconds, *request))
        return []

    def _binary(self, text: str) -> bytes:
        (binary,) = self.worker.ask(self._seconds, text, None, False, None, True)
        return bytes(binary)

    def _take_joined(self, module: Module, options: CompileOptions) -> Compilation[Loaded]:
        with suppress(UnsupportedError):
            exported = export(module.entry, options.spelling)
            if joined := self._joined.pop(text := self.with_options(exported.text, options), None):
                program = Loaded(text, module.entry, may_corrupt_memory=False, joined=joined)
                return Compilation(program, exported.coverage, accepted=True, took_shortcut=True)
        return self.compile(module, options)
