"""Recipes for TTIR's quantisation ops. No other op takes a quantised value, so they come in chains."""

import numpy as np

from compiler.ir.attributes import Dense
from compiler.ir.graph import Value
from compiler.ir.types import F32, I8, I32, UI8, DType, Quantization, quantized
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS
from harness.generators.values import DrawDomain

# These scales seldom put the usual inputs halfway between two integers, where either rounding is right.
_SCALES = (0.021, 0.07, 0.13, 0.37, 1.0)


def quantized_type(program: ProgramBuilder, x: Value, axis: int | None) -> DType:
    rng = program.rng
    stored = rng.pick([dtype for dtype in (I32, I32, UI8, I8) if dtype in (I32, *program.contract.dtypes)])
    each = range(1 if axis is None else x.shape[axis])
    scales = tuple(rng.pick(_SCALES) for _ in each)
    zero_points = tuple(rng.pick((0, 3, 100 if stored is UI8 else -20)) for _ in each)
    return quantized(Quantization(stored, F32, scales, zero_points, axis, stored.limits))


def _step(program: ProgramBuilder, name: str, x: Value, result: DType) -> Value:
    """One op of the chain. An `_unrolled` op also takes its types' scales and zero points as operands."""
    if not name.endswith("_unrolled"):
        return program.op(name, x, result_dtype=result)
    sides = [side for dtype in (x.dtype, result) if (side := dtype.quantization)]
    parameters = [
        program.op(
            "constant",
            value=Dense((len(numbers),), dtype, np.array(numbers, dtype.carrier)),
            result_dtype=dtype,
        )
        for side in sides
        for numbers, dtype in ((side.scales, F32), (side.zero_points, I32))
    ]
    return program.op(name, x, *parameters, axis=sides[0].axis, result_dtype=result)


def _chain(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng = program.rng
    axis = rng.axis(x.type.rank) if x.shape and rng.chance(0.4) else None
    first = quantized_type(program, x, axis)
    if name.startswith("quantize") or rng.chance():
        value = _step(program, name if name.startswith("quantize") else "quantize", x, first)
    else:
        value = program.argument(x.shape, first, DrawDomain(0, 100))
    if name.startswith("requantize"):
        value = _step(program, name, value, quantized_type(program, x, axis))
    if name.startswith("dequantize") or rng.chance():
        return _step(program, name if name.startswith("dequantize") else "dequantize", value, x.dtype)
    return value


RECIPES = {
    f"{name}{form}": Recipe(Group.QUANTIZATION, _chain, FLOATS, domain=DrawDomain(-64, 64))
    for name in ("quantize", "dequantize", "requantize")
    for form in ("", "_unrolled")
}
