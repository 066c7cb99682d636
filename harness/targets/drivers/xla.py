"""Compiles and runs with XLA, on the CPU."""

import os
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

import jax
from jaxlib import utils
from jaxlib.mlir import ir

from harness.targets.drivers.flags import split_flags
from harness.targets.drivers.hlo import as_stablehlo
from harness.targets.drivers.serve import PARSING, Announce, serve
from harness.targets.standalone.xla import compile_for_devices, host_client, run_on_devices


class XlaCompiler:
    def __init__(self) -> None:
        client = host_client()
        # `check` and the reducer run one program on many inputs.
        self._compile = lru_cache(8)(lambda text: compile_for_devices(client, *split_flags(text)))

    def __call__(
        self,
        announce: Announce,
        stablehlo: str,
        inputs: list[Any] | None,
        as_text: bool = False,
        is_dump: bool = False,
        stack_file: str | None = None,
    ) -> list[Any]:
        """With `is_dump` the text is one of XLA's dumps, and the answer is its StableHLO, if it has one.

        With `stack_file`, a crash leaves its native stack there. The process is then fit for nothing else.
        """
        if stack_file is not None:
            os.dup2(os.open(stack_file, os.O_WRONLY), sys.stderr.fileno())
            utils.install_failure_signal_handler(call_previous_handler=False)
        if is_dump:
            try:
                return [as_stablehlo(stablehlo)]
            except (RuntimeError, ValueError, KeyError, ir.MLIRError):
                return []
        announce("compile")
        try:
            executable = self._compile(stablehlo)
        except jax.errors.JaxRuntimeError as error:
            if "Failed to parse" in str(error):
                announce(PARSING)
            if folder := split_flags(stablehlo)[1].get("xla_dump_to"):
                Path(folder, "error").write_text(str(error), encoding="utf-8")
            raise
        if as_text:
            return ["\n".join(module.to_string() for module in executable.hlo_modules())]
        if inputs is None:
            return []
        announce("execute")
        return run_on_devices(executable, inputs)


if __name__ == "__main__":
    serve(XlaCompiler, jax.errors.JaxRuntimeError)
