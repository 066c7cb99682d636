"""The TTIR op that each StableHLO op corresponds to.

Losses and allowances are stated for TTIR ops, and through this table they hold for both dialects.
"""

from functools import cache

from compiler.ir.graph import Function, Op

_RENAMED = {
    "negate": "neg",
    "divide": "div",
    "power": "pow",
    "logistic": "sigmoid",
    "is_finite": "isfinite",
    "exponential": "exp",
    "exponential_minus_one": "expm1",
    "log_plus_one": "log1p",
    "sine": "sin",
    "cosine": "cos",
    "round_nearest_even": "round",
    "round_nearest_afz": "round_away",
    **{name: f"bitwise_{name}" for name in ("and", "or", "xor", "not")},
    "shift_left": "logical_left_shift",
    "shift_right_logical": "logical_right_shift",
    "shift_right_arithmetic": "right_shift",
    "select": "where",
    "clamp": "clamp_tensor",
    "convert": "typecast",
    "iota": "arange",
    "broadcast_in_dim": "broadcast",
    "transpose": "permute",
    "slice": "slice_static",
    "concatenate": "concat",
    "dynamic_slice": "slice_dynamic",
    "gather": "embedding",
    "convolution": "conv2d",
    "top_k": "topk",
    "select_and_scatter": "max_pool2d_with_indices",
    "dynamic_update_slice": "scatter",
}
# A reduction by one of these functions gives the same result in any order, apart from rounding.
ORDER_INDEPENDENT = ("add", "multiply", "maximum", "minimum", "bitwise_and", "bitwise_or", "bitwise_xor")
_REDUCTIONS = {"add": "sum", "multiply": "prod", "maximum": "max", "minimum": "min"}
_SCANS = {"add": "cumsum", "multiply": "cumprod"}
_POOLS = {"add": "avg_pool2d", "maximum": "max_pool2d", "minimum": "max_pool2d"}


def fold_functions(body: Function) -> list[str] | None:
    """For each result of a reduction's body, the order-independent function that computes it.

    None unless each result is one such function of its own two arguments.
    """
    count, names = len(body.returns), []
    for index, value in enumerate(body.returns):
        op = value.producer
        if (
            op is None
            or set(op.operands) != set(body.args[index::count])
            or ttir_name(op) not in ORDER_INDEPENDENT
        ):
            return None
        names.append(ttir_name(op))
    return names


def _is_scan(op: Op) -> bool:
    """Whether each window holds all that comes before an element on one axis, or all that comes after it."""
    sizes, shape = op.attrs["window_dimensions"], op.operands[0].shape
    return (
        op.results[0].shape == shape
        and sum(size > 1 for size in sizes) <= 1
        and {*op.attrs["window_strides"], *op.attrs["base_dilations"], *op.attrs["window_dilations"]} <= {1}
        and all(
            size in (1, extent) and sorted(padding) == [0, size - 1]
            for size, extent, padding in zip(sizes, shape, op.attrs["padding"], strict=True)
        )
    )


def _adds_rows(op: Op) -> bool:
    table, is_sum = op.results[0], fold_functions(op.regions[0]) == ["add"]
    by_row = op.attrs["inserted_window_dims"] == op.attrs["scatter_dims_to_operand_dims"] == (0,)
    is_table = table.type.rank == 2 and table.dtype.is_float
    return is_sum and by_row and is_table and op.operands[-1].shape[-1:] == table.shape[1:]


def is_on_integers(op: Op) -> bool:
    """Whether the op takes and gives only integers, apart from its indices, and interpolates nothing."""
    if op.attrs.get("mode") == "bilinear" or (op.results and op.results[0].dtype.is_float):
        return False
    data = op.definition.data_positions(len(op.operands), op.attrs)
    dtypes = {value.dtype for value in (*(op.operands[index] for index in data), *op.results)}
    # TTIR does not say in which type a product of mixed integers wraps, and compilers take them as floats.
    is_mixed = len(dtypes) > 1 and op.name.startswith("ttir.") and op.definition.terms is not None
    return not is_mixed and not any(dtype.is_float for dtype in dtypes)


@cache
def _by_name(full_name: str) -> str:
    dialect, _, name = full_name.partition(".")
    return name if dialect == "ttir" else _RENAMED.get(name, name)


def ttir_name(op: Op) -> str:
    """The name, without a dialect, of the op's TTIR equivalent. An op that has none keeps its own name."""
    name = _by_name(op.name)
    if name == "compare":
        return str(op.attrs["comparison_direction"]).lower()
    if op.name == "stablehlo.convolution" and op.result.type.rank == 5:
        return "conv3d"
    if op.name == "stablehlo.scatter" and _adds_rows(op):
        return "embedding_backward"
    if name in ("reduce", "reduce_window"):
        function = (fold_functions(op.regions[0]) or [""])[0]
        if name == "reduce":
            return _REDUCTIONS.get(function, name)
        is_scan = function in _SCANS and max(op.attrs["window_dimensions"], default=1) > 1 and _is_scan(op)
        return (_SCANS if is_scan else _POOLS).get(function, name)
    return name
