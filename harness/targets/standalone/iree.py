from typing import Any

import ml_dtypes  # noqa: F401 (it gives numpy its bfloat16)
import numpy as np
from iree import compiler, runtime

FLAGS = ["--iree-llvmcpu-target-cpu=generic", "--iree-input-demote-f64-to-f32=false"]
KINDS = {"b": "BOOL", "f": "FLOAT", "i": "SINT", "u": "UINT", "V": "BFLOAT"}


def run(program: str, inputs: list[Any], options: dict[str, str]) -> list[Any]:
    flags = [*FLAGS, *(f"--{name}={value}" for name, value in options.items() if name.startswith("iree-"))]
    binary = compiler.compile_str(
        program, input_type="stablehlo", target_backends=["llvm-cpu"], extra_args=flags
    )
    config, types = runtime.Config("local-sync"), runtime.HalElementType
    module = runtime.VmModule.copy_buffer(config.vm_instance, binary)
    context = runtime.VmContext(config.vm_instance, [*config.default_vm_modules, module])
    arguments, results = runtime.VmVariantList(len(inputs)), runtime.VmVariantList(1)
    # The bindings know no bf16, so all data crosses as unsigned integers.
    for array in inputs:
        name = f"{KINDS[array.dtype.kind]}_{8 * array.itemsize}"
        if array.dtype.name.startswith("float8_"):
            name = array.dtype.name.upper().replace("FLOAT8", "FLOAT_8").replace("FN", "_FN")
        element = getattr(types, name)
        place = runtime.MemoryType.DEVICE_LOCAL, runtime.BufferUsage.DEFAULT, config.device
        bits = array.view(f"u{array.itemsize}")
        arguments.push_ref(config.device.allocator.allocate_buffer_copy(*place, bits, element))
    context.invoke(module.lookup_function("main"), arguments, results)
    views = [results.get_as_object(index, runtime.HalBufferView) for index in range(len(results))]
    return [
        view.map().asarray(view.shape, np.dtype(f"u{types.dense_byte_count(view.element_type)}")).copy()
        for view in views
    ]
