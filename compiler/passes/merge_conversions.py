"""Joins conversions that follow one another, where one step gives the same values and needs no more L1."""

from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F16, F32, I32, UI8, UI16, UI32, DType
from compiler.passes.matching import made_by
from compiler.passes.rewrite import Pass, Rewriter, Rules
from compiler.passes.ttnn_building import CONVERSION, convert, layout_of

RULES = Rules()

# The types that hold every value of a type.
_WIDER = {BF16: (F32,), F16: (F32,), UI8: (UI16, I32, UI32, F32), UI16: (I32, UI32, F32)}


def _casts_merge(first: DType, middle: DType, last: DType) -> bool:
    if middle in (first, last) or middle in _WIDER.get(first, ()):
        return True
    # The bits survive a round trip between the 32-bit integers.
    return first is last and {first, middle} == {I32, UI32}


def frees_l1(first: Op, second: Op) -> bool:
    """Whether the plan may count on the source of `first` being gone before `second` runs."""
    return layout_of(first.operands[0]).memory.in_l1


@RULES.rule(CONVERSION)
def merge_conversion_pair(op: Op, rewriter: Rewriter) -> Value | None:
    (operand,), (result,) = op.operands, op.results
    if operand.type == result.type:
        return operand
    first = made_by(operand, CONVERSION)
    if first is None or rewriter.context.hook(frees_l1)(first, op):
        return None
    source = first.operands[0]
    if not _casts_merge(source.dtype, operand.dtype, result.dtype):
        return None
    return convert(rewriter, source, result.dtype, result.type.layout)


PASS = Pass("merge-conversions", RULES.run, RULES.names)
