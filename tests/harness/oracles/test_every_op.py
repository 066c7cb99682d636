"""A new op needs a row in several places. Each failure here names a place that lacks one."""

import pytest

from compiler.dialects import OPS, ttir, ttnn
from device.kernels import KERNELS
from harness.generators.ops import RECIPES
from harness.oracles.reference import RULES as REFERENCE
from harness.targets.stablehlo.export import RULES as EXPORT
from tests.harness.oracles.programs import SAMPLES

DECLARED = {op.name.removeprefix("ttir.") for op in ttir.OPS}
CREATED = {op.name.removeprefix("ttir.") for op in ttir.OPS if not op.operands}
# These are gone by the time of lowering, or become layout steps.
REWRITTEN = {
    "squeeze",
    "unsqueeze",
    "index",
    "reverse",
    "broadcast",
    "dot_general",
    "reduce_and",
    "reduce_or",
}
REWRITTEN |= {"empty", "to_layout", "typecast"}


def short(names):
    return {name.removeprefix("ttir.") for name in names}


def lowered(table):
    return {name for name in DECLARED if f"ttnn.{ttnn.RENAMED.get(name, name)}" in table} | REWRITTEN


PLACES = {
    "the TTNN dialect (compiler/dialects/ttnn.py)": lowered(OPS),
    "the device's kernels (device/kernels/)": lowered(KERNELS),
    "the reference (harness/oracles/)": short(REFERENCE),
    "the StableHLO export (harness/targets/stablehlo/)": short(EXPORT),
    "the generator (harness/generators/ops/)": set(RECIPES) | CREATED | {"to_layout"},
    "the oracle's samples (tests/harness/oracles/programs.py)": {sample.name for sample in SAMPLES}
    | {"empty"},
}


@pytest.mark.parametrize("place", PLACES)
def test_each_place_knows_every_op(place):
    missing = sorted(DECLARED - PLACES[place])
    assert not missing, f"add {', '.join(missing)} to {place}"


def test_the_dialect_knows_every_op():
    missing = sorted(set().union(*PLACES.values()) - DECLARED)
    assert not missing, f"add {', '.join(missing)} to the TTIR dialect (compiler/dialects/ttir.py)"
