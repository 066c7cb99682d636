"""Gives a function other extents, and refits its attributes, constants and inputs to them."""

from collections.abc import Sequence

import numpy as np

from compiler.ir.errors import InvalidError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import Array, Shape
from compiler.ir.verifier import verify_op
from harness.generators.inference import inferred
from harness.generators.ops import RECIPES, refits
from harness.generators.ops.recipe import Refit
from harness.generators.program_builder import short_name

# Ops without operands have no recipe.
_CREATION_REFITS: dict[str, Refit] = {
    "constant": refits.constant,
    "arange": refits.arange,
    **dict.fromkeys(("full", "zeros", "ones"), refits.filled),
}


def rescale(
    function: Function, inputs: Sequence[Array], extents: dict[int, int]
) -> tuple[Function, list[Array]] | None:
    """A copy with each extent mapped as far as the ops allow, or None if they then do not fit together."""
    scaled = rescale_function(function, extents)
    if scaled is None:
        return None
    arrays = {arg: refits.resized(array, arg.shape) for arg, array in zip(scaled.args, inputs, strict=True)}
    for op in scaled.ops:
        if op.name == "ttir.embedding" and (source := index_source(op)) in arrays:
            array = arrays[source]
            arrays[source] = np.asarray(array.astype(np.int64) % op.operands[1].shape[-2], array.dtype)
    return scaled, list(arrays.values())


def rescale_function(function: Function, extents: dict[int, int]) -> Function | None:
    def mapped(shape: Shape) -> Shape:
        return tuple(extents.get(extent, extent) for extent in shape)

    values = {arg: Value(arg.type.with_shape(mapped(arg.shape)), None, arg.role) for arg in function.args}
    args, ops = list(values.values()), []
    for op in function.ops:
        operands, name = [values[value] for value in op.operands], short_name(op)
        aims = [result.type.with_shape(mapped(result.shape)) for result in op.results]
        refit = RECIPES[name].refit if name in RECIPES else _CREATION_REFITS.get(name)
        try:
            changes = refit(op, [value.shape for value in operands], aims[0].shape) if refit else {}
            new = inferred(op.definition, operands, op.attrs | changes, aims, op.regions)
            verify_op(new)
        except InvalidError:
            return None
        if op.dest is not None:
            new.dest = values[op.dest]
            new.dest.type = new.result.type
        values.update(zip(op.results, new.results, strict=True))
        ops.append(new)
    returns = [values[value] for value in function.returns]
    return Function(function.name, args, ops, returns, [value.type for value in returns])


def index_source(embedding: Op) -> Value:
    """An embedding's indices, before any cast or move."""
    value = embedding.operands[0]
    while (op := value.producer) and (op.name == "ttir.typecast" or "movement" in op.definition.traits):
        value = op.operands[0]
    return value
