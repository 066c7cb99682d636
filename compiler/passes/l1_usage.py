"""How a tensor is spread over the cores, and how many bytes of one core's L1 tensors and ops need."""

from functools import cache, lru_cache

from compiler.ir.chip import Chip
from compiler.ir.graph import Op
from compiler.ir.types import BFP4, BFP8, TILE, DType, Layout, Memory, TensorType, physical_extent, round_up

# A tile of block floats also holds the shared exponents.
_BLOCK_TILE_BYTES = {BFP8: 1088, BFP4: 576}
_WITHOUT_KERNEL = ("layout", "creation", "empty")
_MAX_ROW_TILES = 32
_MAX_CONTRACTION_TILES = 8


@cache
def _tile_bytes(dtype: DType) -> int:
    return _BLOCK_TILE_BYTES.get(dtype) or TILE * TILE * dtype.bits // 8


def _parts(total: int, size: int) -> int:
    return -(-total // size)


@lru_cache(maxsize=4096)
def placed(type_: TensorType, memory: Memory, chip: Chip) -> TensorType:
    """`type_` in `memory`; if that is sharded, over as many cores as its tiles or rows allow."""
    tiled = type_.layout is None or type_.layout.tiled
    if not memory.is_sharded:
        return type_.with_layout(Layout(tiled, memory))
    most = {Memory.HEIGHT_SHARDED: (chip.cores, 1), Memory.WIDTH_SHARDED: (1, chip.cores)}.get(
        memory, chip.grid
    )
    rows, columns = physical_extent(type_.shape, tiled)
    height = round_up(_parts(rows, most[0]), TILE if tiled else 1)
    width = round_up(_parts(columns, most[1]), TILE)
    return type_.with_layout(
        Layout(tiled, memory, (_parts(rows, height), _parts(columns, width)), (height, width))
    )


@lru_cache(maxsize=4096)
def tensor_bytes(type_: TensorType, chip: Chip) -> int:
    layout, tile = type_.layout, _tile_bytes(type_.dtype)
    if layout is None or not layout.memory.in_l1:
        return 0
    if layout.shard is not None:
        return layout.shard[0] * layout.shard[1] * tile // (TILE * TILE)
    rows, columns = physical_extent(type_.shape, layout.tiled)
    pages, page = (
        (rows * columns // (TILE * TILE), tile) if layout.tiled else (rows, columns * tile // (TILE * TILE))
    )
    return _parts(pages, chip.cores) * round_up(page, chip.noc_l1_address_align_bytes)


def scratch_bytes(op: Op) -> int:
    """The circular buffers through which an op streams its tiles while it runs."""
    if not op.results or op.definition.is_call or not op.definition.traits.isdisjoint(_WITHOUT_KERNEL):
        return 0
    first = (op.operands or op.results)[0].type
    staged = 0
    if op.name == "ttnn.softmax" or "norm" in op.definition.traits:
        staged = min(_parts(first.shape[-1], TILE), _MAX_ROW_TILES)
    elif "in_channels" in op.attrs:
        staged = 2 * min(_parts(op.attrs["in_channels"], TILE), _MAX_CONTRACTION_TILES)
    elif op.name in ("ttnn.matmul", "ttnn.linear"):
        depth = first.shape[-2:][0 if op.attrs["transpose_a"] else -1]
        staged = 2 * min(_parts(depth, TILE), _MAX_CONTRACTION_TILES)
    streamed = sum([_tile_bytes(value.type.dtype) for value in op.operands[:3] + op.results])
    return 2 * streamed + staged * _tile_bytes(first.dtype)
