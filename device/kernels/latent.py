"""The prefill of multi-head latent attention, whose values may be the first features of its keys."""

import numpy as np

from compiler.ir.errors import UnsupportedError
from compiler.ir.limits import MAX_SCORES
from compiler.ir.types import BF16, BFP4, BFP8, TILE, Array, Memory
from device.call import Call, Kernel, Rule, ops
from device.kernels.normalization import softmax
from device.rules.templates import INTERLEAVED, in_tiles, placed, takes

_NAME = "flash_mla_prefill"
# The queries whose scores are held at once.
_ROWS = 256


def _prefill(call: Call, *operands: Array) -> Array:
    """The kernel scales the mask along with the scores, and this op's wrapper does not make up for that."""
    given, (users, heads, length, size) = call.named(operands), call.shape
    if users * heads * length * length > MAX_SCORES:
        raise UnsupportedError("its scores would take hours to simulate")
    scale = size**-0.5 if call.attrs["scale"] is None else call.attrs["scale"]
    keys, values = given["key"], given.get("value", given["key"])[..., : call.attrs["head_dim_v"]]
    mask = np.broadcast_to(given.get("attention_mask", 0), (users, heads, length, length))
    result, positions = np.empty(call.result.shape), np.arange(length)
    for user, head in np.ndindex(users, heads):
        key, value = (each[user, head * keys.shape[1] // heads].astype(np.float64) for each in (keys, values))
        for start in range(0, length, _ROWS):
            at = user, head, slice(start, start + _ROWS)
            scores = (given["query"][at] @ key.T + mask[at]) * scale
            if call.attrs["is_causal"]:
                scores[positions[at[2], None] < positions] = -np.inf
            result[at] = softmax(scores, 1) @ value
    return result


KERNELS: dict[str, Kernel] = {_NAME: _prefill}
RULES = (
    in_tiles(_NAME, "query key attention_mask"),
    takes(_NAME, (BF16, BFP8, BFP4), "query key attention_mask"),
    placed(_NAME, INTERLEAVED, "query key"),
    placed(_NAME, (Memory.DRAM,), "attention_mask"),
    Rule("ragged-heads", ops(_NAME), "needs a head size of whole tiles", lambda call: call.shape[3] % TILE),
    Rule(
        "wide-values",
        ops(_NAME),
        "needs head_dim_v to be at most the head size",
        lambda call: call.attrs["head_dim_v"] > call.shape[3],
    ),
)
