"""What the records of StableHLO's ops share: their form, and constraints that recur in the specification."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from compiler.dialects.shapes import require
from compiler.ir.attributes import Attr, Kind
from compiler.ir.definition import OpDef, ShapeRule
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import DType, Shape, TensorType

AXIS = Attr(Kind.I64)
INTS = Attr(Kind.I64_ARRAY)
OPTIONAL_INTS = Attr(Kind.I64_ARRAY, ())
FLAG = Attr(Kind.BOOL, False)


def record(
    name: str,
    operands: str,
    shape: ShapeRule | None,
    check: Callable[[Op], None] | None,
    traits: str = "",
    attrs: Mapping[str, Attr] | None = None,
    **facts: Any,
) -> OpDef:
    """A `name` without a dialect is StableHLO's."""
    full_name = name if "." in name else f"stablehlo.{name}"
    names = tuple(operands.split())
    return OpDef(full_name, names, shape, attrs or {}, frozenset(traits.split()), check=check, **facts)


def require_axes(name: str, axes: Sequence[int], rank: int, *, ordered: bool = False) -> None:
    if not all(0 <= axis < rank for axis in axes):
        raise InvalidError(f"{name} {list(axes)} is out of range for rank {rank}")
    require(len(set(axes)) == len(axes), f"{name} names an axis twice")
    require(not ordered or list(axes) == sorted(axes), f"{name} must be sorted")


def require_one_each(attrs: Mapping[str, Any], rank: int, *names: str) -> None:
    for name in names:
        if len(attrs[name]) != rank:
            raise InvalidError(f"{name} needs {rank} entries, but has {len(attrs[name])}")


def one_shape(shapes: Sequence[Shape], what: str = "the operands") -> Shape:
    require(shapes, "there must be an operand")
    for shape in shapes:
        if shape != shapes[0]:
            raise InvalidError(f"{what} must have one shape, but have {list(shapes[0])} and {list(shape)}")
    return shapes[0]


def one_dtype(values: Iterable[Value]) -> DType:
    first, *others = (value.type.dtype for value in values)
    for dtype in others:
        if dtype is not first:
            raise InvalidError(f"takes one element type, but has {first} and {dtype}")
    return first


def keeps_dtype(op: Op) -> None:
    one_dtype((*op.operands, *op.results))


def require_kind(dtype: DType, kinds: Sequence[str]) -> None:
    if dtype.kind not in kinds:
        raise InvalidError(f"does not take {dtype}")


def scalars(dtypes: Iterable[DType]) -> list[TensorType]:
    return [TensorType((), dtype) for dtype in dtypes]


def require_signature(body: Function, takes: Sequence[TensorType], gives: Sequence[TensorType]) -> None:
    if [arg.type for arg in body.args] != list(takes) or body.result_types != list(gives):
        taken, given = (", ".join(map(str, types)) for types in (takes, gives))
        raise InvalidError(f"the region must have the type ({taken}) -> ({given})")


def require_fold(body: Function, inputs: Sequence[Value], results: Sequence[Value]) -> None:
    """The body of a reduction or a scatter. It works in the results' types, which may be wider."""
    require(len(inputs) == len(results), "needs one result for each input")
    for source, result in zip(inputs, results, strict=True):
        narrow, wide = source.dtype, result.dtype
        is_alike = (narrow.is_float, narrow.is_integer) == (wide.is_float, wide.is_integer)
        if not is_alike or narrow.bits > wide.bits:
            raise InvalidError(f"{narrow} cannot be promoted to {wide}")
    types = scalars(result.dtype for result in results)
    require_signature(body, types * 2, types)


def require_reduction(op: Op) -> None:
    """Inputs, then an initial value for each."""
    count = len(op.operands) // 2
    inputs, starts = op.operands[:count], [value.type for value in op.operands[count:]]
    require(starts == scalars(value.dtype for value in inputs), "each input needs a scalar of its type")
    require_fold(op.regions[0], inputs, op.results)
