"""Recognises a known bug in a shrunk program whose features differ from those of the known repro."""

from dataclasses import replace

from compiler.ir.graph import Function
from harness.findings.features import Features, features_of_case
from harness.generators.case import Case
from harness.generators.rescale import meaning_of
from harness.judging.blame import Failing
from harness.judging.changes import op_names
from harness.shrinking.elements import retyped
from harness.shrinking.reducer import tried
from harness.targets.compilers.compiler import Detail


def is_variant(failing: Failing, features: Features, step: str, repro: Case) -> bool:
    """Whether a shrunk failure with these features is the bug that `repro` shows in `step`."""
    if failing.target.compiler.detail is not Detail.PASSES or failing.step != step:
        return False
    return _has_another_integer_type(failing, features, repro) or _reads_before_the_write(failing, repro)


def _has_another_integer_type(failing: Failing, features: Features, repro: Case) -> bool:
    """Whether only one integer type differs, and the repro fails in the same pass with that type too.

    The reducer cannot reach the repro's type if the failing value, such as 2^32 - 2, does not fit it.
    """
    known = features_of_case(repro)
    old, new = known.dtypes - features.dtypes, features.dtypes - known.dtypes
    if known._replace(dtypes=features.dtypes) != features or len(old) != 1 or len(new) != 1:
        return False
    if not all(dtype.is_integer and dtype.bits > 1 for dtype in old | new):
        return False
    again = tried(failing, replace(retyped(repro, *old, *new), options=failing.case.options))
    return again is not None and again.step == failing.step


def _reads_before_the_write(failing: Failing, repro: Case) -> bool:
    """Whether both programs overwrite a parameter or constant, and the guilty pass only moves ops.

    The pass has then moved a reader across the write, and any op can be that reader.
    """
    if len(failing.stages) != 1 or not all(_writes_a_weight(x.module.entry) for x in (failing.case, repro)):
        return False
    index = failing.stages[0]
    return op_names(failing.text(index - 1)) == op_names(failing.text(index))


def _writes_a_weight(function: Function) -> bool:
    ops = map(meaning_of, function.ops)
    return any(op.operands[op.definition.writes].is_fixed for op in ops if op.definition.writes is not None)
