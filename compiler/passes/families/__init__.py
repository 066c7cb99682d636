"""The rules for the ops of `compiler.dialects.families`.

A module here may have a `Rules` table under each of these names, which joins that pass:

- `DECOMPOSE`: TTIR to TTIR, for the forms that TTNN lacks.
- `LOWER`: TTIR to TTNN. Where no rule fires, an op becomes the TTNN op of its name.
- `WORKAROUNDS`: TTNN to TTNN, for the forms, dtypes and layouts that the device lacks.

`PINNED` maps a TTNN op to the names of the operands that must stay where a workaround has put them.
"""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from compiler.passes.rewrite import Rules


def _tables(name: str) -> list[Any]:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def rules(table: str) -> Rules:
    return Rules(*_tables(table))


def pinned_operands() -> dict[str, tuple[str, ...]]:
    return {op: names for table in _tables("PINNED") for op, names in table.items()}
