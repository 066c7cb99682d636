"""How a tensor is split over cores, and where a result goes when no memory config is asked for."""

from compiler.ir.chip import Chip
from compiler.ir.types import TILE, Layout, Memory, Shape, physical_extent, round_up
from device.call import Call, ops
from device.tiling import shard_counts

_TO_DRAM = frozenset(ops("matmul linear concat"))


def misfit(shape: Shape, layout: Layout, chip: Chip) -> str | None:
    """Why the shards of `layout` cannot hold a tensor, if they cannot."""
    if layout.shard is None:
        return None
    cores = layout.grid[0] * layout.grid[1]
    if cores > chip.cores:
        return f"the chip has only {chip.cores} cores"
    if layout.tiled and (layout.shard[0] % TILE or layout.shard[1] % TILE):
        return "a shard is not a whole number of tiles"
    room = {Memory.HEIGHT_SHARDED: (cores, 1), Memory.WIDTH_SHARDED: (1, cores)}.get(
        layout.memory, layout.grid
    )
    down, across = shard_counts(shape, layout)
    if down > room[0] or across > room[1]:
        return f"it takes {down}x{across} shards"
    return None


def split(shape: Shape, tiled: bool, memory: Memory, grid: tuple[int, int]) -> Layout:
    """An even split over `grid`."""
    if not memory.is_sharded:
        return Layout(tiled, memory)
    cores = grid[0] * grid[1]
    down, across = {Memory.HEIGHT_SHARDED: (cores, 1), Memory.WIDTH_SHARDED: (1, cores)}.get(memory, grid)
    rows, columns = physical_extent(shape, tiled)
    unit = TILE if tiled else 1
    return Layout(
        tiled, memory, grid, (round_up(-(-rows // down), unit), round_up(-(-columns // across), unit))
    )


def inherited(call: Call, tiled: bool) -> Layout:
    """The layout of a result for which nothing was requested."""
    layout, shape = call.layout, call.result.shape
    if call.op.name in _TO_DRAM:
        return Layout(tiled, Memory.DRAM)
    if layout.shard is None or shape == call.shape:
        return layout._replace(tiled=tiled)
    return split(shape, tiled, layout.memory, layout.grid)
