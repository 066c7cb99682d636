"""The file whose functions call a compiler. A worker loads it, and an exported script begins with it."""

import ast
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.targets.protocol import TargetError

_OUR_PACKAGES = ("tilefuzz", "compiler", "device", "harness")
_RUN = """

_compile, _run = {compile}, {run}


def run(program, inputs, options):
    return [np.asarray(output) for output in _run(_compile(program), inputs)]
"""


@dataclass(frozen=True)
class CompilerFile:
    """`functions` has the name of the function for each role, such as "compile"."""

    module: str
    path: Path
    source: str
    functions: dict[str, str]

    @classmethod
    def of(cls, **given: Callable[..., Any] | None) -> "CompilerFile":
        functions = {role: function for role, function in given.items() if function is not None}
        home = getattr(inspect.unwrap(functions["compile"]), "__globals__", {})
        names = {role: getattr(function, "__name__", "") for role, function in functions.items()}
        for role, function in functions.items():
            if "__file__" not in home or home.get(names[role]) is not function:
                raise TargetError(
                    f"`{role}` is {function!r}, but the compiler's process can load only functions that "
                    "stand at the top level of one file"
                )
        path = Path(home["__file__"]).absolute()
        return cls(home["__name__"], path, inspect.getsource(sys.modules[home["__name__"]]), names)

    def as_script(self) -> str:
        """The file without the statements that need Tilefuzz, and with the `run` that a script calls."""
        lines, ours, kept, start = self.source.splitlines(), set[str](), [], 0
        tree = ast.parse(self.source)
        for position, statement in enumerate(tree.body):
            text, start = lines[start : statement.end_lineno], statement.end_lineno or start
            is_called = getattr(statement, "name", None) in (self.functions["compile"], self.functions["run"])
            if _needs_tilefuzz(statement, ours) and not is_called:
                ours |= _bound_by(statement)
            elif not (position == 0 and ast.get_docstring(tree)) and not _is_main_guard(statement):
                kept += text
        body = "\n".join(kept).strip()
        return f"import ml_dtypes\nimport numpy as np\n{body}\n{_RUN.format(**self.functions)}"


def _needs_tilefuzz(statement: ast.stmt, ours: set[str]) -> bool:
    """`ours` are the names that earlier statements of this kind have bound."""
    for node in ast.walk(statement):
        match node:
            case ast.Name(id=name) if name in ours:
                return True
            case ast.ImportFrom(module=str(module), level=0) if module.partition(".")[0] in _OUR_PACKAGES:
                return True
            case ast.Import(names=names) if any(one.name.partition(".")[0] in _OUR_PACKAGES for one in names):
                return True
    return False


def _bound_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            return {one.asname or one.name.partition(".")[0] for one in names}
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
    nodes = ast.walk(statement)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'"
