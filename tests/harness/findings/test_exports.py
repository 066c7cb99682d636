import subprocess
import sys
from dataclasses import replace

import pytest

from compiler.dialects.text import print_module
from compiler.options import CompileOptions
from compiler.pipeline import compile_module
from harness.findings.description import describe_unrun
from harness.findings.exports.documents import as_lit_test, as_markdown
from harness.findings.replay import replay
from harness.findings.repro import read_repro
from harness.judging.fatal_failures import DIED
from harness.targets.protocol import TargetSpec
from tests.harness.findings.test_repro import FORMAT_1

REPRO = read_repro(FORMAT_1)


def test_a_lit_test_passes_on_compiled_ir_and_fails_on_the_source(tmp_path):
    pytest.importorskip("filecheck")
    (tmp_path / "test.mlir").write_text(as_lit_test(REPRO))
    command = [sys.executable, "-m", "filecheck", tmp_path / "test.mlir"]
    modules = (compile_module(REPRO.case.module, REPRO.case.options).module, REPRO.case.module)
    runs = [subprocess.run(command, input=print_module(m), text=True, capture_output=True) for m in modules]
    assert [run.returncode for run in runs] == [0, 1]


def test_a_lit_test_asks_for_the_options_of_its_repro():
    options = CompileOptions(arch="blackhole", optimization_level=2)
    assert as_lit_test(replace(REPRO, case=replace(REPRO.case, options=options))).splitlines()[:2] == [
        "// REQUIRES: opmodel",
        "// RUN: ttmlir-opt --ttir-to-ttnn-backend-pipeline="
        '"optimization-level=2 mock-system-desc-arch=blackhole" -o %t %s',
    ]


@pytest.mark.parametrize("name", ['@"xRUN: touch planted"', '@"a\\0A// RUN: touch planted"'])
def test_a_functions_name_gives_lit_no_order(name):
    assert as_lit_test(read_repro(FORMAT_1.replace("@main", name))).count("RUN:") == 2


def test_a_whole_bug_report_replays_and_its_names_stay_code():
    build = "``` <img src=x> `"
    repro = replace(REPRO, build=build)
    finding = describe_unrun(
        TargetSpec(fault=REPRO.fault), build, REPRO.case, DIED._replace(message=build), 0
    )
    report = as_markdown(repro, finding)
    assert replay(report).signature == REPRO.signature
    assert "<img" not in pytest.importorskip("markdown_it").MarkdownIt().render(report)


def test_an_input_edited_by_hand_is_rounded_to_its_type():
    text = FORMAT_1.replace("xf32", "xbf16").replace("1.5", "0.1")
    assert read_repro(text).case.inputs[0][2] == 0.10009765625
