import pytest

from compiler.dialects.text import print_module
from harness.campaign.case_numbering import NumberedCases
from harness.campaign.search import Searcher, SearchSettings
from harness.campaign.tally import Tally
from harness.faults import FAULTS
from harness.findings.replay import replay
from harness.findings.repro import read_repro
from harness.generators.strategies import cases
from harness.targets.protocol import Failure, TargetSpec
from harness.targets.toolchains.builtin import BuiltinTarget

SEED_FAULTS = (
    "result-layout-row-major",
    "typecast-on-row-major",
    "dps-result-type-stale",
    "to-device-on-device",
    "embedding-workaround-missing",
)


def results(searcher, cases):
    return filter(None, (searcher.test(number, Tally()) for number in range(cases)))


def test_a_case_depends_on_the_seed_and_its_number_alone():
    plain = Searcher(SearchSettings(seed=5))
    faulty = Searcher(SearchSettings(TargetSpec(fault=SEED_FAULTS[0]), seed=5))
    forwards = [print_module(plain.case(number).module) for number in range(20)]
    backwards = [print_module(faulty.case(number).module) for number in reversed(range(20))]
    assert forwards == backwards[::-1]
    assert len(set(forwards)) == 20


@pytest.mark.parametrize("fault", SEED_FAULTS)
def test_the_default_search_finds_shrinks_and_blames_each_seed_fault(fault):
    finding = next(results(Searcher(SearchSettings(TargetSpec(fault=fault), seed=1)), 500))
    assert finding["ops"] <= 2
    assert finding["pass"] == FAULTS[fault].blame
    text = finding["files"]["repro.mlir"]
    assert replay(text).signature == finding["signature"]
    assert replay(text, fault=False).status == "pass"


def test_each_kind_is_shrunk_once():
    seen = list(results(Searcher(SearchSettings(TargetSpec(fault="dps-result-type-stale"), seed=1)), 60))
    assert len(seen) > 1
    assert ["files" in one for one in seen] == [True] + [False] * (len(seen) - 1)


def test_hypothesis_offers_smaller_cases():
    numbered = NumberedCases(cases(BuiltinTarget().contract, family="graph", max_ops=12), seed=1)
    sizes = []
    small = numbered.shrink(0, lambda case: sizes.append(case.module.entry.op_count) or True)
    assert small.module.entry.op_count == min(sizes) < numbered[0].module.entry.op_count


def test_a_search_without_a_fault_finds_nothing_and_checks_nearly_everything():
    searcher, tally = Searcher(SearchSettings(seed=2)), Tally()
    assert [found["signature"] for number in range(400) if (found := searcher.test(number, tally))] == []
    totals = tally.record()["totals"]
    assert totals["checked"] > 0.9 * totals["elements"]


def test_a_case_that_kills_its_worker_still_gets_a_repro():
    searcher = Searcher(SearchSettings(seed=1))
    finding = searcher.lost(3, Failure("compiler-crash", "signal 11", "the worker died"))
    stored = read_repro(finding["files"]["repro.mlir"]).case
    assert print_module(stored.module) == print_module(searcher.case(3).module)


SHARDED_COPY = """// tilefuzz repro, format 1
// signature: wrong-values in device/to_layout
// target: builtin
// fault: f32-tilized-on-device
// arg0: 1.0001 2.0002
sdy.mesh @mesh = <["x"=1, "y"=2]>
func.func @main(%x: tensor<2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}"""


def test_a_wrong_kernel_is_named_on_a_mesh_too():
    assert replay(SHARDED_COPY).signature == "wrong-values in device/to_layout"
