from importlib.metadata import Distribution

import pytest

from harness.targets.support.cache import ProbeCache


@pytest.mark.parametrize(
    ("origin", "is_kept"),
    [
        ('{"dir_info": {"editable": true}, "url": "file:///pip"}', False),
        ('{"url":"file:///uv","dir_info":{"editable":true}}', False),
        ('{"url":"file:///fixed","dir_info":{}}', True),
    ],
)
def test_answers_are_kept_unless_the_package_is_editable(origin, is_kept, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "METADATA").write_text("Name: opt\nVersion: 1\n")
    (tmp_path / "direct_url.json").write_text(origin)
    cache = ProbeCache(None, [Distribution.at(tmp_path)], "")
    assert cache.answer("probe", lambda: False) is False
    assert cache.answer("probe", lambda: True) is not is_kept
