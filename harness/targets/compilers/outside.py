"""What the compilers share that are someone else's and print TTNN for our device."""

from abc import abstractmethod
from dataclasses import dataclass, field

from compiler.dialects.text import parse_module
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.targets.compilers.compiler import Compilation, Compiler, Detail
from harness.targets.process.diagnosis import failed, stable_cause
from harness.targets.protocol import CompilerError, Coverage, Stage
from harness.targets.trace import Trace


@dataclass
class Texts:
    """`texts` has the IR after each step that finished. Without an `error`, the last is TTNN."""

    texts: dict[str, str] = field(default_factory=dict)
    coverage: Coverage = field(default_factory=dict)
    error: CompilerError | None = None


class TextCompiler(Compiler[Module]):
    detail = Detail.STEPS

    @abstractmethod
    def texts(self, module: Module, options: CompileOptions) -> Texts: ...

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Module]:
        printed = self.texts(module, options)
        if printed.error is not None:
            return Compilation(printed.error, printed.coverage)
        step, text = list(printed.texts.items())[-1]
        try:
            return Compilation(_read_ttnn(text, module), printed.coverage, step, accepted=True)
        except CompilerError as error:
            return Compilation(error.during(step), printed.coverage, accepted=True)

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        return Trace([Stage(step, text) for step, text in self.texts(module, options).texts.items()])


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
