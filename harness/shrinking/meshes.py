"""Edits that give a sharded program fewer chips and fewer cuts. A whole sharding goes as any op does."""

from collections.abc import Iterator
from dataclasses import replace

from compiler.dialects.contract import Contract
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Function, Module, Op
from compiler.ir.mesh import Mesh
from compiler.ir.shardings import CONSTRAINT, MANUAL, mesh_of, without_constraints
from harness.generators.case import Case


def sharding_weight(function: Function) -> tuple[int, ...]:
    """The part of the sort key that these edits lower."""
    mesh, constraints = mesh_of(function) or Mesh(), _constraints(function)
    marks = sum(sum(map(len, op.attrs["cuts"])) + sum(op.attrs["open"]) for op in constraints)
    return mesh.size, mesh.shape[0], marks


def _constraints(function: Function) -> list[Op]:
    return [op for op in function.ops if op.name == CONSTRAINT]


def _with(case: Case, changes: list[Attrs]) -> Case:
    function = case.module.entry.clone()
    for op, change in zip(_constraints(function), changes, strict=True):
        op.attrs = op.attrs | change
    return replace(case, module=Module([function], case.module.chip), expected=None)


def smaller_meshes(case: Case, contract: Contract) -> Iterator[Case]:
    function = case.module.entry
    constraints = _constraints(function)
    if not constraints:
        return
    yield replace(case, module=Module([without_constraints(function)], case.module.chip), expected=None)
    mesh: Mesh = constraints[0].attrs["mesh"]
    if all(op.name != MANUAL for op in function.ops):
        for kept in (axis for axis, size in enumerate(mesh.shape) if size > 1):
            # What is left of one axis is a row, which every target with a mesh takes.
            cuts = [tuple((1,) * (kept in axes) for axes in op.attrs["cuts"]) for op in constraints]
            for size in dict.fromkeys((2, mesh.shape[kept])):
                yield _with(case, [{"mesh": Mesh((1, size)), "cuts": each} for each in cuts])
    for op in constraints:
        simpler = [{"open": (False,) * len(op.attrs["open"])}] + [
            {"cuts": tuple(tuple(axis for axis in axes if axis != dropped) for axes in op.attrs["cuts"])}
            for dropped in range(len(mesh.shape))
        ]
        for change in simpler:
            yield _with(case, [change if other is op else {} for other in constraints])
