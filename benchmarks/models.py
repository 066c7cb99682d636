"""What does `tilefuzz check` cost on a model, and how does that grow with its layers?

    python -m benchmarks.models ../shared/models/*.mlir [--target xla] [--layers 1 10]

Each check is a process of its own; CPU time and peak memory include an outside compiler's. With `--layers`,
the function is stacked on itself: each layer has weights of its own, and takes the last one's result.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tabulate import tabulate

from compiler.dialects.text import parse_module, print_module
from compiler.ir.graph import Function, Module, Value


def stacked(block: Function, layers: int) -> Function:
    """The block's first argument and its one result must have the same type."""
    args, ops, carried = [first := Value(block.args[0].type)], [], first
    for _ in range(layers):
        mapping = {arg: Value(arg.type, None, arg.role) for arg in block.args[1:]}
        args += mapping.values()
        mapping[block.args[0]] = carried
        ops += [op.clone(mapping) for op in block.ops]
        carried = mapping[block.returns[0]]
    return Function(block.name, args, ops, [carried], block.result_types)


def measured(path: Path, words: list[str]) -> tuple[str, str, float, float]:
    """The status, the share checked, CPU seconds and gigabytes."""
    command = [sys.executable, "-m", "harness.cli", "check", str(path), "--json", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        row = json.loads(process.stdout.read().splitlines()[-1])
        usage = os.wait4(process.pid, 0)[2]
    if row["status"] != "pass":
        print(f"{path.name}: {row['message']}", file=sys.stderr)
    return row["status"], f"{row['checked']:.1%}", usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--layers", nargs="+", type=int, default=[1])
    args, words = parser.parse_known_args()
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for model in args.models:
            for layers in args.layers:
                path = model if layers == 1 else Path(folder, model.name)
                if layers > 1:
                    block = parse_module(model.read_text()).entry
                    path.write_text(print_module(Module([stacked(block, layers)])))
                rows.append((model.stem, layers, *measured(path, words)))
    print(tabulate(rows, ("model", "layers", "status", "checked", "CPU s", "GB"), "github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
