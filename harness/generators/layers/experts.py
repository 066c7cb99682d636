"""A mixture of experts: the router, and the experts whose results it weighs."""

from math import prod

from compiler.dialects.tt.indexing import reduce_type
from compiler.ir.graph import Value
from harness.generators.constants import splat
from harness.generators.layers.dense import activate, gated
from harness.generators.layers.layer import Layer
from harness.generators.layers.tokens import distinct_scores, one_hot, top_k
from harness.generators.ops.stablehlo.regions import OVERWRITE, fold_body


def _scattered(layer: Layer, weights: Value, chosen: Value, experts: int) -> Value:
    """The chosen experts' weights in their places, and zeros elsewhere."""
    program, (tokens, k) = layer.program, weights.shape
    zeros, adds = splat(program, (tokens, experts), weights.dtype, 0), layer.rng.chance(0.3)
    if not layer.is_stablehlo:
        fold = reduce_type("sum" if adds else "invalid")
        return program.op(
            "scatter", zeros, chosen, weights, dim=layer.rng.dim(1, 2), scatter_reduce_type=fold
        )
    places = layer.concat([layer.iota((tokens, k, 1), 0), layer.reshape(chosen, tokens, k, 1)], 2)
    return program.results(
        "stablehlo.scatter",
        zeros,
        places,
        weights,
        regions=(fold_body(("add" if adds else OVERWRITE,), (weights.dtype,)),),
        inserted_window_dims=(0, 1),
        scatter_dims_to_operand_dims=(0, 1),
        index_vector_dim=2,
    )[0]


def route(layer: Layer) -> Value:
    """Each token's weight for each expert, as [token, expert]."""
    rng, experts = layer.rng, layer.rng.pick((3, 4, 4, 8))
    scores, k = distinct_scores(layer, experts), rng.pick((1, 2, 2, 3))
    tokens, gate = prod(scores.shape[:-1]), rng.pick(("softmax", "sigmoid", "afterwards"))
    scores = layer.widened(layer.reshape(scores, tokens, experts), 0.4)
    if gate != "afterwards":
        scores = layer.softmax(scores) if gate == "softmax" else layer.unary(gate, scores)
    weights, chosen = top_k(layer, scores, k)
    if gate == "afterwards":
        weights = layer.softmax(weights)
    elif rng.chance():
        weights = layer.binary("div", weights, layer.reduce("sum", weights))
    if rng.chance(0.6):
        return _scattered(layer, weights, chosen, experts)
    places = one_hot(layer, layer.reshape(chosen, tokens, k, 1), scores)
    spread = layer.binary("multiply", places, layer.reshape(weights, tokens, k, 1))
    return layer.reshape(layer.reduce("sum", spread, 1), tokens, experts)


def mix_experts(layer: Layer, weights: Value) -> Value:
    """Every expert computes every token, in one batched product, and the router's weights pick among them."""
    rng, (tokens, experts), hidden = layer.rng, weights.shape, layer.sizes.hidden
    x = layer.input((tokens, hidden))
    if rng.chance():
        x = layer.expand(x, experts, tokens, hidden)
    else:
        x = layer.reshape(layer.concat([x] * experts, 0), experts, tokens, hidden)
    y = layer.matmul(x, layer.matrix((experts, hidden, rng.pick((8, 32, 64))), x.dtype))
    if rng.chance():
        y = layer.binary("add", y, layer.factors((experts, 1, y.shape[2]), y.dtype))
    if rng.chance(0.6):
        y = rng.pick((gated, activate))(layer, y)
    shares = layer.reshape(layer.transposed(weights), experts, tokens, 1)
    return layer.reshape(layer.reduce("sum", layer.binary("multiply", y, shares), 0), tokens, y.shape[2])
