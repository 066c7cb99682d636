"""tt-mlir's past bugs in the rank and type of the operands that it hands to a kernel."""

from math import prod

import numpy as np

from compiler.dialects.builder import make_op
from compiler.dialects.shapes import broadcast_shapes, matmul
from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, TILE, Array, Shape
from compiler.passes import idioms
from compiler.passes.from_stablehlo.control_flow import composite_to_kernel
from compiler.passes.fuse.contractions import linear_through_reshape
from compiler.passes.lowering.convolution import lower_conv3d
from compiler.passes.lowering.indexing import lower_embedding_gradient
from compiler.passes.lowering.matmul import split_linear
from compiler.passes.matching import either_order, input_of, made_by
from compiler.passes.rewrite import Replacement, Rewriter
from compiler.passes.ttnn_building import HOST, TILED, convert, lower_as, permute, rebuild, reshape
from device.call import Call, Kernel, Rule, ops
from harness.faults.fault import Fault


def _group_norm_keeps_its_rank(op: Op, b: Rewriter) -> Replacement:
    given = op.attrs["composite_attributes"]
    if op.attrs["name"] != "tenstorrent.group_norm" or op.operands[0].type.rank >= 4:
        return composite_to_kernel(op, b)
    attrs = {name: given.get(name) for name in ("num_groups", "epsilon", "channel_dim") if given.get(name)}
    segments = (1, 0, int(len(op.operands) > 1), int(len(op.operands) > 2))
    return b.insert(
        make_op("ttir.group_norm", op.operands, [op.result.type], operandSegmentSizes=segments, **attrs)
    )


def _declare_shape_of_product(op: Op, b: Rewriter) -> Value | None:
    """The kernel gives the shape that the bias broadcasts to, but the old rule declared the product's."""
    lhs, rhs, *bias = op.operands
    if bias and lhs.type.rank > 1 and prod(rhs.shape[:-2]) == 1 and prod(bias[0].shape[:-1]) == 1:
        product = matmul([lhs.shape, rhs.shape], op.attrs)
        if product != op.result.shape and prod(product) == op.result.type.size:
            return reshape(
                b, rebuild(b, op, op.operands, op.result.type.with_shape(product)), op.result.shape
            )
    return split_linear(op, b)


def _bias_adds_axes(call: Call) -> bool:
    declared = call.op.result.shape
    return any(broadcast_shapes(declared, bias.shape) != declared for bias in call.operands[2:])


_BROADCAST_RESULT = Rule(
    "linear-result-shape", ops("linear"), "gives the shape that its bias broadcasts to", _bias_adds_axes
)
_VECTOR_OF_INDICES = Rule(
    "gradient-count",
    ops("embedding_bw"),
    "takes N indices of rank 1 for N x N, and lacks the gradients for them",
    lambda call: len(call.shape) == 1 and call.shape[0] > 1,
)


def _indices_keep_rank_one(op: Op, b: Rewriter) -> Value:
    indices, weight, gradient = op.operands
    if indices.type.rank != 1:
        return lower_embedding_gradient(op, b)
    rows = reshape(b, gradient, (1, 1, indices.type.size, weight.shape[1]))
    result = op.result.type.with_shape((1, 1, *weight.shape))
    return reshape(b, lower_as(op, b, "ttnn.embedding_bw", [indices, weight, rows], result), weight.shape)


def _sparsity_read_in_half_words(stock: Kernel) -> Kernel:
    def kernel(call: Call, a: Array, b: Array, sparsity: Array) -> Array | tuple[Array, ...]:
        if call.operands[2].dtype is F32:
            sparsity = np.ascontiguousarray(sparsity, "<f4").view("<u2")[..., : sparsity.shape[-1]]
        return stock(call, a, b, sparsity)

    return kernel


def _weights_flattened_without_permute(op: Op, b: Rewriter) -> Value:
    """The kernel reads its matrix as (depth, height, width, in) by out."""
    x, weight, *bias = op.operands
    if op.attrs["groups"] == 1:
        filters, channels, *window = weight.shape
        misread = reshape(b, convert(b, weight, layout=TILED), (*window, channels, filters))
        op.operands = [x, convert(b, permute(b, misread, (4, 3, 0, 1, 2)), layout=HOST), *bias]
    return lower_conv3d(op, b)


def _only_adds_axes(product: Shape, bias: Shape) -> bool:
    """Whether a bias of at most one tile's height gives the product more axes, but no more elements."""
    if len(bias) <= len(product) or len(product) < 2 or bias[-2] > TILE:
        return False
    extents = zip(bias, idioms.padded(product, len(bias)), strict=True)
    return all(extent in (1, full) for extent, full in extents)


def _is_split(weight: Value, bias: Value) -> bool:
    """tt-mlir split a linear for a batched weight, or a bias of several rows."""
    return prod(weight.shape[:-2]) > 1 or prod(bias.shape[:-1]) > 1


def _fuse_bias_of_higher_rank(op: Op, b: Rewriter) -> Value | None:
    """tt-mlir fused such a bias as it stood, also through a reshape of the product."""
    for value, bias in either_order(op):
        product = input_of(value, "ttir.reshape") or value
        source = made_by(product, "ttir.matmul")
        if source is None or not value.dtype.is_float or max(map(b.uses, (value, product, bias))) > 1:
            continue
        is_same = idioms.padded(product.shape, bias.type.rank) == op.result.shape
        if is_same and _only_adds_axes(product.shape, bias.shape):
            return b.op("ttir.linear", *source.operands, bias, **source.attrs)
    return linear_through_reshape(op, b)


def _has_bias_of_higher_rank(op: Op) -> bool:
    lhs, rhs, *bias = (value.shape for value in op.operands)
    return any(_only_adds_axes(matmul([lhs, rhs], op.attrs), shape) for shape in bias)


def _add_declared_as_product(op: Op, b: Rewriter) -> Value | None:
    total = split_linear(op, b)
    if _has_bias_of_higher_rank(op) and _is_split(*op.operands[1:]):
        add = next(built for built in reversed(b.ops) if built.name == "ttnn.add")
        add.result.type = add.operands[0].type
    return total


def _declare_shape_of_sum(op: Op, b: Rewriter) -> Value | None:
    return None if _has_bias_of_higher_rank(op) and not _is_split(*op.operands[1:]) else split_linear(op, b)


_PRODUCT_RESULT = Rule(
    "fused-linear-shape",
    ops("linear"),
    "gives the shape of its product, whatever the rank of its bias",
    lambda call: _has_bias_of_higher_rank(call.op),
)


FAULTS = (
    Fault(
        "group-norm-composite-keeps-rank-three",
        "the composite's input is handed on without the trailing 1s that TTIR's group_norm needs",
        "stablehlo-to-ttir",
        1,
        {"composite-to-kernel": _group_norm_keeps_its_rank},
    ),
    Fault(
        "linear-declared-without-rank-of-bias",
        "a linear whose bias has more axes than the product is declared with the product's shape",
        "apply-workarounds",
        1,
        {"split-linear": _declare_shape_of_product},
        lambda profile: profile.with_rule(_BROADCAST_RESULT),
    ),
    Fault(
        "embedding-gradient-indices-keep-rank-one",
        "indices of rank 1 go to the kernel for an embedding's gradient, which needs a batch axis",
        "apply-workarounds",
        1,
        {"lower-embedding-gradient": _indices_keep_rank_one},
        lambda profile: profile.with_rule(_VECTOR_OF_INDICES),
    ),
    Fault(
        "f32-sparsity-read-as-half-words",
        "an f32 sparsity is not cast, and the kernel reads each half of a number as one expert's flag",
        "device",
        1,
        quirk=lambda profile: profile.with_kernel("ttnn.sparse_matmul", _sparsity_read_in_half_words),
    ),
    Fault(
        "conv3d-weights-flattened-without-permute",
        "a conv3d's weights are reshaped into the kernel's matrix without being permuted first",
        "lower-to-ttnn",
        1,
        {"lower-conv3d": _weights_flattened_without_permute},
    ),
    Fault(
        "split-linear-add-lacks-rank-of-bias",
        "the add of a split linear is declared with the product's shape, though the bias has more axes",
        "apply-workarounds",
        1,
        {"linear-through-reshape": _fuse_bias_of_higher_rank, "split-linear": _add_declared_as_product},
    ),
    Fault(
        "linear-declared-with-rank-of-bias",
        "a linear is declared with the rank of its one-row bias, though the kernel gave the product's",
        "apply-workarounds",
        1,
        {"linear-through-reshape": _fuse_bias_of_higher_rank, "split-linear": _declare_shape_of_sum},
        quirk=lambda profile: profile.with_rule(_PRODUCT_RESULT),
    ),
)
