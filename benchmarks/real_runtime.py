"""Compares the simulated device with the official ttnn, on generated cases and on the shipped repros."""

import argparse
from collections import Counter
from pathlib import Path

import harness.findings
from compiler.ir.graph import Module
from compiler.ir.types import DType
from harness.campaign.case_numbering import NumberedCases
from harness.findings.repro import Repro, read_repro, write_repro
from harness.generators.case import Case
from harness.judging.aiming import cases_for
from harness.judging.both_devices import CONFIRMED, DISAGREE
from harness.judging.gate import judge
from harness.judging.target_under_test import opened
from harness.judging.verdict import Status, Verdict
from harness.targets.protocol import TargetSpec
from harness.targets.toolchain import Toolchain

_SHIPPED = Path(harness.findings.__file__).with_name("shipped") / "tt-mlir" / "known-findings"
_MOST_ELEMENTS = 4096
_AGREE, _DIFFER, _NOT_RUN, _OPEN = "agree", "disagree", "not run", "undecided"


def _outcome(verdict: Verdict) -> str:
    if verdict.message.startswith("not run by") or verdict.status == Status.UNSUPPORTED:
        return _NOT_RUN
    if DISAGREE in verdict.message:
        return _DIFFER
    return _AGREE if verdict.status == Status.PASS or CONFIRMED in verdict.message else _OPEN


def _report(name: object, verdict: Verdict) -> None:
    print(
        f"{name}: {_outcome(verdict)}: {verdict.status}: {' | '.join(verdict.message.splitlines())}",
        flush=True,
    )


def _kernels(target: Toolchain, case: Case) -> list[tuple[str, DType]]:
    """The compiled ops that compute, each with its dtype. There are none for a case that is not small."""
    if not case.has_values or any(value.type.size > _MOST_ELEMENTS for value in case.module.entry.values()):
        return []
    compiled = target.compiler.compile(case.module, case.options).program
    ops = (
        [op for function in compiled.functions for op in function.ops] if isinstance(compiled, Module) else []
    )
    return [(op.name, op.operands[0].dtype) for op in ops if op.operands and op.results]


def generated(args: argparse.Namespace) -> None:
    """Small cases of the built-in compiler, until `--cases` of them have run on both devices.

    Building kernels takes nearly all the time. So a case has few, and none that ttsim has refused.
    """
    refused: set[tuple[str, DType]] = set()
    outcomes: Counter[str] = Counter()
    pins = (
        ("arch", args.arch),
        ("memory_policy", args.memory_policy),
        ("mesh", "1x1"),
        ("profile", "ttnn-0.81"),
    )
    with opened(TargetSpec(pins=pins, ttnn_python=args.ttnn_python)) as target:
        cases, number = NumberedCases(cases_for(target, max_ops=args.max_ops), args.seed), args.first
        while outcomes.total() - outcomes[_NOT_RUN] < args.cases:
            kernels = _kernels(target, case := cases[number])
            if 0 < len(kernels) <= args.max_kernels and refused.isdisjoint(kernels):
                verdict = judge(target, case)
                refused.update(each for each in kernels if f"simulator refuses {each[0]}:" in verdict.message)
                outcomes[_outcome(verdict)] += 1
                _report(number, verdict)
                if args.out and _outcome(verdict) == _DIFFER:
                    repro = Repro(case, "builtin", "devices-disagree in device", None, None)
                    (args.out / f"{number}.mlir").write_text(write_repro(repro))
            number += 1
    print(dict(outcomes))


def shipped(args: argparse.Namespace) -> None:
    """Each shipped repro of tt-mlir that gives wrong values, or those that are named."""
    outcomes: Counter[str] = Counter()
    with opened(TargetSpec("tt-mlir", ttnn_python=args.ttnn_python)) as target:
        for path in [_SHIPPED / f"{name}.mlir" for name in args.ids] or sorted(_SHIPPED.glob("*.mlir")):
            repro = read_repro(path.read_text())
            if args.ids or repro.signature.startswith("wrong-values"):
                verdict = judge(target, repro.case)
                outcomes[_outcome(verdict)] += 1
                _report(path.stem, verdict)
    print(dict(outcomes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ttnn-python", required=True, help="an interpreter that has ttnn")
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("generated", help=generated.__doc__)
    command.set_defaults(run=generated)
    command.add_argument("--cases", type=int, default=300)
    command.add_argument("--seed", type=int, default=1)
    command.add_argument("--first", type=int, default=0, help="the number of the first case")
    command.add_argument("--max-ops", type=int, default=2)
    command.add_argument("--max-kernels", type=int, default=2, help="the most compiled ops in a case")
    command.add_argument("--memory-policy", default="dram")
    command.add_argument("--arch", default="blackhole", help="the chip that ttnn has")
    command.add_argument("--out", type=Path, help="an existing folder for the repros of disagreements")
    command = commands.add_parser("shipped", help=shipped.__doc__)
    command.set_defaults(run=shipped)
    command.add_argument("ids", nargs="*")
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
