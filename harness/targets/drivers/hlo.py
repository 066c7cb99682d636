"""Turns a dump of XLA into StableHLO that computes the same values. Layouts, fusions and copies go."""

import re
from typing import Any

from jax.interpreters.mlir import make_ir_context
from jaxlib import _hlo, _jax
from jaxlib.mlir import ir, passmanager
from jaxlib.mlir.dialects import stablehlo

_FUSION = re.compile(r" fusion\((.*)\), kind=k\w+, calls=(%[\w.-]+).*")
_SHARDING = re.compile(r'custom-call\((%[\w.-]+)\), custom_call_target="Sharding".*')


def as_stablehlo(hlo: str) -> str:
    """The dump must not be partitioned yet, since shardings are dropped."""
    hlo = _SHARDING.sub(r"copy(\1)", _FUSION.sub(r" call(\1), to_apply=\2", hlo))
    with make_ir_context(), ir.Location.unknown():
        proto = _hlo.hlo_module_from_text(hlo).as_serialized_hlo_module_proto()
        module = ir.Module.parse(_jax.mlir.hlo_to_stablehlo(proto))
        passmanager.PassManager.parse("builtin.module(symbol-dce)").run(module.operation)
        for op in _ops_within(module.operation):
            for name in ("arg_attrs", "res_attrs", "mhlo.sharding", "mhlo.num_partitions"):
                if name in op.attributes:
                    del op.attributes[name]
            if op.name in ("mhlo.copy", "mhlo.bitcast"):
                with ir.InsertionPoint(op):
                    op.result.replace_all_uses_with(
                        op.operands[0] if op.name == "mhlo.copy" else _bitcast_by_moves(op)
                    )
                op.erase()
        return str(module.operation.get_asm(print_generic_op_form=True))


def _ops_within(parent: Any) -> list[Any]:
    ops = [op.operation for region in parent.regions for block in region.blocks for op in block.operations]
    return [*ops, *(inner for op in ops for inner in _ops_within(op))]


def _bitcast_by_moves(op: Any) -> Any:
    """A bitcast reads its operand in memory order, and lays the elements out in that of its result."""
    source, result = (
        [int(axis) for axis in re.findall(r"\d+", str(op.attributes[name]).partition(":")[0])][::-1]
        for name in ("source_layout", "result_layout")
    )
    type_ = op.result.type
    stored = ir.RankedTensorType.get([type_.shape[axis] for axis in result], type_.element_type)
    value = stablehlo.reshape(stored, stablehlo.transpose(op.operands[0], source))
    return stablehlo.transpose(value, [result.index(axis) for axis in range(len(result))])
