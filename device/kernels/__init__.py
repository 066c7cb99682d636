"""What each op computes on the device. The oracle's reference is a separate implementation.

Each family's file has a table `KERNELS`, by the ops' short names. It may also have operand `RULES`, and
`FORMS`, which say by full name what dtype and layout an op gives if those are not its first operand's. Its
`GUESSES` are rules that pick the calls whose values no source fixes; a run with such a call is unchecked.
"""

from collections.abc import Callable

from compiler.ir.families import tables
from device.call import Call, Form, Kernel, Rule

KERNELS: dict[str, Kernel] = {
    f"ttnn.{name}": kernel for _, table in tables(__name__, "KERNELS") for name, kernel in table.items()
}
RULES: tuple[Rule, ...] = tuple(rule for _, table in tables(__name__, "RULES") for rule in table)
GUESSES: tuple[Rule, ...] = tuple(rule for _, table in tables(__name__, "GUESSES") for rule in table)
FORMS: dict[str, Callable[[Call], Form]] = {
    name: form for _, table in tables(__name__, "FORMS") for name, form in table.items()
}
