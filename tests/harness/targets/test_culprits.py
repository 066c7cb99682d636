"""XLA and IREE name the pass of a failure, and take optimisation flags."""

import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest

from harness.findings.exports.script import as_script
from harness.findings.known import KnownFinding, shipped_known
from harness.findings.recognition import matching_known
from harness.findings.repro import read_repro
from harness.findings.signature import Signature, signature_for, traced_signature
from harness.findings.stored import load
from harness.findings.triage import Triage
from harness.judging.blame import Failing
from harness.judging.gate import judge
from harness.shrinking.reducer import reduced
from harness.shrinking.settings import default_options
from harness.targets.compilers.culprits import bisect_stages
from harness.targets.compilers.xla_dumps import crashing_mlir_pass, failing_pass
from harness.targets.protocol import TargetSpec
from harness.targets.registry import is_installed, open_target

CLZ, FALSE_ADD = "count_leading_zeros of a negative", "add on i1 is exclusive or"


@pytest.fixture(scope="module")
def targets():
    opened = []

    @cache
    def target(name):
        if not is_installed(name):
            pytest.skip(f"the {name} extra is not installed")
        opened.append(open_target(TargetSpec(name)))
        return opened[-1]

    yield target
    for each in opened:
        each.close()


def shipped(target, note):
    findings = [one for one in shipped_known(target.spec.name, target.build) if note in one.note]
    if not findings:
        pytest.skip("this build has no shipped findings")
    return findings[0]


def failing_of(target, note, **flags):
    case = read_repro(shipped(target, note).repro).case
    case = replace(case, options=case.options.with_settings(flags))
    return Failing(target, case, judge(target, case))


@pytest.mark.parametrize(
    ("answers", "suspects"),
    [
        ([False, True, True], range(1, 2)),
        ([False, None, True], range(1, 3)),
        ([False, False], range(2, 3)),
        ([False, None], range(1, 3)),
        ([], range(1)),
    ],
)
def test_stages_that_cannot_be_judged_stay_suspects(answers, suspects):
    assert bisect_stages(len(answers), answers.__getitem__) == suspects


def test_the_running_pass_is_read_from_the_names_of_the_dumps(tmp_path):
    assert failing_pass(tmp_path).step == "stablehlo-import"
    for number, (name, step) in enumerate(
        [
            ("spmd.after_pipeline-start.before_partitioning", "partitioning"),
            ("cleanup.after_pipeline-start.before_dce", "dce"),
            ("cleanup.after_dce.before_pipeline-end", "partitioning"),
            ("spmd.after_partitioning.before_inliner", "inliner"),
        ]
    ):
        (tmp_path / f"module_0001.main.{number:04}.{name}.txt").write_text(name)
        assert failing_pass(tmp_path).step == step
    (tmp_path / "error").write_text("a long message\nFailed after partitioning")
    assert failing_pass(tmp_path).step == "partitioning"


def test_a_native_stack_names_its_innermost_mlir_pass_and_no_pass_manager():
    manager = "@ 0x3 mlir::detail::OpToOpPassAdaptor::runOnOperation()\n@ 0x4 mlir::PassManager::run()\n"
    passes = (
        "@ 0x1 xla::(anonymous namespace)::InnerPass::runOnOperation()\n@ 0x2 a::Outer::runOnOperation()\n"
    )
    assert crashing_mlir_pass(passes + manager) == "InnerPass"
    assert crashing_mlir_pass(manager) is None


@pytest.mark.parametrize(
    ("name", "note", "step"),
    [
        ("xla", "add of two i1 constants", "stablehlo-import"),
        ("xla", CLZ, "constant_folding"),
        ("xla", "loses a NaN", "ynn-fusion"),
        ("xla", "keeps only the first", "codegen"),
        ("xla", "that was converted from i64 crashes", "SimplifyArithPass"),
        ("xla", "saturates where it should wrap", "ynn-fusion"),
        ("xla", "counts an unsigned integer down", "while-loop-trip-count-annotator"),
        ("xla", "A strided slice of a sharded axis", "spmd-partitioning"),
        ("xla", "whose index vectors are cut", "spmd-partitioning"),
        ("iree", FALSE_ADD, "input"),
        ("iree", "does not clamp an index", "input"),
        ("iree", "atan2(0, 0)", "codegen"),
        ("iree", "A sort along a negative dimension", "iree-stablehlo-to-linalg-ext"),
    ],
)
def test_the_culprit_is_named(targets, name, note, step):
    failing = failing_of(targets(name), note)
    assert failing.step == step
    assert failing.culprit.before or failing.culprit.after


@pytest.mark.parametrize("note", [CLZ, "whose index vectors are cut"])
@pytest.mark.parametrize("has_repro", [False, True])
def test_an_entry_without_a_pass_covers_its_bug_and_no_other(targets, note, has_repro):
    failing = failing_of(target := targets("xla"), note)
    stored, repro = traced_signature(failing), shipped(target, note).repro
    assert stored.step in ("compiler", "compile")
    assert load(target, read_repro(repro), stored).signature == signature_for(failing) != stored
    entry = KnownFinding(str(stored), "ours", repro if has_repro else None)
    assert matching_known(failing, [entry]) == entry
    for other in ("add of two i1 constants", "padded with a constant of the wrong type"):
        assert matching_known(failing_of(target, other), [entry]) != entry


@pytest.mark.parametrize(
    ("note", "step", "is_covered"),
    [
        (CLZ, "constant_folding", True),
        (CLZ, "algsimp", False),
        ("counts an unsigned integer down", "simplify-while-loops", True),
    ],
)
def test_an_entry_for_wrong_values_covers_only_its_pass(targets, note, step, is_covered):
    failing = failing_of(target := targets("xla"), note)
    signature, triage = replace(signature_for(failing), step=step), Triage(target)
    triage.learn(str(signature), signature)
    assert (triage.recognise(failing, float("inf")) is not None) == is_covered


def test_a_known_message_costs_no_search(targets):
    known = shipped(target := targets("xla"), note := "whose index vectors are cut")
    failing, triage = failing_of(target, note), Triage(target)
    triage.learn(known.signature, Signature.parse(known.signature))
    assert triage.identify(failing) == known.signature
    assert "culprit" not in vars(failing)


def test_a_flag_reaches_the_compiler_and_the_script_until_it_is_reduced_away(targets, tmp_path):
    target, flag = targets("iree"), {"iree-opt-level": "O3"}
    failing = failing_of(
        target, FALSE_ADD, **flag, **{"iree-hal-dump-executable-files-to": str(tmp_path / "dumps")}
    )
    assert not (tmp_path / "dumps").exists()
    case = failing.case
    assert "O3" in target.compiler.compile(case.module, case.options).program.text
    script = as_script(failing)
    assert f"OPTIONS = {flag}" in script
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert "The bug is there." in done.stdout
    assert reduced(failing, [default_options]).case.options.flags == ()


def test_xla_takes_each_flag_that_campaigns_draw(targets):
    target = targets("xla")
    for name, values in target.compiler.options.items():
        for value in set(values) - {"default"}:
            assert failing_of(target, CLZ, **{name: value}).verdict.mismatch is not None


def test_the_signature_of_a_wrong_trip_count_leaves_out_the_loops_body(targets):
    target = targets("xla")
    shipped(target, "loses its last trip")
    loops = (one for one in shipped_known("xla", target.build) if "stablehlo.while" in one.repro)
    (finding,) = (one for one in loops if "stablehlo.sort" in one.repro)
    case = read_repro(finding.repro).case
    failing = Failing(target, case, judge(target, case))
    assert (
        str(signature_for(failing)) == "wrong-values in while-loop-trip-count-annotator [stablehlo while i32]"
    )
    # Earlier releases stored the body's ops, and such an entry must still migrate.
    assert "while.sort-variadic" in str(stored := traced_signature(failing))
    assert load(target, read_repro(finding.repro), stored).signature == signature_for(failing)
