import re
import sys
from typing import Any
from unittest.mock import Mock

import jax
import numpy as np
from jax.extend import backend
from jax.extend.sharding import GSPMDSharding


def host_client() -> Any:
    # JAX loads every installed plugin, whatever the platform, and tt-mlir's takes seconds to unpack.
    sys.modules["jax_plugins.libtt"] = Mock()
    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_num_cpu_devices", 32)
    return backend.get_backend()


def compile_for_devices(client: Any, program: str, flags: dict[str, str]) -> Any:
    count = max(map(int, re.findall(r"mhlo\.num_partitions = (\d+)", program)), default=1)
    options = backend.get_compile_options(1, count, device_assignment=np.arange(count).reshape(1, count))
    options.executable_build_options.use_spmd_partitioning = count > 1
    options.executable_build_options.use_shardy_partitioner = count > 1
    options.env_option_overrides = [(name, _typed(value)) for name, value in flags.items()]
    return client.compile_and_load(program, client.devices()[:count], options)


def _typed(value: str) -> bool | int | str:
    return int(value) if value.isdecimal() else {"true": True, "false": False}.get(value, value)


def run_on_devices(executable: Any, inputs: list[Any]) -> list[Any]:
    """With whole tensors in and out."""
    devices = executable.local_devices()
    if len(devices) == 1:
        return [np.asarray(output) for output in executable.execute([jax.device_put(x) for x in inputs])]
    taken = zip(inputs, executable.get_parameter_shardings() or (), strict=True)
    arrays = [jax.device_put(array, GSPMDSharding(devices, sharding)) for array, sharding in taken]
    shards = executable.execute_sharded(arrays).disassemble_into_single_device_arrays()
    given = zip(shards, executable.get_output_shardings(), strict=True)
    return [_joined(parts, devices, sharding) for parts, sharding in given]


def _joined(parts: list[Any], devices: list[Any], sharding: Any) -> Any:
    counts = [*sharding.tile_assignment_dimensions, *[1] * parts[0].ndim]
    shape = tuple(extent * count for extent, count in zip(parts[0].shape, counts, strict=False))
    return np.asarray(
        jax.make_array_from_single_device_arrays(shape, GSPMDSharding(devices, sharding), parts)
    )


def run(program: str, inputs: list[Any], options: dict[str, str]) -> list[Any]:
    flags = {name: value for name, value in options.items() if name.startswith("xla_")}
    return run_on_devices(compile_for_devices(host_client(), program, flags), inputs)
