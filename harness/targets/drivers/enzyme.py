"""Optimises StableHLO with Enzyme-JAX."""

import re
from collections.abc import Sequence

from enzyme_ad.jax import enzyme_call, primitives

from harness.targets.drivers.serve import PARSING, Announce, serve

# The pipeline has several lists of patterns. A pattern's name may be followed by `<benefit>(parameter)`.
_LIST = re.compile(r"(?<=patterns=)[^}]*")


def _name(pattern: str) -> str:
    return re.split(r"[<(]", pattern)[0]


class EnzymeOptimiser:
    def __init__(self) -> None:
        # Enzyme adds these two passes before it hands a module back to JAX.
        self._pipeline = (
            f"{primitives.full_optimization_pass_pipeline()},tensor-empty-raise,drop-unsupported-attributes"
        )

    def __call__(
        self, announce: Announce, text: str | None, rounds: Sequence[Sequence[str] | None]
    ) -> str | list[str]:
        """Without a text, gives the names of the patterns. A round of None has them all."""
        if text is None:
            return list(dict.fromkeys(map(_name, ";".join(_LIST.findall(self._pipeline)).split(";"))))
        announce(PARSING)
        enzyme_call.run_pass_pipeline([], text, "")
        announce("optimise")
        return str(enzyme_call.run_pass_pipeline([], text, ",".join(map(self._with_only, rounds)))[1])

    def _with_only(self, names: Sequence[str] | None) -> str:
        if names is None:
            return self._pipeline
        kept = set(names)
        return _LIST.sub(
            lambda found: ";".join(each for each in found[0].split(";") if _name(each) in kept),
            self._pipeline,
        )


if __name__ == "__main__":
    serve(EnzymeOptimiser, ValueError, forks=True)
