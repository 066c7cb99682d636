"""What the targets share whose compiler is someone else's and whose TTNN runs on our device."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from compiler.dialects.contract import Contract
from compiler.dialects.text import parse_module
from compiler.ir.errors import InvalidError, IRError, UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.targets.diagnosis import CompilerError, failed, stable_cause
from harness.targets.on_device import run_on_device
from harness.targets.protocol import Coverage, Execution, Stage


@dataclass
class Compilation:
    """`texts` has the IR after each step that finished. Without an `error`, the last is TTNN."""

    texts: dict[str, str] = field(default_factory=dict)
    coverage: Coverage = field(default_factory=dict)
    error: CompilerError | None = None


class OutsideTarget(ABC):
    _latest: tuple[Module, CompileOptions, Compilation] | None = None

    @abstractmethod
    def contract(self, options: CompileOptions) -> Contract: ...

    @abstractmethod
    def compile(self, module: Module, options: CompileOptions) -> Compilation: ...

    def execute(self, compiled: Module, inputs: Sequence[Array], options: CompileOptions) -> Execution:
        return run_on_device(compiled, inputs, options)

    def run(self, module: Module, inputs: Sequence[Array], options: CompileOptions) -> Execution:
        compilation = self.compile(module, options)
        self._latest = module, options, compilation
        if compilation.error is not None:
            return compilation.error.execution(compilation.coverage)
        step, text = list(compilation.texts.items())[-1]
        try:
            compiled = _read_ttnn(text, module)
        except CompilerError as error:
            return error.during(step).execution(compilation.coverage)
        execution = self.execute(compiled, inputs, replace(options, profile=compiled.profile))
        execution.coverage |= compilation.coverage
        # The device reports only what the TTNN breaks, so the step that wrote it is to blame.
        execution.failures = [failure._replace(step=step) for failure in execution.failures]
        return execution

    def stages(self, module: Module, options: CompileOptions) -> list[Stage]:
        # Blame asks for the stages of the case that has just run.
        again = self._latest is not None and self._latest[:2] == (module, options)
        compilation = self._latest[2] if self._latest and again else self.compile(module, options)
        return [Stage(step, _module_or_text(text)) for step, text in compilation.texts.items()]


def _module_or_text(text: str) -> Module | str:
    try:
        return parse_module(text)
    except IRError:
        return text


def _read_ttnn(text: str, source: Module) -> Module:
    try:
        compiled = parse_module(text)
    except UnsupportedError as error:
        raise CompilerError(str(error)) from None
    except InvalidError as error:
        cause = stable_cause(str(error)) if error.op else "the output is no valid MLIR"
        raise failed("verifier-error", cause, f"{error.in_file('output')}\n{text}") from None
    if any(op.name.startswith("ttir.") for op in compiled.entry.ops):
        raise failed("verifier-error", "the output still has TTIR ops")
    if [arg.shape for arg in compiled.entry.args] != [arg.shape for arg in source.entry.args]:
        raise failed("wrong-shape-or-type", "the output takes other arguments than the source")
    return compiled
