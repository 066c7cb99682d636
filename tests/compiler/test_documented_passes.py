import re
from pathlib import Path

from compiler.pipeline import PASSES


def test_the_manual_lists_the_passes_in_order():
    page = (Path(__file__).parents[2] / "docs" / "compiler.md").read_text()
    table = page.split("## Passes, in order")[1].split("\n## ")[0]
    assert re.findall(r"^\| `([\w-]+)` \|", table, re.MULTILINE) == [step.name for step in PASSES]
