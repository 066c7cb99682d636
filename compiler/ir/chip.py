"""What compiler and device both know of a chip: the figures of its `system_desc`."""

from typing import NamedTuple


class Chip(NamedTuple):
    arch: str
    grid: tuple[int, int]
    l1_size: int
    l1_unreserved_base: int
    num_dram_channels: int
    dram_channel_size: int
    dram_unreserved_base: int
    noc_l1_address_align_bytes: int
    noc_dram_address_align_bytes: int

    @property
    def cores(self) -> int:
        return self.grid[0] * self.grid[1]

    @property
    def usable_l1(self) -> int:
        """Bytes of one core's L1 that tensors and scratch space share."""
        return self.l1_size - self.l1_unreserved_base


WORMHOLE = Chip("wormhole_b0", (8, 8), 1499136, 99104, 12, 1073741824, 32, 16, 32)
BLACKHOLE = Chip("blackhole", (10, 11), 1572864, 177280, 8, 4278190080, 1048704, 16, 64)
CHIPS = {chip.arch: chip for chip in (WORMHOLE, BLACKHOLE)}
