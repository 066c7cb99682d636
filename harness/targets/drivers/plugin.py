"""Compiles with a Tenstorrent PJRT plugin on a mocked card. Each step's IR goes to a folder."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from harness.targets.drivers.cluster import ONE_CHIP
from harness.targets.drivers.metal import ROOT_VARIABLE, metal_environment
from harness.targets.drivers.pjrt import LaunchTypes, PjrtError, Plugin, load
from harness.targets.drivers.serve import WAITING, Announce, serve


class PluginCompiler:
    """`cache` is shared by all workers of one build.

    Loading the library takes seconds, and starting a client a fiftieth of that. The client reads its
    environment once, and has threads, so each fork of this process starts its own.
    """

    def __init__(self, library: str, cache: str, environment: dict[str, str]) -> None:
        self._plugin: Plugin | None = None
        # The simulator is meant for --executor ttnn, and a plugin that was built without it would abort.
        os.environ.pop("TT_METAL_SIMULATOR", None)
        os.environ["TT_METAL_MOCK_CLUSTER_DESC_PATH"] = str(ONE_CHIP)
        os.environ.update(metal_environment(Path(cache), Path.cwd()) | environment)
        self._library = load(library)
        for unpacked in Path().glob("libtt-tt-metal-runtime-assets-*"):
            os.environ[ROOT_VARIABLE] = str(_shared(unpacked, Path(cache, "tools")))

    def __call__(
        self,
        announce: Announce,
        environment: dict[str, str],
        stablehlo: str | None,
        options: dict[str, str],
        signature: LaunchTypes | None = None,
    ) -> None:
        """The first request's `environment` holds for all later ones. A `signature` asks for a launch."""
        if self._plugin is None:
            announce(WAITING)
            os.environ.update(environment)
            self._plugin = Plugin(self._library)
        if stablehlo is not None and signature is not None:
            announce("launch")
            self._plugin.launch(stablehlo, options, signature)
        elif stablehlo is not None:
            announce("compile")
            self._plugin.compile(stablehlo, options)


def _shared(unpacked: Path, kept: Path) -> Path:
    """Each load of the packaged plugin unpacks 420 MB of tools into TMPDIR. One copy serves all workers."""
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=kept.parent) as near:
            whole = shutil.move(unpacked, near)
            # Another worker may have been first.
            with suppress(OSError):
                os.rename(whole, kept)
    shutil.rmtree(unpacked, ignore_errors=True)
    return kept


if __name__ == "__main__":
    serve(PluginCompiler, PjrtError, forks=True)
