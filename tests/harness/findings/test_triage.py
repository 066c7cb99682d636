from dataclasses import replace
from signal import SIGFPE, strsignal

import pytest

from compiler.ir.types import BF16, I32
from compiler.options import CompileOptions
from compiler.spellings import BITS
from harness.findings.features import parse_features
from harness.findings.known import SHIPPED, load_known
from harness.findings.signature import Signature, signature_for
from harness.findings.triage import Triage
from harness.targets.protocol import Execution, Failure
from tests.harness.findings.helpers import Opaque, WrongWhen, chain, failing_of, target_that_drops

ABS = "wrong-values in compiler [abs]"


def signature_after(target, case, *known):
    failing = failing_of(target, case)
    triage = Triage(failing.target)
    for signature in known:
        triage.learn(signature, Signature.parse(signature))
    outcome = triage.identify(failing)
    return outcome if isinstance(outcome, str) else f"new: {signature_for(outcome)}"


def test_a_known_bug_costs_one_run_to_recognise_and_one_to_test_the_rest():
    target = Opaque(target_that_drops("ttir.abs"))
    assert signature_after(target, chain("add", "neg", "abs", "subtract", dtype=BF16), ABS) == ABS
    assert target.runs == 3


def test_a_bug_behind_a_known_one_is_found():
    target = Opaque(target_that_drops("ttir.abs", "ttir.sign"))
    case = chain("abs", "subtract", "sign")
    assert signature_after(target, case, ABS) == "new: wrong-values in compiler [sign]"
    assert signature_after(target, case, ABS, "wrong-values in compiler [sign]").startswith("wrong-values")


class Dies(WrongWhen):
    def run(self, module, inputs, options):
        if signal := self.is_hit(module.entry):
            return Execution(failures=[Failure("compiler-crash", signal, signal)])
        return self._sound.run(module, inputs, options)


def test_a_read_out_of_bounds_is_one_bug_whichever_signal_it_ends_in():
    known = "compiler-crash in compiler: Segmentation fault [abs]"

    def dies_at_abs(cause):
        return Dies(lambda function: any(op.name == "ttir.abs" for op in function.ops) and cause)

    assert signature_after(dies_at_abs(strsignal(SIGFPE)), chain("neg", "abs"), known) == known
    assert signature_after(dies_at_abs("Aborted: x > N"), chain("neg", "abs"), known).startswith("new: ")


def test_the_op_of_a_known_bug_does_not_hide_another_bug():
    target = Opaque(target_that_drops("ttir.sign"))
    assert signature_after(target, chain("abs", "sign"), ABS) == "new: wrong-values in compiler [sign]"


def test_a_bug_that_needs_more_than_a_known_one_is_new():
    of_integers = WrongWhen(lambda f, _: any(op.result.dtype is I32 for op in f.ops))
    assert signature_after(of_integers, chain("abs", dtype=I32), ABS).endswith("compiler [abs i32]")
    of_pairs = WrongWhen(lambda f, _: sum(op.name == "ttir.abs" for op in f.ops) > 1)
    assert signature_after(of_pairs, chain("abs", "neg", "abs"), ABS).endswith("compiler [abs*]")


def test_a_construct_is_guilty_only_if_the_failure_goes_with_it():
    known = "wrong-values in compiler [reduce-init]"
    case = replace(chain("neg", "relu"), options=CompileOptions(spelling=BITS["reduce-init"]))
    guilty = WrongWhen(lambda _, spellings: "reduce-init" in spellings)
    assert signature_after(guilty, case) == f"new: {known}"
    assert signature_after(guilty, case, known) == known
    innocent = WrongWhen(lambda f, _: any(op.name == "ttir.neg" for op in f.ops))
    assert signature_after(innocent, case, known) == "new: wrong-values in compiler [neg]"


def test_ops_that_are_exported_as_clamps_share_the_signature_of_a_clamp():
    case = replace(chain("neg", "relu"), options=CompileOptions(spelling=BITS["by-clamp"]))
    guilty = WrongWhen(lambda _, spellings: "by-clamp" in spellings)
    assert signature_after(guilty, case) == "new: wrong-values in compiler [clamp]"


def test_needs_read_back_from_a_signature():
    text = "clamp*+pad bf16 i32 rank>4 by-select dense-splat"
    assert str(parse_features(text)) == text


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("wrong-values in canonicalize/merge-casts", {"step": "canonicalize", "rule": "merge-casts"}),
        ("leak in command: leak [at ttnn.exp]", {"cause": "leak", "op": "ttnn.exp", "features": None}),
        ("compiler-crash in a..b: Aborted: x/y [flaky]", {"cause": "Aborted: x/y", "is_flaky": True}),
        ("wrong-values in compiler [stablehlo add i1]", {"features": parse_features("stablehlo add i1")}),
        ("verifier-error in p: dims [N, N]", {"cause": "dims [N, N]", "features": None}),
        ("what a user wrote", {"step": ""}),
    ],
)
def test_a_signature_is_read_into_its_parts_and_prints_as_it_was_stored(text, parts):
    signature = Signature.parse(text)
    assert ({name: getattr(signature, name) for name in parts}, str(signature)) == (parts, text)


def test_every_shipped_signature_prints_as_it_was_stored():
    stored = [one.signature for path in SHIPPED.glob("*/known-findings.toml") for one in load_known(path)]
    assert stored and [str(Signature.parse(text)) for text in stored] == stored
