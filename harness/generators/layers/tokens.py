"""The two ends of a language model: looking tokens up, and choosing the next one."""

from compiler.dialects.shapes import with_extent
from compiler.ir.graph import Value
from compiler.ir.types import F32, I32
from harness.generators.layers.dense import project
from harness.generators.layers.layer import Layer
from harness.generators.ops.indices import index_dtype
from harness.generators.ops.stablehlo.regions import argmax_body, comparator, start_of
from harness.generators.ops.ttir.random import sampled
from harness.generators.patterns.kernel_composites import named_top_k

_VOCABULARIES = (5, 8, 32, 33, 70, 300)


def rows_of(layer: Layer, table: Value, ids: Value) -> Value:
    if not layer.is_stablehlo:
        return layer.irregular(layer.program.op("embedding", ids, table))
    rank = ids.type.rank
    rows = layer.program.op(
        "stablehlo.gather",
        table,
        layer.reshape(ids, *ids.shape, 1) if layer.rng.chance(0.7) else ids,
        offset_dims=(rank,),
        collapsed_slice_dims=(0,),
        start_index_map=(0,),
        index_vector_dim=rank,
        slice_sizes=(1, table.shape[1]),
    )
    return layer.irregular(rows)


def _unpadded(layer: Layer) -> Value:
    """Positions that count only the tokens that are not padding."""
    is_token = layer.indices(layer.sizes[:2], 2)
    return layer.binary("multiply", layer.program.op("cumsum", is_token, dim=layer.rng.dim(1, 2)), is_token)


def look_up(layer: Layer) -> Value:
    """The tokens' embeddings, perhaps scaled, and perhaps with those of their positions added."""
    rng, (batch, positions, *_, hidden) = layer.rng, layer.sizes
    count = rng.pick(_VOCABULARIES)
    ids = layer.indices((batch, positions), count, index_dtype(layer.program))
    if ids.dtype.kind == "signed" and rng.chance(0.25):
        # JAX lets a negative index count from the end.
        ids = layer.binary("subtract", ids, count // 2)
        ids = layer.where(layer.compare("lt", ids, 0), layer.binary("add", ids, count), ids)

    def table(rows: int) -> Value:
        numbers = layer.program.array_rng.integers(-12, 13, (rows, hidden)) / 8
        return layer.given(numbers, layer.dtype, weight=True)

    x = rows_of(layer, table(count), layer.cast(ids, index_dtype(layer.program)))
    if rng.chance(0.25):
        x = layer.binary("multiply", x, 1.5)
    if rng.chance(0.3):
        offset = rng.pick((0, 2))
        places = layer.iota((1, positions), 1) if layer.is_stablehlo or rng.chance() else _unpadded(layer)
        places = layer.binary("add", places, offset) if offset else places
        x = layer.binary("add", x, rows_of(layer, table(positions + 1 + offset), places))
    return x


def soft_capped(layer: Layer, x: Value) -> Value:
    return layer.binary("multiply", layer.unary("tanh", layer.divided(x, 2)), 2)


def logits(layer: Layer, x: Value) -> Value:
    rng = layer.rng
    if x.type.rank == 3 and x.shape[1] > 1 and rng.chance():
        x = layer.slice(x, 1, x.shape[1] - 1, x.shape[1])
    y = layer.widened(project(layer, x, rng.pick(_VOCABULARIES[:-1])), 0.4)
    return soft_capped(layer, y) if rng.chance(0.2) else y


def distinct_scores(layer: Layer, count: int) -> Value:
    """Scores of which no two in a row are equal, since a choice between equal ones cannot be checked."""
    batch, positions, *_ = layer.sizes
    shape = layer.rng.pick(((batch, positions, count), (batch * positions, count)))
    ranks = layer.program.array_rng.random(shape).argsort()
    return layer.given((ranks - count // 2) / (4 if count <= 16 else 32), layer.dtype)


def top_k(layer: Layer, x: Value, k: int) -> list[Value]:
    """The largest along the last axis and their indices: by one op, or from either end of a sort."""
    rng, program, axis, count = layer.rng, layer.program, x.type.rank - 1, x.shape[-1]
    dtypes, dim = (x.dtype, I32 if layer.is_stablehlo else index_dtype(program)), rng.dim(axis, x.type.rank)
    if rng.chance():
        if not layer.is_stablehlo:
            return program.results("topk", x, result_dtypes=dtypes, k=k, dim=dim, largest=True, sorted=True)
        if rng.chance():
            return program.results("chlo.top_k", x, result_dtypes=dtypes, k=k)
        named_top_k(program, "topk", x, axis, k, largest=True)
        return program.ops[-1].results
    descending = rng.chance(0.7)
    if layer.is_stablehlo:
        regions = (comparator(dtypes, ((0, "GT" if descending else "LT"),), False, None),)
        operands = x, layer.iota(x.shape, axis)
        ordered = program.results(
            "stablehlo.sort", *operands, result_dtypes=dtypes, regions=regions, dimension=axis, is_stable=True
        )
    else:
        ordered = program.results(
            "sort", x, result_dtypes=dtypes, dim=dim, descending=descending, stable=True
        )
    return [layer.slice(y, axis, *((0, k) if descending else (count - k, count))) for y in ordered]


def _argmax(layer: Layer, x: Value) -> Value:
    program, axis = layer.program, x.type.rank - 1
    if not layer.is_stablehlo:
        dims = (layer.rng.dim(axis, x.type.rank),)
        return program.op(
            "argmax", x, dim_arg=dims, keep_dim=layer.rng.chance(), result_dtype=index_dtype(program)
        )
    operands = (
        x,
        layer.iota(x.shape, axis),
        start_of(program, "maximum", x.dtype),
        start_of(program, "add", I32),
    )
    regions = (argmax_body(x.dtype, I32, "GT", "LT"),)
    return program.results(
        "stablehlo.reduce", *operands, result_dtypes=(x.dtype, I32), regions=regions, dimensions=(axis,)
    )[1]


def one_hot(layer: Layer, ids: Value, like: Value) -> Value:
    """`ids` has a last axis of extent 1, which becomes as long as that of `like`."""
    places = layer.iota(
        with_extent((1,) * ids.type.rank, ids.type.rank - 1, like.shape[-1]), ids.type.rank - 1
    )
    return layer.cast(layer.compare("eq", ids, places), like.dtype)


def choose_token(layer: Layer) -> Value:
    """Greedy or top-k decoding. The chosen token may be looked up for the next step."""
    rng, count = layer.rng, layer.rng.pick(_VOCABULARIES[:-1])
    x = distinct_scores(layer, count)
    if rng.chance(0.4):
        x = layer.divided(layer.cast(x, F32) if rng.chance() else x, 0.5)
    if rng.chance():
        values, ids = top_k(layer, x, rng.pick((1, 2, 4)))
        if layer.is_stablehlo or rng.chance():
            layer.softmax(values)
        else:
            values, ids = (layer.reshape(y, y.type.size // y.shape[-1], y.shape[-1]) for y in (values, ids))
            ids = sampled(layer.program, values, layer.cast(ids, I32))
    else:
        ids = _argmax(layer, x)
    if rng.chance():
        return layer.cast(ids, index_dtype(layer.program))
    table = layer.factors((count, layer.sizes.hidden), layer.dtype)
    return rows_of(layer, table, layer.reshape(ids, ids.shape[0], ids.type.size // ids.shape[0]))
