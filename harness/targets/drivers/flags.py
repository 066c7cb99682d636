"""Carries a compiler's flags in a comment before the program.

Workers cache and find a compiled program by its text, which then tells two settings apart.
"""

import json
from collections.abc import Mapping

_MARK = "// compiler flags: "


def with_flags(program: str, flags: Mapping[str, str]) -> str:
    return f"{_MARK}{json.dumps(dict(flags))}\n{program}" if flags else program


def split_flags(text: str) -> tuple[str, dict[str, str]]:
    if not text.startswith(_MARK):
        return text, {}
    line, _, program = text.partition("\n")
    return program, json.loads(line.removeprefix(_MARK))
