"""What ttnn 0.81 refuses of the layouts of the tensors that the chips of a mesh cut and send."""

from compiler.ir.types import TILE
from device.call import Call, Rule, ops
from device.sharding import is_aligned


def _cuts_through_tiles(call: Call) -> bool:
    """ttnn cuts the shape with its tile padding. Along an axis of one chip, it hands the tensor back."""
    # A module that declares no layouts does not claim that its tensors are tiled.
    if call.request.tiled is None or not call.layout.tiled or call.result.shape == call.shape:
        return False
    rank = len(call.shape)
    axis = call.attrs["dim"] % rank
    # A tiled vector has a row of padding as its first axis, so ttnn would cut that one.
    return rank == 1 or (axis >= rank - 2 and call.result.shape[axis] % TILE != 0)


RULES = (
    Rule(
        "partition-tiles",
        ops("mesh_partition"),
        "cuts a tiled tensor only between tiles, and no tiled vector",
        _cuts_through_tiles,
    ),
    Rule(
        "sharded-operand",
        ops("point_to_point"),
        "takes no sharded operand",
        lambda call: call.memory.is_sharded,
    ),
    Rule(
        "unaligned-pages",
        ops("point_to_point"),
        "sends only rows of a multiple of 16 bytes",
        lambda call: not call.layout.tiled and not is_aligned((1, *call.shape)[-1], call.dtype),
    ),
    Rule(
        "send-into-the-same-layout",
        ops("point_to_point"),
        "needs a tensor to send into with the layout and memory of the one sent",
        lambda call: len({(layout.tiled, layout.memory) for layout in call.layouts}) > 1,
    ),
)
