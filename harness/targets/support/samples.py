"""The plainest program of each StableHLO op, for given element types and a given rank."""

from collections.abc import Callable
from typing import NamedTuple

from compiler.dialects import OPS
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import I1, I32, DType, Shape, TensorType
from harness.targets.export import ops
from harness.targets.export.tracing import emit, trace, trace_scalars

_EXTENT = 2
_COMBINING = ("stablehlo.reduce", "stablehlo.reduce_window", "stablehlo.scatter")


class Form(NamedTuple):
    """All that a probe knows of an op, but for its rank.

    `dtype` is that of its data, and `result` that of its result. `combiner` is the op in a reduction's body.
    """

    name: str
    dtype: DType
    result: DType
    combiner: str | None = None


def form_of(op: Op) -> Form | None:
    """None if no sample would stand for the op."""
    if op.name in ("stablehlo.if", "stablehlo.case", "stablehlo.while"):
        # The ops in their regions are probed one by one.
        return Form(op.name, I1 if op.name == "stablehlo.if" else I32, I32)
    if not op.results or not (op.name in _SAMPLES or "elementwise" in op.definition.traits):
        return None
    data = op.operands[op.name == "stablehlo.select"] if op.operands else op.results[0]
    if any(value.dtype.quantization for value in (*op.operands, *op.results)):
        return None
    if op.name not in _COMBINING:
        return Form(op.name, data.dtype, op.results[0].dtype)
    if not op.regions:
        return None
    # Compilers match larger bodies, such as that of an argmax, together with the ops around them.
    body = op.regions[0]
    is_binary = len(body.ops) == 1 and body.ops[0].operands == body.args
    is_plain = is_binary and body.ops[0].name.removeprefix("stablehlo.") in _COMBINERS
    if len(op.results) > 1 or body.args[0].dtype is not data.dtype or (body.ops and not is_plain):
        return None
    return Form(op.name, data.dtype, data.dtype, body.ops[0].name if body.ops else None)


def sample(form: Form, rank: int) -> Function:
    """The function `main`, whose op has at least that rank. Its data are arguments, so nothing is folded."""
    arguments: list[Value] = []

    def argument(shape: Shape, dtype: DType = form.dtype) -> Value:
        arguments.append(Value(TensorType(shape, dtype)))
        return arguments[-1]

    least, build = _SAMPLES.get(form.name, (0, _elementwise))
    function = trace(lambda: build(form, (_EXTENT,) * max(rank, least), argument), (), "main")
    function.args = arguments
    return function


_Argument = Callable[..., Value]
_Build = Callable[[Form, Shape, _Argument], Value | list[Value]]
_COMBINERS = ("add", "multiply", "maximum", "minimum", "and", "or", "xor")
_ELEMENTWISE_ATTRS: dict[str, Attrs] = {
    "stablehlo.compare": {"comparison_direction": "LT"},
    "stablehlo.reduce_precision": {"exponent_bits": 5, "mantissa_bits": 2},
}


def _elementwise(form: Form, shape: Shape, argument: _Argument) -> Value:
    dtypes = [form.dtype] * len(OPS[form.name].operands)
    if form.name == "stablehlo.select":
        dtypes[0] = I1
    operands = [argument(shape, dtype) for dtype in dtypes]
    return emit(
        form.name, operands, [TensorType(shape, form.result)], **_ELEMENTWISE_ATTRS.get(form.name, {})
    )[0]


def _identity(form: Form) -> ops.Number:
    name = str(form.combiner).removeprefix("stablehlo.")
    if name in ("maximum", "minimum"):
        return (ops.lowest if name == "maximum" else ops.highest)(form.dtype)
    return {"multiply": 1, "and": -1}.get(name, 0)


def _bitcast(form: Form, shape: Shape, argument: _Argument) -> Value:
    narrow, wide = sorted((form.dtype.bits, form.result.bits))
    parts = shape if narrow == wide else (*shape[1:], wide // narrow)
    whole = shape if narrow == wide else shape[1:]
    source, result = (parts, whole) if form.dtype.bits == narrow else (whole, parts)
    return ops.make("bitcast_convert", (argument(source),), result, dtype=form.result)


def _gather(form: Form, shape: Shape, argument: _Argument) -> Value:
    numbers = {"offset_dims": range(1, len(shape)), "collapsed_slice_dims": (0,), "start_index_map": (0,)}
    table, indices = argument(shape), argument((_EXTENT, 1), I32)
    return ops.gather(table, indices, shape, (1, *shape[1:]), index_vector_dim=1, **numbers)


def _scatter(form: Form, shape: Shape, argument: _Argument) -> Value:
    replacing = trace_scalars(lambda old, new: new, form.dtype, form.dtype)
    return ops.scatter(
        argument(shape),
        argument((1, 1), I32),
        argument((1, *shape[1:])),
        ops.combiner(form.combiner, form.dtype) if form.combiner else replacing,
        update_window_dims=range(1, len(shape)),
        inserted_window_dims=(0,),
        scatter_dims_to_operand_dims=(0,),
        index_vector_dim=1,
    )


def _dynamic_slice(form: Form, shape: Shape, argument: _Argument) -> Value:
    sizes, operands = (1, *shape[1:]), [argument(shape), *(argument((), I32) for _ in shape)]
    return ops.make("dynamic_slice", operands, sizes, slice_sizes=sizes)


def _update_slice(form: Form, shape: Shape, argument: _Argument) -> Value:
    operands = [argument(shape), argument((1, *shape[1:])), *(argument((), I32) for _ in shape)]
    return ops.make("dynamic_update_slice", operands, shape)


def _reduce(form: Form, shape: Shape, argument: _Argument) -> Value:
    return ops.reduce(form.combiner or "add", argument(shape), (len(shape) - 1,), _identity(form))


def _reduce_window(form: Form, shape: Shape, argument: _Argument) -> Value:
    """A pool over the inner axes, as of an image with its channels last."""
    window = [_EXTENT if 0 < axis < len(shape) - 1 or len(shape) < 3 else 1 for axis in range(len(shape))]
    x, result = argument(shape), tuple(_EXTENT + 1 - size for size in window)
    padding = [(0, 0)] * len(shape)
    return ops.reduce_window(
        form.combiner or "add", x, _identity(form), result, padding, window_dimensions=window
    )


def _dot(form: Form, shape: Shape, argument: _Argument) -> Value:
    batch = range(len(shape) - 2)
    return ops.make(
        "dot_general",
        (argument(shape), argument(shape)),
        shape,
        dtype=form.result,
        lhs_batching_dimensions=batch,
        rhs_batching_dimensions=batch,
        lhs_contracting_dimensions=(len(shape) - 1,),
        rhs_contracting_dimensions=(len(shape) - 2,),
    )


def _convolution(form: Form, shape: Shape, argument: _Argument) -> Value:
    last, ones = len(shape) - 1, (1,) * (len(shape) - 2)
    return ops.make(
        "convolution",
        (argument(shape), argument(shape)),
        (_EXTENT, *ones, _EXTENT),
        dtype=form.result,
        window_strides=ones,
        lhs_dilation=ones,
        rhs_dilation=ones,
        padding=[(0, 0)] * len(ones),
        window_reversal=[False] * len(ones),
        input_batch_dimension=0,
        input_feature_dimension=last,
        input_spatial_dimensions=range(1, last),
        kernel_input_feature_dimension=last - 1,
        kernel_output_feature_dimension=last,
        kernel_spatial_dimensions=range(last - 1),
        output_batch_dimension=0,
        output_feature_dimension=last,
        output_spatial_dimensions=range(1, last),
    )


def _sort(form: Form, shape: Shape, argument: _Argument) -> Value:
    comparator = trace_scalars(lambda a, b: ops.compare("GT", a, b), form.dtype, form.dtype)
    return ops.make("sort", (argument(shape),), shape, comparator, dimension=len(shape) - 1)


def _top_k(form: Form, shape: Shape, argument: _Argument) -> list[Value]:
    types = [TensorType((*shape[:-1], 1), dtype) for dtype in (form.dtype, I32)]
    return emit("chlo.top_k", (argument(shape),), types, k=1)


def _select_and_scatter(form: Form, shape: Shape, argument: _Argument) -> Value:
    select = trace_scalars(lambda a, b: ops.compare("GE", a, b), form.dtype, form.dtype)
    ones = (1,) * len(shape)
    return ops.make(
        "select_and_scatter",
        (argument(shape), argument(ones), ops.constant(0, form.dtype)),
        shape,
        select,
        ops.combiner("add", form.dtype),
        window_dimensions=shape,
        window_strides=ones,
        padding=[(0, 0)] * len(shape),
    )


def _batch_norm(form: Form, shape: Shape, argument: _Argument) -> list[Value]:
    operands = [
        argument(shape if name in ("operand", "grad_output") else shape[-1:])
        for name in OPS[form.name].operands
    ]
    statistics = [] if form.name.endswith("inference") else [operands[1].type] * 2
    return emit(
        form.name, operands, [operands[0].type, *statistics], epsilon=1.0, feature_index=len(shape) - 1
    )


def _triangular_solve(form: Form, shape: Shape, argument: _Argument) -> Value:
    attrs = {"left_side": True, "lower": True, "unit_diagonal": False, "transpose_a": "NO_TRANSPOSE"}
    return emit(form.name, (argument(shape), argument(shape)), [TensorType(shape, form.dtype)], **attrs)[0]


def _if(form: Form, shape: Shape, argument: _Argument) -> Value:
    type_ = TensorType(shape, I32)
    branches = (
        trace(lambda x: ops.apply("add", x, x), [type_]),
        trace(lambda x: ops.apply("multiply", x, x), [type_]),
    )
    return emit(form.name, (argument(()), argument(shape, I32)), [type_], *branches)[0]


def _while(form: Form, shape: Shape, argument: _Argument) -> list[Value]:
    types = [TensorType((), I32)]
    condition = trace(lambda count: ops.compare("LT", count, ops.constant(3, I32)), types)
    body = trace(lambda count: ops.apply("add", count, ops.constant(1, I32)), types)
    return emit(form.name, (argument((), I32),), types, condition, body)


# For each op that is not elementwise, the least rank of its sample, and how to build it.
_ROWS: dict[str, tuple[int, _Build]] = {
    "bitcast_convert": (1, _bitcast),
    "iota": (1, lambda form, shape, argument: ops.iota(shape, 0, form.dtype)),
    "reshape": (
        2,
        lambda form, shape, argument: ops.reshape(argument(shape), (1, *shape[2:], _EXTENT**2)),
    ),
    "broadcast_in_dim": (1, lambda form, shape, argument: ops.broadcast(argument(shape[1:]), shape)),
    "transpose": (
        2,
        lambda form, shape, argument: ops.transpose(argument(shape), range(len(shape))[::-1]),
    ),
    "reverse": (1, lambda form, shape, argument: ops.reverse(argument(shape), (0,))),
    "concatenate": (
        1,
        lambda form, shape, argument: ops.concatenate([argument(shape), argument(shape)], 0),
    ),
    "slice": (1, lambda form, shape, argument: ops.slab(argument(shape), 0, 1, _EXTENT)),
    "pad": (1, lambda form, shape, argument: ops.pad(argument(shape), 0, [(1, 1)] * len(shape))),
    "gather": (1, _gather),
    "scatter": (1, _scatter),
    "dynamic_slice": (1, _dynamic_slice),
    "dynamic_update_slice": (1, _update_slice),
    "reduce": (1, _reduce),
    "reduce_window": (1, _reduce_window),
    "select_and_scatter": (1, _select_and_scatter),
    "dot_general": (2, _dot),
    "convolution": (3, _convolution),
    "cholesky": (2, lambda form, shape, argument: ops.apply("cholesky", argument(shape))),
    "triangular_solve": (2, _triangular_solve),
    "sort": (1, _sort),
    "chlo.top_k": (1, _top_k),
    "batch_norm_inference": (2, _batch_norm),
    "batch_norm_training": (2, _batch_norm),
    "batch_norm_grad": (2, _batch_norm),
    "if": (0, _if),
    "case": (0, _if),
    "while": (0, _while),
}
_SAMPLES = {name if "." in name else f"stablehlo.{name}": row for name, row in _ROWS.items()}
