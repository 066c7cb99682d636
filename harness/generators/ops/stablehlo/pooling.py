"""Recipes for StableHLO's window reduction and its gradient."""

from functools import partial

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import Shape
from harness.generators.operands import tensor
from harness.generators.ops.extents import refitted_sizes
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.stablehlo import regions
from harness.generators.ops.stablehlo.folds import fold_of, with_companions
from harness.generators.ops.stablehlo.windows import WindowAxis, any_window_axis, signal, window_attrs
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import ALL_KINDS, FLOATS


def _slides(program: ProgramBuilder, shape: Shape, *, dilates: bool, broad: bool = False) -> list[WindowAxis]:
    """A window for each axis.

    It moves over the two spatial axes of an image, as in a pool, or over any axes. A `broad` window is
    large along one axis only, since a compiler may unroll it element by element.
    """
    rng, rank = program.rng, len(shape)
    moving = rng.pick(((1, 2), (2, 3))) if rank == 4 and rng.chance(0.6) else rng.some(range(rank))
    return [
        any_window_axis(program, extent, dilates=dilates, broad=broad and axis == moving[-1])
        if axis in moving
        else WindowAxis()
        for axis, extent in enumerate(shape)
    ]


def _reduce_window(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng = program.rng
    slides, axis, usual = (
        _slides(program, x.shape, dilates=rng.chance(0.6), broad=program.broad),
        rng.axis(x.type.rank),
        "maximum",
    )
    if rng.chance(0.2) and (extent := x.shape[axis]) <= 300:
        # A cumulative reduction, from either end.
        running = WindowAxis(extent, padding=rng.pick(((extent - 1, 0), (extent - 1, 0), (0, extent - 1))))
        slides = [running if other == axis else WindowAxis() for other in range(x.type.rank)]
        usual = "add"
    inputs = with_companions(program, x, (0,) * 7 + (1,))
    starts, body = fold_of(program, inputs, usual)
    attrs = window_attrs(
        slides, "window_dimensions", "window_strides", "padding", "base_dilations", "window_dilations"
    )
    dtypes = [value.dtype for value in inputs]
    return program.results(name, *inputs, *starts, result_dtypes=dtypes, regions=(body,), **attrs)[0]


def _select_and_scatter(program: ProgramBuilder, name: str, x: Value) -> Value:
    """The gradient of a max pool or a min pool. Each window holds some of the input."""
    slides = [
        slide._replace(padding=(min(slide.padding[0], slide.size - 1), min(slide.padding[1], slide.size - 1)))
        for slide in _slides(program, x.shape, dilates=False)
    ]
    source = tensor(program, tuple(map(WindowAxis.count, slides, x.shape)), x.dtype)
    select = regions.comparator((x.dtype,), ((0, program.rng.pick(("GE", "GE", "LE"))),), False, None)
    return program.results(
        name,
        x,
        source,
        regions.start_of(program, "add", x.dtype),
        result_dtypes=(x.dtype,),
        regions=(select, regions.fold_body(("add",), (x.dtype,))),
        **window_attrs(slides, "window_dimensions", "window_strides", "padding"),
    )[0]


def _refit_window(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    """Fit the window to the new extents. A window that expresses a cumulative reduction still does."""
    old, sizes = op.operands[0].shape, op.attrs["window_dimensions"]
    fitted = refitted_sizes(sizes, old, operands[0])
    axes = zip(sizes, fitted, op.attrs["padding"], old, operands[0], strict=True)
    kept = [
        (size, pair)
        if was == now
        else (new, tuple(new - 1 if width == size - 1 > 0 else width for width in pair))
        for size, new, pair, was, now in axes
    ]
    return {"window_dimensions": tuple(size for size, _ in kept), "padding": tuple(pair for _, pair in kept)}


RECIPES = {
    "stablehlo.reduce_window": Recipe(
        Group.WINDOWS,
        _reduce_window,
        ranks=(1, 5),
        start=partial(signal, kinds=ALL_KINDS),
        refit=_refit_window,
    ),
    "stablehlo.select_and_scatter": Recipe(Group.WINDOWS, _select_and_scatter, FLOATS, (1, 4), start=signal),
}
