"""Runs each page's `sh` blocks, in order, in an empty folder. A fence with a file name makes that file."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = {str(page.relative_to(ROOT)): page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
FENCE = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)")
SMALL_SUITE = "import tilefuzz\ndef test_target(): assert tilefuzz.open_target().rules\n"


def commands_in(block):
    for line in block.replace("\\\n", " ").splitlines():
        status = re.search(r"# exit status (\d)", line)
        yield line, int(status[1]) if status else 0


@pytest.fixture
def checkout(tmp_path):
    """A folder whose Makefile finds its environment made: the one that runs this test."""
    for name in ("Makefile", "pyproject.toml"):
        (tmp_path / name).write_text((ROOT / name).read_text())
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/bin").symlink_to(Path(sys.executable).parent)
    (tmp_path / ".venv/with-test").touch()
    # `make test` must not run this test again.
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/test_api.py").write_text(SMALL_SUITE)
    return tmp_path


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if "```sh\n" in page.read_text()])
def test_commands_end_as_the_page_says(name, tmp_path, request):
    folder = request.getfixturevalue("checkout") if name == "README.md" else tmp_path
    # make exports the variables of its command line, as in `make test ARGS=-x`.
    outer = ("PYTEST_", "MAKE", "ARGS", "VENV")
    environment = {key: value for key, value in os.environ.items() if not key.startswith(outer)}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment["SECONDS_TO_FUZZ"] = "2"
    for language, file, block in FENCE.findall(PAGES[name].read_text()):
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


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_links_and_paths_lead_somewhere(name):
    page = PAGES[name]
    prose = FENCE.sub("", page.read_text())
    for path, anchor in LINK.findall(prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
    for path in re.findall(r"`((?:compiler|device|harness|reports|tests|benchmarks)/[\w./-]*)`", prose):
        assert (ROOT / path).exists(), path


def test_the_readme_lists_every_page():
    linked = {path for path, _ in LINK.findall(PAGES["README.md"].read_text())}
    assert set(PAGES) - linked == {"README.md"}
