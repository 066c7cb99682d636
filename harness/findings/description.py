"""Builds the record of one finding: its message, its files and the data for the report's pictures."""

import re
from contextlib import suppress
from math import prod

import numpy as np

from compiler.ir.graph import Function
from harness.findings.exports.confirmation import as_confirmation
from harness.findings.record import Finding
from harness.findings.repro import Repro, write_repro
from harness.findings.signature import finding_id, plain_signature, signature_for
from harness.generators.case import Case
from harness.judging.blame import DEVICE, Failing
from harness.judging.changes import dialects_of, op_names
from harness.judging.on_mesh import mesh_notes
from harness.judging.verdict import Mismatch
from harness.targets.compilers.compiler import Detail
from harness.targets.protocol import Failure, TargetSpec
from harness.usage.status import UsageError
from reports.records import MOST_MAPPED_ELEMENTS, Node, WrongMap

_LISTED_ELEMENTS = 20
# A trace with more steps than this lists single passes. Then only the guilty pass's IR is saved.
_FEW_STEPS = 6


def explain(signature: str, step: str, message: str) -> str:
    return f"{signature}\nguilty pass: {step}\n{message}"


def message_of(failing: Failing) -> str:
    return "\n".join((failing.verdict.message, *(mesh_notes(failing) if failing.can_rerun else ())))


def repro_of(failing: Failing) -> Repro:
    target = failing.target
    return Repro(failing.case, target.spec.name, str(signature_for(failing)), target.spec.fault, target.build)


def finding_of(failing: Failing, number: int = 0) -> Finding:
    verdict = failing.verdict
    finding = finding_from(repro_of(failing), failing.failure.kind, failing.step, message_of(failing), number)
    if verdict.is_flaky:
        finding["flaky"] = True
    files, trace = finding["files"], failing.trace
    for position, index in enumerate(_stages_to_save(failing), 1):
        files[f"{position}-{re.sub(r'[^a-zA-Z0-9]+', '-', trace.names[index])}.mlir"] = trace.text(index)
    if failing.can_rerun:
        files |= _around(failing)
    if trace:
        files["compiled.mlir"] = trace.text(len(trace) - 1)
    if verdict.mismatch is not None:
        files["mismatch.txt"] += "\n" + "\n".join(verdict.mismatch.elements(_LISTED_ELEMENTS)) + "\n"
        finding["wrong_map"] = _wrong_map(verdict.mismatch)
    if failing.can_rerun:
        with suppress(UsageError):
            files["confirm.py"] = as_confirmation(failing)
    return finding


def fatal_finding(spec: TargetSpec, build: str | None, case: Case, failure: Failure, number: int) -> Finding:
    """Builds a finding without running anything, for a case that kills or hangs the process."""
    step = failure.step or "worker"
    repro = Repro(case, spec.name, plain_signature(failure.kind, step, failure.cause), spec.fault, build)
    return finding_from(repro, failure.kind, step, failure.message, number)


def finding_from(repro: Repro, kind: str, step: str, message: str, number: int) -> Finding:
    text = write_repro(repro)
    return {
        "id": finding_id(repro.signature),
        "signature": repro.signature,
        "first_case": number,
        "kind": str(kind),
        "pass": step,
        "ops": repro.case.module.entry.op_count,
        "build": repro.build,
        "message": f"{explain(repro.signature, step, message)}\n\n{text}",
        "files": {"repro.mlir": text, "mismatch.txt": message + "\n"},
        "graph": _graph(repro.case.module.entry),
        "wrong_map": None,
    }


def _stages_to_save(failing: Failing) -> list[int]:
    """The stages whose IR is saved: all of a short trace, or the first in each dialect of a long one."""
    trace, detail = failing.trace, failing.target.compiler.detail
    if detail is not Detail.PASSES:
        return list(range(len(trace))) if len(trace) <= _FEW_STEPS else []
    dialects = (dialects_of(op_names(trace.text(index))) for index in range(len(trace)))
    firsts = {max(names): index for index, names in reversed(list(enumerate(dialects))) if names}
    return sorted(firsts.values())


def _around(failing: Failing) -> dict[str, str]:
    """The IR before and after the guilty pass.

    If the pass ran more than once, its last run is used. If it crashed, there is only the IR before it.
    """
    if (culprit := failing.culprit) is not None:
        around = {"before.mlir": culprit.before, "after.mlir": culprit.after}
        return {name: text for name, text in around.items() if text is not None}
    named = [index for index, name in enumerate(failing.trace.names) if name == failing.step]
    if guilty := failing.stages or named[-1:]:
        return {"before.mlir": failing.text(guilty[0] - 1), "after.mlir": failing.text(guilty[-1])}
    return {} if failing.step == DEVICE else {"before.mlir": failing.text(len(failing.trace) - 1)}


def _graph(function: Function) -> list[Node]:
    nodes: list[Node] = [
        {"label": f"%arg{index}", "type": str(arg.type), "inputs": []}
        for index, arg in enumerate(function.args)
    ]
    positions = {arg: index for index, arg in enumerate(function.args)}
    for op in function.ops:
        if "empty" not in op.definition.traits:
            inputs = [positions[value] for value in op.operands if value in positions]
            positions.update(dict.fromkeys(op.results, len(nodes)))
            types = ", ".join(str(value.type) for value in op.results)
            nodes.append({"label": op.name, "type": types, "inputs": inputs})
    returned = [positions[value] for value in function.returns if value in positions]
    return [*nodes, {"label": "return", "type": "", "inputs": returned}]


def _wrong_map(mismatch: Mismatch) -> WrongMap:
    *outer, height, width = (1, 1, *mismatch.wrong.shape)
    wrong = np.argwhere(mismatch.wrong.reshape(-1, width))[:MOST_MAPPED_ELEMENTS]
    return {
        "result": mismatch.result,
        "planes": prod(outer),
        "height": height,
        "width": width,
        "wrong": [(int(row), int(column)) for row, column in wrong],
    }
