"""The runtimes that outside builds of tt-mlir bring, as changes to a profile.

jax-tt-plugin patches both tt-mlir's runtime and ttnn. Its patches are public, and its wheel holds the source
of its kernels. Any other build is taken to run on upstream's.
"""

from dataclasses import replace

import numpy as np

from compiler.ir.attributes import word_of
from compiler.ir.types import F16, F32, I32, UI8, UI16, UI32, Array
from device.call import Call, Kernel, Rule, ops
from device.kernels import KERNELS
from device.kernels.elementwise import binary
from device.profiles import Profile
from device.sources import Claim, Provenance, Source

PACKAGE = "jax-tt-plugin"
# The release whose patches were read.
READ = f"{PACKAGE} 0.1.3"

_RECORDED = Claim(
    ops(
        "add subtract multiply divide maximum gt exp sin cos tanh gelu floor reciprocal",
        "sum mean max cumsum softmax matmul permute typecast",
    ),
    Source.RECORDING,
)
# These ops only move elements, so upstream's behaviour holds for any dtype.
_MOVING = Claim(ops("reshape slice_static concat repeat pad"), Source.UPSTREAM)
_CASTS = ops("typecast to_layout")
_ADDED = ops(
    "rows_gather rows_scatter cumulative reduce_precision round bitwise_right_shift",
    "reduce_bitwise_and reduce_bitwise_or reduce_bitwise_xor",
)


def _narrows_to_ui16(call: Call) -> bool:
    return call.result.dtype is UI16 and call.dtype in (I32, UI32) and call.memory.on_device


_PATCHED = (
    Claim(_ADDED, Source.PATCHES),
    Claim(ops("remainder"), Source.PATCHES),
    Claim(_CASTS, Source.PATCHES, _narrows_to_ui16),
    Claim(ops("sign"), Source.PATCHES, lambda call: call.dtype in (I32, UI32)),
    Claim(ops("bitwise_not"), Source.PATCHES, lambda call: call.dtype is UI8),
    Claim(ops("embedding"), Source.PATCHES, lambda call: call.result.dtype is F32),
    Claim(ops("sort topk argmax"), Source.PATCHES, lambda call: call.dtype in (F32, F16)),
    Claim(ops("avg_pool2d"), Source.PATCHES, lambda call: call.attrs["divisor_override"]),
)
# This build's kernels accept more dtypes than the ttnn from which the rules were recorded. So the rules with
# these names are waived, and replaced by the refusals that the packaged runtime showed on a mocked card.
_ABOUT_DTYPES = frozenset(("dtype", "narrow-reshape", "tilize-ui8", "argmax-integers", "index-dtype"))
_OBSERVED_RULES = (
    Rule("unsigned-neg", ops("neg"), "has no kernel for ui32", lambda call: call.dtype is UI32),
    Rule("ui16-extremum", ops("maximum minimum"), "has no kernel for ui16", lambda call: call.dtype is UI16),
    Rule("f16-copy", ops("copy"), "has no kernel for f16", lambda call: call.dtype is F16),
    Rule("f16-rotary", ops("rotary_embedding"), "has no kernel for f16", lambda call: call.dtype is F16),
)
# Upstream's verifiers refuse any other reduce_type, and its runtime would add. The package emits max and min.
_ONLY_SUMS = Rule(
    "reduce-type",
    ops("all_reduce all_reduce_async reduce_scatter"),
    "reduces over chips only by a sum",
    lambda call: word_of(call.attrs["reduce_type"]) != "sum",
)


def _is_observed_not_to_hold(rule: Rule) -> bool:
    """On a mocked card, that runtime runs `slice_dynamic` on tiles, and its optimiser relies on that."""
    return rule.name == "needs-rows" and "ttnn.slice_dynamic" in rule.ops


def _wrapping_to_ui16(stock: Kernel) -> Kernel:
    def kernel(call: Call, x: Array) -> Array | tuple[Array, ...]:
        return x.astype(np.uint16) if _narrows_to_ui16(call) else stock(call, x)

    return kernel


_PATCHED_KERNELS = {
    "ttnn.remainder": binary(np.fmod),
    **{name: _wrapping_to_ui16(KERNELS[name]) for name in _CASTS},
}


def for_build(profile: Profile, build: str) -> Profile:
    """The runtime of `build`, named as a repro names it."""
    if not build.startswith(PACKAGE):
        sources = Provenance(build, (Claim(_ADDED, Source.NONE), _RECORDED))
        return replace(profile.with_rule(_ONLY_SUMS), sources=sources)
    # Another release may have changed or dropped any patch.
    patched = _PATCHED if build == READ else tuple(claim._replace(source=Source.NONE) for claim in _PATCHED)
    waived = [rule for rule in profile.rules if rule.name in _ABOUT_DTYPES]
    unknown = (Claim(set(rule.ops) - set(_CASTS), Source.NONE, rule.refuses) for rule in waived)
    return replace(
        profile,
        rules=(
            *(rule for rule in profile.rules if not (rule in waived or _is_observed_not_to_hold(rule))),
            *_OBSERVED_RULES,
        ),
        kernels={**profile.kernels, **_PATCHED_KERNELS},
        sources=Provenance(build, (*patched, _MOVING, *unknown, _RECORDED)),
        believes_dtypes=True,
    )
