"""What a program with large tensors may cost, so that such cases take little of a campaign's time."""

from collections.abc import Iterable
from math import prod

from compiler.ir.graph import Function
from compiler.ir.types import TILE, Shape, physical_extent
from harness.generators.program_builder import ProgramBuilder
from harness.generators.rng import Rng, weighted
from harness.generators.smaller_copy import attention_scores

# The device only moves a tile's padding, while the reference and the kernels compute on the elements. So an
# element costs as much as this many of padding.
_PADDING_PER_ELEMENT = 16
# A contraction does this many multiplications in the time that another op takes for one element.
_PRODUCTS_PER_ELEMENT = 64
_BUDGETS = weighted(((2**16, 10), (2**17, 6), (2**18, 3), (2**20, 1)))
# The limit on the `footprint` of a program that runs without values. At four bytes an element it is a sixth
# of the smallest chip's DRAM, so that no right compiler runs out of it.
DRAM_BUDGET = 2**29


def draw_budget(rng: Rng) -> int:
    """A limit on `cost`. Most are low, and a few admit the longest axes."""
    return rng.pick(_BUDGETS)


def padded_size(shape: Shape) -> int:
    return prod(physical_extent(shape, tiled=True))


def cost_of_shapes(shapes: Iterable[Shape]) -> int:
    return sum(prod(shape) + padded_size(shape) // _PADDING_PER_ELEMENT for shape in shapes)


def cost(function: Function) -> int:
    """The time to run a function with values, counted in elements."""
    products = sum(terms(op) * op.result.type.size for op in function.ops if (terms := op.definition.terms))
    tensors = cost_of_shapes(value.shape for value in function.walk_values())
    return tensors + 4 * attention_scores(function) + products // _PRODUCTS_PER_ELEMENT


def footprint(function: Function) -> int:
    """The elements of all its tensors in tiles, and of the scores that its attentions may hold."""
    return sum(padded_size(value.shape) for value in function.walk_values()) + attention_scores(function)


def admit(program: ProgramBuilder, shapes: Iterable[Shape]) -> None:
    """Let the program hold tensors as large as these, and ops on them that are up to twice as large."""
    largest = max((max(padded_size(shape) // TILE, prod(shape) // 3) for shape in shapes), default=0)
    program.make_room(max(largest, 8 * TILE**2))
