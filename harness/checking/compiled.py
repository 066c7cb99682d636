"""Checks someone else's TTNN against its source."""

from dataclasses import replace
from functools import partial

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.ir.shardings import with_whole_arguments
from compiler.ir.types import Array
from compiler.options import CompileOptions
from device import builds
from device.profiles import PROFILES
from device.sources import Source
from harness.checking.functions import check_drawn
from harness.checking.log import Log
from harness.checking.outcome import Outcome
from harness.checking.oversized import check_at_full_size, is_oversized
from harness.checking.runs import check_runs, check_without_values
from harness.generators.module_inputs.inputs import Inputs
from harness.judging.blame import Failing
from harness.judging.verdict import WRONG_ELEMENTS, Status
from harness.targets.compilers import contracts
from harness.targets.compilers.compiler import Compilation, Compiler, Detail
from harness.targets.executors.device import Device
from harness.targets.executors.official_ttnn import OfficialTtnn
from harness.targets.protocol import CompilerError
from harness.targets.toolchain import Toolchain
from harness.targets.trace import Trace

# Every build of tt-mlir other than the patched one in the package is assumed to use upstream's runtime.
UPSTREAM = "upstream tt-mlir"


def contract_of_any_build(options: CompileOptions) -> Contract:
    """The contract of tt-mlir, extended by every loss of precision that the built-in compiler is allowed."""
    own = contracts.BUILTIN_BFP8 if options.bfp8_weights else contracts.BUILTIN
    return replace(contracts.TT_MLIR, losses=(*contracts.TT_MLIR.losses, *own.losses))


def precompiled(source: Module, output: Module, options: CompileOptions, build: str | None) -> Toolchain:
    """A target that runs `output` for `source`. Raises InvalidError if their arguments differ."""
    output = _fitted(source, output, options)
    runtime = build or (builds.READ if _needs_patches(output) else UPSTREAM)
    return Toolchain(_Precompiled(source, output, None), Device(runtime))


class _Precompiled(Compiler[Module]):
    """Presents output that the user has already compiled as if it came from a compiler."""

    dialects = ("stablehlo", "ttir")

    def __init__(self, source: Module, output: Module | CompilerError, log: Log | None) -> None:
        self._source, self._output, self._log = source, output, log
        self.detail = Detail.PASSES if log else Detail.NOTHING

    def contract(self, options: CompileOptions) -> Contract:
        return contract_of_any_build(options)

    def mesh_refusal(self, mesh: Mesh) -> None:
        """Refuses no mesh, since the compiled output itself says which chips it runs on."""

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Module]:
        if module is not self._source:
            return Compilation(CompilerError("only the source that it was given has been compiled"))
        return Compilation(self._output)

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        return self._log.trace if self._log else Trace()


def check_compiled(
    source: Module,
    output: Module,
    options: CompileOptions,
    seed: int,
    inputs: list[Array] | None = None,
    *,
    build: str | None = None,
    log: Log | None = None,
    real: OfficialTtnn | None = None,
) -> Outcome:
    """Checks `output` against `source`. Raises InvalidError if their arguments differ.

    TTNN does not record which runtime it was compiled for. Unless `build` or its ops settle that, upstream's
    runtime is tried first, and the patched one if that fails.
    """
    output = _fitted(source, output, options)

    def on(runtime: str) -> Outcome:
        target = Toolchain(_Precompiled(source, output, log), Device(runtime))
        target.real = real
        if is_oversized(source.entry):
            outcome = check_at_full_size(target, source, options)
            return outcome._replace(status=Status.UNCHECKED) if outcome.status == Status.PASS else outcome
        if inputs is not None:
            return check_runs(target, source, options, [inputs])
        return check_drawn(target, source, options, Inputs(source.entry, seed, output.functions))

    if build is None and _needs_patches(output):
        build = builds.READ
    outcome = on(build or UPSTREAM)
    if (
        build is not None
        or real is not None
        or outcome.failing is None
        or not _runs_otherwise_when_patched(outcome.failing, output)
    ):
        return outcome
    if (patched := on(builds.READ)).status != Status.PASS:
        return outcome
    if outcome.failing.failure.symptom in WRONG_ELEMENTS:
        wrong = outcome.message.partition("\n")[0]
        return patched._replace(status=Status.UNCHECKED).noting(
            f"right on the runtime of {builds.READ}, but not on upstream's: {wrong}\n"
            f"say which the TTNN is for, with --runtime {builds.PACKAGE} or --runtime upstream"
        )
    return outcome.noting(f"on upstream's runtime; it passes with --runtime {builds.PACKAGE}")


def _fitted(source: Module, output: Module, options: CompileOptions) -> Module:
    output = with_whole_arguments(output, source)
    wanted, taken = ([list(arg.shape) for arg in module.entry.args] for module in (source, output))
    if wanted != taken:
        cause = f"@{output.entry.name} takes shapes {taken}, but its source takes {wanted}"
        raise InvalidError(cause, output.entry.location)
    return replace(output, profile=options.profile)


def _runs_otherwise_when_patched(failing: Failing, output: Module) -> bool:
    """Whether the patched runtime may behave differently on this case.

    One run can save a whole second check.
    """
    case, stock = failing.case, failing.verdict.execution
    if stock.failures or stock.outputs is None or case.later:
        return True
    patched = Device(builds.READ).execute(output, case.inputs, case.options).outputs
    return patched is None or not all(map(partial(np.array_equal, equal_nan=True), stock.outputs, patched))


def _needs_patches(output: Module) -> bool:
    """Whether it has an op that upstream's runtime lacks."""
    sources = builds.for_build(PROFILES[output.profile], UPSTREAM).sources
    claims = sources.claims if sources else ()
    lacking = {name for claim in claims if claim.source is Source.NONE for name in claim.ops}
    return any(op.name in lacking for function in output.functions for op in function.ops)


def check_failed(source: Module, error: CompilerError, log: Log, options: CompileOptions) -> Outcome:
    """For a log in which a pass failed, so that there is no output."""
    return check_without_values(
        Toolchain(_Precompiled(source, error, log), Device(UPSTREAM)), source, options
    )
