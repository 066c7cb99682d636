"""Ops whose results come from outside the module. The ops around them can still be held to their rules."""

import numpy as np

from compiler.ir.types import Array
from device.call import Call, Kernel, Rule, ops

_NAMES = "external_call load_tensor"


def _unknown(call: Call, *operands: Array) -> tuple[Array, ...]:
    """Values that no source is likely to give, so that the run cannot pass by chance."""
    return tuple(np.full(result.shape, np.nan if result.dtype.is_float else 85) for result in call.op.results)


KERNELS: dict[str, Kernel] = dict.fromkeys(_NAMES.split(), _unknown)
FORMS = dict.fromkeys(ops(_NAMES), lambda call: (call.result.dtype, call.result_layout.tiled))
GUESSES = (Rule("external", ops(_NAMES), "gives values from outside the module", lambda call: True),)
