"""`tilefuzz reduce`: shrink a failing module of the user's own to a repro."""

import argparse
import signal
import sys
import time
from contextlib import ExitStack
from dataclasses import fields, replace
from pathlib import Path

from compiler.dialects.text import print_module
from compiler.ir.errors import IRError
from harness.campaign.options import seconds
from harness.checking.checker import Checker
from harness.checking.files import File, is_ttnn
from harness.checking.heap import keep_freed_memory
from harness.checking.outcome import Outcome
from harness.commands.programs import add_check_arguments, checker_for, refuse, require_compiled_fits
from harness.findings.costs import cost_repro, cost_signature, replay_cost
from harness.findings.description import explain, message_of, repro_of
from harness.findings.repro import Repro, is_repro, read_repro, write_repro
from harness.findings.signature import Signature, plain_signature
from harness.judging.blame import COMPILER, Failing, diagnose
from harness.judging.cost_blame import blame_cost
from harness.judging.gate import judge
from harness.judging.verdict import Divergence, Status
from harness.shrinking.costs import Costly, shrunk_cost
from harness.shrinking.edits import with_function
from harness.shrinking.order import compare
from harness.shrinking.reducer import around_divergence, in_compilers_dialect, reduced
from harness.shrinking.without_values import lacks_values, reduced_without_values
from harness.targets.protocol import FailureKind
from harness.usage.arguments import target_spec
from harness.usage.status import FINDING, INTERRUPTED, OK, UsageError, exit_status
from harness.usage.writing import require_output, write_text
from reports.text import printable

_DEFAULT_SECONDS = 600.0
_PROGRESS_SECONDS = 1.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="StableHLO, TTIR, a log of dumps or a repro, or - for standard input"
    )
    parser.add_argument("-o", "--output", type=Path, help="where the repro goes (default: standard output)")
    parser.add_argument(
        "--time",
        type=seconds,
        default=_DEFAULT_SECONDS,
        metavar="SECONDS",
        help=f"stop shrinking after this long (default: {_DEFAULT_SECONDS:g})",
    )
    add_check_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.output is not None:
        require_output(args.output, [args.file, args.inputs, args.compiled])
    file = File.read(args.file)
    try:
        stored = read_repro(file.text) if is_repro(file.source.text) else None
    except IRError as error:
        return refuse(args.file, error)
    spec = target_spec(args)
    require_compiled_fits(args, spec, [args.file])
    if stored is not None and args.target in (None, stored.target):
        spec = replace(spec, name=stored.target, fault=args.fault or stored.fault)
    keep_freed_memory()
    with ExitStack() as stack:
        # A CI job that is cancelled ends as after Ctrl-C.
        stack.callback(
            signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler)
        )
        checker = checker_for(args, spec, stack)
        if stored is not None:
            options = {
                field.name: getattr(stored.case.options, field.name) for field in fields(stored.case.options)
            }
            checker = replace(checker, settings={**options, **checker.settings})
        # Other inputs, or a mesh, make a new case of a repro's program.
        found: Outcome | Failing | list[Status]
        if stored is None or args.inputs or args.seed or args.mesh or args.dim or args.compiled:
            found = _first_failing(checker, file)
        else:
            found = _replayed(checker, stored, file.path)
        if isinstance(found, Costly):
            return _shrink_cost(found, args)
        if isinstance(found, Outcome):
            assert found.failing is not None
            if args.compiled:
                return _cut_out(found.failing, found.divergence, args)
            divergence, found = found.divergence, found.failing
            found = around_divergence(found, divergence) if divergence else found
        return _shrink(found, args) if isinstance(found, Failing) else _conclude(found, file.path)


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def _first_failing(checker: Checker, file: File) -> Outcome | Costly | list[Status]:
    """Returns the first failure that `check` finds, or else the worst cost, or else each function's status.

    Messages are printed.
    """
    sources = [entry for entry in file.entries if not is_ttnn(entry)]
    if not sources:
        raise UsageError(f"{file.path} is TTNN, but reduce needs StableHLO or TTIR")
    lowered = [entry.name for entry in file.entries if is_ttnn(entry) and entry.dump is None]
    for name in lowered:
        _say(f"{file.path}: @{name} is TTNN, but reduce needs StableHLO or TTIR")
    statuses, costly = [Status.INVALID for _ in lowered], []
    for name, outcome in checker.outcomes(replace(file, entries=sources)):
        if outcome.message:
            _say(f"{file.path}{'' if name is None else f' @{name}'}: {outcome.status}\n{outcome.message}")
        if outcome.failing is not None:
            return outcome
        if (cost := outcome.cost) and cost.change.is_regression:
            costly.append(Costly(checker.target(), cost.case, cost.change))
        statuses.append(outcome.status)
    return max(costly, key=lambda one: one.change.growth) if costly else statuses


def _replayed(checker: Checker, repro: Repro, path: str) -> Failing | list[Status]:
    case = replace(repro.case, options=replace(repro.case.options, **checker.settings))
    verdict = judge(checker.target(), case)
    if verdict.failures:
        return diagnose(checker.target(), case, verdict)
    status, message = verdict.status, verdict.message
    if Signature.parse(repro.signature).kind == FailureKind.COST:
        status, _, message, change = replay_cost(checker.target(), case)
        if change is not None:
            return Costly(checker.target(), case, change)
    if message:
        _say(f"{path}: {message}")
    return [status]


def _conclude(statuses: list[Status], path: str) -> int:
    if Status.FINDING in statuses:
        _say(f"{path}: this finding has no source program that could be reduced")
    elif Status.OLD in statuses and set(statuses) <= {Status.PASS, Status.OLD}:
        _say(f"{path}: nothing fails that the baseline gets right, so there is nothing to reduce")
    elif set(statuses) <= {Status.PASS}:
        _say(f"{path}: nothing fails, so there is nothing to reduce")
    else:
        _say(f"{path}: not all of it could be checked, so it may still have a failure")
    return exit_status(statuses)


class _Progress:
    def __init__(self, failing: Failing) -> None:
        self.best = failing
        self._shown = time.monotonic()

    @property
    def size(self) -> str:
        elements = sum(arg.type.size for arg in self.best.case.module.entry.args)
        return f"{self.best.case.module.entry.op_count} op(s) and {elements:,} input element(s)"

    def __call__(self, failing: Failing) -> None:
        if lacks_values(self.best) or compare(failing.case, self.best.case) < 0:
            self.best = failing
            if time.monotonic() > self._shown + _PROGRESS_SECONDS:
                self._shown = time.monotonic()
                _say(f"down to {self.size}")


def _shrink(failing: Failing, args: argparse.Namespace) -> int:
    progress, deadline = _Progress(failing), time.monotonic() + args.time
    try:
        _say(f"{failing.failure.kind} with {progress.size}; shrinking, and Ctrl-C keeps the best so far")
        if lacks_values(failing):
            progress.best = failing = reduced_without_values(failing, args.time, progress)
        if not lacks_values(failing):
            progress.best = failing = in_compilers_dialect(failing)
            failing = reduced(failing, seconds=deadline - time.monotonic(), on_step=progress)
        text = write_repro(repro := repro_of(failing))
        _say(explain(repro.signature, failing.step, message_of(failing)))
        _save(text, args.output)
    except KeyboardInterrupt:
        _save(_unblamed(progress.best), args.output)
        _say(f"interrupted at {progress.best.case.module.entry.op_count} op(s); reduce the repro to go on")
        return INTERRUPTED
    return FINDING


def _shrink_cost(costly: Costly, args: argparse.Namespace) -> int:
    """The cost stays past the limit if it is so now, and only then is the exit status that of a finding."""
    target, steps = costly.target, [costly]
    _say(f"a higher cost with {costly.case.module.entry.op_count} op(s); Ctrl-C keeps the best so far")
    try:
        small = shrunk_cost(costly, args.time, steps.append)
        blame = blame_cost(target, small.case, small.change)
    except KeyboardInterrupt:
        signature = plain_signature(FailureKind.COST, COMPILER, "")
        _save(write_repro(cost_repro(target, steps[-1].case, signature)), args.output)
        _say(f"interrupted at {steps[-1].case.module.entry.op_count} op(s); reduce the repro to go on")
        return INTERRUPTED
    _say(explain(cost_signature(blame), blame.step, str(small.change)))
    _save(write_repro(cost_repro(target, small.case, cost_signature(blame))), args.output)
    return FINDING if costly.change.is_past_limit else OK


def _cut_out(failing: Failing, divergence: Divergence | None, args: argparse.Namespace) -> int:
    """Writes a repro for `--compiled`.

    With no compiler to rerun, it is the source's ops up to the wrong one.
    """
    case = failing.case
    if divergence is not None and divergence.pieces:
        case = with_function(case, *divergence.pieces[0])
    signature = plain_signature(failing.failure.kind, failing.step, failing.failure.cause)
    text = (
        print_module(case.module) if lacks_values(failing) else write_repro(Repro(case, "command", signature))
    )
    _save(text, args.output)
    _say(
        f"the repro has {case.module.entry.op_count} op(s), and has not been compiled on its own;"
        " to confirm it and shrink it further, reduce it with --command or --plugin"
    )
    return FINDING


def _unblamed(failing: Failing) -> str:
    """The case as text, without running the compiler, which Ctrl-C may have killed too."""
    spec, failure = failing.target.spec, failing.failure
    if lacks_values(failing):
        return print_module(failing.case.module)
    signature = plain_signature(failure.kind, failure.step or COMPILER, failure.cause)
    return write_repro(Repro(failing.case, spec.name, signature, spec.fault, failing.target.build))


def _save(text: str, output: Path | None) -> None:
    if output is None:
        print(text, end="")
    else:
        write_text(output, text)
