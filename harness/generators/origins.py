"""Changes where an operand comes from, and keeps its values.

Importers and matchers expect an initial value, a scale or a bound to be a constant, and indices or a mask to
be computed. They go wrong on the other form, and on a constant behind an op that they must look through.
"""

import numpy as np

from compiler.ir.attributes import Dense
from compiler.ir.graph import Op, Value
from compiler.ir.loops import is_loop
from compiler.ir.types import Array, DType
from harness.generators.idioms import converted, dense, expanded, negated, reshaped
from harness.generators.program_builder import DoesNotFit, Mark, ProgramBuilder
from harness.generators.style import NUMBERS
from harness.generators.values import largest_float, representable

_CONSTANTS = frozenset(("stablehlo.constant", "ttir.constant", "ttir.full", "ttir.zeros", "ttir.ones"))
_MOST_ELEMENTS = 512
# A longer step is a pattern or a layer, which must mostly keep the form that its fusion matches.
_FEW_OPS = 6
_SHARE_OF_SHORT_STEPS = 0.5
_SHARE_OF_LONG_STEPS = 0.07
# Recipes already make some of their further operands constants, so arguments are changed less often.
_SHARE_OF_ARGUMENTS = 0.2


def vary_origin(program: ProgramBuilder, mark: Mark) -> None:
    """Sometimes gives one operand of the ops after `mark` another origin."""
    rng, ops = program.rng, program.ops[mark.ops :]
    share = _SHARE_OF_SHORT_STEPS if len(ops) <= _FEW_OPS else _SHARE_OF_LONG_STEPS
    # A loop with another counter might not end.
    if not rng.chance(share) or any(map(is_loop, ops)):
        return
    arguments = program.args[mark.args :] if rng.chance(_SHARE_OF_ARGUMENTS) else []
    sources = {*arguments, *(op.result for op in ops if op.name in _CONSTANTS)}
    sites = [
        (op, position)
        for op in ops
        for position, x in enumerate(op.operands)
        if x in sources and _may_change(op, position)
    ]
    if not sites:
        return
    user, position = rng.pick(sites)
    old = user.operands[position]
    if not (bounds := program.bounds(old)).is_exact or np.isnan(bounds.lo).any():
        return
    data = np.broadcast_to(bounds.lo, old.shape).astype(old.dtype.carrier)
    is_shared = old in program.extra_returns or sum(op.operands.count(old) for op in ops) > 1
    copies: dict[Value, Value] = {}
    for op in program.take_back(mark.ops):
        if op is not old.producer or is_shared:
            copy = op.clone(copies)
            if op is user:
                copy.operands[position] = _respelled(program, data, old)
            program.append(copy)
    program.drop_unread_arguments(mark.args)
    program.extra_returns[:] = [copies.get(value, value) for value in program.extra_returns]
    program.unused.update([copies[value] for value in program.unused if value in copies])


def _may_change(op: Op, position: int) -> bool:
    x = op.operands[position]
    is_plain = not (x.dtype.is_complex or x.dtype.quantization) and 0 < x.type.size <= _MOST_ELEMENTS
    return is_plain and len(op.operands) > 1 and position != op.definition.writes


def _respelled(program: ProgramBuilder, data: Array, old: Value) -> Value:
    """The data as an argument or a constant, perhaps behind one op. It is never in the form of `old`."""
    rng, dtype = program.rng, old.dtype
    is_finite = bool(np.isfinite(data).all())
    as_argument = old.producer is not None and (is_finite or not old.shape) and rng.chance(0.6)
    if as_argument:
        # Inputs must be finite, and the largest number does as well as infinity for an initial value.
        limit = largest_float(dtype) if dtype.is_float else None
        data = representable(data if limit is None else np.clip(data, -limit, limit), dtype)

    def source(array: Array, own: DType = dtype) -> Value:
        array = np.array(array, own.carrier)
        if as_argument:
            return program.argument_with(array, own)
        return dense(program, Dense(array.shape, own, array))

    if (as_argument or old.producer is None) and rng.chance(0.6):
        return source(data)
    roll = rng.random()
    if roll < 0.4 and (other := _holding(program, data, dtype)):
        return converted(program, source(data, other), dtype)
    if roll < 0.6 and old.shape and (data == data.flat[0]).all():
        return expanded(program, source(data.flat[0]), old.shape)
    if roll < 0.75 and dtype.is_float:
        return negated(program, source(-data))
    return reshaped(program, source(data.reshape(-1) if data.ndim != 1 else data[None]), old.shape)


def _holding(program: ProgramBuilder, data: Array, dtype: DType) -> DType | None:
    """Another type, if the one that is drawn holds the data exactly."""
    try:
        other = program.other_dtype(dtype, NUMBERS)
    except DoesNotFit:
        return None
    return other if np.array_equal(representable(data.astype(np.float64), other), data) else None
