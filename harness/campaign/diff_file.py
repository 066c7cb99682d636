"""Reads the diff that `--diff` names, and keeps what was derived from it in the campaign's folder."""

import sys
from pathlib import Path

from reports.folder import read_file
from reports.records import DiffEntry
from reports.text import plural, printable


def read_touched(path: Path) -> tuple[DiffEntry, dict[str, str]]:
    """What the diff touches, and the files for the folder."""
    # These take long to import, and most campaigns have no diff.
    from harness.diffs.changed_files import checkout_around, read_diff
    from harness.diffs.touched import touched_by

    entry, programs = touched_by(read_diff(path), checkout_around(Path.cwd()))
    tests = len(entry["tests"]) + len(entry["other_tests"])
    names = [*entry["ops"], *entry["passes"], *([plural(tests, "lit test")] if tests else [])]
    note = ", ".join(names) or "no known op, pass or lit test, so it does not aim the search"
    print(f"tilefuzz: the diff touches {printable(note)}", file=sys.stderr)
    return entry, dict(zip(_program_names(entry), programs, strict=True))


def stored_programs(folder: Path, entry: DiffEntry | None) -> list[str]:
    return [read_file(folder / name) for name in _program_names(entry)] if entry else []


def _program_names(entry: DiffEntry) -> list[str]:
    """The files are numbered, so that no path in a diff decides where anything is written."""
    return [f"sources/diff-{position}.mlir" for position in range(len(entry["tests"]))]
