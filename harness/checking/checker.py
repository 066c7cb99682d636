"""Chooses and runs the right kind of check for each function of a file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any

from compiler.dialects.text import Entry, join, print_module
from compiler.ir.analysis import only_moves
from compiler.ir.errors import InvalidError, IRError, UnsupportedError
from compiler.ir.graph import Function, Module, Value
from compiler.ir.mesh import Mesh
from compiler.ir.types import Array, Shape
from compiler.options import CompileOptions
from harness.checking.compiled import check_compiled, check_failed, contract_of_any_build, precompiled
from harness.checking.costs import with_cost
from harness.checking.extents import as_compiled_by, combined, refinements, require_known
from harness.checking.files import File, Unit, compiled_function_for, is_ttnn
from harness.checking.functions import check_function, sharded_over, without_layouts
from harness.checking.layers import with_layers
from harness.checking.log import Log
from harness.checking.outcome import OUT_OF_MEMORY, Outcome, status_of
from harness.checking.oversized import check_oversized, is_oversized, is_slow
from harness.checking.saved_run import SavedRun
from harness.checking.stub_composites import check_despite_stubs
from harness.checking.ttnn import check_ttnn
from harness.judging.verdict import Status
from harness.targets.executors.official_ttnn import OfficialTtnn
from harness.targets.protocol import FailureKind
from harness.targets.toolchain import Toolchain
from harness.targets.writes import returning_writes, unreturned_writes

_NEEDS_DATA = "--compiled needs the data of every constant, and here some is left out"


def check_source(
    target: Toolchain,
    module: Module,
    options: CompileOptions,
    seed: int = 0,
    inputs: list[Array] | None = None,
) -> Outcome:
    """Diff-check StableHLO or TTIR of any size."""
    source = _source_for(target, module)
    outcome = with_cost(partial(_check_values, source, seed, inputs), target, source, options)
    added = enumerate(source.entry.returns[(first := len(module.entry.returns)) :], first)
    notes = (f"out{at} is what is written to arg{source.entry.args.index(x.storage)}" for at, x in added)
    return reduce(Outcome.noting, notes, outcome) if outcome.status != Status.PASS else outcome


def _source_for(target: Toolchain, module: Module) -> Module:
    """A write that the target cannot show becomes a result, since it would be dropped as dead code."""
    source = as_compiled_by(target, without_layouts(module))
    shows_writes = target.executor.is_simulated and target.sees_writes(source.entry)
    if shows_writes or not (arguments := unreturned_writes(source.entry)):
        return source
    return replace(source, functions=[returning_writes(source.entry, arguments)])


def _check_values(
    source: Module, seed: int, inputs: list[Array] | None, target: Toolchain, options: CompileOptions
) -> Outcome:
    check = partial(_check_at_any_size, seed, inputs, target, options)
    return check_despite_stubs(check, source, target.contract(options))


def _check_at_any_size(
    seed: int, inputs: list[Array] | None, target: Toolchain, options: CompileOptions, source: Module
) -> Outcome:
    if is_oversized(source.entry):
        return check_oversized(target, source, options, seed)
    if inputs is None and is_slow(source.entry):
        outcome = check_oversized(target, source, options, seed)
        # A smaller copy cannot show that the full size is right. Its outcome is used only if it is a failure
        # with inputs that can be replayed.
        if outcome.failing is not None and outcome.failing.case.inputs:
            return outcome
    return check_function(target, source, options, seed, inputs)


@dataclass(frozen=True)
class Checker:
    """Checks files with one set of options.

    `target` is called only when a function must be compiled, since an outside compiler is slow to start.
    `settings` override the compile options that a module implies. `inputs` returns the user's own inputs for
    a function. Sources are sharded over `mesh`, if it is set.

    If `compiled` is set, nothing is compiled: that file holds the output for each function. `build` names the
    runtime that the output was made for, if it is known.

    If `saved_run` is set, that run is judged and nothing is compiled. With `has_page`, outcomes get `layers`.
    """

    target: Callable[[], Toolchain]
    settings: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0
    inputs: Callable[[Function], list[Array]] | None = None
    compiled: File | None = None
    build: str | None = None
    # The official ttnn, for TTNN that comes from a file. A `target` has its own.
    real: OfficialTtnn | None = None
    mesh: Mesh | None = None
    # The values of dynamic extents. If they are shared between files, a static file may have none of them.
    dims: Mapping[str, int] = field(default_factory=dict)
    dims_are_shared: bool = False
    input_shapes: Callable[[Sequence[Value]], list[Shape]] | None = None
    saved_run: SavedRun | None = None
    has_page: bool = False

    def outcomes(self, file: File) -> Iterator[tuple[str | None, Outcome]]:
        """Yields each function's name and outcome. The name is None for a part that cannot be parsed."""
        try:
            if not self.dims_are_shared or any(entry.dynamic for entry in file.entries):
                require_known(self.dims, file.entries)
        except IRError as error:
            yield None, _refusal(error, file)
            return
        for unit in file.units:
            # In a log of dumps most passes change nothing, so identical programs are checked only once.
            seen: dict[str, Outcome] = {}
            for entry in unit.sources() if self.compiled else unit.entries:
                # Until the last pass has run, TTNN need not be legal.
                if entry.dump and is_ttnn(entry) and not self.compiled and unit.last(entry.name) is not entry:
                    continue
                if entry.dump and isinstance(entry.program, Module):
                    text = print_module(entry.program)
                    outcome = seen[text] = seen.get(text) or self._guarded(entry, unit, file)
                else:
                    outcome = self._guarded(entry, unit, file)
                yield entry.name, _with_notes(outcome, entry)

    def _guarded(self, entry: Entry, unit: Unit, file: File) -> Outcome:
        try:
            return (self._at_extents if entry.dynamic else self._outcome)(entry, unit, file)
        except IRError as error:
            return _refusal(error, file)
        except MemoryError:
            return Outcome(Status.UNCHECKED, message=OUT_OF_MEMORY)

    def _at_extents(self, entry: Entry, unit: Unit, file: File) -> Outcome:
        """Checks a function with dynamic shapes for each set of extents, up to the first finding."""
        outcomes = []
        for static in refinements(entry, self.dims, self._shapes(entry, unit, file), self.seed):
            module = join([static])
            assert module.refinement is not None
            outcome = reduce(Outcome.noting, static.notes, self._guarded(static, unit, file))
            outcomes.append((module.refinement.extents, outcome))
            if outcome.status == Status.FINDING:
                break
        outcome = combined(outcomes)
        if self.compiled or self.saved_run or outcome.status in (Status.INVALID, Status.UNSUPPORTED):
            return outcome
        is_dynamic = not self.mesh and self.target().compiler.takes_dynamic(module)
        return outcome.noting(
            f"the compiler got the {'dynamic' if is_dynamic else 'refined, static'} program"
        )

    def _shapes(self, entry: Entry, unit: Unit, file: File) -> list[Shape] | None:
        """The shapes of the user's inputs, or else those that the function has been compiled for."""
        assert entry.dynamic is not None and entry.name is not None
        if self.input_shapes:
            return self.input_shapes(entry.dynamic.args)
        if self.compiled and not self.dims:
            output = compiled_function_for(entry.name, unit, file, self.compiled)[1].program
            return [arg.shape for arg in output.entry.args] if isinstance(output, Module) else None
        return None

    def _options(self, module: Module) -> CompileOptions:
        return CompileOptions(**{"profile": module.profile, **self.settings})

    def _given(self, module: Module) -> list[Array] | None:
        # An oversized function runs without values, so its inputs need not be read.
        return None if self.inputs is None or is_oversized(module.entry) else self.inputs(module.entry)

    def _outcome(self, entry: Entry, unit: Unit, file: File) -> Outcome:
        if self.saved_run:
            return self._of_saved_run(self.saved_run, entry, unit, file)
        if isinstance(entry.program, UnsupportedError) and not (self.compiled or self.inputs or entry.dump):
            return self._without_unknown_ops(_refusal(entry.program, file), file.known_part(entry))
        module = join([entry])
        if self.compiled:
            return self._against(self.compiled, entry, unit, file)
        if is_ttnn(entry):
            return check_ttnn(module, self._options(module), self.real)
        module, inputs = sharded_over(module, self.mesh, self.seed), self._given(module)
        target, options = self.target(), self._options(module)
        outcome = check_source(target, module, options, self.seed, inputs)
        if self.has_page:
            outcome = with_layers(outcome, target, _source_for(target, module), options, self.seed, inputs)
        return outcome

    def _of_saved_run(self, run: SavedRun, entry: Entry, unit: Unit, file: File) -> Outcome:
        source, ttnn = join([entry]), None
        if is_ttnn(entry):
            cause = "this is TTNN, but --outputs needs its source; give the TTNN with --compiled"
            raise InvalidError(cause, source.entry.location)
        source = without_layouts(sharded_over(source, self.mesh, self.seed))
        options = self._options(source)
        if self.compiled:
            try:
                output = _output(compiled_function_for(source.entry.name, unit, file, self.compiled)[1])
                options = self._options(output)
                ttnn = precompiled(source, output, options, self.build)
            except IRError as error:
                return _refusal(error, self.compiled)
        outcome = run.outcome(source, options, self._given(source), ttnn, has_page=self.has_page)
        if outcome.status != Status.PASS or not (unseen := unreturned_writes(source.entry)):
            return outcome
        gap = f"the results are right, but no result shows what is written to arg{unseen[0]}"
        return outcome._replace(status=Status.UNCHECKED).noting(gap)

    def _without_unknown_ops(self, refusal: Outcome, rest: Module | None) -> Outcome:
        if rest is None or rest.entry.dialect == "ttnn" or all(map(only_moves, rest.entry.ops)):
            return refusal
        outcome = check_source(self.target(), rest, self._options(rest), self.seed)
        if outcome.status == Status.FINDING:
            return outcome.noting(f"found after leaving out the unsupported ops: {refusal.message}")
        if outcome.status != Status.PASS:
            return refusal
        return refusal.noting(f"its {rest.entry.op_count} other op(s) pass")._replace(checked=outcome.checked)

    def _against(self, compiled: File, entry: Entry, unit: Unit, file: File) -> Outcome:
        source = join([entry])
        if is_ttnn(entry):
            raise InvalidError("this is TTNN, but --compiled needs a source", source.entry.location)
        if entry.elided:
            raise InvalidError(_NEEDS_DATA, source.entry.location)
        source, inputs = without_layouts(source), self._given(source)
        try:
            found, last = compiled_function_for(source.entry.name, unit, file, compiled)
            log = Log(compiled, found) if last.dump else None
            if log is not None and log.error is not None:
                return check_failed(source, log.error, log, self._options(source))
            output = _output(last)
            options = self._options(output)
            outcome = check_despite_stubs(
                lambda meant: check_compiled(
                    meant, output, options, self.seed, inputs, build=self.build, log=log, real=self.real
                ),
                source,
                contract_of_any_build(options),
                compiles=False,
            )
            if self.has_page:
                target = precompiled(source, output, options, self.build)
                outcome = with_layers(outcome, target, source, options, self.seed, inputs)
        except IRError as error:
            return _refusal(error, compiled)
        if log is None:
            return outcome
        is_broken_rule = outcome.status == Status.FINDING and outcome.kind not in (
            FailureKind.WRONG_VALUES,
            FailureKind.PRECISION,
        )
        if is_broken_rule and not any(op.definition.frees for op in output.entry.ops):
            cause = "the log ends before the pass that deallocates, and TTNN need not be legal until then"
            outcome = _refusal(InvalidError(cause, output.entry.location), compiled)
        return outcome.noting(f"judged the dump {last.dump}\n{log.activity(source, output.entry.name)}")


def _output(last: Entry) -> Module:
    """The compiler's final output for a function. Raises an IRError if that is not complete TTNN."""
    if last.dump and isinstance(error := last.program, InvalidError):
        cause = f"the last dump is cut off or malformed, and no earlier one is the compiler's output: {error}"
        raise InvalidError(cause, error.location)
    module = join([last])
    if module.entry.ops and not is_ttnn(last):
        raise InvalidError("this is not lowered yet, but --compiled needs TTNN", module.entry.location)
    if last.elided:
        raise InvalidError(_NEEDS_DATA, module.entry.location)
    return module


def _refusal(error: IRError, file: File) -> Outcome:
    return Outcome(status_of(error), message=error.in_file(file.path))


def _with_notes(outcome: Outcome, entry: Entry) -> Outcome:
    if entry.dump and outcome.status != Status.PASS:
        outcome = outcome.noting(f"in the dump {entry.dump}")
    if entry.expected:
        outcome = outcome.noting("the file's own check.expect calls are left out")
    return reduce(Outcome.noting, entry.notes, outcome)
