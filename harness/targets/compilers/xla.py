"""XLA, for the CPU."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

from compiler.dialects.text import parse_module
from compiler.ir.errors import IRError
from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.options import CompileOptions
from harness.targets.compilers.cpu import Loaded
from harness.targets.compilers.culprits import (
    CODEGEN,
    Culprit,
    Witness,
    bisect_stages,
    span,
)
from harness.targets.compilers.flagged import FlaggedCompiler, seldom
from harness.targets.compilers.xla_dumps import (
    IMPORT,
    Dump,
    changes,
    crashing_mlir_pass,
    dump_flags,
    failing_pass,
    read_dumps,
)
from harness.targets.drivers.flags import with_flags
from harness.targets.process.diagnosis import comparable
from harness.targets.process.ir_dumps import MOST_DUMPED_CHARACTERS
from harness.targets.protocol import CompilerError, Failure, FailureKind

_PARTITIONER = "spmd-partitioning"
_PARTITIONERS_PIPELINE = "spmd-cleanup"
# XLA compiles every program without these passes too. Switching off another may well crash it.
_OPTIONAL = (
    *("algsimp", "constant_folding", "cse", "simplify-sorts", "simplify-conditional", "reshape-mover"),
    *("simplify-while-loops", "while-loop-constant-sinking", "transpose-folding", "tree_reduction_rewriter"),
)
# These leave a note for the runtime, which is no part of what the reference reads of a dump.
_ANNOTATING = ("while-loop-trip-count-annotator",)
# These hand parts of the program to a library.
_OFFLOADING = ("dot-library-rewriter",)
_LIBRARY_FUSION = re.compile(r'"kind":"__(\w+)_fusion"')


class Xla(FlaggedCompiler):
    culprits_tell_bugs_apart = True
    # Both take their trip counts from one analysis, so a mistake in it shows in either.
    passes_sharing_code = (frozenset(("simplify-while-loops", *_ANNOTATING)),)
    trip_count_passes = _ANNOTATING
    options: Mapping[str, tuple[str, ...]] = {
        "xla_backend_optimization_level": seldom("0", "1", "2", one_in=16),
        "xla_cpu_prefer_vector_width": seldom("128", "512", one_in=16),
        "xla_cpu_use_fusion_emitters": seldom("false", one_in=16),
        "xla_cpu_copy_insertion_use_region_analysis": seldom("true", one_in=16),
        "xla_llvm_disable_expensive_passes": seldom("true", one_in=32),
    }

    def mesh_refusal(self, mesh: Mesh) -> str | None:
        """Its process has a host device for each chip of the largest mesh."""
        return None

    def culprit_of_error(self, module: Module, options: CompileOptions, failure: Failure) -> Culprit | None:
        if len(text := self.source_text(module, options)) > MOST_DUMPED_CHARACTERS:
            return None
        with self._dumping(text, self.flags(options), unchanged_too=True) as (folder, error):
            again = error.failure if error else None
            if again is None or comparable(again.symptom) != comparable(failure.symptom):
                return None
            culprit = failing_pass(folder)
        if culprit and culprit.step in (IMPORT, CODEGEN) and failure.kind == FailureKind.CRASH:
            stack = self._stack_of_crash(with_flags(text, self.flags(options)))
            return culprit._replace(step=crashing_mlir_pass(stack) or culprit.step)
        return culprit

    def culprit_of_values(self, module: Module, options: CompileOptions, witness: Witness) -> Culprit | None:
        if len(text := self.source_text(module, options)) > MOST_DUMPED_CHARACTERS:
            return None
        flags = self.flags(options)

        def is_wrong_without(*passes: str) -> bool | None:
            changed = with_flags(text, flags | {"xla_disable_hlo_passes": ",".join(passes)})
            return witness.runs_wrong(Loaded(changed, module.entry, may_corrupt_memory=False))

        with self._dumping(text, flags, unchanged_too=False) as (folder, error):
            dumps = [dump for dump in changes(read_dumps(folder)) if dump.pipeline != _PARTITIONERS_PIPELINE]
            if error is not None or not dumps:
                return None
            names = [*(dump.after for dump in dumps), CODEGEN]

            def culprit(first: int, last: int) -> Culprit:
                before, after = (dumps[at].text if 0 <= at < len(dumps) else None for at in (first - 1, last))
                return Culprit(span(names[first], names[last]), before, after)

            # The reference runs whole programs, and not the part that is left for one device.
            whole = names.index(_PARTITIONER) if _PARTITIONER in names else len(dumps)
            suspects = bisect_stages(whole, lambda index: self._is_wrong(dumps[index], witness))
            first, last = suspects[0], suspects[-1] if suspects[-1] < whole else len(dumps)
            if first == last < len(dumps):
                return culprit(first, last)
            unseen = _ANNOTATING + _OFFLOADING if last == len(dumps) else ()
            switches = [name for name in dict.fromkeys(names[first : last + 1]) if name in _OPTIONAL]
            switches += [name for name in unseen if name in names]
            if switches and is_wrong_without(*switches) is not True:
                guilty = next((name for name in switches if is_wrong_without(name) is False), None)
                if guilty is None:
                    return culprit(min(first, *map(names.index, switches)), last)
                index = names.index(guilty, first if guilty in _OPTIONAL else 0)
                found = culprit(index, index)
                library = _LIBRARY_FUSION.search(found.after or "") if guilty in _OFFLOADING else None
                # If the reference finds the fused program right, the library computes it wrongly.
                return found._replace(step=f"{library[1]}-fusion") if library and index < first else found
            if whole < last and witness.passes_on_one_device():
                return culprit(first, whole)
            return culprit(first, last)

    @contextmanager
    def _dumping(
        self, text: str, flags: dict[str, str], *, unchanged_too: bool
    ) -> Iterator[tuple[Path, CompilerError | None]]:
        with TemporaryDirectory(prefix="tilefuzz-") as name:
            error = None
            try:
                dumping = flags | dump_flags(Path(name), unchanged_too=unchanged_too)
                self.worker.ask(self._seconds, with_flags(text, dumping), None)
            except CompilerError as raised:
                error = raised
            yield Path(name), error

    def _stack_of_crash(self, text: str) -> str:
        with NamedTemporaryFile("r", encoding="utf-8", errors="replace", prefix="tilefuzz-") as file:
            with suppress(CompilerError):
                self.worker.ask(self._seconds, text, None, False, False, file.name)
            self.worker.retire()
            return file.read()

    def _is_wrong(self, dump: Dump, witness: Witness) -> bool | None:
        with suppress(CompilerError, IRError):
            if (hlo := dump.text) is not None:
                texts = self.worker.ask(self._seconds, hlo, None, False, True)
                return witness.is_wrong(parse_module(texts[0])) if texts else None
        return None
