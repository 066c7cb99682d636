"""How the attributes of a StableHLO op follow when its operands get other extents."""

from compiler.dialects.stablehlo.indexing import GATHER, SCATTER
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.graph import Op
from compiler.ir.types import Shape
from harness.generators.ops import refits as ttir


def reshape(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"result_shape": ttir.reshape(op, operands, aim)["shape"]}


def broadcast(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    shape = list(aim)
    for axis, old, new in zip(
        op.attrs["broadcast_dimensions"], op.operands[0].shape, operands[0], strict=True
    ):
        if old == op.result.shape[axis]:
            shape[axis] = new
    return {"result_shape": tuple(shape)}


def slice_(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    names, old = ("start_indices", "limit_indices", "strides"), op.operands[0].shape
    if old == operands[0] and aim == op.result.shape:
        return {}
    spans = map(ttir.span, map(range, *(op.attrs[name] for name in names)), old, operands[0], aim)
    return dict(zip(names, zip(*spans, strict=True), strict=True))


def pad(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    """A crop leaves at least one element."""
    return {
        name: tuple(
            width if new == old else max(width, -((new - 1) // 2))
            for width, old, new in zip(op.attrs[name], op.operands[0].shape, operands[0], strict=True)
        )
        for name in ("edge_padding_low", "edge_padding_high")
    }


def _sizes(sizes: Shape, old: Shape, new: Shape) -> Shape:
    """A window that took a whole axis still does, and any other still fits."""
    return tuple(
        now if size == was > 1 else min(size, now) for size, was, now in zip(sizes, old, new, strict=True)
    )


def _indexed(op: Op, indices: Shape, name: str) -> Attrs:
    """A shorter index vector names fewer axes. Indices that are cut or repeated keep no promise."""
    vector = op.attrs["index_vector_dim"]
    return {name: op.attrs[name][: (*indices, 1)[vector]], "indices_are_sorted": False}


def gather(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    sizes = _sizes(op.attrs["slice_sizes"], op.operands[0].shape, operands[0])
    return {"slice_sizes": sizes, **_indexed(op, operands[1], GATHER.indexed)}


def scatter(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"unique_indices": False, **_indexed(op, operands[len(operands) // 2], SCATTER.indexed)}


def dynamic_slice(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"slice_sizes": tuple(map(min, aim, operands[0]))}


def top_k(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"k": min(aim[-1], operands[0][-1])}


def convolution(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    features = operands[0][op.attrs["input_feature_dimension"]]
    return {
        "feature_group_count": max(features // operands[1][op.attrs["kernel_input_feature_dimension"]], 1),
        "batch_group_count": min(
            op.attrs["batch_group_count"], operands[0][op.attrs["input_batch_dimension"]]
        ),
    }


def window(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    """A running fold stays one."""
    old, sizes = op.operands[0].shape, op.attrs["window_dimensions"]
    fitted = _sizes(sizes, old, operands[0])
    axes = zip(sizes, fitted, op.attrs["padding"], old, operands[0], strict=True)
    kept = [
        (size, pair)
        if was == now
        else (new, tuple(new - 1 if width == size - 1 > 0 else width for width in pair))
        for size, new, pair, was, now in axes
    ]
    return {"window_dimensions": tuple(size for size, _ in kept), "padding": tuple(pair for _, pair in kept)}


def composite(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    """Its decomposition may hold the extents that it folds as plain numbers, such as a mean's count.

    Once those change it is no longer the kernel that it names, but still a composite.
    """
    given, old = op.attrs["composite_attributes"], op.operands[0].shape if op.operands else ()
    extents = given.get("normalized_shape")
    folded = (
        extents.shape[0] if isinstance(extents, Dense) else len(old) - 1 if given.get("num_groups") else 1
    )
    is_pointwise = all(
        "elementwise" in step.definition.traits or not any(x.shape for x in step.operands)
        for step in op.regions[0].ops
    )
    if is_pointwise or not old or old[-folded:] == operands[0][-folded:]:
        return {}
    return {"name": "tilefuzz.rescaled"}
