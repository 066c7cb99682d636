import re
from pathlib import Path

from compiler.dialects import ttnn
from device.attributes import SCHEDULING

PAGE = (Path(__file__).parents[2] / "docs" / "device.md").read_text()


def test_the_manual_names_each_field_that_the_device_passes_over():
    rows = dict(re.findall(r"^\| `(\w+_config)` \| (.*) \|$", PAGE, re.MULTILINE))
    listed = {config: re.findall(r"\w+", names) for config, names in rows.items()}
    assert listed == {config: list(filter(None, names)) for config, names in SCHEDULING.items()}


def test_the_manual_names_the_ops_that_only_tt_mlir_emits():
    names = {op.name.removeprefix("ttnn.") for op in ttnn.UPSTREAM_ONLY} - set(ttnn.PREPARING)
    assert set(re.findall(r"`(\w+)`", PAGE.split("## Ops")[1].split("\n\n")[2])) == names
