"""Command-line arguments that several commands share."""

import argparse
import math
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from os import PathLike
from typing import Any

from compiler.ir.errors import IRError
from compiler.options import (
    ARCHS,
    MEMORY_POLICIES,
    MESH,
    OPTIMIZATION_LEVELS,
    PROFILES,
    SETTABLE,
    CompileOptions,
)
from harness.targets.protocol import SAME_BUILD, TargetSpec
from harness.targets.shipped import SHIPPED
from harness.usage.status import UsageError

_SPEC_FLAGS = ("target", "fault", "command", "plugin")
_OPTIMISERS = ("stablehlo-opt", "enzyme")
TARGET_HELP = f"one of {', '.join(SHIPPED)}, or an installed one (default: builtin)"
EXECUTOR_HELP = "device (the default), or ttnn to run on the official ttnn as well, on a card or on ttsim"
TTNN_PYTHON_HELP = "for --executor ttnn: a Python that has ttnn (default: this one)"
BASELINE_OPTION_HELP = "an option for the baseline only; with no other baseline, that is this same build"
COST_LIMIT_HELP = "fail if ops, bytes moved or peak memory grow past RATIO times the baseline's"


@contextmanager
def located(path: str) -> Iterator[None]:
    """Turn what is wrong with a file into a UsageError that names it."""
    try:
        yield
    except IRError as error:
        raise UsageError(error.in_file(path)) from None


def positive_int(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def ratio(text: str) -> float:
    with suppress(ValueError):
        if 1 <= float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a ratio of 1 or more; 1.1 allows 10% of growth")


def mesh_text(text: str) -> str:
    if not re.fullmatch(r"[1-9]\d{0,2}x[1-9]\d{0,2}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a mesh: give rows and columns, as in 1x2")
    return text


def setting(text: str) -> tuple[str, str]:
    parts = re.fullmatch(r"([\w-]+)=(\S+)", text)
    if parts is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form NAME=VALUE")
    return parts[1], parts[2]


def add_program_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--command", help="a program that prints TTNN, or StableHLO with --target stablehlo-opt"
    )
    parser.add_argument("--plugin", help="for the tt-mlir target: the PJRT plugin to load")


def add_target_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--target", help=TARGET_HELP)
    parser.add_argument("--fault", metavar="NAME", help="switch on known bugs of the built-in target, as a,b")
    add_program_arguments(parser)


def executor_name(text: str) -> str:
    if text not in ("device", "ttnn"):
        raise argparse.ArgumentTypeError(f"{text!r} is neither 'device' nor 'ttnn'")
    return text


def add_executor_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--executor", type=executor_name, metavar="NAME", help=EXECUTOR_HELP)
    parser.add_argument("--ttnn-python", metavar="PATH", help=TTNN_PYTHON_HELP)


def ttnn_python_of(args: argparse.Namespace) -> str | None:
    """The interpreter whose ttnn is to run the compiled programs, if any. Naming one implies the executor."""
    executor, python = vars(args).get("executor"), vars(args).get("ttnn_python")
    if python is not None and executor == "device":
        raise UsageError("--ttnn-python goes with --executor ttnn")
    if python == "":
        raise UsageError("--ttnn-python is empty, but must name an interpreter")
    return python or (sys.executable if executor == "ttnn" else None)


def add_baseline_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the build to compare with; what fails there too is no regression")
    for name in _SPEC_FLAGS:
        group.add_argument(f"--baseline-{name}", metavar=name.upper(), help=f"as --{name}, for the baseline")
    group.add_argument(
        "--baseline-option", type=setting, action="append", metavar="NAME=VALUE", help=BASELINE_OPTION_HELP
    )
    group.add_argument("--cost-limit", type=ratio, metavar="RATIO", help=COST_LIMIT_HELP)


def target_spec(args: argparse.Namespace) -> TargetSpec:
    python, baseline = ttnn_python_of(args), _baseline_spec(args)
    baseline = baseline and replace(baseline, ttnn_python=python)
    return replace(_spec(args) or TargetSpec(pins=pins_of(args)), baseline=baseline, ttnn_python=python)


def _baseline_spec(args: argparse.Namespace) -> TargetSpec | None:
    own, limit = dict(vars(args).get("baseline_option") or ()), vars(args).get("cost_limit")
    if MESH in own:
        raise UsageError("--baseline-option: the mesh is part of the program, so both builds have the same")
    if (spec := _spec(args, "baseline_")) is None and not own:
        if limit is not None:
            raise UsageError("--cost-limit needs a baseline, such as --baseline-command or --baseline-option")
        return None
    return replace(spec or TargetSpec(SAME_BUILD), own_options=tuple(sorted(own.items())), cost_limit=limit)


def target_of_baseline_command(target: str | None) -> str:
    """A baseline's command is another build of the same kind of program as the target."""
    return "stablehlo-opt" if target in _OPTIMISERS else "command"


def _spec(args: argparse.Namespace, prefix: str = "") -> TargetSpec | None:
    target, fault, command, plugin = given = [vars(args).get(prefix + name) for name in _SPEC_FLAGS]
    of_command = target_of_baseline_command(vars(args).get("target"))
    implied = of_command if command else "tt-mlir" if plugin else "builtin"
    return TargetSpec(target or implied, fault, command, plugin, pins_of(args)) if any(given) else None


def add_compile_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("compile options")
    group.add_argument(
        "--profile", choices=PROFILES, help="the runtime's rules; by default inferred from the IR's syntax"
    )
    group.add_argument("--arch", choices=ARCHS, help="the chip, where the module has no system_desc")
    group.add_argument("-O", "--optimization-level", type=int, choices=OPTIMIZATION_LEVELS)
    group.add_argument("--memory-policy", choices=MEMORY_POLICIES)
    group.add_argument(
        "--l1-bytes", type=positive_int, metavar="N", help="cap a core's L1, down to what one op needs"
    )
    group.add_argument("--bfp8-weights", action="store_true", default=None)
    group.add_argument("--mesh", type=mesh_text, metavar="RxC", help="shard over this mesh of chips")
    group.add_argument(
        "--option",
        type=setting,
        action="append",
        metavar="NAME=VALUE",
        help="an option of the target's compiler; may be repeated",
    )


def pins_of(args: argparse.Namespace) -> tuple[tuple[str, str], ...]:
    """The compiler options fixed by `--option`, `-O` and `--mesh`. Not every command has these flags."""
    pins = dict(vars(args).get("option") or ())
    if (level := vars(args).get("optimization_level")) is not None:
        pins["optimization_level"] = str(level)
    if mesh := vars(args).get(MESH):
        pins[MESH] = mesh
    return tuple(sorted(pins.items()))


def given_options(args: argparse.Namespace) -> dict[str, Any]:
    """The compile options that the command line names, to lay over those that a file implies."""
    given = {name: value for name, value in vars(args).items() if name in SETTABLE and value is not None}
    pins = {name: value for name, value in pins_of(args) if name != MESH}
    try:
        pinned = asdict(CompileOptions().with_settings(pins))
    except ValueError as error:
        raise UsageError(f"--option: {error}") from None
    return given | {
        name: value for name, value in pinned.items() if name in pins or (name == "flags" and value)
    }


def replay_command(path: str | PathLike[str], spec: TargetSpec) -> str:
    words = ["tilefuzz", "replay", str(path)]
    flags = {"command": spec.command, "plugin": spec.plugin, "ttnn-python": spec.ttnn_python}
    if (baseline := spec.baseline) is not None:
        values = baseline.name or None, baseline.fault, baseline.command, baseline.plugin
        flags |= {f"baseline-{name}": value for name, value in zip(_SPEC_FLAGS, values, strict=True)}
    for flag, value in flags.items():
        if value is not None:
            words += [f"--{flag}", value]
    if baseline is not None:
        words += [word for pair in baseline.own_options for word in ("--baseline-option", "=".join(pair))]
        words += ["--cost-limit", str(baseline.cost_limit)] * (baseline.cost_limit is not None)
    return shlex.join(words)
