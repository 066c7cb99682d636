"""Variants of a case: the same program, inputs and bounds, under other compile options or on a mesh."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from compiler.dialects.contract import Contract
from compiler.options import MESH, SETTABLE, CompileOptions
from harness.generators.case import Case
from harness.generators.meshes import MeshSpace
from harness.generators.options import OptionSpace
from harness.generators.rng import Rng

# Each variant has the options, out of this many draws, that are least like those of the earlier ones.
_CANDIDATES = 4


def _settings(options: CompileOptions) -> set[tuple[str, object]]:
    return {*((name, getattr(options, name)) for name in SETTABLE), *options.flags}


class VariantSpace:
    """`choices` has the values to draw for each option. An option with a single value keeps it."""

    def __init__(
        self, contract_for: Callable[[CompileOptions], Contract], choices: Mapping[str, Sequence[str]]
    ) -> None:
        choices = dict(choices)
        self._meshes = MeshSpace(choices.pop(MESH, ("1x1",)))
        self._contract_for = contract_for
        self._options = OptionSpace(choices, spelling_only=not contract_for(CompileOptions()).takes_options)

    def variants(self, case: Case, rng: Rng) -> Iterator[Case]:
        """Each variant has a setting that none before it had. They end when the draws give no such setting.

        A run on a mesh costs several runs on one chip, so only the first variant may be put on one.
        """
        contract, tried = self._contract_for(case.options), _settings(case.options)
        for index in count():
            drawn = (self._draw(case.options, rng) for _ in range(_CANDIDATES))
            # The program was built, and its bounds were computed, for this contract alone.
            allowed = (options for options in drawn if self._contract_for(options) == contract)
            options = max(allowed, key=lambda one: len(_settings(one) - tried), default=case.options)
            if _settings(options) <= tried:
                return
            tried |= _settings(options)
            variant = replace(case, options=options)
            mesh = rng.between(0, self._meshes.count - 1)
            yield variant if index else self._meshes.placed(variant, mesh, contract)

    def _draw(self, first: CompileOptions, rng: Rng) -> CompileOptions:
        # These two options decide which inputs a program may have, and how wide its bounds are.
        options = self._options[rng.between(0, self._options.count - 1)]
        return replace(options, spelling=first.spelling, bfp8_weights=first.bfp8_weights)
