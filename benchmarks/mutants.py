"""How many mechanical mutants of the compiler's passes a default campaign finds, and how soon.

Case N depends on the seed and N alone, so the cases are drawn once. A mutant meets only those that reach its
line, in order; the others would compile as before. Its time is that of all cases up to the one that finds it.
"""

import argparse
import ast
import multiprocessing
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from gc import get_objects
from pathlib import Path
from random import Random
from statistics import median
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from tabulate import tabulate

import compiler.passes
from compiler.dialects.text import print_module
from compiler.pipeline import compile_module
from harness.campaign.search import Searcher, SearchSettings
from harness.generators.case import Case
from harness.judging.verdict import judge

_PASSES = Path(compiler.passes.__file__).parent
_COMPARISONS: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.GtE,
    ast.NotEq: ast.Lt,
}
_HANG_SECONDS = 5
_TIMED_CASES = 300


class Mutant(NamedTuple):
    path: Path
    kind: str
    node: ast.expr
    replacement: str

    def source(self) -> str:
        """The file with the change, and with every line where it was."""
        lines, node = self.path.read_bytes().splitlines(keepends=True), self.node
        assert node.end_lineno is not None
        before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
        after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(lines[node.end_lineno :])
        gap = "\n" * (node.end_lineno - node.lineno)
        return f"{before.decode()}({self.replacement}{gap}){after.decode()}"

    def __str__(self) -> str:
        place = f"{self.path.relative_to(_PASSES)}:{self.node.lineno}"
        return f"{place} {self.kind}: {ast.unparse(self.node)} -> {self.replacement}"


def _changes(node: ast.AST) -> Iterator[tuple[str, ast.expr, ast.expr]]:
    """The kind of a change, what it replaces, and by what."""
    if isinstance(node, ast.If) and ast.unparse(node.body[0]) in ("return None", "return False", "continue"):
        guards = node.test.values if isinstance(node.test, ast.BoolOp) else [node.test]
        is_conjunction = isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.And)
        yield from (("guard dropped", guard, ast.Constant(False)) for guard in guards if not is_conjunction)
    elif isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        yield from (("guard dropped", guard, ast.Constant(True)) for guard in node.values)
    elif isinstance(node, ast.Compare) and type(node.ops[0]) in _COMPARISONS and len(node.ops) == 1:
        yield (
            "comparison changed",
            node,
            ast.Compare(node.left, [_COMPARISONS[type(node.ops[0])]()], node.comparators),
        )
    elif isinstance(node, ast.Subscript) and (index := ast.unparse(node.slice)) in ("0", "1", "-1", "-2"):
        yield "index changed", node.slice, ast.Constant({"0": 1, "1": 0, "-1": -2, "-2": -1}[index])
    elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith((".op", "emit")):
        *head, last = node.args or [node.func]
        if len(head) >= 2 and not isinstance(head[-1], ast.Constant | ast.Starred):
            yield "operands swapped", node, ast.Call(node.func, [*head[:-1], last, head[-1]], node.keywords)
        for keyword in node.keywords:
            others = [other for other in node.keywords if other is not keyword]
            yield "attribute dropped", node, ast.Call(node.func, node.args, others)


def all_mutants() -> list[Mutant]:
    mutants = {}
    for path in sorted(_PASSES.rglob("*.py")):
        functions = (
            node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.FunctionDef)
        )
        for node in (node for function in functions for step in function.body for node in ast.walk(step)):
            for kind, old, new in _changes(node):
                mutant = Mutant(path, kind, old, ast.unparse(new))
                mutants[path, old.lineno, old.col_offset, mutant.replacement] = mutant
    return list(mutants.values())


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _code_objects(constant)


def install(mutant: Mutant) -> None:
    """Tables of rules hold the functions themselves, so these get the new code."""
    codes = _code_objects(compile(mutant.source(), str(mutant.path), "exec"))
    mutated = {(code.co_qualname, code.co_firstlineno, code.co_freevars): code for code in codes}
    for function in get_objects():
        if isinstance(function, FunctionType) and (old := function.__code__).co_filename == str(mutant.path):
            function.__code__ = mutated.get((old.co_qualname, old.co_firstlineno, old.co_freevars), old)


def _compiled(case: Case) -> int | None:
    with suppress(Exception):
        return hash(print_module(compile_module(case.module, case.options).module))
    return None


class Campaign:
    """The cases that pass with no mutant, what each compiles to, and which of them reach each line."""

    def __init__(self, seed: int, count: int, wanted: list[Mutant]) -> None:
        self._searcher = Searcher(SearchSettings(seed=seed))
        started = time.process_time()
        for number in range(_TIMED_CASES):
            judge(self._searcher.target, self._searcher.case(number))
        self.seconds_a_case = (time.process_time() - started) / _TIMED_CASES
        self._cases = [self._searcher.case(number) for number in range(count)]
        self._reaching: dict[tuple[str, int], list[int]] = defaultdict(list)
        self._before = [self._traced(number, {str(one.path) for one in wanted}) for number in range(count)]

    def _traced(self, number: int, files: set[str]) -> int | None:
        lines: set[tuple[str, int]] = set()

        def note(frame: FrameType, event: str, argument: object) -> Any:
            lines.add((frame.f_code.co_filename, frame.f_lineno))
            return note

        sys.settrace(lambda frame, event, argument: note if frame.f_code.co_filename in files else None)
        compiled = _compiled(self._cases[number])
        sys.settrace(None)
        for line in lines:
            self._reaching[line].append(number)
        return compiled

    def meet(self, mutant: Mutant) -> int | str:
        """How many cases it takes to find the mutant, or what became of it."""
        install(mutant)
        signal.signal(signal.SIGVTALRM, _hang)
        outcome = "never reached"
        for number in self._reaching[str(mutant.path), mutant.node.lineno]:
            signal.setitimer(signal.ITIMER_VIRTUAL, _HANG_SECONDS, _HANG_SECONDS)
            if _compiled(self._cases[number]) == self._before[number]:
                outcome = "same output" if outcome == "never reached" else outcome
            elif judge(self._searcher.target, self._cases[number]).failures:
                return number + 1
            else:
                outcome = "other output, no failure"
        return outcome


def _hang(*_: object) -> None:
    raise TimeoutError("the compiler hangs")


def _outcome(campaign: Campaign, mutant: Mutant) -> int | str:
    """In a process of its own, which takes the mutant with it."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(campaign.meet(mutant)))
    child.start()
    sender.close()
    outcome: int | str = receiver.recv()
    child.join()
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="chooses the mutants and the campaign")
    parser.add_argument("--mutants", type=int, default=200)
    parser.add_argument("--cases", type=int, default=5000)
    args = parser.parse_args()
    mutants = Random(args.seed).sample(all_mutants(), args.mutants)
    campaign = Campaign(args.seed, args.cases, mutants)
    found, survivors = [], Counter[str]()
    for mutant in mutants:
        outcome = _outcome(campaign, mutant)
        if isinstance(outcome, int):
            found.append(outcome)
        else:
            survivors[outcome] += 1
            print(f"{outcome}: {mutant}", flush=True)
    totals = {
        "found": f"{len(found)}/{len(mutants)}",
        "median cases to find": median(found or [0]),
        "median CPU seconds to find": f"{median(found or [0]) * campaign.seconds_a_case:.2f}",
        **survivors,
    }
    print("", tabulate(totals.items(), tablefmt="plain", disable_numparse=True), sep="\n")


if __name__ == "__main__":
    main()
