"""The flags with which `check` judges a run that happened elsewhere."""

import argparse
from collections.abc import Callable
from dataclasses import replace

from compiler.dialects.contract import Contract
from compiler.options import CompileOptions
from harness.checking.compiled import contract_of_any_build
from harness.checking.files import File
from harness.checking.saved_run import SavedRun
from harness.targets.compilers import contracts
from harness.targets.protocol import TargetSpec
from harness.targets.toolchain import Toolchain
from harness.usage.status import UsageError

# These targets are slow to start, and may not be installed. Any other is asked for its contract.
_CONTRACTS = {
    "tt-mlir": contracts.TT_PLUGIN,
    "command": contracts.TT_MLIR,
    "xla": contracts.XLA,
    "iree": contracts.IREE,
}


def add_saved_run_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("judge a run that happened elsewhere, on --inputs; nothing is compiled")
    group.add_argument(
        "--outputs", metavar="OUT", help="its results, as .npz or .safetensors: by name, or as out0, out1..."
    )
    group.add_argument(
        "--intermediates",
        metavar="PATH",
        help="any tensors in between, to name the first wrong op: a folder of .npy or .pt files, or one file",
    )
    group.add_argument("--function", metavar="NAME", help="the one that ran, if there are several (main)")


def saved_run_for(
    args: argparse.Namespace, spec: TargetSpec, target: Callable[[], Toolchain]
) -> SavedRun | None:
    if not args.outputs:
        if flag := next((name for name in ("intermediates", "function") if vars(args)[name]), None):
            raise UsageError(f"--{flag} goes with --outputs")
        return None
    if len(args.files) > 1:
        raise UsageError("--outputs goes with one FILE, the source of that run")
    if spec.ttnn_python:
        raise UsageError("--outputs judges a run that is over, and takes no executor")
    if spec.fault or spec.baseline:
        raise UsageError("--outputs compiles nothing, and takes no fault or baseline")

    def contract(options: CompileOptions) -> Contract:
        if not (args.target or args.command or args.plugin):
            return contract_of_any_build(options)
        return _CONTRACTS.get(spec.name) or target().contract(options)

    return SavedRun(args.outputs, args.intermediates, contract)


def function_that_ran(file: File, name: str | None) -> File:
    """The file with only that function. One that has no readable function keeps its errors."""
    sources = [entry for unit in file.units for entry in unit.sources()]
    chosen = [entry for entry in sources if entry.name == (name or "main")] or ([] if name else sources)
    if len(chosen) == 1:
        return replace(file, entries=chosen)
    if not any(entry.name for entry in sources):
        return file
    if not chosen:
        raise UsageError(f"{file.path}: there is no function @{name}")
    names = ", ".join(f"@{entry.name}" for entry in chosen)
    raise UsageError(f"{file.path}: --outputs is of one function, not of {names}; name it with --function")
