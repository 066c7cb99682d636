"""Takes from a lit test the functions that a diff adds or changes."""

import re
from collections.abc import Iterator, Sequence

from compiler.dialects.reading.lenient import LenientReader
from compiler.dialects.text import join, read_entries
from compiler.ir.graph import Module
from harness.diffs.changed_files import ChangedFile, Line
from harness.generators.sources import without_composites

_FUNCTION = re.compile(r"\s*func\.func\b")
# Every worker parses the programs before its first case, so a whole model is left to `--from`.
_MOST_CHARACTERS = 200_000


def changed_program(test: ChangedFile) -> str | None:
    """MLIR text with those functions, or None if the diff shows none whole or none is TTIR or StableHLO."""
    kept: list[str] = []
    for stretch in test.stretches:
        position = 0
        for start, end in _functions(stretch.lines):
            lines = stretch.lines[start:end]
            if test.is_whole:
                kept += _new_text(stretch.lines[position:start])
            if " private " in lines[0].text or any(line.is_changed for line in lines):
                kept += _new_text(lines)
            position = end
        if test.is_whole:
            kept += _new_text(stretch.lines[position:])
    text = "\n".join(kept) + "\n"
    return text if kept and len(text) <= _MOST_CHARACTERS and modules_in(text) else None


def modules_in(text: str) -> list[Module]:
    """Tests hold functions that are invalid on purpose, or lowered already. Those are left out."""
    entries = read_entries(text, LenientReader, oversized=True)
    modules = (without_composites(join([entry])) for entry in entries if isinstance(entry.program, Module))
    return [module for module in modules if module.entry.ops and module.entry.dialect != "ttnn"]


def _new_text(lines: Sequence[Line]) -> list[str]:
    return [line.text for line in lines if line.mark != "-"]


def _functions(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """The range of lines of each function whose braces close."""
    start, depth = None, 0
    for position, line in enumerate(lines):
        code = "" if line.mark == "-" else line.text.partition("//")[0].rstrip()
        if _FUNCTION.match(code):
            start, depth = position, 0
        depth += code.count("{") - code.count("}")
        if start is not None and depth == 0 and re.fullmatch(r"\s*\}( loc\(.*)?", code):
            yield start, position + 1
            start = None
