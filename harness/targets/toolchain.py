"""A target as the harness holds it: a compiler, and an executor for what that makes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from compiler.dialects.contract import Contract
from compiler.ir.errors import IRError
from compiler.ir.graph import Function, Module
from compiler.ir.mesh import MAX_CHIPS, Mesh
from compiler.ir.shardings import mesh_of
from compiler.ir.types import OPTIONAL_TYPES, Array, as_pairs, from_pairs
from compiler.options import MESH, SETTABLE, CompileOptions
from device.mesh.collectives import REPLICAS_DIFFER
from harness.targets.compilers.compiler import Compilation, Compiler, Program
from harness.targets.executors.executor import Executor
from harness.targets.executors.official_ttnn import OfficialTtnn
from harness.targets.host_memory import unless_short_of_memory
from harness.targets.protocol import CompilerError, Execution, Stage, TargetError, TargetSpec
from harness.targets.trace import Trace
from harness.targets.writes import wrong_writes


def _type_refusal(function: Function, contract: Contract) -> str | None:
    used = OPTIONAL_TYPES.intersection([value.type.dtype for value in function.walk_values()])
    if used and any(op.name.startswith("ttir.") for op in function.ops):
        return f"TTIR with the element type {min(map(str, used))} is not supported"
    lacking = sorted(map(str, used.difference(contract.dtypes, contract.rare_dtypes)))
    return f"the target does not take the element type {lacking[0]}" if lacking else None


def _has_complex_ends(function: Function) -> bool:
    return any(value.dtype.is_complex for value in (*function.args, *function.returns))


def _as_declared(outputs: Sequence[Array], source: Function) -> list[Array]:
    """The device's outputs, with pairs turned into complex numbers where the source gives those."""
    declared = list(map(from_pairs, outputs, [value.dtype for value in source.returns]))
    return [*declared, *outputs[len(declared) :]]


class Toolchain:
    """A compiler and its executor. The public API promises only that this is a `Target` and `Traceable`."""

    def __init__(self, compiler: Compiler[Program], executor: Executor[Program]) -> None:
        self.compiler: Compiler[Any] = compiler
        self.executor: Executor[Any] = executor
        # The official ttnn, if it runs each compiled program too.
        self.real: OfficialTtnn | None = None
        # How the target was opened, which a repro's header records.
        self.spec = TargetSpec()
        self.baseline: Toolchain | None = None
        # Called before each compilation. A caller with a deadline raises from here to end its search.
        self.before_run: Callable[[], None] = lambda: None
        self._compile: Callable[[Module, CompileOptions], Compilation[Any]] = compiler.compile

    @property
    def build(self) -> str | None:
        return self.compiler.build

    @property
    def choices(self) -> Mapping[str, tuple[str, ...]]:
        """What a campaign draws from, for `CompileOptions.with_settings`. A pinned option has one value."""
        return {
            MESH: self.compiler.meshes,
            **self.compiler.options,
            **{name: (value,) for name, value in self.spec.pins},
        }

    def opened_as(self, spec: TargetSpec) -> None:
        """Raises TargetError, and closes the target, if `spec` pins what the compiler does not take."""
        self.spec = spec
        if refusal := self._refusal_of(dict(spec.pins)):
            self.close()
            raise TargetError(refusal)

    def contract(self, options: CompileOptions) -> Contract:
        return self.compiler.contract(options)

    def sees_writes(self, source: Function) -> bool:
        """Whether the compiled program must overwrite just the arguments that the source does."""
        return self.compiler.writes_in_place and source.dialect == "ttir"

    def run(self, module: Module, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        """With no `inputs` the program is compiled, and checked as far as it can be without values."""
        self.before_run()
        if (dialect := module.entry.dialect) not in self.compiler.dialects:
            return Execution(
                unsupported=f"the target takes {' or '.join(self.compiler.dialects)}, not {dialect}"
            )
        if (mesh := mesh_of(module.entry)) and (refusal := self.compiler.mesh_refusal(mesh)):
            return Execution(unsupported=refusal)
        if refusal := _type_refusal(module.entry, self.contract(options)):
            return Execution(unsupported=refusal)
        compilation = self._compile(module, options)
        if isinstance(compilation.program, CompilerError):
            execution = unless_short_of_memory(compilation.program, module.entry).execution()
        elif self.executor.is_simulated and inputs is not None and _has_complex_ends(module.entry):
            # The device takes and gives each complex tensor as pairs of reals. It is called only once.
            execution = self.executor.execute(compilation.program, list(map(as_pairs, inputs)), options)
            execution.again = None
            execution.outputs = execution.outputs and _as_declared(execution.outputs, module.entry)
        else:
            execution = self.executor.execute(compilation.program, inputs, options)
        if module.entry.mesh is not None:
            # A source that is partitioned already does not promise that the chips agree.
            execution.failures = [one for one in execution.failures if one.cause != REPLICAS_DIFFER]
        if self.sees_writes(module.entry) and execution.outputs is not None and execution.written is not None:
            execution.failures += wrong_writes(module.entry, execution.outputs, execution.written)
        if compilation.review is not None:
            compilation.review(execution)
        execution.compiled = compilation.accepted or execution.outputs is not None
        execution.coverage |= compilation.coverage
        if compilation.step is not None:
            execution.failures = [failure._replace(step=compilation.step) for failure in execution.failures]
        if (
            self.real is not None
            and isinstance(ttnn := compilation.program, Module)
            and not execution.is_endless
        ):
            pairs = None if inputs is None else list(map(as_pairs, inputs))
            real = self.real.run(ttnn, pairs, options, self.executor, execution)
            execution.real = replace(real, outputs=real.outputs and _as_declared(real.outputs, module.entry))
        return execution

    def interpret(self, module: Module, inputs: Sequence[Array], options: CompileOptions) -> Execution:
        """What the compiled program would give if the simulated device refused nothing."""
        if self.executor.is_simulated and isinstance(ttnn := self._compile(module, options).program, Module):
            with suppress(IRError):
                outputs = self.executor.interpret(ttnn, list(map(as_pairs, inputs)))
                return Execution(_as_declared(outputs, module.entry))
        return Execution()

    @contextmanager
    def compiling_with(
        self, compile_: Callable[[Module, CompileOptions], Compilation[Any]]
    ) -> Iterator[None]:
        outer, self._compile = self._compile, compile_
        try:
            yield
        finally:
            self._compile = outer

    def reusing(self) -> AbstractContextManager[None]:
        """Compile once for many runs in a row. The caller promises to change no module in the meantime."""
        return self.compiling_with(lru_cache(1)(self._compile))

    def recompiling(self) -> AbstractContextManager[None]:
        """Compile for every run, even within `reusing`."""
        return self.compiling_with(self.compiler.compile)

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        self.before_run()
        return self.compiler.trace(module, options)

    def stages(self, module: Module, options: CompileOptions) -> list[Stage]:
        return list(self.trace(module, options))

    def close(self) -> None:
        self.compiler.close()
        if self.real is not None:
            self.real.release()
            self.real = None
        if self.baseline is not None:
            self.baseline.close()

    def _refusal_of(self, pins: dict[str, str]) -> str | None:
        try:
            mesh = Mesh.parse(pins.pop(MESH, "1x1"))
            flags = CompileOptions().with_settings(pins).flags
        except ValueError as error:
            return f"--option: {error}"
        if mesh.size > MAX_CHIPS:
            return f"--mesh: a {mesh} mesh is past the limit of {MAX_CHIPS} chips"
        if refusal := self.compiler.mesh_refusal(mesh):
            return f"--mesh: {refusal}"
        declared = self.compiler.options
        for name, value in flags:
            if name not in declared:
                names = ", ".join(dict.fromkeys((*declared, *SETTABLE)))
                return f"--option: {self.spec.name} has no option {name!r}; choose from {names}"
            if value not in declared[name]:
                values = ", ".join(dict.fromkeys(declared[name]))
                return f"--option: {name} is {value!r}, but must be one of {values}"
        return None
