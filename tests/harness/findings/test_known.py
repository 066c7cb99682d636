import pytest

from harness.findings.known import Known, accept, load_known
from harness.usage.status import UsageError
from tests.harness.findings.test_repro import FORMAT_1


def test_accepted_findings_read_back_whole(tmp_path):
    path = tmp_path / "known.toml"
    findings = [Known("a in b", 'a "note"\nwith \\ and ü\x7f', FORMAT_1), Known("c in d", "no repro")]
    for finding in findings:
        accept(path, finding)
    assert load_known(path) == findings
    with pytest.raises(UsageError, match="there already"):
        accept(path, findings[0])


def test_a_file_saved_on_windows_reads_alike(tmp_path):
    path = tmp_path / "known.toml"
    path.write_bytes('format = 1\r\n[[finding]]\r\nsignature = "a"\r\nnote = "b"\r\n'.encode("utf-8-sig"))
    assert load_known(path) == [Known("a", "b")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no `format` line"),
        ("format = 2", "has format 2"),
        ("format = 1\n[[finding]\n", "line 2"),
        ("format = 1\n[[findings]]\n", "unknown key 'findings'"),
        ("format = 1\n[[finding]]\nsignature = 'a'\n", "finding 1 must have"),
        ("format = 1\n[[finding]]\nsignature = 'a'\nnote = 'b'\nrepro = 'gone.mlir'\n", "gone.mlir"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "known.toml").write_text(text)
    with pytest.raises(UsageError, match=cause):
        load_known(tmp_path / "known.toml")
