"""Reductions and the cumulative sum."""

from functools import partial
from math import prod

from compiler.dialects.shapes import axis_of, free_axes, reduced_axes, with_extent
from compiler.ir.types import I32, TensorType
from harness.targets.stablehlo import ops
from harness.targets.stablehlo.elementwise import logic_name
from harness.targets.stablehlo.graph import Tensor, argument, trace
from harness.targets.stablehlo.ops import apply, compare, select
from harness.targets.stablehlo.site import Rule, Site, common_dtype

Axes = tuple[int, ...]


def _reduction(rule: Rule) -> Rule:
    """`rule` also takes the axes, and drops them."""
    return lambda site, x: ops.reshape(rule(site, x, reduced_axes(site.attrs, x.rank)), site.shape)


def _terms(site: Site, x: Tensor) -> Tensor:
    return site.accumulable(ops.convert(x, common_dtype((x.dtype, site.dtype))))


def _mean(site: Site, x: Tensor, axes: Axes) -> Tensor:
    return site.divide(ops.reduce("add", site.wide(x), axes, 0), max(prod([x.shape[axis] for axis in axes]), 1))


def _extreme(name: str, site: Site, x: Tensor, axes: Axes) -> Tensor:
    if len(axes) == 1 and prod(x.shape) and site.spelled("by-sort"):
        first = trace(partial(compare, "GT" if name == "maximum" else "LT"), [argument((), x.dtype)] * 2)
        ranked = Tensor("stablehlo.sort", (x,), x.shape, x.dtype, f"dimension = {axes[0]} : i64", first)
        return ops.slice_(ranked, [range(extent) for extent in with_extent(x.shape, axes[0], 1)])
    return ops.reduce(name, x, axes, ops.lowest(x.dtype) if name == "maximum" else ops.highest(x.dtype))


def _logical(name: str, site: Site, x: Tensor, axes: Axes) -> Tensor:
    return ops.reduce(logic_name(site, name), site.nonzero(x), axes, name == "and")


def _better_as_jax(a: Tensor, i: Tensor, b: Tensor, j: Tensor) -> list[Tensor]:
    greater = apply("or", compare("GT", a, b), compare("NE", a, a))
    first = apply("or", greater, apply("and", compare("EQ", a, b), compare("LT", i, j)))
    return [select(greater, a, b), select(first, i, j)]


def _better_as_torch(a: Tensor, i: Tensor, b: Tensor, j: Tensor) -> list[Tensor]:
    at_least = compare("GE", a, b)
    return [
        select(at_least, a, b),
        select(compare("EQ", a, b), apply("minimum", i, j), select(at_least, i, j)),
    ]


def _first_maximum(site: Site, axes: Axes, x: Tensor) -> Tensor:
    kept = free_axes(x.rank, axes, ())
    shape = tuple(x.shape[axis] for axis in kept)
    if len(axes) == 1:
        axis = axes[0]
    else:
        axis = len(kept)
        x = ops.reshape(ops.transpose(x, (*kept, *axes)), (*shape, prod(x.shape[other] for other in axes)))
    positions, least = ops.iota(x.shape, axis), ops.lowest(x.dtype)
    # A compiler turns an iota of one position into a constant, and then no longer knows the pattern.
    if x.shape[axis] == 1 or site.spelled("argmax-by-compare"):
        peak = ops.broadcast(
            ops.reduce("maximum", x, (axis,), least), x.shape, free_axes(x.rank, (axis,), ())
        )
        candidates = select(compare("EQ", x, peak), positions, site.like(positions, x.shape[axis] - 1))
        return ops.reshape(ops.reduce("minimum", candidates, (axis,), ops.highest(I32)), site.shape)
    initial = ops.constant(least, x.dtype), ops.constant(0, I32)
    body = trace(_better_as_torch if site.spelled("argmax-torch") else _better_as_jax, initial * 2)
    attributes, peaks = ops.integers(dimensions=(axis,)), TensorType(shape, x.dtype)
    found = Tensor("stablehlo.reduce", (x, positions, *initial), shape, I32, attributes, body, (peaks,))
    return ops.reshape(found, site.shape)


def _argmax(site: Site, x: Tensor) -> Tensor:
    axes = reduced_axes(site.attrs, x.rank)
    if len(axes) != 1:
        return _first_maximum(site, axes, x)
    attributes = f"dim = {axes[0]} : i64, keepdim = {str(site.attrs['keep_dim']).lower()}"
    return site.composite("argmax", attributes, partial(_first_maximum, site, axes), x)


def _cumsum(site: Site, x: Tensor) -> Tensor:
    x, axis = _terms(site, x), axis_of(site.attrs["dim"], x.rank)
    if not prod(x.shape):
        return x
    extent, padding = x.shape[axis], [(0, 0)] * x.rank
    # tt-mlir takes the reversed form for a pool, which may run in bf16; only integers must stay exact there.
    flipped = (axis,) if x.dtype.is_integer and extent > 1 and site.spelled("cumsum-reversed") else ()
    padding[axis] = (0, extent - 1) if flipped else (extent - 1, 0)
    window = with_extent((1,) * x.rank, axis, extent)
    sums = ops.reduce_window("add", ops.reverse(x, flipped), 0, x.shape, padding, window_dimensions=window)
    return ops.reverse(sums, flipped)


RULES: dict[str, Rule] = {
    "sum": _reduction(lambda site, x, axes: ops.reduce("add", _terms(site, x), axes, 0)),
    "prod": _reduction(lambda site, x, axes: ops.reduce("multiply", _terms(site, x), axes, 1)),
    "mean": _reduction(_mean),
    "max": _reduction(partial(_extreme, "maximum")),
    "min": _reduction(partial(_extreme, "minimum")),
    "reduce_and": _reduction(partial(_logical, "and")),
    "reduce_or": _reduction(partial(_logical, "or")),
    "argmax": _argmax,
    "cumsum": _cumsum,
}
