"""Tells whether a seed still means the same cases."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

import hypothesis
import numpy as np

# A step is kept if the op's record admits it and the reference finds its result sharp.
_DECIDING = ("harness.generators", "harness.oracles", "compiler.dialects")


@cache
def fingerprint() -> str:
    """Differs when a campaign's seed and a case's number may give another case.

    Hypothesis turns the seeded bytes into draws and numpy makes the inputs, and neither promises to keep how.
    """
    digest = sha256(f"{hypothesis.__version__} {np.__version__}".encode())
    for package in _DECIDING:
        for source in sorted(Path(str(files(package))).rglob("*.py")):
            # As text, so that a checkout's line ends do not count.
            digest.update(source.read_text("utf-8").encode())
    return digest.hexdigest()[:12]
