import sys
from typing import Any
from unittest.mock import Mock

import jax
import numpy as np
from jax.extend import backend


def run(program: str, inputs: list[Any], options: dict[str, str]) -> list[Any]:
    # JAX loads every plugin that is installed, and this one takes long.
    sys.modules["jax_plugins.libtt"] = Mock()
    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_platforms", "cpu")
    client = backend.get_backend()
    executable = client.compile_and_load(program, client.devices()[:1], backend.get_compile_options(1, 1))
    return [np.asarray(output) for output in executable.execute([jax.device_put(array) for array in inputs])]
