"""Compiles and runs with XLA, on the CPU."""

import sys
from functools import lru_cache, partial
from typing import Any

import jax
from jax.extend import backend

from harness.targets.process.inside.serve import PARSING, Announce, serve
from harness.targets.process.inside.xla_mesh import compile_for_devices, run_on_devices


class XlaCompiler:
    def __init__(self) -> None:
        # JAX loads every installed plugin, whatever the platform, and tt-mlir's takes seconds to unpack.
        sys.modules["jax_plugins"] = None  # type: ignore[assignment]
        jax.config.update("jax_enable_x64", True)
        jax.config.update("jax_platforms", "cpu")
        jax.config.update("jax_num_cpu_devices", 32)
        # `check` and the reducer run one program on many inputs.
        self._compile = lru_cache(8)(partial(compile_for_devices, backend.get_backend()))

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
        return run_on_devices(executable, inputs)


if __name__ == "__main__":
    serve(XlaCompiler, jax.errors.JaxRuntimeError)
