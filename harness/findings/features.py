"""The features of a shrunk failing program, which tell the bugs of an outside compiler apart.

Users store the printed features in their signatures, so the word for each op must not change.
"""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from compiler.ir.analysis import constant_ops
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.loops import is_loop
from compiler.ir.types import DTYPES_BY_SPELLING, F32, DType
from compiler.spellings import BITS, CONSTRUCTS
from harness.generators.case import Case
from harness.judging.blame import Failing
from harness.oracles.trips import makes_no_trip
from harness.shrinking.attributes import NEUTRAL, active_attributes
from harness.shrinking.shapes import USUAL_RANK

_STABLEHLO = "stablehlo"
_HIGH_RANK = f"rank>{USUAL_RANK}"
_NON_FINITE = "non-finite"
_SEVERAL = "*"
_UNCOUNTED = ("constant", "sharding_constraint")
PLAIN_FAMILIES = ("elementwise", "movement", "creation")
_OVERFLOWING = (
    *("add", "subtract", "multiply", "neg", "pow", "sum", "prod", "cumsum", "logical_left_shift"),
    *("bitwise_not", "negate", "power", "shift_left", "not"),
)
# With this spelling these ops are exported as clamps, so the compiler sees no difference between them.
_BY_CLAMP, _EXTREMA = "by-clamp", ("maximum", "minimum", "relu")
_SYNONYMS = {
    **dict.fromkeys(("full", "zeros", "ones"), "constant"),
    **dict.fromkeys(("squeeze", "unsqueeze"), "reshape"),
    **dict.fromkeys(("slice_static", "index"), "slice"),
    **dict.fromkeys(("clamp_scalar", "clamp_tensor", "relu6"), "clamp"),
    "transpose": "permute",
}


class Features(NamedTuple):
    """What is left of a failing program after shrinking, and so what the bug needs.

    `ops` holds kinds of op, with a `*` after a kind that occurs more than once. `dtypes` omits f32, because
    the reducer turns every type that it can into f32. `non_finite` says that an input has a NaN or an
    infinity.

    `spellings` are the variants that were used to export TTIR as StableHLO. If one of them emits a whole
    StableHLO construct, that construct is the feature, and `ops` is empty.
    """

    ops: frozenset[str]
    dtypes: frozenset[DType]
    high_rank: bool
    spellings: frozenset[str]
    is_stablehlo: bool
    attributes: frozenset[str]
    non_finite: bool

    def __str__(self) -> str:
        words = [_STABLEHLO * self.is_stablehlo, "+".join(sorted(self.ops))]
        words += sorted(self.attributes) + sorted(dtype.spelling for dtype in self.dtypes)
        words += [_HIGH_RANK * self.high_rank, _NON_FINITE * self.non_finite, *sorted(self.spellings)]
        return " ".join(filter(None, words))

    @property
    def kinds(self) -> set[str]:
        return {kind.removesuffix(_SEVERAL) for kind in self.ops}

    @property
    def mask(self) -> int:
        return sum(BITS[name] for name in self.spellings)

    @property
    def is_one_op(self) -> bool:
        return len(self.ops) == 1 and self.ops == self.kinds

    def without_loop_bodies(self) -> "Features":
        return self._replace(ops=frozenset(re.sub(r"^while\.[^*]+", "while", kind) for kind in self.ops))


def parse_features(text: str) -> Features:
    words = set(text.split())
    spellings = words & BITS.keys()
    # A word may name both an op and a spelling. It is the op if the program is StableHLO, which has no
    # spellings, or if it comes before a dtype, since spellings are printed last.
    first, *rest = text.split() or [""]
    if _STABLEHLO in words:
        spellings = set()
    elif DTYPES_BY_SPELLING.keys() & rest:
        spellings -= {first}
    ops = words - {_STABLEHLO, _HIGH_RANK, _NON_FINITE, *DTYPES_BY_SPELLING, *spellings, *NEUTRAL}
    return Features(
        frozenset(kind for word in ops for kind in word.split("+")),
        frozenset(DTYPES_BY_SPELLING[word] for word in words & DTYPES_BY_SPELLING.keys()),
        _HIGH_RANK in words,
        frozenset(spellings),
        _STABLEHLO in words,
        frozenset(words & NEUTRAL.keys()),
        _NON_FINITE in words,
    )


def features_of(failing: Failing) -> Features:
    """The features of a failing case, which must have been shrunk first."""
    return features_of_case(failing.case, spellings_of(failing))


def features_of_case(case: Case, spellings: frozenset[str] = frozenset()) -> Features:
    function = case.module.entry
    ops = frozenset() if spellings & CONSTRUCTS else ops_of(function, as_clamps=_BY_CLAMP in spellings)
    return Features(
        ops,
        dtypes_of(function),
        has_high_rank(function),
        spellings - {_BY_CLAMP},
        function.dialect == _STABLEHLO,
        # With several ops, the reducer often cannot remove an attribute because the shapes must still fit.
        # Such an attribute says nothing about the bug.
        attributes_of(function) if len(ops) == 1 else frozenset(),
        has_non_finite(case),
    )


def has_non_finite(case: Case) -> bool:
    return not all(np.isfinite(array).all() for array in case.inputs)


def attributes_of(function: Function) -> frozenset[str]:
    return frozenset(name for op in function.ops for name in active_attributes(op))


def is_plain(op: Op) -> bool:
    return op.definition.family in PLAIN_FAMILIES


def kind_of(op: Op) -> str:
    dialect, _, name = op.name.partition(".")
    if name == "pad" and any(min(op.attrs[key], default=0) < 0 for key in op.definition.per_axis):
        return "crop"
    if name in _OVERFLOWING and op.result.dtype.is_integer and op.result.dtype.bits < 32:
        return "wrap"
    if "comparison" in op.definition.traits:
        return "compare"
    if called := op.attrs.get("call_target_name") or op.attrs.get("name"):
        return re.sub(r"[^\w.]", "_", f"{name}.{called}")
    if is_loop(op):
        return _kind_of_loop(op)
    # Compilers import variadic ops and ops with compound bodies through separate code, with its own bugs.
    if op.regions and len(op.results) > 1:
        return f"{name}-variadic"
    if any(len(region.ops) > 1 for region in op.regions):
        return f"{name}-compound"
    return _SYNONYMS.get(name, name) if dialect == "ttir" else name


def _kind_of_loop(loop: Op) -> str:
    """Such as `while-no-trip`, or `while.dynamic_slice`, which names an op of the body.

    Plain ops go unnamed, since any of them shows a wrong number of trips.
    """
    kinds = {kind_of(op) for op in loop.regions[1].ops if not is_plain(op)}
    with suppress(UnsupportedError):
        if makes_no_trip(loop):
            return "while-no-trip"
    return ".".join(["while", *sorted(kinds)])


def ops_of(function: Function, *, as_clamps: bool = False) -> frozenset[str]:
    """The kinds of op in a function.

    Constants have many forms, so they count only if there is nothing else.
    """
    fixed = constant_ops(function)
    ops = [op for op in function.ops if op not in fixed] or function.ops
    kinds = (kind_of(op) for op in ops if "empty" not in op.definition.traits)
    counts = Counter("clamp" if as_clamps and kind in _EXTREMA else kind for kind in kinds) or {"return": 1}
    return frozenset(
        kind + _SEVERAL * (count > 1 and kind not in _UNCOUNTED) for kind, count in counts.items()
    )


def dtypes_of(function: Function) -> frozenset[DType]:
    return frozenset(value.dtype for value in _values(function)) - {F32}


def has_high_rank(function: Function) -> bool:
    return any(value.type.rank > USUAL_RANK for value in _values(function))


def spellings_of(failing: Failing) -> frozenset[str]:
    return frozenset(failing.verdict.execution.coverage.get("spellings", ())).intersection(BITS)


def _values(function: Function) -> list[Value]:
    return [*function.returns, *(value for op in function.ops for value in (*op.operands, *op.results))]
