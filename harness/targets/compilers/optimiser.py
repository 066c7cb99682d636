"""The base of the optimisers, which turn StableHLO into StableHLO."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from compiler.dialects.text import join, print_module, read_entries
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Function, Module
from compiler.ir.mesh import Mesh
from compiler.ir.verifier import verify
from compiler.options import CompileOptions
from harness.targets.compilers.compiler import Compilation, Compiler
from harness.targets.export.translate import export
from harness.targets.process.diagnosis import failed, input_not_parsed, stable_cause
from harness.targets.protocol import CompilerError, FailureKind

# For each run of an optimiser's pipeline, the patterns that are switched on.
Rounds = Sequence[Sequence[str]]
_BYTECODE = "ML\ufffdR"


class Rewrite(NamedTuple):
    """The StableHLO that an optimiser was given, and what it made of it. `step` names the optimiser."""

    source: Module
    output: Module
    step: str | None = None


class Optimiser(Compiler[Rewrite]):
    dialects = fuzzed_dialects = ("ttir", "stablehlo")
    writes_in_place = False
    # The step that is blamed if no single pass can be.
    step: str
    # The patterns that `optimised_in_rounds` can switch on.
    patterns: tuple[str, ...] = ()

    @abstractmethod
    def optimised(self, text: str) -> str:
        """Raises CompilerError."""

    @abstractmethod
    def verifies(self, text: str) -> bool:
        """Whether the optimiser has a verifier of its own, which takes this text."""

    def optimised_in_rounds(self, text: str, rounds: Rounds) -> str:
        raise CompilerError("the optimiser's patterns cannot be switched")

    def mesh_refusal(self, mesh: Mesh) -> str | None:
        return None if mesh.size == 1 else f"an optimiser is judged on one chip, and not on a {mesh} mesh"

    def source(self, module: Module, options: CompileOptions) -> Module:
        return export(module.entry, options.spelling).module

    def output_text(self, module: Module, options: CompileOptions) -> str:
        return self.optimised(self.source_text(module, options))

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Rewrite]:
        return self._compile(self.optimised, module, options)

    def compile_in_rounds(
        self, rounds: Rounds, module: Module, options: CompileOptions
    ) -> Compilation[Rewrite]:
        return self._compile(lambda text: self.optimised_in_rounds(text, rounds), module, options)

    def _compile(
        self, optimise: Callable[[str], str], module: Module, options: CompileOptions
    ) -> Compilation[Rewrite]:
        try:
            exported = export(module.entry, options.spelling)
        except UnsupportedError as error:
            return Compilation(CompilerError(str(error)))
        source, coverage, output = exported.module, exported.coverage, None
        try:
            output = optimise(print_module(source))
            rewrite = Rewrite(source, _read(output, source, self.verifies), self.step)
            return Compilation(rewrite, coverage, accepted=True)
        except CompilerError as error:
            if error.failure is not None and (mistake := _mistake_in(source)):
                return Compilation(input_not_parsed(mistake), coverage)
            return Compilation(error.during(self.step), coverage, accepted=output is not None)


def _mistake_in(source: Module) -> str | None:
    """An optimiser is right to fail on invalid StableHLO. Only failures pay for this check of our export."""
    try:
        verify(source)
    except InvalidError as error:
        return str(error)
    except UnsupportedError:
        pass
    return None


def changed_types(source: Function, output: Function) -> str | None:
    """How the output's arguments or results differ from the source's, if they do."""
    for noun, before, after in (
        ("arguments", source.args, output.args),
        ("results", source.returns, output.returns),
    ):
        if [(x.shape, x.dtype) for x in before] != [(x.shape, x.dtype) for x in after]:
            now, then = (", ".join(str(value.type) for value in each) for each in (after, before))
            return f"the output's {noun} are ({now}), but the source's are ({then})"
    return None


def _read(text: str, source: Module, verifies: Callable[[str], bool]) -> Module:
    if text.startswith(_BYTECODE):
        raise CompilerError("the output is MLIR bytecode, but must be text")
    entries = read_entries(text, oversized=True)
    # An optimiser may outline functions, and leave them public. Those need only be valid.
    invalid = [entry for entry in entries if isinstance(entry.program, InvalidError)]
    entries = invalid[:1] or [entry for entry in entries if entry.name == source.entry.name] or entries
    if len(entries) > 1 and entries[-1].dump is None:
        raise CompilerError(f"the output has {len(entries)} functions that could be @{source.entry.name}")
    try:
        output = join(entries[-1:])
    except UnsupportedError as error:
        raise CompilerError(f"the output cannot be read: {error}") from None
    except InvalidError as error:
        if "past the limit" in error.cause:
            raise CompilerError(f"the output is too large for Tilefuzz: {error}") from None
        if verifies(text):
            raise CompilerError(
                f"the output cannot be read, though the optimiser takes it: {error}"
            ) from None
        cause = stable_cause(str(error)) if error.op else "the output is no valid MLIR"
        raise failed(FailureKind.VERIFIER_ERROR, cause, f"{error.in_file('output')}\n{text}") from None
    if entries[-1].elided:
        raise CompilerError("the output leaves out the data of a constant")
    if (dialect := output.entry.dialect) != "stablehlo" and output.entry.ops:
        raise CompilerError(f"the output is {dialect}, but must be StableHLO")
    if change := changed_types(source.entry, output.entry):
        raise failed(FailureKind.WRONG_TYPE, "the output's signature is not the source's", change)
    return output
