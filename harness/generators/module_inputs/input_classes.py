"""The classes of inputs on which a user's function is run, and how an argument of each class is drawn."""

from math import ceil, inf, log2
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from compiler.dialects.pairs import paired_type
from compiler.ir.definition import Domain
from compiler.ir.graph import Function
from compiler.ir.types import F16, I1, TILE, Array, DType, TensorType, from_pairs
from harness.generators.module_inputs.constants import Constants
from harness.generators.module_inputs.constraints import InputConstraint
from harness.generators.thresholds import POSITION_AXES, probing_indices, with_late_extremes
from harness.generators.values import make_values, representable

# How many terms of each sum a sparse weight leaves, on average.
_SPARSE_TERMS = 1.5
# Every element type counts up to here exactly, except for the smallest ones.
_COUNTABLE = 256
_EXACT, _NEAR, _BEYOND, _MASKS, _COUNTS = "small", "near constants", "beyond constants", "masks", "counts"


class InputClass(NamedTuple):
    """One way to draw all arguments. `floats` and `integers` name the value class for each kind of dtype.

    With `sparse`, most weights are zero, so each sum has only a term or two, and bounds widen with depth by
    addition instead of by a factor.

    All gains are powers of two. `gain` scales float data; a small one keeps an attention's softmax from
    saturating. `weight_gain` scales sparse weights, and `scale_gain` elementwise scales. `offset` shifts the
    data, so that a norm has a mean to remove.

    If `length` is set, the function has an axis that long. Integers are then positions near its end, and each
    long row of floats has its extremes near its own end.
    """

    floats: str
    integers: str
    sparse: bool = False
    gain: float = 1
    offset: float = 0
    weight_gain: float = 1
    scale_gain: float = 1
    length: int = 0


# Inputs under which every layer of a deep model still affects the next.
MODEL_LIKE = InputClass("normal", _MASKS, sparse=True, gain=0.5, offset=0.25)
# These two are for a target that defines NaN and infinities. STRAYS puts a few among ordinary numbers, and
# SPECIALS so many that they meet each other.
STRAYS = InputClass("strays", _EXACT)
SPECIALS = InputClass("specials", "negative")
# The classes that are most likely to expose a bug come first, because a large function gets only the first
# few.
GENERAL = (
    InputClass("normal", "past-2^24", sparse=True, gain=0.5),
    InputClass(_EXACT, _EXACT, sparse=True),
    InputClass(_NEAR, _NEAR),
    InputClass("positive", "positive"),
    InputClass("quarters", "normal"),
    InputClass("sparse", "sparse"),
    InputClass("wide", "wide"),
    InputClass("near-ties", "near-ties"),
    InputClass("past-2^8", "past-2^8"),
    InputClass("negative", "limits"),
    InputClass(_COUNTS, _COUNTS),
)
TAME = (
    InputClass("positive", "positive"),
    InputClass(_EXACT, _EXACT, sparse=True),
    MODEL_LIKE,
    InputClass(_COUNTS, _COUNTS),
)


def beyond_constants(constants: Constants, constraints: list[InputConstraint]) -> list[InputClass]:
    """Classes that are large enough to reach each clamp's limits and both sides of each threshold.

    After a norm the data's scale is gone, so a second class has the weights carry the large values.
    """
    classes = [InputClass(_BEYOND, _BEYOND, sparse=True)]
    if any(constraint.is_weight for constraint in constraints):
        gain = 2.0 ** ceil(log2(constants.large))
        scale_gain = 1 if any(constraint.terms for constraint in constraints) else gain
        classes.append(MODEL_LIKE._replace(weight_gain=gain, scale_gain=scale_gain))
    return classes


def under_constants(constants: Constants, constraints: list[InputConstraint]) -> list[InputClass]:
    """Classes in which a small constant, such as an epsilon, outweighs the data or its square.

    A norm then multiplies by 1 / sqrt(epsilon). Small scales or weights undo that, so that the next norm gets
    small data too.
    """
    if constants.small is None:
        return []
    root = 2.0 ** round(log2(constants.small) / 2)
    under_root = MODEL_LIKE._replace(gain=root / 8)
    classes = [under_root._replace(scale_gain=root), MODEL_LIKE._replace(gain=root**2)]
    if any(constraint.terms for constraint in constraints):
        classes.insert(1, under_root._replace(weight_gain=root))
    return classes


def along_long_axes(function: Function) -> list[InputClass]:
    """A class for a function that counts or ranks along a long axis, where a position may lose bits."""
    counted = (
        op.result if op.name in POSITION_AXES else op.operands[0]
        for op in function.walk()
        if op.name in POSITION_AXES or "positions" in op.definition.traits or op.name == "stablehlo.sort"
    )
    length = max((extent for value in counted for extent in value.shape), default=0)
    return [InputClass("quarters", _EXACT, sparse=True, length=length)] if length > _COUNTABLE else []


def draw_argument(
    type_: TensorType,
    constraint: InputConstraint,
    input_class: InputClass,
    constants: Constants,
    rng: Generator,
) -> Array:
    dtype = type_.dtype
    if dtype.part:
        # A real function's domain does not bind complex numbers.
        free = constraint._replace(domain=Domain(), likely=Domain(), below=0)
        return from_pairs(draw_argument(paired_type(type_), free, input_class, constants, rng), dtype)
    value_class = input_class.floats if dtype.is_float else input_class.integers
    if constraint.below:
        if value_class == _NEAR:
            return representable(_guarded_indices(type_, constraint.below, constants, rng), dtype)
        return representable(_indices(type_, constraint.below, input_class.sparse, rng), dtype)
    if input_class.length and dtype.is_integer and type_.size < input_class.length:
        positions = representable(probing_indices(type_.shape, input_class.length, rng), dtype)
        return _folded(positions, constraint.domain, dtype)
    if value_class == _NEAR:
        # The domain is ignored here. Otherwise one op with a narrow domain would keep the other ops that read
        # this argument from seeing values near their constants.
        return constants.near(type_, rng)
    if value_class == _MASKS or (input_class == MODEL_LIKE and type_.size == 1 and not constraint.scales):
        # A model's integer inputs are indices or masks. A scalar input is 1, because a mask is usually
        # inverted by subtracting it from one.
        array = representable(np.asarray(rng.random(type_.shape) < 0.75) | (type_.size == 1), dtype)
    elif input_class.sparse and dtype is not I1 and constraint.is_weight:
        array = _sparse_signs(type_, constraint.terms or 1, rng)
        if dtype.is_float:
            array *= input_class.weight_gain if constraint.terms else input_class.scale_gain
            if not constraint.terms and value_class != _EXACT:
                # Scales are near 1, so that values keep their magnitude through a deep program. They are not
                # exactly 1, or a dropped multiplication would go unseen.
                array *= rng.choice((0.75, 1.25), type_.shape)
            if dtype is F16 or dtype.bits <= 8:
                # The gain may have taken values out of the type's range.
                array = representable(array, dtype)
    else:
        array = _values(type_, value_class, constants, rng)
        if input_class.length and (longest := max(type_.shape, default=0)) > _COUNTABLE:
            axis = type_.shape.index(input_class.length if input_class.length in type_.shape else longest)
            array = with_late_extremes(array, axis, rng)
        if dtype.is_float and input_class.gain != 1:
            array = representable((array + 2 * input_class.offset) * input_class.gain, dtype)
    return _folded(array, constraint.likely if input_class.sparse else constraint.domain, dtype)


def _values(type_: TensorType, value_class: str, constants: Constants, rng: Generator) -> Array:
    if value_class == _COUNTS:
        return representable(np.asarray(rng.integers(0, 4, type_.shape)), type_.dtype)
    if value_class != _BEYOND:
        return make_values(type_, value_class, rng)
    # Each octave up to eight times the largest constant is as likely as the next.
    sizes = np.exp2(rng.random(type_.shape, np.float32) * (log2(constants.large) + 4) - 1)
    signs = rng.integers(0, 2, type_.shape, np.int8) * 2 - 1
    return representable(np.asarray(np.trunc(sizes) if type_.dtype is I1 else sizes * signs), type_.dtype)


def _indices(type_: TensorType, below: int, distinct: bool, rng: Generator) -> Array:
    """Indices under `below`.

    Distinct ones are sorted, to satisfy `unique_indices` and `indices_are_sorted`.
    """
    if below > TILE:
        indices = probing_indices(type_.shape, below, rng, distinct=distinct)
        return (
            np.sort(indices, axis=None).reshape(type_.shape) if distinct and type_.size <= below else indices
        )
    if distinct and 1 < type_.size <= below:
        return np.sort(rng.choice(below, type_.size, replace=False)).reshape(type_.shape)
    # Draws past either end are clipped, which makes the first and the last index common.
    spill = below // 16
    return np.asarray(np.clip(rng.integers(-spill, below + spill, type_.shape), 0, below - 1))


def _guarded_indices(type_: TensorType, below: int, constants: Constants, rng: Generator) -> Array:
    """Indices that may be out of range, if the program has the limit among its constants.

    Such a program presumably wraps or clamps its indices.
    """
    wraps, clamps = below in constants.numbers, below - 1 in constants.numbers
    is_signed = type_.dtype.kind != "unsigned"
    low, high = -below * (is_signed and (wraps or clamps)), below + (below + 2) * clamps
    return np.asarray(rng.integers(low, high, type_.shape))


def _sparse_signs(type_: TensorType, terms: int, rng: Generator) -> Array:
    """Mostly zeros, with a few ±1. Most of those are positive, so that values survive the next relu."""
    draws, share = rng.random(type_.shape, np.float32), min(1, _SPARSE_TERMS / terms)
    signs = np.subtract(draws < share, np.int8(2) * (draws < share / 4), dtype=np.int8)
    return np.asarray(np.abs(signs) if type_.dtype.kind == "unsigned" else signs, type_.dtype.carrier)


def _folded(array: Array, domain: Domain, dtype: DType) -> Array:
    """The array with what lies outside the domain moved inside, and at its own scale where it can be."""
    if domain == Domain() or dtype is I1 or not array.size:
        return array
    low, high = domain.low, domain.high
    numbers = array.astype(np.float64)
    if high == inf:
        numbers = np.where(numbers < low, low + np.abs(numbers), numbers)
    else:
        numbers = np.where((numbers < low) | (numbers > high), high - np.abs(numbers) % (high - low), numbers)
    numbers = representable(numbers, dtype)
    left_out = (domain.nonzero & (numbers == 0)) | (domain.is_open & ((numbers == low) | (numbers == high)))
    return np.where(left_out, numbers.flat[np.argmin(left_out)] if not left_out.all() else 1, numbers)
