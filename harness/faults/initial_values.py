"""tt-mlir's past bugs in reading the initial values of StableHLO's reductions."""

from compiler.ir.graph import Op, Value
from compiler.ir.types import F64
from compiler.passes.from_stablehlo.pooling import select_then_scatter, window_to_cumsum
from compiler.passes.from_stablehlo.reduction import is_neutral, reduction_to_argmax
from compiler.passes.matching import made_by, splat
from compiler.passes.rewrite import Replacement, Rewriter
from harness.faults.fault import Fault


def origin(value: Value) -> Value:
    """The value at the start of a chain of ops that have one operand each."""
    while value.producer is not None and len(value.producer.operands) == 1:
        value = value.producer.operands[0]
    return value


def _starts_read_for_argmax(op: Op, b: Rewriter) -> list[Value]:
    """The initial values that upstream's argmax matcher went on to read. It stopped at a wrong one."""
    if len(op.results) != 2 or b.uses(op.results[0]) or not made_by(origin(op.operands[1]), "ttir.arange"):
        return []
    return op.operands[2:] if is_neutral(op.operands[2], "max") else op.operands[2:3]


def _count_on_a_defining_op(op: Op, b: Rewriter) -> Replacement:
    for start in _starts_read_for_argmax(op, b):
        assert origin(start).producer is not None, "an initial value has no defining op"
    return reduction_to_argmax(op, b)


def _read_as_signed(starts: list[Value]) -> None:
    for start in starts:
        is_wide_unsigned = start.dtype.kind == "unsigned" and start.dtype.bits >= 32
        assert not is_wide_unsigned or splat(origin(start)) is None, "an unsigned constant is read as signed"


def _window_starts_read_as_signed(op: Op, b: Rewriter) -> Replacement:
    _read_as_signed(op.operands[len(op.results) :])
    return window_to_cumsum(op, b)


def _argmax_starts_read_as_signed(op: Op, b: Rewriter) -> Replacement:
    _read_as_signed(_starts_read_for_argmax(op, b))
    return reduction_to_argmax(op, b)


def _start_read_as_f32(op: Op, b: Rewriter) -> Value:
    start = op.operands[2]
    assert start.dtype is not F64 or splat(start) is None, "an f64 constant is read as an f32"
    return select_then_scatter(op, b)


FAULTS = (
    Fault(
        "argmax-start-without-defining-op",
        "the argmax matcher crashes on an initial value that comes from an argument",
        "stablehlo-to-ttir",
        2,
        {"reduction-to-argmax": _count_on_a_defining_op},
    ),
    Fault(
        "unsigned-start-read-as-signed",
        "the import of a window reduction or an argmax crashes on a constant initial value of ui32 or ui64",
        "stablehlo-to-ttir",
        2,
        {
            "window-to-cumsum": _window_starts_read_as_signed,
            "reduction-to-argmax": _argmax_starts_read_as_signed,
        },
    ),
    Fault(
        "select-and-scatter-start-read-as-f32",
        "the import of select_and_scatter crashes on a constant initial value of f64",
        "stablehlo-to-ttir",
        2,
        {"select-then-scatter": _start_read_as_f32},
    ),
)
