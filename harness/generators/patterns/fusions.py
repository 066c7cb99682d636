"""Long or narrow patterns in just the form that compilers fuse.

Among near misses and random shapes, each of these would be fused only a few times in a thousand cases, which
is too seldom for a gate to notice that its fusion is lost.
"""

from compiler.ir.graph import Value
from compiler.ir.types import BF16, F32, TILE, Shape
from harness.generators.patterns.building_blocks import combine
from harness.generators.patterns.composites import spelled_gelu
from harness.generators.program_builder import Move, ProgramBuilder


def _input(program: ProgramBuilder, *shape: int) -> Value:
    return program.argument(shape, program.rng.pick((F32, BF16)))


def _slice(program: ProgramBuilder, x: Value, begin: int, end: int) -> Value:
    """A part of the last axis."""
    outer = x.type.rank - 1
    begins, ends = (*[0] * outer, begin), (*x.shape[:-1], end)
    return program.op("slice_static", x, begins=begins, ends=ends, step=(1,) * (outer + 1))


def _reshape(program: ProgramBuilder, x: Value, shape: Shape) -> Value:
    return program.op("reshape", x, shape=shape)


def split_heads(program: ProgramBuilder) -> list[Value]:
    batch, length, heads = (program.rng.between(1, most) for most in (2, 5, 2))
    width = heads * TILE
    joint = _input(program, batch, length + 1, 3 * width)
    parts = [_slice(program, joint, at * width, (at + 1) * width) for at in range(3)]
    by_head = [_reshape(program, part, (batch, length + 1, heads, TILE)) for part in parts]
    return [program.op("permute", part, permutation=(0, 2, 1, 3)) for part in by_head]


def rotary(program: ProgramBuilder) -> Value:
    length, half = program.rng.pick((2, 5, TILE)), TILE // 2
    x = _input(program, 1, program.rng.between(1, 3), length, TILE)
    cos, sin = (program.argument((1, 1, length, TILE), x.dtype) for _ in range(2))
    first, second = _slice(program, x, 0, half), _slice(program, x, half, TILE)
    turned = program.op("concat", program.op("neg", second), first, dim=3)
    return combine(program, "add", program.op("multiply", x, cos), program.op("multiply", turned, sin))


def sliced_product(program: ProgramBuilder) -> Value:
    x, width = _input(program, program.rng.between(1, 40), 8), program.rng.pick((8, 40, 96))
    product = program.op("matmul", x, program.argument((8, width), x.dtype, weight=True))
    begin = program.rng.between(0, width // 2)
    return _slice(program, product, begin, begin + width // 4)


def global_average(program: ProgramBuilder) -> Value:
    x = _input(program, *(program.rng.between(2, most) for most in (2, 7, 7, 12)))
    return program.op("mean", x, dim_arg=(1, 2), keep_dim=program.rng.chance())


def gelu(program: ProgramBuilder) -> Value:
    return spelled_gelu(program, _input(program, program.rng.between(1, 5), program.rng.between(2, 40)))


def mish(program: ProgramBuilder) -> Value:
    x = _input(program, program.rng.between(1, 5), program.rng.between(2, 40))
    return combine(program, "multiply", x, program.op("tanh", program.op("log1p", program.op("exp", x))))


FUSIONS: dict[Move, int] = {split_heads: 3, rotary: 3, sliced_product: 2, global_average: 1, gelu: 2, mish: 1}
