"""Ops that measure, regroup or summarise a tensor's axes."""

import re
from math import prod

from compiler.dialects import shapes, windows
from compiler.dialects.records import SEGMENTS, axis, stating, ttir_op, ttnn_op
from compiler.dialects.shapes import Shapes, require
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.errors import UnsupportedError
from compiler.ir.types import I32, Shape

_GROUP = re.compile(r"\(([\w\s]*)\)|(\w+)")
_SIZES = Attr(Kind.I32_OR_ARRAY)
_GROUPED = "input input_mask? weight? bias?"
_GROUPING = {"num_groups": Attr(Kind.I64), "epsilon": Attr(Kind.F32, 9.999999960041972e-13), **SEGMENTS}


def regrouping(pattern: str) -> list[list[int]]:
    """For each axis of the result of a pattern such as "z y x -> (y z) x", the operand's axes in it."""
    require(pattern.count("->") == 1, "the pattern needs one ->")
    before, after = pattern.split("->")
    if "(" in before:
        raise UnsupportedError("a pattern that splits an axis is not supported")
    names, groups = before.split(), [(many or one).split() for many, one in _GROUP.findall(after)]
    placed = sorted(name for group in groups for name in group)
    require(not _GROUP.sub("", after).strip(), "the pattern takes names, and groups of them in brackets")
    require(
        placed == sorted(set(names)) == sorted(names), "the pattern must name each axis once on each side"
    )
    return [list(map(names.index, group)) for group in groups]


def _rearranged(inputs: Shapes, attrs: Attrs) -> Shape:
    groups = regrouping(attrs["pattern"])
    require(sum(map(len, groups)) == len(inputs[0]), "the pattern must name as many axes as the input has")
    return tuple(prod(inputs[0][axis] for axis in group) for group in groups)


def _measured(inputs: Shapes, attrs: Attrs) -> Shape:
    require(0 <= attrs["dimension"] < len(inputs[0]), "dimension is out of range")
    return (1,)


def _globally_pooled(inputs: Shapes, attrs: Attrs) -> Shape:
    if len(inputs[0]) != 4:
        raise UnsupportedError("a global pool is supported at rank 4 only")
    return inputs[0][0], 1, 1, inputs[0][3]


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


OPS = (
    ttir_op("rearrange", "input", _rearranged, "closed", pattern=Attr(Kind.STRING)),
    stating(ttir_op("get_dimension_size", "operand", _measured, dimension=axis(Kind.I32)), dtypes=(I32,)),
    ttir_op("global_avg_pool2d", "input", _globally_pooled, "real"),
    # An index counts the pixels of one image, row by row. Nothing reads the `output` destinations.
    stating(
        ttir_op(
            "max_pool2d_with_indices",
            "input output*",
            windows.pool2d,
            "closed positions",
            **dict.fromkeys(("kernel", "stride", "padding", "dilation"), _SIZES),
            ceil_mode=Attr(Kind.BOOL),
        ),
        results=2,
        selectors=("output",),
        dtypes=("input", I32),
    ),
    # The mask only tells the kernel which columns of a tile belong to a group.
    stating(
        ttir_op(
            "group_norm", _GROUPED, _group_normalised, "real", **_GROUPING, channel_dim=axis(Kind.I64, 3)
        ),
        selectors=("input_mask",),
    ),
    stating(ttnn_op("group_norm", _GROUPED, shapes.same, "real", **_GROUPING), selectors=("input_mask",)),
)
