"""The base of the outside compilers that print TTNN, which our device then runs."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf

from compiler.dialects.text import join, read_entries
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.shardings import with_whole_arguments
from compiler.options import CompileOptions
from harness.targets.compilers.compiler import Compilation, Compiler, Detail
from harness.targets.process.diagnosis import (
    NO_ANSWER,
    failed,
    identifies_the_crash,
    stable_cause,
    time_limit,
)
from harness.targets.process.ir_dumps import MOST_DUMPED_CHARACTERS, Dump, passes_fired, stages_of
from harness.targets.protocol import CRASH_OR_HANG, CompilerError, Coverage, FailureKind, Stage
from harness.targets.trace import Trace

# At level 2 the optimiser may rightly search for minutes. A campaign gives it this share of the time limit.
_SEARCH_SHARE = 1 / 6
# A compiler may spell out a huge constant for a small program, and would then print it after every pass.
_MOST_DUMPED_OUTPUT = 8 * MOST_DUMPED_CHARACTERS


@dataclass
class CompilerOutput:
    """`texts` has the IR after each coarse step that finished. Without an `error`, the last is TTNN."""

    texts: dict[str, str] = field(default_factory=dict)
    error: CompilerError | None = None
    dumps: list[Dump] = field(default_factory=list)


class TtnnCompiler(Compiler[Module]):
    detail = Detail.PASSES
    # While this is finite, `run_compiler` must give up after that many seconds at the latest.
    most_seconds = inf
    # The latest input whose output was too large to dump after each pass.
    _swelling: str | None = None

    @abstractmethod
    def prepared_input(self, module: Module, options: CompileOptions) -> tuple[str, Coverage]:
        """The compiler's input. Raises UnsupportedError."""

    @abstractmethod
    def run_compiler(
        self, text: str, options: CompileOptions, *, dumping: bool = False
    ) -> CompilerOutput: ...

    def run_on(
        self, module: Module, text: str, options: CompileOptions, *, dumping: bool = False
    ) -> CompilerOutput:
        """Compiles `text`, which was prepared from `module`."""
        return self.run_compiler(text, options, dumping=dumping)

    def variant_compiler(self) -> Callable[[Module, CompileOptions], Compilation[Module]]:
        return self._compile_briefly

    def source_text(self, module: Module, options: CompileOptions) -> str:
        return self.prepared_input(module, options)[0]

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Module]:
        try:
            text, coverage = self.prepared_input(module, options)
        except UnsupportedError as error:
            return Compilation(CompilerError(str(error)))
        printed = self.run_on(module, text, options)
        if any(len(output) > _MOST_DUMPED_OUTPUT for output in printed.texts.values()):
            self._swelling = text
        if printed.error is not None:
            return Compilation(printed.error, coverage)
        step, output = list(printed.texts.items())[-1]
        try:
            return Compilation(_read_ttnn(output, module), coverage, step, accepted=True)
        except CompilerError as error:
            return Compilation(error.during(step), coverage, accepted=True)

    def output_text(self, module: Module, options: CompileOptions) -> str:
        printed = self.run_on(module, self.source_text(module, options), options)
        if printed.error is not None:
            raise printed.error
        return list(printed.texts.values())[-1]

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        """A stage for each pass, or for each coarse step if the compiler prints no IR dumps."""
        text, printed = self._dumped(module, options)
        failure = printed.error and printed.error.failure
        # What happens after the last pass, such as writing the binary, is no pass's fault.
        is_fatal = failure and (failure.kind in CRASH_OR_HANG or identifies_the_crash(failure.cause))
        died = is_fatal and not self.lowered(printed)
        stages = stages_of(printed.dumps, failure.message if failure and died else None)
        stages = stages or [Stage(step, output) for step, output in printed.texts.items()]
        return Trace([*self.first_stages(text), *stages] if text else [])

    def passes_fired(self, module: Module, options: CompileOptions) -> Counter[str]:
        with self._briefly(options):
            return passes_fired(self._dumped(module, options)[1].dumps)

    def first_stages(self, text: str) -> list[Stage]:
        """The stages before the compiler's own, such as our export to StableHLO."""
        return []

    def lowered(self, printed: CompilerOutput) -> bool:
        """Whether all passes ran."""
        return printed.error is None

    @contextmanager
    def _briefly(self, options: CompileOptions) -> Iterator[None]:
        self.most_seconds = time_limit() * _SEARCH_SHARE if options.optimization_level == 2 else inf
        try:
            yield
        finally:
            self.most_seconds = inf

    def _compile_briefly(self, module: Module, options: CompileOptions) -> Compilation[Module]:
        """Leaves a case unchecked if its compilation is cut short, since that does not show a hang."""
        with self._briefly(options):
            compilation = self.compile(module, options)
            failure = compilation.program.failure if isinstance(compilation.program, CompilerError) else None
            if failure and failure.cause == NO_ANSWER and self.most_seconds < inf:
                reason = "the optimiser took longer than a campaign waits at level 2"
                # If a baseline is quicker, the case is compiled again with the whole time limit.
                compilation.program, compilation.took_shortcut = CompilerError(reason, our_mistake=True), True
        return compilation

    def _dumped(self, module: Module, options: CompileOptions) -> tuple[str, CompilerOutput]:
        try:
            text = self.source_text(module, options)
        except UnsupportedError:
            return "", CompilerOutput()
        is_small = len(text) <= MOST_DUMPED_CHARACTERS and text != self._swelling
        return text, self.run_on(module, text, options, dumping=is_small)


def _read_ttnn(text: str, source: Module) -> Module:
    try:
        compiled = with_whole_arguments(join(read_entries(text, oversized=True)), source)
    except UnsupportedError as error:
        raise CompilerError(str(error)) from None
    except InvalidError as error:
        if "past the limit" in error.cause:
            raise CompilerError(f"the output is too large for Tilefuzz: {error}") from None
        cause = stable_cause(str(error)) if error.op else "the output is no valid MLIR"
        raise failed(FailureKind.VERIFIER_ERROR, cause, f"{error.in_file('output')}\n{text}") from None
    dialects = {op.name.partition(".")[0] for op in compiled.entry.ops}
    if dialects & {"stablehlo", "chlo"}:
        raise CompilerError("the output still has StableHLO ops: the pipeline must begin by importing them")
    if "ttir" in dialects:
        raise failed(FailureKind.VERIFIER_ERROR, "the output still has TTIR ops")
    if [arg.shape for arg in compiled.entry.args] != [arg.shape for arg in source.entry.args]:
        raise failed(FailureKind.WRONG_TYPE, "the output takes other arguments than the source")
    return compiled
