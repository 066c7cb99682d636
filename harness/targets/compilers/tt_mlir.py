"""The real tt-mlir, inside a PJRT plugin on a mocked card. Our device runs the TTNN that it makes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from compiler.dialects.contract import Contract
from compiler.dialects.text import print_module
from compiler.ir.graph import Module, Op
from compiler.ir.mesh import Mesh
from compiler.ir.shardings import mesh_of
from compiler.options import CompileOptions
from device.builds import for_build
from device.profiles import PROFILES
from harness.targets.compilers import contracts
from harness.targets.compilers.as_jax_sends import with_chlo_in_f32, without_chlo
from harness.targets.compilers.compiler import Compilation
from harness.targets.compilers.outside import CompilerOutput, TtnnCompiler
from harness.targets.compilers.tt_options import FLAGS, LEVEL, plugin_options, unbounded_loss
from harness.targets.drivers.pjrt import LaunchTypes
from harness.targets.export.translate import export
from harness.targets.process.diagnosis import fatal_message, first_error
from harness.targets.process.ir_dumps import split_dumps
from harness.targets.process.tt_plugin import TtPlugin
from harness.targets.protocol import (
    CRASH_OR_HANG,
    DEVICE_REFUSALS,
    CompilerError,
    Coverage,
    Execution,
    Failure,
    FailureKind,
    Stage,
    TargetError,
)
from harness.targets.trace import EXPORT, Trace

# The steps that end in a file which the plugin writes, by that file's name.
_STEPS = {"ttir": "stablehlo-to-ttir", "ttnn": "ttir-to-ttnn"}
_LAST_STEP = "ttnn-to-flatbuffer"
_MOST_LAUNCHED_ELEMENTS = 1 << 28
_KEPT_TRACES = 3

# A case takes five times as long at level 1 as at level 0, and fifty times at level 2.
_OPTIONS = {LEVEL: (*"0" * 187, *"1" * 12, "2"), **FLAGS}
# Most sharded programs meet a known bug of the partitioner, so few cases get a mesh.
_MESHES = (*["1x1"] * 125, "1x2", "2x1", "2x2")


class TtMlir(TtnnCompiler):
    dialects = fuzzed_dialects = ("ttir", "stablehlo")
    writes_in_place = False
    options = _OPTIONS
    build: str

    def __init__(self, plugin: str | None = None) -> None:
        self.plugin = TtPlugin(plugin)
        self.build = self.plugin.build
        self._is_confirming = True
        self._latest_traces: dict[tuple[str, CompileOptions], Trace] = {}
        if not self.plugin.is_compile_only:
            self.meshes = _MESHES
        # These rules were recorded from this build with real kernels. A launch cannot confirm them, since the
        # stand-in for the kernel compiler never fails.
        stock = PROFILES[CompileOptions().profile]
        self._own_rules = {
            rule.name for rule in for_build(stock, self.build).rules if rule not in stock.rules
        }

    def contract(self, options: CompileOptions) -> Contract:
        return contracts.TT_PLUGIN

    def mesh_refusal(self, mesh: Mesh) -> str | None:
        is_known = mesh.size == 1 or mesh.shape in ((2,), (1, 2), (2, 1), (2, 2))
        return None if is_known else f"the plugin's mocked cluster is 1x2, 2x1 or 2x2, and not {mesh}"

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Module]:
        compilation = super().compile(module, options)
        if isinstance(compilation.program, Module):
            compilation.review = partial(self._review, module, options, compilation.program)
        return compilation

    @contextmanager
    def unconfirmed(self) -> Iterator[bool]:
        was_confirming, self._is_confirming = self._is_confirming, False
        try:
            yield was_confirming
        finally:
            self._is_confirming = was_confirming

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        """Triage often traces one program with several inputs, so the latest traces are kept."""
        key, kept = (print_module(module), options), self._latest_traces
        if key not in kept:
            self._latest_traces = dict([*kept.items(), (key, super().trace(module, options))][-_KEPT_TRACES:])
        return self._latest_traces[key]

    def source(self, module: Module, options: CompileOptions) -> Module:
        return export(module.entry, options.spelling, for_tt=True).module

    def prepared_input(self, module: Module, options: CompileOptions) -> tuple[str, Coverage]:
        exported = export(module.entry, options.spelling, for_tt=True)
        narrowed = Module([with_chlo_in_f32(exported.module.entry)])
        return without_chlo(print_module(narrowed)), exported.coverage

    def run_compiler(self, text: str, options: CompileOptions, *, dumping: bool = False) -> CompilerOutput:
        printed = CompilerOutput()
        try:
            self.plugin.compile(text, plugin_options(options), dumping, self.most_seconds)
        except CompilerError as error:
            printed.error = error
        printed.texts = {_STEPS[stage]: text for stage, text in self.plugin.take_exports(*_STEPS).items()}
        printed.dumps = split_dumps(self.plugin.worker.log)
        if printed.error is not None:
            printed.error.during(
                next((step for step in _STEPS.values() if step not in printed.texts), _LAST_STEP)
            )
        elif not self.lowered(printed):
            raise TargetError(f"{self.build} compiles, but writes no TTNN for the option export_path")
        return printed

    def first_stages(self, text: str) -> list[Stage]:
        return [Stage(EXPORT, text)]

    def lowered(self, printed: CompilerOutput) -> bool:
        return _STEPS["ttnn"] in printed.texts

    def verifier_error(self, text: str) -> str | None:
        """The error of the real parser or verifier on a module, in any dialect that they know, or None."""
        error = self.run_compiler(text, CompileOptions()).error
        return first_error(self.plugin.worker.log) if error is not None and error.our_mistake else None

    def close(self) -> None:
        self.plugin.close()

    def _review(self, module: Module, options: CompileOptions, ttnn: Module, execution: Execution) -> None:
        execution.unchecked = unbounded_loss(options, ttnn) or execution.unchecked
        refusals = [failure for failure in execution.failures if failure.kind in DEVICE_REFUSALS]
        if own := [refusal for refusal in refusals if refusal.cause in self._own_rules]:
            # The runtime would fail on this one, which would seem to confirm any refusal before it.
            earlier = refusals[: refusals.index(own[0])]
            execution.failures = [failure for failure in execution.failures if failure not in earlier]
        if not refusals or own or not self._is_confirming:
            return
        elements = sum(arg.type.size for arg in module.entry.args)
        is_launched = mesh_of(module.entry) is None and not self.plugin.is_compile_only
        if is_launched and elements <= _MOST_LAUNCHED_ELEMENTS:
            self._confirm(module, options, ttnn, execution, refusals[0])
        elif options.optimization_level and refusals[0].kind == FailureKind.DEVICE_REJECTS:
            # The program cannot be launched to confirm the refusal. But the optimiser has checked each op
            # with the real runtime, which accepted it.
            _withdraw(execution, f"the optimiser of {self.build}", refusals[0])

    def _confirm(
        self, module: Module, options: CompileOptions, ttnn: Module, execution: Execution, refusal: Failure
    ) -> None:
        """Keeps a refusal only if the build's own runtime fails too.

        Our device's rules were recorded from another version of ttnn.
        """
        # A mocked card computes garbage. A dynamic slice takes its shape from those values, so any later op
        # may fail for that reason alone.
        has_garbage = any(op.name == "ttnn.slice_dynamic" for op in _ops(ttnn))
        if said := None if has_garbage else self._runtime_error(module, options):
            message = f"{refusal.message}\nThe build's own runtime fails too, on a mocked card: {said}"
            execution.failures[execution.failures.index(refusal)] = refusal._replace(message=message)
        else:
            _withdraw(execution, f"the runtime of {self.build}", refusal)

    def _runtime_error(self, module: Module, options: CompileOptions) -> str | None:
        function = self.source(module, options).entry
        signature: LaunchTypes = (
            [(arg.dtype.spelling, arg.shape) for arg in function.args],
            len(function.returns),
        )
        try:
            self.plugin.launch(self.source_text(module, options), plugin_options(options), signature)
        except CompilerError as error:
            # A mocked card crashes silently on what it cannot do, such as a trace. That confirms nothing.
            has_died = error.failure is not None and error.failure.kind in CRASH_OR_HANG
            return fatal_message(self.plugin.worker.log) or (
                None if has_died else str(error).partition("\n")[0]
            )
        return None


def _withdraw(execution: Execution, witness: str, refusal: Failure) -> None:
    # The later failures may be consequences of the first refusal, so they go too.
    execution.failures = []
    execution.unchecked = f"{witness} does not confirm what our device refuses: {refusal.message}"


def _ops(module: Module) -> list[Op]:
    return [op for function in module.functions for op in function.ops]
