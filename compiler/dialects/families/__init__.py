"""Further TTIR and TTNN ops, by family. Each module here has `OPS`, with records of either dialect."""

from importlib import import_module
from pkgutil import iter_modules

from compiler.ir.definition import OpDef


def records(dialect: str) -> list[OpDef]:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return [op for module in modules for op in module.OPS if op.name.startswith(f"{dialect}.")]
