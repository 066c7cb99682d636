"""Recognises a bug in the handling of a fused op, whichever way the source spelled that op.

Attention can be written in dozens of ways, each with features of its own. If an earlier pass has fused it,
the guilty pass sees the same op each time. Likewise an importer takes many forms of a scatter for a write
into a cache, and makes the same op of each.
"""

import re
from typing import NamedTuple

from compiler.dialects import OPS
from harness.findings.features import PLAIN_FAMILIES, is_plain
from harness.generators.case import Case
from harness.judging.blame import Failing
from harness.judging.changes import dialects_of, op_names
from harness.shrinking.reducer import as_handed_over
from harness.targets.compilers.compiler import Detail

_WITHOUT_RESULTS = re.compile(r'^[ \t]*"(tt(?:ir|nn)\.\w+)"', re.MULTILINE)
# Nearly every lowering adds ops with these traits.
_UBIQUITOUS = ("empty", "creation", "layout", "flat", "cast")


class Lowering(NamedTuple):
    """What a pass made of the only op in its input that is not elementwise, a move or a constant."""

    step: str
    before: str
    after: frozenset[str]
    has_integers: bool


def lowering_of(failing: Failing) -> Lowering | None:
    if failing.target.compiler.detail is not Detail.PASSES or len(failing.stages) != 1:
        return None
    index = failing.stages[0]
    before, after = main_ops(failing.text(index - 1)), main_ops(failing.text(index))
    if len(before) != 1 or (before[0].startswith("stablehlo.") and not _is_idiom(before[0], after)):
        return None
    has_integers = any(value.dtype.is_integer for value in failing.case.module.entry.returns)
    return Lowering(failing.step, before[0], frozenset(after), has_integers)


def _is_idiom(source: str, made: list[str]) -> bool:
    """Whether an importer took the op for one of another family, such as a window for a cumulative sum.

    An op's ordinary import has too many different bugs to identify one. So has that of a call.
    """
    if not made or not all(name in OPS for name in (source, *made)):
        return False
    return OPS[source].family not in ("control_flow", "external", *(OPS[name].family for name in made))


def may_show(repro: Case, lowering: Lowering) -> bool:
    """Rules a repro out without compiling it."""
    names = {op.name for op in repro.module.entry.ops}
    return lowering.before in names or not lowering.before.startswith("stablehlo.")


def may_be_imported(failing: Failing) -> bool:
    """Whether the guilty pass still gets StableHLO."""
    return bool(failing.stages) and "stablehlo" in dialects_of(op_names(failing.text(failing.stages[0] - 1)))


def may_be_fused(failing: Failing) -> bool:
    """Whether the compiler gets several main ops, so that a single one in a later stage is a fusion."""
    function = as_handed_over(failing.target, failing.case).module.entry
    return sum(not is_plain(op) for op in function.ops) > 1


def helpers_of(failing: Failing) -> set[str]:
    """The kinds of elementwise op and move that the guilty pass adds, without their dialect."""

    def helpers(index: int) -> set[str]:
        known = (OPS[name] for name in op_names(failing.text(index)) if name in OPS)
        plain = (op for op in known if op.family in PLAIN_FAMILIES and op.traits.isdisjoint(_UBIQUITOUS))
        return {op.name.partition(".")[2] for op in plain}

    return helpers(failing.stages[0]) - helpers(failing.stages[0] - 1)


def main_ops(text: str) -> list[str]:
    names = [*op_names(text).elements(), *_WITHOUT_RESULTS.findall(text)]
    return [name for name in names if name not in OPS or OPS[name].family not in (*PLAIN_FAMILIES, "memory")]
