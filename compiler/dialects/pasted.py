"""Finds the MLIR in text as people paste it: a bug report, a log, a script. Lines and columns stay put."""

import html
import re
from collections import Counter

from compiler.ir.scanner import LOOSELY_QUOTED

_TYPOGRAPHY = str.maketrans({"\u201c": '"', "\u201d": '"', "\u200b": " ", "\ufeff": " ", "\u2212": "-"})
_DEFINES = r'%[\w.$-]+(?::\d+)?(?:, *%[\w.$-]+)* *= *"?\w+[. ]'
_OP_LINE = re.compile(rf"([^%{{}}]{{0,300}}?)(?:{_DEFINES}|(?:\w+\.)?return %)")
_COMMENT = re.compile(r"(?<!:)//")
# In a log's prefix, what differs from line to line.
_VARYING = re.compile(r"(\s*\w*\d\w*|\s*\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR)\b)|(\s+)|(.)")
_FENCE = re.compile(r"[ \t>]*(```+|~~~+)[\w +-]*$")
_SEPARATOR = re.compile(r"// ?-----")
_WHOLE = re.compile(
    r'"(?:builtin\.module|func\.func)"\(\)'
    r"|(?<![\w.])(?:builtin\.)?module\s*(?:@\S+\s*)?(?:attributes\s*)?\{"
    r"|(?<![\w.])func\.func +(?:\w+ +)?@\S+? *\( *(?:[%)]|$)"
)
_ALIAS = re.compile(r"(?<!\S)[#!][A-Za-z_][\w.$-]* *= *(?:[#!\[{\"\d]|[\w.]+[<(])|\{-#")
# Surely meant as a function, so that the parser must say what is wrong with it.
_MISSPELT = re.compile(r"^\s*\S+ +(?:\w+ +)?@[\w.$-]+ *\(.*\{\s*$")
_BARE_OP = re.compile(
    rf'(?:^\s*|(?<=`)|(?<=operation: ))(?:{_DEFINES}|"\w+\.[\w.]+"\(%|(?:func\.)?return %)(?=.*[:{{,)]\s*\S*)'
)
_CONTINUES = re.compile(r"\s*(\{(?!-#)|->|: *(\(|tensor)|attributes\b|reducer\b|cond\b)")
_TOKEN = re.compile(rf'''("""|\'\'\'|`)|{LOOSELY_QUOTED}|//.*|([({{[])|([])}}])''')


def extract_mlir(text: str) -> str | None:
    """`text` with all but its MLIR blanked; None if it has none.

    Bare ops count only where there is no whole function: beside one they are excerpts or echoes of it.
    """
    text = html.unescape(text) if "tensor&lt;" in text else text
    lines = _without_prefixes(text.translate(_TYPOGRAPHY).split("\n"))
    is_whole = any(_start(_WHOLE, line) is not None for line in lines)
    openers = (_WHOLE, _ALIAS, _MISSPELT) if is_whole else (_BARE_OP, _ALIAS, _MISSPELT)
    kept, depth, is_open, found = [], 0, False, False
    for line in lines:
        start: int | None = 0
        if _FENCE.match(line):
            line, depth, is_open = "// -----", 0, False
        elif depth <= 0 and not (is_open and _CONTINUES.match(line)):
            starts = [at for opener in openers if (at := _start(opener, line)) is not None]
            start, depth, is_open = min(starts, default=None), 0, bool(starts)
            found = found or is_open
        if separator := _SEPARATOR.search(line):
            start = separator.start() if start is None else start
        code, depth = ("", depth) if start is None else _code(line, start, depth)
        kept.append(code)
    return "\n".join(kept) if found else None


def _start(opener: re.Pattern[str], line: str) -> int | None:
    found = opener.search(line[:2000])
    return None if found is None or _COMMENT.search(line, 0, found.start()) else found.start()


def _code(line: str, start: int, depth: int) -> tuple[str, int]:
    """The line from `start` up to what closes the quotation that it stands in, and the depth after it."""
    for token in _TOKEN.finditer(line, start):
        if token[1]:
            return " " * start + line[start : token.start()], depth
        depth += bool(token[2]) - bool(token[3])
    return " " * start + line[start:], depth


def _without_prefixes(lines: list[str]) -> list[str]:
    """Blanks what a log, a quotation or a listing puts before each line, as seen before most ops."""
    leads = (found[1].strip() for line in lines if (found := _OP_LINE.match(line)))
    patterns = Counter(_generalised(lead) for lead in leads if not _COMMENT.search(lead))
    pattern = max(patterns, key=patterns.__getitem__, default="")
    if not pattern or "`" in pattern:
        return lines
    prefix = re.compile(rf"\s*{pattern}")
    return [
        " " * found.end() + line[found.end() :] if (found := prefix.match(line)) else line for line in lines
    ]


def _generalised(lead: str) -> str:
    return _VARYING.sub(
        lambda part: r"\s*+\w++" if part[1] else r"\s*+" if part[2] else re.escape(part[3]), lead
    )
