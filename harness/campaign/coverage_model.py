"""The coverage model: which cells of the coverage grids are legal, given the op records and the target."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from compiler.dialects import OPS
from compiler.dialects.contract import Contract
from compiler.ir.definition import OpDef
from compiler.ir.types import DType
from device.layouts_taken import layouts_taken
from harness.generators.cells.columns import RANKS
from harness.generators.cells.legal_attributes import attribute_rows
from harness.generators.cells.sample_ops import RANKS_BY_USE, SampleOp, find_sample
from reports.grids import Cells, packed
from reports.records import Grid


def legal_cells(
    names: tuple[str, ...], contract: Contract, choices: Mapping[str, tuple[str, ...]]
) -> dict[str, Grid]:
    options = {name: dict.fromkeys(values, True) for name, values in choices.items()}
    return _op_grids(names, contract) | {"options": packed(options)}


def is_supported(name: str, contract: Contract) -> bool:
    """Whether the target supports an op.

    Only elementwise ops are probed. Another op's sample might be refused for its attributes alone.
    """
    sample = find_sample(OPS[name], RANKS_BY_USE[0]) if "elementwise" in OPS[name].traits else None
    op = sample.op() if sample else None
    return op is None or contract.supports(op)


def layouts_grid(profile: str) -> Grid:
    """Only TTNN has layouts, so the rows are the device's kernels."""
    taken = layouts_taken(profile)
    return packed({op: {layout: layout in taken[op] for layout in ("tile", "row_major")} for op in taken})


@cache
def _op_grids(names: tuple[str, ...], contract: Contract) -> dict[str, Grid]:
    grids: dict[str, Cells] = {name: {} for name in ("op_dtypes", "op_ranks", "attributes", "pairs")}
    takes: dict[str, set[DType]] = {}
    gives: dict[str, set[DType]] = {}
    for name in names:
        definition = OPS[name]
        ranks = RANKS_BY_USE[:1] if "elementwise" in definition.traits else RANKS_BY_USE
        samples = {rank: find_sample(definition, rank) for rank in ranks}
        sample = next(filter(None, samples.values()), None)
        results = {dtype: _result_dtypes(definition, sample, dtype, contract) for dtype in contract.dtypes}
        takes[name], gives[name] = (
            {dtype for dtype in results if results[dtype]},
            set().union(*results.values()),
        )
        grids["op_dtypes"][name] = {str(dtype): dtype in takes[name] for dtype in contract.dtypes}
        grids["op_ranks"][name] = _legal_ranks(definition, samples, contract)
        grids["attributes"] |= {
            f"{name} {attr}": row for attr, row in attribute_rows(definition, sample).items()
        }
    for producer, dtypes in gives.items():
        grids["pairs"][producer] = {
            consumer: _can_read(OPS[consumer], takes[consumer], dtypes)
            for consumer in takes
            if OPS[consumer].operands and producer.startswith("ttir.") == consumer.startswith("ttir.")
        }
    return {name: packed(cells) for name, cells in grids.items()}


def _result_dtypes(
    definition: OpDef, sample: SampleOp | None, dtype: DType, contract: Contract
) -> set[DType]:
    """The possible result types for operands of this type. The set is empty if the op does not take them."""
    traits = definition.traits
    if ("real" in traits and not dtype.is_float) or ("bitwise" in traits and dtype.is_float):
        return set()
    if sample is not None and replace(sample, dtype=dtype).op() is None:
        return set()
    if "cast" in traits:
        return set(contract.dtypes)
    fixed = {source for source in definition.dtypes if isinstance(source, DType)}
    follows = len(fixed) < max(len(set(definition.dtypes)), 1)
    return fixed | ({dtype} if follows else set()) | ({DType.I1} if "predicate" in traits else set())


def _can_read(consumer: OpDef, takes: set[DType], given: set[DType]) -> bool:
    return bool(takes & given) or (bool(consumer.selectors) and not all(dtype.is_float for dtype in given))


def _legal_ranks(
    definition: OpDef, samples: dict[int, SampleOp | None], contract: Contract
) -> dict[str, bool]:
    """Which ranks an op takes.

    If it has many operands, a rejection may be due to the guessed shapes of the others, so no rank is marked
    illegal.
    """
    if "elementwise" in definition.traits:
        return dict.fromkeys(RANKS, True)
    ops = (sample.op() if sample else None for _, sample in sorted(samples.items()))
    legal = {rank: op is not None and contract.supports(op) for rank, op in zip(RANKS, ops, strict=True)}
    required = [name for name in definition.operands if name[-1] != "?"]
    is_simple = len(required) == 1 or (len(required) == 2 and "*" not in "".join(required))
    return legal if is_simple and any(legal.values()) else {rank: True for rank in legal if legal[rank]}
