"""What ttnn 0.81 refuses of a group norm, whose input is [batch, 1, pixels, channels]."""

from compiler.ir.chip import WORMHOLE
from compiler.ir.types import BF16, F32, TILE, Memory, TensorType, round_up
from device.call import Call, Rule, ops
from device.rules.templates import in_rows, placed, takes

_NAME = "group_norm"


def _affine(call: Call) -> list[TensorType]:
    return [type_ for name, type_ in call.named(call.operands).items() if name in ("weight", "bias")]


def _refuses_rows(call: Call) -> bool:
    if call.layout.tiled or len(call.shape) != 4:
        return False
    is_wormhole = (call.chip or WORMHOLE).arch == WORMHOLE.arch
    return call.shape[2] % TILE != 0 or not (is_wormhole or call.memory.is_sharded)


RULES = (
    takes(_NAME, {BF16, F32}, "input weight bias"),
    in_rows(_NAME, "weight bias"),
    placed(_NAME, set(Memory) - {Memory.WIDTH_SHARDED}),
    Rule(
        "needs-tiles",
        ops(_NAME),
        "takes a row-major input only if its pixels fill whole tiles, and unsharded only on Wormhole",
        _refuses_rows,
    ),
    Rule(
        "padded-groups",
        ops(_NAME),
        "needs groups that divide the channels with their tile padding",
        lambda call: (
            call.layout.tiled and round_up((1, *call.shape)[-1], TILE) % max(call.attrs["num_groups"], 1)
        ),
    ),
    Rule(
        "affine-rows",
        ops(_NAME),
        f"needs weight and bias of one dtype, in rows of {TILE} channels",
        lambda call: (
            len({type_.dtype for type_ in _affine(call)}) > 1
            or any(type_.shape[-1:] != (TILE,) for type_ in _affine(call))
        ),
    ),
)
