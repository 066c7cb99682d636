"""The strategy for compile options."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import prod
from random import Random

from hypothesis import strategies as st

from compiler.options import ARCHS, MEMORY_POLICIES, OPTIMIZATION_LEVELS, PROFILES, SETTABLE, CompileOptions
from compiler.spellings import SPELLINGS
from harness.generators.draws import below

# The planner raises a cap that is too low to what the hungriest op needs, so 1 is the tightest that runs.
_L1_CAPS = (None, None, None, 1, 1, 24576, 32768, 49152, 65536)
_MEMORIES = (
    *((MEMORY_POLICIES[0], None),) * 16,
    *((policy, cap) for cap in _L1_CAPS for policy in MEMORY_POLICIES[1:]),
)
_SPELLING_SEEDS = 2**16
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
    bits = partial(Random(seed).getrandbits, len(SPELLINGS))
    return 0 if seed % 5 == 0 else bits() & bits() if seed % 2 else bits() & bits() & bits()


def _options(number: int) -> CompileOptions:
    position, seed = divmod(number, _SPELLING_SEEDS)
    return replace(_COMBINATIONS[position], spelling=_spelling(seed))


def compile_options(*, spelling_only: bool = False) -> st.SearchStrategy[CompileOptions]:
    """One draw, which shrinks towards the defaults."""
    return below((1 if spelling_only else len(_COMBINATIONS)) * _SPELLING_SEEDS).map(_options)


def declared_settings(choices: Mapping[str, Sequence[str]]) -> st.SearchStrategy[dict[str, str]]:
    """One draw for all of a target's own options. It shrinks towards the first value of each."""

    def settings(number: int) -> dict[str, str]:
        chosen = {}
        for name, values in choices.items():
            number, position = divmod(number, len(values))
            # A flag at its default is left out, so that repros stay short. One with a single value is pinned.
            if values[position] != values[0] or len(values) == 1 or name in SETTABLE:
                chosen[name] = values[position]
        return chosen

    return below(prod(map(len, choices.values()))).map(settings)
