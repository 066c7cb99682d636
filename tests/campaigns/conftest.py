from pathlib import Path

import pytest

from harness.campaign.gateways import is_local, use_installed_lanes


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config, specs):
    # Other machines have Tilefuzz installed, but not this checkout.
    only_campaigns = all(Path(arg).resolve().is_relative_to(Path(__file__).parent) for arg in config.args)
    if only_campaigns and not all(map(is_local, specs)):
        use_installed_lanes(config, specs)
