"""Finds the top-level definitions of C++, TableGen and Python in which a diff changes lines."""

import re
from collections.abc import Iterator

from harness.diffs.changed_files import ChangedFile

_STARTS = re.compile(
    r"(?!(public|private|protected|namespace|using|template|import|from|include)\b)[A-Za-z_:]"
)
_ENDS = re.compile(r"\}")
# A signature or a list of base classes seldom takes more lines than this.
_MOST_HEAD_LINES = 4


def changed_definitions(file: ChangedFile) -> Iterator[str]:
    """The head of each definition, up to where its body begins."""
    for heading, lines in file.stretches:
        # git skips definitions that begin with `::`, as MLIR's verifiers do, and names an earlier one.
        is_stale = "verify" not in heading and any("emitOpError" in line.text for line in lines)
        head = [heading] if _STARTS.match(heading) and not is_stale else []
        is_open = is_changed = False
        for line in lines:
            if is_open and len(head) < _MOST_HEAD_LINES:
                head.append(line.text)
            elif _STARTS.match(line.text) or _ENDS.match(line.text):
                if is_changed and head:
                    yield " ".join(head)
                head = [] if _ENDS.match(line.text) else [line.text]
                is_open, is_changed = bool(head), False
            is_open = is_open and not line.text.endswith(("{", ":", ";", "}"))
            # A comment or a decorator in the first column belongs to the next definition.
            is_changed |= line.is_changed and line.text[:1] not in ("", "/", "#", "@")
        if is_changed and head:
            yield " ".join(head)
