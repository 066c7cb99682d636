"""Ops that move elements by their attributes alone: reshapes, transposes, slices, joins and pads."""

import re
from collections.abc import Sequence
from math import prod

from compiler.dialects import shapes
from compiler.dialects.shapes import Shapes, require
from compiler.dialects.tt.declaring import (
    DIM,
    ON,
    as_ttnn,
    axis,
    check_keeps_dtype,
    per_axis,
    ttir_op,
    ttnn_op,
    with_facts,
)
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.definition import RESULT
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.types import Shape

_GROUP = re.compile(r"\(([\w\s]*)\)|(\w+)")


def _reshape_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    shape, size = tuple(attrs["shape"]), prod(inputs[0])
    if shape.count(-1) == 1 and (known := -prod(shape)) > 0:
        shape = shapes.with_extent(shape, shape.index(-1), size // known)
    if prod(shape) != size or min(shape, default=0) < 0:
        raise InvalidError(f"{list(inputs[0])} cannot be reshaped to {list(attrs['shape'])}")
    return shape


def _transpose_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    require(len(inputs[0]) >= 2, "the input must have rank 2 or more")
    return tuple(inputs[0][axis] for axis in shapes.transposition(attrs, len(inputs[0])))


def _squeeze_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    shape = inputs[0]
    axis = shapes.axis_of(attrs["dim"], len(shape))
    require(shape[axis] == 1, "only an axis of extent 1 can be squeezed")
    require(len(shape) > 1, "the result must have rank 1 or more")
    return shape[:axis] + shape[axis + 1 :]


def _unsqueeze_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    shape = inputs[0]
    axis = shapes.axis_of(attrs["dim"], len(shape) + 1)
    return (*shape[:axis], 1, *shape[axis:])


def _broadcast_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    shape = _repeated(inputs[0], attrs["broadcast_dimensions"])
    shapes.broadcast_shapes(inputs[0], shape)
    return shape


def _repeat_interleave_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    axis = shapes.axis_of(attrs["dim"], len(inputs[0]))
    require(attrs["repeats"] > 0, "repeats must be positive")
    return shapes.with_extent(inputs[0], axis, inputs[0][axis] * attrs["repeats"])


def _slice_static_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    return tuple(map(len, shapes.slice_ranges(inputs[0], attrs)))


def _index_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    shape, axis = inputs[0], attrs["dim"]
    require(0 <= axis < len(shape), f"dim {axis} is out of range for rank {len(shape)}")
    taken = shapes.slice_range(shape[axis], attrs["begin"], attrs["end"], attrs["step"])
    require(0 <= taken.start < shape[axis], f"begin {attrs['begin']} is out of range")
    return shapes.with_extent(shape, axis, len(taken))


def _pad_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    widths = attrs["padding"]
    require(len(widths) == 2 * len(inputs[0]), "padding needs a low and a high width for each axis")
    shape = tuple(map(sum, zip(inputs[0], widths[::2], widths[1::2], strict=True)))
    require(all(extent >= 0 for extent in shape), "the padding crops more than there is")
    return shape


def _repeated(shape: Shape, counts: Sequence[int]) -> Shape:
    require(len(counts) == len(shape), "there must be one count for each axis")
    require(all(count > 0 for count in counts), "counts must be positive")
    return tuple(extent * count for extent, count in zip(shape, counts, strict=True))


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


def selected_runs(extent: int, attrs: Attrs) -> list[range]:
    """What an `index_select` takes: `length` elements from `begin`, and again after each `stride`."""
    begin, length, stride = attrs["begin"], attrs["length"], attrs["stride"] or extent
    require(
        0 < length <= stride <= extent, "length must be from 1 to the stride, and that at most the extent"
    )
    require(0 <= begin <= extent - length, "the first run must lie inside the input")
    return [range(start, min(start + length, extent)) for start in range(begin, extent, stride)]


def _selected(inputs: Shapes, attrs: Attrs) -> Shape:
    dim = shapes.axis_of(attrs["dim"], len(inputs[0]))
    return shapes.with_extent(inputs[0], dim, sum(map(len, selected_runs(inputs[0][dim], attrs))))


_COPY, _FLAT = "movement closed", "movement closed flat"
_AXES, _COUNTS = axis(Kind.I64_ARRAY), per_axis(Kind.I64_ARRAY)
_BOUNDS = dict.fromkeys(("begins", "ends", "step"), per_axis(Kind.I32_LIST))
_SPAN = dict.fromkeys(("begin", "end", "step"), Attr(Kind.I32))
_RUN = {"begin": Attr(Kind.SI32), "length": Attr(Kind.SI32), "stride": Attr(Kind.SI32, 0)}
_TTIR = (
    ttir_op("transpose", "input", _transpose_shape, _COPY, dim0=DIM, dim1=DIM),
    ttir_op("permute", "input", shapes.permute, _COPY, permutation=_AXES),
    ttir_op("reshape", "input", _reshape_shape, _FLAT, shape=per_axis(Kind.I32_LIST, of=RESULT)),
    ttir_op("squeeze", "input", _squeeze_shape, _FLAT, dim=DIM),
    ttir_op("unsqueeze", "input", _unsqueeze_shape, _FLAT, dim=axis(Kind.SI32, of=RESULT)),
    ttir_op("broadcast", "input", _broadcast_shape, _COPY, broadcast_dimensions=_COUNTS),
    ttir_op(
        "repeat",
        "input",
        lambda inputs, attrs: _repeated(inputs[0], attrs["repeat_dimensions"]),
        _COPY,
        repeat_dimensions=_COUNTS,
    ),
    ttir_op("repeat_interleave", "input", _repeat_interleave_shape, _COPY, repeats=Attr(Kind.UI32), dim=DIM),
    with_facts(ttir_op("slice_static", "input", _slice_static_shape, _COPY, **_BOUNDS), check_keeps_dtype),
    with_facts(
        ttir_op("index", "input", _index_shape, _COPY, dim=axis(Kind.I32), **_SPAN), check_keeps_dtype
    ),
    ttir_op("concat", "inputs*", shapes.concat, _COPY, dim=DIM),
    with_facts(
        ttir_op(
            "pad", "input", _pad_shape, "movement", padding=per_axis(Kind.I32_ARRAY), value=Attr(Kind.F32)
        ),
        elements=("value",),
    ),
    ttir_op("reverse", "input", shapes.reverse, _COPY, dimensions=_AXES),
    ttir_op("rearrange", "input", _rearranged, "closed", pattern=Attr(Kind.STRING)),
    with_facts(ttir_op("index_select", "input", _selected, "closed", dim=DIM, **_RUN), check_keeps_dtype),
)
_BY_NAME = {op.name.removeprefix("ttir."): op for op in _TTIR}


OPS = (
    *_TTIR,
    *(
        as_ttnn(_BY_NAME[name])
        for name in ("transpose", "reshape", "repeat_interleave", "slice_static", "concat")
    ),
    as_ttnn(_BY_NAME["permute"], pad_value=Attr(Kind.F32, None)),
    as_ttnn(_BY_NAME["pad"], use_multicore=ON),
    ttnn_op(
        "repeat",
        "input",
        lambda inputs, attrs: _repeated(inputs[0], attrs["repeat_dims"]),
        "movement closed",
        repeat_dims=per_axis(Kind.SHAPE),
    ),
)
