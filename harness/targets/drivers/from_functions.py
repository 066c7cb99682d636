"""Compiles and runs with the functions of a compiler's file."""

import re
import sys
from functools import cached_property, lru_cache
from importlib import util
from types import ModuleType
from typing import Any

import ml_dtypes  # noqa: F401 (inputs may have its types, and each fork would import it again)
import numpy as np

from harness.targets.drivers.serve import PARSING, WAITING, Announce, Refusal, serve

# The kinds of request that give no results of the program.
SHOW, DUMP_PASSES = "show", "dump_passes"


class FunctionDriver:
    def __init__(
        self, module: str, path: str, names: dict[str, str], refusal: re.Pattern[str] | None
    ) -> None:
        # A script's main block must not run again here.
        self._module = "compiler_file" if module == "__main__" else module
        self._path, self._names, self._refusal = path, names, refusal
        # `check` and the reducer run one program on many inputs.
        self._compile = lru_cache(8)(lambda stablehlo: self._call("compile", stablehlo))

    def __call__(
        self, announce: Announce, stablehlo: str, inputs: list[Any] | None, role: str | None = None
    ) -> list[Any] | Refusal:
        # The file is loaded only in the fork, since the compiler may start threads when it is imported.
        announce(WAITING)
        assert self._file
        announce("compile")
        try:
            if role is not None:
                return [str(self._call(role, stablehlo))]
            compiled = self._compile(stablehlo)
            if inputs is None:
                return []
            announce("execute")
            outputs = self._call("run", compiled, inputs)
            return [np.array(output) for output in outputs]
        except SyntaxError as error:
            announce(PARSING)
            raise RuntimeError(f"error: {error}") from None
        except Exception as error:
            if isinstance(error, NotImplementedError):
                return Refusal(str(error))
            if self._refusal and (lines := list(filter(self._refusal.search, str(error).splitlines()))):
                return Refusal(lines[0])
            # The cause is read from the first line with "error:", and the log may have other lines.
            message = str(error) or repr(error)
            raise RuntimeError(message if "error: " in message else f"error: {message}") from None

    def _call(self, role: str, *arguments: Any) -> Any:
        return getattr(self._file, self._names[role])(*arguments)

    @cached_property
    def _file(self) -> ModuleType:
        spec = util.spec_from_file_location(self._module, self._path)
        assert spec is not None and spec.loader is not None
        sys.modules[self._module] = file = util.module_from_spec(spec)
        spec.loader.exec_module(file)
        return file


if __name__ == "__main__":
    serve(FunctionDriver, RuntimeError, forks=True)
