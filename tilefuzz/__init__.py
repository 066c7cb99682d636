"""Tilefuzz's public API. These names and the command line are public; every other module may change."""

# ruff: noqa: E402

import pathlib as _pathlib
import runpy as _runpy

# The check is loaded by its path, because `harness` may be the very package that is shadowed.
_runpy.run_path(str(_pathlib.Path(__file__).parents[1] / "harness" / "name_clashes.py"))[
    "import_own_packages"
]()

from compiler.dialects.contract import Contract, Loss, Precision
from compiler.dialects.text import parse_module, print_module
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Module, Op, Value
from compiler.ir.types import DType
from compiler.options import CompileOptions
from compiler.passes.rewrite import Pass, Rewriter, Rules
from harness.api import FindingError, cases, check, open_target, target_with_pass
from harness.generators.case import Case
from harness.generators.strategies import compile_options
from harness.targets.protocol import Execution, Failure, Stage, Target, Traceable
from harness.targets.toolchains.from_functions import stablehlo_target
from harness.usage.status import UsageError

__all__ = [
    "Case",
    "CompileOptions",
    "Contract",
    "DType",
    "Execution",
    "Failure",
    "FindingError",
    "InvalidError",
    "Loss",
    "Module",
    "Op",
    "Pass",
    "Precision",
    "Rewriter",
    "Rules",
    "Stage",
    "Target",
    "Traceable",
    "UnsupportedError",
    "UsageError",
    "Value",
    "cases",
    "check",
    "compile_options",
    "open_target",
    "parse_module",
    "print_module",
    "stablehlo_target",
    "target_with_pass",
]
