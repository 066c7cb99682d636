"""The passes that turn a program with shardings into the one that each chip runs.

In between, `shard_of` and `whole_of` stand where a tensor is cut or put together, so the program keeps its
meaning after every rule.
"""

from compiler.ir.graph import Module
from compiler.ir.shardings import mesh_of
from compiler.passes.mesh import partition, reshard, shardings
from compiler.passes.rewrite import Context, Pass, Rules

# A sharding travels back by one op a sweep. Where it stops early, the rest is computed whole.
_SWEEPS = 40


def _pass(name: str, *tables: Rules) -> Pass:
    def run(module: Module, context: Context) -> None:
        for function in module.functions:
            if (mesh := mesh_of(function)) is not None:
                function.mesh = mesh.grid
                for table in tables:
                    table.settle(function, context, _SWEEPS)

    return Pass(name, run, tuple(name for table in tables for name in table.names))


APPLY_SHARDINGS = _pass("apply-shardings", shardings.RULES)
PARTITION = _pass("partition", partition.RULES)
INSERT_COLLECTIVES = _pass("insert-collectives", reshard.SHARDS, reshard.WHOLES)
