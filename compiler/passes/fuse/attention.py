"""Attention from two matmuls and a softmax, and the ops that split features into heads and join them."""

from math import inf
from typing import NamedTuple

import numpy as np

from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import BF16, F32
from compiler.passes.families.heads import kernel_takes
from compiler.passes.idioms import attention, cast, fill, least_operand, permute, reshape
from compiler.passes.matching import either_order, input_of, known, made_by, splat, stored
from compiler.passes.rewrite import Pass, Rewriter, Rules

RULES = Rules()

# Added to any score it leaves only itself, and it stays finite when the kernel divides it by the scale.
_FAR_BELOW = -(2.0**100)
_LEAST_SCALE = 2.0**-20
_BY_HEAD = (0, 2, 1, 3)


def _only_read(b: Rewriter, value: Value, *names: str) -> Op | None:
    """The op that gives `value`, perhaps through casts between floats, if nothing else reads it."""
    while b.uses(value) == 1 and value.dtype in (F32, BF16):
        if (source := input_of(value, "ttir.typecast")) is None:
            return made_by(value, *names)
        value = source
    return None


def _scaled_product(b: Rewriter, value: Value) -> tuple[Op, float] | None:
    if product := _only_read(b, value, "ttir.matmul"):
        return product, 1.0
    op = _only_read(b, value, "ttir.multiply", "ttir.div")
    for x, factor in () if op is None else [op.operands] if op.name == "ttir.div" else either_order(op):
        number, product = splat(factor), _only_read(b, x, "ttir.matmul")
        if op and product and number and x.shape == value.shape:
            scale = stored(1 / number if op.name == "ttir.div" else number, F32).item()
            return (product, scale) if _LEAST_SCALE <= scale < inf else None
    return None


class Scores(NamedTuple):
    """`masking` is the add or the where that hides keys, and `mask` its operand that says which."""

    product: Op
    scale: float
    masking: Op | None = None
    mask: Value | None = None


def _scores(b: Rewriter, value: Value) -> Scores | None:
    if found := _scaled_product(b, value):
        return Scores(*found)
    op = _only_read(b, value, "ttir.add", "ttir.where")
    if op is None:
        return None
    if op.name == "ttir.add":
        choices = list(either_order(op))
    else:
        choices = [(op.operands[1], op.operands[0])] if (splat(op.operands[2]) or 0) <= _FAR_BELOW else []
    for x, mask in choices:
        if x.shape == value.shape and (found := _scaled_product(b, x)):
            return Scores(*found, op, mask)
    return None


def _is_causal(scores: Scores) -> bool:
    rows, keys = scores.product.result.shape[-2:]
    mask = None if scores.mask is None else known(scores.mask)
    if scores.masking is None or mask is None or rows != keys or mask.shape[-2:] != (rows, keys):
        return False
    seen = np.tri(rows, dtype=bool)
    return bool(np.all(mask == np.where(seen, 0, -inf) if scores.masking.name == "ttir.add" else (mask != 0) == seen))


def _additive_mask(b: Rewriter, scores: Scores, like: Value) -> Value | None:
    if scores.masking is None or scores.mask is None:
        return None
    if scores.masking.name == "ttir.add":
        return cast(b, scores.mask, like.dtype)
    hidden = -inf if splat(scores.masking.operands[2]) == -inf else _FAR_BELOW
    sides = (fill(b, number, least_operand(scores.mask.shape), like.dtype) for number in (0, hidden))
    return b.op("ttir.where", scores.mask, *sides)


def _before_repeating(key: Value, value: Value) -> tuple[Value, Value]:
    """The kernel shares each head of the keys among neighbouring heads of the query."""
    repeats = [made_by(x, "ttir.repeat_interleave") for x in (key, value)]
    sources = [op.operands[0] for op in repeats if op and key.type.rank == 4 and op.attrs["dim"] % 4 == 1]
    return (sources[0], sources[1]) if len(sources) == 2 and sources[0].type == sources[1].type else (key, value)


@RULES.rule("ttir.matmul")
def fuse_attention(op: Op, b: Rewriter) -> Value | None:
    """softmax(q @ k * scale + mask) @ v"""
    weights, value = op.operands
    rank, softmax = weights.type.rank, _only_read(b, weights, "ttir.softmax")
    if softmax is None or not 2 <= rank <= 4 or softmax.attrs["dimension"] % rank != rank - 1:
        return None
    scores = _scores(b, softmax.operands[0])
    if scores is None or op.attrs["transpose_a"] or op.attrs["transpose_b"] or scores.product.attrs["transpose_a"]:
        return None
    (query, key), is_turned = scores.product.operands, not scores.product.attrs["transpose_b"]
    swap = (*range(rank - 2), rank - 1, rank - 2)
    shape = tuple(value.shape[axis] for axis in swap) if is_turned and value.type.rank == rank else value.shape
    if key.shape != shape or query.type != op.result.type or query.shape[:-2] != value.shape[:-2]:
        return None
    if key.dtype is not value.dtype or value.type.rank != rank or not (query.type.size and value.type.size):
        return None
    if is_turned:
        turn = made_by(key, "ttir.permute")
        key = turn.operands[0] if turn and turn.attrs["permutation"] == swap else permute(b, key, swap)
    is_causal = _is_causal(scores)
    mask = None if is_causal else _additive_mask(b, scores, query)
    return attention(b, query, *_before_repeating(key, value), mask, scale=scores.scale, is_causal=is_causal)


@RULES.rule("ttir.reshape")
def join_heads(op: Op, b: Rewriter) -> Value | None:
    turn = made_by(op.operands[0], "ttir.permute")
    if turn is None or turn.attrs["permutation"] != _BY_HEAD or b.uses(turn.result) > 1:
        return None
    (x,) = turn.operands
    if op.result.shape[-1:] != (x.shape[1] * x.shape[3],) or not x.type.size or not kernel_takes(x.dtype, x.shape[3]):
        return None
    return reshape(b, b.op("ttir.concatenate_heads", x), op.result.shape)


def _features(op: Op) -> Op | None:
    """The matmul or slice whose last axis the permute `op` has split into heads."""
    if op.name != "ttir.permute" or op.attrs["permutation"] != _BY_HEAD or not op.result.type.size:
        return None
    (_, heads, _, size), flat = op.result.shape, input_of(op.operands[0], "ttir.reshape")
    source = None if flat is None else made_by(flat, "ttir.matmul", "ttir.slice_static")
    if source is None or source.result.shape[-1] != heads * size or not kernel_takes(op.result.dtype, size):
        return None
    if source.name == "ttir.slice_static":
        is_columns = source.result.shape[:-1] == source.operands[0].shape[:-1] and set(source.attrs["step"]) == {1}
        return source if is_columns else None
    # All three weights must be at hand where the first is used.
    weight = source.operands[1]
    is_plain = not (source.attrs["transpose_a"] or source.attrs["transpose_b"]) and source.operands[0].type.rank > 1
    return source if is_plain and weight.producer is None and weight.type.rank == 2 else None


Projection = tuple[Op, Op]


def _projections(function: Function) -> dict[Op, list[Projection]]:
    """For each split into heads, all those that have its source, each with the op that gives its features."""
    groups: dict[tuple[object, ...], list[Projection]] = {}
    for op in function.ops:
        if source := _features(op):
            x, (batch, _, length, size) = source.operands[0], op.result.shape
            key = source.name, input_of(x, "ttir.reshape") or x, x.shape[-1], batch, length, size
            groups.setdefault(key, []).append((op, source))
    return {op: group for group in groups.values() for op, _ in group}


def query_key_value(group: list[Projection]) -> list[Projection]:
    """In the order of their features. The query has the most heads."""
    if group[0][1].name == "ttir.matmul":
        return sorted(group, key=lambda projection: -projection[0].result.shape[1])
    return sorted(group, key=lambda projection: projection[1].attrs["begins"][-1] % projection[1].operands[0].shape[-1])


@RULES.rule("ttir.permute")
def split_heads(op: Op, b: Rewriter) -> Value | None:
    """Each of the three builds the same ops, which `cse` then merges."""
    group = b.survey(_projections).get(op, [])
    if len(group) != 3:
        return None
    splits, sources = zip(*query_key_value(group), strict=True)
    (queries, keys, values), (batch, _, length, size) = (each.result.shape[1] for each in splits), op.result.shape
    joint = sources[splits.index(op)].operands[0]
    if keys != values or queries % keys:
        return None
    if sources[0].name == "ttir.matmul":
        rows = reshape(b, joint, (batch * length, joint.shape[-1]))
        joint = b.op("ttir.matmul", rows, b.op("ttir.concat", *(each.operands[1] for each in sources), dim=1))
    else:
        width = joint.shape[-1]
        starts = [each.attrs["begins"][-1] % width // size for each in sources if each.attrs["begins"][-1] % size == 0]
        if starts != [0, queries, queries + keys] or width != (queries + 2 * keys) * size:
            return None
    heads = {"num_heads": queries, "num_kv_heads": None if queries == keys else keys, "transpose_key": False}
    joint = reshape(b, joint, (batch, length, joint.shape[-1]))
    parts = b.results("ttir.split_query_key_value_and_split_heads", joint, **heads)
    return parts[b.context.hook(role_of)(op, splits)]


def role_of(op: Op, splits: tuple[Op, ...]) -> int:
    """Which of the query, the key and the value a split gives."""
    return splits.index(op)


PASS = Pass("fuse-attention", RULES.run, RULES.names, lambda options: options.optimization_level >= 1)
