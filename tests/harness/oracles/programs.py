"""Small programs for the oracle's tests, and a sample of every op with attributes over their range."""

from itertools import product
from typing import NamedTuple

import numpy as np

from compiler.dialects import ttir
from compiler.dialects.builder import Builder
from compiler.dialects.contract import Contract
from compiler.ir.attributes import Dense
from compiler.ir.types import BF16, F16, F32, I1, I32, UI8, UI32
from harness.oracles.compare import compare
from harness.oracles.reference import Reference

IEEE = Contract()


def stored(values, dtype):
    return np.asarray(values).astype(dtype.storage).astype(dtype.carrier)


class Program:
    """Evaluates each op as it is added: `p.relu(p.input([1, -1]))`, and then `p[value]` for its bounds."""

    def __init__(self, contract=IEEE):
        self.contract = contract
        self.builder = Builder()
        self.reference = Reference(contract)
        self.inputs = []

    def input(self, values, dtype=F32, role=None):
        self.inputs.append(stored(values, dtype))
        value = self.builder.argument(self.inputs[-1].shape, dtype, role)
        self.reference.bind(value, self.inputs[-1])
        return value

    def __getattr__(self, name):
        def add(*operands, **attrs):
            value = self.builder.op(f"ttir.{name}", *operands, **attrs)
            self.reference.run(value.producer)
            return value

        return add

    def __getitem__(self, value):
        return self.reference[value]

    def cast(self, value, *dtypes):
        for dtype in dtypes:
            value = self.typecast(value, result_dtype=dtype)
        return value

    def splat(self, number, like):
        return self.full(shape=like.shape, fill_value=number, result_dtype=like.dtype)

    def compare(self, value, actual):
        with np.errstate(all="ignore"):
            return compare(
                self[value], np.asarray(actual).astype(value.dtype.carrier), value.type, self.contract
            )

    def admits(self, value, actual):
        comparison = self.compare(value, actual)
        return comparison.wrong is None and comparison.type_problem is None

    def is_point(self, value, expected):
        return self[value].is_exact and np.array_equal(self[value].lo, expected, equal_nan=True)

    def unbounded(self, value):
        return self[value].where_unbounded().tolist()


class Sample(NamedTuple):
    """Each operand is a shape, or a shape and the range of its values."""

    name: str
    operands: tuple
    attrs: dict
    dtypes: tuple

    def arrays(self, dtype, seed=0):
        rng, arrays = np.random.default_rng(seed), []
        for operand in self.operands:
            ranged = operand and isinstance(operand[0], tuple)
            reach = 4 if dtype.is_float else 2 if dtype is I1 else 100
            shape, low, high = (
                operand if ranged else (operand, -reach * (dtype.limits[0] < 0 or dtype.is_float), reach)
            )
            draw = rng.uniform if dtype.is_float else rng.integers
            arrays.append(stored(draw(low if dtype.is_float else np.ceil(low), high, shape), dtype))
        return arrays

    def build(self, program, operands, dtype):
        if self.name == "embedding":
            operands = [program.cast(operands[0], I32), operands[1]]
        attrs = self.attrs if operands else {"result_dtype": dtype} | self.attrs
        return getattr(program, self.name)(*operands, **attrs)


FLOATS, INTEGERS = (F32, BF16), (I32, UI8)
NUMBERS = (*FLOATS, I32)
_ROW, _TABLE, _CUBE, _IMAGE = (40,), (6, 40), (3, 4, 5), (2, 7, 6, 4)
_POSITIVE = (_TABLE, 0.125, 9)
_DOMAINS = {
    **dict.fromkeys(("log", "log1p", "sqrt", "rsqrt", "reciprocal"), (_POSITIVE,)),
    **dict.fromkeys(("div", "remainder"), (_TABLE, (_ROW, 1, 9))),
    **dict.fromkeys(("logical_left_shift", "logical_right_shift", "right_shift"), (_TABLE, (_ROW, 0, 8))),
    "pow": (_POSITIVE, (_ROW, 0, 4)),
}
_ALSO_INTEGERS = "abs neg sign relu relu6 add subtract multiply div remainder pow minimum maximum"
_ALSO_BOOLEANS = "add multiply minimum maximum bitwise_and bitwise_or bitwise_xor bitwise_not logical_xor"


def _elementwise():
    for name in (*ttir.UNARY, *ttir.BINARY):
        dtypes = (*FLOATS, F16)
        if name.startswith("bitwise") or name.endswith("shift"):
            dtypes = (*INTEGERS, UI32)
        elif name in _ALSO_INTEGERS.split() or name.startswith("logical") or name in ttir.COMPARISONS:
            dtypes = (*FLOATS, *INTEGERS)
        dtypes += (I1,) * (name in _ALSO_BOOLEANS.split())
        yield name, _DOMAINS.get(name, (_TABLE, _ROW) if name in ttir.BINARY else (_TABLE,)), {}, dtypes
    yield "remainder", (_TABLE, (_ROW, -9, -1)), {}, NUMBERS
    yield "div", (_TABLE, (_ROW, -9, -1)), {}, NUMBERS
    yield "pow", (_POSITIVE, _ROW), {}, FLOATS
    for parameter in (0.009999999776482582, -2.0):
        yield "leaky_relu", (_TABLE,), {"parameter": parameter}, FLOATS
    yield "where", (((6, 1), 0, 2), _TABLE, _ROW), {}, NUMBERS
    yield "clamp_tensor", (_TABLE, _ROW, _TABLE), {}, NUMBERS
    for least, greatest in ((-1, 3), (2, -2), (-0.5, 1.7000000476837158)):
        yield "clamp_scalar", (_TABLE,), {"min": least, "max": greatest}, NUMBERS
    for dtype in (F32, BF16, F16, I32, I1):
        yield "typecast", (_TABLE,), {"result_dtype": dtype}, NUMBERS


def _movement():
    yield "transpose", (_CUBE,), {"dim0": -1, "dim1": 0}
    yield "permute", (_CUBE,), {"permutation": (1, 2, 0)}
    yield "reshape", (_CUBE,), {"shape": (10, -1)}
    yield "squeeze", ((3, 1, 5),), {"dim": -2}
    yield "unsqueeze", (_CUBE,), {"dim": -1}
    yield "to_layout", (_CUBE,), {}
    yield "broadcast", ((3, 1, 5),), {"broadcast_dimensions": (1, 4, 1)}
    yield "repeat", (_CUBE,), {"repeat_dimensions": (2, 1, 3)}
    yield "repeat_interleave", (_CUBE,), {"repeats": 3, "dim": -2}
    yield "slice_static", (_CUBE,), {"begins": (-2, 3, 0), "ends": (3, 0, -1), "step": (1, -2, 3)}
    yield "index", (_CUBE,), {"dim": 2, "begin": -1, "end": 1, "step": -1}
    yield "concat", (_CUBE, (3, 0, 5), (3, 2, 5)), {"dim": -2}
    for padding in ((1, 0, 0, 2, 3, 1), (-1, 2, 1, -2, -1, -1), (-4, 3, 2, -5, 0, 0)):
        yield "pad", (_CUBE,), {"padding": padding, "value": -2.5}
    yield "reverse", (_CUBE,), {"dimensions": (2, 0)}
    yield "embedding", (((2, 9), 0, 5), (1, 6, 4)), {}
    yield "constant", (), {"value": Dense((2, 3), F32, np.arange(6, dtype=np.float32).reshape(2, 3))}
    yield "full", (), {"shape": (2, 3), "fill_value": -7}
    yield "zeros", (), {"shape": ()}
    yield "ones", (), {"shape": (2,)}
    for start, end, step in ((0, 4, 1), (9, -3, -3)):
        yield (
            "arange",
            (),
            {"start": start, "end": end, "step": step, "arange_dimension": 1, "result_shape": _CUBE},
        )


def _reductions():
    for name, (dims, keep) in product(ttir.REDUCTIONS, ((None, False), ((-2,), True), ((2, 0), False))):
        operand = (_CUBE, 0, 2) if name.startswith("reduce_") else (_CUBE, -2, 3) if name == "prod" else _CUBE
        attrs = {"dim_arg": dims, "keep_dim": keep} | ({"result_dtype": I32} if name == "argmax" else {})
        yield (
            name,
            (operand,),
            attrs,
            (I1,) if name.startswith("reduce_") else FLOATS if name == "mean" else NUMBERS,
        )
    for dim in (0, -1):
        yield "cumsum", (_CUBE,), {"dim": dim}, NUMBERS
        yield "softmax", (_TABLE,), {"dimension": dim, "numericStable": dim == 0}, FLOATS
    for name, (weight, bias) in product(("layer_norm", "rms_norm"), ((0, 0), (0, 1), (1, 1))):
        shape = _CUBE[2 - weight :]
        attrs = {"normalized_shape": shape, "operandSegmentSizes": (1, weight, bias), "epsilon": 0.125}
        yield name, (_CUBE, *[shape] * (weight + bias)), attrs, FLOATS
    for dim in (1, 2):
        row = _CUBE[dim : dim + 1]
        yield (
            "batch_norm_inference",
            (_CUBE, row, row, row, (row, 0.25, 4)),
            {"epsilon": 0.125, "dimension": dim},
            FLOATS,
        )


def _contractions():
    for a, b, flip_a, flip_b in (
        (_TABLE, (40, 3), False, False),
        ((2, 1, 5, 3), (4, 6, 5), True, True),
        ((5,), (2, 3, 5), True, True),
        (_CUBE, (5,), False, False),
    ):
        yield "matmul", (a, b), {"transpose_a": flip_a, "transpose_b": flip_b}, NUMBERS
    yield "linear", (_CUBE, (6, 5), (4, 1)), {"transpose_b": True}, NUMBERS
    names = "batch_dims_lhs", "contract_dims_lhs", "batch_dims_rhs", "contract_dims_rhs"
    for other, dims in (((5, 2, 4, 3), ((1,), (2, 0), (2,), (0, 3))), ((2,), ((), (), (), ()))):
        yield "dot_general", (_CUBE, other), dict(zip(names, dims, strict=True)), NUMBERS
    plain = {"stride": 1, "padding": 0, "dilation": 1, "groups": 1}
    yield "conv2d", (_IMAGE, (3, 4, 2, 3), (1, 1, 1, 3)), plain, FLOATS
    odd = {"stride": (2, 1), "padding": (1, 0, 2, 3), "dilation": (1, 2), "groups": 2}
    yield "conv2d", (_IMAGE, (6, 2, 3, 2)), odd, FLOATS
    first = {"channel_dim": 1, "height_dim": 2, "width_dim": 3, "padding": (2, 1)}
    yield "conv2d", (_IMAGE, (2, 7, 2, 2), (1, 2, 1, 1)), plain | first, FLOATS


def _windows():
    for kernel, stride, padding, dilation, ceil_mode in (
        (2, 2, 0, 1, False),
        (3, 2, 1, 1, True),
        ((3, 2), (3, 2), (1, 0, 0, 1), (1, 2), True),
    ):
        attrs = {
            "kernel": kernel,
            "stride": stride,
            "padding": padding,
            "dilation": dilation,
            "ceil_mode": ceil_mode,
        }
        yield "max_pool2d", (_IMAGE,), attrs, FLOATS
        for more in ({}, {"count_include_pad": False}, {"divisor_override": 3}):
            yield "avg_pool2d", (_IMAGE,), attrs | more, FLOATS
    for mode, scale in product(("nearest", "bilinear"), (2, (3, 1))):
        yield "upsample2d", (_IMAGE,), {"mode": mode, "scale_factor": scale}, FLOATS


SAMPLES = [
    *(Sample(*row) for rows in (_elementwise, _reductions, _contractions, _windows) for row in rows()),
    *(Sample(*row, (F32, I32)) for row in _movement()),
]
