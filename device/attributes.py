"""How the device reads an op's dialect attributes. An attribute that it does not know is unsupported."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from compiler.dialects import ttnn
from compiler.ir.attributes import Attrs, Record
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.types import DTYPES_BY_SPELLING, DType, Layout, Memory, physical_extent
from device.call import Request

# Fields that say how work is split or buffered, and leave the values as they are.
SCHEDULING = {
    "matmul_program_config": (
        *("compute_with_storage_grid_size", "in0_block_w", "out_subblock_h", "out_subblock_w"),
        *("out_block_h", "out_block_w", "per_core_m", "per_core_n", "fuse_batch", "transpose_mcast"),
        *("mcast_in0", "gather_in0", "hop_cores", "num_global_cb_receivers"),
    ),
    "conv2d_config": (
        *("reallocate_halo_output", "act_block_h_override", "act_block_w_div", "reshard_if_not_optimal"),
        *("override_sharding_config", "shard_layout", "core_grid", "transpose_shards"),
        *("enable_act_double_buffer", "enable_weights_double_buffer", "enable_kernel_stride_folding"),
        "config_tensors_in_dram",
    ),
    "conv3d_config": (
        *("t_out_block", "w_out_block", "h_out_block", "c_out_block", "c_in_block"),
        "compute_with_storage_grid_size",
    ),
    "program_config": (
        *("compute_with_storage_grid_size", "sub_core_grids", "q_chunk_size", "k_chunk_size"),
        *("exp_approx_mode", "max_cores_per_head_batch"),
    ),
    "conv2d_slice_config": ("", "slice_type", "num_slices"),
    # These trade precision for speed. The device always computes as at hifi4 with an f32 accumulator.
    "compute_config": (
        *("math_fidelity", "math_approx_mode", "fp32_dest_acc_en", "packer_l1_acc", "dst_full_sync_en"),
    ),
}
_MODELLED = {
    "matmul_program_config": ("fused_activation", "untilize_out"),
    "conv2d_config": ("weights_dtype", "activation", "deallocate_activation", "output_layout"),
}
_KNOWN = {name: {*fields, *_MODELLED.get(name, ())} for name, fields in SCHEDULING.items()}
CONFIGURED = frozenset(op.name for op in ttnn.OPS if not _KNOWN.keys().isdisjoint(op.attrs))

_DTYPES = DTYPES_BY_SPELLING | {
    "si32": DType.I32,
    "u32": DType.UI32,
    "u16": DType.UI16,
    "u8": DType.UI8,
}
# The first match wins, so the sharded kinds come first: a sharded memory config also mentions "l1".
_MEMORIES = {memory.spelling: memory for memory in reversed(Memory)} | {
    "system_memory": Memory.HOST,
    "system": Memory.HOST,
}
_NO_REQUEST = Request()


def _words(value: Any) -> Iterator[str]:
    """The bare words in a record, however deeply they are nested."""
    if isinstance(value, Record):
        for _, field in value.fields:
            yield from _words(field)
    elif isinstance(value, str):
        yield value


def choose(value: Any, choices: dict[str, Any], what: str) -> Any:
    """The entry of `choices` for the first of its keys that occurs in the attribute `value`."""
    mentioned = list(_words(value))
    for word, choice in choices.items():
        if word in mentioned:
            return choice
    raise UnsupportedError(f"the device does not know the {what} '{' '.join(mentioned)}'")


def dtype_named(value: Any) -> DType:
    dtype: DType = choose(value, _DTYPES, "data type")
    return dtype


def is_tile(value: Any) -> bool:
    return bool(choose(value, {"tile": True, "row_major": False}, "layout"))


def config_field(attrs: Attrs, config: str, field: str) -> Any:
    """A field of a config record; None if either is absent."""
    record = attrs.get(config)
    return None if record is None else record.get(field)


def check_configs(op: Op) -> None:
    for name, known in _KNOWN.items():
        record = op.attrs.get(name)
        for field, _ in () if record is None else record.fields:
            if field not in known:
                raise UnsupportedError(f"the device does not know the field '{field}' of {name}")


@lru_cache(maxsize=1024)
def _request_for(dtype: DType, place: Layout) -> Request:
    return Request(dtype, place.tiled, place)


def request_of(op: Op) -> Request:
    """What tt-mlir's runtime asks of ttnn: the declared result, unless an older attribute says otherwise.

    A result that declares no layout asks for nothing, as a bare call of ttnn does.
    """
    declared, attrs = op.results[0].type, op.attrs
    place = declared.layout
    request = _NO_REQUEST if place is None else _request_for(declared.dtype, place)
    dtype, layout, config = attrs["dtype"], attrs["layout"], attrs["memory_config"]
    if layout is not None:
        # The older `to_layout` changes only what it names.
        request = _NO_REQUEST if op.name == "ttnn.to_layout" else request
        request = request._replace(tiled=is_tile(layout))
    if dtype is not None:
        request = request._replace(dtype=dtype_named(dtype))
    if config is not None:
        memory = choose(config, _MEMORIES, "memory config")
        if place is None or place.memory is not memory:
            whole = physical_extent(declared.shape, True) if memory.is_sharded else None
            place = Layout(True, memory, shard=whole)
        request = request._replace(place=place)
    return request
