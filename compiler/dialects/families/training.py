"""Gradients, the statistics of a batch, and an optimiser's step."""

from math import prod

from compiler.dialects import shapes
from compiler.dialects.records import OFF, Declared, axis, counterpart, stating, ttir_op, ttnn_op
from compiler.dialects.shapes import Shapes, require
from compiler.ir.attributes import Attr, Attrs, Kind, Record, word_of
from compiler.ir.definition import NOT_NEGATIVE, OpDef
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.types import TILE, Shape

_F32 = Attr(Kind.F32)


def mask_type(word: str) -> Record:
    """Which keys a query sees: "none" hides none, "causal" the later ones, and "arbitrary" adds a mask."""
    return Record("ttcore.attention_mask_type", (("", word),))


def _table_gradient(inputs: Shapes, attrs: Attrs) -> Shape:
    indices, weight, gradient = inputs
    require(len(weight) == 2, "the weight must have rank 2")
    require(
        gradient[-1:] == weight[1:] and prod(gradient[:-1]) == prod(indices),
        "the gradient needs one row of the weight's width for each index",
    )
    return weight


def _batch_statistics(inputs: Shapes, attrs: Attrs) -> list[Shape]:
    return [shapes.batch_norm(inputs, attrs), inputs[3], inputs[4]]


def _stepped(inputs: Shapes, attrs: Attrs) -> list[Shape]:
    require(len(set(inputs)) == 1, "the gradient and the moments must have the parameter's shape")
    return [inputs[0]] * (len(inputs) - 1)


def _attended(query: Shape, key: Shape, value: Shape, masks: Shapes, attrs: Attrs) -> Shape:
    if not len(query) == len(key) == len(value) == 4:
        raise UnsupportedError("attention for training is supported at rank 4 only")
    (batch, heads, length, size), word = query, word_of(attrs["mask_type"])
    require(
        key == (batch, key[1], length, size) and key[:3] == value[:3], "key and value do not fit the query"
    )
    require(key[1] and heads % key[1] == 0, "the key's heads must divide the query's")
    require(word in ("none", "causal", "arbitrary"), "mask_type must be none, causal or arbitrary")
    require(bool(masks) == (word == "arbitrary"), "there must be a mask just if mask_type is arbitrary")
    require(set(masks) <= {(1, 1, length, length)}, "the mask must be [1, 1, positions, positions]")
    if attrs["dropout_probability"]:
        raise UnsupportedError("dropout within attention is not supported")
    return batch, heads, length, value[3]


def _forward(inputs: Shapes, attrs: Attrs) -> list[Shape]:
    output = _attended(inputs[0], inputs[1], inputs[2], inputs[3:], attrs)
    return [output, (*output[:3], TILE)] if attrs["return_intermediates"] else [output]


def _backward(inputs: Shapes, attrs: Attrs) -> list[Shape]:
    gradient, output, query, key, value, sums = inputs[:6]
    expected = _attended(query, key, value, inputs[6:], attrs)
    require(gradient == output == expected, f"grad_output and attn_output must have shape {list(expected)}")
    require(sums[:-1] == expected[:3] and sums[-1], "the intermediates need a row for each query")
    return [query, key, value]


def _check_embedding(op: Op) -> None:
    require(op.result.dtype is op.operands[2].dtype, "the result must have the gradient's element type")


def _attention(name: str, operands: str, default: str, **attrs: Declared) -> OpDef:
    masking = {"mask_type": Attr(Kind.RECORD, mask_type(default)), "dropout_probability": Attr(Kind.F32, 0.0)}
    return ttir_op(name, f"{operands} attention_mask?", None, "real", **masking, **attrs)


_LOOKED_UP = "input weight in_gradient"
_FORWARD = stating(
    _attention("sdpa_fw", "query key value", "causal", return_intermediates=OFF),
    results=None,
    shapes=_forward,
)
# The intermediates are each row's log of its sum of exponentials.
_BACKWARD = stating(
    _attention("sdpa_bw", "grad_output attn_output query key value intermediates", "arbitrary"),
    results=3,
    shapes=_backward,
    selectors=("intermediates",),
)
_RATES = dict.fromkeys(("lr", "beta1", "beta2", "beta1_pow", "beta2_pow", "epsilon", "weight_decay"), _F32)

OPS = (
    stating(
        ttir_op("embedding_backward", _LOOKED_UP, _table_gradient, "real"),
        _check_embedding,
        selectors=("input", "weight"),
        limits={"input": lambda op, position: op.operands[1].shape[0]},
    ),
    stating(
        ttnn_op("embedding_bw", _LOOKED_UP, lambda inputs, attrs: (1, 1, *inputs[1][-2:])),
        selectors=("input", "weight"),
    ),
    stating(
        ttir_op(
            "batch_norm_training",
            "operand scale offset running_mean running_variance",
            None,
            "real",
            epsilon=_F32,
            dimension=axis(Kind.I32),
            momentum=_F32,
        ),
        results=3,
        shapes=_batch_statistics,
    ),
    stating(
        ttir_op(
            "adamw",
            "param grad exp_avg exp_avg_sq max_exp_avg_sq?",
            None,
            "real",
            **_RATES,
            stochastic_rounding=OFF,
        ),
        results=None,
        shapes=_stepped,
        domains=dict.fromkeys(("exp_avg_sq", "max_exp_avg_sq"), NOT_NEGATIVE),
    ),
    *(each for op in (_FORWARD, _BACKWARD) for each in (op, counterpart(op))),
)
