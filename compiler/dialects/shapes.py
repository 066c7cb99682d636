"""Arithmetic on shapes and axes, and the shape rules that several families, dialects or layers share."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from compiler.ir.attributes import Attrs
from compiler.ir.errors import InvalidError
from compiler.ir.types import Shape

Shapes = Sequence[Shape]


def require(condition: object, cause: str) -> None:
    if not condition:
        raise InvalidError(cause)


def axis_of(dim: int, rank: int) -> int:
    """A dim, which may count from the end, as an index."""
    if not -rank <= dim < rank:
        raise InvalidError(f"dim {dim} is out of range for rank {rank}")
    return dim % rank


def distinct_axes(dims: Iterable[int], rank: int) -> tuple[int, ...]:
    axes = tuple(axis_of(dim, rank) for dim in dims)
    require(len(set(axes)) == len(axes), "a dim is named twice")
    return axes


def with_extent(shape: Shape, axis: int, extent: int) -> Shape:
    return (*shape[:axis], extent, *shape[axis + 1 :])


def broadcast_shapes(*shapes: Shape) -> Shape:
    result = shapes[0]
    for shape in shapes[1:]:
        if shape != result:
            result = _broadcast_pair(result, shape)
    return result


@lru_cache(maxsize=1024)
def _broadcast_pair(first: Shape, second: Shape) -> Shape:
    missing = len(second) - len(first)
    pairs = list(zip((1,) * missing + first, (1,) * -missing + second, strict=True))
    if any(a != b and a != 1 and b != 1 for a, b in pairs):
        raise InvalidError(f"shapes {list(first)} and {list(second)} do not broadcast")
    return tuple(b if a == 1 else a for a, b in pairs)


def same(shapes: Shapes, attrs: Attrs) -> Shape:
    return shapes[0]


def elementwise(shapes: Shapes, attrs: Attrs) -> Shape:
    return broadcast_shapes(*shapes)


def along_dim(shapes: Shapes, attrs: Attrs) -> Shape:
    axis_of(attrs["dim"], len(shapes[0]))
    return shapes[0]


def constant(shapes: Shapes, attrs: Attrs) -> Shape:
    return tuple(attrs["value"].shape)


def transposition(attrs: Attrs, rank: int) -> tuple[int, ...]:
    """The permutation that a transpose applies."""
    order = list(range(rank))
    first, second = axis_of(attrs["dim0"], rank), axis_of(attrs["dim1"], rank)
    order[first], order[second] = second, first
    return tuple(order)


def permute(shapes: Shapes, attrs: Attrs) -> Shape:
    order = attrs["permutation"]
    if sorted(order) != list(range(len(shapes[0]))):
        raise InvalidError(f"{list(order)} is no permutation of {len(shapes[0])} axes")
    return tuple(shapes[0][axis] for axis in order)


def slice_range(extent: int, begin: int, end: int, step: int) -> range:
    """The indices that a slice takes from one axis. Negative bounds count from the end; none is clamped."""
    first, last = begin + extent * (begin < 0), end + extent * (end < 0)
    if first != last and not (0 <= first < extent and 0 <= last <= extent):
        raise InvalidError(f"the bounds {begin} and {end} do not fit an axis of extent {extent}")
    if step == 0 or (last - first) * step < 0:
        raise InvalidError(f"step {step} does not lead from {begin} to {end}")
    return range(first, last, step)


def slice_ranges(shape: Shape, attrs: Attrs) -> list[range]:
    bounds = attrs["begins"], attrs["ends"], attrs["step"]
    require(shape, "the input must have rank 1 or more")
    require(set(map(len, bounds)) == {len(shape)}, "begins, ends and step need one entry an axis")
    return list(map(slice_range, shape, *bounds))


def concat(shapes: Shapes, attrs: Attrs) -> Shape:
    require(shapes, "there must be an input")
    first = shapes[0]
    axis = axis_of(attrs["dim"], len(first))
    for shape in shapes:
        if len(shape) != len(first) or with_extent(shape, axis, first[axis]) != first:
            raise InvalidError(f"{list(first)} and {list(shape)} differ outside dim {axis}")
    return with_extent(first, axis, sum(shape[axis] for shape in shapes))


def reverse(shapes: Shapes, attrs: Attrs) -> Shape:
    require(all(dim >= 0 for dim in attrs["dimensions"]), "dimensions must not be negative")
    distinct_axes(attrs["dimensions"], len(shapes[0]))
    return shapes[0]


def reduced_axes(attrs: Attrs, rank: int) -> tuple[int, ...]:
    """The axes that a reduction removes, in order. With no dim given, that is all of them."""
    dims = attrs.get("dim_arg", attrs.get("dim"))
    if dims is None:
        return tuple(range(rank))
    return tuple(sorted(distinct_axes((dims,) if isinstance(dims, int) else dims, rank)))


def reduction(shapes: Shapes, attrs: Attrs) -> Shape:
    axes = reduced_axes(attrs, len(shapes[0]))
    if attrs["keep_dim"]:
        return tuple(1 if axis in axes else extent for axis, extent in enumerate(shapes[0]))
    return tuple(extent for axis, extent in enumerate(shapes[0]) if axis not in axes)


def matmul(shapes: Shapes, attrs: Attrs) -> Shape:
    return _product(shapes, attrs) or (1,)


def _product(shapes: Shapes, attrs: Attrs) -> Shape:
    """As numpy's matmul. A transpose flag has no effect on a vector."""
    a, b = shapes[0], shapes[1]
    require(a and b, "the operands must have rank 1 or more")
    if attrs["transpose_a"]:
        a = a[:-2] + a[-2:][::-1]
    if attrs["transpose_b"]:
        b = b[:-2] + b[-2:][::-1]
    if a[-1] != b[-2:][0]:
        raise InvalidError(f"the inner extents {a[-1]} and {b[-2:][0]} differ")
    return broadcast_shapes(a[:-2], b[:-2]) + a[-2:-1] + b[-2:][1:]


def free_axes(rank: int, batch: Sequence[int], contracted: Sequence[int]) -> tuple[int, ...]:
    """The axes of a `dot_general` operand that pass into the result after the batch axes."""
    return tuple(axis for axis in range(rank) if axis not in batch and axis not in contracted)
