"""tt-mlir's past bugs in lowering complex tensors to pairs of real numbers."""

from collections.abc import Callable

from compiler.ir.graph import Function, Op
from compiler.ir.shardings import CONSTRAINT
from compiler.passes.complex_to_pairs import as_pairs
from harness.faults.fault import Fault


def _retyped_only(is_missed: Callable[[Op], bool]) -> Callable[[Function], Function]:
    """A lowering to pairs that gives some ops' results the new last axis, but does not adapt the ops."""

    def lower(function: Function) -> Function:
        missed = [op for op in function.ops if is_missed(op) and op.result.dtype.is_complex]
        paired = as_pairs(function)
        for new in paired.ops:
            if any(new.name == op.name and new.attrs == op.attrs for op in missed):
                new.result.type = new.result.type.with_shape((*new.result.shape, 2))
        return paired

    return lower


def _reshards(op: Op) -> bool:
    if op.name == CONSTRAINT:
        return op.attrs["at"] == "value" and any(op.attrs["cuts"])
    return op.name == "stablehlo.all_to_all"


FAULTS = (
    Fault(
        "complex-reshard-not-lowered",
        "a complex tensor that moves between chips is left out of the lowering to pairs",
        "complex-to-pairs",
        1,
        {"as-pairs": _retyped_only(_reshards)},
    ),
    Fault(
        "complex-gather-keeps-its-dimensions",
        "a gather of complex numbers gets the type of pairs, but keeps its slice sizes and offset axes",
        "complex-to-pairs",
        1,
        {"as-pairs": _retyped_only(lambda op: op.name == "stablehlo.gather")},
    ),
)
