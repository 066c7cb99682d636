from typing import Any

import jax
import numpy as np
from enzyme_ad.jax import enzyme_call, primitives
from jax.extend import backend


def optimised(program: str) -> str:
    pipeline = (
        f"{primitives.full_optimization_pass_pipeline()},tensor-empty-raise,drop-unsupported-attributes"
    )
    output = str(enzyme_call.run_pass_pipeline([], program, pipeline)[1])
    # Enzyme makes every function private, since JAX would call it from another module.
    return output.replace("func.func private @main(", "func.func @main(")


def run(program: str, inputs: list[Any], options: dict[str, str]) -> list[Any]:
    """XLA runs what Enzyme makes of the program."""
    print(output := optimised(program))
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_enable_x64", True)
    client = backend.get_backend()
    executable = client.compile_and_load(output, client.devices()[:1], backend.get_compile_options(1, 1))
    return list(map(np.asarray, executable.execute(list(map(jax.device_put, inputs)))))
