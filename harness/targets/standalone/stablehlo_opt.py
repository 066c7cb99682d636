import shlex
import subprocess
import tempfile
from typing import Any

import jax
import numpy as np
from jax.extend import backend


def optimised(program: str, command: str) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        print(program, file=file, flush=True)
        words = shlex.split(command)
        words += [] if "-" in words else [file.name]
        return subprocess.run(words, input=program, stdout=subprocess.PIPE, text=True, check=True).stdout


def run(program: str, inputs: list[Any], options: dict[str, str]) -> list[Any]:
    """XLA runs what the command makes of the program."""
    print(output := optimised(program, options["command"]))
    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_platforms", "cpu")
    cpu = backend.get_backend()
    loaded = cpu.compile_and_load(output, cpu.devices()[:1], backend.get_compile_options(1, 1))
    return [np.asarray(result) for result in loaded.execute([jax.device_put(each) for each in inputs])]
