"""The edits that make element types and values plainer."""

from collections.abc import Iterator

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.attributes import Dense
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function
from compiler.ir.types import BF16, F16, F32, F64, I1, I8, I16, I32, I64, UI8, UI16, UI32, UI64, Array, DType
from harness.generators.case import Case
from harness.generators.rescale import meaning_of
from harness.oracles.compare import checked_elements
from harness.oracles.reference import evaluate
from harness.shrinking.edits import with_function
from harness.shrinking.order import all_ops

SIMPLER_DTYPES: dict[DType, tuple[DType, ...]] = {
    **dict.fromkeys((F64, BF16, I32), (F32,)),
    F16: (F32, BF16),
    **dict.fromkeys((I1, I8, I16, I64, UI32), (F32, I32)),
    **dict.fromkeys((UI8, UI16, UI64), (F32, I32, UI32)),
}


def simplify_dtypes(case: Case, contract: Contract) -> Iterator[Case]:
    function = case.module.entry
    present = {value.dtype for value in function.values()}
    whole = (op for op in all_ops(function) if not op.definition.traits.isdisjoint(("bitwise", "positions")))
    integral = {op.results[-1].dtype for op in whole}
    # TTIR's verifier lets indices be floats, but a repro with such indices would mislead.
    for op in map(meaning_of, all_ops(function)):
        integral.update(
            x.dtype for at in op.definition.operand_limits(op) if (x := op.operands[at]).dtype.is_integer
        )
    for old, simpler in SIMPLER_DTYPES.items():
        for new in simpler if old in present else ():
            if new in contract.dtypes and not (new.is_float and old in integral):
                yield retyped(case, old, new)


def retyped(case: Case, old: DType, new: DType) -> Case:
    function = _retyped(case.module.entry, old, new)
    inputs = [_converted(array, arg.dtype) for arg, array in zip(function.args, case.inputs, strict=True)]
    return with_function(case, function, inputs)


def _retyped(function: Function, old: DType, new: DType) -> Function:
    function = function.clone()
    initial = {
        value.producer for op in function.ops if op.regions for value in op.operands if not value.shape
    }
    for op in function.ops:
        op.regions = tuple(_retyped(region, old, new) for region in op.regions)
        for name, value in op.attrs.items():
            if isinstance(value, Dense) and value.dtype is old:
                data = _as_initial(value.data, old, new) if op in initial else value.data
                op.attrs = op.attrs | {name: Dense(value.shape, new, _converted(data, new))}
            elif name in op.definition.elements and new.is_float and op.results[0].dtype is old:
                op.attrs = op.attrs | {name: float(np.float32(value))}
    for value in function.values():
        if value.dtype is old:
            value.type = value.type.with_dtype(new)
    function.result_types = [value.type for value in function.returns]
    return function


def _as_initial(scalar: Array, old: DType, new: DType) -> Array:
    """A maximum starts from its type's least value, and a minimum from the greatest, whatever the type."""
    if not old.is_integer or old is I1 or not (number := scalar.item()) or number not in old.limits:
        return scalar
    ends = (-np.inf, np.inf) if new.is_float else new.limits
    return np.full(scalar.shape, ends[number > 0], new.carrier)


def _converted(array: Array, dtype: DType) -> Array:
    with np.errstate(all="ignore"):
        return array.astype(dtype.storage).astype(dtype.carrier)


def simplify_data(case: Case, contract: Contract) -> Iterator[Case]:
    """Simpler input values.

    If the results were defined they must stay so, even for a crash, or the repro could not pass once the bug
    is fixed.
    """
    was_defined = _is_defined(case, contract)
    for index, array in enumerate(case.inputs):
        for simpler in _simpler_arrays(array) if array.any() else ():
            inputs = [*case.inputs[:index], simpler, *case.inputs[index + 1 :]]
            candidate = Case(case.module, inputs, case.options, case.family)
            if not was_defined or _is_defined(candidate, contract):
                yield candidate


def finite_data(case: Case, contract: Contract) -> Iterator[Case]:
    yield Case(case.module, list(map(finite, case.inputs)), case.options, case.family)


def finite(array: Array) -> Array:
    """With ones in place of NaN and the infinities, which keep their signs."""
    return np.asarray(np.nan_to_num(array, nan=1, posinf=1, neginf=-1))


def _is_defined(case: Case, contract: Contract) -> bool:
    try:
        return any(map(checked_elements, evaluate(case.module.entry, case.inputs, contract)))
    except UnsupportedError:
        return False


def _simpler_arrays(array: Array) -> Iterator[Array]:
    """Zeros, ones, finite numbers, whole numbers, one value throughout, and then each half zeroed."""
    flat = array.reshape(-1)
    filled = np.flatnonzero(flat)
    yield np.zeros_like(array)
    yield np.ones_like(array)
    if array.dtype.kind == "f":
        yield finite(array)
        yield np.asarray(np.round(array))
    yield np.full_like(array, flat[filled[0]])
    for half in np.array_split(filled, 2) if len(filled) > 1 else ():
        sparser = flat.copy()
        sparser[half] = 0
        yield sparser.reshape(array.shape)
