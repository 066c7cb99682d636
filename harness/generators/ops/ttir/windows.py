"""Images and window geometry, which the recipes of convolutions and pools share."""

from math import prod

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import TILE, Shape
from harness.generators.operands import fresh
from harness.generators.program_builder import ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.style import FLOATS

NHWC = (0, 1, 2, 3)
NCHW = (0, 2, 3, 1)
# A window over a longer axis stays small, since its cost grows with both.
MOST_BROAD = 132


# The sides of the patches and of the largest kernels that vision and audio models have, and a tile's edge.
_BROAD_SIDES = (7, 8, 11, 14, 14, 16, 16, 17, 32, 33)
_MOST_DEPTH = 4


def broad_space(program: ProgramBuilder, rank: int) -> Shape:
    """Spatial extents for a large window. Any before the last two stay short, as a video's frames do."""
    rng = program.rng
    side = rng.pick(_BROAD_SIDES) * (rng.pick((1, 2, 4)) if rank == 1 else 1)
    space = [rng.between(2, _MOST_DEPTH) for _ in range(rank - 2)]
    space += [side, rng.pick((side, side, rng.pick(_BROAD_SIDES)))][:rank]
    # Each index of an outer axis costs whole tiles.
    program.make_room(TILE * prod(space))
    return tuple(space)


def broad_window(rng: Rng, extent: int) -> tuple[int, int]:
    """The size and stride of a window that takes most of an axis, or cuts it into patches."""
    size = max(rng.pick((extent, extent, extent, extent - 1, extent // 2)), 1)
    return size, rng.pick((size, size, 1, 2))


def image(program: ProgramBuilder, kinds: tuple[str, ...] = FLOATS) -> Value:
    """A new NHWC tensor."""
    rng = program.rng
    height, width, channels = rng.between(2, 6), rng.between(1, 8), min(program.extent(), 64)
    if program.broad:
        return fresh(program, (1, *broad_space(program, 2), rng.between(1, 4)), program.dtype(kinds))
    if program.square:
        width = height = channels if channels <= 6 else height
    return fresh(program, (rng.pick((1, 1, 1, 2)), height, width, channels), program.dtype(kinds))


def abbreviated(rng: Rng, sizes: tuple[int, ...]) -> int | tuple[int, ...]:
    """The sizes, sometimes in TTIR's short form, where a repeated value or pair is given once."""
    while len(sizes) > 1 and sizes[: len(sizes) // 2] == sizes[len(sizes) // 2 :] and rng.chance():
        sizes = sizes[: len(sizes) // 2]
    return sizes if len(sizes) > 1 else sizes[0]


def geometry(
    program: ProgramBuilder, extents: tuple[int, int], *, pool: bool
) -> tuple[tuple[int, int], Attrs]:
    """A kernel size, and the stride, dilation and padding. No window of a pool lies wholly in the padding."""
    rng, axes = program.rng, []
    for extent in extents:
        kernel, stride, dilation = (
            rng.pick((1, 2, 2, 3, 3) * 3 + (4, 5) * pool),
            rng.pick((1, 1, 2, 3)),
            rng.pick((1,) * 5 + (2,)),
        )
        if program.broad and extent <= MOST_BROAD:
            (kernel, stride), dilation = broad_window(rng, extent), 1
        most = kernel // 2 if pool else 2
        before, after = rng.pick(((0, 0), (kernel // 2,) * 2, (rng.between(0, most), rng.between(0, most))))
        if program.plain and not program.broad:
            kernel, dilation, before, after = rng.pick((2, 3) if pool else (1, 3)), 1, 0, 0
        if dilation * (kernel - 1) >= extent + (0 if pool and dilation > 1 else before + after):
            kernel, dilation, before, after = min(kernel, extent), 1, 0, 0
        axes.append((kernel, stride, dilation, before, after))
    if extents[0] <= extents[1] and rng.chance():
        axes[1] = axes[0]
    kernels, strides, dilations, befores, afters = zip(*axes, strict=True)
    sizes = {"stride": strides, "dilation": dilations, "padding": befores + afters}
    return (kernels[0], kernels[1]), {name: abbreviated(rng, value) for name, value in sizes.items()}
