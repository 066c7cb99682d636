"""Turns what `--mlir-print-ir-before-all` and `--mlir-print-ir-after-all` print into stages."""

import re
from collections import Counter
from typing import NamedTuple

from harness.targets.protocol import Stage

# Larger programs are not dumped, since each of a hundred passes would print all their constants.
MOST_DUMPED_CHARACTERS = 1 << 20
_HEADING = re.compile(r"// -----// IR Dump (Before|After) (\S+?):?( Failed:?)?(?= |$)(.*)", re.MULTILINE)
# After a pass's class comes its flag: in brackets, or bare and followed by its options.
_FLAG = re.compile(r" \(?([a-z][\w-]*)")
_FUNCTION_SCOPE = re.compile(r"\s*(?:[#!].*\n\s*)*\"?(?:func|util)\.func\b")
_FIRST_OP = re.compile(r"^( *)[^\s#!/].*\{\s*$", re.MULTILINE)
_TRAILER = r".*\n?(?: *#loc.*\n?)*(?:\s*\{-#(?s:.*?)#-\}\n?)?"


class Dump(NamedTuple):
    """`name` is the pass's flag, `when` is Before, After or Failed, and `line` is that of the heading."""

    name: str
    when: str
    text: str
    line: int


def split_dumps(log: str) -> list[Dump]:
    """The dumps in a log, whose lines must have no logger's prefix. A truncated dump is kept as it is."""
    headings = list(_HEADING.finditer(log))
    dumps, line, counted = [], 1, 0
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        line += log.count("\n", counted, heading.start())
        counted = heading.start()
        when, name, has_failed, rest = heading.groups()
        text = log[heading.end() + 1 : following.start() if following else None]
        flag = _FLAG.match(rest)
        dumps.append(Dump(flag[1] if flag else name, "Failed" if has_failed else when, _one_op(text), line))
    return dumps


def _one_op(text: str) -> str:
    """The first top-level op in `text`, without whatever the compiler printed after it."""
    first = _FIRST_OP.search(text)
    last = first and re.compile(rf"^{first[1]}\}}{_TRAILER}", re.MULTILINE).search(text, first.end())
    return text[: last.end()] if last else text


def stages_of(dumps: list[Dump], death: str | None = None) -> list[Stage]:
    """A stage for each pass that printed its result, up to the first that failed.

    `death` says how the compiler crashed or hung, if it did. The pass that began last is blamed for it.
    """
    stages: list[Stage] = []
    for position, dump in enumerate(dumps):
        if dump.when == "Failed":
            return [*stages, Stage(dump.name, dump.text, f"{dump.name} failed")]
        text = _whole_module(dumps, position) if dump.when == "After" else None
        if text is not None and not (stages and stages[-1].program == text):
            stages.append(Stage(dump.name, text))
    if death is not None and dumps and dumps[-1].when == "Before":
        stages.append(Stage(dumps[-1].name, dumps[-1].text, death))
    return stages


def _whole_module(dumps: list[Dump], position: int) -> str:
    """The module after a pass.

    A function pass dumps single functions, so the module is then taken from the dump before the next pass.
    """
    dump = dumps[position]
    for later in dumps[position:]:
        if later.when != "Before" and later.name != dump.name:
            break
        if not _FUNCTION_SCOPE.match(later.text):
            return later.text
    return dump.text


def passes_fired(dumps: list[Dump]) -> Counter[str]:
    """1 for each pass that changed the program and 0 for each that only ran, if only changes are printed."""
    fired = Counter(dict.fromkeys((dump.name for dump in dumps), 0))
    fired.update({dump.name for dump in dumps if dump.when == "After"})
    return fired
