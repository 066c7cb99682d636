"""Any program that turns TTIR into TTNN, such as `ttmlir-opt`. Our device runs what it prints."""

import re
import shutil
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from compiler.dialects.contract import Contract
from compiler.dialects.text import parse_module, print_module
from compiler.dialects.writing.upstream_form import in_upstream_form
from compiler.ir.chip import WORMHOLE
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.ir.shardings import mesh_of
from compiler.ir.types import Memory
from compiler.options import CompileOptions
from harness.targets.compilers import contracts
from harness.targets.compilers.as_jax_sends import without_chlo
from harness.targets.compilers.command_line import CommandLine
from harness.targets.compilers.compiler import Compilation
from harness.targets.compilers.outside import CompilerOutput, TtnnCompiler
from harness.targets.compilers.tt_options import unbounded_loss
from harness.targets.drivers.metal import BUILT, IN_TT_MLIR, kernel_slowdown, metal_environment, runtime_root
from harness.targets.export.translate import export
from harness.targets.process.diagnosis import (
    BuildError,
    exited,
    failed,
    first_error,
    hung,
    input_not_parsed,
    is_overdue,
    lacking_in_build,
    time_limit,
)
from harness.targets.process.ir_dumps import split_dumps
from harness.targets.process.sandbox import Sandbox
from harness.targets.protocol import Coverage, Execution, FailureKind
from harness.targets.writes import last_writes

STEP = "command"
_SOURCE = "case.mlir"
_DUMPING = (
    *("--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "--mlir-print-ir-after-change"),
    *("--mlir-print-ir-module-scope", "--mlir-disable-threading"),
)
_MOST_OUTPUT_BYTES = 64 << 20
_WATCH_SECONDS = 0.05
# The L1 that tt-mlir's mocked Wormhole reserves, in bytes. No card reserves so little.
_MOCK_L1_BASE = 1024
# How the messages of MLIR's parser and verifier begin.
_PARSER_SAYS = re.compile(
    r"custom op |Dialect .* not found|unregistered |operation being parsed|(un)?expected |undefined symbol"
    r"|use of (undeclared|value)|unknown (attribute|type|key)|failed to parse|[Ii]nvalid (prop|attr)"
)
_ABOUT_OP = re.compile(r"'(\w+\.[\w.]+)' op ")


class Command(TtnnCompiler):
    """The program finds the module on standard input, and also in a file that is its last argument."""

    dialects = ("ttir", "stablehlo")

    def __init__(self, command: str = "") -> None:
        self.line = CommandLine(command)
        self.options, self.meshes = self.line.choices, self.line.meshes
        if self.line.takes_stablehlo:
            self.fuzzed_dialects = self.dialects
        self._seconds = time_limit()
        self._sandbox = Sandbox()
        self._environment: dict[str, str] = {}
        if self.line.has_pipeline:
            # The program is PREFIX/bin/ttmlir-opt, where the prefix is an installation or a build folder.
            prefix = Path(self.line.program).resolve().parent.parent
            self._environment = runtime_root([prefix / "tt-metal", prefix.parent / IN_TT_MLIR])
            self._environment |= metal_environment(self._sandbox.folder, self._sandbox.folder)

    def contract(self, options: CompileOptions) -> Contract:
        return contracts.TT_MLIR

    def mesh_refusal(self, mesh: Mesh) -> str | None:
        if mesh.size > 1 and not self.line.takes("mesh"):
            return f"a {mesh} mesh needs a command with {{mesh}} or {{pipeline}}"
        if mesh.size > 1 and len(mesh.shape) > 2:
            return f"tt-mlir's meshes have rows and columns only, and not the shape {mesh}"
        return None

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Module]:
        compilation = super().compile(module, options)
        if isinstance(ttnn := compilation.program, Module):
            compilation.program = self._on_a_card(ttnn)
            compilation.review = partial(_review, options, ttnn)
        return compilation

    def source(self, module: Module, options: CompileOptions) -> Module:
        entry = module.entry
        if entry.dialect == "ttir" and entry.mesh is None and mesh_of(entry):
            # tt-mlir partitions only StableHLO.
            if last_writes(entry):
                raise UnsupportedError("a sharded program goes as StableHLO, which cannot write in place")
            return export(entry, options.spelling, for_tt=True).module
        return in_upstream_form(module)

    def prepared_input(self, module: Module, options: CompileOptions) -> tuple[str, Coverage]:
        text = print_module(self.source(module, options))
        return without_chlo(text) if self.line.has_pipeline else text, {}

    def words_for(self, module: Module, options: CompileOptions) -> list[str]:
        """The command with its placeholders filled in, and without the input's file."""
        source = self.source(module, options) if mesh_of(module.entry) else module
        return self.line.words(source.entry, options)

    def run_compiler(self, text: str, options: CompileOptions, *, dumping: bool = False) -> CompilerOutput:
        return self.run_on(parse_module(text), text, options, dumping=dumping)

    def run_on(
        self, module: Module, text: str, options: CompileOptions, *, dumping: bool = False
    ) -> CompilerOutput:
        words = self.words_for(module, options) + [_SOURCE] * (not self.line.reads_stdin)
        level = self.line.level(options)
        seconds = min(self._seconds * (1 + level), self.most_seconds) * (kernel_slowdown() if level else 1)
        run = partial(self._run, words, text, seconds)
        if dumping and (printed := run(_DUMPING)[0]).dumps:
            return printed
        printed, log = run()
        failure = printed.error and printed.error.failure
        may_be_parse_error = (
            failure and failure.kind == FailureKind.VERIFIER_ERROR and _may_be_about(first_error(log), text)
        )
        # The error may be about our input, or about an op that a pass broke. If the compiler prints no IR
        # dump, no pass ran, so it is about our input.
        if may_be_parse_error and not run(_DUMPING)[0].dumps:
            printed.error = input_not_parsed(log)
        return printed

    def close(self) -> None:
        self._sandbox.close()

    def _on_a_card(self, ttnn: Module) -> Module:
        """Gives a mocked Wormhole the L1 of a real one, unless the compiler has planned for the mock's."""
        if ttnn.chip is None or ttnn.chip.l1_unreserved_base != _MOCK_L1_BASE:
            return ttnn
        layouts = (value.type.layout for each in ttnn.functions for value in each.walk_values())
        has_plan = any(layout and layout.memory not in (Memory.HOST, Memory.DRAM) for layout in layouts)
        if has_plan and not self.line.plans_for_a_card:
            return ttnn
        return replace(ttnn, chip=ttnn.chip._replace(l1_unreserved_base=WORMHOLE.l1_unreserved_base))

    def _run(
        self, words: list[str], text: str, seconds: float, flags: Sequence[str] = ()
    ) -> tuple[CompilerOutput, str]:
        """Runs the command once, and gives its output and its log."""
        source, output = self._sandbox.folder / _SOURCE, self._sandbox.folder / "output"
        source.write_text(text)
        try:
            with source.open() as stdin, output.open("w") as stdout:
                process = self._sandbox.start([*words, *flags], self._environment, stdin=stdin, stdout=stdout)
            status = self._watch(process, output, seconds)
        except OSError as refusal:
            raise BuildError(f"--command: {words[0]}: {refusal.strerror}") from None
        finally:
            self._sandbox.stop()
            for kernels in (self._sandbox.folder / BUILT).glob("*/kernels"):
                shutil.rmtree(kernels)
        flooded = self._flooded(output)
        log = self._sandbox.take_log()
        dumps = split_dumps(log) if flags and not flooded else []
        if flooded:
            error = failed(FailureKind.HANG, flooded, log)
        elif status != 0:
            error = hung(log) if status is None else lacking_in_build(log) or exited(status, log)
        else:
            return CompilerOutput({STEP: output.read_text(errors="replace")}, None, dumps), log
        return CompilerOutput({}, error.during(STEP), dumps), log

    def _watch(self, process: subprocess.Popen[bytes], output: Path, seconds: float) -> int | None:
        """The exit status, or None if the program exceeds the time limit or the limit on its output."""
        since = time.monotonic()
        while not is_overdue(since, seconds) and not self._flooded(output):
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_WATCH_SECONDS)
        return None

    def _flooded(self, output: Path) -> str | None:
        if output.stat().st_size > _MOST_OUTPUT_BYTES:
            return "the output has no end"
        if self._sandbox.log_file.stat().st_size > _MOST_OUTPUT_BYTES:
            return "too much output on stderr"
        return None


def _may_be_about(error: str, text: str) -> bool:
    """Whether an error could come from reading `text`, before any pass."""
    op = _ABOUT_OP.match(error)
    return op[1] in text if op else _PARSER_SAYS.match(error) is not None


def _review(options: CompileOptions, ttnn: Module, execution: Execution) -> None:
    execution.unchecked = unbounded_loss(options, ttnn) or execution.unchecked
