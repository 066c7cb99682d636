"""Finds the passes that a diff touches, of tt-mlir, the built-in compiler or another MLIR compiler."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import compiler.passes
from compiler.pipeline import PASSES as BUILTIN_PASSES
from harness.diffs.changed_files import ChangedFile
from harness.diffs.definitions import changed_definitions
from harness.diffs.tt_mlir_passes import PASSES, bare, pass_of_file

_DECLARED = re.compile(r'Pass<\s*"([\w-]+)"')
_FOLDS = re.compile(r"::fold\b|\bfold[A-Z]|[cC]anonicaliz")
_CREATED = re.compile(r"\bcreate(\w+)\(")
_FUNCTION = re.compile(r"^def (\w+)", re.MULTILINE)
_BUILTIN_FOLDER = "compiler/passes/"


def touched_passes(code: Sequence[ChangedFile], tests: Sequence[ChangedFile]) -> list[str]:
    """A built-in rule is named `PASS/RULE`. Tests run helper passes too, so they count only without code."""
    found = [name for file in code for name in _in_code(file)]
    return list(dict.fromkeys(found or (name for file in tests for name in _run_by(file))))


def _in_code(file: ChangedFile) -> Iterator[str]:
    path = PurePosixPath(file.path)
    heads = "\n".join(changed_definitions(file))
    if path.suffix == ".py":
        yield from _builtin(file.path.partition(_BUILTIN_FOLDER)[2], heads)
    elif re.search(r"(^|/)(tests?|runtime|tools)/", file.path):
        return
    elif declared := _DECLARED.findall(heads):
        yield from declared
    elif name := pass_of_file(file.path, path.stem):
        yield name
    elif path.stem.endswith("Ops") and _FOLDS.search(heads):
        yield "canonicalize"
    elif path.stem.endswith("Pipelines"):
        lines = (line.text for stretch in file.stretches for line in stretch.lines if line.is_changed)
        created = set(map(bare, _CREATED.findall("\n".join(lines))))
        yield from (name for name in PASSES if bare(name) in created)
    elif path.parent.name == "Transforms" and path.suffix == ".cpp" and path.stem != "Passes":
        # By MLIR's convention, such a file holds the pass of the same name.
        yield re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", path.stem).lower()


def _builtin(module: str, heads: str) -> list[str]:
    """The rules that were changed, or else the passes that the module holds rules of or is named after."""
    if not module:
        return []
    if rules := _rules_defined(heads):
        return rules
    name = module.partition("/")[0].removesuffix(".py").replace("_", "-")
    if any(step.name == name for step in BUILTIN_PASSES):
        return [name]
    folder = Path(compiler.passes.__file__).parent
    ours = (file for file in folder.rglob("*.py") if file.relative_to(folder).as_posix() == module)
    passes = [rule.partition("/")[0] for file in ours for rule in _rules_defined(file.read_text("utf-8"))]
    own = f"compiler.passes.{name.replace('-', '_')}"
    passes = passes or [step.name for step in BUILTIN_PASSES if getattr(step.run, "__module__", "") == own]
    return passes or (["lower-to-ttnn"] if name == "lowering" else [])


def _rules_defined(text: str) -> list[str]:
    names = {name.strip("_").replace("_", "-") for name in _FUNCTION.findall(text)}
    return [f"{step.name}/{rule}" for step in BUILTIN_PASSES for rule in step.rules if rule in names]


def _run_by(test: ChangedFile) -> Iterator[str]:
    for line in (line.text for stretch in test.stretches for line in stretch.lines if "RUN:" in line.text):
        yield from (flag for flag in re.findall(r"\s--?([\w-]+)", line) if flag in PASSES)
