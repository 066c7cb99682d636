"""A stand-in for the official ttnn, which knows `abs`, `neg` and the layout ops.

FAKE_TTNN names a way for it to go wrong, mostly in `abs`.
"""

import os
from enum import Enum
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np

FAULT = os.environ.get("FAKE_TTNN")
DataType = Enum("DataType", "FLOAT32 BFLOAT16 INT32 UINT32 UINT16 UINT8")
globals().update({member.name.lower(): member for member in DataType})
TILE_LAYOUT = ROW_MAJOR_LAYOUT = DRAM_MEMORY_CONFIG = L1_MEMORY_CONFIG = "a setting"
MathFidelity = WormholeComputeKernelConfig = close_device = deallocate = MagicMock()


class Tensor:
    def __init__(self, array, dtype, **ignored):
        self.array, self.dtype = array, dtype

    def to_list(self):
        return (self.array * (FAULT != "mocked")).tolist()


def open_device(**ignored):
    if FAULT == "no-device":
        raise RuntimeError("No chips detected in the cluster")
    assert os.environ["TT_METAL_SIMULATOR_SERVE_OVER_SOCKETS"] == os.environ["TT_METAL_INSPECTOR_RPC"] == "0"
    return SimpleNamespace(arch=lambda: SimpleNamespace(name="WORMHOLE_B0"), clear_program_cache=lambda: None)


def to_device(x, *ignored, **also_ignored):
    return x


from_device = to_layout = to_memory_config = to_device


def neg(x, **ignored):
    return Tensor(-x.array, x.dtype)


def abs(x, **ignored):
    if FAULT == "refuses":
        raise RuntimeError(
            "TT_FATAL @ unary.cpp:12: is_even\ninfo:\nthe width 7 is odd\nbacktrace:\n --- frames"
        )
    if FAULT == "no-kernel":
        raise RuntimeError("TT_THROW @ jit_build/build.cpp:67: x\ninfo:\nabs.cpp:3: error: division by zero")
    if FAULT == "no-instruction":
        print("[17] ERROR: UnsupportedFunctionality: tensix_sfpgt: lreg_dest=9", flush=True)
        os._exit(1)
    return Tensor(np.abs(x.array) + (FAULT == "wrong"), x.dtype)
