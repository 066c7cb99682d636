"""Walks through the grids of single ops: op by type, op by rank, attribute by kind, forms and sizes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from compiler.dialects import OPS
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, DType
from harness.generators.cells.columns import ABSENT, PRESENT, kinds_of, optional_operands, subject_of
from harness.generators.cells.legal_attributes import attribute_rows
from harness.generators.cells.sample_ops import RANKS_BY_USE, find_sample
from harness.generators.mutations import near_miss
from harness.generators.mutations.copying import Mutation
from harness.generators.mutations.empty_operands import EMPTIED_FAMILIES, EMPTY_OPERANDS
from harness.generators.mutations.operand_forms import OTHER_FORM
from harness.generators.operands import operand
from harness.generators.ops import RECIPES, apply, dialect_of, instead_of, one_op, operand_for
from harness.generators.program_builder import DoesNotFit, ProgramBuilder, full_name
from harness.generators.walk import Walk, first_fit, take_steps

_RANKS = range(7)
_WITH_COUNTS = (
    *("pad", "repeat", "repeat_interleave", "concat", "topk", "upsample2d"),
    *("stablehlo.pad", "stablehlo.concatenate"),
)
# That grid is small, and its cells are costly.
_SHARE_WITH_SIZES = 0.5
_TRIES = 4
# A recipe draws some kinds of value only once in a dozen times.
_TRIES_FOR_ATTRIBUTE = 10


def _append_op(
    program: ProgramBuilder,
    name: str,
    first: Callable[[], Value],
    is_wanted: Callable[[Op], bool],
    tries: int,
) -> None:
    def once(program: ProgramBuilder) -> None:
        start = len(program.ops)
        apply(program, name, first())
        if not any(op.name == full_name(name) and is_wanted(op) for op in program.ops[start:]):
            raise DoesNotFit

    program.plain = False
    first_fit(program, once, tries)


def _with_dtype(name: str, dtype: DType, program: ProgramBuilder) -> None:
    style, program.reuse = program.style, 0
    program.style = replace(style, dtype=dtype)

    def first() -> Value:
        # A recipe's typical operand is often a float, even if the op takes other types too.
        x = operand_for(program, name)
        return x if x.dtype is dtype or x not in program.domains else instead_of(program, x, x.shape, dtype)

    try:
        _append_op(
            program,
            name,
            first,
            lambda op: subject_of(op).dtype is dtype,
            _TRIES,
        )
    finally:
        program.style = style


def _with_rank(name: str, rank: int, program: ProgramBuilder) -> None:
    recipe = RECIPES[name]
    _append_op(
        program, name, lambda: operand(program, recipe.kinds, (rank, rank), recipe.domain), bool, _TRIES
    )


def _with_attribute(cell: tuple[str, str, str], program: ProgramBuilder) -> None:
    name, attr, kind = cell

    def is_wanted(op: Op) -> bool:
        if attr in op.attrs:
            return kind in kinds_of(op.definition, attr, op.attrs[attr])
        return kind == (ABSENT if op.operand_index(attr) is None else PRESENT)

    _append_op(program, name, lambda: operand_for(program, name), is_wanted, _TRIES_FOR_ATTRIBUTE)


def _with_large_attributes(name: str, program: ProgramBuilder) -> None:
    program.broad, program.reuse = True, 0
    _append_op(program, name, lambda: operand_for(program, name), bool, _TRIES)


def _with_other_form(cell: tuple[str, Mutation], program: ProgramBuilder) -> None:
    name, mutation = cell
    program.reuse = 0
    near_miss(program, one_op(name), mutation)


def _names(dialect: str) -> list[str]:
    return [name for name in RECIPES if dialect_of(name) == dialect]


def _is_elementwise(name: str) -> bool:
    return "elementwise" in OPS[full_name(name)].traits


@cache
def _dtype_walk(dialect: str, dtypes: tuple[DType, ...]) -> Walk[str | DType]:
    """Other families mostly draw f32 and bf16, so those come late."""

    def weight(name: str, dtype: DType) -> float:
        if dtype.kind not in RECIPES[name].kinds:
            return 0
        return (0.1 if dtype in (F32, BF16) else 1) * (1 if _is_elementwise(name) else 2)

    names = _names(dialect)
    return Walk((names, dtypes), [[weight(name, dtype) for dtype in dtypes] for name in names])


@cache
def _rank_walk(dialect: str) -> Walk[str | int]:
    """Other families mostly draw ranks 2 to 4, and rank seldom matters to an elementwise op."""

    def weight(name: str, rank: int) -> float:
        least, most = RECIPES[name].ranks
        return (least <= rank <= most) * (0.2 if 2 <= rank <= 4 else 1) * (1 if _is_elementwise(name) else 6)

    names = _names(dialect)
    return Walk((names, _RANKS), [[weight(name, rank) for rank in _RANKS] for name in names])


@cache
def _attribute_walk(dialect: str) -> Walk[tuple[str, str, str]]:
    cells = []
    for name in _names(dialect):
        record = OPS[full_name(name)]
        if record.attrs or optional_operands(record):
            sample = next(filter(None, (find_sample(record, rank) for rank in RANKS_BY_USE)), None)
            rows = attribute_rows(record, sample)
            cells += [(name, attr, kind) for attr, row in rows.items() for kind in row if row[kind]]
    return Walk((cells,), [1] * len(cells))


@cache
def _form_walk(dialect: str) -> Walk[tuple[str, Mutation]]:
    """The ops with several operands. In StableHLO those have one rank and type, but may be empty."""
    records = {name: OPS[full_name(name)] for name in _names(dialect) if not _is_elementwise(name)}
    names = [name for name, op in records.items() if len(op.operands) > 1 or "*" in "".join(op.operands)]
    cells = [(name, OTHER_FORM) for name in names if dialect == "ttir"]
    cells += [(name, EMPTY_OPERANDS) for name in names if records[name].family in EMPTIED_FAMILIES]
    return Walk((cells,), [1] * len(cells))


@cache
def _size_walk(dialect: str) -> Walk[str]:
    """The ops with attributes that are sizes. Windows have the most of those, so they come twice."""
    windows = [name for name in _names(dialect) if "window" in OPS[full_name(name)].traits]
    names = [*windows, *windows, *(name for name in _WITH_COUNTS if dialect_of(name) == dialect)]
    return Walk((names,), [1] * len(names))


def next_variants(program: ProgramBuilder) -> None:
    dialect = program.style.dialect
    moves = _dtype_walk(dialect, tuple(program.contract.dtypes)).moves(program, 5, _with_dtype)
    moves += _rank_walk(dialect).moves(program, 1, _with_rank)
    moves += _form_walk(dialect).moves(program, 1, _with_other_form)
    if program.rng.chance(_SHARE_WITH_SIZES):
        moves += _size_walk(dialect).moves(program, 1, _with_large_attributes)
    take_steps(program, moves + _attribute_walk(dialect).moves(program, 1, _with_attribute))
