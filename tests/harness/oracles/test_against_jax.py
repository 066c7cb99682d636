"""The reference against JAX, with each op spelled anew in jnp and lax."""

import numpy as np
import pytest

from compiler.dialects.contract import Contract
from compiler.ir.types import BF16, F16
from tests.harness.oracles.programs import SAMPLES, Program

jax = pytest.importorskip("jax")
# Else JAX starts every plugin that is installed, and the one for tt-mlir wants a card.
jax.config.update("jax_platforms", "cpu")
jnp, lax, nn = jax.numpy, jax.lax, jax.nn

JAX = Contract(spells_out=True, reassociates=True)
SAME_NAME = """abs sign exp expm1 log log1p sqrt cbrt reciprocal sin cos tan tanh floor ceil round isfinite
logical_not bitwise_not add subtract multiply remainder pow atan2 minimum maximum logical_and logical_or
logical_xor bitwise_and bitwise_or bitwise_xor"""


def alike(function):
    return lambda *operands: function(*jnp.broadcast_arrays(*operands))


def two(value):
    return (value, value) if isinstance(value, int) else value


def sides(padding):
    padding = two(padding)
    top, left, bottom, right = padding if len(padding) == 4 else padding * 2
    return (top, bottom), (left, right)


def widely(function):
    """In f32, which is how frontends sum 16-bit floats."""
    return lambda x, *rest, **attrs: function(
        x.astype("float32") if x.dtype.itemsize == 2 else x, *rest, **attrs
    )


def reduction(function):
    return lambda x, dim_arg, keep_dim: function(x, axis=dim_arg, keepdims=keep_dim)


def argmax(x, dim_arg, keep_dim):
    axes = sorted(dim % x.ndim for dim in dim_arg or range(x.ndim))
    result = jnp.argmax(lax.collapse(jnp.moveaxis(x, axes, range(len(axes))), 0, len(axes)), 0)
    return jnp.expand_dims(result, axes) if keep_dim else result


def pad(x, padding, value):
    widths = [(low, high, 0) for low, high in zip(padding[::2], padding[1::2], strict=True)]
    return lax.pad(x, jnp.float32(value).astype(x.dtype), widths)


def matmul(a, b, bias=0, transpose_a=False, transpose_b=False):
    return (a.mT if transpose_a and a.ndim > 1 else a) @ (b.mT if transpose_b and b.ndim > 1 else b) + bias


def dot_general(a, b, batch_dims_lhs, contract_dims_lhs, batch_dims_rhs, contract_dims_rhs):
    return lax.dot_general(a, b, ((contract_dims_lhs, contract_dims_rhs), (batch_dims_lhs, batch_dims_rhs)))


def conv2d(x, weight, bias=0, *, stride, padding, dilation, groups, channel_dim=3, **other_dims):
    layout = "NHWC" if channel_dim == 3 else "NCHW"
    geometry = two(stride), sides(padding), (1, 1), two(dilation), (layout, "OIHW", layout), groups
    return lax.conv_general_dilated(x, weight, *geometry) + bias


def pool(x, start, combine, kernel, stride, padding, dilation, ceil_mode):
    """In ceil mode, further padding completes a last window that starts before the trailing padding."""
    widths = []
    for extent, size, step, gap, (low, high) in zip(
        x.shape[1:3], two(kernel), two(stride), two(dilation), sides(padding), strict=True
    ):
        room = extent + low + high - gap * (size - 1) - 1
        more = -room % step if ceil_mode else 0
        widths.append((low, high + more * (room + more < extent + low)))
    window, strides, gaps = ((1, *two(value), 1) for value in (kernel, stride, dilation))
    return lax.reduce_window(x, start, combine, window, strides, ((0, 0), *widths, (0, 0)), None, gaps)


def avg_pool2d(x, count_include_pad=True, divisor_override=None, **attrs):
    total, ones = pool(x, 0.0, lax.add, **attrs), jnp.ones_like(x)
    if count_include_pad:
        ones, attrs = (
            jnp.pad(ones, ((0, 0), *sides(attrs["padding"]), (0, 0)), "edge"),
            attrs | {"padding": 0},
        )
    counts = pool(ones, 0.0, lax.add, **attrs)[:, : total.shape[1], : total.shape[2]]
    return total / (divisor_override or counts)


def upsample2d(x, mode, scale_factor):
    return jax.image.resize(x, np.multiply(x.shape, (1, *two(scale_factor), 1)), mode)


def norm(centred):
    def spelled(x, *affine, normalized_shape, operandSegmentSizes, epsilon):
        axes = tuple(range(-len(normalized_shape), 0))
        x = x - x.mean(axes, keepdims=True) * centred
        x = x * lax.rsqrt((x * x).mean(axes, keepdims=True) + epsilon)
        return x * (affine[0] if operandSegmentSizes[1] else 1) + (
            affine[-1] if operandSegmentSizes[2] else 0
        )

    return spelled


def batch_norm(x, scale, offset, mean, variance, epsilon, dimension):
    normalised = (jnp.moveaxis(x, dimension, -1) - mean) / jnp.sqrt(variance + epsilon)
    return jnp.moveaxis(normalised * scale + offset, -1, dimension)


def arange(start, end, step, arange_dimension, result_shape):
    return lax.broadcast_in_dim(jnp.arange(start, end, step), result_shape, (arange_dimension,))


SPELLINGS = {
    **{name: getattr(jnp, name) for name in SAME_NAME.split()},
    **{
        name: alike(getattr(lax, name))
        for name in ("rsqrt", "erf", "div", "eq", "ne", "lt", "le", "gt", "ge")
    },
    **{name: getattr(nn, name) for name in ("relu", "relu6", "sigmoid", "silu", "mish")},
    **{name: widely(reduction(getattr(jnp, name))) for name in ("sum", "mean", "max", "min", "prod")},
    "neg": jnp.negative,
    "hardsigmoid": nn.hard_sigmoid,
    "gelu": lambda x: nn.gelu(x, approximate=False),
    "leaky_relu": lambda x, parameter: nn.leaky_relu(x, parameter),
    "logical_left_shift": alike(lax.shift_left),
    "logical_right_shift": alike(lax.shift_right_logical),
    "right_shift": jnp.right_shift,
    "where": lambda condition, a, b: jnp.where(condition != 0, a, b),
    "clamp_tensor": jnp.clip,
    "clamp_scalar": jnp.clip,
    "typecast": lambda x: x,
    "to_layout": lambda x: x,
    "transpose": lambda x, dim0, dim1: jnp.swapaxes(x, dim0, dim1),
    "permute": lax.transpose,
    "reshape": jnp.reshape,
    "squeeze": lambda x, dim: jnp.squeeze(x, dim),
    "unsqueeze": lambda x, dim: jnp.expand_dims(x, dim),
    "broadcast": lambda x, broadcast_dimensions: jnp.tile(x, broadcast_dimensions),
    "repeat": lambda x, repeat_dimensions: jnp.tile(x, repeat_dimensions),
    "repeat_interleave": lambda x, repeats, dim: jnp.repeat(x, repeats, dim),
    "slice_static": lambda x, begins, ends, step: x[tuple(map(slice, begins, ends, step))],
    "index": lambda x, dim, begin, end, step: jnp.take(x, np.arange(x.shape[dim])[begin:end:step], dim),
    "concat": lambda *operands, dim: jnp.concatenate(operands, dim),
    "pad": pad,
    "reverse": lax.rev,
    "embedding": lambda indices, weight: weight[0][indices.astype("int32")],
    "constant": lambda value: jnp.asarray(value.data),
    "full": jnp.full,
    "zeros": jnp.zeros,
    "ones": jnp.ones,
    "arange": arange,
    "argmax": argmax,
    "reduce_and": reduction(jnp.all),
    "reduce_or": reduction(jnp.any),
    "cumsum": widely(lambda x, dim: jnp.cumsum(x, dim)),
    "softmax": lambda x, dimension, numericStable: nn.softmax(x, dimension),
    "layer_norm": norm(centred=True),
    "rms_norm": norm(centred=False),
    "batch_norm_inference": batch_norm,
    "matmul": matmul,
    "linear": matmul,
    "dot_general": dot_general,
    "conv2d": conv2d,
    "max_pool2d": lambda x, **attrs: pool(x, np.array(-np.inf, x.dtype), lax.max, **attrs),
    "avg_pool2d": widely(avg_pool2d),
    "upsample2d": widely(upsample2d),
}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_jax_lies_within_bounds_that_check_it(sample):
    program = Program(JAX)
    attrs = {name: value for name, value in sample.attrs.items() if name != "result_dtype"}
    arrays = [sample.arrays(dtype) for dtype in sample.dtypes]
    results = [
        sample.build(program, [program.input(array, dtype) for array in operands], dtype)
        for dtype, operands in zip(sample.dtypes, arrays, strict=True)
    ]

    @jax.jit
    def spelled(operand_sets):
        outputs = [SPELLINGS[sample.name](*operands, **attrs) for operands in operand_sets]
        return [x.astype(result.dtype.storage) for x, result in zip(outputs, results, strict=True)]

    outputs = spelled(
        [
            [x.astype(dtype.storage) for x in operands]
            for dtype, operands in zip(sample.dtypes, arrays, strict=True)
        ]
    )
    for dtype, result, output in zip(sample.dtypes, results, outputs, strict=True):
        comparison = program.compare(result, output)
        assert (comparison.wrong, comparison.type_problem) == (None, None), dtype
        assert comparison.checked >= (0.5 if dtype in (BF16, F16) else 0.98) * comparison.elements, dtype
