"""StableHLO as a PJRT plugin gets it from JAX, which never hands over CHLO."""

import re
from importlib import util

from compiler.ir.errors import UnsupportedError

_CHLO_OP = re.compile(r'= "?chlo\.')
# The serialiser refuses attributes of a dialect that it lacks, so these pass through it as strings.
_ROLE = re.compile(r"#ttcore\.argument_type<\w+>")
_QUOTED_ROLE = re.compile(f'"({_ROLE.pattern})"')
# The StableHLO version that jax-tt-plugin's tt-mlir reads. The serialiser expands newer ops into older ones.
_VERSION = "1.9.0"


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
