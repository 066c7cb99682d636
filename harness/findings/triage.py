"""Tells a known bug of an outside compiler from a new one in a run or two, where shrinking takes dozens.

That a program has what a known bug needs proves nothing, and would hide every bug that needs more. So each
suspicion is put to the compiler.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import F32
from harness.generators.case import Case
from harness.judging.blame import Failing
from harness.shrinking.edits import SIMPLER_DTYPES, Cutter, is_valid, retyped
from harness.shrinking.essentials import (
    Needs,
    dtypes_of,
    fixed_ops,
    has_high_rank,
    kind_of,
    needs_of,
    ops_of,
    read_needs,
    spellings_of,
)
from harness.shrinking.reducer import reduce_case, reduce_ops
from harness.targets.protocol import Target

_SIGNATURE = re.compile(r"(?P<kind>\S+) in [^:\[]+?(?:: (?P<cause>.*))? \[(?P<needs>[^\[]*)\]")


def triage(target: Target, failing: Failing, known: Iterable[str]) -> str | Failing:
    """The known signature that explains the failure, or else the failure, shrunk."""
    symptom = failing.failure.kind, " ".join(failing.failure.cause.split())
    suspects = {one: read[1] for one in sorted(known) if (read := _read(one)) and read[0] == symptom}
    for reduce in (reduce_ops, reduce_case):
        outcome = _question(target, failing, suspects)
        if isinstance(outcome, str):
            return outcome
        failing = reduce(target, outcome)
    needs = needs_of(failing)
    return next((signature for signature, theirs in suspects.items() if theirs == needs), failing)


@cache
def _read(signature: str) -> tuple[tuple[str, str], Needs] | None:
    parts = _SIGNATURE.fullmatch(signature)
    return parts and ((parts["kind"], parts["cause"] or ""), read_needs(parts["needs"]))


def _question(target: Target, failing: Failing, suspects: dict[str, Needs]) -> str | Failing:
    """The guilty suspect's signature, or the failure without the constructs that it proved not to need."""
    function, spellings = failing.case.module.entry, spellings_of(failing)
    involved, fixed = _involved(failing), fixed_ops(function)
    cutter = Cutter(failing.case, target.contract(failing.case.options))
    for signature, needs in suspects.items():
        if needs.ops and needs.spellings <= spellings:
            for part in _parts(involved, fixed, needs):
                case = _narrowed(cutter.keeping(part), needs)
                if case is not None and failing.resembled_by(target, case):
                    return signature
    for signature, needs in suspects.items():
        if not needs.ops and needs.spellings <= spellings_of(failing) and _has_types(function, needs):
            options = replace(failing.case.options, spelling=failing.case.options.spelling & ~needs.mask)
            without = failing.resembled_by(target, replace(failing.case, options=options))
            if without is None:
                return signature
            failing = without
    return failing


def _involved(failing: Failing) -> list[Op]:
    """The ops that lead to the wrong result, or all where there is none."""
    function, mismatch = failing.case.module.entry, failing.verdict.mismatch
    return _leading_to(
        function.returns if mismatch is None else [function.returns[mismatch.result]], function.ops
    )


def _leading_to(values: Iterable[Value], ops: Sequence[Op]) -> list[Op]:
    wanted = set(values)
    for op in reversed(ops):
        if op.result in wanted:
            wanted.update(op.operands)
    return [op for op in ops if op.result in wanted]


def _parts(ops: list[Op], fixed: set[Op], needs: Needs) -> Iterator[list[Op]]:
    """The sets of ops that could be the suspect's program, each with the constants that it reads."""
    alike = [op for op in ops if kind_of(op) in needs.kinds]
    if {kind_of(op) for op in alike} == needs.kinds:
        for part in [[op] for op in alike] if needs.is_one_op else [alike]:
            yield _leading_to([op.result for op in part], [op for op in ops if op in fixed or op in part])


def _narrowed(case: Case, needs: Needs) -> Case | None:
    """The case with no dtype and no spelling but the suspect's, if it then has just what that needs."""
    function = case.module.entry
    ops = ops_of(function)
    if not all(kind in ops or f"{kind}*" in ops for kind in needs.ops):
        return None
    for old in sorted(dtypes_of(function) - needs.dtypes, key=str):
        case = retyped(
            case, old, next((new for new in SIMPLER_DTYPES.get(old, ()) if new in needs.dtypes), F32)
        )
    if dtypes_of(case.module.entry) != needs.dtypes or has_high_rank(function) != needs.high_rank:
        return None
    return replace(case, options=replace(case.options, spelling=needs.mask)) if is_valid(case) else None


def _has_types(function: Function, needs: Needs) -> bool:
    dtypes = dtypes_of(function)
    within_reach = dtypes.union(*(SIMPLER_DTYPES.get(dtype, ()) for dtype in dtypes))
    return needs.dtypes <= within_reach and needs.high_rank <= has_high_rank(function)
