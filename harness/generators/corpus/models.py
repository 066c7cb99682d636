"""The exported models that the package ships. `python -m tools.corpus` writes them."""

from functools import cache
from pathlib import Path

from compiler.ir.graph import Function

FOLDER = Path(__file__).with_name("stablehlo")


@cache
def model_names() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.mlir"))


def read_model(name: str) -> Function:
    # The reader takes long to import, and a campaign should start without waiting for it.
    from compiler.dialects.text import read_known_ops

    (module,) = read_known_ops((FOLDER / f"{name}.mlir").read_text("utf-8"))
    return module.entry
