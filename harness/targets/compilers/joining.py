"""Compiles several programs as the functions of one module, for a compiler whose every call costs much."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from compiler.dialects.text import print_module
from compiler.ir.graph import Function, Module
from harness.targets.protocol import CRASH_OR_HANG, CompilerError


class JoinedFunction(NamedTuple):
    """A program's function in a binary that holds other programs too."""

    binary: bytes
    name: str


def compiled_together(
    functions: Mapping[str, Function], compile_text: Callable[[str], bytes]
) -> Iterator[tuple[str, JoinedFunction]]:
    """Yields the key of each function that compiled, with its code. The others must be compiled alone.

    A module that the compiler rejects is split in halves.
    """
    if len(functions) < 2:
        return
    names = {key: f"case{index}" for index, key in enumerate(functions)}
    module = Module([replace(function, name=names[key]) for key, function in functions.items()])
    try:
        binary = compile_text(print_module(module))
    except CompilerError as error:
        # A crash or a hang costs a new process, which is more than joining the rest would save.
        if error.failure is None or error.failure.kind not in CRASH_OR_HANG:
            items, middle = list(functions.items()), len(functions) // 2
            for half in (items[:middle], items[middle:]):
                yield from compiled_together(dict(half), compile_text)
    else:
        yield from ((key, JoinedFunction(binary, name)) for key, name in names.items())
