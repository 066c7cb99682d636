"""What the commands that take a user's MLIR file share."""

import argparse
import sys

from compiler.ir.errors import IRError, UnsupportedError
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.usage.arguments import given_options
from harness.usage.status import exit_status

OUT_OF_MEMORY = "this machine has too little memory for the function's tensors"


def options_for(module: Module, args: argparse.Namespace) -> CompileOptions:
    return CompileOptions(**{"profile": module.profile, **given_options(args)})


def status_of(error: IRError) -> str:
    return "unsupported" if isinstance(error, UnsupportedError) else "invalid"


def refuse(path: str, error: IRError) -> int:
    """Say why a file is turned away, and give the exit status."""
    print(error.in_file(path), file=sys.stderr)
    return exit_status([status_of(error)])
