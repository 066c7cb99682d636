"""Matrix products."""

from compiler.dialects.shapes import broadcast_shapes
from compiler.ir.graph import Value
from harness.targets.export import ops
from harness.targets.export.contractions import DotSide, dot, factors
from harness.targets.export.formulas import Formula
from harness.targets.export.site import Rule, Site, unified


def _dot_general(site: Site, *operands: Value) -> Value:
    sides = zip(factors(site, *operands), ("lhs", "rhs"), strict=True)
    return dot(
        site,
        *(
            DotSide(x, site.attrs[f"batch_dims_{side}"], site.attrs[f"contract_dims_{side}"])
            for x, side in sides
        ),
    )


def _matmul(site: Site, *operands: Value) -> Value:
    a, b = factors(site, *operands)
    # A plain matrix or vector on the right meets every batch as it is.
    batch = broadcast_shapes(a.shape[:-2], b.shape[:-2]) if b.type.rank > 2 else ()
    sides = []
    for x, flag, along_last in ((a, "transpose_a", True), (b, "transpose_b", False)):
        matrix = x.type.rank > 1
        if matrix and site.attrs[flag]:
            if site.spelled("dot-transposes"):
                x = ops.transpose(x, (*range(x.type.rank - 2), x.type.rank - 1, x.type.rank - 2))
            else:
                along_last = not along_last
        x = ops.broadcast(x, batch + x.shape[-2:]) if batch else x
        sides.append(DotSide(x, range(len(batch)), (x.type.rank - (2 if matrix and not along_last else 1),)))
    # The product of two vectors may be declared with an axis.
    return ops.broadcast(dot(site, *sides), site.shape)


def _linear(site: Site, a: Value, b: Value, bias: Value | None = None) -> Value:
    product = _matmul(site, a, b)
    if bias is None:
        return product
    product, bias = unified(product, bias)
    return ops.apply("add", product, ops.broadcast(bias, site.shape))


def _sparse_matmul(site: Site, a: Value, b: Value, sparsity: Value) -> Value:
    """The weights are not broadcast, since a copy for each token would not fit a device's memory."""
    batch = site.shape[:-2]
    rows, weights = (each.value for each in Formula.of(site, a, ops.reshape(b, b.shape[1:])))
    if site.attrs["is_input_a_sparse"]:
        product = dot(site, DotSide(rows, (1,), (3,)), DotSide(weights, (0,), (1,)))
        product = ops.transpose(product, (1, 0, 2, 3))
    else:
        product = dot(site, DotSide(rows, (), (3,)), DotSide(weights, (), (1,)))
        product = ops.reshape(ops.transpose(product, (0, 1, 3, 2, 4)), site.shape)
    product = ops.convert(product, rows.dtype)
    is_on = ops.broadcast(site.nonzero(ops.reshape(sparsity, batch)), site.shape, range(len(batch)))
    return ops.select(is_on, product, site.like(product, 0))


EXPORTS: dict[str, Rule] = {
    "dot_general": _dot_general,
    "matmul": _matmul,
    "linear": _linear,
    "sparse_matmul": _sparse_matmul,
}
