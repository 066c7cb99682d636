"""What the commands that take a user's MLIR file share."""

import argparse
import sys

from compiler.ir.errors import IRError
from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.options import MESH, CompileOptions
from harness.checking.outcome import status_of
from harness.usage.arguments import given_options, pins_of
from harness.usage.status import UsageError, exit_status


def options_for(module: Module, args: argparse.Namespace) -> CompileOptions:
    return CompileOptions(**{"profile": module.profile, **given_options(args)})


def mesh_for(args: argparse.Namespace) -> Mesh | None:
    text = dict(pins_of(args)).get(MESH)
    try:
        return None if text is None else Mesh.parse(text)
    except ValueError as error:
        raise UsageError(f"--mesh: {error}") from None


def refuse(path: str, error: IRError) -> int:
    """Say why a file is turned away, and give the exit status."""
    print(error.in_file(path), file=sys.stderr)
    return exit_status([status_of(error)])
