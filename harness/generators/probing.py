"""Arguments of a generated program whose values reach the far end of its long axes."""

from compiler.ir.graph import Value
from compiler.ir.types import TILE
from harness.generators.program_builder import ProgramBuilder
from harness.generators.thresholds import probing_indices, with_late_extremes
from harness.generators.values import DrawDomain, representable

# Terms of both signs cancel, so a long sum of them stays small while its bounds grow with its length. With
# one sign the bounds stay a small part of the sum, and a running sum that stalls in a narrow type shows.
ONE_SIGNED = DrawDomain(0.125, 4)
_LONG_SUM = 1024


def probing_argument(program: ProgramBuilder, like: Value, domain: DrawDomain, limit: int | None) -> Value:
    """A new argument of the type of `like`. If it holds indices, they are under `limit`."""
    shape, dtype, longest = like.shape, like.dtype, max(like.shape, default=0)
    if limit and max(limit, longest) > TILE:
        indices = probing_indices(shape, limit, program.array_rng, distinct=program.rng.chance(0.8))
        return program.argument_with(representable(indices, dtype), dtype)
    if longest >= _LONG_SUM and dtype.is_float and domain.low < 0 < domain.high and program.rng.chance():
        domain &= ONE_SIGNED
    if longest <= TILE or like.is_fixed or dtype.quantization or program.rng.chance():
        return program.argument(shape, dtype, domain, weight=like.is_fixed)
    array = with_late_extremes(program.data(shape, dtype, domain), shape.index(longest), program.array_rng)
    return program.argument_with(array, dtype)
