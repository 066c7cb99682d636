"""Each fault's trigger fails with the fault, in the pass that it declares, and passes without it."""

import json
from pathlib import Path

import numpy as np
import pytest

from compiler.dialects.text import parse_module, read_entries
from compiler.options import CompileOptions
from harness.cli import main
from harness.faults import FAULTS
from harness.generators.case import Case
from harness.generators.module_inputs.inputs import input_sets
from harness.judging.blame import diagnose
from harness.judging.gate import judge
from harness.targets.compilers.contracts import DEVICE
from harness.targets.toolchains.builtin import BuiltinTarget

FOLDER = Path(__file__).parent
HISTORY = {entry["id"]: entry for entry in json.loads((FOLDER / "history.json").read_text())}
TRIGGERS = {
    entry.name.replace("_", "-"): entry.program
    for name in ("seeds", "workloads", "mesh", "models", "shards", "sharded_kernels")
    for entry in read_entries((FOLDER / f"{name}.mlir").read_text())
}
for file in ("operands.mlir", "multichip.mlir"):
    TRIGGERS |= {one.name.replace("_", "-"): one.program for one in read_entries((FOLDER / file).read_text())}

OPTIMIZED = CompileOptions(optimization_level=1)
TIGHT_L1 = CompileOptions(memory_policy="l1", l1_bytes=1)
# Where the history says that a bug needs more than the defaults.
OPTIONS = {
    "conv-scale-fusion-leaves-bias-unscaled": OPTIMIZED,
    "conv-scale-fusion-sinks-def-below-its-user": OPTIMIZED,
    "reshape-hoisted-over-broadcast-to-rank-five": OPTIMIZED,
    "row-major-propagation-reaches-return": OPTIMIZED,
    "optimizer-adopts-backend-result-dtype": OPTIMIZED,
    "to-layout-merge-cancels-dram-spill": TIGHT_L1,
    "const-eval-caches-l1-tensors": TIGHT_L1,
    "scratch-space-unchecked-for-dram-output": TIGHT_L1,
    "dealloc-after-conv-already-freed-input": CompileOptions(memory_policy="l1"),
    "unaligned-height-shard-tilized-in-place": CompileOptions(memory_policy="height_sharded"),
    "typecast-before-unshard": CompileOptions(memory_policy="block_sharded"),
    "cast-and-untilize-path-skips-unshard": CompileOptions(memory_policy="width_sharded"),
    "rotary-fusion-takes-one-row-table": OPTIMIZED,
    "rotary-result-not-padded-to-tiles": OPTIMIZED,
    "qkv-fusion-swaps-key-and-value": OPTIMIZED,
    "block-sharded-matmul-on-one-line-of-cores": CompileOptions(memory_policy="block_sharded"),
    "spilled-paged-update-input-not-resharded": CompileOptions(optimization_level=2, l1_bytes=1),
    "cache-write-not-counted-as-last-use": CompileOptions(optimization_level=2, l1_bytes=1),
    "batched-matmul-result-sharded": CompileOptions(optimization_level=2),
    "decode-keys-placed-in-l1": CompileOptions(optimization_level=2),
    "distributed-rms-norm-input-spilled": CompileOptions(optimization_level=2),
    "optimizer-asserts-page-table": CompileOptions(optimization_level=2),
    "optimizer-skips-paged-update-operands": CompileOptions(optimization_level=2),
    "paged-update-input-on-any-grid": CompileOptions(optimization_level=2),
    "topk-workaround-skipped-by-optimizer": OPTIMIZED,
    "optimizer-reverts-first-result-only": OPTIMIZED,
    "matmul-with-activation-sharded": CompileOptions(optimization_level=2),
    "optimizer-asserts-signless-arange": OPTIMIZED,
    "decode-heads-joined-for-more-users-than-cores": OPTIMIZED,
    "sparsity-workaround-skipped-by-optimizer": OPTIMIZED,
    "trailing-unit-axis-hoisted-over-rms-norm": OPTIMIZED,
    "bfp8-conversion-asserts-bf16": CompileOptions(bfp8_weights=True),
    "row-major-propagation-stops-at-all-gather": OPTIMIZED,
    "optimizer-leaves-mesh-partition-tiled": OPTIMIZED,
    "optimizer-reads-last-axis-of-scalar": CompileOptions(optimization_level=2),
    "untilized-in-l1-on-the-way-to-dram": CompileOptions(memory_policy="l1", l1_bytes=16_384),
    "ui16-copied-between-memories": CompileOptions(memory_policy="l1"),
    "optimizer-retypes-integer-comparison": OPTIMIZED,
    "rms-norm-scratch-underrated": CompileOptions(optimization_level=2, l1_bytes=1),
    "declined-rotary-fusion-fails-compilation": OPTIMIZED,
    "rotary-tables-must-share-a-memory": CompileOptions(optimization_level=2, l1_bytes=20_480),
    "decode-heads-joined-on-ragged-core-grid": CompileOptions(optimization_level=1, arch="blackhole"),
    "optimizer-misreads-pool-padding": CompileOptions(optimization_level=2),
    "untilized-before-unshard": CompileOptions(memory_policy="height_sharded"),
    "optimizer-expects-floats-from-integer-clamp": OPTIMIZED,
    "row-major-argmax-not-cast-back": OPTIMIZED,
}


def cases_of(name):
    module = parse_module(HISTORY[name]["ttir"]) if name in HISTORY else TRIGGERS[name]
    options = OPTIONS.get(name, CompileOptions())
    return [Case(module, inputs, options) for inputs in input_sets(module.entry, DEVICE, 0)]


@pytest.mark.parametrize("name", FAULTS)
def test_trigger_fails_only_with_its_fault(name):
    fault, cases = FAULTS[name], cases_of(name)
    sound, faulty = BuiltinTarget(), BuiltinTarget(fault.swaps, fault.quirk)
    for case in cases:
        verdict = judge(sound, case)
        assert verdict.execution.outputs is not None and not verdict.failures, verdict.message
    failing = [diagnose(faulty, case, verdict) for case in cases if (verdict := judge(faulty, case)).failures]
    assert failing, "the fault does not show"
    assert failing[0].step == fault.blame, failing[0].verdict.message
    if name in HISTORY:
        assert (failing[0].failure.kind, fault.min_ops) == (
            HISTORY[name]["symptom"],
            HISTORY[name]["min_ops"],
        )


@pytest.mark.parametrize("name", HISTORY)
def test_trigger_gives_its_numpy_result(name):
    module = parse_module(HISTORY[name]["ttir"])
    rng = np.random.default_rng(0)
    inputs = [rng.choice([-3, -2, -1, 1, 2, 3], arg.shape) for arg in module.entry.args]
    inputs = [
        (array / 2 if arg.dtype.is_float else array).astype(arg.dtype.carrier)
        for arg, array in zip(module.entry.args, inputs, strict=True)
    ]
    expected = eval(HISTORY[name]["numpy"], {"np": np})(*inputs)
    outputs = BuiltinTarget().run(module, inputs, OPTIONS.get(name, CompileOptions())).outputs
    for got, right in zip(outputs, expected if isinstance(expected, tuple) else [expected], strict=True):
        assert got.shape == right.shape
        np.testing.assert_allclose(got, right, rtol=2**-7 if got.dtype.kind == "f" else 0)


def test_the_command_lists_every_fault(capsys):
    assert main(["faults", "--json"]) == 0
    names = [json.loads(line)["name"] for line in capsys.readouterr().out.splitlines()]
    assert sorted(names) == sorted([*HISTORY, *TRIGGERS])
    assert main(["faults"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == names
