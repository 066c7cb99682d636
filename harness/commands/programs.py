"""What the commands that take a user's MLIR file share."""

import argparse
import sys

from compiler.ir.errors import IRError
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.checking.outcome import status_of
from harness.usage.arguments import given_options
from harness.usage.status import exit_status


def options_for(module: Module, args: argparse.Namespace) -> CompileOptions:
    return CompileOptions(**{"profile": module.profile, **given_options(args)})


def refuse(path: str, error: IRError) -> int:
    """Say why a file is turned away, and give the exit status."""
    print(error.in_file(path), file=sys.stderr)
    return exit_status([status_of(error)])
