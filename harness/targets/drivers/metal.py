"""The environment in which tt-metal serves a compiler, without a card."""

import os
from collections.abc import Iterable
from pathlib import Path

from harness.targets.drivers import kernel_stand_in

REAL_KERNELS_VARIABLE = "TILEFUZZ_REAL_KERNELS"
ROOT_VARIABLE = "TT_METAL_RUNTIME_ROOT"
# The stand-in's kernels stay in the compiler's scratch folder, so that no real card ever loads them.
BUILT = "built"
# Real kernels make the optimiser and a launch this much slower.
_KERNEL_SLOWDOWN = 20
# Where tt-mlir's source tree keeps tt-metal.
IN_TT_MLIR = "third_party/tt-metal/src/tt-metal"


def metal_environment(cache: Path, scratch: Path) -> dict[str, str]:
    """`cache` may be shared by all processes of one build."""
    quiet = {
        "TT_LOGGER_LEVEL": "fatal",
        # The inspector would listen on a port, and the tracker leave a file in shared memory.
        "TT_METAL_INSPECTOR": "0",
        "TT_METAL_INSPECTOR_RPC": "0",
        "TT_METAL_SHM_TRACKING_DISABLED": "1",
    }
    if os.environ.get(REAL_KERNELS_VARIABLE):
        return quiet | {"TT_METAL_CACHE": str(cache / "real")}
    return quiet | {"TT_METAL_CACHE": str(scratch / BUILT)} | kernel_stand_in.install(cache / "stand-in")


def kernel_slowdown() -> int:
    return _KERNEL_SLOWDOWN if os.environ.get(REAL_KERNELS_VARIABLE) else 1


def runtime_root(places: Iterable[Path]) -> dict[str, str]:
    """Names the user's tt-metal, or else the first of `places` that exists, by its absolute path."""
    given = os.environ.get(ROOT_VARIABLE)
    root = given or next((place for place in places if place.is_dir()), None)
    return {ROOT_VARIABLE: os.path.abspath(root)} if root else {}
