"""Recipes for TTIR's matrix products."""

from compiler.dialects import shapes
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import TILE, DType, Shape
from harness.generators.idioms import expanded
from harness.generators.operands import broadcastable, fresh, tensor
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS

MULTIPLIED = ("float", "signed")


def matrix(program: ProgramBuilder) -> Value:
    return fresh(
        program, program.shape(2, 4), program.dtype(FLOATS if program.rng.chance(0.9) else MULTIPLIED)
    )


def bias_shape(program: ProgramBuilder, product: Shape) -> Shape:
    """A shape for a product's bias.

    Usually it is a row, the only shape that the hardware takes; otherwise a column, the product's shape, or
    any that broadcasts.
    """
    row, column = product[-1:], (*product[-2:-1], 1)
    choices = (row, row, (1, *row), column, column, product, product[-2:], broadcastable(program, product))
    return program.rng.pick(choices if len(product) >= 2 else (row, product)) or (1,)


def _right_operand(program: ProgramBuilder, shape: Shape, dtype: DType) -> Value:
    """Sometimes it is broadcast along some of its batch axes, which a compiler may leave to the kernel."""
    rng, batch = program.rng, [axis for axis, extent in enumerate(shape[:-2]) if extent > 1]
    if not batch or rng.chance(0.65):
        return tensor(program, shape, dtype, weight=True)
    units = rng.some(batch)
    small = tuple(1 if axis in units else extent for axis, extent in enumerate(shape))
    return expanded(program, fresh(program, small, dtype, weight=True), shape)


def _matmul(program: ProgramBuilder, name: str, a: Value) -> Value:
    rng = program.rng
    odd = 0 if program.plain else 0.3
    flags = {"transpose_a": a.type.rank > 1 and rng.chance(odd), "transpose_b": rng.chance(odd + 0.1)}
    inner, batch = a.shape[-1 - flags["transpose_a"]], a.shape[:-2]
    columns = program.extent() if inner <= 64 else program.style.extents[1]
    shape: Shape = (columns, inner) if flags["transpose_b"] else (inner, columns)
    if rng.chance(odd / 3) and (a.type.rank > 1 or name == "matmul"):
        shape, flags["transpose_b"] = (inner,), False
    elif program.plain:
        shape = rng.pick(((), (), batch)) + shape
    else:
        shape = rng.pick(((), batch, batch, broadcastable(program, batch) if batch else (2,))) + shape
    operands = [a, _right_operand(program, shape, a.dtype)]
    if name == "linear" and rng.chance(0.85):
        product = shapes.matmul((a.shape, shape), flags)
        # A bias may have more axes than the product, and the result then has them too.
        units = (1,) * rng.pick((0, 0, 0, 0, 1, 2, 3))
        operands.append(tensor(program, units + bias_shape(program, product), a.dtype, weight=True))
    return program.op(name, *operands, transpose_a=flags["transpose_a"], transpose_b=flags["transpose_b"])


def dot_partner(program: ProgramBuilder, lhs: Value) -> tuple[Value, tuple[Shape, ...]]:
    """A right operand for `dot_general`, and four lists of axes.

    These are the batch axes of the left and the right side, and then the contracted axes of each.
    """
    rng = program.rng
    axes = rng.shuffled(range(lhs.type.rank))
    if rng.chance(0.4):
        axes.sort(key=lambda axis: lhs.shape[axis] != 1)
    count = rng.pick((0, 1, 1, 1, 1, 2))
    contracted = axes[:count]
    batch = axes[count : count + rng.pick((0, 0, 1, 2))]
    free = [program.extent(), rng.between(1, 3)][: rng.pick((0, 1, 1, 1, 2))]
    extents = [*(lhs.shape[axis] for axis in (*batch, *contracted)), *free]
    places = rng.shuffled(range(len(extents))) if rng.chance() else list(range(len(extents)))
    shape = tuple(extents[places.index(axis)] for axis in range(len(extents)))
    paired = batch, places[: len(batch)], contracted, places[len(batch) : len(batch) + len(contracted)]
    return tensor(program, shape, lhs.dtype, weight=True), tuple(map(tuple, paired))


def _dot_general(program: ProgramBuilder, name: str, lhs: Value) -> Value:
    rhs, axes = dot_partner(program, lhs)
    names = "batch_dims_lhs", "batch_dims_rhs", "contract_dims_lhs", "contract_dims_rhs"
    attrs: Attrs = dict(zip(names, axes, strict=True))
    return program.op(name, lhs, rhs, **attrs)


def _blocks(program: ProgramBuilder) -> Value:
    rng = program.rng
    return fresh(
        program,
        (rng.between(1, 2), rng.between(1, 3), rng.pick((1, 5, TILE)), program.extent()),
        program.dtype(FLOATS),
    )


def _sparse_matmul(program: ProgramBuilder, name: str, a: Value) -> Value:
    rng, by_expert = program.rng, program.rng.chance()
    experts = a.shape[1] if by_expert else rng.between(1, 3)
    b = tensor(program, (1, experts, a.shape[3], rng.pick((3, TILE))), a.dtype, weight=True)
    chosen = program.array_rng.random((1, 1, *a.shape[:2]) if by_expert else (*a.shape[:2], 1, experts)) < 0.7
    sparse: Attrs = {
        "is_input_a_sparse": by_expert,
        "is_input_b_sparse": not by_expert or (a.shape[0] == 1 and rng.chance()),
    }
    count = int(chosen.sum()) if chosen.any() and rng.chance(0.3) else None
    return program.op(
        name, a, b, program.argument_with(chosen.astype(a.dtype.carrier), a.dtype), nnz=count, **sparse
    )


RECIPES = {
    "matmul": Recipe(Group.PRODUCTS, _matmul, MULTIPLIED, (1, 6), start=matrix),
    "linear": Recipe(Group.PRODUCTS, _matmul, FLOATS, (1, 6), start=matrix),
    "dot_general": Recipe(Group.PRODUCTS, _dot_general, MULTIPLIED, (0, 6)),
    "sparse_matmul": Recipe(Group.TRAINING, _sparse_matmul, FLOATS, (4, 4), start=_blocks),
}
