"""Chains of ops on complex numbers. The other moves see only the real values that come out of them."""

from dataclasses import replace

import numpy as np

from compiler.dialects.builder import Builder
from compiler.dialects.pairs import has_complex, is_on_complex
from compiler.ir.attributes import Dense
from compiler.ir.graph import Function, Value
from compiler.ir.types import COMPLEX_OF, I1, DType, Shape
from harness.generators.operands import existing
from harness.generators.ops import one_op, ops_in
from harness.generators.ops.mix import Group
from harness.generators.patterns.array_functions import ARRAY_FUNCTIONS
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.sizes.drafts import draft_of
from harness.generators.values import ANYWHERE

_UNARY = (
    *("negate", "exponential", "exponential_minus_one", "log", "log_plus_one", "logistic"),
    *("sqrt", "rsqrt", "sine", "cosine", "tan", "tanh", "sign"),
)
# StableHLO plans to drop the ordering of complex numbers, so nothing here relies on it.
_BINARY = ("add", "subtract", "multiply", "multiply", "divide", "power")
_MOST_RANK = 4
_MOVING, _INDEXING = (ops_in("stablehlo", group) for group in (Group.MOVEMENT, Group.INDEXING))
_CHOOSING = tuple(f"stablehlo.{name}" for name in ("select", "if", "case", "composite", "reduce"))
_CARRIERS = (*(tuple(map(one_op, names)) for names in (_MOVING, _INDEXING, _CHOOSING)), (*ARRAY_FUNCTIONS,))
_ARITHMETIC = tuple(f"stablehlo.{name}" for name in ("constant", "add", "subtract", "negate", "multiply"))
# The ops that mean the same on complex numbers as on real ones.
_BLIND_TO_ORDER = frozenset((*_MOVING, *_INDEXING, *_CHOOSING, *_ARITHMETIC))


def complex_chain(program: ProgramBuilder) -> Value:
    """Makes a complex tensor, computes with it, and mostly ends in real numbers again."""
    rng = program.rng
    z = _start(program, _complex_dtype(program))
    for _ in range(rng.between(0, 2)):
        z = rng.pick((_unary, _binary, _binary, _moved, _chosen, _product, _sum, _transform))(program, z)
    return _end(program, z) if rng.chance(0.7) or z.producer is None else z


def on_complex(program: ProgramBuilder) -> None:
    """Moves, indexes or chooses complex numbers, in any form that the op's recipe has for real ones."""
    dtype, style = _complex_dtype(program), program.style
    program.style = replace(style, dtype=_part(dtype))
    try:
        draft = draft_of(program, program.rng.pick(program.rng.pick(_CARRIERS)))
    finally:
        program.style = style
    function = _retyped(draft.function, dtype)
    if not has_complex(function):
        raise DoesNotFit
    copies = {
        new: program.argument_with(draft.given[old].astype(new.dtype.carrier), new.dtype)
        if old in draft.given
        else program.argument(new.shape, new.dtype, ANYWHERE if new.dtype is dtype else draft.domains[old])
        for old, new in zip(draft.function.args, function.args, strict=True)
    }
    for op in function.ops:
        program.append(op.clone(copies))


def _retyped(function: Function, dtype: DType) -> Function:
    """A copy with the complex `dtype` wherever the function has that of its parts."""
    copy = function.clone()
    for value in copy.values():
        if value.dtype is dtype.part:
            value.type = value.type.with_dtype(dtype)
    copy.result_types = [value.type for value in copy.returns]
    for op in copy.ops:
        op.regions = tuple(_retyped(region, dtype) for region in op.regions)
        if is_on_complex(op) and op.name not in _BLIND_TO_ORDER:
            raise DoesNotFit
        if op.name == "stablehlo.constant" and op.result.dtype is dtype:
            real = op.attrs["value"]
            op.attrs = op.attrs | {"value": Dense(real.shape, dtype, real.data.astype(dtype.carrier))}
    return copy


def _complex_dtype(program: ProgramBuilder) -> DType:
    contract = program.contract
    dtypes = [dtype for dtype in (*contract.dtypes, *contract.rare_dtypes) if dtype.is_complex]
    if not dtypes:
        raise DoesNotFit
    return program.rng.pick(dtypes)


def _part(dtype: DType) -> DType:
    assert dtype.part is not None
    return dtype.part


def _fresh(program: ProgramBuilder, shape: Shape, dtype: DType) -> Value:
    if program.rng.chance(0.8):
        return program.argument(shape, dtype)
    value = Dense(shape, dtype, program.data(() if program.rng.chance() else shape, dtype))
    return program.op("stablehlo.constant", value=value, result_dtype=dtype)


def _start(program: ProgramBuilder, dtype: DType) -> Value:
    rng = program.rng
    x = existing(program, lambda value: value.dtype is dtype.part and 1 <= value.type.rank <= _MOST_RANK)
    if x is None and rng.chance():
        return _fresh(program, program.shape(0, _MOST_RANK), dtype)
    x = x or program.argument(program.shape(1, _MOST_RANK), _part(dtype))
    if rng.chance(0.4):
        return _fft(program, x, "RFFT", COMPLEX_OF[x.dtype])
    if rng.chance(0.2):
        return program.op("stablehlo.convert", x, result_dtype=dtype)
    return program.op("stablehlo.complex", x, program.argument(x.shape, x.dtype), result_dtype=dtype)


def _end(program: ProgramBuilder, z: Value) -> Value:
    if z.shape and program.rng.chance(0.25):
        return _fft(program, z, "IRFFT", _part(z.dtype))
    name = program.rng.pick(("real", "imag", "abs", "abs", "convert"))
    return program.op(f"stablehlo.{name}", z, result_dtype=_part(z.dtype))


def _fft(program: ProgramBuilder, x: Value, kind: str, dtype: DType) -> Value:
    if not x.shape:
        raise DoesNotFit
    lengths = list(x.shape[-min(program.rng.pick((1, 1, 1, 2, 3)), x.type.rank) :])
    if kind == "IRFFT":
        lengths[-1] = max(2 * lengths[-1] - program.rng.between(1, 2), 1)
    return program.op("stablehlo.fft", x, fft_type=kind, fft_length=tuple(lengths), result_dtype=dtype)


def _transform(program: ProgramBuilder, z: Value) -> Value:
    return _fft(program, z, program.rng.pick(("FFT", "IFFT")), z.dtype)


def _unary(program: ProgramBuilder, z: Value) -> Value:
    return program.op(f"stablehlo.{program.rng.pick(_UNARY)}", z)


def _binary(program: ProgramBuilder, z: Value) -> Value:
    other = z if program.rng.chance(0.15) else _fresh(program, z.shape, z.dtype)
    return program.op(f"stablehlo.{program.rng.pick(_BINARY)}", *program.rng.shuffled((z, other)))


def _chosen(program: ProgramBuilder, z: Value) -> Value:
    other, direction = _fresh(program, z.shape, z.dtype), program.rng.pick(("EQ", "NE"))
    test = program.op("stablehlo.compare", z, other, comparison_direction=direction, result_dtype=I1)
    return program.op("stablehlo.select", test, z, _fresh(program, z.shape, z.dtype))


def _moved(program: ProgramBuilder, z: Value) -> Value:
    rng, rank = program.rng, z.type.rank
    if not rank or rng.chance(0.2):
        axes, shape = tuple(range(1, rank + 1)), (rng.between(1, 3), *z.shape)
        return program.op("stablehlo.broadcast_in_dim", z, broadcast_dimensions=axes, result_shape=shape)
    axes = tuple(rng.shuffled(range(rank)))
    if rng.chance(0.3):
        return program.op("stablehlo.concatenate", z, _fresh(program, z.shape, z.dtype), dimension=axes[0])
    if rng.chance():
        return program.op("stablehlo.reverse", z, dimensions=axes[:1])
    return program.op("stablehlo.transpose", z, permutation=axes)


def _product(program: ProgramBuilder, z: Value) -> Value:
    if not z.shape:
        raise DoesNotFit
    axis = program.rng.between(0, z.type.rank - 1)
    other = _fresh(program, (z.shape[axis], program.extent()), z.dtype)
    return program.op(
        "stablehlo.dot_general", z, other, lhs_contracting_dimensions=(axis,), rhs_contracting_dimensions=(0,)
    )


def _sum(program: ProgramBuilder, z: Value) -> Value:
    if not z.shape:
        raise DoesNotFit
    body = Builder()
    region = body.function(body.op("stablehlo.add", *(body.argument((), z.dtype) for _ in "ab")))
    zero = Dense((), z.dtype, np.zeros((), z.dtype.carrier))
    start = program.op("stablehlo.constant", value=zero, result_dtype=z.dtype)
    axes = (program.rng.between(0, z.type.rank - 1),)
    return program.results("stablehlo.reduce", z, start, regions=(region,), dimensions=axes)[0]
