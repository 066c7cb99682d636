"""Tells whether a seed still means the same cases."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

import hypothesis
import numpy as np

# The packages that decide what a seed generates. The records and the reference are among them, because a step
# is kept only if its records admit it and its bounds are tight.
_DECIDING = ("harness.generators", "harness.oracles", "compiler.dialects")


@cache
def fingerprint() -> str:
    """A hash that changes whenever the same seed and case number may give another case.

    It includes the versions of Hypothesis, whose strategies make the draws, and of numpy, which makes the
    inputs, because neither promises to keep its streams.
    """
    digest = sha256(f"{hypothesis.__version__} {np.__version__}".encode())
    for package in _DECIDING:
        folder = Path(str(files(package)))
        for source in sorted([*folder.rglob("*.py"), *folder.rglob("*.mlir")]):
            # Files are read as text, so that a checkout's line endings do not change the hash.
            digest.update(source.read_text("utf-8").encode())
    return digest.hexdigest()[:12]
