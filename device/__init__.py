"""A simulated Tenstorrent device: it holds physical buffers, and believes nothing that the IR declares."""
