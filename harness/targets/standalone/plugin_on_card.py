from typing import Any

import jax
import numpy as np
from jax.extend import backend


def run(program: str, inputs: list[Any], options: dict[str, str]) -> list[Any]:
    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_platforms", "tt")
    client, settings = backend.get_backend(), backend.get_compile_options(1, 1)
    settings.env_option_overrides = [("enable_const_eval_on_cpu", "false"), *options.items()]
    executable = client.compile_and_load(program, client.devices()[:1], settings)
    return [np.asarray(output) for output in executable.execute([jax.device_put(array) for array in inputs])]
