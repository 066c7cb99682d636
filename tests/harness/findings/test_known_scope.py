"""A known finding covers its own bug and no other, on a compiler that does not name its passes."""

import re
from dataclasses import replace
from math import inf

import numpy as np
import pytest

from compiler.dialects.contract import Contract
from compiler.dialects.text import parse_module, print_module
from compiler.pipeline import compile_module
from harness.findings.known import KnownFinding, shipped_known
from harness.findings.recognition import matching_known
from harness.findings.repro import Repro, read_repro, write_repro
from harness.findings.signature import Signature, signature_for
from harness.findings.triage import Triage
from harness.targets.compilers import contracts
from harness.targets.compilers.outside import CompilerOutput, TtnnCompiler
from harness.targets.executors.device import Device
from harness.targets.protocol import Execution
from harness.targets.toolchain import Toolchain
from tests.harness.findings.helpers import chain, failing_of, target_that_drops
from tests.harness.targets.extras import target_or_skip

FREED = "use-after-free in command: use-after-free"
JUNK = "verifier-error in command: the output is no valid MLIR"


class Edited(TtnnCompiler):
    """The built-in compiler as an outside one, whose output is edited at the ops that `pattern` names."""

    dialects = ("ttir",)

    def __init__(self, edit, pattern):
        self._edit, self._pattern = edit, pattern

    def contract(self, options):
        return contracts.TT_MLIR

    def prepared_input(self, module, options):
        return print_module(module), {}

    def run_compiler(self, text, options, *, dumping=False):
        ttnn = print_module(compile_module(parse_module(text), options).module)
        return CompilerOutput({"command": self._edit(ttnn, self._pattern)})


def freeing_early(text, ops):
    use = rf'^ *%\w+ = "ttnn\.(?:{ops})"\((%\w+).* : \((tensor<[^>]*>).*$'
    return re.sub(use, r'"ttnn.deallocate"(\1) <{force = false}> : (\2) -> ()\n\g<0>', text, flags=re.M)


def garbling(text, ops):
    return re.sub(rf'"ttnn\.({ops})"', "@@@", text)


def known_for(signature, case):
    return KnownFinding(signature, "", write_repro(Repro(case, "command", signature)))


@pytest.mark.parametrize(("edit", "stored"), [(freeing_early, FREED), (garbling, JUNK)])
def test_a_stored_signature_that_names_no_op_covers_only_the_op_of_its_repro(edit, stored):
    target, known = (
        Toolchain(Edited(edit, "abs|sign"), Device("")),
        known_for(stored, chain("abs", shape=(1,))),
    )
    assert matching_known(failing_of(target, chain("add", "abs")), [known]) == known
    assert matching_known(failing_of(target, chain("add", "sign")), [known]) is None
    assert matching_known(failing_of(target, chain("sign")), [known._replace(repro=None)]) is None


@pytest.mark.parametrize(("edit", "stored"), [(freeing_early, FREED), (garbling, JUNK)])
def test_a_bug_that_reaches_any_op_is_one_finding(edit, stored):
    target = Toolchain(Edited(edit, "abs|sign|cos|subtract"), Device(""))
    assert {str(signature_for(failing_of(target, chain(name)))) for name in ("abs", "sign")} == {stored}


def test_a_known_finding_whose_repro_passes_covers_nothing():
    failing = failing_of(target_that_drops("ttir.abs"), chain("abs"))
    known = known_for(str(signature_for(failing)), failing.case)
    assert matching_known(failing, [known]) == known
    fixed = known_for(known.signature, replace(failing.case, module=chain("neg").module))
    assert matching_known(failing, [fixed]) is None


def test_a_repro_that_now_fails_in_another_pass_does_not_inherit_its_entry():
    failing = failing_of(target_that_drops("ttir.abs"), chain("abs"))
    assert matching_known(failing, [known_for("wrong-values in planted", failing.case)]) is not None
    assert matching_known(failing, [known_for("wrong-values in canonicalize", failing.case)]) is None


class Negates:
    """A target whose `neg` gives 7 for the elements that `is_hit` picks."""

    def __init__(self, is_hit):
        self._is_hit = is_hit

    def contract(self, options):
        return Contract(defines_specials=True)

    def run(self, module, inputs, options):
        if not module.entry.ops:
            return Execution(list(inputs[:1]))
        return Execution([np.where(self._is_hit(inputs[0]), np.float32(7), -inputs[0])])


def test_a_bug_that_needs_a_nan_is_not_one_that_needs_none():
    case = chain("neg", shape=(2,))
    case = replace(case, inputs=[np.float32([np.nan, 3]), case.inputs[1]])
    failures = [failing_of(Negates(is_hit), case) for is_hit in (np.isnan, lambda x: x != 0)]
    shrunk = [Triage(failing.target).identify(failing) for failing in failures]
    of_nan, of_any = (known_for(str(signature_for(one)), one.case) for one in shrunk)
    assert of_nan.signature == "wrong-values in compiler [neg non-finite]"
    assert of_any.signature == "wrong-values in compiler [neg]"
    for failing, own, other in zip(failures, (of_nan, of_any), (of_any, of_nan), strict=True):
        assert matching_known(failing, [own]) == own
        assert matching_known(failing, [other._replace(repro=None)]) is None


def test_a_known_finding_of_another_pass_does_not_cover_the_same_ops():
    """An integer cumsum and an integer max pool are both a padded `reduce_window`."""
    with target_or_skip("tt-mlir") as target:
        shipped = shipped_known("tt-mlir", target.build)
        pool = next(known for known in shipped if "max_pool2d-of-integers" in known.signature)
        padded = pool.repro.replace("[[0, 0], [0, 0]]", "[[1, 1], [0, 0]]").replace("<1x1x", "<3x1x")
        failing = failing_of(target, read_repro(padded).case)
        triage = Triage(target)
        for known in shipped:
            if known is not pool:
                triage.learn(known.signature, Signature.parse(known.signature), known.repro)
        assert triage.recognise(failing, inf) is None
        assert matching_known(failing, []) == pool


def test_a_wrong_values_entry_still_covers_its_bug_of_precision():
    with target_or_skip("iree") as target:
        sine = next(one for one in shipped_known("iree", target.build) if "stablehlo sine" in one.signature)
        failing = failing_of(target, read_repro(sine.repro).case)
        assert str(signature_for(failing)) == sine.signature == "precision in codegen [stablehlo sine]"
        stored = sine._replace(signature="wrong-values in compiler [stablehlo sine]")
        assert matching_known(failing, [stored]) == stored


def test_the_entry_of_a_wrong_rewrite_covers_it_where_it_looks_imprecise():
    with target_or_skip("tt-mlir") as target:
        for known in shipped_known("tt-mlir", target.build):
            if known.signature == "wrong-values in ttir-fusing/to-silu":
                match = matching_known(failing_of(target, read_repro(known.repro).case), [])
                assert match.signature == known.signature
