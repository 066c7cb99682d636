"""Recognises a failure that its message or its guilty rule identifies, whatever the program around it."""

import re
from dataclasses import replace

from compiler.ir.shardings import CONSTRAINT, mesh_of, without_constraints
from harness.findings.learned import LearnedFindings
from harness.findings.signature import Signature, signature_for, traced_signature
from harness.findings.steering import Needs, needs_of
from harness.generators.case import Case
from harness.judging.blame import PER_OP_CAUSES, Failing
from harness.judging.gate import judge
from harness.shrinking.edits import with_function
from harness.targets.compilers.compiler import Detail
from harness.targets.compilers.culprits import EXECUTING
from harness.targets.process.diagnosis import metal_reason, stable_cause
from harness.targets.protocol import FailureKind

# The op that a verifier objects to, at the start of its message. MLIR's verifiers go on with "op", and ours
# with a colon.
_REFUSED_OP = re.compile(r"('[\w.]+')(?: op|:) ")
_DEVICE = re.compile(r'(%\w+) = "ttnn.get_device"')
_OF_INVALID_IR = (FailureKind.VERIFIER_ERROR, FailureKind.CRASH)


def match_signature(learned: LearnedFindings, failing: Failing) -> str | None:
    """The name of the learned finding that the failure is, if any."""
    compiler = failing.target.compiler
    if compiler.searches_for_culprits and not failing.verdict.is_flaky:
        return _in_any_pass(learned, failing)
    signatures = for_each_cause(failing)
    others = (replace(one, rule=rule) for one in signatures for rule in failing.possible_rules)
    if name := next(filter(None, map(learned.names.get, (*signatures, *others))), None):
        return name
    first = signatures[0]
    if name := _stored_without_repro(learned, failing, first):
        return name
    if first.rule and first.kind in _OF_INVALID_IR and compiler.has_switchable_patterns:
        # Which verifier objects to a pattern's invalid result, or what crashes on it, depends on its reader.
        same = (name for one, name in learned.names.items() if replace(one, cause=first.cause) == first)
        return next(same, None)
    return (
        _same_objection(learned, failing, first) if compiler.detail is Detail.PASSES and first.cause else None
    )


def match_fired_rule(learned: LearnedFindings, shrunk: Failing) -> str | None:
    """Matches a finding whose stored signature names a pass but no rule, by any rule that fired in it.

    The rule that introduces an undefined value is not always the one after which the value first shows.
    """
    signatures = (replace(signature_for(shrunk), rule=rule) for rule in shrunk.firings.names)
    names = filter(None, map(learned.names.get, signatures))
    return next((name for name in names if Signature.parse(name).rule is None), None)


def match_refusal(learned: LearnedFindings, shrunk: Failing) -> str | None:
    """Matches a finding in which the runtime fails, at level 0, the very check that the optimiser reports.

    From level 1 the optimiser asks the runtime about each op, so a refusal shows while compiling.
    """
    case, check = shrunk.case, metal_reason(shrunk.failure.cause)
    if not case.options.optimization_level or not check:
        return None
    plain = replace(case, options=replace(case.options, optimization_level=0))
    verdict = judge(shrunk.target, plain)
    lines = verdict.failures[0].message.splitlines() if verdict.failures else []
    if not any(stable_cause(line.partition("TT_FATAL: ")[2]).startswith(check) for line in lines):
        return None
    return match_signature(learned, Failing(shrunk.target, plain, verdict))


def match_late_device(learned: LearnedFindings, shrunk: Failing) -> str | None:
    """Matches a finding in which, as here, a pass uses the function's `get_device` before it is defined.

    Every pass that needs the device gets it from one helper, so the pass says nothing of the bug.
    """
    if not _uses_device_early(shrunk):
        return None
    for known, name in learned.names.items():
        if known.symptom == shrunk.failure.symptom and name in learned.repros:
            again = shrunk.reproduced_by(learned.repros[name])
            if again is not None and _uses_device_early(again):
                return name
    return None


def _uses_device_early(failing: Failing) -> bool:
    if "does not dominate" not in failing.failure.cause or not failing.stages:
        return False
    for function in failing.text(failing.stages[-1]).split("func.func"):
        if (device := _DEVICE.search(function)) and re.search(rf"{device[1]}\b", function[: device.start()]):
            return True
    return False


def match_sharded_call(learned: LearnedFindings, shrunk: Failing) -> str | None:
    """Matches a finding in which the same custom call or composite, alone on a mesh, is partitioned wrongly.

    The partitioner sees no further into such an op than its one sharding rule. If that is wrong or missing,
    the op gets shards that do not fit, and the axis that was cut decides which verifier objects, if any.
    """
    is_outside = shrunk.target.compiler.detail is Detail.PASSES
    ours = _lone_sharded_call(shrunk.case)
    if not is_outside or ours is None or not _may_be_misfit(signature_for(shrunk), shrunk.case):
        return None
    # Shrinking may have run out of time before it tried the op on one chip.
    alone = with_function(shrunk.case, without_constraints(shrunk.case.module.entry))
    if judge(shrunk.target, alone).failures:
        return None
    alike = (
        name
        for known, name in learned.names.items()
        if name in learned.repros
        and _lone_sharded_call(learned.repros[name]) == ours
        and _may_be_misfit(known, learned.repros[name])
    )
    return next(alike, None)


def _may_be_misfit(signature: Signature, case: Case) -> bool:
    """Whether a verifier or a kernel objects to the shapes, or the op is given shards at all.

    Then any rule of the kernel may be the first to notice, or only the values may be wrong.
    """
    is_refused = signature.kind == FailureKind.VERIFIER_ERROR or signature.cause == "operands-do-not-fit"
    return is_refused or any(any(op.attrs["cuts"]) for op in case.module.entry.ops if op.name == CONSTRAINT)


def _lone_sharded_call(case: Case) -> Needs | None:
    needs = needs_of(case)
    kinds = needs.kinds - {"sharding_constraint"}
    is_call = len(kinds) == 1 and min(kinds).startswith(("custom_call.", "composite."))
    return needs._replace(kinds=kinds) if is_call and mesh_of(case.module.entry) is not None else None


def for_each_cause(failing: Failing) -> list[Signature]:
    """The failure's signature, and those of the case's other failures of that kind."""
    signature = signature_for(failing)
    alike = (one for one in failing.verdict.failures if one.kind == signature.kind)
    return [replace(signature, cause=one.cause, op=failing.op_at(one.symptom)) for one in alike]


def _in_any_pass(learned: LearnedFindings, failing: Failing) -> str | None:
    """Matches a message in any pass, so that a known bug costs no search for its culprit."""
    ours = traced_signature(failing)
    alike = (
        name
        for known, name in learned.names.items()
        if replace(known, step=ours.step) == ours and (known.step == EXECUTING) == (ours.step == EXECUTING)
    )
    return learned.names.get(ours) or next(alike, None)


def _stored_without_repro(learned: LearnedFindings, failing: Failing, signature: Signature) -> str | None:
    """A stored signature without a repro cannot be migrated, and names the pass in which the bug shows."""
    stored = replace(signature, step=failing.showing_step)
    name = learned.names.get(stored)
    if name is None and signature.cause in PER_OP_CAUSES:
        # Nor does it name the op that lacks a workaround, so it goes on covering every op.
        name = learned.names.get(replace(stored, op=None))
    return None if name in learned.repros else name


def _same_objection(learned: LearnedFindings, failing: Failing, ours: Signature) -> str | None:
    """Matches a finding in an overlapping range of passes, by its message or by the op that is refused."""
    for known, name in learned.names.items():
        if (known.kind, known.op, known.is_flaky) != (ours.kind, ours.op, ours.is_flaky):
            continue
        is_same = known.cause == ours.cause and not known.features
        if (is_same or _refuses_the_same_op(learned, name, known, failing)) and failing.may_lie_in(
            known.step
        ):
            return name
    return None


def _refuses_the_same_op(learned: LearnedFindings, name: str, known: Signature, failing: Failing) -> bool:
    """One wrong rewrite trips a different check of that op's verifier with each shape.

    But a bug that needs a mesh is the partitioner's, and explains no failure on one chip.
    """
    ours, theirs = _REFUSED_OP.match(failing.failure.cause), _REFUSED_OP.match(known.cause)
    if ours is None or theirs is None or ours[1] != theirs[1]:
        return False
    needs_a_mesh = name in learned.repros and mesh_of(learned.repros[name].module.entry) is not None
    return not needs_a_mesh or mesh_of(failing.case.module.entry) is not None
