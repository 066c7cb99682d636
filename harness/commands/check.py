"""`tilefuzz check`: diff-check the functions of TTIR files, and hold TTNN files to the device's rules."""

import argparse
import json
from collections.abc import Iterator
from typing import NamedTuple

from compiler.dialects.text import Entry, is_lit_test, join, read_entries
from compiler.ir.errors import InvalidError, IRError
from compiler.ir.graph import Module
from harness.checking.compiled import check_compiled
from harness.checking.functions import Outcome, check_ttir, check_ttnn, without_layouts
from harness.checking.heap import keep_freed_memory
from harness.commands.programs import OUT_OF_MEMORY, options_for, status_of
from harness.judging.blame import is_ttnn
from harness.judging.target_under_test import opened
from harness.targets.protocol import Target
from harness.usage.arguments import add_compile_arguments, add_target_arguments, target_spec
from harness.usage.files import read_text
from harness.usage.status import UsageError, exit_status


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
    keep_freed_memory()
    statuses, compiled = [], _read(args.compiled) if args.compiled else None
    with opened(target_spec(args)) as target:
        for path in args.files:
            for name, outcome in _file_outcomes(_read(path), compiled, target, args):
                print((_as_json if args.json else _as_text)(path, name, outcome), flush=True)
                statuses.append(outcome.status)
    return exit_status(statuses)


class _File(NamedTuple):
    path: str
    entries: list[Entry]
    is_lit_test: bool = False

    @property
    def has_one_function(self) -> bool:
        return len({entry.name for entry in self.entries}) == 1


def _read(path: str) -> _File:
    try:
        text = read_text(path)
    except IRError as error:
        return _File(path, [Entry(None, error)])
    return _File(path, read_entries(text), is_lit_test(text))


def _file_outcomes(
    file: _File, compiled: _File | None, target: Target, args: argparse.Namespace
) -> Iterator[tuple[str | None, Outcome]]:
    last = {entry.name: entry for entry in file.entries}
    for entry in file.entries:
        module = entry.program
        if isinstance(module, IRError):
            outcome = _refusal(file.path, module)
        elif entry.dump and is_ttnn(module) and (compiled or last[entry.name] is not entry):
            # Until the last pass has run, TTNN need not be legal.
            continue
        else:
            outcome = _outcome(module, file, compiled, target, args)
        if entry.dump and outcome.status != "pass":
            outcome = outcome._replace(message=f"{outcome.message}\nin the dump {entry.dump}")
        yield entry.name, outcome


def _outcome(
    module: Module, file: _File, compiled: _File | None, target: Target, args: argparse.Namespace
) -> Outcome:
    to_blame = file.path
    try:
        if is_ttnn(module):
            if compiled:
                raise InvalidError("this is TTNN, but --compiled needs a TTIR source", module.entry.location)
            return check_ttnn(module, options_for(module, args), is_lit_test=file.is_lit_test)
        source, seed = without_layouts(module), abs(args.seed)
        if not compiled:
            return check_ttir(target, source, options_for(module, args), seed)
        to_blame = compiled.path
        output = _counterpart(module.entry.name, compiled, file.has_one_function)
        return check_compiled(source, output, options_for(output, args), seed)
    except IRError as error:
        return _refusal(to_blame, error)
    except MemoryError:
        return Outcome("unchecked", message=OUT_OF_MEMORY)


def _counterpart(name: str, compiled: _File, is_alone: bool) -> Module:
    """The last function of that name. If each file has only one, their names may differ."""
    entries = compiled.entries
    matches = [entry for entry in entries if entry.name == name] or [e for e in entries if e.name is None]
    if not matches and is_alone and compiled.has_one_function:
        matches = entries
    if not matches:
        raise InvalidError(f"there is no function @{name}")
    module = join(matches[-1:])
    if module.entry.ops and not is_ttnn(module):
        raise InvalidError("this is TTIR, but --compiled needs TTNN", module.entry.location)
    return module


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
