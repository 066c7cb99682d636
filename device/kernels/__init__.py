"""What each op computes. The oracle's reference is a separate implementation: the two share nothing.

Each module here is a family. Its `KERNELS` go by short name. It may also have operand `RULES`, and `FORMS`,
which say by full name what dtype and layout an op gives if that is not its first operand's.
"""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from device.call import Call, Form, Kernel, Rule

_FAMILIES = [vars(import_module(f"{__name__}.{module.name}")) for module in iter_modules(__path__)]

KERNELS: dict[str, Kernel] = {
    f"ttnn.{name}": kernel for family in _FAMILIES for name, kernel in family.get("KERNELS", {}).items()
}
RULES: tuple[Rule, ...] = tuple(rule for family in _FAMILIES for rule in family.get("RULES", ()))
FORMS: dict[str, Callable[[Call], Form]] = {
    name: form for family in _FAMILIES for name, form in family.get("FORMS", {}).items()
}
