"""Any program that turns TTIR into TTNN, such as `ttmlir-opt`. Our device runs what it prints."""

import shutil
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
from harness.targets.process.command_runner import STEP, CommandRunner, Run
from harness.targets.process.diagnosis import (
    input_not_parsed,
    lacking_in_build,
    time_limit,
)
from harness.targets.protocol import Coverage, Execution
from harness.targets.writes import last_writes

# The L1 that tt-mlir's mocked Wormhole reserves, in bytes. No card reserves so little.
_MOCK_L1_BASE = 1024


class Command(TtnnCompiler):
    """The program finds the module on standard input, and also in a file that is its last argument."""

    dialects = ("ttir", "stablehlo")

    def __init__(self, command: str = "") -> None:
        self.line = CommandLine(command)
        self.options, self.meshes = self.line.choices, self.line.meshes
        if self.line.takes_stablehlo:
            self.fuzzed_dialects = self.dialects
        self._seconds = time_limit()
        self._runner = CommandRunner()
        if self.line.has_pipeline:
            # The program is PREFIX/bin/ttmlir-opt, where the prefix is an installation or a build folder.
            prefix = Path(self.line.program).resolve().parent.parent
            root = runtime_root([prefix / "tt-metal", prefix.parent / IN_TT_MLIR])
            self._runner.environment = root | metal_environment(self._runner.folder, self._runner.folder)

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
        words = self.words_for(module, options)
        level = self.line.level(options)
        seconds = min(self._seconds * (1 + level), self.most_seconds) * (kernel_slowdown() if level else 1)
        run = partial(self._run, words, text, seconds)
        ran = run(dumping=dumping)
        if dumping and not ran.dumps:
            ran = run()
        if isinstance(ran.output, str):
            return CompilerOutput({STEP: ran.output}, None, ran.dumps)
        # The error may be about our input, or about an op that a pass broke. If the compiler prints no IR
        # dump, no pass ran, so it is about our input.
        if ran.may_not_have_parsed(text) and not ran.dumps and not run(dumping=True).dumps:
            return CompilerOutput({}, input_not_parsed(ran.log))
        return CompilerOutput({}, ran.output, ran.dumps)

    def close(self) -> None:
        self._runner.close()

    def _on_a_card(self, ttnn: Module) -> Module:
        """Gives a mocked Wormhole the L1 of a real one, unless the compiler has planned for the mock's."""
        if ttnn.chip is None or ttnn.chip.l1_unreserved_base != _MOCK_L1_BASE:
            return ttnn
        layouts = (value.type.layout for each in ttnn.functions for value in each.walk_values())
        has_plan = any(layout and layout.memory not in (Memory.HOST, Memory.DRAM) for layout in layouts)
        if has_plan and not self.line.plans_for_a_card:
            return ttnn
        return replace(ttnn, chip=ttnn.chip._replace(l1_unreserved_base=WORMHOLE.l1_unreserved_base))

    def _run(self, words: list[str], text: str, seconds: float, *, dumping: bool = False) -> Run:
        try:
            run = self._runner.run(words, text, seconds, dumping=dumping)
        finally:
            for kernels in (self._runner.folder / BUILT).glob("*/kernels"):
                shutil.rmtree(kernels)
        lacking = lacking_in_build(run.log) if run.status else None
        return run._replace(output=lacking) if lacking else run


def _review(options: CompileOptions, ttnn: Module, execution: Execution) -> None:
    execution.unchecked = unbounded_loss(options, ttnn) or execution.unchecked
