import os
import subprocess
import sys
import tempfile
from pathlib import Path

# One Blackhole P150 card, which the plugin only needs to believe in.
CLUSTER = """\
arch: {0: blackhole}
chips: {}
chips_with_mmio: [{0: 0}]
ethernet_connections: []
boards: [[{board_id: 4398046511105}, {board_type: p150}, {chips: [0]}]]
harvesting:
  0: {noc_translation: true, harvest_mask: 3, dram_harvesting_mask: 0, eth_harvesting_mask: 288,
      pcie_harvesting_mask: 2}
"""
COMPILE = """\
import sys
from jax.extend import backend
client, settings = backend.get_backend(), backend.get_compile_options(1, 1)
settings.env_option_overrides = [tuple(word.split("=", 1)) for word in sys.argv[1:]]
client.compile_and_load(sys.stdin.read(), client.devices()[:1], settings)
"""


def dumps(program: str, options: dict[str, str]) -> str:
    """The IR after each pass, from a mocked card. The first run builds firmware, for about a minute."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tt-mlir-repro").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cluster.yaml").write_text(CLUSTER)
    environment = os.environ | {
        "JAX_PLATFORMS": "tt",
        "TT_METAL_MOCK_CLUSTER_DESC_PATH": str(folder / "cluster.yaml"),
        "TT_METAL_CACHE": str(folder),
        "TMPDIR": str(folder),
        "TT_METAL_INSPECTOR": "0",
        "TT_METAL_INSPECTOR_RPC": "0",
        "TT_METAL_SHM_TRACKING_DISABLED": "1",
        "TT_LOGGER_LEVEL": "fatal",
        "TTXLA_LOGGER_LEVEL": "VERBOSE",
    }
    settings = {"enable_const_eval_on_cpu": "false", **options}
    command = [sys.executable, "-c", COMPILE, *(f"{name}={value}" for name, value in settings.items())]
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            command, input=program, env=environment, cwd=scratch, capture_output=True, text=True
        )
    if done.returncode:
        lines = done.stderr.splitlines()
        passes = [line for line in lines if "IR Dump Before" in line]
        said = [line for line in lines if "error" in line.lower()] or lines[-5:]
        sys.exit("\n".join([*passes[-1:], *said, f"The compiler failed, with status {done.returncode}."]))
    return done.stderr
