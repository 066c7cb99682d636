"""Running folds, and the ops that work on a number's bits."""

from functools import partial

import numpy as np

from compiler.dialects.shapes import reduced_axes
from compiler.ir.graph import Op
from compiler.ir.types import Array
from harness.oracles.bounds import Bounds
from harness.oracles.meaning import Arithmetic, Meaning
from harness.oracles.stablehlo import elementwise
from harness.oracles.stablehlo.folding import by_function
from harness.oracles.ttir.indexing import fold_named, folded


def _running(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    ufunc = fold_named(op.attrs["reduction"]) if "reduction" in op.attrs else np.multiply
    axis = op.attrs["dim"]
    backwards = (axis,) if op.attrs.get("reverse") else ()

    def scan(end: Array) -> Array:
        return np.flip(ufunc.accumulate(np.flip(end, backwards), axis), backwards)

    return folded(ufunc, scan, x.lo.shape[axis], arithmetic, x)


def _reduce_bits(name: str, op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    def along(ufunc: np.ufunc, end: Array) -> Array:
        return np.asarray(ufunc.reduce(end, reduced_axes(op.attrs, end.ndim), keepdims=op.attrs["keep_dim"]))

    return by_function(name, along, x.lo.size, arithmetic, x, arithmetic.dtype)


MEANINGS = {
    **{name: elementwise.MEANINGS[name] for name in ("bitcast_convert", "reduce_precision")},
    **dict.fromkeys(("cumprod", "cumulative"), Meaning(_running)),
    **{
        f"reduce_bitwise_{name}": Meaning(partial(_reduce_bits, f"bitwise_{name}"))
        for name in ("and", "or", "xor")
    },
}
