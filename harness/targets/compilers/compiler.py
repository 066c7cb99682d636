"""What a compiler declares, and what it is asked to do."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from types import MappingProxyType
from typing import Generic, TypeVar

from compiler.dialects.contract import Contract
from compiler.dialects.text import print_module
from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.options import CompileOptions
from harness.targets.protocol import CompilerError, Coverage, Execution
from harness.targets.shipped import Tools
from harness.targets.trace import Trace

Program = TypeVar("Program")


class Detail(IntEnum):
    """How finely a compiler shows its work."""

    NOTHING = 0
    # Each stage is many passes.
    STEPS = 1
    # Each stage is one pass, which may hold many bugs.
    PASSES = 2
    # Passes have postconditions, and count their named rules.
    RULES = 3


@dataclass(slots=True)
class Compilation(Generic[Program]):
    """The result of compiling one module.

    `step` is blamed for any failure that the executor reports. If it is None, blame is found from the stages.
    `accepted` says that the compiler took the program, even if we cannot read its output.
    `review` is called with the execution, so that the compiler can amend it with what only it knows.
    `took_shortcut` says that work was shared or left out, so that a failure must be confirmed by `compile`.
    """

    program: Program | CompilerError
    coverage: Coverage = field(default_factory=dict)
    step: str | None = None
    accepted: bool = False
    review: Callable[[Execution], None] | None = None
    took_shortcut: bool = False


class Compiler(ABC, Generic[Program]):
    """Turns a module into the `Program` that its executor takes. Its contract says which ops it takes."""

    # The dialects that it takes, and those that campaigns should write for it.
    dialects: tuple[str, ...] = ("ttir",)
    fuzzed_dialects: tuple[str, ...] = ("ttir",)
    # Whether it sees a TTIR op that writes in place, and so must write there too.
    writes_in_place = True
    detail = Detail.NOTHING
    # The rows that the coverage tables "rules" and "passes" can have.
    rules: tuple[str, ...] = ()
    passes: tuple[str, ...] = ()
    # For a pass, the ops at which its rules start, where that is known.
    roots: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    # The values that campaigns draw for each of its options, the default first. A value is repeated to give
    # it more weight.
    options: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    # The meshes that campaigns draw, likewise.
    meshes: tuple[str, ...] = ("1x1",)
    # Whether compiling a case costs less than generating it. A campaign then does more with each case that it
    # has, and generates no others in order to shrink it.
    is_cheap = False
    # Whether it names the guilty pass by a search of its own, as a `NamesCulprits`. That is too slow to do
    # for each failure, so known findings are matched without their pass where they can be.
    searches_for_culprits = False
    # Whether its rewrite patterns can be switched on one by one, so that a signature's rule is one pattern.
    has_switchable_patterns = False
    # How many programs `compile_ahead` should be given at once.
    most_joined = 1
    # Its version, which findings record.
    build: str | None = None
    tools = Tools()

    @abstractmethod
    def contract(self, options: CompileOptions) -> Contract: ...

    @abstractmethod
    def compile(self, module: Module, options: CompileOptions) -> Compilation[Program]:
        """`module` is valid, in one of `dialects`, and must be left as it is."""

    def variant_compiler(self) -> Callable[[Module, CompileOptions], Compilation[Program]]:
        """A `compile` for one case of a campaign and its variants, which may take shortcuts."""
        return self.compile

    def compile_ahead(self, programs: Sequence[tuple[Module, CompileOptions]]) -> None:
        """Compiles a campaign's next programs together, for `variant_compiler` to hand out."""

    @contextmanager
    def unconfirmed(self) -> Iterator[bool]:
        """Takes our device's refusals as they are for a while. Gives True if they are confirmed otherwise."""
        yield False

    def mesh_refusal(self, mesh: Mesh) -> str | None:
        return None if mesh.size == 1 else f"the target runs on one chip, and not on a {mesh} mesh"

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        """The program after each step, as far as compilation gets."""
        return Trace()

    def rule_trace(self, module: Module, options: CompileOptions, position: int) -> Trace:
        """The program after each firing of a rule, within the stage at `position` of the trace."""
        return Trace()

    def passes_fired(self, module: Module, options: CompileOptions) -> Counter[str]:
        """1 for each pass that changes the program, and 0 for each other pass that runs.

        This is as slow as a trace.
        """
        return Counter()

    def source(self, module: Module, options: CompileOptions) -> Module:
        """What the compiler is handed, as a module. Raises UnsupportedError."""
        return module

    def takes_dynamic(self, module: Module) -> bool:
        """Whether a module that was refined from one with dynamic shapes is compiled in that dynamic form."""
        return False

    def source_text(self, module: Module, options: CompileOptions) -> str:
        return print_module(self.source(module, options))

    def output_text(self, module: Module, options: CompileOptions) -> str:
        """What the compiler makes of the module, in its own words. Raises CompilerError."""
        raise CompilerError("the target does not show its output as text")

    def close(self) -> None:
        """Frees the compiler's processes and files, if it has any."""
