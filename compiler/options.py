"""The compiler's options, which a user sets or a campaign draws."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from compiler.spellings import BITS, FORMAT_1_BITS

PROFILES = ("ttnn-0.81", "ttnn-2025.01")
MEMORY_POLICIES = ("dram", "l1", "height_sharded", "width_sharded", "block_sharded")
# Users set the mesh, and campaigns draw it, like an option, but it is stored in the program.
MESH = "mesh"
ARCHS = ("wormhole_b0", "blackhole")
OPTIMIZATION_LEVELS = (0, 1, 2)

_CONSTANTS: dict[str, Any] = {"none": None, "true": True, "false": False}
_FLAG = "flag."


@dataclass(frozen=True, slots=True)
class CompileOptions:
    """`l1_bytes` caps the usable L1 of a core, for the planner and the device alike.

    `arch` applies where the module has no `system_desc`. For a target that takes StableHLO, each bit of
    `spelling` switches on one other way of writing the same computation. `flags` are an outside
    compiler's own options, as sorted pairs of name and value.
    """

    profile: str = PROFILES[0]
    arch: str = ARCHS[0]
    optimization_level: int = 0
    memory_policy: str = MEMORY_POLICIES[0]
    l1_bytes: int | None = None
    bfp8_weights: bool = False
    spelling: int = 0
    flags: tuple[tuple[str, str], ...] = ()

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

    @property
    def optimizes(self) -> bool:
        """Passes that treat levels 1 and 2 alike ask this, so that the two can share a checkpoint."""
        return self.optimization_level >= 1

    @property
    def spellings(self) -> list[str]:
        return [name for name, bit in BITS.items() if self.spelling & bit]

    def with_spellings(self, names: Iterable[str]) -> "CompileOptions":
        try:
            return replace(self, spelling=sum({BITS[name] for name in names}))
        except KeyError as error:
            raise ValueError(f"there is no spelling {error}") from None

    def with_settings(self, settings: Mapping[str, str]) -> "CompileOptions":
        """Each `NAME=VALUE` sets the field of that name, or else a flag. Raises ValueError."""
        values = {name: _value(text) for name, text in settings.items() if name in SETTABLE}
        flags = dict(self.flags) | {name: text for name, text in settings.items() if name not in SETTABLE}
        return replace(self, **values, flags=tuple(sorted(flags.items())))

    def words(self) -> list[str]:
        """What differs from the defaults, as a repro stores it."""
        # The profile is always written: without it, a reader would guess it from the module's syntax.
        words = [
            f"{name}={value}"
            for name, default in SETTABLE.items()
            if (value := getattr(self, name)) != default or name == "profile"
        ]
        words += [f"spelling={name}" for name in self.spellings]
        return words + [f"{_FLAG}{name}={value}" for name, value in self.flags]

    @staticmethod
    def from_words(words: Iterable[str]) -> "CompileOptions":
        """The inverse of `words`, which also reads the mask of a format 1 repro. Raises ValueError."""
        settings, spellings = {}, []
        for name, _, value in (word.partition("=") for word in words):
            if name == "spelling" and value.isdecimal():
                spellings += CompileOptions(spelling=int(value) & FORMAT_1_BITS).spellings
            elif name == "spelling":
                spellings.append(value)
            elif name in SETTABLE or name.startswith(_FLAG):
                settings[name.removeprefix(_FLAG)] = value
            else:
                raise ValueError(f"there is no option {name!r}")
        return CompileOptions().with_settings(settings).with_spellings(spellings)


# The fields that hold one plain value, with their defaults.
SETTABLE = {one.name: one.default for one in fields(CompileOptions) if one.name not in ("spelling", "flags")}


def _value(text: str) -> Any:
    return int(text) if text.isdecimal() else _CONSTANTS.get(text.lower(), text)
