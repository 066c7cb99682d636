"""Softmax, and the norms, which scale a tensor by its statistics."""

from functools import partial
from math import prod

from compiler.dialects import shapes
from compiler.dialects.shapes import Shapes, require
from compiler.dialects.tt.declaring import (
    COMPUTE,
    DIM,
    OFF,
    RECORD,
    SEGMENTS,
    TTIR_EPSILON,
    TTNN_EPSILON,
    as_ttnn,
    axis,
    ttir_op,
    ttnn_op,
    with_facts,
)
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.definition import POSITIVE
from compiler.ir.errors import UnsupportedError
from compiler.ir.types import TILE, Shape


def _softmax_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    shapes.axis_of(attrs["dimension"], len(inputs[0]))
    return inputs[0]


def _batch_norm_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    require(2 <= len(inputs[0]) <= 5, "the input must have rank 2 to 5")
    require(attrs["dimension"] >= 0, "dimension must not be negative")
    channels = inputs[0][shapes.axis_of(attrs["dimension"], len(inputs[0]))]
    require(all(prod(shape) == channels for shape in inputs[1:]), "each statistic needs one value a channel")
    return inputs[0]


def _norm_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    normalised = attrs["normalized_shape"]
    require(
        normalised and inputs[0][-len(normalised) :] == normalised, "normalized_shape must end the input's"
    )
    require(all(shape == normalised for shape in inputs[1:]), "weight and bias must have normalized_shape")
    return inputs[0]


def _last_axis_normalised(inputs: Shapes, attrs: Attrs) -> Shape:
    width = prod(inputs[0][-1:])
    require(all(prod(shape) == width for shape in inputs[1:]), "weight and bias need one value a column")
    return inputs[0]


def _batch_statistics(inputs: Shapes, attrs: Attrs) -> list[Shape]:
    return [_batch_norm_shape(inputs, attrs), inputs[3], inputs[4]]


def _group_normalised(inputs: Shapes, attrs: Attrs) -> Shape:
    shape, groups = inputs[0], attrs["num_groups"]
    require(len(shape) >= 4, "the input must have rank 4 or more")
    require(0 <= attrs["channel_dim"] < len(shape), "channel_dim is out of range")
    if attrs["channel_dim"] == 0:
        raise UnsupportedError("channels on the first axis leave no batch, and are not supported")
    channels, has_mask = shape[attrs["channel_dim"]], sum(attrs["operandSegmentSizes"][1:2])
    require(groups > 0 and channels % groups == 0, "num_groups must divide the channels")
    require(set(inputs[1 + has_mask :]) <= {(channels,)}, "weight and bias need one value for each channel")
    return shape


def _partial_statistics(tiles: int, inputs: Shapes, attrs: Attrs) -> Shape:
    """Each statistic of a row takes the width of a tile."""
    require(len(inputs[0]) >= 2, "the input must have rank 2 or more")
    has_residual = attrs["operandSegmentSizes"][1:2] == (1,) if "operandSegmentSizes" in attrs else True
    require(not has_residual or set(inputs[1:2]) <= {inputs[0]}, "the residual must have the input's shape")
    return (*inputs[0][:-1], tiles * TILE)


def _normalised_by_statistics(inputs: Shapes, attrs: Attrs) -> Shape:
    require(min(map(len, inputs[:2])) >= 2, "the input and the statistics must have rank 2 or more")
    return _last_axis_normalised([inputs[0], *inputs[2:]], attrs)


_GROUPED = "input input_mask? weight? bias?"
_GROUPING = {"num_groups": Attr(Kind.I64), "epsilon": Attr(Kind.F32, TTNN_EPSILON), **SEGMENTS}
_NORM = {"normalized_shape": Attr(Kind.I64_ARRAY), "epsilon": Attr(Kind.F32, TTIR_EPSILON), **SEGMENTS}
_TTNN_NORM = {**COMPUTE, "epsilon": Attr(Kind.F32, TTNN_EPSILON), **SEGMENTS}
_SOFTMAX = ttir_op("softmax", "input", _softmax_shape, "real", dimension=DIM, numericStable=OFF)


OPS = (
    _SOFTMAX,
    as_ttnn(_SOFTMAX, **COMPUTE),
    ttir_op("layer_norm", "input weight? bias?", _norm_shape, "norm real", **_NORM),
    ttir_op("rms_norm", "input weight? bias?", _norm_shape, "norm real", **_NORM),
    with_facts(
        ttir_op(
            "batch_norm_inference",
            "operand scale offset mean variance",
            _batch_norm_shape,
            "norm real",
            epsilon=Attr(Kind.F32),
            dimension=axis(Kind.I32),
        ),
        domains={"variance": POSITIVE},
    ),
    with_facts(
        ttir_op(
            "batch_norm_training",
            "operand scale offset running_mean running_variance",
            None,
            "real",
            epsilon=Attr(Kind.F32),
            dimension=axis(Kind.I32),
            momentum=Attr(Kind.F32),
        ),
        results=3,
        shapes=_batch_statistics,
    ),
    # TTNN's norms work on the last axis, and batch norm on axis 1 of a rank-4 tensor.
    ttnn_op("layer_norm", "input weight? bias?", _last_axis_normalised, "norm real", **_TTNN_NORM),
    ttnn_op("rms_norm", "input weight? bias?", _last_axis_normalised, "norm real", **_TTNN_NORM),
    with_facts(
        ttnn_op(
            "batch_norm_inference",
            "input running_mean? running_var? weight? bias?",
            shapes.same,
            "norm real",
            **_TTNN_NORM | {"epsilon": Attr(Kind.F32, TTIR_EPSILON)},
        ),
        domains={"running_var": POSITIVE},
    ),
    # The mask only tells the kernel which columns of a tile belong to a group.
    with_facts(
        ttir_op(
            "group_norm", _GROUPED, _group_normalised, "real", **_GROUPING, channel_dim=axis(Kind.I64, 3)
        ),
        selectors=("input_mask",),
    ),
    with_facts(ttnn_op("group_norm", _GROUPED, shapes.same, "real", **_GROUPING), selectors=("input_mask",)),
    # A norm over an axis that is cut across chips: each sums its part, and an all_gather joins the sums.
    ttnn_op(
        "rms_norm_pre_all_gather",
        "input residual?",
        partial(_partial_statistics, 1),
        **COMPUTE,
        program_config=RECORD,
        use_2d_core_grid=Attr(Kind.BOOL, None),
    ),
    ttnn_op(
        "layer_norm_pre_all_gather",
        "input residual_input? recip?",
        partial(_partial_statistics, 2),
        **COMPUTE,
        **SEGMENTS,
        program_config=RECORD,
    ),
    ttnn_op(
        "layer_norm_post_all_gather",
        "input stats weight? bias?",
        _normalised_by_statistics,
        **_TTNN_NORM,
        program_config=RECORD,
    ),
    ttnn_op(
        "dit_rms_norm_unary_fused",
        "input weight? bias? residual_input?",
        shapes.same,
        **COMPUTE,
        epsilon=Attr(Kind.F32, 1e-5),
        **SEGMENTS,
        activation=Attr(Kind.STRING, None),
    ),
)
