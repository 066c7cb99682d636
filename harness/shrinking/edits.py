"""The reducer's moves. Each yields cases that are simpler than the one given, boldest first."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from functools import cached_property

import numpy as np

from compiler.dialects.builder import infer_op
from compiler.dialects.contract import Contract
from compiler.ir.attributes import Dense
from compiler.ir.errors import IRError, UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.subgraph import cut_keeping
from compiler.ir.types import (
    BF16,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    UI8,
    UI16,
    UI32,
    UI64,
    Array,
    DType,
    TensorType,
)
from compiler.ir.verifier import verify
from compiler.options import CompileOptions
from compiler.pipeline import PASSES, PassError, compile_module
from harness.generators.case import Case
from harness.generators.rescale import rescale
from harness.oracles.reference import Reference, nominal
from harness.shrinking.rank import without_axis

Edit = Callable[[Case, Contract], Iterator[Case]]

_PASSES = {step.name: step for step in PASSES}

SIMPLER_DTYPES: dict[DType, tuple[DType, ...]] = {
    **dict.fromkeys((F64, BF16, I32), (F32,)),
    F16: (F32, BF16),
    **dict.fromkeys((I1, I8, I16, I64, UI32), (F32, I32)),
    **dict.fromkeys((UI8, UI16, UI64), (F32, I32, UI32)),
}


def is_valid(case: Case) -> bool:
    try:
        verify(case.module)
    except IRError:
        return False
    return bool(case.module.entry.returns)


def _with(case: Case, function: Function, inputs: list[Array] | None = None) -> Case:
    function.result_types = [value.type for value in function.returns]
    return Case(Module([function], case.module.chip), case.inputs if inputs is None else inputs, case.options)


def _halvings(length: int) -> Iterator[slice]:
    """The halves of a sequence, then its quarters, down to single items."""
    size = length
    while size > 1:
        size = (size + 1) // 2
        yield from (slice(start, start + size) for start in range(0, length, size))


def _all_then_parts(items: list[int]) -> list[list[int]]:
    return [items, *(items[part] for part in _halvings(len(items)))] if items else []


def cut_results(case: Case, contract: Contract) -> Iterator[Case]:
    for part in _halvings(len(case.module.entry.returns)):
        function = case.module.entry.clone()
        del function.returns[part]
        function.remove_dead_ops()
        yield _with(case, function)


class Cutter:
    """Cuts ops out of a case. What they computed becomes an argument with the reference's value."""

    def __init__(self, case: Case, contract: Contract) -> None:
        self._case, self._function, self._contract = case, case.module.entry, contract
        self._arrays = dict(zip(self._function.args, case.inputs, strict=True))

    @cached_property
    def _reference(self) -> Reference:
        reference = Reference(self._contract)
        for arg in self._function.args:
            reference.bind(arg, self._arrays[arg])
        for op in self._function.ops:
            reference.run(op)
        return reference

    def keeping(self, ops: Collection[Op], *, expose: bool = False) -> Case:
        part, sources = cut_keeping(self._function, ops, expose=expose)
        return _with(self._case, part, [self.array_of(value) for value in sources])

    def array_of(self, value: Value) -> Array:
        if value not in self._arrays:
            self._arrays[value] = nominal(self._reference[value], value.dtype)
        return self._arrays[value]


def cut_ops(case: Case, contract: Contract) -> Iterator[Case]:
    ops = [op for op in case.module.entry.ops if "empty" not in op.definition.traits]
    cutter = Cutter(case, contract)
    for part in _halvings(len(ops)):
        kept = set(ops) - set(ops[part])
        yield (plain := cutter.keeping(kept))
        exposed = cutter.keeping(kept, expose=True)
        if len(exposed.module.entry.returns) > len(plain.module.entry.returns):
            yield exposed


def _replacing(case: Case, position: int, operand: int, cast_to: DType | None = None) -> Case:
    """The case with an op replaced by one of its operands, or by a cast of it."""
    function = case.module.entry.clone()
    old = function.ops[position]
    new = old.operands[operand]
    if cast_to is not None:
        function.ops[position] = infer_op("ttir.typecast", [new], {}, cast_to)
        new = function.ops[position].result
    for op in function.ops:
        op.operands = [new if value is old.result else value for value in op.operands]
    function.returns = [new if value is old.result else value for value in function.returns]
    function.remove_dead_ops()
    return _with(case, function)


def bypass_ops(case: Case, contract: Contract) -> Iterator[Case]:
    for position, op in enumerate(case.module.entry.ops):
        for index, operand in enumerate(op.operands):
            if operand.type == op.result.type and operand not in op.operands[:index]:
                yield _replacing(case, position, index)


def observe_by_cast(case: Case, contract: Contract) -> Iterator[Case]:
    """Many ops can bring a bad value to light. A cast in their place gives all such cases one form."""
    function = case.module.entry
    users = function.users()
    for position, op in enumerate(function.ops):
        if op.result in users or op.name == "ttir.typecast":
            continue
        for index, operand in enumerate(op.operands):
            if operand.producer is not None and operand.dtype is not F32:
                yield _replacing(case, position, index, F32)


def observe_by_equality(case: Case, contract: Contract) -> Iterator[Case]:
    """Likewise, for a badly stored integer or truth value that a cast would mend."""
    function = case.module.entry
    users, is_observed = (
        function.users(),
        any(op.name in ("ttir.typecast", "ttir.eq") for op in function.ops[-1:]),
    )
    for position, op in enumerate(function.ops):
        if op.result in users and not op.result.dtype.is_float:
            copy = function.clone()
            copy.args.append(Value(op.result.type, None, None))
            copy.ops.append(infer_op("ttir.eq", [copy.ops[position].result, copy.args[-1]], {}, I1))
            copy.returns = [copy.ops[-1].result]
            copy.remove_dead_ops()
            if len(copy.ops) < len(function.ops) or (len(copy.ops) == len(function.ops) and not is_observed):
                yield _with(case, copy, [*case.inputs, Cutter(case, contract).array_of(op.result)])


def condense(case: Case, contract: Contract) -> Iterator[Case]:
    """What our own passes make of the program, so that a fused op stands for all the ways to spell it."""
    for names in (("cse", "fold-broadcasts", "fuse"), ("canonicalize",)):
        with suppress(PassError, UnsupportedError):
            passes = [_PASSES[name] for name in names]
            function = compile_module(case.module, CompileOptions(), passes=passes).module.entry
            if function.op_count < case.module.entry.op_count:
                yield _with(case, function)


def drop_arguments(case: Case, contract: Contract) -> Iterator[Case]:
    function = case.module.entry
    used = {*function.users(), *function.returns}
    unused = [index for index, arg in enumerate(function.args) if arg not in used]
    for dropped in _all_then_parts(unused):
        copy = function.clone()
        kept = sorted(set(range(len(copy.args))) - set(dropped))
        copy.args = [copy.args[index] for index in kept]
        yield _with(case, copy, [case.inputs[index] for index in kept])


def crop_arguments(case: Case, contract: Contract) -> Iterator[Case]:
    """A pad that also crops its operand gets one that is cropped already."""
    for position, op in enumerate(case.module.entry.ops):
        if op.name != "ttir.pad" or min(widths := op.attrs["padding"], default=0) >= 0:
            continue
        array = Cutter(case, contract).array_of(op.operands[0])
        ends = zip(array.shape, widths[::2], widths[1::2], strict=True)
        left = array[tuple(slice(max(-low, 0), max(extent + min(high, 0), 0)) for extent, low, high in ends)]
        function = case.module.entry.clone()
        function.args.append(Value(TensorType(left.shape, op.operands[0].dtype), None, None))
        function.ops[position].operands = [function.args[-1]]
        function.ops[position].attrs = op.attrs | {"padding": tuple(max(width, 0) for width in widths)}
        function.remove_dead_ops()
        yield _with(case, function, [*case.inputs, left])


def drop_annotations(case: Case, contract: Contract) -> Iterator[Case]:
    if any(op.dest is not None for op in case.module.entry.ops):
        function = case.module.entry.clone()
        for op in function.ops:
            op.dest = None
        function.remove_dead_ops()
        yield _with(case, function)
    marked = [index for index, arg in enumerate(case.module.entry.args) if arg.role is not None]
    for cleared in _all_then_parts(marked):
        function = case.module.entry.clone()
        for index in cleared:
            function.args[index].role = None
        yield _with(case, function)


def default_options(case: Case, contract: Contract) -> Iterator[Case]:
    plain = CompileOptions()
    changed = [f.name for f in fields(plain) if getattr(case.options, f.name) != getattr(plain, f.name)]
    if len(changed) > 1:
        yield Case(case.module, case.inputs, plain)
    for name in changed:
        yield Case(case.module, case.inputs, replace(case.options, **{name: getattr(plain, name)}))


def plain_spellings(case: Case, contract: Contract) -> Iterator[Case]:
    mask = case.options.spelling
    bits = [1 << bit for bit in range(mask.bit_length()) if mask >> bit & 1]
    for part in _halvings(len(bits)):
        yield Case(case.module, case.inputs, replace(case.options, spelling=mask - sum(bits[part])))


def simplify_dtypes(case: Case, contract: Contract) -> Iterator[Case]:
    function = case.module.entry
    present = {value.dtype for value in _values(function)}
    integral = {
        value.dtype
        for op in function.ops
        if "bitwise" in op.name or "shift" in op.name or op.name == "ttir.argmax"
        for value in op.results
    }
    for old, simpler in SIMPLER_DTYPES.items():
        for new in simpler if old in present else ():
            if new in contract.dtypes and not (new.is_float and old in integral):
                yield retyped(case, old, new)


def _values(function: Function) -> list[Value]:
    return [*function.args, *(result for op in function.ops for result in op.results)]


def retyped(case: Case, old: DType, new: DType) -> Case:
    function = case.module.entry.clone()
    for op in function.ops:
        if op.result.dtype is not old:
            continue
        if isinstance(dense := op.attrs.get("value"), Dense):
            op.attrs = op.attrs | {"value": Dense(dense.shape, new, _converted(dense.data, new))}
        elif new.is_float:
            numbers = op.attrs.keys() & {"fill_value", "min", "max"}
            op.attrs = op.attrs | {name: float(np.float32(op.attrs[name])) for name in numbers}
    for value in _values(function):
        if value.dtype is old:
            value.type = value.type.with_dtype(new)
    inputs = [_converted(array, arg.dtype) for arg, array in zip(function.args, case.inputs, strict=True)]
    return _with(case, function, inputs)


def _converted(array: Array, dtype: DType) -> Array:
    with np.errstate(all="ignore"):
        return array.astype(dtype.storage).astype(dtype.carrier)


def drop_axes(case: Case, contract: Contract) -> Iterator[Case]:
    function = case.module.entry
    rank = max((value.type.rank for value in _values(function)), default=0)
    for axis in range(rank if rank > 1 else 0):
        if (smaller := without_axis(function, case.inputs, rank, axis)) is not None:
            yield _with(case, *smaller)


def shrink_extents(case: Case, contract: Contract) -> Iterator[Case]:
    function = case.module.entry
    values = _values(function)
    volume = sum(value.type.size for value in values)
    extents = sorted({extent for value in values for extent in value.shape}, reverse=True)
    mappings = [{extent: 2 for extent in extents if extent > 2}]
    for extent in extents:
        mappings += [{extent: new} for new in sorted({1, 2, 3, 32, 33, extent // 2}) if 0 < new < extent]
    for mapping in mappings:
        smaller = rescale(function, case.inputs, mapping) if mapping else None
        if smaller is not None and sum(value.type.size for value in _values(smaller[0])) < volume:
            yield _with(case, *smaller)


def simplify_data(case: Case, contract: Contract) -> Iterator[Case]:
    for index, array in enumerate(case.inputs):
        for simpler in _simpler_arrays(array):
            yield Case(case.module, [*case.inputs[:index], simpler, *case.inputs[index + 1 :]], case.options)


def _simpler_arrays(array: Array) -> Iterator[Array]:
    """Zeros, ones, whole numbers, one value throughout, then half the values that are left."""
    flat = array.reshape(-1)
    filled = np.flatnonzero(flat)
    if not len(filled):
        return
    yield np.zeros_like(array)
    if (flat == 1).all():
        return
    yield np.ones_like(array)
    if array.dtype.kind == "f":
        whole = np.asarray(np.round(array))
        if not np.array_equal(whole, array, equal_nan=True):
            yield whole
    if len(np.unique(flat)) > 1:
        yield np.full_like(array, flat[filled[0]])
        for half in np.array_split(filled, 2) if len(filled) > 1 else ():
            sparser = flat.copy()
            sparser[half] = 0
            yield sparser.reshape(array.shape)


OP_EDITS: tuple[Edit, ...] = (
    cut_results,
    cut_ops,
    bypass_ops,
    observe_by_cast,
    observe_by_equality,
    crop_arguments,
    condense,
)
ALL_EDITS: tuple[Edit, ...] = (
    *OP_EDITS,
    drop_arguments,
    default_options,
    plain_spellings,
    drop_annotations,
    shrink_extents,
    drop_axes,
    simplify_dtypes,
    simplify_data,
)
