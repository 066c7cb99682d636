"""The rules for the ops of `compiler.dialects.families`.

A module here may have a `Rules` table under each of these names, which joins that pass:

- `DECOMPOSE`: TTIR to TTIR, for the forms that TTNN lacks.
- `LOWER`: TTIR to TTNN. Where no rule fires, an op becomes the TTNN op of its name.
- `WORKAROUNDS`: TTNN to TTNN, for the forms, dtypes and layouts that the device lacks.
"""

from importlib import import_module
from pkgutil import iter_modules

from compiler.passes.rewrite import Rules


def rules(table: str) -> Rules:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return Rules(*(getattr(module, table) for module in modules if hasattr(module, table)))
