"""What a program with large tensors may cost, so that such cases take little of a campaign's time."""

from collections.abc import Iterable
from math import prod

from compiler.ir.analysis import constant_ops
from compiler.ir.graph import Function, Op
from compiler.ir.types import TILE, Shape, physical_extent
from harness.generators.program_builder import ProgramBuilder
from harness.generators.rescale import meaning_of
from harness.generators.rng import Rng, weighted
from harness.generators.smaller_copy import attention_scores

# The device only moves a tile's padding, while the reference and the kernels compute on the elements. So an
# element costs as much as this many of padding.
_PADDING_PER_ELEMENT = 16
# A contraction does this many multiplications in the time that another op takes for one element.
_PRODUCTS_PER_ELEMENT = 64
LEAST_BUDGET = 2**16
_BUDGETS = weighted(((LEAST_BUDGET, 10), (2**17, 6), (2**18, 3), (2**20, 1)))
# The cost of compiling and running one part of an op that the compiler unrolls.
_UNROLLED_PART = 2**9
# The elements of one user's heads, when decoding. Kernels hold them in one core's L1, beside their buffers.
_MOST_ON_A_CORE = 2**17

# The limits below are for programs that run without values. They leave so much of the smallest chip's 12 GiB
# of DRAM that no right compiler runs out of it. This one is on a whole program's `footprint`.
DRAM_BUDGET = 2**29
# The elements of a step's tensors, which still fit if a reshape leaves only one in each row of a tile.
MOST_ELEMENTS = 2**26
# How many times an element counts in a window that has a kernel, whose lowering moves axes freely.
_REARRANGED = 8
# How many times it counts in an op that a compiler spells out, where it may come to fill a whole tile.
_SPELLED_OUT = 128
_MOST_UNROLLED = 256
_MOST_PAIRS = 2**24
# A cache's update takes a core for each user, and no chip has more than these.
_MOST_CORES = 130
# A compiler may fold what it computes from constants alone, and would take long over a large tensor.
_MOST_FOLDED = 2**20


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
    unrolled = _UNROLLED_PART * sum(map(_unrolled_parts, function.ops))
    pairs = attention_scores(function) * 4 + sum(map(_compared_pairs, function.ops))
    return tensors + pairs + products // _PRODUCTS_PER_ELEMENT + unrolled


def _compared_pairs(op: Op) -> int:
    """No kernel takes a comparator of several ops, so such a sort may compare all pairs in a row."""
    if op.name != "stablehlo.sort" or len(op.regions[0].ops) == 1:
        return 0
    return op.operands[0].type.size * int(op.operands[0].shape[op.attrs["dimension"]])


def _unrolled_parts(op: Op) -> int:
    """Into how many parts a compiler may have to split an op, because no kernel does it at once."""
    op = meaning_of(op)
    if op.definition.terms and not op.operands[0].dtype.is_float:
        return op.definition.terms(op)
    if op.name.endswith("fill_cache"):
        return op.operands[1].shape[0]
    if op.name == "ttir.index_select" and op.attrs["stride"]:
        return int(op.operands[0].shape[op.attrs["dim"]] // op.attrs["stride"])
    return 0


def fits_each_core(function: Function) -> bool:
    """Whether the operands that a kernel needs in one core's L1 can fit there, with any compiler."""
    ops = list(map(meaning_of, function.ops))
    updates = (op.operands[1] for op in ops if op.name.endswith("update_cache"))
    queries = (op.operands[0] for op in ops if op.name.endswith("_decode"))
    return all(padded_size((max(x.shape[1:3]), x.shape[3])) <= _MOST_ON_A_CORE for x in (*updates, *queries))


def _users_of_update(op: Op) -> int:
    op = meaning_of(op)
    return op.operands[2].type.size if op.name.endswith("update_cache") else 0


def _temporaries(op: Op) -> int:
    """A generous count of the elements that an op's lowering may hold beside its operands and results."""
    definition, elements = op.definition, sum(value.type.size for value in (*op.operands, *op.results))
    if definition.terms and not op.operands[0].dtype.is_float:
        # No kernel contracts integers, so every product is held.
        return _SPELLED_OUT * definition.terms(op) * op.result.type.size
    if "window" in definition.traits:
        return elements * (_REARRANGED if op.name.startswith("ttir.") else _SPELLED_OUT)
    is_indexing = definition.family == "indexing" and op.name != "ttir.embedding"
    # A pad between the elements may become a scatter, with an index for each of them.
    if op.regions or is_indexing or any(op.attrs.get("interior_padding", ())):
        return _SPELLED_OUT * elements
    if op.name.endswith("dot_general") and definition.terms and op.result.type.size:
        # Each matrix of the batch takes at least a tile, in both operands and in the result.
        lhs, rhs = (value.type.size for value in op.operands)
        return 3 * _SPELLED_OUT * lhs * rhs // (max(definition.terms(op), 1) ** 2 * op.result.type.size)
    if op.name in ("ttir.matmul", "ttir.linear") and op.operands[1].type.rank > 2:
        # In StableHLO, both operands are first broadcast to the whole batch.
        return prod(op.result.shape[:-2]) * sum(padded_size(x.shape[-2:]) for x in op.operands[:2])
    if "batch_norm" in op.name:
        # The kernel takes each channel's statistics in a tile of their own.
        return 2 * TILE * sum(value.type.size for value in op.operands[1:]) + elements
    if definition.family in ("reduction", "sorting", "normalization"):
        return _SPELLED_OUT * sum(_with_axes_last(op, name) for name in definition.axes) // TILE**2
    return 0


def _with_axes_last(op: Op, name: str) -> int:
    """The padded size of an operand if the axes in this attribute are moved last, where kernels want them."""
    shape, named = op.definition.tensor(op, op.definition.axes[name]).shape, op.attrs[name]
    last = {axis % len(shape) for axis in ((named,) if isinstance(named, int) else named or ()) if shape}
    return padded_size(tuple(shape[axis] for axis in sorted(range(len(shape)), key=last.__contains__)))


def suits_any_compiler(function: Function) -> bool:
    """Whether a step that runs without values will compile soon, and fit DRAM however it is lowered."""
    elements = sum(value.type.size for value in function.values()) + attention_scores(function)
    elements += sum(map(_temporaries, function.ops))
    folded = (value for op in constant_ops(function) if op.operands for value in (*op.operands, *op.results))
    return (
        elements <= MOST_ELEMENTS
        and fits_each_core(function)
        and sum(map(_unrolled_parts, function.ops)) <= _MOST_UNROLLED
        and sum(map(_compared_pairs, function.ops)) <= _MOST_PAIRS
        and all(_users_of_update(op) <= _MOST_CORES for op in function.ops)
        and all(value.type.size <= _MOST_FOLDED for value in folded)
    )


def footprint(function: Function) -> int:
    """The elements of all its tensors in tiles, and of the scores that its attentions may hold."""
    return sum(padded_size(value.shape) for value in function.walk_values()) + attention_scores(function)


def admit(program: ProgramBuilder, shapes: Iterable[Shape]) -> None:
    """Let the program hold tensors as large as these, and ops on them that are up to twice as large."""
    largest = max((max(padded_size(shape) // TILE, prod(shape) // 3) for shape in shapes), default=0)
    program.make_room(max(largest, 8 * TILE**2))
