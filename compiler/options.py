"""What a user, or a campaign's draw, can ask of the compiler."""

from dataclasses import dataclass

PROFILES = ("ttnn-0.81", "ttnn-2025.01")
MEMORY_POLICIES = ("dram", "l1", "height_sharded", "width_sharded", "block_sharded")
ARCHS = ("wormhole_b0", "blackhole")
OPTIMIZATION_LEVELS = (0, 1, 2)


@dataclass(frozen=True, slots=True)
class CompileOptions:
    """`l1_bytes` caps the usable L1 of a core, for the planner and the device alike.

    `arch` applies where the module has no `system_desc`. For a target that takes StableHLO, each bit of
    `spelling` switches on one other way of writing the same computation.
    """

    profile: str = PROFILES[0]
    arch: str = ARCHS[0]
    optimization_level: int = 0
    memory_policy: str = MEMORY_POLICIES[0]
    l1_bytes: int | None = None
    bfp8_weights: bool = False
    spelling: int = 0

    def __post_init__(self) -> None:
        for name, allowed in (
            ("profile", PROFILES),
            ("arch", ARCHS),
            ("optimization_level", OPTIMIZATION_LEVELS),
            ("memory_policy", MEMORY_POLICIES),
            ("bfp8_weights", (False, True)),
        ):
            if getattr(self, name) not in allowed:
                choices = ", ".join(map(str, allowed))
                raise ValueError(f"{name} is {getattr(self, name)!r}, but must be one of {choices}")
        if self.l1_bytes is not None and not (isinstance(self.l1_bytes, int) and self.l1_bytes > 0):
            raise ValueError(f"l1_bytes is {self.l1_bytes!r}, but must be a positive whole number")
