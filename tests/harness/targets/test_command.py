"""The command target, with our own compiler as the program and with programs that misbehave."""

import os
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

from compiler.dialects.text import parse_module
from compiler.options import CompileOptions
from harness.findings.repro import read_repro
from harness.judging.target_under_test import opened
from harness.targets.protocol import TargetSpec
from tests.harness.campaign.running import fuzz, summary_of, tilefuzz
from tests.sampling import function_of

COMPILE = f"{shlex.quote(sys.executable)} -m harness.cli compile"
MODEL = function_of(
    '%0 = "ttir.neg"(%x) : (T) -> T',
    '%1 = "ttir.abs"(%0) : (T) -> T',
    '%2 = "ttir.add"(%1, %x) : (T, T) -> T',
)


def script(body):
    """The options for a compiler that is this shell script. The module's file is its `$1`."""
    Path("compiler").write_text(f"#!/bin/sh\n{body}\n")
    Path("compiler").chmod(0o755)
    Path("model.mlir").write_text(MODEL)
    return "--target", "command", "--command", "./compiler"


@pytest.mark.parametrize(("megabytes", "is_dumped"), [(1, True), (9, False)])
def test_a_program_that_swells_is_not_dumped_after_each_pass(megabytes, is_dumped):
    script(f'echo "$@" >> {Path.cwd()}/calls; head -c {megabytes}000000 /dev/zero | tr "\\0" " "')
    with opened(TargetSpec("command", command="./compiler")) as target:
        target.compiler.compile(parse_module(MODEL), CompileOptions())
        target.trace(parse_module(MODEL), CompileOptions())
    assert ("print-ir-after" in Path("calls").read_text()) == is_dumped


def test_a_campaign_on_our_own_compiler_finds_nothing():
    assert fuzz("--target", "command", "--command", COMPILE, "--cases", 6, "--seed", 1, "--out", "out") == 0
    assert summary_of()["coverage"]["totals"]["pass"] == 6
    assert os.listdir() == ["out"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("kill -SEGV $$", "Segmentation fault"),
        ("echo 'LLVM ERROR: out of slots' >&2; exit 1", "out of slots"),
        ("echo \"x.mlir:2:3: error: 'ttnn.abs' op has a bad layout\" >&2; exit 1", "has a bad layout"),
        (r"printf '\377\376 \033[31m}{ rubbish\000'", "no valid MLIR"),
        ("true", "no valid MLIR"),
        ("cat", "still has TTIR ops"),
        ("yes", "the output has no end"),
        ("yes >&2", "too much output on stderr"),
    ],
)
def test_a_compiler_that_crashes_or_prints_rubbish_is_a_finding(body, said, capfd):
    assert tilefuzz("check", "model.mlir", *script(body)) == 1
    printed = "".join(capfd.readouterr())
    assert said in printed
    assert "\033" not in printed


def test_a_compiler_that_hangs_is_a_finding(monkeypatch, capsys):
    monkeypatch.setenv("TILEFUZZ_COMPILE_SECONDS", "0.2")
    assert tilefuzz("check", "model.mlir", *script("sleep 1000")) == 1
    assert "no answer within the time limit" in capsys.readouterr().out


def test_a_plain_refusal_is_counted_apart():
    options = script("echo \"error: failed to legalize operation 'ttir.x'\" >&2; exit 1")
    assert tilefuzz("check", "model.mlir", *options) == 3
    fuzz(*options, "--cases", 3, "--out", "out")
    assert summary_of()["coverage"]["totals"]["unsupported"] == 3
    assert summary_of()["findings"] == []


def test_a_crash_is_reduced_and_replays_only_with_its_program_named(capsys):
    options = script("grep -q ttir.abs $1 && kill -ABRT $$; echo 'error: not supported' >&2; exit 1")
    assert tilefuzz("reduce", "model.mlir", "-o", "repro.mlir", *options) == 1
    repro = read_repro(Path("repro.mlir").read_text())
    assert repro.signature == "compiler-crash in command: Aborted [abs]"
    assert tilefuzz("replay", "repro.mlir", *options[2:]) == 1
    assert tilefuzz("replay", "repro.mlir") == 2
    assert "needs --command" in capsys.readouterr().err


def test_wrong_ttnn_is_run_and_caught(capsys):
    options = script(f"{COMPILE} $1 | sed s/ttnn.add/ttnn.subtract/")
    np.savez("in.npz", arg0=np.float32([-1, 2, -3, 4]))
    assert tilefuzz("run", "model.mlir", "--inputs", "in.npz", "--output", "out.npz", *options) == 0
    assert np.load("out.npz")["out0"].tolist() == [2, 0, 6, 0]
    assert tilefuzz("check", "model.mlir", *options) == 1
    assert "wrong-values" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "said"), [("no-such-opt", "no program 'no-such-opt'"), ("cat 'x", "No closing quotation")]
)
def test_a_bad_command_is_a_usage_error(command, said, capsys):
    assert fuzz("--target", "command", "--command", command, "--cases", 1) == 2
    assert said in capsys.readouterr().err


def test_the_command_meets_no_shell():
    script("")
    tilefuzz("check", "model.mlir", "--target", "command", "--command", f"echo > {Path.cwd()}/made")
    assert not Path("made").exists()


@pytest.mark.parametrize(
    "error", ["'ttir.abs' op requires 2 operands", "unregistered operation 'ttir.abs' found", "expected ')'"]
)
def test_a_refusal_of_our_text_is_no_finding(error, capsys):
    assert tilefuzz("check", "model.mlir", *script(f'echo "case.mlir:3:5: error: {error}" >&2; exit 1')) == 3
    assert "the text that Tilefuzz wrote" in capsys.readouterr().out


def with_dumps(*passes):
    """The lines of a script that prints these dumps when it is asked to, as `ttmlir-opt` does."""
    dumps = (f"echo '// -----// IR Dump {heading} //----- //'; {printer}" for heading, printer in passes)
    return f'case "$*" in *--mlir-print-ir-after-all*) ({"; ".join(dumps)}) >&2 ;; esac'


def test_the_same_words_after_a_pass_are_that_passes_finding(capsys):
    dumps = with_dumps(("After Fusing Failed (ttir-fusing)", "cat $1"))
    error = "echo \"case.mlir:3:5: error: 'ttir.abs' op requires 2 operands\" >&2; exit 1"
    assert tilefuzz("check", "model.mlir", *script(f"{dumps}\n{error}")) == 1
    assert "ttir-fusing" in capsys.readouterr().out


def test_wrong_values_are_blamed_on_the_pass_whose_dump_first_has_them(capsys):
    wrong = "sed s/ttir.add/ttir.subtract/ $1"
    dumps = with_dumps(("After CSE (cse)", "cat $1"), ("After Fusing (ttir-fusing)", wrong))
    assert tilefuzz("check", "model.mlir", *script(f"{dumps}\n{wrong} | {COMPILE} -")) == 1
    assert "ttir-fusing" in capsys.readouterr().out


def test_the_command_gets_the_users_own_ops_and_no_destinations():
    options = script(f"cat $1 >> {Path.cwd()}/seen; echo 'error: not supported' >&2; exit 1")
    older = '%0 = "ttir.empty"() : () -> T', '%1 = "ttir.abs"(%x, %0) : (T, T) -> T'
    for lines in (older, ["%0 = stablehlo.negate %x : T"]):
        Path("model.mlir").write_text(function_of(*lines))
        assert tilefuzz("check", "model.mlir", *options) == 3
    seen = Path("seen").read_text()
    assert [op in seen for op in ("ttir.abs", "stablehlo.negate", "ttir.empty")] == [True, True, False]


def test_output_that_is_too_large_for_values_is_no_finding():
    small, large = "tensor<4xf32>", "tensor<65536x65536xf32>"
    grown = f'%big = "ttnn.zeros"() <{{shape = #ttnn.shape<65536x65536>}}> : () -> {large}'
    ttnn = function_of(grown, '%0 = "ttnn.abs"(%x) : (T) -> T', type_=small)
    with opened(TargetSpec("command", command=script(f"cat <<'END'\n{ttnn}END")[-1])) as target:
        execution = target.run(parse_module(MODEL), [np.zeros(4, np.float32)], CompileOptions())
    assert execution.failures == []
    assert "too large to compute" in execution.unsupported
