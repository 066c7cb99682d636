"""Compiles and runs with XLA, on the CPU."""

from functools import lru_cache
from typing import Any

import jax
import numpy as np
from jax.extend import backend

from harness.targets.process.inside.serve import PARSING, Announce, serve


class XlaCompiler:
    def __init__(self) -> None:
        jax.config.update("jax_enable_x64", True)
        jax.config.update("jax_platforms", "cpu")
        client, options = backend.get_backend(), backend.get_compile_options(1, 1)
        # `check` and the reducer run one program on many inputs.
        self._compile = lru_cache(8)(
            lambda text: client.compile_and_load(text, client.devices()[:1], options)
        )

    def __call__(self, announce: Announce, stablehlo: str, inputs: list[Any] | None) -> list[Any]:
        announce("compile")
        try:
            executable = self._compile(stablehlo)
        except jax.errors.JaxRuntimeError as error:
            if "Failed to parse" in str(error):
                announce(PARSING)
            raise
        if inputs is None:
            return []
        announce("execute")
        outputs = executable.execute([jax.device_put(array) for array in inputs])
        return [np.asarray(output) for output in outputs]


if __name__ == "__main__":
    serve(XlaCompiler, jax.errors.JaxRuntimeError)
