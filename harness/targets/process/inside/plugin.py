"""Compiles with a Tenstorrent PJRT plugin that believes it has a card. Each step's IR goes to a folder."""

import fcntl
import os
from pathlib import Path

from harness.targets.process.inside.pjrt import PjrtError, Plugin
from harness.targets.process.inside.serve import Announce, serve


class PluginCompiler:
    """All workers of a machine share `cache`, since the firmware is built anew for each new path."""

    def __init__(self, library: str, cache: str) -> None:
        self._lock = Path(cache, "lock")
        os.environ.update(
            TT_METAL_MOCK_CLUSTER_DESC_PATH=str(Path(__file__).with_name("one_blackhole.yaml")),
            TT_METAL_CACHE=cache,
            TT_LOGGER_LEVEL="fatal",
            # The inspector would listen on a port, and the tracker leave a file in shared memory.
            TT_METAL_INSPECTOR="0",
            TT_METAL_INSPECTOR_RPC="0",
            TT_METAL_SHM_TRACKING_DISABLED="1",
        )
        with self._lock.open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            # Each load unpacks the plugin's tools into TMPDIR, over those that are there.
            os.environ["TMPDIR"] = cache
            try:
                self._plugin = Plugin(library)
            except (OSError, AttributeError) as error:
                raise PjrtError(f"it is no PJRT plugin: {error}") from None
            # The client keeps a file in TMPDIR that no other may rewrite.
            os.environ["TMPDIR"] = os.getcwd()
            self._client = self._plugin.create_client()

    def __call__(self, announce: Announce, stablehlo: str, level: int, folder: str) -> None:
        with self._lock.open() as lock:
            if level:
                # The optimiser builds kernels with those tools.
                fcntl.flock(lock, fcntl.LOCK_SH)
            self._plugin.compile(
                self._client, stablehlo, {"export_path": folder, "optimization_level": str(level)}
            )


if __name__ == "__main__":
    serve(PluginCompiler, PjrtError, forks=True)
