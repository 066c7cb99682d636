"""Grows a program step by step, keeping only steps whose results the oracle can check."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from compiler.dialects.builder import make_op
from compiler.ir.graph import Function, Op, Value
from harness.generators.op_order import reordered
from harness.generators.ops import free_op
from harness.generators.origins import vary_origin
from harness.generators.program_builder import DoesNotFit, Move, MoveChooser, ProgramBuilder, TooManyOps
from harness.generators.rng import LedRng, Rng
from harness.oracles.bounds import Bounds
from harness.oracles.compare import checked_elements

MOVES = 100


class Step(NamedTuple):
    """What Hypothesis draws for one step.

    `move` goes from 1 to MOVES, and is a place in the first table from which the step's chooser picks: of
    patterns, of blocks or of groups of ops. `operands` are as `ProgramBuilder.operand_roll` takes them.
    """

    move: int
    operands: Sequence[int]


class _Attempt(NamedTuple):
    """`value_class` overrides the program's own. `reuse` is the probability of reusing an existing value."""

    value_class: str | None
    reuse: float


# The attempts at a move, in order. Later ones fall back on new inputs whose arithmetic seldom rounds.
_ATTEMPTS = (
    _Attempt(None, reuse=0.9),
    _Attempt(None, reuse=0.6),
    _Attempt("quarters", reuse=0.6),
    _Attempt("small", reuse=0.4),
    _Attempt("small", reuse=0),
    _Attempt("sparse", reuse=0),
)
# A step is kept only if the oracle can check this share of each result's elements.
_LEAST_CHECKED_SHARE = 0.9
_SHARE_WITH_ONE_RESULT = 0.6
_CONSTRAINTS = tuple(
    frozenset(f"{words} tile".split())
    for words in (
        "dram l1 scalar",
        "dram interleaved",
        "l1 interleaved",
        "l1 height_sharded",
        "l1 block_sharded",
    )
)


def take_step(program: ProgramBuilder, choose: MoveChooser, rng: Rng, step: Step | None = None) -> None:
    """Make a move that `choose` gives. If it does not fit, try a second one, and then a random op."""
    first = LedRng(rng, rng.within(step.move - 1, MOVES)) if step else rng
    if _make_move(program, choose(first, program.style), rng, step.operands if step else ()):
        return
    for chooser in (choose, free_op):
        if _make_move(program, chooser(rng, program.style), rng, ()):
            return


def _make_move(program: ProgramBuilder, move: Move, rng: Rng, operands: Sequence[int]) -> bool:
    mark = program.mark()
    for value_class, reuse in _ATTEMPTS:
        program.begin_try(rng, value_class or program.style.value_class, reuse, operands)
        # The same operands would likely not fit a second time either.
        operands = ()
        try:
            move(program)
            vary_origin(program, mark)
            _require_checkable(program, program.ends(mark.ops))
        except DoesNotFit as refusal:
            program.undo(mark)
            # Another attempt may need fewer ops, but seldom few enough, so half of the time the move is given
            # up.
            if isinstance(refusal, TooManyOps) and rng.chance():
                break
        else:
            return True
    return False


def _require_checkable(program: ProgramBuilder, values: list[Value]) -> None:
    """Raise DoesNotFit unless an error could show in each of the values.

    That needs tight bounds. A value that is all zero hides most errors, so only a few of those are kept.
    """
    for value in values:
        bounds = program.bounds(value)
        if not ((bounds.hi.any() or program.rng.chance(0.15)) and _has_tight_bounds(bounds)):
            raise DoesNotFit


def _has_tight_bounds(bounds: Bounds) -> bool:
    if bounds.is_exact:
        return True
    is_defined = bounds.is_finite or not bounds.where_unbounded().any()
    return is_defined and checked_elements(bounds) >= _LEAST_CHECKED_SHARE * bounds.lo.size


def _with_destinations(ops: list[Op], rng: Rng, constrained: bool) -> Iterator[Op]:
    """The ops in TTIR's older form: with destinations, and with `operand_constraints` if `constrained`."""
    for op in ops:
        # An op whose number of results varies takes no destination, even where it has just one result.
        if op.operands and op.definition.results == 1 and op.definition.writes is None:
            empty = make_op("ttir.empty", (), (op.result.type,))
            op.dest = empty.result
            if constrained:
                op.attrs = op.attrs | {
                    "operand_constraints": tuple(rng.pick(_CONSTRAINTS) for _ in op.inputs)
                }
            yield empty
        yield op


def _ignored_results(ops: list[Op], rng: Rng) -> set[Value]:
    """All but one result of some ops that have several. Models often need only an argmax's index, say, and
    compilers then choose another kernel.
    """
    several = (op for op in ops if len(op.results) > 1 and rng.chance(_SHARE_WITH_ONE_RESULT))
    orders = (op.results[::-1] if rng.chance(0.4) else rng.shuffled(op.results) for op in several)
    return {value for order in orders for value in order[1:]}


def finish(program: ProgramBuilder, rng: Rng) -> Function:
    """The finished function, which returns every value that nothing uses.

    Sometimes it also gets a corner case that compilers forget: an argument that is unused or is returned as
    it is, a result that is returned twice, a result that has users, a dead result, or a dead op.
    """
    returns = program.ends()
    values = program.readable()
    extra = [value for value in program.extra_returns if value not in program.overwritten]
    extra += [rng.pick(values) for _ in range(bool(values) and rng.chance(0.12))]
    returns += [value for value in extra if 0 not in value.shape and _has_tight_bounds(program.bounds(value))]
    ignored = _ignored_results(program.ops, rng)
    returns = [value for value in returns if value not in ignored] or returns
    if len(returns) > 1 and rng.chance(0.04):
        del returns[0]
    if not returns or rng.chance(0.08):
        unused = program.argument((rng.between(1, 4),), program.style.dtype)
        returns = returns or [unused]
    returns = rng.shuffled(returns) if rng.chance(0.3) else returns
    ops = reordered(program.ops, rng) if rng.chance(0.7) else program.ops
    if program.style.passes_destinations:
        ops = list(_with_destinations(ops, rng, program.contract.takes_options and rng.chance(0.4)))
    return Function("main", program.args, ops, returns, [value.type for value in returns])
