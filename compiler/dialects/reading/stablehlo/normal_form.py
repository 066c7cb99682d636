"""Rewrites each StableHLO op that is only a variant of another into that one, and fills in defaults."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from compiler.dialects import OPS
from compiler.dialects.reading.block import Block, conformed
from compiler.dialects.reading.stablehlo.attributes import as_axes
from compiler.dialects.shapes import require
from compiler.dialects.stablehlo.elementwise import BINARY
from compiler.ir.attributes import ROLES, Attrs, Dense, Kind, Properties
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.locations import Location
from compiler.ir.shardings import RESHARDS
from compiler.ir.syntax.kinds import conform
from compiler.ir.syntax.literals import rounded
from compiler.ir.types import BF16, F16, F32, F64, I32, TensorType

_CALLED_OPS = {
    "mhlo.erf": "chlo.erf",
    "mhlo.tan": "chlo.tan",
    "mhlo.asinh": "chlo.asinh",
    "mhlo.topk": "chlo.top_k",
}
# These only annotate their operand for a compiler, and return it unchanged.
_MARKERS = (
    "Sharding",
    "xla.sdy.FuncResultSharding",
    "tt.sharding_constraint",
    "tt.mark_argument",
    "tt.weight_dtype_override",
)

_PRECISIONS = {dtype.spelling: dtype for dtype in (BF16, F16, F32, F64)}
_PLAIN_ALGORITHM = {"num_primitive_operations": "1", "allow_imprecise_accumulation": "false"}

# Each dynamic op's static form, and the attributes that its last operands give.
SIZES_AS_OPERANDS = {
    "stablehlo.dynamic_pad": ("stablehlo.pad", ("edge_padding_low", "edge_padding_high", "interior_padding")),
    "stablehlo.dynamic_gather": ("stablehlo.gather", ("slice_sizes",)),
    "stablehlo.dynamic_conv": ("stablehlo.convolution", ("padding",)),
    "stablehlo.real_dynamic_slice": ("stablehlo.slice", ("start_indices", "limit_indices", "strides")),
}


@dataclass
class WrittenOp:
    """An op as the file has it, with flat attributes."""

    name: str
    operands: list[Value]
    attrs: Attrs
    types: list[TensorType]
    block: Block
    location: Location
    regions: list[Function] = field(default_factory=list)

    def take(self, name: str, kind: Kind) -> Any:
        if name not in self.attrs:
            raise InvalidError(f"needs the attribute {name}")
        return conform(name, kind, self.attrs.pop(name))

    def expect(self, operands: int) -> TensorType:
        """The type of the one result."""
        require((len(self.operands), len(self.types)) == (operands, 1), f"takes {operands} operand(s)")
        return self.types[0]

    def become(self, name: str, operands: list[Value] | None = None, **attrs: Any) -> list[Value]:
        definition = OPS[name]
        op = Op(
            definition,
            self.operands if operands is None else operands,
            conformed(definition, self.attrs | attrs),
            self.types,
            regions=tuple(self.regions),
        )
        return self.block.append(op, self.location).results


def append_stablehlo(op: WrittenOp) -> list[Value]:
    return FORMS.get(op.name, lambda op: op.become(op.name))(op)


def _dot(op: WrittenOp) -> list[Value]:
    op.expect(2)
    last = op.operands[0].type.rank - 1
    return op.become(
        "stablehlo.dot_general", lhs_contracting_dimensions=(last,), rhs_contracting_dimensions=(0,)
    )


def _dot_general(op: WrittenOp) -> list[Value]:
    """An algorithm of one product that sums in f32, as in JAX's attention, only rounds the operands."""
    if (algorithm := op.attrs.pop("algorithm", None)) is not None:
        sums = ("f64",) if op.expect(2).dtype is F64 else ("f32", "f64")
        is_plain = all(algorithm.get(key) == value for key, value in _PLAIN_ALGORITHM.items())
        dtypes = [_PRECISIONS.get(algorithm.get(f"{side}_precision_type")) for side in ("lhs", "rhs")]
        if not (is_plain and algorithm.get("accumulation_type") in sums and all(dtypes)):
            raise UnsupportedError("this algorithm is not supported")
        for index, (x, dtype) in enumerate(zip(op.operands, filter(None, dtypes), strict=True)):
            if x.dtype is not dtype:
                cast = WrittenOp("", [x], {}, [x.type.with_dtype(dtype)], op.block, op.location)
                (op.operands[index],) = cast.become("stablehlo.convert")
    return op.become(op.name)


def _broadcast(op: WrittenOp) -> list[Value]:
    added = len(op.take("broadcast_sizes", Kind.I64_ARRAY))
    return op.become(
        "stablehlo.broadcast_in_dim", broadcast_dimensions=tuple(range(added, op.expect(1).rank))
    )


def _without_shape_operand(op: WrittenOp) -> list[Value]:
    """Drops the last operand, which holds a shape that the static result type states already."""
    return op.become(op.name.replace("dynamic_", ""), op.operands[:-1])


def _with_constant_sizes(op: WrittenOp) -> list[Value]:
    static, names = SIZES_AS_OPERANDS[op.name]
    require(len(op.operands) > len(names), f"needs the operands {', '.join(names)}")
    for name in reversed(names):
        source = op.operands.pop().producer
        if source is None or source.name != "stablehlo.constant":
            raise UnsupportedError(f"{name} that is no constant is not supported")
        op.attrs[name] = as_axes(name, source.attrs["value"])
    op.name = static
    return append_stablehlo(op)


def _identity(op: WrittenOp) -> list[Value]:
    require([op.expect(1)] == [op.operands[0].type], "the result must have the operand's type")
    return op.operands


def _part(op: WrittenOp) -> list[Value]:
    """`real` and `imag` take real numbers too."""
    op.expect(1)
    if op.operands[0].dtype.is_complex:
        return op.become(op.name)
    if op.name == "stablehlo.real":
        return _identity(op)
    op.attrs["value"] = 0
    return _constant_like(op)


def _dimension_size(op: WrittenOp) -> list[Value]:
    op.expect(1)
    axis, shape = op.take("dimension", Kind.I64), op.operands[0].shape
    require(0 <= axis < len(shape), "dimension is out of range")
    return op.become("stablehlo.constant", [], value=Dense((), I32, np.array(shape[axis]).astype(np.int32)))


def _constant_like(op: WrittenOp) -> list[Value]:
    type_, number = op.expect(1), op.attrs.pop("value", None)
    require(isinstance(number, int | float), "the value must be a number")
    dtype = type_.dtype
    require(dtype.is_float or dtype.limits[0] <= number <= dtype.limits[1], f"the value does not fit {dtype}")
    data = rounded(number, dtype) if dtype.is_float else np.array(number, dtype.carrier)
    return op.become("stablehlo.constant", [], value=Dense(type_.shape, dtype, data))


def _broadcasting(op: WrittenOp) -> list[Value]:
    """CHLO's forms of the elementwise ops, which broadcast as numpy does unless they name the axes."""
    require(len(op.types) == 1, "gives one result")
    shape, operands = op.types[0].shape, []
    named = op.take("broadcast_dimensions", Kind.I64_ARRAY) if "broadcast_dimensions" in op.attrs else None
    for value in op.operands:
        if value.shape != shape:
            trailing = tuple(range(len(shape) - value.type.rank, len(shape)))
            axes = named if named and len(trailing) < len(shape) else trailing
            spread = WrittenOp("", [value], {}, [value.type.with_shape(shape)], op.block, op.location)
            (value,) = spread.become("stablehlo.broadcast_in_dim", broadcast_dimensions=axes)
        operands.append(value)
    mnemonic = op.name.removeprefix("chlo.broadcast_")
    op.name, op.operands = f"{'chlo' if mnemonic == 'next_after' else 'stablehlo'}.{mnemonic}", operands
    return append_stablehlo(op)


def _compare(op: WrittenOp) -> list[Value]:
    if "compare_type" in op.attrs and (word := op.take("compare_type", Kind.WORD)) != "NOTYPE":
        op.attrs["compare_type"] = word
    return op.become(op.name)


def _slice(op: WrittenOp) -> list[Value]:
    """The pretty form has no range at all for rank 0."""
    op.attrs = op.attrs or dict.fromkeys(("start_indices", "limit_indices", "strides"), ())
    return op.become(op.name)


def _window(op: WrittenOp) -> list[Value]:
    require(op.operands, "there must be an operand")
    rank = op.operands[0].type.rank - 2 * (op.name == "stablehlo.convolution")
    defaults = {"padding": (0, 0), "window_reversal": False}
    for name in OPS[op.name].attrs:
        if name in defaults or name.endswith(("strides", "dilation", "dilations")):
            op.attrs[name] = op.attrs.get(name) or (defaults.get(name, 1),) * rank
    return op.become(op.name)


def _reduce(op: WrittenOp) -> list[Value]:
    if (applied := op.attrs.pop("applies", None)) is not None:
        name = str(applied).replace("mhlo.", "stablehlo.")
        require(name.removeprefix("stablehlo.") in BINARY and name in OPS, f"cannot apply {applied}")
        scalar = op.expect(2).with_shape(())
        args, body = [Value(scalar), Value(scalar)], Block()
        results = WrittenOp(name, [*args], {}, [scalar], body, op.location).become(name)
        op.regions = [Function("", args, body.ops, results, [scalar])]
    return op.become(op.name)


def _custom_call(op: WrittenOp) -> list[Value]:
    target = op.take("call_target_name", Kind.STRING)
    if target in _CALLED_OPS:
        given = conform("mhlo.attributes", Kind.PROPERTIES, op.attrs.get("attributes", Properties()))
        if not given.get("largest", True):
            raise UnsupportedError(f"@{target} for the smallest elements is not supported")
        op.attrs = {"k": given.get("k")} if target == "mhlo.topk" else {}
        return op.become(_CALLED_OPS[target])
    if target in _MARKERS:
        return _marked(op)
    if not target.startswith("tt."):
        raise UnsupportedError(f"the custom call @{target} is not supported")
    op.attrs = {name: value for name, value in op.attrs.items() if value not in ("", ())}
    return op.become(op.name, call_target_name=target)


def _marked(op: WrittenOp) -> list[Value]:
    (value,), marks = _identity(op), op.attrs.get("frontend_attributes")
    role = marks.get("ttcore.argument_type") if isinstance(marks, Properties) else None
    if role in ROLES and value.producer is None:
        value.role = role
    return [value]


def _collective(op: WrittenOp) -> list[Value]:
    op.attrs.pop("use_global_device_ids", None)
    if op.attrs.pop("channel_handle", None) is None or len(op.operands) > 1:
        raise UnsupportedError("a collective across replicas, or of several tensors, is not supported")
    return op.become(op.name)


def _top_k(op: WrittenOp) -> list[Value]:
    if not op.attrs.pop("largest", True):
        raise UnsupportedError("a top-k of the smallest elements is not supported")
    return op.become("chlo.top_k")


FORMS: dict[str, Callable[[WrittenOp], list[Value]]] = {
    "stablehlo.dot": _dot,
    "stablehlo.dot_general": _dot_general,
    "stablehlo.broadcast": _broadcast,
    "stablehlo.compare": _compare,
    "stablehlo.slice": _slice,
    "stablehlo.reduce": _reduce,
    "stablehlo.custom_call": _custom_call,
    "stablehlo.get_dimension_size": _dimension_size,
    "chlo.constant": lambda op: op.become("stablehlo.constant"),
    "chlo.constant_like": _constant_like,
    **{
        name: _collective
        for name, op in OPS.items()
        if op.communicates and name.startswith("stablehlo.") and op.operands
    },
    **dict.fromkeys(("stablehlo.real", "stablehlo.imag"), _part),
    **dict.fromkeys(("sdy.sharding_constraint", "sdy.reshard", *RESHARDS), _identity),
    **dict.fromkeys(SIZES_AS_OPERANDS, _with_constant_sizes),
    # MHLO has these two of CHLO's as its own.
    "stablehlo.erf": lambda op: op.become("chlo.erf"),
    "stablehlo.topk": _top_k,
    **{f"stablehlo.{name}": _window for name in ("convolution", "reduce_window", "select_and_scatter")},
    **{
        f"stablehlo.dynamic_{name}": _without_shape_operand
        for name in ("reshape", "iota", "broadcast_in_dim")
    },
    **{
        f"chlo.broadcast_{name.removeprefix('chlo.')}": _broadcasting
        for name in (*BINARY, "compare", "select", "complex")
    },
}
