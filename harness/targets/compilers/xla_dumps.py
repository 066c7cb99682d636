"""Reads the folder into which XLA dumps a module between its passes, and the stack of a crash."""

import re
from pathlib import Path
from typing import NamedTuple

from harness.targets.compilers.culprits import CODEGEN, Culprit
from harness.targets.process.ir_dumps import MOST_DUMPED_CHARACTERS

# Everything before the first HLO pass.
IMPORT = "stablehlo-import"
_START, _END = "pipeline-start", "pipeline-end"
_BETWEEN_PASSES = re.compile(r"\.\d{4,}\.([^.]+)\.after_(.+)\.before_(.+)\.txt")
_FAILED_AFTER = re.compile(r"Failed after ([\w-]+)")

_MLIR_PASS_FRAME = re.compile(r"::(\w+)(?:<>)?::runOnOperation\(\)")


class Dump(NamedTuple):
    """The module after the pass `after`. `stack` has the passes that then run, from the outermost."""

    after: str
    pipeline: str
    stack: tuple[str, ...]
    path: Path

    @property
    def text(self) -> str | None:
        is_small = self.path.stat().st_size <= 8 * MOST_DUMPED_CHARACTERS
        return self.path.read_text(encoding="utf-8") if is_small else None


def dump_flags(folder: Path, *, unchanged_too: bool) -> dict[str, str]:
    return {
        "xla_dump_to": str(folder),
        # XLA leaves out the passes that change nothing only for exactly this first pattern.
        "xla_dump_hlo_pass_re": ".+" if unchanged_too else ".*",
        "xla_dump_hlo_as_text": "true",
        "xla_dump_large_constants": "true",
    }


def read_dumps(folder: Path) -> list[Dump]:
    """The dumps of the program's own module. Constant folding may compile others on the way.

    `stack` is complete only if unchanged modules were dumped too.
    """
    paths = sorted(folder.glob("*.txt"))
    dumps: list[Dump] = []
    running: dict[str, str] = {}
    for path in paths:
        found = _BETWEEN_PASSES.search(path.name)
        if found and path.name.partition(".")[0] == paths[0].name.partition(".")[0]:
            pipeline, after, following = found.groups()
            running[pipeline] = following
            if following == _END:
                del running[pipeline]
            dumps.append(Dump(after, pipeline, tuple(running.values()), path))
    return dumps


def changes(dumps: list[Dump]) -> list[Dump]:
    """The imported module, and the module after each single pass."""
    pipelines = {_START, *(dump.pipeline for dump in dumps)}
    passes = [dump for dump in dumps if dump.after not in pipelines]
    return [dumps[0]._replace(after=IMPORT), *passes] if dumps else []


def failing_pass(folder: Path) -> Culprit | None:
    """The pass whose result did not verify, or else the one that was running when the compilation ended."""
    if not (dumps := read_dumps(folder)):
        return Culprit(IMPORT)
    last = dumps[-1]
    # A failure's message is cut short before the line that names the pass, so the driver saves it whole.
    error = folder / "error"
    found = _FAILED_AFTER.search(error.read_text(encoding="utf-8")) if error.exists() else None
    if found and found[1] != _START:
        earlier = (dump.text for dump in reversed(dumps[:-1]) if dump.pipeline == last.pipeline)
        return Culprit(found[1], next(earlier, None), last.text)
    if last.stack:
        return Culprit(last.stack[-1], last.text)
    is_optimised = any(folder.glob("*after_optimizations.txt")) or "after_scheduling" in last.pipeline
    return Culprit(CODEGEN, last.text) if is_optimised else None


def crashing_mlir_pass(stack: str) -> str | None:
    """The class of the innermost MLIR pass on a native stack. XLA's dumps show only its HLO passes."""
    names = (name for name in _MLIR_PASS_FRAME.findall(stack) if name != "OpToOpPassAdaptor")
    return next(names, None)
