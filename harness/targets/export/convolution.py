"""Convolutions. `conv2d` has many spellings, and the others have one or two."""

from collections.abc import Sequence

from compiler.dialects.stablehlo.convolution import CONVOLUTION_AXES
from compiler.dialects.tt.convolution import geometry
from compiler.dialects.windows import Window, conv_axes, window_of
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from harness.targets.export import ops
from harness.targets.export.contractions import factors, product_dtype
from harness.targets.export.ops import Padding
from harness.targets.export.site import Rule, Site, unified
from harness.targets.export.windows import NHWC, arranged, chosen_layout, needed_padding, padded_explicitly


def _groups_as_batches(image: Value, layout: str, groups: int) -> Value:
    x = arranged(image, layout, NHWC)
    batch, *space, features = x.shape
    x = ops.transpose(ops.reshape(x, (batch, *space, groups, features // groups)), (3, 0, 1, 2, 4))
    return arranged(ops.reshape(x, (groups * batch, *space, features // groups)), NHWC, layout)


def _sliding(site: Site, window: Window, padding: Padding, space: Sequence[int]) -> Attrs:
    """The attributes that say how a kernel moves along the axes `space`."""
    # With a gap after each element and every distance doubled, the taps meet what they met before.
    spread = 2 if site.spelled("lhs-dilation") else 1
    return {
        "window_strides": [window.stride[axis] * spread for axis in space],
        "lhs_dilation": [spread] * len(space),
        "rhs_dilation": [window.dilation[axis] * spread for axis in space],
        "padding": [(padding[axis][0] * spread, padding[axis][1] * spread) for axis in space],
    }


def _conv2d(site: Site, image: Value, weight: Value, bias: Value | None = None) -> Value:
    axes = conv_axes(site.attrs)
    given = "".join(NHWC[axes.index(axis)] for axis in range(4))
    extents, results = (dict(zip(given, shape, strict=True)) for shape in (image.shape, site.shape))
    window = window_of(site.attrs, weight.shape[2:])
    padding = needed_padding(site, window, extents, results)
    layout, kernel = chosen_layout(site, given), "01io" if site.spelled("kernel-hwio") else "oi01"
    result_layout = layout[::-1] if site.spelled("result-layout") else layout
    is_a_column = (extents["1"], results["1"], window.kernel[1], padding[1]) == (1, 1, 1, (0, 0))
    space = (0,) if is_a_column and site.spelled("fewer-axes") else (0, 1)
    if len(space) == 1:
        layout, kernel, result_layout = (text.replace("1", "") for text in (layout, kernel, result_layout))

    image, weight = factors(site, image, weight)
    groups = [site.attrs["groups"], 1]
    if groups[0] > 1 and site.spelled("batch-groups"):
        image, groups = _groups_as_batches(image, given, groups[0]), groups[::-1]
    flips = site.spelled("window-reversal")
    weight = arranged(ops.reverse(weight, [2 + axis for axis in space if flips]), "oi01", kernel)
    image, padding = padded_explicitly(site, arranged(image, given, layout), layout, padding, 0)

    numbers: Attrs = {}
    for names, order, lone in zip(
        CONVOLUTION_AXES, (layout, kernel, result_layout), ("bf", "io", "bf"), strict=True
    ):
        places = *map(order.index, lone), [order.index(str(axis)) for axis in space]
        numbers.update(zip(names, places, strict=True))
    shape, dtype = tuple(results[axis] for axis in result_layout), product_dtype(site, image)
    result = ops.make(
        "convolution",
        (image, weight),
        shape,
        dtype=dtype,
        window_reversal=[flips] * len(space),
        feature_group_count=groups[0],
        batch_group_count=groups[1],
        **numbers,
        **_sliding(site, window, padding, space),
    )
    if bias is not None:
        result, bias = unified(result, bias)
        bias = ops.reshape(bias, (results["f"],))
        result = ops.apply("add", result, ops.broadcast(bias, shape, (result_layout.index("f"),)))
    return arranged(result, result_layout, given)


def _edges_repeated(x: Value, axis: int, margin: int) -> Value:
    first, last = (ops.slab(x, axis, at, at + 1) for at in (0, x.shape[axis] - 1))
    return ops.concatenate([*[first] * margin, x, *[last] * margin], axis) if margin else x


def _as_plain_weight(weight: Value, groups: int) -> Value:
    """A transposed convolution's [input, output in a group, ...] as [output, input in a group, ...]."""
    channels, filters, *kernel = weight.shape
    grouped = ops.reshape(weight, (groups, channels // groups, filters, *kernel))
    swapped = ops.transpose(grouped, (0, 2, 1, *range(3, grouped.type.rank)))
    return ops.reshape(swapped, (groups * filters, channels // groups, *kernel))


def _convolve(site: Site, image: Value, weight: Value, bias: Value | None = None) -> Value:
    count, groups = image.type.rank - 2, site.attrs["groups"]
    stride, dilation, before, after, more, axes = geometry(site.attrs, count)
    (image, weight), ones, space = factors(site, image, weight), (1,) * count, range(2, 2 + count)
    padding, spread, flips = list(zip(before, after, strict=True)), ones, False
    if site.attrs.get("padding_mode") == "replicate":
        for axis, margin in zip(axes[1:-1], before, strict=True):
            image = _edges_repeated(image, axis, margin)
        padding = [(0, 0)] * count
    if "output_padding" in site.attrs:
        spans = [(size - 1) * spacing for size, spacing in zip(weight.shape[2:], dilation, strict=True)]
        padding = [
            (span - low, span - high + extra)
            for span, (low, high), extra in zip(spans, padding, more, strict=True)
        ]
        stride, spread, flips = ones, stride, site.spelled("window-reversal")
        weight = _as_plain_weight(weight if flips else ops.reverse(weight, space), groups)
    numbers: Attrs = {}
    placed = axes[0], axes[-1], axes[1:-1]
    for names, places in zip(CONVOLUTION_AXES, (placed, (1, 0, space), placed), strict=True):
        numbers.update(zip(names, places, strict=True))
    result = ops.make(
        "convolution",
        (image, weight),
        site.shape,
        dtype=product_dtype(site, image),
        window_strides=stride,
        padding=padding,
        lhs_dilation=spread,
        rhs_dilation=dilation,
        window_reversal=[flips] * count,
        feature_group_count=groups,
        batch_group_count=1,
        **numbers,
    )
    if bias is None:
        return result
    result, bias = unified(result, bias)
    return ops.apply("add", result, ops.broadcast(bias, site.shape))


EXPORTS: dict[str, Rule] = {
    "conv2d": _conv2d,
    **dict.fromkeys(("conv1d", "conv3d", "conv_transpose2d"), _convolve),
}
