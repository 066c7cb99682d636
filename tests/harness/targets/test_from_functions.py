"""Targets that `stablehlo_target` makes, with a stand-in for the compiler."""

import importlib
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

import tilefuzz
from compiler.dialects.builder import infer_op
from compiler.ir.graph import Module, Value
from compiler.ir.types import BF16, F32, I1, I32, TensorType
from compiler.ir.verifier import verify
from harness.findings.exports.script import as_script
from harness.judging.blame import diagnose
from harness.judging.gate import judge
from harness.targets.protocol import TargetError
from harness.targets.support.samples import _SAMPLES, Form, form_of, sample

STAND_IN = '''"""It computes only `negate`, and that wrongly."""
from __future__ import annotations

import os
import re
import sys


def compile(text):
    with open(os.environ["STAND_IN_LOG"], "a") as log:
        log.write("x")
    if "bf16" in text or re.search(os.environ["STAND_IN_LACKS"], text):
        raise NotImplementedError("no kernel")
    if "2x2x2x2x2" in text and "stablehlo.abs" in text:
        raise ValueError("too many axes")
    if "stablehlo.sine" in text:
        os.abort()
    if "stablehlo.cosine" in text:
        raise ValueError("bad IR")
    return text


def run(text, inputs):
    return [inputs[0].astype("int32") if "stablehlo.floor" in text else inputs[0]]


def dump_passes(text):
    for when, name in (("Before", "second"), ("Before", "nested"), ("After", "nested")):
        print(f"// -----// IR Dump {when} Pass ({name}) //----- //\\n{text}", file=sys.stderr, flush=True)
    compile(text)


def target(build="1"):
    import tilefuzz

    contract = tilefuzz.Contract(dtypes=(tilefuzz.DType.F32, tilefuzz.DType.I32, tilefuzz.DType.BF16))
    return tilefuzz.stablehlo_target(
        compile, run, build=build, contract=contract, refusal="many axes", dump_passes=dump_passes
    )
'''


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    (tmp_path / "stand_in.py").write_text(STAND_IN)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("STAND_IN_LOG", str(tmp_path / "log"))
    monkeypatch.setenv("STAND_IN_LACKS", r"stablehlo\.(logistic|sign.*i32)")
    yield importlib.import_module("stand_in")
    del sys.modules["stand_in"]


def supports(target, name, dtype=F32, rank=2):
    op = infer_op(name, [Value(TensorType((3,) * rank, dtype))], {})
    return target.contract(tilefuzz.CompileOptions()).supports(op)


def case_of(name):
    module = Module([sample(Form(f"stablehlo.{name}", F32, F32), 1)])
    return tilefuzz.Case(module, [np.array([1, 2], np.float32)], tilefuzz.CompileOptions())


def test_only_a_refusal_counts_as_lack_of_support(stand_in):
    with closing(stand_in.target()) as target:
        contract = target.contract(tilefuzz.CompileOptions())
        assert (contract.dtypes, contract.rare_dtypes) == ((F32, I32), (BF16,))
        assert [supports(target, "stablehlo.sign", dtype) for dtype in (F32, I32)] == [True, False]
        assert [supports(target, "stablehlo.abs", rank=rank) for rank in (4, 5)] == [True, False]
        assert [supports(target, f"ttir.{name}") for name in ("neg", "sigmoid")] == [True, False]
        assert all(supports(target, f"stablehlo.{name}") for name in ("sine", "cosine", "negate"))


def test_probes_are_kept_for_a_build_and_a_bad_cache_changes_no_answer(stand_in, tmp_path, monkeypatch):
    def probes(build):
        (tmp_path / "log").write_text("")
        with closing(stand_in.target(build)) as target:
            assert [supports(target, "stablehlo.sign", dtype) for dtype in (F32, I32)] == [True, False]
        return len((tmp_path / "log").read_text())

    count = probes("1")
    assert count > 0 == probes("1")
    for path in tmp_path.glob("cache/tilefuzz/probes/*/*"):
        path.write_bytes(b"\xff")
    assert probes("1") == probes("2") == count
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "stand_in.py"))
    assert probes("1") == count


def test_an_op_that_only_the_baseline_takes_is_drawn_and_is_a_regression(stand_in, monkeypatch):
    with closing(stand_in.target()) as target:
        assert not supports(target, "stablehlo.logistic")
        monkeypatch.setenv("STAND_IN_LACKS", "nothing")
        target.baseline = stand_in.target("older")
        assert supports(target, "stablehlo.logistic")
        assert judge(target, case_of("logistic")).failures[0].kind == "refusal"


def test_failures_name_their_pass_and_a_script_needs_no_tilefuzz(stand_in, tmp_path):
    with closing(stand_in.target()) as target:
        cases = map(case_of, ("sine", "cosine", "floor", "negate"))
        found = [diagnose(target, case, judge(target, case)) for case in cases]
        assert [(one.failure.kind, one.step) for one in found] == [
            ("compiler-crash", "second"),
            ("verifier-error", "second"),
            ("wrong-shape-or-type", "compiler"),
            ("wrong-values", "compiler"),
        ]
        wrong_type, script = map(as_script, found[2:])
    assert "tilefuzz" not in script
    fixed = (script.replace("else inputs", "else -inputs"), wrong_type.replace('.astype("int32")', ""))
    for text, ending in zip((script, wrong_type, *fixed), ["is there."] * 2 + ["is gone."] * 2, strict=True):
        (tmp_path / "bug.py").write_text(text)
        done = subprocess.run([sys.executable, "-I", tmp_path / "bug.py"], capture_output=True, text=True)
        assert done.stdout.strip().endswith(ending), done.stderr


def test_what_a_worker_could_not_load_is_a_clear_error(stand_in):
    with pytest.raises(TargetError, match=r"`run` is .* top level of one file"):
        tilefuzz.stablehlo_target(stand_in.compile, lambda compiled, inputs: inputs)
    with pytest.raises(TargetError, match="the package no-such-compiler is not installed"):
        tilefuzz.stablehlo_target(stand_in.compile, stand_in.run, packages=["no-such-compiler"])


@pytest.mark.parametrize("rank", [0, 2, 4, 6])
def test_each_sample_is_valid_and_has_its_form(rank):
    for name in (*_SAMPLES, "stablehlo.select", "stablehlo.clamp", "stablehlo.reduce_precision"):
        dtypes = {"if": (I1, I32), "case": (I32, I32), "while": (I32, I32)}.get(
            name.split(".")[1], (F32, F32)
        )
        combiner = "stablehlo.maximum" if name.endswith((".reduce", ".reduce_window")) else None
        function = sample(form := Form(name, *dtypes, combiner), rank)
        verify(Module([function]))
        assert form_of(function.ops[-1]) == form
