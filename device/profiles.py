"""The runtimes that the device can stand in for: each is a set of operand rules and a set of kernels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from compiler.ir.types import DType
from device.call import Call, Kernel, Rule
from device.kernels import GUESSES, KERNELS, RULES
from device.rules import collective, general, group_norm, program_configs, sharded, ttnn_2025_01
from device.sources import Provenance

_GUESSES_OF = {name: [guess for guess in GUESSES if name in guess.ops] for name in KERNELS}


@dataclass(frozen=True)
class Profile:
    """One runtime: its operand rules and its kernels.

    For an outside build, `sources` says how the behaviour of each op is known. With `believes_dtypes`, each
    result has the dtype that the IR declares.
    """

    name: str
    rules: tuple[Rule, ...]
    kernels: Mapping[str, Kernel]
    sources: Provenance | None = None
    believes_dtypes: bool = False

    def gap(self, call: Call, usual: DType) -> str | None:
        """Why the values of a call are a guess, or None if they are not.

        `usual` is the dtype that upstream's ttnn gives.
        """
        for guess in _GUESSES_OF.get(call.op.name, ()):
            if guess.refuses(call):
                return f"{call.op.name} {guess.message}"
        return None if self.sources is None else self.sources.gap(call, usual)

    @cached_property
    def rules_of(self) -> dict[str, list[Rule]]:
        """The rules of each op that has a kernel."""
        return {name: [rule for rule in self.rules if name in rule.ops] for name in self.kernels}

    def with_rule(self, rule: Rule) -> "Profile":
        return replace(self, rules=(*self.rules, rule))

    def with_kernel(self, op_name: str, wrap: Callable[[Kernel], Kernel]) -> "Profile":
        """A device on which an op runs `wrap(its present kernel)`."""
        return replace(self, kernels={**self.kernels, op_name: wrap(self.kernels[op_name])})


_TODAY = (
    *general.RULES,
    *sharded.RULES,
    *program_configs.RULES,
    *collective.RULES,
    *group_norm.RULES,
    *RULES,
)

PROFILES = {
    profile.name: profile
    for profile in (
        Profile("ttnn-0.81", _TODAY, KERNELS),
        Profile("ttnn-2025.01", (*ttnn_2025_01.RULES, *_TODAY), KERNELS),
    )
}
