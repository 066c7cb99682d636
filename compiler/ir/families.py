"""The families of ops. A family has a file of its own name in each layer that has something to say about it.

Each layer is a package that gathers its tables from those files with `tables`, so an op is registered by
being written in its family's file, and in no other way.
"""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any

FAMILIES = {
    "elementwise": "each element of the result depends on one element of each operand; casts too",
    "creation": "constants, fills and ranges",
    "movement": "reshapes, transposes, static slices, joins and pads",
    "indexing": "gathers, scatters, lookups and dynamic slices",
    "reduction": "folds and scans along axes",
    "normalization": "softmax and the norms",
    "matmul": "matrix products, factorisations and solvers",
    "convolution": "convolutions, and the preparing of their weights",
    "pooling": "windows without weights, and upsampling",
    "sorting": "sorts and top-k",
    "attention": "attention, the splitting and joining of heads, and rotary embeddings",
    "latent": "the prefill of multi-head latent attention",
    "cache": "writes into a key or value cache",
    "random": "random numbers, dropout and sampling",
    "quantization": "to and from quantised types",
    "complex": "the making and parting of complex numbers, and the Fourier transform",
    "optimizer": "the update of a weight in training",
    "collective": "shardings, and ops that span chips",
    "control_flow": "branches, calls and ops that stand for a region",
    "external": "values from files, and from functions that are only declared",
    "memory": "layouts, copies, deallocation and traces",
}


def tables(package: str, name: str) -> Iterator[tuple[str, Any]]:
    """For each family whose file in the package defines `name`: the family, and that table."""
    for family in FAMILIES:
        if find_spec(f"{package}.{family}") is not None:
            module = import_module(f"{package}.{family}")
            if hasattr(module, name):
                yield family, getattr(module, name)
