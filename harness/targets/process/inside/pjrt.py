"""As much of the PJRT C API as compiling takes. Going through JAX instead would triple the time."""

import ctypes

# Places in `PJRT_Api`'s table of functions, which follows five words of header.
_HEADER_WORDS = 5
# The table only grows within a major version; we take no minor one older than this.
_MAJOR_VERSION, _LEAST_MINOR_VERSION = 0, 40
_ERROR_DESTROY, _ERROR_MESSAGE, _PLUGIN_INITIALIZE = 0, 1, 3
_CLIENT_CREATE, _CLIENT_COMPILE, _LOADED_EXECUTABLE_DESTROY = 10, 20, 50
_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
_Struct = ctypes.Array[ctypes.c_size_t]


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
    needed = (_HEADER_WORDS + _LOADED_EXECUTABLE_DESTROY + 1) * ctypes.sizeof(ctypes.c_size_t)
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
        code, form, proto = mlir.encode(), b"mlir", _compile_options(options)
        program = _struct(*_span(code), *_span(form))
        executable = self._call(_CLIENT_COMPILE, self._client, ctypes.addressof(program), *_span(proto), 0)[
            -1
        ]
        self._call(_LOADED_EXECUTABLE_DESTROY, executable)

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
    words = len(fields) + 2
    return (ctypes.c_size_t * words)(words * ctypes.sizeof(ctypes.c_size_t), 0, *fields)


def _span(data: bytes) -> tuple[int, int]:
    return ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p).value or 0, len(data)


def _compile_options(options: dict[str, str]) -> bytes:
    """A `CompileOptionsProto` with nothing but `env_option_overrides`."""
    return b"".join(
        _field(7, _field(1, name.encode()) + _field(2, _field(1, value.encode())))
        for name, value in options.items()
    )


def _field(number: int, payload: bytes) -> bytes:
    assert len(payload) < 128, "a longer field needs a second length byte"
    return bytes((number << 3 | 2, len(payload))) + payload
