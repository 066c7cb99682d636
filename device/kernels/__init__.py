"""What each op computes. The oracle's reference is a separate implementation: the two share nothing."""

from device.call import Kernel
from device.kernels import (
    attention,
    convolutions,
    elementwise,
    indexing,
    movement,
    neural,
    reductions,
    windows,
)

KERNELS: dict[str, Kernel] = {
    f"ttnn.{name}": kernel
    for family in (attention, convolutions, elementwise, indexing, movement, neural, reductions, windows)
    for name, kernel in family.KERNELS.items()
}
