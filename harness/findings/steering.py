"""Takes a known bug out of a failing case, so that the rest of the case is tested too.

A crash hides every other bug of its program, and a wrong value hides those of all the ops after it.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from compiler.ir.analysis import constant_ops
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Op
from compiler.ir.loops import is_loop
from compiler.ir.subgraph import leading_to
from compiler.options import CompileOptions
from harness.findings.features import has_non_finite, is_plain, kind_of
from harness.generators.case import Case
from harness.shrinking.edits import Cutter, is_destination, is_valid
from harness.targets.toolchain import Toolchain

_MOST_OPS_ALONE = 4


class Needs(NamedTuple):
    """What the repro of a known bug has: kinds of op, and options that are not the default."""

    kinds: frozenset[str]
    options: frozenset[str]


def needs_of(case: Case) -> Needs:
    kinds = frozenset(map(kind_of, _computing(case.module.entry)))
    return Needs(kinds, frozenset(case.options.words()) - frozenset(CompileOptions().words()))


def has_needs(case: Case, needs: Needs) -> bool:
    own = needs_of(case)
    return needs.kinds <= own.kinds and needs.options <= own.options


def without_needs(target: Toolchain, case: Case, needs: Needs) -> Case | None:
    """The case without an option or an op that the bug needs, or None if that leaves nothing to test."""
    if needs.options & set(words := case.options.words()):
        options = CompileOptions.from_words(word for word in words if word not in needs.options)
        return replace(case, options=options, expected=None)
    return without_pattern(target, case, [op for op in case.module.entry.ops if kind_of(op) in needs.kinds])


def without_pattern(target: Toolchain, case: Case, pattern: Collection[Op]) -> Case | None:
    """The case without one kind of op of a pattern, which is enough to break it up."""
    if not (suspects := [op for op in _computing(case.module.entry) if op in pattern]):
        return None
    counts = Counter(map(kind_of, suspects))
    kind = kind_of(min(suspects, key=lambda op: (is_plain(op), counts[kind_of(op)])))
    return without_ops(target, case, [op for op in suspects if kind_of(op) == kind])


def without_ops(target: Toolchain, case: Case, ops: Collection[Op]) -> Case | None:
    """The ops' results become arguments with the right values, and their operands become results."""
    function, contract = case.module.entry, target.contract(case.options)
    if not case.has_values:
        return None
    computing = _computing(function)
    kept = {op for op in computing if op not in ops}
    constants = [op for op in function.ops if op not in computing and not is_destination(op)]
    kept.update(leading_to((value for op in kept for value in op.operands), constants))
    with suppress(UnsupportedError):
        rest = Cutter(case, contract).keeping(kept, expose=True) if kept else None
        if rest is not None and is_valid(rest) and (contract.defines_specials or not has_non_finite(rest)):
            return rest
    return None


def before_loops(target: Toolchain, case: Case) -> Iterator[Case | None]:
    """For each computed value that enters a loop, the case with only the ops that lead to it."""
    function = case.module.entry
    computing = _computing(function)
    for value in dict.fromkeys(value for op in function.ops if is_loop(op) for value in op.operands):
        if value.producer in computing:
            yield without_ops(target, case, set(computing) - set(leading_to([value], computing)))


def each_op_alone(target: Toolchain, case: Case) -> Iterator[Case | None]:
    """For a case of a few ops, each of them on the operands that it had."""
    computing = _computing(case.module.entry)
    if 1 < len(computing) <= _MOST_OPS_ALONE:
        yield from (without_ops(target, case, set(computing) - {op}) for op in computing)


def _computing(function: Function) -> list[Op]:
    """The ops that depend on an argument, or all if none does."""
    fixed = constant_ops(function)
    ops = [op for op in function.ops if not is_destination(op)]
    return [op for op in ops if op not in fixed] or ops
