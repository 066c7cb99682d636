"""Steps whose axes are whole tiles. Many fusions and sharded layouts apply only to those."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from compiler.ir.types import TILE, round_up
from harness.generators.program_builder import ProgramBuilder

_SHARE_ALIGNED = 0.4
_ALIGNED = (TILE, TILE)


@contextmanager
def sometimes_aligned(program: ProgramBuilder) -> Iterator[None]:
    """Within it, the program's main extents may be whole tiles."""
    style = program.style
    if program.rng.chance(_SHARE_ALIGNED):
        program.style = replace(style, extents=_ALIGNED)
    try:
        yield
    finally:
        program.style = style


def fitted(program: ProgramBuilder, length: int) -> int:
    """The length, rounded up to whole tiles if the step is aligned."""
    return round_up(length, TILE) if program.style.extents == _ALIGNED and length > 1 else length
