"""Gives a function other extents, and refits its attributes, constants and inputs to them."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from compiler.dialects.reading.stablehlo.kernel_calls import called_op
from compiler.dialects.shapes import require
from compiler.dialects.tt.attention import key_count
from compiler.ir.errors import InvalidError, IRError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.syntax.kinds import properties
from compiler.ir.types import Array, TensorType
from compiler.ir.verifier import verify_op
from harness.generators.inference import inferred
from harness.generators.ops import CREATION_REFITS, RECIPES
from harness.generators.ops.extents import resized
from harness.generators.program_builder import short_name

_WINDOW = "sliding_window_size"


def rescale(
    function: Function, inputs: Sequence[Array], extents: dict[int, int], *, keeps_ends: bool = False
) -> tuple[Function, list[Array]] | None:
    """A copy with each extent mapped as far as the ops allow, or None if they then do not fit together.

    The inputs keep the start of each axis. With `keeps_ends` they keep its end, and an index that is out of
    range becomes the last one, because a bug past a threshold needs what lies there.
    """
    scaled = rescale_function(function, extents)
    if scaled is None:
        return None
    arrays = {
        arg: np.array(np.flip(resized(np.flip(array), arg.shape)))
        if keeps_ends
        else resized(array, arg.shape)
        for arg, array in zip(scaled.args, inputs, strict=True)
    }
    for op in map(meaning_of, scaled.ops):
        for position, limit in op.definition.operand_limits(op).items():
            # Only TTIR's indices are brought back into range. StableHLO clamps an index, so there an index
            # out of range is valid, and may be what triggers the bug.
            if op.name.startswith("ttir.") and (source := moved_from(op.operands[position])) in arrays:
                indices, count = arrays[source].astype(np.int64), max(limit, 1)
                indices = np.clip(indices, 0, count - 1) if keeps_ends else indices % count
                arrays[source] = np.asarray(indices, arrays[source].dtype)
    return scaled, list(arrays.values())


def rescale_function(function: Function, extents: dict[int, int]) -> Function | None:
    try:
        return _rescaled(function, [_mapped(arg.type, extents) for arg in function.args], extents)
    except IRError:
        return None


def _mapped(type_: TensorType, extents: dict[int, int]) -> TensorType:
    return type_.with_shape(tuple(extents.get(extent, extent) for extent in type_.shape))


def _rescaled(function: Function, types: Sequence[TensorType], extents: dict[int, int]) -> Function:
    values = {arg: Value(type_, None, arg.role) for arg, type_ in zip(function.args, types, strict=True)}
    args, ops = list(values.values()), []
    for op in function.ops:
        wanted = [_mapped(result.type, extents) for result in op.results]
        new = refitted(op, [values[value] for value in op.operands], wanted, extents)
        if op.dest is not None:
            new.dest = values[op.dest]
            new.dest.type = new.result.type
        values.update(zip(op.results, new.results, strict=True))
        ops.append(new)
    returns = [values[value] for value in function.returns]
    return Function(function.name, args, ops, returns, [value.type for value in returns])


def refitted(op: Op, operands: list[Value], wanted: list[TensorType], extents: dict[int, int]) -> Op:
    """The op on other operands, with results as near to the `wanted` types as it allows.

    `extents` maps those inside its regions. Raises IRError if the operands do not fit.
    """
    name, regions = short_name(op), op.regions
    refit = RECIPES[name].refit if name in RECIPES else CREATION_REFITS.get(name)
    attrs = op.attrs | refit(op, [value.shape for value in operands], wanted[0].shape) if refit else op.attrs
    if "result_shape" in attrs:
        wanted = [wanted[0].with_shape(attrs.pop("result_shape"))]
    if regions and op.definition.shape is None:
        # The op is a call, a branch or a loop, whose regions take its last operands as their arguments.
        types = [value.type for value in operands[len(operands) - len(regions[0].args) :]]
        regions = tuple(_rescaled(region, types, extents) for region in regions)
        wanted = regions[-1].result_types
    new = inferred(op.definition, operands, attrs, wanted, regions)
    verify_op(new)
    pairs = zip(op.results, new.results, strict=True)
    _refit_window(op, new)
    require(all(now.type.size or not was.type.size for was, now in pairs), "a result would be empty")
    return new


def meaning_of(op: Op) -> Op:
    """The op itself, or for a call of a kernel, that kernel's op on the same operands and results."""
    if op.name == "stablehlo.custom_call":
        with suppress(IRError):
            called = called_op(op)
            called.results = op.results
            return called
    return op


def attention_of(op: Op) -> Op | None:
    """The fused attention that an op is, or that it calls."""
    op = meaning_of(op)
    return op if "query" in op.definition.operands and "key" in op.definition.operands else None


def _refit_window(old: Op, new: Op) -> None:
    """A sliding window shrinks with the keys, or it would hide none of them."""
    before = attention_of(old)
    if before is None or not (window := before.attrs.get(_WINDOW)):
        return
    after = attention_of(new)
    if after is None:
        raise InvalidError("the operands no longer fit the kernel")
    keys, fewer = key_count(before), key_count(after)
    if fewer < min(keys, 2 * window):
        window = max(window * fewer // keys, 1)
        if after is new:
            new.attrs = new.attrs | {_WINDOW: window}
        else:
            entries = {name: value for name, value, _ in new.attrs["frontend_attributes"].entries}
            new.attrs = new.attrs | {"frontend_attributes": properties(**entries | {_WINDOW: str(window)})}


def moved_from(value: Value) -> Value:
    """The value that this one comes from, looking through casts and data movement."""
    while (op := value.producer) and not op.definition.traits.isdisjoint(("cast", "movement")):
        value = op.operands[0]
    return value
