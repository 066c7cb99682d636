"""Edits that hand an op its operands in another rank or type, wherever its verifier allows that.

Recipes draw the forms that most models have. Lowerings also meet a bias with more axes than its product, a
vector of indices, or a mask of another type, and often forget them.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import prod

import numpy as np

from compiler.dialects.shapes import with_extent
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Op, Value
from compiler.ir.types import Shape, TensorType
from harness.generators.idioms import converted, reshaped
from harness.generators.mutations.copying import Mutation, Uses, makes_promise, verified_op
from harness.generators.program_builder import MAX_RANK, DoesNotFit, ProgramBuilder
from harness.generators.style import INTEGERS
from harness.generators.values import DrawDomain, representable

_SHAPE_EDITS: tuple[Callable[[Shape], Shape], ...] = (
    lambda shape: (1, *shape),
    lambda shape: (1, 1, *shape),
    lambda shape: (*shape, 1),
    lambda shape: shape[1:],
    lambda shape: shape[-1:],
    lambda shape: tuple(extent for extent in shape if extent != 1),
    lambda shape: (prod(shape[:2]), *shape[2:]),
    lambda shape: with_extent(shape, 0, 1) if shape else shape,
    lambda shape: with_extent(shape, 1, 1) if len(shape) > 1 else shape,
)
_SHARE_OF_SHAPES = 0.7
# Most shapes are invalid and most types are valid. Trying a form costs only its verification.
_SHAPE_TRIES, _TYPE_TRIES = 12, 3


def _forms(program: ProgramBuilder, own: list[TensorType]) -> Iterator[list[TensorType]]:
    """The operands' types after one edit, of one of them or of several alike."""
    rng = program.rng
    for _ in range(_SHAPE_TRIES * rng.chance(_SHARE_OF_SHAPES)):
        chosen, edit = rng.some(range(len(own))), rng.pick(_SHAPE_EDITS)
        yield [x.with_shape(edit(x.shape)) if at in chosen else x for at, x in enumerate(own)]
    for _ in range(_TYPE_TRIES):
        chosen = rng.some(range(len(own)))
        old = own[chosen[-1]].dtype
        new = program.other_dtype(old, INTEGERS if old.is_integer else (old.kind,))
        yield [x.with_dtype(new) if at in chosen and x.dtype is old else x for at, x in enumerate(own)]


def _may_become(x: Value, type_: TensorType) -> bool:
    """A computed value can only be reshaped or cast, while an argument can also be cut."""
    return type_.rank <= MAX_RANK and (x.producer is None or x.type.size == type_.size)


def _as_type(program: ProgramBuilder, x: Value, type_: TensorType) -> Value:
    """An argument keeps its first elements, so that indices stay in range and weights in their domain."""
    if x.type == type_:
        return x
    if x.producer is not None:
        if type_.dtype.is_integer and not program.within(x, DrawDomain(*type_.dtype.limits)):
            raise DoesNotFit
        return (
            reshaped(program, x, type_.shape)
            if x.dtype is type_.dtype
            else converted(program, x, type_.dtype)
        )
    program.bounds(x)
    data = np.resize(program.inputs[x], type_.shape)
    held = representable(data.astype(np.float64), type_.dtype) if x.dtype is not type_.dtype else data
    # A float may be rounded, but an index or a zero point that wraps would make the program invalid.
    if not (
        np.array_equal(np.isfinite(held), np.isfinite(data)) if x.dtype.is_float else (held == data).all()
    ):
        raise DoesNotFit
    new = program.argument_with(held, type_.dtype)
    new.role = x.role
    return new


def _other_form(program: ProgramBuilder, op: Op, operands: list[Value], uses: Uses) -> list[Value]:
    own, results = [x.type for x in operands], [result.type for result in op.results]
    for types in _forms(program, own):
        if types == own or not all(map(_may_become, operands, types)):
            continue
        # The specification wants one type here. Its verifier and ours let two pass, since JAX emits that.
        if op.name == "stablehlo.dot_general" and types[0].dtype is not types[1].dtype:
            continue
        # The result's type is that of the first operand, unless the op gives positions or truth values.
        old, new = operands[0].dtype, types[0].dtype
        wanted = [type_.with_dtype(new) if type_.dtype is old else type_ for type_ in results]
        with suppress(InvalidError, DoesNotFit):
            edited = verified_op(op.definition, list(map(Value, types)), op.attrs, wanted, op.regions)
            break
    else:
        raise DoesNotFit
    edited.operands = [_as_type(program, x, type_) for x, type_ in zip(operands, types, strict=True)]
    return program.append(edited)


def _has_forms(op: Op, uses: Uses) -> bool:
    """Recipes already vary the operands of elementwise ops, and of ops that have only one."""
    is_plain = all(x.type.size and not (x.dtype.quantization or x.dtype.is_complex) for x in op.operands)
    has_roles = len(op.operands) > 1 and "elementwise" not in op.definition.traits
    return has_roles and is_plain and op.definition.shape is not None and not makes_promise(op)


OTHER_FORM = Mutation(_has_forms, _other_form)
MUTATIONS = {OTHER_FORM: 4}
