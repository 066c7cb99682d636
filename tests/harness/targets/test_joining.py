"""Several programs in one compilation."""

import re

from compiler.dialects.text import parse_module
from harness.campaign.search import Searcher, SearchSettings
from harness.campaign.tally import Tally
from harness.targets.compilers.joining import compiled_together
from harness.targets.protocol import CompilerError, Failure, TargetSpec
from tests.harness.targets.extras import need


def functions(count):
    text = "func.func @main(%x: tensor<{0}xf32>) -> tensor<{0}xf32> {{ return %x : tensor<{0}xf32> }}"
    return {str(size): parse_module(text.format(size)).entry for size in range(1, count + 1)}


def test_a_rejected_module_is_split_and_each_program_keeps_its_own_function():
    def compile_text(text):
        if "tensor<3xf32>" in text:
            raise CompilerError("no threes")
        return text.encode()

    joined = dict(compiled_together(functions(8), compile_text))
    assert [*joined] == ["1", "2", "5", "6", "7", "8"]
    for size, (binary, name) in joined.items():
        assert re.search(rf"@{name}\(%arg0: tensor<{size}xf32>", binary.decode())


def test_a_crash_is_not_repeated():
    calls = []

    def crash(text):
        calls.append(text)
        raise CompilerError("died", Failure("compiler-crash", "signal 11", "died"))

    assert (list(compiled_together(functions(8), crash)), len(calls)) == ([], 1)


def test_iree_runs_joined_cases_and_judges_a_wrong_one_again_alone(monkeypatch):
    need("iree")
    searcher, tally = Searcher(SearchSettings(TargetSpec("iree"), seed=1, family="mlp", max_ops=2)), Tally()
    compiler, alone = searcher.target.compiler, []
    compile_alone = compiler.compile
    monkeypatch.setattr(
        searcher.target, "_compile", lambda *given: alone.append(given) or compile_alone(*given)
    )
    try:
        searcher.prepare(range(2))
        first, second = compiler._joined
        compiler._joined[second] = compiler._joined[first]
        assert searcher.test(0, tally) is None
        assert not alone
        assert searcher.test(1, tally) is None
    finally:
        searcher.close()
    assert len(alone) == 1
    assert tally.tables["totals"]["pass"] == tally.tables["totals"]["checked_compilations"] == 2
