"""Runs calls of the official ttnn, in the user's interpreter.

That may be Python 3.10 with numpy 1, so this file imports little, and only plain values cross the pipe.
"""

import gc
from collections.abc import Sequence
from importlib import import_module, metadata
from typing import Any

from harness.targets.drivers.serve import Announce, serve

# How a request ends: it ran, ttnn turned an op down, or something else kept an op from running.
RAN, REFUSED, OBSTRUCTED = "ran", "refused", "obstructed"
DESCRIBE, RUN, CLOSE = "describe", "run", "close"
# Begins the line of the log that says why ttnn does not start.
NO_START = "no start: "
# The name of a tensor's dtype, its shape, and its elements in f64.
Downloaded = tuple[str, tuple[int, ...], bytes]


class StartError(Exception):
    """The interpreter has no ttnn, or ttnn has no device."""


class Runtime:
    def __init__(self) -> None:
        lack = "it cannot import ttnn"
        try:
            self._helpers = import_module("harness.targets.standalone.official_ttnn")
            lack = "ttnn opens no device; without a card, set TT_METAL_SIMULATOR to ttsim's library"
            self._device = self._helpers.open_device()
            lack = "ttnn cannot run a kernel; it needs the SFPI compiler in its runtime/sfpi folder"
            self._computes = self._helpers.computes()
        except Exception as error:
            print(f"\n{NO_START}{lack} ({reason_of(error)})", flush=True)
            raise StartError from None

    def __call__(self, announce: Announce, request: str, *arguments: Any) -> Any:
        if request == RUN:
            return self._run(announce, *arguments)
        if request == CLOSE:
            return self._helpers.ttnn.close_device(self._device)
        # A ttnn that was built from source need not be an installed package.
        version = next((package.version for package in metadata.distributions(name="ttnn")), None)
        return version, self._device.arch().name.lower(), self._computes

    def _run(
        self, announce: Announce, statements: Sequence[tuple[str, Sequence[str]]], finally_read: Sequence[str]
    ) -> tuple[str, int, str, dict[str, Downloaded], list[Downloaded]]:
        """Each statement comes with the tensors to read after it.

        Gives the ending, the position and reason of a failure, those tensors, and the ones read at the end.
        """
        names, seen, position = dict(vars(self._helpers)), {}, 0
        try:
            for position, (code, results) in enumerate(statements):
                announce(str(position))
                exec(code, names)
                seen.update({name: self._download(names[name]) for name in results})
            announce(str(position := len(statements)))
            return RAN, position, "", seen, [self._download(names[name]) for name in finally_read]
        except Exception as error:
            return (
                REFUSED if self._helpers.is_refusal(error) else OBSTRUCTED,
                position,
                reason_of(error),
                {},
                [],
            )
        finally:
            # No program may find the tensors or the cached programs of an earlier one.
            names.clear()
            gc.collect(1)
            self._device.clear_program_cache()

    def _download(self, tensor: Any) -> Downloaded:
        array = self._helpers.values(tensor)
        return tensor.dtype.name.lower(), array.shape, array.tobytes()


def reason_of(error: Exception) -> str:
    """One line, without the backtrace. tt-metal gives its reason after `info:`, and g++ after `error:`."""
    text = str(error).partition("backtrace:")[0]
    text = text.partition(" error: ")[2].partition("\n")[0] or text.partition("info:\n")[2] or text
    return " ".join(text.split())[:300] or type(error).__name__


if __name__ == "__main__":
    serve(Runtime, StartError)
