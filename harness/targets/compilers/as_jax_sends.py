"""StableHLO as a PJRT plugin gets it from JAX, which never hands over CHLO."""

import re
from dataclasses import replace
from importlib import util

from compiler.dialects.builder import make_op
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Op
from compiler.ir.types import F32, F64, TensorType

_CHLO_OP = re.compile(r'= "?chlo\.')
# The serialiser refuses attributes of a dialect that it lacks, so these pass through it as strings.
_ROLE = re.compile(r"#ttcore\.argument_type<\w+>")
_QUOTED_ROLE = re.compile(f'"({_ROLE.pattern})"')
# The StableHLO version that jax-tt-plugin's tt-mlir reads. The serialiser expands newer ops into older ones.
_VERSION = "1.9.0"


def with_chlo_in_f32(function: Function) -> Function:
    """Computes each elementwise CHLO op of f64 in f32, for a target that holds f64 in 32 bits.

    JAX's expansion for f64 relies on the range of f64: that of `acosh`, for one, would overflow in f32.
    """
    if not any(_is_wide_chlo(op) or op.regions for op in function.ops):
        return function
    function, ops = function.clone(), list[Op]()
    for op in function.ops:
        op.regions = tuple(map(with_chlo_in_f32, op.regions))
        if not _is_wide_chlo(op):
            ops.append(op)
            continue
        casts = [make_op("stablehlo.convert", [x], [TensorType(x.shape, F32)]) for x in op.operands]
        narrow = make_op(op.name, [cast.result for cast in casts], [TensorType(op.result.shape, F32)])
        back = make_op("stablehlo.convert", [narrow.result], [op.result.type])
        back.results, op.result.producer = op.results, back
        ops += [*casts, narrow, back]
    return replace(function, ops=ops)


def _is_wide_chlo(op: Op) -> bool:
    is_function = op.name.startswith("chlo.") and "elementwise" in op.definition.traits
    return is_function and all(value.dtype is F64 for value in (*op.operands, *op.results))


def without_chlo(text: str) -> str:
    """Removes CHLO with JAX's own serialiser, which expands some ops and wraps the others in composites."""
    if not _CHLO_OP.search(text):
        return text
    if util.find_spec("jaxlib") is None:
        raise UnsupportedError("a plugin gets CHLO ops only by way of jaxlib, which is not installed")
    from jaxlib import _jax
    from jaxlib.mlir import ir

    try:
        artifact = _jax.mlir.serialize_portable_artifact(_ROLE.sub(r'"\g<0>"', text), _VERSION, True)
    except RuntimeError as error:
        raise UnsupportedError(f"JAX cannot hand this to a plugin: {str(error).splitlines()[0]}") from None
    try:
        module = _jax.mlir.deserialize_portable_artifact(artifact, ir.Context())
    except TypeError:
        # jaxlib 0.7.1, which tt-xla pins, takes no context and returns text.
        module = _jax.mlir.deserialize_portable_artifact(artifact)
    return _QUOTED_ROLE.sub(r"\1", str(module))
