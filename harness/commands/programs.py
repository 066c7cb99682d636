"""What the commands that take a user's MLIR file share."""

import argparse
import re
import sys
from contextlib import ExitStack
from functools import cache, partial

from compiler.ir.errors import IRError
from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.options import MESH, CompileOptions
from device import builds
from harness.checking.checker import Checker
from harness.checking.compiled import UPSTREAM
from harness.checking.files import File
from harness.checking.outcome import status_of
from harness.judging.target_under_test import opened
from harness.targets.executors.official_ttnn import OfficialTtnn
from harness.targets.protocol import TargetError, TargetSpec
from harness.usage.arguments import (
    add_baseline_arguments,
    add_compile_arguments,
    add_executor_arguments,
    add_target_arguments,
    given_options,
    pins_of,
)
from harness.usage.status import UsageError, exit_status
from harness.usage.tensors import INPUTS_HELP, argument_shapes, read_arguments

_RUNTIMES = {"upstream": UPSTREAM, builds.PACKAGE: builds.READ}


def options_for(module: Module, args: argparse.Namespace) -> CompileOptions:
    return CompileOptions(**{"profile": module.profile, **given_options(args)})


def mesh_for(args: argparse.Namespace) -> Mesh | None:
    text = dict(pins_of(args)).get(MESH)
    try:
        return None if text is None else Mesh.parse(text)
    except ValueError as error:
        raise UsageError(f"--mesh: {error}") from None


def _dim(text: str) -> tuple[str, int]:
    if (found := re.fullmatch(r"\s*([\w.]+)\s*=\s*([0-9]{1,9})\s*", text)) is None:
        raise argparse.ArgumentTypeError(
            f"expected NAME=N with a whole number N, as in b=8, but got {text!r}"
        )
    return found[1], int(found[2])


def add_dim_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dim",
        type=_dim,
        action="append",
        default=[],
        metavar="NAME=N",
        help="the value of a dynamic extent: a symbol of the export, or arg0.1 for axis 1 of argument 0",
    )


def dims_of(args: argparse.Namespace) -> dict[str, int]:
    dims = dict(args.dim)
    for name, extent in args.dim:
        if dims[name] != extent:
            raise UsageError(f"--dim {name} is given twice, as {extent} and as {dims[name]}")
    return dims


def add_check_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags that decide what is checked, so that `reduce` finds whatever `check` does."""
    parser.add_argument("--inputs", metavar="IN", help=INPUTS_HELP)
    add_dim_argument(parser)
    parser.add_argument(
        "--compiled", metavar="TTNN_FILE", help="check this output, or log of dumps, against FILE, its source"
    )
    parser.add_argument("--runtime", choices=_RUNTIMES, help="the runtime that TTNN_FILE was made for")
    parser.add_argument("--seed", type=int, default=0, help="decides the generated inputs (default: 0)")
    add_target_arguments(parser)
    add_executor_arguments(parser)
    add_baseline_arguments(parser)
    add_compile_arguments(parser)


def require_compiled_fits(args: argparse.Namespace, spec: TargetSpec, sources: list[str]) -> None:
    if args.compiled and (len(sources) > 1 or sources == [args.compiled] == ["-"]):
        raise UsageError("--compiled goes with one other FILE, its source")
    if args.compiled and (
        args.target or args.mesh or spec != TargetSpec(pins=spec.pins, ttnn_python=spec.ttnn_python)
    ):
        raise UsageError("--compiled compiles nothing, and takes no target, baseline or mesh")
    if args.runtime and not args.compiled:
        raise UsageError("--runtime goes with --compiled")


def checker_for(args: argparse.Namespace, spec: TargetSpec, stack: ExitStack) -> Checker:
    """Builds the checker for `add_check_arguments`.

    The target opens on first use, and closes with `stack`.
    """
    real = None
    if spec.ttnn_python is not None:
        try:
            real = OfficialTtnn.shared(spec.ttnn_python)
        except TargetError as error:
            raise UsageError(str(error)) from None
        stack.callback(real.release)
    return Checker(
        real=real,
        target=cache(lambda: stack.enter_context(opened(spec))),
        settings=given_options(args),
        seed=abs(args.seed),
        inputs=args.inputs and (lambda f: read_arguments(args.inputs, f.args)),
        compiled=File.read(args.compiled) if args.compiled else None,
        build=_RUNTIMES.get(args.runtime),
        mesh=mesh_for(args),
        dims=dims_of(args),
        dims_are_shared=len(getattr(args, "files", ())) > 1,
        input_shapes=args.inputs and partial(argument_shapes, args.inputs),
    )


def refuse(path: str, error: IRError) -> int:
    """Prints why a file is rejected, and returns the exit status."""
    print(error.in_file(path), file=sys.stderr)
    return exit_status([status_of(error)])
