"""Softmax and the norms."""

from functools import partial

from compiler.ir.graph import Op
from harness.oracles.bounds import Bounds
from harness.oracles.meaning import Arithmetic, Meaning, operand_names
from harness.oracles.norms import batch_norm, normalised
from harness.oracles.softmax import softmax


def _softmax(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    return softmax(x, op.attrs["dimension"], arithmetic, stable=op.attrs["numericStable"])


def _normalise(centred: bool, op: Op, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
    weight, bias = map(dict(zip(operand_names(op), operands, strict=True)).get, ("weight", "bias"))
    rank, epsilon = len(op.attrs["normalized_shape"]), op.attrs["epsilon"]
    return normalised(operands[0], rank, epsilon, arithmetic, weight, bias, centred=centred)


MEANINGS = {
    "softmax": Meaning(_softmax, real_only=True),
    "layer_norm": Meaning(partial(_normalise, True), real_only=True),
    "rms_norm": Meaning(partial(_normalise, False), real_only=True),
    "batch_norm_inference": Meaning(
        lambda op, *rest: batch_norm(op.attrs["dimension"], op.attrs["epsilon"], *rest), real_only=True
    ),
}
