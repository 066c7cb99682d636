import os
from math import inf, nan  # noqa: F401
from typing import Any

import numpy as np

# The inspector, ttsim and MPI would listen on sockets, and the tracker leaves a file in shared memory.
os.environ.update(
    TT_METAL_INSPECTOR="0",
    TT_METAL_INSPECTOR_RPC="0",
    TT_METAL_SIMULATOR_SERVE_OVER_SOCKETS="0",
    TT_METAL_SHM_TRACKING_DISABLED="1",
    OMPI_MCA_btl="self",
)
os.environ.setdefault("TT_LOGGER_LEVEL", "error")
if os.environ.get("TT_METAL_SIMULATOR"):
    # ttsim's manual asks for these.
    os.environ.setdefault("TT_METAL_SLOW_DISPATCH_MODE", "1")
    os.environ.setdefault("TT_METAL_DISABLE_SFPLOADMACRO", "1")

import ttnn  # type: ignore[import-not-found]

# The bounds assume that products are precise, and that partial sums are kept in f32.
PRECISE = ttnn.WormholeComputeKernelConfig(
    math_fidelity=ttnn.MathFidelity.HiFi4, math_approx_mode=False, fp32_dest_acc_en=True, packer_l1_acc=True
)
device: Any = None


def open_device() -> Any:
    global device
    device = ttnn.open_device(device_id=0, l1_small_size=1 << 15)
    return device


def tensor(elements: Any, shape: Any, dtype: Any, layout: Any, memory_config: Any) -> Any:
    carrier = {ttnn.int32: "i4", ttnn.uint32: "u4", ttnn.uint16: "u2", ttnn.uint8: "u1"}.get(dtype, "f4")
    on_host = ttnn.Tensor(np.resize(np.array(elements, carrier), shape), dtype, layout=layout)
    return on_host if memory_config is None else ttnn.to_device(on_host, device, memory_config)


def sharded(scheme: Any, grid: Any, shard: Any) -> Any:
    rows, columns = grid
    if scheme == ttnn.TensorMemoryLayout.BLOCK_SHARDED:
        corners = ttnn.CoreCoord(0, 0), ttnn.CoreCoord(columns - 1, rows - 1)
        cores = ttnn.CoreRangeSet({ttnn.CoreRange(*corners)})
    else:
        cores = ttnn.num_cores_to_corerangeset(rows * columns, device.compute_with_storage_grid_size(), True)
    spec = ttnn.ShardSpec(cores, shard, ttnn.ShardOrientation.ROW_MAJOR)
    return ttnn.MemoryConfig(scheme, ttnn.BufferType.L1, spec)


def overwritten(target: Any, _: Any) -> Any:
    """The result of a call that writes into `target`, whatever that call returns."""
    return target


def values(result: Any) -> Any:
    return np.array(ttnn.from_device(result).to_list(), float)


def computes() -> bool:
    """Builds and runs one kernel. A mocked cluster accepts that, but computes nothing."""
    probe = tensor([1.0, -2.0], (1, 2), ttnn.bfloat16, ttnn.TILE_LAYOUT, ttnn.DRAM_MEMORY_CONFIG)
    return bool(values(ttnn.neg(probe)).tolist() == [[-1.0, 2.0]])


def is_refusal(error: Exception) -> bool:
    """Whether ttnn turned an op down, as opposed to failing to build a kernel or to understand the call."""
    is_about_kernels = any(words in str(error) for words in ("jit_build", "Failed to generate binaries"))
    return isinstance(error, RuntimeError) and not is_about_kernels
