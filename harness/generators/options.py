"""The strategy for compile options."""

from dataclasses import replace
from functools import partial
from random import Random

from hypothesis import strategies as st

from compiler.options import ARCHS, MEMORY_POLICIES, OPTIMIZATION_LEVELS, PROFILES, CompileOptions
from harness.generators.draws import below

# The planner raises a cap that is too low to what the hungriest op needs, so 1 is the tightest that runs.
_L1_CAPS = (None, None, None, 1, 1, 24576, 32768, 49152, 65536)
_MEMORIES = (
    *((MEMORY_POLICIES[0], None),) * 16,
    *((policy, cap) for cap in _L1_CAPS for policy in MEMORY_POLICIES[1:]),
)
_SPELLING_SEEDS = 2**16
_SPELLING_BITS = 128
_COMBINATIONS = tuple(
    CompileOptions(profile, arch, level, policy, cap, bfp8_weights)
    for bfp8_weights in (False,) * 9 + (True,)
    for arch in ARCHS
    for profile in PROFILES
    for policy, cap in _MEMORIES
    for level in OPTIMIZATION_LEVELS
)


def _spelling(seed: int) -> int:
    """A mask of spellings: none, about a quarter of them or an eighth. More would shadow each other."""
    bits = partial(Random(seed).getrandbits, _SPELLING_BITS)
    return 0 if seed % 5 == 0 else bits() & bits() if seed % 2 else bits() & bits() & bits()


def _options(number: int) -> CompileOptions:
    position, seed = divmod(number, _SPELLING_SEEDS)
    return replace(_COMBINATIONS[position], spelling=_spelling(seed))


def compile_options(*, spelling_only: bool = False) -> st.SearchStrategy[CompileOptions]:
    """One draw, which shrinks towards the defaults."""
    return below((1 if spelling_only else len(_COMBINATIONS)) * _SPELLING_SEEDS).map(_options)
