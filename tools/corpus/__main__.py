"""Exports the models of the corpus as StableHLO, into the package.

    python -m tools.corpus [jax] [torch]

It needs the `xla` and `torch` extras. Campaigns read the exported text, and need neither.
"""

import argparse
import re
from collections.abc import Container
from importlib import import_module

from compiler.dialects.text import read_known_ops
from harness.generators.corpus.models import FOLDER

_FRAMEWORKS = ("jax", "torch")
_LOCATION = re.compile(r'^#loc.*\n| loc\((?:[^()"]|"[^"]*"|\((?:[^()"]|"[^"]*")*\))*\)', re.MULTILINE)
_RESULT_NAME = re.compile(r' \{jax\.result_info = "[^"]*"\}')
_ARGUMENT = re.compile(r"%arg(\d+): tensor<[^>]*>")


def _with_roles(signature: str, weights: Container[int]) -> str:
    """Marks the weights as tt-xla does, since compilers fold and hoist the work on them."""

    def marked(argument: re.Match[str]) -> str:
        role = "parameter" if int(argument[1]) in weights else "input"
        return f"{argument[0]} {{ttcore.argument_type = #ttcore.argument_type<{role}>}}"

    return _ARGUMENT.sub(marked, signature)


def shipped_text(text: str, weights: Container[int]) -> str:
    """The framework's own text, without the locations, which name files of the exporting machine."""
    lines = _RESULT_NAME.sub("", _LOCATION.sub("", text)).splitlines()
    return "".join(f"{_with_roles(line, weights) if '@main(' in line else line}\n" for line in lines if line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frameworks", nargs="*", default=_FRAMEWORKS, help="jax, torch or both")
    frameworks = parser.parse_args().frameworks
    if not set(frameworks) <= set(_FRAMEWORKS):
        parser.error(f"the frameworks are {' and '.join(_FRAMEWORKS)}")
    for framework in frameworks:
        for name, lowered, weights in import_module(f"tools.corpus.{framework}_models").exported():
            text = shipped_text(lowered, weights)
            (module,) = read_known_ops(text)
            (FOLDER / f"{framework}_{name}.mlir").write_text(text, "utf-8")
            print(f"{framework}_{name}: {len(module.entry.ops)} ops, {len(text):,} bytes")


if __name__ == "__main__":
    main()
