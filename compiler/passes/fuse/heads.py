"""The ops that split features into the heads of attention, and join them again."""

from compiler.ir.graph import Function, Op, Value
from compiler.passes.families.heads import kernel_takes
from compiler.passes.idioms import padded, reshape
from compiler.passes.matching import input_of, made_by
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()

_BY_HEAD = (0, 2, 1, 3)


@RULES.rule("ttir.reshape")
def join_heads(op: Op, b: Rewriter) -> Value | None:
    turn = made_by(op.operands[0], "ttir.permute")
    if turn is None or turn.attrs["permutation"] not in (_BY_HEAD, (1, 0, 2)) or b.uses(turn.result) > 1:
        return None
    _, heads, _, size = shape = padded(turn.operands[0].shape, 4)
    if op.result.shape[-1:] != (heads * size,) or 0 in shape or not kernel_takes(op.result.dtype, size):
        return None
    return reshape(b, b.op("ttir.concatenate_heads", reshape(b, turn.operands[0], shape)), op.result.shape)


def _features(op: Op) -> Op | None:
    """The matmul or slice whose last axis the permute `op` has split into heads."""
    if op.name != "ttir.permute" or op.attrs["permutation"] != _BY_HEAD or not op.result.type.size:
        return None
    (_, heads, _, size), flat = op.result.shape, input_of(op.operands[0], "ttir.reshape")
    source = None if flat is None else made_by(flat, "ttir.matmul", "ttir.slice_static")
    if source is None or source.result.shape[-1] != heads * size or not kernel_takes(op.result.dtype, size):
        return None
    if source.name == "ttir.slice_static":
        is_columns = source.result.shape[:-1] == source.operands[0].shape[:-1] and set(
            source.attrs["step"]
        ) == {1}
        return source if is_columns else None
    # All three weights must be at hand where the first is used.
    weight = source.operands[1]
    is_plain = (
        not (source.attrs["transpose_a"] or source.attrs["transpose_b"]) and source.operands[0].type.rank > 1
    )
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
    return sorted(
        group, key=lambda projection: projection[1].attrs["begins"][-1] % projection[1].operands[0].shape[-1]
    )


@RULES.rule("ttir.permute")
def split_heads(op: Op, b: Rewriter) -> Value | None:
    """Each of the three builds the same ops, which `cse` then merges."""
    group = b.survey(_projections).get(op, [])
    if len(group) != 3:
        return None
    splits, sources = zip(*query_key_value(group), strict=True)
    (queries, keys, values), (batch, _, length, size) = (
        (each.result.shape[1] for each in splits),
        op.result.shape,
    )
    joint = sources[splits.index(op)].operands[0]
    if keys != values or queries % keys:
        return None
    if sources[0].name == "ttir.matmul":
        rows = reshape(b, joint, (batch * length, joint.shape[-1]))
        joint = b.op("ttir.matmul", rows, b.op("ttir.concat", *(each.operands[1] for each in sources), dim=1))
    else:
        width = joint.shape[-1]
        starts = [
            each.attrs["begins"][-1] % width // size
            for each in sources
            if each.attrs["begins"][-1] % size == 0
        ]
        if starts != [0, queries, queries + keys] or width != (queries + 2 * keys) * size:
            return None
    heads = {"num_heads": queries, "num_kv_heads": None if queries == keys else keys, "transpose_key": False}
    joint = reshape(b, joint, (batch, length, joint.shape[-1]))
    parts = b.results("ttir.split_query_key_value_and_split_heads", joint, **heads)
    return parts[b.context.hook(role_of)(op, splits)]


def role_of(op: Op, splits: tuple[Op, ...]) -> int:
    """Which of the query, the key and the value a split gives."""
    return splits.index(op)
