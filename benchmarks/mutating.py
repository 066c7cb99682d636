"""Mechanical mutants of the compiler's passes, put into the running process."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from gc import get_objects
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple, cast

import compiler.passes

_PASSES = Path(compiler.passes.__file__).parent
_PROBE = "_mutant_probe"
_NO_ARGUMENTS = ast.arguments([], [], None, [], [], None, [])
_COMPARISONS: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.GtE,
    ast.NotEq: ast.Lt,
}


_Place = tuple[object, ...]


def _place(node: ast.expr) -> _Place:
    return type(node), node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


class Mutant(NamedTuple):
    path: Path
    kind: str
    node: ast.expr
    replacement: ast.expr

    @property
    def place(self) -> _Place:
        return _place(self.node)

    @property
    def can_be_tried_aside(self) -> bool:
        """Whether the replacement can be evaluated beside the original, with no effect."""
        binds = any(isinstance(node, ast.NamedExpr) for node in ast.walk(self.node))
        return self.kind in ("guard dropped", "comparison changed") and not binds

    def __str__(self) -> str:
        place = f"{self.path.relative_to(_PASSES)}:{self.node.lineno}"
        return f"{place} {self.kind}: {ast.unparse(self.node)} -> {ast.unparse(self.replacement)}"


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
                mutants[path, old.lineno, old.col_offset, ast.unparse(new)] = Mutant(path, kind, old, new)
    return list(mutants.values())


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _code_objects(constant)


class _Editor(ast.NodeTransformer):
    def __init__(self, edit: Callable[[ast.expr], ast.expr]) -> None:
        self._edit = edit

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        return ast.copy_location(self._edit(node), node) if isinstance(node, ast.expr) else node


def _reload(path: Path, edit: Callable[[ast.expr], ast.expr]) -> None:
    """Tables of rules hold the functions themselves, so these get the new code."""
    tree = ast.fix_missing_locations(_Editor(edit).visit(ast.parse(path.read_text())))
    codes = _code_objects(compile(cast(ast.Module, tree), str(path), "exec"))
    edited = {(code.co_qualname, code.co_firstlineno, code.co_freevars): code for code in codes}
    for function in get_objects():
        if isinstance(function, FunctionType) and (old := function.__code__).co_filename == str(path):
            function.__code__ = edited.get((old.co_qualname, old.co_firstlineno, old.co_freevars), old)


def install(mutant: Mutant) -> None:
    _reload(mutant.path, lambda node: mutant.replacement if _place(node) == mutant.place else node)


def install_probes(mutants: Sequence[Mutant], differing: set[int]) -> None:
    """Leave the passes right, but add to `differing` the position of each mutant that might differ."""

    def probe(position: int, value: object, mutated: Callable[[], object] | None = None) -> object:
        with suppress(Exception):
            if mutated is not None and mutated() is (False if value is None else value):
                return value
        differing.add(position)
        return value

    def probed(path: Path, node: ast.expr) -> ast.expr:
        for position, mutant in at.get((path, _place(node)), ()):
            aside = [ast.Lambda(_NO_ARGUMENTS, mutant.replacement)] * mutant.can_be_tried_aside
            node = ast.Call(ast.Name(_PROBE, ast.Load()), [ast.Constant(position), node, *aside], [])
        return node

    at: dict[tuple[Path, _Place], list[tuple[int, Mutant]]] = defaultdict(list)
    for position, mutant in enumerate(mutants):
        at[mutant.path, mutant.place].append((position, mutant))
    setattr(builtins, _PROBE, probe)
    for path in {mutant.path for mutant in mutants}:
        _reload(path, partial(probed, path))
