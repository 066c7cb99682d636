"""Adapts a user's own `Target` to a `Toolchain`. Only this file probes an object for optional methods."""

import traceback
from collections.abc import Sequence
from dataclasses import replace

from compiler.dialects.contract import Contract
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.types import Array
from compiler.options import CompileOptions
from compiler.passes import from_stablehlo
from compiler.pipeline import PassError, compile_module
from harness.targets.compilers.compiler import Compilation, Compiler, Detail
from harness.targets.executors.executor import Executor
from harness.targets.process.diagnosis import stable_cause
from harness.targets.protocol import CompilerError, Execution, Failure, FailureKind, Stage, Target, Traceable
from harness.targets.toolchain import Toolchain
from harness.targets.trace import Trace


def adapted(target: Target, *, guarded: bool = False) -> Toolchain:
    """With `guarded`, an exception from the target becomes a crash finding, and does not end the run."""
    if isinstance(target, Toolchain):
        return target
    return Toolchain(_Declarations(target), _Run(target, guarded))


class _Declarations(Compiler[Module]):
    """The compiler half of a user's target, which only passes the module on to `_Run`.

    A user's target compiles and executes in one call. It knows only TTIR, so
    StableHLO goes through our own importer first.
    """

    dialects = ("ttir", "stablehlo")

    def __init__(self, target: Target) -> None:
        self._target = target
        self.build = getattr(target, "build", None)
        self.rules = tuple(getattr(target, "rules", ()))
        if isinstance(target, Traceable):
            self.detail = Detail.STEPS

    def contract(self, options: CompileOptions) -> Contract:
        return self._target.contract(options)

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Module]:
        if module.entry.dialect == "ttir":
            return Compilation(module)
        try:
            imported = compile_module(module, options, passes=[from_stablehlo.PASS]).module
        except UnsupportedError as error:
            return Compilation(CompilerError(str(error)))
        except PassError as error:
            return Compilation(CompilerError(f"Tilefuzz's own {error}", our_mistake=True))
        return Compilation(Module(imported.functions, module.chip, module.profile))

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        ttir = self.compile(module, options).program
        if not isinstance(self._target, Traceable) or isinstance(ttir, CompilerError):
            return Trace()
        imported = [] if ttir is module else [Stage(from_stablehlo.PASS.name, ttir)]
        return Trace([*imported, *self._target.stages(ttir, options)])

    def close(self) -> None:
        if hasattr(self._target, "close"):
            self._target.close()


class _Run(Executor[Module]):
    device = "the target's own runtime"
    needs_values = True

    def __init__(self, target: Target, guarded: bool) -> None:
        self._target = target
        self._guarded = guarded

    def execute(self, program: Module, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        if inputs is None:
            return Execution(unchecked="the target cannot run without values")
        try:
            # If the target wraps another, `again` would call the inner one and bypass the wrapper.
            return replace(self._target.run(program, inputs, options), again=None)
        except UnsupportedError as error:
            return Execution(unsupported=str(error))
        except Exception as error:
            if not self._guarded:
                raise
            cause = stable_cause(traceback.format_exception_only(error)[0].partition("\n")[0])
            return Execution(failures=[Failure(FailureKind.CRASH, cause, traceback.format_exc())])
