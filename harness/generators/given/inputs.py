"""Inputs for a function that we did not generate."""

from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from compiler.dialects.contract import Contract
from compiler.ir.attributes import Dense
from compiler.ir.graph import Function
from compiler.ir.types import BF16, F16, I1, Array, TensorType
from harness.generators.given.argument_domains import Need, argument_needs
from harness.generators.values import make_values, representable

# Elements that all the runs of one function may compute; a few seconds' worth.
BUDGET = 2**24
# Small arguments get further rounds of every class, until each class has given about this many values.
_SAMPLES, _MOST_ROUNDS = 32, 4
# How many terms of each sum a sparse weight leaves, on average.
_SPARSE_TERMS = 1.5
_NUMBER_ATTRS = ("value", "fill_value", "min", "max", "parameter", "start", "end")
_EXACT, _NEAR_CONSTANTS, _MASKS = "small", "constants", "masks"


class InputClass(NamedTuple):
    """The value classes of float and of integer arguments.

    With `sparse` weights a sum has a term or two, so bounds widen with depth by addition and not by factors.
    `gain`, a power of two, scales floats: small ones keep an attention's softmax from saturating.
    `offset` moves them, so that a norm has a mean to remove.
    """

    floats: str
    integers: str
    sparse: bool = False
    gain: float = 1
    offset: float = 0


# The most telling first: a large function gets only so many.
INPUT_CLASSES = (
    InputClass("normal", "past-2^24", sparse=True, gain=0.5),
    InputClass(_EXACT, _EXACT, sparse=True),
    InputClass(_NEAR_CONSTANTS, _NEAR_CONSTANTS),
    InputClass("positive", "positive"),
    InputClass("quarters", "normal"),
    InputClass("sparse", "sparse"),
    InputClass("wide", "wide"),
    InputClass("near-ties", "near-ties"),
    InputClass("past-2^8", "past-2^8"),
    InputClass("negative", "limits"),
)
_SPECIALS = InputClass("specials", "negative")
_MODEL_LIKE = InputClass("normal", _MASKS, sparse=True, gain=0.5, offset=0.25)


def work(function: Function) -> int:
    return sum(result.type.size for op in function.ops for result in op.results) + sum(
        arg.type.size for arg in function.args
    )


def input_sets(
    function: Function, contract: Contract, seed: int, budget: int = BUDGET
) -> Iterator[list[Array]]:
    """One array for each argument, for as many classes as `budget` pays for, and at least two."""
    classes = (*INPUT_CLASSES, _SPECIALS) if contract.defines_specials else INPUT_CLASSES
    rounds = min(-(-_SAMPLES // max([1, *(arg.type.size for arg in function.args)])), _MOST_ROUNDS)
    count = max(2, min(rounds * len(classes), budget // max(1, work(function))))
    return _draw(function, islice(cycle(classes), count if function.args else 1), seed)


def model_inputs(function: Function, seed: int) -> Iterator[list[Array]]:
    """Inputs under which every layer of a model still matters to the next, as many as the budget pays for."""
    count = min(max(1, BUDGET // max(1, work(function))), _MOST_ROUNDS)
    return _draw(function, [_MODEL_LIKE] * count, seed)


def _draw(function: Function, classes: Iterable[InputClass], seed: int) -> Iterator[list[Array]]:
    rng, needs, constants = np.random.default_rng(seed), argument_needs(function), _constants(function)
    for input_class in classes:
        with np.errstate(all="ignore"):
            arrays = [
                _argument(arg.type, need, input_class, constants, rng)
                for arg, need in zip(function.args, needs, strict=True)
            ]
        yield arrays


def _argument(
    type_: TensorType, need: Need, input_class: InputClass, constants: Array, rng: Generator
) -> Array:
    dtype = type_.dtype
    value_class = input_class.floats if dtype.is_float else input_class.integers
    if need.below:
        # The draws past either end make the ends themselves common.
        spill = need.below // 16
        return representable(
            np.clip(rng.integers(-spill, need.below + spill, type_.shape), 0, need.below - 1), dtype
        )
    if value_class == _NEAR_CONSTANTS:
        # No domain applies, so that an op that needs one does not hide the other values from its neighbours.
        return _near(constants, type_, rng)
    if value_class == _MASKS or (input_class.integers == _MASKS and type_.size == 1 and not need.is_scale):
        # A model's integers are indices or masks, and a mask is subtracted from a scalar 1.
        array = representable(np.asarray(rng.random(type_.shape) < 0.75) | (type_.size == 1), dtype)
    elif input_class.sparse and dtype is not I1 and (need.terms or need.is_scale):
        array = _sparse_signs(type_, need.terms or 1, rng)
        if need.is_scale and dtype.is_float and value_class != _EXACT:
            # Near 1, so that a deep program's values keep their size; not 1, which a wrong op might skip.
            array *= rng.choice((0.75, 1.25), type_.shape)
    else:
        array = make_values(type_, value_class, rng)
        if dtype.is_float:
            array *= input_class.gain
            if input_class.offset:
                array = representable(array + input_class.offset, dtype)
    return need.domain.fold(array, dtype)


def _sparse_signs(type_: TensorType, terms: int, rng: Generator) -> Array:
    """Mostly positive, so that what a relu has let through lives on."""
    draws, share = rng.random(type_.shape, np.float32), min(1, _SPARSE_TERMS / terms)
    signs = np.subtract(draws < share, np.int8(2) * (draws < share / 4), dtype=np.int8)
    return np.asarray(np.abs(signs) if type_.dtype.kind == "unsigned" else signs, type_.dtype.carrier)


def _constants(function: Function) -> Array:
    """The numbers that a function names, and 0. Of a large constant, a sample."""
    parts = [np.zeros(1)]
    for op in function.ops:
        for value in map(op.attrs.get, _NUMBER_ATTRS):
            if value is not None:
                numbers = np.ravel(value.data if isinstance(value, Dense) else value)
                parts.append(numbers[:: 1 + numbers.size // 16].astype(np.float64))
    constants = np.unique(np.concatenate(parts))
    return np.asarray(constants[np.isfinite(constants)])


def _near(constants: Array, type_: TensorType, rng: Generator) -> Array:
    """Each constant and its negation, the next values of the type, and those a half and a whole away."""
    ulp = {BF16: 2.0**-7, F16: 2.0**-10}.get(type_.dtype, 2.0**-23)
    steps = (0, 0, -1, 1, -0.5, 0.5) if type_.dtype.is_float else (0, -1, 1)
    choices = [-constants, *(constants + step for step in steps)]
    if type_.dtype.is_float:
        choices += [constants * (1 + ulp), constants * (1 - ulp)]
    values = representable(np.concatenate(choices), type_.dtype)
    return np.asarray(rng.choice(values[np.isfinite(values)], type_.shape))
