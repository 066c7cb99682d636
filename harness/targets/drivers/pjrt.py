"""As much of the PJRT C API as compiling and launching take. Going through JAX takes three times as long."""

import ctypes
from collections.abc import Sequence
from math import prod

from harness.targets.drivers.cluster import partitions

# Places in `PJRT_Api`'s table of functions, which follows five words of header.
_HEADER_WORDS = 5
# The table only grows within a major version; we take no minor one older than this.
_MAJOR_VERSION, _LEAST_MINOR_VERSION = 0, 40
_ERROR_DESTROY, _ERROR_MESSAGE, _PLUGIN_INITIALIZE = 0, 1, 3
_CLIENT_CREATE, _CLIENT_DEVICES, _CLIENT_COMPILE, _BUFFER_FROM_HOST = 10, 16, 20, 22
_LOADED_EXECUTABLE_DESTROY, _EXECUTE = 50, 55
# `PJRT_Buffer_Type`, from 1.
_TYPES = ("i1", "i8", "i16", "i32", "i64", "ui8", "ui16", "ui32", "ui64", "f16", "f32", "f64", "bf16")
_WIDEST_BYTES = 8
_EXECUTE_OPTIONS_WORDS = 16
_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
_Struct = ctypes.Array[ctypes.c_size_t]
_at = ctypes.addressof

# The dtype and shape of each argument, and the number of results.
LaunchTypes = tuple[list[tuple[str, Sequence[int]]], int]


class PjrtError(Exception):
    pass


def load(library: str) -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(library)
        loaded.GetPjrtApi.restype = ctypes.POINTER(ctypes.c_size_t)
    except (OSError, AttributeError) as error:
        raise PjrtError(f"it is no PJRT plugin: {error}") from None
    return loaded


def check_table(size: int, version: int) -> None:
    """`size` and `version` are the first and last word of the table's header."""
    minor, major = divmod(version, 1 << 32)
    needed = (_HEADER_WORDS + _EXECUTE + 1) * ctypes.sizeof(ctypes.c_size_t)
    if major != _MAJOR_VERSION or minor < _LEAST_MINOR_VERSION or size < needed:
        known = f"{_MAJOR_VERSION}.{_LEAST_MINOR_VERSION} and later {_MAJOR_VERSION}.x"
        raise PjrtError(
            f"the plugin has PJRT API {major}.{minor} in {size} bytes, but Tilefuzz knows {known}"
        )


class Plugin:
    """A plugin with one client."""

    def __init__(self, library: ctypes.CDLL) -> None:
        self._api = library.GetPjrtApi()
        check_table(self._api[0], self._api[_HEADER_WORDS - 1])
        self._call(_PLUGIN_INITIALIZE)
        # No options and no key-value store; the client comes back in the seventh field.
        self._client = self._call(_CLIENT_CREATE, *[0] * 9)[6]

    def compile(self, mlir: str, options: dict[str, str]) -> None:
        self._call(_LOADED_EXECUTABLE_DESTROY, self._compiled(mlir, options))

    def launch(self, mlir: str, options: dict[str, str], signature: LaunchTypes) -> None:
        """Run a program on zeros. Nothing is freed, so the process should end soon."""
        arguments, result_count = signature
        executable = self._compiled(mlir, options)
        device = ctypes.c_size_t.from_address(self._call(_CLIENT_DEVICES, self._client, 0, 0)[1]).value
        zeros = bytes(_WIDEST_BYTES * max((prod(shape) for _, shape in arguments), default=0))
        buffers = _words([self._buffer(device, zeros, *argument) for argument in arguments])
        results, settings = _words([0] * result_count), _struct(*[0] * _EXECUTE_OPTIONS_WORDS)
        given, taken = _words([_at(buffers)]), _words([_at(results)])
        self._call(_EXECUTE, executable, _at(settings), _at(given), 1, len(arguments), _at(taken), 0, 0)

    def _compiled(self, mlir: str, options: dict[str, str]) -> int:
        # tt-xla reads the count only for a program without inputs, which it would compile for one chip. The
        # packaged plugin, given a count, leaves results sharded without saying by which axes.
        chips = partitions(mlir) if "@main()" in mlir else 1
        code, form, proto = mlir.encode(), b"mlir", _compile_options(options, chips)
        program = _struct(*_span(code), *_span(form))
        return self._call(_CLIENT_COMPILE, self._client, _at(program), *_span(proto), 0)[-1]

    def _buffer(self, device: int, data: bytes, dtype: str, shape: Sequence[int]) -> int:
        dims = _words(shape)
        tensor = _span(data)[0], _TYPES.index(dtype) + 1, _at(dims), len(shape)
        # No strides, and the data is copied at once.
        return self._call(_BUFFER_FROM_HOST, self._client, *tensor, 0, 0, 0, device, 0, 0, 0, 0)[-1]

    def _call(self, function: int, *fields: int) -> list[int]:
        """The fields of the function's argument, as it leaves them."""
        argument = _struct(*fields)
        error = self._invoke(function, argument)
        if error:
            query = _struct(error, 0, 0)
            self._invoke(_ERROR_MESSAGE, query)
            message = ctypes.string_at(query[3], query[4]).decode(errors="replace")
            self._invoke(_ERROR_DESTROY, _struct(error))
            raise PjrtError(message)
        return argument[2:]

    def _invoke(self, function: int, argument: _Struct) -> int | None:
        error: int | None = _FUNCTION(self._api[_HEADER_WORDS + function])(argument)
        return error


def _struct(*fields: int) -> _Struct:
    """Each struct starts with its size and a list of extensions, and every field that we use is one word."""
    return _words(((len(fields) + 2) * ctypes.sizeof(ctypes.c_size_t), 0, *fields))


def _words(values: Sequence[int]) -> _Struct:
    return (ctypes.c_size_t * len(values))(*values)


def _span(data: bytes) -> tuple[int, int]:
    return ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p).value or 0, len(data)


def _compile_options(options: dict[str, str], chips: int) -> bytes:
    """A `CompileOptionsProto` with `executable_build_options.num_partitions` and `env_option_overrides`."""
    return _field(3, bytes((5 << 3, chips))) + b"".join(
        _field(7, _field(1, name.encode()) + _field(2, _field(1, value.encode())))
        for name, value in options.items()
    )


def _field(number: int, payload: bytes) -> bytes:
    assert len(payload) < 128, "a longer field needs a second length byte"
    return bytes((number << 3 | 2, len(payload))) + payload
