"""Reads a unified diff, and completes its files from the checkout where that holds them."""

import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from unidiff.errors import UnidiffParseError
from unidiff.patch import Hunk, PatchedFile, PatchSet

from harness.usage.status import UsageError
from reports.text import printable

_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_FILE_HEADER = re.compile(r"^(.{0,200}?)--- .*\n.{0,200}?\+\+\+ ", re.MULTILINE)
_CONTEXT_LINES = 3
_MOST_FILE_BYTES = 2**22


class Line(NamedTuple):
    """`mark` is "+", "-" or " " as in the diff, or "" for a line that only the checkout shows."""

    mark: str
    text: str

    @property
    def is_changed(self) -> bool:
        return self.mark in ("+", "-")


class Stretch(NamedTuple):
    """Consecutive lines of a file. `heading` is the definition in which the diff says that they begin."""

    heading: str
    lines: list[Line]


class ChangedFile(NamedTuple):
    """If the file `is_whole`, its one stretch holds all of it."""

    path: str
    stretches: list[Stretch]
    is_whole: bool


def read_diff(path: Path) -> PatchSet:
    """Parses a file, or standard input for "-". Raises UsageError."""
    name = "standard input" if str(path) == "-" else str(path)
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise UsageError(f"{name}: cannot be read: {error.strerror or 'name a file instead'}") from None
    text = _as_written(data.decode(json.detect_encoding(data), errors="replace"))
    if merge := re.search(r"^diff --(cc|combined) ", text, re.MULTILINE):
        cause = "this is the combined diff of a merge; use `git diff BASE...HEAD`"
        raise UsageError(f"{name}:{text.count(chr(10), 0, merge.start()) + 1}: {cause}")
    # An editor may have trimmed blank lines of context from the end of the last hunk.
    stream = io.StringIO(text + "\n" * _CONTEXT_LINES)
    try:
        patches = PatchSet(stream)
    except UnidiffParseError as error:
        line = text.count("\n", 0, min(stream.tell(), len(text)) - 1) + 1
        raise UsageError(f"{name}:{line}: the diff is damaged: {printable(str(error).strip())}") from None
    if text.strip() and not patches:
        raise UsageError(f"{name}:1: this is no unified diff, such as `git diff` or `diff -u` writes")
    return patches


def _as_written(text: str) -> str:
    """Undoes what a terminal, a browser or a log does to a diff: colours, padding, and a left margin.

    The margin may be an indentation, the marks of a quotation, or timestamps.
    """
    text = _COLOUR.sub("", text).replace("\N{NO-BREAK SPACE}", " ")
    # A diff may itself hold a diff, in a commit's message or in a file, but only with a wider margin.
    margin = min((len(header[1]) for header in _FILE_HEADER.finditer(text)), default=0)
    return "".join(f"{line[margin:].rstrip()}\n" for line in text.removesuffix("\n").split("\n"))


def checkout_around(folder: Path) -> Path:
    """The root of the git checkout that holds the folder, or else the folder itself."""
    return next((root for root in (folder, *folder.parents) if (root / ".git").exists()), folder)


def changed_files(patches: PatchSet, checkout: Path | None) -> Iterator[ChangedFile]:
    for patch in patches:
        path = patch.path.strip('"')
        stretches = [Stretch(hunk.section_header, _lines(hunk)) for hunk in patch]
        if len(patch) == 1 and patch[0].source_start == 0 and patch.is_added_file:
            yield ChangedFile(path, stretches, is_whole=True)
        elif checkout and stretches and (whole := _completed(patch, _stored_lines(checkout, path))):
            yield ChangedFile(path, [Stretch("", whole)], is_whole=True)
        else:
            yield ChangedFile(path, stretches, is_whole=False)


def _lines(hunk: Hunk) -> list[Line]:
    return [Line(line.line_type, line.value.rstrip()) for line in hunk if line.line_type in ("+", "-", " ")]


def _stored_lines(checkout: Path, path: str) -> list[str]:
    """A diff may come from a stranger, so no path or link in it may lead out of the checkout."""
    try:
        file = (checkout / path).resolve()
        if not file.is_relative_to(checkout.resolve()) or not file.is_file():
            return []
        if file.stat().st_size > _MOST_FILE_BYTES:
            return []
        return [line.rstrip() for line in file.read_text("utf-8-sig", errors="replace").split("\n")]
    except (OSError, ValueError, RuntimeError):
        return []


def _completed(patch: PatchedFile, stored: list[str]) -> list[Line] | None:
    """The hunks with the stored lines between them, if those are the file's just after or before the diff."""
    for absent in ("-", "+") if stored else ():
        whole: list[Line] = []
        position = 0
        for hunk in patch:
            lines = _lines(hunk)
            shown = [line.text for line in lines if line.mark != absent]
            start = (hunk.target_start if absent == "-" else hunk.source_start) - bool(shown)
            if stored[start : start + len(shown)] != shown:
                break
            whole += [*(Line("", text) for text in stored[position:start]), *lines]
            position = start + len(shown)
        else:
            return whole + [Line("", text) for text in stored[position:]]
    return None
