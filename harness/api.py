"""What the `tilefuzz` package offers to a user's own test suite."""

from collections.abc import Iterable

from hypothesis.strategies import SearchStrategy

from compiler.dialects.text import parse_module
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from compiler.passes.rewrite import Pass
from compiler.pipeline import with_pass
from harness.checking.functions import check_ttir, without_layouts
from harness.findings.description import explain
from harness.findings.repro import Repro, write_repro
from harness.findings.signature import signature_of
from harness.generators import strategies
from harness.generators.case import Case
from harness.judging.blame import diagnose
from harness.judging.target_under_test import build_of, open_spec
from harness.judging.verdict import judge
from harness.shrinking.reducer import reduce_case
from harness.targets.builtin import BuiltinTarget
from harness.targets.protocol import Target, TargetSpec


class FindingError(AssertionError):
    """A program that the target gets wrong. `repro` is the text of a repro file."""

    def __init__(self, message: str, *, signature: str, guilty_pass: str, repro: str) -> None:
        super().__init__(f"{explain(signature, guilty_pass, message)}\n\n{repro}")
        self.signature = signature
        self.guilty_pass = guilty_pass
        self.repro = repro


# What a repro's header says of a target that `open_target` made.
_SPEC = "_tilefuzz_spec"


def open_target(
    name: str = "builtin", *, fault: str | None = None, command: str | None = None, plugin: str | None = None
) -> Target:
    """A target as the command line would open it. Open an outside compiler once, and keep it."""
    spec = TargetSpec(name, fault, command, plugin)
    target = open_spec(spec)
    setattr(target, _SPEC, spec)
    return target


def target_with_pass(new: Pass, *, after: str) -> Target:
    """The built-in target with one more pass, which runs behind the first pass named `after`."""
    return BuiltinTarget(passes=with_pass(new, after=after))


def cases(
    target: Target | None = None,
    *,
    family: str | None = None,
    max_ops: int | None = None,
    sources: Iterable[Module] = (),
) -> SearchStrategy[Case]:
    """Valid programs that the target takes, with inputs and compile options."""
    contract_for = (target or BuiltinTarget()).contract
    strategy = strategies.cases(contract_for, family=family, max_ops=max_ops, sources=list(sources))
    # The bounds found on the way hold for this target and these inputs only, and users may change either.
    return strategy.map(lambda case: Case(case.module, case.inputs, case.options, case.family))


def check(
    program: Case | Module | str,
    target: Target | None = None,
    *,
    options: CompileOptions | None = None,
    shrink: bool = False,
) -> float:
    """Diff-check a program, and give the share of its output elements that were checked.

    A module or MLIR text is tried on several classes of inputs, function by function; the least share counts.
    Raises FindingError, with a reduced repro if `shrink`; UnsupportedError; or InvalidError for bad text.
    """
    target = target or BuiltinTarget()
    if isinstance(program, Case):
        return _check_case(target, Case(program.module, program.inputs, options or program.options), shrink)
    module = parse_module(program) if isinstance(program, str) else program
    shares = []
    for function in module.functions:
        source = without_layouts(Module([function], module.chip))
        outcome = check_ttir(target, source, options or CompileOptions(profile=module.profile))
        if outcome.status == "unsupported":
            raise UnsupportedError(outcome.message)
        shares.append(outcome.checked if outcome.case is None else _check_case(target, outcome.case, shrink))
    return min(shares, default=0.0)


def _check_case(target: Target, case: Case, shrink: bool) -> float:
    verdict = judge(target, case)
    if verdict.status == "unsupported":
        raise UnsupportedError(verdict.message)
    if not verdict.failures:
        return verdict.checked / verdict.elements if verdict.elements else 1.0
    failing = diagnose(target, case, verdict)
    if shrink:
        failing = reduce_case(target, failing)
    spec: TargetSpec = getattr(target, _SPEC, TargetSpec())
    signature = signature_of(target, failing)
    repro = write_repro(Repro(failing.case, spec.name, signature, spec.fault, build_of(target)))
    raise FindingError(failing.verdict.message, signature=signature, guilty_pass=failing.step, repro=repro)
