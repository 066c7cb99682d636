"""The layouts that each op can give at all, so that coverage can tell an untested one from an illegal one."""

from device.call import ops
from device.profiles import PROFILES
from device.results import POOLS

# These give one layout, whatever their operand's.
_GIVES_TILES = {
    **dict.fromkeys(ops("max min prod softmax"), True),
    **dict.fromkeys((*POOLS, *ops("argmax upsample topk_router_gpt")), False),
}
_LAYOUTS = {None: {"tile", "row_major"}, True: {"tile"}, False: {"row_major"}}


def layouts_taken(profile: str) -> dict[str, set[str]]:
    """By an op's short name, the layouts that its first result can have in a run that breaks no rule."""
    taken = {}
    for name, rules in PROFILES[profile].rules_of.items():
        ruled = next((rule.only_tiled for rule in rules if rule.only_tiled is not None), None)
        taken[name.removeprefix("ttnn.")] = _LAYOUTS[_GIVES_TILES.get(name, ruled)]
    return taken
