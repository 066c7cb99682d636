"""`pytest -n auto tests/campaigns`; `pytest --help` lists the `--fuzz-` options."""


def test_campaign(tilefuzz_campaign):
    tilefuzz_campaign()
