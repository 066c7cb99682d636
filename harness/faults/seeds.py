"""The five bugs of the reports that the project started from."""

from compiler.ir.graph import Op
from compiler.ir.types import Layout
from compiler.passes import decompose_layouts
from compiler.passes.assign_layouts import CONVERTING
from compiler.passes.decompose_layouts import Change, Step
from compiler.passes.ttnn_building import ROW_MAJOR, TILED
from device.profiles import PROFILES, Profile
from harness.faults.fault import Fault, never


def _declare_row_major(op: Op) -> Layout:
    return TILED if op.name in CONVERTING else ROW_MAJOR


def _retype_destination_only(op: Op, layout: Layout) -> None:
    for retyped in [op.dest] if op.dest else op.results:
        retyped.type = retyped.type.with_layout(layout)


def _cast_without_tilizing(change: Change) -> Step | None:
    if change.needs_cast and change.on_device and not change.now.layout.tiled:
        return change.cast()
    return decompose_layouts.tile_on_device(change)


def _typecast_needs_tiles(profile: Profile) -> Profile:
    early = PROFILES["ttnn-2025.01"]
    if profile.name == early.name:
        return profile
    rule = next(rule for rule in early.rules if rule.name == "unary-needs-tiles")
    return profile.with_rule(rule._replace(ops=("ttnn.typecast",)))


def _move_with_to_device(change: Change) -> Step:
    name, form = decompose_layouts.move_to_goal(change)
    began_on_device = change.start.layout.memory.on_device
    return "ttnn.to_device" if began_on_device and name == "ttnn.to_memory_config" else name, form


FAULTS = (
    Fault(
        "result-layout-row-major",
        "op results are declared row-major, though they are tiled",
        "assign-layouts",
        1,
        {"result-layout": _declare_row_major},
    ),
    Fault(
        "typecast-on-row-major",
        "a workaround that needs both row-major and a cast casts the row-major tensor",
        "decompose-layouts",
        1,
        {"tile-on-device": _cast_without_tilizing},
        _typecast_needs_tiles,
    ),
    Fault(
        "dps-result-type-stale",
        "layout assignment retypes a destination but not its op's result",
        "assign-layouts",
        1,
        {"retype-result": _retype_destination_only},
    ),
    Fault(
        "to-device-on-device",
        "a layout change between two ops moves a device tensor to the device",
        "decompose-layouts",
        2,
        {"move-to-goal": _move_with_to_device},
    ),
    Fault(
        "embedding-workaround-missing",
        "embedding gets tiled indices and f32 weights",
        "apply-workarounds",
        1,
        {"embedding-operands": never},
    ),
)
