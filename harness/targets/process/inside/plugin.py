"""Compiles with a Tenstorrent PJRT plugin that believes it has a card. Each step's IR goes to a folder."""

import fcntl
import os
from pathlib import Path

from harness.targets.process.inside.pjrt import PjrtError, Plugin, load
from harness.targets.process.inside.serve import WAITING, Announce, serve


class PluginCompiler:
    """All workers of a machine share `cache`, since the firmware is built anew for each new path.

    Loading the library takes seconds, and starting a client a hundredth of that. The client reads its
    environment once, and has threads, so each copy of this process starts its own.
    """

    def __init__(self, library: str, cache: str) -> None:
        self._lock = Path(cache, "lock")
        self._plugin: Plugin | None = None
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
            self._library = load(library)
        # The client keeps a file in TMPDIR that no other may rewrite.
        os.environ["TMPDIR"] = os.getcwd()

    def __call__(
        self, announce: Announce, environment: dict[str, str], stablehlo: str | None, options: dict[str, str]
    ) -> None:
        """The first request's `environment` holds for all later ones."""
        with self._lock.open() as lock:
            announce(WAITING)
            if self._plugin is None:
                # A client may build firmware with the unpacked tools, and the optimiser kernels.
                fcntl.flock(lock, fcntl.LOCK_SH)
                os.environ.update(environment)
                self._plugin = Plugin(self._library)
            if stablehlo is not None:
                fcntl.flock(lock, fcntl.LOCK_UN if options["optimization_level"] == "0" else fcntl.LOCK_SH)
                announce("compile")
                self._plugin.compile(stablehlo, options)


if __name__ == "__main__":
    serve(PluginCompiler, PjrtError, forks=True)
