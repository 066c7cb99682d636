"""A fault is as narrow as its bug: a trigger that is changed in one respect passes."""

from pathlib import Path

import pytest

from compiler.dialects.text import read_entries
from compiler.options import CompileOptions
from harness.faults import FAULTS
from harness.generators.case import Case
from harness.generators.module_inputs.inputs import input_sets
from harness.judging.gate import judge
from harness.targets.compilers.contracts import DEVICE
from harness.targets.toolchains.builtin import BuiltinTarget

# The fault, its trigger's file, the optimisation level, and what is replaced in the trigger.
NEAR_MISSES = [
    ("unsigned-start-read-as-signed", "models", 0, {"ui32": "i32"}),
    ("conv3d-channel-block-overflows-l1", "models", 0, {"16x16": "12x12"}),
    ("optimizer-asserts-signless-arange", "models", 0, {}),
    ("decode-heads-joined-for-more-users-than-cores", "models", 1, {"96": "64"}),
    ("decode-heads-joined-for-more-users-than-cores", "models", 1, {"96": "97"}),
    ("sparsity-workaround-skipped-by-optimizer", "models", 0, {}),
    ("int-gather-via-bf16-embedding", "models", 0, {"x3xi32": "x3xf32"}),
    ("long-contraction-summed-in-bf16", "models", 0, {"50016": "50000"}),
    ("complex-gather-keeps-its-dimensions", "models", 0, {"complex<f32>": "f32"}),
    ("complex-reshard-not-lowered", "sharded_kernels", 0, {"complex<f32>": "f32"}),
    ("chunked-attention-result-keeps-all-users", "sharded_kernels", 0, {'"y"=2': '"y"=1'}),
    ("distributed-rms-norm-sums-squares", "sharded_kernels", 0, {'[{}, {"y"}]': '[{"y"}, {}]', "3x8": "4x8"}),
    ("scatter-window-offsets-always-i64", "models", 0, {"1x2xi32": "1x2xi64"}),
    ("optimizer-retypes-integer-comparison", "models", 0, {}),
    ("optimizer-retypes-integer-comparison", "models", 1, {"4x8xi32": "4x8xf32"}),
    ("negative-index-bounds-merged-as-written", "models", 0, {"begin = -2": "begin = 1"}),
    ("decode-heads-joined-on-ragged-core-grid", "models", 1, {}),
    ("optimizer-misreads-pool-padding", "models", 2, {"0, 0, 1, 1>": "1, 1, 1, 1>"}),
    ("long-topk-indices-stay-ui16", "workloads", 0, {"65505": "65504"}),
    (
        "prod-sees-tile-padding",
        "operands",
        0,
        {"2x3xf32": "32x2x3xf32", "[1 :": "[0 :", "<2xf32": "<2x3xf32"},
    ),
    ("ui8-comparison-not-widened", "operands", 0, {"LT": "EQ"}),
    ("sharded-argmax-keeps-dead-all-reduce", "shards", 0, {'[{}, {"y"}]': '[{"y"}, {}]', "<3x4x": "<4x4x"}),
    ("slice-of-collective-keeps-global-bounds", "sharded_kernels", 0, {'[{"x"}, {"y"}]': '[{}, {"y"}]'}),
    ("all-reduce-scatters-uneven-tiles", "multichip", 0, {"x66x": "x62x"}),
    ("reduce-scatter-sums-in-bf16", "multichip", 0, {"3x8x": "3x7x"}),
    ("where-of-mixed-broadcasts-multiplies", "operands", 0, {"4x1xi1": "4x6xi1"}),
    ("optimizer-expects-floats-from-integer-clamp", "operands", 0, {}),
    ("integer-clamp-gets-float-limits", "operands", 1, {}),
    ("empty-inner-axis-breaks-layout", "operands", 0, {"1x0x7": "0x2x7", "dim = 1 : si32": "dim = 0 : si32"}),
    ("conv3d-depth-padding-not-split-off", "operands", 0, {"1, 0, 0>": "0, 1, 0>", "1x5x3x3": "1x3x5x3"}),
    ("conv3d-output-channels-not-padded", "operands", 0, {"48x": "64x"}),
    (
        "split-linear-add-lacks-rank-of-bias",
        "operands",
        0,
        {"2x3x": "33x3x", "2x4x": "33x4x", "2 : i32, 4": "33 : i32, 4"},
    ),
    ("linear-split-lacks-silu", "operands", 0, {"ttir.silu": "ttir.sigmoid"}),
    ("select-and-scatter-start-read-as-f32", "models", 0, {"f64": "f32"}),
    ("row-major-argmax-not-cast-back", "models", 1, {"3x5xi32": "3x5xf32"}),
    ("sharded-composite-reorders-operands", "shards", 0, {"(%0, %weight)": "(%x, %weight)"}),
]


@pytest.mark.parametrize(("name", "file", "level", "changes"), NEAR_MISSES)
def test_near_miss_passes_with_the_fault(name, file, level, changes):
    text = Path(__file__).with_name(f"{file}.mlir").read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    (module,) = (entry.program for entry in read_entries(text) if entry.name == name.replace("-", "_"))
    target = BuiltinTarget(FAULTS[name].swaps, FAULTS[name].quirk)
    for inputs in input_sets(module.entry, DEVICE, 0):
        verdict = judge(target, Case(module, inputs, CompileOptions(optimization_level=level)))
        assert verdict.execution.outputs is not None and not verdict.failures, verdict.message
