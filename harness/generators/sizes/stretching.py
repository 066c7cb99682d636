"""Gives some axes of a function other lengths, and lets every axis that depends on them follow."""

from collections.abc import Iterator
from math import prod

from compiler.dialects.reading.stablehlo.kernel_calls import called_op
from compiler.dialects.shapes import require
from compiler.ir.errors import IRError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import TILE, Shape, round_up
from harness.generators.means import refit_means
from harness.generators.rescale import meaning_of, refitted
from harness.generators.rng import Rng
from harness.generators.sizes.ties import Axis, Ties, reshaped_runs
from harness.generators.without_inputs import lists_elements

Lengths = dict[Axis, int]
# A constant that lists its elements is printed and parsed with the program, so it stays small.
_MOST_LISTED = 2**13


def shape_with(value: Value, lengths: Lengths) -> Shape:
    return tuple(lengths.get((value, axis), extent) for axis, extent in enumerate(value.shape))


def with_length(
    rng: Rng, function: Function, ties: Ties, lengths: Lengths, axis: Axis, length: int
) -> tuple[Function, Lengths] | None:
    """A copy with the `lengths`, in which `axis` has about `length` too; and the lengths of the copy."""
    for changes in _ways_to_grow(rng, function, ties, axis, length):
        if (copy := _stretched(function, ties, merged := changes | lengths)) is not None:
            return copy, merged
    return None


def _ways_to_grow(rng: Rng, function: Function, ties: Ties, axis: Axis, length: int) -> Iterator[Lengths]:
    tied, extent = ties.of(axis), axis[0].shape[axis[1]]
    yield dict.fromkeys(tied, length)
    # Heads must stay a multiple of their groups, and a block of a cache whole tiles.
    if length % (unit := min(extent, TILE)):
        yield dict.fromkeys(tied, round_up(length, unit))
    # If the axis counts groups, an axis of another operand may have to stay a multiple of it.
    values = {value for value, _ in tied}
    others = (x for op in function.ops if not values.isdisjoint(op.operands) for x in op.operands)
    multiples = [(x, at) for x in others for at, n in enumerate(x.shape) if n > extent and n % extent == 0]
    for value, at in rng.shuffled(multiples)[:2]:
        grown = value.shape[at] // extent * length
        yield dict.fromkeys(ties.of((value, at)), grown) | dict.fromkeys(tied, length)


def _stretched(function: Function, ties: Ties, lengths: Lengths) -> Function | None:
    """A copy with those lengths, or None if the ops then do not fit together.

    `lengths` must hold whole classes of tied axes. The axes that follow from them, such as the result of a
    concatenation, are added to it. The copy's arguments and ops correspond to the function's, one to one.
    """
    try:
        # Each round that gives no copy has added a class to `lengths`, so the rounds end.
        while (copy := _copy(function, ties, lengths)) is None:
            pass
    except IRError:
        return None
    refit_means(function, copy)
    return copy


def _copy(function: Function, ties: Ties, lengths: Lengths) -> Function | None:
    """The copy, or None if it turns out that a value which is already copied needs another shape."""
    copies = {x: Value(x.type.with_shape(shape_with(x, lengths)), None, x.role) for x in function.args}
    args, ops = list(copies.values()), []

    def learn(found: Lengths) -> bool:
        news = {
            tied: length
            for (value, axis), length in found.items()
            if (value, axis) not in lengths and length != value.shape[axis]
            for tied in ties.of((value, axis))
        }
        lengths.update(news)
        return any(value in copies for value, _ in news)

    for op in function.ops:
        if learn(_needed_by(meaning_of(op), lengths)):
            return None
        ops.append(new := _stretched_op(op, [copies[value] for value in op.operands], lengths))
        pairs = list(zip(op.results, new.results, strict=True))
        if learn({(old, axis): length for old, now in pairs for axis, length in enumerate(now.shape)}):
            return None
        copies.update(pairs)
    returns = [copies[value] for value in function.returns]
    return Function(function.name, args, ops, returns, [value.type for value in returns])


def _needed_by(op: Op, lengths: Lengths) -> Lengths:
    """The lengths that an op's operands need because of other axes."""
    if "flat" in op.definition.traits:
        splits = ((old[0], new) for old, new in reshaped_runs(op) if len(old) == 1 < len(new))
        return {whole: prod(shape_with(x, lengths)[axis] for x, axis in parts) for whole, parts in splits}
    if "page_table" in op.definition.limits:
        given = dict(zip(op.definition.operand_names(len(op.operands), op.attrs), op.operands, strict=True))
        table, cache = given.get("page_table"), given.get("cache") or given["key"]
        # Two users must not share a block, so a larger table needs a cache with more blocks.
        if table is not None and (blocks := prod(shape_with(table, lengths))) > table.type.size:
            return {(cache, 0): max(blocks, cache.shape[0])}
    return {}


def _stretched_op(op: Op, operands: list[Value], lengths: Lengths) -> Op:
    wanted = [result.type.with_shape(shape_with(result, lengths)) for result in op.results]
    before = [value.type for value in (*op.operands, *op.results)]
    after = [*(value.type for value in operands), *wanted]
    if before == after:
        return op.clone(dict(zip(op.operands, operands, strict=True)))
    require(not lists_elements(op) or wanted[0].size <= _MOST_LISTED, "the constant would be too large")
    pairs = (zip(old.shape, new.shape, strict=True) for old, new in zip(before, after, strict=True))
    extents = {was: now for axes in pairs for was, now in axes if was != now}
    # A listed constant in a region, such as a composite's causal mask, would lose its meaning if repeated.
    listed = (inner for region in op.regions for inner in region.walk() if lists_elements(inner))
    require(
        all(extents.keys().isdisjoint(inner.result.shape) for inner in listed), "a constant is in the way"
    )
    new = refitted(op, operands, wanted, extents)
    require(all(x.type.rank == y.type.rank for x, y in zip(op.results, new.results, strict=True)), "rank")
    if new.name == "stablehlo.custom_call":
        called_op(new)
    elif new.name == "stablehlo.composite" and (k := (named := new.attrs["composite_attributes"]).get("k")):
        require(new.results[0].shape[named.get("dim")] == k, "the decomposition no longer takes k elements")
    return new
