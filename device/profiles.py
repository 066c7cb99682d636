"""The runtimes that the device can stand in for: each is a set of operand rules and a set of kernels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from device.call import Kernel, Rule
from device.kernels import KERNELS
from device.rules import general, sharded, ttnn_2025_01


@dataclass(frozen=True)
class Profile:
    name: str
    rules: tuple[Rule, ...]
    kernels: Mapping[str, Kernel]

    @cached_property
    def rules_of(self) -> dict[str, list[Rule]]:
        """The rules of each op that has a kernel."""
        return {name: [rule for rule in self.rules if name in rule.ops] for name in self.kernels}

    def with_rule(self, rule: Rule) -> "Profile":
        return replace(self, rules=(*self.rules, rule))

    def with_kernel(self, op_name: str, wrap: Callable[[Kernel], Kernel]) -> "Profile":
        """A device on which an op runs `wrap(its present kernel)`."""
        return replace(self, kernels={**self.kernels, op_name: wrap(self.kernels[op_name])})


_RECORDED = (*general.RULES, *sharded.RULES)

PROFILES = {
    profile.name: profile
    for profile in (
        Profile("ttnn-0.81", _RECORDED, KERNELS),
        Profile("ttnn-2025.01", (*ttnn_2025_01.RULES, *_RECORDED), KERNELS),
    )
}
