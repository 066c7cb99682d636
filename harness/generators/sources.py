"""Programs from a user's modules: a connected piece is cut out, scaled down, and often mutated."""

from collections.abc import Sequence
from functools import partial
from math import prod

from compiler.dialects.contract import Contract
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.shardings import without_constraints
from compiler.ir.subgraph import cut
from compiler.ir.types import TILE
from compiler.options import CompileOptions
from harness.generators.case import Case
from harness.generators.kind import ProgramKind, Turn, always, whole
from harness.generators.means import refit_means
from harness.generators.module_inputs.constraints import argument_constraints
from harness.generators.mutations import near_miss
from harness.generators.mutations.copying import copy_op
from harness.generators.ops import CREATION_REFITS, RECIPES, dialect_of
from harness.generators.ops.extents import reshape_groups
from harness.generators.ops.ttir.elementwise import second_domain
from harness.generators.probing import probing_argument
from harness.generators.program_builder import DoesNotFit, ProgramBuilder, short_name
from harness.generators.rescale import moved_from, rescale_function
from harness.generators.rng import Rng
from harness.generators.size_budget import (
    DRAM_BUDGET,
    LEAST_BUDGET,
    admit,
    cost,
    draw_budget,
    footprint,
    suits_any_compiler,
)
from harness.generators.values import ANYWHERE, DrawDomain, well_inside
from harness.generators.without_inputs import case_without_inputs, without_listed_constants
from harness.usage.status import UsageError

_LONGEST_CUT = 12
# Extents up to this are kept. They are often kernel sizes or colour channels, and cost little.
_KEPT_EXTENT = 3
# The share of the pieces that keep all their extents if that is cheap, and of those that keep at least one.
_SHARE_WHOLE = 0.25
_SHARE_KEEPING = 0.35
_TRIED_EXTENTS = 2
_TRIED_PIECES = 8
_NAMELESS = Function("cut", [], [], [], [])


class SourceGraph:
    """Ops of one dialect, in order, and who uses what."""

    def __init__(self, ops: Sequence[Op]) -> None:
        self.order = {op: position for position, op in enumerate(ops)}
        self.users: dict[Value, list[Op]] = {}
        by_name: dict[str, list[Op]] = {}
        for op in self.order:
            by_name.setdefault(op.name, []).append(op)
            for value in op.operands:
                self.users.setdefault(value, []).append(op)
        self.ops_by_name = list(by_name.values())

    def piece(self, rng: Rng, size: int) -> Function:
        """A connected subgraph of about `size` ops.

        Its first op is picked by name, so that a model's rare ops come up as often as its common ones.
        """
        chosen = [rng.pick(rng.pick(self.ops_by_name))]
        for _ in range(4 * size):
            if len(chosen) == size:
                break
            op = rng.pick(chosen)
            users = [user for value in op.results for user in self.users.get(value, ())]
            near = [*(value.producer for value in op.operands), *users[:4], op]
            if (other := rng.pick(near)) in self.order and other not in chosen:
                chosen.append(other)
        # Scalar constants stay in the piece, because a reduction's initial value or an exponent would lose
        # its meaning as a random argument.
        numbers = (value.producer for op in chosen for value in op.operands if not value.shape)
        chosen += [op for op in numbers if op in self.order and not op.operands]
        part = cut(_NAMELESS, sorted(set(chosen), key=self.order.__getitem__), ()).function
        for op in part.ops:
            op.dest = None
        read = part.users()
        part.args = [arg for arg in part.args if arg in read]
        return part

    def append_cut(self, program: ProgramBuilder) -> None:
        room = min(program.max_ops - len(program.ops), _LONGEST_CUT)
        piece = self.piece(program.rng, program.rng.between((room + 2) // 3, room))
        scaled = _sized(program, piece)
        refit_means(piece, scaled)
        domains = _domains(scaled)
        limits = (constraint.below for constraint in argument_constraints(scaled))
        copies = {
            arg: probing_argument(program, arg, domains.get(arg, ANYWHERE), limit)
            for arg, limit in zip(scaled.args, limits, strict=True)
        }
        for op in scaled.ops:
            results = copy_op(program, op, [copies[value] for value in op.operands])
            copies.update(zip(op.results, results, strict=True))

    def move(self, program: ProgramBuilder) -> None:
        if program.rng.chance():
            near_miss(program, self.append_cut)
        else:
            self.append_cut(program)


def without_composites(module: Module) -> Module:
    """For a lit test, whose composites often have a stub as their decomposition.

    A compiler that rightly puts its kernel in place of such a composite would seem to compute wrong values.
    """
    entry = module.entry
    kept = [
        op
        for op in entry.ops
        if "stablehlo.composite"
        not in (op.name, *(inner.name for body in op.regions for inner in body.walk()))
    ]
    return module if len(kept) == len(entry.ops) else Module([cut(_NAMELESS, kept, ()).function])


def source_kinds(modules: Sequence[Module]) -> dict[str, ProgramKind]:
    """A kind of program for each dialect that the modules are in, and one at full size if they are large."""
    by_dialect: dict[str, list[Op]] = {}
    functions = [without_constraints(function) for module in modules for function in module.functions]
    for op in (op for function in functions for op in function.ops):
        if _is_generated(op):
            by_dialect.setdefault(dialect_of(op.name), []).append(op)
    if not by_dialect:
        raise UsageError("the modules have no TTIR op and no StableHLO op to start from")
    kinds = {}
    for dialect, ops in by_dialect.items():
        name, graph = "from" if dialect == "ttir" else f"from-{dialect}", SourceGraph(ops)
        kinds[name] = ProgramKind(always(graph.move), weight=5, repeat=0.3, ops_per_step=4, dialect=dialect)
        if large := next(filter(_needs_no_values, (_alone(op) for op in ops)), None):
            build = partial(_full_size_case, graph, large)
            kind = whole(build, weight=1, dialect=dialect, max_ops=2 * _LONGEST_CUT)
            kinds[f"{name}-full-size"] = kind._replace(has_values=False)
    return kinds


def _full_size_case(
    graph: SourceGraph, fallback: Function, rng: Rng, contract: Contract, options: CompileOptions, turn: Turn
) -> Case:
    """A piece at the model's own sizes, to be run without values. The `fallback` is one large op."""
    pieces = (graph.piece(rng, rng.between(2, _LONGEST_CUT)) for _ in range(_TRIED_PIECES))
    large = filter(_needs_no_values, map(without_listed_constants, pieces))
    return case_without_inputs([next(large, None) or fallback.clone()], options)


def _alone(op: Op) -> Function:
    part = cut(_NAMELESS, [op], ()).function
    part.ops[0].dest = None
    return part


def _needs_no_values(piece: Function) -> bool:
    """Whether the piece is too costly to keep its sizes with values, and safe to run without them."""
    has_inputs = any(value in piece.args for op in piece.ops for value in op.operands)
    is_large = has_inputs and cost(piece) > LEAST_BUDGET
    return is_large and footprint(piece) <= DRAM_BUDGET and suits_any_compiler(piece)


def _is_generated(op: Op) -> bool:
    is_known = short_name(op) in RECIPES or short_name(op) in CREATION_REFITS
    return is_known and all(value.type.size for value in op.results)


def _joins(op: Op) -> bool:
    """Whether the op is a concatenation."""
    return (
        "movement" in op.definition.traits and op.definition.operands[0][-1] == "*" and len(op.operands) > 1
    )


def _sized(program: ProgramBuilder, piece: Function) -> Function:
    """The piece, most often scaled down. A bug may need its size, so sometimes it keeps all or one extent."""
    rng, budget = program.rng, draw_budget(program.rng)
    roll, kept = rng.random(), None
    if roll < _SHARE_WHOLE and cost(piece) <= budget:
        kept = piece
    elif roll < _SHARE_KEEPING:
        kept = _keeping_one_extent(program, piece, budget)
    if kept is not None:
        admit(program, (value.shape for value in kept.values()))
        return kept
    if (scaled := rescale_function(piece, _small_extents(program, piece))) is None:
        raise DoesNotFit
    return scaled


def _keeping_one_extent(program: ProgramBuilder, piece: Function, budget: int) -> Function | None:
    """The piece with one of its long extents, and the others tiny; or None if that would cost too much."""
    long = sorted({extent for value in piece.values() for extent in value.shape if extent > TILE})
    for extent in program.rng.shuffled(long)[:_TRIED_EXTENTS]:
        scaled = rescale_function(piece, _small_extents(program, piece, extent))
        if scaled is not None and cost(scaled) <= budget:
            return scaled
    return None


def _small_extents(program: ProgramBuilder, piece: Function, kept: int | None = None) -> dict[int, int]:
    """Equal extents stay equal, and one that a reshape or a concat builds from others follows those.

    Beside an extent that is `kept`, all others become tiny.
    """
    products: dict[int, tuple[int, ...]] = {}
    sums: dict[int, list[int]] = {}
    for op in piece.ops:
        if "flat" in op.definition.traits:
            for group in reshape_groups(op.operands[0].shape, op.result.shape):
                whole, parts = sorted(group, key=len)
                if len(whole) == 1 and whole[0] not in parts:
                    products[whole[0]] = parts
        elif _joins(op):
            (axis,) = map(op.attrs.__getitem__, op.definition.axes)
            sums[op.result.shape[axis]] = [value.shape[axis] for value in op.operands]
    shapes = [value.shape for value in piece.values()]
    outer = {extent for shape in shapes for extent in shape[:-2]}.union(*products.values())
    extents: dict[int, int] = {}
    for extent in sorted({extent for shape in shapes for extent in shape}):
        if extent in products:
            extents[extent] = prod(extents.get(part, part) for part in products[extent])
        elif extent in sums:
            extents[extent] = sum(extents.get(part, part) for part in sums[extent])
        elif extent > _KEPT_EXTENT and extent != kept:
            is_tiny = extent in outer or kept is not None
            extents[extent] = min(
                extent, program.rng.between(2, 4) if is_tiny else program.extent(), 3 * TILE
            )
    return extents


def _domains(function: Function) -> dict[Value, DrawDomain]:
    """What the ops demand of the values that they read."""
    domains: dict[Value, DrawDomain] = {}
    for op in function.ops:
        record, recipe = op.definition, RECIPES.get(short_name(op))
        asked = [(position, well_inside(domain)) for position, domain in record.operand_domains(op).items()]
        asked += [
            (position, DrawDomain(0, limit - 1)) for position, limit in record.operand_limits(op).items()
        ]
        if recipe is not None and op.operands:
            asked.append((0, recipe.domain))
        if "binary" in record.traits:
            asked.append((1, second_domain(op.name, op.operands[1].dtype)))
        for position, domain in asked:
            source = moved_from(op.operands[position])
            domains[source] = domains.get(source, ANYWHERE) & domain
    return domains
