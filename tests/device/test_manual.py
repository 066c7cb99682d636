import re
from pathlib import Path

from device.attributes import SCHEDULING

PAGE = (Path(__file__).parents[2] / "docs" / "device.md").read_text()


def test_the_manual_names_each_field_that_the_device_passes_over():
    rows = dict(re.findall(r"^\| `(\w+_config)` \| (.*) \|$", PAGE, re.MULTILINE))
    listed = {config: re.findall(r"\w+", names) for config, names in rows.items()}
    assert listed == {config: list(filter(None, names)) for config, names in SCHEDULING.items()}
