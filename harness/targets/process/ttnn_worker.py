"""The process that holds the official ttnn, in an interpreter that need not have Tilefuzz."""

import os
import shutil
from pathlib import Path

from harness.targets.drivers.official_ttnn import NO_START
from harness.targets.process.worker import Worker
from harness.targets.protocol import TargetError

_DRIVER = "harness.targets.drivers.official_ttnn"
# This makes the `harness` package importable, and nothing beside it: our numpy must not hide ttnn's.
_BOOTSTRAP = """
import runpy, sys, types
sys.modules["harness"] = types.ModuleType("harness")
sys.modules["harness"].__path__ = [sys.argv.pop(1)]
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
_PATH_VARIABLES = (
    "TT_METAL_SIMULATOR",
    "TT_METAL_MOCK_CLUSTER_DESC_PATH",
    "TT_METAL_CACHE",
    "TT_METAL_HOME",
    "TT_METAL_RUNTIME_ROOT",
    "PYTHONPATH",
)


class TtnnWorker(Worker):
    def __init__(self, python: str) -> None:
        found = shutil.which(os.path.expanduser(python))
        if found is None:
            raise TargetError(f"--ttnn-python {python}: there is no such program")
        if (simulator := os.environ.get("TT_METAL_SIMULATOR")) and not os.path.exists(simulator):
            raise TargetError(f"TT_METAL_SIMULATOR is {simulator}, but there is no such file")
        # A link must not be followed, since it is what ties an interpreter to its virtual environment.
        self._python = os.path.abspath(found)
        try:
            super().__init__(_DRIVER)
        except OSError as error:
            self._sandbox.close()
            raise TargetError(f"--ttnn-python {python}: {error.strerror}") from None

    def _program(self) -> tuple[list[str], dict[str, str]]:
        # The worker runs in another folder, where relative paths would mean something else.
        environment = {
            name: os.pathsep.join(map(os.path.abspath, value.split(os.pathsep)))
            for name in _PATH_VARIABLES
            if (value := os.environ.get(name))
        }
        return [self._python, "-c", _BOOTSTRAP, str(Path(__file__).parents[2]), _DRIVER], environment

    def _start(self) -> None:
        try:
            super()._start()
        except TargetError:
            last = self.log.strip().rpartition("\n")[2]
            reason = last.removeprefix(NO_START) if last.startswith(NO_START) else f"it ends at once ({last})"
            raise TargetError(f"--executor ttnn, with {self._python}: {reason}") from None
