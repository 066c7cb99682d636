"""Compiles and runs with XLA, on the CPU."""

from typing import Any

import jax
import numpy as np
from jax.extend import backend

from harness.targets.workers.serve import Announce, serve


class XlaCompiler:
    def __init__(self) -> None:
        jax.config.update("jax_enable_x64", True)
        jax.config.update("jax_platforms", "cpu")
        self._client = backend.get_backend()
        self._devices = self._client.devices()[:1]

    def __call__(self, announce: Announce, stablehlo: str, inputs: list[Any]) -> list[Any]:
        announce("compile")
        executable = self._client.compile_and_load(
            stablehlo, self._devices, backend.get_compile_options(1, 1)
        )
        announce("execute")
        outputs = executable.execute([jax.device_put(array) for array in inputs])
        return [np.asarray(output) for output in outputs]


if __name__ == "__main__":
    serve(XlaCompiler, jax.errors.JaxRuntimeError)
