"""Programs from a user's modules: a connected piece is cut out, scaled down, and often mutated."""

from collections.abc import Sequence
from math import prod

from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.types import TILE, TensorType
from harness.generators.dice import Dice
from harness.generators.families import Family
from harness.generators.mutations import copy_op, near_miss
from harness.generators.ops import RECIPES
from harness.generators.ops.elementwise import second_domain
from harness.generators.ops.refits import reshape_groups
from harness.generators.program_builder import DoesNotFit, ProgramBuilder, short_name
from harness.generators.rescale import index_source, rescale_function
from harness.generators.values import ANYWHERE, POSITIVE, Domain
from harness.usage.status import UsageError

_LONGEST_CUT = 12
# Kernel sizes and image channels mean something, and are no burden.
_KEPT_EXTENT = 3


class Sources:
    """The TTIR ops of some modules, in order, and who uses what."""

    def __init__(self, modules: Sequence[Module]) -> None:
        ops = [op for module in modules for function in module.functions for op in function.ops]
        self.order = {op: n for n, op in enumerate(ops) if _is_generated(op)}
        if not self.order:
            raise UsageError("the modules have no TTIR op to start from")
        self.users: dict[Value, list[Op]] = {}
        by_name: dict[str, list[Op]] = {}
        for op in self.order:
            by_name.setdefault(op.name, []).append(op)
            for value in op.operands:
                self.users.setdefault(value, []).append(op)
        self.kinds = list(by_name.values())

    def cut(self, dice: Dice, size: int) -> Function:
        """Grown from an op of any kind, so that a model's rare ops come up as often as its common ones."""
        chosen = [dice.pick(dice.pick(self.kinds))]
        for _ in range(4 * size):
            if len(chosen) == size:
                break
            op = dice.pick(chosen)
            users = [user for value in op.results for user in self.users.get(value, ())]
            near = [*(value.producer for value in op.operands), *users[:4], op]
            if (other := dice.pick(near)) in self.order and other not in chosen:
                chosen.append(other)
        chosen.sort(key=self.order.__getitem__)
        outside = dict.fromkeys(
            value for op in chosen for value in op.operands if value.producer not in chosen
        )
        copies = {value: Value(TensorType(value.shape, value.dtype), None, value.role) for value in outside}
        args, ops = list(copies.values()), [op.clone(copies) for op in chosen]
        for op in ops:
            op.dest = None
        return Function("cut", args, ops, [], [])

    def append_cut(self, program: ProgramBuilder) -> None:
        room = min(program.max_ops - len(program.ops), _LONGEST_CUT)
        cut = self.cut(program.dice, program.dice.between((room + 2) // 3, room))
        scaled = rescale_function(cut, _small_extents(program, cut))
        if scaled is None:
            raise DoesNotFit
        domains = _domains(scaled)
        copies = {
            arg: program.argument(
                arg.shape, arg.dtype, domains.get(arg, ANYWHERE), weight=arg.role in ("parameter", "constant")
            )
            for arg in scaled.args
        }
        for op in scaled.ops:
            results = copy_op(program, op, [copies[value] for value in op.operands])
            copies.update(zip(op.results, results, strict=True))

    def move(self, program: ProgramBuilder) -> None:
        if program.dice.chance():
            near_miss(program, self.append_cut)
        else:
            self.append_cut(program)


def source_family(modules: Sequence[Module]) -> Family:
    sources = Sources(modules)
    return Family(lambda dice, style: sources.move, weight=1, repeat=0.3, ops_per_step=4)


def _is_generated(op: Op) -> bool:
    is_known = short_name(op) in RECIPES or "creation" in op.definition.traits
    return is_known and op.name.startswith("ttir.") and all(value.type.size for value in op.results)


def _small_extents(program: ProgramBuilder, cut: Function) -> dict[int, int]:
    """Equal extents stay equal, and one that a reshape or a concat builds from others follows those."""
    products: dict[int, tuple[int, ...]] = {}
    sums: dict[int, list[int]] = {}
    for op in cut.ops:
        if op.name == "ttir.reshape":
            for group in reshape_groups(op.operands[0].shape, op.result.shape):
                whole, parts = sorted(group, key=len)
                if len(whole) == 1 and whole[0] not in parts:
                    products[whole[0]] = parts
        elif op.name == "ttir.concat" and len(op.operands) > 1:
            sums[op.result.shape[op.attrs["dim"]]] = [value.shape[op.attrs["dim"]] for value in op.operands]
    shapes = [value.shape for value in (*cut.args, *(result for op in cut.ops for result in op.results))]
    outer = {extent for shape in shapes for extent in shape[:-2]}.union(*products.values())
    extents: dict[int, int] = {}
    for extent in sorted({extent for shape in shapes for extent in shape}):
        if extent in products:
            extents[extent] = prod(extents.get(part, part) for part in products[extent])
        elif extent in sums:
            extents[extent] = sum(extents.get(part, part) for part in sums[extent])
        elif extent > _KEPT_EXTENT:
            extents[extent] = min(
                extent, program.dice.between(2, 4) if extent in outer else program.extent(), 3 * TILE
            )
    return extents


def _domains(function: Function) -> dict[Value, Domain]:
    """What the ops demand of the values that they read."""
    domains = {}
    for op in function.ops:
        name = short_name(op)
        if name in RECIPES and RECIPES[name].domain != ANYWHERE:
            domains[op.operands[0]] = RECIPES[name].domain
        if name == "embedding":
            domains[index_source(op)] = Domain(0, op.operands[1].shape[-2] - 1)
        elif name == "batch_norm_inference":
            domains[op.operands[-1]] = POSITIVE
        elif (domain := second_domain(name, op.results[0].dtype)) != ANYWHERE:
            domains[op.operands[1]] = domain
    return domains
