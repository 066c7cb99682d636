import re

import pytest

from harness.diffs.changed_files import read_diff
from harness.diffs.lit_tests import modules_in
from harness.diffs.touched import touched_by
from harness.usage.status import UsageError
from tests.harness.diffs.samples import FIX, LOWERING, LOWERING_PATH, TEST_PATH, diff, edit, function


@pytest.fixture
def touched(tmp_path):
    def read(data, checkout=None):
        (tmp_path / "pr.diff").write_bytes(data.encode() if isinstance(data, str) else data)
        return touched_by(read_diff(tmp_path / "pr.diff"), checkout)

    return read


@pytest.mark.parametrize(
    ("path", "line", "ops", "passes"),
    [
        (LOWERING_PATH, "stablehlo::ScatterOp op;", ["stablehlo.scatter"], ["convert-stablehlo-to-ttir"]),
        ("lib/Dialect/TTNN/Transforms/Fusing/RoPEFusing.cpp", "", ["ttnn.rotary_embedding"], ["ttnn-fusing"]),
        ("lib/Dialect/TTNN/Transforms/TTNNLayout.cpp", "x = std::max(index, sum);", [], ["ttnn-layout"]),
        ("lib/Dialect/TTIR/IR/TTIROps.cpp", "PagedUpdateCacheOp op;", ["ttir.paged_update_cache"], []),
        ("lib/Dialect/TTIR/Transforms/SinkThings.cpp", "ttir::NovelOp op;", ["ttir.novel"], ["sink-things"]),
        ("xla/service/simplifier.cc", "case HloOpcode::kReduceWindow:", ["stablehlo.reduce_window"], []),
        ("compiler/passes/plan_l1.py", "x = 1", [], ["plan-l1"]),
        ("lib/Dialect/D2M/Transforms/Tiles.cpp", "MatmulOp op;", [], []),
        ("docs/ops.md", "stablehlo.gather", [], []),
    ],
)
def test_ops_and_passes_are_found_in_code(touched, path, line, ops, passes):
    entry = touched(edit(path, line)).entry
    assert (entry["ops"], entry["passes"]) == (ops, passes)


def test_a_changed_rule_of_the_builtin_compiler_is_named(touched):
    rule = "def merge_slices(op, b):\n    return 1\n"
    entry = touched(diff("compiler/passes/canonicalize/movement.py", rule, rule.replace("1", "2"))).entry
    assert entry["passes"] == ["canonicalize/merge-slices"]


_OTHER_FILES = """diff --git a/old.txt b/new.txt
similarity index 100%
rename from old.txt
rename to new.txt
diff --git a/logo.png b/logo.png
index 1111111..2222222 100644
Binary files a/logo.png and b/logo.png differ
diff --git a/gone.txt b/gone.txt
deleted file mode 100644
--- a/gone.txt
+++ /dev/null
@@ -1 +0,0 @@
-text
\\ No newline at end of file
"""
_MAIL = "From 1234 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Fix\n\n---\n a | 1 +\n\n{}-- \n2.43.0\n\n"


@pytest.mark.parametrize(
    "saved",
    [
        FIX.replace("\n", "\r\n"),
        FIX.encode("utf-8-sig"),
        FIX.encode("utf-16"),
        re.sub(r"(?m)^(.+)$", "\x1b[32m\\1\x1b[m", FIX),
        b"commit 1234\nAuthor: \xe9\n\n    Fix\n\n" + FIX.encode(),
        _MAIL.format(LOWERING) + _MAIL.format(FIX.removeprefix(LOWERING)),
        _OTHER_FILES + FIX,
        re.sub(r" [ab]/", " ", FIX),
        FIX.rstrip(),
        FIX.replace("\n", "   \n"),
        FIX.replace("  ", " \xa0"),
        re.sub(r"(?m)^", "> ", FIX),
        re.sub(r"(?m)^", "2026-01-01T10:00:00.1234567Z ", FIX),
        "commit 1\n\n" + re.sub(r"(?m)^", "    ", LOWERING) + "\n" + FIX,
        (FIX + diff("notes.txt", "a\n\n\n", "b\n\n\n")).rstrip(),
    ],
    ids=[
        *("crlf", "bom", "utf-16", "colour", "show", "mails", "other files", "no prefix", "no last newline"),
        *("padded", "no-break spaces", "quoted", "log", "diff in the message", "trimmed context"),
    ],
)
def test_a_diff_gives_the_same_however_it_was_saved(touched, saved):
    clean, other = touched(FIX), touched(saved)
    assert clean.programs == [function("main", "cbrt")] == other.programs
    assert clean.entry | {"digest": ""} == other.entry | {"digest": ""}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<html>Sign in</html>\n", ":1: this is no unified diff"),
        ("".join(FIX.splitlines(True)[:-2]), r":\d+: the diff is damaged"),
        ("commit 1\n\ndiff --cc a.cpp\n", ":3: this is the combined diff of a merge"),
    ],
)
def test_bad_input_is_refused_with_its_line(touched, text, message):
    with pytest.raises(UsageError, match=f"pr.diff{message}"):
        touched(text)


_BEFORE = function("kept", "tanh") + function("changed", "cbrt")
_AFTER = function("kept", "tanh") + function("changed", "sine")


@pytest.mark.parametrize("stored", [_BEFORE, _AFTER])
def test_the_checkout_completes_a_changed_function(touched, tmp_path, stored):
    change = diff("a.mlir", _BEFORE, _AFTER)
    assert touched(change).entry["other_tests"] == ["a.mlir"]
    (tmp_path / "a.mlir").write_text(stored)
    assert [text.strip() for text in touched(change, tmp_path).programs] == [
        function("changed", "sine").strip()
    ]
    (tmp_path / "a.mlir").write_text(function("other", "tanh") * 2)
    assert not touched(change, tmp_path).programs


def test_the_checkout_shows_the_class_around_a_change(touched, tmp_path):
    before = (
        "class Lowering\n    : public Pattern<stablehlo::SortOp> {\npublic:\n" + "  int x;\n" * 9 + "};\n"
    )
    (tmp_path / "a.cpp").write_text(before)
    change = diff("a.cpp", before, before.replace("};", "  int y;\n};"))
    assert touched(change).entry["ops"] == []
    assert touched(change, tmp_path).entry["ops"] == ["stablehlo.sort"]


@pytest.mark.parametrize("path", ["../outside.mlir", "link.mlir"])
def test_no_file_outside_the_checkout_is_read(touched, tmp_path, path):
    (tmp_path / "outside.mlir").write_text(_AFTER)
    (checkout := tmp_path / "checkout").mkdir()
    (checkout / "link.mlir").symlink_to(tmp_path / "outside.mlir")
    assert not touched(diff(path, _BEFORE, _AFTER), checkout).programs


def test_an_invalid_function_does_not_cost_a_test_its_others(touched):
    text = function("bad", "add") + "// -----\n" + function("good", "tanh")
    assert touched(diff(TEST_PATH, "", text)).entry["tests"] == [TEST_PATH]


def test_a_composite_of_a_lit_test_is_left_out_since_its_decomposition_may_be_a_stub():
    text = """func.func @main(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
      %0 = stablehlo.composite "tenstorrent.gelu" %a {decomposition = @stub}
        : (tensor<8x8xf32>) -> tensor<8x8xf32>
      %1 = stablehlo.sine %0 : tensor<8x8xf32>
      return %1 : tensor<8x8xf32>
    }
    """ + function("stub", "abs").replace("func.func", "func.func private")
    assert [op.name for module in modules_in(text) for op in module.entry.walk()] == ["stablehlo.sine"]
