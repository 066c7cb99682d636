"""Along which axes each op can be computed in parts.

Each axis of an operand has a factor: the axis of the result that it runs along; a negative number that it
shares with the axes that it is reduced with; or None, if every chip needs all of it.
"""

from collections.abc import Callable, Collection
from math import prod

from compiler.dialects import ttir
from compiler.dialects.shapes import free_axes, reduced_axes, transposition
from compiler.ir.graph import Op
from compiler.ir.types import I1, Shape

Factor = int | None
Factors = list[list[Factor]]


def _broadcast_into(shape: Shape, result: Shape) -> list[Factor]:
    lead = len(result) - len(shape)
    return [lead + axis if extent == result[lead + axis] else None for axis, extent in enumerate(shape)]


def _except(op: Op, kept_whole: Collection[int]) -> Factors:
    rank = op.results[0].type.rank
    return [[None if axis in kept_whole else axis for axis in range(rank)] for _ in op.operands]


def _elementwise(op: Op) -> Factors:
    return [_broadcast_into(value.shape, op.result.shape) for value in op.operands]


def _permutation(op: Op) -> Factors:
    rank = op.result.type.rank
    order = op.attrs.get("permutation") or (transposition(op.attrs, rank) if rank else ())
    return [[order.index(axis) for axis in range(rank)]]


def _reshape(op: Op) -> Factors:
    """Two axes are cut alike if as many elements stand before each."""
    source, result = op.operands[0].shape, op.result.shape
    starts = {prod(result[:axis]): axis for axis, extent in enumerate(result) if extent > 1}
    return [[starts.get(prod(source[:axis])) if extent > 1 else None for axis, extent in enumerate(source)]]


def _beside_named_axes(op: Op) -> Factors:
    named = (op.attrs[name] for name in op.definition.axes)
    rank = op.results[0].type.rank
    return _except(
        op, {axis % rank for axes in named for axis in ((axes,) if isinstance(axes, int) else axes)}
    )


def _where_extents_stay(op: Op) -> Factors:
    pairs = enumerate(zip(op.operands[0].shape, op.result.shape, strict=True))
    return _except(op, {axis for axis, (before, after) in pairs if before != after})


def _slice(op: Op) -> Factors:
    spans = enumerate(zip(op.operands[0].shape, op.result.shape, op.attrs["step"], strict=True))
    return _except(op, {axis for axis, (before, after, step) in spans if before != after or step < 0})


def _pad(op: Op) -> Factors:
    return _except(op, {index // 2 for index, width in enumerate(op.attrs["padding"]) if width})


def _reduction(op: Op) -> Factors:
    source = op.operands[0]
    reduced = reduced_axes(op.attrs, source.type.rank)
    adds_up = op.name in ("ttir.sum", "ttir.max", "ttir.min") or (
        op.name == "ttir.mean" and source.dtype.is_float
    )
    in_parts = adds_up and source.dtype is op.result.dtype is not I1
    kept = [axis for axis in range(source.type.rank) if op.attrs["keep_dim"] or axis not in reduced]
    return [
        [
            (~axis if in_parts else None) if axis in reduced else kept.index(axis)
            for axis in range(source.type.rank)
        ]
    ]


def _sums_floats(op: Op) -> bool:
    return len(op.operands) == 2 and all(value.dtype.is_float for value in (*op.operands, op.result))


def _dot_general(op: Op) -> Factors:
    sides, taken = [], len(op.attrs["batch_dims_lhs"])
    for value, side in zip(op.operands, ("lhs", "rhs"), strict=True):
        batch, contracted = op.attrs[f"batch_dims_{side}"], op.attrs[f"contract_dims_{side}"]
        free = free_axes(value.type.rank, batch, contracted)
        factors: dict[int, Factor] = {axis: index for index, axis in enumerate(batch)}
        factors |= {axis: ~index if _sums_floats(op) else None for index, axis in enumerate(contracted)}
        factors |= {axis: taken + index for index, axis in enumerate(free)}
        sides.append([factors[axis] for axis in range(value.type.rank)])
        taken += len(free)
    return sides


def _matmul(op: Op) -> Factors | None:
    (a, b, *bias), result = (value.shape for value in op.operands), op.result.shape
    if min(len(a), len(b)) < 2 or any(len(shape) > len(result) for shape in bias):
        return None
    inner, rank = -1 if _sums_floats(op) else None, len(result)
    rows, columns = [rank - 2, inner], [inner, rank - 1]
    lhs = _broadcast_into(a[:-2], result[:-2]) + (rows[::-1] if op.attrs["transpose_a"] else rows)
    rhs = _broadcast_into(b[:-2], result[:-2]) + (columns[::-1] if op.attrs["transpose_b"] else columns)
    # A bias may be what gives the result one of its extents.
    sides = [
        [f if f is None or f < 0 or shape[i] == result[f] else None for i, f in enumerate(side)]
        for shape, side in ((a, lhs), (b, rhs))
    ]
    return sides + [_broadcast_into(shape, result) for shape in bias]


def _embedding(op: Op) -> Factors:
    indices, table = (value.type.rank for value in op.operands)
    return [[*range(indices)], [*[None] * (table - 1), indices]]


def _norm(op: Op) -> Factors:
    """A last axis that is cut takes the distributed form of the op."""
    rank, normalised = op.result.type.rank, len(op.attrs["normalized_shape"])
    is_alike = len({value.dtype for value in (*op.operands, op.result)}) == 1 and op.result.dtype.is_float
    trailing: list[Factor] = [rank - 1] if normalised == 1 and is_alike else [None] * normalised
    return [[*range(rank - normalised), *trailing], *[trailing] * (len(op.operands) - 1)]


def _by_batch(op: Op) -> Factors:
    batch = op.attrs.get("batch_dim", 0)
    first, *others = (value.type.rank for value in op.operands)
    whole: Factors = [[None] * rank for rank in others]
    return [[axis if axis == batch else None for axis in range(first)], *whole]


def _chunked_attention(op: Op) -> Factors:
    """Users are independent, but they share the pages of keys and values, and the chunk's start."""
    names = op.definition.operand_names(len(op.operands), op.attrs)
    return [
        [0 if name in ("query", "page_table", "output") else None, *[None] * (value.type.rank - 1)]
        for name, value in zip(names, op.operands, strict=True)
    ]


def _names(text: str) -> list[str]:
    return [f"ttir.{name}" for name in text.split()]


# A bitwise reduction is always computed whole.
_REDUCTIONS = [name for name in ttir.having("reduction") if name not in ttir.having("bitwise")]

# For each rule of `partition.py`, the ops that it covers, and the function that gives each op's factors.
FACTOR_RULES: dict[str, dict[str, Callable[[Op], Factors | None]]] = {
    "elementwise": dict.fromkeys(ttir.having("elementwise"), _elementwise),
    "reshape": dict.fromkeys(ttir.having("flat"), _reshape),
    "slice": {"ttir.slice_static": _slice},
    "reduction": dict.fromkeys(_REDUCTIONS, _reduction),
    "product": {"ttir.dot_general": _dot_general, **dict.fromkeys(_names("matmul linear"), _matmul)},
    "norm": dict.fromkeys(_names("layer_norm rms_norm"), _norm),
    "other": {
        **dict.fromkeys(_names("permute transpose"), _permutation),
        **dict.fromkeys(_names("broadcast repeat"), _where_extents_stay),
        **dict.fromkeys(
            _names("concat reverse repeat_interleave index softmax sort topk"), _beside_named_axes
        ),
        **dict.fromkeys(ttir.having("scan"), _beside_named_axes),
        **dict.fromkeys(_names("conv2d max_pool2d avg_pool2d upsample2d"), _by_batch),
        "ttir.chunked_scaled_dot_product_attention": _chunked_attention,
        "ttir.pad": _pad,
        "ttir.embedding": _embedding,
    },
}
_BY_NAME = {name: rule for rules in FACTOR_RULES.values() for name, rule in rules.items()}


def factors_of(op: Op) -> Factors | None:
    """None for an op that every chip computes whole."""
    rule = _BY_NAME.get(op.name)
    # A quantised type may have a scale for each index of an axis, so it is never cut.
    stays_whole = any(0 in x.shape or x.dtype.quantization for x in (*op.operands, *op.results))
    return None if rule is None or stays_whole or op.dest is not None else rule(op)
