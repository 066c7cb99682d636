"""Ops that slide a window. Each of their attributes is held in full, with the defaults written out."""

from collections.abc import Sequence

from compiler.dialects.shapes import Shapes, require
from compiler.dialects.stablehlo.constraints import (
    AXIS,
    INTS,
    one_dtype,
    one_shape,
    record,
    require_axes,
    require_fold,
    require_one_each,
    require_reduction,
    require_signature,
    scalars,
)
from compiler.dialects.stablehlo.contractions import PRECISION_CONFIG, check_precision
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.definition import RESULT
from compiler.ir.graph import Op
from compiler.ir.types import I1, Shape

# For each of a convolution's tensors, the attributes that name its two lone axes and then its spatial ones.
CONVOLUTION_AXES = (
    ("input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions"),
    ("kernel_input_feature_dimension", "kernel_output_feature_dimension", "kernel_spatial_dimensions"),
    ("output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"),
)
_PADDING = Attr(Kind.I64_PAIRS)
_GROUPS = Attr(Kind.I64, 1)


def _window_counts(extents: Sequence[int], window: Sequence[int], attrs: Attrs, *dilations: str) -> Shape:
    """`dilations` name the attributes that spread the input and the window, where the op has them."""
    rank = len(extents)
    require_one_each(attrs, rank, "window_strides", "padding", *dilations)
    require(len(window) == rank, "the window needs one extent for each axis")
    spreads = [attrs[name] for name in dilations] or [(1,) * rank] * 2
    counts = []
    axes = zip(extents, window, attrs["window_strides"], attrs["padding"], *spreads, strict=True)
    for extent, size, stride, (low, high), base, dilation in axes:
        require(min(size, stride, base, dilation) > 0, "windows, strides and dilations must be positive")
        padded = low + (extent and (extent - 1) * base + 1) + high
        counts.append(max(0, (padded - (size - 1) * dilation - 1) // stride + 1))
    return tuple(counts)


def _convolution(shapes: Shapes, attrs: Attrs) -> Shape:
    rank, orders = len(shapes[0]), []
    require(rank == len(shapes[1]) >= 2, "the operands must have one rank, of 2 or more")
    for first, second, spatial in CONVOLUTION_AXES:
        require_one_each(attrs, rank - 2, spatial)
        orders.append((attrs[first], attrs[second], *attrs[spatial]))
        require_axes("the dimension numbers", orders[-1], rank)
    require_one_each(attrs, rank - 2, "window_reversal")
    batch, features, *extents = (shapes[0][axis] for axis in orders[0])
    taken, given, *window = (shapes[1][axis] for axis in orders[1])
    feature_groups, batch_groups = attrs["feature_group_count"], attrs["batch_group_count"]
    require(min(feature_groups, batch_groups) == 1, "one group count must be 1, and the other positive")
    require(taken * feature_groups == features, "the kernel's input features do not fill the groups")
    require(
        not (batch % batch_groups or given % batch_groups or given % feature_groups),
        "the batch or the output features do not divide into the groups",
    )
    counts = _window_counts(extents, window, attrs, "lhs_dilation", "rhs_dilation")
    placed = dict(zip(orders[2], (batch // batch_groups, given, *counts), strict=True))
    return tuple(placed[axis] for axis in range(rank))


def _check_convolution(op: Op) -> None:
    one_dtype(op.operands)
    check_precision(op)


def _convolution_terms(op: Op) -> int:
    kernel = op.operands[1].type
    return kernel.size // (kernel.shape[op.attrs["kernel_output_feature_dimension"]] or 1)


def _reduce_window(shapes: Shapes, attrs: Attrs) -> Shape:
    extents = one_shape(shapes[: len(shapes) // 2], "the inputs")
    return _window_counts(extents, attrs["window_dimensions"], attrs, "base_dilations", "window_dilations")


def _select_and_scatter(shapes: Shapes, attrs: Attrs) -> Shape:
    counts = _window_counts(shapes[0], attrs["window_dimensions"], attrs)
    require(shapes[1] == counts, f"the source needs one element for each window, {list(counts)}")
    require(not shapes[2], "the initial value must be a scalar")
    return shapes[0]


def _check_select_and_scatter(op: Op) -> None:
    select, scatter = op.regions
    require_signature(select, scalars([one_dtype(op.operands)] * 2), scalars([I1]))
    require_fold(scatter, op.operands[:1], op.results)


_WINDOW = {"window_dimensions": INTS, "window_strides": INTS, "padding": _PADDING}
_DILATED_WINDOW = {**_WINDOW, "base_dilations": INTS, "window_dilations": INTS}

OPS = (
    record(
        "convolution",
        "lhs rhs",
        _convolution,
        _check_convolution,
        "contraction window",
        {
            **dict.fromkeys(("window_strides", "lhs_dilation", "rhs_dilation"), INTS),
            "padding": _PADDING,
            "window_reversal": Attr(Kind.BOOL_ARRAY),
            **{name: INTS if "spatial" in name else AXIS for names in CONVOLUTION_AXES for name in names},
            "feature_group_count": _GROUPS,
            "batch_group_count": _GROUPS,
            "precision_config": PRECISION_CONFIG,
        },
        axes={
            name: of
            for names, of in zip(CONVOLUTION_AXES, ("lhs", "rhs", RESULT), strict=True)
            for name in names
        },
        terms=_convolution_terms,
    ),
    record(
        "reduce_window",
        "inputs* init_values*",
        _reduce_window,
        require_reduction,
        "window pool",
        _DILATED_WINDOW,
        per_axis=dict.fromkeys(_DILATED_WINDOW, "inputs"),
        results=None,
        regions=1,
    ),
    record(
        "select_and_scatter",
        "operand source init_value",
        _select_and_scatter,
        _check_select_and_scatter,
        "window",
        _WINDOW,
        per_axis=dict.fromkeys(_WINDOW, "operand"),
        regions=2,
    ),
)
