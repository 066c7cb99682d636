"""Counts the cells of the coverage grids that a case reaches, using only the ops' records.

A cell is written `row|column`. In "op_dtypes" and "op_ranks", an op is classified by its first data operand,
or by its result if it has none. "attributes" has a row `op attribute` for each attribute and optional
operand. "pairs" has producers as rows and consumers as columns.
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from compiler.ir.definition import OpDef
from compiler.ir.graph import Function
from compiler.ir.mesh import Mesh
from compiler.ir.shardings import mesh_of
from compiler.options import (
    ARCHS,
    MEMORY_POLICIES,
    MESH,
    OPTIMIZATION_LEVELS,
    PROFILES,
    SETTABLE,
    CompileOptions,
)
from harness.generators.case import Case
from harness.generators.cells.columns import (
    ABSENT,
    PRESENT,
    RANKS,
    covered_attributes,
    kinds_of,
    optional_operands,
    subject_of,
)
from harness.targets.toolchain import Toolchain

_OUR_CHOICES: dict[str, tuple[object, ...]] = {
    "profile": PROFILES,
    "arch": ARCHS,
    "optimization_level": OPTIMIZATION_LEVELS,
    "memory_policy": MEMORY_POLICIES,
    "bfp8_weights": (False, True),
}


def count_cells(tables: Mapping[str, Counter[str]], function: Function) -> None:
    # A counter counts a whole list several times faster than its cells one by one.
    cells: dict[str, list[str]] = {name: [] for name in ("op_dtypes", "op_ranks", "attributes", "pairs")}
    dtypes, ranks, attributes, pairs = cells.values()
    for op in function.ops:
        name, definition, type_ = op.name, op.definition, subject_of(op).type
        dtypes.append(f"{name}|{type_.dtype.unquantized.spelling}")
        ranks.append(f"{name}|{RANKS[min(type_.rank, len(RANKS) - 1)]}")
        for value in op.operands:
            if value.producer is not None:
                pairs.append(f"{value.producer.name}|{name}")
        for attr in covered_attributes(definition):
            attributes += _attribute_cells(definition, attr, op.attrs[attr])
        for operand in optional_operands(definition):
            attributes.append(f"{name} {operand}|{ABSENT if op.operand_index(operand) is None else PRESENT}")
    for name, reached in cells.items():
        tables[name].update(reached)


@lru_cache(maxsize=1 << 14)
def _attribute_cells(definition: OpDef, attr: str, value: Any) -> list[str]:
    return [f"{definition.name} {attr}|{kind}" for kind in set(kinds_of(definition, attr, value))]


def drawn_choices(target: Toolchain) -> dict[str, tuple[str, ...]]:
    """The values that each option of a case may have."""
    ours = _OUR_CHOICES if target.contract(CompileOptions()).takes_options else {}
    return {
        name: tuple(str(one).lower() for one in values)
        for name, values in (ours | dict(target.choices)).items()
    }


def option_cells(case: Case, choices: Mapping[str, tuple[str, ...]]) -> list[str]:
    """The cells of the options grid for a case. A flag that is not set counts as its first choice."""
    given = dict(case.options.flags) | {name: getattr(case.options, name) for name in SETTABLE}
    given[MESH] = mesh_of(case.module.entry) or Mesh()
    return [f"{name}|{str(given.get(name, values[0])).lower()}" for name, values in choices.items()]
