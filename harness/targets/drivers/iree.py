"""Compiles and runs with IREE, on the CPU."""

from functools import lru_cache
from typing import Any

import ml_dtypes
import numpy as np
from iree import runtime
from iree.compiler import api

from harness.targets.drivers.flags import split_flags
from harness.targets.drivers.serve import PARSING, Announce, serve

_FLAGS = (
    "--iree-input-type=stablehlo",
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=generic",
    "--iree-input-demote-f64-to-f32=false",
)
_TYPES = runtime.HalElementType
_ELEMENT_TYPES = {
    np.dtype(numpy_type): hal_type
    for numpy_type, hal_type in (
        (np.bool_, _TYPES.BOOL_8),
        (ml_dtypes.bfloat16, _TYPES.BFLOAT_16),
        (ml_dtypes.float8_e4m3fn, _TYPES.FLOAT_8_E4M3_FN),
        (ml_dtypes.float8_e4m3fnuz, _TYPES.FLOAT_8_E4M3_FNUZ),
        (ml_dtypes.float8_e5m2, _TYPES.FLOAT_8_E5M2),
        (ml_dtypes.float8_e5m2fnuz, _TYPES.FLOAT_8_E5M2_FNUZ),
        *((f"float{bits}", getattr(_TYPES, f"FLOAT_{bits}")) for bits in (16, 32, 64)),
        *((f"int{bits}", getattr(_TYPES, f"SINT_{bits}")) for bits in (8, 16, 32, 64)),
        *((f"uint{bits}", getattr(_TYPES, f"UINT_{bits}")) for bits in (8, 16, 32, 64)),
    )
}


class IreeCompiler:
    def __init__(self) -> None:
        self._config = runtime.Config("local-sync")

    def __call__(
        self,
        announce: Announce,
        stablehlo: str,
        inputs: list[Any] | None,
        as_text: bool = False,
        compiled: tuple[bytes, str] | None = None,
        as_binary: bool = False,
        search: tuple[Any, ...] = (),
    ) -> list[Any]:
        """`compiled` is a binary from an earlier request, and the name of the program's function in it.

        `search` names one of `SEARCHES`, and has its further arguments.
        """
        if search:
            # Only blame needs the MLIR bindings, so a worker starts without them.
            from harness.targets.drivers.iree_search import SEARCHES

            return list(SEARCHES[search[0]](*_program_and_flags(stablehlo), *search[1:]))
        if as_text:
            return [_compile(stablehlo, announce, as_text=True).decode()]
        binary, entry = compiled or (_compile(stablehlo, announce), "main")
        if inputs is None:
            return [binary] if as_binary else []
        announce("execute")
        module = runtime.VmModule.copy_buffer(self._config.vm_instance, binary)
        context = runtime.VmContext(self._config.vm_instance, [*self._config.default_vm_modules, module])
        arguments, results = runtime.VmVariantList(len(inputs)), runtime.VmVariantList(1)
        for array in inputs:
            arguments.push_ref(self._to_device(array))
        context.invoke(module.lookup_function(entry), arguments, results)
        return [
            _to_host(results.get_as_object(index, runtime.HalBufferView)) for index in range(len(results))
        ]

    def _to_device(self, array: Any) -> Any:
        # The bindings know no bf16, so all data crosses as unsigned integers.
        device = self._config.device
        bits = np.require(array, requirements="C").view(f"u{array.itemsize}")
        memory, usage = runtime.MemoryType.DEVICE_LOCAL, runtime.BufferUsage.DEFAULT
        return device.allocator.allocate_buffer_copy(memory, usage, device, bits, _ELEMENT_TYPES[array.dtype])


# `check` and the reducer run one program on many inputs.
@lru_cache(maxsize=8)
def _compile(text: str, announce: Announce, as_text: bool = False) -> bytes:
    stablehlo, flags = _program_and_flags(text)
    with api.Session() as session:
        session.set_flags(*flags)
        source = api.Source.wrap_buffer(session, stablehlo.encode(), buffer_name="case")
        output = api.Output.open_membuffer()
        # Left to the session, the source could be closed before the invocation that refers to it.
        with session.invocation() as invocation:
            invocation.enable_console_diagnostics()
            announce(PARSING)
            if not invocation.parse_source(source):
                raise RuntimeError("the parser failed")
            announce("compile")
            if not invocation.execute():
                raise RuntimeError("the compilation failed")
            (invocation.output_ir if as_text else invocation.output_vm_bytecode)(output)
        return bytes(output.map_memory())


def _program_and_flags(text: str) -> tuple[str, list[str]]:
    program, flags = split_flags(text)
    return program, [*_FLAGS, *(f"--{name}={value}" for name, value in flags.items())]


def _to_host(view: Any) -> Any:
    bits = np.dtype(f"u{_TYPES.dense_byte_count(view.element_type)}")
    return view.map().asarray(view.shape, bits).copy()


if __name__ == "__main__":
    serve(IreeCompiler, RuntimeError)
