"""Ops that draw random numbers. Only the range of their results is defined."""

from compiler.dialects import shapes
from compiler.dialects.shapes import Shapes, require
from compiler.dialects.tt.declaring import ON, as_ttnn, per_axis, ttir_op, with_facts
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.definition import POSITIVE, RESULT, Domain
from compiler.ir.graph import Op
from compiler.ir.types import I32, Shape

_SEED = Attr(Kind.UI32, 0)
_ZERO, _ONE = Attr(Kind.F32, 0.0), Attr(Kind.F32, 1.0)


def _filled(inputs: Shapes, attrs: Attrs) -> Shape:
    require(attrs["low"] < attrs["high"], "low must be less than high")
    return tuple(attrs["size"])


def _sampled(inputs: Shapes, attrs: Attrs) -> Shape:
    values, indices, *each = inputs
    require(
        len(values) == 2 and values[1] and values == indices, "values and indices must be [users, candidates]"
    )
    require(set(each) == {values[:1]}, "k, p and temp need one value for each user")
    return values[:1]


def _sampled_on_device(inputs: Shapes, attrs: Attrs) -> Shape:
    """A workaround gives the op two more leading axes, since the kernel takes only rank 4."""
    if all(len(shape) == 4 and shape[:2] == (1, 1) for shape in inputs[:2]):
        return (1, 1, 1, *_sampled([inputs[0][2:], inputs[1][2:], *inputs[2:]], attrs))
    return _sampled(inputs, attrs)


def _check_dropout(op: Op) -> None:
    require(0 <= op.attrs["prob"] <= 1, "prob must be from 0 to 1")
    require(op.attrs["scale"] > 0, "scale must be positive")
    require(2 <= op.operands[0].type.rank <= 4, "the input must have rank 2 to 4")


_RAND = ttir_op(
    "rand", "", _filled, size=per_axis(Kind.I32_LIST, of=RESULT), low=_ZERO, high=_ONE, seed=_SEED
)
_DROPOUT = ttir_op(
    "dropout", "input", shapes.same, "real", prob=_ZERO, scale=_ONE, seed=_SEED, use_per_device_seed=ON
)
_SAMPLING = with_facts(
    ttir_op("sampling", "input_values input_indices k p temp", _sampled, "real", seed=Attr(Kind.UI32, None)),
    selectors=("input_indices", "k", "p", "temp"),
    domains={"k": Domain(1, 32), "p": Domain(0, 1), "temp": POSITIVE},
    dtypes=(I32,),
)

OPS = (
    _RAND,
    as_ttnn(_RAND, size=per_axis(Kind.SHAPE, of=RESULT)),
    with_facts(_DROPOUT, _check_dropout),
    as_ttnn(_DROPOUT),
    _SAMPLING,
    # It drops the trait `real`, with which the workarounds would cast its indices to floats too.
    with_facts(as_ttnn(_SAMPLING), traits=frozenset(), shape=_sampled_on_device),
)
