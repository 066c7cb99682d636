"""Runs recorded ttnn calls through the device, and prints the share whose verdict and result type match.

python -m benchmarks.conformance verdicts.jsonl.gz
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from compiler.dialects import OPS
from compiler.dialects.builder import infer_op
from compiler.ir.attributes import Attrs, Record
from compiler.ir.chip import WORMHOLE
from compiler.ir.errors import InvalidError, IRError
from compiler.ir.graph import Function, Module, Value
from compiler.ir.types import Layout, Memory, TensorType
from device.attributes import dtype_named
from device.executor import execute
from device.profiles import PROFILES
from device.tensor import layout_of

Row = dict[str, Any]

_RENAMED = {"pow": "pow_tensor", "clamp": "clamp_scalar", "slice": "slice_static"}


def _op_name(row: Row) -> str:
    return f"ttnn.{_RENAMED.get(row['op'], row['op'])}"


def _type(described: Row) -> TensorType:
    memory = Memory(described["memory"])
    layout = Layout(described["layout"] == "tile", memory)
    if "shard" in described:
        layout = layout._replace(grid=tuple(described["cores"]), shard=tuple(described["shard"]))
    return TensorType(tuple(described["shape"]), dtype_named(described["dtype"]), layout)


def _attributes(row: Row) -> Attrs:
    """The Python call's arguments, under the names that the op has in MLIR."""
    attrs = {name: tuple(value) if isinstance(value, list) else value for name, value in row["attrs"].items()}
    match row["op"]:
        case "typecast" | "to_layout":
            return {name: Record("", (("", word),)) for name, word in attrs.items()}
        case "to_memory_config":
            return {}
        case "sum" | "mean" | "max" | "min":
            return {"dim_arg": (attrs["dim"],), "keep_dim": False}
        case "prod":
            return {"dim_arg": attrs["dim"], "keep_dim": False}
        case "argmax":
            return attrs | {"keep_dim": False}
        case "softmax":
            return {"dimension": attrs["dim"]}
        case "repeat":
            return {"repeat_dims": attrs["repeats"]}
        case "pad":
            return {"padding": tuple(width for pair in attrs["padding"] for width in pair), "value": 0.0}
        case "layer_norm" | "rms_norm":
            return {"operandSegmentSizes": (1, 0, 0)}
    return attrs


def simulate(row: Row) -> Row | None:
    """The result type that the device gives, or None if it refuses the call."""
    args = [Value(_type(operand)) for operand in row["operands"]]
    # A result with no layout requests nothing, as in the recorded calls.
    target = _type(row["attrs"]["to"]).layout if "to" in row["attrs"] else None
    try:
        op = infer_op(_op_name(row), args, _attributes(row), layout=target)
    except InvalidError:
        return None
    module = Module([Function("main", args, [op], op.results, [op.result.type])])
    inputs = [np.ones(arg.shape, arg.dtype.carrier) for arg in args]
    run = execute(module, inputs, PROFILES["ttnn-0.81"], WORMHOLE)
    return None if run.outputs is None else _summary(run.executed[0][1])


def _summary(type_: TensorType) -> Row:
    """Rows do not record how a result's shards are cut."""
    layout = layout_of(type_)
    return {"shape": type_.shape, "dtype": type_.dtype, "tiled": layout.tiled, "memory": layout.memory}


def agrees(row: Row) -> bool:
    if _op_name(row) not in OPS:
        return False
    return simulate(row) == (_summary(_type(row["result"])) if row["verdict"] == "accepted" else None)


def group_of(row: Row) -> str:
    return "sharded" if any("shard" in operand for operand in row["operands"]) else "interleaved"


def _compare(path: Path) -> tuple[Counter[str], dict[str, Counter[str]]]:
    """The rows of each group, and by op those that differ."""
    rows: Counter[str] = Counter()
    misses: dict[str, Counter[str]] = {"interleaved": Counter(), "sharded": Counter()}
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                row = json.loads(line)
                rows[group_of(row)] += 1
                if not agrees(row):
                    misses[group_of(row)][row["op"]] += 1
            except (ValueError, LookupError, TypeError, IRError) as error:
                raise ValueError(f"{path}:{number}: this is no recorded verdict: {error!r}") from None
    return rows, misses


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="recorded verdicts, one JSON object a line")
    try:
        rows, misses = _compare(parser.parse_args(arguments).file)
    except (OSError, EOFError, ValueError) as error:
        parser.error(str(error))
    for group, by_op in misses.items():
        print(f"{group}: {rows[group]} rows, {by_op.total()} differ: {dict(by_op.most_common())}")
    shares = {
        group: 1 - by_op.total() / rows[group] if rows[group] else None for group, by_op in misses.items()
    }
    print(json.dumps(shares))


if __name__ == "__main__":
    main()
