"""Installs the committed tree as a user would, and uses it away from the checkout.

It downloads packages, so it runs only for the interpreters named in TILEFUZZ_TEST_PYTHONS.
"""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = os.environ.get("TILEFUZZ_TEST_PYTHONS", "").split()


def run(*command, cwd, status=0):
    environment = {
        key: value for key, value in os.environ.items() if not key.startswith(("PYTEST", "PYTHON"))
    }
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def files_of(package, folder):
    return {path.relative_to(folder) for path in (folder / package).rglob("*.*") if path.suffix != ".pyc"}


@pytest.mark.skipif(not PYTHONS, reason="TILEFUZZ_TEST_PYTHONS names no interpreter")
def test_a_wheel_and_a_git_url_give_a_working_command(tmp_path_factory):
    for python in PYTHONS:
        install_and_use(python, tmp_path_factory.mktemp("install"))


def install_and_use(python, tmp_path):
    pip, tilefuzz, pytest_ = (tmp_path / "env/bin" / name for name in ("pip", "tilefuzz", "pytest"))
    run(python, "-m", "venv", "env", cwd=tmp_path)
    run("git", "clone", ROOT, "clone", cwd=tmp_path)
    packages = ("compiler", "device", "harness", "reports", "tilefuzz")
    committed = {package: files_of(package, tmp_path / "clone") for package in packages}
    run(pip, "wheel", "--no-deps", "./clone", cwd=tmp_path)

    for name, source in {"wheel": next(tmp_path.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}.items():
        run(pip, "uninstall", "--yes", "tilefuzz", cwd=tmp_path)
        run(pip, "install", source, cwd=tmp_path)
        site = next(tmp_path.glob("env/lib/*/site-packages"))
        assert {package: files_of(package, site) for package in packages} == committed

        work = tmp_path / name
        work.mkdir()
        campaign = "--fault", "to-device-on-device", "--seed", "1", "--cases", "30", "-n", "2", "--out", "out"
        run(tilefuzz, "fuzz", *campaign, cwd=work, status=1)
        assert [path.name for path in work.iterdir()] == ["out"]
        repro = next(work.glob("out/findings/*/repro.mlir"))
        run(tilefuzz, "replay", repro, cwd=work, status=1)
        run(tilefuzz, "replay", "--no-fault", repro, cwd=work)
        assert "1 failed" in run(pytest_, "-p", "harness.plugin", repro, cwd=work, status=1)
        assert "--fuzz-" not in run(pytest_, "--help", cwd=work)
        assert repro.parent.name in run(tilefuzz, "report", "out", "--format", "html", cwd=work, status=1)
