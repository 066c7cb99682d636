"""Runs each .mlir file under passes/ through the passes that its RUN line names, and FileChecks the output.

    // RUN: tilefuzz compile %s --passes decompose,canonicalize [OTHER OPTIONS] | filecheck %s

A file may have several RUN lines, with `--check-prefix`.
"""

import re
import shlex
from pathlib import Path

import pytest

from harness.cli import main

matcher = pytest.importorskip("filecheck.matcher")
options = pytest.importorskip("filecheck.options")

FOLDER = Path(__file__).parent / "passes"
FILES = sorted(FOLDER.rglob("*.mlir"))


def complaints(path, tmp_path, capsys):
    runs = re.findall(r"^// RUN: tilefuzz (.+) \| (filecheck .+)$", path.read_text(), re.MULTILINE)
    assert runs, "the file has no RUN line"
    output = tmp_path / "output.mlir"
    for run in runs:
        command, check = ([str(path) if word == "%s" else word for word in shlex.split(part)] for part in run)
        assert main(command) == 0, capsys.readouterr().err
        output.write_text(capsys.readouterr().out)
        if matcher.Matcher.from_opts(options.parse_argv_options([*check, "--input-file", str(output)])).run():
            yield capsys.readouterr().err


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(FOLDER)))
def test_output_matches(path, tmp_path, capsys):
    for complaint in complaints(path, tmp_path, capsys):
        pytest.fail(complaint, pytrace=False)


def test_a_pass_that_does_not_run_is_noticed(tmp_path, capsys):
    path = tmp_path / "cse.mlir"
    path.write_text((FOLDER / "ttir" / "cse.mlir").read_text().replace("--passes cse", "--passes dce"))
    assert "ttir.add" in "".join(complaints(path, tmp_path, capsys))
