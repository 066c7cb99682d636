"""Any program from StableHLO to StableHLO, such as a team's own `*-opt`."""

import re
from collections import Counter
from functools import cached_property, partial

from compiler.dialects.contract import Contract
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.targets.compilers import contracts
from harness.targets.compilers.command_line import command_words
from harness.targets.compilers.compiler import Detail
from harness.targets.compilers.optimiser import Optimiser
from harness.targets.process.command_runner import STEP, CommandRunner, Run
from harness.targets.process.diagnosis import BuildError, input_not_parsed, time_limit
from harness.targets.process.ir_dumps import MOST_DUMPED_CHARACTERS, passes_fired, stages_of
from harness.targets.protocol import CRASH_OR_HANG, CompilerError, Stage
from harness.targets.trace import EXPORT, Trace

_EXAMPLE = "stablehlo-opt --stablehlo-aggressive-simplification"
_BAD_USAGE = re.compile(
    r"(unknown (command line )?|unrecognized |invalid |no such )(argument|option|flag).{0,200}"
    r"|\S{1,100} does not refer to a registered pass|^usage: .{0,200}",
    re.IGNORECASE | re.MULTILINE,
)
# By convention, these exit statuses mean bad usage, or a script or a library that cannot be loaded.
_NOT_STARTED = (2, 126, 127)
_TRIVIAL = """\
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    return %arg0 : tensor<2xf32>
  }
}
"""
_INVALID = _TRIVIAL.replace("return", "%0 = stablehlo.popcnt %arg0 : tensor<2xf32>\n    return")


def _mistake_in_command(trivial: Run) -> str | None:
    """A mistyped command must not make every case a finding. A crash, even on this program, is one."""
    if trivial.status and (said := _BAD_USAGE.search(trivial.log)):
        return said[0]
    if trivial.status in _NOT_STARTED:
        last = trivial.log.strip().rpartition("\n")[2]
        return f"it ends with status {trivial.status} on a function without ops. {last[:200]}".strip()
    if isinstance(trivial.output, str) and not trivial.output.strip():
        return "it prints nothing, but must print the optimised module on standard output"
    return None


class StablehloOpt(Optimiser):
    detail = Detail.PASSES
    step = STEP

    def __init__(self, command: str = "") -> None:
        words = command_words(command, "stablehlo-opt", _EXAMPLE)
        self._runner = CommandRunner()
        self._run = partial(self._runner.run, words, seconds=time_limit())
        try:
            if mistake := _mistake_in_command(self._run(_TRIVIAL)):
                raise BuildError(f"--command: {''.join(filter(str.isprintable, mistake))}")
        except BuildError:
            self.close()
            raise

    def contract(self, options: CompileOptions) -> Contract:
        # The passes that teams write stand in front of XLA, so they may do what it may.
        return contracts.XLA

    def optimised(self, text: str) -> str:
        run = self._run(text)
        if isinstance(run.output, str):
            return run.output
        raise input_not_parsed(run.log) if self._stopped_in_parser(run, text) else run.output

    def verifies(self, text: str) -> bool:
        # A text without functions is valid MLIR, and still no program.
        return "func" in text and self._has_verifier and self._run(text).status == 0

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        """A stage for each pass, or one for the whole command if it prints no IR dumps."""
        try:
            text = self.source_text(module, options)
        except UnsupportedError:
            return Trace()
        run = self._dumped(text)
        failure = run.output.failure if isinstance(run.output, CompilerError) else None
        stages = stages_of(run.dumps, failure.message if failure and failure.kind in CRASH_OR_HANG else None)
        # A wrapper may change the program after its last dump.
        whole = [Stage(STEP, run.output)] if isinstance(run.output, str) else []
        return Trace([Stage(EXPORT, text), *stages, *whole])

    def passes_fired(self, module: Module, options: CompileOptions) -> Counter[str]:
        try:
            return passes_fired(self._dumped(self.source_text(module, options)).dumps)
        except UnsupportedError:
            return Counter()

    def close(self) -> None:
        self._runner.close()

    def _stopped_in_parser(self, run: Run, text: str) -> bool:
        if not self._takes_dump_flags:
            return run.is_syntax_error
        # If a command that can dump its passes dumps none, it stopped while it read our text.
        return run.may_not_have_parsed(text) and not self._run(text, dumping=True).dumps

    def _dumped(self, text: str) -> Run:
        return self._run(text, dumping=self._takes_dump_flags and len(text) <= MOST_DUMPED_CHARACTERS)

    @cached_property
    def _has_verifier(self) -> bool:
        return self._run(_INVALID).status not in (0, None) and self._run(_TRIVIAL).status == 0

    @cached_property
    def _takes_dump_flags(self) -> bool:
        return bool(self._run(_TRIVIAL, dumping=True).dumps)
