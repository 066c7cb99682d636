"""Recipes for TTIR's pools and upsampling."""

from functools import partial

from compiler.dialects import windows
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import I32, Shape
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.ttir.windows import abbreviated, geometry, image
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS, NUMBERS


def _pool(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng = program.rng
    kernel, attrs = geometry(program, (x.shape[1], x.shape[2]), pool=True)
    if name == "avg_pool2d":
        attrs["count_include_pad"] = rng.chance(0.65)
        attrs["divisor_override"] = None if program.plain else rng.pick((None,) * 6 + (1, 3))
    return program.op(
        name, x, kernel=abbreviated(rng, kernel), ceil_mode=not program.plain and rng.chance(0.4), **attrs
    )


def _upsample(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng = program.rng
    scale = abbreviated(rng, (rng.pick((1, 2, 2, 2, 3)), program.count((1, 2, 2, 2, 3, 4))))
    return program.op(name, x, scale_factor=scale, mode=rng.pick(("nearest", "bilinear")))


def _pool_with_indices(program: ProgramBuilder, name: str, x: Value) -> Value:
    kernel, attrs = geometry(program, (x.shape[1], x.shape[2]), pool=True)
    attrs |= {"kernel": kernel, "ceil_mode": program.rng.chance(0.3)}
    return program.results(name, x, result_dtypes=(x.dtype, I32), **attrs)[0]


def _refit_pool(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    kernel = windows.pair(op.attrs["kernel"])
    fitted = tuple(map(min, kernel, operands[0][1:3]))
    return {} if fitted == kernel else {"kernel": fitted, "padding": 0}


RECIPES = {
    **dict.fromkeys(
        ("max_pool2d", "avg_pool2d"),
        Recipe(Group.WINDOWS, _pool, FLOATS, (4, 4), start=image, refit=_refit_pool),
    ),
    "upsample2d": Recipe(Group.WINDOWS, _upsample, FLOATS, (4, 4), start=image),
    "global_avg_pool2d": Recipe(
        Group.AXES, lambda program, name, x: program.op(name, x), FLOATS, (4, 4), start=image
    ),
    "max_pool2d_with_indices": Recipe(
        Group.AXES,
        _pool_with_indices,
        NUMBERS,
        (4, 4),
        start=partial(image, kinds=NUMBERS),
        refit=_refit_pool,
    ),
}
