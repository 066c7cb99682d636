"""Splits each conversion into steps that the device takes, one change at a time.

The first rule that gives a step wins, and the rules are asked again until the goal is reached. Whatever lies
between the two ends is in DRAM or on the host, so that the L1 plan holds.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from compiler.dialects import OPS
from compiler.dialects.builder import default_attrs
from compiler.ir.attributes import Attrs
from compiler.ir.definition import OpDef
from compiler.ir.graph import Module, Op
from compiler.ir.types import BF16, F32, I32, UI16, UI32, DType, Layout, Memory, TensorType
from compiler.passes.rewrite import Context, Pass, name_of
from compiler.passes.ttnn_building import CONVERSION, layout_of

_MAX_STEPS = 12
# The dtypes that the device tilizes and untilizes.
_TILED_ON_DEVICE = {"ttnn-0.81": (BF16, F32, I32, UI32, UI16), "ttnn-2025.01": (BF16,)}


class Form(NamedTuple):
    dtype: DType
    layout: Layout

    def moved_to(self, memory: Memory) -> "Form":
        return Form(self.dtype, Layout(self.layout.tiled, memory))


class Change(NamedTuple):
    """What is left of a conversion that began at `start`."""

    start: Form
    now: Form
    goal: Form
    profile: str

    @property
    def on_device(self) -> bool:
        return self.now.layout.memory.on_device

    @property
    def needs_cast(self) -> bool:
        return self.now.dtype is not self.goal.dtype

    @property
    def needs_tiling(self) -> bool:
        """Casts run on tiles, so the tiling may have to change twice."""
        return self.now.layout.tiled != (self.goal.layout.tiled or self.needs_cast)

    def cast(self) -> "Step":
        return "ttnn.typecast", Form(self.goal.dtype, self.now.layout)

    def retile(self) -> "Step":
        layout = self.now.layout
        return "ttnn.to_layout", Form(self.now.dtype, layout._replace(tiled=not layout.tiled))


Step = tuple[str, Form]


def cast_in_place(change: Change) -> Step | None:
    layout = change.now.layout
    if layout == change.goal.layout and layout.tiled and layout.memory in (Memory.DRAM, Memory.L1):
        return change.cast()
    return None


def leave_l1_first(change: Change) -> Step | None:
    """Shards constrain every other step, and a step within L1 would need room that was not planned."""
    if change.now.layout.memory.in_l1 and (change.needs_cast or change.needs_tiling):
        return "ttnn.to_memory_config", change.now.moved_to(Memory.DRAM)
    return None


def tile_on_device(change: Change) -> Step | None:
    if not change.needs_tiling or change.now.dtype not in _TILED_ON_DEVICE[change.profile]:
        return None
    if change.on_device:
        return change.retile()
    if change.needs_cast or change.goal.layout.memory.on_device:
        return "ttnn.to_device", change.now.moved_to(Memory.DRAM)
    return None


def tile_on_host(change: Change) -> Step | None:
    if not change.needs_tiling:
        return None
    return ("ttnn.from_device", change.now.moved_to(Memory.HOST)) if change.on_device else change.retile()


def cast_on_device(change: Change) -> Step | None:
    if not change.needs_cast:
        return None
    return change.cast() if change.on_device else ("ttnn.to_device", change.now.moved_to(Memory.DRAM))


def move_to_goal(change: Change) -> Step:
    if not change.goal.layout.memory.on_device:
        return "ttnn.from_device", change.goal
    return "ttnn.to_memory_config" if change.on_device else "ttnn.to_device", change.goal


StepRule = Callable[[Change], Step | None]
_RULES = (cast_in_place, leave_l1_first, tile_on_device, tile_on_host, cast_on_device, move_to_goal)
_NAMES = tuple(map(name_of, _RULES))


class _Leg(NamedTuple):
    """A step, ready to be built, and the name of the rule that gave it."""

    rule: str
    definition: OpDef
    attrs: Attrs
    form: Form


@lru_cache(maxsize=4096)
def _route(
    start: tuple[DType, Layout], goal: tuple[DType, Layout], profile: str, rules: tuple[StepRule, ...]
) -> list[_Leg]:
    route: list[_Leg] = []
    change = Change(Form(*start), Form(*start), Form(*goal), profile)
    while change.now != goal and len(route) < _MAX_STEPS:
        answers = ((name, rule(change)) for name, rule in zip(_NAMES, rules, strict=True))
        rule_name, (op_name, form) = next((name, step) for name, step in answers if step is not None)
        route.append(_Leg(rule_name, OPS[op_name], default_attrs(OPS[op_name]), form))
        change = change._replace(now=form)
    if change.now != goal or not route:
        raise RuntimeError(f"no steps lead from {start} to {goal}")
    return route


def _steps(op: Op, context: Context, rules: tuple[StepRule, ...]) -> list[Op]:
    (value,), (result,) = op.operands, op.results
    start, goal = (value.type.dtype, layout_of(value)), (result.type.dtype, layout_of(result))
    route, steps = _route(start, goal, context.options.profile, rules), []
    for leg in route:
        context.fired[leg.rule] += 1
    for leg in route[:-1]:
        type_ = TensorType(result.type.shape, leg.form.dtype, leg.form.layout)
        steps.append(Op(leg.definition, [value], leg.attrs, (type_,), None, op.location))
        (value,) = steps[-1].results
    # The conversion itself becomes the last step, so that its users need no update.
    last = route[-1]
    op.definition, op.name, op.operands, op.attrs = last.definition, last.definition.name, [value], last.attrs
    steps.append(op)
    return steps


def _run(module: Module, context: Context) -> None:
    rules: tuple[StepRule, ...] = tuple(map(context.hook, _RULES))
    for function in module.functions:
        ops: list[Op] = []
        for op in function.ops:
            ops += _steps(op, context, rules) if op.name == CONVERSION else (op,)
        function.ops = ops


PASS = Pass("decompose-layouts", _run, _NAMES)
