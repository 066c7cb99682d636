"""A case's further compilations, under other options."""

from dataclasses import asdict, replace
from itertools import islice

import tilefuzz
from compiler.dialects.builder import Builder
from compiler.dialects.text import print_module
from compiler.ir.graph import Module
from compiler.ir.types import DType
from compiler.options import CompileOptions
from compiler.passes.rewrite import Pass
from compiler.pipeline import PASSES, checkpoints_for, compile_module
from harness.campaign import search
from harness.campaign.search import Searcher, SearchSettings
from harness.campaign.tally import Tally
from harness.campaign.worker import CampaignWorker
from harness.findings.repro import read_repro
from harness.judging.gate import VariantJudge
from harness.targets.protocol import Failure, TargetSpec

# Campaigns compile variants only after their first cases.
LATE = range(5000, 5012)


def compiled_options(searcher, monkeypatch):
    """The list that gets the options of each compilation."""
    seen, run = [], searcher.target.run
    monkeypatch.setattr(searcher.target, "run", lambda *given: seen.append(given[2]) or run(*given))
    return seen


def small(**settings):
    return Searcher(SearchSettings(seed=1, family="mlp", max_ops=4, **settings))


def test_cases_and_checked_compilations_are_counted_apart(monkeypatch):
    searcher, tally = small(), Tally()
    seen = compiled_options(searcher, monkeypatch)
    assert not any(searcher.test(number, tally) for number in LATE)
    totals = tally.tables["totals"]
    assert totals["cases"] == totals["pass"] == len(LATE)
    assert totals["checked_compilations"] == len(seen) > 2 * len(LATE)


def test_a_compilation_that_is_not_judged_does_not_count(monkeypatch):
    searcher, tally = small(), Tally()
    declined = tilefuzz.Execution(unsupported="no")
    monkeypatch.setattr(searcher.target, "run", lambda *given: declined)
    searcher.test(LATE[0], tally)
    assert (tally.tables["totals"]["cases"], tally.tables["totals"]["checked_compilations"]) == (1, 0)


def test_variants_keep_pins_and_the_contract_and_never_repeat(monkeypatch):
    searcher = small(target=TargetSpec(pins=(("optimization_level", "1"), ("arch", "blackhole"))))
    seen = compiled_options(searcher, monkeypatch)
    for number in LATE:
        seen.clear()
        searcher.test(number, Tally())
        assert {(options.optimization_level, options.arch) for options in seen} == {(1, "blackhole")}
        assert len({options.bfp8_weights for options in seen}) == 1
        assert len(set(seen)) == len(seen)
        assert seen == [searcher.case(number, variant).options for variant in range(len(seen))]


def test_a_bug_that_only_a_variant_shows_is_found_and_blamed(monkeypatch):
    number = next(number for number in LATE if small().case(number).options.optimization_level == 0)

    def crash(module, context):
        assert context.options.optimization_level == 0

    target = tilefuzz.target_with_pass(Pass("mine", crash), after="canonicalize")
    monkeypatch.setattr(search, "open_spec", lambda spec: target)
    tally = Tally()
    finding = small().test(number, tally)
    assert (finding["pass"], finding["first_case"]) == ("mine", number)
    assert read_repro(finding["files"]["repro.mlir"]).case.options.optimization_level > 0
    assert (tally.tables["totals"]["finding"], tally.tables["totals"]["pass"]) == (1, 0)


def test_invalid_ir_in_a_variant_is_blamed_on_the_pass_that_made_it():
    def drop_ops(module, context):
        if context.options.optimization_level:
            module.entry.ops = []

    judge = VariantJudge(tilefuzz.target_with_pass(Pass("mine", drop_ops), after="canonicalize"))
    case = small().case(0)
    sound, broken = (
        judge(replace(case, options=replace(case.options, optimization_level=n))) for n in (0, 1)
    )
    assert sound.status == "pass"
    assert [(failure.kind, failure.step) for failure in broken.failures] == [("verifier-error", "mine")]


def test_resuming_from_a_checkpoint_gives_what_a_whole_compilation_gives():
    searcher = Searcher(SearchSettings(seed=3))
    compiler, compared = searcher.target.compiler, 0
    for number in range(40):
        shared, case = compiler.variant_compiler(), searcher.case(number)
        for variant in (case, *islice(searcher._variants.variants(case, number), 4)):
            resumed, whole = (each(variant.module, variant.options) for each in (shared, compiler.compile))
            assert resumed.coverage == whole.coverage
            if whole.accepted:
                assert print_module(resumed.program) == print_module(whole.program)
                compared += 1
    assert compared > 100


def test_levels_1_and_2_share_their_ttir_passes():
    b, checkpoints = Builder(), checkpoints_for(PASSES)
    module = Module([b.function(b.op("ttir.exp", b.argument((2, 3), DType.F32)))])
    compile_module(module, CompileOptions(optimization_level=1), checkpoints=checkpoints)
    plain, higher = (checkpoints.resume(CompileOptions(optimization_level=level)) for level in (0, 2))
    assert PASSES[higher.position].name == "assign-layouts"
    assert plain.position < higher.position


def test_a_worker_lost_in_a_variant_gets_the_repro_of_that_variant():
    sent = []
    worker = CampaignWorker(sent.append)
    worker._open(asdict(TargetSpec()), [], seed=1, family="mlp", max_ops=4)
    worker._search([LATE.start, LATE.stop], seconds=60)
    number, variant = next(message for message in sent if isinstance(message, tuple))
    searcher = small()
    finding = searcher.lost(number, Failure("compiler-crash", "signal 11", "the worker died"), variant)
    stored, first = read_repro(finding["files"]["repro.mlir"]).case.options, searcher.case(number).options
    assert replace(stored, spelling=first.spelling) == searcher.case(number, variant).options != first
