"""What each TTIR op means. Every module here is a family of ops, with a table `MEANINGS` by short name."""

import pkgutil
from importlib import import_module

from harness.oracles.meaning import Meaning

MEANINGS: dict[str, Meaning] = {
    f"ttir.{name}": meaning
    for family in pkgutil.iter_modules(__path__)
    for name, meaning in import_module(f"{__name__}.{family.name}").MEANINGS.items()
}
