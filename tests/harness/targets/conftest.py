import pytest

from tests.harness.campaign.running import CHECKOUT

# test_compilers.py replays these, and skips one whose extra is absent. The plugin would fail it.
collect_ignore = ["false_alarms"]


@pytest.fixture(autouse=True)
def users_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
