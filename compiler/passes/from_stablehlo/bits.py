"""Ops on the bits of integers and floats. The device holds no more than 32 of them."""

from functools import reduce

from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, I1, I32, UI8, UI16, UI32, DType
from compiler.passes.from_stablehlo.building import compared, joined, like, refuse
from compiler.passes.idioms import cast, reshape, take_along, with_scalar
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()

_UNSIGNED = {8: UI8, 16: UI16, 32: UI32}


@RULES.rule(*(f"stablehlo.{name}" for name in ("and", "or", "xor", "not")))
def import_logic(op: Op, b: Rewriter) -> Value:
    kind = "logical" if op.result.dtype is I1 else "bitwise"
    return b.op(f"ttir.{kind}_{op.name.removeprefix('stablehlo.')}", *op.operands)


@RULES.rule("stablehlo.shift_left", "stablehlo.shift_right_logical", "stablehlo.shift_right_arithmetic")
def shift_by_any_count(op: Op, b: Rewriter) -> Value:
    """A count past the width, or below 0, shifts everything out. TTIR leaves that undefined."""
    x, count = op.operands
    last = min(x.dtype.bits, 32) - 1
    fits = b.op("ttir.logical_and", compared(b, "ge", count, 0), compared(b, "le", count, last))
    count = b.op("ttir.where", fits, count, like(b, count, last))
    if op.name == "stablehlo.shift_right_arithmetic":
        # The top bit of an unsigned type spreads too. One of 64 bits has none that the device holds.
        signed = DType[f"I{x.dtype.bits}"] if x.dtype in _UNSIGNED.values() else x.dtype
        if signed.kind == "signed":
            return cast(b, b.op("ttir.right_shift", cast(b, x, signed), cast(b, count, signed)), x.dtype)
    name = "ttir.logical_left_shift" if op.name == "stablehlo.shift_left" else "ttir.logical_right_shift"
    return b.op("ttir.where", fits, b.op(name, x, count), like(b, x, 0))


def _down(b: Rewriter, word: Value, count: int) -> Value:
    return with_scalar(b, "ttir.logical_right_shift", word, count)


def _masked(b: Rewriter, word: Value, mask: int) -> Value:
    return with_scalar(b, "ttir.bitwise_and", word, mask)


def _word(b: Rewriter, x: Value) -> Value:
    """The low 32 bits of an integer, with zeros above those of a narrower one."""
    word = cast(b, x, I32)
    return _masked(b, word, (1 << x.dtype.bits) - 1) if x.dtype.bits < 32 else word


@RULES.rule("stablehlo.popcnt", "stablehlo.count_leading_zeros")
def count_bits_in_parallel(op: Op, b: Rewriter) -> Value:
    (x,) = op.operands
    word = _word(b, x)
    if op.name == "stablehlo.count_leading_zeros":
        for count in (1, 2, 4, 8, 16):
            word = b.op("ttir.bitwise_or", word, _down(b, word, count))
    for count, mask in ((1, 0x55555555), (2, 0x33333333), (4, 0x0F0F0F0F), (8, 0x00FF00FF), (16, 0xFFFF)):
        word = b.op("ttir.add", _masked(b, word, mask), _masked(b, _down(b, word, count), mask))
    if x.dtype.bits == 64:
        word = b.op("ttir.where", compared(b, "lt", x, 0), with_scalar(b, "ttir.add", word, 32), word)
    if op.name == "stablehlo.count_leading_zeros":
        word = b.op("ttir.subtract", like(b, word, x.dtype.bits), word)
    return cast(b, word, x.dtype)


def _reinterpreted(b: Rewriter, x: Value, dtype: DType) -> Value:
    """Between types of one width. The device holds an i16 in 32 bits, so floats meet unsigned types only."""
    unsigned = _UNSIGNED[dtype.bits]
    if x.dtype.is_float:
        x = b.op("ttir.bitcast_convert", x, result_dtype=unsigned)
    if not dtype.is_float:
        return cast(b, x, dtype)
    return b.op("ttir.bitcast_convert", cast(b, x, unsigned), result_dtype=dtype)


@RULES.rule("stablehlo.bitcast_convert")
def import_bitcast(op: Op, b: Rewriter) -> Value:
    """The parts of a wider element lie along the last axis, lowest first."""
    (x,), (shape, dtype, _) = op.operands, op.result.type
    old, new = x.dtype.bits, dtype.bits
    if x.dtype is dtype:
        return x
    if old not in _UNSIGNED or new not in _UNSIGNED:
        refuse(op, f"the bits of {x.dtype} as {dtype}")
    if old == new:
        return _reinterpreted(b, x, dtype)
    word = cast(b, _reinterpreted(b, x, _UNSIGNED[old]), I32)
    if old > new:
        column = reshape(b, word, (*x.shape, 1))
        word = joined(b, [_down(b, column, low) for low in range(0, old, new)], x.type.rank)
    else:
        parts = (take_along(b, word, len(shape), range(part, part + 1)) for part in range(new // old))
        placed = [with_scalar(b, "ttir.logical_left_shift", part, i * old) for i, part in enumerate(parts)]
        word = reshape(b, reduce(lambda low, high: b.op("ttir.bitwise_or", low, high), placed), shape)
    return _reinterpreted(b, cast(b, word, _UNSIGNED[new]), dtype)


def total_order_key(b: Rewriter, x: Value) -> Value:
    """Integers that order as the floats do, with -0 below 0 and NaN at the ends."""
    word = _reinterpreted(b, cast(b, x, F32), I32)
    return b.op(
        "ttir.where", compared(b, "lt", word, 0), with_scalar(b, "ttir.bitwise_xor", word, 2**31 - 1), word
    )


@RULES.rule("chlo.next_after")
def next_after_by_bits(op: Op, b: Rewriter) -> Value:
    x, y = op.operands
    if x.dtype.bits not in _UNSIGNED:
        refuse(op, f"the neighbours of {x.dtype}")
    unsigned = _UNSIGNED[x.dtype.bits]
    word, goal = (cast(b, _reinterpreted(b, value, unsigned), I32) for value in (x, y))
    grows = b.op("ttir.logical_xor", compared(b, "lt", x, y), compared(b, "lt", x, 0))
    moved = b.op("ttir.add", word, b.op("ttir.where", grows, like(b, word, 1), like(b, word, -1)))
    least = with_scalar(b, "ttir.bitwise_or", _masked(b, goal, -1 << (x.dtype.bits - 1)), 1)
    moved = b.op("ttir.where", compared(b, "eq", x, 0), least, moved)
    return b.op(
        "ttir.where", compared(b, "eq", x, y), y, _reinterpreted(b, cast(b, moved, unsigned), x.dtype)
    )
