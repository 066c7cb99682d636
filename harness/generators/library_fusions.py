"""Elementwise ops around a reduction or a product, on tensors that are large enough for a library call.

Compilers hand such a group to a library only from some thousands of elements on. The library then does the
arithmetic by its own rules, which differ most for narrow types: it may saturate where StableHLO wraps.
"""

from compiler.ir.graph import Value
from compiler.ir.types import DType, Shape
from harness.generators.idioms import converted
from harness.generators.long_tensors import projected
from harness.generators.operands import fresh
from harness.generators.ops import apply_any, ops_in
from harness.generators.ops.mix import Group
from harness.generators.ops.stablehlo import regions
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import NUMBERS

_SIZES = (4096, 4096, 4608, 8192, 16384)
_WIDTHS = (2, 3, 8, 17, 32, 64)
# Every library has kernels for these, so they are the likeliest to be fused.
_BASIC = tuple(
    f"stablehlo.{name}"
    for name in ("add", "subtract", "multiply", "divide", "maximum", "minimum", "negate", "abs")
)
_ELEMENTWISE = ops_in("stablehlo", Group.UNARY, Group.ARITHMETIC, Group.SELECTION)
# With these classes, integer arithmetic overflows.
_WRAPPING = ("normal", "wide", "limits")


def _shape(program: ProgramBuilder) -> Shape:
    rng = program.rng
    width, batch = rng.pick(_WIDTHS), rng.pick(((), (), (2,)))
    length = -(-rng.pick(_SIZES) // width)
    program.make_room(width * length)
    return (*batch, *rng.shuffled((length, width)))


def _dtype(program: ProgramBuilder) -> DType:
    """Most often a type of quantised or half-precision models, for which libraries have kernels."""
    bits = program.rng.pick((8, 8, 16, 32))
    numbers = (dtype for dtype in program.style.dtypes if dtype.kind in NUMBERS and dtype.bits == bits)
    choices = [dtype for dtype in numbers if dtype.is_integer or bits > 8]
    return program.rng.pick(choices) if choices else program.dtype(NUMBERS)


def _elementwise(program: ProgramBuilder, x: Value) -> Value:
    roll = program.rng.random()
    if roll < 0.15:
        return converted(program, x, _dtype(program))
    return apply_any(program, _BASIC if roll < 0.7 else _ELEMENTWISE, x)


def _reduced(program: ProgramBuilder, x: Value) -> Value:
    """Libraries match only a plain body. An extremum over a long axis would hide most wrong elements."""
    rng, axes = program.rng, range(x.type.rank)
    fold = rng.pick(("add", "maximum", "minimum"))
    dimensions = (x.shape.index(min(x.shape)),) if rng.chance(0.6) else tuple(rng.some(axes))
    program.plain = True
    start, body = regions.start_of(program, fold, x.dtype), regions.fold_body((fold,), (x.dtype,), False)
    return program.results(
        "stablehlo.reduce", x, start, result_dtypes=[x.dtype], regions=(body,), dimensions=dimensions
    )[0]


def library_fusion(program: ProgramBuilder) -> Value:
    rng, dtype = program.rng, _dtype(program)
    if dtype.is_integer and rng.chance(0.7):
        program.value_class = rng.pick(_WRAPPING)
    x = fresh(program, _shape(program), dtype)
    for _ in range(rng.pick((1, 1, 2))):
        x = _elementwise(program, x)
    if rng.chance(0.3):
        x = projected(program, x, x.shape.index(min(x.shape)))
        x = _elementwise(program, x) if rng.chance() else x
        if rng.chance():
            return x
    return _reduced(program, x)
