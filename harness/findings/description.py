"""Gathers all that a reader needs of one finding: its message, its files and the data for its pictures."""

import re
from math import prod

import numpy as np

from compiler.dialects.text import print_module
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module
from harness.findings.exports.ttnn_script import confirmation_script
from harness.findings.record import Finding
from harness.findings.repro import Repro, write_repro
from harness.findings.signature import finding_id, signature_of, symptom
from harness.generators.case import Case
from harness.judging.blame import DEVICE, Failing, guilty_stage, stages_of
from harness.judging.target_under_test import build_of
from harness.judging.verdict import Mismatch
from harness.targets.protocol import Failure, Stage, Target, TargetSpec
from reports.records import MOST_MAPPED_ELEMENTS, Node, WrongMap

_LISTED_ELEMENTS = 20
# More steps than this are passes, and only the guilty one's IR is worth a file.
_FEW_STEPS = 6


def explain(signature: str, step: str, message: str) -> str:
    return f"{signature}\nguilty pass: {step}\n{message}"


def describe(spec: TargetSpec, target: Target, failing: Failing, number: int) -> Finding:
    case, verdict = failing.case, failing.verdict
    repro = Repro(case, spec.name, signature_of(target, failing), spec.fault, build_of(target))
    finding = _finding(repro, failing.failure.kind, failing.step, verdict.message, number)
    files = finding["files"]
    stages = stages_of(target, case)
    if len(stages) <= _FEW_STEPS:
        for position, stage in enumerate(stages, 1):
            files[f"{position}-{re.sub(r'[^a-zA-Z0-9]+', '-', stage.name)}.mlir"] = _text(stage.program)
    guilty = guilty_stage(stages, case, verdict, target.contract(case.options))
    files |= _around(stages, guilty, failing)
    if stages:
        files["compiled.mlir"] = _text(stages[-1].program)
    if verdict.mismatch is not None:
        files["mismatch.txt"] += "\n" + "\n".join(verdict.mismatch.elements(_LISTED_ELEMENTS)) + "\n"
        finding["wrong_map"] = _wrong_map(verdict.mismatch)
        files |= _second_opinion(stages, failing)
    return finding


def describe_unrun(spec: TargetSpec, build: str | None, case: Case, failure: Failure, number: int) -> Finding:
    """A finding made without the target, for a case that takes the process down with it."""
    step = failure.step or "worker"
    repro = Repro(case, spec.name, symptom(failure.kind, step, failure.cause), spec.fault, build)
    return _finding(repro, failure.kind, step, failure.message, number)


def _finding(repro: Repro, kind: str, step: str, message: str, number: int) -> Finding:
    text = write_repro(repro)
    return {
        "id": finding_id(repro.signature),
        "signature": repro.signature,
        "first_case": number,
        "kind": kind,
        "pass": step,
        "ops": repro.case.module.entry.op_count,
        "build": repro.build,
        "message": f"{explain(repro.signature, step, message)}\n\n{text}",
        "files": {"repro.mlir": text, "mismatch.txt": message + "\n"},
        "graph": _graph(repro.case.module.entry),
        "wrong_map": None,
    }


def _text(program: Module | str) -> str:
    return program if isinstance(program, str) else print_module(program)


def _around(stages: list[Stage], guilty: int | None, failing: Failing) -> dict[str, str]:
    """The IR before and after the guilty pass, which may be one that ran twice, or crashed and left none."""
    programs = [failing.case.module, *(stage.program for stage in stages)]
    if guilty is None or stages[guilty].name != failing.step:
        named = [index for index, stage in enumerate(stages) if stage.name == failing.step]
        if not named:
            return {} if failing.step == DEVICE else {"before.mlir": _text(programs[-1])}
        guilty = named[-1]
    return {"before.mlir": _text(programs[guilty]), "after.mlir": _text(programs[guilty + 1])}


def _second_opinion(stages: list[Stage], failing: Failing) -> dict[str, str]:
    """A script for a real card, if the compiler got as far as TTNN that ttnn's Python API can express."""
    compiled = next((stage.program for stage in reversed(stages) if not stage.broken), None)
    # Layouts tell TTNN even where all ops were folded away.
    if not isinstance(compiled, Module) or not all(type_.layout for type_ in compiled.entry.result_types):
        return {}
    case = failing.case
    dtypes = [type_.dtype for type_ in case.module.entry.result_types]
    try:
        return {"confirm.py": confirmation_script(compiled, case.inputs, failing.verdict.expected, dtypes)}
    except UnsupportedError:
        return {}


def _graph(function: Function) -> list[Node]:
    nodes: list[Node] = [
        {"label": f"%arg{index}", "type": str(arg.type), "inputs": []}
        for index, arg in enumerate(function.args)
    ]
    positions = {arg: index for index, arg in enumerate(function.args)}
    for op in function.ops:
        if "empty" not in op.definition.traits:
            positions[op.result] = len(nodes)
            inputs = [positions[value] for value in op.operands if value in positions]
            nodes.append({"label": op.name, "type": str(op.result.type), "inputs": inputs})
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
