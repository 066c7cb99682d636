"""Our own compiler."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from compiler.checkpoints import Checkpoints
from compiler.dialects.contract import Contract
from compiler.firings import Firings
from compiler.ir.errors import IRError, UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.mesh import MAX_CHIPS, Mesh
from compiler.options import CompileOptions
from compiler.passes import workarounds
from compiler.passes.rewrite import Context, Pass, Rules
from compiler.pipeline import PASSES, PassError, checkpoints_for, compile_module
from harness.targets.compilers import contracts
from harness.targets.compilers.compiler import Compilation, Compiler, Detail
from harness.targets.compilers.postconditions import Postconditions
from harness.targets.protocol import CompilerError, Failure, FailureKind, Stage
from harness.targets.simulator import Quirk
from harness.targets.trace import Trace


def _failure(error: PassError) -> Failure:
    cause = error.error
    if error.crashed:
        return Failure(FailureKind.CRASH, type(cause).__name__, str(error), error.step)
    is_return = isinstance(cause, IRError) and cause.op == "func.return"
    return Failure(FailureKind.VERIFIER_ERROR, "return" if is_return else "op", str(error), error.step)


def _has_no_rules(step: Pass) -> bool:
    """A user's pass that has no rules to count."""
    return not step.rules and step not in PASSES


def _changed(step: Pass) -> str:
    return f"{step.name}/changed-the-ir"


def _counted(step: Pass) -> Pass:
    """Counts the changes that a pass without rules makes, so that a report can say if it made none."""

    def run(module: Module, context: Context) -> None:
        before = _fingerprint(module)
        step.run(module, context)
        # A user's pass may leave malformed IR, which the verifier reports with a better message.
        with suppress(AttributeError):
            if _fingerprint(module) != before:
                context.fired[_changed(step)] += 1

    return replace(step, run=run) if _has_no_rules(step) else step


def _fingerprint(module: Module) -> list[object]:
    """A snapshot that differs if a pass has changed the module. Ops and values compare by identity."""
    return [
        (
            [
                (op, op.name, dict(op.attrs), *op.operands, *(v.type for v in op.results))
                for op in function.ops
            ],
            [(value, value.type) for value in (*function.args, *function.returns)],
        )
        for function in module.functions
    ]


def _without_transient_errors(stages: list[Stage]) -> list[Stage]:
    """Clears the broken postconditions that a later pass repairs.

    From the workarounds on, every stage is checked for the same conditions, so one that is broken only for a
    while cannot have caused the final failure.
    """
    names = [stage.name for stage in stages]
    start = names.index(workarounds.PASS.name) if workarounds.PASS.name in names else len(stages)
    sound = max((index for index, stage in enumerate(stages) if not stage.broken), default=0)
    return [stage._replace(broken=None) if start <= n < sound else stage for n, stage in enumerate(stages)]


class Builtin(Compiler[Module]):
    """`passes` replaces the pipeline, say to try a pass of one's own. A fault brings `swaps` and `quirk`."""

    dialects = fuzzed_dialects = ("ttir", "stablehlo")
    detail = Detail.RULES
    meshes = (*["1x1"] * 70, *["1x2"] * 4, *["2x2"] * 3, "2x1", "1x4", "2x4")
    is_cheap = True

    def __init__(
        self,
        swaps: Mapping[str, Callable[..., Any]] | None,
        quirk: Quirk | None,
        passes: Sequence[Pass] | None,
    ) -> None:
        self._swaps = swaps
        self._quirk = quirk
        self._passes = PASSES if passes is None else [_counted(step) for step in passes]
        self._rule_names = {rule: f"{step.name}/{rule}" for step in self._passes[::-1] for rule in step.rules}
        self._rule_names |= {_changed(step): _changed(step) for step in passes or () if _has_no_rules(step)}
        self.rules = tuple(sorted(self._rule_names.values()))
        tables = {step.name: getattr(step.run, "__self__", None) for step in self._passes}
        self.roots = {
            name: tuple(table.by_root) for name, table in tables.items() if isinstance(table, Rules)
        }
        self.passes = tuple(dict.fromkeys(step.name for step in self._passes))

    def contract(self, options: CompileOptions) -> Contract:
        return contracts.BUILTIN_BFP8 if options.bfp8_weights else contracts.BUILTIN

    def mesh_refusal(self, mesh: Mesh) -> str | None:
        fits = len(mesh.shape) <= 2 and mesh.size <= MAX_CHIPS
        return (
            None
            if fits
            else f"the device has rows and columns of up to {MAX_CHIPS} chips, and no {mesh} mesh"
        )

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Module]:
        return self._compile(module, options)

    def variant_compiler(self) -> Callable[[Module, CompileOptions], Compilation[Module]]:
        saved: dict[Module, Checkpoints] = {}

        def compile_variant(module: Module, options: CompileOptions) -> Compilation[Module]:
            # Each program is verified after every pass once, to find invalid IR that a later pass hides.
            if is_new := module not in saved:
                saved[module] = checkpoints_for(self._passes)
            compilation = self._compile(module, options, is_new, saved[module])
            compilation.took_shortcut = not is_new
            return compilation

        return compile_variant

    def _compile(
        self,
        module: Module,
        options: CompileOptions,
        verify_each: bool = True,
        checkpoints: Checkpoints | None = None,
    ) -> Compilation[Module]:
        try:
            compiled, fired = compile_module(
                module,
                options,
                passes=self._passes,
                swaps=self._swaps,
                verify_each=verify_each,
                checkpoints=checkpoints,
            )
        except PassError as error:
            return Compilation(CompilerError(str(error), _failure(error)))
        except UnsupportedError as error:
            return Compilation(CompilerError(str(error)))
        names = self._rule_names
        rules = Counter({names.get(rule, rule): count for rule, count in fired.items()})
        return Compilation(compiled, {"rules": rules}, accepted=True)

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        stages: list[Stage] = []
        postconditions = Postconditions(options, self._quirk)

        def record(step: Pass, result: Module) -> None:
            stages.append(Stage(step.name, result.clone(), postconditions.broken_after(step, result)))

        try:
            compile_module(module, options, passes=self._passes, swaps=self._swaps, after_pass=record)
        except PassError as error:
            stages.append(Stage(error.step, error.module, str(error)))
        except UnsupportedError:
            pass
        return Trace(_without_transient_errors(stages))

    def rule_trace(self, module: Module, options: CompileOptions, position: int) -> Trace:
        return _FiringTrace(Firings(module, options, position, self._passes, self._swaps))


class _FiringTrace(Trace):
    """A stage for each firing of a rule, built on demand. A rule that failed has a stage with no program."""

    def __init__(self, firings: Firings) -> None:
        last = [] if firings.failed_rule is None else [Stage(firings.failed_rule, "", "the rule failed")]
        super().__init__([*(Stage(rule, "") for rule in firings.rules), *last])
        self._firings = firings

    def __getitem__(self, index: int) -> Stage:
        if index == self.first_broken:
            return super().__getitem__(index)
        return Stage(self.names[index], self._firings.module_after(index))
