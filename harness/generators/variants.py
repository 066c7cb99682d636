"""Variants of a case: the same program, inputs and bounds, under other compile options or on a mesh."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from compiler.dialects.contract import Contract
from compiler.options import MESH, OPTIMIZATION_LEVELS, SETTABLE, CompileOptions
from harness.generators.case import Case
from harness.generators.meshes import MeshSpace
from harness.generators.options import OptionSpace
from harness.generators.rng import Rng

# Each variant has the options, out of this many draws, that are least like those of the earlier ones.
_CANDIDATES = 6
# Building options takes longer than picking them, so a campaign's variants share this many.
_POOL_SIZE = 2048

_SPILLING = "spilling"

_Settings = frozenset[tuple[str, object]]


def _settings(options: CompileOptions) -> _Settings:
    # An optimiser's spills show only under both its highest level and a tight L1, so that pair counts too.
    is_spilling = options.optimization_level == OPTIMIZATION_LEVELS[-1] and options.l1_bytes is not None
    pairs = [(_SPILLING, True)] * is_spilling
    return frozenset((*((name, getattr(options, name)) for name in SETTABLE), *options.flags, *pairs))


def _novelty(new: _Settings) -> tuple[bool, bool, int]:
    """A new optimisation level comes first, since far more bugs depend on it than on any other option."""
    return any(name == "optimization_level" for name, _ in new), (_SPILLING, True) in new, len(new)


class VariantSpace:
    """`choices` has the values to draw for each option. An option with a single value keeps it."""

    def __init__(
        self,
        contract_for: Callable[[CompileOptions], Contract],
        choices: Mapping[str, Sequence[str]],
        seed: int,
    ) -> None:
        choices = dict(choices)
        self._meshes = MeshSpace(choices.pop(MESH, ("1x1",)))
        self._contract_for = contract_for
        self._options = OptionSpace(choices, spelling_only=not contract_for(CompileOptions()).takes_options)
        self._seed = seed
        self._pooled = cache(self._draw)

    def variants(self, case: Case, number: int) -> Iterator[Case]:
        """Each variant has a setting that none before it had. They end when the draws give no such setting.

        A run on a mesh costs several runs on one chip, so only the first variant may be put on one.
        """
        first, rng = case.options, Rng(self._seed << 64 | number)
        contract, tried = self._contract_for(first), _settings(first)
        for index in count():
            drawn = [self._pooled(rng.between(1, _POOL_SIZE), first.bfp8_weights) for _ in range(_CANDIDATES)]
            options, settings = max(drawn, key=lambda one: _novelty(one[1] - tried))
            # The spelling decides whether a program may have NaN and infinity among its inputs.
            options = replace(options, spelling=first.spelling)
            # The program was built, and its bounds were computed, for this contract alone.
            if settings <= tried or self._contract_for(options) != contract:
                return
            tried |= settings
            variant = replace(case, options=options)
            mesh = rng.between(0, self._meshes.count - 1)
            yield variant if index or not case.has_values else self._meshes.placed(variant, mesh, contract)

    def _draw(self, position: int, bfp8_weights: bool) -> tuple[CompileOptions, _Settings]:
        # Rounding the weights changes the bounds, so that option stays as the case has it.
        number = Rng(self._seed << 64 | position).between(0, self._options.count - 1)
        options = replace(self._options[number], bfp8_weights=bfp8_weights)
        return options, _settings(options)
