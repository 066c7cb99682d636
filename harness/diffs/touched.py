"""What a diff touches, whatever the target. A campaign's folder stores this, and its workers are sent it."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from unidiff.patch import PatchSet

from harness.diffs.changed_files import changed_files
from harness.diffs.lit_tests import changed_program
from harness.diffs.touched_ops import touched_ops
from harness.diffs.touched_passes import touched_passes
from harness.diffs.tt_mlir_passes import OTHER_BACK_ENDS
from reports.records import DiffEntry

_CODE = (".cpp", ".cc", ".cxx", ".c", ".h", ".hpp", ".inc", ".td", ".pdll", ".fbs", ".py", ".rs", ".jl")
_MOST_PROGRAMS = 32


class Touched(NamedTuple):
    """`programs` has the text of each of the entry's `tests`."""

    entry: DiffEntry
    programs: list[str]


def touched_by(patches: PatchSet, checkout: Path | None) -> Touched:
    files = list(changed_files(patches, checkout))
    reached = [file for file in files if not OTHER_BACK_ENDS.search(file.path)]
    code = [file for file in reached if file.path.endswith(_CODE)]
    tests = [file for file in reached if file.path.endswith(".mlir")]
    programs: list[tuple[str, str]] = []
    for test in tests:
        if len(programs) < _MOST_PROGRAMS and (program := changed_program(test)):
            programs.append((test.path, program))
    used = [path for path, _ in programs]
    changes = [
        (file.path, [line for stretch in file.stretches for line in stretch.lines if line.is_changed])
        for file in files
    ]
    entry: DiffEntry = {
        "digest": sha256(ascii(changes).encode()).hexdigest()[:16],
        "ops": touched_ops(code, tests),
        "passes": touched_passes(code, tests),
        "tests": used,
        "other_tests": sorted({test.path for test in tests}.difference(used)),
    }
    return Touched(entry, [program for _, program in programs])
