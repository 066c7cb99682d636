"""`tilefuzz check`: diff-check the functions of TTIR files, and hold TTNN files to the device's rules."""

import argparse
import json
from collections.abc import Iterator

from compiler.dialects.text import Entry, read_entries
from compiler.ir.errors import InvalidError, IRError
from compiler.ir.graph import Module
from harness.check.compiled import check_compiled
from harness.check.functions import Outcome, check_ttir, check_ttnn, without_layouts
from harness.commands.common import add_compile_arguments, add_target_arguments, target_spec
from harness.commands.programs import options_for, status_of
from harness.files import read_text
from harness.findings.blame import is_ttnn
from harness.opening import opened
from harness.status import UsageError, exit_status
from harness.targets.protocol import Target


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="TTIR or TTNN, or - for standard input")
    parser.add_argument("--compiled", metavar="TTNN_FILE", help="check this output against FILE, its source")
    parser.add_argument("--json", action="store_true", help="print one object a line for each function")
    parser.add_argument("--seed", type=int, default=0, help="for other inputs than last time")
    add_target_arguments(parser)
    add_compile_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.compiled and (len(args.files) > 1 or args.files == [args.compiled]):
        raise UsageError("--compiled goes with one other FILE, its source")
    if args.compiled and (args.target or args.fault or args.command or args.plugin):
        raise UsageError("--compiled runs on the built-in device, and takes no target")
    statuses = []
    with opened(target_spec(args)) as target:
        for path in args.files:
            for name, outcome in _file_outcomes(path, target, args):
                print((_as_json if args.json else _as_text)(path, name, outcome), flush=True)
                statuses.append(outcome.status)
    return exit_status(statuses)


def _entries(path: str) -> list[Entry]:
    try:
        return read_entries(read_text(path))
    except IRError as error:
        return [Entry(None, error)]


def _file_outcomes(
    path: str, target: Target, args: argparse.Namespace
) -> Iterator[tuple[str | None, Outcome]]:
    entries = _entries(path)
    compiled = _entries(args.compiled) if args.compiled else []
    last = {entry.name: entry for entry in entries}
    for entry in entries:
        module = entry.program
        if isinstance(module, IRError):
            outcome = _refusal(path, module)
        elif entry.dump and is_ttnn(module) and (compiled or last[entry.name] is not entry):
            # Until the last pass has run, TTNN need not be legal.
            continue
        else:
            outcome = _outcome(path, module, compiled, len(last) == 1, target, args)
        if entry.dump and outcome.status != "pass":
            outcome = outcome._replace(message=f"{outcome.message}\nin the dump {entry.dump}")
        yield entry.name, outcome


def _outcome(
    path: str, module: Module, compiled: list[Entry], is_alone: bool, target: Target, args: argparse.Namespace
) -> Outcome:
    try:
        if is_ttnn(module):
            if compiled:
                raise InvalidError("this is TTNN, but --compiled needs a TTIR source", module.entry.location)
            return check_ttnn(module, options_for(module, args))
        source, seed = without_layouts(module), abs(args.seed)
        if not compiled:
            return check_ttir(target, source, options_for(module, args), seed)
        # From here on, what is wrong is wrong with the other file.
        path = args.compiled
        output = _counterpart(module.entry.name, compiled, is_alone)
        return check_compiled(source, output, options_for(output, args), seed)
    except IRError as error:
        return _refusal(path, error)
    except MemoryError:
        return Outcome("unchecked", message="this machine has too little memory for the function's tensors")


def _counterpart(name: str, compiled: list[Entry], is_alone: bool) -> Module:
    """The last function of that name. If each file has only one, their names may differ."""
    matches = [entry for entry in compiled if entry.name == name] or [e for e in compiled if e.name is None]
    if not matches and is_alone and len({entry.name for entry in compiled}) == 1:
        matches = compiled
    if not matches:
        raise InvalidError(f"there is no function @{name}")
    if isinstance(program := matches[-1].program, IRError):
        raise program
    return program


def _refusal(path: str, error: IRError) -> Outcome:
    return Outcome(status_of(error), message=error.in_file(path))


def _as_json(path: str, name: str | None, outcome: Outcome) -> str:
    status, checked, message, _ = outcome
    return json.dumps(
        {"file": path, "function": name, "status": status, "checked": checked, "message": message}
    )


def _as_text(path: str, name: str | None, outcome: Outcome) -> str:
    head = f"{path}{'' if name is None else f' @{name}'}: {outcome.status}"
    if outcome.status == "pass" and outcome.checked:
        head += f" ({outcome.checked:.1%} of the elements checked)"
    # Names come from the file, and must not drive the terminal.
    lines = [head, *outcome.message.splitlines()]
    return "\n  ".join("".join(c if c.isprintable() else repr(c)[1:-1] for c in line) for line in lines)
