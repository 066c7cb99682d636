"""Gradients of a model's layers, as automatic differentiation writes them, and an optimiser's step."""

from math import prod

from compiler.dialects.tt.attention import mask_type
from compiler.ir.graph import Value
from compiler.ir.types import F32
from harness.generators.constants import splat
from harness.generators.layers.heads import for_each_query_head
from harness.generators.layers.layer import Layer
from harness.generators.layers.norms import draw_epsilon
from harness.generators.layers.tokens import one_hot
from harness.generators.ops.indices import index_dtype
from harness.generators.ops.stablehlo.regions import fold_body
from harness.generators.ops.ttir.optimizer import adamw_rates


def _rows(layer: Layer, x: Value) -> Value:
    return layer.reshape(x, prod(x.shape[:-1]), x.shape[-1])


def through_loss(layer: Layer, logits: Value) -> Value:
    """The gradient of the cross entropy. The loss itself may be a result too."""
    targets = one_hot(layer, layer.indices((*logits.shape[:-1], 1), logits.shape[-1]), logits)
    probabilities = layer.softmax(logits)
    if layer.rng.chance():
        likelihoods = layer.reduce(
            "sum", layer.binary("multiply", layer.unary("log", probabilities), targets)
        )
        layer.unary("neg", layer.reduce("mean", _rows(layer, likelihoods), 0))
    return layer.divided(layer.binary("subtract", probabilities, targets), prod(logits.shape[:-1]))


def through_activation(layer: Layer, gradient: Value) -> Value:
    rng, x = layer.rng, layer.input(gradient.shape, gradient.dtype)
    name = rng.pick(("relu", "sigmoid", "softmax", "dropout", *(() if layer.is_stablehlo else ("gelu",))))
    if name == "gelu":
        return layer.program.op("gelu_bw", gradient, x, approximate=rng.pick(("none", "tanh")))
    if name == "relu":
        return layer.where(layer.compare("gt", x, 0), gradient, 0)
    if name == "dropout":
        return layer.divided(layer.binary("multiply", gradient, layer.compare("ge", x, -0.5)), 0.75)
    if name == "sigmoid":
        y = layer.unary("sigmoid", x)
        slope = layer.binary("multiply", y, layer.binary("add", layer.unary("neg", y), 1))
        return layer.binary("multiply", gradient, slope)
    y = layer.softmax(x)
    total = layer.reduce("sum", layer.binary("multiply", gradient, y))
    return layer.binary("multiply", y, layer.binary("subtract", gradient, total))


def through_norm(layer: Layer, gradient: Value) -> Value:
    """The gradient of an RMS norm's input. That of its weight is a result too."""
    x = layer.input(gradient.shape, gradient.dtype)
    power = layer.binary("add", layer.reduce("mean", layer.binary("multiply", x, x)), draw_epsilon(layer))
    inverse = layer.unary("rsqrt", power)
    y = layer.binary("multiply", x, inverse)
    weighted = layer.binary("multiply", gradient, y)
    layer.reduce("sum", _rows(layer, weighted), 0)
    along = layer.binary("multiply", y, layer.reduce("mean", weighted))
    return layer.binary("multiply", layer.binary("subtract", gradient, along), inverse)


def _of_table(layer: Layer, gradient: Value) -> Value:
    program, count = layer.program, layer.rng.pick((3, 7, 32, 33))
    ids, shape = layer.indices(gradient.shape[:2], count, index_dtype(program)), (count, gradient.shape[2])
    if not layer.is_stablehlo:
        return program.op("embedding_backward", ids, layer.factors(shape, gradient.dtype), gradient)
    return program.results(
        "stablehlo.scatter",
        splat(program, shape, gradient.dtype, 0),
        layer.reshape(ids, *ids.shape, 1),
        gradient,
        regions=(fold_body(("add",), (gradient.dtype,)),),
        update_window_dims=(2,),
        inserted_window_dims=(0,),
        scatter_dims_to_operand_dims=(0,),
        index_vector_dim=2,
    )[0]


def of_weight(layer: Layer, gradient: Value) -> Value:
    """The gradient of an embedding's table or a projection's weight, beside those of its bias and input."""
    rng = layer.rng
    if gradient.type.rank == 3 and rng.chance(0.45):
        return _of_table(layer, gradient)
    rows = _rows(layer, gradient)
    if rng.chance(0.4):
        layer.reshape(layer.reduce("sum", rows, 0), rows.shape[1])
    if rng.chance(0.4):
        shape = layer.sizes.hidden, rows.shape[1]
        layer.matmul(
            gradient, layer.given(layer.sparse(shape, shape[1]), rows.dtype, weight=True), transpose_b=True
        )
    x = layer.input((rows.shape[0], layer.sizes.hidden), rows.dtype)
    return layer.matmul(*rng.shuffled((x, rows)), transpose_a=True)


def rearranged(layer: Layer, gradient: Value) -> Value:
    """The gradient of a weight that the model uses transposed, padded, or joined with others."""
    axis = layer.rng.axis(gradient.type.rank)
    if (extent := gradient.shape[axis]) == 1 or layer.rng.chance():
        return layer.transposed(gradient)
    return layer.slice(gradient, axis, *layer.rng.pick(((0, extent - 1), (extent // 2, extent))))


def step(layer: Layer, gradient: Value) -> Value:
    """A step of SGD with momentum or of Adam. The master weights may be wider than the gradient."""
    rng, gradient = layer.rng, layer.widened(gradient, 0.4)
    if rng.chance(0.2):
        squares = layer.reshape(layer.binary("multiply", gradient, gradient), gradient.type.size)
        length = layer.unary("sqrt", layer.reduce("sum", squares))
        gradient = layer.binary("div", gradient, layer.binary("maximum", length, 1))
    weight = layer.factors(gradient.shape, gradient.dtype)
    if not layer.is_stablehlo and rng.chance(0.25):
        return _adamw(layer, weight, gradient)

    def averaged(new: Value, *, positive: bool) -> Value:
        old = layer.binary("multiply", layer.factors(new.shape, new.dtype, positive=positive), 0.75)
        moment = layer.binary("add", old, layer.binary("multiply", new, 0.25))
        layer.program.extra_returns.append(moment)
        return moment

    update = averaged(gradient, positive=False) if rng.chance(0.7) else gradient
    if rng.chance():
        second = averaged(layer.binary("multiply", gradient, gradient), positive=True)
        if rng.chance():
            count = layer.cast(layer.binary("add", layer.indices((), 4), 1), F32)
            decay = layer.binary("pow", splat(layer.program, (), F32, 0.75), count)
            second = layer.binary("div", second, layer.binary("add", layer.unary("neg", decay), 1))
        update = layer.binary("div", update, layer.binary("add", layer.unary("sqrt", second), 2.0**-7))
    return layer.binary("subtract", weight, layer.binary("multiply", update, 0.5))


def _adamw(layer: Layer, weight: Value, gradient: Value) -> Value:
    moments = [layer.factors(weight.shape, weight.dtype, positive=bool(order)) for order in range(2)]
    return layer.program.results("adamw", weight, gradient, *moments, **adamw_rates(layer.rng))[0]


def through_attention(layer: Layer, query: Value, key: Value, value: Value) -> list[Value]:
    """Attention and its gradients from the kernels for training, or spelt out with that of the value."""
    key, value = layer.cast(key, query.dtype), layer.cast(value, query.dtype)
    gradient = layer.input(query.shape, query.dtype)
    if not layer.is_stablehlo and layer.rng.chance():
        kind, dtypes = mask_type(layer.rng.pick(("none", "causal"))), (query.dtype, F32)
        output, sums = layer.program.results(
            "sdpa_fw", query, key, value, result_dtypes=dtypes, mask_type=kind, return_intermediates=True
        )
        return layer.program.results("sdpa_bw", gradient, output, query, key, value, sums, mask_type=kind)
    key, value = (for_each_query_head(layer, x, query.shape[1]) for x in (key, value))
    weights = layer.softmax(layer.divided(layer.matmul(query, key, transpose_b=True), query.shape[3] ** 0.5))
    return [layer.matmul(weights, value), layer.matmul(weights, gradient, transpose_a=True)]
