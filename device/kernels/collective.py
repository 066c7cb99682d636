"""The collectives' operand rules, and what they give on one chip."""

from operator import ne

from compiler.ir.mesh import Mesh
from compiler.ir.types import BF16, UI16, Array
from device.call import Call, Rule, ops
from device.mesh.collectives import NAMES, exchange
from device.rules.templates import in_rows, takes


def _alone(call: Call, *operands: Array) -> tuple[Array, ...]:
    return tuple(spread[0] for spread in exchange(call, Mesh(), [[array] for array in operands]))


KERNELS = dict.fromkeys(NAMES, _alone)
RULES = (
    in_rows("all_to_all_dispatch", "input_tensor expert_indices"),
    in_rows("all_to_all_combine", "input_tensor expert_metadata expert_mapping"),
    in_rows("moe_expert_token_remap", "topk_tensor expert_metadata expert_mapping"),
    takes("all_to_all_dispatch all_to_all_combine", (BF16,)),
    takes("all_to_all_dispatch", (UI16,), "expert_indices"),
    takes("all_to_all_combine moe_expert_token_remap", (UI16,), "expert_metadata expert_mapping"),
    Rule(
        "interleaved-tokens",
        ops("all_to_all_dispatch all_to_all_combine"),
        "cannot give a sharded result",
        lambda call: call.result_layout.memory.is_sharded,
    ),
    Rule(
        "distribute-from-host",
        ops("distribute_tensor"),
        "needs a tensor on the host",
        lambda call: call.memory.on_device,
    ),
    Rule(
        "send-along-a-row-or-column",
        ops("point_to_point"),
        "cannot send to a chip in another row and another column",
        lambda call: all(map(ne, call.attrs["sender_coord"], call.attrs["receiver_coord"])),
    ),
    Rule(
        "send-into-the-same-type",
        ops("point_to_point"),
        "needs a tensor to send into that is like the one sent",
        lambda call: len({(type_.shape, type_.dtype) for type_ in call.operands}) > 1,
    ),
)
