import textwrap

import numpy as np
import pytest

from compiler.dialects.text import print_module
from compiler.ir.errors import InvalidError
from harness.campaign.search import Searcher, SearchSettings
from harness.findings.repro import Repro, read_repro, write_repro

# Stored repros must open in every later release: add to this text, never change it.
FORMAT_1 = """\
// tilefuzz repro, format 1
// signature: wrong-values in
// signature: canonicalize
// target: builtin
// fault: cast-pair-fold-skips-narrowing
// options: profile=ttnn-2025.01 l1_bytes=65536 bfp8_weights=True
// arg0: 0.0*2
// arg0: 1.5
module {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    %0 = "ttir.typecast"(%arg0) <{conservative_folding = true}> : (tensor<3xf32>) -> tensor<3xi32>
    %1 = "ttir.typecast"(%0) <{conservative_folding = true}> : (tensor<3xi32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
}
"""


@pytest.mark.parametrize(
    "paste",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: textwrap.indent(text, "    "),
        lambda text: f"```mlir\n{text}```\n",
        lambda text: text.replace("\n", "  \n\n"),
    ],
)
def test_format_1_opens_however_it_was_pasted(paste):
    repro = read_repro(paste(FORMAT_1))
    assert (repro.signature, repro.target) == ("wrong-values in canonicalize", "builtin")
    assert repro.fault == "cast-pair-fold-skips-narrowing"
    options = repro.case.options
    assert (options.profile, options.l1_bytes, options.bfp8_weights) == ("ttnn-2025.01", 65536, True)
    assert repro.case.inputs[0].tolist() == [0, 0, 1.5]


def test_generated_cases_round_trip_bit_for_bit():
    searcher = Searcher(SearchSettings(seed=3, max_ops=4))
    for case in map(searcher.case, range(40)):
        again = read_repro(write_repro(Repro(case, "builtin", "x"))).case
        assert again.options.words() == case.options.words()
        assert print_module(again.module) == print_module(case.module)
        for array, original in zip(again.inputs, case.inputs, strict=True):
            np.testing.assert_array_equal(array, original, strict=True)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("format 1", "format 4", 1, "has format 4"),
        ("// target: builtin\n", "", 1, "no `// target:` line"),
        ("0.0*2", "0.0*99999999999", 7, "has 3 elements"),
        ("1.5", "__import__('os')", 7, "arg0"),
        ("l1_bytes=65536", "command=rm", 6, "no option 'command'"),
        ("ttnn-2025.01", "ttnn-1999", 6, "must be one of"),
    ],
)
def test_a_damaged_header_is_refused_with_its_line(old, new, line, cause):
    with pytest.raises(InvalidError, match=cause) as refusal:
        read_repro(FORMAT_1.replace(old, new))
    assert refusal.value.location.line == line
