"""`tilefuzz check`: diff-check StableHLO and TTIR files, and hold TTNN files to the device's rules."""

import argparse
import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from pathlib import Path

from harness.campaign.options import DEFAULT_KNOWN, read_settings
from harness.checking.checker import Checker
from harness.checking.files import File
from harness.checking.heap import keep_freed_memory
from harness.checking.outcome import CostNote, Outcome
from harness.commands.programs import add_check_arguments, checker_for, require_compiled_fits
from harness.commands.saved_runs import add_saved_run_arguments, function_that_ran, saved_run_for
from harness.findings.costs import cost_signature
from harness.findings.known import KnownFinding, load_known
from harness.findings.recognition import matching_known
from harness.findings.signature import finding_id
from harness.judging.verdict import Status
from harness.usage import progress
from harness.usage.arguments import (
    target_spec,
)
from harness.usage.status import UsageError, exit_status
from harness.usage.writing import require_output, write_text
from reports.check_page import CheckedFunction, as_html
from reports.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="StableHLO, TTIR or TTNN, or - for standard input"
    )
    parser.add_argument("--out", metavar="DIR", help="keep the IR before and after each finding's pass here")
    parser.add_argument(
        "--known-findings",
        type=Path,
        metavar="FILE",
        help=f"findings to name when a failure matches (default: as the settings say, else {DEFAULT_KNOWN})",
    )
    parser.add_argument("--json", action="store_true", help="print one object a line for each function")
    parser.add_argument("--html", metavar="FILE", help="write a page with each layer's error, noise and PCC")
    add_check_arguments(parser)
    add_saved_run_arguments(parser)


def run(args: argparse.Namespace) -> int:
    spec = target_spec(args)
    require_compiled_fits(args, spec, args.files)
    accepted = None if args.known_findings is None else load_known(args.known_findings)
    keep_freed_memory()
    if args.html:
        read = args.inputs, args.outputs, args.intermediates, args.compiled, args.known_findings
        require_output(args.html, [*args.files, *read])
    statuses, sections = [], []
    with ExitStack() as stack:
        checker = checker_for(args, spec, stack)
        saved_run = saved_run_for(args, spec, checker.target)
        checker = replace(checker, saved_run=saved_run, has_page=bool(args.html))
        for path in args.files:
            for name, outcome in _outcomes(checker, path, args.function):
                if args.out and outcome.around:
                    outcome = outcome.noting(_kept(outcome.around, Path(args.out)))
                outcome, known = _with_known(outcome, accepted)
                print(
                    _as_json(path, name, outcome, known) if args.json else _as_text(path, name, outcome),
                    flush=True,
                )
                statuses.append(outcome.status)
                sections.append(
                    CheckedFunction(
                        _title(path, name), outcome.status, outcome.checked, outcome.message, outcome.layers
                    )
                )
    if args.html:
        write_text(args.html, as_html(sections))
    return exit_status(statuses)


def _outcomes(checker: Checker, path: str, function: str | None) -> Iterator[tuple[str | None, Outcome]]:
    """Progress is shown only while an outcome is awaited, so that it never runs into the printed lines."""
    with progress.showing(path):
        file = File.read(path)
    outcomes = checker.outcomes(function_that_ran(file, function) if checker.saved_run else file)
    while True:
        with progress.showing(path):
            progress.doing("checking")
            outcome = next(outcomes, None)
        if outcome is None:
            return
        yield outcome


def _title(path: str, name: str | None) -> str:
    return path if name is None else f"{path} @{name}"


def _with_known(outcome: Outcome, accepted: list[KnownFinding] | None) -> tuple[Outcome, str | None]:
    """Adds a note on the known finding that the failure matches, if any, and returns that
    finding's id too.
    """
    costs = list(map(cost_signature, outcome.cost.causes)) if outcome.cost else []
    if outcome.failing is None and not costs:
        return outcome, None
    if accepted is None:
        try:
            path = read_settings(Path.cwd()).get("known-findings", DEFAULT_KNOWN)
            accepted = load_known(path) if path.exists() else []
        except UsageError as error:
            accepted, outcome = [], outcome.noting(f"the project's known findings cannot be read: {error}")
    if outcome.failing is not None:
        known = matching_known(outcome.failing, accepted)
    else:
        known = next((one for one in accepted if one.signature in costs), None)
    if known is None:
        return outcome, None
    name, note = finding_id(known.signature), f" ({known.note})" if known.note else ""
    return outcome.noting(f"known finding {name}: {known.signature}{note}"), name


def _kept(around: tuple[str, str], out: Path) -> str:
    """Saves the IR in a new numbered folder, so that nothing is overwritten.

    Returns a note that says where.
    """
    folder = next(path for number in count(1) if not (path := out / f"finding-{number}").exists())
    folder.mkdir(parents=True)
    for name, text in zip(("before.mlir", "after.mlir"), around, strict=True):
        write_text(folder / name, text)
    return f"the IR before and after that pass is in {folder}"


def _as_json(path: str, name: str | None, outcome: Outcome, known: str | None) -> str:
    row = {"status": outcome.status, "checked": outcome.checked, "message": outcome.message}
    allowances = {"allowances": sorted(outcome.allowances)} if outcome.allowances else {}
    cost = {"cost": _cost_fields(outcome.cost)} if outcome.cost else {}
    return json.dumps(
        {"file": path, "function": name, **row, **allowances, **cost, **({"known": known} if known else {})}
    )


def _cost_fields(note: CostNote) -> dict[str, object]:
    change = note.change
    return {
        "trend": change.trend,
        "growth": change.growth,
        "baseline": change.before.cost._asdict(),
        "new": change.now.cost._asdict(),
        "lost_ops": change.lost_ops,
        "new_ops": change.new_ops,
        "causes": [{"pass": blame.step, "signature": cost_signature(blame)} for blame in note.causes],
    }


def _as_text(path: str, name: str | None, outcome: Outcome) -> str:
    head = f"{_title(path, name)}: {outcome.status}"
    if outcome.status == Status.PASS and outcome.checked:
        allowed = f"; allowances: {', '.join(sorted(outcome.allowances))}" if outcome.allowances else ""
        head += f" ({outcome.checked:.1%} of the elements checked{allowed})"
    # Names come from the file, and must not drive the terminal.
    return "\n  ".join(map(printable, (head, *outcome.message.splitlines())))
