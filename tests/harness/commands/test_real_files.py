"""`check` on tt-mlir's own tests, and on what the real tt-mlir compiled."""

import re

import pytest

from compiler.dialects.text import read_entries
from compiler.ir.graph import Module
from harness.generators.given.inputs import work

# Elements that a file's functions may compute, to be checked here.
SMALL = 20_000
# Their operands are ones that the recorded runtime rejects.
REJECTED = {"046", "125"}
# The fault is in the StableHLO importer, so the TTIR is wrong already.
WRONG_SOURCE = {"remainder_constant_fold_sign", "remainder_sign"}


def compiled_rows(tilefuzz, folder):
    for ttnn in sorted(folder.glob("*/ttnn.mlir")):
        (row,) = tilefuzz("check", ttnn.with_name("ttir.mlir"), "--compiled", ttnn, "--json").rows
        yield ttnn.parent.name, row


def test_small_lit_files_pass_unless_an_op_is_lacking_or_an_error_expected(tilefuzz, shared):
    passes = 0
    for path in sorted((shared / "tt-mlir/lit").rglob("*.mlir")):
        text = path.read_text()
        modules = [entry.program for entry in read_entries(text) if isinstance(entry.program, Module)]
        if (
            any(module.entry.dialect == "ttnn" for module in modules)
            or sum(work(module.entry) for module in modules) > SMALL
        ):
            continue
        for row in tilefuzz("check", path, "--json").rows:
            passes += row["status"] == "pass"
            if row["status"] == "invalid":
                assert re.search("RUN: not|expected-error", text) or "past the limit" in row["message"], row
            else:
                assert row["status"] in ("pass", "unsupported"), row
    assert passes > 150


def test_the_real_compilers_output_raises_no_false_alarm(tilefuzz, shared):
    rows = dict(compiled_rows(tilefuzz, shared / "tt-mlir/compiled"))
    assert {name for name, row in rows.items() if row["status"] not in ("pass", "unsupported")} <= REJECTED
    assert sum(row["status"] == "pass" for row in rows.values()) >= 163


def test_the_real_compilers_bugs_are_flagged(tilefuzz, shared):
    rows = dict(compiled_rows(tilefuzz, shared / "tt-mlir/bugs"))
    assert {name for name, row in rows.items() if "wrong-values" not in row["message"]} == WRONG_SOURCE


@pytest.mark.parametrize(
    ("seed", "cause"),
    [
        ("000", r"ttnn.matmul is declared to give .*row_major.* holds .*tile"),
        ("001", "ttnn.typecast needs tile layout"),
    ],
)
def test_the_dumps_in_the_first_reports_are_flagged(tilefuzz, shared, seed, cause):
    (report,) = (shared / "seeds").glob(f"{seed}_*")
    ended = tilefuzz("check", "-", stdin=re.search(r"^#device =.*?^}$", report.read_text(), re.M | re.S)[0])
    assert ended.status == 1 and re.search(cause, ended.out)
