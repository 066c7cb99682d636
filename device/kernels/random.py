"""Kernels that draw random numbers. They are numpy's, from the op's seed, and not a card's."""

import numpy as np

from compiler.ir.types import Array
from device.call import Call, Kernel
from device.kernels.normalization import softmax


def _draws(call: Call, shape: tuple[int, ...]) -> Array:
    return np.asarray(np.random.default_rng(call.attrs["seed"] or 0).random(shape))


def _rand(call: Call) -> Array:
    return np.asarray(call.attrs["low"] + (call.attrs["high"] - call.attrs["low"]) * _draws(call, call.shape))


def _dropout(call: Call, x: Array) -> Array:
    return np.where(_draws(call, x.shape) < call.attrs["prob"], 0, x.astype(np.float64) * call.attrs["scale"])


def _sampling(call: Call, values: Array, indices: Array, k: Array, p: Array, temp: Array) -> Array:
    """Draws from the fewest of each user's k best candidates whose probabilities add up to p."""
    values, indices = (each.reshape(each.shape[-2:]) for each in (values, indices))
    order = np.argsort(-values, 1, kind="stable")
    logits = np.take_along_axis(values, order, 1) * temp[:, None].astype(np.float64)
    reached = softmax(np.where(np.arange(order.shape[1]) < k[:, None], logits, -np.inf), 1).cumsum(1)
    place = (reached < (_draws(call, p.shape) * p)[:, None]).sum(1).clip(0, order.shape[1] - 1)
    return np.asarray(np.take_along_axis(indices, order, 1)[np.arange(len(place)), place]).reshape(
        call.result.shape
    )


KERNELS: dict[str, Kernel] = {"rand": _rand, "dropout": _dropout, "sampling": _sampling}
FORMS = dict.fromkeys(
    ("ttnn.rand", "ttnn.sampling"), lambda call: (call.result.dtype, call.result_layout.tiled)
)
