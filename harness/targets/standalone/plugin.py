import os
import subprocess
import sys
import tempfile
from pathlib import Path

COMPILE = """\
import sys
from jax.extend import backend
client = backend.get_backend()
settings = backend.get_compile_options(1, client.device_count())
settings.env_option_overrides = [tuple(word.split("=", 1)) for word in sys.argv[1:]]
client.compile_and_load(sys.stdin.read(), client.devices(), settings)
"""


def dumps(program: str, options: dict[str, str], cluster: str) -> str:
    """The IR after each pass, from a mocked `cluster`. The first run builds firmware, for minutes."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tt-mlir-repro").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {
        "JAX_PLATFORMS": "tt",
        "TT_METAL_MOCK_CLUSTER_DESC_PATH": "cluster.yaml",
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
        Path(scratch, "cluster.yaml").write_text(cluster)
        done = subprocess.run(
            command, input=program, env=environment, cwd=scratch, capture_output=True, text=True
        )
    if done.returncode:
        lines = done.stderr.splitlines()
        passes = [line for line in lines if "IR Dump Before" in line]
        said = [line for line in lines if "error" in line.lower()] or lines[-5:]
        sys.exit("\n".join([*passes[-1:], *said, f"The compiler failed, with status {done.returncode}."]))
    return done.stderr
