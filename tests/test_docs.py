"""Runs each page's `sh` blocks, in order, in an empty folder. A fence with a file name makes that file."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = {
    str(page.relative_to(ROOT)): page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))
}
FENCE = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)")
PACKAGES = ("compiler", "device", "harness", "reports", "tilefuzz")
PATH = re.compile(rf"(?<![\w./-])(?:{'|'.join(PACKAGES)}|tests|benchmarks|docs|examples|\.ci)/[\w./-]*")
LONGEST_CELL = 25
FIRST_PAGES = ("README.md", "docs/tutorial.md")
SMALL_SUITE = "import tilefuzz\ndef test_target(): assert tilefuzz.open_target().rules\n"


def commands_in(block):
    for line in block.replace("\\\n", " ").splitlines():
        status = re.search(r"# exit status (\d)", line)
        yield line, int(status[1]) if status else 0


@pytest.fixture
def checkout(tmp_path):
    """A stand-in for a clone, whose Makefile finds its environment made: the one that runs this test."""
    for name in ("Makefile", "pyproject.toml"):
        (tmp_path / name).write_text((ROOT / name).read_text())
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/bin").symlink_to(Path(sys.executable).parent)
    (tmp_path / ".venv/with-test").touch()
    # `make test` must not run this test again.
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/test_api.py").write_text(SMALL_SUITE)
    return tmp_path


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in FIRST_PAGES else pytest.mark.slow)
        for name, page in PAGES.items()
        if "```sh\n" in page.read_text()
    ],
)
def test_commands_end_as_the_page_says(name, tmp_path, request):
    text = PAGES[name].read_text()
    folder = request.getfixturevalue("checkout") if "\nmake " in text else tmp_path
    (folder / "examples").symlink_to(ROOT / "examples")
    # make exports the variables of its command line, as in `make test ARGS=-x`.
    outer = ("PYTEST_", "MAKE", "ARGS", "VENV")
    environment = {key: value for key, value in os.environ.items() if not key.startswith(outer)}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment["SECONDS_TO_FUZZ"] = "2"
    if name == "docs/tutorial.md":
        # The tutorial edits the compiler's source, so it gets a copy.
        for package in PACKAGES:
            shutil.copytree(ROOT / package, folder / package)
        environment["PYTHONPATH"] = str(folder)
    printed = ""
    for language, file, block in FENCE.findall(text):
        if file:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(block)
        elif language == "sh":
            for command, status in commands_in(block):
                done = subprocess.run(
                    ["bash", "-c", command], cwd=folder, env=environment, capture_output=True, text=True
                )
                assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
                assert "Traceback (most recent call last)" not in done.stderr
                printed += done.stdout
    # Findings that a page shows must be the ones that its commands print.
    for line in re.findall(r"^Finding \w+: .*", text, re.MULTILINE):
        assert line in printed


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", [*PAGES, "CHANGELOG.md"])
def test_links_and_paths_lead_somewhere(name):
    page = ROOT / name
    text = page.read_text()
    for path, anchor in LINK.findall(FENCE.sub("", text)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
    code = [block for _, _, block in FENCE.findall(text)] + re.findall(r"`([^`]+)`", FENCE.sub("", text))
    for path in PATH.findall(" ".join(code)):
        assert (ROOT / path).exists(), path
    for module in re.findall(r"python -m benchmarks\.([a-z_]+)", text):
        assert (ROOT / f"benchmarks/{module}.py").exists(), module


@pytest.mark.parametrize("name", [*PAGES, "CHANGELOG.md"])
def test_a_table_cell_holds_at_most_two_short_sentences(name):
    for row in re.findall(r"^\|.*", FENCE.sub("", (ROOT / name).read_text()), re.MULTILINE):
        for cell in row.split("|"):
            # A list of names is no sentence, however long it is.
            prose = re.sub(r"`[^`]*`,? ?", "", cell).strip()
            assert len(prose.split()) <= LONGEST_CELL, cell
            assert len(re.findall(r"[.?!] ", prose)) <= 1, cell


def test_the_readme_lists_every_page():
    linked = {path for path, _ in LINK.findall(PAGES["README.md"].read_text())}
    assert set(PAGES) - linked == {"README.md"}
